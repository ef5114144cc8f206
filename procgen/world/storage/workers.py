"""Keep a worker process's generator warm from one task to the next.

``executor.submit(world.area, ...)`` pickles the world for every task. Its edits may have changed,
so they are sent each time. Its `Terrain` is pure, and costs a tenth of a second to warm up, so a
process that has already received it uses the one that it has.
"""

import os
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from procgen.config.model import Config
from procgen.lru import LruCache
from procgen.terrain import Terrain
from procgen.terrain.hooks import Hooks

TERRAINS_KEPT = 4  # by a process that unpickles worlds; each has its own budget for plans

_names: WeakKeyDictionary[Terrain, bytes] = WeakKeyDictionary()
_received: LruCache[bytes, Terrain] = LruCache(TERRAINS_KEPT)


class SentTerrain:
    """Unpickles as the terrain. A reload makes a new terrain, which gets a new name."""

    def __init__(self, terrain: Terrain) -> None:
        name = _names.setdefault(terrain, os.urandom(16))
        self._arguments = name, terrain.config, terrain.seed, terrain.hooks

    def __reduce__(self) -> tuple[Callable[..., Terrain], tuple[Any, ...]]:
        return _receive, self._arguments


def _receive(name: bytes, config: Config, seed: int | str, hooks: Hooks) -> Terrain:
    return _received.fetch(name, lambda: Terrain(config, seed, hooks))
