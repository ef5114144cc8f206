"""An edit costs the walls only what is near it. Work is counted as reads of the world."""

import arcade
import numpy as np
import pymunk
import pytest

from procgen.arcade import PymunkWalls
from tests.arcade.physics.test_pymunk_walls import is_solid, puck, statics
from tests.arcade.physics.test_walls import hits
from tests.arcade.stage import FRAME, ball, camera_on, drawn, fill, shot


def counted(walls):
    """A list that gets each rectangle that the walls read from the world."""
    reads, mask = [], walls.blocked_tiles.mask
    walls.blocked_tiles.mask = lambda rect: reads.append(rect) or mask(rect)
    return reads


def test_a_far_edit_reads_nothing_and_a_hundred_near_ones_read_one_square(make_layer):
    world = drawn(chunk_size=16)
    layer, sprites = make_layer(world), [ball(8 + 64 * n, 8) for n in range(30)]
    engines = [arcade.PhysicsEngineSimple(sprite, layer.walls) for sprite in sprites]
    for sprite in sprites:
        layer.add(sprite)

    def frame():
        for engine in engines:
            engine.update()
        layer.update(FRAME)

    frame()
    reads = counted(layer.walls)
    world.set_biome(9000, 0, "rock")
    frame()
    assert reads == []
    fill(world, "rock", 0, 0, 10, 5)
    fill(world, "rock", 0, 11, 10, 5)
    frame()
    assert reads == [(0, 0, 16, 16)]
    assert hits(layer.walls, 9.5, 4.5)


def test_thousands_of_places_are_each_read_once(make_layer):
    world = drawn()
    walls = make_layer(world).walls
    reads = counted(walls)
    for _ in range(2):
        for n in range(2000):
            hits(walls, n % 50 * 16, n // 50 * 16)
    assert len(reads) == 2000


def test_pymunk_keeps_its_shapes_unless_an_edit_changes_them(make_layer):
    world, space = drawn("#"), pymunk.Space()
    world.set_biome(100, 0, "rock")
    puck(space, 4, 4), puck(space, 104, 4)
    walls = PymunkWalls(make_layer(world).walls, space)
    before = set(statics(space))
    world.set_biome(9000, 0, "rock")
    world.place_object("flower", 3, 3)
    walls.update()
    assert set(statics(space)) == before
    world.place_object("oak", 102, 2)
    walls.update()
    assert [shape.bb.left for shape in before & set(statics(space))] == [0]


def test_the_listed_walls_are_not_listed_again_for_a_far_edit(make_layer):
    world = drawn("#")
    layer = make_layer(world)
    shot(layer, camera_on(0, 0))
    assert len(layer.walls) == 1
    reads = counted(layer.walls)
    world.set_biome(9000, 0, "rock")
    assert (len(layer.walls), reads) == (1, [])
    world.set_biome(1, 0, "rock")
    assert len(layer.walls) == 2


def wide_body(area):
    solid = np.pad(area.solid, 1)
    return np.any([solid[y:, x:][: area.height, : area.width] for y, x in np.ndindex(3, 3)], 0)


@pytest.mark.parametrize(("x", "y"), [(5, 5), (15, 16), (63, 63), (64, 0), (-1, -64)])
def test_a_function_that_looks_at_neighbors_is_right_across_borders_and_edits(make_layer, x, y):
    world, space = drawn(), pymunk.Space()
    walls = make_layer(world).walls_for(wide_body)
    puck(space, x, y)
    shapes = PymunkWalls(walls, space)
    around = [(x + dx + 0.5, y + dy + 0.5) for dx in range(-2, 3) for dy in range(-2, 3)]
    assert not any(hits(walls, *point) for point in around)
    world.set_biome(x, y, "rock")
    shapes.update()
    for point in around:
        is_beside = max(abs(point[0] - x - 0.5), abs(point[1] - y - 0.5)) <= 1
        assert bool(hits(walls, *point)) == is_solid(space, *point) == is_beside
