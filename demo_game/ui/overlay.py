"""Draws the interface's textures over the world, all in one batch."""

from collections.abc import Iterator
from contextlib import contextmanager

import arcade
from PIL import Image

from demo_game.ui.canvas import DENSITY, texture_of
from demo_game.units import Point

DESIGNED_FOR = 1280, 720  # points; the interface grows and shrinks with the window
SCALES = 0.8, 3.0  # the fewest and the most pixels to a point

# The part of a picture that goes on the given point.
MIDDLE, TOP, BOTTOM = (0.5, 0.5), (0.5, 1.0), (0.5, 0.0)
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (0.0, 1.0), (1.0, 1.0), (0.0, 0.0), (1.0, 0.0)


class Overlay:
    """Within `frame`, `put` each picture where it goes. It counts in points, with y up."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._camera = arcade.Camera2D()
        self._sprites = arcade.SpriteList[arcade.Sprite]()
        self._used = 0
        self._veil = texture_of(Image.new("RGBA", (4, 4), (14, 22, 44)))

    @property
    def scale(self) -> float:
        """The window's pixels to a point."""
        fit = min(self._window.width / DESIGNED_FOR[0], self._window.height / DESIGNED_FOR[1])
        return min(max(fit, SCALES[0]), SCALES[1])

    @property
    def size(self) -> Point:
        """The window's, in points."""
        return self.from_window((self._window.width, self._window.height))

    def from_window(self, pixel: Point) -> Point:
        """The point at one of the window's pixels."""
        return pixel[0] / self.scale, pixel[1] / self.scale

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Draw whatever the block puts, in order."""
        self._used = 0
        yield
        while len(self._sprites) > self._used:
            self._sprites.pop()
        width, height = self.size
        self._camera.match_window()
        self._camera.zoom, self._camera.position = self.scale, (width / 2, height / 2)
        with self._camera.activate():
            self._sprites.draw()

    def put(
        self,
        texture: arcade.Texture,
        point: Point,
        anchor: Point | None = None,
        *,
        zoom: float = 1,
        angle: float = 0,
        opacity: float = 1,
    ) -> Point:
        """Place a picture, and return its size. An anchored one keeps to whole points, for text."""
        width, height = (side * zoom / DENSITY for side in texture.size)
        if anchor:
            left, bottom = point[0] - width * anchor[0], point[1] - height * anchor[1]
            point = round(left) + width / 2, round(bottom) + height / 2
        self._place(texture, point, (width, height), angle, opacity)
        return width, height

    def dim(self, opacity: float) -> None:
        """Darken all that is under it."""
        width, height = self.size
        self._place(self._veil, (width / 2, height / 2), (width + 2, height + 2), 0, opacity)

    def _place(
        self, texture: arcade.Texture, point: Point, size: Point, angle: float, opacity: float
    ) -> None:
        if opacity < 0.01:
            return
        if self._used == len(self._sprites):
            self._sprites.append(arcade.Sprite(texture))
        sprite = self._sprites[self._used]
        self._used += 1
        sprite.texture, sprite.position, sprite.size = texture, point, size
        sprite.angle, sprite.alpha = angle, round(255 * min(opacity, 1))
