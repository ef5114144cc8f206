"""Small configs for the terrain tests."""

import numpy as np

from procgen import World

SEA, LAND, RIVER, WALL = range(4)
BIOMES = [
    {"name": "sea", "below": "35%", "water": True},
    {"name": "land"},
    {"name": "river", "natural": False, "water": True},
    {"name": "wall", "natural": False, "solid": True},
]
HILLS = {"elevation": {"scale": 300, "octaves": 5}}
FAR = 2**40 - 5000


def hills(seed=1, **keys):
    return World({"fields": HILLS, "biomes": BIOMES, **keys}, seed)


def all_land(seed=1, **keys):
    return hills(seed, **{"biomes": [{"name": "land"}, *BIOMES[2:]], **keys})


def values_at(world, tiles, name="elevation"):
    return np.array([world.area(*tile, 1, 1, step=99).fields[name].item() for tile in tiles])


def structures(world, rect):
    return world.features(*rect, kind="structure")


def flood(mask, start):
    """The tiles of `mask` joined side to side with `start`, given as (row, column)."""
    seen, frontier = {start}, [start]
    while frontier:
        row, column = frontier.pop()
        for tile in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            inside = 0 <= tile[0] < mask.shape[0] and 0 <= tile[1] < mask.shape[1]
            if inside and tile not in seen and mask[tile]:
                seen.add(tile)
                frontier.append(tile)
    return seen


def lone_tiles(biomes):
    middle = biomes[1:-1, 1:-1]
    sides = biomes[:-2, 1:-1], biomes[2:, 1:-1], biomes[1:-1, :-2], biomes[1:-1, 2:]
    return np.all([middle != side for side in sides], axis=0)
