"""Sprites for the small things that fly and float, and blank ones for people."""

from functools import cache

import arcade
from arcade.hitbox import HitBox

from demo_game.units import ART_SCALE, ART_SIZE, TILE_SIZE, Point
from procgen.arcade import Throw, WorldLayer, art_texture

LANTERN_SIZE = 1.35
LANTERN_LIGHT = 4  # tiles
HALF_WIDTH = 0.25  # tiles, of a figure's hit box

_texture = cache(art_texture)


def prop(name: str, size: float = 1) -> arcade.Sprite:
    """A sprite of procgen's built-in art, at ``size`` times the scale of the world."""
    return arcade.Sprite(_texture(name), scale=ART_SCALE * size)


def figure() -> arcade.Sprite:
    """A blank sprite for the interface to dress. It stands at the middle of its hit box."""
    sprite = arcade.Sprite(arcade.Texture.create_empty("undressed", (1, 1)), ART_SCALE)
    half = HALF_WIDTH * ART_SIZE
    corners = (-half, -half), (half, -half), (half, half), (-half, half)
    sprite.hit_box = HitBox(corners, scale=sprite.scale)
    return sprite


def send_lantern(land: WorldLayer, start: Point, end: Point, linger: float | None = None) -> Throw:
    """Throw a lit lantern."""
    lantern, ends = prop("lantern", LANTERN_SIZE), (land.to_pixels(start), land.to_pixels(end))
    throw = land.throw(lantern, *ends, "floating", linger=linger)
    kindle(land, lantern)
    return throw


def kindle(land: WorldLayer, lantern: arcade.BasicSprite) -> None:
    """Let a lantern that is in the layer shine."""
    land.set_light(lantern, LANTERN_LIGHT * TILE_SIZE, flicker=0.25)
