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
    biomes: tuple[str, ...] | None = key(
        None, "The biomes that it appears in. Default: all natural, walkable land."
    )
    salt: str | None = key(None, "Mixed into the seed. Default: the name.")
    properties: Mapping[str, Any] = key(FrozenMap(), "Any data of your own, for your game to read.")


@dataclass(frozen=True, kw_only=True)
class Stamp:
    """What one character of a layout, or one object of a Tiled map, puts on its tile."""

    biome: str | None = key(None, "The biome to set. Default: the generated one stays.")
    floor: str | None = key(None, "The floor to lay over it.")
    object: str | None = key(None, "The object to place there.")
    marker: str | None = key(None, "Any name: the tile gets a feature of kind `marker`.")


@dataclass(frozen=True, kw_only=True)
class Structure(Placed):
    """A building or landmark, stamped from rows of text or from a map drawn in Tiled."""

    layout: TextLayout | TiledLayout = key(
        REQUIRED,
        "A .tmx or .tmj file, or rows of text from north to south. `.` is cleared ground, and a "
        "space is not part of it.",
    )
    legend: Mapping[str, Stamp] = key(
        FrozenMap(),
        "What each character of a text layout places. For a Tiled map, the keys are its objects' "
        "names or classes.",
    )
    spacing: int = key(160, "Grid size in tiles. Each cell gets at most one.", 8, 65536)
    density: float = key(
        1.0, "The chance that a grid cell gets one, if it has a suitable site.", 0, 1
    )
    turn: bool | Literal["mirror"] = key(
        None,
        "Rotate and mirror each copy at random; `mirror` only mirrors. Default: true, unless its "
        "art is directional.",
    )
    natural: bool = key(
        True, "False: it is never scattered. `at`, villages, dungeons and edits still place it."
    )
    at: tuple[tuple[int, int], ...] = key(
        (),
        "Fixed positions for copies of it: each is the [x, y] of the lower-left corner.",
        -WORLD_LIMIT,
        WORLD_LIMIT,
    )

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of its layout in tiles, before any turn."""
        if isinstance(self.layout, TiledLayout):
            height, width = self.layout.contents.flags.shape
            return width, height
        rows = self.layout.strip("\n").split("\n")
        return max(map(len, rows)), len(rows)
