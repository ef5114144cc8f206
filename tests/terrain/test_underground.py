import itertools
from collections import Counter

import numpy as np
import pytest

from procgen import ConfigError, World, kernels, load_config
from procgen.terrain.stages.underground import dungeons, tunnels
from procgen.units import Rect
from procgen.world.diagnosis.findings import warnings
from tests.terrain import underground_promises as promises
from tests.terrain.promises import is_biome, labelled
from tests.terrain.underground_promises import anchored, far_or_near, generated
from tests.world.worlds import contents

LAID = {"natural": False}
KEEP = {"name": "keep", "biome": "floor", "wall": "wall", "density": 1}
MINE = {
    "biomes": [
        {"name": "rock", "solid": True},
        {"name": "floor"} | LAID,
        {"name": "wall", "solid": True} | LAID,
    ],
    "objects": [
        {"name": "ore", "solid": True} | LAID,
        {"name": "cart", "footprint": [2, 1]} | LAID,
    ],
    "tunnels": {"biome": "floor"},
}
PIT = {"name": "pit", "to": "mine", "spacing": 100}


def field_over(mine=MINE, **keys):
    biomes = [{"name": "grass"}, {"name": "pond", "water": True} | LAID]
    return {"biomes": biomes, "entrances": [PIT], "levels": {"mine": mine}} | keys


@pytest.fixture(scope="module")
def realm():
    return World("realm", 2)


def test_realm_keeps_the_promises(realm):
    seen = Counter()
    assert promises.faults(realm, realm.locate("mine"), seen) == []
    assert {"mine", "crypt"} <= seen.keys()


@pytest.mark.parametrize("seed", [1, 3])
def test_hard_levels_keep_the_promises(seed):
    seen = Counter()
    assert promises.faults(World(generated(seed), seed), far_or_near(seed), seen) == []
    assert {"pit", "hatch", "keep"} <= seen.keys()


def test_the_check_notices_tunnels_that_stop_short(monkeypatch):
    monkeypatch.setattr(tunnels, "_through", lambda points: points)
    mine = World(field_over(), 1).level("mine")
    assert any("pieces" in each for each in promises.network_faults(mine, (0, 0, 200, 200)))


def test_the_check_notices_a_dungeon_with_no_walls(monkeypatch):
    monkeypatch.setattr(dungeons, "grown", lambda mask: mask)
    monkeypatch.setattr(dungeons, "_ROUNDING", 1000)
    cavern = MINE | {"biomes": [{"name": "mud"}, *MINE["biomes"][1:]], "dungeons": [KEEP]}
    world = World(cavern, 1)
    (keep,) = anchored(world, (0, 0, 128, 128), "dungeon")
    assert any("broken open" in each for each in promises.dungeon_faults(world, keep))


@pytest.mark.parametrize("name", ["cave", "mine"])
def test_a_mouth_is_a_notch_in_a_south_face(realm, name):
    area = realm.area(*Rect.around(*realm.locate(name), 1))
    assert is_biome(area, "cliff").tolist() == [[False] * 3, [True, False, True], [True] * 3]
    assert area.tiers[0, 1] == area.tiers[1, 1] < area.tiers[2, 1]


def test_stairs_are_in_ruins(realm):
    tile = realm.locate("stairs")
    assert {"ruin", "cellar", "stairs"} <= {one.name for one in realm.features_at(*tile)}
    assert realm.level("caves").locate("stairs") == tile


def test_the_realms_caves_have_pools_ore_and_a_way_further_down(realm):
    caves = realm.level("caves")
    assert all(caves.locate(name, radius=300) for name in ("pool", "iron_ore", "shaft"))
    assert realm.level("depths").locate("gold_ore", radius=300)


@pytest.mark.parametrize("seed", [2, 3])
def test_a_level_is_the_same_in_any_order_and_on_both_back_ends(seed):
    level = World(generated(seed), seed).level("mines")
    rect = Rect.around(*level.locate("dungeon", far_or_near(seed)), 70)
    whole = level.area(*rect)
    with kernels.use_backend("numpy"):
        other = World(generated(seed), seed, chunk_size=23).level("mines")
        for part in list(rect.pieces(50))[::-1]:
            assert contents(other.area(*part)) == contents(whole.cropped(part))
        assert other.features(*rect) == level.features(*rect)


def test_the_order_of_the_rules_changes_nothing():
    rules = [PIT | {"name": name, "spacing": 64} for name in ("pit", "well", "hole")]
    first, second = (
        World(field_over(entrances=each), 1).features(0, 0, 400, 400)
        for each in (rules, rules[::-1])
    )
    assert first == second
    gaps = [max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in itertools.combinations(first, 2)]
    assert len(first) > 60 and min(gaps) > 12


def test_tunnels_leave_no_specks_of_rock():
    rock = World(field_over(), 1).level("mine").area(0, 0, 256, 256).solid
    labels = labelled(rock)
    assert np.bincount(labels.ravel())[labels[1:-1, 1:-1]].min() > 1


