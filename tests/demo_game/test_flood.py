import numpy as np
import pytest

from demo_game.rules.flood import Flood
from procgen import World
from procgen.terrain.plans import finish
from tests.demo_game.worlds import coast


def reaches(flood, tile):
    return finish(flood.reaches(tile))


def test_it_agrees_with_find_path_in_a_maze_of_cliffs_deep_water_and_boulders():
    world = World(
        {
            "fields": {"elevation": {"scale": 9}, "out": "max(abs(x), abs(y))"},
            "biomes": [
                {"name": "rim", "when": {"out": {"above": 80}}, "solid": True},
                {"name": "sea", "below": "25%", "water": True, "solid": True},
                {"name": "cliff", "above": "62%", "solid": True},
                {"name": "grass"},
            ],
            "objects": [{"name": "boulder", "biomes": ["sea", "grass"], "solid": True}],
        }
    )
    rng, answers = np.random.default_rng(0), []
    for start in rng.integers(-75, 75, (5, 2)).tolist():
        start = world.nearest_open(*start, mover="sight")
        flood = Flood(world, start)  # one for many questions
        for goal in map(tuple, rng.integers(-80, 80, (8, 2)).tolist()):
            answers.append(reaches(flood, goal))
            assert answers[-1] == bool(world.find_path(start, goal, mover="sight"))
    assert 8 < sum(answers) < 32


@pytest.mark.parametrize("x", [-40, 40], ids=["at sea", "on land"])
def test_solid_objects_that_touch_at_their_corners_are_a_wall(x):
    world = World(coast())
    for dx, dy in (1, 0), (0, 1), (-1, 0):
        world.place_object("boulder", x + dx, dy)
    assert reaches(Flood(world, (0, 0)), (x, 0))
    world.place_object("boulder", x, -1)
    assert not reaches(Flood(world, (0, 0)), (x, 0))


def test_it_crosses_as_far_as_the_compass_looks():
    assert reaches(Flood(World(coast()), (0, 0)), (-1060, 1060))


def test_it_gives_up_at_an_endless_wall():
    config = coast()
    config["biomes"].insert(0, {"name": "wall", "above": 100, "below": 102, "solid": True})
    assert not reaches(Flood(World(config), (0, 0)), (200, 0))
