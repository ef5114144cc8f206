import numpy as np
import pytest

from procgen.arcade.scenery import object_cache, scenery
from tests.arcade.scenery.studio import FOREST, block, painted

SPARSE = {"name": "pine", "spacing": 8}


def reads_of(set_, monkeypatch):
    """A list that gains each rectangle that the scenery reads from the world."""
    reads, read = [], set_.world.chunks_under
    monkeypatch.setattr(set_.world, "chunks_under", lambda rect: reads.append(rect) or read(rect))
    return reads


def test_a_close_view_is_whole_right_after_a_teleport(studio):
    set_ = studio(FOREST)
    set_.frame()
    assert np.array_equal(set_.frame(x=5000), studio(FOREST).frame(x=5000))


@pytest.mark.parametrize("updating", [True, False])
def test_a_wide_view_fills_in_over_frames_after_a_teleport(studio, monkeypatch, updating):
    set_ = studio(SPARSE)
    whole = studio(SPARSE).frame(x=5000, zoom=3.5)
    set_.frame()
    ticks = iter(range(10**9))
    monkeypatch.setattr(object_cache.time, "perf_counter", lambda: next(ticks) / 2000)
    assert np.abs(set_.frame(x=5000, zoom=3.5) - whole).max() > 30
    view = set_.view(x=5000, zoom=3.5)
    for _ in range(100):
        set_.scenery.update([view], 0, 0.002) if updating else set_.scenery.draw(view)
    assert np.abs(set_.frame(x=5000, zoom=3.5) - whole).max() <= 2


def test_update_streams_around_every_view_so_that_drawing_reads_nothing(studio, monkeypatch):
    set_ = studio(SPARSE)
    set_.scenery.update([set_.view(x=20), set_.view(x=-900, y=300)], 0, 60)
    reads = reads_of(set_, monkeypatch)
    for camera in ({"x": 20}, {"x": 40}, {"x": -900, "y": 320}):
        assert painted(set_.frame(**camera)).any()
    assert not reads


def test_update_does_nothing_with_no_budget_or_when_all_is_read(studio, monkeypatch):
    set_ = studio(SPARSE)
    reads = reads_of(set_, monkeypatch)
    set_.scenery.update([set_.view()], 0, 0)
    assert not reads
    set_.scenery.update([set_.view()], 0, 60)
    assert len(reads) == 4
    set_.scenery.update([set_.view(x=1)], 0, 60)
    assert len(reads) == 4


def test_an_edit_makes_only_its_own_square_be_read_again(studio, monkeypatch):
    set_ = studio(SPARSE)
    set_.frame()
    reads = reads_of(set_, monkeypatch)
    set_.world.place_object("pine", -1, 2)
    set_.frame()
    assert reads == [(-64, 0, 64, 64)]


@pytest.mark.parametrize(("rules", "zoom"), [([SPARSE], 2), ([SPARSE], 0.01), ([], 32)])
def test_nothing_is_read_when_no_object_could_be_seen(studio, monkeypatch, rules, zoom):
    set_ = studio(*rules)
    reads = reads_of(set_, monkeypatch)
    set_.scenery.update([set_.view(zoom=zoom)], 0, 60)
    assert not painted(set_.frame(zoom=zoom)).any() and not reads


def test_only_the_pictures_in_sight_are_painted_for_the_first_frame(studio):
    set_ = studio({"name": "oak"}, {"name": "palm"}, {"name": "rock"})
    set_.world.place_object("rock", 0, 0)
    set_.world.place_object("palm", 50, 50)
    set_.frame()
    art = set_.scenery._objects.art
    assert [art.rule(number).name for number in art._made] == ["rock"]


def test_travel_and_zoom_grow_no_cache_and_make_no_gl_object(studio, window, monkeypatch):
    monkeypatch.setattr(object_cache, "_SPARE_SQUARES", 8)
    set_ = studio(SPARSE)
    set_.frame()
    made = window.ctx.stats.texture[0], window.ctx.stats.buffer[0]
    for step in range(30):
        view = set_.view(x=step * 64 + 32, y=32, zoom=24 + 3 * step)
        set_.scenery.update([view], 1 / 60, 60)
        set_.scenery.draw(view, [block(step * 64 + 32, 32, size=10 + step)])
    assert len(set_.scenery._objects) <= 8 + 9
    assert len(set_.scenery._batches) <= 8
    assert (window.ctx.stats.texture[0], window.ctx.stats.buffer[0]) == made


def test_drawing_leaves_the_gl_state_as_it_was(studio, window):
    ctx, set_ = window.ctx, studio(FOREST)
    usual, blend_func = set_.frame(), ctx.blend_func
    ctx.blend_func = ctx.BLEND_ADDITIVE
    try:
        with ctx.enabled_only(ctx.DEPTH_TEST, ctx.CULL_FACE):
            assert np.array_equal(set_.frame(), usual)
            assert ctx.blend_func == ctx.BLEND_ADDITIVE
            flags = [ctx.is_enabled(flag) for flag in (ctx.DEPTH_TEST, ctx.CULL_FACE, ctx.BLEND)]
            assert flags == [True, True, False]
    finally:
        ctx.blend_func = blend_func
    assert ctx.error is None


@pytest.mark.parametrize("zooms", [[3.6], [24, 18, 13, 10]], ids=["wide", "zooming"])
def test_a_wide_or_zooming_view_does_not_wait_for_a_building_to_be_painted(
    studio, monkeypatch, zooms
):
    set_ = studio({"name": "barn", "footprint": [4, 3]})
    set_.world.place_object("barn", 27, 0)
    set_.frame()
    art = set_.scenery._objects.art
    monkeypatch.setattr(scenery, "_CATCH_UP", 0)
    for zoom in [32, *zooms]:
        set_.scenery.update([set_.view(zoom=zoom)], 1 / 60, 0)
    assert not painted(set_.frame(zoom=zoom)).any() and not art._made
    set_.scenery.update([set_.view(zoom=zoom)], 1 / 60, 60)
    assert painted(set_.frame(zoom=zoom)).any()
