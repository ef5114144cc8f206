"""The errands, in a small country. The hero is put down along each way, since walking is slow."""

import math
from itertools import pairwise

import numpy as np
import pytest
from arcade import key

from demo_game.rules.errands.falls import STAGES, Falls
from demo_game.rules.errands.journal import FIRST, ROUND
from demo_game.rules.errands.pier import Pier
from demo_game.rules.errands.pool import Pool
from demo_game.rules.errands.villages import Road
from demo_game.rules.guide import Guide
from demo_game.rules.item import Item
from demo_game.rules.news import Arrived, Landed, Notice
from demo_game.rules.progress import Site
from demo_game.rules.props import prop
from demo_game.rules.start import nearest_water
from demo_game.ui import cards
from demo_game.ui.canvas import TEXT
from demo_game.ui.hints import LESSONS
from demo_game.units import ahead, bearing, tile_of
from procgen import World
from tests.demo_game.worlds import coast, country, lagoon, put, run, use


def settled(game):
    game.update(0)
    while game.is_searching:
        game.update(0)
    return game.journal.errand


@pytest.fixture
def begin(play):
    """Start a game at one errand."""

    def start(kind):
        world = World(country())
        world.data["demo"] = {"place": world.spawn_point(), "errand": (FIRST + ROUND).index(kind)}
        game = play(world)
        assert type(settled(game)) is kind
        return game, game.journal.errand

    return start


def skip_to(game, kind):
    while type(errand := settled(game)) is not kind:
        game.journal.skip()
    return errand


def follow_the_way(game):
    """Check that the guide's way can be walked, and go to its end."""
    settled(game)
    way, world = game.guide.way, game.world
    assert math.dist(way[0], game.hero.place) < 2
    assert all(math.dist(*pair) < 1.5 for pair in pairwise(way))
    assert all(world.nearest_open(*point, radius=1) == tile_of(point) for point in way)
    put(game, way[-1])
    settled(game)
    return way


def test_a_game_begins_by_water_and_its_first_errands_lead_by_road_to_another_village(launch):
    player = launch(country())
    game, hud = player.game, player.app.play.hud
    assert math.dist(nearest_water(game.world, game.hero.place), game.hero.place) < 7
    home = settled(game).site.name
    follow_the_way(game)
    road = settled(game)
    assert type(road) is Road and road.site.name != home
    player.wait()
    assert road.site.name in hud._words_in_earshot()[-1] and 1 < len(game.people.everyone) < 9
    player.press(key.M)
    while not {home, road.site.name} <= {p.title for p in player.app._map.places()}:
        player.wait()
    player.picture()
    player.press(key.M)
    assert all(game.world.floor_at(*point) for point in follow_the_way(game))
    assert Arrived(road.site.name) in game.news and game.progress.villages == [home, road.site.name]
    assert game.progress.errands_done == 2


def test_villagers_stroll_on_the_lanes_and_leave_with_their_village(begin):
    game, _ = begin(Road)
    people = list(game.people.everyone.values())
    run(game, 6)
    walkers = [person for person in people if person.walked]
    assert walkers and all(math.dist(game.people.place_of(p), p.home) < 12 for p in walkers)
    put(game, (-300, 0))
    settled(game)
    assert not any(person.sprite.sprite_lists for person in people)


def test_small_talk_does_not_drown_the_elders_news(begin):
    game, _ = begin(Road)
    people = {person.role: person for person in game.people.everyone.values()}
    place = ahead(game.people.place_of(people["elder"]), 0, 4)
    people["villager"].sprite.position = game.land.to_pixels(place)
    game.people.update(place, 0)
    assert game.people.speaker is people["elder"]


def test_only_a_lantern_from_above_the_bridge_rides_the_falls_and_lights_the_shrine(begin):
    game, errand = begin(Falls)
    bridge, falls, shrine = errand.site.points
    assert game.world.floor_at(*bridge) and game.world.biome_at(*bridge).water
    follow_the_way(game)
    use(game, Item.LANTERN, falls)
    run(game, 8)
    assert Notice("Start it in the ring, upstream of the bridge") in game.news
    assert game.world.object_at(*shrine).name == "shrine"
    use(game, Item.LANTERN, errand.aim)
    run(game, 45, until=lambda: errand.text == STAGES[2])
    assert math.dist(errand.watched, falls) < 1.5
    run(game, 45, until=lambda: game.progress.errands_done)
    assert game.world.object_at(*shrine).name == "shrine_lit"


def test_the_ring_shows_from_a_throw_away_and_a_lantern_from_farther_upstream_counts(begin):
    game, errand = begin(Falls)
    launch, bridge = errand.site.place, errand.site.points[0]
    put(game, ahead(launch, bearing(bridge, launch), 15))
    assert errand.aim == launch and errand.prompt is None
    assert all(game.world.biome_at(*ahead(launch, n * math.pi / 2, 1)).water for n in range(4))
    upstream = ahead(launch, bearing(bridge, launch), math.dist(bridge, launch) + 2)
    lantern = prop("lantern")
    lantern.position = game.land.to_pixels(upstream)
    errand.on_landed(Landed(Item.LANTERN, lantern, upstream, wet=True))
    assert errand.text == STAGES[0]


