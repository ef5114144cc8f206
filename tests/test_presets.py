import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from procgen import World, load_config
from procgen.config.keys import Share
from procgen.config.presets import preset_names
from procgen.world.diagnosis.findings import warnings
from tests.terrain.worlds import lone_tiles

DIGESTS = json.loads((Path(__file__).parent / "fixtures" / "preset-digests.json").read_text())
PRESETS = ["archipelago", "caves", "classic", "default", "island", "swamp"]
WALKING_SPEED = 5  # tiles a second


def digests(name):
    """What must never change about a preset: near the origin, far from it, and from high above."""
    found = {}
    for seed, x, y, step in [
        (42, -192, -192, 1),
        ("far", 2**40 - 999, -(2**40), 1),
        (7, -9999, 0, 99),
    ]:
        world = World(name, seed)
        area = world.area(x, y, 384, 384, step)
        parts = [area.biomes, area.flow, area.objects.kinds, area.objects.x, area.objects.y]
        if name != "classic":  # whose last bits may differ between CPUs
            parts += [area.fields[field] for field in sorted(area.fields)]
        elif seed == "far":
            continue
        digest = hashlib.sha256(b"".join(np.ascontiguousarray(part).tobytes() for part in parts))
        digest.update(repr(([biome.name for biome in world.biomes], area.objects.names)).encode())
        found[f"seed {seed}"] = digest.hexdigest()[:24]
    return found


def test_these_are_all_the_presets():
    assert sorted(DIGESTS) == PRESETS
    assert sorted(preset_names()) == sorted([*PRESETS, "realm"])


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_gives_the_tiles_that_saved_games_rely_on(name, backend):
    assert digests(name) == DIGESTS[name]


@pytest.mark.parametrize("backend", ["numpy", "numba"])
def test_a_generic_cpu_gives_the_same_tiles(backend):
    plain = {"NUMBA_CPU_NAME": "generic", "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__)}
    code = "import json, tests.test_presets as t; print(json.dumps(t.digests('default')))"
    env, root = os.environ | plain | {"PROCGEN_BACKEND": backend}, Path(__file__).parents[1]
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=root)
    assert json.loads(printed) == DIGESTS["default"]


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_has_no_rule_that_does_nothing(name):
    assert not warnings(World(name))


@pytest.mark.parametrize("name", ["archipelago", "caves", "default", "swamp"])
def test_every_share_comes_true_within_a_point_and_a_half(name):
    terrain = World(name, seed=name).terrain
    fields = terrain.fields.at(*np.random.default_rng(5).integers(-(10**9), 10**9, (2, 65_536)))
    config = terrain.config
    shares = {
        (field, threshold)
        for rule in config.biomes + config.objects + config.structures
        for field, bounds in rule.conditions
        for threshold in (bounds.above, bounds.below)
        if isinstance(threshold, Share)
    }
    assert shares
    for field, share in shares:
        measured = 100 * (fields[field] < terrain.thresholds.value(field, share)).mean()
        assert measured == pytest.approx(share.percent, abs=1.5), field


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_default_has_many_biomes_and_no_speckle(seed):
    world = World("default", seed)
    assert len(np.unique(world.area(-2048, -2048, 256, 256, 16).biomes)) >= 16
    x, y = world.spawn_point()
    biomes = world.area(x - 256, y - 256, 512, 512).biomes
    natural = np.array([biome.natural for biome in world.biomes])[biomes[1:-1, 1:-1]]
    assert (lone_tiles(biomes) & natural).mean() < 1e-4


def test_a_walker_in_the_default_meets_something_new_every_half_minute():
    """New means a biome, a river or a building's floor that the last half minute did not have."""
    half_minute = 30 * WALKING_SPEED
    world, met = World("default", seed=3), []
    for y in range(-1500, 1500, 300):
        walk = world.area(-1500, y, 3000, 1)
        biomes, at_sea = walk.biomes[0], (walk.solid & walk.water)[0]
        for start in range(half_minute, 3000 - half_minute, half_minute):
            before, now = slice(start - half_minute, start), slice(start, start + half_minute)
            if not at_sea[now].any():
                met.append(bool(set(biomes[now]) - set(biomes[before])))
    assert len(met) > 50
    assert np.mean(met) > 0.75


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_island_is_the_only_land(seed):
    world = World("island", seed)
    area = world.area(-4096, -4096, 512, 512, 16)
    rows, columns = np.nonzero(~area.water)
    assert len(rows) * 16**2 > 150_000
    assert np.hypot(rows - 256, columns - 256).max() * 16 < 700
    assert world.biome_at(10**9, -(10**11)).name == "deep_ocean"


def test_the_archipelago_inherits_all_that_it_does_not_change():
    default, archipelago = load_config("default"), load_config("archipelago")
    names = [biome.name for biome in archipelago.biomes]
    assert names.pop(names.index("shallows") - 1) == "reef"
    assert names == [biome.name for biome in default.biomes]
    assert archipelago.fields["moisture"] == default.fields["moisture"]
    assert [rule.name for rule in archipelago.structures] == ["ruin", "water_shrine"]
