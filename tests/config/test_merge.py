"""`extends`."""

import pytest

from procgen import ConfigError, load_config
from procgen.config.fields import Bounds, ExternalField, NoiseField
from procgen.config.keys import Share
from tests.config.samples import FULL

NAMES = ["ocean", "shallows", "beach", "desert", "plains", "river", "wall"]


@pytest.fixture
def extend(write, load):
    write(FULL, "base.yaml")
    return lambda text: load(f"extends: base.yaml\n{text}")


def test_a_preset_can_be_extended_from_a_file_or_a_mapping(load):
    assert load("Extends: Default") == load_config({"extends": "default"}) == load_config("default")


def test_a_mapping_does_not_pass_for_the_file_that_it_extends():
    assert load_config({"extends": "default", "seed": 5}).files == ()


def test_mappings_merge_by_key_and_entries_by_name(extend):
    base = extend("")
    config = extend("""
fields: {elevation: {Scale: 50, warp: {strength: 5}}}
biomes: [{name: desert, when: {moisture: {above: 5%}}, properties: {heat: 1}}]
objects: [{name: oak, biomes: [desert]}]
""")
    elevation, desert = config.fields["elevation"], config.biomes[3]
    assert (elevation.scale, elevation.octaves) == (50, 6)
    assert (elevation.warp.scale, elevation.warp.strength) == (90, 5)
    assert desert.when["moisture"] == Bounds(above=Share(5), below=Share(30))
    assert desert.properties == {**base.biomes[3].properties, "heat": 1}
    assert desert.color == base.biomes[3].color
    assert config.objects[0].biomes == ("desert",)
    assert config.structures == base.structures


def test_a_field_of_another_kind_replaces_the_inherited_one(extend):
    fields = extend("fields: {temperature: {}, moisture: {external: yes}, game: {gain: 1}}").fields
    assert fields["temperature"] == NoiseField()
    assert fields["moisture"] == ExternalField()
    assert fields["game"] == NoiseField(gain=1)


