"""The keys that refer to the user's own art. A config holds no pixels of it."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Literal, NewType

from procgen.config.keys import REQUIRED, Color, ImagePath, key
from procgen.tilesets.autotiles import Autotile
from procgen.tilesets.images import MAX_IMAGE_SIDE

MAX_TILE_ID = 2**28 - 1

TiledPath = NewType("TiledPath", str)
"""One of Tiled's files, written and loaded as an `ImagePath` is."""

TilesetName = NewType("TilesetName", str)
"""A key of ``tilesets``, or else a `TiledPath`."""

SpriteName = NewType("SpriteName", str)
"""The name of built-in art, or else an `ImagePath`."""

Region = tuple[int, int, int, int]
_Sixteen = tuple[int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int]


@dataclass(frozen=True, kw_only=True)
class Gaps:
    """What any image of several pictures may have between them."""

    margin: int | None = key(None, "Pixels around the image's edge. Default: 0.", 0, 1024)
    spacing: int | None = key(None, "Pixels between its tiles. Default: 0.", 0, 1024)
    color_key: Color | None = key(None, "A color to treat as transparent.")


@dataclass(frozen=True, kw_only=True)
class Grid(Gaps):
    """How an image is cut into tiles."""

    tile_size: int | tuple[int, int] | None = key(
        None, "A tile's side, or [width, height], in pixels.", 1, MAX_IMAGE_SIDE
    )
    autotile: Autotile | None = key(None, "The kind of autotile sheet that it is.")
    duration: float | tuple[float, ...] | None = key(
        None,
        "Seconds per frame: one number, or one for each frame. Default: 0.2, or as in RPG Maker.",
        0.001,
        3600,
    )


@dataclass(frozen=True, kw_only=True)
class Sheet(Grid):
    """An image of many tiles."""

    image: ImagePath = key(REQUIRED, "The image.")


@dataclass(frozen=True, kw_only=True)
class MapTileset:
    """One of several tilesets in a Tiled map."""

    map: TiledPath = key(REQUIRED, "The .tmx or .tmj.")
    name: str = key(REQUIRED, "The tileset's name in Tiled.")


@dataclass(frozen=True, kw_only=True)
class SheetArt(Grid):
    """A tile, a region, an animation or a terrain, from a tileset or from an image."""

    tileset: TilesetName | None = key(None, "The tileset that it is in. Default: the first.")
    image: ImagePath | None = key(None, "An image file, in place of a `tileset`.")
    tile: int | tuple[int, ...] | None = key(
        None, "A tile ID, from 0 in reading order, or a list of variants.", 0, MAX_TILE_ID
    )
    size: tuple[int, int] | None = key(
        None, "[width, height] in tiles of the sheet, right and down from `tile`.", 1, 64
    )
    region: Region | None = key(None, "[left, top, width, height] in pixels.", 0, MAX_IMAGE_SIDE)
    frames: tuple[int | Region | ImagePath, ...] | None = key(
        None, "An animation: tile ids, regions or images.", 0, MAX_TILE_ID
    )
    flip: Literal["horizontal", "vertical", "both"] | None = key(None, "Mirrors the picture.")
    angle: Literal[0, 90, 180, 270] | None = key(
        None, "Rotation after `flip`, in degrees clockwise."
    )
    weight: float | None = key(
        None, "How often this variant is picked. Default: as in Tiled, or 1.", 0, 1e6
    )
    terrain: str | None = key(None, "A terrain of a Tiled tileset, by its name.")
    set: str | None = key(None, "The terrain set that it is in. Default: the first that has it.")
    block: int | None = key(None, "One autotile of an RPG Maker sheet, counted from 0.", 0, 4096)
    nine_slice: int | None = key(
        None, "The ID of the top left of 3×3 tiles, to use as a terrain.", 0, MAX_TILE_ID
    )


@dataclass(frozen=True, kw_only=True)
class TransitionSet(Gaps):
    """A transition set: a picture of a biome's edge for each combination of four corners."""

    corners: ImagePath = key(REQUIRED, "4×4 pictures, transparent where the biome is not.")
    order: _Sixteen = key(
        tuple(range(16)),
        "The corners that each picture holds, in reading order: the sum of 1 for top left, 2 for "
        "top right, 4 for bottom left and 8 for bottom right.",
        0,
        15,
    )


Variants = tuple[ImagePath | SheetArt, ...]
_Way = int | ImagePath | SheetArt | tuple[int | ImagePath | SheetArt, ...] | None
WAYS = ("east_west", "north_south", "north", "east", "south", "west")


@dataclass(frozen=True, kw_only=True)
class FacingArt:
    """Art for each direction of a bridge, a ramp or a waterfall: a tile ID, or any picture."""

    tileset: TilesetName | None = key(None, "The tileset that they are in. Default: the first.")
    east_west: _Way = key(None, "The middle piece of an east-west bridge.", 0, MAX_TILE_ID)
    north_south: _Way = key(None, "The middle piece of a north-south bridge.", 0, MAX_TILE_ID)
    north: _Way = key(
        None, "A bridge's north end, or a ramp or waterfall on a hill's north side.", 0, MAX_TILE_ID
    )
    east: _Way = key(None, "The same for the east.", 0, MAX_TILE_ID)
    south: _Way = key(None, "The same for the south.", 0, MAX_TILE_ID)
    west: _Way = key(None, "The same for the west.", 0, MAX_TILE_ID)


TilesetSource = TiledPath | Sheet | MapTileset
Texture = ImagePath | Variants | SheetArt | TransitionSet | FacingArt
Sprite = SpriteName | Variants | SheetArt

# Keys of `SheetArt` of which only one may be given.
SOURCE_KEYS = ("tileset", "image")
PICK_KEYS = ("tile", "region", "frames", "terrain", "block", "nine_slice")


def displaced_by(written: Collection[str], inherited: Collection[str]) -> set[str]:
    """The inherited keys of a `SheetArt` that no longer hold once these are written over it."""
    displaced = set()
    if "image" in written and "image" not in inherited:
        return set(inherited)
    if "tileset" in written:
        displaced |= {"image", *(one.name for one in fields(Grid))} - {"duration"}
    if picked := set(PICK_KEYS).intersection(written):
        displaced |= set(PICK_KEYS)
        displaced |= set() if picked & {"tile", "frames"} else {"size", "flip", "angle"}
        displaced |= set() if picked & {"frames", "block"} else {"duration"}
        displaced |= set() if "terrain" in picked else {"set"}
    return displaced
