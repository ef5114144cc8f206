import pickle

import jsonschema
import pytest

from procgen import ConfigError, Feature, SaveError, Stage, World, copy_config, load_config
from procgen.config import to_mapping
from procgen.config.loader import locate_key
from procgen.config.schema import json_schema
from procgen.config.watch import ConfigWatcher
from tests.world.worlds import FARM, MEADOW, contents

DEEP = {**MEADOW, "levels": {"farm": FARM, "mine": FARM}}
TOP = "biomes: [{name: grass}]\nlevels:\n  cellar: {extends: cellar.yaml}\n"
CELLAR = "biomes:\n  - {name: rock, below: 40%}\n  - {name: dust}\n"


@pytest.fixture
def top(tmp_path):
    (tmp_path / "cellar.yaml").write_text(CELLAR)
    (tmp_path / "top.yaml").write_text(TOP)
    return tmp_path / "top.yaml"


def near(world):
    return contents(world.area(-20, -20, 40, 40))


def test_a_level_is_a_world_of_the_same_seed_and_its_own_rules():
    world = World({**MEADOW, "levels": {"caves": {"extends": "caves"}}}, seed=9)
    caves = world.level("caves")
    assert (caves.levels, caves.level_name, caves.seed) == (("surface", "caves"), "caves", 9)
    assert near(caves) == near(World("caves", 9))
    assert caves.level("surface") is world and world.level("caves") is caves
    assert caves.data is world.data
    with pytest.raises(ValueError, match=r"unknown level 'cave'\. Did you mean 'caves'"):
        world.level("cave")


def test_two_levels_with_the_same_rules_differ_and_each_knows_the_one_above():
    world = World(DEEP, 4)
    mine, farm = world.level("mine"), world.level("farm")
    assert near(farm) != near(mine) == near(World(mine.config, mine.seed))
    assert mine.terrain.above is farm.terrain
    assert (farm.terrain.above, world.terrain.above) == (world.terrain, None)


def test_edits_stay_on_their_level_and_travel_with_all_the_others(tmp_path):
    world = World(DEEP, 4)
    world.save(tmp_path / "save")
    world.set_biome(0, 0, "canal")
    seen = world.revision
    world.level("mine").set_floor(0, 0, "soil")
    assert world.changes_since(seen) == []
    assert world.level("mine").changes_since(seen) == [(0, 0, 1, 1)]
    world.level("farm").save(tmp_path / "save")
    other = World(DEEP, 4)
    other.apply_edits(world.export_edits())
    for twin in (
        other,
        World.open(tmp_path / "save"),
        pickle.loads(pickle.dumps(world.level("mine"))),
    ):
        assert [near(twin.level(n)) for n in twin.levels] == [
            near(world.level(n)) for n in world.levels
        ]
        assert [twin.level(n).floor_at(0, 0) for n in twin.levels] == [
            None,
            None,
            world.level("mine").floors[1],
        ]
    with pytest.raises(SaveError, match="the level 'mine' has edits"):
        World.open(tmp_path / "save", MEADOW)


def test_a_reload_from_any_level_reloads_them_all(top):
    world = World(top)
    cellar = world.level("cellar")
    cellar.set_biome(0, 0, "dust")
    now = [0]
    watcher = ConfigWatcher(cellar.config, lambda: now.append(now[-1] + 1) or now[-1])
    top.with_name("cellar.yaml").write_text(CELLAR.replace("rock", "granite"))
    old, seen = cellar.config, world.revision
    cellar.reload(watcher.poll() or watcher.poll())
    assert (world.biomes[0].name, cellar.biomes[0].name) == ("grass", "granite")
    assert world.changes_since(seen) is cellar.changes_since(seen) is None
    cellar.reload(old)
    assert (world.biomes[0].name, cellar.biomes[0].name) == ("grass", "rock")
    top.with_name("cellar.yaml").write_text(CELLAR.replace("dust", "sand"))
    with pytest.raises(ConfigError, match=r"level 'cellar': the edits use .* biome 'dust'"):
        world.reload()
    cellar.revert(0, 0)
    with pytest.raises(ConfigError, match="the level 'cellar' is in use"):
        world.reload(MEADOW)


