"""The classic two-buffer pond.

>>> pond = RippleBuffer(5, 5, neighbors=4, shift=5)
>>> pond.touch(2, 2, 512)
>>> pond.step()
>>> pond.heights[1:4, 1:4]
array([[  0, 248,   0],
       [248,   0, 248],
       [  0, 248,   0]], dtype=int32)
"""

import numpy as np

from procgen import kernels
from procgen.checks import at_least_zero, finite, in_range, shown, whole
from procgen.units import rectangle
from procgen.water.rules import ClassicRule, Heights

LONGEST_SHIFT = 31  # bits
MOST_CELLS = 8192 * 8192  # of 12 bytes each


class RippleBuffer:
    """The classic two-buffer ripple effect, on a grid of ``width`` × ``height`` cells.

    Each step gives every cell ``2 × mean(neighbors) − previous``, damped. Cells on the edge stay 0,
    so waves reflect there.

    Args:
        width: Cells in a row.
        height: Cells in a column.
        neighbors: 4 or 8.
        damping: Keep float32 heights, and multiply each new one by this, 0 < damping ≤ 1. The
            default is 31/32.
        shift: Keep int32 heights instead, and damp them by ``new -= new >> shift``.
    """

    def __init__(
        self,
        width: int,
        height: int,
        *,
        neighbors: int = 8,
        damping: float | None = None,
        shift: int | None = None,
    ) -> None:
        cells = rectangle(0, 0, width, height)
        if cells.width * cells.height > MOST_CELLS:
            raise ValueError(
                f"a pond has at most {MOST_CELLS:,} cells (8192×8192), got "
                f"{shown(cells.width)}×{shown(cells.height)}"
            )
        shape = cells.height, cells.width
        self._rule = _checked_rule(neighbors, damping, shift)
        self._current: Heights = np.zeros(shape, self._rule.dtype)
        self._previous: Heights = np.zeros(shape, self._rule.dtype)
        self._inside = np.zeros((1, *shape), np.float32)
        self._inside[0, 1:-1, 1:-1] = 1
        kernels.load("ripple")  # compile now, not at the first step

    @property
    def heights(self) -> Heights:
        """The current buffer itself, as ``[y, x]``. Ask again after each step: the buffers swap."""
        return self._current

    def touch(self, x: float, y: float, strength: float, radius: float = 0) -> None:
        """Add ``strength`` to every cell within ``radius`` of cell (x, y), except on the edge."""
        column, row = finite("x", x) // 1, finite("y", y) // 1
        amount, radius = finite("strength", strength), at_least_zero("radius", radius)
        height, width = self._current.shape
        rows, columns = _within(row, radius, height), _within(column, radius, width)
        distance = np.hypot(np.arange(height)[rows, None] - row, np.arange(width)[columns] - column)
        cells, touched = self._current[rows, columns], distance <= radius

        exact = self._rule.shift is not None
        raised = cells[touched].astype(np.float64) + (round(amount, 0) if exact else amount)
        # A step sums eight heights and takes away a ninth, which must not overflow.
        limit = float(np.iinfo(np.int32).max if exact else np.finfo(np.float32).max) / 16
        if np.any(np.abs(raised) > limit):
            raise ValueError(f"heights must stay within ±{limit:.3g}, got a strength of {strength}")
        cells[touched] = raised

    def step(self) -> None:
        """Move the ripples on by one step."""
        if min(self._current.shape) > 2:
            self._rule.step(self._current, self._previous, self._inside)
        self._current, self._previous = self._previous, self._current


def _checked_rule(neighbors: int, damping: float | None, shift: int | None) -> ClassicRule:
    if whole("neighbors", neighbors) not in (4, 8):
        raise ValueError(f"neighbors must be 4 or 8, got {shown(neighbors)}")
    if damping is not None and shift is not None:
        raise ValueError(f"give damping or shift, not both; got {damping} and {shift}")
    if damping is not None and not 0 < finite("damping", damping) <= 1:
        raise ValueError(f"damping must be above 0 and at most 1, got {damping}")
    shift = None if shift is None else in_range("shift", shift, 1, LONGEST_SHIFT)
    return ClassicRule(int(neighbors), damping, shift)


def _within(center: float, radius: float, size: int) -> slice:
    """The cells along one axis that are off the edge, and may be within ``radius``."""
    first, last = min(max(center - radius, 1), size), max(min(center + radius + 1, size - 1), 0)
    return slice(int(first), int(last))
