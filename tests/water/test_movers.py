import math
from itertools import pairwise

import numpy as np
import pytest

from procgen import Water
from tests.water.scenes import DEEP, SHALLOW, centers, drawn, run, sea

FIELD = -12, -8, 13, 16


def arrive(world, speed, fps=60, boat=False, seconds=2):
    """The water after a body has come along the x axis to the origin."""
    water = Water(world)
    start = -speed * seconds, 0
    body = water.add_floater(*start, radius=0.5, steered=True) if boat else water.add_mover(*start)
    for frame in range(1, round(seconds * fps) + 1):
        body.move_to(speed * (frame / fps - seconds), 0)
        water.update(1 / fps)
    return water


def arm(water):
    """The x, y and height of the upper arm's crest, from 2 to 6 tiles behind the body."""
    heights, (x, y) = water.heights(-6, 0, 4, 8), centers(-6, 0, 4, 8)
    return x[0], y[heights.argmax(axis=0), 0], heights.max(axis=0)


@pytest.mark.parametrize("boat", [False, True])
@pytest.mark.parametrize("fps", [10, 60, 144])
def test_twice_the_wave_speed_leaves_an_unbroken_v_of_thirty_degrees(fps, boat):
    x, y, crest = arm(arrive(sea(), 5.2, fps, boat))
    assert math.degrees(math.atan(-np.polyfit(x, y, 1)[0])) == pytest.approx(30, abs=3)
    assert crest.min() > 0.03
    assert np.abs(np.diff(np.log(crest))).max() < 0.1


@pytest.mark.parametrize("speed", [1.5, 6])
def test_the_trail_is_the_same_at_any_frame_rate(speed):
    usual, *others = (arrive(sea(), speed, fps).heights(*FIELD) for fps in (60, 8, 30, 144))
    for heights in others:
        np.testing.assert_allclose(heights, usual, atol=1e-5)


@pytest.mark.parametrize(("ground", "speed"), [(DEEP, 1.5), (SHALLOW, 1.5), (SHALLOW, 3.5)])
def test_a_walker_leaves_footsteps_left_and_right(ground, speed):
    steps = arrive(drawn(lambda x, y: ground), speed, seconds=4).take_splashes()
    assert len(steps) >= 5
    assert all(a.y * b.y < 0 for a, b in pairwise(steps))
    np.testing.assert_allclose(np.diff([step.x for step in steps]), 1.02, atol=0.06)


@pytest.mark.parametrize(("speed", "boat"), [(5.2, False), (1.5, True)])
def test_a_fast_swimmer_and_a_slow_boat_leave_a_wake_and_no_footsteps(speed, boat):
    water = arrive(sea(), speed, boat=boat)
    assert np.abs(water.heights(*FIELD)).max() > 0.05
    assert water.take_splashes() == []


@pytest.mark.parametrize("frame", [1 / 144, 1 / 30, 10])
def test_a_teleport_leaves_no_trail(frame):
    water = Water(sea())
    mover = water.add_mover(0, 0)
    mover.move_to(8, 1)
    water.update(frame)
    mover.jump_to(8.3, 1)
    run(water, 0.2)
    assert (water.version, mover.x, mover.y) == (0, 8.3, 1)


def test_a_mover_on_land_or_in_the_air_or_removed_stirs_nothing():
    water = Water(drawn(lambda x, y: DEEP * (y < 0)))
    ashore, jumping, gone = (water.add_mover(0, y) for y in (0.1, -2, -4))
    jumping.strength = 0
    water.remove(gone)
    for frame in range(30):
        for mover in ashore, jumping, gone:
            mover.move_to(frame / 20, mover.y)
        water.update(1 / 60)
    assert water.version == 0
