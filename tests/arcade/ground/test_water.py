"""What the water looks like, in real frames."""

import itertools

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from procgen import World
from procgen.arcade.ground import page, painter
from procgen.arcade.ground.page_boxes import WHOLE_PAGE, PageBoxes, ShaderKind
from procgen.arcade.ground.tile_data import TileShaderData
from procgen.world.shoreline import cell_depths, is_wet
from tests.arcade.ground.studio import WILD, config, differs, laid

SEA = "~~~~~~~~~~~~~~~~ " * 12


def dry_pixels(scene, changed):
    """Those of the changed pixels whose centers are on land."""
    x, y = scene.places()
    tiles = scene.view.tiles.grown(1)
    wet = cell_depths(scene.world, tiles) > 0
    well_inside = sliding_window_view(np.pad(wet, 1), (3, 3)).all(axis=(2, 3))
    cells = np.ix_(((y - tiles.y) * 8).astype(int), ((x - tiles.x) * 8).astype(int))
    doubtful = np.argwhere(changed & ~well_inside[cells])
    return [(r, c) for r, c in doubtful if not is_wet(scene.world, x[c], y[r])]


@pytest.mark.parametrize(
    ("style", "quality", "pixels"),
    [("smooth", "high", 19), ("smooth", "medium", 11), ("smooth", "low", 5), ("tiles", "high", 13)],
)
def test_a_splash_changes_water_pixels_and_no_land_pixels(studio, style, quality, pixels):
    scene = studio(laid(settings=config(style, {"detail": 1}, water={"clarity": 0.7})), quality)
    before = scene.aim(7.02, 5.03, pixels).frame()
    scene.water.splash(3.5, 3.5, 3)
    scene.stir(0.9)
    changed = differs(before, scene.frame())
    assert changed.sum() > 8 * pixels**2
    assert not dry_pixels(scene, changed)


@pytest.mark.parametrize(("x", "y"), [(6.5, 5.5), (8.5, 3.5)], ids=["pond", "canal"])
def test_water_of_one_tile_ripples(studio, x, y):
    scene = studio(laid()).aim(x, y, 64, box=(0, 0, 48, 48))
    before = scene.frame()
    scene.water.splash(x + 0.2, y)
    scene.stir(0.1)
    assert (abs(scene.frame() - before).max(axis=2) > 20).mean() > 0.2


def test_ripples_do_not_show_across_a_corner(studio):
    scene = studio(laid()).aim(6, 8, 40, box=(0, 0, 80, 80))
    before = scene.frame()
    scene.water.splash(6.5, 8.5, 3)
    scene.stir(0.3)
    changed = differs(before, scene.frame())
    assert changed[40:, 40:].any()
    assert not changed[:40, :40].any()


@pytest.mark.parametrize("pixels", [8, 20, 60])
def test_a_ring_is_drawn_where_the_wave_is_and_is_bright_all_around(studio, pixels):
    scene = studio(laid(SEA), "low").aim(8, 6, pixels)
    before = scene.frame()
    scene.water.splash(8, 6)
    scene.stir(0.55)
    brighter = (scene.frame() - before).sum(axis=2)
    radii = np.arange(0.9, 1.95, 0.02)
    crest = max(radii, key=lambda radius: scene.water.height_at(8 + radius, 6))
    for turn in np.linspace(0, 2 * np.pi, 12, endpoint=False):
        ray = [scene.at(brighter, 8 + r * np.cos(turn), 6 + r * np.sin(turn)) for r in radii]
        assert max(ray) > 35
        assert radii[np.argmax(ray)] == pytest.approx(crest, abs=0.13 + 1 / pixels)


def test_the_picture_is_as_it_was_once_the_ripples_sleep(studio):
    scene = studio(laid())
    before = scene.frame()
    scene.water.splash(2.5, 4.5)
    scene.frame()
    while scene.water.awake:
        scene.stir(1)
    assert not differs(before, scene.frame()).any()


@pytest.mark.parametrize("quality", ["high", "medium"])
def test_calm_water_moves_gently_and_the_land_does_not(studio, quality):
    scene = studio(laid(settings=config(water={"clarity": 0.6, "depth": 0.4})), quality)
    first = scene.aim(7, 5, 16).frame()
    scene.ground.update([], 1 / 60, 0)
    assert abs(scene.frame() - first).max() < 30
    scene.ground.update([], 2, 0)
    changed = differs(first, scene.frame())
    assert changed.sum() > 25 * 16**2
    assert not dry_pixels(scene, changed)


