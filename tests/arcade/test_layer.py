import math
import subprocess
import sys

import arcade
import numpy as np
import pytest
from PIL import Image, ImageFilter

from procgen import World
from procgen.arcade.scenery.object_cache import SQUARE_TILES
from procgen.units import Rect
from procgen.world import shoreline
from tests.arcade.stage import (
    FRAME,
    TILE,
    Log,
    ball,
    camera_on,
    drawn,
    fill,
    pixels,
    play,
    reds,
    rules,
    screen,
    shot,
)  # fmt: skip

LAKE = """
    ..............
    ...~~~~~~~....
    ..~~~~~~~~~~..
    ..~~~~.~~~~~..
    .~~~~~~~~~~...
    ..~~~~~~~~..T.
    ....~~~~......
    ..............
"""


def splashed_and_calm(make_layer, world, camera, position, seconds):
    """The same moment in two layers, one of which had a splash."""
    layers = make_layer(world), make_layer(world)
    layers[0].splash(position, 3)
    frames = []
    for layer in layers:
        shot(layer, camera)
        play(layer, seconds)
        frames.append(shot(layer, camera))
    return layers[0], np.abs(frames[0] - frames[1]).max(axis=2)


def test_a_splash_changes_water_pixels_and_no_land_pixels(make_layer):
    camera = camera_on(7, 4)
    layer, change = splashed_and_calm(make_layer, drawn(LAKE), camera, pixels(4.5, 3.5), 1.5)
    cells = shoreline.cell_depths(layer.world, Rect(-3, -2, 20, 12)) > 0
    wet = Image.fromarray(cells).convert("L").resize((640, 384), Image.Resampling.NEAREST)
    # The shore passes through the cells at the water's edge, up to 3 pixels past their wet middles.
    land = np.asarray(wet.filter(ImageFilter.MaxFilter(7)))[12:372] == 0
    assert land.mean() > 0.7
    assert (change > 8).sum() > 3000
    assert not change[land].any()


def test_rings_stay_round_across_chunk_borders(make_layer):
    world, camera = drawn(everywhere="pond", chunk_size=16), camera_on(15, 15)
    _, change = splashed_and_calm(make_layer, world, camera, pixels(15, 15), 1.5)
    rows, columns = np.nonzero(change > 6)
    dx, dy = (columns - 319.5) / TILE, (rows - 179.5) / TILE
    radii = [
        np.percentile(np.hypot(dx, dy)[(dx * sx > 0) & (dy * sy > 0)], 95)
        for sx in (1, -1)
        for sy in (1, -1)
    ]
    assert min(radii) > 2  # well past the borders, which are one tile east and one north
    assert max(radii) / min(radii) < 1.15


def test_an_edit_shows_in_the_next_frame(make_layer):
    world, camera = drawn(), camera_on(0, 0)
    layer = make_layer(world)
    before = shot(layer, camera)
    fill(world, "sea", -2, -2, 4, 4)
    after = shot(layer, camera)
    assert before[180, 320].argmax() == 1
    assert after[180, 320].argmax() == 2
    assert layer.is_water((0, 0))
    assert layer.biome_at((0, 0)).name == "sea"


def test_an_edit_from_another_thread_in_the_middle_of_a_frame_is_not_lost(make_layer, monkeypatch):
    world, camera = drawn(), camera_on(0, 0)
    layer, changes_since = make_layer(world), world.changes_since
    tiles = [
        (3, 2),
        (-3, 2),
        (-3, -3),
        (3, -3),
    ]  # in four chunks, so that none hides another's loss

    def interrupted(revision):
        changes = changes_since(revision)
        if tiles:
            world.set_biome(*tiles[-1], "rock")
            world.place_object("oak", *tiles.pop())
        return changes

    shot(layer, camera)
    world.set_biome(500, 500, "rock")
    monkeypatch.setattr(world, "changes_since", interrupted)
    while tiles:
        shot(layer, camera)
    assert (shot(layer, camera) == shot(make_layer(world), camera)).all()


