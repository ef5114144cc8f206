"""What is around the hero: the village or dungeon, entrances, signposts and doors."""

import math

from demo_game.steps import Steps, find, work_on
from demo_game.units import Point, Tile, middle_of, tile_of
from procgen import Feature, World

KINDS = "village", "dungeon", "entrance", "marker"
REACH, RENEWAL = 40, 12  # tiles that are looked over, and walked before it is done again
ARMS_LENGTH, READING = 1.7, 2.6  # tiles to an entrance or a door, and to a signpost


class Places:
    """Knows the features near the hero on one level. Make a new one after a reload.

    Attributes:
        near: The nearest first, for each of `KINDS`.
    """

    def __init__(self, world: World) -> None:
        self.near: dict[str, list[Feature]] = {kind: [] for kind in KINDS}
        self._world = world
        self._job: Steps[None] | None = None
        self._looked_from: Point = math.inf, math.inf
        self._place: Point = math.inf, math.inf
        self._doors = {rule.name for rule in world.config.objects if "open" in rule.state}

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to settle."""
        return self._job is not None

    @property
    def here(self) -> Feature | None:
        """The village or dungeon that the hero is in."""
        x, y = self._place
        for one in *self.near["village"], *self.near["dungeon"]:
            # Tunnels that do not lead into a dungeon may cross its rect.
            for left, bottom, width, height in one.data.get("rooms", [one.rect]):
                if left <= x < left + width and bottom <= y < bottom + height:
                    return one
        return None

    @property
    def entrance(self) -> Feature | None:
        """The one that the hero stands at."""
        return self._within(ARMS_LENGTH, self.near["entrance"])

    @property
    def signpost(self) -> Feature | None:
        """The one that the hero can read."""
        return self._within(READING, [one for one in self.near["marker"] if one.name == "signpost"])

    def update(self, place: Point, budget: float) -> None:
        """Follow the hero."""
        before, self._place = self._place, place
        if self._doors and (math.isinf(before[0]) or tile_of(before) != tile_of(place)):
            self._open_doors(tile_of(place))
        if not self._job and math.dist(place, self._looked_from) > RENEWAL:
            self._job, self._looked_from = self._look(place), place
        if self._job and work_on(self._job, budget):
            self._job = None

    def _look(self, place: Point) -> Steps[None]:
        for kind in KINDS:
            self.near[kind] = yield from find(self._world, kind, place, REACH)

    def _within(self, reach: float, features: list[Feature]) -> Feature | None:
        close = (f for f in features if math.dist(middle_of(f.tile), self._place) < reach)
        return next(close, None)

    def _open_doors(self, tile: Tile) -> None:
        world = self._world
        for thing in world.area(tile[0] - 1, tile[1] - 1, 3, 3).objects:
            if thing.name in self._doors and not world.state_of(thing)["open"]:
                world.set_state(thing, open=True)
