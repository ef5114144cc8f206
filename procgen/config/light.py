"""The keys of what gives light."""

from dataclasses import dataclass

from procgen.config.keys import Color, key

MAX_LIGHT_RADIUS = 24  # tiles: a view must read the world this far beyond its edge


@dataclass(frozen=True, kw_only=True)
class Light:
    """What it gives off in the dark. A key that is left out keeps the built-in art's value."""

    radius: float | None = key(None, "How many tiles it reaches. Default: 5.", 0, MAX_LIGHT_RADIUS)
    color: Color | None = key(None, "Its color. Default: a flame's, or a biome's own.")
    intensity: float | None = key(None, "How bright it is. Default: 1.", 0, 4)
    flicker: float | None = key(None, "Objects: 0 is steady, and 1 gutters. Default: 0.", 0, 1)
    offset: tuple[float, float] | None = key(
        None,
        "Objects: the tiles east and north from its middle to the flame in its picture.",
        -8,
        8,
    )


@dataclass(frozen=True, kw_only=True)
class Luminous:
    """A biome or an object, which may give light."""

    light: bool | float | Light | None = key(
        None,
        "Its light in the dark: a radius in tiles, a mapping, or false for none. Default: that of "
        "its built-in art, or of its `glow`.",
        0,
        MAX_LIGHT_RADIUS,
    )
