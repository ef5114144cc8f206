"""The surface that built-in art is painted on."""

import functools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from procgen.art.palette import RGB
from procgen.art.picture import PIXELS_PER_TILE
from procgen.art.shapes import Shape, ribbon
from procgen.units import Point

_OUTLINE_PIXELS = 1.4
_OUTLINE_SHADE = (0.36, 0.38, 0.48)  # what the outline keeps of the color beside it
_OUTLINE_GAIN = 3.2  # turns the blurred edge of the picture into a firm line
_SMALL_AREA = 1.6  # square tiles; smaller pictures can afford finer antialiasing
_GRADIENT_RIM = 178  # the level of Pillow's radial gradient at the middle of a side
_GLOW_FALLOFF = [max(0.0, 1 - level / _GRADIENT_RIM) ** 2 for level in range(256)]


class Frame(NamedTuple):
    """The room that a picture needs around its foot, in tiles."""

    half_width: float
    below: float
    above: float


class Canvas:
    """Takes shapes in tiles from the foot, y up, and paints them oversized for smooth edges.

    Attributes:
        variant: Which of a design's pictures this is, for painters that vary by plan.
    """

    def __init__(self, frame: Frame, variant: int) -> None:
        self.variant = variant
        half_width, below, above = (round(length * PIXELS_PER_TILE) for length in frame)
        is_small = 2 * frame.half_width * (frame.below + frame.above) < _SMALL_AREA
        self._samples = 3 if is_small else 2
        self._foot: Point = half_width, above
        size = 2 * half_width * self._samples, (below + above) * self._samples
        # Paint is opaque, so it is premultiplied as it stands, and shrinks without a fringe.
        self._image = Image.new("RGBa", size)
        self._pen = ImageDraw.Draw(self._image)
        self._glow: tuple[Point, float, RGB, float] | None = None

    def fill(self, shape: Shape, color: RGB) -> None:
        """Paint a closed shape."""
        self._pen.polygon(self._pixels(shape), (*color, 255))

    def stroke(self, path: Shape, color: RGB, *widths: float) -> None:
        """Paint a line whose width runs through ``widths``."""
        self.fill(ribbon(path, *widths), color)

    @contextmanager
    def inside(self, shape: Shape, color: RGB) -> Iterator[None]:
        """Paint a shape, and keep whatever the block paints within it."""
        points = self._pixels(shape)
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = int(min(xs)), int(min(ys)), int(max(xs)) + 2, int(max(ys)) + 2
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in points], 255)
        outer = self._image, self._pen, self._foot
        self._image = layer = Image.new("RGBa", mask.size, (*color, 255))
        self._pen = ImageDraw.Draw(layer)
        self._foot = self._foot[0] - left / self._samples, self._foot[1] - top / self._samples
        try:
            yield
        finally:
            self._image, self._pen, self._foot = outer
        self._image.paste(layer, (left, top), mask)

    def glow(self, center: Point, radius: float, color: RGB, opacity: float) -> None:
        """Add a halo of light behind the finished picture, which must fit in its square."""
        self._glow = center, radius, color, opacity

    def finish(self, outline: float) -> tuple[Image.Image, Point]:
        """The picture, outlined with the given opacity and cropped, and its foot."""
        image = self._image.reduce(self._samples)
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        margin = math.ceil(_OUTLINE_PIXELS)
        left, top = left - margin, top - margin
        image = _outlined(image.crop((left, top, right + margin, bottom + margin)), outline)
        foot_x, foot_y = self._foot[0] - left, self._foot[1] - top
        if self._glow:
            (x, y), radius, color, opacity = self._glow
            halo = _halo(round(radius * PIXELS_PER_TILE), color, opacity)
            shift_x = round(halo.width / 2 - foot_x - x * PIXELS_PER_TILE)
            shift_y = round(halo.height / 2 - foot_y + y * PIXELS_PER_TILE)
            halo.alpha_composite(image, (shift_x, shift_y))
            image, foot_x, foot_y = halo, foot_x + shift_x, foot_y + shift_y
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        return image.crop((left, top, right, bottom)), (foot_x - left, foot_y - top)

    def _pixels(self, shape: Shape) -> list[Point]:
        scale = PIXELS_PER_TILE * self._samples
        left, top = self._foot[0] * self._samples, self._foot[1] * self._samples
        return [(left + x * scale, top - y * scale) for x, y in shape]


def _outlined(premultiplied: Image.Image, opacity: float) -> Image.Image:
    """Put a line around a picture, in a darker shade of whatever color it runs beside."""
    spread = premultiplied.filter(ImageFilter.BoxBlur(_OUTLINE_PIXELS)).convert("RGBA")
    line = spread.point(_outline_table(opacity))
    return Image.alpha_composite(line, premultiplied.convert("RGBA"))


@functools.cache
def _outline_table(opacity: float) -> list[int]:
    shades = [round(level * shade) for shade in _OUTLINE_SHADE for level in range(256)]
    return shades + [round(min(255, level * _OUTLINE_GAIN) * opacity) for level in range(256)]


def _halo(radius: int, color: RGB, opacity: float) -> Image.Image:
    distance = Image.radial_gradient("L").resize((2 * radius, 2 * radius), Image.Resampling.NEAREST)
    halo = Image.new("RGB", distance.size, color)
    halo.putalpha(distance.point([round(255 * opacity * light) for light in _GLOW_FALLOFF]))
    return halo
