import numpy as np

from procgen import Noise, World
from procgen.terrain import fields
from tests.terrain.worlds import BIOMES


def config(sea, rain_scale):
    fields = {"elevation": {"scale": 300, "octaves": 4}, "rain": {"scale": rain_scale}}
    biomes = [BIOMES[0] | {"below": sea, "when": {"rain": {"above": "10%"}}}, *BIOMES[1:]]
    return {"fields": fields, "biomes": biomes, "rivers": {"biome": "river"}}


def test_a_reload_samples_only_the_noise_that_changed_and_gives_a_new_worlds_tiles(monkeypatch):
    world, fresh = World(config("30%", 90)), World(config("40%", 120)).area(-99, -99, 200, 200)
    world.area(-99, -99, 200, 200)
    scales, real = set(), Noise.at
    monkeypatch.setattr(Noise, "at", lambda n, *xy: scales.add(n.scale) or real(n, *xy))
    world.reload(config("40%", 120))
    again = world.area(-99, -99, 200, 200)
    assert scales == {120}
    assert fresh.flow.any()
    np.testing.assert_array_equal(again.biomes, fresh.biomes)
    np.testing.assert_array_equal(again.flow, fresh.flow)


def test_the_memo_forgets_and_hands_out_copies(monkeypatch):
    monkeypatch.setattr(fields, "_MEMO_BYTES", 2**15)
    kept, noise, x = fields.NoiseMemo(), Noise(1), np.arange(1000)
    for row in range(20):
        kept.sampler(x, x * 0 + row)(noise).fill(0)
    np.testing.assert_array_equal(kept.sampler(x, x * 0 + 19)(noise), noise.at(x, 19))
    assert sum(values.nbytes for _, values in kept._values.items()) <= 2**15
