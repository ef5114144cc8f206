import math

import pytest

from procgen import World
from tests.demo_game.worlds import coast, put, run


@pytest.fixture
def game(play):
    game = play(coast())
    put(game, (20.5, 0.5))
    return game


def distance_in_a_second(game, direction):
    run(game, 0.5, direction)
    start = game.hero.place
    run(game, 1, direction)
    return math.dist(start, game.hero.place)


def test_sprinting_is_faster_wading_slower_and_a_diagonal_no_faster(game):
    walk = distance_in_a_second(game, (0, 1))
    assert walk == pytest.approx(5, rel=0.01)
    assert distance_in_a_second(game, (1, 1)) == pytest.approx(walk, rel=0.01)
    put(game, (-6, 0))
    assert distance_in_a_second(game, (0, 1)) == pytest.approx(walk / 2, rel=0.01)
    assert game.land.water.awake > 0
    game.sprinting = True
    assert distance_in_a_second(game, (0, 1)) > 0.8 * walk


def test_deep_water_launches_the_boat_and_land_leaves_it(game):
    put(game, (-10, 0.5))
    run(game, 4, (-1, 0))
    assert game.hero.aboard and game.hero.place[0] < -20
    run(game, 8, (1, 0))
    assert not game.hero.aboard and game.hero.place[0] > 1
    assert not game.hero.boat.sprite_lists


def test_the_boat_is_also_launched_at_a_slant(game):
    put(game, (-11, 0.5))
    run(game, 3, (-1, 1))
    assert game.hero.aboard and game.hero.place[0] < -15


def test_the_boat_needs_water_and_the_hero_a_footing(game):
    game.toggle_boat()
    assert not game.hero.aboard
    put(game, (0.5, 0.5))
    game.toggle_boat()
    assert game.hero.aboard
    put(game, (-30, 0))
    game.toggle_boat()
    assert game.hero.aboard
    assert [news.text for news in game.news] == ["The boat needs water", "Too deep to stand here"]


def test_no_speed_and_no_stall_carries_the_hero_through_a_wall(play):
    config = coast()
    config["biomes"][2]["speed"] = 100
    game = play(config)
    put(game, (20.5, 0.5))
    for y in range(-3, 4):
        game.world.set_biome(25, y, "cliff")
    game.direction, game.sprinting = (1, 0), True
    for _ in range(20):
        game.update(10)
    assert 24 < game.hero.place[0] < 25


@pytest.mark.parametrize("across", [0.3, 0.5, 0.7, 1.1])
@pytest.mark.parametrize("direction", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_hero_slips_past_a_tree_but_not_along_a_wall(game, direction, across):
    east, north = direction
    start = (20.5 - 2 * east, across) if east else (20 + across, 0.5 - 2 * north)
    game.world.place_object("maple", 20, 0)
    put(game, start)
    run(game, 1.2, direction)
    assert math.dist(start, game.hero.place) > 4
    for side in -1, 1:
        game.world.set_biome(20 + side * north, side * east, "cliff")
        game.world.set_biome(20 + 2 * side * north, 2 * side * east, "cliff")
    run(game, 0.5)
    put(game, start)
    run(game, 1.2, direction)
    x, y = game.hero.place[0] - start[0], game.hero.place[1] - start[1]
    assert 1 < x * east + y * north < 1.5 and abs(x * north + y * east) < 0.01


def test_a_reload_that_drains_the_sea_puts_the_hero_on_foot(game):
    put(game, (-1, 0.5))
    game.toggle_boat()
    game.world.reload(coast(fields={"elevation": "0 * x + 5"}))
    run(game, 0.1)
    assert not game.hero.aboard


def test_the_hero_walks_as_well_a_billion_tiles_out(play):
    world = World(coast())
    world.data["demo"] = {"place": [1e9, -1e9]}
    assert distance_in_a_second(play(world), (1, 0)) == pytest.approx(5, rel=0.01)


def test_a_saved_place_that_has_turned_solid_is_left_for_the_nearest_open_one(play):
    world = World(coast())
    world.data["demo"] = {"place": [7.5, 7.5]}
    world.set_biome(7, 7, "cliff")
    assert math.dist(play(world).hero.place, (7.5, 7.5)) == 1
