"""Rivers claim tiles, in numba: `channel_numpy.claims`, with the same bits."""

import math

import numpy as np
from numpy import float32, uint64

from procgen.kernels import channel_math as cm
from procgen.kernels.channel_math import Pieces
from procgen.kernels.jit import inline, kernel
from procgen.units import Bools, Floats, Ints

for _formula in cm.FORMULAS:
    inline(_formula)


def claims(pieces: Pieces, width: int, height: int, step: int) -> tuple[Ints, Ints]:
    """See `channel_numpy.claims`."""
    best, is_claimed = np.empty((height, width), np.int64), np.zeros((height, width), np.bool_)
    _claim(*pieces, step, best, is_claimed)
    tiles = np.flatnonzero(is_claimed)
    return tiles, best.take(tiles)


@inline
def _samples(origin: int, tail: float, head: float, reach: float, step: int, count: int) -> range:
    """Along one axis, the samples that a piece may reach."""
    first = (origin + math.floor(min(tail, head) - reach)) // step
    last = (origin + math.ceil(max(tail, head) + reach)) // step
    return range(max(first, 0), min(last + 1, count))


@kernel("void(i8[:, :], f4[:, :], f4[:, :], f4[:], f4[:], i8[:], i8, i8[:, ::1], b1[:, ::1])")
def _claim(
    origins: Ints,
    tails: Floats,
    heads: Floats,
    radii: Floats,
    reaches: Floats,
    details: Ints,
    step: int,
    best: Ints,
    is_claimed: Bools,
) -> None:
    height, width = best.shape
    for i in range(len(origins)):
        left, bottom, reach = origins[i, 0], origins[i, 1], reaches[i]
        tail_x, tail_y, head_x, head_y = tails[i, 0], tails[i, 1], heads[i, 0], heads[i, 1]
        columns = _samples(left, tail_x, head_x, reach, step, width)
        for row in _samples(bottom, tail_y, head_y, reach, step, height):
            y = float32(row * step - bottom) - tail_y
            for column in columns:
                x = float32(column * step - left) - tail_x
                squared = cm.squared_distance(x, y, head_x - tail_x, head_y - tail_y)
                if squared <= reach * reach:
                    at = uint64(row), uint64(column)
                    claim = cm.claim(squared, radii[i], details[i])
                    best[at] = min(best[at], claim) if is_claimed[at] else claim
                    is_claimed[at] = True
