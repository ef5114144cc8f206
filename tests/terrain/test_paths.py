import heapq
import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import Stage, World, cheapest_path, kernels
from procgen.terrain.passage import speeds as speeds_of
from procgen.units import WORLD_LIMIT, Rect
from tests.world.worlds import DRAWN, EVERYTHING, drawn, spy_on_generation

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
def test_paths_are_as_quick_as_those_of_a_plain_dijkstra(backend, seed):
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
    [
        ({"mover": "fish"}, "got 'fish'"),
        ({"limit": 0}, "limit must be from 1"),
        ({"size": 0}, "size must be from 1"),
    ],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        World(EVERYTHING).find_path((0, 0), (10**9, 1), **options)


def walking_time(world, path):
    """Fails on a step that is not allowed."""
    xs, ys = zip(*path, strict=True)
    area = world.area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    speeds, solid, total = speeds_of(area), area.solid, 0
    for (x, y), (u, v) in itertools.pairwise((x - area.x, y - area.y) for x, y in path):
        assert max(abs(x - u), abs(y - v)) == 1
        assert not (solid[y, x] or solid[v, u] or solid[y, u] or solid[v, x])
        total += math.hypot(x - u, y - v) * (1 / speeds[y, x] + 1 / speeds[v, u]) / 2
    return total


def best_time(world, start, goal, margin):
    rect = Rect(*start, 1, 1).union(Rect(*goal, 1, 1)).grown(margin)
    area = world.area(*rect)
    costs = np.where(area.solid, 0, np.rint(2**20 / speeds_of(area))).astype(int)
    path = cheapest_path(costs, *((x - rect.x, y - rect.y) for x, y in (start, goal)))
    return walking_time(world, [(x + rect.x, y + rect.y) for x, y in path])


def painted(symbol):
    """A world in which a function of x and y gives each tile's index in `SYMBOLS`."""
    return World(DRAWN, fields={"elevation": symbol})


WALL, ROAD, BOG, GRASS = 2, 3, 4, 5


