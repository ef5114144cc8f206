"""Streaming, edits, reloads, several views, and the GL objects behind them."""

import ctypes
import gc
import itertools
from types import SimpleNamespace

import arcade
import numpy as np
import pytest
from pyglet import gl

from procgen import World
from procgen.arcade.ground import streaming
from procgen.arcade.ground.baker import Baker
from procgen.arcade.ground.tile_data_cache import MOST_DATA_SQUARES, TileDataCache
from procgen.units import WORLD_LIMIT
from tests.arcade.ground.studio import BACKDROP, WILD, Studio, config, differs, has_holes, laid

SMALL = (0, 0, 160, 120)


def live_objects(ctx):
    gc.collect()
    while ctx.gc():
        pass
    kinds = ("texture", "framebuffer", "buffer", "program", "vertex_array")
    return {kind: np.subtract(*getattr(ctx.stats, kind)) for kind in kinds}


@pytest.mark.parametrize("pixels", [1e-9, 0.01, 0.7, 3, 128, 900])
def test_the_first_frame_has_no_holes_at_any_zoom_or_angle(studio, pixels):
    scene = studio(World(WILD))
    for angle in (0, 33):
        assert not has_holes(scene.aim(-700.3 * angle, 41.7, pixels, angle).frame())


def test_zooming_and_turning_with_no_time_to_stream_leaves_no_holes(studio):
    scene = studio(World(WILD))
    for step in [*range(24), *range(24, 0, -3)]:
        assert not has_holes(scene.aim(step * 1.3, 4, 90 * 0.75**step, step * 7, SMALL).frame())


def test_a_fast_zoom_out_bakes_a_few_pages_in_each_frame(studio, calls):
    scene, box = studio(World(WILD), "low"), (0, 0, 640, 360)
    scene.aim(3, 4, 32, box=box).settled()
    bakes = calls(Baker, "bake")
    for step in range(1, 45):
        scene.ground.update([scene.view], 1 / 60, 0)
        bakes.clear()
        scene.aim(3, 4, 32 * 0.9**step, box=box).draw()
        assert len(bakes) <= 8


def test_a_fast_zoom_out_in_realm_waits_for_no_close_ground_once_overviews_will_do(studio, calls):
    scene, box = studio(World("realm", 42), "low"), (0, 0, 1280, 720)
    scene.aim(3, 4, 8, box=box).draw()
    reads = calls(World, "chunks_under")
    for step in range(1, 12):
        scene.ground.update([scene.view], 1 / 60, 0)
        if 8 * 0.9**step > 6:
            reads.clear()
        scene.aim(3, 4, 8 * 0.9**step, box=box).draw()
    assert not reads


@pytest.mark.parametrize(("speed", "is_ready"), [(3, True), (60, False)])
def test_only_a_slow_camera_reads_ahead_for_a_zoom_out(studio, calls, speed, is_ready):
    scene, box = studio(World(WILD), "low"), (0, 0, 640, 360)
    for step in range(10):
        scene.ground.update([scene.aim(20, step * speed / 60, 32, box=box).view], 1 / 60, 0)
    scene.ground.update([scene.aim(20, 10 * speed / 60, 32, box=box).view], 1 / 60, 60)
    reads = calls(World, "chunks_under")
    scene.aim(20, 0, 5.5, box=box).draw()
    assert (not reads) == is_ready


def test_the_rim_that_a_fast_zoom_blurred_is_mended_with_no_budget(studio):
    scene, box = studio(World(WILD), "low"), (0, 0, 640, 360)
    for step in range(18):
        scene.aim(3, 4, 32 * 0.87**step, box=box).draw()
    blurred, *_, mended = (scene.frame() for _ in range(25))
    assert abs(mended - scene.settled()).mean() < min(abs(blurred - mended).mean() / 2, 2)


def test_a_jump_is_drawn_sharp_though_a_minimap_has_shown_the_place(studio):
    scene = studio(World(WILD), "low")
    scene.aim(900, 0, 4).frame()
    assert not differs(scene.aim(900, 0, 32).frame(), scene.settled()).any()


def test_fallbacks_show_the_same_ground_until_they_are_replaced(studio):
    scene, box = studio(World(WILD), "low"), (0, 0, 640, 360)
    for before, after in (16, 40), (16, 7):
        scene.aim(500 * after, 0, before, box=box).frame()
        rough = scene.aim(500 * after, 0, after, box=box).frame()
        true = scene.settled()
        assert 0 < abs(rough - true).mean() < 4
    assert not differs(true, studio(scene.world, "low").aim(3500, 0, 7, box=box).frame()).any()


def test_the_end_of_the_world_can_be_looked_at(studio):
    scene = studio(World(WILD))
    for pixels in (20, 0.5):
        assert not has_holes(scene.aim(WORLD_LIMIT, -WORLD_LIMIT, pixels, box=SMALL).settled())


