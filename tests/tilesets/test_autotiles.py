"""Bare sheets give each tile the shape that its neighbors call for."""

import random

import numpy as np
import pytest
from PIL import Image

from procgen.tilesets import blob
from procgen.tilesets.sheets import cut_sheet
from tests.tilesets.painters import COLORS, blob_ids, paint_tile, save_sheet

MOSS, SAND = COLORS["moss"], COLORS["sand"]


def shape(wang_id, side=16, color=MOSS, over=None):
    pixels = paint_tile(wang_id, "mixed", [color], side)
    return np.where(pixels[..., 3:], pixels, (*over, 255)).astype("u1") if over else pixels


def grainy(pixels, seed):
    noise = np.random.default_rng(seed).integers(-12, 13, pixels.shape) * (1, 1, 1, 0)
    return (pixels + noise).clip(0, 255).astype("u1")


def assert_right(terrain_set, frame=0, **how):
    assert sorted({wang_id for wang_id, _ in terrain_set.tiles}) == blob_ids()
    for wang_id, tile in terrain_set.tiles:
        pixels = np.asarray(tile.frames[frame][0].pixels()).astype(int)
        assert np.abs(pixels - shape(wang_id, **how)).max() <= 12


@pytest.mark.parametrize(("columns", "blanks"), [(7, 2), (8, 1), (12, 1), (11, 8), (47, 0)])
@pytest.mark.parametrize("over", [None, SAND])
def test_a_blob_in_any_order_is_read_from_its_pixels(tmp_path, columns, blanks, over):
    tiles = [grainy(shape(wang_id, over=over), n) for n, wang_id in enumerate(blob_ids())]
    tiles += [np.zeros((16, 16, 4), "u1")] * blanks
    random.Random(columns).shuffle(tiles)
    save_sheet(tmp_path / "a.png", tiles, columns, 1, 2)
    (found,) = cut_sheet(str(tmp_path / "a.png"), None, 1, 2, autotile="blob").sets
    assert_right(found, over=over)


@pytest.mark.parametrize(
    ("name", "columns"), [("cr31, 7×7", 7), ("cr31, 8×6", 8), ("Godot, 12×4", 12), ("GameMaker", 8)]
)
def test_a_usual_layout_is_known_though_its_borders_tell_nothing(tmp_path, name, columns):
    tiles = [shape(blob.wang_id(max(mask, 0))) * (mask >= 0) for mask in blob.KNOWN_LAYOUTS[name]]
    for tile in tiles:
        tile[:2] = tile[-2:] = tile[:, :2] = tile[:, -2:] = 255  # as a template's grid lines
    save_sheet(tmp_path / "a.png", tiles, columns)
    (found,) = cut_sheet(str(tmp_path / "a.png"), None, autotile="blob").sets
    assert sorted({wang_id for wang_id, _ in found.tiles}) == blob_ids()
    for wang_id, tile in found.tiles:
        assert (np.asarray(tile.picture.pixels()) == shape(wang_id))[2:-2, 2:-2].all()


@pytest.mark.parametrize(("name", "columns"), [("cr31, 7×7", 7), ("cr31, 8×6", 8)])
def test_the_tiles_of_a_packed_layout_join_as_they_lie(name, columns):
    masks = np.reshape(blob.KNOWN_LAYOUTS[name], (-1, columns))
    picture = np.vstack([np.hstack([shape(blob.wang_id(m), 4) for m in row]) for row in masks])
    assert (picture[3:-1:4] == picture[4::4]).all()
    assert (picture[:, 3:-1:4] == picture[:, 4::4]).all()


def test_a_sheet_that_is_no_blob_is_refused(tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (96, 128, 3), "u1")).save(
        tmp_path / "a.png"
    )
    for size in (None, (16, 16)):
        with pytest.raises(ValueError, match=r"a\.png.* 47 "):
            cut_sheet(str(tmp_path / "a.png"), size, autotile="blob")


def block(width=2, side=16, color=MOSS):
    """As RPG Maker's manual has it: a lone tile, the inner corners, and under them a patch."""
    pixels, rim = np.zeros(((width + 1) * side, width * side, 4), "u1"), side // 4
    pixels[:side, :side] = shape((0,) * 8, side, color)
    pixels[:side, -side:] = shape((1, 0) * 4, side, color)
    pixels[side + rim : -rim, rim:-rim] = (*color, 255)
    return pixels


@pytest.mark.parametrize(("autotile", "width"), [("rpg_maker_a2", 2), ("rpg_maker_xp", 3)])
@pytest.mark.parametrize("side", [16, 48])
def test_one_block_gives_all_47_tiles(tmp_path, autotile, width, side):
    save_sheet(tmp_path / "a.png", [block(width, side)], 1)
    (found,) = cut_sheet(str(tmp_path / "a.png"), None, autotile=autotile).sets
    assert_right(found, side=side)


def numbered_sheet(path, count, columns):
    save_sheet(path, [block(color=(20 * n % 256, 8 * n, 0)) for n in range(count)], columns)
    return str(path)


def places(terrain_set):
    """Which block of a `numbered_sheet` each frame is from, and for how long."""
    frames = terrain_set.tiles[-1][1].frames
    return [(picture.pixels().getpixel((8, 8))[1] // 8, time) for picture, time in frames]


def test_a_whole_a2_sheet_has_32_blocks_in_reading_order(tmp_path):
    sets = cut_sheet(numbered_sheet(tmp_path / "a.png", 32, 8), None, autotile="rpg_maker_a2").sets
    assert list(map(places, sets)) == [[(n, 0)] for n in range(32)]
    assert_right(sets[9], color=(180, 72, 0))


def test_a1_water_goes_forth_and_back(tmp_path):
    strip = numbered_sheet(tmp_path / "a.png", 3, 3)
    (water,) = cut_sheet(strip, None, autotile="rpg_maker_a1", times=(100,)).sets
    assert places(water) == [(0, 100), (1, 100), (2, 100), (1, 100)]
    assert_right(water, frame=2, color=(40, 16, 0))
    sets = cut_sheet(numbered_sheet(tmp_path / "b.png", 32, 8), None, autotile="rpg_maker_a1").sets
    assert [places(one)[0][0] for one in sets if len(places(one)) != 3] == [
        0, 8, 3, 11, 4, 12, 16, 24, 20, 28,
    ]  # fmt: skip
    assert places(sets[6]) == [(12, 500), (13, 500), (14, 500), (13, 500)]
    assert [picture.parts[0][0][:2] for picture, _ in sets[5].tiles[0][1].frames] == [
        (224, 0), (224, 16), (224, 32),
    ]  # fmt: skip


def test_a_sheet_of_no_whole_blocks_is_refused(tmp_path):
    Image.new("RGBA", (40, 48)).save(tmp_path / "a.png")
    with pytest.raises(ValueError, match="40×48 pixels, which is not a row of blocks of 2×3"):
        cut_sheet(str(tmp_path / "a.png"), None, autotile="rpg_maker_a2")
