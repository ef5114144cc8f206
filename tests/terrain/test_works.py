import itertools
import math

import numpy as np
import pytest

from procgen import ConfigError, World, kernels, load_config
from procgen.terrain.masks import grown
from procgen.terrain.stages.villages.growth import COMPACT, Growth, Plot
from procgen.terrain.titles import place_name
from procgen.units import Rect
from tests.terrain.promises import downstream, is_biome, labelled
from tests.terrain.works_promises import peopled, road_faults, survey
from tests.world.worlds import contents

NEAR = -450, -450, 900, 900


@pytest.fixture(scope="module")
def realm():
    return World("realm", 2)


@pytest.mark.parametrize(("config", "seed"), [("realm", 1), ("realm", 3), (peopled(1), 1)])
def test_what_is_placed_can_be_walked_to(config, seed):
    faults, counts = survey(config, seed, side=400)
    assert faults == []
    assert counts["road"] and counts["villages"]


def compact(seed):
    config = peopled(seed)
    config["structures"][0]["layout"] = "c\nd"
    config["villages"] |= {"compact": True, "size": [4, 14]}
    config["roads"]["width"] = 1
    return config


@pytest.mark.parametrize("seed", [1, 2])
def test_a_compact_country_is_small_and_narrow_and_can_be_walked(seed):
    faults, counts = survey(compact(seed), seed, side=400)
    assert faults == []
    assert counts["road"] and counts["villages"]
    world = World(compact(seed), seed)
    around = Rect.around(*world.locate("bridge"), 200)
    assert max(max(one.rect[2:]) for one in world.features(*around, kind="village")) < 50
    assert {min(one.rect[2:]) for one in world.features(*around, kind="bridge") if one.rect} == {1}


def test_a_narrow_lane_on_broken_ground_joins_side_to_side():
    gates = 0
    for seed in range(40):
        dice = np.random.default_rng(seed)
        land = dice.random((89, 89)) > 0.06
        land[36:53, 36:53] = True
        growth = Growth(Plot(land, land, ~land, land * 0), dice.random, COMPACT)
        assert growth.lay_square(None, wants_shore=False)
        growth.lay_lanes()
        numbers = labelled(growth.walkways())
        assert len({numbers[y, x] for x, y in (growth.anchor, *growth.gates)}) == 1
        gates += len(growth.gates)
    assert gates > 100


def test_a_road_through_a_solid_wood_is_paved_over_the_usual_ground():
    config = peopled(1)
    del config["cliffs"], config["rivers"], config["lakes"]
    config["fields"] = {"band": "abs(x / 160 - floor(x / 160) - 0.5)"}
    config["objects"] = [{"name": "chest", "natural": False}]
    config["biomes"] = [
        {"name": "sand", "below": -1},
        {"name": "wall", "solid": True, "when": {"band": {"above": 0.49}}},
        {"name": "grass"},
    ]
    world = World(config)
    roads = [one for one in world.features(0, 0, 320, 160, "road") if one.name == "road"]
    crossing = [tile for road in roads for tile in road.path if tile[0] == 160]
    assert {(world.biome_at(*at).name, world.floor_at(*at).name) for at in crossing} == {
        ("grass", "road")
    }


def test_the_check_notices_a_road_that_is_blocked():
    world = World("realm", 2)
    road = world.features_at(*world.locate("village"))[-1]
    world.place_object("barrel", *road.path[60])
    assert any("dry-shod" in fault for fault in road_faults(world, road))


def test_villages_and_roads_are_the_same_in_any_order_and_on_both_back_ends(realm):
    for name in "village", "bridge":
        rect = Rect.around(*realm.locate(name), 36)
        whole = realm.area(*rect)
        with kernels.use_backend("numpy"):
            other = World("realm", 2, chunk_size=19)
            for part in list(rect.pieces(19))[::-1]:
                found, wanted = other.area(*part), whole.cropped(part)
                assert contents(found) == contents(wanted)
                assert (found.floors == wanted.floors).all()
            assert other.features(*rect) == realm.features(*rect)


def test_villages_differ_have_what_is_required_and_mostly_have_a_road(realm):
    villages = realm.features(*NEAR, kind="village")
    assert len({one.title for one in villages}) == len(villages) > 3
    assert len({one.rect[2:] for one in villages}) == len(villages)
    joined = 0
    for village in villages:
        names = [one.name for one in realm.features(*village.rect, kind="structure")]
        assert names.count("well") == names.count("inn") == 1
        markers = realm.features(*village.rect, kind="marker")
        assert [[m.x, m.y] for m in markers if m.name == "door"] == village.data["doors"]
        joined += any(one.kind == "road" for one in realm.features_at(village.x, village.y))
    assert joined >= 0.8 * len(villages)


