import itertools
from collections import defaultdict

import numpy as np
import pytest
from PIL import Image

from procgen import ConfigError, World, kernels, load_config
from procgen.terrain.passage import blocked
from procgen.terrain.stages.biomes import despeckle
from procgen.units import Rect
from tests.terrain import promises
from tests.terrain.promises import downstream, generated, is_biome, is_sea, length_of
from tests.world.worlds import contents

REALM = {"extends": "realm"}
LAND = REALM | dict.fromkeys(["villages", "roads", "entrances", "levels", "start"])


@pytest.fixture(scope="module")
def realm():
    return World("realm", 2)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_realm_keeps_the_promises(seed):
    assert promises.faults(REALM, seed) == []


@pytest.mark.parametrize("seed", [1, 4, 6, 7, 25, 31])  # the last two have falls on a border
def test_broken_ground_keeps_the_promises(seed):
    assert promises.faults(generated(seed), seed) == []


@pytest.mark.parametrize(
    ("seed", "rivers", "tile"),
    [
        (45, {}, (1099511598952, -1099511606337)),  # two fall side by side into one junction
        (54, {}, (1099511616734, -1099511601486)),  # one passes another, four tiers below it
        (118, {}, (-5632, -8967)),
        (156, {}, (1099511605758, -1099511592358)),  # two would wind across each other
        (164, {}, (2331, -12508)),
        (28, {}, (-900, 397)),  # two meet well before their junction
        (2, {}, (-290, 276)),  # one has fallen out of a lake, and brushes it again
        (51, {"spacing": 8, "meander": 1, "great": None}, (315, 244)),
    ],
)
def test_a_river_climbs_no_tier_where_it_touches_other_water(seed, rivers, tile):
    config = generated(seed)
    config["rivers"] |= rivers
    assert list(promises.river_faults(World(config, seed), tile, side=140)) == []


def test_a_brook_that_rises_beside_a_lower_river_climbs_no_tier():
    assert list(promises.river_faults(World(LAND, 170), (-2773, 9323), side=140)) == []


def test_low_cliffs_keep_the_promises_with_fewer_solid_tiles(tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "rock.png")
    tall, low = generated(4), generated(4)
    low["cliffs"] |= {"height": 1, "texture": {"corners": str(tmp_path / "rock.png")}}
    assert promises.faults(low, 4) == []
    rect = promises.around(promises.place(World(tall, 4), 4), 200)
    rock = [is_biome(World(config, 4).area(*rect), "cliff").sum() for config in (low, tall)]
    assert 0 < rock[0] < 0.9 * rock[1]


def test_despeckling_floods_no_islet_of_a_lake():
    biomes = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
    despeckle(biomes, np.array([False, True]), np.False_, is_level=np.array([False, True]))
    assert biomes[1, 1] == 0


