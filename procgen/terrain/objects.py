"""The last stage: trees, rocks and flowers. Reach: none, as spacing is settled by hashes alone."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from procgen.config.model import Config, ObjectRule, Placed
from procgen.noise.seeds import derive
from procgen.terrain.area import Objects
from procgen.terrain.scatter import Scatter
from procgen.terrain.thresholds import Thresholds
from procgen.units import BiomeIds, Bools, Floats, Rect, Tile

Kinds = NDArray[np.int16]
"""For each tile, the index of the object on it in ``config.objects``, or ``NOTHING``."""
NOTHING = -1


def suitable_biomes(config: Config, rule: Placed) -> Bools:
    """For each biome, whether a rule may stand on it."""
    if rule.biomes is None:
        return np.array([b.natural and not b.water and not b.solid for b in config.biomes])
    return np.array([biome.name in rule.biomes for biome in config.biomes])


def densities(config: Config, rule: ObjectRule) -> Floats:
    """For each biome, the fraction of a rule's spots kept there, before any field thins them."""
    if isinstance(rule.density, Mapping):
        by_name = dict.fromkeys(rule.biomes or (), 1.0) | dict(rule.density)
        return np.array([by_name.get(biome.name, 0) for biome in config.biomes], np.float32)
    everywhere = 1.0 if isinstance(rule.density, str) else rule.density
    return suitable_biomes(config, rule).astype(np.float32) * np.float32(everywhere)


class _Planting:
    """One natural rule, ready to use."""

    def __init__(self, config: Config, seed: int | str, kind: int) -> None:
        self.kind = kind
        self.rule = config.objects[kind]
        self.key = derive(seed, "object", self.rule.salt or self.rule.name)
        self.scatter = Scatter(self.key, self.rule.spacing)
        self.density = densities(config, self.rule)


class Planter:
    """Places the natural objects. Each rule has its own spots, so none moves another's."""

    def __init__(self, config: Config, seed: int | str, thresholds: Thresholds) -> None:
        self.names = tuple(rule.name for rule in config.objects)
        self._thresholds = thresholds
        natural = [kind for kind, rule in enumerate(config.objects) if rule.natural]
        # The last takes a tile that two want: a solid one, then by hash, and never by list order.
        self._plantings = sorted(
            (_Planting(config, seed, kind) for kind in natural),
            key=lambda planting: (planting.rule.solid, planting.key, planting.rule.name),
        )
        grows_on = [planting.density > 0 for planting in self._plantings]
        self._grows_on = np.array(grows_on, np.bool_).reshape(-1, len(config.biomes))

    def plant(self, biomes: BiomeIds, fields: Mapping[str, Floats], rect: Rect) -> Kinds:
        """What stands on each tile of a rectangle."""
        kinds = np.full(biomes.shape, NOTHING, np.int16)
        present = np.bincount(biomes.ravel(), minlength=self._grows_on.shape[1]) > 0
        for index in (self._grows_on @ present).nonzero()[0].tolist():
            planting = self._plantings[index]
            rule = planting.rule
            tiles, roll = planting.scatter.spots(rect)
            kept = roll < planting.density.take(biomes.take(tiles))
            if isinstance(rule.density, str):
                kept &= roll < fields[rule.density].take(tiles)
            for limit in self._thresholds.limits(rule):
                kept &= limit.holds(fields[limit.field].take(tiles))
            kinds.put(tiles[kept], planting.kind)
        return kinds

    def candidates(self, rect: Rect, name: str) -> list[Tile]:
        """Tiles where the named object might grow, known without making any ground."""
        for planting in self._plantings:
            if planting.rule.name == name:
                tiles, roll = planting.scatter.spots(rect)
                rows, columns = np.divmod(tiles[roll < planting.density.max()], rect.width)
                return list(zip((columns + rect.x).tolist(), (rows + rect.y).tolist(), strict=True))
        return []

    def gather(self, kinds: Kinds, rect: Rect) -> Objects:
        """List what stands on the tiles of a rectangle."""
        tiles = np.flatnonzero(kinds != NOTHING)
        rows, columns = np.divmod(tiles, rect.width)
        found = kinds.take(tiles).astype(np.int64)
        return Objects(self.names, found, columns + rect.x, rows + rect.y)