def test_the_calm_motion_has_no_jump_where_its_clock_wraps(studio):
    scene = studio(World(WILD))
    scene.ground.update([], 240 - 1 / 120, 0)
    before = scene.aim(*scene.world.locate("shoal", (0, 0))).frame()
    scene.ground.update([], 1 / 60, 0)
    assert 0 < abs(scene.frame() - before).max() < 30


@pytest.mark.parametrize("style", ["smooth", "tiles"])
@pytest.mark.parametrize(("near", "pixels"), [("sea", 15), ("river", 15), ("river", 32)])
def test_the_cheaper_shaders_draw_just_what_the_full_ones_would(
    studio, monkeypatch, calls, style, near, pixels
):
    look = {"look": {"style": style}}
    if near == "sea":
        world = World(WILD | look)
        x, y = world.locate("sea", (0, 0))
    else:  # where two rivers meet, beside a pond
        river = {"name": "river", "foam": [255, 220, 120]}
        world = World({"extends": "default", "biomes": [river]} | look, seed=42)
        x, y = 78, -6

    def frame():
        scene = studio(world).aim(x + 0.3, y, pixels, box=(0, 0, 640, 360))
        if pixels < 32:  # any closer, and the ripples would fill the view
            scene.water.splash(x + 0.5, y + 0.5)
            scene.stir(0.3)
        return scene.frame()

    draws = calls(painter.Painter, "draw")
    shared_out = frame()
    assert bool(draws[0][1].calm[ShaderKind.RIVER]) == (near == "river")
    monkeypatch.setattr(
        page, "split", lambda place, data: PageBoxes((*[()] * ShaderKind.ANY, (WHOLE_PAGE,)))
    )
    monkeypatch.setattr(TileShaderData, "is_uniform", False)
    difference = abs(frame() - shared_out).max(axis=2)
    assert difference.mean() < 0.2
    assert (difference > 8).sum() < 20


def test_a_rivers_pattern_moves_with_its_flow(studio):
    river = {"name": "river", "natural": False, "water": True, "depth": 0.4}
    rivers = {"biome": "river", "width": 6, "max_width": 8}
    fields = {"elevation": {"scale": 300}}
    world = World({"fields": fields, "biomes": [*WILD["biomes"], river], "rivers": rivers})
    flow = world.area(0, 0, 256, 256).flow
    speed = np.hypot(flow[..., 0], flow[..., 1])
    inside = sliding_window_view(speed, (4, 4)).min(axis=(2, 3))
    y, x = np.add(np.unravel_index(inside.argmax(), inside.shape), 2).tolist()
    scene = studio(world).aim(x, y, 32, box=(0, 0, 96, 96))
    frames = []
    for _ in range(11):
        frames.append(scene.frame().sum(axis=2))
        scene.ground.update([], 0.15, 0)
    moving = np.array(frames) - np.mean(frames, axis=0)

    def likeness(shift):
        return (np.roll(moving[:-1], shift[::-1], (1, 2)) * moving[1:]).sum()

    best = max(((dx, dy) for dx in range(-12, 13) for dy in range(-12, 13)), key=likeness)
    axes = np.eye(2, dtype=int)
    # The peak lies between whole pixels: it is that of a parabola through three of them.
    before, here, after = np.array([[likeness(best + n * one) for one in axes] for n in (-1, 0, 1)])
    peak = best + (before - after) / (before - 2 * here + after) / 2
    assert peak / 32 / 0.15 == pytest.approx(flow[y, x], abs=0.35)


def test_water_that_stops_a_walker_has_a_clear_edge(studio):
    def steepest(solid):
        deep = {"water": True, "solid": solid, "color": [20, 70, 150]}
        settings = config(grass=deep, water={"color": [60, 160, 200], "clarity": 0.6})
        scene = studio(laid("~~~~~~~~~~gggggggggg " * 20, settings), "low").aim(10, 10, 32)
        return abs(np.diff(scene.frame()[120, :, 1])).max()

    assert steepest(solid=True) > 3 * steepest(solid=False)


