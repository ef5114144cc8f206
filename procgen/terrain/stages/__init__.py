"""The built-in stages. `procgen.terrain.pipeline` lists them in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from procgen.config.model import Config
from procgen.terrain.stage import FeatureRule, Stage

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

RIVERBED = "_riverbed"  # a channel: under a river, or under its mouth in standing water


class BuiltInStage(Stage):
    """A stage that a config turns on with the key of its name. Each terrain makes its own."""

    feature_rules: Sequence[FeatureRule] = ()

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.config = terrain, terrain.config

    @classmethod
    def is_used(cls, config: Config) -> bool:
        """Whether a config has any work for it."""
        return bool(getattr(config, cls.name))
