"""Arcade's own engines meet floors, footprints and doors as the world has them."""

import arcade
import numpy as np
import pytest

from procgen.arcade import PymunkWalls
from procgen.terrain.passage import blocked
from procgen.world.diagnosis.explain import explain
from tests.arcade.physics.test_pymunk_walls import is_solid
from tests.arcade.physics.test_walls import hits
from tests.arcade.stage import FRAME, TILE, ball, pixels, walk
from tests.export.farm import farm


def simple(layer, sprite, velocity, mover):
    walk(layer, sprite, velocity, 40, layer.walls_for(mover))


def pymunk(layer, sprite, velocity, mover):
    engine = arcade.PymunkPhysicsEngine()
    engine.add_sprite(sprite, moment_of_inertia=engine.MOMENT_INF)
    walls = PymunkWalls(layer.walls_for(mover), engine.space)
    engine.set_velocity(sprite, (velocity[0] / FRAME, velocity[1] / FRAME))
    for _ in range(40):
        walls.update()
        engine.step(FRAME)


@pytest.fixture(params=[simple, pymunk])
def journey(request, make_layer):
    """The farm, and a function that drives a ball for five tiles and says where it ends."""
    world = farm()
    layer = make_layer(world)

    def drive(start, way, mover="walker"):
        sprite = ball(start[0] + 0.5, start[1] + 0.5)
        request.param(layer, sprite, (4 * way[0], 4 * way[1]), mover)
        return layer.tile_at(sprite.position)

    return world, drive


def test_a_walker_crosses_solid_water_on_a_bridge_until_a_plank_is_lifted(journey):
    world, drive = journey
    assert (drive((6, 1), (1, 0)), drive((6, 0), (1, 0))) == ((11, 1), (6, 0))
    world.set_floor(9, 1, None)
    assert drive((6, 1), (1, 0)) == (8, 1)


def test_a_boat_passes_under_a_bridge_and_under_what_stands_on_it(journey):
    world, drive = journey
    world.place_object("fence", 8, 1)
    assert drive((8, -1), (0, 1), "boat") == (8, 4)
    assert drive((6, 1), (1, 0)) == (7, 1)


def test_a_barn_stops_a_walker_at_its_far_side_until_it_is_removed(journey):
    world, drive = journey
    world.remove_object(world.object_at(2, 3))
    barn = world.place_object("barn", -17, 15)  # on four of the walls' squares
    assert drive((-12, 16), (-1, 0)) == (-14, 16)
    world.remove_object(barn)
    assert drive((-12, 16), (-1, 0)) == (-17, 16)


def test_a_gate_lets_a_walker_through_only_while_it_is_open(journey):
    world, drive = journey
    for is_open, end in (False, (1, 1)), (True, (1, -4)), (False, (1, 1)):
        world.set_state(world.object_at(1, 0), open=is_open)
        assert drive((1, 1), (0, -1)) == end


def test_a_gate_that_shuts_on_a_walker_moves_it_out(make_layer):
    world, hero = farm(), ball(1.5, 0.6)
    layer, gate = make_layer(world), world.object_at(1, 0)
    world.set_state(gate, open=True)
    layer.add(hero)
    layer.update(FRAME)
    assert hero.position == pixels(1.5, 0.6)
    world.set_state(gate, open=False)
    layer.update(FRAME)
    assert not arcade.check_for_collision_with_list(hero, layer.walls)


def test_a_fence_stops_no_sight_and_a_barn_does(make_layer):
    sight = make_layer(farm()).walls_for("sight")
    assert arcade.has_line_of_sight(pixels(2.5, -2), pixels(2.5, 1.5), sight)
    assert not arcade.has_line_of_sight(pixels(5, 3.5), pixels(2.5, 3.5), sight)


@pytest.mark.parametrize("mover", ["walker", "boat", "sight"])
def test_walls_pymunk_and_explain_agree_through_random_building(make_layer, mover):
    world, rng, engine = farm(), np.random.default_rng(5), arcade.PymunkPhysicsEngine()
    engine.add_sprite(arcade.SpriteSolidColor(12 * TILE, 12 * TILE, *pixels(8, 0)))
    walls = make_layer(world).walls_for(mover)
    shapes = PymunkWalls(walls, engine.space)
    for turn in range(40):
        x, y = rng.integers((4, -3), (12, 3)).tolist()
        record = world.object_at(x, y)
        if turn % 2:
            world.set_floor(x, y, None if world.floor_at(x, y) else "bridge")
        elif record and record.name == "gate":
            world.set_state(record, open=not world.state_of(record)["open"])
        elif record:
            world.remove_object(record)
        else:
            world.place_object(["barn", "fence", "gate"][turn % 3], x, y)
        shapes.update()
        assert (mover in explain(world, x, y).stops) == bool(hits(walls, x + 0.5, y + 0.5))
        for (row, column), stops in np.ndenumerate(blocked(world.area(2, -5, 12, 10), mover)):
            point = 2.5 + column, row - 4.5
            assert bool(hits(walls, *point)) == is_solid(engine.space, *point) == stops
