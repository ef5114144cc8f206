"""The keys of the ways between levels, and of what lies below: entrances, tunnels and dungeons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from procgen.config.fields import Conditional
from procgen.config.keys import REQUIRED, FrozenMap, key

MAX_ROOM_LAYOUT = 20  # tiles to a side


@dataclass(frozen=True, kw_only=True)
class Entrance(Conditional):
    """A way to the level below, where an entrance on the same tile leads back."""

    name: str = key(REQUIRED, "Unique among entrances.")
    to: str = key(REQUIRED, "The level that it leads to: the next in `levels`.")
    site: Literal["ground", "cliff"] = key("ground", "On open ground, or in a south-facing cliff.")
    marker: str | None = key(None, "In place of `site`: put one on each marker of this name.")
    object: str | None = key(None, "The object that shows it. It must not be solid.")
    biomes: tuple[str, ...] | None = key(
        None, "The biomes in front of it. Default: all natural, walkable land."
    )
    spacing: int = key(256, "Grid size in tiles. Each cell gets at most one.", 64, 65536)
    density: float = key(
        1.0, "The chance that a grid cell or a marker gets one, if it has a suitable site.", 0, 1
    )
    salt: str | None = key(None, "Mixed into the seed. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "Any data of your own, for your game to read.")


@dataclass(frozen=True, kw_only=True)
class Tunnels:
    """Tunnels, which join all of a level's entrances, dungeons and large caverns."""

    biome: str = key(REQUIRED, "The walkable biome that they cut through rock.")
    exit: str | None = key(None, "The object that shows each way back up. It must not be solid.")
    objects: Mapping[str, float] = key(
        FrozenMap(),
        "Objects in wall niches, each with the fraction of wall tiles that get it.",
        0,
        1,
    )


@dataclass(frozen=True, kw_only=True)
class Dungeon:
    """Rooms and corridors within walls, with one gate, which a tunnel leads to."""

    name: str = key(REQUIRED, "Unique among dungeons.")
    biome: str = key(REQUIRED, "The walkable biome of its rooms and corridors.")
    wall: str = key(REQUIRED, "The solid biome of its walls.")
    rock: str | None = key(None, "A solid biome to pack around the walls. Default: `wall`.")
    density: float = key(
        0.25, "The chance that a square of 128 tiles gets one, if it has room.", 0, 1
    )
    rooms: tuple[int, int] = key((8, 14), "[minimum, maximum] number of rooms.", 2, 30)
    loops: float = key(0.7, "The chance that a possible shortcut between rooms is dug.", 0, 1)
    structures: tuple[str, ...] = key((), "Structures that furnish rooms, each at most once.")
    farthest: str | None = key(None, "The structure that furnishes the farthest room.")
    door: str | None = key(None, "The object in doorways.")
    jamb: str | None = key(
        None, "The object on each side of a door, for the door's `connects` to join."
    )
    treasure: str | None = key(None, "The object on each `treasure` marker.")
    lamp: str | None = key(None, "The object in rooms' corners, and beside the gate.")
    pillar: str | None = key(None, "The object that stands in rows in large rooms.")
    objects: Mapping[str, float] = key(
        FrozenMap(),
        "Objects along the walls, each with the fraction of those tiles that get it.",
        0,
        1,
    )
    salt: str | None = key(None, "Mixed into the seed. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "Any data of your own, for your game to read.")