class Wells(Stage):
    name, levels = "wells", ("mine",)

    def plan(self, region):
        yield Feature("well", "well", region.x, region.y)


def height(x, y):
    return x * 0 + 7


def flood(area):
    area.biomes[:] = 2


def test_hooks_reach_the_levels_that_they_are_for(tmp_path):
    mine = {**FARM, "fields": {"height": {"external": True}}}
    config = {**MEADOW, "levels": {"mine": mine}}
    hooks = {"fields": {"height": height}, "stages": [Wells()], "finish": flood}
    with pytest.raises(ValueError, match="no function: height"):
        World(config)
    with pytest.raises(ValueError, match="unknown level in the stage 'wells': 'mine'"):
        World(MEADOW, stages=[Wells()])
    World(config, **hooks).save(tmp_path / "save")
    with pytest.raises(SaveError, match=r"'height'.*'wells'"):
        World.open(tmp_path / "save")
    world = pickle.loads(pickle.dumps(World.open(tmp_path / "save", **hooks)))
    below = world.level("mine")
    assert (world.features_at(0, 0), world.biome_at(0, 0).name) == ([], "canal")
    assert (below.locate("well"), below.area(0, 0, 1, 1).fields["height"]) == ((0, 0), 7)
    assert below.biome_at(0, 0).name != "road"


def test_a_file_changes_replaces_or_drops_the_levels_that_it_inherits(top):
    def levels(written):
        return load_config({"extends": str(top), "levels": written}).levels

    changed = levels({"cellar": {"biomes": [{"name": "rock", "solid": True}]}})["cellar"]
    assert [biome.solid for biome in changed.biomes] == [True, False]
    assert levels({"cellar": {"extends": "caves"}})["cellar"] == load_config("caves")
    assert levels({"cellar": None}) == levels(None) == {}
    top.write_text(TOP + "  night: {extends: top.yaml}\n")
    assert load_config(top).levels["night"].biomes == load_config(top).biomes


def test_levels_are_written_out_whole_and_fit_the_schema(top, tmp_path):
    config = load_config(DEEP)
    copy_config(config, tmp_path / "copy.yaml")
    assert load_config(tmp_path / "copy.yaml") == config
    validator = jsonschema.Draft7Validator(json_schema())
    validator.validate(to_mapping(config))
    validator.validate({**MEADOW, "levels": {"caves": {"extends": "caves"}}})
    assert not validator.is_valid({**MEADOW, "levels": {"caves": {"despeckle": True}}})
    problem = locate_key(load_config(top).levels["cellar"], "biomes", "dust")
    assert (problem.path.name, problem.line) == ("cellar.yaml", 3)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("cellar", CELLAR.replace("below", "belwo"), "cellar.yaml:2: level 'cellar': biome 'rock'"),
        ("cellar", CELLAR + "rivers: {biome: x}", "cellar.yaml:4: level 'cellar': .*unknown biome"),
        ("top", TOP.replace("cellar.", "celar."), "top.yaml:3: .*Did you mean 'cellar.yaml'"),
        ("top", TOP + "  surface: {extends: caves}", "top.yaml:4: .*name of the top level"),
        ("top", TOP + "  cellar: {extends: caves}", "top.yaml:4: .*given twice"),
        ("top", TOP + "  deep: caves", "top.yaml:4: .*such as {extends: caves}"),
        ("top", TOP + "  deep: {extends: caves, levels: {}}", "top.yaml:4: .*has no levels"),
        ("top", TOP + "  deep: {seed: 1}", "top.yaml:4: level 'deep': biomes is missing"),
        ("top", "extends: caves\nlevels: [a]", "top.yaml:2: levels must map names"),
    ],
    ids=lambda value: "",
)
def test_a_mistake_in_a_level_names_its_file_and_line(top, name, text, words):
    top.with_name(f"{name}.yaml").write_text(text)
    with pytest.raises(ConfigError, match=words):
        load_config(top)