def test_ground_at_a_texel_to_a_pixel_stays_sharp_between_pixels(studio):
    scene = studio(World(WILD), "low")
    on_a_pixel = scene.aim(3, 9, 32).frame()
    assert not differs(on_a_pixel, scene.aim(3 + 0.4 / 32, 9 - 0.4 / 32, 32).frame()).any()
    assert not differs(on_a_pixel[:, 1:], scene.aim(3 + 0.6 / 32, 9, 32).frame()[:, :-1]).any()
    # At any other zoom it is filtered, and so follows the camera smoothly.
    assert differs(scene.aim(3, 9, 33).frame(), scene.aim(3 + 0.2 / 33, 9, 33).frame()).any()


def test_turning_the_camera_turns_the_picture(studio):
    scene, box = studio(World(WILD)), (0, 0, 200, 200)
    upright = scene.aim(3.3, 9.1, box=box).frame()
    assert abs(np.rot90(upright, 2) - scene.aim(3.3, 9.1, angle=180, box=box).frame()).mean() < 0.1


def test_a_flight_is_streamed_ahead_and_at_an_even_pace(studio, calls):
    scene = studio(World(WILD)).aim(0, 0, 32)
    scene.settled()
    bakes, data_steps, per_frame = calls(Baker, "bake"), calls(TileDataCache, "advance"), []
    for step in range(1, 70):
        start = len(bakes)
        scene.ground.update([scene.view], 1 / 60, budget=0.002 if step % 8 else 60)
        before = len(bakes), len(data_steps)
        scene.aim(step, 0, 32).draw()
        assert len(data_steps) == before[1]
        assert (
            not [job for job, _ in bakes[before[0] :] if job.place.tiles.overlap(scene.view.tiles)]
            or step < 9
        )
        per_frame += [len(bakes) - start] * (step % 8 > 0)
    assert max(per_frame[8:]) <= 2


