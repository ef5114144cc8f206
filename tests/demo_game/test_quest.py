import math

import pytest

from demo_game.rules.compass import Compass
from demo_game.rules.item import Item
from demo_game.rules.news import Notice, Sound
from demo_game.rules.quest import FAIR_TRY
from demo_game.rules.search import has_shrines
from demo_game.rules.shrines import LANES, REACH
from demo_game.units import ahead, bearing, middle_of, tile_of
from procgen import World, preset_names
from tests.demo_game.worlds import approach, herd, lagoon, put, ringed, run, settle, use

WITH_SHRINES = [name for name in preset_names() if has_shrines(World(name))]


def on_foot_or_by_boat(area):
    return area.solid & ~area.water


def test_most_presets_have_shrines():
    assert {"default", "archipelago", "island", "swamp"} <= set(WITH_SHRINES)


@pytest.mark.parametrize(("seed", "already_lit"), [(0, 0), (-5, 1), ("reed", 4)])
@pytest.mark.parametrize("preset", WITH_SHRINES)
def test_the_shrines_on_offer_can_be_reached_and_lit_with_ripples(play, preset, seed, already_lit):
    game = play(preset, seed)
    game.progress.shrines += [(10**6, y) for y in range(already_lit)]  # later lanes are longer
    start = game.hero.place
    shrine = approach(game)
    assert game.world.find_path(start, shrine.mooring, mover=on_foot_or_by_boat, limit=10**6)
    assert herd(game, shrine, game.quest.lantern) >= 2
    assert game.world.object_at(*shrine.tile).name == "shrine_lit"


@pytest.fixture
def game(play):
    return play(lagoon())


def test_a_compass_that_has_not_looked_yet_does_not_say_that_there_is_no_shrine():
    assert Compass(World(lagoon()), []).is_searching


def test_the_compass_offers_the_nearest_shrine_and_never_a_lit_one():
    world, lit = World(lagoon()), []
    for _ in range(4):
        nearest = world.locate("shrine", exclude=lit)
        assert settle(Compass(world, lit), (0.5, 0.5)).tile == nearest
        lit.append(nearest)


def test_a_shrine_that_is_walled_in_or_has_no_water_is_not_offered():
    world = World(lagoon())
    first = world.locate("shrine")
    second = world.locate("shrine", exclude=[first])
    for dx in range(-12, 13):
        for dy in range(-12, 13):
            if max(abs(dx), abs(dy)) == 12:
                world.set_biome(first[0] + dx, first[1] + dy, "cliff")
            if max(abs(dx), abs(dy)) == 3:
                world.set_biome(second[0] + dx, second[1] + dy, "grass")
    third = world.locate("shrine", exclude=[first, second])
    assert settle(Compass(world, []), (0.5, 0.5)).tile == third


def with_shrines_only(config, **bounds):
    """Where the field ``out`` is within bounds."""
    config["structures"][0]["when"] = {"out": bounds}
    return config


@pytest.mark.parametrize(
    ("ring", "is_offered"),
    [({"solid": True}, False), ({"solid": True, "water": True}, True), ({}, True)],
)
def test_a_shrine_is_not_offered_behind_a_wall_however_far_out(ring, is_offered):
    world = World(with_shrines_only(ringed(200, 120, **ring), below=70))
    assert world.locate("shrine")
    assert bool(settle(Compass(world, []), (0.5, 0.5))) == is_offered


def test_the_compass_passes_over_walled_shrines_for_a_further_one():
    config = ringed(110, 95, solid=True)
    config["fields"]["away"] = "max(50 - out, out - 300)"
    config["structures"][0]["when"] = {"away": {"above": 0}}
    world = World(config)
    assert math.dist(world.locate("shrine"), (110, 0)) < 50
    assert math.dist(settle(Compass(world, []), (0.5, 0.5)).tile, (110, 0)) > 300


def test_a_hero_who_is_walled_in_is_offered_a_shrine_on_digging_out():
    world = World(ringed(0, 10, solid=True))
    compass = Compass(world, [])
    for x in 10, 11, 12:
        assert settle(compass, (0.5, 0.5)) is None
        world.set_biome(x, 0, "grass")
    assert settle(compass, (0.5, 0.5)).tile == world.locate("shrine")


