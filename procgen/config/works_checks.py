"""The checks on villages, roads and names that span several keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from procgen.config.layout import layout_markers, map_flags, way_out
from procgen.config.nodes import KeyPath
from procgen.config.structures import Structure
from procgen.config.suggest import quote, suggest
from procgen.config.tiled.contents import SOLID, TiledLayout
from procgen.config.works import DOOR, Roads, Villages
from procgen.units import Rect

if TYPE_CHECKING:
    from procgen.config.checks import Checker

MAX_BUILDING_SIDE = 24  # tiles
MAX_CENTER_SIDE = 4
MAX_ROAD_SQUARES = 4  # of the villages' spacing


def check_works(checker: Checker) -> None:
    """Report names that are unknown, and keys that contradict each other."""
    config = checker.config
    if config.villages:
        _check_villages(checker, config.villages)
    if config.roads:
        _check_roads(checker, config.roads)
    for kind, lists in vars(config.names).items() if config.names else ():
        if lists is not None and not (lists and all(lists)):
            checker.fail(("names", kind), "a list is empty. Write lists such as [[Ash], [ford]].")


def _check_villages(checker: Checker, villages: Villages) -> None:
    checker.check_conditions(("villages",), villages)
    checker.check_biomes(("villages",), villages.biomes)
    for key in "lane", "square", "pier":
        checker.require("floor", getattr(villages, key), ("villages", key))
    if villages.size[0] > villages.size[1]:
        checker.fail(("villages", "size"), "the fewest is more than the most. Swap them.")
    if not any((villages.buildings or {}).values()):
        checker.fail(("villages", "buildings"), "none has a weight. Give one, as in {cottage: 1}.")
    places: list[tuple[KeyPath, str]] = [(("buildings", n), n) for n in villages.buildings or ()]
    for key in "required", "outskirts":
        places += [((key, index), name) for index, name in enumerate(getattr(villages, key))]
    places += [(("center",), villages.center)] if villages.center else []
    rules = {rule.name: rule for rule in checker.config.structures}
    for key_path, name in places:
        if name not in rules:
            fault: str | None = f"unknown structure {quote(name)}. {suggest(name, rules)}"
        else:
            fault = _building_fault(rules[name], is_center=key_path == ("center",))
        if fault and not checker.report.is_invalid(("structures",)):
            checker.fail(("villages", *key_path), fault)


def _building_fault(rule: Structure, is_center: bool) -> str | None:
    whole, most = Rect(0, 0, *rule.size), MAX_CENTER_SIDE if is_center else MAX_BUILDING_SIDE
    if max(whole) > most:
        return f"{quote(rule.name)} is over {most} tiles a side. Make its layout smaller."
    doors = [marker.tile for marker in layout_markers(rule) if marker.is_named(DOOR)]
    if is_center:
        return None
    if isinstance(rule.layout, TiledLayout):
        if not doors:
            return f"{rule.layout.file} needs an object whose name or class is `{DOOR}`."
        if not way_out(map_flags(rule, rule.layout) & SOLID > 0, doors):
            return f"the `{DOOR}` of {rule.layout.file} is walled in. Open a way to its edge."
        return None
    if len(doors) == 1 and not whole.grown(-1).contains(*doors[0]):
        return None
    return (
        f"{quote(rule.name)} needs one tile on the edge of its layout with `marker: {DOOR}`: "
        "the tile before its door."
    )


def _check_roads(checker: Checker, roads: Roads) -> None:
    villages = checker.config.villages
    for key in "floor", "bridge":
        checker.require("floor", getattr(roads, key), ("roads", key))
    checker.require("object", roads.signpost, ("roads", "signpost"))
    if roads.trails:
        checker.require("floor", roads.trails.floor, ("roads", "trails", "floor"))
        known = [rule.name for rule in checker.config.structures]
        known += [rule.name for rule in checker.config.entrances]
        for index, name in enumerate(roads.trails.to or ()):
            if name not in known and not checker.lacks("structures", "entrances"):
                message = f"no structure or entrance is named {quote(name)}. {suggest(name, known)}"
                checker.fail(("roads", "trails", "to", index), message)
    if villages is None:
        if not checker.report.is_invalid(("villages",)):
            message = "roads join villages. Add `villages`, or set `roads: null`."
            checker.fail(("roads",), message, checker.key(("roads",)))
    elif roads.max_distance > MAX_ROAD_SQUARES * villages.spacing:
        message = f"max_distance is over {MAX_ROAD_SQUARES} times the villages' spacing. Lower it."
        checker.fail(("roads",), message, checker.key(("roads",)))
