"""Tiles and terrains, whichever kind of file they came from. They refer to pixels, and hold none.

>>> flip_wang_id((1, 2, 0, 0, 0, 0, 0, 0), FLIP_HORIZONTAL)
(1, 0, 0, 0, 0, 0, 0, 2)
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from procgen.tilesets.images import shared_image

if TYPE_CHECKING:
    import pytiled_parser
    from PIL.Image import Image

# The top three bits of a Tiled gid: ``gid >> 29``. The diagonal flip is made first.
FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL = 4, 2, 1

Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels from an image's top left."""

Rgb = tuple[int, int, int]

WangId = tuple[int, ...]
"""A tile's eight terrains as in Tiled: top, top right, right, and on clockwise. 0 is none."""

SetKind = Literal["corner", "edge", "mixed"]

WANG_PLACES = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))
"""The row and column of each number of a `WangId`, in a square of three by three."""


@dataclass(frozen=True)
class Picture:
    """An image file, or a part of one.

    Attributes:
        image: The file's path.
        box: The part, or None for all of it.
        color_key: The color that stands for clear.
        flips: The ``FLIP_`` bits.
        quarters: If it is pieced together, the boxes of its top left, top right, bottom left and
            bottom right. Then ``box`` is None.
    """

    image: str
    box: Box | None = None
    color_key: Rgb | None = None
    flips: int = 0
    quarters: tuple[Box, ...] = ()

    def pixels(self) -> Image:
        """A new RGBA image. The file is decoded once, and again after it changes."""
        from PIL import Image

        if self.quarters:
            parts = [self._cut(box) for box in self.quarters]
            pixels = np.vstack([np.hstack(parts[:2]), np.hstack(parts[2:])])
        else:
            pixels = self._cut(self.box)
        if self.color_key:
            pixels[(pixels[..., :3] == self.color_key).all(axis=2)] = 0
        return Image.fromarray(np.ascontiguousarray(flip(pixels, self.flips))).copy()

    def _cut(self, box: Box | None) -> np.ndarray:
        sheet = shared_image(self.image)
        left, top, width, height = box or (0, 0, *sheet.size)
        if left + width > sheet.width or top + height > sheet.height:
            region = f"the region [{left}, {top}, {width}, {height}]"
            size = f"{sheet.width}×{sheet.height} pixels"
            raise ValueError(f"{region} is not within the image '{self.image}', which is {size}")
        return np.array(sheet.crop((left, top, left + width, top + height)))


@dataclass(frozen=True)
class Tile:
    """A still or moving picture.

    Attributes:
        frames: Each picture, already flipped, and its time in milliseconds. A still has one, and 0.
        weight: How often it is picked, beside the other tiles that would do. Above 0 in any list
            of variants or set of terrains.
        tileset: The set that it is a whole tile of, if any.
        id: Its number there.
        flips: The ``FLIP_`` bits that make it from that tile.
    """

    frames: tuple[tuple[Picture, int], ...]
    weight: float = 1.0
    tileset: Tileset | None = None
    id: int | None = None
    flips: int = 0

    @property
    def picture(self) -> Picture:
        """The first frame."""
        return self.frames[0][0]


@dataclass(frozen=True, eq=False)
class TerrainSet:
    """Tiles that show how some terrains meet: Tiled's Wang set.

    Attributes:
        terrains: Their names. The number ``n`` in a `WangId` means ``terrains[n - 1]``.
        colors: The color that marks each in Tiled.
        tiles: Each tile, in each of the flips that are allowed.
    """

    name: str
    kind: SetKind
    terrains: tuple[str, ...]
    colors: tuple[Rgb, ...]
    tiles: tuple[tuple[WangId, Tile], ...] = field(repr=False)


@dataclass(frozen=True)
class Terrain:
    """One terrain of a set. ``color`` is its number in a `WangId`, so it counts from 1."""

    set: TerrainSet
    color: int

    @property
    def name(self) -> str:
        """What the artist called it."""
        return self.set.terrains[self.color - 1]


