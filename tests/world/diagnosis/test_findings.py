import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from procgen import World
from procgen.terrain import Terrain
from procgen.units import Rect
from procgen.world.diagnosis import census, ranges
from procgen.world.diagnosis.census import take_census
from procgen.world.diagnosis.findings import warnings
from procgen.world.diagnosis.survey import EVERYWHERE, home_ground
from tests.export.worlds import COUNTRY, formula_world

FIELDS = {"elevation": {"scale": 60, "octaves": 5}, "rain": {"scale": 40}}
SEA = {"name": "sea", "below": "30%", "water": True}
LAND = {"name": "land"}
RIVER = {"name": "river", "natural": False, "water": True}
WET, DRY = {"rain": {"above": "50%"}}, {"rain": {"below": "50%"}}


@pytest.fixture(autouse=True)
def few_plots(monkeypatch):
    monkeypatch.setattr(census, "PLOTS", 3)
    monkeypatch.setattr(census, "DISTRICT_RADIUS", 200)
    monkeypatch.setattr(census, "FAR_SQUARES", 2)


def world_of(*biomes, **more):
    return World({"fields": FIELDS, "biomes": list(biomes or (SEA, LAND)), **more})


def checked(world):
    return warnings(world, take_census(world))


def test_keys_that_can_have_no_effect_are_named():
    lake = {"name": "lake", "below": "40%", "depth": 0.3, "foam": "#ffffff"}
    world = world_of(
        SEA, lake, LAND, water={"shift": 4}, objects=[{"name": "oak", "biomes": ["lake"]}]
    )
    assert [finding.problem.message for finding in warnings(world)] == [
        "biome 'lake' is land, so it ignores 'depth' and 'foam'. Add `water: true`.",
        "water follows the wave rule, which ignores 'shift'. Add `rule: classic`.",
    ]
    assert all(finding.is_minor for finding in warnings(world))
    assert not warnings(
        world_of(SEA, lake | {"water": True}, LAND, water={"rule": "classic", "shift": 4})
    )


def test_a_sound_config_has_no_findings():
    assert checked(World(COUNTRY)) == []


@pytest.mark.parametrize(
    ("biomes", "words"),
    [
        ([SEA, {"name": "x", "below": "20%", "when": WET}], "'sea' comes first"),
        ([{"name": "all"}, {"name": "x", "above": "90%"}], "'all' comes first"),
        (
            [SEA, {"name": "bog", "when": WET}, {"name": "dune", "below": "60%", "when": DRY},
             {"name": "x", "below": "50%"}],
            ": 'bog' and 'dune' come first",
        ),
        ([{"name": "x", "above": "60%", "below": 0.1}], "cannot be both above"),
        ([{"name": "x", "above": 35}], "add a % sign"),
        ([{"name": "x", "below": "0%"}], "below 0%"),
    ],
)  # fmt: skip
def test_a_biome_that_can_never_win_is_proved_so(biomes, words):
    found = warnings(world_of(*biomes, LAND))[0]
    assert (found.section, found.name, found.certain) == ("biomes", "x", True)
    assert words in str(found)


def test_a_fallback_with_nothing_left_is_found():
    (found,) = warnings(world_of({"name": "bog", "when": WET}, {"name": "dune", "when": DRY}, LAND))
    assert (found.name, found.certain) == ("land", True)


@pytest.mark.parametrize("elevation", [{"scale": 60}, "rain * 1.2"])
def test_a_share_that_lacks_its_sign_is_named_as_the_cause(elevation):
    biomes = [SEA | {"below": 35}, {"name": "beach", "below": "42%"}, LAND]
    found = checked(World({"fields": FIELDS | {"elevation": elevation}, "biomes": biomes}))
    assert [finding.name for finding in found] == ["beach", "land"]
    assert all("give 'sea' `below: 35%`" in str(finding) for finding in found)


