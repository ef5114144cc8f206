"""What cliffs, stairs and waterfalls look like, in real frames."""

import numpy as np
import pytest

from procgen import World
from procgen.units import Rect
from tests.arcade.ground.studio import differs, under

both_styles = pytest.mark.parametrize("style", ["smooth", "tiles"])
WATER = {"natural": False, "water": True, "color": [20, 80, 220], "clarity": 0}
BIOMES = [
    {"name": "land", "color": [60, 160, 40]},
    {"name": "cliff", "natural": False, "solid": True, "color": [170, 90, 60]},
    {"name": "ramp", "natural": False, "color": [220, 120, 80]},
    {"name": "river", **WATER},
    {"name": "waterfall", "solid": True, **WATER},
]


def terraced(elevation="y", style="smooth", at=(0,), relief=0, **more):
    cliffs = {"at": list(at), "biome": "cliff", "ramp": "ramp", "waterfall": "waterfall"}
    look = {"style": style, "relief": relief}
    fields = {"elevation": elevation}
    return World({"fields": fields, "biomes": BIOMES, "cliffs": cliffs, "look": look, **more})


def without_ramps(world, *rect):
    area = world.area(*rect)
    for row, column in np.argwhere(area.biomes == 2).tolist():
        world.set_biome(area.x + column, area.y + row, "cliff")
    return world


def with_fall(world):
    """A river from north to south, four tiles wide."""
    for x, y in Rect(-2, -12, 4, 24).points():
        world.set_biome(x, y, "waterfall" if y in (-1, 0) else "river")
    return without_ramps(world, -12, -4, 24, 8)


def is_rock(pixels):
    return pixels[..., 0] > pixels[..., 1]


@both_styles
def test_a_south_face_has_a_lit_top_and_a_shadow_at_its_foot(studio, style):
    scene = studio(without_ramps(terraced(style=style), -12, -4, 24, 8)).aim(0, 0)
    frame = scene.frame()
    assert is_rock(under(scene, frame, -8, -0.6, 8, 0.4)).mean() > 0.98
    foot, far, top = (under(scene, frame, -8, y, 8, y + 0.1).mean() for y in (-1.35, -5, 1.3))
    assert foot < 0.85 * far
    assert top > 1.04 * far or style == "tiles"


@pytest.mark.parametrize("radius", [6.5, 8, 12])
@pytest.mark.parametrize("tiers", [(0,), (0, 0.01)])
def test_the_rock_that_is_drawn_is_the_rock_that_stops_a_walker(studio, radius, tiers):
    world = terraced(f"{radius**2} - x * x - y * y", at=tiers)
    scene = studio(without_ramps(world, -14, -14, 28, 28)).aim(0, 0, 12, box=(0, 0, 336, 336))
    drawn = is_rock(scene.frame()).reshape(28, 12, 28, 12).mean(axis=(1, 3))
    solid = world.area(-14, -14, 28, 28).solid
    assert drawn[solid].mean() > 0.6
    assert drawn[~solid].max() < 0.6


def test_a_slanted_cliff_has_no_stair_steps(studio):
    scene = studio(without_ramps(terraced("y - x / 2"), -14, -10, 28, 20)).aim(0, 0, 16)
    rock = is_rock(scene.frame())
    middle = (rock * np.arange(240)[:, None]).sum(axis=0) / rock.sum(axis=0) / 16
    off_the_line = middle - np.polyval(np.polyfit(np.arange(320), middle, 1), np.arange(320))
    assert abs(np.fft.rfft(off_the_line)[5]) / 160 < 0.2  # blocks of 2×2 would give 0.64


@pytest.mark.parametrize("elevation", ["y", "-y", "x", "-x"])
def test_steps_lie_across_the_way_up(studio, elevation):
    world = without_ramps(terraced(elevation), -8, -8, 16, 16)
    for x, y in Rect(-1, -1, 2, 2).points():
        world.set_biome(x, y, "ramp")
    scene = studio(world).aim(0, 0, 32)
    steps = under(scene, scene.frame(), -0.6, -0.6, 0.6, 0.6)[..., 0]
    by_y, by_x = (abs(np.diff(steps, axis=axis)).mean() for axis in (0, 1))
    assert (by_y > 2 * by_x) if "y" in elevation else (by_x > 2 * by_y)


def test_a_road_stops_at_the_steps(studio):
    floors = [{"name": "road", "ground": "dirt", "color": [0, 0, 255]}]
    scene = studio(without_ramps(terraced(floors=floors), -8, -4, 16, 8)).aim(0, 0)
    for x, y in Rect(-1, -6, 2, 12).points():
        scene.world.set_floor(x, y, "road")
        scene.world.set_biome(x, y, "ramp" if y in (-1, 0) else "land")
    frame = scene.frame()
    assert is_rock(under(scene, frame, -0.7, -0.7, 0.7, 0.7)).all()
    assert (under(scene, frame, -0.5, 1.2, 0.5, 4)[..., 2] > 150).all()