@pytest.mark.parametrize(("kind", "tiles"), [(Falls, 6.5), (Pool, 4.5)])
def test_the_prompt_does_not_cover_a_ring_that_lies_south_of_the_hero(launch, kind, tiles):
    player = launch(country())
    game, view = player.game, player.app.play
    site = skip_to(game, kind).site
    game.go_to(site.level, tile_of(site.place))
    put(game, ahead(site.place, math.pi / 2, tiles))
    player.wait(2)
    assert view.hud.hints.prompt == ("3", "Take the lantern")
    assert math.dist(view.camera.to_world(player.window.center), site.place) < 3.5


def test_the_first_ring_is_not_put_under_the_prompt():
    world = World(coast(fields={"elevation": "y + 2"}))
    assert nearest_water(world, (0.5, 0.5))[1] == -3.5


@pytest.mark.parametrize("goal", [(900.5, 0.5), (40.5, -700.5)])
def test_the_map_opens_on_the_whole_way(launch, goal):
    player = launch(coast())
    player.game.guide.goal = goal
    player.app.show_map()
    width, height = player.app.overlay.size
    for x, y in map(player.app._map._at, (player.game.hero.place, goal)):
        assert 50 < x < width - 50 and 50 < y < height - 50


def test_no_cave_mouth_is_drawn_over_a_name_on_the_map(launch, monkeypatch):
    player = launch(country())
    found = (player.game.world.features(-200, -200, 400, 400, k) for k in ("village", "entrance"))
    places, drawn = [features[0] for features in found], []
    monkeypatch.setattr(player.app._map, "places", lambda: places)
    monkeypatch.setattr(player.app.overlay, "put", lambda texture, *_: drawn.append(texture))
    player.app._map._draw_names()
    assert drawn[0] is cards.mark("cave_mouth", 18)


def test_the_arrow_leads_around_a_wall_and_a_hero_behind_one_gets_a_new_way():
    world, guide = World(coast()), Guide()
    for y in range(-20, 3):
        world.set_biome(20, y, "cliff")
    site = Site("surface", (21.5, -15.5), "there")

    def look_from(place):
        for _ in range(2):
            guide.update(world, place, site, math.inf)

    look_from((19.5, 1.5))
    assert guide.next_point[0] < 20
    assert guide.distance((19.5, 1.5)) == pytest.approx(2 + 2 + 19, abs=1)
    look_from((19.5, -8.5))  # two tiles from the old way, which is on the wall's far side
    assert guide.way[0] == (19.5, -8.5) and guide.next_point[0] < 20


def test_the_elder_is_heard_beside_a_signpost_and_neither_card_hides_the_play(launch):
    player = launch(country())
    game, hud = player.game, player.app.play.hud
    settled(game)
    post = next(one for one in game.places.near["marker"] if one.name == "signpost")
    elder = next(one for one in game.people.everyone.values() if one.role == "elder")
    game.land.stand(elder.sprite, (post.x + 1, post.y + 1))
    put(game, (post.x + 0.5, post.y + 1.5))
    settled(game)
    hud.update(0)
    assert game.places.signpost == post and hud._words[0] == "Elder"
    paper = np.abs(np.asarray(player.picture(), int) - TEXT).sum(axis=2) < 30
    left, middle, right = (part.mean() for part in np.split(paper, [260, 380], axis=1))
    assert min(left, right) > 0.02 > middle


def test_a_pier_gets_its_lamp_and_its_lanterns_count_only_at_night(begin):
    game, pier = begin(Pier)
    follow_the_way(game)
    use(game, Item.PLANKS, ahead(game.hero.place, math.pi, 1))
    assert "lay more" in pier.prompt.text
    for _ in range(4):
        game.hands.take(Item.PLANKS)
        game.hands.aim = game.hero.place
        game.hands.press()
        game.hands.aim = ahead(game.hero.place, math.pi, 4)
        game.hands.release()
        run(game, 0.4, (-1, 0), until=lambda: game.progress.errands_done)
        if game.progress.errands_done:
            break
    night = settled(game)
    assert game.world.object_at(*night.site.place).name == "lamp_post"
    for is_done in False, True:
        for turn in range(3):
            use(game, Item.LANTERN, ahead(night.site.place, 2.5 + turn / 2, 2))
        run(game, 1)
        assert (game.journal.errand is not night) == is_done
        game.wait_for_dark()
        run(game, 6)


