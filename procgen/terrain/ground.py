"""The natural ground: fields, biomes and rivers, before anything is built or planted on it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from procgen.config.model import Config
from procgen.terrain.biomes import DESPECKLE_REACH, choose_biomes, despeckle, known_water
from procgen.terrain.fields import Fields
from procgen.terrain.jobs import Steps
from procgen.terrain.rivers import RiverNetwork, carve
from procgen.terrain.thresholds import Thresholds
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

RIVER_STEP = 8  # overviews coarser than this have no rivers, whose cost follows the ground covered


class Patch(NamedTuple):
    """A rectangle of natural ground."""

    fields: dict[str, Floats]
    biomes: BiomeIds
    channel: Bools  # under a river, or under its mouth in standing water
    flow: Floats  # of the nearest river, on its banks too


class NaturalGround:
    """Runs the stages that structures and objects stand on."""

    def __init__(self, config: Config, seed: int | str, fields: Fields) -> None:
        self._config = config
        self._is_water = np.array([biome.water for biome in config.biomes])
        self._decisive = {"elevation"}.union(
            name for biome in config.biomes for name, _ in biome.conditions
        )
        self.fields = fields
        self.thresholds = Thresholds(config, self.fields)
        self.rivers = None
        if config.rivers is not None:
            self.rivers = RiverNetwork(config.rivers, seed, self.probe)

    def biomes(self, fields: Mapping[str, Floats]) -> BiomeIds:
        """The biome that the thresholds alone give to each set of field values."""
        return choose_biomes(self._config.biomes, self.thresholds, fields)

    def probe(self, x: Ints, y: Ints) -> Steps[tuple[Floats, Bools]]:
        """The elevation of scattered tiles, and whether the thresholds alone make them water.

        Elevation settles that for most tiles, so the other fields are worked out for the rest only.
        """
        fields = yield from self.fields.steps_at(x, y, ["elevation"])
        wet, in_doubt = known_water(self._config.biomes, self.thresholds, fields)
        if in_doubt.any():
            known = {name: values[in_doubt] for name, values in fields.items()}
            rest = yield from self.fields.steps_at(x[in_doubt], y[in_doubt], self._decisive, known)
            wet[in_doubt] = self._is_water[self.biomes(rest)]
        return fields["elevation"], wet

    def prepare(self, rect: Rect) -> Steps[None]:
        """Solve the rivers that `patch` will need, in short steps."""
        if self.rivers is not None:
            yield from self.rivers.near(rect.grown(DESPECKLE_REACH))

    def patch(self, rect: Rect, step: int = 1) -> Steps[Patch]:
        """The ground at ``rect.width`` × ``rect.height`` samples, ``step`` tiles apart."""
        if not self._config.despeckle or step > 1:
            return (yield from self.carved(rect, step))
        wider = rect.grown(DESPECKLE_REACH)
        fields, biomes, channel, flow = yield from self.carved(wider, step)
        despeckle(biomes, self._is_water, locked=channel)
        part = rect.slices_in(wider)
        fields = {name: values[part].copy() for name, values in fields.items()}
        return Patch(fields, biomes[part].copy(), channel[part], flow[part].copy())

    def carved(self, rect: Rect, step: int = 1) -> Steps[Patch]:
        """The same, before despeckling."""
        fields = yield from self.fields.steps_on_grid(rect, step)
        biomes = self.biomes(fields)
        if self.rivers is not None and step <= RIVER_STEP:
            tiles = Rect(rect.x, rect.y, rect.width * step, rect.height * step)
            courses = yield from self.rivers.near(tiles)
            if len(courses.start):
                yield
                carved = carve(self._config, self.rivers.settings, courses, rect, step, biomes)
                return Patch(fields, biomes, *carved)
        still = np.zeros((*biomes.shape, 2), np.float32)
        return Patch(fields, biomes, np.zeros(biomes.shape, np.bool_), still)
