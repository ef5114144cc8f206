"""List the patches of the fields as features. The fields themselves have drawn them already."""

from __future__ import annotations

from typing import TYPE_CHECKING

from procgen.config.fields import PatchField
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages import BuiltInStage
from procgen.units import Rect

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_UNSEEN = "has no patch on any ground that was tried. Its biomes and conditions seldom meet."


class PatchStage(BuiltInStage):
    name = "patches"

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        self._patches = terrain.fields.patches
        self.feature_rules = [
            FeatureRule(
                "patch",
                name,
                key=("fields", name),
                spacing=8 * patches.field.spacing,  # most single squares have none
                lays=frozenset(),
                homes=patches.homes & (patches.field.density > 0),
                unseen=_UNSEEN,
                conditions=patches.rule,
            )
            for name, patches in self._patches.items()
        ]

    @classmethod
    def is_used(cls, config: Config) -> bool:
        return any(isinstance(field, PatchField) for field in config.fields.values())

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[None]:
        for patches in self._patches.values():
            yield from patches.near(rect)

    def find_features(
        self, _: object, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        found = []
        for name in self._patches if rule is None else [rule.name]:
            for x, y, radius in (yield from self._patches[name].near(rect)):
                box = Rect(x, y, 1, 1).grown(self._patches[name].reach_of(radius))
                if box.overlap(rect):
                    data = {"radius": round(radius, 2)}
                    found.append(Feature("patch", name, x, y, rect=box, data=data))
        return found

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield from ()
        return area
