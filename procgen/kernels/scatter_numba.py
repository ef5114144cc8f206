"""The contest between candidates in numba: `scatter_numpy.spots`, with the same bits."""

import numpy as np
from numpy import float32, int32, uint8, uint32, uint64
from numpy.typing import NDArray

from procgen.kernels import hashing
from procgen.kernels.hashing import Words, mix, remix, scramble
from procgen.kernels.jit import inline, kernel, subroutine
from procgen.kernels.scatter_numpy import HALF_OF_THE_NEIGHBORS, REACH, ROLL_UNIT
from procgen.units import Floats, Ints

for _formula in hashing.FORMULAS:
    inline(_formula)

Flags = NDArray[np.uint8]


@subroutine
def _hash_axis(first: int, count: int, key: Words) -> Words:
    words = np.empty(count, uint32)
    for i in range(count):
        words[i] = scramble(uint32(first + i), uint32((first + i + 2**31) >> 32), key[0], key[1])
    return words


@subroutine
def _compete(
    rank: Words,
    x: NDArray[np.int32],
    y: NDArray[np.int32],
    width: int,
    side: int,
    least_square: int,
) -> Flags:
    # Every loop walks slices from 0, which spares numba its checks for negative indices.
    size = len(rank)
    beats = np.empty((8, size), uint8)
    for way in range(4):
        dx, dy = HALF_OF_THE_NEIGHBORS[way]
        offset = dx + dy * width
        far_x, far_y, far_rank = x[offset:], y[offset:], rank[offset:]
        far_wins, near_wins = beats[2 * way], beats[2 * way + 1]
        for i in range(size - offset):
            gap_x, gap_y = int32(far_x[i] - x[i] + dx * side), int32(far_y[i] - y[i] + dy * side)
            rivals = int32(gap_x * gap_x + gap_y * gap_y) < int32(least_square)
            far_wins[i] = rivals & (far_rank[i] > rank[i])
            near_wins[i] = rivals & (far_rank[i] <= rank[i])

    beaten = np.zeros(size, uint8)
    for _ in range(REACH):
        out, beaten = beaten, np.zeros(size, uint8)
        for way in range(4):
            dx, dy = HALF_OF_THE_NEIGHBORS[way]
            offset = dx + dy * width
            _knock(beaten, beats[2 * way], out[offset:], size - offset)
            _knock(beaten[offset:], beats[2 * way + 1], out, size - offset)
    return beaten


@subroutine
def _knock(beaten: Flags, beats: Flags, rival_is_out: Flags, count: int) -> None:
    for i in range(count):
        beaten[i] |= beats[i] & ~rival_is_out[i]


@kernel("Tuple((i8[::1], f4[::1]))(u4[:, ::1], i8, i8, i8, i8, i8, i8)")
def spots(
    keys: Words, side: int, least_square: int, x: int, y: int, width: int, height: int
) -> tuple[Ints, Floats]:
    """See `scatter_numpy.spots`."""
    left, bottom = x // side - REACH, y // side - REACH
    columns = (x + width - 1) // side + REACH + 1 - left
    rows = (y + height - 1) // side + REACH + 1 - bottom
    across, up = _hash_axis(left, columns, keys[0]), _hash_axis(bottom, rows, keys[1])
    rank = np.empty(rows * columns, uint32)
    within_x, within_y = np.empty(len(rank), int32), np.empty(len(rank), int32)
    for row in range(rows):
        ranks, xs, ys = rank[row * columns :], within_x[row * columns :], within_y[row * columns :]
        for column in range(columns):
            place = mix(across[column] + up[row])
            ranks[column] = remix(place)
            xs[column] = uint32(uint32(place >> 20) * uint32(side)) >> 12
            ys[column] = uint32(uint32(place >> 8 & 0xFFF) * uint32(side)) >> 12

    beaten = _compete(rank, within_x, within_y, columns, side, least_square)
    tiles, ranks, count = np.empty(len(rank), np.int64), np.empty(len(rank), uint32), 0
    for row in range(REACH, rows - REACH):
        for column in range(REACH, columns - REACH):
            # Every candidate is written, and a loser overwritten: a branch here would be a guess.
            cell = uint64(row * columns + column)
            tile_x = (left + column) * side + within_x[cell] - x
            tile_y = (bottom + row) * side + within_y[cell] - y
            tiles[uint64(count)], ranks[uint64(count)] = tile_y * width + tile_x, rank[cell]
            is_inside = (uint64(tile_x) < uint64(width)) & (uint64(tile_y) < uint64(height))
            count += is_inside & (beaten[cell] == 0)
    rolls = np.empty(count, float32)
    for i in range(count):
        rolls[i] = float32(int32(remix(ranks[i]) >> 8)) * ROLL_UNIT
    return tiles[:count], rolls