def test_a_pier_that_runs_past_a_headland_is_not_yet_out_from_the_shore(play):
    game = play(coast(floors=[{"name": "pier"}]))
    put(game, (0.5, 0.5))
    pier = settled(game)
    game.world.set_biome(-5, 1, "grass")
    for x in range(-1, -9, -1):
        assert game.journal.errand is pier
        put(game, (x + 1.5, 0.5))
        use(game, Item.PLANKS, (x + 0.5, 0.5))
        game.update(0)
    assert game.progress.errands_done == 1


def test_a_dungeon_is_named_in_its_rooms_and_the_dive_is_offered_only_by_the_pool(begin):
    game, errand = begin(Pool)
    game.go_to("caves", tile_of(errand.site.place))
    settled(game)
    dungeon = game.places.here
    game.progress.pools.append(errand.site.name)
    assert dungeon.kind == "dungeon" and errand.prompt.text == "Dive in"
    put(game, ahead(errand.site.place, 0, 6))
    assert errand.prompt is None
    put(game, dungeon.rect[:2])
    settled(game)
    assert game.places.here is None


def test_the_pool_is_reached_through_an_entrance_and_a_save_resumes_below(begin, play, tmp_path):
    game, errand = begin(Pool)
    follow_the_way(game)
    game.act()
    assert game.world.level_name == "caves"
    game.news.clear()
    settled(game)
    assert not any(isinstance(news, Notice) for news in game.news)
    game.store()
    game.surface.save(tmp_path / "game.sav")
    game = play(World.open(tmp_path / "game.sav"))
    assert settled(game).site == errand.site and game.land.darkness > 0.6
    way = follow_the_way(game)
    door = next(
        thing for point in way if (thing := game.world.object_at(*point)) and thing.name == "door"
    )
    put(game, (door.x + 0.5, door.y + 0.5))
    run(game, 0.1)
    assert game.world.state_of(door)["open"]
    put(game, way[-4])
    use(game, Item.LANTERN, errand.site.place)
    run(game, 1.5)
    assert game.progress.pools == [errand.site.name]
    game.journal.skip()
    assert type(settled(game)) is Road
    follow_the_way(game)
    game.act()
    assert game.world is game.surface


def test_a_dive_into_the_lit_pool_leads_to_a_village_and_its_road(launch):
    player = launch(country())
    game = player.game
    errand = skip_to(game, Pool)
    game.go_to("caves", tile_of(errand.site.place))
    assert not errand.act()
    use(game, Item.LANTERN, errand.site.place)
    player.wait(1.5)
    assert player.app.play.hud.hints.prompt == ("E", "Dive in")
    player.press(key.E)
    road = settled(game)
    assert game.world is game.surface and game.places.here.kind == "village"
    assert type(road) is Road and math.dist(road.site.road[0], game.hero.place) < 8


def test_a_traveler_at_night_is_told_how_to_wait_for_morning(launch):
    player = launch(country())
    game, hints = player.game, player.app.play.hud.hints
    settled(game)
    game.journal.skip()
    settled(game)
    game.progress.learned += [name for name in LESSONS if name != "morning"]
    assert hints.prompt is None
    game.weather.hour = 22
    assert hints.prompt == LESSONS["morning"]
    player.press(key.N, hold=0.1)
    assert hints.prompt is None


def test_running_is_taught_on_the_way_to_a_far_shrine(launch):
    player = launch(lagoon(spacing=400))
    game = player.game
    settled(game)
    game.progress.shrines.append((10**6, 0))
    game.progress.learned += "throw", "walk"
    assert player.app.play.hud.hints.prompt == LESSONS["run"]


def test_errands_that_a_world_lacks_the_parts_for_are_passed_over(play):
    assert settled(play(coast())) is None
    game = play(coast(floors=[{"name": "pier"}]))
    assert type(settled(game)) is Pier
    game.world.reload(coast())
    assert settled(game) is None


def test_the_shovel_takes_up_a_road_with_the_ground(play):
    game = play(coast(floors=[{"name": "road"}]))
    game.world.set_floor(2, 0, "road")
    put(game, (4.5, 0.5))
    use(game, Item.SHOVEL, (2.5, 0.5))
    assert game.world.biome_at(2, 0).water and not game.world.floor_at(2, 0)


def test_planks_start_at_the_bank_keep_the_hero_dry_and_can_be_taken_up(play):
    game = play(coast(floors=[{"name": "pier"}], fields={"elevation": "x - 12"}))
    put(game, (12.5, 0.5))
    use(game, Item.PLANKS, (9.5, 0.5))
    assert Notice("Start at the bank") in game.news and not game.world.floor_at(9, 0)
    for x in range(-3, 12):
        game.world.set_floor(x, 0, "pier")
    run(game, 5, (-1, 0))
    assert not game.hero.aboard and game.hero.place[0] < -2
    use(game, Item.AXE, (-0.5, 0.5))
    assert not game.world.floor_at(-1, 0)
