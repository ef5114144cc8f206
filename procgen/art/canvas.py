"""The surface that built-in art is painted on."""

import functools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from procgen.art.palette import RGB, SHADOW, SHADOW_OPACITY, Paint
from procgen.art.picture import EAST, NORTH, PIXELS_PER_TILE, SOUTH, WEST, Shadow
from procgen.art.shapes import Shape, ribbon
from procgen.terrain.plans import Steps
from procgen.units import Point

_OUTLINE_PIXELS = 1.4
_OUTLINE_SHADE = (0.36, 0.38, 0.48)  # what the outline keeps of the color beside it
_OUTLINE_GAIN = 3.2  # turns the blurred edge of the picture into a firm line
_SMALL_AREA = 1.6  # square tiles; smaller pictures can afford finer antialiasing
_STEP_PIXELS = 60_000  # outlined in one step
_SEAM_OVERLAP = 4  # pixels; pieces that only touched would show a crack when filtered
_SHADOW_PIXELS = 24  # to a tile
_SHADOW_BLUR = 1.3  # of those pixels
_WHITE = Paint((255, 255, 255))
_GRADIENT_RIM = 178  # the level of Pillow's radial gradient at the middle of a side
_GLOW_FALLOFF = [max(0.0, 1 - level / _GRADIENT_RIM) ** 2 for level in range(256)]

_Box = tuple[int, int, int, int]  # left, top, right, bottom


class Frame(NamedTuple):
    """The room that a picture needs around its foot, in tiles."""

    half_width: float
    below: float
    above: float


