import math

import arcade
import numpy as np
import pytest

from procgen import World
from tests.arcade.stage import TILE, ball, camera_on, drawn, pixels, shot, walk

WILD = {
    "fields": {"elevation": {"noise": "perlin", "scale": 9}},
    "biomes": [
        {"name": "sea", "below": "25%", "water": True, "solid": True},
        {"name": "pond", "below": "40%", "water": True},
        {"name": "rock", "above": "80%", "solid": True},
        {"name": "grass"},
    ],
    "objects": [{"name": "oak", "spacing": 3, "solid": True}, {"name": "flower", "spacing": 2}],
}
PLACES = [(0, 0), (-70, -9), (10**9, -(10**9))]


def hits(walls, x, y):
    return [wall.tile for wall in arcade.get_sprites_at_point(pixels(x, y), walls)]


@pytest.mark.parametrize(("x", "y"), PLACES)
def test_a_point_hits_a_wall_just_where_the_world_is_solid_though_nothing_was_drawn(
    make_layer, x, y
):
    layer = make_layer(World(WILD, seed=1))
    solid = World(WILD, seed=1).area(x, y, 20, 20).solid
    assert 0.2 < solid.mean() < 0.8
    for row, column in np.ndindex(solid.shape):
        tile = x + column, y + row
        for dx, dy in (0, 0), (0.5, 0.5), (0.99, 0.01):
            assert hits(layer.walls, tile[0] + dx, tile[1] + dy) == [tile] * int(solid[row, column])


@pytest.mark.parametrize(
    ("mover", "blocked"), [("walker", "S#T"), ("boat", ".#Tf"), ("sight", "#T")]
)
def test_each_mover_has_its_own_walls(make_layer, mover, blocked):
    row = ".~S#Tf"
    walls = make_layer(drawn(row)).walls_for(mover)
    assert "".join(mark for x, mark in enumerate(row) if hits(walls, x + 0.5, 0.5)) == blocked


def test_a_function_makes_walls_of_its_own(make_layer):
    walls = make_layer(drawn(".~S#")).walls_for(lambda area: area.depth > 0.9)
    assert [bool(hits(walls, x + 0.5, 0.5)) for x in range(4)] == [False, False, True, False]


def test_an_unknown_mover_is_refused_with_the_choices(make_layer):
    with pytest.raises(ValueError, match=r"'walker', 'boat', 'sight'.*'car'"):
        make_layer(drawn()).walls_for("car")


@pytest.mark.parametrize("at", PLACES)
@pytest.mark.parametrize("mark", "#ST")
def test_the_simple_engine_stops_a_walker_at_the_wall(make_layer, at, mark, request):
    if arcade.__version__.startswith("4.") and at[0] >= 10**9:
        reason = "arcade 4 backs a sprite off a wall by a billionth of its position: here, a tile"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    layer, hero = make_layer(drawn(mark, at=at)), ball(0, 0)
    layer.add(hero)
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        hero.position = pixels(at[0] + 0.5 - 2 * dx, at[1] + 0.5 - 2 * dy)
        walk(layer, hero, (2.7 * dx, 2.7 * dy), 20)
        assert math.dist(hero.position, layer.center_of(at)) == pytest.approx(16 + 12.5, abs=0.6)


def test_walls_work_beside_the_games_own(make_layer):
    layer, crates = make_layer(drawn("#....")), arcade.SpriteList()
    crates.append(arcade.SpriteSolidColor(TILE, TILE, *pixels(4.5, 0.5)))
    hero = ball(2.5, 0.5)
    assert walk(layer, hero, (4, 0), 20, [layer.walls, crates])[-1, 0] == 4 * TILE - 12
    assert walk(layer, hero, (-4, 0), 30, [layer.walls, crates])[-1, 0] == TILE + 12


@pytest.mark.parametrize("method", [0, 1, 2, 3])
def test_every_method_of_collision_agrees_on_screen(make_layer, method):
    layer = make_layer(drawn("## .#"))
    shot(layer, camera_on(0, 0))
    touched = arcade.check_for_collision_with_list(ball(1, 1), layer.walls, method)
    assert {wall.tile for wall in touched} == {(0, 1), (1, 1), (1, 0)}


