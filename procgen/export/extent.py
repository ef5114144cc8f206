"""The ground that a map covers, and how it is cut into pieces.

>>> extent = Extent(-8, 0, width=3, height=3, step=4)
>>> [piece[:4] for piece in extent.pieces(2)]
[(-8, 4, 2, 2), (0, 4, 1, 2), (-8, 0, 2, 1), (0, 0, 1, 1)]
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from procgen.checks import whole
from procgen.units import WORLD_LIMIT


class Extent(NamedTuple):
    """``width`` × ``height`` samples, ``step`` tiles apart: the arguments of `World.area`."""

    x: int
    y: int
    width: int
    height: int
    step: int = 1

    @property
    def last_x(self) -> int:
        """The column of the easternmost samples."""
        return self.x + (self.width - 1) * self.step

    @property
    def last_y(self) -> int:
        """The row of the northernmost samples."""
        return self.y + (self.height - 1) * self.step

    def checked(self, max_side: int, kind: str) -> Extent:
        """This extent in Python's integers, if a ``kind`` of map can show it."""
        extent = Extent(*map(whole, self._fields, self))
        if min(extent.width, extent.height, extent.step) < 1:
            got = f"{self.width}x{self.height} and step {self.step}"
            raise ValueError(f"a map's size and step must be at least 1, got {got}")
        if extent.step > WORLD_LIMIT:
            raise ValueError(f"the world ends ±2^40 tiles from the origin, got step {self.step}")
        if max(extent.width, extent.height) > max_side:
            raise ValueError(
                f"{kind} is at most {max_side}x{max_side}, got {self.width}x{self.height};"
                " a larger step covers more ground"
            )
        if max(-extent.x, -extent.y, extent.last_x, extent.last_y) > WORLD_LIMIT:
            got = f"({extent.x}, {extent.y}) to ({extent.last_x}, {extent.last_y})"
            raise ValueError(f"the world ends ±2^40 tiles from the origin, got {got}")
        return extent

    def grown(self, margin: int) -> Extent:
        """With ``margin`` more samples on every side, as far as the world goes."""
        x, y, width, height, step = self
        left, below, right, above = (
            min(margin, (WORLD_LIMIT - edge) // step) for edge in (-x, -y, self.last_x, self.last_y)
        )
        return Extent(
            x - left * step, y - below * step, width + left + right, height + below + above, step
        )

    def pieces(self, side: int) -> Iterator[Extent]:
        """Squares of at most ``side`` samples that cover it, as one reads: from the northwest."""
        for top in range(self.height, 0, -side):
            bottom = max(top - side, 0)
            for left in range(0, self.width, side):
                x, y = self.x + left * self.step, self.y + bottom * self.step
                yield Extent(x, y, min(side, self.width - left), top - bottom, self.step)

    def slices_in(self, outer: Extent) -> tuple[slice, slice]:
        """The index of this extent in an array that covers ``outer``, row 0 the lowest."""
        row, column = (self.y - outer.y) // self.step, (self.x - outer.x) // self.step
        return slice(row, row + self.height), slice(column, column + self.width)
