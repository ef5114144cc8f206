"""The keys of a biome."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from procgen.config.fields import Conditional
from procgen.config.frozen import FrozenMap
from procgen.config.keys import REQUIRED, key
from procgen.config.look import BiomeLook


@dataclass(frozen=True, kw_only=True)
class Biome(BiomeLook, Conditional):
    """A kind of ground. A tile gets the first natural biome whose conditions all hold."""

    name: str = key(REQUIRED, "Unique among biomes, objects and structures.")
    natural: bool = key(True, "False: only rivers, structures and edits place it.")
    symbol: str = key(None, "Its character in text maps. Default: the name's initial.")
    water: bool = key(False, "It is water, and ripples.")
    depth: float = key(1.0, "Water: its depth. Waves are slower in the shallows.", 0, 1)
    solid: bool = key(False, "It stops walkers. Solid water stops neither boats nor sight.")
    speed: float = key(1.0, "How fast a walker crosses it; paths prefer fast ground.", 0.01, 100)
    properties: Mapping[str, Any] = key(FrozenMap(), "The game's own data, passed through.")
