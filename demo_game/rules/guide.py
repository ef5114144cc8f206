"""Finds the way to an errand's site: around cliffs, over bridges, and from level to level."""

import math
from itertools import pairwise

from demo_game.rules.ground import is_obstacle
from demo_game.rules.progress import Site
from demo_game.steps import Steps, find, find_way, work_on
from demo_game.units import Point, middle_of, tile_of, within
from procgen import World

ARRIVED = 2  # tiles from the goal within which nothing points to it
STRAYED = 10  # tiles from the way at which a new one is looked for
WALLED_OFF = 2  # tiles walked between searches, while something stands between hero and way
LOOK_AHEAD = 5  # the most steps along the way to the point that the arrow shows
ENTRANCE_REACHES = 150, 400  # tiles
UNDERGROUND = 2  # tunnels wind, so a tile below counts as this many above


class Guide:
    """Keeps a way from the hero to a site.

    Attributes:
        goal: Where to go on this level: the site, or an entrance. None while that is not known.
        way: The steps that are left to it. It is empty until they are found.
        next_point: Where to head for now: a step that the hero can walk straight to, if any.
    """

    def __init__(self) -> None:
        self.goal: Point | None = None
        self.way: list[Point] = []
        self.next_point: Point | None = None
        self._asked: tuple[World, Site | None] | None = None
        self._asked_from: Point = 0, 0
        self._job: Steps[None] | None = None

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to settle."""
        return self._job is not None

    def distance(self, place: Point) -> float:
        """About how many tiles are left."""
        points = place, *(self.way or [self.goal or place])
        return sum(math.dist(*pair) for pair in pairwise(points))

    def update(self, world: World, place: Point, site: Site | None, budget: float) -> None:
        """Drop the steps that are behind the hero, and search on if a search is due."""
        if self._asked != (world, site):
            self._asked, self.goal, self.way, self._job = (world, site), None, [], None
            self._asked_from = math.inf, math.inf
        if self.way:
            nearest = min(range(len(self.way)), key=lambda n: math.dist(self.way[n], place))
            self.way = self.way[nearest:] if math.dist(self.way[nearest], place) < STRAYED else []
        steps = self.way[:LOOK_AHEAD][::-1]
        in_reach = next((step for step in steps if _is_straight(world, place, step)), None)
        self.next_point = in_reach or (steps[0] if steps else self.goal)
        is_due = math.dist(place, self._asked_from) > (WALLED_OFF if self.way else STRAYED)
        if site and is_due and not in_reach and not self._job:
            self._job, self._asked_from = self._seek(world, place, site), place
        if self._job and work_on(self._job, budget):
            self._job = None

    def _seek(self, world: World, place: Point, site: Site) -> Steps[None]:
        if site.level == world.level_name:
            self.goal, road = site.place, site.road
        else:
            self.goal, road = self.goal or (yield from _entrance(world, place, site)), ()
        if not self.goal:
            return
        joined = min(range(len(road)), key=lambda n: math.dist(road[n], place), default=0)
        meeting = road[joined] if road else self.goal
        yield from world.preload(int(meeting[0]) - 8, int(meeting[1]) - 8, 16, 16)
        start, end = (world.nearest_open(*point, radius=6) for point in (place, meeting))
        if start and end and (tiles := (yield from find_way(world, start, end))):
            self.way = [*map(middle_of, tiles), *road[joined + 1 :]]


def _is_straight(world: World, start: Point, end: Point) -> bool:
    """Whether the hero can go from one point to another in a straight line."""
    quarters = range(1, math.ceil(4 * math.dist(start, end)) + 1)
    tiles = {tile_of(within(start, end, quarter / 4)) for quarter in quarters}
    return not any(is_obstacle(world, tile) for tile in tiles)


def _entrance(world: World, place: Point, site: Site) -> Steps[Point | None]:
    """The entrance toward the site's level that makes for the shortest walk."""
    here = world.levels.index(world.level_name)
    is_down = world.levels.index(site.level) > here
    before, after = (1, UNDERGROUND) if is_down else (UNDERGROUND**2, 1)
    for reach in ENTRANCE_REACHES:
        found = yield from find(world, "entrance", site.place if is_down else place, reach)
        toward = world.levels[here + (1 if is_down else -1)]
        if ways := [middle_of(one.tile) for one in found if one.data["to"] == toward]:
            return min(
                ways,
                key=lambda at: before * math.dist(place, at) + after * math.dist(at, site.place),
            )
    return None
