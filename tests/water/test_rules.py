"""The wave rule against the laws of waves."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from procgen import Water
from procgen.units import CELLS_PER_TILE, Rect
from procgen.water.clock import Clock
from procgen.water.rules import WaveRule
from procgen.water.sources import RippleSources
from procgen.world.shoreline import cell_depths
from tests.water import plain
from tests.water.scenes import (
    DEEP,
    SHALLOW,
    centers,
    drawn,
    lake,
    lift,
    run,
    sample,
    sea,
    surface_of,
)

UNDAMPED = WaveRule(speed=0.35)
FIELD = Rect(-20, -20, 40, 40)
FIELD_CELLS = FIELD.scaled(CELLS_PER_TILE)


def crest(heights, angle=0.0):
    """The radius in tiles and the height of the highest crest along a ray from FIELD's center."""
    radii = np.arange(4, 158, 0.05)
    middle = len(heights) / 2 - 0.5
    ray = sample(heights, middle + radii * math.cos(angle), middle + radii * math.sin(angle))
    top = np.maximum(ray - ray.max() / 2, 0) * (np.abs(radii - radii[ray.argmax()]) < 4)
    return np.average(radii, weights=top) / CELLS_PER_TILE, ray.max()


def dropped(world, rule, center=(0, 0), radius=0.75, **options):
    surface = surface_of(world, rule, **options)
    RippleSources(surface, Clock()).drop(center, 1, radius)
    return surface


def advance(surface, steps):
    for _ in range(steps):
        surface.step()


@pytest.mark.parametrize("speed", [1.5, 2.6, 12])
def test_a_ring_travels_at_the_set_speed(speed):
    water = Water(sea(speed=speed, half_life=2))
    water.splash(0, 0)
    marks = []
    for _ in range(2):
        run(water, 3 / speed)
        marks.append((water.steps / 60, crest(water.heights(*FIELD))[0]))
    (then, near), (now, far) = marks
    assert (far - near) / (now - then) == pytest.approx(speed, rel=0.05)


def test_a_ring_is_round():
    water = Water(sea())
    water.splash(0, 0)
    run(water, 2)
    heights = water.heights(*FIELD)
    radii = [crest(heights, angle)[0] for angle in np.linspace(0, math.tau, 48)]
    assert np.ptp(radii) / np.mean(radii) < 0.01


@pytest.mark.parametrize("style", ["tiles", "smooth"])
@pytest.mark.parametrize("rule", [{}, {"speed": 20}, {"rule": "classic"}])
@pytest.mark.parametrize(
    ("ground", "source", "beyond"),
    [
        (lambda x, y: DEEP * (x != 0), (-0.4, 0.5), lambda x, y: x > 0.5),
        (lambda x, y: DEEP * (x != y), (-0.5, 0.5), lambda x, y: x > y),
    ],
    ids=["wall", "diagonal wall"],
)
def test_nothing_gets_into_land_or_through_a_wall(style, rule, ground, source, beyond):
    if rule.get("rule") == "classic" and style == "tiles" and not ground(1, 1):
        beyond = lambda x, y: False  # noqa: E731  (its diagonal neighbors cross a corner)
    water, tiles = Water(drawn(ground, style, **rule)), Rect(-6, -6, 12, 12)
    shut = beyond(*centers(*tiles)) | (cell_depths(water.world, tiles) == 0)
    water.splash(*source, strength=5, radius=3)
    for _ in range(4):
        heights = water.heights(*tiles)
        assert heights.any()
        assert not heights[shut].any()
        run(water, 0.1)


@pytest.mark.parametrize("style", ["tiles", "smooth"])
def test_ponds_that_touch_at_a_corner_stay_apart(style):
    water = Water(drawn(lambda x, y: DEEP * ((x < 0) == (y < 0)), style))
    water.splash(0.5, 0.5, radius=2)
    run(water, 1)
    assert water.heights(0, 0, 1, 1).any()
    assert not water.heights(-4, -4, 4, 4).any()


@pytest.mark.parametrize(
    ("style", "neighbors", "leaks"), [("tiles", 8, True), ("tiles", 4, False), ("smooth", 8, False)]
)
def test_the_classic_rule_crosses_a_corner_only_by_its_diagonals(style, neighbors, leaks):
    ponds = drawn(
        lambda x, y: DEEP * ((x < 0) == (y < 0)), style, rule="classic", neighbors=neighbors
    )
    water = Water(ponds)
    water.splash(0.5, 0.5, radius=2)
    run(water, 0.5)
    assert water.heights(0, 0, 1, 1).any()
    assert water.heights(-4, -4, 4, 4).any() == leaks


def test_undamped_waves_keep_their_energy():
    world = drawn(lambda x, y: (np.hypot(x, y) < 5) * np.where(x < 1, DEEP, SHALLOW), "smooth")
    surface, tiles = dropped(world, UNDAMPED, (-1.3, 0.7), threshold=0), Rect(-6, -6, 13, 13)
    cells, depths = tiles.scaled(CELLS_PER_TILE), cell_depths(world, tiles)
    energies = []
    for _ in range(11):
        before = surface.heights(cells)
        surface.step()
        energies.append(plain.energy(surface.heights(cells), before, depths, UNDAMPED))
        advance(surface, 99)
    assert np.ptp(energies) / energies[0] < 1e-5


