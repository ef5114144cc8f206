import gc
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import World, WorldObject
from procgen.units import Rect
from procgen.world.storage import changes, chunks
from tests.world.worlds import EVERYTHING, MEADOW, contents, number, spy_on_generation, tiles_of

KIND = {"grass": "land", "road": "land", "canal": "water", "wall": "wall"}


@pytest.fixture
def world():
    return World(MEADOW)


@pytest.fixture
def oak(world):
    return next(iter(world.chunk(0, 0).objects))


def standing(world, x, y):
    """The name of a tile's object, on which every way of asking must agree."""
    size = world.chunk_size
    in_chunk = [o for o in world.chunk(x // size, y // size).objects if (o.x, o.y) == (x, y)]
    found = world.object_at(x, y)
    assert list(world.area(x, y, 1, 1).objects) == in_chunk == ([found] if found else [])
    return found and found.name


def test_a_new_biome_shows_at_once_everywhere(world):
    before = world.chunk(-1, 0)
    world.set_biome(-2.5, 7.9, "canal")
    assert world.biome_at(-3, 7).name == "canal"
    assert world.chunk(-1, 0).depth[7, 61] == world.area(-3, 7, 1, 1).depth[0, 0] == 0.5
    assert before.depth[7, 61] == 0


@pytest.mark.parametrize(("biome", "left"), [("road", "oak"), ("canal", None), ("wall", None)])
def test_a_tree_outlasts_only_a_change_to_other_open_land(world, oak, biome, left):
    world.set_biome(oak.x, oak.y, biome)
    assert standing(world, oak.x, oak.y) == left
    world.set_biome(oak.x, oak.y, "grass")
    assert standing(world, oak.x, oak.y) == left


def test_a_felled_tree_no_longer_blocks(world, oak):
    assert world.chunk(0, 0).solid[oak.y, oak.x]
    world.remove_object(oak)
    assert not world.chunk(0, 0).solid[oak.y, oak.x]
    with pytest.raises(ValueError, match=rf"no 'oak' stands on tile \({oak.x}, {oak.y}\)"):
        world.remove_object(oak)


def test_a_placed_object_replaces_the_one_there_for_good(world, oak):
    chest = world.place_object("chest", oak.x, oak.y)
    assert chest == WorldObject("chest", oak.x, oak.y) == world.object_at(oak.x, oak.y)
    world.remove_object(chest)
    assert standing(world, oak.x, oak.y) is None


def test_a_filled_river_has_no_current_until_it_is_dug_again():
    world = World(EVERYTHING, seed=3)
    x, y = tiles_of(world, world.area(-100, -100, 200, 200), "river")[0]
    current = world.area(x, y, 1, 1).flow.copy()
    assert current.any()
    world.set_biome(x, y, "grass")
    assert not world.area(x, y, 1, 1).flow.any()
    world.set_biome(x, y, "shallows")
    assert (world.area(x, y, 1, 1).flow == current).all()


tiles = st.tuples(st.integers(-2, 1), st.integers(-2, 1))
actions = st.tuples(st.sampled_from([*KIND, "oak", "fern", "remove"]), tiles)


@given(st.lists(actions, min_size=10, max_size=50))
def test_any_run_of_edits_equals_the_same_run_on_a_plain_grid(script):
    world, rect = World(MEADOW, chunk_size=3), Rect(-2, -2, 4, 4)
    ground = dict.fromkeys(rect.points(), "grass")
    things = {(o.x, o.y): o.name for o in world.area(*rect).objects}
    for action, tile in script:
        if action in KIND:
            world.set_biome(*tile, action)
            if KIND[ground[tile]] != KIND[action]:
                things.pop(tile, None)
            ground[tile] = action
        elif action != "remove":
            things[tile] = world.place_object(action, *tile).name
        elif tile in things:
            world.remove_object((things.pop(tile), *tile))
        assert standing(world, *tile) == things.get(tile)
    area = world.area(*rect)
    assert [world.biomes[each].name for each in area.biomes.flat] == list(ground.values())
    assert list(area.objects) == [(things[t], *t) for t in rect.points() if t in things]


def test_edits_outlive_unloading(monkeypatch, oak):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 0)
    world = World(MEADOW)  # a cache takes its budget when it is made
    world.remove_object(oak)
    world.set_biome(9, 9, "wall")
    world.place_object("chest", 20, 20)
    before = world.chunk(0, 0)
    for cx in range(1, 8):
        world.chunk(cx, 0)
    assert world.chunk(0, 0) is not before
    assert contents(world.chunk(0, 0)) == contents(before)


@pytest.mark.parametrize("step", [2, 7, 32, 45])
def test_an_overview_shows_the_edits_on_its_samples(world, step):
    for x, y in np.random.default_rng(step).integers(-100, 100, (9000, 2)).tolist():
        world.set_biome(x, y, "road")
    world.place_object("chest", -91 + step, -83)
    world.place_object("chest", -90 + step, -83)
    count = 170 // step
    overview, close = world.area(-91, -83, count, count, step), world.area(-91, -83, 170, 170)
    assert (overview.biomes == close.biomes[::step, ::step][:count, :count]).all()
    assert (overview.biomes == number(world, "road")).any()
    assert list(overview.objects) == [("chest", -91 + step, -83)]
    assert overview.solid[0, 1]


def test_laying_biomes_generates_nothing(monkeypatch, world):
    calls = spy_on_generation(monkeypatch, world)
    for x in range(0, 10**9, 10**7):
        world.set_biome(x, -x, "canal")
    assert world.biome_at(10**7, -(10**7)).name == "canal"
    assert calls == []


def lines_run(work):
    count, before = 0, sys.gettrace()

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    gc.disable()  # or it may run the finalizers of earlier tests' worlds, whose lines would count
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
        gc.enable()
    return count


def test_an_edit_and_a_look_cost_the_same_however_many_edits_lie_elsewhere():
    def cost(others):
        world = World(MEADOW)
        world.chunk(0, 0)
        for index in range(others):
            world.set_biome(1000 + index * 40, 0, "road")
        return lines_run(lambda: (world.set_biome(1, 1, "road"), world.chunk(0, 0)))

    assert cost(5000) == cost(50)


def test_the_log_lists_each_changed_tile_once(world, oak):
    start = world.revision
    world.set_biome(-1, -1, "road")
    middle = world.revision
    world.remove_object(oak)
    world.place_object("chest", oak.x, oak.y)
    assert start < middle < world.revision
    assert world.changes_since(world.revision) == []
    assert world.changes_since(middle) == [Rect(oak.x, oak.y, 1, 1)]
    assert set(world.changes_since(start)) == {Rect(oak.x, oak.y, 1, 1), Rect(-1, -1, 1, 1)}


def test_the_log_says_everything_once_it_has_run_out(world):
    for x in range(changes.LOG_LENGTH + 1):
        world.set_biome(x, 0, "road")
    assert world.changes_since(0) is None
    assert len(world.changes_since(1)) == changes.LOG_LENGTH


def test_a_name_may_be_written_in_either_unicode_form():
    world = World({"biomes": [{"name": "grass"}, {"name": "caf\u00e9", "natural": False}]})
    world.set_biome(0, 0, "cafe\u0301")
    assert world.biome_at(0, 0).name == "caf\u00e9"


@pytest.mark.parametrize(
    ("edit", "error", "words"),
    [
        (lambda w: w.set_biome(0, 0, "Road"), ValueError, "unknown biome 'Road'. Did you mean 'r"),
        (lambda w: w.set_biome(0, 0, "oak"), ValueError, "unknown biome 'oak'"),
        (lambda w: w.set_biome(0, 0, 2), TypeError, "name must be text, got 2"),
        (lambda w: w.set_biome(2**41, 0, "road"), ValueError, "the world ends"),
        (lambda w: w.place_object("chets", 0, 0), ValueError, "Did you mean 'chest'"),
        (lambda w: w.place_object(0, 0, "chest"), TypeError, "in that order"),
        (lambda w: w.remove_object("oak"), TypeError, r"\(name, x, y\), got 'oak'"),
        (lambda w: w.remove_object(None), TypeError, "got None"),
        (lambda w: w.remove_object(("chest", 0, 0)), ValueError, "no 'chest' stands"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(world, edit, error, words):
    with pytest.raises(error, match=words):
        edit(world)
    assert world.revision == 0


@pytest.mark.parametrize(
    ("call", "arguments", "error", "words"),
    [
        ("place_object", ("ruin", 1, 2), ValueError, "that is a structure.*locate"),
        ("place_object", ("wall", 1, 2), ValueError, "that is a biome.*set_biome"),
        ("set_biome", (1, 2, "oak"), ValueError, "that is an object.*place_object"),
        ("remove_object", (("ruin", 1, 2),), ValueError, "that is a structure"),
        ("locate", ("moisture",), ValueError, "that is a field"),
        ("place_object", (1, 2, "oak"), TypeError, r"takes \(name, x, y\) in that order"),
        ("remove_object", ((1, 2, "oak"),), TypeError, r"\(name, x, y\) in that order"),
        ("set_biome", ("wall", 1, 2), TypeError, r"takes \(x, y, name\) in that order"),
        ("chunk", (10**5000, 0), ValueError, "the world ends"),
        ("biome_at", (10**5000, 0), ValueError, "x must be a finite number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mix_up_is_named_for_what_it_is(call, arguments, error, words):
    world = World(EVERYTHING)
    with pytest.raises(error, match=words):
        getattr(world, call)(*arguments)
    assert world.revision == 0
