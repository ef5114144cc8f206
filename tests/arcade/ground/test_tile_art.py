"""The user's own pictures, in real frames."""

import numpy as np
import pytest
from PIL import Image

from procgen import World
from tests.arcade.ground.studio import SCENE, config, differs, laid, tiles_of

RED, GREEN, BLUE, WHITE = (250, 0, 0), (0, 250, 0), (0, 0, 250), (255, 255, 255)


@pytest.fixture
def png(tmp_path):
    """Saves an array, whose row 0 is the top, and gives its path."""

    def save(pixels):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.png"
        Image.fromarray(np.array(pixels, np.uint8)).save(path)
        return str(path)

    return save


def flat(color, side=16):
    return np.full((side, side, len(color)), color)


def corner_set(color, order=range(16)):
    """Each picture is opaque in the quarters at the corners that it holds."""
    bits = np.array([[[n & 1, n & 2], [n & 4, n & 8]] for n in order]) > 0
    mask = bits.reshape(4, 4, 2, 2).transpose(0, 2, 1, 3).reshape(8, 8)
    return mask.repeat(8, 0).repeat(8, 1)[..., None] * np.array([*color, 255])


@pytest.mark.parametrize(("side", "zoom"), [(16, 1), (16, 3), (24, 2), (17, 1), (64, 1)])
def test_pixel_art_is_shown_pixel_for_pixel_the_right_way_up(studio, png, side, zoom):
    art = np.random.default_rng(side).integers(0, 256, (side, side, 3))
    scene = studio(World(config("tiles", land={"texture": png(art)})))
    frame = scene.aim(0, 0, side * zoom, box=(0, 0, 4 * side * zoom, 2 * side * zoom)).frame()
    assert abs(frame - np.tile(art[::-1].repeat(zoom, 0).repeat(zoom, 1), (2, 4, 1))).max() <= 1


@pytest.mark.parametrize("style", ["smooth", "tiles"])
def test_no_picture_bleeds_into_another_or_shows_a_seam_at_any_zoom(studio, png, style):
    others = {"texture": [png(flat(GREEN)), png(flat(BLUE, 40))]}
    settings = config(style, {"detail": 1}, land={"texture": png(flat(RED))}, grass=others)
    scene = studio(World(settings))
    for pixels in (0.3, 1.7, 4.4, 13, 29, 71, 128):
        assert (scene.aim(0.37, -0.81, pixels, 17, (0, 0, 160, 120)).settled() == RED).all()


def test_far_off_a_picture_is_its_mean_color(studio, png):
    checks = np.indices((16, 16)).sum(axis=0)[..., None] % 2 * np.array([200, 100, 0])
    scene = studio(World(config("tiles", land={"texture": png(checks)})))
    for pixels in (0.5, 2.3, 7):
        assert abs(scene.aim(0.3, 0, pixels).settled() - (100, 50, 0)).max() <= 1


def test_variants_are_spread_evenly_and_a_tile_keeps_its_own(studio, png):
    scene = studio(
        World(config("tiles", land={"texture": [png(flat(c)) for c in (RED, GREEN, BLUE)]}))
    )
    far = scene.aim(0, 0, 8).frame()[4::8, 4::8].argmax(axis=2)
    near = scene.aim(0, 0, 40).settled()[20::40, 20::40].argmax(axis=2)
    assert np.bincount(far.ravel()) / far.size == pytest.approx([1 / 3] * 3, abs=0.05)
    assert (near == far[12:18, 16:24]).all()


def test_clear_parts_of_an_image_show_the_biomes_color(studio, png):
    world = World(config("tiles", land={"texture": png(flat((9, 9, 9, 0)))}))
    assert (studio(world).frame() == (200, 90, 0)).all()


