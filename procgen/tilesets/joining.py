"""Many artists mark each pair of terrains as a set of its own. Such sets are used as one."""

from __future__ import annotations

import math
from functools import lru_cache

from procgen.tilesets.colors import mean_color
from procgen.tilesets.model import Terrain, TerrainSet, Tileset

_MOST_DIFFERENCE = 24  # between the mean colors of two terrains that are one


@lru_cache(maxsize=1024)
def joined_terrains(tileset: Tileset) -> list[Terrain]:
    """A tileset's terrains, in sets that hold every pair drawn for them."""
    sets = list(tileset.sets)
    first = 0
    while first < len(sets):
        if other := next((one for one in sets[first + 1 :] if _adds_to(sets[first], one)), None):
            sets[first] = _joined(sets[first], other)
            sets.remove(other)
        else:
            first += 1
    return [Terrain(one, n + 1) for one in sets for n in range(len(one.terrains))]


def _adds_to(first: TerrainSet, second: TerrainSet) -> bool:
    """Whether the second has a new pair, and the names that they share mean the same art."""
    shared = set(first.terrains) & set(second.terrains)
    if first.kind != second.kind or not shared or _pairs(second) <= _pairs(first):
        return False
    for name in shared:
        one, other = (mean_color(Terrain(s, s.terrains.index(name) + 1)) for s in (first, second))
        if one and other and math.dist(one, other) > _MOST_DIFFERENCE:
            return False
    return bool(first.tiles)


def _pairs(terrain_set: TerrainSet) -> set[frozenset[str]]:
    names = (
        frozenset(terrain_set.terrains[n - 1] for n in ids if n) for ids, _ in terrain_set.tiles
    )
    return {pair for pair in names if len(pair) > 1}


def _joined(first: TerrainSet, second: TerrainSet) -> TerrainSet:
    new = [n for n, name in enumerate(second.terrains) if name not in first.terrains]
    names = (*first.terrains, *(second.terrains[n] for n in new))
    numbers = [0, *(names.index(name) + 1 for name in second.terrains)]
    added = ((tuple(numbers[n] for n in wang_id), tile) for wang_id, tile in second.tiles)
    tiles = tuple(dict.fromkeys([*first.tiles, *added]))
    colors = (*first.colors, *(second.colors[n] for n in new))
    return TerrainSet(first.name, first.kind, names, colors, tiles)
