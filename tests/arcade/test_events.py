import arcade
import pytest

from tests.arcade.stage import FRAME, Log, ball, camera_on, drawn, pixels, shot


def look(layer, x, y=8, **options):
    shot(layer, camera_on(x, y, **options))
    layer.update(FRAME)


def test_chunks_in_view_load_once_and_unload_once(make_layer):
    layer, loaded = make_layer(drawn(chunk_size=16)), set()
    log = Log(layer)
    for x in 0, 30, 60, 5000:
        look(layer, x)
        assert {((x + dx) // 16, 0) for dx in (-10, 0, 10)} <= layer.chunks
        assert len(layer.chunks) <= 20
    layer.close()
    for name, chunk in log.events:
        assert (chunk in loaded) == (name == "on_chunk_unload")
        loaded ^= {chunk}
    assert log.events
    assert not loaded


def test_pacing_over_a_border_unloads_nothing(make_layer):
    layer = make_layer(drawn(chunk_size=16))
    log = Log(layer)
    for x in 0, 9, 0, 9:
        look(layer, x)
    assert not log["on_chunk_unload"]


def test_updates_with_no_frame_between_them_keep_the_chunks(make_layer):
    layer = make_layer(drawn())
    look(layer, 0)
    chunks = layer.chunks
    layer.update(FRAME)
    assert layer.chunks == chunks != set()


def test_a_camera_that_pans_in_a_paused_game_counts_once(make_layer, monkeypatch):
    layer, camera = make_layer(drawn(chunk_size=16)), camera_on(0, 8)
    shot(layer, camera)
    layer.update(FRAME)
    grown = "the atlas grew, as if for four cameras"
    monkeypatch.setattr("procgen.arcade.ground.pages.PageAtlas", lambda *_: pytest.fail(grown))
    for x in 50, 100, 150, 200:
        camera.position = pixels(x, 8)
        shot(layer, camera)
    layer.update(FRAME)
    assert {cx for cx, _ in layer.chunks} == {11, 12, 13}


def test_one_camera_in_two_viewports_counts_twice(make_layer):
    layer, camera = make_layer(drawn(chunk_size=16)), camera_on(0, 8)
    for left, x in (0, 8), (320, 808):
        camera.viewport, camera.position = arcade.LBWH(left, 0, 320, 360), pixels(x, 8)
        shot(layer, camera)
    layer.update(FRAME)
    assert {(0, 0), (50, 0)} <= layer.chunks


def test_a_map_of_a_continent_loads_only_its_middle(make_layer):
    layer = make_layer(drawn())
    look(layer, 0, zoom=1 / 256)
    assert 9 <= len(layer.chunks) <= 36


def test_a_handler_may_close_the_layer(make_layer):
    layer = make_layer(drawn())
    layer.push_handlers(on_chunk_load=lambda cx, cy: layer.close())
    log = Log(layer)
    look(layer, 0, 0)
    assert log.events == [("on_chunk_load", (-1, -1)), ("on_chunk_unload", (-1, -1))]


def minimap(x):
    return camera_on(x, 8, viewport=arcade.LBWH(0, 0, 64, 64), zoom=1 / 32)


@pytest.mark.parametrize("new_cameras", [False, True])
def test_a_minimap_that_is_drawn_now_and_then_loads_each_chunk_once(make_layer, new_cameras):
    layer, main, small = make_layer(drawn(chunk_size=16)), camera_on(8, 8), minimap(500)
    log = Log(layer)
    for frame in range(30):
        shot(layer, camera_on(8, 8) if new_cameras else main)
        if frame % 10 == 0:
            shot(layer, minimap(500) if new_cameras else small)
        layer.update(0.5)
    assert {(0, 0), (31, 0)} <= layer.chunks
    assert sorted(log["on_chunk_load"]) == sorted(layer.chunks)
    assert not log["on_chunk_unload"]


def test_a_view_that_is_drawn_no_more_keeps_its_chunks_for_ten_seconds(make_layer):
    layer, main, small = make_layer(drawn(chunk_size=16)), camera_on(8, 8), minimap(500)
    shot(layer, small)
    kept = []
    for _ in range(5):
        shot(layer, main)
        layer.update(4)
        kept.append((31, 0) in layer.chunks)
    assert kept == [True, True, True, False, False]
    assert (0, 0) in layer.chunks


def test_a_view_without_chunk_events_loads_and_unloads_nothing(make_layer):
    layer = make_layer(drawn(chunk_size=16))
    look(layer, 8)
    log = Log(layer)
    for _ in range(3):  # a map that fills the screen for a minute
        with camera_on(500, 8).activate():
            layer.draw(chunk_events=False)
        layer.update(20)
    assert not log.events


def test_a_handler_that_raises_loses_no_other_event(make_layer, caplog):
    def events(*, raising):
        layer = make_layer(drawn(everywhere="pond"), floating_origin=True)
        if raising:
            layer.push_handlers(on_origin_shift=lambda *_: 1 / 0, on_chunk_unload=lambda *c: {}[c])
        log, camera, errors = Log(layer), camera_on(6400, 0), []
        shot(layer, camera)
        layer.splash(camera.position)
        for call in layer.update, layer.close:
            try:
                call()
            except (ZeroDivisionError, KeyError) as error:
                errors.append(type(error))
        return log.events, errors

    expected, _ = events(raising=False)
    assert len({name for name, _ in expected}) == 4
    assert events(raising=True) == (expected, [ZeroDivisionError, KeyError])
    assert caplog.text.count("on_chunk_unload raised too") == 3


def test_an_update_that_fails_still_tells_of_the_origins_shift(make_layer):
    layer, hero, camera = make_layer(drawn(), floating_origin=True), ball(0, 0), camera_on(6400, 0)
    log = Log(layer)
    layer.add(hero)
    shot(layer, camera)
    hero.center_x = float("nan")
    with pytest.raises(ValueError, match="nan"):
        layer.update(FRAME)
    assert log["on_origin_shift"] == [pixels(-6400, 0)]
