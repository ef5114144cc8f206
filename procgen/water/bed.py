"""What lies under the ripples: each cell's depth and each tile's current, cached in patches."""

import math
from collections.abc import Iterable
from typing import NamedTuple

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
from procgen.world import World, shoreline

PATCH_BLOCKS = 4
PATCH_TILES = PATCH_BLOCKS * BLOCK_TILES
PATCH_CELLS = PATCH_BLOCKS * BLOCK_CELLS
MARGIN = 1  # tiles kept around a patch, so that small windows never straddle two
MARGIN_CELLS = MARGIN * CELLS_PER_TILE
BUDGET = 12_000_000  # bytes: some 135 patches of shore, or 3,000 of open water or dry land
OVERHEAD = 1200  # bytes to a patch, besides its arrays' contents


class BedPatch(NamedTuple):
    """A square of ``PATCH_TILES``, with its margin."""

    tiles: Rect
    depths: Floats  # [cell y, cell x]
    flow: Floats  # [tile y, tile x, 2]
    wet_blocks: Bools  # [block y, block x], without the margin
    size: int  # bytes


class Bed:
    """A bounded cache of the world's water, as the shoreline rule draws it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._patches: LruCache[Tile, BedPatch] = LruCache(BUDGET, weigh=lambda patch: patch.size)

    def depth_at(self, x: float, y: float) -> float:
        """The depth of the cell under a point."""
        across, column = divmod(math.floor(x * CELLS_PER_TILE), PATCH_CELLS)
        up, row = divmod(math.floor(y * CELLS_PER_TILE), PATCH_CELLS)
        return float(self._patch(across, up).depths[row + MARGIN_CELLS, column + MARGIN_CELLS])

    def depths(self, cells: Rect) -> Floats:
        """The depths of a rectangle of cells, not to be written to."""
        x, y, width, height = cells
        across, up = (x + width // 2) // PATCH_CELLS, (y + height // 2) // PATCH_CELLS
        column, row = x - across * PATCH_CELLS + MARGIN_CELLS, y - up * PATCH_CELLS + MARGIN_CELLS
        window = self._patch(across, up).depths[row : row + height, column : column + width]
        if min(column, row) >= 0 and window.shape == (height, width):
            return window
        depths = np.empty((cells.height, cells.width), np.float32)
        for x, y in cells.in_units_of(PATCH_CELLS).points():
            if part := cells.overlap(square(x, y, PATCH_CELLS)):
                depths[part.slices_in(cells)] = self.depths(part)
        return depths

    def block_depths(self, block: Tile) -> Floats:
        """The depths of a block and its halo."""
        return self.depths(square(*block, BLOCK_CELLS).grown(1))

    def has_water(self, block: Tile) -> bool:
        """Whether any cell of a block is wet."""
        (x, column), (y, row) = divmod(block[0], PATCH_BLOCKS), divmod(block[1], PATCH_BLOCKS)
        return bool(self._patch(x, y).wet_blocks[row, column])

    def around(self, x: int, y: int) -> tuple[Floats, Floats]:
        """The cells' depths and the tiles' currents in the 3×3 tiles around tile (x, y)."""
        patch = self._patch(x // PATCH_TILES, y // PATCH_TILES)
        column, row = x - 1 - patch.tiles.x, y - 1 - patch.tiles.y
        left, bottom, size = column * CELLS_PER_TILE, row * CELLS_PER_TILE, 3 * CELLS_PER_TILE
        depths = patch.depths[bottom : bottom + size, left : left + size]
        return depths, patch.flow[row : row + 3, column : column + 3]

    def invalidate(self, changed: Iterable[Rect] | None) -> None:
        """Drop what is known of these tiles, or of all."""
        if changed is None:
            self._patches.clear()
        for tiles in changed or ():
            for place in tiles.grown(MARGIN).in_units_of(PATCH_TILES).points():
                self._patches.pop(place)

    def _patch(self, x: int, y: int) -> BedPatch:
        return self._patches.fetch((x, y), lambda: self._read(x, y))

    def _read(self, x: int, y: int) -> BedPatch:
        tiles = square(x, y, PATCH_TILES).grown(MARGIN)
        cells = tiles.scaled(CELLS_PER_TILE)
        depths = np.zeros((cells.height, cells.width), np.float32)
        flow = np.zeros((tiles.height, tiles.width, 2), np.float32)
        if inside := tiles.overlap(WORLD):  # past the world's end there is only land
            where = inside.scaled(CELLS_PER_TILE).slices_in(cells)
            depths[where] = shoreline.cell_depths(self._world, inside)
            flow[inside.slices_in(tiles)] = self._world.area(*inside).flow
        core = slice(MARGIN_CELLS, -MARGIN_CELLS)
        blocks = depths[core, core].reshape(PATCH_BLOCKS, BLOCK_CELLS, PATCH_BLOCKS, BLOCK_CELLS)
        wet_blocks, size = blocks.max(axis=1).max(axis=2) > 0, OVERHEAD + flow.nbytes
        if (depths == depths[0, 0]).all():
            return BedPatch(
                tiles, np.broadcast_to(depths[0, 0], depths.shape), flow, wet_blocks, size
            )
        return BedPatch(tiles, depths, flow, wet_blocks, size + depths.nbytes)
