import pytest

from procgen import ConfigError, World
from tests.world.worlds import MEADOW, contents

POND = "seed: {}\nbiomes: [{{name: pond, below: {}, water: true}}, {{name: grass}}]\n"


@pytest.fixture
def edited():
    world = World(MEADOW)
    world.set_biome(-1, -1, "canal")
    world.place_object("chest", -2, -2)
    world.remove_object(next(iter(world.chunk(0, 0).objects)))
    return world


def test_edits_keep_their_names_when_the_lists_are_reordered(edited):
    objects = list(edited.area(-5, -5, 20, 20).objects)
    edited.reload({key: entries[::-1] for key, entries in MEADOW.items()})
    assert edited.biomes[0].name == "wall"
    assert edited.biomes[edited.chunk(-1, -1).biomes[-1, -1]].name == "canal"
    assert list(edited.area(-5, -5, 20, 20).objects) == objects


def test_a_felled_tree_does_not_keep_another_kind_of_object_away():
    world = World(MEADOW)
    oak = next(iter(world.chunk(0, 0).objects))
    world.remove_object(oak)
    rock = {"name": "rock", "spacing": 3, "salt": "oak"}
    world.reload({**MEADOW, "objects": [{"name": "oak", "natural": False}, rock]})
    assert world.object_at(oak.x, oak.y).name == "rock"
    world.remove_object(("rock", oak.x, oak.y))
    world.reload(MEADOW)
    assert world.object_at(oak.x, oak.y) is None


def test_new_trees_do_not_grow_in_an_old_canal():
    world = World({**MEADOW, "objects": []})
    oak = next(iter(World(MEADOW).chunk(0, 0).objects))
    world.set_biome(oak.x, oak.y, "canal")
    world.reload(MEADOW)
    assert oak not in world.chunk(0, 0).objects


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"biomes": [{"name": "grass"}]}, "biome 'canal', object 'chest', object 'oak'"),
        ({"biomes": [{"name": "grass", "belwo": 1}]}, "belwo"),
        ({**MEADOW, "fields": {"magic": {"external": True}}}, "no function: magic"),
        ("no-such-file.yaml", "no such file"),
    ],
)
def test_a_refused_reload_says_why_and_changes_nothing(edited, config, words):
    before = edited.config, edited.revision, contents(edited.area(-5, -5, 20, 20))
    with pytest.raises(ConfigError, match=words):
        edited.reload(config)
    assert (edited.config, edited.revision, contents(edited.area(-5, -5, 20, 20))) == before


def test_a_name_that_no_edit_uses_any_more_may_go():
    world = World(MEADOW)
    world.set_biome(0, 0, "road")
    world.set_biome(0, 0, "grass")
    world.remove_object(world.place_object("chest", 1, 1))
    world.reload({"biomes": [{"name": "grass"}]})
    assert len(world.biomes) == 1


@pytest.mark.parametrize(("argument", "seed"), [(None, 2), (0, 0), (1, 1)])
def test_the_file_is_read_again_and_only_a_seed_argument_stays(
    tmp_path, monkeypatch, argument, seed
):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "pond.yaml"
    path.write_text(POND.format(1, 0.4))
    world = World("pond.yaml", argument)
    world.chunk(0, 0)
    path.write_text(POND.format(2, 0.5))
    monkeypatch.chdir(tmp_path.parent)
    world.reload()
    assert world.seed == seed
    assert contents(world.chunk(0, 0)) == contents(World(path, seed).chunk(0, 0))


def test_a_mapping_that_extends_a_file_is_not_swapped_for_that_file(tmp_path):
    (tmp_path / "pond.yaml").write_text(POND.format(1, 0.4))
    world = World({"extends": str(tmp_path / "pond.yaml"), "seed": 5})
    world.reload()
    assert world.seed == 5


def test_followers_are_told_that_everything_changed(edited):
    before = edited.revision
    edited.reload()
    assert edited.revision > before
    assert edited.changes_since(before) is None
    assert edited.changes_since(edited.revision) == []
