import subprocess
import sys

import arcade
import numpy as np
import pymunk
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from procgen.arcade import PymunkWalls
from procgen.arcade.physics.pymunk_walls import merged
from procgen.units import Rect
from tests.arcade.stage import FRAME, TILE, ball, camera_on, drawn, fill, pixels, shot


def puck(space, x, y, velocity=(0, 0)):
    body = pymunk.Body(1, float("inf"))
    body.position, body.velocity = pixels(x, y), velocity
    space.add(body, pymunk.Circle(body, 10))
    return body


def run(space, walls, frames):
    for _ in range(frames):
        walls.update()
        space.step(FRAME)


def statics(space):
    return [shape for shape in space.shapes if shape.body is space.static_body]


def is_solid(space, x, y):
    hits = space.point_query(pixels(x, y), 0, pymunk.ShapeFilter())
    return any(hit.shape.body is space.static_body for hit in hits)


@given(arrays(bool, (7, 9)))
def test_merged_rectangles_cover_each_blocked_tile_once(mask):
    covered = np.zeros(mask.shape, int)
    for rect in merged(mask):
        covered[rect.slices_in(Rect(0, 0, 9, 7))] += 1
    assert (covered == mask).all()


def test_a_block_of_tiles_is_one_shape(make_layer):
    space = pymunk.Space()
    puck(space, 8, 8)
    PymunkWalls(make_layer(drawn("##### " * 4)).walls, space)
    assert [tuple(shape.bb) for shape in statics(space)] == [(0, 0, 5 * TILE, 4 * TILE)]


def test_a_fast_body_stops_at_a_wall_far_from_where_it_began(make_layer):
    world, space = drawn(), pymunk.Space()
    fill(world, "rock", 100, -3, 3, 7)
    body = puck(space, 0.5, 0.5, (600, 0))
    run(space, PymunkWalls(make_layer(world).walls, space), 400)
    assert body.position.x == pytest.approx(100 * TILE - 10, abs=1)


def test_shapes_follow_edits_and_reloads(make_layer):
    world, space = drawn(), pymunk.Space()
    puck(space, 0.5, 0.5)
    walls = PymunkWalls(make_layer(world).walls, space)
    oak = world.place_object("oak", -2, 0)
    walls.update()
    assert is_solid(space, -1.5, 0.5)
    world.remove_object(oak)
    walls.update()
    assert not statics(space)
    world.reload(drawn(everywhere="sea").config)
    walls.update()
    assert is_solid(space, 2, 2)


def test_no_shape_is_left_behind(make_layer):
    space = pymunk.Space()
    body, other = puck(space, 0, 0), puck(space, -500, 0)
    walls = PymunkWalls(make_layer(drawn(everywhere="rock")).walls, space)
    for x in range(0, 600, 5):
        body.position = pixels(x, 0)
        walls.update()
        assert is_solid(space, x + 1.5, 0.5)
        assert len(statics(space)) <= 8
    assert is_solid(space, -500, 1)
    space.remove(other, *other.shapes)
    walls.update()
    assert not is_solid(space, -500, 1)
    walls.close()
    assert not statics(space)


def test_an_engines_sprite_and_its_walls_move_with_the_origin(make_layer):
    layer = make_layer(drawn("...#", at=(5000, 0)), floating_origin=True)
    engine, hero = arcade.PymunkPhysicsEngine(), ball(5000.5, 0.5)
    engine.add_sprite(hero, moment_of_inertia=engine.MOMENT_INF)
    layer.add(hero)
    walls, camera = PymunkWalls(layer.walls, engine.space), camera_on(5000, 0)
    shot(layer, camera)
    engine.set_velocity(hero, (200, 0))
    for _ in range(60):
        walls.update()
        engine.step(FRAME)
        layer.update(FRAME)
    assert abs(hero.center_x) < 64 * TILE
    assert layer.to_tiles((hero.right, 0))[0] == pytest.approx(5003, abs=0.05)


def test_the_layer_does_not_import_pymunk():
    # Arcade 3 imports it, so it is hidden once arcade is in.
    program = "import sys, arcade; sys.modules['pymunk'] = None; import procgen.arcade"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_layer_or_an_engine_is_refused_with_what_to_pass_instead(make_layer):
    layer, engine = make_layer(drawn()), arcade.PymunkPhysicsEngine()
    with pytest.raises(TypeError, match="a layer's `walls`"):
        PymunkWalls(layer, engine.space)
    with pytest.raises(TypeError, match=r"engine\.space"):
        PymunkWalls(layer.walls, engine)


def test_a_shape_too_large_to_surround_with_walls_is_refused(make_layer):
    space, body = pymunk.Space(), pymunk.Body(1, 1)
    space.add(body, pymunk.Circle(body, 1e9))
    with pytest.raises(ValueError, match="at most 512×512 tiles"):
        PymunkWalls(make_layer(drawn()).walls, space)
