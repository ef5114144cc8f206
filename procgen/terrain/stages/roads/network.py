"""Which places have a way between them, and each way's course.

Two villages are linked if no third site is nearer to both, which leaves no two roads side by side.
A trail leads from a place to the nearest stop of the nearest road. Roads never read trails.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.works import Roads
from procgen.terrain.feature import Feature
from procgen.terrain.paths.grid import finding_cheapest_path
from procgen.terrain.plans import Steps
from procgen.terrain.stage import Region, Stage
from procgen.terrain.stages.roads.course import CORRIDOR, MARGIN, STEP, Course, find_course
from procgen.terrain.stages.villages import Village, VillageStage
from procgen.units import Rect, Tile

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

SPREAD = (
    CORRIDOR + 2 * STEP + MARGIN
)  # tiles from the line between two sites that their road may be
TRAIL_STRAY = 24  # tiles, as CORRIDOR is for a road
_DETOUR = 2  # a way that is this many times as long as the straight line is not built


class Link(NamedTuple):
    """Two neighboring sites, the western first."""

    start: Tile
    end: Tile

    def distance(self, tile: Tile) -> float:
        """From a tile to the straight line."""
        run_x, run_y = self.end[0] - self.start[0], self.end[1] - self.start[1]
        x, y = tile[0] - self.start[0], tile[1] - self.start[1]
        along = min(max((x * run_x + y * run_y) / _squared(*self), 0), 1)
        off_x, off_y = x - along * run_x, y - along * run_y
        return math.sqrt(off_x * off_x + off_y * off_y)

    def passes(self, rect: Rect, radius: int) -> bool:
        """Whether the line may come within a radius of a rectangle."""
        box = Rect(*self.start, 1, 1).union(Rect(*self.end, 1, 1))
        half = math.isqrt(rect.width**2 + rect.height**2) // 2 + 2
        return bool(box.grown(radius).overlap(rect)) and self.distance(rect.middle) <= radius + half


class Way(NamedTuple):
    """A road between two villages, or a trail from a place to a road."""

    course: Course
    ends: tuple[Feature, Feature]  # a trail's second is the village where its road starts
    lanes: tuple[list[Tile], list[Tile]] = ([], [])  # a road's: from each square to the course
    junction: tuple[Link, int] | None = None  # a trail's: its road, and which stop of that

    def legs_near(self, rect: Rect) -> Iterator[int]:
        """The numbers of the legs that may touch a rectangle."""
        return (number for number, each in enumerate(self.course.windows) if each.overlap(rect))

    def may_touch(self, rect: Rect) -> bool:
        """Whether any leg may, or a road's lanes."""
        villages = () if self.junction else (end.bounds for end in self.ends)
        return any(map(rect.overlap, (*self.course.windows, *villages)))

    def part(self, number: int) -> np.ndarray:
        """The tiles of the course along one leg."""
        first, last = self.course.stops[number : number + 2]
        return self.course.tiles[first : last + 1]


