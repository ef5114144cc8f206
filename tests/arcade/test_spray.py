import numpy as np

from tests.arcade.stage import TILE, ball, camera_on, drawn, pixels, play, shot
from tests.water.test_waterfalls import canal


def changed(layer, camera, before):
    return np.abs(shot(layer, camera) - before).max(axis=2) > 30


def test_rain_streaks_the_whole_view_and_stops_with_the_rain(make_layer):
    layer, camera = make_layer(drawn()), camera_on(-(10**9), 0)
    dry = shot(layer, camera)
    layer.rain = 30
    play(layer, 0.5)
    streaks = changed(layer, camera, dry)
    assert streaks.reshape(2, 180, 2, 320).any(axis=(1, 3)).all()
    assert streaks.mean() < 0.05
    layer.rain = 0
    play(layer, 0.5)
    assert not changed(layer, camera, dry).any()


def test_a_stone_throws_droplets_up_over_the_bank_and_they_fall(make_layer):
    layer, camera = make_layer(drawn("~~~ ~~~")), camera_on(0, 0)
    bank = np.s_[180 + int(2.2 * TILE) :]
    calm = shot(layer, camera)
    throw = layer.throw(ball(0, 0, 2), (0, 0), pixels(1.5, 1.6), size=3)
    while throw.state == "flying":
        play(layer, 1 / 60)
    play(layer, 0.3)
    assert changed(layer, camera, calm)[bank].sum() > 50
    play(layer, 1)
    assert not changed(layer, camera, calm)[bank].any()


def test_a_waterfall_in_view_has_white_spray_at_its_foot_and_none_once_it_is_left(make_layer):
    layer, camera = make_layer(canal("south")[0].world), camera_on(0, 0)
    shot(layer, camera)
    play(layer, 1)
    sprayed = shot(layer, camera)
    layer._frame.spray.clear()
    rows = np.nonzero((sprayed - shot(layer, camera))[..., 0] > 10)[0]
    assert len(rows) > 1000
    assert abs(rows.mean() - (180 - 32)) < 20
    camera.position = 5000, 0
    shot(layer, camera)
    play(layer, 2)
    assert not len(layer._frame.spray._droplets)