def test_sight_crosses_water_and_stops_at_rock_even_along_a_seam(make_layer):
    sight = make_layer(drawn(".SS.#. .SS.#.")).walls_for("sight")
    assert arcade.has_line_of_sight(pixels(0.5, 1), pixels(3.5, 1), sight)
    assert not arcade.has_line_of_sight(pixels(0.5, 1), pixels(5.5, 1), sight)


def test_arcades_a_star_goes_around_a_wall(make_layer):
    layer, hero = make_layer(drawn("..#.. " * 4, at=(500, 500))), ball(500, 502)
    left, bottom = pixels(496, 496)
    barriers = arcade.AStarBarrierList(
        hero, layer.walls, TILE, left, left + 12 * TILE, bottom, bottom + 12 * TILE
    )
    assert set(barriers.barrier_list) == {(x, y) for x in (502, 503) for y in range(500, 505)}
    assert arcade.astar_calculate_path(hero.position, pixels(505, 502), barriers)
    assert hero.position == pixels(500, 502)


def test_a_rect_finds_the_walls_in_it(make_layer):
    walls = make_layer(drawn("#..T")).walls
    for size in 5, 40:
        found = arcade.get_sprites_in_rect(arcade.LBWH(0, 0, *pixels(size, size)), walls)
        assert {wall.tile for wall in found} == {(0, 0), (3, 0)}


def test_walls_follow_edits_and_reloads_at_once(make_layer):
    world = drawn()
    walls = make_layer(world).walls
    assert not hits(walls, 0.5, 0.5)
    oak = world.place_object("oak", 0, 0)
    assert hits(walls, 0.5, 0.5)
    world.remove_object(oak)
    assert not hits(walls, 0.5, 0.5)
    world.reload(drawn(everywhere="rock").config)
    assert hits(walls, 0.5, 0.5)


@pytest.mark.parametrize("x", [math.nan, math.inf, 1e300, -(2.0**46)])
def test_a_place_that_is_nowhere_raises_nothing(make_layer, x):
    walls, lost = make_layer(drawn()).walls, ball(0, 0)
    lost.position = x, 0
    arcade.get_sprites_at_point((x, 0), walls)
    arcade.get_sprites_in_rect(arcade.XYWH(x, 0, 64, 64), walls)
    arcade.check_for_collision_with_list(lost, walls)
    arcade.PhysicsEngineSimple(lost, walls).update()
    assert lost.center_y == 0


def test_the_end_of_the_world_is_a_wall(make_layer):
    layer, hero = make_layer(drawn()), ball(2**40 - 1, 0.5)
    layer.add(hero)
    walk(layer, hero, (4, 0), 30)
    assert layer.tile_at(hero.position) == (2**40, 0)


def test_the_list_holds_the_walls_that_were_last_on_screen(make_layer):
    world = drawn("#.T")
    world.set_biome(300, 0, "rock")
    layer = make_layer(world)
    assert layer.walls
    assert len(layer.walls) == 0
    shot(layer, camera_on(0, 0))
    assert [wall.tile for wall in layer.walls] == [(0, 0), (2, 0)]
    assert arcade.get_closest_sprite(ball(3, 0), layer.walls)[0].tile == (2, 0)


def test_asking_about_many_places_keeps_few_sprites(make_layer):
    walls = make_layer(drawn(everywhere="rock")).walls
    for x in range(6000):
        hits(walls, x % 64, x // 64)
    assert len(walls._kept) <= 4097


def test_a_query_is_answered_whole_up_to_its_limit_and_refused_past_it(make_layer):
    world = drawn("#")
    world.set_biome(512, 512, "rock")
    walls = make_layer(world).walls
    found = arcade.get_sprites_in_rect(arcade.LBWH(16, 16, *pixels(512, 512)), walls)
    assert {wall.tile for wall in found} == {(0, 0), (512, 512)}
    for size in (513, 1), (1, 1e9), (math.inf, 1):
        with pytest.raises(ValueError, match="at most 512×512 tiles"):
            arcade.get_sprites_in_rect(arcade.XYWH(0, 0, *pixels(*size)), walls)
