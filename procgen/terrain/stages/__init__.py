"""The built-in stages. `procgen.terrain.pipeline` lists them in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.objects import is_among
from procgen.terrain.stage import FeatureRule, Stage
from procgen.units import Ints

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

# Channels that only pass between the stages.
RIVERBED = "_riverbed"  # under a river, or under its mouth in standing water
KEEP_OPEN = "_keep_open"  # no solid object may be scattered here
RESERVED = "_reserved"  # no structure may be built here


class BuiltInStage(Stage):
    """A stage that a config turns on with the key of its name. Each terrain makes its own."""

    feature_rules: Sequence[FeatureRule] = ()

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.config = terrain, terrain.config

    def biome_number(self, name: str | None) -> int:
        """The index of a biome that the config names."""
        return [biome.name for biome in self.config.biomes].index(name or "")

    @classmethod
    def is_used(cls, config: Config) -> bool:
        """Whether a config has any work for it."""
        return bool(getattr(config, cls.name))


def felled(area: Area, tiles: Ints) -> Ints:
    """Those of some tiles, given as ``[n, 2]``, that a solid object has as its own."""
    objects = area.all_objects()
    is_solid = np.array([rule.solid for rule in area.config.objects], np.bool_)[objects.kinds]
    solid = np.stack([objects.x, objects.y], axis=1)[is_solid]
    return np.asarray(solid[is_among(*solid.T, *tiles.T)])