def test_a_shrine_can_be_lit_in_water_that_carries_no_ripple(play):
    game = play(lagoon() | {"water": {"rule": "classic", "damping": 0.01}})
    shrine = approach(game)
    circles = []
    for _ in range(FAIR_TRY + 10):
        circles.append(game.quest.circle)
        use(game, Item.STONE, ahead(game.hero.place, bearing(shrine.place, game.hero.place), 2))
        run(game, 2, until=lambda: not game.hands.flights)
    assert circles[0] == circles[FAIR_TRY] > circles[FAIR_TRY + 1]
    use(game, Item.LANTERN, ahead(shrine.place, 0, REACH - 0.4))
    run(game, 2)
    assert game.progress.shrines == [shrine.tile]


def test_shrines_that_grow_as_objects_are_found_too():
    config = lagoon() | {"structures": []}
    config["objects"][0] = {"name": "shrine", "biomes": ["ford"], "spacing": 40, "solid": True}
    world = World(config)
    assert settle(Compass(world, []), (0.5, 0.5)).tile == world.locate("shrine")


def test_the_search_ends_where_no_shrine_can_stand():
    config = lagoon(spacing=600)
    config["structures"][0]["density"] = 0
    assert settle(Compass(World(config), []), (0, 0)) is None


def test_a_shrine_that_the_player_comes_upon_takes_the_compass():
    world = World(lagoon())
    compass = Compass(world, [])
    first = settle(compass, (0.5, 0.5))
    other = world.locate("shrine", exclude=[first.tile])
    assert settle(compass, (other[0] + 5, other[1])).tile == other


def test_a_lantern_that_is_left_alone_lights_nothing(game):
    approach(game)
    run(game, 10)
    assert game.progress.shrines == []


def test_a_lantern_dropped_on_the_spot_goes_out_but_one_from_outside_counts(game):
    shrine = approach(game)
    far_side = bearing(shrine.mooring, shrine.place)
    for distance in 0, 2.2, game.quest.circle - 0.1:
        use(game, Item.LANTERN, ahead(shrine.place, far_side, distance))
        [lantern] = game.hands.flights
        run(game, 2)
        assert not lantern.sprite_lists and game.progress.shrines == []
    use(game, Item.LANTERN, ahead(shrine.place, far_side, game.quest.circle + 0.3))
    [lantern] = game.hands.flights
    run(game, 2)
    game.news.clear()
    assert herd(game, shrine, lantern)
    stones = sum(isinstance(news, Sound) and news.name == "splash" for news in game.news)
    assert Notice(f"Shrine 1 is lit, with {stones} stones!", proud=True) in game.news


def test_a_lantern_that_strays_is_replaced(game):
    shrine = approach(game)
    game.quest.lantern.position = game.land.to_pixels(ahead(shrine.place, 0, 25))
    run(game, 0.1)
    assert game.land.to_tiles(game.quest.lantern.position) == pytest.approx(shrine.mooring)


def test_the_longest_lane_can_be_herded_and_no_lit_form_is_needed(play):
    game = play(lagoon(lit_form=False))
    game.progress.shrines += [(9000, y) for y in range(len(LANES))]
    shrine = approach(game)
    assert math.dist(shrine.place, shrine.mooring) == pytest.approx(LANES[-1])
    assert herd(game, shrine, game.quest.lantern)
    assert settle(game.quest.compass, game.hero.place).tile != shrine.tile


def test_no_tool_can_spoil_a_shrine(game):
    shrine = approach(game)
    before = game.world.revision
    put(game, middle_of((shrine.tile[0] + 1, shrine.tile[1])))
    for item, east in (Item.AXE, 0), (Item.SHOVEL, 0), (Item.SHOVEL, -1), (Item.EARTH, 4):
        use(game, item, ahead(shrine.place, 0, east))
    assert game.world.revision == before


def test_a_reload_that_moves_the_shrines_moves_the_compass(game):
    shrine = approach(game)
    game.world.reload(lagoon(spacing=90))
    run(game, 0.1)
    target = settle(game.quest.compass, game.hero.place)
    assert target.tile != shrine.tile
    assert game.world.object_at(*tile_of(target.place)).name == "shrine"