def test_a_bound_that_the_field_can_pass_is_not_taken_for_a_share():
    biomes = [SEA | {"below": 35}, {"name": "beach", "below": 30}, LAND]
    (found,) = warnings(World({"fields": FIELDS | {"elevation": "rain * 90"}, "biomes": biomes}))
    assert str(found).endswith("Move it above 'sea', with `before: sea`.")


def test_a_second_biome_without_a_condition_is_told_of_natural():
    (found,) = warnings(world_of(SEA, LAND, {"name": "river", "water": True}))
    assert "`natural: false`" in str(found)


def test_a_rare_biome_is_not_called_impossible():
    world = world_of({"name": "seam", "above": 0.5, "below": 0.5000001}, LAND)
    assert warnings(world) == []
    (found,) = checked(world)
    assert (found.name, found.certain) == ("seam", False)


def test_a_threshold_that_summed_noise_hardly_reaches_is_noticed():
    config = {"fields": FIELDS | {"half": "rain / 2"}}
    (found,) = warnings(world_of({"name": "x", "when": {"half": {"above": 0.6}}}, LAND, **config))
    assert not found.certain
    assert "half was seen only from" in str(found)


def test_sampling_finds_a_shadow_that_a_formula_hides():
    trench = {"name": "trench", "when": {"depth": {"above": "90%"}}}
    (found,) = checked(world_of(SEA, trench, LAND, fields=FIELDS | {"depth": "1 - elevation"}))
    assert not found.certain
    assert "'sea' came first" in str(found)


BOXES = st.dictionaries(st.sampled_from("abc"), st.tuples(st.integers(-1, 2), st.integers(2, 5)))


@settings(max_examples=150)
@given(BOXES, st.lists(BOXES, max_size=6))
def test_covering_agrees_with_trying_every_point(box, others):
    def points(box):
        return {
            point
            for point in itertools.product(range(4), repeat=3)
            if all(low <= point["abc".index(name)] < high for name, (low, high) in box.items())
        }

    box = ranges.common(box, dict.fromkeys("abc", (0, 4)))
    named = {str(index): other for index, other in enumerate(others)}
    shadows = ranges.covering(box, named)
    assert (shadows is not None) == (points(box) <= set().union(*map(points, others)))
    if shadows:
        assert points(box) <= set().union(*(points(named[name]) for name in shadows))


@pytest.mark.parametrize(
    ("section", "rule", "words"),
    [
        ("objects", {"density": 0}, "density is 0"),
        ("objects", {"biomes": ["sea"], "above": "50%"}, "never hold on 'sea'"),
        ("objects", {"biomes": ["land"], "below": "20%"}, "never hold on 'land'"),
        ("objects", {"biomes": ["river"]}, "never any 'river'"),
        ("structures", {"layout": "..", "density": 0}, "density is 0"),
        ("structures", {"layout": "..", "biomes": ["sea"], "above": "50%"}, "never hold"),
    ],
)
def test_a_rule_that_places_nothing_is_proved_so(section, rule, words):
    (found,) = warnings(world_of(SEA, LAND, RIVER, **{section: [{"name": "x", **rule}]}))
    assert (found.section, found.certain) == (section, True)
    assert words in str(found)


def test_an_object_goes_with_its_shadowed_biome():
    beach, palm = {"name": "beach", "below": "10%"}, {"name": "palm", "biomes": ["beach"]}
    assert [f.name for f in warnings(world_of(SEA, beach, LAND, objects=[palm]))] == [
        "beach",
        "palm",
    ]


def test_objects_that_are_rare_or_placed_by_the_game_pass():
    rules = [
        {"name": "chest", "natural": False},
        {"name": "shrine", "spacing": 256, "density": 0.001},
        {"name": "reeds", "biomes": ["river"]},
    ]
    assert checked(world_of(SEA, LAND, RIVER, objects=rules, rivers={"biome": "river"})) == []


