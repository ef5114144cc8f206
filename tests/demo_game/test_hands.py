import pytest

from demo_game.rules.hands import THROWING_RANGE, WIND_UP
from demo_game.rules.item import Item
from demo_game.rules.news import Felled, Notice, Skipped, Sound
from tests.demo_game.worlds import coast, put, run, use


@pytest.fixture
def game(play):
    game = play(coast())
    put(game, (0.5, 0.5))
    return game


def heard(game, name):
    return [news for news in game.news if isinstance(news, Sound) and news.name == name]


def told(game):
    return [news.text for news in game.news if isinstance(news, Notice)]


def test_a_plain_click_throws_a_stone_that_flies_and_splashes_where_aimed(game):
    use(game, Item.STONE, (-6, 2))
    run(game, 0.2)
    assert game.hands.flights and game.land.water.awake == 0
    run(game, 1)
    assert [splash.place for splash in heard(game, "splash")] == [pytest.approx((-6, 2))]
    assert game.land.water.awake > 0 and not game.hands.flights


def test_holding_makes_a_bigger_splash(game):
    for hold in 0, WIND_UP:
        use(game, Item.STONE, (-6, 2), hold)
        run(game, 1)
    tap, held = heard(game, "splash")
    assert held.strength > 1.3 * tap.strength


def test_a_throw_has_a_range_and_thuds_on_land(game):
    use(game, Item.STONE, (500, 0.5))
    run(game, 2)
    assert heard(game, "thud")[0].place == pytest.approx((0.5 + THROWING_RANGE, 0.5))


def test_a_skip_is_longest_when_let_go_at_the_top_and_the_record_is_kept(game):
    counts = []
    for hold in 0, WIND_UP, 1.7 * WIND_UP:
        use(game, Item.SKIPPING_STONE, (-3, 0.5), hold)
        run(game, 5, until=lambda: not game.hands.flights)
        counts.append(sum(isinstance(news, Skipped) for news in game.news))
        game.news.clear()
    early, timed, late = counts
    assert timed >= 3 * max(early, late) > 0
    assert game.progress.longest_skip == timed


def test_a_thrown_lantern_floats(game):
    use(game, Item.LANTERN, (-6, 2))
    [(_, throw)] = game.hands.flights.values()
    run(game, 3)
    assert throw.state == "floating"


def test_a_canal_dug_at_a_slant_carries_ripples_and_can_be_filled_in(game):
    world, hands = game.world, game.hands

    def drag(item):
        hands.take(item)
        hands.aim = 0.5, -2.5
        hands.press()
        hands.aim = 3.5, 1.5
        run(game, 1.2)
        hands.release()

    drag(Item.SHOVEL)
    assert world.area(0, -3, 4, 5).water.sum() == 8  # joined side to side, so 3 + 4 + 1
    assert world.biome_at(3, 1).name == "ford"
    drag(Item.EARTH)
    assert not world.area(0, -3, 4, 5).water.any()
    assert world.biome_at(3, 1).name == "grass"


def test_the_shovel_opens_solid_rock(game):
    game.world.set_biome(2, 0, "cliff")
    use(game, Item.SHOVEL, (2.5, 0.5))
    assert game.world.biome_at(2, 0).name == "grass"


def test_the_axe_fells_a_tree_by_its_crown_and_leaves_a_stump(game):
    tree = game.world.place_object("maple", 3, 0)
    use(game, Item.SHOVEL, (3.5, 0.5))
    assert told(game) == ["Clear the maple with the axe first"]
    use(game, Item.AXE, (3.5, 2.2))
    assert game.world.object_at(3, 0).name == "stump" and Felled(tree) in game.news


def test_the_axe_clears_a_boulder_and_leaves_nothing(game):
    game.world.place_object("boulder", 3, 0)
    use(game, Item.AXE, (3.5, 0.5))
    assert game.world.object_at(3, 0) is None


def test_the_barest_config_is_a_sandbox_whose_tools_say_what_it_lacks(play):
    game = play({"biomes": [{"name": "moor"}], "objects": [{"name": "pine", "spacing": 9}]})
    x, y = game.world.locate("pine")
    put(game, (x + 2.5, y + 0.5))
    for item in Item:
        use(game, item, (x + 0.5, y + 0.5) if item is Item.AXE else (x + 3.5, y + 0.5))
        run(game, 0.5)
    assert told(game) == ["This world has no water to let in"]
    assert game.world.object_at(x, y) is None and not game.quest.compass.has_shrines


def test_each_biome_is_counted_once(game):
    run(game, 9, (-1, 0))
    run(game, 9, (1, 0))
    assert game.biome_tally() == (3, 3)
    assert told(game) == ["New biome: ford", "New biome: sea"]


def test_a_quick_drag_digs_the_whole_canal(play):
    game = play(coast())
    put(game, (2.5, 2.5))
    game.hands.take(Item.SHOVEL)
    game.hands.aim = 0.5, 0.5
    game.hands.press()
    game.hands.aim = 5.5, 0.5
    game.hands.release()
    assert [game.world.biome_at(x, 0).water for x in range(7)] == [True] * 6 + [False]
