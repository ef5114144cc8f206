"""The points that rivers run between: one to each square of a grid, jittered."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.kernels.hashing import hash2
from procgen.terrain.plans import Plans, Steps, stitched
from procgen.units import Bools, Floats, Ints, Rect, square

Probe = Callable[[Ints, Ints], Steps[tuple[Floats, Bools]]]
"""Gives the elevation of scattered tiles, and whether they are water."""

_BLOCK = 64  # nodes to the side of a square that is sampled together


class Nodes(NamedTuple):
    """A rectangle of nodes, as arrays indexed ``[row, column]``."""

    x: Ints
    y: Ints
    bits: NDArray[np.uint32]  # random; the low 16 went into the jitter
    elevation: Floats
    wet: Bools


class NodeGrid:
    """Samples nodes in blocks and keeps them, since neighboring regions share most of theirs.

    With a ``stride``, it has only the middle node of each square of that many to a side.
    """

    def __init__(self, key: int, spacing: int, probe: Probe, plans: Plans, stride: int = 1) -> None:
        self._stride = stride
        self._key = key
        self._spacing = spacing
        self._probe = probe
        self._plans = plans

    def window(self, rect: Rect) -> Steps[Nodes]:
        """The nodes of a rectangle of the grid."""
        return Nodes(*(yield from stitched(self._plans, self._sample, _BLOCK, rect)))

    def _sample(self, block_x: int, block_y: int) -> Steps[Nodes]:
        rect = square(block_x, block_y, _BLOCK)
        indices = np.ogrid[rect.y : rect.top, rect.x : rect.right]
        rows, columns = (index * self._stride + self._stride // 2 for index in indices)
        bits = hash2(self._key, columns, rows)
        x = self._jittered(columns, bits.astype(np.int64) & 0xFF)
        y = self._jittered(rows, bits.astype(np.int64) >> 8 & 0xFF)
        elevation, wet = yield from self._probe(x, y)
        return Nodes(x, y, bits, elevation, wet)

    def _jittered(self, index: Ints, byte: Ints) -> Ints:
        """A tile in the middle half of a square, where links between nodes cannot tangle."""
        return index * self._spacing + ((128 + byte) * self._spacing >> 9)