@pytest.mark.parametrize("reader", ["ground", "objects"])
def test_a_reload_from_another_thread_in_the_middle_of_a_frame_does_no_harm(
    make_layer, monkeypatch, reader
):
    world, camera = (
        World({"biomes": [{"name": "grass"}], "objects": [{"name": "oak"}]}),
        camera_on(0, 0),
    )
    richer = rules("pond")
    richer["objects"].append({"name": "lily", "biomes": ["pond"], "spacing": 3})
    layer, read, reloads = make_layer(world), world.chunks_under, [richer]

    def interrupted(rect):
        if reloads and (rect.width == SQUARE_TILES) == (reader == "objects"):
            world.reload(reloads.pop())
        return read(rect)

    monkeypatch.setattr(world, "chunks_under", interrupted)
    shot(layer, camera)
    assert not reloads
    assert (shot(layer, camera) == shot(make_layer(world), camera)).all()


def test_objects_keep_their_place_on_ground_that_is_laid_on_whole_pixels(make_layer):
    layer, camera = make_layer(drawn("T.f"), quality="low"), camera_on(0, 0)
    on_a_pixel = shot(layer, camera).astype(int)
    camera.position = 0.4, -0.4
    assert abs(shot(layer, camera) - on_a_pixel).max() <= 2


def test_low_quality_leaves_out_the_shadows_of_objects_and_not_of_sprites(make_layer):
    layer, hero, camera = make_layer(drawn()), ball(-4, 0), camera_on(0, 0)

    def drawn_at(quality):
        layer.quality = quality
        return shot(layer, camera)

    bare = shot(layer, camera)
    layer.world.place_object("oak", 4, 0)
    layer.add(hero)
    high, medium, low = map(drawn_at, ("high", "medium", "low"))
    west, east = np.s_[:, :320], np.s_[:, 320:]
    assert (medium == high).all()
    shadow = (low[east] != high[east]).any(axis=2)
    assert shadow.sum() > 300
    assert (low[east] > high[east])[shadow, 1].mean() > 0.9
    assert (low[east] == bare[east]).all(axis=2)[shadow].mean() > 0.7
    assert (low[west] == high[west]).all()
    layer.add(hero, shadow=False)
    assert (shot(layer, camera)[west] > low[west]).any(axis=2).sum() > 30


def test_a_splash_is_reported_only_on_water(make_layer):
    layer = make_layer(drawn(LAKE))
    log = Log(layer)
    layer.splash(pixels(0.5, 0.5))
    layer.splash(camera_on(4.5, 3.5).unproject((320, 180)), 2)
    layer.update(FRAME)
    assert log["on_splash"] == [(pytest.approx(pixels(4.5, 3.5)), 2, None, True)]


def test_rain_falls_where_the_camera_looks(make_layer):
    layer = make_layer(drawn(everywhere="pond"))
    shot(layer, camera_on(300, 0))
    layer.rain = 30
    play(layer, 0.3)
    assert layer.water.heights(290, -5, 20, 10).any()
    assert not layer.water.heights(-10, -5, 20, 10).any()


def test_pixels_and_tiles_convert_both_ways(make_layer):
    layer = make_layer(drawn(), tile_size=20)
    assert layer.tile_at((-0.5, 20)) == (-1, 1)
    assert layer.center_of((-1, 1)) == (-10, 30)
    assert layer.to_tiles((-5, 30)) == (-0.25, 1.5)
    assert layer.to_pixels((-0.25, 1.5)) == (-5, 30)
    assert layer.tile_at(layer.spawn_point()) == layer.world.spawn_point()


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_numbers_that_are_not_finite_are_refused_and_do_no_harm(make_layer, bad):
    layer, stone, lost = make_layer(drawn(everywhere="pond")), ball(0, 0), ball(0, bad)
    calls = [
        lambda: layer.update(bad),
        lambda: layer.splash((bad, 0)),
        lambda: layer.splash((0, 0), bad),
        lambda: layer.throw(stone, (0, bad), (9, 9)),
        lambda: layer.throw(stone, (0, 0), (bad, 9)),
        *(
            lambda name=name: layer.throw(stone, (0, 0), (9, 9), **{name: bad})
            for name in ("size", "speed", "linger")
        ),
        lambda: layer.add(lost),
        lambda: layer.biome_at((bad, 0)),
        lambda: layer.is_water((bad, 0)),
        lambda: layer.center_of((bad, 0)),
        lambda: setattr(layer, "rain", bad),
        lambda: setattr(layer, "budget", bad),
        lambda: make_layer(layer.world, tile_size=bad),
    ]
    for call in calls:
        with pytest.raises(ValueError, match="finite"):
            call()
    play(layer, 0.5)
    assert layer.water.awake == 0
    assert not stone.sprite_lists


