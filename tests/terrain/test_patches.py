import numpy as np
import pytest

from procgen import ConfigError, World, kernels
from procgen.terrain.thresholds import spread_points
from procgen.units import Rect
from procgen.world.diagnosis.census import take_census
from procgen.world.diagnosis.explain import explain
from procgen.world.diagnosis.findings import warnings
from tests.terrain.worlds import BIOMES, FAR, HILLS, all_land, hills


def with_ore(make=hills, seed=1, *, more=(), **keys):
    return make(
        seed, fields={**HILLS, "ore": {"radius": [4, 9], "spacing": 40, **keys}}, **dict(more)
    )


@pytest.mark.parametrize("corner", [(-560, -540), (FAR, -FAR)])
@pytest.mark.parametrize("step", [1, 2, 11])
def test_a_tile_has_the_same_bits_however_it_is_asked_for(corner, step):
    y, x = np.mgrid[:120, :130] * step + np.array(corner[::-1])[:, None, None]
    found = []
    for backend in kernels.backend.BACKENDS:
        with kernels.use_backend(backend):
            fields = with_ore(biomes=["land", "sea"], above="8%", spacing=29).terrain.fields
            found += [fields.grid(Rect(*corner, 130, 120), step)["ore"], fields.at(x, y)["ore"]]
            best = np.unravel_index(found[0].argmax(), x.shape)
            assert fields.at(x[best], y[best])["ore"] == found[0][best] > 0.5
    assert len({values.tobytes() for values in found}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_field_is_its_features_and_they_are_on_suitable_ground(seed):
    world = with_ore(seed=seed, above="50%")
    area, covered = world.area(-600, -600, 700, 700), np.zeros((700, 700), bool)
    patches = world.features(*area.rect, kind="patch")
    assert len(patches) > 20 and len(set(patches)) == len(patches)
    half = world.terrain.thresholds.sample("elevation")[2**14]
    for patch in patches:
        covered[patch.bounds.overlap(area.rect).slices_in(area.rect)] = True
        center = world.area(patch.x, patch.y, 1, 1)
        assert center.fields["ore"] == 1 and center.fields["elevation"] >= half
        assert patch.name == "ore" and 4 <= patch.data["radius"] <= 9
    assert not area.fields["ore"][~covered].any()


def test_a_patch_has_its_radius_and_is_richest_in_the_middle():
    world = with_ore(all_land, radius=10, spacing=200, roughness=0)
    x, y = world.locate("ore")
    dy, dx = np.mgrid[-15:16, -15:16]
    expected = np.maximum(1 - (dx**2 + dy**2) / 100, 0)
    np.testing.assert_allclose(
        world.area(x - 15, y - 15, 31, 31).fields["ore"], expected, atol=1e-6
    )


def test_a_ragged_edge_strays_both_ways_and_keeps_about_the_area():
    world = with_ore(all_land, radius=10, spacing=200)
    distance = np.hypot(*np.mgrid[-17:18, -17:18])
    patches = world.features(0, 0, 1000, 1000)
    on = np.array([world.area(p.x - 17, p.y - 17, 35, 35).fields["ore"] > 0 for p in patches])
    assert on[:, distance > 12].any() and not on[:, distance < 8].all()
    assert on.sum() / len(patches) == pytest.approx(np.pi * 100, rel=0.15)


def test_density_thins_them_and_moves_none():
    every, some = ({*with_ore(all_land, density=d).features(0, 0, 2000, 2000)} for d in (1, 0.3))
    assert some < every and len(some) / len(every) == pytest.approx(0.3, abs=0.03)


def test_biomes_and_elevation_may_read_the_patches_that_stand_on_them():
    fields = {"hills": HILLS["elevation"], "pit": {"radius": 9, "spacing": 60, "above": "50%"}}
    biomes = [{"name": "mud", "when": {"pit": {"above": 0.9}}}, *BIOMES]
    world, plain = (
        hills(
            fields={**fields, "eroded": {"erode": "elevation"}, "elevation": height}, biomes=rules
        )
        for height, rules in (("hills - 5 * pit", biomes), ("hills", BIOMES))
    )
    patches = world.features(-400, -400, 800, 800)
    assert patches and patches == plain.features(-400, -400, 800, 800)
    assert {world.biome_at(patch.x, patch.y).name for patch in patches[:5]} == {"mud"}


def test_locate_finds_the_nearest_and_explain_names_it():
    world = with_ore(above="70%")
    nearest = min(p.x**2 + p.y**2 for p in world.features(-900, -900, 1800, 1800))
    x, y = world.locate("ore", near=(0, 0))
    assert x * x + y * y == nearest and world.locate("patch", near=(0, 0)) == (x, y)
    assert explain(world, x, y).headline.endswith("in ore")


def test_check_finds_rare_patches_and_warns_of_those_with_no_ground():
    objects = [{"name": "nugget", "when": {"ore": {"above": 0.99}}}]
    world = with_ore(above="97%", spacing=900, more={"objects": objects})
    census = take_census(world)
    assert all(census.found.values()) and not warnings(world)
    (finding,) = warnings(with_ore(below="20%"))
    assert "field 'ore' is never placed: its conditions never hold on 'land'" in str(finding)


def test_a_reload_takes_up_new_ground_and_new_erosion():
    def config(sea, strength):
        fields = {**HILLS, "ore": {"radius": 9, "spacing": 30}}
        fields["cut"] = {"erode": "elevation", "strength": strength}
        return {"fields": fields, "biomes": [{**BIOMES[0], "below": sea}, BIOMES[1]]}

    world, points = World(config("30%", 1), 1), spread_points(500, key=0)
    world.terrain.fields.at(*points)
    world.reload(config("60%", 2))
    fresh = World(config("60%", 2), 1).terrain.fields.at(*points)
    np.testing.assert_equal(world.terrain.fields.at(*points), fresh)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"radius": 30}, "spacing of 96 or more"),
        ({"radius": [9, 4]}, "the least comes first"),
        ({"biomes": ["lnad"]}, "Did you mean 'land'"),
        ({"above": "60%", "below": "50%"}, "no value can be both"),
        ({"when": {"ore": {"below": 0.5}}}, "without any patches"),
        ({"more": {"objects": [{"name": "a", "when": {"ore": {"above": 0}}}]}}, "above: 0.01"),
        ({"more": {"objects": [{"name": "a", "when": {"ore": {"below": "9%"}}}]}}, "below: 0.01"),
    ],
)
def test_mistakes_are_named(keys, told):
    with pytest.raises(ConfigError, match=told):
        with_ore(**keys)