def test_both_back_ends_give_the_same_paths_near_and_far():
    world, found = World(EVERYTHING), []
    start = world.spawn_point()
    goals = [world.nearest_open(start[0] + d, start[1] - d // 2) for d in (-300, -40, 9, 90, 260)]
    for name in "numpy", "numba":
        with kernels.use_backend(name):
            found.append([world.find_path(start, goal) for goal in goals])
    assert found[0] == found[1]
    assert sum(map(bool, found[0])) >= 3


def test_a_fast_biome_that_is_nowhere_near_costs_nothing():
    world = drawn(".", outside=".")  # its config has a road
    assert len(world.find_path((0, 0), (150, 40), limit=150)) == 151
    assert len(world.find_path((0, 0), (300, 100))) == 301


@pytest.mark.parametrize("offset", [20, 50])
def test_a_road_in_another_chunk_is_taken_if_it_pays(offset):
    world = painted(lambda x, y: np.where(y == 60 + offset, ROAD, GRASS))
    path = world.find_path((0, 60), (200, 60))
    assert walking_time(world, path) == pytest.approx(best_time(world, (0, 60), (200, 60), 70))
    assert (100, 60 + offset) in path


def test_a_road_met_on_a_long_way_round_is_taken():
    def ground(x, y):
        return np.where((x == 0) & (abs(y) < 150), WALL, np.where((x == 9) & (y > 70), ROAD, GRASS))

    world = painted(ground)
    path = world.find_path((-3, 10), (3, 10), limit=200_000)
    assert walking_time(world, path) == pytest.approx(best_time(world, (-3, 10), (3, 10), 170))


def roads_and_bogs(x, y):
    roads = ((x + y // 5) % 100 == 30) | ((y - x // 7) % 100 == 60)
    return np.where(roads, ROAD, np.where((x // 37 + y // 23) % 3 == 0, BOG, GRASS))


def thin_walls_with_far_gates(x, y):
    gate = abs(y - np.where(x // 300 % 2, 220, -170)) < 1
    slanted = (abs(x + y - 1050) < 1) & (y > 0) & (y < 200)
    return np.where(((x % 300 == 203) & ~gate & (abs(y) < 600)) | slanted, WALL, GRASS)


@pytest.mark.parametrize("ground", [roads_and_bogs, thin_walls_with_far_gates])
def test_a_journey_is_within_a_twentieth_of_the_best(ground):
    world, ends = painted(ground), ((0, 0), (1200, 90))
    path = world.find_path(*ends)
    assert (path[0], path[-1]) == ends
    assert walking_time(world, path) < 1.05 * best_time(world, *ends, 300)


def test_fast_ground_that_leads_nowhere_does_not_make_a_search_give_up():
    specks = painted(lambda x, y: np.where((x * 7 + y * y * 3) % 50 == 0, ROAD, GRASS))
    assert walking_time(specks, specks.find_path((0, 0), (200, 200))) <= 200 * math.sqrt(2)
    stripes = painted(lambda x, y: np.where(y % 50 == 0, ROAD, GRASS))
    assert walking_time(stripes, stripes.find_path((0, 0), (0, 700), limit=8000)) < 700


def test_a_journey_follows_edits():
    world = drawn(".", outside=".")
    assert len(world.find_path((0, 0), (500, 0))) == 501
    for y in range(-150, 151):
        world.set_biome(256, y, "wall")
    assert walking_time(world, world.find_path((0, 0), (500, 0))) < 1.05 * (500 + 302 * 0.415)


def test_a_maze_too_fine_for_cells_is_searched_tile_by_tile():
    # Each cell's largest piece is a closed room, beside a lane one tile wide.
    world = painted(
        lambda x, y: np.where((y == 0) | ((y % 8 > 1) & (y % 8 < 7) & (x % 8 > 0)), GRASS, WALL)
    )
    assert world.find_path((0, 0), (400, 0)) == [(x, 0) for x in range(401)]


@pytest.mark.parametrize("x", [20, 63, 64])
@pytest.mark.parametrize(("size", "gate"), [(1, 0), (2, 10), (3, 21), (4, 31)])
def test_a_wide_body_takes_the_nearest_gate_that_it_fits(x, size, gate):
    gaps = [0, 10, 11, 20, 21, 22, 30, 31, 32, 33]
    world = painted(lambda u, v: np.where((u == x) & ~np.isin(v, gaps), WALL, GRASS))
    path = world.find_path((x - 6, 0), (x + 6, 0), size=size)
    assert [v for u, v in path if u == x] == [gate]
    assert world.nearest_open(x + 0.5, 0.5, size=size)[0] == x + [0, 1, -2, 2][size - 1]


@pytest.mark.parametrize("x", [20, 63, 64, 127])
def test_a_movers_function_sees_across_the_borders_of_chunks(x):
    def fat(area):
        solid = np.pad(area.solid, 1)
        return np.any([solid[j:, i:][: area.height, : area.width] for j, i in np.ndindex(3, 3)], 0)

    world = painted(lambda u, v: np.where((u == x) & (v != 20) & (abs(v - 30) > 2), WALL, GRASS))
    ends = (x - 6, 20), (x + 6, 20)
    assert world.find_path(*ends, mover=fat) == world.find_path(*ends, size=3)
    for u in x - 1, x + 1:
        assert abs(world.nearest_open(u + 0.5, 0.5, mover=fat)[0] - x) == 2


def test_a_movers_function_is_asked_again_for_each_search():
    world, closed = drawn(".", outside="."), []

    def mover(area):
        return np.full(area.solid.shape, bool(closed))

    assert world.find_path((0, 0), (3, 0), mover=mover)
    closed.append(True)
    assert world.find_path((0, 0), (3, 0), mover=mover) is None


def test_beside_ends_next_to_the_goal_and_never_reaches_between_corners():
    world = drawn(".", outside=".")
    world.place_object("oak", 5, 0)
    assert world.find_path((0, 0), (5, 0)) is None
    assert world.find_path((0, 0), (5, 0), beside=True) == [(x, 0) for x in range(5)]
    assert world.find_path((4, 1), (5, 0), beside=True) == [(4, 1)]
    assert world.find_path((0, 0), (5, 0), beside=True, size=3)[-1] == (3, 0)
    assert world.find_path((9, 0), (5, 0), beside=True, size=2)[-1] == (6, 0)
    assert drawn(".#  ##").find_path((0, 1), (1, 0), beside=True) is None


TOWN = {
    "biomes": [{"name": "grass"}, {"name": "sea", "natural": False, "water": True, "solid": True}],
    "floors": [{"name": "bridge", "speed": 3}],
    "objects": [{"name": "barn", "natural": False, "solid": True, "footprint": [5, 4]}],
}


def test_beside_a_building_means_beside_any_of_it():
    world = World(TOWN)
    world.place_object("barn", 62, 0)
    assert world.find_path((75, 2), (62, 0), beside=True)[-1] == (67, 2)
    assert not {(x, 1) for x in range(62, 67)} & {*world.find_path((75, 1), (55, 1))}


def test_floors_bridge_water_and_set_the_speed():
    world = World(TOWN)
    for y in range(-40, 41):
        world.set_biome(10, y, "sea")
    assert len(world.find_path((0, 0), (20, 0))) > 80
    for x in range(21):
        world.set_floor(x, 2, "bridge")
    assert {(x, 2) for x in range(3, 18)} <= {*world.find_path((0, 0), (20, 0))}


def test_a_stage_finds_paths_with_the_same_arguments():
    class Scout(Stage):
        name, reach = "scout", 0

        def plan(self, region):
            found.append(region.find_path((5, 5), (20, 5), size=3, beside=True))
            found.append(region.find_path((0, 5), (20, 5), size=3))  # it would stick out

    found = []
    World(TOWN, stages=[Scout()]).features(0, 0, 1, 1)
    assert found == [[(x, 5) for x in range(5, 19)], None]


@pytest.mark.parametrize("diagonals", ["clear", "any", "none"])
@pytest.mark.parametrize("costs", [(0, 1, 1, 3, 9), (0, 1, 5000, 2**27, 2**27)])
def test_the_cheapest_path_over_an_array_is_that_of_a_plain_dijkstra(backend, diagonals, costs):
    grid = np.random.default_rng(3).choice(costs, (20, 70))
    grid[9:12, 60:63] = 1

    def cost(a, b):
        corners = grid[a[1], b[0]] and grid[b[1], a[0]]
        allowed = {"clear": corners, "any": True, "none": a[0] == b[0] or a[1] == b[1]}[diagonals]
        return allowed and grid[b[::-1]] and math.dist(a, b) * (grid[a[::-1]] + grid[b[::-1]])

    best, waiting = {}, [(0, (61, 10))]
    while waiting:
        time, tile = heapq.heappop(waiting)
        if best.setdefault(tile, time) is time:
            for other in Rect.around(*tile, 1).overlap(Rect(0, 0, 70, 20)).points():
                if other not in best and (step := cost(tile, other)):
                    heapq.heappush(waiting, (time + step, other))
    for goal in itertools.product(range(0, 70, 23), range(0, 20, 6)):
        path = cheapest_path(grid, (61, 10), goal, diagonals=diagonals)
        assert (path is not None) == (goal in best)
        if path:
            steps = [cost(*step) for step in itertools.pairwise(path)]
            assert all(steps)
            assert sum(steps) == pytest.approx(best[goal])


@pytest.mark.parametrize(
    ("costs", "options", "words"),
    [
        ([[1.5, 1]], {}, "whole numbers, got float64"),
        ([1, 1], {}, "2-D"),
        ([[1, -1]], {}, "from 0 to 2\\^27, got -1"),
        ([[1], [1]], {}, "goal must be an \\(x, y\\) inside the 1×2"),
        ([[1, 1]], {"diagonals": "some"}, "got 'some'"),
    ],
)
def test_bad_costs_are_named(costs, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        cheapest_path(costs, (0, 0), (1, 0), **options)
