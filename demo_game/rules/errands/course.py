"""Finds a stretch of river that carries a lantern under a bridge and over a waterfall.

The way to be sure is to try it: lanterns are set afloat in a `Water` that nobody sees.
"""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from demo_game.steps import Steps, read_around
from demo_game.units import Point, Tile, middle_of, tile_of
from procgen import Area, Feature, Water, World

REACH = 40  # tiles around a waterfall that are read
SHORT_RUN, LONG_RUN = (10, 13), (13, 26)  # tiles from it to a launch: with no bridge, and with one
MOST_TRIALS = 24  # of each
TRIAL_TIME, TRIAL_STEP = 36, 0.125  # seconds
TO_THE_BRIDGE, TO_THE_SHRINE = 4, 6  # tiles of drift: from the launch, and from the waterfall
LONGEST_BRIDGE = 12  # tiles
NEAR_THE_BANK = 2.6  # tiles from the lantern's track to the shrine


class Course(NamedTuple):
    """Where a lantern drifted from its launch, and what must be built along the way."""

    track: list[Point]
    bridge: Point
    planks: list[Tile]  # none if there is a bridge already
    falls: Point
    shrine: Tile


def survey(world: World, falls: Feature) -> Steps[Course | None]:
    """The best course over a waterfall: under a road's bridge, if there is one upstream."""
    area = yield from read_around(world, falls.tile, REACH)
    water = Water(world)
    floaters = [water.add_floater(*point) for point in _launches(area, falls)]
    tracks: list[list[Point]] = [[] for _ in floaters]
    for _ in range(round(TRIAL_TIME / TRIAL_STEP) if floaters else 0):
        for track, floater in zip(tracks, floaters, strict=True):
            if math.dist(point := (floater.x, floater.y), falls.tile) < REACH - 4:
                track.append(point)
        water.update(TRIAL_STEP)
        yield
    courses = []
    for track in tracks:
        if course := _course(area, falls, track):
            courses.append(course)
        yield

    def drawbacks(course: Course) -> tuple[bool, int, int]:
        """Worst first: a bridge to build, land beside the launch for a throw to hit, and time."""
        x, y = tile_of(course.track[0])
        banks = (~world.area(x - 1, y - 1, 3, 3).water).sum()
        return bool(course.planks), int(banks), len(course.track)

    return min(courses, key=drawbacks, default=None)


def _launches(area: Area, falls: Feature) -> list[Point]:
    """Tiles of running water above the waterfall, the swiftest first."""
    rows, columns = np.indices(area.biomes.shape)
    distance = np.hypot(columns - REACH, rows - REACH)
    speed = np.hypot(*area.flow.transpose(2, 0, 1)) * (area.tiers == falls.data["tiers"][0])
    has_bridge = (speed * area.floors)[distance < LONG_RUN[1]].any()
    launches = []
    for least, most in [SHORT_RUN, LONG_RUN] if has_bridge else [SHORT_RUN]:
        y, x = np.nonzero(
            (speed > 0) & (area.floors == 0) & (distance > least) & (distance <= most)
        )
        for index in np.argsort(-speed[y, x], kind="stable")[:MOST_TRIALS].tolist():
            launches.append(middle_of((area.x + int(x[index]), area.y + int(y[index]))))
    return launches


def _course(area: Area, falls: Feature, track: list[Point]) -> Course | None:
    drifted = [0, *accumulate(math.dist(*pair) for pair in pairwise(track))]
    tiles = [(y - area.y, x - area.x) for x, y in map(tile_of, track)]
    lip = next((n for n, at in enumerate(tiles) if area.tiers[at] != falls.data["tiers"][0]), 0)
    end = int(np.searchsorted(drifted, drifted[lip] + TO_THE_SHRINE))
    if drifted[lip] < 2 * TO_THE_BRIDGE or end == len(track):
        return None
    under = next((n for n in range(lip) if area.floors[tiles[n]]), None)
    planks = []
    if under is None:
        under = int(np.searchsorted(drifted, TO_THE_BRIDGE))
        planks = _planks(area, tile_of(track[under]))
        if not planks:
            return None
    shrine = _bank(area, track[end])
    if not shrine or drifted[under] < TO_THE_BRIDGE - 1:
        return None
    return Course(track[: end + 1], track[under], planks, track[lip], shrine)


def _planks(area: Area, middle: Tile) -> list[Tile]:
    """The shorter straight bridge through a tile, two wide, from dry land to dry land."""
    bridges = []
    for east, north in (1, 0), (0, 1):
        planks = []
        for way in 1, -1:
            for step in range(LONGEST_BRIDGE // 2 + 1):
                x, y = middle[0] + east * way * step, middle[1] + north * way * step
                pair = [(x, y), (x + north, y + east)]
                planks += pair
                if not any(area.water[y - area.y, x - area.x] for x, y in pair):
                    break
            else:
                break
        else:
            bridges.append(list(dict.fromkeys(planks)))
    cliffs = area.solid & ~area.water
    sound = (one for one in bridges if not any(cliffs[y - area.y, x - area.x] for x, y in one))
    return min(sound, key=len, default=[])


def _bank(area: Area, point: Point) -> Tile | None:
    """The nearest free tile of dry land, if it is near enough to be lit from a point."""
    rows, columns = np.nonzero(~area.water & ~area.solid & (area.floors == 0))
    distances = np.hypot(columns + area.x + 0.5 - point[0], rows + area.y + 0.5 - point[1])
    if not len(distances) or distances.min() > NEAR_THE_BANK:
        return None
    return area.x + int(columns[distances.argmin()]), area.y + int(rows[distances.argmin()])
