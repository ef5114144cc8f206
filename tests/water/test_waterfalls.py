"""Ripples and floats go down a fall and never up it, and a pool churns only while it is in view."""

from functools import cache

import numpy as np
import pytest

from procgen import Water, World
from procgen.water import bed
from tests.water.scenes import FRAME, run

DOWNHILL = {"south": (0, -1), "north": (0, 1), "east": (1, 0), "west": (-1, 0)}
AROUND = -12, -12, 24, 24


def canal(way, face="waterfall", style="smooth", **water):
    """A cliff through the origin that drops one way, and a canal six tiles wide across it."""
    dx, dy = DOWNHILL[way]
    biomes = [
        {"name": "cliff", "natural": False, "solid": True},
        {"name": "ramp", "natural": False},
        {"name": "waterfall", "natural": False, "water": True, "solid": True},
        {"name": "canal", "natural": False, "water": True},
        {"name": "grass"},
    ]
    world = World(
        {
            "fields": {"elevation": f"0.5 - ({dx} * (x + 0.5) + {dy} * (y + 0.5)) / 1000"},
            "biomes": biomes,
            "cliffs": {"at": [0.5], "biome": "cliff", "ramp": "ramp", "waterfall": "waterfall"},
            "look": {"style": style},
            "water": water,
        }
    )
    for along in range(-10, 10):
        for across in range(-3, 3):
            tile = (along, across) if dx else (across, along)
            is_face = world.biome_at(*tile).name in ("cliff", "ramp") and abs(along + 0.5) < 1
            world.set_biome(*tile, face if is_face else "canal")
    return Water(world), np.array((dx, dy))


def peaks_by_tier(water, seconds, rect=AROUND):
    tiers = water.world.area(*rect).tiers.repeat(8, 0).repeat(8, 1)
    highest = np.zeros(tiers.shape)
    for _ in range(round(seconds * 6)):
        run(water, 1 / 6)
        highest = np.maximum(highest, np.abs(water.heights(*rect)))
    return [highest[tiers == tier].max() for tier in np.unique(tiers)]


@pytest.mark.parametrize("face", ["waterfall", "canal"])
@pytest.mark.parametrize("way", DOWNHILL)
def test_ripples_go_down_and_never_up(way, face):
    water, down = canal(way, face)
    water.splash(*down * 1.6, 20, radius=4)
    lower, upper = peaks_by_tier(water, 1.5)
    assert upper == 0 < lower

    water = Water(water.world)
    water.splash(*down * -4)
    run(water, 0.3)
    assert peaks_by_tier(water, 1 / 6)[0] == 0  # the ring has yet to reach the lip
    at_lip = max(abs(water.height_at(*down * -1.5)) for _ in range(90) if not water.update(FRAME))
    assert 0.2 * at_lip < peaks_by_tier(water, 0.5)[0] < 1.5 * at_lip


@pytest.mark.parametrize("settings", [{"shift": 5}, {"neighbors": 8, "damping": 0.99}])
def test_so_they_do_under_the_classic_rule(settings):
    water, down = canal("east", style="tiles", rule="classic", **settings)
    water.splash(*down * 2, 5)
    assert peaks_by_tier(water, 1)[1] == 0
    water = Water(water.world)
    water.splash(*down * -3, 5)
    assert min(peaks_by_tier(water, 1)) > 0.01


@pytest.mark.parametrize("way", DOWNHILL)
def test_a_float_goes_over_the_edge_and_no_storm_drives_it_back(way):
    water, down = canal(way)
    cork, places = water.add_floater(*down * -1.6), []
    water.splash(*down * -2.8, 5)
    run(water, 3)
    assert (cork.x, cork.y) @ down > 1
    foot = 1 if way == "south" else 0
    cork.move_to(*down * (foot + 1.5))
    for frame in range(180):
        if frame % 15 == 0:
            water.splash(*np.add((cork.x, cork.y), down), 30)
        water.update(FRAME)
        places.append((cork.x, cork.y) @ down)
    assert foot <= min(places) < foot + 1.4


def test_the_pool_churns_in_view_the_same_at_any_frame_rate_and_then_falls_asleep():
    (water, _), (other, _) = canal("south"), canal("south")
    water.views = other.views = [AROUND]
    run(water, 1), run(other, 1, fps=144)
    assert (water.heights(*AROUND) == other.heights(*AROUND)).all()
    assert sorted(water.plunges) == [(x + 0.5, -1, 0, -1) for x in range(-3, 3)]
    lower, upper = peaks_by_tier(water, 1)
    assert upper == 0 and 0.2 < lower < 2
    assert water.take_splashes() == []
    water.views = [(30, -12, 24, 24)]
    run(water, 12)
    assert (water.awake, water.plunges) == (0, [])


def test_a_view_with_no_waterfall_reads_no_bed_and_a_dammed_one_stops(monkeypatch):
    (water, _), reads, read = canal("south"), [], bed.Shore.cell_depths
    monkeypatch.setattr(bed.Shore, "cell_depths", lambda *a: reads.append(a) or read(*a))
    water.views = [(40, -12, 24, 24), (2**50, 0, 9, 9)]
    run(water, 0.2)
    assert not reads
    water.views = [AROUND]
    run(water, 0.2)
    for x in range(-3, 3):
        water.world.set_biome(x, -2, "cliff")
    run(water, 0.2)
    assert reads and not water.plunges


@cache
def realms_falls():
    world = World("realm", seed=42)
    return world, world.features(-300, -300, 600, 600, "waterfall")


@pytest.mark.parametrize("number", range(6))
def test_at_a_generated_waterfall_floats_only_descend_and_the_top_stays_calm(number):
    world, falls = realms_falls()
    fall, water = falls[number * len(falls) // 6], Water(world)
    x, y, width, height = fall.rect
    area = world.area(x, y, width, height)
    water.views = [fall.rect]
    falling = np.argwhere(area.biomes == [biome.name for biome in world.biomes].index("waterfall"))
    corks = [water.add_floater(x + column + 0.5, y + row + 0.5) for row, column in falling.tolist()]
    tiers = []
    for _ in range(16):
        run(water, 0.25)
        tiers.append([world.area(int(c.x // 1), int(c.y // 1), 1, 1).tiers.item() for c in corks])
    assert (np.diff(tiers, axis=0) <= 0).all()
    for cork in corks:  # none is left where there is lower water beside it
        near = world.area(int(cork.x // 1) - 1, int(cork.y // 1) - 1, 3, 3)
        assert near.tiers[near.water].min() == near.tiers[1, 1]
    lower, *_, upper = peaks_by_tier(water, 0.5, (x - 3, y - 3, width + 6, height + 6))
    assert upper == 0 < lower