class Canvas:
    """Takes shapes in tiles from the foot, y up, and paints them oversized for smooth edges.

    Attributes:
        variant: Which of a design's pictures this is, for painters that vary by plan.
        footprint: The tiles that a fitted design covers. Its origin is not the foot but the middle
            of their south edge.
        joins: The sides on which it meets a neighbor.
        depth: See `Art`. The painter may set it.
    """

    def __init__(
        self, frame: Frame, variant: int, footprint: tuple[int, int] = (1, 1), joins: int = 0
    ) -> None:
        self.variant, self.footprint, self.joins = variant, footprint, joins
        self.depth = 0.0
        self._cast: list[Shape] = []
        self._windows: list[tuple[Point, Point]] = []
        self._seam_height: float | None = None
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

    def shade(self, shape: Shape, tone: float = -1) -> None:
        """Darken what has been painted within a shape, as where eaves keep the sun off a wall."""
        mask, left, top = self._mask(shape)
        under = self._image.crop((left, top, left + mask.width, top + mask.height))
        shade = Image.new("RGBa", mask.size, (*_WHITE(tone), 255))
        self._image.paste(ImageChops.multiply(under, shade), (left, top), mask)

    @contextmanager
    def inside(self, shape: Shape, color: RGB) -> Iterator[None]:
        """Paint a shape, and keep whatever the block paints within it."""
        mask, left, top = self._mask(shape)
        outer = self._image, self._pen, self._foot
        self._image = layer = Image.new("RGBa", mask.size, (*color, 255))
        self._pen = ImageDraw.Draw(layer)
        self._foot = self._foot[0] - left / self._samples, self._foot[1] - top / self._samples
        try:
            yield
        finally:
            self._image, self._pen, self._foot = outer
        self._image.paste(layer, (left, top), mask)

    @contextmanager
    def shifted(self, x: float, y: float) -> Iterator[None]:
        """Let the block paint about another origin."""
        foot = self._foot
        self._foot = foot[0] + x * PIXELS_PER_TILE, foot[1] - y * PIXELS_PER_TILE
        try:
            yield
        finally:
            self._foot = foot

    def glow(self, center: Point, radius: float, color: RGB, opacity: float) -> None:
        """Add a halo of light behind the finished picture."""
        self._glow = center, radius, color, opacity

    def glaze(self, upper_left: Point, lower_right: Point) -> None:
        """Note the glass of a window, which is lit at night."""
        self._windows.append((upper_left, lower_right))

    def windows(self, foot: Point) -> tuple[_Box, ...]:
        """The pixels of each window in the finished picture, which has this foot."""
        (x, y), scale = foot, PIXELS_PER_TILE
        return tuple(
            (round(x + a * scale), round(y - b * scale), round(x + c * scale), round(y - d * scale))
            for (a, b), (c, d) in self._windows
        )

    def cast(self, shape: Shape) -> None:
        """Add a patch of ground to its shadow, for a thing that is not round."""
        self._cast.append(shape)

    def run_on(self, height: float) -> None:
        """Cut a thing this tall off at each side that joins, so that no outline crosses a seam."""
        self._seam_height = height

    def shadow(self) -> tuple[Shadow, Image.Image] | None:
        """The place and shape of all that was `cast`, which stops where a neighbor's begins."""
        if not self._cast:
            return None
        scale, margin = _SHADOW_PIXELS, math.ceil(3 * _SHADOW_BLUR)
        shapes = [[(x * scale, -y * scale) for x, y in shape] for shape in self._cast]
        xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
        left, top = math.floor(min(xs)) - margin, math.floor(min(ys)) - margin
        right, bottom = math.ceil(max(xs)) + margin, math.ceil(max(ys)) + margin
        mask = Image.new("L", (right - left, bottom - top))
        for shape in shapes:
            points = [(x - left, y - top) for x, y in shape]
            ImageDraw.Draw(mask).polygon(points, round(255 * SHADOW_OPACITY))
        kept = self._cut((0, 0, *mask.size), (-left, -top), scale // 2, 0)
        mask = mask.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR)).crop(kept)
        image = Image.new("RGB", mask.size, SHADOW)
        image.putalpha(mask)
        x, y = left + kept[0] + mask.width / 2, top + kept[1] + mask.height / 2
        return Shadow(*(n / scale for n in (x, -y, mask.width / 2, mask.height / 2))), image

    def finish(self, outline: float) -> Steps[tuple[Image.Image, Point]]:
        """The picture, outlined with the given opacity and cropped, and its foot."""
        image = self._image.reduce(self._samples)
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        margin = math.ceil(_OUTLINE_PIXELS)
        left, top = left - margin, top - margin
        image = image.crop((left, top, right + margin, bottom + margin))
        image = yield from _outlined(image, outline)
        foot_x, foot_y = self._foot[0] - left, self._foot[1] - top
        if self._glow:
            (x, y), radius, color, opacity = self._glow
            halo = _halo(round(radius * PIXELS_PER_TILE), color, opacity)
            shift_x = round(halo.width / 2 - foot_x - x * PIXELS_PER_TILE)
            shift_y = round(halo.height / 2 - foot_y + y * PIXELS_PER_TILE)
            left, top = min(0, shift_x), min(0, shift_y)
            right, bottom = shift_x + image.width, shift_y + image.height
            halo = halo.crop((left, top, max(halo.width, right), max(halo.height, bottom)))
            halo.alpha_composite(image, (shift_x - left, shift_y - top))
            image, foot_x, foot_y = halo, foot_x + shift_x - left, foot_y + shift_y - top
        left, top, right, bottom = kept = image.getbbox() or (0, 0, 1, 1)
        if self._seam_height is not None:
            reach, rise = PIXELS_PER_TILE // 2 + _SEAM_OVERLAP, self._seam_height * PIXELS_PER_TILE
            left, top, right, _ = self._cut(kept, (foot_x, foot_y), reach, rise)
        return image.crop((left, top, right, bottom)), (foot_x - left, foot_y - top)

    def _cut(self, box: _Box, foot: Point, reach: int, rise: float) -> _Box:
        """A box of pixels, kept within ``reach`` of the foot on each side that joins."""
        (left, top, right, bottom), x, y = box, round(foot[0]), round(foot[1])
        return (
            max(left, x - reach) if self.joins & WEST else left,
            max(top, y - reach - round(rise)) if self.joins & NORTH else top,
            min(right, x + reach) if self.joins & EAST else right,
            min(bottom, y + reach) if self.joins & SOUTH else bottom,
        )

    def _mask(self, shape: Shape) -> tuple[Image.Image, int, int]:
        """A shape's mask, and the pixel of its upper left."""
        points = self._pixels(shape)
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = int(min(xs)), int(min(ys)), int(max(xs)) + 2, int(max(ys)) + 2
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in points], 255)
        return mask, left, top

    def _pixels(self, shape: Shape) -> list[Point]:
        scale = PIXELS_PER_TILE * self._samples
        left, top = self._foot[0] * self._samples, self._foot[1] * self._samples
        return [(left + x * scale, top - y * scale) for x, y in shape]


def _outlined(premultiplied: Image.Image, opacity: float) -> Steps[Image.Image]:
    """Put a line around a picture, in a darker shade of whatever color it runs beside."""
    (width, height), margin = premultiplied.size, math.ceil(_OUTLINE_PIXELS)
    outlined, rows = Image.new("RGBA", premultiplied.size), _STEP_PIXELS // width + 1
    for top in range(0, height, rows):
        yield
        start = max(0, top - margin)  # the blur reads this far beyond a strip
        strip = premultiplied.crop((0, start, width, min(height, top + rows + margin)))
        spread = strip.filter(ImageFilter.BoxBlur(_OUTLINE_PIXELS)).convert("RGBA")
        strip = Image.alpha_composite(spread.point(_outline_table(opacity)), strip.convert("RGBA"))
        outlined.paste(strip.crop((0, top - start, width, strip.height)), (0, top))
    return outlined


@functools.cache
def _outline_table(opacity: float) -> list[int]:
    shades = [round(level * shade) for shade in _OUTLINE_SHADE for level in range(256)]
    return shades + [round(min(255, level * _OUTLINE_GAIN) * opacity) for level in range(256)]


def _halo(radius: int, color: RGB, opacity: float) -> Image.Image:
    distance = Image.radial_gradient("L").resize((2 * radius, 2 * radius), Image.Resampling.NEAREST)
    halo = Image.new("RGB", distance.size, color)
    halo.putalpha(distance.point([round(255 * opacity * light) for light in _GLOW_FALLOFF]))
    return halo
