import numpy as np
import pytest

from procgen import Water
from procgen.units import Rect
from procgen.water.rain import MOST_DROPS, Rain
from tests.water.scenes import run, sea

VIEW = Rect(-10, 5, 20, 10)


class Gauge(list):
    def queue_drop(self, center, strength, radius):
        self.append(center)


def fallen(rate, views, steps):
    rain, gauge = Rain(seed=1), Gauge()
    rain.rate = rate
    for _ in range(steps):
        rain.step(views, gauge)
    return np.array(gauge)


@pytest.mark.parametrize("views", [[VIEW], [VIEW, VIEW], [Rect(-10, 5, 14, 10), VIEW]])
@pytest.mark.parametrize("rate", [5, 100])
def test_rain_falls_evenly_on_the_views_at_the_set_rate(rate, views):
    x, y = fallen(rate, views, steps=60_000 // rate).T
    assert VIEW.contains(x, y).all()
    assert np.histogram(x, 2)[0] == pytest.approx([1000, 1000], rel=0.1)


def test_a_vast_view_or_rate_costs_a_bounded_number_of_drops_near_its_middle():
    drops = fallen(1e308, [Rect(-5000, -5000, 10_000, 10_000)], steps=2)
    assert len(drops) == 2 * MOST_DROPS
    assert np.abs(drops).max() <= 64


def test_the_seed_decides_the_rain():
    def rained_on(seed):
        water = Water(sea(seed=seed))
        water.views, water.rain = [VIEW], 10
        run(water, 0.5)
        return water.heights(*VIEW)

    assert np.array_equal(rained_on(1), rained_on(1))
    assert not np.array_equal(rained_on(1), rained_on(2))


def test_rain_that_nobody_sees_costs_nothing():
    water = Water(sea())
    water.rain = 50
    run(water, 0.5)
    assert water.version == 0
