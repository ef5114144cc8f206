"""The checks on entrances, tunnels and dungeons that span several keys, or two levels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from procgen.config.land_checks import check_biome
from procgen.config.layout import layout_markers, layout_stamps, map_flags
from procgen.config.nodes import KeyPath
from procgen.config.structures import Stamp
from procgen.config.suggest import quote, suggest
from procgen.config.tiled.contents import SOLID, TiledLayout
from procgen.config.underground import MAX_ROOM_LAYOUT, Dungeon, Entrance

if TYPE_CHECKING:
    from procgen.config.checks import Checker

_SITE_KEYS = ("site", "spacing", "biomes", "above", "below", "when")


def check_underground(checker: Checker) -> None:
    """Report keys of one level that name the wrong kind of thing, or that contradict each other."""
    config = checker.config
    for section in "entrances", "dungeons":
        names = [rule.name for rule in getattr(config, section)]
        for index in (n for n, name in enumerate(names) if name and name in names[:n]):
            checker.fail((section, index), f"{quote(names[index])} is used twice. Rename one.")
    for entrance in config.entrances:
        _check_entrance(checker, ("entrances", entrance.name), entrance)
    for dungeon in config.dungeons:
        _check_dungeon(checker, ("dungeons", dungeon.name), dungeon)
    if tunnels := config.tunnels:
        check_biome(checker, ("tunnels", "biome"), tunnels.biome, solid=False, water=False)
        _check_object(checker, ("tunnels", "exit"), tunnels.exit, is_stood_on=True)
        _check_shares(checker, ("tunnels", "objects"), tunnels.objects)
        if config.cliffs:
            message = "they would cut through the cliffs. Keep one of the two on a level."
            checker.fail(("tunnels",), message, checker.key(("tunnels",)))
    elif config.dungeons and not checker.report.is_invalid(("tunnels",)):
        message = "a tunnel leads to each one's gate. Add `tunnels: {biome: ...}`."
        checker.fail(("dungeons",), message, checker.key(("dungeons",)))


def check_levels_below(levels: Mapping[str, Checker]) -> None:
    """Report each entrance that does not lead to the next level, or would end in solid rock."""
    for (name, checker), below in zip(levels.items(), [*levels, None][1:], strict=True):
        for rule in checker.config.entrances:
            if below is None:
                fix = "Add one to `levels`, or set `entrances: null`."
                message = f"there is no level below {quote(name)}. {fix}"
            elif rule.to != below:
                message = f"the level below {quote(name)} is {quote(below)}. Write `to: {below}`."
            elif not levels[below].config.tunnels:
                fix = "Give that level `tunnels: {biome: ...}`."
                message = f"nothing opens its other end in {quote(below)}. {fix}"
            else:
                continue
            checker.fail(("entrances", rule.name, "to"), message)


def _check_entrance(checker: Checker, key_path: KeyPath, rule: Entrance) -> None:
    config = checker.config
    checker.check_conditions(key_path, rule)
    checker.check_biomes(key_path, rule.biomes)
    _check_object(checker, (*key_path, "object"), rule.object, is_stood_on=True)
    for biome in config.biomes:
        if biome.name in (rule.biomes or ()) and (biome.solid or biome.water):
            message = f"{quote(biome.name)} is not open land, so none could walk up. Remove it."
            checker.fail((*key_path, "biomes"), message)
    if rule.marker is None:
        if rule.site == "cliff" and not (config.cliffs or checker.report.is_invalid(("cliffs",))):
            message = "this level has no cliffs. Add `cliffs`, or write `site: ground`."
            checker.fail((*key_path, "site"), message)
        return
    for key in (key for key in _SITE_KEYS if getattr(rule, key) != getattr(Entrance, key)):
        checker.fail((*key_path, key), "the marker says where it is. Remove one of the two keys.")
    placed = [each for each in config.structures if each.natural or each.at]
    found = [(each, marker) for each in placed for marker in layout_markers(each)]
    walls, at_marker = {biome.name for biome in config.biomes if biome.solid}, (*key_path, "marker")
    for each, (x, y) in ((each, one.tile) for each, one in found if one.name == rule.marker):
        if layout_stamps(each).get((x, y), Stamp()).biome in walls:
            checker.fail(at_marker, "its legend lays a solid biome there. Lay an open one.")
        elif isinstance(each.layout, TiledLayout) and map_flags(each, each.layout)[y, x] & SOLID:
            checker.fail(at_marker, f"it is on a solid tile of {each.layout.file}. Move it.")
    markers = dict.fromkeys(marker.name for _, marker in found)
    if rule.marker not in markers and not checker.report.is_invalid(("structures",)):
        message = f"no structure that is placed has the marker {quote(rule.marker)}."
        checker.fail((*key_path, "marker"), f"{message} {suggest(rule.marker, markers)}")


def _check_dungeon(checker: Checker, key_path: KeyPath, rule: Dungeon) -> None:
    check_biome(checker, (*key_path, "biome"), rule.biome, solid=False)
    for key in "wall", "rock":
        check_biome(checker, (*key_path, key), getattr(rule, key), solid=True)
    for key in "door", "jamb", "treasure", "lamp", "pillar":
        _check_object(checker, (*key_path, key), getattr(rule, key))
    _check_shares(checker, (*key_path, "objects"), rule.objects)
    if rule.rooms[0] > rule.rooms[1]:
        checker.fail((*key_path, "rooms"), "the fewest is more than the most. Swap them.")
    structures = {each.name: each for each in checker.config.structures}
    for key, name in [
        *(("structures", name) for name in rule.structures),
        ("farthest", rule.farthest),
    ]:
        if name is None or checker.report.is_invalid(("structures",)):
            continue
        if name not in structures:
            message = f"unknown structure {quote(name)}. {suggest(name, structures)}"
            checker.fail((*key_path, key), message)
        elif max(structures[name].size) > MAX_ROOM_LAYOUT:
            message = f"{quote(name)} is over {MAX_ROOM_LAYOUT} tiles across. Make it smaller."
            checker.fail((*key_path, key), message)


def _check_shares(checker: Checker, key_path: KeyPath, shares: Mapping[str, float]) -> None:
    for name in shares:
        _check_object(checker, (*key_path, name), name)
    if round(total := sum(shares.values()), 9) > 1:
        checker.fail(key_path, f"these fractions add up to {total:g}. Keep the sum within 1.")


def _check_object(
    checker: Checker, key_path: KeyPath, name: str | None, *, is_stood_on: bool = False
) -> None:
    checker.require("object", name, key_path, is_key=key_path[-2:] == ("objects", name))
    for rule in (rule for rule in checker.config.objects if rule.name == name):
        if rule.footprint not in (None, (1, 1)):
            message = f"{quote(rule.name)} covers several tiles, and there is room for one."
            checker.fail(key_path, f"{message} Remove its footprint.")
        if is_stood_on and rule.solid:
            checker.fail(key_path, f"{quote(rule.name)} would shut the way. Give it solid: false.")
