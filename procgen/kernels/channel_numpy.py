"""Rivers claim tiles, in NumPy. See `channel_math`."""

import math

import numpy as np

from procgen.kernels import channel_math as cm
from procgen.kernels.channel_math import Pieces
from procgen.units import Ints

_UNCLAIMED = np.iinfo(np.int64).max
_PIECES_AT_ONCE = 1024  # bounds the memory of a large area


def claims(pieces: Pieces, width: int, height: int, step: int) -> tuple[Ints, Ints]:
    """The flat indices of the claimed samples, which are ``step`` apart, and their best claims."""
    best = np.full(width * height, _UNCLAIMED)
    for first in range(0, len(pieces.origin), _PIECES_AT_ONCE):
        batch = Pieces._make(column[first : first + _PIECES_AT_ONCE] for column in pieces)
        np.minimum.at(best, *_all_claims(batch, width, height, step))
    tiles = np.flatnonzero(best != _UNCLAIMED)
    return tiles, best[tiles]


def _all_claims(pieces: Pieces, width: int, height: int, step: int) -> tuple[Ints, Ints]:
    origin, tail, head, radius, reach, details = pieces
    # Every piece gets a window of samples, all of one size, so that they are measured together.
    low = origin + np.floor(np.minimum(tail, head) - reach[:, None]).astype(np.int64)
    side = math.ceil((np.abs(head - tail).max(axis=1) + 2 * reach).max() / step) + 2
    samples = (low // step)[:, :, None] + np.arange(side)
    offsets = (samples * step - origin[:, :, None]).astype(np.float32) - tail[:, :, None]
    run_x, run_y = (head - tail).T[:, :, None, None]
    squared = cm.squared_distance(offsets[:, 0, None, :], offsets[:, 1, :, None], run_x, run_y)

    inside = (samples >= 0) & (samples < np.array([[width], [height]]))
    near = (squared <= (reach * reach)[:, None, None]) & inside[:, 0, None] & inside[:, 1, :, None]
    hits = np.flatnonzero(near)
    piece = hits // (side * side)
    index = samples[:, 1, :, None] * width + samples[:, 0, None, :]
    return index.ravel()[hits], cm.claim(squared.ravel()[hits], radius[piece], details[piece])
