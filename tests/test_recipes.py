"""The manual's recipes do what they say."""

from pathlib import Path

import arcade
import numpy as np
import pytest

from procgen import World
from tests.test_docs import BLOCK

PAGE = Path(__file__).parent.parent / "docs" / "recipes.md"
BLOCKS = [block for kind, block in BLOCK.findall(PAGE.read_text("utf-8")) if kind == "python"]


class Game:
    """The page's names, as attributes."""

    def frame(self, draw=lambda: None):
        self.window.clear()
        with self.camera.activate():
            self.land.draw()
            draw()
        self.land.update(1 / 60)
        return np.asarray(arcade.get_image().convert("RGB"), int)


@pytest.fixture
def game(window, monkeypatch):
    monkeypatch.setattr(arcade, "Window", lambda: window)
    game = Game()
    for block in BLOCKS:
        exec(block, vars(game))
    yield game
    game.land.close()


def test_every_recipe_is_under_25_lines():
    assert max(block.count("\n") for block in BLOCKS) < 25


def test_creatures_night_and_the_way_down(game):
    land = game.land
    night = game.frame().mean()
    living = [sprite for sprites in game.creatures.values() for sprite in sprites]
    assert living
    assert {land.biome_at(land.feet_of(one)).name for one in living} <= game.PICTURES.keys()

    game.pass_time(game.DAY * 15 / 24)
    assert land.time_of_day == pytest.approx(12)
    assert game.frame().mean() > night

    game.use_entrance()
    assert land.world.level_name == "surface"
    land.stand(game.hero, game.world.locate("mine", land.tile_at(game.hero.position)))
    game.use_entrance()
    assert land.world.level_name == "caves"
    assert all(land.level_of(one) is None for one in living)
    game.use_entrance()
    assert land.world is game.world


def test_fog_undo_sharing_and_second_cameras(game):
    land, world = game.land, game.world
    land.time_of_day = None
    x, y = land.tile_at(game.hero.position)
    game.look()
    assert (x + 3, y) in game.visible
    for row in range(y - 3, y + 4):
        world.set_biome(x + 2, row, "wall")
    game.look()
    assert (x + 3, y) in game.explored - game.visible
    clear, fogged = game.frame(), game.frame(game.draw_fog)
    row, column = len(clear) // 2, clear.shape[1] // 2
    assert (fogged[row, column + 32] == clear[row, column + 32]).all()
    assert 0 < fogged[row, column + 96].sum() < 0.6 * clear[row, column + 96].sum()

    game.build_deck(x, y + 1)
    other = World("realm", seed=2)
    other.apply_edits(game.json.loads(game.changes()))
    assert other.floor_at(x, y + 1).name == "boards"
    game.undo()
    assert world.floor_at(x, y + 1).name != "boards"
    game.receive(game.json.dumps(other.export_edits()))
    assert world.floor_at(x, y + 1).name == "boards"

    before = game.frame()
    assert (game.frame(game.draw_minimap) != before)[-176:-16, 16:176].mean() > 0.5
    game.friend.position = game.hero.center_x + 64, game.hero.center_y
    split = game.frame(game.draw_split_screen)
    assert split[row, column // 2].argmax() == 0  # red
    assert split[row, column + column // 2].argmax() == 2
