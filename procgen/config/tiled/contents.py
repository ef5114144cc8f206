"""All that a Tiled map means to a world. A config holds it packed, so a save needs no map.

A cell is one tile of a layout. Cells are numbered row by row from the southwest, and y is up.
"""

from __future__ import annotations

import base64
import enum
import json
import math
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.config.keys import REQUIRED, ImagePath, key
from procgen.locks import cached_property
from procgen.units import Ints, Rect, Tile

MAX_SIDE = 256  # tiles
MAX_LAYERS = 64  # that are drawn
MAX_UNPACKED = 2**25  # bytes
FARTHEST = 2**20  # tiles from its cell that a picture may be

# What a cell is, as bits.
COVERED = 1  # part of the structure
FLOORED = 2  # the map's own ground lies here, whatever is beneath
SOLID = 4
BLOCKS_SIGHT = 8
ROOFED = 16
INDOORS = 32  # a walker here fades the roof


class Level(enum.IntEnum):
    """Where a picture is drawn, beside the game's sprites."""

    GROUND = 0
    STANDING = 1  # among them, by its lower edge
    ABOVE = 2
    ROOF = 3  # above, until a walker goes in


class Marker(NamedTuple):
    """A named place of a layout, in its own tiles. Its `Feature` has the same members."""

    name: str
    tile: Tile
    rect: Rect | None = None
    path: tuple[Tile, ...] = ()
    data: Any = None

    def is_named(self, name: str) -> bool:
        """Whether that is its name; or, from Tiled, its name or its class in any letter case."""
        if self.data is None:
            return self.name == name
        return name.casefold() in (self.name.casefold(), str(self.data.get("class")).casefold())


class Frame(NamedTuple):
    """A part of one of ``TiledLayout.images``, and the milliseconds for which it shows."""

    image: int
    box: tuple[int, int, int, int] | None
    color_key: tuple[int, int, int] | None
    duration: int


class Source(NamedTuple):
    """A tile's frames; and its place in ``TiledLayout.tilesets``, unless it is an image layer."""

    frames: tuple[Frame, ...]
    tileset: int | None = None
    id: int | None = None


class Placement(NamedTuple):
    """How a cell shows a `Source`. Lengths are in tiles.

    Attributes:
        source: Its index.
        layer: The number of its layer, among those that are drawn.
        flips: Tiled's three bits.
        x: How far east of the cell's center its own center is.
        y: How far north.
        angle: Degrees clockwise about its center, after the flips.
        tint: Multiplies red, green, blue and alpha; each 0..255.
        marker: For a tile object, the index of its marker.
        forward: How much further south than its own base it counts as standing, so that it is
            drawn over what it was drawn over in Tiled: a mug on a table.
    """

    source: int
    layer: int
    level: Level = Level.GROUND
    flips: int = 0
    x: float = 0
    y: float = 0
    width: float = 1
    height: float = 1
    angle: float = 0
    tint: tuple[int, int, int, int] = (255, 255, 255, 255)
    marker: int | None = None
    forward: float = 0

    @property
    def base(self) -> float:
        """The y that it is sorted by if it stands: as for an object, half a tile up its box."""
        cos, sin = (abs(part(math.radians(self.angle))) for part in (math.cos, math.sin))
        height = self.height * cos + self.width * sin
        return self.y - height / 2 + min(height, 1) / 2 - self.forward

    @property
    def is_plain(self) -> bool:
        """Whether the source simply fills the cell."""
        return self.look[1:] == _PLAIN

    @property
    def look(self) -> tuple[Any, ...]:
        """The members that decide its pixels, from ``flips`` to ``tint``."""
        return self[3:10]


_PLAIN = Placement(0, 0).look[1:]


