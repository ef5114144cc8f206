"""How a straight piece of river claims the tiles near it, written once for both back ends.

A claim is one integer, so that the least wins in whatever order they are made. Its high bits hold
the distance from midstream, and its low ``DETAIL_BITS`` whatever the piece wants to pass on.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32

from procgen.units import Floats, Ints

EDGE = 1024  # the distance at the channel's edge
DETAIL_BITS = 25
SHORTEST = float32(1e-6)  # the least squared length of a piece, which is divided by


class Pieces(NamedTuple):
    """Straight pieces of river, as arrays with a row for each. Lengths are in tiles."""

    origin: Ints  # [n, 2] a tile near the piece, counted from the first sample
    tail: Floats  # [n, 2] from `origin`
    head: Floats  # [n, 2] likewise
    radius: Floats  # [n] of the channel
    reach: Floats  # [n] of its claims
    details: Ints  # [n]


def squared_distance(x: Any, y: Any, run_x: Any, run_y: Any) -> Any:
    """From (x, y) to the line that runs from (0, 0) to (run_x, run_y)."""
    length_squared = np.maximum(run_x * run_x + run_y * run_y, SHORTEST)
    along = x * (run_x / length_squared) + y * (run_y / length_squared)
    along = np.minimum(np.maximum(along, float32(0)), float32(1))
    off_x, off_y = x - along * run_x, y - along * run_y
    return off_x * off_x + off_y * off_y


def claim(squared: Any, radius: Any, details: Any) -> Any:
    """A piece's claim to a sample at this squared distance."""
    return np.int64(np.sqrt(squared) / radius * float32(EDGE)) << DETAIL_BITS | details


FORMULAS = (squared_distance, claim)  # what the numba kernel compiles into itself
