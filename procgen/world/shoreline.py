"""The one rule that says where water ends, for the picture, the ripples and ``is_water``.

In the ``tiles`` style a point is wet if its tile is water. In the ``smooth`` style:

1. Each tile gets a *level*: roughly its center's distance from the shore, in tiles, positive in
   water. It comes from a wide blur of the water tiles, which irons out stair steps.
2. Levels are raised wherever the blur would lose something: each tile's center stays on its own
   side, thin ponds, canals and dikes keep their width, and water that touches only at a corner
   stays apart.
3. A point is wet where the quadratic B-spline through the levels of its 3×3 nearest tiles is
   positive, unless its tile is solid land: walls stay whole tiles.

The ground's shader is handed these levels and does only the last step.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from procgen.config.model import Config
from procgen.units import CELLS_PER_TILE, WORLD_LIMIT, BiomeIds, Bools, Floats, Rect, tile_at

if TYPE_CHECKING:
    from procgen.world.world import World

_BLUR_PASSES = 3  # of [1 2 1] each way: a Gaussian of 1.2 tiles
_SLOPE = 0.625  # of the blurred mask across a straight shore, per tile
_REPAIRS = 2
_MARGIN = 0.14  # tiles by which a center is on its own side, at the least
_THIN_MARGIN = 0.9  # more margin for each unit by which the blur disagrees with a tile
_NEAR = 1.0  # tiles: the highest level that the blur may give a tile on the shore
_PINCHED_WATER, _PINCHED_LAND = 0.85, 1.05  # the levels around a corner-to-corner touch
_LEAST_DEPTH = 0.01

APRON = _BLUR_PASSES + _REPAIRS
"""Tiles that `shore_levels` reads on every side of those that it answers for."""

REACH = APRON + 1
"""Tiles around a changed tile whose shore may move."""


def is_wet(world: World, x: float, y: float) -> bool:
    """Whether the point (x, y), in tiles, is under water."""
    column, row = tile_at(x, y)
    biome = world.biome_at(column, row)
    if world.config.look.style == "tiles" or (biome.solid and not biome.water):
        return biome.water
    water = _water(world.config, _biomes(world, Rect.around(column, row, REACH)))
    if (_inner(water, APRON) == biome.water).all():
        return biome.water
    return bool(_weights(y - row) @ shore_levels(water) @ _weights(x - column) > 0)


def cell_depths(world: World, rect: Rect) -> Floats:
    """The depth at the center of each cell of ``rect``: 0 on land, above 0 wherever it is wet."""
    config = world.config
    biomes = _biomes(world, rect.grown(REACH))
    water = _water(config, biomes)
    depths = [max(biome.depth, _LEAST_DEPTH) * biome.water for biome in config.biomes]
    depth = np.array(depths, np.float32).take(_inner(biomes, APRON))
    if config.look.style == "tiles" or (depth == depth[0, 0]).all():
        return _repeated(_inner(depth, 1))
    walls = np.array([biome.solid and not biome.water for biome in config.biomes])
    wet = (_at_cells(shore_levels(water)) > 0) & ~_repeated(walls.take(_inner(biomes, REACH)))
    share = _at_cells(_inner(water, APRON).astype(np.float32))
    return np.divide(_at_cells(depth), share, out=np.zeros_like(share), where=wet)


def shore_levels(water: Bools) -> Floats:
    """Each tile's level, from a mask of the water tiles that has ``APRON`` more on every side."""
    side = np.where(water, np.float32(1), np.float32(-1))
    blurred = side
    for _ in range(_BLUR_PASSES):
        blurred = _smoothed(blurred, 0.25)
    side = _inner(side, _BLUR_PASSES)
    agreement = blurred * side
    margin = _MARGIN + _THIN_MARGIN * np.maximum(0.15 - agreement, 0)
    size = np.clip(agreement / _SLOPE, 0.02, _NEAR)
    pinched = _inner(_pinched(water), _BLUR_PASSES - 1)
    size[pinched] = np.where(side[pinched] > 0, _PINCHED_WATER, _PINCHED_LAND)
    for _ in range(_REPAIRS):
        at_center = _smoothed(size * side, 0.125)
        size, side, margin, pinched = (_inner(a, 1) for a in (size, side, margin, pinched))
        lack = np.maximum(margin - at_center * side, 0)
        size = np.where(pinched, size, size + lack / 0.75)
    return size * side


def _pinched(water: Bools) -> Bools:
    """The tiles at a corner where two of water and two of land alternate; one less each side."""
    a, b, c, d = water[:-1, :-1], water[:-1, 1:], water[1:, :-1], water[1:, 1:]
    corner = (a == d) & (b == c) & (a != b)
    pinched: Bools = corner[:-1, :-1] | corner[:-1, 1:] | corner[1:, :-1] | corner[1:, 1:]
    return pinched


def _smoothed(values: Floats, weight: float) -> Floats:
    """Mix in ``weight`` of each neighbor, along both axes; the result is one less each side."""
    rows = values[1:-1] * (1 - 2 * weight) + (values[:-2] + values[2:]) * weight
    return rows[:, 1:-1] * (1 - 2 * weight) + (rows[:, :-2] + rows[:, 2:]) * weight


def _weights(within: float | Floats) -> Floats:
    """The B-spline's weights for the tile before, this one and the next, 0..1 into this one."""
    weights = [(1 - within) ** 2 / 2, 0.5 + within * (1 - within), within**2 / 2]
    return np.array(weights, np.float32)


_CELL_WEIGHTS = _weights((np.arange(CELLS_PER_TILE, dtype=np.float32) + 0.5) / CELLS_PER_TILE)


def _at_cells(values: Floats) -> Floats:
    """The B-spline through the tiles' values at each cell's center; one tile less each side."""
    before, own, after = _CELL_WEIGHTS
    for _ in range(2):
        tiles = values.T[..., None]
        cells = tiles[:, :-2] * before + tiles[:, 1:-1] * own + tiles[:, 2:] * after
        values = cells.reshape(len(cells), -1)
    return values


def _repeated(tiles: np.ndarray) -> np.ndarray:
    return tiles.repeat(CELLS_PER_TILE, 0).repeat(CELLS_PER_TILE, 1)


def _inner(tiles: np.ndarray, margin: int) -> np.ndarray:
    return tiles[margin:-margin, margin:-margin]


def _water(config: Config, biomes: BiomeIds) -> Bools:
    return np.array([biome.water for biome in config.biomes]).take(biomes)


def _biomes(world: World, rect: Rect) -> BiomeIds:
    """The biomes of ``rect``; past the end of the world, its last tiles go on."""
    inside = rect.overlap(Rect.around(0, 0, WORLD_LIMIT)) or rect
    biomes = world.area(*inside).biomes
    if inside == rect:
        return biomes
    rows = inside.y - rect.y, rect.top - inside.top
    columns = inside.x - rect.x, rect.right - inside.right
    return np.pad(biomes, (rows, columns), mode="edge")