class Contents(NamedTuple):
    """A resolved map.

    Attributes:
        tile_size: Pixels to the side of a tile.
        flags: ``[row, column]``, with the bits of what each cell is.
        drawn: ``[2, n]``, in the order of drawing: a cell, and the index of a placement on it.
        properties: The map's own.
        walls: The tiles that tile objects make solid, which are not in ``flags`` since a legend
            may replace the object: its marker's index, the x, the y and the bits.
    """

    tile_size: int
    flags: NDArray[np.uint8]
    markers: tuple[Marker, ...]
    sources: tuple[Source, ...]
    placements: tuple[Placement, ...]
    drawn: Ints
    properties: dict[str, Any]
    walls: tuple[tuple[int, int, int, int], ...]

    def packed(self) -> str:
        """As Base64 of zlib of JSON. Each cell of ``drawn`` is its difference from the last."""
        drawn = [np.diff(self.drawn[0], prepend=0).tolist(), self.drawn[1].tolist()]
        parts = {**self._asdict(), "flags": self.flags.tolist(), "drawn": drawn}
        text = json.dumps(parts, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode())).decode()


@dataclass(frozen=True, kw_only=True, repr=False)
class TiledLayout:
    """A Tiled map as a save stores it. In YAML, write the map's path instead."""

    file: str = key(REQUIRED, "The name of the map that was read.")
    images: tuple[ImagePath, ...] = key((), "The images that it draws from.")
    tilesets: tuple[str, ...] = key((), "The files of its tilesets, for exports to name.")
    packed: str = key(REQUIRED, "Its tiles, walls and markers.")

    def __repr__(self) -> str:
        return f"TiledLayout({self.file!r})"

    @cached_property
    def contents(self) -> Contents:
        """What is packed.

        Raises:
            ValueError: It is damaged.
        """
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(self.packed), MAX_UNPACKED)
            contents = _unpacked(**json.loads(text))
            if _is_sound(contents, len(self.images), len(self.tilesets)):
                return contents
        except (ValueError, TypeError, IndexError, OverflowError, RecursionError, zlib.error):
            pass
        raise ValueError(f"the packed contents of {self.file!r} are damaged. Name the map's file.")


def _unpacked(
    tile_size: int,
    flags: Any,
    markers: Any,
    sources: Any,
    placements: Any,
    drawn: Any,
    properties: Any,
    walls: Any,
) -> Contents:
    steps, numbers = np.array(drawn, np.int64)
    return Contents(
        int(tile_size),
        np.array(flags, np.uint8),
        tuple(
            Marker(name, (x, y), rect and Rect(*rect), _frozen(path), dict(data))
            for name, (x, y), rect, path, data in markers
        ),
        tuple(
            Source(tuple(Frame(*f) for f in frames), *rest) for frames, *rest in _frozen(sources)
        ),
        tuple(map(_placement, placements)),
        np.stack([steps.cumsum(), numbers]),
        dict(properties),
        tuple((marker, x, y, bits) for marker, x, y, bits in walls),
    )


def _placement(row: list[Any]) -> Placement:
    source, layer, level, flips, *numbers, tint, marker, forward = row
    x, y, width, height, angle = map(float, numbers)
    (red, green, blue, alpha), place = bytes(tint), (x, y, width, height, angle)
    if not (0 < min(width, height) <= max(map(abs, place)) < FARTHEST and flips in range(8)):
        raise ValueError
    tint = red, green, blue, alpha
    return Placement(source, int(layer), Level(level), flips, *place, tint, marker, float(forward))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _is_sound(contents: Contents, images: int, tilesets: int) -> bool:
    """Whether every index leads somewhere."""
    (height, width), (cells, numbers) = contents.flags.shape, contents.drawn
    ends = len(contents.markers), width, height, 256
    ranges = [
        ([one.tile[0] for one in contents.markers], width),
        ([one.tile[1] for one in contents.markers], height),
        ([frame.image for one in contents.sources for frame in one.frames], images),
        ([one.tileset for one in contents.sources if one.tileset is not None], tilesets),
        ([one.source for one in contents.placements], len(contents.sources)),
        ([p.marker for p in contents.placements if p.marker is not None], len(contents.markers)),
        *(([wall[n] for wall in contents.walls], end) for n, end in enumerate(ends)),
        (np.unique(cells).tolist(), width * height),
        (np.unique(numbers).tolist(), len(contents.placements)),
    ]
    is_sized = max(width, height) <= MAX_SIDE and contents.tile_size > 0
    is_whole = all(value in range(count) for values, count in ranges for value in values)
    return is_sized and is_whole and bool((contents.flags & COVERED).any())
