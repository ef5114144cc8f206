"""The stages that give each tile its fields and its biome, and that merge lone tiles."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from procgen.terrain.area import Area
from procgen.terrain.plans import Steps
from procgen.terrain.stages import RIVERBED, BuiltInStage
from procgen.units import WORLD_LIMIT, BiomeIds, Bools

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

DESPECKLE_REACH = 2  # tiles


class FieldStage(BuiltInStage):
    name, max_step = "fields", WORLD_LIMIT

    def __init__(self, terrain: "Terrain", wanted: Collection[str] | None = None) -> None:
        """Given the fields that are ``wanted``, it makes only those and what the biomes read."""
        super().__init__(terrain)
        self._names = None if wanted is None else {*wanted, *terrain.thresholds.biome_fields}

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        fields = yield from self.terrain.fields.steps_on_grid(area.rect, area.step, self._names)
        return replace(area, fields=fields)


class BiomeStage(BuiltInStage):
    name, max_step = "biomes", WORLD_LIMIT

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield from ()
        return replace(area, biomes=self.terrain.thresholds.biomes(area.fields))


class DespeckleStage(BuiltInStage):
    name, margin = "despeckle", DESPECKLE_REACH

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield from ()
        is_water = np.array([biome.water for biome in self.config.biomes])
        lakes = self.config.lakes
        level = (lakes.biome, lakes.deep) if lakes else ()
        is_level = np.array([biome.name in level for biome in self.config.biomes])
        despeckle(area.biomes, is_water, area.channels.get(RIVERBED, np.False_), is_level)
        return area

    def describe_change(self, name: str, features: object) -> str:
        return f"it was a lone tile, so despeckle made it {name!r}"


def despeckle(
    biomes: BiomeIds, is_water: Bools, locked: Bools | np.bool_, is_level: Bools | None = None
) -> None:
    """Merge each lone tile, one that shares no side with its own biome, into a neighbor.

    It joins a neighbor that is not lone itself. Such tiles never change, so no merge makes a new
    speck. Land prefers land and water prefers water, which keeps the coast where it was.
    The outer ``DESPECKLE_REACH`` tiles are read, and are not put right.

    Args:
        biomes: Changed in place.
        is_water: For each biome, whether it is water.
        locked: Tiles that must keep their biome.
        is_level: For each biome, whether it is a lake, which must not spread above its level.
    """
    lone = np.ones(biomes.shape, np.bool_)
    across, up = biomes[:, 1:] != biomes[:, :-1], biomes[1:] != biomes[:-1]
    lone[:, 1:] &= across
    lone[:, :-1] &= across
    lone[1:] &= up
    lone[:-1] &= up

    specks = np.flatnonzero((lone & ~locked)[1:-1, 1:-1])
    if not specks.size:
        return
    rows, columns = (index + 1 for index in np.divmod(specks, biomes.shape[1] - 2))
    around = rows[:, None] + (-1, 0, 0, 1), columns[:, None] + (0, -1, 1, 0)
    own, neighbors = biomes[rows, columns], biomes[around]
    votes = (neighbors[:, :, None] == neighbors[:, None, :]).sum(axis=2)
    alike = is_water[neighbors] == is_water[own][:, None]
    score = np.where(lone[around], 0, votes + 4 * alike)
    if is_level is not None:
        score[is_level[neighbors]] = 0
    best = np.arange(len(own)), score.argmax(axis=1)
    biomes[rows, columns] = np.where(score[best] > 0, neighbors[best], own)
