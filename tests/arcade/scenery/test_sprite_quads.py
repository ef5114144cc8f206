import math

import arcade
import numpy as np
import pytest
from PIL import Image

from procgen.arcade.scenery import SpritePose, art_texture, image_atlas
from tests.arcade.scenery.studio import BACKDROP, TILE, at, block, bounds, painted, screen

RED, BLUE = (255, 0, 0), (0, 0, 255)


def quartered(size=(48, 32)):
    """A texture with a different color in each corner, so that any flip or turn shows."""
    corners = [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 0, 128)]]
    image = Image.fromarray(np.array(corners, np.uint8)).resize(size, Image.Resampling.NEAREST)
    return arcade.Texture(image)


def changed(sprite, **attributes):
    for name, value in attributes.items():
        setattr(sprite, name, value)
    return sprite


SPRITES = {
    "plain": lambda: arcade.Sprite(quartered()),
    "basic": lambda: arcade.BasicSprite(quartered()),
    "circle": lambda: arcade.SpriteCircle(20, arcade.color.ORANGE),
    "long bar": lambda: arcade.SpriteSolidColor(200, 6, color=BLUE),
    "mirrored": lambda: arcade.Sprite(quartered().flip_left_right()),
    "upside down": lambda: arcade.Sprite(quartered().flip_top_bottom()),
    "turned texture": lambda: arcade.Sprite(quartered().rotate_90()),
    "transposed and flipped": lambda: arcade.Sprite(quartered().transpose().flip_left_right()),
    "negative scale": lambda: arcade.Sprite(quartered(), scale=(-1, 1)),
    "stretched": lambda: arcade.Sprite(quartered((96, 64)), scale=(2, 0.5)),
    "at an angle": lambda: arcade.Sprite(quartered((192, 128)), angle=30),
    "tinted and faint": lambda: changed(arcade.Sprite(quartered()), color=(255, 128, 60, 150)),
}


@pytest.mark.parametrize("name", SPRITES)
def test_a_sprite_looks_as_it_does_when_arcade_draws_it(studio, window, name):
    sprite = changed(SPRITES[name](), position=(40, -24))
    ours = studio().frame(SpritePose(sprite, 40 / TILE, -24 / TILE, TILE, shadow=False))
    window.clear(color=BACKDROP)
    sprites = arcade.SpriteList()
    sprites.append(sprite)
    sprites.draw(pixelated=True)
    sprites.clear()
    theirs = screen()
    assert np.array_equal(painted(ours), painted(theirs))
    differing = np.count_nonzero(np.abs(ours - theirs).max(axis=2) > 2)
    # Where texels do not fall on pixels, ours blends along the edges between the colors.
    allowed = 0.03 * painted(theirs).sum() if name in ("stretched", "at an angle") else 0
    assert differing <= allowed


@pytest.mark.parametrize(
    "pose",
    [
        block(0, 0)._replace(sprite=changed(block(0, 0).sprite, visible=False), shadow=True),
        block(0, 0)._replace(sprite=changed(block(0, 0).sprite, alpha=0), shadow=True),
        block(0, 0)._replace(sprite=changed(block(0, 0).sprite, scale=0), shadow=True),
        block(0, 0, opacity=0, shadow=True),
        block(math.nan, 0),
        block(0, 0, lift=math.inf),
        block(0, 0, tilt=math.nan),
    ],
)
def test_a_sprite_that_is_hidden_or_not_finite_leaves_no_trace_and_harms_no_other(studio, pose):
    set_ = studio()
    assert np.array_equal(set_.frame(pose, block(3, 0)), set_.frame(block(3, 0)))


def test_sprites_are_sorted_by_their_feet_and_equal_ones_keep_their_order(studio):
    set_ = studio()
    giant, dwarf = block(0, 0.5, RED, size=64), block(0, 0, BLUE)
    assert at(set_.frame(giant, dwarf), 0, 0) == RED
    assert at(set_.frame(block(0, 0, RED), block(0, 0, BLUE)), 0, 0) == BLUE


def test_a_sprite_goes_behind_a_rock_to_its_south_and_before_one_to_its_north(studio):
    set_ = studio({"name": "boulder", "solid": True})
    set_.world.place_object("boulder", 0, 0)
    assert at(set_.frame(block(0.5, 0.95)), 0.5, 0.85) == at(set_.frame(), 0.5, 0.85) != BACKDROP
    assert at(set_.frame(block(0.5, 0.45)), 0.5, 0.6) == RED


@pytest.mark.parametrize("name", ["flower", "lily_pad", "grass"])
def test_a_flat_thing_never_covers_a_sprite(studio, name):
    set_ = studio({"name": name, "size": 4})
    set_.world.place_object(name, 0, 0)
    pose = block(0.5, 1.4, size=32)
    where = painted(studio().frame(pose))
    assert painted(set_.frame())[where].any()
    assert (set_.frame(pose)[where] == RED).all()


