"""Light is judged against the same frame by day: their ratio is the light that fell there."""

import math
import sys
from types import ModuleType

import arcade
import numpy as np
import pytest
from PIL import Image

from procgen import ConfigError, World, load_config
from tests.arcade.stage import TILE, ball, camera_on, fill, pixels, play, reds, rules, screen, shot
from tests.tilesets.drawn_maps import pinned, save_inn

DARK = 40, 40, 40
WHITE = {"radius": 5, "color": "#ffffff"}


def world_with(everywhere="grass", levels=None, **lamp):
    config = rules(everywhere)
    config["biomes"] += [
        {"name": "lava", "natural": False, "water": True, "glow": 1, "color": "#e8541c"},
        {"name": "moss", "natural": False, "light": 3, "color": "#40ff80"},
    ]
    config["floors"] = [{"name": "planks"}]
    config["objects"] += [
        {"name": "lamp", "sprite": "shell", "natural": False, "light": WHITE, **lamp},
        {"name": "torch", "natural": False},
        {"name": "wall", "natural": False, "solid": True, "connects": True},
        {"name": "cottage", "natural": False, "solid": True, "footprint": [4, 3]},
        {"name": "empty", "sprite": "cottage", "natural": False, "light": False, "solid": True,
         "footprint": [4, 3]},
        {"name": "eaves", "sprite": "shell", "natural": False, "roof": "empty"},
    ]  # fmt: skip
    return World({**config, "levels": levels or {}})


def light_on(layer, camera, ambient=DARK):
    """What multiplied each pixel."""
    layer.ambient = None
    day = shot(layer, camera)
    layer.ambient = ambient
    return shot(layer, camera).sum(axis=2) / day.sum(axis=2).clip(1)


def at(frame, camera, x, y):
    column, row = (round(part) for part in camera.project(pixels(x, y)))
    return np.median(frame[row - 1 : row + 2, column - 1 : column + 2], axis=(0, 1))


def is_dark(light):
    return abs(light - DARK[0] / 255) < 0.015


@pytest.fixture
def scene(make_layer):
    """A layer with one white lamp on tile (0, 0), and a camera on it."""
    layer = make_layer(world_with())
    layer.world.place_object("lamp", 0, 0)
    return layer, camera_on(0.5, 0.5)


def test_by_day_the_frame_is_the_same_and_nothing_is_made(scene):
    layer, camera = scene
    plain = shot(layer, camera)
    layer.time_of_day = 12
    assert np.array_equal(shot(layer, camera), plain)
    assert layer.darkness == 0
    assert "_lights" not in vars(layer._frame)


def test_ambient_multiplies_what_no_light_reaches_and_leaves_alpha(make_layer):
    layer, camera = make_layer(world_with()), camera_on(0, 0)
    day = shot(layer, camera)
    layer.ambient = arcade.types.Color(200, 100, 50, 7)
    assert abs(shot(layer, camera) - day * (200, 100, 50) / 255).max() <= 2
    assert arcade.get_image().getchannel("A").getextrema() == (255, 255)


def test_the_day_darkens_smoothly_and_wraps(scene):
    layer, darkness = scene[0], []
    for hour in np.arange(12, 36, 0.05):
        layer.time_of_day = hour
        darkness.append(layer.darkness)
    assert layer.time_of_day == pytest.approx(11.95)
    assert np.all(np.diff(darkness[:240]) >= 0) and np.all(np.diff(darkness[240:]) <= 0)
    assert abs(np.diff(darkness)).max() < 0.025 and 0.6 < max(darkness) < 0.75


def test_levels_below_are_dark_at_noon_unless_ambient_says_otherwise(make_layer):
    layer = make_layer(world_with(levels={"cellar": rules()}))
    layer.change_level("cellar")
    assert layer.darkness == 0
    layer.time_of_day = 12
    assert layer.darkness > 0.7
    layer.ambient = 255, 255, 255
    assert layer.darkness == 0


@pytest.mark.parametrize(
    ("quality", "options"),
    [("high", {}), ("medium", {"zoom": 0.4}), ("low", {"zoom": 0.9, "up": (0.6, 0.8)})],
)
def test_a_light_is_round_and_ends_at_its_radius_through_any_camera(scene, quality, options):
    layer, camera = scene[0], camera_on(0.8, 0.3, **options)
    layer.quality = quality
    light = light_on(layer, camera)
    rings = [
        [at(light, camera, 0.5 + far * math.cos(turn), 0.5 + far * math.sin(turn))
         for turn in range(6)]
        for far in (1.5, 2.5, 3.5, 5.2)
    ]  # fmt: skip
    assert np.ptp(rings, axis=1).max() < 0.07
    assert np.all(np.diff(np.mean(rings, axis=1)) < -0.05)
    assert all(map(is_dark, rings[-1]))


