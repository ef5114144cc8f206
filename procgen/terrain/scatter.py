"""Random tiles with a least distance between them, the same from whichever side they are asked.

Each cell of a grid holds one hashed candidate with a hashed rank. A candidate that outranks every
rival within the spacing wins, and knocks those rivals out. Then those left standing try again.
"""

import math

from procgen import kernels
from procgen.kernels.hashing import axis_keys
from procgen.units import Floats, Ints, Rect


class Scatter:
    """One endless pattern of spots, no two of them closer than ``spacing`` tiles."""

    def __init__(self, key: int, spacing: float) -> None:
        self._keys = axis_keys(key, 2)
        self._side = max(math.ceil(spacing) - 1, 1)  # so that all rivals are in adjacent cells
        self._least_square = math.ceil(spacing * spacing)

    def spots(self, rect: Rect) -> tuple[Ints, Floats]:
        """Flat indices into an array over ``rect``, and for each a roll in [0, 1) to thin by."""
        spots: tuple[Ints, Floats] = kernels.load("scatter").spots(
            self._keys, self._side, self._least_square, *rect
        )
        return spots
