"""Repeat the entrances of the level above, as ways back up, and keep structures off them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages import RESERVED, BuiltInStage
from procgen.terrain.stages.underground.entrances import EntranceStage
from procgen.units import Rect

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

RADIUS = 3  # tiles of the chamber that the tunnels dig around each


class LandingStage(BuiltInStage):
    name, channels = "landings", FrozenMap({RESERVED: np.bool_})
    parts_written = (RESERVED,)

    @classmethod
    def is_used(cls, config: Config) -> bool:
        return config.tunnels is not None

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.tunnels is not None
        above: Terrain | None = getattr(terrain, "above", None)
        self._entrances = above.stage(EntranceStage) if above else None
        lays = frozenset([self.config.tunnels.biome, self.config.tunnels.exit])
        homes = np.ones(len(self.config.biomes), np.bool_)
        self._rules_above = {
            # `check` finds no fault here: these are for the level above to get right.
            replace(rule, key=("tunnels",), lays=lays, homes=homes, unseen=""): rule
            for rule in (self._entrances.feature_rules if self._entrances else ())
        }
        self.feature_rules = list(self._rules_above)

    def find_features(
        self, _: object, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        if self._entrances is None:
            return []
        above, near = self._entrances.terrain, rect.grown(RADIUS)
        found = yield from self._entrances.find_features(
            above, near, rule and self._rules_above[rule]
        )
        data = {"to": above.config.level}
        return [
            replace(one, rect=Rect.around(one.x, one.y, RADIUS), data=data)
            for one in found
            if near.contains(one.x, one.y)
        ]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        for landing in (yield from self.find_features(terrain, area.rect.grown(1))):
            if shared := landing.bounds.grown(1).overlap(area.rect):
                area.channels[RESERVED][shared.slices_in(area.rect)] = True
        return area
