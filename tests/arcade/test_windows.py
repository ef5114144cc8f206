"""The layer in windows that differ from the test run's: multisampled, several, or closed."""

import gc

import arcade
import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.arcade import WorldLayer
from tests.arcade.stage import FRAME, Log, ball, camera_on, drawn, pixels, play, shot

POND = ".~~~~. ~~~~~~ T~~~~f ..##.."


@pytest.fixture
def open_window(window):
    """Opens more windows. After the test they are closed, and the run's own is current again."""
    opened = []

    def make(**options):
        opened.append(arcade.Window(320, 240, **options))
        return opened[-1]

    yield make
    for one in opened:
        use(one)
        gc.collect()
        one.close()
    use(window)


def use(window):
    if not window.closed:
        window.switch_to()
        arcade.set_window(window)
        arcade.ArcadeContext.activate(window.ctx)


def live_objects(ctx):
    kinds = "texture", "buffer", "program", "vertex_array", "framebuffer"
    return {kind: np.subtract(*getattr(ctx.stats, kind)) for kind in kinds}


def checkers(**options):
    dots = np.random.default_rng(0).integers(0, 2, (64, 64), np.uint8) * 255
    return arcade.Sprite(arcade.Texture(Image.fromarray(dots).convert("RGBA")), **options)


@pytest.mark.parametrize("antialiasing", [False, True])
def test_no_pixel_depends_on_a_texel_that_was_never_written(open_window, monkeypatch, antialiasing):
    """Mesa hands out textures full of zeros. Other drivers hand out whatever was in memory."""
    ctx = open_window(antialiasing=antialiasing).ctx
    make_texture = ctx.texture

    def frames(byte):
        def texture(size, *, dtype="f1", data=None, **options):
            data = data or bytes([byte]) * (size[0] * size[1] * 4 * int(dtype[1]))
            return make_texture(size, dtype=dtype, data=data, **options)

        monkeypatch.setattr(ctx, "texture", texture)
        layer = WorldLayer(World("default", seed=42), budget=0)
        x, y = layer.world.locate("shallows", layer.world.spawn_point())
        layer.add(checkers(center_x=x * 32.0, center_y=y * 32.0, angle=20))
        for step in range(-3, 4):
            layer.splash(pixels(x + step, y - step), 4)
        play(layer, 0.3)
        for zoom, angle in (0.7, 0), (1, 0), (0.37, 31), (0.21, 0), (0.05, 10), (2.3, -50):
            camera = camera_on(x + 0.13, y + 0.29, zoom=zoom)
            camera.angle = angle
            yield shot(layer, camera)
        layer.close()

    assert np.array_equal(list(frames(0)), list(frames(255)))


def test_multisampling_leaves_no_seam_across_a_sprite(open_window):
    frames = []
    for antialiasing in False, True:
        open_window(antialiasing=antialiasing)
        layer = WorldLayer(drawn())
        layer.add(checkers(), None, shadow=False)
        frames.append(shot(layer, camera_on(0, 0)))
        layer.close()
    assert abs(frames[0] - frames[1]).max() <= 2


def test_a_layer_works_in_its_own_window_and_leaves_another_current(open_window, make_layer):
    first, camera = arcade.get_window(), camera_on(3, 2)
    layer, twin = (make_layer(drawn(POND), budget=1) for _ in range(2))
    for one in layer, twin:
        shot(one, camera)
        one.world.set_biome(9, 2, "sea")
    twin.update(FRAME)
    twin.quality = "low"

    second = open_window()
    second.clear(color=(255, 0, 255))
    layer.update(FRAME)
    layer.quality = "low"
    assert arcade.get_pixel(5, 5)[:3] == (255, 0, 255)

    use(first)
    assert (shot(layer, camera) == shot(twin, camera)).all()
    use(second)
    layer.close()
    assert arcade.get_pixel(5, 5)[:3] == (255, 0, 255)
    assert second.ctx.error is None


def test_a_layer_goes_on_after_another_window_has_closed(open_window, make_layer):
    layer = make_layer(drawn(POND), budget=1)
    shot(layer, camera_on(3, 2))
    open_window().close()
    layer.world.set_biome(9, 2, "sea")
    layer.update(FRAME)
    assert layer.chunks


def test_a_layer_outlives_its_window_and_still_unloads_its_chunks(open_window):
    window, layer = open_window(), WorldLayer(drawn(POND), budget=1)
    log = Log(layer)
    shot(layer, camera_on(3, 2))
    window.close()
    layer.update(FRAME)  # as in an `on_update` that has just closed the window
    layer.draw()
    layer.close()
    assert log["on_chunk_unload"] == log["on_chunk_load"] != []


@pytest.mark.parametrize("gc_mode", ["auto", "context_gc"])
def test_each_gl_object_is_freed_once_and_without_the_cycle_collector(open_window, gc_mode):
    ctx, camera = open_window(gc_mode=gc_mode).ctx, camera_on(3, 2)
    before = live_objects(ctx)
    layer = WorldLayer(drawn(POND))
    layer.add(ball(1, 1))
    layer.splash(pixels(3, 2))
    layer.rain = 30
    for quality in "high", "low":
        layer.quality = quality
        play(layer, 0.1)
        shot(layer, camera)
    layer.close()
    ctx.active_program = None
    ctx.gc()
    assert live_objects(ctx) == before
    del layer
    gc.collect()
    assert live_objects(ctx) == before
    assert ctx.error is None
