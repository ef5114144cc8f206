import gc
import weakref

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
    fill,
    pixels,
    play,
    reds,
    shot,
    walk,
)  # fmt: skip


def bodies(layer):
    water = layer.water
    return len(water._movers) + len(water._thrown) + len(water._floaters)


def test_an_added_sprite_is_drawn_where_it_is_until_it_is_removed(make_layer):
    layer, hero, camera = make_layer(drawn()), ball(2, 1), camera_on(0, 0)
    layer.add(hero)
    assert np.argwhere(reds(shot(layer, camera))).mean(0) == pytest.approx((211.5, 383.5), abs=0.6)
    hero.visible = False
    assert not reds(shot(layer, camera)).any()
    hero.visible = True
    layer.remove(hero)
    assert not reds(shot(layer, camera)).any()


def test_a_tree_hides_a_sprite_behind_it_and_not_one_in_front(make_layer):
    layer, hero, camera = make_layer(drawn("T")), ball(9, 0), camera_on(0, 0)
    layer.add(hero)
    whole = reds(shot(layer, camera)).sum()
    hero.position = pixels(0.5, 1.7)
    assert reds(shot(layer, camera)).sum() < whole / 2
    hero.position = pixels(0.5, 0)
    assert reds(shot(layer, camera)).sum() == whole


@pytest.mark.parametrize(
    ("ground", "mover", "stirs"),
    [
        ("pond", "walker", True),
        ("sea", "boat", True),
        ("grass", "walker", False),
        ("pond", None, False),
    ],
)
def test_a_moving_sprite_stirs_the_water_that_it_touches(make_layer, ground, mover, stirs):
    layer, hero = make_layer(drawn(everywhere=ground)), ball(0, 0)
    layer.add(hero, mover)
    play(layer, 0.2)
    assert layer.water.awake == 0
    walk(layer, hero, (3, 0), 20, layer.walls_for("sight"))
    assert (layer.water.awake > 0) == stirs


def test_a_wader_sinks_in_with_the_depth_and_comes_out_again(make_layer):
    world = drawn()
    fill(world, "pond", 3, -2, 5, 5)
    fill(world, "sea", -8, -2, 5, 5)
    layer, hero, camera = make_layer(world), ball(0, 0), camera_on(0, 0)
    layer.add(hero)
    showing = []
    for x in 0, 5.5, -5.5, 0:
        hero.position = pixels(x, 0.5)
        play(layer, 0.4)
        showing.append(reds(shot(layer, camera)).sum())
    dry, shallow, deep, dried = showing
    assert dried == dry > 1.1 * shallow > 1.3 * deep > 0


def test_footsteps_are_reported_with_their_sprite(make_layer):
    layer, hero = make_layer(drawn(everywhere="pond")), ball(0, 0)
    log = Log(layer)
    layer.add(hero)
    walk(layer, hero, (1.5, 0), 120)
    assert len(log["on_splash"]) >= 3
    assert all(sprite is hero and wet for _, _, sprite, wet in log["on_splash"])


def test_ripples_carry_what_floats_and_not_a_steered_boat(make_layer):
    layer, raft, boat = make_layer(drawn(everywhere="sea")), ball(1.5, 0), ball(-1.5, 0)
    layer.add(raft, floats=True)
    layer.add(boat, "boat")
    for _ in range(4):
        layer.splash((0, 0), 2)
        play(layer, 0.4)
    assert raft.center_x > 1.5 * TILE + 2
    assert boat.position == pixels(-1.5, 0)


def test_the_game_can_still_move_what_floats(make_layer):
    layer, raft = make_layer(drawn(everywhere="sea")), ball(0, 0)
    layer.add(raft, floats=True)
    raft.position = pixels(40, 3)
    layer.splash(pixels(40, 1.5), 3)
    play(layer, 1)
    assert raft.center_x == pytest.approx(40 * TILE, abs=2)
    assert 3 * TILE < raft.center_y < 5 * TILE


def test_an_edit_under_a_sprite_moves_it_to_the_nearest_open_tile(make_layer):
    world = drawn()
    layer, hero, bystander = make_layer(world), ball(3.5, 5.5), ball(20.3, 0.4)
    layer.add(hero)
    layer.add(bystander)
    fill(world, "rock", 0, 0, 12, 12)
    walk(layer, hero, (0, 0), 1)
    assert hero.position == pixels(-0.5, 5.5)
    assert bystander.position == pixels(20.3, 0.4)


