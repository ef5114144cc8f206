"""The light that each biome and object gives: by its ``light`` key, or else by its built-in art.

>>> from procgen import load_config
>>> objects = [{"name": "torch", "light": 9}, {"name": "oak"}]
>>> torch, oak = load_config({"biomes": [{"name": "grass"}], "objects": objects}).objects
>>> object_light(torch).radius, object_light(torch).flicker > 0, object_light(oak)
(9.0, True, None)
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image

from procgen.art.palette import GEM, RGB
from procgen.art.picture import Art
from procgen.config.light import MAX_LIGHT_RADIUS, Light, Luminous
from procgen.config.model import Biome, ObjectRule
from procgen.units import Point

FLAME_COLOR = 255, 178, 96


class Emission(NamedTuple):
    """A `Light` with every value filled in."""

    radius: float = 5.0
    color: RGB = FLAME_COLOR
    intensity: float = 1.0
    flicker: float = 0.0
    offset: Point = (0.0, 0.0)


_LAMP_COLOR = 255, 200, 124
_WINDOWS = Emission(4.5, _LAMP_COLOR, 0.75)
_HOMES = "cottage", "house", "stone_house", "log_cabin", "adobe_house", "windmill"
_BUILT_IN = {
    "campfire": Emission(7, (255, 160, 76), 1.1, 0.5, (0, 0.2)),
    "torch": Emission(7, flicker=0.4, offset=(0, 0.92)),
    "lantern": Emission(3.5, flicker=0.2, offset=(0, 0.08)),
    "lamp_post": Emission(6.5, _LAMP_COLOR, offset=(0, 1.47)),
    "shrine_lit": Emission(9, _LAMP_COLOR, 1.1, 0.2, (0, 1.15)),
    "crystal": Emission(2.6, GEM(0), 0.7, offset=(0, 0.34)),
    "ladder": Emission(5, (236, 232, 214), 0.8, offset=(0, 1.0)),
    "smithy": Emission(5.5, (255, 150, 70), 0.9, 0.4),
    "inn": _WINDOWS._replace(radius=6.5, intensity=0.9),
    **dict.fromkeys(_HOMES, _WINDOWS),
}
_RECOLORED = "campfire", "torch", "lantern", "crystal"  # `color` is that of what shines
_GLOW_RADIUS = 5.0  # tiles from a bank that lava lights

_PANE_TOP, _PANE_BOTTOM = np.array([255, 190, 84]), np.array([255, 238, 168])
_GLAZING_BAR = np.array([92, 54, 34])


def object_light(rule: ObjectRule) -> Emission | None:
    """What an object gives off, in one state."""
    sprite = rule.built_in or ""
    usual = _BUILT_IN.get(sprite)
    if usual:
        (x, y), size = usual.offset, rule.size
        radius = min(usual.radius * size**0.5, MAX_LIGHT_RADIUS)
        color = _brightest(rule.color) if rule.color and sprite in _RECOLORED else usual.color
        usual = usual._replace(radius=radius, color=color, offset=(x * size, y * size))
    return _given(rule, usual or Emission(), by_default=bool(usual))


def biome_light(biome: Biome) -> Emission | None:
    """What every tile of a biome gives off."""
    glows = biome.water and biome.glow > 0
    usual = Emission(_GLOW_RADIUS, _brightest(biome.color), biome.glow if glows else 1.0)
    return _given(biome, usual, by_default=glows)


def lit_windows(art: Art) -> tuple[Image.Image, tuple[int, int, int, int]]:
    """A building's windows as they look with a lamp behind them, and their box in its picture."""
    picture = np.asarray(art.image).astype(np.float32)
    lit = np.zeros(picture.shape, np.uint8)
    for left, top, right, bottom in art.windows:
        red, green, blue, _ = np.moveaxis(picture[top:bottom, left:right], 2, 0)
        # Glass is blue, or gold if it is lit by day too. Bars and flowers are neither.
        is_gold = np.median(red - blue) > 0
        glass = np.clip((green - 110 if is_gold else blue - red + 10) / 40, 0, 1)[..., None]
        pane = np.linspace(_PANE_TOP, _PANE_BOTTOM, bottom - top)[:, None]
        lit[top:bottom, left:right, :3] = _GLAZING_BAR + (pane - _GLAZING_BAR) * glass
        lit[top:bottom, left:right, 3] = 255
    image = Image.fromarray(lit)
    box = image.getbbox() or (0, 0, 1, 1)
    return image.crop(box), box


def _given(rule: Luminous, usual: Emission, by_default: bool) -> Emission | None:
    """The usual light, with whatever the rule's own key changes."""
    light = by_default if rule.light is None else rule.light
    if isinstance(light, Light):
        usual = usual._replace(
            **{k: value for k, value in vars(light).items() if value is not None}
        )
    elif not isinstance(light, bool):
        usual = usual._replace(radius=light)
    return usual if light and usual.radius and usual.intensity else None


def _brightest(color: RGB) -> RGB:
    red, green, blue = (round(part * 255 / max(*color, 1)) for part in color)
    return red, green, blue