def test_a_ring_falls_with_the_root_of_its_radius():
    surface = dropped(sea(), UNDAMPED, radius=2)
    marks = []
    for steps in 120, 60, 60, 60, 60:
        advance(surface, steps)
        marks.append(crest(surface.heights(FIELD_CELLS)))
    assert np.polyfit(*np.log(marks).T, deg=1)[0] == pytest.approx(-0.5, abs=0.03)


def test_a_step_to_half_speed_reflects_a_third_and_passes_four_thirds():
    channel = drawn(lambda x, y: (y == 0) * np.where(x < 0, DEEP, SHALLOW))
    surface, tiles = surface_of(channel, UNDAMPED), Rect(-24, 0, 48, 1)
    cells, (x, _) = tiles.scaled(CELLS_PER_TILE), centers(*tiles)
    lift(surface, cells, 2 * np.exp(-(((x + 10) / 2) ** 2)))  # half of it goes each way
    advance(surface, 460)
    heights = surface.heights(cells)
    assert heights[(x > -16) & (x < 0)].max() == pytest.approx(1 / 3, abs=0.01)
    assert heights[x > 0].max() == pytest.approx(4 / 3, abs=0.01)


def test_a_wave_laps_at_the_bank_to_twice_its_height_and_comes_back_upright():
    surface = surface_of(drawn(lambda x, y: DEEP * (y == 0) * (x < 0)), UNDAMPED)
    tiles = Rect(-12, 0, 12, 1)
    cells, (x, _) = tiles.scaled(CELLS_PER_TILE), centers(*tiles)
    lift(surface, cells, 2 * np.exp(-((x + 7) ** 2)))
    advance(surface, 160)
    assert surface.heights(cells)[0, -1] == pytest.approx(2, abs=0.05)
    advance(surface, 100)
    assert surface.heights(cells).max() == pytest.approx(1, abs=0.03)


def test_waves_pass_through_a_gap_and_spread_behind_it():
    water = Water(drawn(lambda x, y: DEEP * ((x != 0) | (y == 0))))
    water.splash(-1.5, 0.5)
    run(water, 2)
    assert np.abs(water.heights(1, 2, 1, 2)).max() > 0.002  # out of the drop's sight


@pytest.mark.parametrize("half_life", [0.3, 1.1, 5])
def test_long_waves_lose_half_their_height_in_a_half_life(half_life):
    rule, tiles = WaveRule.of(4, half_life), Rect(0, 0, 8, 1)
    surface = surface_of(drawn(lambda x, y: DEEP * tiles.contains(x, y)), rule)
    cells = tiles.scaled(CELLS_PER_TILE)
    lift(surface, cells, np.cos(centers(*tiles)[0] * math.pi / 4))
    swing = []
    for _ in range(200):
        surface.step()
        swing.append(abs(surface.heights(cells)[0, 0]))
    peaks = [i for i in range(1, 199) if swing[i - 1] < swing[i] >= swing[i + 1]]
    halvings = math.log2(swing[peaks[0]] / swing[peaks[1]])
    assert (peaks[1] - peaks[0]) / 60 / halvings == pytest.approx(half_life, rel=0.05)


def test_the_kernel_follows_the_rule_as_written(backend):
    world = drawn(lambda x, y: (np.hypot(x, y) < 4) * ((x * 7 + y * 3) % 5 % 3), "smooth")
    rule, tiles = WaveRule.of(4, 1.1), Rect(-6, -6, 12, 12)
    surface = dropped(world, rule, (0.5, -0.5), radius=2, threshold=0)
    cells, depths = tiles.scaled(CELLS_PER_TILE), cell_depths(world, tiles)
    h = previous = surface.heights(cells).astype(float)
    for _ in range(40):
        surface.step()
        h, previous = plain.wave_step(h, previous, depths, rule), h
    assert np.abs(h).max() > 0.05
    np.testing.assert_allclose(surface.heights(cells), h, atol=1e-5)


@pytest.mark.parametrize("fade", [{"damping": 0.97}, {"shift": 4}])
@pytest.mark.parametrize("neighbors", [4, 8])
def test_the_classic_rule_runs_on_the_world_with_land_held_at_zero(neighbors, fade):
    water, tiles = Water(lake(1.9, rule="classic", neighbors=neighbors, **fade)), (-3, -3, 6, 6)
    water.splash(0.8, 0.3)
    unit, dtype = (4096, np.int32) if "shift" in fade else (1, np.float32)
    current = previous = (water.heights(*tiles) * unit).astype(dtype)
    assert current.max() == pytest.approx(unit, rel=0.15)
    wet = cell_depths(water.world, Rect(*tiles)) > 0
    for _ in range(10):
        water.update(1 / 60)
        current, previous = plain.classic_step(current, previous, neighbors, **fade) * wet, current
    np.testing.assert_allclose(water.heights(*tiles) * unit, current, atol=1e-9)


@given(st.floats(0.1, 20), st.floats(0.05, 60))
def test_every_setting_keeps_clear_of_the_stability_limit(speed, half_life):
    rule = WaveRule.of(speed, half_life)
    limit = 3 * (2 * (1 + rule.inertia) - rule.spring) / (16 * (1 + 2 * rule.viscosity))
    assert rule.speed**2 < 0.99 * limit
    assert rule.wave_speed(1) == pytest.approx(speed)
