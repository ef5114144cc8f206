"""Scatter trees, rocks and flowers. It needs no plan: spacing is settled by hashes alone.

Each cell of a grid holds one hashed candidate with a hashed rank. A candidate that outranks every
rival within the spacing wins, and knocks those rivals out. Then those left standing try again.

An object with a footprint also needs ground that suits it under every tile, and gives way to any
larger or luckier one that would overlap it.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from procgen import kernels
from procgen.config.model import Config, ObjectRule
from procgen.config.structures import Placed
from procgen.config.works import Villages
from procgen.kernels.hashing import axis_keys, hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.objects import (
    NOTHING,
    Kinds,
    apart,
    clear_of,
    covered_tiles,
    footprint_sizes,
    new_objects,
)
from procgen.terrain.plans import Steps
from procgen.terrain.stages import KEEP_OPEN, BuiltInStage
from procgen.terrain.stages.clumps import Clumps, Spots
from procgen.units import Bools, Floats, Ints, Rect, Tile

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain


def suitable_biomes(config: Config, rule: Placed | Villages) -> Bools:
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


class Scatter:
    """One endless pattern of spots, no two of them closer than ``spacing`` tiles."""

    def __init__(self, key: int, spacing: float) -> None:
        self._keys = axis_keys(key, 2)
        self._side = max(math.ceil(spacing) - 1, 1)  # so that all rivals are in adjacent cells
        self._least_square = math.ceil(spacing * spacing)

    def spots(self, rect: Rect) -> tuple[Ints, Floats]:
        """Flat indices into an array over ``rect``, and for each a roll in [0, 1) to thin by."""
        spots: tuple[Ints, Floats] = kernels.load("scatter").spots(
            self._keys, self._side, self._least_square, *rect
        )
        return spots


class Planting:
    """One natural rule, ready to use."""

    def __init__(self, config: Config, seed: int | str, kind: int) -> None:
        self.kind = kind
        self.rule = config.objects[kind]
        self.key = derive(seed, "object", self.rule.salt or self.rule.name)
        self.scatter: Spots = Scatter(self.key, self.rule.spacing)
        if self.rule.clumps:
            self.scatter = Clumps(config, seed, self.rule, self.scatter)
        self.density = densities(config, self.rule)
        # Clumps share spots, so the rarer must take them, or it would not be seen in the wood.
        self.rarity = 2 - float(self.density.max()) if self.rule.clumps else 0

    def candidates(self, rect: Rect) -> list[Tile]:
        """Tiles where the object might grow, known without making any ground."""
        tiles, roll = self.scatter.spots(rect)
        rows, columns = np.divmod(tiles[roll < self.density.max()], rect.width)
        return list(zip((columns + rect.x).tolist(), (rows + rect.y).tolist(), strict=True))


class ObjectStage(BuiltInStage):
    """Places the natural objects. Each rule has its own spots, so none moves another's."""

    name, parts_written = "objects", ("objects",)

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        natural = [kind for kind, rule in enumerate(self.config.objects) if rule.natural]
        # The last takes a tile that two want: a solid one, then by hash, and never by list order.
        self._plantings = sorted(
            (Planting(self.config, terrain.seed, kind) for kind in natural),
            key=lambda one: (one.rule.solid, one.rarity, one.key, one.rule.name),
        )
        grows_on = [planting.density > 0 for planting in self._plantings]
        self._grows_on = np.array(grows_on, np.bool_).reshape(-1, len(self.config.biomes))
        # A tile depends on the footprints over it, on their rivals, and on the ground under those.
        self.margin = 2 * max((max(p.rule.footprint) - 1 for p in self._plantings), default=0)

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        yield
        biomes, fields, rect, kinds = area.biomes, area.fields, area.rect, area.object_kinds()
        large = []
        if has_footprints := self.margin or (self.config.overhang and len(area.all_objects())):
            kinds[:] = NOTHING
        present = np.bincount(biomes.ravel(), minlength=self._grows_on.shape[1]) > 0
        for index in (self._grows_on @ present).nonzero()[0].tolist():
            planting = self._plantings[index]
            rule = planting.rule
            if isinstance(rule.density, str) and not fields[rule.density].any():
                continue
            if rule.clumps:
                yield
            tiles, roll = planting.scatter.spots(rect)
            kept = roll < planting.density.take(biomes.take(tiles))
            if isinstance(rule.density, str):
                kept &= roll < fields[rule.density].take(tiles)
            for limit in terrain.thresholds.limits(rule):
                kept &= limit.holds(fields[limit.field].take(tiles))
            if rule.solid and KEEP_OPEN in area.channels:
                kept &= ~area.channels[KEEP_OPEN].take(tiles)
            if rule.footprint == (1, 1):
                kinds.put(tiles[kept], planting.kind)
            else:
                large.append(self._with_room(planting, area, tiles[kept]))
        if has_footprints:
            self._stand_apart(area, kinds, large)
        else:
            area.set_objects(kinds)
        return area

    def _with_room(self, planting: Planting, area: Area, tiles: Ints) -> Ints:
        """Those of a rule's spots whose ground suits it: rows of kind, x, y, size and luck."""
        suits = np.zeros(np.add(area.biomes.shape, self.margin), np.bool_)  # nothing does, outside
        suits[: area.height, : area.width] = planting.density.take(area.biomes) > 0
        suits[: area.height, : area.width] &= self.terrain.thresholds.holds(
            planting.rule, area.fields
        )
        (width, height), (rows, columns) = planting.rule.footprint, np.divmod(tiles, area.width)
        up, across = np.indices((height, width)).reshape(2, -1, 1)
        fits = suits[rows + up, columns + across].all(axis=0)
        x, y = columns[fits] + area.x, rows[fits] + area.y
        luck = hash2(planting.key, x, y).astype(np.int64)
        return np.array(np.broadcast_arrays(planting.kind, x, y, width * height, luck))

    def _stand_apart(self, area: Area, small: Kinds, large: list[Ints]) -> None:
        """Add objects to an area, around any with footprints that an earlier stage left."""
        config, (rows, columns) = self.config, np.nonzero(small != NOTHING)
        kinds, x, y, size, luck = np.concatenate([np.zeros((5, 0), np.int64), *large], axis=1)
        won = apart(config, new_objects(config, kinds, x, y).select(np.lexsort((luck, size))))
        rest = new_objects(
            config, small[rows, columns].astype(np.int64), columns + area.x, rows + area.y
        )
        new = won.joined(clear_of(config, rest, *covered_tiles(config, won)[1:]))
        earlier = area.all_objects()
        earlier = earlier.select(footprint_sizes(config, earlier).prod(axis=0) > 1)
        area.stand(clear_of(config, new, *covered_tiles(config, earlier)[1:]), x[:0], y[:0])

    def describe_change(self, name: str, features: object) -> str:
        return f"its own rule scatters {name!r} here"
