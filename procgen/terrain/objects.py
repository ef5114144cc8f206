"""The last stage: trees, rocks and flowers. Reach: none, as spacing is settled by hashes alone."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.config.features import ObjectRule, Placed
from procgen.config.model import Config
from procgen.noise.seeds import derive
from procgen.terrain.area import Objects
from procgen.terrain.scatter import Spots, scatter
from procgen.terrain.thresholds import Thresholds
from procgen.units import BiomeIds, Bools, Floats, Rect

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


class _Planting(NamedTuple):
    kind: int
    rule: ObjectRule
    key: int
    density: Floats


class Planter:
    """Places the natural objects. Each rule has its own spots, so none moves another's."""

    def __init__(self, config: Config, seed: int | str, thresholds: Thresholds) -> None:
        self.names = tuple(rule.name for rule in config.objects)
        self._thresholds = thresholds
        self._biome_count = len(config.biomes)
        plantings = [
            _Planting(
                kind, rule, derive(seed, "object", rule.salt or rule.name), densities(config, rule)
            )
            for kind, rule in enumerate(config.objects)
            if rule.natural
        ]
        # The last takes a tile that two want: a solid one, then by hash, and never by list order.
        self._plantings = sorted(plantings, key=lambda p: (p.rule.solid, p.key, p.rule.name))
        self._grows_on = np.array([p.density > 0 for p in self._plantings], np.bool_).reshape(
            -1, self._biome_count
        )

    def plant(self, rect: Rect, biomes: BiomeIds, fields: Mapping[str, Floats]) -> Kinds:
        """What stands on each tile of a rectangle."""
        kinds = np.full(biomes.shape, NOTHING, np.int16)
        present = np.bincount(biomes.ravel(), minlength=self._biome_count) > 0
        for index in np.flatnonzero(self._grows_on[:, present].any(axis=1)):
            kind, rule, key, density = self._plantings[index]
            x, y, roll = scatter(key, rule.spacing, rect)
            tiles = (y - rect.y) * rect.width + (x - rect.x)
            kept = roll < density[biomes.take(tiles)]
            if isinstance(rule.density, str):
                kept &= roll < fields[rule.density].take(tiles)
            if rule.conditions:
                values = {name: fields[name].take(tiles) for name, _ in rule.conditions}
                kept &= self._thresholds.holds(rule, values)
            kinds.put(tiles[kept], kind)
        return kinds

    def candidates(self, rect: Rect, name: str) -> list[tuple[int, int]]:
        """Tiles where the named object might grow, known without making any ground."""
        for _, rule, key, density in self._plantings:
            if rule.name == name:
                spots: Spots = scatter(key, rule.spacing, rect)
                possible = spots.roll < density.max()
                return list(
                    zip(spots.x[possible].tolist(), spots.y[possible].tolist(), strict=True)
                )
        return []

    def gather(self, rect: Rect, kinds: Kinds) -> Objects:
        """List what stands on the tiles of a rectangle."""
        tiles = np.flatnonzero(kinds != NOTHING)
        rows, columns = np.divmod(tiles, rect.width)
        return Objects(
            self.names, kinds.take(tiles).astype(np.int64), columns + rect.x, rows + rect.y
        )
