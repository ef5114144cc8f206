import gc
import weakref

import arcade
import pytest

from procgen import World
from procgen.arcade import PymunkWalls
from tests.arcade.sprites.characters import patch, person
from tests.arcade.stage import (
    FRAME,
    Log,
    ball,
    camera_on,
    fill,
    pixels,
    play,
    reds,
    rules,
    shot,
    walk,
)


def storeys(count=1):
    """Grass above, and below it ponds: "cellar", "cellar2" and so on."""
    names = ["cellar", *(f"cellar{number}" for number in range(2, count + 1))]
    return World({**rules(), "levels": {name: rules("pond") for name in names}})


def test_the_hero_and_its_engine_meet_the_walls_of_each_level_in_turn(make_layer):
    world = storeys()
    fill(world, "rock", 2, -5, 1, 10)
    fill(world.level("cellar"), "rock", 4, -5, 1, 10)
    layer, hero = make_layer(world), ball(0.5, 0.5)
    layer.add(hero)
    engine = arcade.PhysicsEngineSimple(hero, layer.walls)
    for name, wall in ("surface", 2), ("cellar", 4), ("surface", 2):
        layer.change_level(name, hero)
        layer.stand(hero, (0, 0))
        for _ in range(40):
            hero.velocity = 4, 0
            engine.update()
            layer.update(FRAME)
        assert hero.right == pytest.approx(pixels(wall, 0)[0], abs=1)
        assert layer.world is world.level(name)
        assert (layer.water.awake > 0) == layer.is_water(hero.position) == (name == "cellar")


def test_pymunks_walls_follow_too(make_layer):
    world = storeys()
    world.level("cellar").set_biome(2, 0, "rock")
    layer, engine = make_layer(world), arcade.PymunkPhysicsEngine()
    engine.add_sprite(ball(0.5, 0.5))
    shapes = PymunkWalls(layer.walls, engine.space)
    for name, count in ("cellar", 2), ("surface", 1):
        layer.change_level(name)
        shapes.update()
        assert len(engine.space.shapes) == count


def test_sprites_left_behind_wait_on_their_level(make_layer):
    layer, sheep, camera = make_layer(storeys()), ball(2, 0), camera_on(0, 0)
    layer.add(sheep)
    stone = layer.throw(patch((0, 0, 0)), (0, 0), pixels(-6, 0))
    above = shot(layer, camera)
    layer.change_level("cellar")
    play(layer, 2)
    assert not reds(shot(layer, camera)).any()
    assert (layer.level_of(sheep), stone.state) == ("surface", "flying")
    layer.change_level("surface")
    assert (shot(layer, camera) == above).all()
    layer.change_level("cellar")
    layer.add(sheep)
    layer.remove(stone.sprite)
    assert (layer.level_of(sheep), layer.level_of(stone.sprite)) == ("cellar", None)
    assert len(sheep.sprite_lists) == 1


@pytest.mark.parametrize("named", ["boat", "hero boat", "boat hero hat"])
def test_a_sprite_brings_all_that_it_carries_and_is_kept_out_of_the_walls(make_layer, named):
    world = storeys()
    world.level("cellar").set_biome(0, 0, "rock")
    layer, boat, hero, hat = make_layer(world), ball(0.5, 0.5), person(16, 40), patch((255, 0, 0))
    layer.add(boat, "boat")
    layer.add(hero, aboard=boat, feet=(0, -40))
    layer.attach(hat, hero, (0, 30))
    sprites = {"boat": boat, "hero": hero, "hat": hat}
    layer.change_level("cellar", *map(sprites.get, named.split()))
    layer.update(FRAME)
    assert {layer.level_of(sprite) for sprite in sprites.values()} == {"cellar"}
    assert layer.tile_at(boat.position) != (0, 0)
    assert layer.feet_of(hero) == (boat.center_x, boat.center_y - 6)
    assert hat.position == (boat.center_x, boat.center_y + 54)


def test_one_who_leaves_its_boat_behind_walks(make_layer):
    layer, boat, hero = make_layer(storeys()), ball(0, 0), ball(0, 0)
    layer.add(boat, "boat")
    layer.add(hero, aboard=boat)
    layer.change_level("cellar", hero)
    walk(layer, hero, (2, 0), 10)
    assert layer.water.awake and layer.level_of(boat) == "surface"


def test_each_chunk_is_unloaded_on_its_own_level_before_any_of_the_next_loads(make_layer):
    layer, seen = make_layer(storeys()), []
    layer.push_handlers(
        on_chunk_load=lambda *_: seen.append(("load", layer.world.level_name)),
        on_chunk_unload=lambda *_: seen.append(("unload", layer.world.level_name)),
    )
    for name in "surface", "cellar", "cellar":
        layer.change_level(name)
        layer.update(FRAME)
        shot(layer, camera_on(0, 0))
        layer.update(FRAME)
    assert (
        seen == [("load", "surface")] * 4 + [("unload", "surface")] * 4 + [("load", "cellar")] * 4
    )


def test_a_handler_may_change_the_level(make_layer):
    layer = make_layer(storeys())
    log = Log(layer)
    layer.push_handlers(on_chunk_load=lambda *_: layer.change_level("cellar"))
    shot(layer, camera_on(0, 0))
    layer.update(FRAME)
    assert log["on_chunk_unload"] == log["on_chunk_load"] == [(-1, -1)]
    assert not layer.chunks


def test_a_bad_call_changes_nothing(make_layer):
    layer = make_layer(storeys())
    with pytest.raises(ValueError, match="cellar"):
        layer.change_level("celar")
    with pytest.raises(ValueError, match="must be in this layer"):
        layer.change_level("cellar", ball(0, 0))
    assert layer.world.level_name == "surface"


def test_the_last_three_pictures_are_kept_and_the_rest_let_go(make_layer):
    layer, camera = make_layer(world := storeys(4)), camera_on(0, 0)
    layer.add(ball(0, 0))
    grounds, waters = [], []
    for name in world.levels:
        layer.change_level(name)
        shot(layer, camera)
        grounds.append(weakref.ref(layer._ground))
        waters.append(weakref.ref(layer.water))
    gc.collect()
    assert [ground() is not None for ground in grounds] == [False, False, True, True, True]
    assert [water() is not None for water in waters] == [True, False, True, True, True]
    layer.change_level("cellar2")
    assert layer._ground is grounds[2]()
    layer.change_level("surface")
    assert reds(shot(layer, camera)).any()


def test_edits_and_the_origin_reach_a_level_that_is_not_shown(make_layer):
    layer, sheep = make_layer(world := storeys(), floating_origin=True), ball(0.5, 0.5)
    layer.add(sheep)
    layer.change_level("cellar")
    fill(world, "rock", -5, -5, 6, 11)
    shot(layer, camera := camera_on(2000, 0))
    layer.update(FRAME)
    layer.change_level("surface")
    layer.update(FRAME)
    assert sheep.center_x < camera.position[0] - 60_000
    assert layer.tile_at(sheep.position) == (1, 0)
