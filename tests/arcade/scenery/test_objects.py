from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.arcade.scenery.studio import (
    BACKDROP,
    FOREST,
    TILE,
    at,
    block,
    bounds,
    config,
    painted,
)


@pytest.fixture
def pixel_art(tmp_path):
    """A file of 8×8 pixels, each of its own color, and those pixels with row 0 at the bottom."""
    pixels = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "art.png")
    return str(tmp_path / "art.png"), pixels[::-1]


def test_an_edit_shows_in_the_very_next_frame(studio):
    set_ = studio({"name": "oak"})
    for zoom in (32, 4):
        assert not painted(set_.frame(zoom=zoom)).any()
        record = set_.world.place_object("oak", -1, -1)
        assert at(set_.frame(zoom=zoom), -0.5, 0.8, zoom) != BACKDROP
        set_.world.remove_object(record)


def test_a_reload_shows_in_the_very_next_frame(studio):
    set_ = studio(FOREST)
    set_.frame()
    other = {"name": "rock", "spacing": 4, "color": "red"}, {**FOREST, "sprite": "cactus"}
    set_.world.reload(config(*other))
    assert np.array_equal(set_.frame(), studio(*other).frame())


def test_every_solid_object_stands_on_its_own_tile(studio):
    set_ = studio({"name": "stump", "spacing": 2, "solid": True})
    frame = set_.frame()
    stumps = list(set_.world.area(-9, -5, 18, 10).objects)
    assert len(stumps) > 15
    for _, x, y in stumps:
        red, _, blue = at(frame, x + 0.5, y + 0.55)
        assert red > blue


