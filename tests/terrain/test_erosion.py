import numpy as np
import pytest

from procgen import ConfigError, World, kernels, load_config
from procgen.config.fields import ErodedField, NoiseField
from procgen.terrain.thresholds import spread_points
from procgen.units import Rect
from tests.terrain.worlds import FAR, all_land, hills

HILLS = {"scale": 400, "octaves": 2}


def eroded(ground=HILLS, seed=1, **keys):
    return all_land(seed, fields={"ground": ground, "elevation": {"erode": "ground", **keys}})


def cut(world, rect=(0, 0, 400, 400), step=1):
    fields = world.terrain.fields.grid(Rect(*rect), step)
    return fields["elevation"] - fields["ground"]


@pytest.mark.parametrize("corner", [(-70, -30), (FAR, -FAR), (2**31 * 96 - 9, 5)])
@pytest.mark.parametrize("step", [1, 37])
def test_a_tile_has_the_same_bits_however_it_is_asked_for(corner, step):
    y, x = np.mgrid[:30, :40] * step + np.array(corner[::-1])[:, None, None]
    far_x, far_y = spread_points(3, key=1)
    found = []
    for backend in kernels.backend.BACKENDS:
        with kernels.use_backend(backend):
            fields = eroded(strength="ground").terrain.fields
            among_far = fields.at(np.append(x, far_x), np.append(y, far_y))["elevation"][:-3]
            found += [fields.grid(Rect(*corner, 40, 30), step)["elevation"], among_far]
            found.append(fields.at(x, y)["elevation"])
            assert fields.at(x[7, 9], y[7, 9])["elevation"] == found[0][7, 9]
    assert len({values.tobytes() for values in found}) == 1


@pytest.mark.parametrize(("ground", "downhill"), [("x", 1), ("0 - y", 0)])
def test_gullies_run_down_the_slope_and_are_scale_apart(ground, downhill):
    relief = cut(eroded(ground, scale=20, octaves=1))
    along, across = (np.abs(np.diff(relief, axis=axis)).mean() for axis in (downhill, 1 - downhill))
    assert across > 2.5 * along
    crossings = np.diff(relief > 0, axis=1 - downhill).mean()
    assert 2 / crossings == pytest.approx(20, rel=0.15)


def test_finer_gullies_branch_from_the_sides_of_larger_ones():
    large, both = (cut(eroded("y", scale=64, octaves=n), (0, 0, 700, 700)) for n in (1, 2))
    side = np.gradient(large, axis=1)
    up, across = np.gradient(both - large)
    # Stripes that run down a side which rises to the east lean the other way from the west's.
    assert np.corrcoef(np.sign(side).ravel(), (up * across).ravel())[0, 1] < -0.2


def test_there_are_no_steps_in_it():
    relief = cut(eroded("x + y / 2", scale=400, octaves=4), (-300, -300, 600, 600))
    assert max(np.abs(np.diff(relief, axis=axis)).max() for axis in (0, 1)) < np.ptp(relief) / 15


def test_depth_follows_the_slope_and_the_strength_in_any_units():
    usual = cut(eroded("x"))
    assert 0.15 < usual.max() / 96 < 0.3 and abs(usual.mean()) < 0.02 * 96
    for units in (1e-20, 1e30):
        np.testing.assert_allclose(cut(eroded(f"x * {units}")) / units, usual, atol=0.05)
    np.testing.assert_allclose(cut(eroded("x", strength=2)), 2 * usual, atol=1e-3)
    assert not cut(eroded("7")).any() and not cut(eroded(strength=0)).any()
    assert np.isfinite(
        eroded("x * 3e36").terrain.fields.grid(Rect(-200, 0, 400, 9))["elevation"]
    ).all()


def test_a_field_as_the_strength_spares_the_ground_where_it_is_zero():
    fields = {
        "ground": HILLS,
        "east": "x > 200",
        "elevation": {"erode": "ground", "strength": "east"},
    }
    relief = cut(all_land(fields=fields))
    assert not relief[:, :201].any()
    np.testing.assert_array_equal(relief[:, 201:], cut(eroded())[:, 201:])


def test_it_erodes_a_field_of_the_games_own():
    fields = {"ground": {"external": True}, "elevation": {"erode": "ground"}}
    world = World(
        {"fields": fields, "biomes": [{"name": "land"}]}, 1, fields={"ground": lambda x, y: x}
    )
    np.testing.assert_array_equal(cut(world), cut(eroded("x")))


def test_shares_come_true():
    world = hills(fields={"ground": HILLS, "elevation": {"erode": "ground", "strength": 3}})
    assert world.area(0, 0, 150, 150, step=1009).water.mean() == pytest.approx(0.35, abs=0.015)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_rivers_follow_the_gullies(seed):
    fields = {"ground": {"scale": 900}, "elevation": {"erode": "ground"}}
    world = hills(seed, fields=fields, rivers={"biome": "river"})
    x, y = np.array([segment.start for segment in world.rivers(-900, -900, 1800, 1800)]).T
    values = world.terrain.fields.at(x, y)
    assert (values["elevation"] < values["ground"]).mean() > 0.72


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"a": {"erode": "elevaton"}}, "Did you mean 'elevation'"),
        ({"a": {"erode": "elevation", "strength": "wet"}}, "unknown field 'wet'"),
        ({"a": {"erode": "x"}}, "x is not a field"),
        ({"a": {"erode": "a"}}, "in a circle"),
        ({"a": {"strength": 2}}, "erode.* is missing"),
        ({"a": {"erode": "elevation", "fractal": "ridged"}}, "unknown key"),
        ({b: {"erode": a} for a, b in zip(["elevation", *"abc"], "abcd", strict=True)}, "in a row"),
        ({"a": "x", "elevation": {"erode": "a"}}, "no share"),
    ],
)
def test_mistakes_are_named(fields, told):
    with pytest.raises(ConfigError, match=told):
        hills(fields=fields)


def test_a_file_that_extends_it_changes_one_key_or_replaces_it(tmp_path):
    (base := tmp_path / "base.yaml").write_text("extends: default\nfields: {a: {erode: hills}}")
    tuned, replaced = (
        load_config({"extends": str(base), "fields": {"a": keys}}).fields["a"]
        for keys in ({"scale": 50}, {"noise": "perlin", "scale": 50})
    )
    assert (tuned, replaced) == (ErodedField(erode="hills", scale=50), NoiseField(scale=50))