def test_sampling_finds_rules_that_place_nothing():
    strand = {"name": "strand", "below": "31%"}
    hall = {"name": "hall", "biomes": ["strand"], "layout": ("." * 12 + "\n") * 12}
    more = {
        "fields": FIELDS | {"none": "rain * 0"},
        "objects": [{"name": "oak", "density": "none"}],
        "structures": [hall],
        "rivers": {"biome": "river", "catchment": 1000},
    }
    world = world_of(SEA, strand, LAND, RIVER, **more)
    assert warnings(world) == []
    assert {(f.name, f.certain) for f in checked(world)} == {
        (n, False) for n in ("river", "hall", "oak")
    }


def test_a_structure_of_a_far_off_biome_is_found(monkeypatch):
    monkeypatch.setattr(census, "FAR_SQUARES", 16)
    peak, hut = {"name": "peak", "above": "99%"}, {"name": "hut", "biomes": ["peak"], "layout": "."}
    vast = {"elevation": {"scale": 1e6}}
    assert checked(world_of(peak, LAND, fields=vast, structures=[hut])) == []


def test_rivers_need_standing_water():
    world = world_of(LAND, RIVER, rivers={"biome": "river"})
    (found,) = warnings(world)
    assert (found.section, found.certain, world.rivers(-500, -500, 1000, 1000)) == (
        "rivers",
        True,
        [],
    )


def test_a_warning_cites_the_file_that_the_rule_is_written_in(tmp_path):
    (tmp_path / "base.yaml").write_text(
        "biomes:\n- {name: sea, below: 30%}\n- {name: beach, below: 40%}\n- {name: land}\n"
    )
    (tmp_path / "flood.yaml").write_text("extends: base.yaml\nbiomes: [{name: sea, below: 50%}]")
    (found,) = warnings(World(tmp_path / "flood.yaml"))
    assert (found.problem.path.name, found.problem.line) == ("base.yaml", 3)


def test_warnings_make_no_tiles(monkeypatch):
    monkeypatch.delattr(Terrain, "generating")
    assert warnings(World(COUNTRY)) == []


def test_noise_is_measured_everywhere():
    assert home_ground(world_of().terrain) == EVERYWHERE


@pytest.mark.parametrize(("x", "y", "radius"), [(0, 0, 20), (0, 0, 3000), (2000, -1000, 300)])
def test_a_lone_island_is_measured_where_it_lies(x, y, radius):
    cone = f"{radius} - sqrt((x - {x}) * (x - {x}) + (y - {y}) * (y - {y}))"
    found = take_census(World(formula_world(cone, shore=0)))
    assert found.ground == pytest.approx(Rect.around(x, y, radius), abs=radius / 10)
    assert found.shares["grass"] == pytest.approx(3.1416 / 4, abs=0.06)


def test_fields_that_no_rule_bounds_add_no_work_to_a_proof(monkeypatch):
    def boxes_made(spare_fields):
        biomes = [{"name": f"b{index}", "below": f"{index + 1}%"} for index in range(20)]
        fields = {f"f{index}": {} for index in range(spare_fields)}
        world = World({"fields": fields, "biomes": [*biomes, {"name": "rest"}]})
        calls.clear()
        assert warnings(world) == []
        return len(calls)

    calls, common = [], ranges.common
    monkeypatch.setattr(ranges, "common", lambda *boxes: calls.append(1) or common(*boxes))
    assert boxes_made(30) == boxes_made(0)


def crop(*conditions):
    states = [{"when": when, "size": 2 + n} for n, when in enumerate(conditions)]
    return {"objects": [{"name": "crop", "natural": False, "states": states}]}


