"""What floors and bridges look like, in real frames."""

import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.arcade.ground.baker import Baker
from procgen.arcade.ground.palette import FLOOR_PATTERNS
from procgen.units import WORLD_LIMIT, Rect
from tests.arcade.ground.studio import WILD, config, differs, laid, under

both_styles = pytest.mark.parametrize("style", ["smooth", "tiles"])
GRAY = [150, 150, 150]
FLOORS = [{"name": name, "ground": name, "color": GRAY} for name in FLOOR_PATTERNS]
FLOORS.append({"name": "pier", "color": GRAY, "rails": False})
RIVER = "....~~~~~~.... " * 12


def settings(style="smooth", detail=1, **changes):
    return config(style, {"detail": detail}, **changes) | {"floors": FLOORS}


def lay(world, name, *rect):
    for x, y in Rect(*rect).points():
        world.set_floor(x, y, name)
    return world


def is_gray(pixels):
    return np.ptp(pixels, axis=-1) < 45


@both_styles
def test_each_floor_has_its_own_pattern_and_lifts_off_without_a_trace(studio, style):
    scene = studio(World(settings(style, land={"ground": "grass"})))
    bare, seen = scene.frame(), set()
    for name in FLOOR_PATTERNS:
        lay(scene.world, name, 4, 3, 6, 4)
        inside = under(scene, scene.frame(), 4.5, 3.5, 9.5, 6.5)
        assert np.median(inside) == pytest.approx(150, abs=25)
        assert np.ptp(inside[..., 0]) > 15
        seen.add(inside.tobytes())
    assert len(seen) == len(FLOOR_PATTERNS)
    lay(scene.world, None, 4, 3, 6, 4)
    assert not differs(bare, scene.frame()).any()


@pytest.mark.parametrize("name", ["boards", "soil", "dirt"])
def test_nothing_of_the_ground_shows_through_a_floor(studio, name):
    insides = []
    for ground in ("grass", "rock"):
        scene = studio(lay(World(settings(land={"ground": ground})), name, 3, 2, 8, 6))
        insides.append(under(scene, scene.frame(), 4, 3, 10, 7))
    assert not differs(*insides).any()


