import json
from pathlib import Path

import numpy as np
import pytest

from procgen.cli.arguments import load_hooks
from procgen.editor.document import Document
from procgen.editor.painted_map import Piece, paint_full
from procgen.editor.session import Session
from procgen.terrain.plans import finish
from procgen.units import Rect

CONFIG = """
fields: {elevation: {external: true}}
biomes: [{name: sea, below: 0, water: true}, {name: land}, {name: road, natural: false, symbol: R}]
"""
HOOKS = """
from procgen import Feature, Stage

class Posts(Stage):
    name, channels = "posts", {"wear": "uint8"}

    def plan(self, region):
        yield Feature("post", "milestone", region.x + 3, region.y + 1, title="=1+1 <ж>")

    def paint(self, area, features):
        area.put([(post.x, post.y) for post in features], biome="road", wear=7)

stages = [Posts()]
fields = {"elevation": lambda x, y: x}
"""


@pytest.fixture
def game(procgen):
    Path("game.yaml").write_text(CONFIG)
    Path("game.py").write_text(HOOKS, encoding="utf-8")
    return lambda command, rest="": procgen(f"{command} game.yaml {rest} --hooks game.py")


def test_every_command_uses_the_hooks(game):
    assert "|sslllRl|" in game("map", "--at -2,1 --size 7x1").out
    assert game("locate", "milestone --near 120,0").out == "131,1\n"
    assert (
        "the stage 'posts' puts 'road' here, for the post 'milestone'" in game("explain", "3,1").out
    )
    assert "posts: milestone  1 in 16,000 tiles" in game("check").out


def test_the_exports_hold_the_channels_and_the_features(game):
    game("map", "--at 0,0 --size 5x4 -o a.npz"), game("map", "--at 0,0 --size 5x4 -o a.tmj")
    arrays = np.load("a.npz")
    assert np.argwhere(arrays["wear"] == 7).tolist() == [[1, 3]]
    assert [one["title"] for one in json.loads(arrays["features"].item())] == ["=1+1 <ж>"]
    (post,) = json.loads(Path("a.tmj").read_text())["layers"][-1]["objects"]
    assert (post["type"], post["x"], post["y"]) == ("post", 3.5 * 32, 2.5 * 32)
    assert post["properties"] == [{"name": "title", "type": "string", "value": "=1+1 <ж>"}]


def test_the_editor_paints_them_and_keeps_them_through_an_edit(game):
    session = Session(Document("game.yaml", load_hooks(Path("game.py"))))
    session.set({("biomes", "sea", "below"): -5})
    assert session.preview.has_later_stages(1)
    pixels = finish(paint_full(session.preview, Piece(0, Rect(0, 0, 8, 8))))
    assert (pixels[-3, 4] != pixels[-4, 4]).any()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1", "game.py defines no stages, fields or finish"),
        ("\n1 / 0", "game.py:2: ZeroDivisionError"),
        ("stages = [3]", "game.py: each stage must be"),
        ("stages = []", "Pass --hooks with a Python file that defines `fields = {'elevation'"),
    ],
)
def test_a_bad_file_is_named(game, text, words):
    Path("game.py").write_text(text)
    result = game("map")
    assert result.status == 1
    assert words in result.err


def test_the_editor_outlives_a_stage_that_raises(game):
    session = Session(Document("game.yaml", load_hooks(Path("game.py"))))
    with session.running_hooks():
        raise KeyError("road")
    assert session.notice == ("KeyError: 'road'", "bad")
