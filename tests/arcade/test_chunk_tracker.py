import arcade

from tests.arcade.stage import FRAME, Log, camera_on, drawn, pixels, shot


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


def test_a_camera_that_pans_in_a_paused_game_counts_once(make_layer, window):
    layer, camera = make_layer(drawn(chunk_size=16)), camera_on(0, 8)
    shot(layer, camera)
    layer.update(FRAME)
    textures = window.ctx.stats.texture[0]
    for x in 50, 100, 150, 200:
        camera.position = pixels(x, 8)
        shot(layer, camera)
    layer.update(FRAME)
    assert {cx for cx, _ in layer.chunks} == {11, 12, 13}
    assert window.ctx.stats.texture[0] == textures, "the atlas grew, as if for four cameras"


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
