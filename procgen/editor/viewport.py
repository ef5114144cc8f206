"""Which part of the world the map shows."""

import math
from dataclasses import dataclass

from procgen.config.fields import NoiseField
from procgen.editor.preview import Preview
from procgen.units import WORLD_LIMIT, Point
from procgen.world.diagnosis.survey import EVERYWHERE

LEVELS = -4, 10  # from 16 pixels a tile to 1,024 tiles a pixel
HILLS_ACROSS = 2.5  # of the largest in the first view
CLOSEST_START = -2  # the level of 4 pixels a tile
HOME_SHOWN = 0.7  # at least this much of a finite world's width; its edges are mostly empty
ZOOM_TIME = 0.06  # seconds in which a zoom goes two thirds of the way


@dataclass
class Viewport:
    """A window on the world. Its pixels count from its lower-left corner.

    Attributes:
        x: The tile coordinate at its center.
        y: Likewise.
        level: A pixel is 2^level tiles wide, once zooming has come to rest.
        shown_level: The same for now, on the way there.
    """

    width: float
    height: float
    x: float = 0
    y: float = 0
    level: int = 0
    shown_level: float = 0
    _pivot: Point = (0, 0)

    @property
    def tiles_per_pixel(self) -> float:
        """The width of a pixel as shown."""
        return float(2**self.shown_level)

    def tile_under(self, x: float, y: float) -> Point:
        """The tile coordinates of a pixel."""
        size = self.tiles_per_pixel
        return self.x + (x - self.width / 2) * size, self.y + (y - self.height / 2) * size

    def pixel_of(self, x: float, y: float) -> Point:
        """The pixel at some tile coordinates."""
        size = self.tiles_per_pixel
        return (x - self.x) / size + self.width / 2, (y - self.y) / size + self.height / 2

    def pan(self, across: float, up: float) -> None:
        """Move the map by some pixels."""
        edge = WORLD_LIMIT / 2
        self.x = min(max(self.x - across * self.tiles_per_pixel, -edge), edge)
        self.y = min(max(self.y - up * self.tiles_per_pixel, -edge), edge)

    def zoom(self, steps: int, pivot: Point | None = None) -> None:
        """Start to zoom in by some doublings, about a pixel or the center."""
        self.level = _allowed(self.level - steps)
        self._pivot = pivot or (self.width / 2, self.height / 2)

    def update(self, delta_time: float) -> None:
        """Go on zooming, with the ground under the pivot staying there."""
        if self.shown_level == self.level:
            return
        ground = self.tile_under(*self._pivot)
        left = (self.shown_level - self.level) * math.exp(-delta_time / ZOOM_TIME)
        self.shown_level = self.level + (left if abs(left) > 0.02 else 0)
        x, y = self.pixel_of(*ground)
        self.pan(self._pivot[0] - x, self._pivot[1] - y)

    def go_home(self, preview: Preview) -> None:
        """Show a finite world, or a few of an endless one's largest hills."""
        ground = preview.field_cache.ground
        if ground == EVERYWHERE:
            self.x = self.y = 0
            level = round(math.log2(HILLS_ACROSS * _largest_scale(preview) / self.width))
            level = max(level, CLOSEST_START)
        else:
            self.x, self.y = ground.x + ground.width / 2, ground.y + ground.height / 2
            fit = max(ground.width / self.width, ground.height / self.height)
            level = math.ceil(math.log2(fit * HOME_SHOWN))
        self.shown_level = self.level = _allowed(level)


def _largest_scale(preview: Preview) -> float:
    names = preview.config.fields_behind(["elevation"])
    fields = (field for name, field in preview.config.fields.items() if name in names)
    scales = (field.scale for field in fields if isinstance(field, NoiseField))
    return max((max(scale) if isinstance(scale, tuple) else scale for scale in scales), default=64)


def _allowed(level: int) -> int:
    return min(max(level, LEVELS[0]), LEVELS[1])
