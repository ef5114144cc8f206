"""What the rules tell the player. The interface decides how each looks or sounds."""

from typing import NamedTuple

import arcade

from demo_game.rules.item import Item
from demo_game.units import Point
from procgen import WorldObject


class Notice(NamedTuple):
    """A line of text. A proud one is an achievement."""

    text: str
    proud: bool = False


class Sound(NamedTuple):
    """Something made a noise."""

    name: str
    place: Point
    strength: float = 1


class Skipped(NamedTuple):
    """A stone has come down after its latest skip."""

    skips: int
    place: Point


class Felled(NamedTuple):
    """A tree is coming down."""

    tree: WorldObject


class Lit(NamedTuple):
    """A shrine has caught fire."""

    place: Point


class Landed(NamedTuple):
    """Something that the player threw has come to rest, or begun to sink or to float."""

    item: Item
    sprite: arcade.BasicSprite
    place: Point
    wet: bool


class Arrived(NamedTuple):
    """The hero has come to a place that has a name."""

    name: str


class Done(NamedTuple):
    """An errand is done."""

    cheer: str


News = Notice | Sound | Skipped | Felled | Lit | Landed | Arrived | Done
