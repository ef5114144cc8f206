import pytest

from tests.arcade.sprites.characters import bridged, patch
from tests.arcade.stage import FRAME, Log, ball, camera_on, pixels, play, reds, shot, walk

DECK = slice(320, 416)  # of the screen's columns


@pytest.mark.parametrize("water", ["pond", "sea"])
def test_a_walker_crosses_dry(make_layer, water):
    layer, hero, camera = make_layer(bridged(water)), ball(1.5, -3), camera_on(0, 0)
    layer.add(hero, None)
    whole, log = reds(shot(layer, camera)).sum(), Log(layer)
    layer.add(hero)
    walk(layer, hero, (0, 3), 60)
    assert hero.center_y == -96 + 180
    assert reds(shot(layer, camera)).sum() == whole
    assert (layer.water.awake, log["on_splash"]) == (0, [])
    assert (layer.is_water(hero.position), layer.speed_at(hero.position)) == (False, 1.25)
    assert layer.is_water(pixels(3.1, 0))
    assert layer.speed_at(pixels(3.1, 0)) == layer.biome_at(hero.position).speed


@pytest.mark.parametrize("options", [{"mover": "boat"}, {"floats": True}])
def test_what_is_afloat_goes_beneath_with_all_aboard_and_comes_out_whole(make_layer, options):
    layer, boat, camera = make_layer(bridged("sea")), ball(-4, 0), camera_on(0, 0)
    rower, hat = ball(-4, 0.5, 8), ball(0, 0, 5)
    layer.add(boat, **options)
    layer.add(rower, aboard=boat)
    layer.attach(hat, rower, (0, 12))
    showing = []
    for x in -5, -1, 1, 3, 8:
        layer.stand(boat, (x, 0))
        layer.update(FRAME)
        frame = reds(shot(layer, camera))
        showing.append(frame.sum())
        assert not frame[:, DECK].any()
    far, beside, under, past, gone = showing
    assert under == 0 < far == gone
    assert 0 < past < beside == far  # the bridge's shadow falls on it


def test_a_stone_on_the_deck_thuds_and_shows_and_one_that_skips_beneath_does_not(make_layer):
    layer, camera = make_layer(bridged("sea")), camera_on(0, 0)
    log = Log(layer)
    skipper = layer.throw(ball(0, 0, 5), pixels(-12, 0), pixels(-1, 0), "skipping")
    passed = 0
    while skipper.sprite.center_x < 96:
        layer.update(FRAME)
        if skipper.sprite.center_x > 0:
            passed += 1
            assert not reds(shot(layer, camera))[:, DECK].any()
    assert passed > 2
    skipper.sprite.kill()
    stone = layer.throw(patch((255, 0, 0)), pixels(-3, 3), pixels(1.5, 3))
    play(layer, 1)
    assert (stone.state, log["on_splash"][-1][2:]) == ("landed", (stone.sprite, False))
    assert reds(shot(layer, camera))[:, DECK].sum() == 256