def test_density_thins_the_entrances():
    world = World(field_over(entrances=[PIT | {"density": 0.25}]), 1)
    assert 70 < len(world.features(0, 0, 2000, 2000)) < 130


def test_ore_stands_in_the_walls_of_a_tunnel_through_bare_rock():
    area = World(MINE | {"tunnels": {"biome": "floor", "objects": {"ore": 0.2}}}).area(
        0, 0, 128, 128
    )
    inner = area.objects.within(area.rect.grown(-1))
    sides = np.array([area.solid[inner.y + dy, inner.x + dx] for dx, dy in promises.SIDES])
    assert len(inner) > 20 and not sides.all(axis=0).any()
    assert 0.02 < (~area.solid).mean() < 0.15


@pytest.mark.parametrize("loops", [0, 1])
def test_loops_add_corridors_to_a_tree(loops):
    world, spare = World(MINE | {"dungeons": [KEEP | {"loops": loops}]}, 1), []
    for keep in anchored(world, (0, 0, 384, 256), "dungeon"):
        area, rooms = world.area(*keep.rect), [*map(promises.tiles_of, keep.data["rooms"])]
        links = [each for each in promises.corridors(area, ~area.solid, rooms) if len(each) == 2]
        spare.append(len(links) - (len(rooms) - 1))
    assert len(spare) == 6 and min(spare) >= 0
    assert sum(spare) >= 4 if loops else sum(spare) == 0


def test_neighboring_dungeons_have_different_titles():
    found = World(MINE | {"dungeons": [KEEP]}, 1).features(0, 0, 384, 384, kind="dungeon")
    assert len({one.title for one in found} - {None}) == len(found) == 9


def test_a_rooms_layout_keeps_its_markers():
    legend = {"o": {"object": "ore", "marker": "idol"}}
    shrine = {"name": "shrine", "layout": "o..\n...", "legend": legend} | LAID
    world = World(
        MINE | {"structures": [shrine], "dungeons": [KEEP | {"structures": ["shrine"]}]}, 1
    )
    tile = world.locate("idol")
    (idol,) = world.features(*tile, 1, 1, kind="marker")
    assert idol.data == {"dungeon": "keep", "structure": "shrine"}
    assert world.area(*tile, 1, 1).objects[0].name == "ore"


def test_check_blames_a_dungeon_once_and_not_its_markers():
    (finding,) = warnings(World(MINE | {"dungeons": [KEEP | {"density": 0}]}))
    assert "dungeon 'keep' is never placed" in str(finding)


def test_a_save_opens_with_both_ends(tmp_path):
    world = World(field_over(), 1)
    world.save(tmp_path / "pit.sav")
    assert World.open(tmp_path / "pit.sav").level("mine").locate("pit") == world.locate("pit")


def pit(**keys):
    return field_over(entrances=[{"name": "pit", "to": "mine"} | keys])


def keep(**keys):
    hall = {"name": "hall", "layout": "." * 21} | LAID
    return MINE | {"dungeons": [KEEP | keys], "structures": [hall]}


@pytest.mark.parametrize(
    ("config", "words"),
    [
        (field_over(levels=None), "no level below 'surface'"),
        (pit(to="mien"), "entrance 'pit': to: the level below 'surface' is 'mine'"),
        (field_over(MINE | {"tunnels": None}), "nothing opens its other end in 'mine'"),
        (field_over(MINE | {"entrances": [PIT]}), "no level below 'mine'"),
        (field_over(entrances=[PIT, PIT]), "twice|already"),
        (pit(site="cliff"), "this level has no cliffs"),
        (pit(biomes=["pond"]), "'pond' is not open land"),
        (pit(when={"damp": {"above": 1}}), "unknown field 'damp'"),
        (pit(object="hole"), "unknown object 'hole'"),
        (pit(marker="cellar"), "no structure that is placed has the marker 'cellar'"),
        (pit(marker="cellar", spacing=99), "the marker says where it is"),
        (MINE | {"tunnels": {"biome": "wall"}}, "'wall' is solid"),
        (MINE | {"tunnels": {"biome": "floor", "exit": "ore"}}, "'ore' would shut the way"),
        (MINE | {"tunnels": {"biome": "floor", "objects": {"or": 1}}}, "Did you mean 'ore'"),
        (MINE | {"cliffs": {"at": [0.5], "biome": "wall", "ramp": "floor"}}, "cut through"),
        (keep() | {"tunnels": None}, "a tunnel leads to each one's gate"),
        (keep(wall="floor"), "'floor' is not solid"),
        (keep(rooms=[9, 4]), "the fewest is more than the most"),
        (keep(treasure="cart"), "'cart' covers several tiles"),
        (keep(objects={"ore": 0.7, "cart": 0.7}), "add up to 1.4"),
        (keep(structures=["hal"]), "Did you mean 'hall'"),
        (keep(farthest="hall"), "'hall' is over 20 tiles across"),
    ],
)
def test_keys_that_contradict_each_other_are_named(config, words):
    with pytest.raises(ConfigError, match=words):
        load_config(config)
