"""The one rule that says where water ends, for the picture, the ripples and ``is_water``.

In the ``tiles`` style a point is wet if its tile is water. In the ``smooth`` style:

1. Each tile gets a *level*: roughly its center's distance from the smoothed shore,
   positive in water. Each tile's center stays on its own side, one-tile ponds, canals and dikes
   stay full, and water that touches only at a corner stays apart.
2. A point is wet where the quadratic B-spline through the levels of its 3×3 nearest tiles is
   positive, unless its tile is solid land: walls stay whole tiles.

The ground's shader is handed these levels and does only the last step.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from procgen import kernels
from procgen.config.model import Config
from procgen.kernels.borders_math import RADIUS, REPAIRS
from procgen.units import CELLS_PER_TILE, WORLD, BiomeIds, Bools, Floats, Rect, tile_at

if TYPE_CHECKING:
    from procgen.world.world import World

_PINCHED_WATER, _PINCHED_LAND = 1.2, 1.4  # the levels around a corner-to-corner touch
_LEAST_DEPTH = 0.01
_LAND, _WATER, _WALL = range(3)

BORDER_APRON = RADIUS + REPAIRS
"""Tiles that `border_distances` reads on every side of those that it answers for."""

APRON = BORDER_APRON + 1
"""Tiles that `shore_levels` reads on every side of those that it answers for."""

REACH = APRON + 1
"""Tiles around a changed tile whose shore may move."""
_NONE_FIXED = np.empty(0, np.float32)


class Shore:
    """A world's shoreline, by this rule. A layer that draws an artist's banks has a subclass."""

    def __init__(self, world: World) -> None:
        self.world = world

    @property
    def reach(self) -> int:
        """Tiles around a changed tile whose shore may move."""
        return REACH

    @property
    def is_drawn(self) -> bool:
        """Whether an artist drew it, so that `is_wet` does not know where it is."""
        return False

    def cell_depths(self, tiles: Rect) -> Floats:
        """As the function of that name."""
        return cell_depths(self.world, tiles)


def is_wet(world: World, x: float, y: float) -> bool:
    """Whether the point (x, y), in tiles, is under water."""
    column, row = tile_at(x, y)
    biome = world.biome_at(column, row)
    if world.config.look.style == "tiles" or (biome.solid and not biome.water):
        return biome.water
    tiles = _kinds(world.config).take(_biomes(world, Rect.around(column, row, REACH)))
    if ((_inner(tiles, APRON) == _WATER) == biome.water).all():
        return biome.water
    return bool(_weights(y - row) @ _levels_around(tiles.tobytes()) @ _weights(x - column) > 0)


@lru_cache(maxsize=1024)
def _levels_around(kinds: bytes) -> Floats:
    """The 3×3 levels in the middle of a square. A wader asks for the same ones in every frame."""
    tiles = np.frombuffer(kinds, np.uint8).reshape(2 * REACH + 1, -1)
    return shore_levels(tiles == _WATER, tiles == _WALL)


def cell_depths(world: World, rect: Rect) -> Floats:
    """The depth at the center of each cell of ``rect``: 0 on land, above 0 wherever it is wet."""
    config = world.config
    biomes = _biomes(world, rect.grown(REACH))
    tiles = _kinds(config).take(biomes)
    water, walls = tiles == _WATER, tiles == _WALL
    depths = [max(biome.depth, _LEAST_DEPTH) * biome.water for biome in config.biomes]
    depth = np.array(depths, np.float32).take(_inner(biomes, APRON))
    if config.look.style == "tiles" or (depth == depth[0, 0]).all():
        return _repeated(_inner(depth, 1))
    wet = (_at_cells(shore_levels(water, walls)) > 0) & ~_repeated(_inner(walls, REACH))
    share = _at_cells(_inner(water, APRON).astype(np.float32))
    depths_at_cells = np.maximum(_at_cells(depth) / np.maximum(share, 1e-9), _LEAST_DEPTH)
    return np.where(wet & (share > 0), depths_at_cells, np.float32(0))


def shore_levels(water: Bools, walls: Bools) -> Floats:
    """Each tile's level, from masks of water and solid land with ``APRON`` more on every side."""
    # A wall with water beside it and no open land stands in that water, with no bank at its foot.
    wet = _inner(water, 1)
    if walls.any():
        wet = wet | _near(water) & ~_near(~(water | walls))
    pinched, fixed = _pinched(wet), None
    if pinched.any():
        levels = np.where(wet, _PINCHED_WATER, _PINCHED_LAND)
        fixed = np.asarray(np.pad(pinched, 1) * levels, np.float32)
    size = border_distances(wet, fixed)
    return np.where(_inner(wet, BORDER_APRON), size, -size)


def _near(marked: Bools) -> Bools:
    """The tiles with a marked one among their 3×3; one less each side."""
    rows = marked[:-2] | marked[1:-1] | marked[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def _pinched(water: Bools) -> Bools:
    """The tiles at a corner where two of water and two of land alternate; one less each side."""
    a, b, c, d = water[:-1, :-1], water[:-1, 1:], water[1:, :-1], water[1:, 1:]
    corner = (a == d) & (b == c) & (a != b)
    pinched: Bools = corner[:-1, :-1] | corner[:-1, 1:] | corner[1:, :-1] | corner[1:, 1:]
    return pinched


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


def _kinds(config: Config) -> BiomeIds:
    kinds = [_WATER if biome.water else _WALL if biome.solid else _LAND for biome in config.biomes]
    return np.array(kinds, np.uint8)


def _biomes(world: World, rect: Rect) -> BiomeIds:
    """The biomes of ``rect``; past the end of the world, its last tiles go on."""
    cx, cy, columns, rows = rect.in_units_of(world.chunk_size)
    if columns == rows == 1 and WORLD.overlap(rect) == rect:
        chunk = world.chunk(cx, cy)
        return chunk.biomes[rect.slices_in(chunk.rect)]
    inside = rect.overlap(WORLD) or rect
    biomes = world.area(*inside).biomes
    if inside == rect:
        return biomes
    up = inside.y - rect.y, rect.top - inside.top
    across = inside.x - rect.x, rect.right - inside.right
    return np.pad(biomes, (up, across), mode="edge")


def border_distances(labels: Bools | BiomeIds, fixed: Floats | None = None) -> Floats:
    """Each tile's distance, for all but the outer ``BORDER_APRON`` tiles.

    That is roughly how far its center is from the smoothed border, up to 1. It comes from a blur
    that runs far along the border and barely across it, which irons out stair steps and leaves a
    thin river its width. Distances are then raised wherever the blur would lose something.
    A point belongs to the label whose tiles' distances have the largest B-spline sum there.

    Args:
        labels: Each tile's region.
        fixed: Where above 0, a border tile's distance to use as it is. Shaped like ``labels``.
    """
    given = _NONE_FIXED if fixed is None else fixed.ravel()
    distances: Floats = kernels.load("borders").distances(labels.astype(np.uint8, "C"), given)
    return distances[BORDER_APRON:-BORDER_APRON, BORDER_APRON:-BORDER_APRON]
