import math
from itertools import groupby

import numpy as np
import pytest

from procgen import Water
from tests.water.scenes import DEEP, LAND, drawn, run, sea


def follow(water, thrown, seconds=4, fps=60):
    path = []
    for _ in range(seconds * fps):
        water.update(1 / fps)
        path.append((thrown.state, thrown.x, thrown.y, thrown.z, thrown.sink_progress))
    return path


def states(path):
    return [state for state, _ in groupby(point[0] for point in path)]


def test_a_stone_flies_in_a_smooth_parabola_to_its_target_and_sinks():
    water = Water(sea())
    stone = water.throw((1, 2), (7, -6))
    path = follow(water, stone, fps=144)
    assert states(path) == ["flying", "sinking", "sunk"]
    x, y, z = np.array([point[1:4] for point in path if point[3] > 0]).T
    np.testing.assert_allclose(np.diff(z, 2) * 144**2, -20, rtol=1e-6)
    np.testing.assert_allclose(np.diff(y) / np.diff(x), -8 / 6)
    assert z.max() > 1
    assert path[-1] == ("sunk", 7, -6, 0, 1)
    sinking = [point[4] for point in path if point[0] == "sinking"]
    assert sinking == sorted(sinking)
    assert sinking[0] < 0.05 < 0.95 < sinking[-1]
    [splash] = water.take_splashes()
    assert (splash.x, splash.y, splash.wet, splash.body) == (7, -6, True, stone)


def test_the_splash_grows_with_size_and_with_speed():
    def highest(**options):
        water = Water(sea())
        stone = water.throw((-4, 0), (0, 0), **options)
        while stone.state == "flying":
            water.update(1 / 60)
        return -water.height_at(0, 0)

    assert 0 < highest(size=0.5) < highest() < highest(size=2)
    assert highest() < highest(speed=20) < highest(speed=40)


def test_a_flat_stone_skips_more_the_harder_it_is_thrown():
    water = Water(sea())
    stones = [water.throw((0, 0), (reach, 0), "skipping") for reach in (1, 3, 7, 14)]
    lobbed, hurled = (water.throw((0, 0), (5, 0), "skipping", speed=s) for s in (4, 30))
    round_one = water.throw((0, 0), (5, 0), speed=30)
    run(water, 4)
    skips = [stone.skips for stone in stones]
    assert 0 == skips[0] < skips[1] < skips[2] < skips[3]
    assert lobbed.skips == round_one.skips == 0 < hurled.skips
    assert {stone.state for stone in stones} == {"sunk"}
    touches = [splash.x for splash in water.take_splashes() if splash.body is stones[3]]
    assert len(touches) == skips[3] + 1
    assert (np.diff(touches) > 0).all()
    assert (np.diff(touches, 2) < 0).all()


def test_a_skipping_stone_stops_on_the_far_bank():
    water = Water(drawn(lambda x, y: DEEP * (x < 14)))
    stone = water.throw((0, 0), (9, 0), "skipping")
    assert states(follow(water, stone)) == ["flying", "landed"]
    assert [splash.wet for splash in water.take_splashes()] == [True] * stone.skips + [False]
    assert stone.skips >= 1


@pytest.mark.parametrize("kind", ["stone", "skipping", "floating"])
def test_on_land_everything_thuds_and_stops(kind):
    water = Water(drawn(lambda x, y: LAND))
    path = follow(water, water.throw((0, 0), (8, 1), kind))
    assert path[-1] == ("landed", 8, 1, 0, 0)
    assert [splash.wet for splash in water.take_splashes()] == [False]
    assert water.version == 0


def test_a_light_thing_floats_near_where_it_fell_and_is_pushed_until_removed():
    water = Water(sea())
    cork = water.throw((-5, 0), (0.3, 0.2), "floating")
    assert states(follow(water, cork)) == ["flying", "floating"]
    assert math.dist((cork.x, cork.y), (0.3, 0.2)) < 0.3
    before = cork.x
    water.splash(cork.x - 1, cork.y, strength=2)
    run(water, 0.4)
    assert cork.floater.bob
    assert cork.floater.tilt
    assert cork.x > before
    water.remove(cork)
    left = cork.x
    run(water, 1)
    assert cork.x == left


@pytest.mark.parametrize("kind", ["stone", "skipping", "floating"])
@pytest.mark.parametrize(("reach", "speed"), [(0, None), (0, 5), (5e-324, 1e300), (3, 1e308)])
def test_freak_throws_come_down_too(kind, reach, speed):
    water = Water(sea())
    thrown = water.throw((0, 0), (reach, 0), kind, speed=speed, size=1e300)
    while thrown.state == "flying" and water.steps < 15 * 60:
        water.update(1 / 8)
    assert thrown.state in ("sinking", "floating")
    assert np.isfinite(water.blocks()[1]).all()


def test_a_thing_removed_in_flight_never_lands():
    water = Water(sea())
    water.remove(water.throw((0, 0), (3, 0)))
    run(water, 1)
    assert (water.version, water.take_splashes()) == (0, [])