def test_a_slanted_road_has_no_stair_steps(studio):
    world = World(settings(detail=0))
    for x in range(-8, 32):
        lay(world, "dirt", x, x // 4 - 1, 1, 3)
    road = is_gray(studio(world).aim(12, 3, 16).frame())
    edge = road.argmax(axis=0) / 16
    off_the_line = edge - np.polyval(np.polyfit(np.arange(320), edge, 1), np.arange(320))
    assert abs(np.fft.rfft(off_the_line)[5]) / 160 < 0.1  # whole tiles would give 0.32
    assert road.sum(axis=0).mean() / 16 == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize(("length", "width"), [(6, 2), (1, 3), (2, 4)])
@pytest.mark.parametrize("turned", [False, True])
def test_planks_lie_across_the_way_from_bank_to_bank(studio, length, width, turned):
    world, flip = World(settings()), slice(None, None, -1 if turned else 1)
    for tile in Rect(0, -12, length, 24).points():
        world.set_biome(*tile[flip], "water")
    lay(world, "pier", 0, 0, *(length, width)[flip])
    scene = studio(world).aim(*(length / 2, width / 2)[flip], 32)
    deck = under(scene, scene.frame(), *(0.1, 0.5)[flip], *(length - 0.1, width - 0.5)[flip])
    along, across = [abs(np.diff(deck[..., 0], axis=axis)).mean() for axis in (1, 0)][flip]
    assert along > 3 * across


@both_styles
@pytest.mark.parametrize("name", ["planks", "masonry"])
def test_a_bridge_has_a_side_and_a_shadow_and_ripples_run_beneath_it(studio, style, name):
    scene = studio(laid(RIVER, settings(style))).aim(7, 5, 32)
    open_water = scene.frame()
    lay(scene.world, name, 4, 4, 6, 2)
    calm = scene.frame()
    assert is_gray(under(scene, calm, 4.5, 3.86, 9.5, 3.98)).mean() > 0.95
    shaded, sunny = (under(scene, f, 4.5, 3.55, 9.5, 3.7)[..., 2] for f in (calm, open_water))
    assert shaded.mean() < 0.75 * sunny.mean()
    scene.water.splash(7, 6.5, 2)
    scene.stir(1.4)
    moved = differs(calm, scene.frame())
    assert not under(scene, moved, 4, 4.05, 10, 5.95).any()
    assert under(scene, moved, 5, 3, 9, 3.7).mean() > 0.2


def test_rails_stand_along_open_sides_only(studio):
    frames = []
    for name in ("planks", "pier"):
        scene = studio(lay(laid(RIVER, settings()), name, 4, 4, 6, 2)).aim(7, 5, 32)
        frames.append(scene.frame())
    rails = differs(*frames)
    for bottom in (4.3, 6.1):
        assert under(scene, rails, 4.3, bottom, 9.7, bottom + 0.2).any(axis=0).all()
    assert not under(scene, rails, 3, 4.7, 11, 5.6).any()


def test_no_water_shows_between_a_bridge_and_a_slanted_bank(studio):
    world = World(settings())
    for y in range(-12, 12):
        for x in range(y, y + 4):
            world.set_biome(x, y, "water")
    lay(lay(world, "planks", 0, 0, 4, 1), "planks", 1, 1, 4, 1)
    scene = studio(world).aim(2.5, 1, 32)
    frame = scene.frame()
    for row in (0.5, 1.5):
        walked = under(scene, frame, -2, row - 0.2, 7, row + 0.2)
        assert (walked[..., 2] < walked[..., 0] + 45).all()


def test_decks_wait_for_draw_decks_and_floors_on_land_do_not(studio):
    scene = studio(lay(lay(laid(RIVER, settings()), "planks", 4, 4, 6, 2), "boards", 0, 0, 2, 9))
    with pytest.raises(RuntimeError, match="must follow a draw"):
        scene.ground.draw_decks(scene.view)
    with scene.camera.activate():
        scene.ground.draw(scene.view)
    assert [is_gray(scene.at(scene.read(), x, 5.1)) for x in (1, 7)] == [True, False]


def test_a_floors_texture_is_shown_texel_for_texel_over_the_ground(studio, tmp_path):
    art = np.random.default_rng(0).integers(0, 255, (16, 16, 4), np.uint8)
    art[..., 3] = 255
    Image.fromarray(art).save(tmp_path / "mat.png")
    floors = [{"name": "mat", "texture": str(tmp_path / "mat.png")}]
    scene = studio(lay(World(config("tiles") | {"floors": floors}), "mat", 0, 0, 3, 3))
    frame = scene.aim(0, 0, 16).frame()
    assert abs(under(scene, frame, 1, 1, 2, 2) - art[::-1, :, :3]).max() <= 1


@pytest.mark.parametrize("pixels", [0.5, 2, 6])
def test_floors_show_from_afar(studio, pixels):
    scene = studio(lay(World(settings()), "dirt", 0, 0, 24, 24)).aim(0, 0, pixels)
    assert is_gray(scene.at(scene.settled(), 12, 12))


@both_styles
@pytest.mark.parametrize("pixels", [32, 20, 5])
def test_any_edits_show_as_in_a_fresh_picture(studio, style, pixels):
    rng = np.random.default_rng(pixels)
    scene = studio(World(WILD | {"floors": FLOORS, "look": {"style": style}})).aim(64, 0, pixels)
    scene.settled()
    for turn in range(12):
        x, y = rng.integers((58, -5), (69, 4)).tolist()
        if turn % 3:
            name = rng.choice(["planks", "dirt", "soil", "masonry", None])
            lay(scene.world, name, x, y, *rng.integers(1, 5, 2).tolist())
        else:
            scene.world.set_biome(x, y, rng.choice(["sea", "meadow"]))
        edited = scene.frame()
    assert not differs(edited, studio(scene.world).aim(64, 0, pixels).settled()).any()


def test_a_floor_repaints_no_ground_and_only_the_floors_near_it(studio, calls):
    scene = studio(lay(World(settings()), "boards", 0, 0, 14, 10)).aim(7, 5, 32)
    scene.frame()
    ground, floors = calls(Baker, "bake"), calls(Baker, "bake_floors")
    scene.world.set_floor(4, 4, "rug")
    scene.frame()
    assert ground == []
    assert 1 <= len(floors) <= 4


def test_a_bridge_is_the_same_far_from_the_origin(studio):
    frames = []
    for corner in (0, WORLD_LIMIT - 2048):
        world = lay(laid(RIVER, settings(), (corner, corner)), "masonry", corner + 4, corner, 6, 2)
        frames.append(studio(world).aim(corner + 7, corner + 1, 16, box=(0, 0, 256, 256)).frame())
    assert not differs(*frames).any()
