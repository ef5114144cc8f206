"""Draws the few things that the editor is made of, with smooth edges.

The window has no multisampling, so round and slanted edges come from small textures.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import resources

import arcade
from arcade.gl import Texture2D, geometry
from arcade.types import Rect
from PIL import Image, ImageDraw
from pyglet.graphics import Batch

from procgen.art.palette import RGB
from procgen.editor.ui import theme
from procgen.export.shading import Pixels

POINTS_PER_PIXEL = 0.75
SUPERSAMPLING = 4

_Lettering = tuple[str, int, bool, RGB]  # text, size, boldness and color


class Pen:
    """Draws inside one widget, in pixels from its top left corner.

    Shapes and text are gathered, and drawn in two batches at the end, all text over all shapes.
    Their sprites and labels are kept from one picture to the next.
    """

    def __init__(self) -> None:
        self._height = 0.0
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._used = 0
        self._batch = Batch()
        self._labels: dict[_Lettering, list[arcade.Text]] = {}
        self._spare: dict[_Lettering, list[arcade.Text]] = {}

    @contextmanager
    def picture(self, height: float) -> Iterator[None]:
        """Gather what is drawn inside, for a widget of this height, and then show it."""
        self._height, self._used, self._labels, self._spare = height, 0, {}, self._labels
        yield
        while len(self._sprites) > self._used:
            self._sprites.pop()
        for label in itertools.chain(*self._spare.values()):
            label.label.delete()
        self._sprites.draw(pixelated=True)
        self._batch.draw()

    def fill(self, x: float, y: float, width: float, height: float, color: RGB) -> None:
        """A plain rectangle."""
        self._sprite(_rounded(1, 1, 0), round(x), round(y), width, height, (*color, 255))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: RGB,
        radius: int = theme.RADIUS,
        alpha: int = 255,
    ) -> None:
        """A rectangle with round corners."""
        width, height = round(width), round(height)
        if width > 0 and height > 0:
            texture = _rounded(width, height, radius)
            self._sprite(texture, round(x), round(y), width, height, (*color, alpha))

    def dot(self, x: float, y: float, radius: int, color: RGB) -> None:
        """A disc around a point."""
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, color, radius)

    def line(self, x1: float, y1: float, x2: float, y2: float, color: RGB) -> None:
        """A thin line at any slant."""
        length, angle = math.hypot(x2 - x1, y2 - y1), math.degrees(math.atan2(y2 - y1, x2 - x1))
        left, top = (x1 + x2 - length) / 2, (y1 + y2) / 2 - 1.25
        self._sprite(_stroke(), left, top, length, 2.5, (*color, 255), angle)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        color: RGB = theme.TEXT,
        size: int = theme.NORMAL,
        *,
        bold: bool = False,
        align: float = 0,
        room: float = math.inf,
    ) -> float:
        """One line, centered on y, and cut short to fit in ``room``. Returns its width.

        ``align`` is how far along the text x is: 0 at its left end, and 1 at its right.
        """
        lettering = shortened(text, room, size, bold), size, bold, color
        spare = self._spare.get(lettering)
        label = spare.pop() if spare else _label(*lettering, self._batch)
        self._labels.setdefault(lettering, []).append(label)
        position = round(x - align * label.content_width), round(self._height - y - 0.36 * size)
        if (label.x, label.y) != position:
            label.position = position
        return float(label.content_width)

    def _sprite(
        self,
        texture: arcade.Texture,
        x: float,
        y: float,
        width: float,
        height: float,
        color: tuple[int, int, int, int],
        angle: float = 0,
    ) -> None:
        if self._used == len(self._sprites):
            self._sprites.append(arcade.Sprite(texture))
        sprite = self._sprites[self._used]
        sprite.texture, sprite.color, sprite.angle = texture, color, angle
        sprite.size = width, height
        sprite.position = x + width / 2, self._height - y - height / 2
        self._used += 1


def width_of(text: str, size: int = theme.NORMAL, bold: bool = False) -> int:
    """How wide a line of text is, but for kerning."""
    return sum(_advance(character, size, bold) for character in text)


def shortened(text: str, room: float, size: int = theme.NORMAL, bold: bool = False) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    shown, length = text, len(text)
    while length and (width := width_of(shown, size, bold)) > room:
        length = max(min(length - 1, int(length * room / width)), 0)
        shown = text[:length].rstrip() + "…"
    return shown if length else ""


def wrapped(text: str, room: float, size: int = theme.NORMAL) -> list[str]:
    """The text, broken at spaces into lines that fit."""
    lines: list[str] = []
    used = math.inf
    for word in text.split():
        width = width_of(f"{word} ", size)
        if used + width > room + width_of(" ", size):
            lines.append(word)
            used = width
        else:
            lines[-1] += f" {word}"
            used += width
    return lines


@lru_cache(maxsize=4096)
def _advance(character: str, size: int, bold: bool) -> int:
    return int(_label(character, size, bold, theme.TEXT).content_width)


def _label(text: str, size: int, bold: bool, color: RGB, batch: Batch | None = None) -> arcade.Text:
    points = size * POINTS_PER_PIXEL
    return arcade.Text(text, 0, 0, color, points, font_name=theme.FONT, bold=bold, batch=batch)


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int) -> arcade.Texture:
    radius = min(radius, width // 2, height // 2)
    mask = Image.new("L", (width, height), 255)
    if radius:
        disc = Image.new("L", (2 * radius * SUPERSAMPLING,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
        disc = disc.reduce(SUPERSAMPLING)
        for right, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
            part = right * radius, down * radius, (right + 1) * radius, (down + 1) * radius
            mask.paste(disc.crop(part), (right * (width - radius), down * (height - radius)))
    return _white(mask, f"box {width} {height} {radius}")


@lru_cache(maxsize=1)
def _stroke() -> arcade.Texture:
    across = bytes(round(255 * (1 - abs(row - 15.5) / 16)) for row in range(32))
    return _white(Image.frombytes("L", (1, 32), across), "stroke")


def _white(mask: Image.Image, name: str) -> arcade.Texture:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    box = arcade.hitbox.algo_bounding_box
    return arcade.Texture(image, hash=f"procgen editor {name}", hit_box_algorithm=box)


class Pictures:
    """Draws one widget's arrays of pixels, which change too often for arcade's texture atlas."""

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
        size, data = (pixels.shape[1], pixels.shape[0]), pixels.tobytes()
        edge = self._ctx.CLAMP_TO_EDGE
        return self._ctx.texture(size, components=3, data=data, wrap_x=edge, wrap_y=edge)