@pytest.mark.parametrize(
    "order", [range(16), [5, 3, 14, 0, 9, 12, 1, 7, 15, 2, 8, 6, 13, 4, 11, 10]]
)
def test_a_transition_set_picks_the_picture_for_each_four_corners(studio, png, order):
    """With these pictures, the right choices add up to whole tiles."""
    rows = np.random.default_rng(1).choice(list(".g#"), (10, 14))
    layout = " ".join("".join(row) for row in rows)
    grass = {"texture": {"corners": png(corner_set(GREEN, order)), "order": list(order)}}
    wall = {"texture": {"corners": png(corner_set(WHITE))}}
    scene = studio(laid(layout, config("tiles", grass=grass, wall=wall)))
    frame = scene.aim(7, 5, 16, box=(0, 0, 14 * 16, 160)).frame()
    colors = {".": (200, 90, 0), "g": GREEN, "#": WHITE}
    expected = np.array([[colors[c] for c in row] for row in rows[::-1]])
    assert not differs(frame, expected.repeat(16, 0).repeat(16, 1)).any()


@pytest.mark.parametrize("style", ["smooth", "tiles"])
def test_the_neighbor_shows_where_a_transition_picture_is_clear(studio, png, style):
    pictures = corner_set(GREEN)
    pictures[..., 3] *= np.tile(abs(np.arange(16) - 7.5) > 4, 4)  # clear along each tile's sides
    settings = config(style, grass={"texture": {"corners": png(pictures)}})
    scene = studio(laid("~~~gg... " * 12, settings), "low").aim(4, 6, 32)
    frame = scene.frame()
    assert tuple(scene.at(frame, 3.5, 6.4)) == GREEN
    assert scene.at(frame, 3.15, 6.4)[2] > 200
    assert tuple(scene.at(frame, 4.9, 6.4)) == (200, 90, 0)


@pytest.mark.parametrize("drawn", ["grass", "water"])
def test_no_stray_picture_shows_between_a_drawn_bank_and_the_smooth_shore(studio, png, drawn):
    """These pictures add up to whole tiles, and nothing else here has much red in it."""
    settings = config(**{drawn: {"texture": {"corners": png(corner_set(RED))}}})
    settings["biomes"] = [settings["biomes"][1] | {"natural": True}, settings["biomes"][3]]
    layout = SCENE.replace(".", "g").replace("#", "g")
    scene = studio(laid(layout, settings), "low")
    frame = scene.aim(7, 5, 32, box=(0, 0, 14 * 32, 320)).frame()
    is_drawn = np.array([name == drawn for _, _, name in tiles_of(layout)]).reshape(10, 14)
    assert ((frame[..., 0] > 150) == is_drawn.repeat(32, 0).repeat(32, 1)).all()


def test_textured_water_ripples(studio, png):
    scene = studio(laid(settings=config("tiles", water={"texture": png(flat((90, 0, 90)))})), "low")
    before = scene.frame()
    scene.water.splash(1.5, 4.5)
    scene.stir(0.3)
    assert tuple(scene.at(before, 1.5, 4.5)) == (90, 0, 90)
    assert differs(before, scene.frame()).sum() > 500


@pytest.mark.parametrize(
    ("size", "order", "cause"), [(30, range(16), "30×30"), (32, [0] * 16, "lacks [1, 2")]
)
def test_a_bad_transition_set_is_named_and_the_color_is_drawn(
    studio, png, caplog, size, order, cause
):
    texture = {"corners": png(flat(RED, size)), "order": list(order)}
    assert (studio(World(config("tiles", land={"texture": texture}))).frame() == (200, 90, 0)).all()
    assert "'land'" in caplog.text
    assert cause in caplog.text


def test_an_image_that_has_gone_is_named_and_the_color_is_drawn(studio, png, caplog, tmp_path):
    world = World(config("tiles", land={"texture": png(flat(RED))}))
    (tmp_path / "0.png").unlink()
    assert (studio(world).frame() == (200, 90, 0)).all()
    assert "0.png" in caplog.text
