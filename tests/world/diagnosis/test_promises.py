import json

import pytest

from procgen import World
from procgen.cli import main
from procgen.world.diagnosis import census, promises
from procgen.world.diagnosis.findings import warnings
from procgen.world.diagnosis.promises import walk_promises

GROUND = [{"name": "grass"}, {"name": "wall", "natural": False, "solid": True}]
WALL = {"#": {"biome": "wall"}}


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(promises, "SAMPLES", dict.fromkeys(promises.SAMPLES, 1) | {"village": 4})
    monkeypatch.setattr(census, "DISTRICT_RADIUS", 100)


def country(door=None, max_distance=300):
    legend = WALL | {"d": {"marker": "door", **(door or {})}}
    return {
        "biomes": GROUND,
        "floors": [{"name": "lane"}],
        "objects": [{"name": "barrel", "natural": False, "solid": True}],
        "structures": [{"name": "hut", "natural": False, "legend": legend, "layout": "###\n.d."}],
        "villages": {"buildings": {"hut": 1}, "lane": "lane", "spacing": 160, "size": [1, 2]},
        "roads": {"floor": "lane", "bridge": "lane", "max_distance": max_distance},
        "start": {"village": {"within": 30}},
    }


def cellars(layout="###\n#s.\n###"):
    legend = WALL | {"s": {"marker": "cellar"}}
    below = {
        "biomes": [{"name": "rock", "solid": True}, {"name": "dug", "natural": False}],
        "tunnels": {"biome": "dug"},
        "dungeons": [{"name": "crypt", "biome": "dug", "wall": "rock", "rooms": [3, 4]}],
    }
    return {
        "biomes": GROUND,
        "structures": [{"name": "ruin", "legend": legend, "layout": layout}],
        "entrances": [{"name": "stairs", "to": "below", "marker": "cellar"}],
        "levels": {"below": below},
    }


def blamed(world):
    return {(f.section, f.name): f.problem.message for f in walk_promises(world, {}).findings}


def test_sound_configs_are_walked_and_nothing_is_blamed():
    above, below = walk_promises(World(country()), {}), walk_promises(World(cellars()), {})
    assert above.findings == below.findings == []
    assert above.counts == {"start": 1, "village": 4, "road": 1}
    assert below.counts == {"entrance": 1, "dungeon": 1}


@pytest.mark.parametrize("level", ["caves", "depths"])  # test_presets.py checks the surface
def test_the_realms_lower_levels_have_no_warnings(level):
    assert warnings(World("realm").level(level)) == []


def test_check_cites_the_building_whose_door_is_blocked(tmp_path, capsys):
    (path := tmp_path / "huts.yaml").write_text(json.dumps(country({"object": "barrel"}), indent=1))
    assert main(["check", str(path), "--json"]) == 0
    (warning,) = json.loads(capsys.readouterr().out)["warnings"]
    assert warning["name"] == "hut" and "'barrel' is on" in warning["message"]
    assert '"hut"' in path.read_text().splitlines()[warning["line"] - 1]


def test_roads_that_are_too_short_to_join_villages_are_blamed():
    assert "only 0 of 4 villages" in blamed(World(country(max_distance=64)))["roads", "roads"]


def test_a_wall_that_a_hook_lays_across_the_roads_is_found():
    def finish(area):
        area.biomes[area.floors > 0] = 1

    found = blamed(World(country() | {"start": {}}, finish=finish))
    assert "cannot be walked dry-shod: 'wall' is on" in found["roads", "roads"]
    assert "the square of" in found["villages", "villages"]


def test_a_layout_that_walls_in_its_stairs_is_blamed():
    found = blamed(World(cellars("###\n#s#\n###")))
    assert "'stairs' is shut on level 'surface'" in found["structures", "ruin"]


def test_a_room_that_is_filled_in_is_found():
    world = World(cellars())
    below = world.level("below")
    for dungeon in below.features(-300, -300, 600, 600, kind="dungeon"):
        x, y, width, height = dungeon.data["rooms"][-1]
        for tile in range(width * height):
            below.set_biome(x + tile % width, y + tile // width, "rock")
    assert "not reached from the entry" in blamed(world)["dungeons", "crypt"]


def test_a_wish_that_no_start_grants_is_blamed():
    config = {"biomes": GROUND, "start": {"shelter": {"any": ["wall"], "within": 8}}}
    assert "no start with 'shelter'" in blamed(World(config))["start", "shelter"]
