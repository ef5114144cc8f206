import numpy as np
import pytest

from procgen.noise import Noise
from tests.terrain.worlds import RIVER, hills

KEYS = {"rivers": {"biome": "river"}, "objects": [{"name": "oak"}]}


@pytest.mark.parametrize("step", [2, 3, 8])
def test_an_overview_samples_the_tiles_rivers_included(step):
    world = hills(**KEYS)
    full = world.area(-241, -239, 480, 480)
    overview = world.area(-241, -239, 480 // step, 480 // step, step)
    assert (overview.biomes == RIVER).any()
    np.testing.assert_array_equal(overview.biomes, full.biomes[::step, ::step])
    np.testing.assert_array_equal(overview.flow, full.flow[::step, ::step])
    assert len(overview.objects) == 0


def test_a_coarse_overview_samples_no_more_than_it_shows(monkeypatch):
    world, samples = hills(**KEYS), []
    for name in "grid", "at":
        real = getattr(Noise, name)

        def counted(*arguments, real=real):
            samples.append(np.size(values := real(*arguments)))
            return values

        monkeypatch.setattr(Noise, name, counted)
    world.area(0, 0, 50, 50, 10**6)
    assert sum(samples) == 2500
