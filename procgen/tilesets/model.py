"""Tiles and terrains, whichever kind of file they came from. They refer to pixels, and hold none.

>>> flip_wang_id((1, 2, 0, 0, 0, 0, 0, 0), FLIP_HORIZONTAL)
(1, 0, 0, 0, 0, 0, 0, 2)
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from procgen.locks import cached_property
from procgen.tilesets.images import shared_image

if TYPE_CHECKING:
    import pytiled_parser
    from PIL.Image import Image

# The top three bits of a Tiled gid: ``gid >> FLIP_SHIFT``. The diagonal flip is made first.
FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL = 4, 2, 1
FLIP_SHIFT = 29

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
        parts: If it is pieced together, the rows of boxes that it is made of. Then ``box`` is None.
    """

    image: str
    box: Box | None = None
    color_key: Rgb | None = None
    flips: int = 0
    parts: tuple[tuple[Box, ...], ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        rows = self._boxes(shared_image(self.image).size)
        size = sum(box[2] for box in rows[0]), sum(row[0][3] for row in rows)
        return size[::-1] if self.flips & FLIP_DIAGONAL else size

    def pixels(self) -> Image:
        """A new RGBA image. The file is decoded once, and again after it changes."""
        from PIL import Image

        sheet = shared_image(self.image)
        pixels = self.assemble(sheet.size, lambda x, y, w, h: sheet.crop((x, y, x + w, y + h)))
        return Image.fromarray(pixels).copy()

    def assemble(self, size: tuple[int, int], cut: Callable[..., Any]) -> NDArray[Any]:
        """Its pixels at any depth, given the image's size and what cuts a box out of that."""
        pixels = np.vstack([np.hstack([cut(*box) for box in row]) for row in self._boxes(size)])
        if self.color_key:
            color = pixels[..., :3] >> 8 * (pixels.itemsize - 1)
            pixels[(color == self.color_key).all(axis=2)] = 0
        return np.ascontiguousarray(flip(pixels, self.flips))

    def _boxes(self, size: tuple[int, int]) -> tuple[tuple[Box, ...], ...]:
        rows = self.parts or ((self.box or (0, 0, *size),),)
        for left, top, width, height in chain.from_iterable(rows):
            region = f"the region [{left}, {top}, {width}, {height}]"
            if not (width and height):
                raise ValueError(f"{region} is empty. It ends with its width and height")
            if left + width > size[0] or top + height > size[1]:
                real = f"'{self.image}', which is {size[0]}×{size[1]} pixels"
                raise ValueError(f"{region} is not within the image {real}")
        return rows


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


@dataclass(frozen=True)
class Facing:
    """Art that faces a way.

    Attributes:
        ways: The variants for each that is drawn of ``east_west``, ``north_south``, ``north``,
            ``east``, ``south`` and ``west``.
    """

    ways: Mapping[str, tuple[Tile, ...]]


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
        unreadable: Why each of its other tiles has none.
        animations: The frames of each tile that moves: an id and milliseconds.
        weights: The probability of each tile whose probability is not 1.
        parsed: As pytiled_parser has it, with each tile's properties and collision shapes.
        warnings: What is odd in the file, and what was done about it.
        faults: The same, for what makes its tiles draw wrong.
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
    unreadable: Mapping[int, str] = field(default_factory=dict)
    animations: Mapping[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    weights: Mapping[int, float] = field(default_factory=dict)
    sets: tuple[TerrainSet, ...] = ()
    parsed: pytiled_parser.Tileset | None = None
    warnings: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"Tileset({self.name!r})"

    def __contains__(self, id: int) -> bool:
        if self.image is None:
            return id in self.collection
        if not 0 <= id < self.count:
            return False
        left, top, width, height = self.box(id)
        return left + width <= self.image_size[0] and top + height <= self.image_size[1]

    @cached_property
    def image_size(self) -> tuple[int, int]:
        """The sheet's width and height in pixels."""
        return shared_image(self.image).size if self.image else (0, 0)

    def box(self, id: int) -> Box:
        """Where a tile is on the sheet."""
        (row, column), (width, height) = divmod(id, self.columns), self.tile_size
        left, top = column * (width + self.spacing), row * (height + self.spacing)
        return self.margin + left, self.margin + top, width, height

    def tile(self, id: int, flips: int = 0, size: tuple[int, int] = (1, 1)) -> Tile:
        """A tile by its number, with its animation and its probability.

        With a size, it is that many tiles of the sheet from this one, and has no id of its own.

        Raises:
            ValueError: The set has no such tile.
        """
        frames = self.animations.get(id) or ((id, 0),)
        pictures = tuple((self.picture(shown, flips, size), time) for shown, time in frames)
        weight = self.weights.get(id, 1.0)
        return Tile(pictures, weight, self, id, flips) if size == (1, 1) else Tile(pictures, weight)

    def picture(self, id: int, flips: int = 0, size: tuple[int, int] = (1, 1)) -> Picture:
        """A tile's own picture, whether or not it is animated."""
        ids = self.block(id, size)
        if self.image is None:
            return replace(self.collection[id], flips=flips)
        if self.spacing and size != (1, 1):
            parts = tuple(tuple(map(self.box, row)) for row in ids)
            return Picture(self.image, None, self.color_key, flips, parts)
        left, top, width, height = self.box(id)
        box = left, top, width * size[0], height * size[1]
        return Picture(self.image, box, self.color_key, flips)

    def block(self, first: int, size: tuple[int, int]) -> list[list[int]]:
        """The rows of ids in a rectangle of tiles, right and down from one."""
        if first in self.unreadable:
            raise ValueError(f"tile {first} of '{self.path}' is lost: {self.unreadable[first]}")
        if first not in self:
            known = f"Its tiles are 0 to {self.count - 1}" if self.image else "It is a collection"
            raise ValueError(f"the tileset '{self.name}' has no tile {first}. {known}")
        width, height = size
        ids = [[first + y * self.columns + x for x in range(width)] for y in range(height)]
        if size != (1, 1) and (
            self.image is None
            or first % self.columns + width > self.columns
            or ids[-1][-1] not in self
        ):
            tiles = f"{width}×{height} tiles from tile {first}"
            raise ValueError(f"{tiles} do not fit on the sheet of the tileset '{self.name}'")
        return ids

    @property
    def terrains(self) -> list[Terrain]:
        """Those of all its sets."""
        return [Terrain(one, n + 1) for one in self.sets for n in range(len(one.terrains))]


def tiles_along(pixels: int, tile: int, margin: int, spacing: int) -> int:
    """How many tiles fit along a side of a sheet. As in Tiled, the far margin may be missing."""
    return max((pixels - margin + spacing) // (tile + spacing), 0)


def flips_of(horizontal: bool, vertical: bool, turn: int | None) -> int:
    """The bits that mirror a tile, and then turn it clockwise by so many degrees."""
    diagonal = False
    for _ in range((turn or 0) // 90):
        horizontal, vertical, diagonal = not vertical, horizontal, not diagonal
    return FLIP_HORIZONTAL * horizontal | FLIP_VERTICAL * vertical | FLIP_DIAGONAL * diagonal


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
