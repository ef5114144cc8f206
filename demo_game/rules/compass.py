"""Chooses the shrine to point at."""

import math

from demo_game.rules.search import has_shrines, search
from demo_game.rules.shrines import Shrine
from demo_game.steps import Steps, work_on
from demo_game.units import Point, Tile
from procgen import World

BUDGET, HURRIED = 0.001, 0.004  # seconds a frame for searching, with a target and without
WANDERING, FARTHEST = 80, 1500  # tiles; so often, and so far, it looks around again
GLANCING, SIGHT = 6, 14  # tiles; the same, for a shrine that the player has come upon
LOYALTY = 0.6  # it turns to another shrine only if that is this much of the way, or less


class Compass:
    """Points to a near, unlit shrine. Make a new one after lighting it, or after a reload.

    Attributes:
        target: None until it has found one, and where there is none that can be reached.
        has_shrines: False if the config has none at all, which makes the game a sandbox.
    """

    def __init__(self, world: World, lit: list[Tile]) -> None:
        self.target: Shrine | None = None
        self.has_shrines = has_shrines(world)
        self._world = world
        self._lit = lit
        self._search: Steps[None] | None = None
        self._revision = world.revision
        self._searched_from: Point = math.inf, math.inf
        self._glanced_from: Point = math.inf, math.inf

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to settle."""
        is_new = self.has_shrines and math.isinf(self._searched_from[0])
        return is_new or self._search is not None

    def update(self, place: Point) -> None:
        """Search on for a moment, if a search is due."""
        if not self.has_shrines:
            return
        may_have_dug_out = self.target is None and self._revision != self._world.revision
        if may_have_dug_out or math.dist(place, self._searched_from) > WANDERING:
            self._search, self._revision = self._seek(place, FARTHEST), self._world.revision
            self._searched_from = self._glanced_from = place
        elif math.dist(place, self._glanced_from) > GLANCING and not self._search:
            self._search, self._glanced_from = self._seek(place, SIGHT), place
        if self._search and work_on(self._search, BUDGET if self.target else HURRIED):
            self._search = None

    def _seek(self, place: Point, reach: float) -> Steps[None]:
        if self.target:
            reach = min(reach, LOYALTY * math.dist(place, self.target.place))
        self.target = (yield from search(self._world, place, self._lit, reach)) or self.target
