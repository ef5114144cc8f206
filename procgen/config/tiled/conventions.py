"""What the names, classes and properties of Tiled's layers, tiles and objects say about them.

>>> [Traits.of(name, None, None).solid for name in ("Outer Walls 2", "noCollision", "wall shade")]
[True, None, None]
>>> Traits.of("Walls", None, {"Walkable": True}).solid, Traits.of("Above Player", "", {}).level.name
(False, 'ABOVE')
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from procgen.config.tiled.contents import Level

_SOLID = {
    "solid", "solids", "collision", "collisions", "collide", "collides", "collider", "colliders",
    "collidable", "wall", "walls", "obstacle", "obstacles", "blocked", "blocking", "impassable",
}  # fmt: skip
_OPEN = {"walkable", "passable"}
_BRIDGE = {"bridge", "bridges"}
_LEVELS = {
    Level.ROOF: {"roof", "roofs", "rooftop", "rooftops"},
    Level.ABOVE: {"above", "over", "overhead", "foreground", "canopy", "treetops", "tops"},
    Level.STANDING: {"fringe", "ysort"},
}
_FILLERS = {"layer", "tile", "tiles", "object", "objects", "map", "mask", "is", "player", "hero"}
_DENIALS = {"no", "non", "not", "below", "under", "behind"}
_GROUNDS = {"ground", "floor", "water"}  # what lies "over water" is not over the hero


class Traits(NamedTuple):
    """What is said of something. None: nothing is."""

    solid: bool | None = None
    blocks_sight: bool | None = None
    bridge: bool | None = None
    level: Level | None = None

    @classmethod
    def of(
        cls, name: str | None, class_: str | None, properties: Mapping[str, Any] | None
    ) -> Traits:
        """A property wins over a class, and that over a name."""
        return _of_properties(properties or {}).over(_of_name(class_)).over(_of_name(name))

    def over(self, other: Traits) -> Traits:
        """These, and the other's where these say nothing."""
        return Traits._make(b if a is None else a for a, b in zip(self, other, strict=True))


def _words(text: str) -> list[str]:
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return [word for word in words if word not in _FILLERS]


def _of_name(name: str | None) -> Traits:
    if not (words := _words(name or "")) or _DENIALS & {*words}:
        return Traits()
    said = set() if _GROUNDS & {*words} else {*words, "".join(words)}
    level = next((level for level, names in _LEVELS.items() if names & said), None)
    is_solid = words[-1] in _SOLID and level not in (Level.ABOVE, Level.ROOF)
    return Traits(is_solid or None, None, words[-1] in _BRIDGE or None, level)


def _of_properties(properties: Mapping[str, Any]) -> Traits:
    flags = {"".join(_words(name)): _is_true(value) for name, value in properties.items()}

    def said(names: set[str]) -> bool | None:
        values = [value for name, value in flags.items() if name in names]
        return any(values) if values else None

    solid, is_open = said(_SOLID), said(_OPEN)
    levels = {level: said(names) for level, names in _LEVELS.items()}
    denied = Level.GROUND if levels[Level.ABOVE] is False else None
    level = next((level for level, holds in levels.items() if holds), denied)
    if level is None and levels[Level.ROOF] is False:
        level = Level.ABOVE
    return Traits(
        not is_open if solid is None and is_open is not None else solid,
        said({"blockssight"}),
        said(_BRIDGE),
        level,
    )


def _is_true(value: Any) -> bool:
    """Older maps have only text for properties, and some give one no value."""
    return str(value).strip().lower() not in ("false", "0", "0.0", "no", "none")