def hut(**keys):
    return {"structures": [{"name": "hut", "layout": "#", "legend": {"#": {}}, **keys}]}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            crop({"age": {"above": 1}}, {"age": {"above": 3}}),
            "entry 2 of its states: entry 1 comes",
        ),
        (crop({"age": {"above": 1}}, {"age": 2, "wet": True}), "entry 1 comes first"),
        (crop({"age": {"above": 3}}, {"age": {"above": 1}}, {"age": 0}), None),
        (crop({"age": 2, "wet": True}, {"age": 2}, {"age": {"above": 2}}), None),
        (crop({"age": {"above": 3, "below": 3}}), "no age is both above and below"),
        ({"objects": [{"name": "door", "states": [{"when": {"a": 1}}]}]}, "changes nothing"),
        ({"floors": [{"name": "pier", "rails": False}]}, "floor 'pier' ignores 'rails'"),
        (hut(natural=False, spacing=20, at=[[0, 0]]), "not natural, so it ignores 'spacing'"),
        (hut(natural=False), None),
        (
            hut(legend={"#": {"biome": "rock", "floor": "rug"}}) | {"floors": [{"name": "rug"}]},
            "lays 'rug' on 'rock' for '#', but",
        ),
    ],
)
def test_keys_of_floors_states_and_structures_that_do_nothing_are_named(keys, words):
    found = warnings(world_of(LAND, {"name": "rock", "natural": False, "solid": True}, **keys))
    assert [words in str(one) and one.is_minor for one in found] == [True] * bool(words)


def test_a_cliff_under_the_sea_or_above_all_land_is_named():
    rock, ramp = {"name": "rock", "solid": True}, {"name": "ramp"}
    cliffs = {"at": [0.2, 0.6, 0.99], "biome": "rock", "ramp": "ramp"}
    laid = [biome | {"natural": False} for biome in (rock, ramp)]
    low, high = map(str, warnings(world_of(SEA, LAND, *laid, cliffs=cliffs)))
    assert low.startswith("cliff 1 is under 'sea'") and high.startswith("cliff 3 is very rare")


@pytest.mark.parametrize(
    ("pins", "words"),
    [
        ([[5, 0], [7, 0]], None),
        ([[5, 0], [6, 0]], "at 6,0, where it overlaps a pinned 'hut'"),
        ([[-5, 0]], "at -5,0, which is all 'sea' with this seed"),
    ],
)
def test_a_structure_that_is_pinned_on_another_or_in_the_sea_is_named(pins, words):
    found = checked(World(formula_world("x", 0, **hut(natural=False, layout="##", at=pins))))
    assert [words in str(one) for one in found] == [True] * bool(words)


def extending(folder, text, base="realm"):
    (folder / "game.yaml").write_text(f"extends: {base}\n{text}")
    return World(folder / "game.yaml")


def test_state_that_only_some_levels_give_an_object_is_named_with_the_way_to_share_it(tmp_path):
    chest = "objects: [{name: chest, state: {open: false}}]"
    (found,) = warnings(extending(tmp_path, chest))
    assert (found.name, found.problem.path.name, found.problem.line) == ("chest", "game.yaml", 2)
    assert str(found).endswith("'levels.caves.objects' and 'levels.depths.objects'.")
    (found,) = warnings(extending(tmp_path, f"levels: {{caves: {{{chest}}}}}"))
    assert found.level == "caves" and "not on 'surface' and 'depths'" in str(found)
    everywhere = f"{chest}\nlevels: {{caves: {{{chest}}}, depths: {{{chest}}}}}"
    assert not warnings(extending(tmp_path, everywhere))


def test_a_presets_own_state_is_not_asked_of_an_object_of_the_same_name(tmp_path):
    assert not warnings(extending(tmp_path, "objects: [{name: door, natural: false}]"))


def test_a_likely_typo_is_a_finding_of_its_own_level(tmp_path):
    text = "objects: [{name: oka}]\nlevels: {caves: {objects: [{name: torhc}]}}"
    world = extending(tmp_path, text)
    found = [(f.level, f.name) for name in world.levels for f in warnings(world.level(name))]
    assert found == [("surface", "oka"), ("caves", "torhc")]


def test_the_fix_for_a_biome_that_an_inherited_one_hides_can_be_followed(tmp_path):
    bog = "name: bog, when: {moisture: {above: 90%}}"
    (found,) = warnings(extending(tmp_path, f"biomes: [{{{bog}}}]"))
    assert str(found).endswith("with `before: forest`.")
    assert not warnings(extending(tmp_path, f"biomes: [{{{bog}, before: forest}}]"))
