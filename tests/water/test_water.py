import math
import random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from procgen import Water, kernels
from procgen.units import WORLD_LIMIT, Rect
from procgen.water.surface import CEILING
from tests.water.scenes import DEEP, config, drawn, lake, run, sea

AROUND = -8, -8, 16, 16


def play(world, fps=60, origin=0):
    """Two seconds of everything, with the game acting every sixth of a second."""
    water = Water(world)
    water.views, water.rain = [Rect(origin - 4, origin - 4, 8, 8)], 0 if origin else 10
    cork = water.add_floater(origin + 1, origin)
    for turn in range(12):
        water.splash(origin + turn / 4 - 2, origin + 0.5)
        if turn % 5 == 0:
            water.throw((origin - 6, origin), (origin - 2, origin - 1), "skipping")
        run(water, 1 / 6, fps)
    assert water.steps == 120
    return water.heights(origin - 8, origin - 8, 16, 16).tobytes(), cork.x - origin


def test_the_same_splashes_give_the_same_surface_at_30_60_and_144_frames_a_second():
    assert play(lake(7), 30) == play(lake(7), 60) == play(lake(7), 144)


@pytest.mark.parametrize(
    "rule", [{}, {"speed": 9}, {"rule": "classic"}, {"rule": "classic", "neighbors": 4, "shift": 5}]
)
def test_both_back_ends_give_the_same_bits(rule):
    results = []
    for backend in "numpy", "numba":
        with kernels.use_backend(backend):
            results.append(play(lake(9, "smooth", **rule)))
    assert results[0] == results[1]


@pytest.mark.parametrize("origin", [10**9, 64 - WORLD_LIMIT, WORLD_LIMIT - 64])
def test_far_from_the_origin_ripples_and_drift_are_as_they_are_at_it(origin):
    def ripples(origin):
        water = Water(drawn(lambda x, y: DEEP * (x - origin + y - origin < 3), "smooth"))
        cork = water.add_floater(origin - 3.5, origin)
        water.splash(origin - 0.375, origin + 0.25)
        run(water, 3, fps=10)
        return water.heights(origin - 8, origin - 8, 16, 16), cork.x - origin

    (near, near_x), (far, far_x) = ripples(0), ripples(origin)
    assert near.any()
    np.testing.assert_array_equal(far, near)
    assert far_x == pytest.approx(near_x, abs=2**-12)
    assert near_x < -3.55


@pytest.mark.parametrize("corner", [-WORLD_LIMIT, WORLD_LIMIT])
def test_the_end_of_the_world_is_a_shore(corner):
    water = Water(drawn(lambda x, y: DEEP, "smooth"))
    inward = -math.copysign(1, corner)
    cork = water.add_floater(corner + 0.5, corner + 0.5)
    water.throw((corner + 9 * inward, corner), (corner + inward, corner), "skipping")
    water.splash(cork.x + inward, cork.y + inward, strength=20)
    run(water, 2, fps=10)
    assert water.height_at(cork.x, cork.y)


def test_depth_follows_edits_at_once():
    water = Water(sea())
    assert water.depth_at(-0.01, 0.5) == 1
    water.world.set_biome(-1, 0, "shallow")
    water.world.set_biome(0, 0, "land")
    assert (water.depth_at(-0.01, 0.5), water.depth_at(0, 0.5)) == (0.25, 0)


def test_a_stall_is_not_made_up():
    water = Water(sea())
    water.update(10)
    water.update(1e308)
    water.update(1 / 60)
    water.update(0)
    assert water.steps == 17


def test_a_server_that_updates_once_a_second_can_have_all_of_it():
    def swim(fps, **limit):
        water = Water(lake(7))
        swimmer = water.add_mover(-3, 0.5)
        for frame in range(1, fps + 1):
            swimmer.move_to(-3 + 6 * frame / fps, 0.5)  # after a stall, this far is a teleport
            water.update(1 / fps, **limit)
        assert water.steps == 60
        return water.heights(*AROUND)

    smooth = swim(60)
    assert np.abs(smooth).max() > 0.1
    np.testing.assert_allclose(swim(1, max_delta_time=1), smooth, atol=1e-4)
    np.testing.assert_allclose(swim(8), smooth, atol=1e-4)


def test_an_edit_from_another_thread_is_not_missed_while_following_the_last(monkeypatch):
    world = sea()
    water, changes_since = Water(world), world.changes_since
    assert water.depth_at(100.5, 0.5) == 1

    def interrupted(revision):
        changes = changes_since(revision)
        monkeypatch.undo()
        world.set_biome(100, 0, "land")
        return changes

    monkeypatch.setattr(world, "changes_since", interrupted)
    world.set_biome(0, 0, "land")
    assert (water.depth_at(0.5, 0.5), water.depth_at(100.5, 0.5)) == (0, 0)