@dataclass(eq=False, repr=False)
class Tileset:
    """A sheet of tiles, or a collection of images. A file gives the same object until it changes.

    Attributes:
        tile_size: A tile's width and height in pixels. In a collection, the largest.
        image: The sheet's path, or None for a collection.
        columns: Tiles in a row of the sheet.
        count: Tiles in all.
        offset: Pixels right and down by which its tiles are moved when drawn.
        path: The Tiled file that it is written in, which may be a map.
        collection: Each picture of a collection, by id.
        animations: The frames of each tile that moves: an id and milliseconds.
        weights: The probability of each tile whose probability is not 1.
        parsed: As pytiled_parser has it, with each tile's properties and collision shapes.
        warnings: What is odd in the file, and what was done about it.
    """

    name: str
    tile_size: tuple[int, int]
    image: str | None = None
    columns: int = 0
    count: int = 0
    margin: int = 0
    spacing: int = 0
    color_key: Rgb | None = None
    offset: tuple[int, int] = (0, 0)
    path: str | None = None
    collection: Mapping[int, Picture] = field(default_factory=dict)
    animations: Mapping[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    weights: Mapping[int, float] = field(default_factory=dict)
    sets: tuple[TerrainSet, ...] = ()
    parsed: pytiled_parser.Tileset | None = None
    warnings: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"Tileset({self.name!r})"

    def __contains__(self, id: int) -> bool:
        if self.image is None:
            return id in self.collection
        if not 0 <= id < self.count:
            return False
        left, top, width, height = self.box(id)
        sheet = shared_image(self.image)
        return left + width <= sheet.width and top + height <= sheet.height

    def box(self, id: int) -> Box:
        """Where a tile is on the sheet."""
        (row, column), (width, height) = divmod(id, self.columns), self.tile_size
        left, top = column * (width + self.spacing), row * (height + self.spacing)
        return self.margin + left, self.margin + top, width, height

    def tile(self, id: int, flips: int = 0) -> Tile:
        """A tile by its number, with its animation and its probability.

        Raises:
            ValueError: The set has no such tile.
        """
        frames = self.animations.get(id) or ((id, 0),)
        pictures = tuple((self.picture(shown, flips), time) for shown, time in frames)
        return Tile(pictures, self.weights.get(id, 1.0), self, id, flips)

    def picture(self, id: int, flips: int = 0) -> Picture:
        """A tile's own picture, whether or not it is animated."""
        if id not in self:
            known = f"Its tiles are 0 to {self.count - 1}" if self.image else "It is a collection"
            raise ValueError(f"the tileset '{self.name}' has no tile {id}. {known}")
        if self.image is None:
            whole = self.collection[id]
            return Picture(whole.image, whole.box, whole.color_key, flips)
        return Picture(self.image, self.box(id), self.color_key, flips)

    @property
    def terrains(self) -> list[Terrain]:
        """Those of all its sets."""
        return [Terrain(one, n + 1) for one in self.sets for n in range(len(one.terrains))]


def tiles_along(pixels: int, tile: int, margin: int, spacing: int) -> int:
    """How many tiles fit along a side of a sheet. As in Tiled, the far margin may be missing."""
    return max((pixels - margin + spacing) // (tile + spacing), 0)


def flip(grid: np.ndarray, flips: int) -> np.ndarray:
    """A view of rows and columns, flipped as Tiled flips a tile."""
    if flips & FLIP_DIAGONAL:
        grid = grid.swapaxes(0, 1)
    return grid[:: -1 if flips & FLIP_VERTICAL else 1, :: -1 if flips & FLIP_HORIZONTAL else 1]


def flip_wang_id(wang_id: WangId, flips: int) -> WangId:
    """The terrains of a tile once it has been flipped."""
    grid, places = np.zeros((3, 3), np.int64), tuple(zip(*WANG_PLACES, strict=True))
    grid[places] = wang_id
    return tuple(flip(grid, flips)[places].tolist())
