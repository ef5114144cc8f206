"""Every coordinate system, in one place.

========  ==================================================================================
tile      The core's unit. Tile (x, y) covers [x, x+1) × [y, y+1), and y points up.
chunk     A square of tiles that is generated and cached together.
region    A square of tiles that a stage plans at once. Each stage has its own size.
cell      The ripples' unit: ``CELLS_PER_TILE`` of them to a tile's side.
block     A square of ``BLOCK_CELLS`` cells that sleeps and wakes as one.
pixel     ``procgen.arcade`` alone: ``tile_size`` of them to a tile's side.
========  ==================================================================================

Arrays are indexed ``[y, x]``, with row 0 the lowest y.

>>> Rect(-3, 0, 5, 2).grown(1)
Rect(x=-4, y=-1, width=7, height=4)
>>> list(Rect(-3, 0, 5, 2).in_units_of(64).points())
[(-1, 0), (0, 0)]
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.checks import finite, pair, shown, whole

WORLD_LIMIT = 2**40  # tiles from the origin, along either axis
MAX_AREA_SIDE = 4096  # samples, were the area a square
CELLS_PER_TILE = 8
BLOCK_CELLS = 32
BLOCK_TILES = BLOCK_CELLS // CELLS_PER_TILE

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
BiomeIds = NDArray[np.uint8]
Tile = tuple[int, int]
Point = tuple[float, float]


class Rect(NamedTuple):
    """A rectangle of whole tiles (or chunks, or cells), from its lower-left one."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, x: int, y: int, radius: int) -> Rect:
        """The square that reaches ``radius`` tiles each way from tile (x, y)."""
        return cls(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)

    @classmethod
    def covering(cls, left: float, bottom: float, right: float, top: float) -> Rect:
        """The tiles that a box of real coordinates touches."""
        x, y = math.floor(left), math.floor(bottom)
        return cls(x, y, math.floor(right) - x + 1, math.floor(top) - y + 1)

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def top(self) -> int:
        """The first row past the rectangle."""
        return self.y + self.height

    @property
    def middle(self) -> Tile:
        """The tile in its middle."""
        return self.x + self.width // 2, self.y + self.height // 2

    def grown(self, margin: int, step: int = 1) -> Rect:
        """This rectangle with ``margin`` more samples, ``step`` tiles apart, on every side."""
        x, y, width, height = self
        return Rect(x - margin * step, y - margin * step, width + 2 * margin, height + 2 * margin)

    def overlap(self, other: Rect) -> Rect | None:
        """The part shared with ``other``, or None."""
        (x, y, width, height), (other_x, other_y, other_width, other_height) = self, other
        right, top = min(x + width, other_x + other_width), min(y + height, other_y + other_height)
        x, y = max(x, other_x), max(y, other_y)
        width, height = right - x, top - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else None

    def union(self, *others: Rect) -> Rect:
        """The smallest rectangle that holds this one and the others."""
        x, y, right, top = zip(*((r.x, r.y, r.right, r.top) for r in (self, *others)), strict=True)
        return Rect(min(x), min(y), max(right) - min(x), max(top) - min(y))

    def stretched(self, step: int) -> Rect:
        """The tiles that a rectangle of samples, ``step`` tiles apart, stands for."""
        return Rect(self.x, self.y, self.width * step, self.height * step)

    def contains(self, x: Any, y: Any) -> Any:
        """Whether (x, y) is inside; arrays of coordinates give an array of answers."""
        return (x >= self.x) & (x < self.right) & (y >= self.y) & (y < self.top)

    def slices_in(self, outer: Rect, step: int = 1) -> tuple[slice, slice]:
        """The index of this rectangle in an array that covers ``outer`` at every ``step`` tiles."""
        row, column = (self.y - outer.y) // step, (self.x - outer.x) // step
        return slice(row, row + self.height), slice(column, column + self.width)

    def in_units_of(self, size: int) -> Rect:
        """The squares of side ``size`` (chunks, say) that this rectangle touches."""
        x, y = self.x // size, self.y // size
        return Rect(x, y, (self.right - 1) // size - x + 1, (self.top - 1) // size - y + 1)

    def scaled(self, size: int) -> Rect:
        """The ground under a rectangle of squares of side ``size``."""
        return Rect(self.x * size, self.y * size, self.width * size, self.height * size)

    def pieces(self, side: int, step: int = 1) -> Iterator[Rect]:
        """Cut samples ``step`` tiles apart into squares of at most ``side``, from the northwest."""
        for top in range(self.height, 0, -side):
            bottom = max(top - side, 0)
            for left in range(0, self.width, side):
                x, y = self.x + left * step, self.y + bottom * step
                yield Rect(x, y, min(side, self.width - left), top - bottom)

    def points(self) -> Iterator[Tile]:
        """Every (x, y) inside, row by row from the bottom."""
        for y in range(self.y, self.top):
            for x in range(self.x, self.right):
                yield x, y


WORLD = Rect.around(0, 0, WORLD_LIMIT)
"""Every tile that there is."""


def square(x: int, y: int, size: int) -> Rect:
    """The ground under square (x, y) of a grid of side ``size``: a chunk's tiles, say."""
    return Rect(x * size, y * size, size, size)


def spans(start: int, length: int, size: int) -> Iterator[tuple[int, slice, slice]]:
    """Cut a run along one axis at the borders of squares of side ``size``.

    Yields each square, the part's place in the run, and its place in the square.

    >>> list(spans(-1, 3, 64))
    [(-1, slice(0, 1, None), slice(63, 64, None)), (0, slice(1, 3, None), slice(0, 2, None))]
    """
    for index in range(start // size, (start + length - 1) // size + 1):
        offset = start - index * size
        first, end = max(offset, 0), min(offset + length, size)
        yield index, slice(first - offset, end - offset), slice(first, end)


def rectangle(x: int, y: int, width: int, height: int) -> Rect:
    """Check that these are whole numbers, and cover at least one tile."""
    rect = Rect(whole("x", x), whole("y", y), whole("width", width), whole("height", height))
    if rect.width < 1 or rect.height < 1:
        raise ValueError(f"width and height must be at least 1, got {shown(width)}×{shown(height)}")
    return rect


def tile_at(x: float, y: float) -> Tile:
    """The tile under a point, which must be inside the world."""
    column, row = math.floor(finite("x", x)), math.floor(finite("y", y))
    if abs(column) > WORLD_LIMIT or abs(row) > WORLD_LIMIT:
        raise ValueError(f"the world ends ±2^40 tiles from the origin, got ({x}, {y})")
    return column, row


def checked_tile(name: str, point: Point) -> Tile:
    """The tile under the argument called ``name``, which must be a point inside the world."""
    return tile_at(*pair(name, point))


def checked_rect(
    x: int, y: int, width: int, height: int, step: int = 1, side: int = MAX_AREA_SIDE
) -> Rect:
    """Check a rectangle of samples ``step`` tiles apart: whole, not empty, inside the world."""
    rect = rectangle(x, y, width, height)
    last: Tile = rect.x + (rect.width - 1) * step, rect.y + (rect.height - 1) * step
    if not (WORLD.contains(rect.x, rect.y) and WORLD.contains(*last)):
        ends = f"{shown(rect[:2])} to {shown(last)}"
        raise ValueError(f"the world ends ±2^40 tiles from the origin, got {ends}")
    if rect.width * rect.height > side * side:
        raise ValueError(
            f"one call covers at most {side * side:,} samples ({side}×{side}), got "
            f"{width}×{height}. Ask for it in pieces"
        )
    return rect