def test_a_light_is_the_same_at_the_end_of_the_world(make_layer):
    lights = []
    for corner in 0, 2**40 - 1024:
        layer = make_layer(world_with(), floating_origin=True)
        layer.world.place_object("lamp", corner, corner)
        camera = camera_on(corner, corner)
        shot(layer, camera)
        layer.update()
        lights.append(light_on(layer, camera))
    assert lights[0].max() > 1
    assert np.quantile(abs(lights[0] - lights[1]), 0.99) < 0.02


def test_a_light_beyond_the_view_shines_into_it(make_layer):
    layer, camera = make_layer(world_with(light={**WHITE, "radius": 24})), camera_on(0, 0)
    layer.world.place_object("lamp", 22, 0)
    assert at(light_on(layer, camera), camera, 9, 0) > 0.3


def test_only_the_cameras_viewport_is_darkened(scene, window):
    layer, camera = scene
    day = shot(layer, camera)
    layer.ambient = DARK
    with camera_on(0, 0, viewport=arcade.LBWH(0, 0, 200, 100)).activate():
        layer.draw()
    frame = screen()
    assert np.array_equal(frame[100:], day[100:])
    assert np.array_equal(frame[:, 200:], day[:, 200:])
    assert frame[50, 140].sum() > 2 * frame[50, 0].sum()


@pytest.mark.parametrize("kind", ["rock", "wall"])
def test_a_wall_casts_a_shadow_and_a_gap_lets_a_beam_through(make_layer, kind):
    layer, camera = make_layer(world_with(light={**WHITE, "radius": 12})), camera_on(2, 0)
    world = layer.world
    world.place_object("lamp", 0, 0)
    before = light_on(layer, camera)
    for y in [*range(-8, 0), *range(1, 8)]:
        world.set_biome(2, y, kind) if kind == "rock" else world.place_object(kind, 2, y)
    after = light_on(layer, camera)
    assert at(before, camera, 5, 4) > 0.5 and is_dark(at(after, camera, 5, 4))
    for place in (6, 0.5), (-4, 3):
        assert at(after, camera, *place) == pytest.approx(at(before, camera, *place), abs=0.03)


def test_no_light_slips_between_walls_that_meet_at_corners(scene):
    layer, camera = scene
    for x in range(-6, 8):
        layer.world.set_biome(x, 1 - x, "rock")
    assert is_dark(at(light_on(layer, camera), camera, 2.4, 2.6))


def test_hundreds_of_lights_each_keep_their_own_shadow(make_layer):
    layer, camera = make_layer(world_with(light={**WHITE, "radius": 9})), camera_on(0, 0, zoom=0.5)
    fill(layer.world, "rock", 0, -30, 2, 60)
    for x, y in np.ndindex(8, 40):
        layer.world.place_object("lamp", -1 - x, y - 20)
    light = light_on(layer, camera)
    assert light[:, 100:320].min() > 0.5 and is_dark(np.median(light[:, 360:440], axis=0)).all()


def test_light_follows_edits_states_and_reloads(make_layer):
    world = world_with(light=False, states=[{"when": {"lit": True}, "light": 4}])
    layer, camera = make_layer(world), camera_on(0, 0)
    lamp, seen = world.place_object("lamp", 0, 0), []
    for step in (
        lambda: None,
        lambda: world.set_state(lamp, lit=True),
        lambda: world.reload(world_with(light=0).config),
        lambda: world.reload(world_with().config),
        lambda: world.remove_object(lamp),
    ):
        step()
        seen.append(not is_dark(at(light_on(layer, camera), camera, 2, 0)))
    assert seen == [False, True, False, True, False]


def test_a_torch_is_warm_and_flickers_where_a_lamp_is_steady(scene):
    layer, camera = scene[0], camera_on(6, 0, zoom=0.8)
    layer.world.place_object("torch", 14, 0)
    day, frames, layer.ambient = shot(layer, camera), [], DARK
    for _ in range(4):
        play(layer, 0.1)
        frames.append(shot(layer, camera))
    lamp, torch = (np.array([at(f, camera, x, -1) for f in frames]) for x in (0, 14))
    assert np.ptp(lamp, axis=0).max() == 0 and np.ptp(torch, axis=0).max() > 3
    red, green, blue = torch[0] / at(day, camera, 14, -1)
    assert red > green > blue


def test_lava_keeps_its_color_and_lights_its_banks_as_far_as_a_wall(make_layer):
    layer, camera = make_layer(world_with()), camera_on(0, 0)
    fill(layer.world, "lava", -2, -2, 4, 4)
    fill(layer.world, "rock", 2, -9, 1, 18)
    light = light_on(layer, camera)
    assert at(light, camera, 0, 0) == pytest.approx(1, abs=0.12)
    assert at(light, camera, -2.8, 0) > at(light, camera, -4.5, 0) > 0.22
    assert is_dark(at(light, camera, 4, 0)) and is_dark(at(light, camera, -8, 0))


