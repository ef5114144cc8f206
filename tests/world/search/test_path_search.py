import gc
import itertools
import random
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from procgen import World
from tests.terrain.test_paths import SPEEDS, dijkstra, step_time
from tests.world.worlds import EVERYTHING, drawn

ROOM = "#####  #...#  #...#  #...#  #####"


def wall(world, x, ys, biome="wall"):
    for y in ys:
        world.set_biome(x, y, biome)


def ending(world, *ends, **options):
    search = world.search_path(*ends, **options)
    assert search.status == "searching"
    assert search.finish() == search.path == world.find_path(*ends, **options)
    return search.status


def test_a_search_says_how_it_ended(backend):
    world = drawn(ROOM, outside=".")
    wall(world, 30, range(-50, 51))
    assert ending(world, (10, 0), (40, 0)) == "found"
    assert ending(world, (10, 0), (40, 0), limit=100) == "gave up"
    assert ending(world, (10, 0), (10**9, 0)) == "gave up"
    assert ending(world, (10, 0), (0, 0)) == "no way"
    for ends in itertools.permutations([(2, 2), (-20, 9)]):
        assert ending(world, *ends) == ending(world, *ends, limit=100) == "no way"
    assert ending(world, (-900, 0), (2, 2)) == ending(world, (2, 2), (-900, 0)) == "no way"


@pytest.mark.parametrize("distance", [60, 330])
def test_a_search_in_steps_finds_the_same_path(distance):
    world = World(EVERYTHING)
    start = world.spawn_point()
    goal = world.nearest_open(start[0] - distance, start[1])
    search, steps = World(EVERYTHING).search_path(start, goal), 0
    while not search.advance(0):
        assert search.path is None
        steps += 1
    assert steps > 10
    assert search.path
    assert search.path == world.find_path(start, goal)
    assert search.advance()


@pytest.mark.parametrize("change", ["edit", "reload"])
def test_a_path_is_open_when_it_is_found_whatever_changed_meanwhile(change):
    for steps in itertools.count(1):
        world = drawn(".", outside=".")
        search = world.search_path((0, 0), (100, 0))
        if any(search.advance(0) for _ in range(steps)):
            break
        if change == "reload":
            world.reload()
        wall(world, 5, range(-3, 4))
        assert search.finish() == world.find_path((0, 0), (100, 0))
    assert steps > 3


def test_a_stream_of_edits_does_not_keep_a_search_from_ending():
    for goal, status in ((100, 9), "found"), ((2, 2), "no way"):
        world = drawn(ROOM, outside=".")
        search = world.search_path((10, 9), goal)
        for _ in range(1000):
            world.set_biome(20, 30, "bog")
            search.advance(0)
        assert search.status == status


def test_a_search_can_go_on_after_its_movers_function_raised():
    calls = itertools.count()

    def mover(area):
        if not next(calls):
            raise KeyError("not ready")
        return area.solid

    search = drawn("...").search_path((0, 0), (2, 0), mover=mover)
    with pytest.raises(KeyError):
        search.finish()
    assert search.finish() == [(0, 0), (1, 0), (2, 0)]


def test_an_edit_in_the_next_chunk_stops_a_wide_body():
    world = drawn(".", outside=".")
    assert world.find_path((50, 0), (63, 0), size=3)
    world.set_biome(64, 0, "wall")
    assert world.find_path((50, 0), (63, 0), size=3) is None


def test_each_thread_sees_its_own_edits_at_once():
    world = drawn(".", outside=".")

    def open_and_shut(y):
        for turn in range(40):
            world.set_biome(9, y, "wall" if turn % 2 else "grass")
            assert (world.find_path((5, y), (9, y)) is None) == turn % 2

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(open_and_shut, range(10, 50, 10)))
    finally:
        sys.setswitchinterval(interval)


def test_what_searches_keep_goes_with_the_world():
    world = drawn("...")
    world.find_path((0, 0), (2, 0))
    tiles = weakref.ref(world._tiles)
    del world
    gc.collect()
    assert tiles() is None


def test_a_field_gives_the_times_and_steps_of_a_plain_dijkstra(backend):
    rng = random.Random(5)
    rows = ["".join(rng.choices("~#-=,.", (1, 3, 2, 2, 2, 5), k=80)) for _ in range(12)]
    speeds = {(x, y): SPEEDS[c] for y, r in enumerate(rows) for x, c in enumerate(r) if c in SPEEDS}
    goal = min(speeds, key=lambda tile: abs(tile[0] - 60) + abs(tile[1] - 6))
    field, best = drawn(" ".join(rows[::-1])).distance_field(goal), dijkstra(speeds, goal)
    assert len(best) > 300
    assert field.next_step(*goal) == goal
    for tile in rng.sample(list(itertools.product(range(80), range(12))), 960):
        if tile not in best:
            assert field.next_step(*tile) is field.distance(*tile) is field.path(*tile) is None
        elif tile != goal:
            step, path = field.next_step(*tile), field.path(*tile)
            assert field.distance(*tile) == pytest.approx(best[tile])
            assert best[step] + step_time(speeds, tile, step) == pytest.approx(best[tile])
            assert (*path[:2], path[-1]) == (tile, step, goal)


def test_a_field_follows_edits_reloads_and_its_goal():
    world = drawn(".", outside=".")
    field = world.distance_field((0, 0), radius=20)
    assert (field.distance(20.5, 0.5), field.distance(21, 0)) == (20, None)
    wall(world, 5, range(-20, 21))
    assert field.next_step(10, 0) is None  # the way round is beyond the radius
    world.set_biome(5, 0, "grass")
    assert field.distance(10, 0) == 10
    field.goal = 12.5, 0.5
    assert (field.goal, field.next_step(10, 0)) == ((12, 0), (11, 0))
    slow = [{"name": "grass", "speed": 0.5}, {"name": "wall", "natural": False}]
    world.reload({"biomes": slow})
    assert field.distance(10, 0) == 4


def test_a_field_is_not_worked_out_again_for_a_far_edit_or_the_same_goal():
    world, asked = drawn(".", outside="."), []
    field = world.distance_field((30, 30), radius=9, mover=lambda a: asked.append(a) or a.solid)
    field.next_step(35, 35)
    world.set_biome(500, 0, "wall")
    field.goal = 30.9, 30.1
    field.next_step(35, 35)
    assert len(asked) == 1
    field.refresh()
    field.next_step(35, 35)
    assert len(asked) == 2


def test_a_field_leads_a_wide_body_to_beside_a_tree():
    world = drawn(".", outside=".")
    world.place_object("oak", 0, 0)
    assert world.distance_field((0, 0)).next_step(5, 0) is None
    assert world.distance_field((0, 0), beside=True, size=3).path(5, 0)[-1] == (2, 0)


@pytest.mark.parametrize("options", [{"radius": 513}, {"size": 33}, {"mover": "fish"}])
def test_a_bad_argument_for_a_field_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        drawn(".").distance_field((0, 0), **options)
