import numpy as np
import pytest

from procgen import World
from procgen.terrain.plans import finish
from procgen.terrain.stages.biomes import despeckle
from procgen.units import Rect
from tests.terrain.worlds import hills, lone_tiles


def test_first_match_wins_with_below_exclusive_and_above_inclusive():
    biomes = [
        {"name": "low", "below": 1},
        {"name": "laid", "natural": False},
        {"name": "high", "above": 3},
        {"name": "band", "when": {"elevation": {"above": 2, "below": 5}}},
        {"name": "rest"},
        {"name": "shadowed", "above": 0},
    ]
    area = hills(fields={"elevation": "x"}, biomes=biomes).area(0, 0, 5, 1)
    assert area.biomes.tolist() == [[0, 4, 3, 2, 2]]


@pytest.mark.parametrize("percent", [0, 2, 35, 50, 97.5, 100])
@pytest.mark.parametrize("noise", [{"octaves": 5}, {"noise": "cellular", "fractal": "ridged"}])
def test_a_share_comes_true_within_a_point_and_a_half(percent, noise):
    biomes = [{"name": "low", "below": f"{percent}%"}, {"name": "rest"}]
    world = hills(seed=f"share {percent}", fields={"elevation": noise}, biomes=biomes).terrain
    x, y = np.random.default_rng(1).integers(-(10**8), 10**8, (2, 65_536))
    measured = 100 * (world.thresholds.biomes(world.fields.at(x, y)) == 0).mean()
    assert abs(measured - percent) <= (0 if percent in (0, 100) else 1.5)


@pytest.mark.parametrize("preset", ["default", "swamp", "caves"])
def test_a_probe_that_skips_fields_finds_the_same_water(preset):
    world = World(preset, 3).terrain
    x, y = np.random.default_rng(1).integers(-(10**6), 10**6, (2, 50, 100))
    fields = world.fields.at(x, y)
    elevation, wet = finish(world.thresholds.probe(x, y))
    is_water = np.array([biome.water for biome in world.config.biomes])
    assert 0 < wet.mean() < 1
    np.testing.assert_array_equal(wet, is_water[world.thresholds.biomes(fields)])
    np.testing.assert_array_equal(elevation, fields["elevation"])


def test_despeckling_changes_lone_tiles_only_and_makes_none():
    keys = {"fields": {"elevation": {"scale": 12, "octaves": 4}}}
    rect = Rect(-100, -100, 200, 200)
    before = hills(**keys).area(*rect).biomes
    after = hills(**keys, despeckle=True).area(*rect).biomes
    assert lone_tiles(before).sum() > 50
    assert not lone_tiles(after).any()
    np.testing.assert_array_equal((before != after)[1:-1, 1:-1], lone_tiles(before))


def test_a_speck_of_land_on_the_coast_stays_land():
    sea, beach, grass = 0, 1, 2
    biomes = np.zeros((5, 5), np.uint8)
    biomes[3:] = grass
    biomes[2, 2] = beach
    despeckle(biomes, np.array([True, False, False]), np.zeros((5, 5), bool))
    assert biomes[2].tolist() == [sea, sea, grass, sea, sea]
