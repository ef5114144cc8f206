"""Shapes as bit masks, and the few neighborhood operations that the autotiler needs.

A mask has a bit for each place of a Wang id that a terrain holds: north is 1, and on clockwise.
Every function here keeps an array's shape, and repeats its outer tiles beyond the edge.

>>> len(BLOB_SHAPES), blob_shape(N | NE) == N
(47, True)
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.tilesets import blob
from procgen.units import Bools, Ints

N, NE, E, SE, S, SW, W, NW = BITS = tuple(1 << place for place in range(8))
FULL, CORNERS = 255, NE | SE | SW | NW
AROUND = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)  # x and y, as BITS
QUARTERS = (NW, N, W), (NE, N, E), (SW, S, W), (SE, S, E)  # each corner and its sides
RUN_REACH = 3  # tiles that `runs_north` looks each way
_RAYS = [(x * n, y * n) for x, y in AROUND[::2] for n in range(1, RUN_REACH + 1)]

Ids = NDArray[np.uint16]
Masks = NDArray[np.uint8]


def blob_shape(mask: int) -> int:
    """Drop each corner that lacks one of its sides, since no picture could show it."""
    return mask & ~sum(c for c, one, other in QUARTERS if ~mask & (one | other))


BLOB_SHAPES = blob.MASKS
CORNER_SHAPES = sorted({mask & CORNERS for mask in range(256)})


class Around:
    """A grid, and views of it that are moved by up to ``reach`` tiles."""

    def __init__(self, grid: NDArray[Any], reach: int = 1) -> None:
        self._reach, (self._height, self._width) = reach, grid.shape
        self._padded = padded = np.empty(np.add(grid.shape, 2 * reach), grid.dtype)
        inside = slice(reach, -reach)
        padded[inside, inside] = grid
        padded[:reach, inside], padded[-reach:, inside] = grid[0], grid[-1]
        padded[:, :reach], padded[:, -reach:] = padded[:, reach, None], padded[:, -reach - 1, None]

    def __call__(self, x: int, y: int) -> NDArray[Any]:
        """For each tile, the value ``x`` tiles east and ``y`` north of it."""
        row, column = self._reach + y, self._reach + x
        return self._padded[row : row + self._height, column : column + self._width]

    def reduced(self, how: np.ufunc, offsets: Sequence[tuple[int, int]] = AROUND) -> NDArray[Any]:
        """Fold the values at some offsets, as ``np.minimum`` does."""
        result = self(*offsets[0]).copy()
        for offset in offsets[1:]:
            how(result, self(*offset), out=result)
        return result

    def at(self, cells: Ints, offsets: Sequence[tuple[int, int]] = AROUND) -> NDArray[Any]:
        """``[offset, cell]``: the values around some tiles, given by their flat indexes."""
        stride = self._padded.shape[1]
        own = cells + cells // self._width * (2 * self._reach) + self._reach * (stride + 1)
        return np.asarray(
            self._padded.take(own + np.array([y * stride + x for x, y in offsets])[:, None])
        )


def packed(held: Bools) -> Masks:
    """Masks from ``[bit, n]`` booleans."""
    return np.packbits(held, axis=0, bitorder="little").ravel()


def filled(ids: Ids, unknown: Bools, sources: Bools, steps: int, default: int) -> Ids:
    """Run the ids of ``sources`` on under the unknown tiles, for some steps; then ``default``."""
    if not unknown.any():
        return ids
    known = (ids + np.uint16(1)) * (sources & ~unknown)
    for _ in range(steps if known.any() else 0):
        around, is_empty = Around(known), unknown & (known == 0)
        sides, corners = (around.reduced(np.maximum, AROUND[first::2]) for first in (0, 1))
        known = known + (sides + corners * (sides == 0)) * is_empty
    known += (known == 0) * np.uint16(default + 1)
    return np.asarray(ids * ~unknown + (known - np.uint16(1)) * unknown)


def runs_north(lane: Bools, barriers: Bools, cells: Ints) -> Bools:
    """Whether a lane runs along y at some tiles: it lies between barriers, and is longer so."""
    around = Around(lane + 2 * (barriers & ~lane).view(np.uint8), RUN_REACH)
    ahead = around.at(cells, _RAYS).reshape(4, RUN_REACH, -1)
    going = np.logical_and.accumulate(ahead == 1, axis=1)
    is_reached = np.concatenate([np.ones_like(going[:, :1]), going[:, :-1]], axis=1)
    scores = (going - 2 * RUN_REACH * (is_reached & (ahead == 2))).sum(axis=1)
    return np.asarray(scores[0] + scores[2] > scores[1] + scores[3])
