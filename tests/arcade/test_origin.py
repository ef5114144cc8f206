import arcade
import numpy as np
import pytest

from tests.arcade.stage import (
    FRAME,
    TILE,
    Log,
    ball,
    camera_on,
    drawn,
    pixels,
    play,
    reds,
    screen,
    shot,
)

FAR = 10**9
POND = "....... .~~~~.. .~~~~.T .~~~~.. ......#"


def test_the_origin_stays_put_unless_asked(make_layer):
    layer, camera = make_layer(drawn()), camera_on(FAR, 0)
    shot(layer, camera)
    layer.update(FRAME)
    assert camera.position == pixels(FAR, 0)


def test_a_shift_moves_cameras_and_sprites_by_whole_chunks_and_nothing_on_screen(make_layer):
    layer = make_layer(drawn(POND, at=(FAR, -FAR)), floating_origin=True)
    log, hero = Log(layer), ball(FAR + 0.5, 0.5 - FAR)
    layer.add(hero)
    camera, minimap = camera_on(FAR + 3, 2 - FAR), camera_on(FAR + 40, -FAR)
    before = shot(layer, camera)
    shot(layer, minimap)
    layer.update(0)
    [(dx, dy)] = log["on_origin_shift"]
    assert dx % (64 * TILE) == dy % (64 * TILE) == 0
    assert max(map(abs, camera.position)) <= 32 * TILE
    assert minimap.position == (pixels(FAR + 40, 0)[0] + dx, -FAR * TILE + dy)
    assert layer.to_tiles(hero.position) == (FAR + 0.5, 0.5 - FAR)
    assert np.abs(shot(layer, camera) - before).max() <= 1
    layer.update(0)
    assert len(log["on_origin_shift"]) == 1


def test_after_a_shift_every_question_is_about_the_same_ground(make_layer):
    layer = make_layer(drawn(POND, at=(FAR, 0)), floating_origin=True)
    log, stone, raft = Log(layer), ball(0, 0), ball(FAR + 2.5, 2.5)
    assert arcade.get_sprites_at_point(pixels(FAR + 6.5, 0.5), layer.walls)
    layer.throw(stone, pixels(FAR, 0), pixels(FAR + 3.5, 2.5))
    layer.add(raft, floats=True)
    shot(layer, camera_on(FAR, 0))
    camera = camera_on(FAR, 0)
    shot(layer, camera)
    play(layer, 0.6)
    assert log["on_origin_shift"]
    assert log["on_splash"][0][0] == stone.position == layer.center_of((FAR + 3, 2))
    assert layer.tile_at(raft.position) == (FAR + 2, 2)
    assert layer.is_water(stone.position)
    [wall] = arcade.get_sprites_at_point(layer.center_of((FAR + 6, 0)), layer.walls)
    assert wall.tile == (FAR + 6, 0)


def test_a_sprite_that_the_game_draws_is_exact_far_away(make_layer):
    layer, camera = make_layer(drawn(), floating_origin=True), camera_on(FAR, FAR)
    own = arcade.SpriteList()
    own.append(ball(FAR + 1, FAR))
    layer.push_handlers(on_origin_shift=own.move)
    shot(layer, camera)
    layer.update(FRAME)
    with camera.activate():
        own.draw()
    assert np.argwhere(reds(screen())).mean(axis=0) == pytest.approx((179.5, 351.5), abs=0.6)


def test_a_far_map_that_is_drawn_first_now_and_then_does_not_move_the_origin(make_layer):
    layer, camera = make_layer(drawn(), floating_origin=True), camera_on(0, 0)
    log, far_map = Log(layer), camera_on(6400, 0)
    for cameras in [[camera], [far_map, camera]] * 2:
        for one in cameras:
            shot(layer, one)
        layer.update(FRAME)
    assert not log["on_origin_shift"]
    shot(layer, far_map)
    layer.update(FRAME)
    assert log["on_origin_shift"] == [pixels(-6400, 0)]