def test_objects_of_one_kind_all_differ_unless_the_style_is_tiles(studio):
    def looks(style):
        set_ = studio({"name": "boulder"}, style=style)
        for x in range(-9, 9, 2):
            set_.world.place_object("boulder", x, 0)
        frame = set_.frame()
        return {(frame[:, left : left + 64] // 8).sum() // 40 for left in range(16, 580, 64)}

    assert len(looks("smooth")) >= 8
    assert len(looks("tiles")) <= 3


def test_a_nearer_object_covers_a_farther_one_across_a_square_border(studio):
    pair = {"name": "far", "color": "blue"}, {"name": "near", "color": "red"}
    set_ = studio(*({"sprite": "boulder", "size": 3, "solid": True, **rule} for rule in pair))
    set_.world.place_object("far", 0, 0)
    assert np.argmax(at(set_.frame(), 0.5, 0.6)) == 2
    set_.world.place_object("near", 0, -1)
    assert np.argmax(at(set_.frame(), 0.5, 0.6)) == 0


def test_an_object_casts_a_shadow_to_its_right(studio):
    set_ = studio({"name": "oak", "solid": True})
    set_.world.place_object("oak", 0, 0)
    frame = set_.frame()
    assert max(at(frame, 1.2, 0.45)) < BACKDROP[0] - 10
    assert at(frame, -0.6, 0.45) == BACKDROP


def test_a_tall_object_shows_while_its_own_tile_is_off_the_screen(studio):
    set_ = studio({"name": "pine", "size": 6})
    set_.world.place_object("pine", 0, -15)
    assert painted(set_.frame()).sum() > 1000


@pytest.mark.parametrize("origin", [(0, 0), (10**9, -(10**9)), (2**40 - 100, -(2**40) + 100)])
def test_moving_the_camera_moves_the_whole_picture_by_exactly_that_much(studio, origin):
    set_ = studio(FOREST, {"name": "flower", "spacing": 2})
    set_.scenery.update([], 1.3, 0)
    pose = block(origin[0] + 3.25, origin[1] + 1.5, shadow=True)
    before = set_.frame(pose, origin=origin)
    after = set_.frame(pose, origin=origin, x=229 / TILE, y=101 / TILE)
    assert painted(before).mean() > 0.1
    assert np.abs(before[101:, 229:] - after[:-101, :-229]).max() <= 3


def test_the_edge_of_the_world_is_drawn_with_nothing_beyond_it(studio):
    seen = painted(studio(FOREST).frame(origin=(2**40, 0)))
    assert seen[:, :320].any() and not seen[:, 420:].any()


def test_a_turned_camera_sees_the_same_forest_turned(studio):
    set_ = studio(FOREST)
    upright, turned = set_.frame()[:, 140:500], set_.frame(angle=90)[:, 140:500]
    assert min(np.abs(np.rot90(upright, turns) - turned).mean() for turns in (1, 3)) < 0.1


def test_wind_sways_a_crown_but_neither_its_roots_nor_a_rock(studio):
    set_ = studio({"name": "birch", "solid": True}, {"name": "boulder"})
    set_.world.place_object("birch", 0, 0)
    set_.world.place_object("boulder", -2, 0)
    before = set_.frame(zoom=64)
    set_.scenery.update([], 1.5, 0)
    left, bottom, _, top = bounds(np.abs(set_.frame(zoom=64) - before).max(axis=2) > 40)
    assert left > -40 and bottom > 25 and top > 130


@pytest.mark.parametrize("name", ["lily_pad", "driftwood", "lantern"])
def test_ripples_move_what_floats_near_them_and_nothing_far_away(studio, name):
    set_ = studio({"name": name}, water=True)
    set_.world.place_object(name, -6, -3)
    set_.world.place_object(name, 7, 2)
    calm = set_.frame()
    set_.water.splash(-6.2, -3.5)
    moved = np.zeros(calm.shape[:2], bool)
    for _ in range(4):
        for _ in range(8):
            set_.water.update(1 / 60)
        moved |= np.abs(set_.frame() - calm).max(axis=2) > 12
    assert moved[:, :320].any() and not moved[:, 320:].any()


def test_zooming_out_loses_flowers_first_and_then_trees(studio):
    flowers, trees = studio({"name": "flower", "spacing": 2}), studio(FOREST)
    assert painted(flowers.frame(zoom=16)).any()
    assert not painted(flowers.frame(zoom=6)).any()
    strengths = [np.abs(trees.frame(zoom=zoom) - BACKDROP).mean() for zoom in (4, 2.9, 2.5)]
    assert painted(trees.frame(zoom=4)).mean() > 0.1
    assert strengths[0] > strengths[1] > strengths[2] == 0


def test_a_distant_tree_keeps_its_brightness_as_it_creeps_across_the_pixels(studio):
    set_ = studio({"name": "oak"})
    set_.world.place_object("oak", 0, 0)
    inks = [(set_.frame(zoom=5, x=x / 25) - BACKDROP).sum() for x in range(5)]
    assert np.ptp(inks) < 0.03 * abs(np.mean(inks))


@pytest.mark.parametrize("zoom", [8, 24, 128])
def test_the_tiles_style_draws_the_users_pixels_as_exact_squares(studio, pixel_art, zoom):
    path, pixels = pixel_art
    set_ = studio({"name": "thing", "sprite": path}, style="tiles")
    set_.world.place_object("thing", 0, 0)
    expected = np.full((360, 640, 3), BACKDROP)
    expected[180 : 180 + zoom, 320 : 320 + zoom] = pixels.repeat(zoom // 8, 0).repeat(zoom // 8, 1)
    assert np.abs(set_.frame(zoom=zoom) - expected).max() <= 1


@pytest.mark.parametrize("style", ["smooth", "tiles"])
def test_no_picture_bleeds_into_its_neighbor_in_the_atlas(studio, tmp_path, style):
    for color in ("red", "blue"):
        Image.new("RGB", (50, 50), color).save(tmp_path / f"{color}.png")
    rules = [{"name": color, "sprite": str(tmp_path / f"{color}.png")} for color in ("red", "blue")]
    set_ = studio(*rules, style=style)
    set_.world.place_object("red", -2, 0)
    set_.world.place_object("blue", 1, 0)
    for zoom in (7, 13.3, 31, 77.7, 128):
        frame = set_.frame(zoom=zoom, x=0.013, backdrop=(0, 0, 0))
        assert frame[:, :320, 0].max() > 200 and frame[:, 320:, 2].max() > 200
        assert frame[:, :320, 2].max() < 25 and frame[:, 320:, 0].max() < 25  # a shadow's own color


def test_an_image_that_breaks_after_loading_is_drawn_as_a_marker_with_one_warning(
    studio, pixel_art, caplog
):
    set_, plain = studio({"name": "thing", "sprite": pixel_art[0]}), studio({"name": "thing"})
    Path(pixel_art[0]).write_text("half written")
    for each in (set_, plain):
        each.world.place_object("thing", 0, 0)
    set_.world.reload(set_.world.config)
    set_.frame()
    assert np.array_equal(set_.frame(), plain.frame()) and painted(plain.frame()).any()
    assert len(caplog.records) == 1 and "art.png" in caplog.text
