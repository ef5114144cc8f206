import math
from dataclasses import replace

import numpy as np
import pytest

from procgen import World
from procgen.terrain.stages import rivers
from procgen.units import WORLD_LIMIT
from procgen.world.search import locate
from tests.world.worlds import DRAWN, EVERYTHING, MEADOW, drawn, spy_on_generation, tiles_of

NEAR = [(0, 0), (-65, 40), (70, -3)]


@pytest.fixture(scope="module")
def world():
    return World(EVERYTHING, seed=3)


@pytest.fixture(scope="module")
def ground(world):
    return world.area(-250, -250, 500, 500)


def by_distance(found, near):
    return sorted(found, key=lambda t: ((t[0] - near[0]) ** 2 + (t[1] - near[1]) ** 2, t[1], t[0]))


@pytest.mark.parametrize("name", ["sea", "cliff", "forest", "river", "mud", "wall"])
def test_the_nearest_tile_of_a_biome_is_found(world, ground, name):
    found = tiles_of(world, ground, name)
    for near in NEAR:
        assert world.locate(name, near) == by_distance(found, near)[0]


@pytest.mark.parametrize("name", ["oak", "boulder", "chest"])
def test_the_nearest_object_is_found(world, ground, name):
    found = [(x, y) for kind, x, y in ground.objects if kind == name]
    for near in NEAR:
        assert world.locate(name, near) == by_distance(found, near)[0]


def test_structures_come_in_order_as_those_found_are_excluded(monkeypatch, world, ground):
    centers = [ruin.rect.middle for ruin in world.features(*ground.rect, kind="structure")]
    calls, found = spy_on_generation(monkeypatch, world), []
    for _ in range(6):
        found.append(list(world.locate("ruin", (5.5, 5.5), exclude=found)))
    assert [tuple(tile) for tile in found] == by_distance(centers, (5, 5))[:6]
    assert calls == []
    assert tiles_of(world, world.area(found[0][0] - 3, found[0][1] - 3, 7, 7), "wall")


def test_the_radius_is_a_true_circle():
    world = drawn("=", outside=".")
    assert world.locate("road", (30, 40), radius=50) == (0, 0)
    assert world.locate("road", (30, 40), radius=49.9) is None
    assert world.locate("road", radius=0) == (0, 0)


def test_one_tile_is_found_at_the_edge_of_the_exact_radius():
    assert drawn("...=", outside=".").locate("road", (3, -512)) == (3, 0)


def test_a_far_patch_is_found_by_generating_little_and_caching_nothing(monkeypatch):
    def elevation(x, y):
        return np.where((abs(x + 3003) < 5) & (abs(y - 1500) < 5), 3, 5)

    world = World(DRAWN, fields={"elevation": elevation})
    calls = spy_on_generation(monkeypatch, world)
    assert world.locate("road") == (-2999, 1496)
    assert len(calls) == 1
    world.biome_at(-2999, 1496)
    assert len(calls) == 2


def test_edits_count():
    world = World(MEADOW)
    x, y = first = world.locate("oak")
    second = world.locate("oak", exclude=[first])
    world.remove_object(("oak", x, y))
    assert world.locate("oak") == second != first
    assert world.locate("chest", radius=1000) is None
    world.place_object("chest", 901, -3)
    world.set_biome(-2001, 5, "canal")
    assert (world.locate("chest"), world.locate("canal")) == ((901, -3), (-2001, 5))
    world.set_biome(0, 0, "road")
    assert world.locate("grass") == (0, -1)


def test_what_the_last_pass_adds_counts():
    def finish(area):
        x = area.x + area.step * np.arange(area.width)
        area.biomes[:, (x > 700) & (x < 720)] = 1
        return replace(area, objects=[("chest", 30, 31)])

    world = World({**MEADOW, "objects": MEADOW["objects"][1:]}, finish=finish)
    assert (world.locate("road"), world.locate("chest")) == ((701, 0), (30, 31))


def test_a_search_for_what_is_nowhere_is_bounded(monkeypatch):
    monkeypatch.setattr(locate, "MAX_SQUARES_READ", 5)
    monkeypatch.setattr(locate, "MAX_SQUARES_SEEN", 300)
    monkeypatch.setattr(locate, "MAX_SITES", 50)
    never = {"name": "fern", "spacing": 1, "density": 1e-12}
    hut = {"name": "hut", "layout": ".", "spacing": 8, "density": 0}
    world = World({**MEADOW, "objects": [never], "structures": [hut]})
    calls = spy_on_generation(monkeypatch, world)
    assert [world.locate(name, radius=1e300) for name in ("fern", "road", "hut")] == [None] * 3
    assert len(calls) <= 5


def test_rivers_are_sought_only_so_far(monkeypatch):
    monkeypatch.setattr(rivers, "_SEARCH_NODES", 16)
    world = World({**MEADOW, "rivers": {"biome": "canal", "spacing": 8}})
    asked, find = [], world.terrain.features_of
    monkeypatch.setattr(world.terrain, "features_of", lambda *call: asked.append(1) or find(*call))
    assert world.locate("canal") is None
    assert 0 < len(asked) <= 9


def test_a_search_stays_inside_the_world():
    corner = WORLD_LIMIT, -WORLD_LIMIT
    x, y = World(MEADOW).locate("oak", corner)
    assert corner[0] - 9 < x <= corner[0]
    assert corner[1] <= y < corner[1] + 9


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"name": "riun"}, ValueError, "Did you mean 'ruin'"),
        ({"name": "oak", "near": 5}, TypeError, r"near must be a pair \(x, y\), got 5"),
        ({"name": "oak", "near": (math.nan, 0)}, ValueError, "finite"),
        ({"name": "oak", "radius": -1}, ValueError, "radius must not be negative"),
        ({"name": "oak", "exclude": (1, 2)}, TypeError, "each of exclude must be a pair"),
    ],
)
def test_a_bad_argument_is_named(world, arguments, error, words):
    with pytest.raises(error, match=words):
        world.locate(**arguments)


def test_after_a_preload_of_a_structure_locating_it_has_no_slow_work_left(monkeypatch):
    world = World(EVERYTHING)
    assert len(list(world.preload(410, 410, 181, 181, structure="ruin"))) > 1
    monkeypatch.setattr(locate, "finish", at_once)
    found = world.locate("ruin", near=(500, 500), radius=90)
    monkeypatch.undo()
    assert found and found == World(EVERYTHING).locate("ruin", near=(500, 500), radius=90)
    with pytest.raises(ValueError, match="ruin"):
        world.preload(0, 0, 9, 9, structure="riun")


def at_once(steps):
    with pytest.raises(StopIteration) as end:
        next(steps)
    return end.value.value
