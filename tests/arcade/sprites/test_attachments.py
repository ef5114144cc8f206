import numpy as np
import pytest

from tests.arcade.sprites.characters import patch, person
from tests.arcade.stage import FRAME, camera_on, drawn, pixels, play, reds, shot

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def middle(layer):
    return tuple(shot(layer, camera_on(0, 0))[180, 320].tolist())


def test_attachments_are_drawn_in_their_order_and_nothing_comes_between(make_layer):
    layer, hero, cape, hat = make_layer(drawn()), patch(GREEN), patch(BLUE), patch(RED, 16, 200)
    layer.add(hero)
    layer.attach(cape, hero, order=-1)
    assert middle(layer) == GREEN
    layer.attach(hat, hero, order=2)
    layer.attach(cape, hero, order=1)
    assert middle(layer) == RED
    layer.add(patch((9, 9, 9)), feet=(0, -1))  # far north of the hat's own bottom
    assert middle(layer) == (9, 9, 9)


def test_an_attachment_follows_its_wearer_and_keeps_an_offset_that_the_game_gives_it(make_layer):
    layer, hero, hat, feather = make_layer(drawn()), person(), patch(RED), patch(BLUE)
    layer.add(hero)
    layer.attach(hat, hero, (0, 30))
    feather.position = 5, 40
    layer.attach(feather, hat)
    hero.position = 100, 0
    layer.update(FRAME)
    assert (hat.position, feather.position) == ((100, 30), (105, 40))
    hero.position, hat.position = (110, 0), (90, 0)
    layer.update(FRAME)
    hero.center_y = 7  # after the update, and still drawn in place
    assert np.argwhere(reds(shot(layer, camera_on(0, 0))))[:, 0].min() == 180 + 7 - 8
    layer.stand(hero, (50, 50))
    layer.update(FRAME)
    assert np.subtract(feather.position, hero.position) == pytest.approx((-15, 10))


def test_an_attachment_has_its_wearers_waterline_unless_it_stays_dry(make_layer):
    layer, hero, staff = make_layer(drawn(everywhere="sea")), patch(RED, 20, 80), patch(RED, 4, 120)
    layer.add(hero)
    layer.attach(staff, hero, (40, 0))
    seen = reds(shot(layer, camera_on(0, 0)))
    assert seen[:, 360].argmax() == seen[:, 320].argmax() > 180
    layer.attach(staff, hero, sinks=False)
    assert reds(shot(layer, camera_on(0, 0)))[:, 360].sum() == 120


def test_attachments_stay_on_in_a_boat_hide_with_their_wearer_and_leave_with_it(make_layer):
    layer, hero, hat = make_layer(drawn(everywhere="sea")), patch(GREEN), patch(RED)
    layer.add(hero)
    layer.attach(hat, hero, (0, 0))
    layer.add(boat := patch(BLUE, 80, 60), "boat")
    layer.add(hero, aboard=boat)
    assert middle(layer) == RED
    hero.visible = False
    assert middle(layer) == BLUE
    hero.kill()
    assert hat.sprite_lists == []


def test_the_floating_origin_moves_an_attachment_just_once(make_layer):
    layer, hero, hat = (
        make_layer(drawn(), floating_origin=True),
        person(*pixels(2000, 0)),
        patch(RED),
    )
    layer.add(hero)
    layer.attach(hat, hero, (0, 30))
    shot(layer, camera := camera_on(2000, 0))
    hero.center_x += 5
    play(layer, 0.1)
    assert camera.position[0] < 2000
    assert hat.position == (hero.center_x, 30)


def test_a_wearer_must_be_in_the_layer_and_not_be_worn_by_what_it_wears(make_layer):
    layer, hero, hat = make_layer(drawn()), person(), patch(RED)
    with pytest.raises(ValueError, match="wearer must be another sprite in this layer"):
        layer.attach(hat, hero)
    layer.add(hero)
    layer.attach(hat, hero)
    with pytest.raises(ValueError, match="must not itself be carried"):
        layer.attach(hero, hat)
    with pytest.raises(ValueError, match="order"):
        layer.attach(hat, hero, order=np.nan)
