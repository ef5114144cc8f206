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
    marker: str | None = key(None, "Instead, put one on each structure's marker of this name.")
    object: str | None = key(None, "The object that shows it. It must not be solid.")
    biomes: tuple[str, ...] | None = key(None, "The ground before it. Default: open, natural land.")
    spacing: int = key(256, "Side of the squares that each get at most one, in tiles.", 64, 65536)
    density: float = key(1.0, "The fraction of those squares, or markers, that try for one.", 0, 1)
    salt: str | None = key(None, "Picks the random pattern. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "The game's own data, passed through.")


@dataclass(frozen=True, kw_only=True)
class Tunnels:
    """Tunnels, which join all of a level's entrances, dungeons and great caverns."""

    biome: str = key(REQUIRED, "The open land that they lay through solid ground.")
    exit: str | None = key(None, "The object that shows each way back up. It must not be solid.")
    objects: Mapping[str, float] = key(
        FrozenMap(), "Objects in niches: for each, the fraction of the walls' tiles.", 0, 1
    )


@dataclass(frozen=True, kw_only=True)
class Dungeon:
    """Rooms and corridors within walls, with one gate, which a tunnel leads to."""

    name: str = key(REQUIRED, "Unique among dungeons.")
    biome: str = key(REQUIRED, "The open biome of its rooms and corridors.")
    wall: str = key(REQUIRED, "The solid biome of its walls.")
    rock: str | None = key(None, "A solid biome to pack around the walls. Default: `wall`.")
    density: float = key(0.25, "The fraction of squares of 128 tiles that try for one.", 0, 1)
    rooms: tuple[int, int] = key((8, 14), "The fewest rooms, and the most.", 2, 30)
    loops: float = key(0.7, "The fraction of possible short cuts between rooms that are dug.", 0, 1)
    structures: tuple[str, ...] = key((), "Structures that furnish rooms, each at most once.")
    farthest: str | None = key(None, "The structure that furnishes the farthest room.")
    door: str | None = key(None, "The object in doorways.")
    jamb: str | None = key(None, "The object on the wall to each side, which a door can join.")
    treasure: str | None = key(None, "The object on each marker `treasure`.")
    lamp: str | None = key(None, "The object in rooms' corners, and beside the gate.")
    pillar: str | None = key(None, "The object that stands in rows in large rooms.")
    objects: Mapping[str, float] = key(
        FrozenMap(), "Objects along the walls: for each, the fraction of those tiles.", 0, 1
    )
    salt: str | None = key(None, "Picks the random pattern. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "The game's own data, passed through.")
