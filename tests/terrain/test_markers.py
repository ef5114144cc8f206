import pytest

from procgen import World

HUT = {
    "name": "hut",
    "spacing": 40,
    "legend": {
        "#": {"biome": "wall"},
        "C": {"object": "chest", "marker": "loot"},
        "k": {"biome": "mat", "marker": "keeper"},
    },
    "layout": "#####\n#C..k\n#k  .",
}


def huts(*more_objects, **keys):
    laid = [{"name": name, "natural": False} for name in ("wall", "mat")]
    objects = [{"name": "chest", "natural": False}, *more_objects]
    config = {"biomes": [{"name": "grass"}, *laid], "objects": objects, "structures": [HUT | keys]}
    return World(config, 3)


@pytest.mark.parametrize("more", [[], [{"name": "barn", "natural": False, "footprint": [3, 2]}]])
def test_markers_turn_with_their_layout(more):
    world, turns = huts(*more), set()
    for hut in world.features(-200, -200, 400, 400, kind="structure"):
        turns.add(tuple(hut.data.values()))
        markers = world.features(*hut.rect, kind="marker")
        assert sorted(one.name for one in markers) == ["keeper", "keeper", "loot"]
        assert all(one.data == {"structure": "hut"} for one in markers)
        chests = [(x, y) for _, x, y in world.area(*hut.rect).objects]
        assert [(one.x, one.y) for one in markers if one.name == "loot"] == chests
        assert {world.biome_at(m.x, m.y).name for m in markers if m.name == "keeper"} == {"mat"}
    assert len(turns) == 8


def test_a_marker_is_on_its_own_tile_alone():
    world = huts(natural=False, at=[[10, 20]])
    assert [one.name for one in world.features_at(11, 21)] == ["hut", "loot"]
    assert [one.name for one in world.features_at(12, 21)] == ["hut"]


def test_locate_finds_a_marker_by_its_name_or_its_kind():
    world = huts(natural=False, at=[[500, 20]])
    assert world.locate("loot") == (501, 21)
    assert world.locate("keeper", near=(600, 20)) == (504, 21)
    assert world.locate("marker") == (501, 20)
    assert world.locate("hut") == (502, 21)
