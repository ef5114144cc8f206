"""Finds the layouts whose art faces one way, so that turning only their tiles would scramble it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from procgen.config.art import SheetArt
from procgen.config.layout import layout_stamps
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.structures import Structure
from procgen.config.suggest import quote
from procgen.config.tiled.contents import TiledLayout
from procgen.config.works import DOOR
from procgen.units import Tile

if TYPE_CHECKING:
    from procgen.config.model import Config


def default_turn(config: Config, rule: Structure) -> bool:
    """Whether a structure turns unless it is told.

    One made only of biomes and objects with plain image files does, as saved worlds expect.
    """
    arts = _arts(config)
    names = [*pieces(config, rule, "biome"), *pieces(config, rule, "object")]
    is_cut = pieces(config, rule, "floor") or not all(isinstance(arts[n], str) for n in names)
    return not (is_cut or _faces_one_way(config, rule))


def why_directional(config: Config, rule: Structure) -> str | None:
    """What in a structure faces one way, in words; None if nothing does."""
    names = [name for kind in ("biome", "floor", "object") for name in pieces(config, rule, kind)]
    cut = f"{' and '.join(map(quote, names[:2]))} are pieces of one picture" if names else None
    return _faces_one_way(config, rule) or cut


def pieces(config: Config, rule: Structure, kind: str) -> list[str]:
    """The biomes, floors or objects of a text layout whose pictures are parts of a larger one.

    Such a one lies beside another, and does not lie beside itself both ways as a material does.
    """
    if isinstance(rule.layout, TiledLayout) or not (arts := _arts(config)):
        return []
    named = ((tile, getattr(stamp, kind)) for tile, stamp in layout_stamps(rule).items())
    laid = {tile: name for tile, name in named if name in arts}
    rows, columns = _neighbors(laid, 1, 0), _neighbors(laid, 0, 1)
    materials = {name for name, other in rows & columns if name == other}
    pairs = (pair for pair in rows | columns if pair[0] != pair[1] and not materials & {*pair})
    return sorted({name for pair in pairs for name in pair})


def is_one_picture(art: Any) -> bool:
    """Whether a ``texture`` or a ``sprite`` is the user's, and is the same wherever it is put."""
    if isinstance(art, tuple):
        return len(art) == 1
    if isinstance(art, SheetArt):
        is_whole = art.image and not (art.tile_size or art.autotile)
        return bool(isinstance(art.tile, int) or art.region or art.frames or is_whole)
    return isinstance(art, str) and art not in BUILT_IN_SPRITES


def _arts(config: Config) -> dict[str, Any]:
    arts: dict[str, Any] = {one.name: one.texture for one in config.biomes + config.floors}
    single = (one for one in config.objects if not one.connects and one.footprint == (1, 1))
    arts |= {one.name: one.sprite for one in single}
    pictured = ((name, art) for name, art in arts.items() if is_one_picture(art))
    return {name: art[0] if isinstance(art, tuple) else art for name, art in pictured}


def _neighbors(laid: Mapping[Tile, str], east: int, north: int) -> set[tuple[str, str]]:
    beside = ((name, laid.get((x + east, y + north))) for (x, y), name in laid.items())
    return {(name, other) for name, other in beside if other}


def _faces_one_way(config: Config, rule: Structure) -> str | None:
    stamps = layout_stamps(rule).values()
    names, has_door = {one.object for one in stamps}, any(one.marker == DOOR for one in stamps)
    for one in (one for one in config.objects if one.name in names):
        if one.roof:
            return f"the roof of {quote(one.name)} cannot turn with it"
        if has_door and min(one.footprint or (1, 1)) > 1:
            return f"the door in the picture of {quote(one.name)} cannot turn with it"
    return "it is drawn in Tiled" if isinstance(rule.layout, TiledLayout) else None
