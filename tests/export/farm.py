"""A small farm with a bridge, a barn, a fence and a gate, for every tool to agree on."""

from procgen import World

RIVER, MEADOW, PLANKS, SOIL = (20, 60, 160), (90, 160, 70), (180, 130, 80), (120, 80, 50)
FARM = {
    "fields": {"elevation": "abs(x - 8)"},
    "biomes": [
        {"name": "river", "below": 1.5, "color": RIVER, "symbol": "~",
         "water": True, "solid": True},
        {"name": "meadow", "color": MEADOW, "symbol": "."},
        {"name": "rock", "natural": False, "solid": True, "symbol": "#"},
    ],
    "floors": [
        {"name": "bridge", "color": PLANKS, "speed": 1.5, "properties": {"creaks": True}},
        {"name": "soil", "ground": "soil", "color": SOIL, "symbol": ":"},
    ],
    "objects": [
        {"name": "barn", "natural": False, "solid": True, "footprint": [3, 2], "symbol": "B"},
        {"name": "fence", "natural": False, "solid": True, "connects": True,
         "blocks_sight": False, "symbol": "+"},
        {"name": "gate", "natural": False, "solid": True, "connects": "fence", "symbol": "g",
         "state": {"open": False},
         "states": [{"when": {"open": True}, "sprite": "flower", "solid": False}]},
        {"name": "rug", "natural": False, "flat": True, "sprite": "lily_pad", "size": 3},
    ],
}  # fmt: skip
PICTURE = """\
BBB....~~~..
BBB.::.~~~#.
....::=====.
+g++...~~~..
"""


def farm():
    """The world of `PICTURE`, whose lower-left tile is (0, 0). The rock has a floor on it."""
    world = World(FARM)
    world.place_object("barn", 0, 2)
    for x, name in enumerate(["fence", "gate", "fence", "fence"]):
        world.place_object(name, x, 0)
    for x in range(6, 11):
        world.set_floor(x, 1, "bridge")
    for x, y in (4, 1), (5, 1), (4, 2), (5, 2), (10, 2):
        world.set_floor(x, y, "soil")
    world.set_biome(10, 2, "rock")
    world.place_object("rug", 11, 0)
    return world