@pytest.mark.parametrize("style", ["tiles", "smooth"])
def test_filling_levels_the_tile_at_once(style):
    water = Water(drawn(lambda x, y: DEEP, style))
    water.splash(15.5, 0.5, radius=2)
    version = water.version
    water.world.set_biome(15, 0, "land")
    assert water.version > version
    assert water.height_at(15.5, 0.5) == 0
    run(water, 0.5)
    assert water.height_at(15.5, 0.5) == 0 != water.height_at(16.5, 0.5)


@pytest.mark.parametrize("style", ["tiles", "smooth"])
def test_ripples_enter_a_new_canal_as_if_it_had_always_been_there(style):
    early, late = (Water(drawn(lambda x, y: DEEP * (x < 0), style)) for _ in range(2))
    late.splash(-1, 0.5, strength=1e-9)  # caches the old shore
    for water in early, late:
        if water is late:
            water.splash(-3, 0.5, strength=4)
            run(water, 0.3)
        for x in range(9):
            water.world.set_biome(x, 0, "deep")
        if water is early:
            water.splash(-3, 0.5, strength=4)
            run(water, 0.3)
        run(water, 2.7)
    assert np.abs(late.heights(4, 0, 2, 1)).max() > 0.003
    np.testing.assert_allclose(late.heights(*AROUND), early.heights(*AROUND), atol=1e-3)


def test_a_reload_keeps_the_ripples_and_follows_the_new_shore():
    water = Water(drawn(lambda x, y: np.where(x < 0, 2, 1)))
    water.splash(0, 0.5)
    before = water.height_at(-0.2, 0.5)
    drained = config()
    drained["biomes"][1] = {"name": "shallow", "below": 1.5}
    water.world.reload(drained)
    assert (water.height_at(-0.2, 0.5), water.height_at(0.2, 0.5)) == (before, 0)


@pytest.mark.parametrize("new", [{"speed": 8}, {"rule": "classic", "shift": 4}, {"half_life": 9}])
def test_a_reload_takes_up_new_water_settings(new):
    reloaded, fresh = Water(lake(6)), Water(lake(6, **new))
    reloaded.splash(2, 2)
    fresh.splash(2, 2, strength="rule" not in new)  # a change of rule levels the surface
    reloaded.world.reload(config(**new))
    for water in reloaded, fresh:
        water.splash(0, 0)
        run(water, 0.5)
    assert fresh.awake
    np.testing.assert_array_equal(reloaded.heights(*AROUND), fresh.heights(*AROUND))


@pytest.mark.parametrize(("before", "after"), [(4.5, 0.1), (2.6, 1.3), (1.3, 2.6), (2.6, 20)])
def test_ripples_outlive_a_change_of_speed_and_grow_no_higher(before, after):
    water = Water(lake(7, speed=before))
    water.splash(0, 0)
    run(water, 0.4)
    ring = water.heights(*AROUND)
    water.world.reload(config(speed=after))
    np.testing.assert_array_equal(water.heights(*AROUND), ring)
    for _ in range(10):
        run(water, 0.05)
        assert 0 < np.abs(water.heights(*AROUND)).max() < 1.2 * np.abs(ring).max()


WAVE = st.fixed_dictionaries({"speed": st.floats(0.1, 20), "half_life": st.floats(0.05, 60)})
CLASSIC = st.builds(
    lambda neighbors, fade: {"rule": "classic", "neighbors": neighbors, **fade},
    st.sampled_from([4, 8]),
    st.fixed_dictionaries({"damping": st.floats(0.01, 1)})
    | st.fixed_dictionaries({"shift": st.integers(1, 15)}),
)


@settings(max_examples=8)
@given(WAVE | CLASSIC)
@example({"speed": 20, "half_life": 60})
@example({"speed": 18, "half_life": 0.05})
@example({"speed": 4.5, "half_life": 0.66})
@example({"speed": 0.1, "half_life": 60})
@example({"rule": "classic", "neighbors": 4, "damping": 1})
@example({"rule": "classic", "neighbors": 8, "shift": 15})
def test_every_setting_is_stable_through_a_long_violent_run(rule):
    ragged = drawn(lambda x, y: (np.hypot(x, y) < 4) * ((x + y * y) % 5).clip(0, 2), **rule)
    water, chance = Water(ragged), random.Random(1)

    def anywhere():
        return chance.uniform(-4, 4), chance.uniform(-4, 4)

    swimmer, cork = water.add_mover(0, 0, strength=20), water.add_floater(1.5, 0.5)
    water.views, water.rain = [Rect(-4, -4, 8, 8)], 100
    for _ in range(30):
        water.splash(*anywhere(), chance.choice([-1e30, 30, 1e30]), radius=chance.uniform(0.1, 3))
        ragged.set_biome(*anywhere(), chance.choice(["land", "shallow", "deep"]))
        swimmer.move_to(*anywhere())
        water.update(chance.uniform(0, 0.1))
    water.rain = 0
    water.remove(cork)
    sizes = []
    for _ in range(250):
        water.update(8 / 60)
        _, heights = water.blocks()
        sizes.append(math.sqrt(np.square(heights).sum()))
        # Below the ceiling, so that it is the rule that is stable, and not the clipping.
        assert np.abs(heights).max(initial=0) < CEILING
    assert max(sizes[-50:]) <= 1.2 * max(sizes[:50])
    assert np.isfinite([cork.x, cork.y, cork.bob, cork.tilt]).all()


