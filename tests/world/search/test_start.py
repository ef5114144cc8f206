import math

import pytest

from procgen import ConfigError, ProcgenError, World, load_config

MEADOW = {
    "biomes": [{"name": "grass"}, {"name": "wall", "natural": False, "solid": True}],
    "objects": [{"name": "gem", "natural": False, "solid": True}],
}


def walk(world, start, reach):
    """The tiles that a walker can reach or touch, by a plain flood fill; and the area."""
    left, bottom = start[0] - reach, start[1] - reach
    area = world.area(left, bottom, 2 * reach + 1, 2 * reach + 1)
    solid, seen, waiting = area.solid.tolist(), {start}, [start]
    assert not solid[reach][reach] and not area.water[reach, reach]
    while waiting:
        x, y = waiting.pop()
        for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if tile not in seen and area.rect.contains(*tile):
                seen.add(tile)
                if not solid[tile[1] - bottom][tile[0] - left]:
                    waiting.append(tile)
    return seen, area


def shrine(layout):
    legend = {"#": {"biome": "wall"}, "g": {"object": "gem"}}
    rule = {"name": "shrine", "spacing": 200, "layout": layout, "legend": legend}
    return MEADOW | {"structures": [rule], "start": {"gem": {"within": 10}}}


@pytest.mark.parametrize("seed", [1, 5])
def test_the_realm_starts_within_a_walk_of_a_village_wood_stone_and_ore(seed):
    world = World("realm", seed)
    seen, area = walk(world, start := world.spawn_point(), 104)
    things = [*area.objects, *((v.name, v.x, v.y) for v in world.features(*area.rect, "village"))]
    for names, within in [
        ({"village"}, 150),
        ({"signpost"}, 150),
        ({"oak", "birch", "grove_birch", "pine", "snowy_pine", "acacia"}, 100),
        ({"rock", "boulder"}, 100),
        ({"coal_ore", "copper_ore", "iron_ore"}, 100),
    ]:
        reached = [(x, y) for name, x, y in things if name in names and (x, y) in seen]
        assert min(math.dist(start, tile) for tile in reached) <= within


def test_an_object_is_found_by_the_structure_that_holds_it_at_any_chunk_size():
    world = World(shrine("###\n#g.\n###"), 4)
    seen, area = walk(world, start := world.spawn_point(), 10)
    assert [gem for gem in area.objects if (gem.x, gem.y) in seen]
    assert World(world.config, 4, chunk_size=20).spawn_point() == start


def test_a_wish_that_is_walled_in_is_named():
    config = shrine("###\n#g#\n###")
    config["start"]["grass"] = {"within": 10}
    with pytest.raises(ProcgenError, match="no start with 'gem' within 10 tiles on foot"):
        World(config).spawn_point()


def test_a_wish_may_name_a_marker():
    config = shrine("#m#") | {"start": {"altar": {"within": 4}}}
    config["structures"][0]["legend"]["m"] = {"marker": "altar"}
    world = World(config)
    assert world.locate("altar", world.spawn_point(), radius=4)


def test_a_wish_for_what_is_never_placed_says_so():
    config = shrine("g")
    config["structures"][0]["density"] = 0
    with pytest.raises(ProcgenError, match=r"'gem' .* there is none anywhere"):
        World(config).spawn_point()


def test_a_rare_biome_is_sought_far_from_the_origin():
    config = {
        "fields": {"east": "x"},
        "biomes": [{"name": "sand", "when": {"east": {"above": 1500}}}, {"name": "grass"}],
        "start": {"sand": {"within": 20}, "grass": {"within": 5}},
    }
    assert 1480 <= World(config).spawn_point()[0] <= 1505


def test_a_misspelt_wish_is_refused_and_an_inherited_one_can_be_dropped():
    with pytest.raises(ConfigError, match=r"named 'gems'\. Did you mean 'gem'"):
        load_config(MEADOW | {"start": {"loot": {"any": ["gems"]}}})
    assert "ore" not in load_config({"extends": "realm", "start": {"ore": None}}).start
