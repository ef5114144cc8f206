"""The keys that give the land its shape: rivers, lakes and cliffs."""

from dataclasses import dataclass

from procgen.config.art import SheetArt, TransitionSet
from procgen.config.formula import Formula
from procgen.config.keys import REQUIRED, Threshold, key

TIER = "tier"  # the field that a config with cliffs gets
TIER_FIELD = Formula("elevation")  # which the terrain then cuts at `cliffs.at`
MAX_CLIFFS = 32


@dataclass(frozen=True, kw_only=True)
class GreatRivers:
    """Rivers that cross a continent, with the ordinary rivers as their tributaries."""

    catchment: int = key(
        4, "As for `rivers`, in cells 16 times as wide. Higher gives fewer great rivers.", 2, 1000
    )
    max_width: float = key(18.0, "The maximum width, in tiles.", 2, 24)


@dataclass(frozen=True, kw_only=True)
class Rivers:
    """Rivers, which run down the valleys of ``elevation`` to standing water."""

    biome: str = key(REQUIRED, "The water biome that fills their beds.")
    bank: str | None = key(None, "A biome for their banks.")
    spacing: int = key(14, "Tiles between bends. Larger makes rivers longer.", 8, 64)
    catchment: int = key(
        16,
        "How many grid cells of `spacing` tiles must drain to a point to start a river. Higher "
        "gives fewer rivers.",
        2,
        1000,
    )
    width: float = key(2.4, "Width at the source, in tiles.", 2, 16)
    max_width: float = key(8.0, "The maximum width, in tiles.", 2, 16)
    meander: float = key(0.7, "How much they wind.", 0, 1)
    current: float = key(1.2, "Speed of the flow in midstream, in tiles per second.", 0, 20)
    salt: str = key("rivers", "Mixed into the seed. Change it for other rivers.")
    taper: bool = key(False, "Start each river at a small pool, narrower than `width`.")
    deep: str | None = key(None, "A water biome for the middle of wide rivers, except at fords.")
    deep_from: float = key(7.0, "The width at which a river gets `deep`, in tiles.", 5, 24)
    great: GreatRivers | None = key(None, "Great rivers. Write `{}` for the default settings.")


@dataclass(frozen=True, kw_only=True)
class Lakes:
    """Lakes, each at its own height in a hollow. They are planned with the rivers."""

    biome: str = key(REQUIRED, "The water biome that fills them.")
    deep: str | None = key(None, "A water biome for their deep parts.")
    density: float = key(1.0, "The fraction of hollows that hold one.", 0, 1)
    min_area: int = key(600, "The approximate minimum area of a lake, in tiles.", 1, 100_000)


@dataclass(frozen=True, kw_only=True)
class Cliffs:
    """Cliffs, which cut the land into terraces that ramps join."""

    at: tuple[Threshold, ...] = key(
        REQUIRED, "The elevation of each cliff, lowest first: numbers or shares."
    )
    biome: str = key(REQUIRED, "The solid biome of their faces.")
    ramp: str = key(REQUIRED, "The walkable biome of the ramps.")
    waterfall: str | None = key(None, "The solid water biome where a river crosses a cliff.")
    height: int = key(2, "The height of a south face in tiles. 1 suits most tilesets.", 1, 2)
    texture: SheetArt | TransitionSet | None = key(
        None, "Your own art: a tileset's terrain for a plateau, with rock as its border."
    )