@both_styles
def test_digging_through_a_cliff_shows_at_once_as_in_a_fresh_picture(studio, style):
    scene = studio(without_ramps(terraced(style=style), -12, -4, 24, 8)).aim(0, 0)
    scene.frame()
    for x, y in Rect(0, -1, 2, 2).points():
        scene.world.set_biome(x, y, "land")
    scene.world.set_biome(-4, 4, "cliff")
    frame = scene.frame()
    assert not is_rock(under(scene, frame, 0.5, -2, 1.5, 2)).any()
    assert is_rock(scene.at(frame, -3.5, 4.5))
    assert not differs(frame, studio(scene.world).aim(0, 0).frame()).any()


@both_styles
@pytest.mark.parametrize("quality", ["high", "low"])
def test_water_falls_downward_between_still_rocks_into_foam(studio, style, quality):
    scene = studio(with_fall(terraced(style=style)), quality).aim(0, 0, 64)
    before = scene.frame()
    scene.ground.update([scene.view], 0.04, 0)
    after = scene.frame()
    assert not under(scene, differs(before, after), 2.3, 0, 2.5, 0.6).any()
    first, second = (under(scene, f, -1.4, -0.5, 1.4, 0.5)[..., 0] for f in (before, after))
    down, up = abs(first[3:] - second[:-3]).mean(), abs(first[:-3] - second[3:]).mean()
    assert down < 0.7 * up
    foot, sheet = (under(scene, after, -1.4, y, 1.4, y + 0.2)[..., 0].mean() for y in (-1.3, 0.2))
    assert foot > 200 > sheet


def test_a_waterfall_runs_on_across_the_end_of_the_loop(studio):
    scene = studio(with_fall(terraced()), "low").aim(0, 0, 32)
    scene.ground.update([scene.view], 240 - 1e-4, 0)
    before = scene.frame()
    scene.ground.update([scene.view], 2e-4, 0)
    assert abs(before - scene.frame()).mean() < 0.05


@pytest.mark.parametrize("pixels", [16, 2, 0.5])
def test_level_ground_is_the_same_near_a_cliffs_page_as_far_from_it(studio, pixels):
    scene = studio(terraced(look={"relief": 0, "detail": 0})).aim(0, 0, pixels)
    frame = scene.settled()
    clear = max(5, 4 / pixels)
    for bottom, top in (clear, 999), (-999, -clear):
        assert np.ptp(under(scene, frame, -999, bottom, 999, top), axis=(0, 1)).max() <= 1


@pytest.mark.parametrize("pixels", [2, 0.5])
def test_from_afar_a_terrace_is_paler_and_its_south_edge_is_dark(studio, pixels):
    frame = studio(terraced(relief=1)).aim(0, 0, pixels).settled()
    rows = frame[..., 1].mean(axis=1)
    assert rows[140:].mean() > 1.1 * rows[:100].mean()
    assert rows[115:125].min() < 0.8 * rows[:100].mean()


def test_a_slope_has_ledges_only_in_a_world_without_cliffs(studio):
    fields = {"elevation": "y + 9 * max(y, 0) * max(1 - abs(y) / 40, 0)"}
    biomes = [{**BIOMES[0], "ground": "grass"}, *BIOMES[1:]]
    cliffs = {"at": [10**6], "biome": "cliff", "ramp": "ramp"}
    earth = []
    for more in {}, {"cliffs": cliffs}:
        scene = studio(World({"fields": fields, "biomes": biomes, **more})).aim(0, 8, 16)
        earth.append(is_rock(scene.frame()).mean())
    assert 0.005 < earth[0] < 0.1
    assert earth[1] == 0


def test_a_river_meets_deep_water_without_the_step_that_a_shoal_has(studio):
    deep = {"name": "sea", **WATER, "color": [0, 20, 90], "solid": True}
    biomes = [*BIOMES, deep, {"name": "shoal", **WATER}]
    steepest = {}
    for name in ("river", "shoal"):
        world = World({"biomes": biomes, "rivers": {"biome": "river"}})
        for x, y in Rect(-16, -14, 32, 28).points():
            world.set_biome(x, y, name if x < 0 else "sea")
        blue = studio(world, "low").aim(0, 0, 16).frame()[..., 2].mean(axis=0)
        steepest[name] = abs(np.diff(blue)).max()
    assert steepest["river"] < 4 < steepest["shoal"] / 2
