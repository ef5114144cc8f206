"""The keys of structures, and those that they share with objects."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from procgen.config.fields import Conditional
from procgen.config.keys import REQUIRED, FrozenMap, TextLayout, key
from procgen.config.tiled.contents import TiledLayout
from procgen.units import WORLD_LIMIT


@dataclass(frozen=True, kw_only=True)
class Placed(Conditional):
    """A rule that scatters something over some biomes."""

    name: str = key(REQUIRED, "Unique among biomes, floors, objects and structures.")
    biomes: tuple[str, ...] | None = key(None, "Where it stands. Default: all open, natural land.")
    salt: str | None = key(None, "Picks the random pattern. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "The game's own data, passed through.")


@dataclass(frozen=True, kw_only=True)
class Stamp:
    """What one character of a layout, or one object of a Tiled map, puts on its tile."""

    biome: str | None = key(None, "The biome to lay. Default: the ground stays.")
    floor: str | None = key(None, "The floor to lay over it.")
    object: str | None = key(None, "The object to stand there.")
    marker: str | None = key(None, "Any name: the tile gets a feature of kind `marker`.")


@dataclass(frozen=True, kw_only=True)
class Structure(Placed):
    """A building or landmark, stamped from rows of text or from a map drawn in Tiled."""

    layout: TextLayout | TiledLayout = key(
        REQUIRED,
        "A .tmx or .tmj, or rows of text, north first: `.` is bare ground; a space, a gap.",
    )
    legend: Mapping[str, Stamp] = key(
        FrozenMap(), "What each character puts down; in a map, the objects of a name or class."
    )
    spacing: int = key(160, "Side of the squares that each get at most one, in tiles.", 8, 65536)
    density: float = key(1.0, "The fraction of those squares that try for one.", 0, 1)
    turn: bool | Literal["mirror"] = key(
        None, "Turn and mirror each one at random. Default: true, unless its art faces one way."
    )
    natural: bool = key(True, "False: only `at` and `place_structure` place it.")
    at: tuple[tuple[int, int], ...] = key(
        (), "Tiles to pin one to, each [x, y] of its lower-left corner.", -WORLD_LIMIT, WORLD_LIMIT
    )

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of its layout in tiles, before any turn."""
        if isinstance(self.layout, TiledLayout):
            height, width = self.layout.contents.flags.shape
            return width, height
        rows = self.layout.strip("\n").split("\n")
        return max(map(len, rows)), len(rows)
