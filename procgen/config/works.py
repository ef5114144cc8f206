"""The keys of what people made: villages, roads, and the names of places."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from procgen.config.fields import Conditional
from procgen.config.keys import REQUIRED, key

DOOR = "door"  # the marker by which a village attaches a building

Syllables = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Villages(Conditional):
    """Villages, which grow from a square along lanes. Their buildings are ``structures``."""

    name: str = key("village", "The name of their features, which `locate` takes.")
    buildings: Mapping[str, float] = key(
        REQUIRED, "The structures to build, each with its random weight.", 0, 1000
    )
    lane: str = key(REQUIRED, "The floor of the lanes.")
    square: str | None = key(None, "The floor of the square. Default: the lanes'.")
    center: str | None = key(None, "A small structure for the middle of the square.")
    required: tuple[str, ...] = key((), "Structures that every village has one of.")
    outskirts: tuple[str, ...] = key(
        (), "Structures such as fields, for the edge of a village with no pier."
    )
    pier: str | None = key(None, "The floor of a pier, for a village on a shore.")
    size: tuple[int, int] = key((6, 16), "[minimum, maximum] `buildings` per village.", 1, 40)
    compact: bool = key(False, "For houses of a tile or two: a small square, and narrow lanes.")
    biomes: tuple[str, ...] | None = key(
        None, "The biomes that they are built in. Default: all natural, walkable land."
    )
    spacing: int = key(320, "Grid size in tiles. Each cell gets at most one.", 128, 4096)
    density: float = key(
        1.0, "The chance that a grid cell gets one, if it has a suitable site.", 0, 1
    )


@dataclass(frozen=True, kw_only=True)
class Trails:
    """Narrow paths from a road to the places near it."""

    floor: str = key(REQUIRED, "The floor of trails.")
    to: tuple[str, ...] = key(REQUIRED, "The structures and entrances that get one, by name.")
    max_distance: int = key(120, "The maximum distance from a place to a road, in tiles.", 16, 256)


@dataclass(frozen=True, kw_only=True)
class Roads:
    """Roads, which join each village to its neighbors."""

    floor: str = key(REQUIRED, "The floor of roads. With a `speed` above 1, paths prefer it.")
    bridge: str = key(REQUIRED, "The floor of their bridges.")
    width: Literal[1, 2] = key(2, "How wide they and their bridges are, in tiles.")
    max_distance: int = key(
        640, "The maximum distance between two villages that get a road, in tiles.", 64, 4096
    )
    trails: Trails | None = key(None, "Trails to ruins and mines. Default: none.")
    signpost: str | None = key(None, "The object that stands at junctions.")


@dataclass(frozen=True, kw_only=True)
class Names:
    """A place name is one syllable from each list in turn. Repeat one to make it more common."""

    village: Syllables | None = key(
        None, "Lists of syllables for villages. Default: built-in English ones."
    )
    river: Syllables | None = key(None, "The same for rivers.")
    lake: Syllables | None = key(None, "The same for lakes.")
    dungeon: Syllables | None = key(None, "The same for dungeons.")
