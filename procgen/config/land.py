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
    """Rivers that cross a continent, and that the others run into."""

    catchment: int = key(4, "Squares of 16 times `spacing` that must drain to make one.", 2, 1000)
    max_width: float = key(18.0, "The widest that one grows, in tiles.", 2, 24)


@dataclass(frozen=True, kw_only=True)
class Rivers:
    """Rivers, which run down the valleys of ``elevation`` to standing water."""

    biome: str = key(REQUIRED, "The water biome that fills their beds.")
    bank: str | None = key(None, "A biome to line their beds with.")
    spacing: int = key(14, "Tiles between bends. Rivers run for up to 40 times this.", 8, 64)
    catchment: int = key(16, "Squares of side `spacing` that must drain to make a river.", 2, 1000)
    width: float = key(2.4, "Width at a spring, in tiles.", 2, 16)
    max_width: float = key(8.0, "The widest that a river grows, in tiles.", 2, 16)
    meander: float = key(0.7, "How much they wind.", 0, 1)
    current: float = key(1.2, "Speed of the flow in midstream, in tiles a second.", 0, 20)
    salt: str = key("rivers", "Picks the random pattern.")
    taper: bool = key(False, "Each begins at a small pool, as a brook narrower than `width`.")
    deep: str | None = key(None, "A water biome for the middle of wide rivers, but at fords.")
    deep_from: float = key(7.0, "The width from which a river has that middle, in tiles.", 5, 24)
    great: GreatRivers | None = key(None, "Great rivers; `{}` for the usual. Default: none.")


@dataclass(frozen=True, kw_only=True)
class Lakes:
    """Lakes, each at its own height in a hollow. They are planned with the rivers."""

    biome: str = key(REQUIRED, "The water biome that fills them.")
    deep: str | None = key(None, "A water biome for their deep parts.")
    density: float = key(1.0, "The fraction of hollows that hold one.", 0, 1)
    min_area: int = key(600, "The least that one covers, roughly, in tiles.", 1, 100_000)


@dataclass(frozen=True, kw_only=True)
class Cliffs:
    """Cliffs, which cut the land into terraces that ramps join."""

    at: tuple[Threshold, ...] = key(REQUIRED, "The elevation of each, rising: numbers or shares.")
    biome: str = key(REQUIRED, "The solid biome of their faces.")
    ramp: str = key(REQUIRED, "The open biome of the ramps.")
    waterfall: str | None = key(None, "The solid water biome where a river crosses one.")
    height: int = key(2, "The tiles that a south face covers. 1 suits most tilesets.", 1, 2)
    texture: SheetArt | TransitionSet | None = key(None, "Your own art: the terrain of a plateau.")
