"""``--level`` gives every command the same world as `World.level`."""

import json
from pathlib import Path

import numpy as np
import pytest

from procgen import World

TEXT = """\
seed: 4
biomes: [{name: grass, symbol: ","}]
levels:
  mine: &mine
    fields: {elevation: {scale: 9}}
    biomes:
      - {name: rock, below: 50%, solid: true, symbol: "#"}
      - {name: seam, below: 40%}
      - {name: tunnel, symbol: "."}
  deep: *mine
"""


@pytest.fixture
def world(procgen):
    Path("levels.yaml").write_text(TEXT)
    return World("levels.yaml")


@pytest.mark.parametrize("level", ["surface", "mine", "deep"])
def test_a_map_is_of_the_level(procgen, world, level):
    assert procgen(f"map levels.yaml --level {level} --at 0,0 --size 20 -o m.npz").status == 0
    with np.load("m.npz") as saved:
        assert (saved["biomes"] == world.level(level).area(0, 0, 20, 20).biomes).all()


def test_locate_and_explain_are_of_the_level(procgen, world):
    x, y = world.level("deep").locate("rock")
    assert procgen("locate levels.yaml rock --level deep").out == f"{x},{y}\n"
    assert procgen(f"explain levels.yaml {x},{y} --level deep").out.startswith(f"{x},{y} is rock.")


def test_check_measures_one_level_and_from_the_top_warns_of_all(procgen, world):
    top = procgen("check levels.yaml").out
    assert "levels.yaml:8: warning: level 'mine': biome 'seam' can never win" in top
    assert "pass --level with one of: mine, deep." in top
    report = json.loads(procgen("check levels.yaml --level mine --json").out)
    assert report["shares"]["rock"] == pytest.approx(0.5, abs=0.02)
    assert [(one["level"], one["name"]) for one in report["warnings"]] == [("mine", "seam")]


@pytest.mark.parametrize("line", ["map {}", "check {}", "explain {} 0,0", "locate {} a", "edit {}"])
def test_an_unknown_level_is_refused_with_the_nearest_name(procgen, world, line):
    status, _, err = procgen(line.format("levels.yaml --level mien"))
    assert status == 1 and "level 'mien'" in err and "'mine'" in err


def test_check_lists_pinned_structures_however_far_away(procgen):
    hut = {"natural": False, "layout": "#", "legend": {"#": {"floor": "boards"}}}
    structures = [{"name": "inn", "at": [[10**7, 5], [0, 0]], **hut}, {"name": "tent", **hut}]
    config = {"biomes": [{"name": "grass"}], "floors": [{"name": "boards"}]}
    Path("inn.yaml").write_text(json.dumps(config | {"structures": structures}))
    lines = [" ".join(line.split()) for line in procgen("check inn.yaml").out.splitlines()]
    assert {"inn pinned at 10000000,5 and 1 more", "tent only where the game puts it"} < set(lines)
    assert lines[-1] == "No errors, no warnings."
