"""Draws arrays of pixels. They change too often for arcade's texture atlas."""

from importlib import resources

import arcade
from arcade.gl import Texture2D, geometry
from arcade.types import Rect

from procgen.export.shading import Pixels


class Pictures:
    """The textures of the arrays that one widget drew last time."""

    def __init__(self) -> None:
        self._ctx = arcade.get_window().ctx
        self._quad = geometry.quad_2d_fs()
        folder = resources.files(__package__)
        self._program = self._ctx.program(
            vertex_shader=(folder / "picture.vert.glsl").read_text("utf-8"),
            fragment_shader=(folder / "picture.frag.glsl").read_text("utf-8"),
        )
        self._textures: dict[int, tuple[Pixels, Texture2D]] = {}  # an array is held, to keep its id

    def draw(self, placed: list[tuple[Pixels, Rect]], widget: Rect, rim: int = 0) -> None:
        """Draw arrays in the widget that is being rendered, without ``rim`` pixels at each edge."""
        old, self._textures = self._textures, {}
        for pixels, place in placed:
            texture = old.pop(id(pixels))[1] if id(pixels) in old else self._upload(pixels)
            self._textures[id(pixels)] = pixels, texture
            texture.use(0)
            self._program["rim"] = rim / pixels.shape[1], rim / pixels.shape[0]
            self._program["edges"] = (
                2 * place.left / widget.width - 1,
                2 * place.bottom / widget.height - 1,
                2 * place.right / widget.width - 1,
                2 * place.top / widget.height - 1,
            )
            self._quad.render(self._program)
        for _, texture in old.values():
            texture.delete()

    def _upload(self, pixels: Pixels) -> Texture2D:
        edge = self._ctx.CLAMP_TO_EDGE
        size = pixels.shape[1], pixels.shape[0]
        return self._ctx.texture(
            size, components=3, data=pixels.tobytes(), wrap_x=edge, wrap_y=edge
        )
