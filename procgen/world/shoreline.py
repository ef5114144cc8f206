"""The one rule that says where water ends, for the picture, the ripples and ``is_water``.

In the ``tiles`` style a point is wet if its tile is water. In the ``smooth`` style:

1. Each tile gets a *level*: roughly its center's distance from the shore, in tiles, positive in
   water. It comes from a blur that runs far along the shore and barely across it, which irons out
   stair steps and leaves a thin river its width.
2. Levels are raised wherever the blur would lose something: each tile's center stays on its own
   side, one-tile ponds, canals and dikes stay full, and water that touches only at a corner stays
   apart.
3. A point is wet where the quadratic B-spline through the levels of its 3×3 nearest tiles is
   positive, unless its tile is solid land: walls stay whole tiles.

The ground's shader is handed these levels and does only the last step.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from procgen.config.model import Config
from procgen.units import CELLS_PER_TILE, BiomeIds, Bools, Floats, Rect, tile_at
from procgen.world.bounds import WORLD

if TYPE_CHECKING:
    from procgen.world.world import World

_RADIUS = 4  # tiles that the blur reads each way
_ALONG, _ACROSS = 2.6, 0.6  # tiles: the blur's standard deviations on a straight border
_STRAIGHT = 0.8  # how well the border's directions must agree to count as straight
_REPAIRS = 2
_MARGIN = 0.08  # the least level at a tile's center, on its own side
_BRIDGE_MARGIN = 0.25  # the same for a tile that joins two parts of its region
_CANAL_MARGIN, _POND_MARGIN = 0.42, 0.55  # the same for a strip one tile wide, and a lone tile
_PINCHED_WATER, _PINCHED_LAND = 1.2, 1.4  # the levels around a corner-to-corner touch
_LEAST_DEPTH = 0.01
_LAND, _WATER, _WALL = range(3)
_RING_ROWS, _RING_COLUMNS = [0, 0, 0, 1, 2, 2, 2, 1, 0], [0, 1, 2, 2, 2, 1, 0, 0, 0]  # once around

BORDER_APRON = _RADIUS + _REPAIRS
"""Tiles that `border_distances` reads on every side of those that it answers for."""

APRON = BORDER_APRON + 1
"""The same for `shore_levels`."""

REACH = APRON + 1
"""Tiles around a changed tile whose shore may move."""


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
    flooded = _neighborhoods(water).any(axis=(0, 1)) & _neighborhoods(water | walls).all(
        axis=(0, 1)
    )
    water = _inner(water, 1) | flooded
    pinched = _inner(_pinched(water), _RADIUS - 1)
    fixed = pinched * np.where(_inner(water, _RADIUS), _PINCHED_WATER, _PINCHED_LAND)
    size = border_distances(water, fixed.astype(np.float32))
    return np.where(_inner(water, BORDER_APRON), size, -size)


def border_distances(labels: Bools | BiomeIds, fixed: Floats | None = None) -> Floats:
    """Roughly how far each tile's center is from the smoothed border of its region, up to 1.

    A point belongs to the label whose tiles' distances have the largest B-spline sum there.

    Args:
        labels: Each tile's region. The result has ``BORDER_APRON`` fewer tiles on every side.
        fixed: Where above 0, a distance to use as it is; ``_RADIUS`` fewer tiles on every side.
    """
    if (labels == labels[0, 0]).all():
        return np.ones(_inner(labels, BORDER_APRON).shape, np.float32)
    same = _neighborhoods(labels) == _inner(labels, 1)
    size = _blurred_along_borders(labels, same)
    same = same[..., _RADIUS - 1 : 1 - _RADIUS, _RADIUS - 1 : 1 - _RADIUS]
    margin = _margins(same)
    if fixed is not None:
        size, margin = np.where(fixed > 0, fixed, size), np.where(fixed > 0, 0, margin)
    weights = np.where(same, _CENTER_WEIGHTS, -_CENTER_WEIGHTS)
    for _ in range(_REPAIRS):
        weights, margin = weights[..., 1:-1, 1:-1], _inner(margin, 1)
        at_center = (_neighborhoods(size) * weights).sum(axis=(0, 1))
        size = _inner(size, 1) + np.maximum(margin - at_center, 0) / 0.7
    return size


def _blurred_along_borders(labels: Bools | BiomeIds, same: Bools) -> Floats:
    """How much a long, thin blur agrees with each tile, 0..1; ``_RADIUS`` less each side."""
    size = np.ones(_inner(labels, _RADIUS).shape, np.float32)
    rows, columns = np.nonzero(_inner(np.logical_not(same.all(axis=(0, 1))), _RADIUS - 1))
    # The structure tensor: squaring the gradient makes both banks of a river point the same way.
    own = same.astype(np.float32)
    dx = (own[0, 2] - own[0, 0] + own[2, 2] - own[2, 0]) + 3 * (own[1, 2] - own[1, 0])
    dy = (own[2, 0] - own[0, 0] + own[2, 2] - own[0, 2]) + 3 * (own[2, 1] - own[0, 1])
    tensor = np.stack([dx * dx - dy * dy, 2 * dx * dy, dx * dx + dy * dy])
    cos, sin, energy = blurred(tensor, _RADIUS - 1)[:, rows, columns]
    length = np.hypot(cos, sin) + 1e-6
    straightness = np.minimum(length / (energy * _STRAIGHT + 1e-3), 1) ** 3
    along, across = 1 / (_ACROSS + (_ALONG - _ACROSS) * straightness) ** 2, 1 / _ACROSS**2
    stretch = (across - along) / length
    form = np.stack([across + along, stretch * cos, stretch * sin], axis=1)
    kernels = np.exp(np.maximum(np.einsum("nk,kw->nw", form, _QUADRATICS), -20))
    windows = sliding_window_view(labels, (2 * _RADIUS + 1,) * 2)[rows, columns]
    alike = windows.reshape(kernels.shape) == _inner(labels, _RADIUS)[rows, columns, None]
    share = (kernels * alike).sum(axis=1) / kernels.sum(axis=1)
    size[rows, columns] = np.maximum(2 * share - 1, 0.02)
    return size


def _margins(same: Bools) -> Floats:
    """How far on its own side each tile's center must be."""
    left, right, below, above = same[1, 0], same[1, 2], same[0, 1], same[2, 1]
    thin_x, thin_y = ~(left | right), ~(below | above)
    # A lone tile that juts out of a coast is neither, and is smoothed like the rest of it.
    strip = (thin_x | thin_y) & (same.sum(axis=(0, 1), dtype=np.uint8) <= 3)
    ring = same[_RING_ROWS, _RING_COLUMNS]
    parts_around = (ring[1:] & ~ring[:-1]).sum(axis=0, dtype=np.uint8)
    margin = np.where(parts_around > 1, np.float32(_BRIDGE_MARGIN), np.float32(_MARGIN))
    margin[strip] = _CANAL_MARGIN
    margin[thin_x & thin_y] = _POND_MARGIN
    return margin


def blurred(values: Floats, passes: int) -> Floats:
    """Average over 3×3 tiles on the last two axes; each pass leaves one less on every side."""
    for _ in range(passes):
        values = values[..., :-2, :] + values[..., 1:-1, :] + values[..., 2:, :]
        values = values[..., :-2] + values[..., 1:-1] + values[..., 2:]
    return values * np.float32(9.0**-passes)


def _neighborhoods(tiles: np.ndarray) -> np.ndarray:
    """A view of each tile's 3×3 as ``[dy, dx, y, x]``; one less each side."""
    height, width = tiles.shape
    return as_strided(tiles, (3, 3, height - 2, width - 2), tiles.strides * 2, writeable=False)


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
_CENTER_WEIGHTS = np.outer(_weights(0.5), _weights(0.5))[..., None, None]
_DY, _DX = np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1].reshape(2, -1)
_QUADRATICS = np.array([_DX**2 + _DY**2, _DX**2 - _DY**2, 2 * _DX * _DY], np.float32) / -4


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
