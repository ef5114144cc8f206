"""From a ``texture`` or ``sprite`` to its tiles. Checks and drawing both come through here."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from procgen.config.art import (
    WAYS,
    FacingArt,
    MapTileset,
    Region,
    Sheet,
    SheetArt,
    Sprite,
    Texture,
    TilesetSource,
    TransitionSet,
)
from procgen.config.keys import FrozenMap, ImagePath
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.suggest import quote, suggest
from procgen.tilesets import Facing, Picture, Terrain, Tile, Tileset, read_tileset
from procgen.tilesets.joining import joined_terrains
from procgen.tilesets.model import flips_of
from procgen.tilesets.sheets import corner_set, cut_sheet, nine_slice

if TYPE_CHECKING:
    from procgen.config.model import Config

FRAME_TIME = 0.2  # seconds
_EMPTY_LIST = "its list is empty. Put a tile in it"

ResolvedArt = tuple[Tile, ...] | Terrain | Facing


def art_of(config: Config, value: Texture | Sprite | str | None) -> ResolvedArt | None:
    """A value's variants, its terrain, or its art for each way. None for built-in art or none.

    Raises:
        ValueError: A file cannot be read, or lacks what is asked of it.
    """
    match value:
        case None:
            return None
        case str() if value in BUILT_IN_SPRITES:
            return None
        case TransitionSet():
            gaps = value.margin or 0, value.spacing or 0
            return corner_set(value.corners, value.order, *gaps, value.color_key)
        case FacingArt():
            ways = ((way, getattr(value, way)) for way in WAYS)
            given = {way: _with_tileset(art, value) for way, art in ways if art is not None}
            if not all(given.values()):
                raise ValueError(_EMPTY_LIST)
            return Facing(FrozenMap({way: _variants(config, art) for way, art in given.items()}))
        case SheetArt() if terrain := _terrain(config, value):
            return terrain
    return _variants(config, value if isinstance(value, tuple) else (value,)) or None


def tileset_of(config: Config, name: str | None = None) -> Tileset:
    """A tileset by its key in ``tilesets`` or by its file's path; by default, the first."""
    if name is None and not config.tilesets:
        raise ValueError("it names no `tileset` or `image`, and `tilesets` has none. Add one")
    name = next(iter(config.tilesets)) if name is None else name
    return open_tileset(config.tilesets.get(name, name))


def open_tileset(source: TilesetSource | str) -> Tileset:
    """Read an entry of ``tilesets``."""
    if isinstance(source, MapTileset):
        return read_tileset(source.map, source.name)
    if not isinstance(source, Sheet):
        return read_tileset(source)
    size = (source.tile_size,) * 2 if isinstance(source.tile_size, int) else source.tile_size
    gaps = source.margin or 0, source.spacing or 0
    times = _milliseconds(source.duration) if source.autotile and source.duration else ()
    return cut_sheet(source.image, size, *gaps, source.color_key, source.autotile, times)


def own_sheet(art: SheetArt) -> Sheet | None:
    """The sheet that it describes in its own keys, if it does."""
    if art.image is None or not (art.tile_size or art.autotile):
        return None
    return Sheet(**{one.name: getattr(art, one.name) for one in fields(Sheet)})


def _tileset(config: Config, art: SheetArt) -> Tileset:
    if sheet := own_sheet(art):
        return open_tileset(sheet)
    if art.image:
        raise ValueError("to find a tile in an `image`, its `tile_size` is needed. Add that")
    return tileset_of(config, art.tileset)


def _with_tileset(way: object, facing: FacingArt) -> tuple[str | SheetArt, ...]:
    listed = way if isinstance(way, tuple) else (way,)
    arts = (SheetArt(tile=one) if isinstance(one, int) else one for one in listed)
    return tuple(
        replace(one, tileset=one.tileset or facing.tileset) if isinstance(one, SheetArt) else one
        for one in arts
    )


def _is_picture(art: SheetArt) -> bool:
    if art.tile is not None or art.region or art.frames is not None:
        return True
    picks = art.terrain, art.set, art.block, art.nine_slice, art.autotile
    return art.image is not None and all(pick is None for pick in picks)


