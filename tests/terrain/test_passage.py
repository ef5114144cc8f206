import itertools

import numpy as np
import pytest

from procgen import World
from procgen.terrain.passage import blocked
from procgen.units import WORLD_LIMIT
from tests.world.worlds import EVERYTHING, drawn, spy_on_generation


@pytest.mark.parametrize(
    ("mover", "expected"),
    [("walker", "x-x-x-x"), ("boat", "--xxxxx"), ("sight", "--x-x-x")],
)
def test_each_mover_is_stopped_by_its_own_things(mover, expected):
    world = drawn("~-#...-")
    world.place_object("oak", 4, 0)
    world.place_object("fern", 5, 0)
    world.place_object("oak", 6, 0)
    mask = blocked(world.area(0, 0, 7, 1), mover)
    assert "".join("x" if stopped else "-" for stopped in mask[0]) == expected


def test_a_walker_is_stopped_exactly_where_an_area_is_solid():
    area = World(EVERYTHING).area(-100, -100, 200, 200)
    assert (blocked(area) == area.solid).all()


@pytest.mark.parametrize(
    ("mover", "words"),
    [("fish", "'boat'.*got 'fish'"), (lambda area: True, "one truth value a tile")],
)
def test_a_bad_mover_is_named(mover, words):
    with pytest.raises(ValueError, match=words):
        blocked(drawn(".").area(0, 0, 2, 2), mover)


@pytest.mark.parametrize("mover", ["walker", "boat"])
def test_the_nearest_open_tile_is_the_nearest(mover):
    world = World(EVERYTHING, seed=3)
    area = world.area(-200, -200, 400, 400)
    rows, columns = (~blocked(area, mover)).nonzero()
    for x, y in itertools.product((-64.2, -30.6, 0.1, 63.9), (-50.3, -0.4, 20.7, 70.5)):
        found = world.nearest_open(x, y, mover=mover)
        least = ((columns - 199.5 - x) ** 2 + (rows - 199.5 - y) ** 2).min()
        assert (found[0] + 0.5 - x) ** 2 + (found[1] + 0.5 - y) ** 2 == pytest.approx(least)


def test_an_open_tile_is_its_own_nearest_even_on_its_edge():
    assert drawn("...").nearest_open(1.0, 0.0, radius=0) == (1, 0)


def test_a_narrow_float_far_from_the_origin_finds_the_same_tile():
    world, far = World(EVERYTHING, seed=3), 2.0**31
    for x in far, far + 256, far + 512:
        for mover in "walker", "boat":
            expected = world.nearest_open(x, far, mover=mover)
            assert world.nearest_open(np.float32(x), np.float32(far), mover=mover) == expected


def test_the_search_for_open_ground_ends_at_its_radius(monkeypatch):
    world = drawn(".", outside="~")
    calls = spy_on_generation(monkeypatch, world)
    assert world.nearest_open(100.5, 0.5, radius=99.9) is None
    assert len(calls) <= 16
    assert world.nearest_open(100.5, 0.5, radius=100) == (0, 0)
    assert world.nearest_open(WORLD_LIMIT, -WORLD_LIMIT, radius=70) is None
