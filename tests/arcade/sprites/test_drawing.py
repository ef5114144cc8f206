import arcade
import numpy as np
import pytest
from arcade.gl import enums as gl
from PIL import Image

from procgen import World
from tests.arcade.stage import ball, camera_on, drawn, pixels, rules, screen, shot

OPTIONS = {
    "pixelated": {"pixelated": True},
    "nearest": {"filter": gl.NEAREST, "pixelated": False},
    "a pair of filters": {"filter": (gl.NEAREST, gl.NEAREST)},
    "plain blending": {"pixelated": True, "blend_function": gl.BLEND_DEFAULT},
    "additive": {"pixelated": True, "blend_function": gl.BLEND_ADDITIVE},
    "multiplied": {"pixelated": True, "blend_function": (gl.DST_COLOR, gl.ZERO)},
}


def pixel_art():
    texels = np.random.default_rng(0).integers(0, 256, (8, 8, 4), np.uint8)
    texels[..., 3] = 255
    texels[:2, :2] = 0
    return arcade.Sprite(arcade.Texture(Image.fromarray(texels)), 5, 10.3, -4.8)


def ours_and_arcades(make_layer, style, **options):
    layer, sprite = make_layer(World({**rules(), "look": {"style": style}})), pixel_art()
    sprites = arcade.SpriteList()
    sprites.append(sprite)
    shot(layer, camera := camera_on(0, 0))
    with camera.activate():
        sprites.draw(**options)
        theirs = screen()
        layer.add(sprite, shadow=False)
        layer.draw(**options)
    sprites.clear()
    return screen(), theirs


@pytest.mark.parametrize("style", ["smooth", "tiles"])
@pytest.mark.parametrize("name", OPTIONS)
def test_a_draw_option_does_what_it_does_for_a_sprite_list(make_layer, style, name):
    ours, theirs = ours_and_arcades(make_layer, style, **OPTIONS[name])
    assert np.abs(ours - theirs).max() <= 2


@pytest.mark.parametrize(
    ("style", "options", "is_smooth"),
    [
        ("tiles", {}, False),
        ("tiles", {"pixelated": False}, True),
        ("tiles", {"pixelated": True, "filter": gl.LINEAR}, True),
        ("smooth", {}, True),
    ],
)
def test_the_style_decides_only_when_no_option_does(make_layer, style, options, is_smooth):
    inside = ours_and_arcades(make_layer, style, **options)[0][160:180, 320:345]
    assert (len(np.unique(inside.reshape(-1, 3), axis=0)) > 300) == is_smooth


def test_arcades_default_filter_is_followed(make_layer, monkeypatch):
    monkeypatch.setattr(arcade.SpriteList, "DEFAULT_TEXTURE_FILTER", (gl.NEAREST, gl.NEAREST))
    ours, theirs = ours_and_arcades(make_layer, "smooth", pixelated=False)
    assert np.abs(ours - theirs).max() <= 2


def test_an_added_color_is_still_hidden_by_a_tree_and_the_games_blending_is_put_back(
    make_layer, window
):
    layer, ghost, camera = make_layer(drawn("T")), ball(0, 0), camera_on(0, 0)
    bare, gains, before = shot(layer, camera), [], window.ctx.blend_func
    layer.add(ghost, shadow=False)
    for x in 5, 0.5:
        ghost.position = pixels(x, 1.7)
        with camera.activate():
            layer.draw(blend_function=gl.BLEND_ADDITIVE)
        gains.append((screen() - bare)[..., 0].sum())
    assert 0 < gains[1] < 0.85 * gains[0]
    assert window.ctx.blend_func == before
    with pytest.raises(ValueError, match="blend_function must be"):
        layer.draw(blend_function="additive")