@pytest.mark.parametrize("options", [{}, {"floats": True}])
def test_a_sprite_that_is_moved_to_nowhere_is_named(make_layer, options):
    layer, hero = make_layer(drawn(everywhere="pond")), ball(0, 0)
    layer.add(hero, **options)
    hero.center_x = math.nan
    with pytest.raises(ValueError, match=r"SpriteCircle.*nan.*finite"):
        layer.update(FRAME)
    hero.center_x = 0
    layer.update(FRAME)


@pytest.mark.parametrize("options", [{"position": (math.nan, 0)}, {"zoom": math.nan}])
def test_a_camera_that_is_nowhere_is_named(make_layer, options):
    with pytest.raises(ValueError, match="camera's position and zoom must be finite"):
        shot(make_layer(drawn()), arcade.Camera2D(**options))


@pytest.mark.parametrize(
    "options", [{"position": (1e300, 0)}, {"position": (0, -(2.0**50))}, {"zoom": 1e-30}]
)
def test_a_camera_far_past_the_worlds_end_is_refused_and_does_no_harm(make_layer, options):
    layer = make_layer(drawn())
    with pytest.raises(ValueError, match=r"camera's position and zoom .* within ±2\^44 tiles"):
        shot(layer, arcade.Camera2D(**options))
    layer.update(FRAME)
    assert not layer.chunks


@pytest.mark.parametrize(("x", "zoom"), [(2**44 - 99, 1), (0, 2.0**-40), (0, 1e30)])
def test_a_camera_at_the_limits_is_drawn(make_layer, x, zoom):
    layer, camera = make_layer(drawn()), camera_on(x, 0, zoom=zoom)
    for _ in range(2):
        frame = shot(layer, camera)
        layer.update(FRAME)
    assert zoom > 1 or (frame.argmax(axis=2) == 1).all()


def test_other_bad_arguments_are_named(make_layer):
    layer = make_layer(drawn())
    with pytest.raises(TypeError, match="world must be a World"):
        make_layer("default")
    with pytest.raises(ValueError, match=r"quality.*'ultra'"):
        make_layer(layer.world, quality="ultra")
    with pytest.raises(TypeError, match="position must be a pair"):
        layer.splash(3)
    with pytest.raises(TypeError, match="sprite must be"):
        layer.add("hero.png")
    with pytest.raises(ValueError, match=r"kind.*'brick'"):
        layer.throw(ball(0, 0), (0, 0), (9, 9), "brick")


def test_it_is_a_layer_of_a_scene(make_layer):
    class Blinker(arcade.SpriteCircle):
        def update_animation(self, delta_time=FRAME):
            self.color = arcade.color.RED

    layer, scene = make_layer(drawn("#", everywhere="pond")), arcade.Scene()
    scene.add_sprite_list("world", sprite_list=layer)
    scene.add_sprite("above", ball(8, 8, color=arcade.color.WHITE))
    layer.add(Blinker(12, arcade.color.BLACK, center_x=99, center_y=99), None)
    scene.update(FRAME)
    scene.update_animation(FRAME)
    scene.draw(pixelated=True)
    frame = screen()
    assert layer.water.steps == 1
    assert reds(frame)[99, 99]
    assert (frame[256, 256] == 255).all()
    scene.draw_hit_boxes((255, 0, 0), 2)
    assert reds(screen())[16, 32]
    scene["world"].visible = False
    arcade.get_window().clear()
    scene.draw()
    assert not screen()[:200].any()