def test_a_biome_shines_in_its_own_color(make_layer):
    layer, camera = make_layer(world_with("rock")), camera_on(0, 0)
    layer.world.set_biome(0, 0, "moss")
    layer.ambient = DARK
    red, green, _ = at(shot(layer, camera), camera, 1.7, 0.5)
    assert green > 1.5 * red


def panes(frame):
    return (frame[..., 0] > 230) & (frame[..., 1] > 150) & (frame[..., 2] < 170)


def test_windows_light_up_at_night_unless_the_house_is_dark_or_something_hides_them(make_layer):
    layer, camera = make_layer(world_with()), camera_on(0, 1)
    layer.world.place_object("cottage", -7, 0)
    layer.world.place_object("empty", 3, 0)
    layer.time_of_day = 23
    lit = panes(shot(layer, camera))
    rows = np.nonzero(lit[:, :320])[0]
    assert len(rows) > 150 and not lit[:, 320:].any()
    assert np.median(rows) == pytest.approx(180 - 0.08 * TILE, abs=4)
    layer.add(ball(-5, 0.5, 80, (0, 0, 90)), feet="bottom")
    assert not panes(shot(layer, camera))[165:195].any()


def test_a_light_under_a_roof_shines_only_while_someone_is_inside(make_layer):
    layer, camera = make_layer(world_with()), camera_on(0, 0)
    layer.world.place_object("eaves", 0, 0)
    layer.world.place_object("lamp", 2, 1)
    assert is_dark(at(light_on(layer, camera), camera, 2, -1))
    layer.add(ball(1.5, 1.5))
    assert at(light_on(layer, camera), camera, 2, -1) > 0.4


def test_a_sprites_light_moves_fades_hides_and_leaves_with_it(make_layer):
    layer, camera = make_layer(world_with(levels={"cellar": rules()})), camera_on(0, 0)
    hero, torch = ball(-5, 0), ball(-5, 0, 4)
    layer.add(hero)
    layer.attach(torch, hero)
    layer.set_light(torch, 4 * TILE, (255, 255, 255))

    def beside(x):
        return at(light_on(layer, camera), camera, x, 2)

    full = beside(-5)
    hero.center_x += 10 * TILE
    assert is_dark(beside(-5)) and beside(5) == pytest.approx(full, abs=0.02) and full > 0.4
    torch.alpha = 128
    assert 0.25 < beside(5) < full - 0.1
    hero.visible = False
    assert is_dark(beside(5))
    hero.visible = True
    layer.change_level("cellar")
    assert is_dark(beside(5))
    layer.add(hero)
    assert not is_dark(beside(5))
    layer.set_light(torch, 0)
    assert is_dark(beside(5))


def test_a_sprite_beyond_the_view_shines_into_it(make_layer):
    layer, camera, sprite = make_layer(world_with()), camera_on(0, 0), ball(20, 0)
    layer.add(sprite, None)
    layer.set_light(sprite, 20 * TILE)
    assert at(light_on(layer, camera), camera, 9, 0) > 0.3
    sprite.kill()
    assert is_dark(at(light_on(layer, camera), camera, 9, 0))


def streaks(layer, camera):
    """Where the blue water is the color of a flame."""
    frame = shot(layer, camera)
    return frame[..., 0] > frame[..., 2] + 60


def test_water_mirrors_a_light_below_it_and_ripples_scatter_the_streak(make_layer):
    layer, camera = make_layer(world_with("sea", light=6)), camera_on(0.5, 0, zoom=1.25)
    layer.world.set_biome(0, 2, "grass")
    layer.world.place_object("lamp", 0, 2)
    layer.time_of_day = 23
    calm = streaks(layer, camera)[:220]
    columns = np.nonzero(calm)[1]
    assert len(columns) > 400 and (widest := abs(columns - 320).max()) < 0.9 * 40
    play(layer, 0.5)
    assert (streaks(layer, camera)[:220] != calm).sum() > 200
    layer.splash(pixels(0.5, 0), 2)
    scattered = np.zeros_like(calm)
    for _ in range(4):
        play(layer, 0.15)
        scattered |= streaks(layer, camera)[:220]
    assert abs(np.nonzero(scattered)[1] - 320).max() > 1.3 * widest


def test_a_reflection_stops_at_a_wall_and_lies_beneath_a_bridge(make_layer):
    layer, camera = make_layer(world_with("sea", light=6)), camera_on(0.5, 0)
    layer.world.set_biome(0, 2, "grass")
    layer.world.place_object("lamp", 0, 2)
    for x in range(-3, 4):
        layer.world.set_floor(x, 0, "planks")
    layer.time_of_day = 23
    before = shot(layer, camera)
    play(layer, 0.5)
    moved = (shot(layer, camera) != before).any(axis=2)
    assert not moved[188:204, 290:350].any() and streaks(layer, camera)[110:160].any()
    fill(layer.world, "rock", -3, 1, 7, 1)
    assert not streaks(layer, camera)[110:160].any()


