"""The generator of one level of a world."""

from __future__ import annotations

from typing import Any

from procgen.config.model import Config
from procgen.noise.seeds import derive
from procgen.terrain.fields import NoiseMemo
from procgen.terrain.hooks import Hooks
from procgen.terrain.pipeline import Terrain


class LevelTerrain(Terrain):
    """A `Terrain` that knows the one above it, so that a stage can follow that one's features.

    Attributes:
        above: The terrain of the level before it in ``World.levels``; None on the surface.
    """

    def __init__(
        self,
        config: Config,
        seed: int | str,
        hooks: Hooks,
        memo: NoiseMemo | None = None,
        above: Terrain | None = None,
    ) -> None:
        self.above, self._arguments = above, (config, seed, hooks, None, above)
        salted = seed if config.salt is None else derive(seed, "level", config.salt)
        super().__init__(config, salted, hooks.widened(config.overhang), memo)

    def __reduce__(self) -> tuple[Any, Any]:
        return LevelTerrain, self._arguments
