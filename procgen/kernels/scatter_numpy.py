"""The contest between candidates that spaces objects out, in NumPy.

Cells lie in flat arrays, so that a neighbor is a fixed offset away. The rows' ends wrap into each
other, which spoils only the outer ``REACH`` cells.
"""

import numpy as np
from numpy.typing import NDArray

from procgen.kernels.hashing import Words, hash_axis, mix, remix
from procgen.units import Bools, Floats, Ints, Rect

REACH = 3  # cells: one for each of win, knock out and win again
HALF_OF_THE_NEIGHBORS = ((1, 0), (-1, 1), (0, 1), (1, 1))
ROLL_UNIT = np.float32(2**-24)


def spots(
    keys: Words, side: int, least_square: int, x: int, y: int, width: int, height: int
) -> tuple[Ints, Floats]:
    """The winners inside a rectangle of tiles, as flat indices into it, and their rolls.

    Args:
        keys: From `axis_keys`, for two axes.
        side: Of a cell, in tiles.
        least_square: Candidates are rivals if the square of their distance is less.
    """
    cells = Rect(x, y, width, height).in_units_of(side).grown(REACH)
    across = hash_axis(np.arange(cells.x, cells.right, dtype=np.int64), keys[0])
    up = hash_axis(np.arange(cells.y, cells.top, dtype=np.int64), keys[1])
    place = mix(across + up[:, None]).ravel()
    rank = remix(place)
    within_x = ((place >> 20) * side >> 12).view(np.int32)
    within_y = ((place >> 8 & 0xFFF) * side >> 12).view(np.int32)

    winners = np.flatnonzero(_compete(rank, within_x, within_y, cells.width, side, least_square))
    cell_row, cell_column = np.divmod(winners, cells.width)
    column = cell_column * side + within_x[winners] + (cells.x * side - x)
    row = cell_row * side + within_y[winners] + (cells.y * side - y)
    inside = Rect(0, 0, width, height).contains(column, row)
    roll = (remix(rank[winners[inside]]) >> 8).astype(np.float32) * ROLL_UNIT
    return (row * width + column)[inside], roll


def _compete(
    rank: Words,
    x: NDArray[np.int32],
    y: NDArray[np.int32],
    width: int,
    side: int,
    least_square: int,
) -> Bools:
    beatings = []  # (some cells, their neighbors one way, where the neighbor beats the cell)
    for dx, dy in HALF_OF_THE_NEIGHBORS:
        near, far = slice(None, -(dx + dy * width)), slice(dx + dy * width, None)
        gap_x, gap_y = x[far] - x[near] + dx * side, y[far] - y[near] + dy * side
        rivals = gap_x * gap_x + gap_y * gap_y < least_square
        far_wins = rivals & (rank[far] > rank[near])
        beatings += [(near, far, far_wins), (far, near, rivals ^ far_wins)]

    # Unbeaten by anyone: the first winners. By those: still standing. By those: all the winners.
    contenders = np.ones(rank.shape, np.bool_)
    for _ in range(REACH):
        beaten = np.zeros(rank.shape, np.bool_)
        for cells, neighbors, beats in beatings:
            beaten[cells] |= beats & contenders[neighbors]
        contenders = ~beaten
    return contenders