def test_the_users_own_art_shines_where_its_flame_is(make_layer, tmp_path):
    Image.new("RGBA", (16, 64), (200, 200, 200)).save(tmp_path / "post.png")
    lamp = {"sprite": str(tmp_path / "post.png"), "light": {"radius": 1, "offset": [0, 3]}}
    layer, camera = make_layer(world_with(**lamp)), camera_on(0, 0)
    layer.world.place_object("lamp", 0, 0)
    light = light_on(layer, camera)
    assert at(light, camera, 0.5, 3.4) > 0.9 and is_dark(at(light, camera, 0.5, 2))


def test_a_tiled_layouts_walls_cast_shadows_and_its_ground_is_dry(make_layer, tmp_path):
    config = pinned(save_inn(tmp_path))
    config["biomes"][0] |= {"color": "#4080c0", "water": True}
    layer, camera, lamp = make_layer(World(config)), camera_on(2, 2), ball(-2, 3, 4)
    layer.add(lamp, None)
    layer.set_light(lamp, 12 * TILE)
    light = light_on(layer, camera)
    assert at(light, camera, -2, 7) > 0.3 and is_dark(at(light, camera, 6, 3))
    assert layer.is_water(pixels(6, 3)) and not layer.is_water(pixels(2.5, 2.5))


def test_a_map_of_a_continent_is_darkened_and_reads_no_tiles(scene):
    layer, camera = scene[0], camera_on(0, 0, zoom=0.002)
    assert is_dark(light_on(layer, camera)).all()
    assert layer._frame._lights._cache is None


@pytest.mark.parametrize("ambient", [None, (128, 128, 128)])
def test_arcades_own_light_layer_lights_the_world(scene, window, ambient, monkeypatch):
    # Its package imports game controllers too, which pyglet cannot do with no display.
    monkeypatch.setitem(sys.modules, "arcade.future.input", ModuleType("input"))
    from arcade.future.light import Light, LightLayer

    layer, camera = scene
    layer.ambient = ambient
    alone = shot(layer, camera)
    lights = LightLayer(*window.size)
    lights.add(Light(*pixels(-5, 0), 100, (255, 255, 255), "hard"))
    window.clear()
    with lights, camera.activate():
        layer.draw()
    with camera.activate():
        lights.draw(ambient_color=(51, 51, 51))
    frame = screen()
    assert abs(frame[:, 320:] - alone[:, 320:] / 5).max() <= 2
    assert at(frame, camera, -5, 0).sum() >= at(alone, camera, -5, 0).sum() - 6


def test_a_sprite_at_rest_keeps_to_the_ground_and_one_that_is_followed_keeps_to_the_screen(scene):
    layer, sprite = scene[0], ball(3, 0)
    layer.add(sprite)
    frames = [shot(layer, arcade.Camera2D(position=(x, x))) for x in (0, 0.3, -0.4)]
    assert reds(frames[0]).any()
    assert np.array_equal(frames[0], frames[1]) and np.array_equal(frames[0], frames[2])
    followed = []
    for _ in range(4):
        sprite.center_x += 0.37
        layer.update()
        followed.append(shot(layer, arcade.Camera2D(position=sprite.position))[..., 1] < 60)
    assert all(np.array_equal(followed[0], other) for other in followed)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda layer, _: setattr(layer, "time_of_day", math.nan), "time_of_day"),
        (lambda layer, _: setattr(layer, "ambient", "night"), "ambient must be"),
        (lambda layer, _: setattr(layer, "ambient", (0, 0, 300)), "0..255"),
        (lambda layer, sprite: layer.set_light(sprite, -1), "radius"),
        (lambda layer, sprite: layer.set_light(sprite, 769), "768 pixels"),
        (lambda layer, sprite: layer.set_light(sprite, 9, flicker=2), "flicker"),
        (lambda layer, _: layer.set_light(ball(0, 0), 9), "add it first"),
        (lambda layer, _: layer.set_light((0, 0), 9), "arcade sprite"),
    ],
)
def test_a_bad_argument_is_named(scene, act, words):
    layer, sprite = scene[0], ball(0, 0)
    layer.add(sprite)
    with pytest.raises((TypeError, ValueError), match=words):
        act(layer, sprite)


@pytest.mark.parametrize("light", [25, {"radius": 25}, {"radious": 3}, "bright"])
def test_a_bad_light_is_refused_by_the_loader(light):
    with pytest.raises(ConfigError, match=r"light|radi"):
        load_config({"biomes": [{"name": "moss", "light": light}]})
