"""Cut ridges and gullies into a field. Each tile is worked out alone, from the slope around it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from procgen import kernels
from procgen.config.fields import ErodedField, Field, NoiseField
from procgen.config.formula import LARGEST
from procgen.kernels.hashing import axis_keys
from procgen.lru import LruCache
from procgen.noise.octaves import powers
from procgen.noise.seeds import derive
from procgen.terrain.plans import Steps
from procgen.units import Floats, Ints, Rect

if TYPE_CHECKING:
    from procgen.terrain.fields import Fields

SLOPE_SPACING = 2 / 3  # of `scale`: between the nodes whose heights give the slope
DEPTH = 0.14  # of the largest gullies, as a part of what the ground rises in one `scale`
_BLOCK = 32  # nodes: a table of heights has whole blocks, so that the next chunk can use it too
_NODES_A_SAMPLE = 24  # up to which one table of them all is quicker than nine for each sample
_TABLE_BYTES = 2**19
_STEPS = np.array([-1, 0, 1])
_HEADROOM = np.float32(2**-8)  # heights are scaled by this, so that no sum of them overflows
_DEPTH_A_RISE = np.float64(DEPTH / SLOPE_SPACING * 2**8)


def without_detail(field: Field, scale: float) -> Field:
    """A field without its octaves that are finer than ``scale``, which steer no gully."""
    if not isinstance(field, NoiseField):
        return field
    largest = np.max(field.scale)
    kept = sum(largest >= scale * finer for finer in powers(field.lacunarity, field.octaves))
    return replace(field, octaves=max(int(kept), 1))


class Erosion:
    """One eroded field.

    Args:
        key: Its salted seed.
        ground: Gives the field that is eroded, `without_detail`.
    """

    def __init__(self, field: ErodedField, key: int, ground: Fields) -> None:
        self._field, self._ground = field, ground
        self._spacing = round(field.scale * SLOPE_SPACING)
        self._tables: LruCache[Rect, Floats] = LruCache(_TABLE_BYTES, lambda table: table.nbytes)
        keys = np.array([axis_keys(derive(key, "octave", n), 4) for n in range(field.octaves)])
        frequencies = np.array(powers(2, field.octaves)) / field.scale
        self._octaves = (
            np.column_stack([frequencies, keys[:, 2] / 2**32]),
            keys[:, :2].copy(),
            np.array(powers(field.gain, field.octaves), np.float32),
        )

    def steps(self, x: Ints, y: Ints, values: Mapping[str, Floats]) -> Steps[Floats]:
        """The field at some tiles, given the values there of those that it reads."""
        source, strength = values[self._field.erode], self._field.strength
        eroded = source.astype(np.float64)
        factor = values[strength] if isinstance(strength, str) else np.full(source.shape, strength)
        if (is_cut := factor != 0).any():
            tiles: Any = ...
            if x.shape == y.shape:  # scattered tiles are dear, and a grid's are cheaper together
                x, y, tiles = x[is_cut], y[is_cut], is_cut
            relief = yield from self._relief(x, y)
            eroded[tiles] += relief * _DEPTH_A_RISE * factor[tiles]
        return np.asarray(eroded.clip(-LARGEST, LARGEST), np.float32) + np.float32(0)  # never -0

    def _relief(self, x: Ints, y: Ints) -> Steps[Floats]:
        shape, spacing = np.broadcast_shapes(x.shape, y.shape), self._spacing
        column, row = (x + spacing // 2) // spacing, (y + spacing // 2) // spacing
        heights, around, nodes = yield from self._heights_around(column, row)
        xy, offsets = np.empty((2, *shape)), np.empty((2, *shape), np.float32)
        xy[0], xy[1] = x, y
        offsets[0], offsets[1] = (x - column * spacing) / spacing, (y - row * spacing) / spacing
        ground = heights.ravel() * _HEADROOM, around, nodes.ravel(), offsets.reshape(2, -1)
        relief: Floats = kernels.load("erosion").gullies(xy.reshape(2, -1), *ground, *self._octaves)
        yield
        return relief.reshape(shape)

    def _heights_around(self, column: Ints, row: Ints) -> Steps[tuple[Floats, Ints, Ints]]:
        """The heights at these nodes and their neighbors, as `erosion_numpy.gullies` takes them."""
        name, spacing = self._field.erode, self._spacing
        nodes = Rect.covering(column.min(), row.min(), column.max(), row.max()).grown(1)
        left, bottom, width, height = nodes.in_units_of(_BLOCK).scaled(_BLOCK)
        width, height = max(width, 2 * _BLOCK), max(height, 2 * _BLOCK)
        count = np.broadcast(column, row).size
        if width * height > max(_NODES_A_SAMPLE * count, 4 * _BLOCK**2):
            column, row = (index.ravel() for index in np.broadcast_arrays(column, row))
            x, y = (column + _STEPS[:, None]) * spacing, (row + _STEPS[:, None, None]) * spacing
            heights = (yield from self._ground.steps_at(x, y, [name]))[name]
            return heights, np.arange(9).reshape(3, 3) * count, np.arange(count)
        rect = Rect(left * spacing, bottom * spacing, width, height)
        if (table := self._tables.get(rect)) is None:
            table = (yield from self._ground.steps_on_grid(rect, spacing, [name]))[name]
            self._tables[rect] = table
        return table, _STEPS[:, None] * width + _STEPS, (row - bottom) * width + (column - left)
