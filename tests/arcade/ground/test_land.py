"""What the land looks like, in real frames."""

import numpy as np
import pytest

from procgen import World
from procgen.arcade.ground.palette import PATTERNS
from procgen.units import WORLD_LIMIT, Rect
from procgen.world.shoreline import cell_depths, is_wet
from tests.arcade.ground.studio import BIOMES, SCENE, WILD, config, differs, laid, tiles_of

both_styles = pytest.mark.parametrize("style", ["smooth", "tiles"])


def looks_wet(frame):
    return frame[..., 2] > 125  # only the water and its foam hold much blue


@both_styles
def test_the_picture_shows_water_where_the_ripples_have_it(studio, style):
    scene = studio(laid(settings=config(style, wall={"ground": "paving"})))
    frame = scene.aim(7, 5, 24, box=(0, 0, 14 * 24, 10 * 24)).frame()
    wet = cell_depths(scene.world, Rect(0, 0, 14, 10)) > 0
    wrong = np.argwhere(looks_wet(frame)[1::3, 1::3] != wet)
    assert len(wrong) < 0.01 * wet.size
    for x, y in (wrong[:, ::-1] + 0.5) / 8:  # each is within about a pixel of the shore
        around = [(x + dx, y + dy) for dx in (-0.05, 0.05) for dy in (-0.05, 0.05)]
        assert len({is_wet(scene.world, *point) for point in around}) == 2


@both_styles
def test_each_tiles_center_shows_its_own_biome(studio, style):
    scene = studio(laid(settings=config(style, {"detail": 1})), "low")
    frame = scene.aim(7, 5, 45, box=(0, 0, 630, 360)).frame()
    colors = {biome["name"]: np.array(biome["color"]) for biome in BIOMES.values()}
    for x, y, name in tiles_of(SCENE):
        if 1 <= y < 9:
            seen = scene.at(frame, x + 0.5, y + 0.5)
            nearest = max(colors, key=lambda n: seen @ colors[n] / np.linalg.norm(colors[n]))
            assert nearest == name, (x, y)


def test_the_tiles_style_is_crisp_squares_of_the_configs_colors(studio):
    frame = studio(laid("g.g .gg", config("tiles"))).aim(1.5, 1, 200, box=(0, 0, 600, 360)).frame()
    assert set(map(tuple, frame.reshape(-1, 3))) == {(200, 90, 0), (40, 170, 0)}
    assert (frame[:180, :200] == (200, 90, 0)).all()
    assert (frame[180:, :200] == (40, 170, 0)).all()


def test_a_slanted_border_between_biomes_has_no_stair_steps(studio):
    world = World(config())
    for x, y in Rect(-8, -12, 40, 24).points():
        if y < x / 4:
            world.set_biome(x, y, "grass")
    frame = studio(world).aim(12, 3, 16).frame()
    border = (frame[..., 1] > frame[..., 0]).sum(axis=0) / 16  # tiles of grass in each column
    off_the_line = border - np.polyval(np.polyfit(np.arange(320), border, 1), np.arange(320))
    step = abs(np.fft.rfft(off_the_line)[5]) / 160  # five steps of four tiles are in view
    assert step < 0.08  # whole tiles would give 0.32


def test_every_kind_of_ground_has_its_own_pattern_around_its_color(studio):
    scene, frames = studio(World(config())), []
    for kind in PATTERNS:
        scene.world.reload(config(look={"detail": 1}, land={"ground": kind, "color": [150] * 3}))
        frames.append(scene.aim(7, 5, 32).frame())
        assert frames[-1].mean() == pytest.approx(150, abs=10)
        assert np.ptp(frames[-1][..., 0]) > (2 if kind == "plain" else 15)
    assert len({frame.tobytes() for frame in frames}) == len(PATTERNS)


@pytest.mark.parametrize("height", [1e-3, 1, 1000])
def test_slopes_toward_the_upper_left_are_lit_whatever_the_elevations_unit(studio, height):
    settings = config(look={"relief": 1}) | {"fields": {"elevation": f"-{height} * abs(x)"}}
    frame = studio(World(settings)).aim(0, 0).frame()
    assert frame[:, :140, 0].mean() > 203
    assert frame[:, 180:, 0].mean() < 190


def test_sand_is_darker_at_the_waters_edge(studio):
    scene = studio(laid("~~~~~~~....... " * 20, config(land={"ground": "sand"}))).aim(7, 10)
    frame = scene.frame()
    assert scene.at(frame, 7.25, 10)[0] < scene.at(frame, 10, 10)[0] - 15


@both_styles
def test_a_wall_fills_its_tiles_and_has_a_face_and_a_shadow(studio, style):
    gray = {"color": [150] * 3, "ground": "paving"}
    scene = studio(laid("### ###", config(style, wall=gray))).aim(1.5, 1, 64)
    frame = scene.frame()
    x, y = scene.places()
    on_tiles = np.outer((y > 0) & (y < 2), (x > 0) & (x < 3))
    assert ((frame[..., 2] > 40) != on_tiles).sum() < 0.02 * on_tiles.sum()
    assert scene.at(frame, 1.4, 0.12).sum() < 0.8 * scene.at(frame, 1.4, 1.2).sum()
    assert scene.at(frame, 3.12, 0.8)[0] < 0.87 * scene.at(frame, -0.6, 0.8)[0]


