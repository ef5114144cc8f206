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

    name: str = key("village", "What `locate` and their features call them.")
    buildings: Mapping[str, float] = key(REQUIRED, "Structures, each with its weight.", 0, 1000)
    lane: str = key(REQUIRED, "The floor of the lanes.")
    square: str | None = key(None, "The floor of the square. Default: the lanes'.")
    center: str | None = key(None, "A small structure for the middle of the square.")
    required: tuple[str, ...] = key((), "Structures that every village has one of.")
    outskirts: tuple[str, ...] = key((), "Fields and such structures, for a village with no pier.")
    pier: str | None = key(None, "The floor of a pier, for a village on a shore.")
    size: tuple[int, int] = key((6, 16), "The fewest and the most `buildings` in one.", 1, 40)
    compact: bool = key(False, "For houses of a tile or two: a small square, and narrow lanes.")
    biomes: tuple[str, ...] | None = key(None, "Where they stand. Default: all open, natural land.")
    spacing: int = key(320, "Side of the squares that each get at most one, in tiles.", 128, 4096)
    density: float = key(1.0, "The fraction of those squares that try for one.", 0, 1)


@dataclass(frozen=True, kw_only=True)
class Trails:
    """Narrow ways from a road to the places near it."""

    floor: str = key(REQUIRED, "Their floor.")
    to: tuple[str, ...] = key(REQUIRED, "The structures and entrances that get one, by name.")
    max_distance: int = key(120, "How far from a road one may lead, in tiles.", 16, 256)


@dataclass(frozen=True, kw_only=True)
class Roads:
    """Roads, which join each village to its neighbors."""

    floor: str = key(REQUIRED, "Their floor. Give it a `speed`, and paths will take it.")
    bridge: str = key(REQUIRED, "The floor of their bridges.")
    width: Literal[1, 2] = key(2, "How wide they and their bridges are, in tiles.")
    max_distance: int = key(
        640, "How far apart two villages may be and get a road, in tiles.", 64, 4096
    )
    trails: Trails | None = key(None, "Trails to ruins and mines. Default: none.")
    signpost: str | None = key(None, "The object that stands at junctions.")


@dataclass(frozen=True, kw_only=True)
class Names:
    """Names are made of one syllable from each list in turn. Repeat one to make it commoner."""

    village: Syllables | None = key(None, "Lists of syllables. Default: built-in English ones.")
    river: Syllables | None = key(None, "Likewise.")
    lake: Syllables | None = key(None, "Likewise.")
    dungeon: Syllables | None = key(None, "Likewise.")
