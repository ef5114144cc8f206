import numpy as np
import pytest

from procgen import World
from procgen.config import load_config
from procgen.terrain.pipeline import PIECE_SIDE
from procgen.terrain.plans import finish
from procgen.units import Rect
from tests.terrain.worlds import FAR, HILLS, all_land, hills


@pytest.mark.parametrize("corner", [(-7, -3), (FAR, -FAR)])
@pytest.mark.parametrize("step", [1, 5])
def test_scattered_lookups_equal_the_grid(corner, step):
    world = all_land(fields={"a": {"scale": 9}, "elevation": "a * 2 + floor(x / 3) - floor(x / 3)"})
    grid = world.area(*corner, 12, 7, step).fields
    y, x = np.mgrid[:7, :12] * step
    for name, values in world.terrain.fields.at(x + corner[0], y + corner[1]).items():
        np.testing.assert_array_equal(values, grid[name])


def test_formulas_and_game_functions_see_tile_coordinates():
    fields = {"elevation": "x + 10 * y", "own": {"external": True}, "flat": "3"}
    config = load_config({"fields": fields, "biomes": [{"name": "land"}]})
    values = World(config, fields={"own": lambda x, y: x * y}).area(-1, 2, 2, 2, 3).fields
    assert values["elevation"].tolist() == [[19, 22], [49, 52]]
    assert values["own"].tolist() == [[-2, 4], [-5, 10]]
    assert values["flat"].tolist() == [[3, 3], [3, 3]]


def test_a_field_follows_its_salt_and_not_its_place():
    def field(name, **fields):
        return all_land(fields=fields).area(0, 0, 16, 16).fields[name]

    rain = field("rain", rain={"scale": 8})
    np.testing.assert_array_equal(rain, field("rain", wind={"scale": 8}, rain={"scale": 8}))
    np.testing.assert_array_equal(rain, field("wet", wet={"scale": 8, "salt": "rain"}))
    assert (rain != field("wet", wet={"scale": 8})).any()


def test_a_large_rectangle_has_only_the_fields_that_were_asked_for():
    terrain = hills(fields=HILLS | {"wanted": "x", "other": "y"}).terrain
    area = finish(terrain.generating(Rect(0, 0, PIECE_SIDE + 1, 2), fields=["wanted"]))
    assert set(area.fields) == {"elevation", "wanted"}
    assert area.fields["wanted"][0].tolist() == list(range(PIECE_SIDE + 1))