def test_an_edit_that_blocks_a_tile_from_beside_it_frees_the_sprite_there(make_layer):
    def shy_of_rock(area):
        return area.solid | np.roll(area.solid, 1, axis=1)

    world = drawn()
    layer, hero = make_layer(world), ball(1.5, 0.5)
    layer.add(hero, shy_of_rock)
    world.set_biome(0, 0, "rock")
    assert arcade.check_for_collision_with_list(hero, layer.walls_for(shy_of_rock))
    layer.update(FRAME)
    assert not arcade.check_for_collision_with_list(hero, layer.walls_for(shy_of_rock))


def test_an_edit_at_a_sprites_shoulder_only_nudges_it(make_layer):
    world = drawn()
    layer, hero = make_layer(world), ball(1.2, 0.3)
    layer.add(hero)
    world.place_object("oak", 0, 0)
    layer.update(FRAME)
    assert (hero.left, hero.center_y) == pytest.approx(pixels(1, 0.3), abs=0.02)


def test_a_sprite_put_on_solid_ground_on_purpose_outlasts_edits_elsewhere(make_layer):
    world = drawn("#")
    layer, statue = make_layer(world), ball(0.5, 0.5)
    layer.add(statue)
    world.set_biome(1, 0, "rock")
    layer.update(FRAME)
    assert statue.position == pixels(0.5, 0.5)


def test_after_a_reload_each_sprite_is_moved_by_its_own_rule(make_layer):
    world = drawn(".........~", at=(5, 0))
    layer = make_layer(world)
    hero, boat, raft, bird = (ball(0.5, 0.5) for _ in range(4))
    layer.add(hero)
    layer.add(boat, "boat")
    layer.add(raft, floats=True)
    layer.add(bird, None)

    def tiles_after_reload(ground):
        world.reload(drawn(everywhere=ground).config)
        layer.update(FRAME)
        return [layer.tile_at(sprite.position)[0] for sprite in (hero, boat, raft, bird)]

    assert tiles_after_reload("sea") == [5, 0, 0, 0]
    assert tiles_after_reload("rock") == [5, 14, 5, 0]


def test_a_sprite_with_nowhere_to_go_stays(make_layer):
    world = drawn()
    layer, hero = make_layer(world), ball(0.5, 0.5)
    layer.add(hero)
    world.reload(drawn(everywhere="rock").config)
    walk(layer, hero, (0, 0), 3)
    assert hero.position == pixels(0.5, 0.5)


@pytest.mark.parametrize("options", [{}, {"floats": True}, {"mover": "boat"}, {"mover": None}])
@pytest.mark.parametrize("ending", ["remove", "kill", "close"])
def test_a_sprite_leaves_nothing_behind(make_layer, options, ending):
    layer, sprite = make_layer(drawn(everywhere="pond")), ball(0, 0)
    layer.add(sprite)
    layer.add(sprite, **options)
    walk(layer, sprite, (2, 0), 3)
    {"remove": layer.remove, "kill": type(sprite).kill, "close": lambda _: layer.close()}[ending](
        sprite
    )
    assert bodies(layer) == 0
    assert sprite.sprite_lists == []
    layer.remove(sprite)
    gone = weakref.ref(sprite)
    del sprite
    gc.collect(0)
    assert gone() is None


def test_a_handler_may_kill_and_add_sprites_in_the_middle_of_the_events(make_layer):
    layer, seen = make_layer(drawn(everywhere="pond")), []
    stones = [ball(0, 0), ball(0, 0)]

    @layer.event
    def on_splash(position, strength, sprite, wet):
        seen.append(sprite)
        for stone in stones:
            stone.kill()
        layer.add(ball(0, 0), None)

    for stone in stones:
        layer.throw(stone, (0, 0), pixels(2, 0))
    play(layer, 1)
    assert seen == stones
    assert bodies(layer) == 0


def test_a_basic_sprite_will_do(make_layer):
    layer = make_layer(drawn(everywhere="pond"))
    layer.add(arcade.BasicSprite(ball(0, 0).texture))
    layer.update(FRAME)
    assert shot(layer, camera_on(0, 0))[187, 320].min() > 240


def test_a_passenger_is_drawn_over_its_boat_and_out_of_the_water(make_layer):
    layer, hero, camera = make_layer(drawn(everywhere="sea")), ball(0, 0), camera_on(0, 0)
    layer.add(hero, None)
    alone = reds(shot(layer, camera))
    boat = ball(0, 0, 40, arcade.color.BROWN_NOSE)
    layer.add(boat, "boat")
    assert not reds(shot(layer, camera)).any()
    layer.add(hero, aboard=boat)
    assert (reds(shot(layer, camera)) != alone).sum() < 20
    boat.kill()
    assert (reds(shot(layer, camera)) == alone).all()
    with pytest.raises(ValueError, match="aboard must be another sprite in this layer"):
        layer.add(hero, aboard=boat)
