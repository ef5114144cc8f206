"""How the ground is cut into pages, at every level of detail (LOD).

A page is a square picture of a fixed number of texels. At LOD n it covers 2^n tiles each way, so
a view needs about as many pages at any zoom. It is baked from the tile data of a larger square.

>>> Square(2, -1, 0).tiles
Rect(x=-4, y=0, width=4, height=4)
>>> Square(2, -1, 0).data_square, Square(8, 3, 3).step
(Square(lod=6, column=-1, row=0), 4)
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from procgen.arcade.view import View
from procgen.units import Rect, Tile, square

PAGE_TEXELS = 128  # a page's side, unless the user's art calls for up to twice that
GUTTER = 4  # texels of its neighbors around each page, for filtering and refraction
MARGIN = 2  # samples around a page that its picture depends on
CLOSE_LOD = 5  # the coarsest at which water moves, and a view waits for its true pages
DATA_LOD = 6  # tile data is worked out for squares of this LOD; above it, for an overview
DATA_SAMPLES = 1 << DATA_LOD  # along the side of such a square
MOST_TEXELS_PER_PIXEL = 1.5  # any more would shimmer; the least is half of it
TOP_LOD = 42  # one page holds a quarter of the world, with room to spare


class Square(NamedTuple):
    """The place of a page."""

    lod: int
    column: int
    row: int

    @property
    def tiles(self) -> Rect:
        """The ground under it."""
        return square(self.column, self.row, 1 << self.lod)

    @property
    def is_overview(self) -> bool:
        """Whether its tiles are too small to have a shape or a pattern."""
        return self.lod > DATA_LOD

    @property
    def samples(self) -> int:
        """How many samples lie along its side."""
        return min(1 << self.lod, DATA_SAMPLES)

    @property
    def step(self) -> int:
        """Tiles from one sample to the next."""
        return (1 << self.lod) // self.samples

    @property
    def data_square(self) -> Square:
        """The square whose tile data it is baked from."""
        return self.above(max(DATA_LOD - self.lod, 0))

    @property
    def corner_in_data(self) -> Tile:
        """Its first sample, counted from that of its `data_square`."""
        return self.column * self.samples % DATA_SAMPLES, self.row * self.samples % DATA_SAMPLES

    def above(self, lods: int) -> Square:
        """The coarser square that holds this one."""
        return Square(self.lod + lods, self.column >> lods, self.row >> lods)

    def quarters(self) -> list[Square]:
        """The four finer squares that make up this one."""
        return squares_in(square(self.column, self.row, 2), self.lod - 1)


def middle(array: np.ndarray, size: int) -> np.ndarray:
    """The square of side ``size`` in the middle of the last two axes."""
    return beside(array, size, (0, 0))


def beside(array: np.ndarray, size: int, offset: Tile) -> np.ndarray:
    """For each sample of that square, the value at an offset from it."""
    margin = (array.shape[-1] - size) // 2
    x, y = margin + offset[0], margin + offset[1]
    return array[..., y : y + size, x : x + size]


def lod_for(pixels_per_tile: float, page_texels: int) -> int:
    """The LOD whose texels come nearest to the screen's pixels.

    >>> [lod_for(pixels, 128) for pixels in (500, 128, 32, 24, 20, 0.5)]
    [0, 0, 2, 2, 3, 8]
    """
    tiles = page_texels / (pixels_per_tile * MOST_TEXELS_PER_PIXEL)
    return min(max(math.ceil(math.log2(tiles)), 0), TOP_LOD)


def squares_in(rect: Rect, lod: int) -> list[Square]:
    """The squares of a rectangle whose unit is the page."""
    return [Square(lod, column, row) for column, row in rect.points()]


def squares_seen(view: View, lod: int) -> list[Square]:
    """The squares of one LOD that a view shows any part of."""
    span = 1 << lod
    rect = view.tiles.in_units_of(span)
    if view.axes[1] == view.axes[2] == 0:
        return squares_in(rect, lod)
    # Under rotation, the corners of the bounding box are off the screen.
    axes = np.reshape(view.axes, (2, 2))
    corner = np.array([rect.x * span - view.anchor[0], rect.y * span - view.anchor[1]], float)
    places = np.indices((rect.width, rect.height)).T.reshape(-1, 2)
    middles = (corner + (places + 0.5) * span) @ axes + view.offset
    seen = (abs(middles) <= 1 + abs(axes).sum(axis=0) * span / 2).all(axis=1)
    return [Square(lod, rect.x + x, rect.y + y) for x, y in places[seen].tolist()]


def most_squares_seen(view: View, page_texels: int) -> int:
    """How many pages a viewport of this size can show at the worst zoom, with a ring around."""
    width, height = (side * MOST_TEXELS_PER_PIXEL / page_texels + 3 for side in view.size)
    return math.ceil(width * height)
