"""Chooses the shrine to point at."""

import math
import time

from demo_game.rules import shrines
from demo_game.rules.shrines import Search, Shrine
from demo_game.units import Point, Tile, tile_of
from procgen import World

BUDGET, HURRIED = 0.001, 0.004  # seconds a frame for searching, with a target and without
WANDERING = 80  # tiles that the player goes before the compass looks around again
GLANCING, SIGHT = 6, 14  # tiles; so often, and so far, it looks for one that the player came upon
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
        self._search: Search | None = None
        self._searched_from: Point = math.inf, math.inf
        self._glanced_from: Point = math.inf, math.inf

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to settle."""
        return self._search is not None

    def update(self, place: Point) -> None:
        """Search on for a moment, if a search is due."""
        if not self.has_shrines:
            return
        world, lit = self._world, self._lit
        if math.dist(place, self._searched_from) > WANDERING:
            self._search = shrines.search(world, place, lit)
            self._searched_from = self._glanced_from = place
        elif math.dist(place, self._glanced_from) > GLANCING and not self._search:
            self._search = shrines.look_around(world, tile_of(place), SIGHT, place, lit)
            self._glanced_from = place
        deadline = time.perf_counter() + (BUDGET if self.target else HURRIED)
        for found in self._search or ():
            self._consider(found, place)
            if time.perf_counter() > deadline:
                return
        self._search = None

    def _consider(self, shrine: Shrine | None, place: Point) -> None:
        best = math.dist(place, self.target.place) if self.target else math.inf
        if shrine and math.dist(place, shrine.place) < LOYALTY * best:
            self.target = shrine
