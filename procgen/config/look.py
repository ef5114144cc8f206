"""The keys that change how the ground and the water are drawn, and never what a tile is."""

from dataclasses import dataclass
from typing import Literal

from procgen.config.keys import Color, key


@dataclass(frozen=True, kw_only=True)
class Look:
    """How the whole world is drawn."""

    style: Literal["smooth", "tiles"] = key("smooth", "Natural borders, or crisp squares.")
    relief: float = key(1.0, "Strength of the hill shading; 0 turns it off.", 0, 8)


@dataclass(frozen=True, kw_only=True)
class BiomeLook:
    """How one biome is drawn."""

    color: Color = key(None, "Its color. Default: one made from the name.")
    ground: Literal["plain", "grass", "leaves", "sand", "dirt", "rock", "snow", "paving"] = key(
        "plain", "The built-in pattern of the ground, or of the bed under water."
    )
    bed: Color | None = key(None, "Water: the color of the bed seen through it.")
    foam: Color | None = key(None, "Water: the color of foam and glints.")
    clarity: float = key(0.6, "Water: 0 hides the bed, as lava does; 1 is glass.", 0, 1)