def _terrain(config: Config, art: SheetArt) -> Terrain | None:
    if _is_picture(art):
        return None
    tileset = _tileset(config, art)
    if art.nine_slice is not None:
        return nine_slice(tileset, art.nine_slice)
    if not (terrains := joined_terrains(tileset) if art.set is None else tileset.terrains):
        fix = "Name a `tile`, or mark terrains in Tiled, or give the sheet `autotile`"
        raise ValueError(f"the tileset {quote(tileset.name)} has no terrains. {fix}")
    if art.set is not None:
        terrains = _named(terrains, [one.set.name for one in terrains], art.set, "terrain set")
    if art.block is not None:
        if tileset.path:
            raise ValueError("`block` is for RPG Maker's sheets. Name a `terrain` instead")
        if art.block >= len(terrains):
            raise ValueError(f"the sheet has no block {art.block}. Its last is {len(terrains) - 1}")
        terrains = [terrains[art.block]]
    names = [one.name for one in terrains]
    if art.terrain is not None:
        terrains = _named(terrains, names, art.terrain, "terrain")
    elif len(terrains) > 1:
        by_name = f"`terrain`. {suggest('', dict.fromkeys(names))}"
        which = by_name if tileset.path else f"`block`, from 0 to {len(terrains) - 1}"
        raise ValueError(f"the tileset {quote(tileset.name)} has several. Say which {which}")
    for terrain in terrains:
        if any(terrain.color in wang_id for wang_id, _ in terrain.set.tiles):
            return terrain
    raise ValueError(f"no tile is marked with the terrain {quote(terrains[0].name)}. Mark some")


def _named(terrains: list[Terrain], names: list[str], wanted: str, kind: str) -> list[Terrain]:
    for fold in (str, lambda name: unicodedata.normalize("NFC", name).strip().casefold()):
        pairs = zip(terrains, names, strict=True)
        if found := [terrain for terrain, name in pairs if fold(name) == fold(wanted)]:
            return found
    fix = suggest(wanted, dict.fromkeys(names))
    raise ValueError(f"the tileset has no {kind} {quote(wanted)}. {fix}")


def _variants(config: Config, listed: tuple[str | SheetArt, ...]) -> tuple[Tile, ...]:
    arts = (SheetArt(image=ImagePath(one)) if isinstance(one, str) else one for one in listed)
    tiles = [tile for art in arts for tile in _tiles(config, art)]
    for tile in tiles:
        if tile.tileset is None and len({picture.size for picture, _ in tile.frames}) > 1:
            raise ValueError("its frames differ in size. Make them all alike")
    if len(tiles) == 1 or not any(tile.weight for tile in tiles):
        return tuple(replace(tile, weight=tile.weight or 1.0) for tile in tiles)
    return tuple(tile for tile in tiles if tile.weight)


def _tiles(config: Config, art: SheetArt) -> Iterator[Tile]:
    if not _is_picture(art):
        raise ValueError("only a picture can go here, not a terrain. Give a `tile` or a `region`")
    flips = flips_of(
        art.flip in ("horizontal", "both"), art.flip in ("vertical", "both"), art.angle
    )
    if art.tile == () or art.frames == ():
        raise ValueError(_EMPTY_LIST)
    if art.tile is not None:
        ids = art.tile if isinstance(art.tile, tuple) else (art.tile,)
        tileset = _tileset(config, art)
        tiles = [tileset.tile(id, flips, art.size or (1, 1)) for id in ids]
    else:
        pictures = [_picture(config, art, frame, flips) for frame in art.frames or [art.region]]
        times = _milliseconds(art.duration or FRAME_TIME) if len(pictures) > 1 else (0,)
        if len(times) not in (1, len(pictures)):
            counts = f"{len(pictures)} frames, but {len(times)} durations"
            raise ValueError(f"it has {counts}. Give one for all, or one for each")
        tiles = [Tile(tuple(zip(pictures, times * len(pictures), strict=False)))]
    for tile in tiles:
        yield tile if art.weight is None else replace(tile, weight=art.weight)


def _picture(config: Config, art: SheetArt, part: int | Region | str | None, flips: int) -> Picture:
    if isinstance(part, int):
        return _tileset(config, art).picture(part, flips, art.size or (1, 1))
    if isinstance(part, str):
        return Picture(part, None, art.color_key, flips)
    if art.image:
        return Picture(art.image, part, art.color_key, flips)
    tileset = _tileset(config, art)
    if tileset.image is None:
        raise ValueError(f"{quote(tileset.name)} is a collection, with no one image. Name a `tile`")
    return Picture(tileset.image, part, tileset.color_key, flips)


def _milliseconds(seconds: float | tuple[float, ...]) -> tuple[int, ...]:
    listed = seconds if isinstance(seconds, tuple) else (seconds,)
    return tuple(round(1000 * one) for one in listed)
