"""Each of these hangs arcade's engine, or flings the sprite, with an ordinary list of walls."""

import arcade
import numpy as np
import pytest

from tests.arcade.stage import TILE, ball, drawn, pixels, walk

HEADINGS = [(0, 0), (3, 0), (0, 2.7), (0, -2.7), (-2.7, 2.7)]


@pytest.mark.parametrize("velocity", HEADINGS)
def test_a_sprite_in_endless_rock_goes_only_where_it_walks(make_layer, velocity):
    layer, hero = make_layer(drawn(everywhere="rock")), ball(0.5, 0.5)
    end = walk(layer, hero, velocity, 10)[-1]
    assert end == pytest.approx(np.add(pixels(0.5, 0.5), np.multiply(velocity, 10)))


def test_a_stuck_sprite_can_walk_out_and_not_back_in(make_layer):
    layer, hero = make_layer(drawn("SSSSSSS " * 7)), ball(3.5, 3.5)
    track = walk(layer, hero, (4, 0), 50)
    assert np.abs(np.diff(track, axis=0)).max() <= TILE + 4.1
    assert hero.left >= 7 * TILE
    walk(layer, hero, (-4, 0), 60)
    assert hero.left == pytest.approx(7 * TILE, abs=1)


def test_a_sprite_that_is_just_inside_a_wall_comes_out_the_short_way(make_layer):
    layer, hero = make_layer(drawn("### " * 3)), ball(3.1, 1.5)
    walk(layer, hero, (0, 0), 1)
    assert (hero.left, hero.center_y) == pytest.approx(pixels(3, 1.5), abs=0.02)


@pytest.mark.parametrize("climb", [2.7, -2.7])
def test_a_sprite_as_wide_as_its_tunnel_stays_in_the_tunnel(make_layer, climb):
    layer = make_layer(drawn("......", everywhere="rock"))
    crate = arcade.SpriteSolidColor(TILE, TILE, *pixels(0.5, 0.5))
    track = walk(layer, crate, (0, climb), 20)
    assert np.abs(track - pixels(0.5, 0.5)).max() < 0.3
    assert walk(layer, crate, (4, 0), 60)[-1] == pytest.approx(pixels(5.5, 0.5))


def test_a_long_sprite_that_cannot_turn_in_a_tunnel_stays_put(make_layer):
    layer = make_layer(drawn("......", everywhere="rock"))
    plank = arcade.SpriteSolidColor(90, 30, *pixels(3, 0.5))
    plank.change_angle = 20
    assert (walk(layer, plank, (0, 0), 3) == pixels(3, 0.5)).all()
    assert plank.angle == 0


def test_the_platformer_engine_lands_on_the_ground_and_is_not_flung_from_it(make_layer):
    layer = make_layer(drawn("... ... ...", everywhere="rock"))
    for start, end in (2.5, 12), (-20.5, None):
        hero = ball(1.5, start)
        engine = arcade.PhysicsEnginePlatformer(hero, walls=layer.walls)
        for _ in range(20):
            engine.update()
        assert hero.center_y == (
            pytest.approx(end, abs=0.3) if end else pytest.approx(start * TILE - 105)
        )


def test_other_askers_are_told_the_truth_about_a_stuck_sprite(make_layer):
    layer, hero = make_layer(drawn(everywhere="rock")), ball(0.5, 0.5)
    arcade.PhysicsEngineSimple(hero, layer.walls).update()
    assert arcade.check_for_collision_with_list(hero, layer.walls)
    assert arcade.check_for_collision_with_lists(hero, [layer.walls])