def test_the_bed_shows_by_clarity_and_less_in_the_deep(studio):
    def redness(**water):
        world = laid(SEA, config(water={"bed": [255, 0, 0], "color": [0, 90, 90], **water}))
        return studio(world, "low").aim(8, 6, box=(0, 0, 40, 40)).frame()[..., 0].mean()

    assert redness(clarity=1, depth=0.2) > 2 * redness(clarity=1, depth=1) > redness(clarity=0) == 0


def test_ripples_bend_the_bed_only_at_high_quality(studio):
    """With foam as black as the water, ripples can brighten a pixel only by moving the bed."""
    glass = {"clarity": 1, "depth": 0.2, "caustics": 0, "color": [0] * 3, "foam": [0] * 3}
    scene = studio(laid(SEA, config(look={"detail": 2}, water=glass | {"ground": "paving"})))
    scene.aim(8, 6, 32)
    brightened = {}
    for splashed in (False, True):
        for quality in ("high", "medium"):
            scene.ground.set_quality(quality)
            brightened[quality] = scene.frame() - brightened.get(quality, 0)
        if not splashed:
            scene.water.splash(8, 6, 2)
            scene.stir(0.5)
    assert (brightened["high"] > 20).sum() > 5 * (brightened["medium"] > 20).sum() + 100


def test_lava_has_no_color_but_the_configs(studio):
    lava = {"color": [230, 70, 0], "foam": [255, 210, 0], "clarity": 0, "caustics": 0.7}
    scene = studio(laid(settings=config(water=lava)))
    scene.water.splash(2.5, 4.5, 2)
    scene.stir(0.5)
    frame = scene.frame()
    assert scene.at(frame, 1.5, 8.5)[0] > 200
    assert frame[..., 2][:, :70].max() == 0
    assert frame[..., 1].max() > 190


def test_an_unknown_quality_is_refused_and_changes_nothing(studio):
    scene = studio(laid(), "medium")
    before = scene.frame()
    with pytest.raises(ValueError, match=r"'high', 'medium' or 'low', got 'ultra'"):
        scene.ground.set_quality("ultra")
    assert scene.ground._painter.quality == "medium"
    assert not differs(before, scene.frame()).any()


def test_the_rings_of_a_heavy_stone_are_as_bright_in_every_direction(studio):
    shallow = config(water={"depth": 0.4})
    scene = studio(laid(SEA, shallow), "low").aim(8, 6, 48)
    stone = scene.water.throw((2, 6), (8, 6), size=2.8)
    while stone.state == "flying":
        scene.stir(1 / 60)
    scene.stir(0.9)
    green, (x, y) = scene.frame()[..., 1], scene.places()
    green = (green + green[::-1, ::-1]) / 2  # takes out the sun's side
    radii = np.hypot(x - 8, y[:, None] - 6)
    rings = np.round(radii * 400)
    assert np.ptp(green[radii < 2.2]) > 80
    assert max(green[rings == ring].std() for ring in np.unique(rings[radii < 2.2])) < 8


@pytest.mark.parametrize("turn", [0, 2])
def test_a_slow_swimmer_draws_a_v_that_goes_when_it_stops(studio, turn):
    scene = studio(laid(SEA), "low").aim(8, 6, 32)
    ahead, here = np.exp(1j * turn), 8 + 6j
    swimmer = scene.water.add_mover((here - 2 * ahead).real, (here - 2 * ahead).imag)
    for place in here + np.linspace(-2, 0, 120) * ahead:
        swimmer.move_to(place.real, place.imag)
        scene.stir(1 / 60)
    frame, aside = scene.frame(), np.arange(0, 2, 0.03)
    for behind, side in itertools.product((0.8, 1.4), (1j, -1j)):
        line = here + (aside * side - behind) * ahead
        greens = [scene.at(frame, place.real, place.imag)[1] for place in line]
        assert aside[np.argmax(greens)] == pytest.approx(0.35 + behind / 2, abs=0.15)
    scene.stir(1)
    assert not len(scene.water.slow_wakes().places)


def test_the_bank_that_the_shore_adds_beside_paving_is_paved(studio):
    settings = config(land={"color": [255, 0, 0]}, grass={"ground": "paving"})
    stairs = " ".join("g" * (2 + row) + "~" * (12 - row) for row in range(12))
    scene = studio(laid(stairs, settings), "low").aim(7, 6, 32, box=(0, 0, 160, 160))
    assert scene.frame()[..., 0].max() < 100