def test_bridges_are_short_and_straight_and_the_water_runs_beneath(realm):
    bridges = realm.features(*NEAR, kind="bridge")
    assert len(bridges) > 2
    for bridge in bridges:
        area = realm.area(*bridge.rect)
        assert min(area.width, area.height) == 2
        assert max(area.width, area.height) <= 32
        assert area.floors.all() and area.flow[area.water].any()


@pytest.mark.parametrize("width", [1, 2])
def test_roads_meet_bridges_end_on_and_keep_clear_of_cliffs(realm, width):
    world = realm if width == 2 else World(compact(1), 1)
    area = world.area(*Rect(*NEAR).grown(-150))
    paved = area.floors == 1 + [floor.name for floor in world.floors].index("road")
    bridges = world.features(*area.rect.grown(-40), kind="bridge")
    assert len(bridges) > 3
    for bridge in bridges:
        around = paved[bridge.rect.grown(1).slices_in(area.rect)]
        along = around if bridge.rect.width > width else around.T
        assert not along[[0, -1], 1:-1].any()
    by_rock = grown(is_biome(area, "cliff")) & ~grown(is_biome(area, "ramp"))
    assert (paved & by_rock).sum() < 0.003 * paved.sum()  # a gorge may leave no room


def test_a_signpost_names_the_places_down_each_road(realm):
    x, y = realm.locate("village")
    village, *roads = realm.features_at(x, y)
    (post,) = (m for m in realm.features(*village.rect, kind="marker") if m.name == "signpost")
    assert realm.object_at(post.x, post.y).name == "signpost"
    others = {place for road in roads for place in road.data["places"]} - {village.title}
    assert {branch["to"] for branch in post.data["branches"]} == others != set()


def test_find_path_takes_the_road(realm):
    road = realm.features_at(*realm.locate("village"))[-1]
    path = realm.find_path(road.path[0], road.path[150])
    assert sum(realm.floor_at(*tile) is not None for tile in path) > 0.6 * len(path)


def test_a_river_keeps_its_name_until_it_joins_a_larger_one(realm):
    first = max(realm.rivers(*NEAR), key=lambda each: each.width * (each.width < 7))
    course = list(itertools.islice(downstream(realm, first.start), 120))
    titles = [
        next(f.title for f in realm.features_at(*each.start) if (f.x, f.y) == each.start)
        for each in course
    ]
    assert all(title.startswith("River ") for title in titles)
    for (before, title), (after, next_title) in itertools.pairwise(
        zip(course, titles, strict=True)
    ):
        if title != next_title:
            feeders = [each for each in realm.rivers(*after.start, 1, 1) if each.end == after.start]
            assert max(each.width for each in feeders if each != before) >= before.width
    assert len(set(titles)) < 5


def test_near_neighbors_differ_and_a_config_may_have_its_own_syllables():
    syllables = [["北", "南", "東", "西"], ["山", "川", "田", "村"]]
    config = load_config({"biomes": [{"name": "a"}], "names": {"village": syllables}})
    names = {
        (x, y): place_name(config, 1, "village", 300 * x, 300 * y, 300)
        for x, y in Rect(-6, -6, 12, 12).points()
    }
    assert set(names.values()) == {first + last for first, last in itertools.product(*syllables)}
    for (one, name), (other, its_name) in itertools.combinations(names.items(), 2):
        assert name != its_name or math.dist(one, other) >= 4


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"villages": None}, "roads join villages"),
        ({"villages": {"buildings": {"cotage": 1}}}, "Did you mean 'cottage'"),
        ({"villages": {"required": ["well"]}}, "'well' needs one tile on the edge"),
        ({"villages": {"center": "inn"}}, "'inn' is over 4 tiles a side"),
        ({"villages": {"size": [9, 3]}}, "Swap them"),
        ({"villages": {"lane": "raod"}}, "unknown floor 'raod'"),
        ({"roads": {"max_distance": 4000}}, "over 4 times the villages' spacing"),
        ({"roads": {"trails": {"to": ["riun"]}}}, "Did you mean 'ruin'"),
        ({"names": {"lake": [["a"], []]}}, "a list is empty"),
    ],
)
def test_keys_that_contradict_each_other_are_named(keys, words):
    with pytest.raises(ConfigError, match=words):
        load_config({"extends": "realm"} | keys)
