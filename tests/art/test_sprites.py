import os
import subprocess
import sys
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from procgen.art import PIXELS_PER_TILE, draw_sprite, neutral_image, object_image, variant_count
from procgen.art.canvas import Frame
from procgen.art.designs import DESIGNS
from procgen.art.sprites import _paint
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import ObjectRule
from procgen.terrain.plans import finish

TREES = ("oak", "birch", "pine", "snowy_pine", "palm", "willow", "acacia", "jungle_tree")


def look(**keys):
    return ObjectRule(name="thing", **keys)


def variants(name):
    count = min(variant_count(look(sprite=name)), 1 if DESIGNS[name].fits else 4)
    return [draw_sprite(name, variant=v) for v in range(count)]


def solid_pixels(art):
    pixels = np.asarray(art.image).astype(float)
    return pixels[pixels[..., 3] == 255][:, :3]


def test_every_name_that_a_config_accepts_has_a_design():
    assert sorted(DESIGNS) == sorted(BUILT_IN_SPRITES)


def test_no_two_pictures_are_alike():
    pictures = [art.image.tobytes() for name in BUILT_IN_SPRITES for art in variants(name)]
    assert len(set(pictures)) == len(pictures) > 2 * len(BUILT_IN_SPRITES)


@pytest.mark.parametrize("name", BUILT_IN_SPRITES)
def test_a_picture_is_cropped_tight_stands_on_its_foot_and_is_not_cut_off(name):
    design = DESIGNS[name]
    roomy = replace(design, frame=Frame(*(length + 0.125 for length in design.frame)))
    for variant, art in enumerate(variants(name)):
        assert art.image.getbbox() == (0, 0, *art.image.size)
        if design.shadow or design.wild:
            assert art.image.getpixel(tuple(map(int, art.foot)))[3] > 0
        assert np.allclose(finish(_paint(roomy, None, variant)).image.size, art.image.size, atol=1)


@pytest.mark.parametrize("name", TREES)
def test_a_tree_is_two_to_two_and_a_half_tiles_tall(name):
    for art in variants(name):
        assert 1.85 <= art.foot[1] / PIXELS_PER_TILE <= 2.5


@pytest.mark.parametrize("name", ["oak", "pine", "bush", "boulder", "pillar", "stalagmite"])
def test_light_comes_from_the_left_and_the_shadow_falls_to_the_right(name):
    art = draw_sprite(name)
    middle = round(art.foot[0])
    halves = (0, 0, middle, art.image.height), (middle, 0, *art.image.size)
    left, right = (solid_pixels(replace(art, image=art.image.crop(box))).mean() for box in halves)
    assert left > right + 3
    assert art.shadow.x > 0


@pytest.mark.parametrize("name", BUILT_IN_SPRITES)
def test_color_repaints_a_good_part_of_a_picture_and_keeps_its_shape(name):
    red, blue = draw_sprite(name, (220, 30, 30)), draw_sprite(name, (30, 30, 220))
    assert red.image.getchannel("A") == blue.image.getchannel("A")
    shift = solid_pixels(red) - solid_pixels(blue)
    assert np.mean(shift[:, 0] - shift[:, 2] > 60) > 0.12


@pytest.mark.parametrize("color", [(0, 0, 0), (255, 255, 255)])
def test_even_black_and_white_show_light_and_shade(color):
    brightness = solid_pixels(draw_sprite("bush", color)).mean(axis=1)
    assert np.ptp(np.percentile(brightness, (10, 90))) > 12


def test_a_lit_shrine_is_clearly_warmer_and_stands_in_the_same_place():
    dark, lit = draw_sprite("shrine"), draw_sprite("shrine_lit")
    dark_warmth, lit_warmth = (solid_pixels(art).mean(0) @ (1, 0, -1) for art in (dark, lit))
    assert lit_warmth > dark_warmth + 50
    assert lit.shadow == dark.shadow


def test_another_process_paints_the_same_pixels_and_needs_no_arcade():
    script = (
        "import sys, zlib; from procgen.art import draw_sprite, open_image;"
        "open_image(':resources:images/tiles/cactus.png');"
        "print(zlib.crc32(draw_sprite('oak', None, 2).image.tobytes()), 'arcade' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.split() == [str(zlib.crc32(draw_sprite("oak", None, 2).image.tobytes())), "False"]


def test_variants_wrap_around_and_arcade_colors_lose_their_alpha():
    assert draw_sprite("oak", variant=-1).image == draw_sprite("oak", variant=2).image
    assert draw_sprite("oak", [1, 2, 3, 255]).image == draw_sprite("oak", (1, 2, 3)).image


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("okk",), ValueError, "Did you mean 'oak'"),
        ((None,), ValueError, "None"),
        (("oak", "red"), TypeError, "'red'"),
        (("oak", 7), TypeError, "got 7"),
        (("oak", (0.5, 0.5, 0.5)), TypeError, "0.5"),
        (("oak", (0, 0, 256)), ValueError, "256"),
        (("oak", None, 1.5), TypeError, "variant"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        draw_sprite(*arguments)


def test_painting_the_shadow_in_leaves_the_picture_where_it_stood():
    art = draw_sprite("rock")
    shadowed = art.shadowed()
    left, top = (round(new - old) for new, old in zip(shadowed.foot, art.foot, strict=True))
    within = shadowed.image.crop((left, top, left + art.image.width, top + art.image.height))
    opaque = np.asarray(art.image)[..., 3] == 255
    assert np.array_equal(np.asarray(within)[opaque], np.asarray(art.image)[opaque])
    assert shadowed.image.width > art.image.width and shadowed.image.height > art.image.height


def test_size_spreads_the_same_image_and_its_shadow_over_more_tiles():
    usual, large = (object_image(look(sprite="oak", size=size)) for size in (1, 2))
    assert large.pixels_per_tile == usual.pixels_per_tile / 2
    assert large.shadow.half_width == 2 * usual.shadow.half_width


def test_an_object_with_no_sprite_gets_the_neutral_picture_in_its_color():
    rule = look(color=(0, 0, 255))
    assert object_image(rule).image == neutral_image(rule).image
    assert solid_pixels(object_image(rule)).mean(0).argmax() == 2


@pytest.mark.parametrize("size", [1, 3])
def test_a_file_is_size_tiles_wide_and_stands_on_the_lower_edge_of_its_tile(tmp_path, size):
    Image.new("RGB", (16, 32), "red").save(tmp_path / "tall.png")
    art = object_image(look(sprite=str(tmp_path / "tall.png"), size=size))
    assert art.image.width / art.pixels_per_tile == pytest.approx(size)
    assert (art.image.height - art.foot[1]) / art.pixels_per_tile == pytest.approx(0.5)