@pytest.mark.parametrize("rule", [{"half_life": 60}, {"rule": "classic", "shift": 15}])
def test_sources_piled_on_one_spot_cannot_overflow(rule):
    water = Water(lake(2, **rule))
    for _ in range(40):
        water.splash(0, 0, strength=100, radius=1)
    assert np.abs(water.blocks()[1]).max() == CEILING
    run(water, 0.5)
    assert 1 < np.abs(water.blocks()[1]).max() < 4 * CEILING


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize(
    "call",
    [
        lambda water, bad: water.splash(bad, 0),
        lambda water, bad: water.splash(0, 0, bad),
        lambda water, bad: water.splash(0, 0, radius=bad),
        lambda water, bad: water.update(bad),
        lambda water, bad: water.update(1, max_delta_time=bad),
        lambda water, bad: water.height_at(0, bad),
        lambda water, bad: water.depth_at(bad, 0),
        lambda water, bad: setattr(water, "rain", bad),
        lambda water, bad: water.add_mover(bad, 0),
        lambda water, bad: water.add_mover(0, 0, radius=bad),
        lambda water, bad: water.add_mover(0, 0).move_to(0, bad),
        lambda water, bad: setattr(water.add_mover(0, 0), "strength", bad),
        lambda water, bad: water.add_floater(0, bad),
        lambda water, bad: water.add_floater(0, 0, radius=bad),
        lambda water, bad: water.add_floater(0, 0, steered=True).move_to(bad, 0),
        lambda water, bad: water.throw((bad, 0), (0, 0)),
        lambda water, bad: water.throw((0, 0), (0, bad)),
        lambda water, bad: water.throw((0, 0), (1, 0), size=bad),
        lambda water, bad: water.throw((0, 0), (1, 0), speed=bad),
    ],
)
def test_nan_and_infinity_raise_and_disturb_nothing(call, bad):
    water = Water(CALM_SEA)
    with pytest.raises(ValueError, match="finite"):
        call(water, bad)
    run(water, 0.5, fps=10)
    assert water.version == 0


CALM_SEA = sea()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda water: water.update(-1), ValueError, "delta_time must not be negative, got -1"),
        (lambda water: water.splash(2**41, 0), ValueError, "the world ends"),
        (lambda water: water.splash("here", 0), TypeError, "x must be a number"),
        (lambda water: water.heights(0, 0, 0, 3), ValueError, "at least 1"),
        (lambda water: water.heights(0.5, 0, 1, 1), TypeError, "whole number"),
        (lambda water: water.throw((0, 0), (1, 1), "brick"), ValueError, "stone, skipping"),
        (lambda water: water.throw((0, 0, 0), (1, 1)), TypeError, "start must be a pair"),
        (lambda water: water.throw((0, 0), 4), TypeError, "target must be a pair"),
        (lambda water: water.heights(0, 0, 10**6, 10**6), ValueError, "at most 1,048,576 tiles"),
        (lambda water: water.update(1, max_delta_time=0), ValueError, "must be above 0"),
        (lambda water: setattr(water, "views", (0, 0, 4, 4)), TypeError, "each of views"),
        (lambda water: Water("default"), TypeError, "must be a World, got 'default'"),
        (lambda water: water.add_floater(0, 0, radius=0), ValueError, "radius must be above 0"),
        (lambda water: water.remove("cork"), TypeError, "got 'cork'"),
        (lambda water: setattr(water, "views", [(0, 0, -1, 1)]), ValueError, "at least 1"),
    ],
)
def test_a_bad_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(Water(CALM_SEA))


@pytest.mark.parametrize("place", range(4))
def test_a_view_past_the_limit_is_refused_and_the_old_ones_stay(place):
    water = Water(sea())
    water.views = [(WORLD_LIMIT, 0, 99, 9)]
    with pytest.raises(ValueError, match=r"within ±2\^62 tiles"):
        water.views = [[10**400 if index == place else 1 for index in range(4)]]
    assert water.views == ((WORLD_LIMIT, 0, 99, 9),)


def test_an_update_of_ages_is_refused_unless_it_is_cut_short():
    water = Water(sea())
    with pytest.raises(ValueError, match="at most 86,400 s"):
        water.update(1e300, max_delta_time=1e300)
    water.update(1e300)
    assert water.steps == 8


def test_the_slowest_throw_has_a_height():
    water = Water(sea())
    stone = water.throw((0, 0), (1, 0), speed=1e-300)
    water.update()
    assert 0 < stone.z < math.inf
