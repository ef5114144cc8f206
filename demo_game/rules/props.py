"""Sprites for the small things that fly and float."""

from functools import cache

import arcade

from demo_game.units import ART_SCALE
from procgen.arcade import art_texture

LANTERN_SIZE = 1.35

_texture = cache(art_texture)


def prop(name: str, size: float = 1) -> arcade.Sprite:
    """A sprite of procgen's built-in art, at ``size`` times the scale of the world."""
    return arcade.Sprite(_texture(name), scale=ART_SCALE * size)
