"""What the rules tell the player. The interface decides how each looks or sounds."""

from typing import NamedTuple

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


News = Notice | Sound | Skipped | Felled | Lit
