"""Editing a level changes that level, in the file that was opened."""

import pytest

from procgen import World, load_config
from procgen.config.keys import Share
from procgen.editor.document import Document
from procgen.editor.session import Session
from tests.editor.samples import SEA

TEXT = """\
seed: 4
biomes: [{name: sea, below: 10%, water: true}, {name: grass}]
levels:
  mine:   # dark
    biomes:
      - {name: sea, below: 30%, water: true}
      - {name: tunnel}
  deep: {extends: base.yaml}
"""
BASE = "biomes: [{name: sea, below: 20%, water: true}, {name: ash}]\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "world.yaml").write_text(TEXT)
    return tmp_path / "world.yaml"


def seas(path):
    return [rules.biomes[0].below.percent for rules in load_config(path).by_level().values()]


def edit(path, level, changes):
    session = Session(Document(path, level=level))
    session.set(changes)
    assert session.save()
    return session


def test_a_levels_own_threshold_is_changed_where_it_is_written(path):
    edit(path, "mine", {SEA: Share(35)})
    assert path.read_text() == TEXT.replace("30%", "35%")


def test_a_threshold_that_a_level_inherits_is_overridden_in_that_level(path):
    edit(path, "deep", {SEA: Share(25)})
    assert seas(path) == [10, 30, 25]
    assert path.with_name("base.yaml").read_text() == BASE


@pytest.mark.parametrize(("level", "after"), [("mine", [10, 50, 20]), ("deep", [10, 30, 50])])
def test_an_inherited_level_is_overridden_in_the_file_that_was_opened(path, level, after):
    child = path.with_name("child.yaml")
    child.write_text("extends: world.yaml\n")
    edit(child, level, {SEA: Share(50)})
    assert (seas(child), path.read_text()) == (after, TEXT)


def test_a_levels_implied_elevation_keeps_its_other_settings(path):
    edit(path, "mine", {("fields", "elevation", "gain"): 0.7})
    config = load_config(path)
    own, top = config.levels["mine"].fields["elevation"], config.fields["elevation"]
    assert (own.gain, own.scale, own.octaves) == (0.7, top.scale, top.octaves) and top.gain != 0.7


def test_the_seed_is_kept_at_the_top(path):
    session = Session(Document(path, level="mine"))
    session.step_seed(1)
    session.keep_seed()
    assert session.save() and path.read_text() == TEXT.replace("seed: 4", "seed: 5")


@pytest.mark.parametrize("level", ["mine", "deep"])
def test_the_preview_is_the_games_level(path, level):
    shown = Session(Document(path, level=level)).preview.world.area(0, 0, 50, 50, 20)
    assert (shown.biomes == World(path).level(level).area(0, 0, 50, 50, 20).biomes).all()


def test_a_level_that_is_removed_elsewhere_is_told(path):
    session = Session(Document(path, level="deep"))
    path.write_text(TEXT.replace("  deep: {extends: base.yaml}\n", ""))
    session.set({SEA: Share(25)})
    assert not session.save() and "no level 'deep'" in session.notice.text
