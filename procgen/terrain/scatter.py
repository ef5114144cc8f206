"""Random tiles with a least distance between them, the same from whichever side they are asked.

Each cell of a grid holds one hashed candidate with a hashed rank. A candidate that outranks every
rival within the spacing wins, and knocks those rivals out. Then those left standing try again.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.kernels.hashing import hash2
from procgen.units import Bools, Floats, Ints, Rect

_REACH = 3  # cells: one for each of win, knock out and win again
_SCRAMBLE = np.uint32(0x9E3779B1)  # turns a rank into a roll that is unrelated to it


class Spots(NamedTuple):
    """Scattered tiles, each with a roll in [0, 1) by which to thin them."""

    x: Ints
    y: Ints
    roll: Floats


def scatter(key: int, spacing: float, rect: Rect) -> Spots:
    """The spots inside a rectangle. No two, here or beyond it, are closer than ``spacing``."""
    side = max(math.ceil(spacing) - 1, 1)  # so that all rivals are in the eight cells around
    cells = rect.in_units_of(side).grown(_REACH)
    columns = np.arange(cells.x, cells.right, dtype=np.int64)
    rows = np.arange(cells.y, cells.top, dtype=np.int64)
    rank = hash2(key, columns[None, :], rows[:, None]).ravel()
    within_x = ((rank & 0xFF) * side >> 8).astype(np.int32)
    within_y = ((rank >> 8 & 0xFF) * side >> 8).astype(np.int32)

    winners = np.flatnonzero(_compete(rank, within_x, within_y, cells.width, side, spacing))
    row, column = np.divmod(winners, cells.width)
    x = (cells.x + column) * side + within_x[winners]
    y = (cells.y + row) * side + within_y[winners]
    roll = (rank[winners] * _SCRAMBLE >> 8).astype(np.float32) * np.float32(2**-24)
    inside = rect.contains(x, y)
    return Spots(x[inside], y[inside], roll[inside])


def _compete(
    rank: NDArray[np.uint32],
    x: NDArray[np.int32],
    y: NDArray[np.int32],
    width: int,
    side: int,
    spacing: float,
) -> Bools:
    """Which candidates win. The arrays are flat, so the outer ``_REACH`` cells come out wrong."""
    too_close = math.ceil(spacing * spacing)
    beatings = []  # (these cells, their neighbors one way, where the neighbor beats the cell)
    for dx, dy in ((1, 0), (-1, 1), (0, 1), (1, 1)):
        near, far = slice(None, -(dx + dy * width)), slice(dx + dy * width, None)
        gap_x, gap_y = x[far] - x[near] + dx * side, y[far] - y[near] + dy * side
        rivals = gap_x * gap_x + gap_y * gap_y < too_close
        far_wins = rivals & (rank[far] > rank[near])
        beatings += [(near, far, far_wins), (far, near, rivals ^ far_wins)]

    def unbeaten_by(contenders: Bools) -> Bools:
        beaten = np.zeros(rank.shape, np.bool_)
        for cells, neighbors, beats in beatings:
            beaten[cells] |= beats & contenders[neighbors]
        return ~beaten

    first_winners = unbeaten_by(np.ones(rank.shape, np.bool_))
    still_standing = unbeaten_by(first_winners)
    return unbeaten_by(still_standing)