def test_two_cameras_each_see_their_own_place(make_layer, window):
    world = drawn()
    fill(world, "sea", 990, -10, 20, 20)
    layer = make_layer(world)
    for left, x in (0, 0), (320, 1000):
        with camera_on(x, 0, viewport=arcade.LBWH(left, 0, 320, 360)).activate():
            layer.draw()
    frame = screen()
    assert (frame[:, :320].argmax(axis=2) == 1).all()
    assert (frame[:, 320:].argmax(axis=2) == 2).mean() > 0.99
    layer.update(FRAME)
    assert {(0, 0), (15, 0)} <= layer.chunks


@pytest.mark.parametrize("far", [0, 10**9])
def test_a_camera_that_moves_one_pixel_moves_all_that_is_drawn_by_one(make_layer, far):
    layer, hero = make_layer(drawn(LAKE, at=(far, -far))), ball(far + 1.25, 1.25 - far)
    layer.add(hero)
    layer.throw(ball(0, 0, 4, (0, 0, 0)), hero.position, pixels(far + 4.5, 3.5 - far))
    play(layer, 0.7)
    before, after = (shot(layer, camera_on(far + 7 + dx / TILE, 4 - far)) for dx in (0, 1))
    assert np.argwhere(reds(before)).mean(axis=0) == pytest.approx((91.5, 135.5), abs=0.6)
    assert (np.abs(before - after) > 20).sum() > 3000
    assert (np.abs(before[:, 1:] - after[:, :-1]) > 20).sum() < 30


def test_a_calm_update_makes_no_tiles_steps_no_water_and_calls_no_gl(make_layer):
    def packages_used_by_update():
        modules = set()
        # The frame of a compiled kernel belongs to no module.
        sys.setprofile(lambda frame, *_: modules.add(frame.f_globals.get("__name__", "kernel")))
        layer.update(FRAME)
        sys.setprofile(None)
        costly = "procgen.terrain", "procgen.world.storage.tiles", "numpy", "arcade.gl", "pyglet.gl"
        return {
            package
            for package in (*costly, "kernel")
            if any(m.startswith(package) for m in modules)
        }

    layer = make_layer(drawn(LAKE), budget=1)
    layer.add(ball(0.5, 0.5))
    shot(layer, camera_on(7, 4))
    assert packages_used_by_update()
    play(layer, 1)
    assert not packages_used_by_update()


def test_close_frees_every_gl_object(make_layer, window):
    def live():
        window.ctx.gc()
        stats = window.ctx.stats
        kinds = "texture", "buffer", "program", "vertex_array", "framebuffer"
        return {kind: np.subtract(*getattr(stats, kind)) for kind in kinds}

    def use_and_close():
        layer = make_layer(drawn(LAKE))
        layer.add(ball(1, 1))
        layer.splash(pixels(4.5, 3.5))
        layer.rain = 10
        for _ in range(2):
            play(layer, 0.05)
            shot(layer, camera_on(7, 4))
        layer.close()
        return layer

    use_and_close()  # arcade makes a few things of its own on first use
    before = live()
    layer = use_and_close()
    assert live() == before
    with pytest.raises(RuntimeError, match="closed"):
        layer.draw()


def test_nothing_is_left_to_import_or_compile_at_the_first_splash():
    program = f"""
import sys, arcade, procgen
from procgen.arcade import WorldLayer
arcade.Window(64, 64)
layer = WorldLayer(procgen.World({rules("pond")!r}))
def compiled():
    modules = [m for name, m in sys.modules.items() if name.startswith("procgen.kernels")]
    kernels = [f for module in modules for f in vars(module).values() if hasattr(f, "signatures")]
    return len(modules), [len(kernel.signatures) for kernel in kernels]
before = compiled()
layer.splash((0, 0))
layer.update(0.1)
assert layer.water.awake and before[1] and compiled() == before
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_world_with_no_open_ground_can_still_be_shown(make_layer):
    layer = make_layer(World(rules("sea")))
    layer.update(FRAME)
    assert shot(layer, camera_on(0, 0))[180, 320].argmax() == 2


def test_importing_the_layer_leaves_out_saves_and_diagnosis():
    program = """if True:
        import sys, procgen.arcade
        assert not {"sqlite3", "procgen.world.diagnosis"} & {*sys.modules}
    """
    subprocess.run([sys.executable, "-c", program], check=True)
