"""Chooses the shrine to point at."""

import math
from collections.abc import Iterator

from demo_game.rules import shrines
from demo_game.rules.shrines import Shrine
from demo_game.units import Point, Tile
from procgen import World

WANDERING = 80  # tiles that the player goes before the compass looks around again
LOYALTY = 0.6  # it turns to another shrine only if that is this much of the way, or less


class Compass:
    """Points to a near, unlit shrine. Make a new one after lighting it, or after a reload.

    Attributes:
        target: None while it searches, and where there is none within reach.
        has_shrines: False if the config has none at all, which makes the game a sandbox.
    """

    def __init__(self, world: World, lit: list[Tile]) -> None:
        self.target: Shrine | None = None
        self.has_shrines = bool(shrines.landmarks(world))
        self._world = world
        self._lit = lit
        self._search: Iterator[Shrine | None] | None = None
        self._searched_from: Point = math.inf, math.inf

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to settle."""
        return self._search is not None

    def update(self, place: Point) -> None:
        """Take one step of the search, if one is due."""
        if self.has_shrines and math.dist(place, self._searched_from) > WANDERING:
            self._search = shrines.search(self._world, place, self._lit)
            self._searched_from = place
        if self._search is None:
            return
        try:
            found = next(self._search)
        except StopIteration:
            self._search = None
            return
        if found and (
            self.target is None
            or math.dist(place, found.place) < LOYALTY * math.dist(place, self.target.place)
        ):
            self.target = found