def test_a_moving_cameras_pages_take_no_time_from_the_ground_ahead(studio, calls, monkeypatch):
    ticks = itertools.count(step=0.0005)
    scene = studio(World(WILD)).aim(0, 0, 32)
    scene.settled()
    monkeypatch.setattr(streaming, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    bakes, steps, turns = calls(Baker, "bake"), calls(TileDataCache, "advance"), []
    for x in range(2, 80, 2):
        del bakes[:], steps[:]
        scene.ground.update([scene.view], 1 / 60, budget=0.002)
        turns.append((len(steps), len(bakes)))
        scene.aim(x, 0, 32).draw()
    assert turns.count((3, 0)) > 5


def test_a_far_view_is_refined_in_short_steps_even_while_edits_go_on(studio, calls):
    river = {"name": "river", "natural": False, "water": True}
    world = World(WILD | {"biomes": [*WILD["biomes"], river], "rivers": {"biome": "river"}})
    scene = studio(world).aim(0, 0, 0.7, box=(0, 0, 640, 240))
    rough = scene.frame()
    steps = calls(TileDataCache, "advance")
    for frame in range(3000):
        world.set_biome(10**6, 0, "sea" if frame % 2 else "crag")
        scene.ground.update([scene.view], 1 / 60, budget=0.002)
        scene.draw()
        if not scene.ground._pages.keep(scene.ground._pages.seen(scene.view)[1]):
            break
    assert len(steps) > 50
    assert differs(rough, scene.frame()).any()
    assert not differs(scene.frame(), scene.settled()).any()


def test_no_budget_means_no_work_in_update(studio, calls):
    scene, bakes, steps = studio(World(WILD)), calls(Baker, "bake"), calls(TileDataCache, "advance")
    scene.ground.update([scene.view], 1 / 60, budget=0)
    assert bakes == steps == []


def test_a_still_view_of_calm_water_uploads_and_generates_nothing(studio, calls, window):
    scene = studio(laid())
    scene.settled()
    texture, buffer = window.ctx.texture((1, 1)), window.ctx.buffer(reserve=4)
    work = [calls(type(texture), "write"), calls(type(buffer), "orphan"), calls(World, "area")]
    for _ in range(3):
        scene.ground.update([scene.view], 1 / 60, budget=1)
        scene.draw()
    assert work == [[], [], []]
    scene.water.splash(2.5, 4.5)
    scene.draw()
    scene.draw()
    assert len(work[0]) == 1


@pytest.mark.parametrize("pixels", [20, 2])
def test_an_edit_shows_in_the_next_frame_as_in_a_fresh_picture(studio, pixels):
    scene = studio(World(WILD)).aim(32, 32, pixels)
    before = scene.settled()
    for x in range(29, 34):
        scene.world.set_biome(x, 31, "sea" if x % 3 else "crag")
    after = scene.frame()
    assert differs(before, after).any()
    assert not differs(after, studio(scene.world).aim(32, 32, pixels).settled()).any()


def test_an_edit_that_changes_no_ground_bakes_nothing(studio, calls):
    scene = studio(World(WILD | {"objects": [{"name": "oak", "natural": False}]}))
    scene.frame()
    bakes = calls(Baker, "bake")
    scene.world.place_object("oak", 7, 5)
    scene.frame()
    assert bakes == []


def test_a_reload_shows_in_the_next_frame_as_in_a_fresh_picture(studio):
    scene = studio(laid())
    before = scene.frame()
    scene.world.reload(config("tiles", land={"color": [9, 9, 90]}))
    after = scene.frame()
    assert differs(before, after).mean() > 0.5
    assert not differs(after, studio(scene.world).frame()).any()


def test_several_views_each_get_their_own_picture_and_keep_their_pages(studio, calls, window):
    aims = [(7, 5, 20, 0, (0, 0, 320, 360)), (4, 4, 9, 0, (320, 0, 320, 200))]
    aims.append((900, 0, 0.5, 0, (320, 200, 320, 160)))
    scene = studio(laid())
    scene.water.splash(2.5, 4.5)
    scene.stir(0.3)
    scene.ground.update([scene.aim(*aim).view for aim in aims], 0, budget=60)
    bakes = calls(Baker, "bake")
    alone = [scene.aim(*aim).frame() for aim in aims]
    window.clear(color=BACKDROP)
    for aim in aims:
        scene.aim(*aim).draw()
    assert not any(differs(scene.aim(*a).read(), b).any() for a, b in zip(aims, alone, strict=True))
    assert bakes == []


def test_a_viewport_that_grows_is_filled(studio):
    scene, large = studio(World(WILD)), (0, 0, 640, 360)
    scene.aim(0, 0, 11, box=(0, 0, 8, 8)).frame()
    grown = scene.aim(0, 0, 11, box=large).frame()
    assert not differs(grown, studio(scene.world).aim(0, 0, 11, box=large).frame()).any()


def test_a_gpu_with_small_textures_gets_a_coarser_picture_with_no_holes(
    studio, monkeypatch, window
):
    monkeypatch.setattr(window.ctx.info, "MAX_TEXTURE_SIZE", 512)
    scene = studio(World(WILD))
    for step in range(6):
        assert not has_holes(scene.aim(step * 9, 0, 22 - 3 * step, 20, (0, 0, 640, 360)).settled())


def test_travel_holds_gl_objects_and_tile_data_steady(studio, window):
    scene, counts = studio(laid("~~~ ~~~", config("tiles"))), []
    for jump in range(60):
        scene.water.splash(1.5, 1)
        scene.aim(1, 1, box=SMALL).draw()
        scene.aim(jump * 1024, 0, 20, box=SMALL).draw()
        if jump in (5, 59):
            counts.append((live_objects(window.ctx), scene.ground._pages.atlas.capacity))
    assert counts[0] == counts[1]
    assert len(list(scene.ground._pages.tile_data)) == MOST_DATA_SQUARES


def test_dropping_the_ground_frees_every_gl_object(window):
    before = live_objects(window.ctx)
    scene = Studio(window, laid())
    scene.water.splash(2.5, 4.5)
    scene.frame()
    scene.ground.set_quality("low")
    scene.world.reload(config("tiles", land={"texture": ":resources:images/tiles/sand.png"}))
    scene.frame()
    del scene.ground
    assert live_objects(window.ctx) == before


def test_gl_state_is_left_as_it_was_found(studio, window):
    def state():
        values = []
        for name in (gl.GL_VIEWPORT, gl.GL_SCISSOR_BOX, gl.GL_DRAW_FRAMEBUFFER_BINDING):
            gl.glGetIntegerv(name, found := (ctypes.c_int * 4)())
            values.append(list(found))
        return values, [gl.glIsEnabled(flag) for flag in flags], ctx.blend_func

    ctx, scene = window.ctx, studio(laid())
    flags = ctx.BLEND, ctx.DEPTH_TEST, ctx.CULL_FACE
    target = ctx.framebuffer(color_attachments=[ctx.texture((320, 240))])
    camera = arcade.Camera2D(position=(7, 5), zoom=20, render_target=target)
    camera.scissor = arcade.LBWH(0, 0, 100, 240)
    with camera.activate(), ctx.enabled(*flags):
        before = state()
        scene.ground.draw(scene.view)
        scene.ground.update([scene.view], 0, budget=60)
        assert state() == before
    drawn = np.frombuffer(target.read(), np.uint8).reshape(240, 320, 3)
    assert abs(drawn[:, :100] - scene.frame()[:, :100]).max() <= 1


def test_a_camera_keeps_its_speed_while_another_view_comes_and_goes(studio):
    scene = studio(laid())
    small = scene.aim(0, 0, 1, box=SMALL).view
    for frame in range(21):
        view = scene.aim(frame, 0).view
        scene.ground.update([small, view] if frame % 10 == 0 else [view], 1 / 60, 0)
    speeds = [motion.x for motion in scene.ground._streamer._motions]
    assert speeds == pytest.approx([0, 60], abs=1)
