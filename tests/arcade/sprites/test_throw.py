import numpy as np
import pytest

from tests.arcade.stage import FRAME, TILE, Log, ball, camera_on, drawn, pixels, play, reds, shot


def states(layer, throw, seconds):
    seen = [throw.state]
    for _ in range(round(seconds / FRAME)):
        layer.update(FRAME)
        if throw.state != seen[-1]:
            seen.append(throw.state)
    return seen


def test_a_stone_flies_in_an_arc_over_its_shadow(make_layer):
    layer, stone, camera = make_layer(drawn()), ball(0, 0, 6), camera_on(0, 0)
    bare = shot(layer, camera)
    layer.throw(stone, pixels(-6, 0), pixels(6, 0))
    heights = []
    for _ in range(6):
        play(layer, 0.15)
        frame = shot(layer, camera)
        heights.append(np.argwhere(reds(frame))[:, 0].mean() - 180)
        if heights[-1] > TILE:
            under = np.s_[168:190, 320 + round(stone.center_x)]
            assert (bare[under] - frame[under]).sum(axis=1).max() > 20
    assert max(heights) > 1.5 * TILE
    assert (np.diff(heights, 2) < 0).all()


def test_a_stone_splashes_at_its_target_sinks_and_is_gone(make_layer):
    layer, stone = make_layer(drawn(everywhere="sea")), ball(0, 0)
    log = Log(layer)
    throw = layer.throw(stone, (0, 0), pixels(4, 2))
    assert states(layer, throw, 1.8) == ["flying", "sinking", "sunk"]
    [(position, strength, sprite, wet)] = log["on_splash"]
    assert (position, sprite, wet, throw.skips) == (pixels(4, 2), stone, True, 0)
    assert strength > 0.5
    assert layer.water.awake
    assert stone.sprite_lists == []


def test_on_land_it_thuds_and_lies_there(make_layer):
    layer, stone = make_layer(drawn()), ball(0, 0)
    log = Log(layer)
    throw = layer.throw(stone, (0, 0), pixels(4, 2), "skipping")
    assert states(layer, throw, 3) == ["flying", "landed"]
    assert [wet for *_, wet in log["on_splash"]] == [False]
    assert stone.position == pixels(4, 2)
    assert reds(shot(layer, camera_on(0, 0))).any()


def test_each_skip_is_counted_and_reported(make_layer):
    layer, stone = make_layer(drawn(everywhere="sea")), ball(0, 0)
    log = Log(layer)
    throw = layer.throw(stone, (0, 0), pixels(4, 0), "skipping", speed=16 * TILE)
    assert states(layer, throw, 2.5)[-1] == "sunk"
    assert len(log["on_splash"]) - 1 == throw.skips >= 3
    assert (np.diff([position[0] for position, *_ in log["on_splash"]]) > 0).all()


def test_a_floating_thing_stays_and_is_pushed_by_ripples(make_layer):
    layer, lantern = make_layer(drawn(everywhere="sea")), ball(0, 0)
    throw = layer.throw(lantern, (0, 0), pixels(3, 0), "floating")
    assert states(layer, throw, 1) == ["flying", "floating"]
    lantern.position = pixels(9, 0)
    layer.splash(pixels(7.5, 0), 3)
    play(layer, 1)
    assert 9 * TILE < lantern.center_x < 11 * TILE


@pytest.mark.parametrize(("ground", "kind"), [("grass", "stone"), ("sea", "floating")])
def test_it_fades_away_after_it_has_lingered(make_layer, ground, kind):
    layer, thing = make_layer(drawn(everywhere=ground)), ball(0, 0)
    throw = layer.throw(thing, (0, 0), pixels(1, 0), kind, linger=1)
    play(layer, 1.2)
    assert thing.sprite_lists
    play(layer, 0.8)
    assert not thing.sprite_lists
    assert throw.state == "removed"
    assert not layer.water._floaters


def test_a_sprite_killed_in_flight_makes_no_splash(make_layer):
    layer, stone = make_layer(drawn(everywhere="sea")), ball(0, 0)
    throw = layer.throw(stone, (0, 0), pixels(4, 0))
    play(layer, 0.1)
    stone.kill()
    play(layer, 1)
    assert layer.water.awake == 0
    assert throw.state == "removed"