class Network:
    """Plans the ways of one terrain."""

    def __init__(self, terrain: Terrain, stage: Stage, settings: Roads) -> None:
        self._terrain, self._stage, self._settings = terrain, stage, settings
        self._steps = terrain.plans.steps

    @property
    def villages(self) -> VillageStage:
        stage = self._terrain.stage(VillageStage)
        assert stage is not None
        return stage

    def region(self, tile: Tile) -> Region:
        """What a plan that belongs to a tile may read."""
        return Region(self._terrain, self._stage, Rect(*tile, 1, 1))

    def links_near(self, rect: Rect, radius: int) -> Steps[list[Link]]:
        """Those whose straight line may come within a radius of a rectangle."""
        found, max_distance = [], self._settings.max_distance
        around = rect.grown(radius + max_distance)
        around = around._replace(width=around.width - max_distance)  # each runs east from its start
        for x, y in around.in_units_of(self.villages.region).points():
            found += yield from self._steps(self._links_from, x, y)
        return [link for link in found if link.passes(rect, radius)]

    def way(self, key: Link | Feature) -> Steps[Way | None]:
        """The road of a link, or the trail of a place; None if there is none after all."""
        return self._steps(self._road if isinstance(key, Link) else self._trail, key)

    def village_at(self, site: Tile) -> Steps[Village | None]:
        return self.villages.village(*(axis // self.villages.region for axis in site))

    def places_near(self, rect: Rect) -> Steps[list[Feature]]:
        """The structures and entrances whose trails may touch a rectangle."""
        trails, places = self._settings.trails, []
        for rule in self._terrain.rules if trails else ():
            if trails and rule.name in trails.to and rule.key != ("villages",):
                around = rect.grown(trails.max_distance + TRAIL_STRAY + 2 * STEP + MARGIN)
                places += yield from self._terrain.features_of(rule, around)
        return list(dict.fromkeys(places))

    def _links_from(self, x: int, y: int) -> Steps[list[Link]]:
        if (site := (yield from self.villages.site(x, y))) is None:
            return []
        sites, max_distance = [], self._settings.max_distance
        for place in Rect.around(*site, max_distance).in_units_of(self.villages.region).points():
            sites.append((yield from self.villages.site(*place)))
        near = [other for other in sites if other and 0 < _squared(site, other) <= max_distance**2]
        return [
            Link(site, end)
            for end in near
            if end > site
            and not any(
                max(_squared(site, o), _squared(end, o)) < _squared(site, end) for o in near
            )
        ]

    def _road(self, link: Link) -> Steps[Way | None]:
        villages, lanes = [], []
        for site in link:
            if (village := (yield from self.village_at(site))) is None:
                return None
            villages.append(village)
        for village, toward in zip(villages, link[::-1], strict=True):
            gate = min(village.gates, key=lambda gate: _squared(gate, toward))
            corner, anchor = np.array(village.window[:2]), (village.feature.x, village.feature.y)
            ends = [tuple((tile - corner).tolist()) for tile in (anchor, gate)]
            lane = yield from finding_cheapest_path(village.walkways, *ends)
            lanes.append([(x, y) for x, y in (np.array(lane) + corner).tolist()])
        built = [each.rect.grown(1) for village in villages for each in village.buildings]
        built += [village.square for village in villages]
        course = yield from self._course(lanes[0][-1], lanes[1][-1], link, built, CORRIDOR)
        return course and Way(
            course, (villages[0].feature, villages[1].feature), (lanes[0], lanes[1])
        )

    def _trail(self, place: Feature) -> Steps[Way | None]:
        assert self._settings.trails is not None
        anchor, max_distance = (place.x, place.y), self._settings.trails.max_distance
        links = yield from self.links_near(Rect(*anchor, 1, 1), max_distance)
        link = min(links, key=lambda link: (link.distance(anchor), link), default=None)
        if link is None or (road := (yield from self.way(link))) is None:
            return None
        stops = [tuple(road.course.tiles[index].tolist()) for index in road.course.stops]
        between = range(1, len(stops) - 1)  # the first and the last are in villages
        number = min(between, key=lambda number: _squared(stops[number], anchor), default=0)
        start, end = _way_out(place, stops[number]), stops[number]
        if not number or not MARGIN**2 < _squared(anchor, end) <= max_distance**2:
            return None
        course = yield from self._course(start, end, (start, end), [place.bounds], TRAIL_STRAY)
        return course and Way(course, (place, road.ends[0]), junction=(link, number))

    def _course(
        self, start: Tile, end: Tile, line: tuple[Tile, Tile], built: list[Rect], stray: int
    ) -> Steps[Course | None]:
        course = yield from find_course(
            self._terrain, self.region(start), (start, end), line, built, stray
        )
        longest = _DETOUR * math.isqrt(_squared(start, end)) + stray
        return course if course and len(course.tiles) <= longest else None


def _way_out(place: Feature, toward: Tile) -> Tile:
    """Where a place's trail starts: before an entrance, or beside a structure."""
    if place.kind == "entrance":
        return place.x, min(place.y, place.bounds.y - 1)
    around = place.bounds.grown(1)
    x, y = around.middle
    sides = (x, around.y), (x, around.top - 1), (around.x, y), (around.right - 1, y)
    return min(sides, key=lambda side: _squared(side, toward))


def _squared(first: Tile, second: Tile) -> int:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2
