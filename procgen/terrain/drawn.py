"""A drawn map as a field. It is sampled as a `Noise` is, by `at` and `grid`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from procgen.config.drawing import Drawing
from procgen.config.fields import ImageField
from procgen.locks import cached_property
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.noise.seeds import derive
from procgen.tilesets.images import WHITE
from procgen.units import Floats, Ints

BEND = 5  # the size of the noise's largest bends, against how far it shifts the picture
FINEST_BEND = 4  # tiles
_WEIGHTS = {  # thousandths of red, green and blue
    "gray": (299, 587, 114),
    "red": (1000, 0, 0),
    "green": (0, 1000, 0),
    "blue": (0, 0, 1000),
}

# By the picture, its channel and `outside`. Reloads and sliders make many fields of one picture.
_TABLES: LruCache[tuple[Drawing, str, float | None], Floats]
_TABLES = LruCache(8 * 2**20, lambda table: table.nbytes + 1000, fewest=8)


@dataclass(frozen=True)
class DrawnMap:
    """One image field, with its salted seed."""

    field: ImageField
    key: int

    def at(self, x: Ints, y: Ints) -> Floats:
        """Its values at some tiles."""
        return self._sampled(x, y, [noise.at(x, y) for noise in self._shifts])

    def grid(self, x: int, y: int, width: int, height: int, step: int = 1) -> Floats:
        """Its values on samples ``step`` tiles apart."""
        shifts = [noise.grid(x, y, width, height, step) for noise in self._shifts]
        across, up = np.arange(width, dtype=np.int64), np.arange(height, dtype=np.int64)
        return self._sampled(x + step * across[None], y + step * up[:, None], shifts)

    def _sampled(self, x: Ints, y: Ints, shifts: list[Any]) -> Floats:
        field, rect = self.field, self.field.rect
        how = field.image, field.channel, field.outside
        table, places = _TABLES.fetch(how, lambda: _table(*how)), []
        for axis, tiles in enumerate((x - rect.x, y - rect.y)):
            place = (tiles + 0.5) / field.scale + 0.5  # pixel n's center is at n + 1 in the table
            if shifts:
                place = place + (np.asarray(shifts[axis], np.float64) * 2 - 1) * field.distortion
            places.append(np.clip(place, 0, table.shape[1 - axis] - 2))
        if not field.smooth:
            column, row = (np.floor(place + 0.5).astype(np.int64) for place in places)
            return np.asarray(table[row, column])
        (column, u), (row, v) = ((p.astype(np.int64), p - np.floor(p)) for p in places)
        below, above = (_lerp(table[r, column], table[r, column + 1], u) for r in (row, row + 1))
        return np.asarray(_lerp(below, above, v), np.float32)

    @cached_property
    def _shifts(self) -> list[Noise]:
        """The noise that moves a lookup along x, and along y; none without distortion."""
        size = max(BEND * self.field.distortion * self.field.scale, FINEST_BEND)
        octaves = min(int(size / FINEST_BEND).bit_length(), 12)
        axes = "xy" if self.field.distortion else ""
        return [Noise(derive(self.key, axis), "perlin", size, octaves, gain=0.55) for axis in axes]


def _lerp(start: Any, end: Any, t: Any) -> Any:
    return start + (np.asarray(end, np.float64) - start) * t


def _table(drawing: Drawing, channel: str, outside: float | None) -> Floats:
    """The values, south first, with a border of ``outside``: two wide to the north and east."""
    pixels = drawing.pixels()[::-1].astype(np.int64)
    values, alpha = pixels[..., 3] / WHITE, np.ones(pixels.shape[:2])
    if channel != "alpha":
        values, alpha = pixels[..., :3] @ _WEIGHTS[channel] / (1000 * WHITE), values
    if outside is None:
        seen = values * alpha
        border = np.sort(np.concatenate([seen[0], seen[-1], seen[:, 0], seen[:, -1]]))
        outside = float(border[len(border) // 2])
    blended = values * alpha + outside * (1 - alpha)
    return np.pad(blended, (1, 2), constant_values=outside).astype(np.float32)
