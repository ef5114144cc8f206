import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import Water
from procgen.water import Splash
from tests.water.scenes import DEEP, drawn, lake, run, sea

AROUND = -8, -8, 16, 16
MAZE = drawn(lambda x, y: DEEP * ((x * x + y * 3) % 4 > 0), "smooth")


def test_a_standard_drop_peaks_near_one_and_strength_scales_it():
    water = Water(sea())
    water.splash(0.0625, 0.0625)
    water.splash(5.0625, 0.0625, strength=-3)
    assert water.height_at(0.0625, 0.0625) == pytest.approx(1, abs=0.02)
    assert water.height_at(5.0625, 0.0625) == pytest.approx(-3, abs=0.06)


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(0.01, 4))
def test_a_drop_adds_no_water_however_the_shore_cuts_it(x, y, radius):
    water = Water(MAZE)
    water.splash(x, y, radius=radius)
    heights = water.heights(*AROUND)
    assert abs(heights.sum(dtype=float)) <= 1e-6 * np.abs(heights).sum() + 1e-12


def test_a_swimmer_along_a_ragged_shore_adds_no_water():
    water = Water(lake(4, "smooth", half_life=60))
    swimmer = water.add_mover(-5, 3.4)
    for frame in range(100):
        swimmer.move_to(-5 + frame / 10, 3.4)
        water.update(1 / 60)
    heights = water.heights(*AROUND)
    assert abs(heights.sum(dtype=float)) < 1e-3 * np.abs(heights).sum()


def test_a_drop_reaches_around_the_end_of_a_dike_but_not_over_it():
    reached = []
    for end in 1, 9:
        water = Water(drawn(lambda x, y, end=end: DEEP * ((x != 0) | (y >= end))))
        water.splash(-0.5, 0.5, radius=3)
        reached.append(water.height_at(1.3, 0.5) != 0)
    assert reached == [True, False]


def test_a_drop_on_land_does_nothing_even_beside_water():
    water = Water(lake(3))
    water.splash(3.05, 0, radius=3)
    assert (water.awake, water.version, water.take_splashes()) == (0, 0, [])


def test_a_stone_is_three_alternating_shrinking_pulses_a_fifth_of_a_second_apart():
    water = Water(sea())
    stone = water.throw((-3, 0), (0.06, 0.06))
    levels = [0]
    while stone.state != "sunk":
        water.update(1 / 60)
        levels.append(water.height_at(0.06, 0.06))
    jumps = np.diff(levels)
    steps = np.flatnonzero(np.abs(np.diff(levels, 2)) > 0.3 * np.abs(jumps).max())[::2] + 1
    assert np.diff(steps).tolist() == [12, 12]
    assert -jumps[steps[0]] > jumps[steps[1]] > -jumps[steps[2]] > 0


def test_splashes_are_reported_once_and_only_the_latest_are_kept():
    water = Water(sea(half_life=0.05))
    for number in range(300):
        water.splash(0, number / 300, strength=-2)
    splashes = water.take_splashes()
    assert len(splashes) == 256
    assert splashes[-1] == Splash(0, 299 / 300, 2, True, None)
    run(water, 0.1)
    assert water.take_splashes() == []
