"""Paints in the manner of procgen's art: flat tones, lit from the upper left, and outlined."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import cos, radians, sin

from PIL import Image, ImageDraw, ImageFilter

from demo_game.units import ART_SIZE, Point

Color = tuple[int, int, int]
Shape = Sequence[Point]

OVERSIZE = 2  # painted this much larger and then shrunk, for smooth edges
SHADE, SUN = (0.75, 0.78, 0.88), (1.13, 1.125, 1.05)  # one step of each, for red, green and blue
OUTLINE_WIDTH = 1.6  # pixels
_OUTLINE = [round(level * keep) for keep in (0.36, 0.38, 0.48) for level in range(256)] + [
    min(255, round(level * 3.2)) for level in range(256)
]


def tone(color: Color, steps: float) -> Color:
    """A color in the sun, or below 0 in the shade."""
    factors = SUN if steps > 0 else SHADE
    r, g, b = (min(255, round(c * f ** abs(steps))) for c, f in zip(color, factors, strict=True))
    return r, g, b


def oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    """An ellipse."""
    turns = map(radians, range(0, 360, 10))
    return [(x + half_width * cos(turn), y + half_height * sin(turn)) for turn in turns]


def rounded(*corners: Point) -> Shape:
    """A polygon with its corners cut off, twice over."""
    shape = list(corners)
    for _ in range(2):
        sides = zip(shape, [*shape[1:], shape[0]], strict=True)
        shape = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in sides for t in (0.2, 0.8)]
    return shape


def moved(shape: Shape, right: float, up: float) -> Shape:
    """The shape, shifted."""
    return [(x + right, y + up) for x, y in shape]


class Brush:
    """Paints a picture whose middle is (0, 0). It counts in tiles, with y up."""

    def __init__(self, half_width: float, half_height: float, mirrored: bool = False) -> None:
        size = (2 * OVERSIZE * round(half * ART_SIZE) for half in (half_width, half_height))
        self._image = Image.new("RGBa", (next(size), next(size)))
        self._east = -1 if mirrored else 1

    def fill(self, shape: Shape, color: Color) -> None:
        """A flat shape."""
        ImageDraw.Draw(self._image).polygon(self._pixels(shape), (*color, 255))

    def line(self, start: Point, end: Point, width: float, color: Color) -> None:
        """A stroke with round ends."""
        pixels = round(width * ART_SIZE * OVERSIZE)
        ImageDraw.Draw(self._image).line(self._pixels([start, end]), (*color, 255), pixels)
        for x, y in (start, end):
            self.fill(oval(x, y, width / 2, width / 2), color)

    def solid(self, shape: Shape, color: Color, depth: float = 0.05) -> None:
        """A shape with a shaded lower right. The sun stays where it is in a mirrored picture."""
        with self.inside(shape, tone(color, -0.9)):
            self.fill(moved(shape, -depth * self._east, depth * 0.8), color)

    @contextmanager
    def inside(self, shape: Shape, color: Color) -> Iterator[None]:
        """Fill a shape, and keep whatever the block paints within it."""
        mask = Image.new("L", self._image.size)
        ImageDraw.Draw(mask).polygon(self._pixels(shape), 255)
        below, self._image = self._image, Image.new("RGBa", mask.size, (*color, 255))
        yield
        below.paste(self._image, mask=mask)
        self._image = below

    def finish(self) -> Image.Image:
        """The picture, with a line around it in a darker shade of the color beside it."""
        image = self._image.reduce(OVERSIZE)
        line = image.filter(ImageFilter.BoxBlur(OUTLINE_WIDTH)).convert("RGBA").point(_OUTLINE)
        return Image.alpha_composite(line, image.convert("RGBA"))

    def _pixels(self, shape: Shape) -> list[Point]:
        scale, (width, height) = ART_SIZE * OVERSIZE, self._image.size
        return [(width / 2 + x * self._east * scale, height / 2 - y * scale) for x, y in shape]