@both_styles
def test_pages_meet_without_seams(studio, style):
    """Moved by one tile, a scene is cut into pages and tile data at other places."""
    frames = []
    for x, y in (27, 26), (-3, 61):
        scene = studio(
            laid(SCENE.replace("g", ".").replace("#", "."), config(style), (x, y)), "low"
        )
        frames.append(scene.aim(x + 7.013, y + 5.017, 23).frame())
    blue = abs(frames[0] - frames[1])[..., 2]  # the damp ground's ragged edge has none
    assert blue.max() <= 8


def test_patterns_run_on_across_the_end_of_their_period(studio):
    scene = studio(World(config())).aim(2048, 2048, 32)
    for kind in ("grass", "sand", "rock", "snow"):
        scene.world.reload(config(look={"detail": 2}, land={"ground": kind}))
        frame = scene.frame()
        for jumps in (
            abs(np.diff(frame, axis=0)).mean((1, 2)),
            abs(np.diff(frame, axis=1)).mean((0, 2)),
        ):
            middle = len(jumps) // 2
            assert jumps[middle] < 1.3 * max(jumps[middle - 1], jumps[middle + 1]), kind


@pytest.mark.parametrize("far", [WORLD_LIMIT - 2048, -WORLD_LIMIT + 2048])
def test_the_picture_is_the_same_far_from_the_origin(studio, far):
    frames = []
    for corner in (0, far):
        settings = config(look={"detail": 1}, land={"ground": "grass"}, water={"clarity": 0.6})
        scene = studio(laid(settings=settings, at=(corner, corner)))
        scene.water.splash(corner + 2.5, corner + 4.5)
        scene.stir(0.4)
        frames.append(scene.aim(corner + 7.375, corner + 5.125, 16, box=(0, 0, 256, 256)).frame())
    assert not differs(*frames).any()


@pytest.mark.parametrize("pixels", [0.4, 1.4, 5.5, 11, 22])
def test_a_slow_pan_does_not_shimmer(studio, pixels):
    """Aliasing would make the picture at half a pixel stray from the mean of those beside it."""
    scene = studio(World(WILD))
    box = (0, 0, 160, 120)
    a, half, b = (scene.aim(5 + n / pixels, 3, pixels, box=box).settled() for n in (0, 0.5, 1))
    assert abs(b[:, :-1] - a[:, 1:]).mean() < 0.1
    assert abs(half - (a + b) / 2).mean() < 0.45 * abs(a - b).mean()


@pytest.mark.parametrize("shift", [0, 0.2, 0.4, 0.6, 0.8, 1.2, 1.4, 1.6])  # pixels
def test_a_cliff_in_water_has_no_surf_and_a_face_paler_than_its_top(studio, shift):
    settings = config(wall={"color": [60] * 3})
    scene = studio(laid("~~~~~~~~~ " * 2 + "~~#####~~ " * 4 + "~~~~~~~~~ " * 2, settings))
    frame = scene.aim(4.5 + shift / 32, 4 + shift / 32, 32).frame()
    x, y = scene.places()
    around = frame[np.ix_((y > 1.6) & (y < 6.4), (x > 1.6) & (x < 7.4))]
    assert (around[..., 1] > 150).mean() < 0.002  # only foam holds so much green
    along = (x > 3) & (x < 6)
    face, top = (frame[abs(y - row).argmin(), along, 0].mean() for row in (2.65, 4.5))
    assert face > top + 8


def test_glowing_water_lights_its_bank_and_no_ground_far_off(studio):
    frames = []
    for glow in (0, 1):
        scene = studio(laid("~~~~~~~....... " * 20, config(water={"glow": glow})), "low")
        frames.append(scene.aim(7, 10).frame())
    plain, lit = ([scene.at(frame, x, 10) for x in (7.5, 8.5, 12)] for frame in frames)
    assert lit[0][2] > lit[1][2] > plain[1][2] + 3  # the water is blue
    assert (lit[2] == plain[2]).all()
    assert differs(*frames)[:, 40:140].mean() > 0.5  # crust and hot spots


@pytest.mark.parametrize("pixels", [1, 2.5])
def test_a_forest_keeps_a_grain_where_its_trees_are_too_small_to_draw(studio, pixels):
    spreads = {}
    for kind in ("leaves", "grass"):
        scene = studio(World(config(look={"detail": 1}, land={"ground": kind})))
        spreads[kind] = abs(np.diff(scene.aim(0, 0, pixels).settled()[..., 0])).mean()
    assert spreads["leaves"] > 2 * spreads["grass"] + 1
