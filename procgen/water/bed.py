"""What lies under the ripples: each cell's depth, each tile's current, and the floors above."""

import math
from collections.abc import Iterable
from weakref import WeakValueDictionary

import numpy as np

from procgen.lru import LruCache
from procgen.units import (
    BLOCK_CELLS,
    BLOCK_TILES,
    CELLS_PER_TILE,
    WORLD,
    Bools,
    Floats,
    Rect,
    Tile,
    square,
)
from procgen.water.terraces import terraces_on
from procgen.world import World
from procgen.world.shoreline import Shore

PATCH_BLOCKS = 4
PATCH_TILES = PATCH_BLOCKS * BLOCK_TILES
MARGIN = 1  # tiles kept around a patch, so that small windows never straddle two
SIDE = PATCH_TILES + 2 * MARGIN
BUDGET = 12_000_000  # bytes: some 1,000 patches of shore, or 6,000 of open water or dry land
TERRACE_BYTES = 8000  # with a wide waterfall
OVERHEAD = 1500  # bytes to a patch, besides its depths and currents

_ALL_ALIKE = np.zeros((SIDE, SIDE), np.uint16)
_UNCOVERED = np.zeros((SIDE, SIDE), np.bool_)
_NO_DEPTHS = np.zeros((CELLS_PER_TILE, CELLS_PER_TILE), np.float32)
_STILL = np.zeros((SIDE, SIDE, 2), np.float32)


class BedPatch:
    """A square of ``PATCH_TILES``, with its margin. Tiles with the same depths share them.

    Attributes:
        wet_blocks: Which blocks hold water, as ``[y, x]``, without the margin.
        terraces: Its waterfalls, if it has both water and more than one tier.
        size: In bytes.
    """

    def __init__(self, shore: Shore, x: int, y: int) -> None:
        world, tiles = shore.world, square(x, y, PATCH_TILES).grown(MARGIN)
        cells, self._x, self._y = tiles.scaled(CELLS_PER_TILE), tiles.x, tiles.y
        depths, flow = np.zeros((cells.height, cells.width), np.float32), _STILL.copy()
        self._covered = self._decks = _UNCOVERED
        if inside := tiles.overlap(WORLD):  # past the world's end there is only land
            where = inside.scaled(CELLS_PER_TILE).slices_in(cells)
            depths[where] = shore.cell_depths(inside)
            if depths.any():
                area, where = world.area(*inside), inside.slices_in(tiles)
                flow[where] = area.flow
                if area.floored.any():
                    self._covered, self._decks = _UNCOVERED.copy(), _UNCOVERED.copy()
                    self._covered[where] = area.floored
                    self._decks[where] = self._covered[where] & area.water

        self.terraces = terraces_on(world, tiles, tiles.grown(-MARGIN)) if depths.any() else None
        if self.terraces:
            flow = np.where(self.terraces.flow.any(2, keepdims=True), self.terraces.flow, flow)

        core = slice(MARGIN * CELLS_PER_TILE, -MARGIN * CELLS_PER_TILE)
        blocks = depths[core, core].reshape(PATCH_BLOCKS, BLOCK_CELLS, PATCH_BLOCKS, BLOCK_CELLS)
        self.wet_blocks = blocks.max(axis=1).max(axis=2) > 0
        by_tile = depths.reshape(SIDE, CELLS_PER_TILE, SIDE, CELLS_PER_TILE).swapaxes(1, 2)
        if (depths == depths[0, 0]).all():
            self._distinct, self._index = by_tile[0, :1].copy(), _ALL_ALIKE
        else:
            whole_tiles = by_tile.reshape(SIDE**2, -1).view(f"V{by_tile[0, 0].nbytes}")
            distinct, index = np.unique(whole_tiles, return_inverse=True)
            self._distinct = distinct.view(np.float32).reshape(-1, CELLS_PER_TILE, CELLS_PER_TILE)
            self._index = index.astype(np.uint16).reshape(SIDE, SIDE)
        self._flow = flow if flow.any() else _STILL
        self.size = OVERHEAD + self._distinct.nbytes + (self._flow is flow) * flow.nbytes
        self.size += (self._covered is not _UNCOVERED) * 2 * _UNCOVERED.nbytes
        self.size += TERRACE_BYTES if self.terraces else 0

    def tile_depths(self, x: int, y: int) -> Floats:
        """The cells of one tile, not to be written to."""
        depths: Floats = self._distinct[self._index.item(y - self._y, x - self._x)]
        return depths

    def open_depths(self, x: int, y: int) -> Floats:
        """The same, as they are to whatever comes from above: 0 under a floor."""
        is_covered = self._covered.item(y - self._y, x - self._x)
        return _NO_DEPTHS if is_covered else self.tile_depths(x, y)

    def has_deck(self, tiles: Rect) -> bool:
        """Whether any of some of its tiles is a floor over water."""
        return bool(self._decks[tiles.slices_in(Rect(self._x, self._y, SIDE, SIDE))].any())

    def rippling_depths(self, x: int, y: int, side: int) -> Floats:
        """The cells of a square of tiles, with 0 where the water is falling."""
        where = self._slices(x, y, side)
        return self._cells(where, ~self.terraces.rims[where] if self.terraces else None)

    def around(self, x: int, y: int) -> tuple[Floats, Floats]:
        """The cells' depths and the tiles' currents in the 3×3 tiles around tile (x, y).

        Nothing drifts uphill, so a tile that is higher than the middle one counts as land.
        """
        where = self._slices(x - 1, y - 1, 3)
        heights = self.terraces.heights[where] if self.terraces else None
        return self._cells(
            where, None if heights is None else heights <= heights[1, 1]
        ), self._flow[where]

    def _slices(self, x: int, y: int, side: int) -> tuple[slice, slice]:
        column, row = x - self._x, y - self._y
        return slice(row, row + side), slice(column, column + side)

    def _cells(self, where: tuple[slice, slice], kept: Bools | None) -> Floats:
        tiles = self._distinct.take(self._index[where], 0)
        if kept is not None:
            tiles *= kept[:, :, None, None]
        return tiles.swapaxes(1, 2).reshape(len(tiles) * CELLS_PER_TILE, -1)


