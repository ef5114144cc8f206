"""Paths against python-tcod's A*, journeys against the best way, and queries in many chunks."""

import math
import random
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import tcod.path

from benchmarks.measure import Result, by_turns, seconds
from procgen import Area, Stage, World, load_config
from procgen.terrain.passage import speeds
from procgen.terrain.paths import cheapest_path
from procgen.units import Rect, Tile

NEAR, FAR = 200, 2000  # tiles
PATHS = 20
ROAD_SPACING = 100  # tiles, along each axis: one tile in fifty is road


class Roads(Stage):
    """A grid of roads, twice as fast as grass, that wind over land and sea alike."""

    name = "roads"

    def paint(self, area: Area, features: object) -> None:
        y, x = np.mgrid[area.y : area.y + area.height, area.x : area.x + area.width]
        on_road = np.zeros(x.shape, np.bool_)
        for across, along in (x, y), (y, x):
            on_road |= (across + abs(along % 160 - 80) // 4) % ROAD_SPACING == 0
        area.put(np.column_stack([x[on_road], y[on_road]]), floor="road", object=None)


def with_roads() -> World:
    config = load_config({"extends": "default", "floors": [{"name": "road", "speed": 2}]})
    return World(config, 42, stages=[Roads()])


def costs_on(world: World, rect: Rect) -> np.ndarray:
    area = world.area(*rect)
    return np.where(area.solid, 0, 1 / speeds(area))


def goals_near(world: World, start: Tile) -> list[Tile]:
    """Tiles that can be walked to, spread evenly over the circle around the start."""
    chance, goals = random.Random(0), []
    while len(goals) < PATHS:
        goal = start[0] + chance.randint(-NEAR, NEAR), start[1] + chance.randint(-NEAR, NEAR)
        if math.dist(start, goal) <= NEAR and world.find_path(start, goal):
            goals.append(goal)
    return goals


def against_tcod(world: World, name: str) -> Iterator[Result]:
    """tcod's estimate takes 1 as the least cost, so costs are scaled for it to take the roads."""
    scale = max([1, *(floor.speed for floor in world.floors)])
    x, y = start = world.spawn_point()
    goals, rect = goals_near(world, start), Rect.around(x, y, NEAR + 50)
    costs = (scale * costs_on(world, rect)).astype(np.float32)
    peer = tcod.path.AStar(costs.T, diagonal=math.sqrt(2))
    ends = [(x - rect.x, y - rect.y, u - rect.x, v - rect.y) for u, v in goals]
    theirs, ratio = by_turns(
        lambda: [peer.get_path(*each) for each in ends],
        lambda: [world.find_path(start, goal) for goal in goals],
        rounds=5,
    )
    yield Result(f"A path within {NEAR} tiles of {name}", 1000 * theirs * ratio / PATHS, " ms")
    yield Result("The same, over tcod's time", ratio, at_most=(1, None))


def time_of(world: World, path: list[Tile]) -> float:
    paces = {tile: 1 / world.speed_at(*tile) for tile in path}
    return sum(math.dist(a, b) * (paces[a] + paces[b]) / 2 for a, b in pairwise(path))


def best_path(world: World, start: Tile, goal: Tile) -> list[Tile] | None:
    """By an exact search of every tile within 900 of the rectangle between the ends."""
    rect = Rect(*start, 1, 1).union(Rect(*goal, 1, 1)).grown(900)
    ends = [(x - rect.x, y - rect.y) for x, y in (start, goal)]
    path = cheapest_path(np.rint(costs_on(world, rect) * 4096).astype(np.int32), *ends)
    return path and [(x + rect.x, y + rect.y) for x, y in path]


def journey(world: World, name: str) -> Iterator[Result]:
    start, paths = world.spawn_point(), []
    goal = world.nearest_open(start[0] - FAR, start[1])
    assert goal
    cold, warm = (seconds(lambda: paths.append(world.find_path(start, goal))) for _ in range(2))
    yield Result(f"A journey of {FAR:,} tiles of {name}, on new ground", 1000 * cold, " ms")
    yield Result("The same, again", 1000 * warm, " ms")
    best = best_path(world, start, goal)
    assert paths[0]
    assert best
    excess = time_of(world, paths[0]) / time_of(world, best) - 1
    yield Result("Its walking time, past the best", 100 * excess, "%", at_most=(5, 5))


def chasers(world: World) -> Iterator[Result]:
    x, y = world.spawn_point()
    field, chance = world.distance_field((x, y)), random.Random(0)
    crowd = [(x + chance.uniform(-60, 60), y + chance.uniform(-60, 60)) for _ in range(1000)]

    def frame() -> None:
        for place in crowd:
            field.next_step(*place)

    def moved() -> None:
        field.refresh()
        frame()

    still, ratio = by_turns(frame, moved, rounds=5)
    yield Result("1,000 chasers read their next step", 1000 * still, " ms")
    yield Result("The same, when the goal has moved", 1000 * still * ratio, " ms")


def spread_queries(world: World) -> Result:
    many = [(index % 64 * 64, index // 64 * 64) for index in range(4000)]
    few = many[:100] * 40
    _, ratio = by_turns(
        lambda: [world.biome_at(*tile) for tile in few],
        lambda: [world.biome_at(*tile) for tile in many],
    )
    return Result("A query among 4,000 chunks, over one among 100", ratio, at_most=(2, 2))


def run() -> Iterator[Result]:
    for world, name in (World("default", 42), "`default`"), (with_roads(), "roads"):
        yield from against_tcod(world, name)
        yield from journey(world, name)
    yield from chasers(World("default", 42))
    yield spread_queries(World("default", 42))
