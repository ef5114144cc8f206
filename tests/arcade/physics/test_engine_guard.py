"""The places where arcade's engines, left to themselves, hang or fling the sprite."""

import inspect
import math
import random

import arcade
import numpy as np
import pytest

from procgen import World
from tests.arcade.physics.test_walls import WILD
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


def test_other_callers_are_told_the_truth_about_a_stuck_sprite(make_layer):
    layer, hero = make_layer(drawn(everywhere="rock")), ball(0.5, 0.5)
    arcade.PhysicsEngineSimple(hero, layer.walls).update()
    assert arcade.check_for_collision_with_list(hero, layer.walls)
    assert arcade.check_for_collision_with_lists(hero, [layer.walls])


def test_an_engine_is_told_the_truth_about_its_ladders_and_its_footing(make_layer):
    layer, hero = make_layer(drawn("~ #")), ball(0.9, 1.2)
    ladders = layer.walls_for(lambda area: area.water)
    engine = arcade.PhysicsEnginePlatformer(hero, walls=layer.walls, ladders=ladders)
    assert engine.is_on_ladder()
    assert engine.can_jump()
    assert hero.position == pixels(0.9, 1.2)


def test_the_guard_holds_when_arcade_renames_its_private_functions(make_layer, monkeypatch):
    functions = inspect.getmembers(arcade.physics_engines, inspect.isfunction)
    private = [function for name, function in functions if name.startswith("_")]
    assert private
    for number, function in enumerate(private):
        monkeypatch.setattr(function, "__code__", function.__code__.replace(co_name=f"_{number}"))
    layer = make_layer(drawn("......", everywhere="rock"))
    plank, buried = arcade.SpriteSolidColor(90, 30, *pixels(3, 0.5)), ball(3, 9)
    plank.change_angle = 20
    assert (walk(layer, plank, (0, 0), 3) == pixels(3, 0.5)).all()
    assert (walk(layer, buried, (0, 0), 3) == pixels(3, 9)).all()


def test_a_boat_that_is_turned_into_the_bank_is_eased_off_it(make_layer):
    layer = make_layer(drawn("~~~~~~ ~~~~~~"))
    boat = arcade.SpriteSolidColor(60, 20, *pixels(3, 0.5))
    for angle in range(0, 180, 5):
        before, boat.angle = boat.position, angle
        walk(layer, boat, (0, 0), 1, layer.walls_for("boat"))
        assert math.dist(before, boat.position) <= 4
        assert not arcade.check_for_collision_with_list(boat, layer.walls_for("boat"))


@pytest.mark.parametrize("heading", [(0, 3), (0, -3), (3, 3)])
def test_a_boat_that_is_wedged_across_a_canal_cannot_sail_onto_land(make_layer, heading):
    layer = make_layer(drawn("~~~~~~~~~"))
    boat = arcade.SpriteSolidColor(20, 60, *pixels(3, 0.5))
    track = walk(layer, boat, heading, 40, layer.walls_for("boat"))
    assert all(layer.biome_at(position).water for position in track)


@pytest.mark.parametrize("seed", range(6))
def test_no_sprite_is_flung_and_none_that_was_free_gets_stuck(make_layer, seed):
    layer, dice = make_layer(World(WILD, seed=seed)), random.Random(seed)
    sprite = dice.choice([ball(0, 0), arcade.SpriteSolidColor(32, 32), ball(0, 0, 30)])
    sprite.scale = dice.choice([1, 1, 0.37, 1.31])
    layer.add(sprite)
    engine = arcade.PhysicsEngineSimple(sprite, layer.walls)
    for _ in range(12):
        sprite.position = dice.uniform(-500, 500), dice.uniform(-500, 500)
        velocity = dice.uniform(-9, 9), dice.choice([0, dice.uniform(-9, 9)])
        began_free = not arcade.check_for_collision_with_list(sprite, layer.walls)
        for _ in range(25):
            before, sprite.velocity = sprite.position, velocity
            engine.update()
            layer.update(0)
            assert math.dist(before, sprite.position) < (13 if began_free else 2 * TILE)
            assert not (began_free and arcade.get_sprites_at_point(sprite.position, layer.walls))


@pytest.mark.parametrize("engine", [arcade.PhysicsEngineSimple, arcade.PhysicsEnginePlatformer])
@pytest.mark.parametrize("speed", [math.nan, math.inf, -math.inf, 1e300, -1e300, 16_400])
@pytest.mark.parametrize("name", ["change_x", "change_y"])
def test_a_velocity_that_would_hang_an_engine_is_refused(make_layer, engine, speed, name):
    layer, hero = make_layer(drawn("...", everywhere="rock")), ball(0.5, 0.5)
    setattr(hero, name, speed)
    with pytest.raises(ValueError, match="velocity must be finite and at most 16,384"):
        engine(hero, walls=layer.walls).update()
    assert hero.position == pixels(0.5, 0.5)
    assert walk(layer, hero, (4, 0), 1)[-1] == pytest.approx((20, 16))


def test_a_fall_that_has_gone_on_for_hours_is_not_refused(make_layer):
    assert walk(make_layer(drawn()), ball(0, 0), (0, -200_000), 1)[-1, 1] == -200_000


def test_the_guard_does_nothing_under_an_arcade_that_it_does_not_know(make_layer, monkeypatch):
    layer, plain = make_layer(drawn("### " * 3)), arcade.SpriteList()
    plain.extend(arcade.get_sprites_in_rect(arcade.LBWH(0, 0, *pixels(3, 3)), layer.walls))

    def track(walls):
        return walk(layer, ball(1.5, 1.7), (1, 0), 3, walls).tolist()

    assert track(layer.walls) != track(plain)
    monkeypatch.setattr(arcade, "__version__", "5.0.0")
    assert track(layer.walls) == track(plain)
