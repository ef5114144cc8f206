"""Where to sample a world, in order to say something about all of it."""

from weakref import WeakKeyDictionary

import numpy as np

from procgen.config.fields import ExternalField
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain import Terrain
from procgen.units import Bools, Ints, Rect

EVERYWHERE = Rect.around(0, 0, 2**29)
NEAR_HOME = Rect.around(0, 0, 2048)
SEARCH_RADII = [2**power for power in range(4, 22)]  # tiles
POINTS_PER_RADIUS = 1024
POINTS_PER_LOOK = 8192

_found: WeakKeyDictionary[Terrain, Rect] = WeakKeyDictionary()


def points_on(ground: Rect, count: int) -> tuple[Ints, Ints]:
    """The x and y of ``count`` tiles scattered evenly over ``ground``, the same every time."""
    key, index = derive(0, "survey"), np.arange(count, dtype=np.int64)
    across, up = hash2(key, index[None], np.array([[0], [1]])).astype(np.int64)
    return ground.x + (across * ground.width >> 32), ground.y + (up * ground.height >> 32)


def is_uniform(terrain: Terrain, name: str) -> bool:
    """Whether a field is alike everywhere: it comes from noise, and not from x, y or the game."""
    sources, fields = terrain.fields.needed_for([name]), terrain.config.fields
    return not any(s in ("x", "y") or isinstance(fields[s], ExternalField) for s in sources)


def is_open_water(terrain: Terrain, ground: Rect) -> bool:
    """Whether a look at some ground finds no land."""
    found = terrain.natural_biomes(terrain.fields.at(*points_on(ground, POINTS_PER_LOOK)))
    return all(terrain.config.biomes[index].water for index in np.unique(found))


def home_ground(terrain: Terrain) -> Rect:
    """The ground that stands for the world.

    Noise is alike everywhere, so that is `EVERYWHERE`. But a formula over x and y can make one
    island in an endless sea: then it is the box around the biomes that are not found far away.
    """
    fields = terrain.config.fields
    if any(isinstance(field, ExternalField) for field in fields.values()):
        return NEAR_HOME
    if all(is_uniform(terrain, name) for name in fields):
        return EVERYWHERE
    if terrain not in _found:
        _found[terrain] = _search(terrain)
    return _found[terrain]


def _search(terrain: Terrain) -> Rect:
    far_away = terrain.natural_biomes(terrain.fields.at(*points_on(EVERYWHERE, POINTS_PER_LOOK)))

    def unusual(x: Ints, y: Ints) -> Bools:
        return ~np.isin(terrain.natural_biomes(terrain.fields.at(x, y)), far_away)

    rings = [points_on(Rect.around(0, 0, r), POINTS_PER_RADIUS) for r in SEARCH_RADII]
    x, y = np.concatenate(rings, axis=1)
    hits = unusual(x, y)
    if not hits.any():
        return NEAR_HOME
    box = _box_around(x[hits], y[hits])
    # The rings' points lie about 1/16 of their distance apart, so the box may be that much short.
    margin = max(-box.x, -box.y, box.right, box.top) // 8 + 1
    more_x, more_y = points_on(box.grown(margin), POINTS_PER_LOOK)
    more = unusual(more_x, more_y)
    return _box_around(np.append(x[hits], more_x[more]), np.append(y[hits], more_y[more]))


def _box_around(x: Ints, y: Ints) -> Rect:
    return Rect.covering(int(x.min()), int(y.min()), int(x.max()), int(y.max()))
