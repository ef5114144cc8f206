"""Test on a sample of a world that what is placed can be walked to, and name the rule to blame.

The stages keep these promises on their own ground, but a config's layouts and objects, or a game's
hooks, can still stand in the way. So the finished tiles are walked, from the features.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, pairwise

import numpy as np

from procgen.config.loader import locate_key
from procgen.config.model import SURFACE, ObjectRule
from procgen.errors import ProcgenError
from procgen.terrain import Area, Feature
from procgen.terrain.masks import regions
from procgen.terrain.plans import finish
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages.roads import RoadStage
from procgen.units import WORLD, Bools, Rect, Tile
from procgen.world.diagnosis.findings import Finding
from procgen.world.search.nearest import squares_outward
from procgen.world.search.start import UnfairStartError
from procgen.world.world import World

SAMPLES = {"village": 16, "road": 3, "entrance": 3, "dungeon": 3}  # of each rule
VILLAGES_WALKED = 8
SQUARES = 100  # of a rule's spacing, searched for its sample
ROAD_SHARE = 0.8  # of villages
LUCK = 1.5  # standard deviations by which a sample may fall short of that share
STRETCH = 48  # tiles of road that are read at a time
WAY_OUT = 12  # tiles that one must be able to walk from an entrance

_Fault = tuple[tuple[str, ...], str]  # the key to blame, and what is wrong


@dataclass
class Walked:
    """What was tested, as a count of each kind; and for each rule to blame, its first fault."""

    counts: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)


def walk_promises(world: World, homes: Mapping[FeatureRule, Tile | None]) -> Walked:
    """Test one level and, from the surface, all. ``homes`` says where each rule was found."""
    walked = Walked()
    for name in world.levels if world.level_name == SURFACE else [world.level_name]:
        level, first = world.level(name), dict[tuple[str, ...], str]()
        for key, text in _Walk(level, homes, walked.counts).faults():
            first.setdefault(key, text)
        for key, text in first.items():
            where = "" if name == SURFACE else f"level {name!r}: "
            subject = key[0] if len(key) == 1 else f"{key[0].removesuffix('s')} {key[1]!r}"
            problem = locate_key(level.config, *key, message=f"{where}{subject}: {text}")
            walked.findings.append(Finding(key[0], key[-1], True, problem, level=name))
    return walked


class _Walk:
    def __init__(
        self, world: World, homes: Mapping[FeatureRule, Tile | None], counts: Counter[str]
    ) -> None:
        self._world, self._homes, self._counts = world, homes, counts

    def faults(self) -> Iterator[_Fault]:
        if self._world.config.start:
            yield from self._of_start()
        for rule in self._world.terrain.rules:
            if rule.kind == "village":
                villages = self._sample(rule)
                yield from self._each(self._of_village, villages[:VILLAGES_WALKED])
                yield from self._of_network(villages)
            elif rule.kind == "entrance" and rule.key[0] == "entrances":
                yield from self._each(self._of_entrance, self._sample(rule))
            elif rule.kind == "dungeon":
                yield from self._each(self._of_dungeon, self._sample(rule))

    def _sample(self, rule: FeatureRule) -> list[Feature]:
        squares = squares_outward(self._homes.get(rule) or (0, 0), rule.spacing)
        found = (
            one
            for _, ground in islice(squares, SQUARES)
            for one in finish(self._world.terrain.features_of(rule, ground))
            if ground.contains(one.x, one.y)
        )
        return list(islice(found, SAMPLES[rule.kind]))

    def _each(
        self, test: Callable[[Feature], Iterator[_Fault]], features: list[Feature]
    ) -> Iterator[_Fault]:
        self._counts.update(one.name if one.kind == "road" else one.kind for one in features)
        return chain.from_iterable(map(test, features))

    def _of_start(self) -> Iterator[_Fault]:
        self._counts["start"] += 1
        try:
            self._world.spawn_point()
        except ProcgenError as error:
            wish = [error.wish] if isinstance(error, UnfairStartError) else []
            yield ("start", *wish), f"{error}."

    def _of_village(self, village: Feature) -> Iterator[_Fault]:
        area, square = _area(self._world, village.bounds.grown(3)), (village.x, village.y)
        reached = _reached(area, _is_dry(area), square)
        if not reached.any():
            yield (
                ("villages",),
                f"the square of {village.title} is shut: {_obstacle(area, square)}.",
            )
            return
        for x, y in village.data["doors"]:
            if not reached[y - area.y, x - area.x]:
                text = f"the door at {x},{y} is not reached from the square of {village.title}"
                if _is_dry(area)[y - area.y, x - area.x]:
                    yield ("villages",), f"{text}. Something solid or wet lies across its lane."
                else:
                    fix = "Keep the tile of the marker `door` open and dry"
                    key = _structure_at(self._world, (x, y)) or ("villages",)
                    yield key, f"{text}: {_obstacle(area, (x, y))}. {fix}."

    def _of_network(self, villages: list[Feature]) -> Iterator[_Fault]:
        terrain = self._world.terrain
        if (stage := terrain.stage(RoadStage)) is None:
            return
        joined = []
        for village in villages:  # a map's lines are the roads' courses, which cost far less
            lines = stage.map_lines(terrain, Rect(village.x, village.y, 1, 1), 1)
            if any((village.x, village.y) in (one.path[0], one.path[-1]) for one in lines):
                joined.append(village)
        count, share = len(villages), ROAD_SHARE
        if len(joined) < share * count - LUCK * math.sqrt(count * share * (1 - share)):
            fix = "Raise `max_distance`, or lower the villages' `spacing`"
            yield ("roads",), f"only {len(joined)} of {count} villages have a road. {fix}."
        found = (r for one in joined for r in terrain.features(Rect(one.x, one.y, 1, 1), "road"))
        roads: dict[Feature, None] = {}
        for road in found:
            roads[road] = None
            if len(roads) == SAMPLES["road"]:
                break
        stretches = (rect for road in roads for rect, _ in _stretches(road))
        near = (one for rect in stretches for one in terrain.features(rect, "road"))
        trail = islice((one for one in near if one.name == "trail"), 1)
        has_trails = self._world.config.roads and self._world.config.roads.trails
        yield from self._each(self._of_road, [*roads, *(trail if has_trails else ())])

    def _of_road(self, road: Feature) -> Iterator[_Fault]:
        for rect, path in _stretches(road):
            area = _area(self._world, rect)
            is_dry = _is_dry(area)
            corners = (tile for a, b in pairwise(path) for tile in ((a[0], b[1]), (b[0], a[1])))
            for x, y in chain(path, corners):  # a diagonal step cuts no corner
                if not is_dry[y - area.y, x - area.x]:
                    name = f"the {road.name} of {' and '.join(road.data['places'])}"
                    text = f"{name} cannot be walked dry-shod: {_obstacle(area, (x, y))}."
                    yield _structure_at(self._world, (x, y)) or ("roads",), text
                    return

    def _of_entrance(self, entrance: Feature) -> Iterator[_Fault]:
        tile, own = (entrance.x, entrance.y), ("entrances", entrance.name)
        for end in self._world, self._world.level(entrance.data["to"]):
            area = _area(end, Rect.around(*tile, WAY_OUT))
            reached = _reached(area, ~area.solid, tile)
            if not _is_dry(area)[tile[1] - area.y, tile[0] - area.x]:
                fault = _obstacle(area, tile)
            elif reached.sum() == reached[1:-1, 1:-1].sum():
                fault = f"one cannot walk {WAY_OUT} tiles from {tile[0]},{tile[1]}"
            else:
                continue
            key = _structure_at(end, tile) if end is self._world else None
            yield key or own, f"{entrance.name!r} is shut on level {end.level_name!r}: {fault}."

    def _of_dungeon(self, dungeon: Feature) -> Iterator[_Fault]:
        area = _area(self._world, dungeon.bounds)
        is_open = ~area.solid
        for x, y in dungeon.data["doors"]:  # a solid one is the game's to open
            is_open[y - area.y, x - area.x] = True
        reached = _reached(area, is_open, (dungeon.x, dungeon.y))
        for room in (Rect(*room) for room in dungeon.data["rooms"]):
            if not reached[room.slices_in(area.rect)].any():
                places = "{},{} is not reached from the entry at {},{}"
                text = places.format(*room.middle, dungeon.x, dungeon.y)
                yield ("dungeons", dungeon.name), f"the room at {text}."


def _area(world: World, rect: Rect) -> Area:
    return world.area(*(rect.overlap(WORLD) or rect))


def _stretches(road: Feature) -> Iterator[tuple[Rect, list[Tile]]]:
    """A road's path in parts that share their ends, each with the rectangle around it."""
    for first in range(0, len(road.path), STRETCH):
        path = list(road.path[first : first + STRETCH + 1])
        yield Rect.covering(*np.min(path, axis=0), *np.max(path, axis=0)), path


def _is_dry(area: Area) -> Bools:
    return np.asarray(~area.solid & (~area.water | area.floored))


def _reached(area: Area, is_open: Bools, start: Tile) -> Bools:
    numbers = regions(is_open)
    return np.asarray(is_open & (numbers == numbers[start[1] - area.y, start[0] - area.x]))


def _obstacle(area: Area, tile: Tile) -> str:
    """What keeps a walker with dry feet off a tile."""
    at = tile[1] - area.y, tile[0] - area.x
    things = (rule for rule in area.config.objects if rule.solid)
    names = (one.name for one in things if area.covered_by(partial(_is_named, one.name))[at])
    return f"{next(names, area.config.biomes[area.biomes[at]].name)!r} is on {tile[0]},{tile[1]}"


def _structure_at(world: World, tile: Tile) -> tuple[str, ...] | None:
    found = world.features(*tile, 1, 1, kind="structure")
    return ("structures", found[-1].name) if found else None


def _is_named(name: str, rule: ObjectRule) -> bool:
    return rule.name == name