@pytest.mark.parametrize(
    ("entries", "order"),
    [
        ("{name: new, above: 90%}", [0, 1, 2, 3, "new", 4, 5, 6]),
        ("{name: a, above: 9%}, {name: b, below: 1}", [0, 1, 2, 3, "a", "b", 4, 5, 6]),
        ("{name: new, natural: false}", [0, 1, 2, 3, 4, 5, 6, "new"]),
        ("{name: new, below: 1%, before: ocean}", ["new", 0, 1, 2, 3, 4, 5, 6]),
        ("{name: new, below: 20%, after: ocean}", [0, "new", 1, 2, 3, 4, 5, 6]),
        ("{name: desert, before: beach}", [0, 1, 3, 2, 4, 5, 6]),
        ("{name: beach, remove: true}", [0, 1, 3, 4, 5, 6]),
        ("{name: beach, remove: false}", [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_entries_are_inserted_moved_and_removed(extend, entries, order):
    names = [biome.name for biome in extend(f"biomes: [{entries}]").biomes]
    assert names == [NAMES[one] if isinstance(one, int) else one for one in order]


def test_null_drops_an_inherited_key(extend):
    config = extend("""
rivers: null
structures: ~
fields: {game: null, elevation: {warp: null}}
biomes: [{name: desert, when: {moisture: null}, properties: {finds: null}}]
objects:
""")
    assert (config.rivers, config.structures, config.fields["elevation"].warp) == (None, (), None)
    assert "game" not in config.fields
    assert list(config.biomes[3].when) == ["temperature"]
    assert config.biomes[3].properties == {"thirst": 2}
    assert len(config.objects) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("biomes: [{name: bech, remove: true}]", "Did you mean 'beach'?"),
        ("biomes: [{name: new, below: 1, after: bech}]", "Did you mean 'beach'?"),
        ("biomes: [{name: new, below: 1, after: beach, before: ocean}]", "both"),
        ("biomes: [{name: beach, speed: 2}, {name: beach, natural: no}]", "already used"),
        ("fields: {gaem: null}", "Did you mean 'game'?"),
        ("Extends: default", "twice"),
    ],
)
def test_a_slip_in_changing_what_is_inherited_is_refused(extend, text, words):
    with pytest.raises(ConfigError) as caught:
        extend(text)
    (problem,) = caught.value.problems
    assert words in problem.message
    assert problem.line == 2


def test_each_error_points_to_the_file_that_holds_it(write, refusal):
    base = write(FULL.replace("octaves: 6", "octaves: 60"), "shared/base.yaml")
    error = refusal("extends: shared/base.yaml\nobjects: [{name: oak, remove: true}]\nsed: 1")
    places = [(problem.path.name, problem.line) for problem in error.problems]
    assert places == [("world.yaml", 3), (base.name, 6), (base.name, 39)]


def test_a_path_is_relative_to_the_file_that_holds_it(write):
    base = write(FULL, "base.yaml")
    middle = write("extends: ..\\base.yaml\nseed: 2", "a/middle.yaml")
    top = write("extends: ../a/middle.yaml", "b/top.yaml")
    config = load_config(top)
    assert (config.seed, config.files) == (2, (top, middle, base))


def test_a_chain_that_loops_is_refused(write, refusal):
    write("extends: ./world.yaml", "other.yaml")
    assert "world.yaml -> other.yaml -> world.yaml" in str(refusal("extends: other.yaml"))


def test_a_missing_parent_is_reported_where_it_is_named(refusal):
    error = refusal("seed: 1\nextends: defualt")
    assert error.line == 2
    assert "Did you mean 'default'?" in str(error)


def test_a_linked_file_finds_what_lies_beside_its_target(write, tmp_path):
    write("biomes: [{name: land}]", "worlds/base.yaml")
    link = tmp_path / "current.yaml"
    link.symlink_to(write("extends: base.yaml", "worlds/one.yaml"))
    assert load_config(link).biomes[0].name == "land"
    write("biomes: [{name: nearer}]", "base.yaml")
    assert load_config(link).biomes[0].name == "nearer"


@pytest.mark.parametrize(
    ("text", "subject", "meant"),
    [
        ("objects: [{name: oka, size: 2}]", "object 'oka'", "oak"),
        ("objects: [{name: Oak, size: 2}]", "object 'Oak'", "oak"),
        ("biomes: [{name: forrest, color: red}]", "biome 'forrest'", "forest"),
        ("biomes: [{name: medow, above: 99%}]", "biome 'medow'", "meadow"),
        ("floors: [{name: bridje}]", "floor 'bridje'", "bridge"),
        ("fields: {elevaton: {scale: 9}}", "field 'elevaton'", "elevation"),
        ("levels: {caves: {objects: [{name: torhc}]}}", "level 'caves': object 'torhc'", "torch"),
        ("levels: {depth: {extends: caves}}", "level 'depth'", "depths"),
    ],
)
def test_a_new_name_that_is_nearly_an_inherited_one_loads_with_a_warning(
    load, caplog, text, subject, meant
):
    load(f"extends: realm\n{text}")
    (message,) = caplog.messages
    assert f"world.yaml:2: {subject}: " in message and message.endswith(f"mean {meant!r}?")


def test_names_that_are_only_alike_or_are_listed_beside_the_inherited_one_get_no_warning(
    load, caplog
):
    names = "dock", "pipe", "oak2", "chest_big", "ferns", "fern"
    load(f"extends: realm\nobjects: [{', '.join(f'{{name: {name}}}' for name in names)}]")
    assert not caplog.messages


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("levels: {cave: {objects: [{name: chest}]}}", "caves"),
        ("structures: [{name: cotage, turn: false}]", "cottage"),
    ],
)
def test_the_errors_that_follow_from_a_mistyped_name_begin_with_that(refusal, text, meant):
    cause, effect = refusal(f"extends: realm\nobjects: [{{name: oka}}]\n{text}").problems
    assert cause.message.endswith(f"Did you mean {meant!r}?") and "is missing" in effect.message


@pytest.mark.parametrize(
    "section", ["biomes", "floors", "objects", "structures", "entrances", "dungeons"]
)
def test_a_list_written_as_a_mapping_is_one_error_and_none_in_the_inherited_file(refusal, section):
    (problem,) = refusal(f"extends: realm\n{section}: {{torch: {{spacing: 4}}}}").problems
    assert problem.path.name == "world.yaml" and "must be a list" in problem.message


@pytest.mark.parametrize(("section", "name"), [("biomes", "well"), ("objects", "beach")])
def test_a_name_that_is_taken_is_blamed_on_the_file_that_extends(refusal, section, name):
    (problem,) = refusal(f"extends: realm\n{section}: [{{name: {name}, natural: false}}]").problems
    assert (problem.path.name, problem.line) == ("world.yaml", 2)
    assert problem.message.startswith(f"{section[:-1]} {name!r}: the name is already used")
    assert "(realm.yaml, line" in problem.message
    with pytest.raises(ConfigError, match=r"already used in \w+ \(realm.yaml"):
        load_config({"extends": "realm", section: [{"name": name, "natural": False}]})