class Bed:
    """The world's water, as the shoreline rule draws it.

    It keeps the latest patches within a budget, and any other for as long as a body holds it. So a
    crowd that covers more ground than the budget does not read that ground again in every frame.
    """

    def __init__(self, world: World) -> None:
        self.shore = Shore(world)
        self._recent: LruCache[Tile, BedPatch] = LruCache(BUDGET, weigh=lambda patch: patch.size)
        self._patches: WeakValueDictionary[Tile, BedPatch] = WeakValueDictionary()

    def patch_at(self, x: int, y: int) -> BedPatch:
        """The patch that a tile is in."""
        place = x // PATCH_TILES, y // PATCH_TILES
        patch = self._recent.get(place) or self._patches.get(place)
        if patch is None:
            patch = self._patches[place] = self._recent[place] = BedPatch(self.shore, *place)
        return patch

    def depth_at(self, x: float, y: float, *, under_floors: bool = True) -> float:
        """The depth of the cell under a point. A floor counts as land, unless ``under_floors``."""
        across, column = divmod(math.floor(x * CELLS_PER_TILE), CELLS_PER_TILE)
        up, row = divmod(math.floor(y * CELLS_PER_TILE), CELLS_PER_TILE)
        patch = self.patch_at(across, up)
        depths = patch.tile_depths(across, up) if under_floors else patch.open_depths(across, up)
        return depths.item(row, column)

    def has_deck(self, tiles: Rect) -> bool:
        """Whether any of these tiles is a floor over water."""
        for place in tiles.in_units_of(PATCH_TILES).points():
            part = tiles.overlap(square(*place, PATCH_TILES))
            if part and self.patch_at(part.x, part.y).has_deck(part):
                return True
        return False

    def block_depths(self, block: Tile) -> Floats:
        """The depths of a block and its halo."""
        x, y, side = block[0] * BLOCK_TILES, block[1] * BLOCK_TILES, BLOCK_TILES + 2
        halo = slice(CELLS_PER_TILE - 1, 1 - CELLS_PER_TILE)
        return self.patch_at(x, y).rippling_depths(x - 1, y - 1, side)[halo, halo]

    def has_water(self, block: Tile) -> bool:
        """Whether any cell of a block is wet."""
        patch = self.patch_at(block[0] * BLOCK_TILES, block[1] * BLOCK_TILES)
        return bool(patch.wet_blocks[block[1] % PATCH_BLOCKS, block[0] % PATCH_BLOCKS])

    def invalidate(self, changed: Iterable[Rect] | None) -> list[Tile]:
        """Drop what is known of these tiles, or of all. Returns the places of the patches lost."""
        grids = (tiles.grown(MARGIN).in_units_of(PATCH_TILES) for tiles in changed or ())
        places = list(self._patches) if changed is None else [p for g in grids for p in g.points()]
        lost = [place for place in places if self._patches.pop(place, None)]
        for place in lost:
            self._recent.pop(place)
        return lost
