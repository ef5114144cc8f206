"""Long ways: first from cell to cell, and then tile by tile in a corridor along those cells.

A cell is 8×8 tiles, and stands for the largest connected piece of open ground in it. Two cells are
joined only where those pieces touch, so a way through the cells can really be walked, however thin
the walls that it goes round. Cells are made from every tile, so they know of roads and edits.

A cell's open tiles are the bits of one uint64, row by row from the lowest bit.
"""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.kernels import paths_math as pm
from procgen.terrain.paths.ground import PACE, SLOWEST, Ground
from procgen.terrain.paths.search import (
    BLOCK,
    GAVE_UP,
    NO_WAY,
    Answer,
    Block,
    Paces,
    Search,
    bounding,
    quickest,
)
from procgen.terrain.plans import Steps
from procgen.units import Rect, Tile

CELL = 8  # tiles
BLOCK_CELLS = 32
END_TILES = 512  # explored around each end, to find the cells that it leads to
CORRIDOR = 2  # cells on either side of the way
# For each try: the estimate's pace over the quickest at which any block can be crossed, which no
# long way keeps up; and its share of the limit. Roads that lead elsewhere can use up the first.
TRIES = (1.15, 0.4), (1.6, 0.6), (4, 1)
PACE_STEP = PACE // 32  # the estimate is rounded to this, since each change restarts the search

Bits = NDArray[np.uint64]
_WEST, _SOUTH = np.uint64(0x0101010101010101), np.uint64(0xFF)  # a cell's first column and row
_MIDDLE = np.uint64(0x00003C3C3C3C0000)
_ONE, _SEVEN, _ROW, _SEVEN_ROWS = (np.uint64(places) for places in (1, 7, 8, 56))


class Cells(NamedTuple):
    """A square of cells."""

    block: Block | None
    pieces: Bits


