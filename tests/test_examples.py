"""Each example is run as a script, and then played."""

import math
import os
import random
import runpy
import subprocess
import sys
from pathlib import Path

import arcade
import numpy as np
import pytest
from PIL import Image

from tests.arcade.stage import FRAME, reds, screen
from tests.screen import Screen

EXAMPLES = Path(__file__).parents[1] / "examples"
KEYS = arcade.key.D, arcade.key.W, arcade.key.A, arcade.key.S


@pytest.fixture
def start(window, monkeypatch, tmp_path):
    """Runs an example in the tests' own window, up to its main loop, and returns its view."""
    views = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(arcade, "Window", lambda *args, **kwargs: window)
    monkeypatch.setattr(window, "run", views.append, raising=False)
    random.seed(1)

    def run(name):
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return views[-1]

    yield run
    for view in views:
        if hasattr(view, "land"):
            view.land.close()


def play(view, frames, key=None):
    """Hold a key for some frames, and return the picture after them."""
    view.window.keyboard.on_key_press(key, 0)
    for _ in range(frames):
        view.on_fixed_update(FRAME)
        view.on_update(FRAME)
    view.window.keyboard.on_key_release(key, 0)
    view.on_draw()
    return screen()


def test_every_example_has_a_test():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [file.name for file in EXAMPLES.glob("*.py") if f'"{file.stem}' not in source] == []


def test_the_minimal_game_walks_and_splashes(start):
    game = start("minimal")
    assert reds(play(game, 1))[180, 320]
    home = game.hero.position
    assert (
        max(math.dist(home, game.hero.position) for key in KEYS if play(game, 20, key).any()) > 32
    )
    water = game.land.world.nearest_open(*game.land.tile_at(home), mover="boat")
    game.on_mouse_press(*game.camera.project(game.land.center_of(water)), 1, 0)
    assert game.land.water.awake


def test_the_minimal_game_answers_real_keys_in_a_real_window():
    def picture():
        return np.asarray(display.picture(), int)

    with Screen() as display:
        display.start(EXAMPLES / "minimal.py", title="Endless")
        before = display.wait_for(lambda: reds(now := picture())[360, 640] and [now], "the hero")[0]
        display.xdotool("keydown", "d", "keydown", "w")
        moved = lambda: (np.abs(picture() - before).max(axis=2) > 40).mean() > 0.1  # noqa: E731
        display.wait_for(moved, "the ground to move")


def test_crates_can_be_shoved_but_not_through_a_wall(start):
    game = start("pymunk_crates")
    land, crate = game.land, game.crates[0]
    x, y = land.tile_at(game.hero.position)
    for dx in range(6):
        land.world.set_biome(x + dx, y, "dirt" if dx < 5 else "wall")
        if standing := land.world.object_at(x + dx, y):
            land.world.remove_object(standing)
    game.physics.set_position(crate, land.center_of((x + 2, y)))
    play(game, 150, arcade.key.D)
    assert land.to_tiles((crate.right, 0))[0] == pytest.approx(x + 5, abs=0.1)


def test_enemies_come_with_their_chunks_and_reach_the_hero(start):
    game = start("enemies")
    play(game, 1)
    play(game, 1)
    assert set(game.slimes) == game.land.chunks
    slimes = [slime for family in game.slimes.values() for slime in family]
    assert slimes
    x, y = game.land.tile_at(slimes[0].position)
    game.hero.position = game.land.center_of(game.land.world.nearest_open(x + 2, y + 1))
    play(game, 240)
    assert math.dist(slimes[0].position, game.hero.position) < 1
    game.hero.center_x += 100_000
    play(game, 1)
    play(game, 1)
    assert not any(slime.sprite_lists for slime in slimes)


def test_a_dug_pond_and_the_heros_place_outlast_the_program(start):
    game = start("dig_and_save")
    play(game, 10, arcade.key.W)
    spot = game.land.center_of(game.land.tile_at(game.camera.unproject((420, 180))))
    game.on_mouse_press(420, 180, arcade.MOUSE_BUTTON_RIGHT, 0)
    assert not game.land.is_water(spot)
    for _ in range(2):  # the first click may fell something
        game.on_mouse_press(420, 180, arcade.MOUSE_BUTTON_LEFT, 0)
    game.on_close()
    again = start("dig_and_save")
    assert again.land.is_water(spot)
    assert again.hero.position == pytest.approx(game.hero.position)


def click(game, tool, *tiles):
    game.on_key_press(tool, 0)
    for tile in tiles:
        game.on_mouse_press(*game.camera.project(game.land.center_of(tile)), 1, 0)


def test_the_farm_is_under_120_lines():
    assert len((EXAMPLES / "farm.py").read_text(encoding="utf-8").splitlines()) < 120