def test_a_sprite_shows_through_the_canopy_that_hides_it_and_no_other_thins(studio):
    set_ = studio({"name": "oak", "solid": True})
    set_.world.place_object("oak", 0, 0)
    set_.world.place_object("oak", 4, 0)
    alone, behind = set_.frame(), set_.frame(block(0.5, 1.8))
    assert at(alone, 0.5, 1.8)[0] + 40 < at(behind, 0.5, 1.8)[0] < 230
    assert np.array_equal(alone[:, 410:], behind[:, 410:])
    assert at(set_.frame(block(0.5, 0)), 0.5, 1.8) == at(alone, 0.5, 1.8)


def test_a_sprite_that_is_only_in_the_glow_of_a_shrine_does_not_thin_it(studio):
    set_ = studio({"name": "shrine_lit"})
    set_.world.place_object("shrine_lit", 0, 0)
    assert at(set_.frame(block(1.6, 1.6)), 0.5, 2.3) == at(set_.frame(), 0.5, 2.3) != BACKDROP


def test_a_lifted_sprite_rises_and_leaves_its_shadow_on_the_ground(studio):
    frame = studio().frame(block(0, 0, lift=2, shadow=True))
    assert bounds((frame == RED).all(axis=2)) == (-8, 56, 8, 72)
    assert max(at(frame, 0, -0.2)) < BACKDROP[0] - 5
    assert at(frame, 0, 1) == BACKDROP


def test_tilt_adds_to_the_sprites_own_angle(studio):
    set_, texture = studio(), quartered()
    tilted = SpritePose(arcade.Sprite(texture, angle=10), 0, 0, TILE, tilt=25, shadow=False)
    turned = SpritePose(arcade.Sprite(texture, angle=35), 0, 0, TILE, shadow=False)
    assert np.array_equal(set_.frame(tilted), set_.frame(turned))


def test_the_submerged_part_is_faint_and_a_ring_takes_the_place_of_the_shadow(studio):
    frame = studio().frame(block(0, 0, size=64, submerged=0.25, shadow=True))
    assert at(frame, 0, -0.4) == RED
    assert BACKDROP[0] < at(frame, 0, -0.6)[0] < 180
    assert min(at(frame, 1.12, -0.5)) > BACKDROP[0] + 30


def test_a_sprite_is_drawn_at_a_zoom_where_objects_are_not(studio):
    set_ = studio({"name": "oak", "spacing": 3})
    assert bounds(painted(set_.frame(block(0, 0, size=320), zoom=1))) == (-5, -5, 5, 5)


def test_the_tiles_style_keeps_a_magnified_sprites_pixels_square(studio):
    pose = SpritePose(arcade.Sprite(quartered((2, 2)), 12), 0, 0, TILE, shadow=False)
    crisp, smooth = (studio(style=style).frame(pose) for style in ("tiles", "smooth"))
    assert np.abs(crisp[180:192, 308:320] - RED).max() <= 1
    assert np.abs(smooth[180:192, 308:320] - RED).max() > 50


def test_a_shrunken_sprite_has_no_dark_fringe(studio):
    image = Image.new("RGBA", (200, 200))
    image.paste((255, 255, 255, 255), (31, 31, 170, 170))
    pose = SpritePose(
        arcade.Sprite(arcade.Texture(image), 0.13, angle=20), 0, 0, TILE, shadow=False
    )
    assert studio().frame(pose, backdrop=(255, 255, 255)).min() >= 254


def test_a_fine_pattern_does_not_shimmer_when_it_is_shrunk_and_moved(studio):
    checks = (np.indices((256, 256)).sum(axis=0) % 2 * 255).astype(np.uint8)
    sprite = arcade.Sprite(arcade.Texture(Image.fromarray(checks).convert("RGBA")), 0.3)
    set_ = studio()
    for shift in (0, 0.004, 0.011):
        middle = set_.frame(SpritePose(sprite, shift, 0, TILE))[160:200, 300:340]
        assert np.abs(middle - 128).max() <= 1


def test_more_textures_than_the_atlas_can_hold_are_all_drawn(studio, monkeypatch):
    monkeypatch.setattr(image_atlas, "_FIRST_SIDE", 128)
    monkeypatch.setattr(image_atlas, "_LAST_SIDE", 256)
    set_ = studio({"name": "rock"})
    set_.world.place_object("rock", 0, -5)
    places = [(index % 10 * 2 - 9, index // 10 * 2 - 2) for index in range(40)]
    for blue in (0, 1):
        colors = [(index * 6, 0, blue) for index in range(40)]
        textures = [arcade.Texture(Image.new("RGBA", (60, 60), color)) for color in colors]
        pairs = zip(textures, places, strict=True)
        frame = set_.frame(*(SpritePose(arcade.Sprite(t), x, y, TILE) for t, (x, y) in pairs))
        assert [at(frame, x, y) for x, y in places] == colors
        assert painted(frame[:60]).sum() > 100
    assert set_.scenery._atlas.texture.width == 256


def test_built_in_art_makes_a_sprite_that_is_a_fraction_of_a_tile(studio):
    sprite = arcade.Sprite(art_texture("lantern", arcade.color.BLUE), scale=TILE / 96)
    frame = studio().frame(SpritePose(sprite, 0, 0, TILE, shadow=False))
    left, _, right, _ = bounds(painted(frame))
    assert 12 < right - left < 24
    assert frame[painted(frame)].mean(axis=0).argmax() == 2
