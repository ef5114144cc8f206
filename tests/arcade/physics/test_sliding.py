import arcade
import numpy as np
import pytest

from tests.arcade.stage import TILE, ball, drawn, pixels, walk

STAIRS = """
    ..........SSSS
    ........SSSSSS
    .....SSSSSSSSS
    ....SSSSSSSSSS
    ..SSSSSSSSSSSS
    SSSSSSSSSSSSSS
"""


def added(layer, x, y):
    hero = ball(x, y)
    layer.add(hero)
    return hero


@pytest.mark.parametrize("lean", [2.7, -2.7])
def test_leaning_on_a_straight_wall_loses_no_speed_at_the_seams(make_layer, lean):
    layer = make_layer(drawn("########## .......... ##########"))
    track = walk(layer, added(layer, 0.5, 1.5), (2.7, lean), 90)
    assert np.diff(track[:, 0]) == pytest.approx(2.7)


def test_one_key_follows_a_stepped_bank_without_entering_it(make_layer):
    layer = make_layer(drawn(STAIRS))
    hero = added(layer, 0.5, 1.5)
    for _ in range(240):
        walk(layer, hero, (2.7, 0), 1)
        assert not arcade.check_for_collision_with_list(hero, layer.walls)
    assert hero.center_x > 12 * TILE


@pytest.mark.parametrize("offset", [0.3, -0.3, 0.7, -0.7])
def test_a_walker_who_grazes_a_tree_slips_past_on_the_near_side(make_layer, offset):
    layer = make_layer(drawn("T"))
    for hx, hy in (1, 0), (-1, 0), (0, 1), (0, -1):
        hero = added(layer, 0.5 - 2 * hx - offset * hy, 0.5 - 2 * hy + offset * hx)
        x, y = (walk(layer, hero, (3 * hx, 3 * hy), 45)[-1] - pixels(0.5, 0.5)) / TILE
        assert x * hx + y * hy > 1
        assert 0.8 < (y * hx - x * hy) * np.sign(offset) < 1


def test_a_walker_finds_a_doorway_that_it_nearly_hit(make_layer):
    layer = make_layer(drawn("# # . # #"))
    assert walk(layer, added(layer, -1, 2.9), (3, 0), 45)[-1, 0] > 2 * TILE


def test_a_straight_wall_just_stops_a_walker(make_layer):
    layer = make_layer(drawn("# " * 5))
    assert walk(layer, added(layer, -1, 2.9), (3, 0), 40)[:, 1] == pytest.approx(2.9 * TILE)


def test_a_sprite_that_was_not_added_is_left_to_the_engine(make_layer):
    layer = make_layer(drawn("T"))
    assert (walk(layer, ball(-1, 1), (3, 0), 40)[:, 1] == TILE).all()


def test_a_game_can_turn_sliding_off(make_layer):
    layer, hero = make_layer(drawn("T")), ball(-1, 1)
    layer.add(hero, slides=False)
    assert (walk(layer, hero, (3, 0), 40)[:, 1] == TILE).all()


@pytest.mark.parametrize(
    ("ground", "x", "y", "jump"), [(STAIRS, 5.2, 4.5, 0), ("#.... ..... ..... #####", 1.1, 1.5, 12)]
)
def test_nothing_slides_under_gravity(make_layer, ground, x, y, jump):
    """Neither down stairs with no key held, nor round the corner of a ceiling."""
    layer, tracks = make_layer(drawn(ground)), ([], [])
    for hero, track in zip((ball(x, y), added(layer, x, y)), tracks, strict=True):
        engine = arcade.PhysicsEnginePlatformer(hero, walls=layer.walls, gravity_constant=0.6)
        hero.change_y = jump
        for _ in range(60):
            engine.update()
            layer.update()
            track.append(hero.position)
    assert tracks[0] == tracks[1]