def test_no_two_rivers_cross():
    segments = World(LAND, 14).rivers(5000, -16000, 2500, 2500)
    links = {tuple(tuple(n // 16 for n in end) for end in (s.start, s.end)) for s in segments}
    diagonals = [(a, b) for a, b in links if a[0] != b[0] and a[1] != b[1]]
    middles = {(a[0] + b[0], a[1] + b[1]) for a, b in diagonals}
    assert len(middles) == len(diagonals) > 500


def test_rivers_that_share_no_node_keep_a_block_apart_however_they_wind():
    config = generated(1)
    config["rivers"] |= {"meander": 1, "catchment": 3, "great": None}
    segments = World(config, 1).rivers(-300, -300, 600, 600)
    passing = defaultdict(set)
    for each in segments:
        for tail, head in itertools.pairwise(each.course):
            for block in np.linspace(tail, head, 9) // 2:
                passing[tuple(block)].add((each.start, each.end))
    assert len(segments) > 300
    for stretches in passing.values():
        assert all({*one} & {*other} for one, other in itertools.combinations(stretches, 2))


def test_the_check_notices_cliffs_with_no_ramps(monkeypatch):
    monkeypatch.setattr("procgen.terrain.stages.cliffs.ramps", lambda ground: [])
    assert any("part the land" in fault for fault in promises.faults(generated(2), 2))


@pytest.mark.parametrize("seed", [2, 3])
def test_the_land_is_the_same_in_any_order_and_on_both_back_ends(seed):
    world = World("realm", seed)
    rect = Rect.around(*world.locate("waterfall", promises.place(world, seed)), 60)
    whole = world.area(*rect)
    with kernels.use_backend("numpy"):
        other = World("realm", seed, chunk_size=23)
        for part in list(rect.pieces(50))[::-1]:
            assert contents(other.area(*part)) == contents(whole.cropped(part))
        assert other.features(*rect) == world.features(*rect)


def test_a_great_river_runs_8000_tiles_widens_and_grows_too_deep_to_wade(realm):
    _, lines = realm.outline(Rect(-20_000, -20_000, 800, 800), 48)
    sea = np.argwhere(realm.area(-32_000, -32_000, 500, 500, 128).water)[:, ::-1] * 128 - 32_000
    head = max(lines, key=lambda line: np.abs(sea - (line[1].x, line[1].y)).sum(axis=1).min())[1]
    near = realm.rivers(head.x - 200, head.y - 200, 400, 400)
    course = list(downstream(realm, max(near, key=lambda each: each.width).start))
    assert length_of(course) > 8000
    assert is_sea(realm, course[-1].end)
    assert course[-1].width > 14 > course[0].width
    assert realm.biome_at(*course[-9].course[4]).solid
    assert [each.start_level for each in course] == sorted(
        (each.start_level for each in course), reverse=True
    )


def test_rivers_rise_as_brooks_and_have_fords_while_they_are_small(realm):
    segments = realm.rivers(-1000, -1000, 2000, 2000)
    heads = {each.start for each in segments} - {each.end for each in segments}
    springs = [each for each in segments if each.start in heads and max(map(abs, each.start)) < 900]
    assert np.median([each.width for each in springs]) < 2.2
    deep = [each for each in segments if 7 <= each.width < 14][:100]
    wadeable = [not realm.biome_at(*each.course[4]).solid for each in deep]
    assert 0.05 < np.mean(wadeable) < 0.4


def test_lakes_lie_at_their_own_heights_and_their_outlets_reach_the_sea(realm):
    lakes = realm.features(-1000, -1000, 2000, 2000, kind="lake")
    assert len({realm.area(lake.x, lake.y, 1, 1).tiers.item() for lake in lakes}) > 1
    drained = [lake for lake in lakes if lake.data["outlet"]]
    assert 5 < len(drained) < len(lakes)
    for lake in drained[:4]:
        assert realm.biome_at(lake.x, lake.y).name == "lake"
        assert lake in realm.features_at(lake.x, lake.y)
        assert is_sea(realm, list(downstream(realm, lake.data["outlet"]))[-1].end)
        assert list(promises.lake_faults(realm, (lake.x, lake.y))) == []


def test_a_deep_river_stays_deep_across_the_rim_of_a_lake():
    area = World(LAND, 3).area(122, -170, 21, 26)
    lake, river = is_biome(area, "deep_lake"), is_biome(area, "deep_river")
    assert (lake[1:] & river[:-1] | lake[:-1] & river[1:]).any()


def test_a_waterfall_stops_walkers_and_boats_and_its_current_runs_down(realm):
    falls = realm.features(-300, -300, 600, 600, kind="waterfall")
    assert len(falls) > 5
    for fall in falls:
        area = realm.area(*Rect(*fall.rect).grown(1))
        water = is_biome(area, "waterfall")
        assert water[fall.y - area.y, fall.x - area.x]
        assert blocked(area, "walker")[water].all() and blocked(area, "boat")[water].all()
        rise = np.stack(np.gradient(area.tiers.astype(float))[::-1], axis=2)
        assert (rise * area.flow)[water].sum() < 0


def test_rules_can_ask_for_a_tier():
    config = generated(2)
    config["biomes"].insert(3, {"name": "moor", "when": {"tier": {"above": 2}}})
    config["objects"] = [{"name": "oak", "when": {"tier": {"above": 1, "below": 2}}}]
    world = World(config, 2)
    area = world.area(*promises.around(promises.place(world, 2), 400))
    assert area.tiers[is_biome(area, "moor")].min() == 2
    assert area.tiers[is_biome(area, "grass")].max() == 1
    assert set(area.tiers[area.objects.y - area.y, area.objects.x - area.x]) == {1}


def test_structures_keep_off_the_cliffs():
    hut = {"name": "hut", "spacing": 16, "layout": "...\n..."}
    world = World(generated(2) | {"structures": [hut]}, 2)
    huts = world.features(*promises.around(promises.place(world, 2), 200), kind="structure")
    assert len(huts) > 20
    for hut in huts:
        assert not is_biome(world.area(*hut.rect.grown(2)), "cliff", "ramp").any()


def test_a_world_without_cliffs_is_all_on_tier_0():
    assert not World("default").area(0, 0, 9, 9).tiers.any()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"cliffs": {"at": [0.2, 0.1]}}, "Put them in order"),
        ({"cliffs": {"at": [0.2, "90%"]}}, "shares and numbers are mixed"),
        ({"cliffs": {"height": 1}}, "drawn two tiles high"),
        ({"cliffs": {"at": []}}, "Give 1 to 32"),
        ({"cliffs": {"biome": "meadow"}}, "'meadow' is not solid"),
        ({"cliffs": {"ramp": "wall"}}, "'wall' is solid"),
        ({"cliffs": {"waterfall": None}}, "rivers will cross them"),
        ({"cliffs": {"waterfall": "river"}}, "'river' is not solid"),
        ({"rivers": None}, "lakes are planned with the rivers"),
        ({"lakes": {"biome": "meadow"}}, "'meadow' is not water"),
        ({"rivers": {"deep_from": 24}}, "no river is over 18 tiles wide"),
        ({"rivers": {"great": {"max_width": 3}}}, "narrower than other rivers"),
        ({"rivers": {"spacing": 8}}, "great rivers need 12"),
        ({"fields": {"tier": "hills"}}, "taken by the terraces"),
        ({"fields": {"step": "tier + 1"}}, "tiers are cut after the fields"),
        ({"biomes": [{"name": "ocean", "when": {"tier": {"above": 1}}}]}, "water cannot ask"),
        ({"biomes": [{"name": "peak", "when": {"tier": {"above": "9%"}}}]}, "a whole number"),
    ],
)
def test_keys_that_contradict_each_other_are_named(keys, words):
    with pytest.raises(ConfigError, match=words):
        load_config(REALM | keys)


def test_a_save_of_the_realm_opens_as_the_same_land(realm, tmp_path):
    realm.save(tmp_path / "realm.sav")
    assert World.open(tmp_path / "realm.sav").config == realm.config
