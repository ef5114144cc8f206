import pytest

from procgen import ConfigError, Feature, Stage, World, WorldObject
from procgen.terrain.feature import KINDS


@pytest.fixture(scope="module")
def realm():
    return World("realm", 2)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("villages", "Did you mean 'village'"),
        ("mine", "name of a feature. Ask for kind='entrance'"),
        ("signpost", "name of a feature. Ask for kind='marker'"),
    ],
)
def test_a_word_that_is_no_kind_of_feature_is_refused(realm, kind, words):
    for call in realm.features, realm.preload:
        with pytest.raises(ValueError, match=words):
            call(0, 0, 1, 1, kind=kind)
    with pytest.raises(ValueError, match=words):
        realm.features_at(0, 0, kind)


def test_the_built_in_kinds_are_those_of_the_stages_and_need_not_be_in_use(realm):
    levels = map(realm.level, realm.levels)
    assert {rule.kind for level in levels for rule in level.terrain.rules} == set(KINDS)
    assert World("default").features(0, 0, 9, 9, "village") == []


def test_a_stage_of_the_games_own_may_have_any_kind_which_other_levels_lack():
    class Wells(Stage):
        name = "wells"

        def plan(self, region):
            yield from (Feature(kind, "old", region.x, region.y + 1) for kind in ("well", "pump"))

    plain = {"biomes": [{"name": "sand"}]}
    world = World(plain | {"levels": {"cellar": plain}}, stages=[Wells()])
    assert [(one.kind, one.tile) for one in world.features_at(0, 1, "well")] == [("well", (0, 1))]
    assert world.level("cellar").features_at(0, 1, "well") == []


def test_a_record_has_a_tile():
    assert WorldObject("oak", 3, -4).tile == (3, -4)


@pytest.mark.parametrize(
    ("level", "name", "home"),
    [
        ("surface", "dungeon", "caves"),
        ("surface", "crypt", "caves"),
        ("caves", "village", "surface"),
    ],
)
def test_locate_says_on_which_level_a_name_is(realm, level, name, home):
    with pytest.raises(ValueError, match=rf"another level: use world.level\('{home}'\)"):
        realm.level(level).locate(name)


def test_an_object_with_no_rule_here_says_how_to_add_one(realm):
    rule = "add `{name: torch, natural: false}` under `objects`"
    with pytest.raises(ValueError, match=f"'caves'.*{rule}"):
        realm.place_object("torch", 0, 0)
    with pytest.raises(ValueError, match=f"built-in art.*{rule}"):
        World("default").place_object("torch", 0, 0)
    mended = World({"extends": "default", "objects": [{"name": "torch", "natural": False}]})
    assert mended.rule_of(mended.place_object("torch", 0, 0)).sprite == "torch"


def test_a_save_given_as_a_config_points_to_open(tmp_path):
    World("default").save(tmp_path / "quest.sav")
    with pytest.raises(ConfigError, match=r"World\.open"):
        World(tmp_path / "quest.sav")
