"""Sleeping blocks, and the caps on memory."""

import numpy as np
import pytest

from procgen import Water, kernels
from procgen.kernels.ripple_numpy import AROUND
from procgen.units import BLOCK_CELLS, CELLS_PER_TILE, Rect, square
from procgen.water import bed
from procgen.water.clock import Clock
from procgen.water.rules import WaveRule
from procgen.water.sources import RippleSources
from procgen.water.surface import THRESHOLD
from procgen.world.shoreline import cell_depths
from tests.water.scenes import DEEP, drawn, lake, lift, run, sea, surface_of

DEFAULT = WaveRule.of(2.6, 1.1)


def against_dense(threshold, steps):
    """Yield a surface's heights beside those of one on which every block is always awake."""
    world, cells = lake(14, "smooth"), Rect(-16, -16, 32, 32).scaled(CELLS_PER_TILE)
    sparse, dense = (surface_of(world, DEFAULT, threshold=t) for t in (threshold, -1))
    lift(dense, cells, np.zeros((cells.height, cells.width)))
    for step in range(steps):
        for surface in sparse, dense:
            if step in (0, 13, 70):
                RippleSources(surface, Clock()).drop((step / 9 - 2.1, 1.9), 1, 0.75)
            surface.step()
        if step == 3:
            assert len(sparse.pool) < len(dense.pool) / 4
        if step % 5 == 0:
            yield sparse.heights(cells), dense.heights(cells)


def test_at_threshold_zero_sleeping_changes_no_bit(backend):
    for sparse, dense in against_dense(0, 150):
        np.testing.assert_array_equal(sparse, dense)


def test_sleeping_is_wrong_by_under_twice_the_threshold():
    errors = [np.abs(sparse - dense).max() for sparse, dense in against_dense(THRESHOLD, 450)]
    assert 0 < max(errors) < 2 * THRESHOLD


@pytest.mark.parametrize(
    "settings", [{}, {"rule": "classic", "damping": 0.97}, {"rule": "classic", "shift": 5}]
)
def test_one_drop_on_open_sea_is_asleep_by_step_400(settings):
    water = Water(sea(**settings))
    water.splash(0.3, 0.6)
    run(water, 2)
    assert water.awake
    run(water, 280 / 60)
    assert (water.steps, water.awake) == (400, 0)


def test_calm_water_runs_no_kernel_and_reads_no_tiles(monkeypatch):
    water = Water(lake(3, half_life=0.2))
    water.add_mover(1, 1)
    water.add_floater(0, 1)
    water.splash(0, 0)
    run(water, 8)
    version = water.version
    monkeypatch.setattr(kernels, "load", None)
    monkeypatch.setattr(water.world, "area", None)
    run(water, 1)
    assert (water.version, water.awake, len(water.blocks()[0])) == (version, 0, 0)


def test_the_version_rises_with_every_change_of_height_even_the_last():
    water = Water(lake(3, half_life=0.1))
    version, heights = water.version, water.heights(-3, -3, 6, 6)
    water.splash(0, 0)
    for _ in range(200):
        if not np.array_equal(heights, heights := water.heights(-3, -3, 6, 6)):
            assert version < (version := water.version)
        water.update(1 / 60)
    assert version > 10
    assert not heights.any()


def test_blocks_hold_the_same_heights_and_none_is_dry():
    water = Water(drawn(lambda x, y: DEEP * (x < 0), rule="classic", shift=5))
    water.splash(-0.7, 0.2)
    run(water, 0.5)
    places, heights = water.blocks()
    assert heights.dtype == np.float32
    assert len(places) == water.awake > 1
    for (x, y), block in zip(places.tolist(), heights, strict=True):
        assert x < 0
        np.testing.assert_array_equal(block, water.heights(4 * x, 4 * y, 4, 4))


def test_a_full_pool_drops_what_is_far_from_the_views_and_stays_sound():
    surface = surface_of(sea(), DEFAULT, capacity=24)
    surface.views = [Rect(-4, -4, 8, 8)]
    alone = surface_of(sea(), DEFAULT)
    for each in surface, alone:
        RippleSources(each, Clock()).drop((0, 0), 1, 0.75)
    for step in range(60):
        RippleSources(surface, Clock()).drop((60 + step % 10 * 9, 40), 1, 0.75)
        surface.step()
        alone.step()
        pool = surface.pool
        assert len(pool) <= 24
        for (x, y), slot in pool.slots.items():
            expected = [pool.slots.get((x + dx, y + dy), 0) for dx, dy in AROUND]
            assert pool.around[slot].tolist() == expected
    cells = surface.views[0].scaled(CELLS_PER_TILE)
    np.testing.assert_allclose(surface.heights(cells), alone.heights(cells), atol=2 * THRESHOLD)


def test_with_no_views_a_full_pool_drops_the_faintest():
    surface = surface_of(sea(), DEFAULT, capacity=3)
    sources = RippleSources(surface, Clock())
    for x, strength in (2, 3), (22, 0.1), (42, 2):
        sources.drop((x, 2), strength, 0.5)
    for _ in range(8):
        surface.step()
    sources.drop((62, 2), 1, 0.5)
    assert set(surface.pool.slots) == {(0, 0), (10, 0), (15, 0)}


def test_the_cache_of_depths_is_bounded(monkeypatch):
    monkeypatch.setattr(bed, "BUDGET", 30_000)
    cache = bed.Bed(lake(2000, "smooth"))
    shore = [cache.patch_at(1414 + 16 * i, 1414 - 16 * i).size for i in range(-6, 6)]
    assert sum(shore) > 30_000 >= sum(patch.size for patch in cache._patches.values())
    assert len(cache._patches) < 12
    assert not any(cache.depth_at(16 * x, 4000) for x in range(15))
    assert len(cache._patches) >= 15  # dry land takes next to no room


def test_the_cache_gives_the_depths_of_the_shoreline_across_its_patches():
    world, tiles = drawn(lambda x, y: (x * x + y) % 3, "smooth"), Rect(-24, -8, 48, 16)
    cache, expected = bed.Bed(world), cell_depths(world, tiles)
    for block in Rect(-5, -1, 10, 2).points():
        cells = square(*block, BLOCK_CELLS).grown(1).slices_in(tiles.scaled(CELLS_PER_TILE))
        np.testing.assert_array_equal(cache.block_depths(block), expected[cells])
    for row, column in np.random.default_rng(0).integers(0, expected.shape, (200, 2)):
        assert cache.depth_at(column / 8 - 24, row / 8 - 8) == expected[row, column]


@pytest.mark.parametrize("settings", [{}, {"half_life": 0.05, "speed": 0.1}, {"rule": "classic"}])
def test_no_height_is_ever_denormal(backend, settings):
    water = Water(sea(**settings))
    water.splash(0, 0, strength=1, radius=0.5)
    for _ in range(40):
        water.update(1 / 60)
        sizes = np.abs(water.blocks()[1])
        assert (sizes[sizes > 0] > 1e-30).all()
