"""Keep a worker process's generator warm from one task to the next.

``executor.submit(world.area, ...)`` pickles the world for every task. Its edits may have changed,
so they are sent each time. Its `Terrain` is pure, and costs a tenth of a second to warm up, so a
process that has already received it uses the one that it has.
"""

from collections.abc import Callable, Hashable

from procgen.lru import LruCache
from procgen.terrain import Terrain

TERRAINS_KEPT = 4  # by a process that unpickles worlds; each has its own budget for plans

_received: LruCache[Hashable, Terrain] = LruCache(TERRAINS_KEPT)


def received_terrain(name: Hashable, make: Callable[[], Terrain]) -> Terrain:
    """The terrain of an unpickled world. A reload makes a new one, which needs a new name."""
    return _received.fetch(name, make)
