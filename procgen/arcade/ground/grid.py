"""How the ground is cut into pages, at every level of detail.

A page is a square picture of a fixed number of texels. At level n it covers 2^n tiles each way, so
a view needs about as many pages at any zoom.

>>> Square(2, -1, 0).tiles
Rect(x=-4, y=0, width=4, height=4)
>>> Square(2, -1, 0).sheet, Square(8, 3, 3).step
(Square(level=6, column=-1, row=0), 4)
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from procgen.arcade.view import View
from procgen.units import Rect, Tile, square

PAGE_TEXELS = 128  # a page's side, unless the user's art calls for up to twice that
GUTTER = 4  # texels of its neighbors around each page, for filtering and refraction
CLOSE_LEVEL = 5  # the coarsest at which water moves, and a view waits for its true pages
SHEET_LEVEL = 6  # tile data is worked out for squares of this level; above it, for an overview
SHEET_SAMPLES = 1 << SHEET_LEVEL  # along a sheet's side
MOST_TEXELS_PER_PIXEL = 1.5  # any more would shimmer; the least is half of it
TOP_LEVEL = 42  # one page holds a quarter of the world, with room to spare


class Square(NamedTuple):
    """The place of a page."""

    level: int
    column: int
    row: int

    @property
    def tiles(self) -> Rect:
        """The ground under it."""
        return square(self.column, self.row, 1 << self.level)

    @property
    def is_overview(self) -> bool:
        """Whether its tiles are too small to have a shape or a pattern."""
        return self.level > SHEET_LEVEL

    @property
    def samples(self) -> int:
        """How many samples lie along its side."""
        return min(1 << self.level, SHEET_SAMPLES)

    @property
    def step(self) -> int:
        """Tiles from one sample to the next."""
        return (1 << self.level) // self.samples

    @property
    def sheet(self) -> Square:
        """The square whose tile data it is baked from."""
        return self.above(max(SHEET_LEVEL - self.level, 0))

    @property
    def corner_in_sheet(self) -> Tile:
        """Its first sample, counted from that of its sheet."""
        return self.column * self.samples % SHEET_SAMPLES, self.row * self.samples % SHEET_SAMPLES

    def above(self, levels: int) -> Square:
        """The coarser square that holds this one."""
        return Square(self.level + levels, self.column >> levels, self.row >> levels)

    def quarters(self) -> list[Square]:
        """The four finer squares that make up this one."""
        return squares_in(square(self.column, self.row, 2), self.level - 1)


def level_for(pixels_per_tile: float, page_texels: int) -> int:
    """The level whose texels come nearest to the screen's pixels.

    >>> [level_for(pixels, 128) for pixels in (500, 128, 32, 24, 20, 0.5)]
    [0, 0, 2, 2, 3, 8]
    """
    tiles = page_texels / (pixels_per_tile * MOST_TEXELS_PER_PIXEL)
    return min(max(math.ceil(math.log2(tiles)), 0), TOP_LEVEL)


def squares_in(block: Rect, level: int) -> list[Square]:
    """The squares of a block whose unit is the page."""
    return [Square(level, column, row) for column, row in block.points()]


def squares_seen(view: View, level: int) -> list[Square]:
    """The squares of one level that a view shows any part of."""
    span = 1 << level
    block = view.tiles.in_units_of(span)
    if view.axes[1] == view.axes[2] == 0:
        return squares_in(block, level)
    # Under rotation, the corners of the bounding box are off the screen.
    axes = np.reshape(view.axes, (2, 2))
    corner = np.array([block.x * span - view.anchor[0], block.y * span - view.anchor[1]], float)
    places = np.indices((block.width, block.height)).T.reshape(-1, 2)
    middles = (corner + (places + 0.5) * span) @ axes + view.offset
    seen = (abs(middles) <= 1 + abs(axes).sum(axis=0) * span / 2).all(axis=1)
    return [Square(level, block.x + x, block.y + y) for x, y in places[seen].tolist()]


def most_squares_seen(view: View, page_texels: int) -> int:
    """How many pages a viewport of this size can show at the worst zoom, with a ring around."""
    width, height = (side * MOST_TEXELS_PER_PIXEL / page_texels + 3 for side in view.size)
    return math.ceil(width * height)
