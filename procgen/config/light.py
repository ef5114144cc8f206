"""The keys of what gives light."""

from dataclasses import dataclass

from procgen.config.keys import Color, key

MAX_LIGHT_RADIUS = 24  # tiles: a view must read the world this far beyond its edge


@dataclass(frozen=True, kw_only=True)
class Light:
    """A light that shines in the dark. A key that is left out keeps the built-in art's value."""

    radius: float | None = key(None, "Its radius in tiles. Default: 5.", 0, MAX_LIGHT_RADIUS)
    color: Color | None = key(None, "Its color. Default: warm orange, or a biome's `color`.")
    intensity: float | None = key(None, "How bright it is. Default: 1.", 0, 4)
    flicker: float | None = key(
        None, "For objects: 0 is steady, and 1 flickers strongly. Default: 0.", 0, 1
    )
    offset: tuple[float, float] | None = key(
        None,
        "For objects: where the flame is, in tiles east and north of the object's center.",
        -8,
        8,
    )


@dataclass(frozen=True, kw_only=True)
class Luminous:
    """A biome or an object, which may give light."""

    light: bool | float | Light | None = key(
        None,
        "The light that it gives: a radius in tiles, a mapping, or false for none. Default: that "
        "of its built-in art, or of its `glow`.",
        0,
        MAX_LIGHT_RADIUS,
    )
