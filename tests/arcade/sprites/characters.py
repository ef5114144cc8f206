"""Arcade's stock characters, and a river with a bridge."""

import arcade

from procgen import World
from tests.arcade.stage import fill, rules

PERSON = ":resources:images/animated_characters/female_person/femalePerson_{}.png"


def person(x=0, y=0, scale=0.75):
    """Her soles are at the bottom of a picture 128 pixels high."""
    return arcade.Sprite(PERSON.format("idle"), scale, x, y)


def patch(color, width=16, height=16):
    return arcade.SpriteSolidColor(width, height, color=color)


def bridged(water="pond", **more):
    """Water everywhere, and a deck on the tiles with x from 0 to 2 and y from -6 to 5."""
    floors = [{"name": "bridge", "ground": "planks", "speed": 1.25}]
    world = World({**rules(water), "floors": floors, **more})
    for y in range(-6, 6):
        for x in range(3):
            world.set_floor(x, y, "bridge")
    return world


def bank(world):
    """Water from y = 0 north."""
    fill(world, "pond", -12, 0, 30, 12)
    return world
