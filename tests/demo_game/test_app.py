"""The whole demo, headless, worked through the window's events."""

import json
import math
import time

import numpy as np
import pytest
from arcade import key

from demo_game.command import SMALLEST_WINDOW
from demo_game.rules.item import Item
from demo_game.ui import cards
from demo_game.ui.canvas import ALARM, GOLD, TEXT
from demo_game.ui.chart import Chart
from demo_game.ui.hints import LESSONS, STRUGGLE
from demo_game.ui.play_view import SAVE_INTERVAL
from procgen import World, map_image, preset_names
from tests.demo_game.worlds import approach, coast, herd, lagoon, put, ringed, settle


def pixels_like(picture, color, within=40):
    return int((np.abs(np.asarray(picture, int) - color).sum(axis=2) < within).sum())


def wait_until(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
        player.wait()


@pytest.mark.parametrize(
    ("symbols", "direction"),
    [
        ((key.W, key.UP), (0, 1)),
        ((key.S, key.DOWN), (0, -1)),
        ((key.A, key.LEFT), (-1, 0)),
        ((key.D, key.RIGHT), (1, 0)),
    ],
)
def test_wasd_and_the_arrows_walk(launch, symbols, direction):
    player = launch(coast())
    for symbol in symbols:
        start = player.game.hero.place
        player.press(symbol, hold=0.3)
        player.wait(0.4)
        assert tuple(np.sign(np.subtract(player.game.hero.place, start))) == direction


def test_the_hero_has_a_walk_cycle_in_each_of_four_directions(launch):
    player, pictures = launch(coast()), set()
    put(player.game, (50, 0))
    for symbol in key.W, key.A, key.S, key.D:
        for _ in range(20):
            player.press(symbol, hold=1 / 30)
            pictures.add(player.game.hero.sprite.texture.image.tobytes())
    assert len(pictures) >= 4 * 6


def test_the_hero_is_marked_only_from_afar(launch):
    player = launch(coast())

    def mark():
        player.wait(2)
        return pixels_like(player.picture().crop((305, 165, 335, 195)), TEXT[:3], within=12)

    assert mark() < 20
    for _ in range(3):
        player.send("on_mouse_scroll", 0, 0, 0, -5)
    assert mark() > 80


def test_the_camera_eases_and_a_click_lands_under_the_mouse_at_any_zoom(launch):
    player = launch(coast())
    camera, hero = player.app.play.camera, player.game.hero
    put(player.game, (-5, 9))
    player.wait()
    assert math.dist(camera.to_window(hero.place), (320, 180)) > 50
    before = camera.pixels_per_tile
    player.send("on_mouse_scroll", 0, 0, 0, 2)
    player.wait(2)
    assert camera.to_window(hero.place) == pytest.approx((320, 180), abs=0.5)
    assert camera.pixels_per_tile == pytest.approx(1.44 * before)
    player.click(400, 250)
    [stone] = player.game.hands.flights
    player.wait(1)
    assert camera.placed().project(stone.position) == pytest.approx((400, 250), abs=0.5)


def test_the_camera_cuts_to_a_hero_who_is_far_off(launch):
    player = launch(coast())
    put(player.game, (300, 0))
    player.wait()
    assert player.app.play.camera.to_window((300, 0)) == pytest.approx((320, 180))


def test_the_hotbar_takes_keys_and_clicks(launch):
    player = launch(coast())
    player.press(key.KEY_4)
    assert player.game.hands.item is Item.SHOVEL
    player.click(320 - 20, 30)
    assert player.game.hands.item is Item.LANTERN and not player.game.hands.flights


def test_a_pause_stops_time_and_drops_a_wind_up(launch):
    player = launch(coast())
    player.send("on_mouse_press", 100, 200, 1, 0)
    player.press(key.ESCAPE)
    player.press(key.D, hold=0.3)
    assert player.game.progress.time == 0 and player.game.hands.held_for is None
    player.press(key.ESCAPE)
    player.wait()
    assert player.game.progress.time > 0


def test_the_first_prompt_makes_a_ripple_and_each_control_is_taught_once(launch, tmp_path):
    player = launch("default", None, tmp_path / "game.sav")
    hints = player.app.play.hud.hints
    assert hints.prompt == LESSONS["throw"]
    player.click(*player.app.play.camera.to_window(hints.aim))
    player.wait(1)
    assert player.game.land.water.awake and hints.prompt == LESSONS["walk"]
    player.app.save()
    assert launch(None, None, tmp_path / "game.sav").app.play.hud.hints.prompt == LESSONS["walk"]


def test_the_list_of_controls_shows_only_on_a_key(launch):
    player = launch(coast())
    first = player.picture()
    player.press(key.H)
    player.wait(1)
    assert pixels_like(player.picture(), TEXT) > pixels_like(first, TEXT) + 999


def test_a_save_from_before_errands_resumes_by_day_with_nothing_to_teach(launch, tmp_path):
    world = World(lagoon())
    world.data["demo"] = {
        "place": [20.5, 3.5], "aboard": True, "shrines": [[9, 9]], "biomes": ["ford"],
        "longest_skip": 4, "time": 900.0,
    }  # fmt: skip
    world.save(tmp_path / "old.sav")
    player = launch(None, None, tmp_path / "old.sav")
    player.wait()
    game = player.game
    assert game.hero.aboard and game.hero.place == (20.5, 3.5) and game.progress.shrines == [(9, 9)]
    assert game.land.darkness == 0 and player.app.play.hud.hints.prompt is None


def test_n_brings_night_and_then_morning_and_the_hero_carries_a_light(launch):
    player = launch(coast())
    put(player.game, (40, 0))
    player.press(key.N)
    player.wait(6)
    night = np.asarray(player.picture(), int)
    assert night[200, 320, 1] > 1.8 * night[200, 60, 1]
    player.press(key.N)
    player.wait(10)
    assert player.game.land.darkness < 0.1


def test_it_saves_now_and_then_and_resumes_in_the_boat_with_its_tally(launch, tmp_path):
    path = tmp_path / "game.sav"
    player = launch(lagoon(), None, path)
    shrine = approach(player.game)
    herd(player.game, shrine, player.game.quest.lantern)
    player.wait()
    player.picture()
    assert World.open(path).data["demo"]["shrines"] == [list(shrine.tile)]
    put(player.game, shrine.mooring)
    player.press(key.E)
    player.game.progress.time += SAVE_INTERVAL
    player.wait()
    resumed = launch(None, None, path).game
    assert resumed.progress == player.game.progress
    assert resumed.hero.aboard and resumed.hero.place == pytest.approx(player.game.hero.place)


def test_the_menu_leads_to_a_new_seed_and_a_preset_and_keeps_each_save(launch, tmp_path):
    player = launch(coast(), 7, tmp_path / "game.sav")
    player.game.world.set_biome(5, 5, "cliff")
    for label in "New seed", "classic":
        player.press(key.ESCAPE)
        player.choose("Another world")
        player.picture()
        player.choose(label)
    first, second, third = (World.open(f"game{end}.sav") for end in ("", "-2", "-3"))
    assert (first.seed, first.biome_at(5, 5).name) == (7, "cliff")
    assert second.seed != 7 and second.config == first.config
    assert third.config == player.game.world.config == World("classic").config


def test_a_world_that_cannot_be_saved_is_not_left(launch, tmp_path):
    player = launch(coast(), 7, tmp_path / "gone" / "game.sav")
    player.press(key.ESCAPE)
    player.choose("Another world")
    player.choose("New seed")
    assert player.game.world.seed == 7


def test_the_editable_copy_is_watched_and_its_errors_and_warnings_are_shown(launch, tmp_path):
    player = launch(coast())
    land, path = player.game.land, tmp_path / "my-world.yaml"
    player.press(key.F2)
    player.wait(1)
    calm = player.picture()

    path.write_text("biomes: [{name: grass, belwo: 3}]")
    wait_until(player, lambda: land.config_error)
    assert pixels_like(player.picture(), ALARM) > pixels_like(calm, ALARM) + 100
    assert land.world.biome_at(-20, 0).name == "sea"

    config = coast()
    config["biomes"][0]["below"] = 0
    path.write_text(json.dumps(config))
    wait_until(player, lambda: not land.config_error)
    assert land.world.biome_at(-5, 0).name == "sea"
    assert pixels_like(player.picture(), GOLD) > pixels_like(calm, GOLD) + 100


def test_the_advice_leads_to_the_shrine_and_out_of_trouble(launch):
    player = launch(lagoon())
    hud = player.app.play.hud
    player.game.progress.learned += LESSONS
    player.wait()
    settle(player.game.quest.compass, player.game.hero.place)
    assert "gold arrow" in hud.hints.prompt.text
    approach(player.game)
    assert "behind the lantern" in hud.hints.prompt.text
    for _ in range(4 * STRUGGLE + 1):
        hud.update(0.25)
    assert "Press 3" in hud.hints.prompt.text


def test_the_advice_tells_a_sandbox_from_a_world_whose_shrines_are_out_of_reach(launch):
    for config, words in (coast(), "No shrines here"), (ringed(0, 10, solid=True), "open walls"):
        player = launch(config)
        player.game.progress.learned += LESSONS
        player.wait()
        settle(player.game.quest.compass, player.game.hero.place)
        assert words in player.app.play.hud.hints.prompt.text


def test_any_text_can_be_painted():
    text = "très 世界\x00\t" * 40 + "\n\n" + "   1 | x\n" * 50
    assert cards.problem(text, True).height < 600
    assert cards.pill(text).width < 2560


def test_letters_beyond_ascii_are_painted_as_themselves_and_long_words_are_wrapped():
    letters = "e", "é", "?", "Ж", "Д", "λ", "ש"
    assert len({cards.caption(letter).image.tobytes() for letter in letters}) == len(letters)
    assert cards.speech("Elder", "Ж" * 150).width <= 2 * (cards.SPEECH_WIDTH + 36)


def test_the_debug_overlay_counts_chunks_and_awake_blocks(launch):
    player = launch(coast())
    player.picture()
    player.press(key.F3, key.F4)
    player.game.land.splash(player.game.land.to_pixels((-6, 0)))
    player.wait(0.2)
    reading = player.app.play.hud.debug.reading()
    assert (reading["Frame"], reading["Quality"]) == ("33.3 ms", "high")
    assert int(reading["Chunks"]) > 0 and int(reading["Awake blocks"]) > 0


def test_the_maps_have_the_sea_in_the_west(launch):
    player = launch(coast())
    player.app.play.hud.minimap.update(budget=math.inf)
    minimap = player.picture().crop((525, 55, 605, 95))
    player.press(key.M)
    player.wait(1)
    for picture in minimap, player.picture().crop((220, 100, 420, 150)):
        (_, west_green, west_blue), (_, east_green, east_blue) = (
            picture.getpixel((x, 5)) for x in (2, picture.width - 2)
        )
        assert west_blue > west_green and east_green > east_blue


def test_a_chart_follows_edits_and_reloads():
    world = World(coast())
    chart = Chart(world, 32, 1, 3)
    for change in (
        lambda: world.set_biome(0, -1, "sea"),
        lambda: world.reload(coast(fields={"elevation": "y"})),
    ):
        chart.work([(0, -1)], math.inf)
        before = chart.piece((0, -1)).image
        change()
        chart.work([(0, -1)], math.inf)
        truth = map_image(world, 0, -32, 32, 32, pixels_per_tile=3, objects=False).convert("RGBA")
        assert chart.piece((0, -1)).image == truth != before


@pytest.mark.parametrize("preset", preset_names())
def test_every_item_and_view_works_in_every_preset(launch, preset):
    player = launch(preset, "1")
    for symbol in range(key.KEY_1, key.KEY_7 + 1):
        player.press(symbol)
        player.click(350, 200)
        player.wait(0.1)
    assert player.game.world.revision > 0
    for symbol in key.R, key.M, key.M, key.ESCAPE:
        player.press(symbol)
        player.wait()
    assert player.picture().getcolors(200) is None


def test_a_flood_of_warnings_ends_above_the_hero_in_the_smallest_window(launch):
    def middle_column(biomes):
        player = launch(coast(biomes=[*coast()["biomes"], *biomes]))
        put(player.game, (20.5, 0.5))
        player.wait(2)
        assert len(player.game.land.config_warnings) == len(biomes)
        return np.asarray(player.picture(), int)[:, player.window.width // 2]

    lost = [{"name": f"lost{n}", "below": -20} for n in range(12)]
    [covered] = np.nonzero(np.abs(middle_column(lost) - middle_column([])).sum(axis=1) > 60)
    hero_height = 40  # pixels
    assert covered.max() < SMALLEST_WINDOW[1] / 2 - hero_height