def test_the_farm_is_worked_fenced_and_undone_and_then_resumed(start):
    game, key = start("farm"), arcade.key
    world, (x, y) = game.world, game.world.locate("home")
    play(game, 1)
    bed, post, gate = (x + 1, y - 1), (x + 1, y - 2), world.object_at(x - 6, y - 2)

    click(game, key.KEY_1, bed, bed)
    wheat = world.object_at(*bed)
    assert world.floor_at(*bed).name == "soil"
    for picture in "wheat_1", "wheat_2", "wheat_3":
        click(game, key.KEY_1, bed)  # too soon
        assert world.rule_of(wheat).sprite == picture
        game.on_key_press(key.N, 0)
    click(game, key.KEY_1, bed)
    assert (world.object_at(*bed), world.state_of(game.barn)["harvest"]) == (None, 1)
    game.on_key_press(key.Z, 0)
    assert (world.state_of(wheat)["age"], world.state_of(game.barn)["harvest"]) == (3, 0)

    click(game, key.KEY_2, post)
    assert world.object_at(*post).name == "fence"
    game.land.stand(game.hero, (gate.x, y))
    play(game, 50, key.S)
    assert game.land.tile_at(game.land.feet_of(game.hero)) == (gate.x, gate.y + 1)
    click(game, key.KEY_1, (gate.x, gate.y))
    play(game, 40, key.S)
    stop = game.land.tile_at(game.land.feet_of(game.hero))
    assert stop[1] < gate.y

    game.on_close()
    again = start("farm")
    assert again.world.export_edits() == world.export_edits()
    assert again.world.state_of(gate)["open"]
    assert again.land.tile_at(again.land.feet_of(again.hero)) == stop


def test_the_farms_river_is_bridged_walked_over_and_rowed_under(start):
    game, key = start("farm"), arcade.key
    land, (x, y) = game.land, game.world.locate("home")
    play(game, 100, key.D)
    assert land.tile_at(land.feet_of(game.hero)) == (x + 4, y)
    click(game, key.KEY_3, *((x + east, y + north) for east in range(4, 9) for north in (0, 1)))
    play(game, 80, key.D)
    assert land.tile_at(land.feet_of(game.hero))[0] > x + 8

    def deck():
        game.camera.position = land.center_of((x + 7, y))
        game.on_draw()
        return screen()[175:205, 250:370]

    empty = deck()
    land.stand(game.hero, (x + 7, y - 4))
    game.on_key_press(key.E, 0)
    land.stand(game.boat, (x + 7, y - 3))
    play(game, 50, key.W)
    assert land.tile_at(game.boat.position)[1] == y
    assert np.abs(deck() - empty).max() <= 2
    play(game, 50, key.W)
    assert land.tile_at(game.boat.position)[1] > y + 1

    game.on_close()
    again = start("farm")
    assert again.aboard
    assert again.land.tile_at(again.boat.position) == land.tile_at(game.boat.position)
    again.on_key_press(key.E, 0)
    assert not again.aboard
    assert not again.land.is_water(again.land.feet_of(again.hero))


def test_the_minimap_shows_the_ground_around_the_camera(start):
    game = start("minimap")
    x, y = game.land.tile_at(game.camera.position)
    for dx, dy in np.ndindex(12, 12):
        game.land.world.set_biome(x + 40 + dx, y - 60 + dy, "peak")
    frame = play(game, 1)
    assert frame[int(game.frame.y) - 54, int(game.frame.x) + 46].min() > 200
    assert frame[:, :400].min(axis=2).mean() < 200


def test_a_click_bends_the_ponds_picture_only_as_far_as_the_ring_has_come(start):
    pond = start("classic_pond")
    calm = play(pond, 0)
    assert calm.std() > 10
    pond.on_mouse_press(320, 180, 1, 0)
    for _ in range(30):
        pond.pond.step()
    rows, columns = np.nonzero(np.abs(play(pond, 0) - calm).max(axis=2) > 4)
    assert 30 < np.hypot(rows - 180, columns - 320).max() < 60


def test_the_games_own_tiles_are_drawn(start):
    game = start("own_tileset")
    x, y = game.land.tile_at(game.camera.position)
    for dx, dy in np.ndindex(5, 5):
        game.land.world.set_biome(x + dx - 2, y + dy - 2, "sand")
        if standing := game.land.world.object_at(x + dx - 2, y + dy - 2):
            game.land.world.remove_object(standing)
    sand = Image.open(EXAMPLES / "own_tileset.png").getpixel((8, 24))[:3]
    assert (play(game, 1)[156:204, 296:344] == sand).all()


def test_the_server_needs_neither_arcade_nor_a_display(tmp_path):
    for name in "arcade", "pyglet":
        (tmp_path / f"{name}.py").write_text("raise ImportError('not on this server')")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, EXAMPLES / "server.py"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Chunk [") == 3
    assert Image.open(tmp_path / "shard.png").size == (512, 512)


def printed_by(name):
    """What an example without a window prints, as a dict by the word before each colon."""
    command = [sys.executable, EXAMPLES / f"{name}.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    return dict(line.split(": ") for line in done.stdout.splitlines())


def test_a_step_is_undone_and_redone():
    said = printed_by("undo")
    assert said["Start"] == said["Undone"] != said["Built"]
    assert said["Built"] == said["Redone"] == "12 tiles of deck, 1 objects"


def test_two_processes_end_with_one_world():
    said = printed_by("shared_world")
    assert said["Host"] == said["Guest"]
    assert said["Host"].startswith("11 floors, 15 gold")
