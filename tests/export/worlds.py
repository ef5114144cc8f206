"""Small worlds for the tests of the exports, the commands and the diagnosis."""

SEA, SAND, GRASS, RIVER, WALL = (
    (20, 60, 160),
    (230, 210, 160),
    (90, 160, 70),
    (60, 170, 220),
    (99, 9, 9),
)

COUNTRY = {
    "seed": 3,
    "fields": {"elevation": {"scale": 120, "octaves": 4}, "moisture": {"scale": 50}},
    "despeckle": True,
    "biomes": [
        {"name": "sea", "below": "30%", "color": SEA, "symbol": "~", "water": True, "solid": True},
        {"name": "sand", "below": "38%", "color": SAND, "symbol": ".", "speed": 0.5},
        {"name": "grass", "color": GRASS, "symbol": ",", "properties": {"food": 2, "loot": ["a"]}},
        {"name": "river", "natural": False, "color": RIVER, "symbol": "=", "water": True},
        {"name": "wall", "natural": False, "color": WALL, "symbol": "#", "solid": True},
    ],
    "rivers": {"biome": "river", "spacing": 8, "catchment": 6},
    "objects": [
        {"name": "oak", "biomes": ["grass"], "spacing": 4, "solid": True, "symbol": "T"},
        {"name": "bush", "biomes": ["sand"], "spacing": 5},
    ],
    "structures": [
        {
            "name": "hut",
            "spacing": 48,
            "legend": {"#": {"biome": "wall"}, "b": {"object": "bush"}},
            "layout": "###\n#b#\n#.#",
        }
    ],
}


def formula_world(elevation, shore=-1e9, **more):
    """A config of sea below ``shore`` and grass above, on ground that a formula shapes."""
    sea = {"name": "sea", "below": shore, "color": SEA, "water": True}
    biomes = [sea, {"name": "grass", "color": GRASS}]
    return {"fields": {"elevation": elevation}, "biomes": biomes, **more}
