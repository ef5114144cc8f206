import heapq
import itertools
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import World
from procgen.units import WORLD_LIMIT
from tests.world.worlds import EVERYTHING, drawn, spy_on_generation

SPEEDS = {"-": 0.5, "=": 2, ",": 0.25, ".": 1}


def step_time(speeds, a, b):
    """The time of one step, or None if it is not allowed."""
    if not {a, b, (a[0], b[1]), (b[0], a[1])} <= speeds.keys() or not 0 < math.dist(a, b) < 2:
        return None
    return math.dist(a, b) * (1 / speeds[a] + 1 / speeds[b]) / 2


def dijkstra(speeds, start):
    times, waiting = {}, [(0, start)] if start in speeds else []
    while waiting:
        time, tile = heapq.heappop(waiting)
        if tile not in times:
            times[tile] = time
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                other = tile[0] + dx, tile[1] + dy
                if step := step_time(speeds, tile, other):
                    heapq.heappush(waiting, (time + step, other))
    return times


@given(st.integers(0, 2**32))
def test_paths_are_as_quick_as_those_of_a_plain_dijkstra(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("~#-=,.", (1, 3, 2, 2, 2, 5), k=36)) for _ in range(12)]
    world = drawn(" ".join(rows[::-1]))
    speeds = {(x, y): SPEEDS[c] for y, r in enumerate(rows) for x, c in enumerate(r) if c in SPEEDS}
    start = rng.choice(list(speeds))
    best = dijkstra(speeds, start)
    for goal in rng.sample(list(speeds), 5):
        path = world.find_path(start, goal)
        assert (path is not None) == (goal in best)
        if path:
            assert (path[0], path[-1]) == (start, goal)
            time = sum(step_time(speeds, *step) for step in itertools.pairwise(path))
            assert time == pytest.approx(best[goal], rel=1e-9)


def test_a_road_is_worth_a_detour():
    path = drawn("=======  .,,,,,.").find_path((0.5, 0.5), (6.9, 0.1))
    assert all(y == 1 for _, y in path[1:-1])


def test_no_path_slips_between_corners():
    assert drawn("#.  .#").find_path((0, 0), (1, 1)) is None
    assert drawn("..  .#").find_path((0, 0), (1, 1)) == [(0, 0), (0, 1), (1, 1)]


def test_a_path_goes_round_a_long_wall_and_follows_edits():
    world = drawn(".", outside=".")
    for y in range(-60, 61):
        world.set_biome(0, y, "wall")
    assert max(abs(y) for _, y in world.find_path((-1, 0), (1, 0))) == 61
    world.set_biome(0, 0, "grass")
    assert world.find_path((-1, 0), (1, 0)) == [(-1, 0), (0, 0), (1, 0)]
    world.place_object("oak", 0, 0)
    assert len(world.find_path((-1, 0), (1, 0))) > 120


def test_a_boat_keeps_to_water_and_is_not_slowed_by_shallows():
    world = drawn("~~~~~  ~---~  ~...~")
    assert world.find_path((0, 1), (4, 1), mover="boat") == [(x, 1) for x in range(5)]
    assert len(world.find_path((0, 0), (4, 0), mover="boat")) == 7
    assert world.find_path((0, 0), (4, 0)) is None


def test_a_game_may_say_what_is_impassable():
    world = drawn("...  .-.")
    path = world.find_path((0, 0), (2, 0), mover=lambda area: area.solid | area.water)
    assert path == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]


def test_the_ends_must_be_open():
    world = drawn(".#")
    assert world.find_path((0, 0), (0, 0)) == [(0, 0)]
    assert world.find_path((0, 0), (1, 0)) is world.find_path((1, 0), (0, 0)) is None


@pytest.mark.parametrize(
    "ends", [((2, 2), (-20, -20)), ((-20, -20), (2, 2)), ((-9, 0), (10**9, 0))]
)
def test_a_hopeless_search_ends_early(monkeypatch, ends):
    world = drawn("#####  #...#  #...#  #...#  #####", outside=".")
    calls = spy_on_generation(monkeypatch, world)
    assert world.find_path(*ends) is None
    assert len(calls) <= 4


def test_the_limit_bounds_the_ground_explored(monkeypatch):
    world = drawn(".", outside=".")
    calls = spy_on_generation(monkeypatch, world)
    assert world.find_path((0, 0), (150, 0), limit=100) is None
    assert len(calls) <= 6
    assert len(world.find_path((0, 0), (150, 0))) == 151


def test_even_ground_is_crossed_without_exploring_it():
    world = World({"biomes": [{"name": "grass"}]})
    assert len(world.find_path((0, 0), (300, -170), limit=300)) == 301


def test_paths_work_at_the_end_of_the_world():
    x, y = WORLD_LIMIT, -WORLD_LIMIT
    assert drawn(".", outside=".").find_path((x, y), (x, y + 2)) == [(x, y + i) for i in range(3)]


@pytest.mark.parametrize(
    ("options", "words"),
    [({"mover": "fish"}, "got 'fish'"), ({"limit": 0}, "limit must be from 1")],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        World(EVERYTHING).find_path((0, 0), (10**9, 1), **options)