def journey(
    ground: Ground[Any], start: Tile, goals: Collection[Tile], limit: int
) -> Steps[Answer | None]:
    """A nearly quickest way, by tries that explore at most ``limit`` cells each.

    None if the cells hold no way, which proves nothing: a maze may be too fine for them.
    """

    def make(rect: Rect) -> Steps[Cells]:
        return _cells_of((yield from ground.paces_on(rect.grown(CELL), once=True)))

    def cells(key: Tile) -> Steps[Cells]:
        return ground.square(key, CELL * BLOCK_CELLS, make, CELL)

    def blocks(weight: float, key: Tile) -> Steps[Block | None]:
        if not (block := (yield from cells(key)).block):
            return None
        estimate = int(block.fastest * weight)
        return block._replace(fastest=estimate - estimate % PACE_STEP or estimate)

    corridor: set[Tile] = set()
    ends: list[set[Tile]] = []
    for tiles in [start], goals:
        if not (near := (yield from _tiles_near(ground, tiles))):
            return None
        corridor |= {(x // CELL, y // CELL) for x, y in near}
        ends.append(set())
        for x, y in near:
            (bx, column), (by, row) = divmod(x // CELL, BLOCK_CELLS), divmod(y // CELL, BLOCK_CELLS)
            pieces = (yield from cells((bx, by))).pieces
            if pieces.item(row, column) >> y % CELL * CELL + x % CELL & 1:
                ends[-1].add((x // CELL, y // CELL))
    if not all(ends):
        return None
    first, last = (dict.fromkeys(sorted(end)) for end in ends)
    for weight, share in TRIES:
        most = int(limit * share)
        way = yield from quickest(partial(blocks, weight), first, last, SLOWEST, most, BLOCK_CELLS)
        if way.path:
            return (yield from _along(ground, corridor.union(way.path), start, goals))
        if way is NO_WAY:
            return None
    return GAVE_UP


def _tiles_near(ground: Ground[Any], tiles: Collection[Tile]) -> Steps[list[Tile]]:
    """Those that are reached first from some tiles; none if there are no more to reach."""
    search, rect = Search(ground.block, PACE, 0), bounding(tiles)
    yield from search.start(tiles, rect)
    while search.explored < END_TILES:
        if (yield from search.advance(rect, END_TILES)) == pm.EXHAUSTED:
            return []
    x, y = search.settled()
    return list(zip(x.tolist(), y.tolist(), strict=True))


def _along(
    ground: Ground[Any], cells: set[Tile], start: Tile, goals: Collection[Tile]
) -> Steps[Answer]:
    """The quickest way that stays near some cells."""
    side, masks = BLOCK // CELL, {}
    for x, y in {near for cell in cells for near in Rect.around(*cell, CORRIDOR).points()}:
        if (key := (x // side, y // side)) not in masks:
            masks[key] = np.zeros((side, 1, side, 1), np.bool_)
        masks[key][y % side, 0, x % side, 0] = True

    def blocks(key: Tile) -> Steps[Block | None]:
        if key in masks and (block := (yield from ground.block(key))):
            paces = block.paces.reshape(side, CELL, side, CELL) * masks[key]
            return Block(paces.reshape(BLOCK, BLOCK), block.fastest)
        return None

    return (yield from quickest(blocks, [start], goals, ground.fastest, len(masks) * BLOCK**2))


def _cells_of(paces: Paces) -> Cells:
    """The cells of a square of tiles, but for the outermost, which only show where walls are."""
    count = len(paces) // CELL
    # As [row in the cell, column in the cell, cell's y, cell's x], which NumPy reduces quickly.
    tiles = np.ascontiguousarray(paces.reshape(count, CELL, count, CELL).transpose(1, 3, 0, 2))
    rows = np.packbits(paces > 0, axis=1, bitorder="little").reshape(count, CELL, count)
    pieces = _largest_pieces(np.ascontiguousarray(rows.transpose(0, 2, 1)).view("<u8")[:, :, 0])
    inner = np.s_[1:-1, 1:-1]
    cells = _crossing_paces(tiles)[inner]
    block = Block(cells, int(_crossing_paces(cells)), _walls(pieces)) if cells.any() else None
    return Cells(block, pieces[inner].copy())


def _crossing_paces(tiles: Paces) -> Paces:
    """The pace across the first two axes on their fastest tiles, the better of the two ways."""
    wrapped = (tiles - 1).view(np.uint32)  # so that blocked tiles are the slowest
    means = []
    for axis in 0, 1:
        best = (wrapped.min(axis) + np.uint32(1)).astype(np.int64)
        means.append(best.sum(0) // np.maximum(np.count_nonzero(best, 0), 1))
    paces: Paces = np.minimum(*means).astype(np.int32)
    return paces


def _largest_pieces(open_tiles: Bits) -> Bits:
    """Of two connected pieces of each cell, the larger. Seldom is a third larger still."""
    first = _piece_of(open_tiles)
    second = _piece_of(open_tiles & ~first)
    bits = np.unpackbits(np.stack([first, second])[..., None].view(np.uint8), axis=-1)
    sizes = bits.sum(axis=-1)
    return np.where(sizes[1] > sizes[0], second, first)


def _piece_of(tiles: Bits) -> Bits:
    """The tiles that are connected to one of them, which is near the middle if any is."""
    seeds = np.where(tiles & _MIDDLE, tiles & _MIDDLE, tiles)
    piece: Bits = seeds & ~seeds + _ONE
    while True:
        across = piece << _ONE & ~_WEST | (piece & ~_WEST) >> _ONE
        grown = (piece | across | piece << _ROW | piece >> _ROW) & tiles
        if (grown == piece).all():
            return piece
        piece = grown


def _walls(pieces: Bits) -> NDArray[np.uint8]:
    """For each inner cell, the directions in which its piece does not lead to the next."""
    east = pieces[:, :-1] >> _SEVEN & pieces[:, 1:] & _WEST != 0
    north = pieces[:-1] >> _SEVEN_ROWS & pieces[1:] & _SOUTH != 0
    corner = east[:-1] & east[1:] & north[:, :-1] & north[:, 1:]  # all four cells are joined
    part = {1: np.s_[1:], -1: np.s_[:-1], 0: np.s_[1:-1]}
    joined = [
        (corner if dx and dy else east if dx else north)[part[dy], part[dx]] for dx, dy in pm.STEPS
    ]
    walls: NDArray[np.uint8] = ~np.packbits(joined, axis=0, bitorder="little")[0]
    return walls
