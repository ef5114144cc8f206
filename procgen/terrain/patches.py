"""Patches: a field that is 1 in the middle of each, and falls to 0 at its ragged edge.

Each square of a grid has one hashed center, which is kept if the ground there suits it. That is the
ground as it would be with no patches at all, so biomes and other fields are free to read them.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from procgen.config.fields import PatchField
from procgen.config.formula import Formula
from procgen.config.keys import FrozenMap
from procgen.config.model import Config, Placed
from procgen.kernels.hashing import hash2, remix
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.terrain.fields import Fields, NoiseMemo
from procgen.terrain.guards import FieldHook
from procgen.terrain.plans import Steps
from procgen.terrain.stages.objects import suitable_biomes
from procgen.terrain.thresholds import Thresholds
from procgen.units import Bools, Doubles, Floats, Ints, Rect

_BLOCK_TILES = 1024  # about the side of a block of squares whose ground is judged together
_KEPT_BYTES = 2**18  # of blocks, for each field
_FEW_SQUARES = 64  # under a grid, up to which its patches are drawn one by one


class Ground:
    """The fields and thresholds of a world without its patches."""

    def __init__(
        self, config: Config, seed: int | str, external: Mapping[str, FieldHook], memo: NoiseMemo
    ) -> None:
        none = {n: Formula("0") for n, f in config.fields.items() if isinstance(f, PatchField)}
        self.config = replace(config, fields=FrozenMap({**config.fields, **none}))
        self.fields = Fields(self.config, seed, external, memo)
        self.thresholds = Thresholds(self.config, self.fields)


class Sites(NamedTuple):
    """Patches, as arrays with a row for each."""

    x: Ints
    y: Ints
    radius: Doubles

    def select(self, which: Ints | Bools) -> "Sites":
        """Those picked by a mask or an index array."""
        return Sites(self.x[which], self.y[which], self.radius[which])


class Patches:
    """One field of patches.

    Attributes:
        rule: The ground that a center needs.
        homes: For each biome, whether a center may be on it.
    """

    def __init__(self, name: str, field: PatchField, key: int, ground: Ground) -> None:
        self.field, self._key, self._ground = field, key, ground
        bounds = {"above": field.above, "below": field.below}
        self.rule = Placed(name=name, biomes=field.biomes, when=field.when, **bounds)  # type: ignore[arg-type]
        self.homes = suitable_biomes(ground.config, self.rule)
        rules = self.rule, *ground.config.biomes
        self._needed = {"elevation", *(name for rule in rules for name, _ in rule.conditions)}
        self._reach = self.reach_of(field.radii[1])
        self._edge = Noise(key, scale=sum(field.radii) * 0.7, octaves=3, gain=0.55)
        self._block = min(max(_BLOCK_TILES // field.spacing, 8), 48)
        self._blocks: LruCache[tuple[int, int], Sites]
        self._blocks = LruCache(_KEPT_BYTES, lambda sites: 600 + 3 * sites.x.nbytes)

    def reach_of(self, radius: float) -> int:
        """How many tiles from its center a patch of this radius can cover."""
        return int(radius * (1 + self.field.ragged))

    def near(self, rect: Rect) -> Steps[Sites]:
        """The patches whose centers are within reach of a rectangle."""
        around, side = rect.grown(self._reach), self._block * self.field.spacing
        # The origin is in the middle of a block, so that a game's first screen needs only one.
        shift = self._block // 2 * self.field.spacing
        blocks = around._replace(x=around.x + shift, y=around.y + shift).in_units_of(side)
        found = []
        for block in blocks.points():
            if (sites := self._blocks.get(block)) is None:
                x, y = (np.arange(self._block) + n * self._block - self._block // 2 for n in block)
                sites, is_tried = self._candidates(*(a.ravel() for a in np.meshgrid(x, y)))
                sites = sites.select(is_tried)
                self._blocks[block] = sites = sites.select((yield from self._suits(sites)))
            found.append(sites.select(around.contains(sites.x, sites.y)))
        return (
            found[0] if len(found) == 1 else Sites(*map(np.concatenate, zip(*found, strict=True)))
        )

    def steps(self, x: Ints, y: Ints, _: object) -> Steps[Floats]:
        """The field at some tiles."""
        values = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.float32)
        if not values.size:
            return values
        rect = Rect.covering(x.min(), y.min(), x.max(), y.max())
        squares = rect.in_units_of(self.field.spacing)
        is_grid = x.shape == (1, x.size) and y.shape == (y.size, 1)
        if is_grid and squares.width * squares.height <= _FEW_SQUARES:
            sites = yield from self.near(rect)
            if not len(sites.x):
                return values
            across = np.abs(x - sites.x[:, None, None]) <= self._reach
            up = np.abs(y - sites.y[:, None, None]) <= self._reach
            owners, tiles = np.divmod(np.flatnonzero(across & up), values.size)
            rows, columns = np.divmod(tiles, x.size)
            x, y, sites = x.take(columns), y.take(rows), sites.select(owners)
        else:
            x, y = (axis.ravel() for axis in np.broadcast_arrays(x, y))
            tiles, sites = yield from self._reaching(x, y)
            x, y = x[tiles], y[tiles]
        if len(tiles):
            np.maximum.at(values.reshape(-1), tiles, self._richness(x, y, sites))
        return values

    def _richness(self, x: Ints, y: Ints, sites: Sites) -> Floats:
        """``1 − (distance / edge)²`` at each tile, for the patch in its row of ``sites``."""
        swing = self._edge.at(x, y).astype(np.float64) * 2 - 1
        edge = np.maximum(sites.radius * (1 + self.field.ragged * swing), 0.5)
        dx, dy = x - sites.x, y - sites.y
        return np.asarray(np.maximum(1 - (dx * dx + dy * dy) / (edge * edge), 0), np.float32)

    def _reaching(self, x: Ints, y: Ints) -> Steps[tuple[Ints, Sites]]:
        """Each pair of a tile, by its index, and a patch within reach. A tile is near 4 squares."""
        spacing, reach = self.field.spacing, self._reach
        tiles, column, row = np.arange(len(x)), (x - reach) // spacing, (y - reach) // spacing
        for axis in range(2):
            tile, square = (x, y)[axis][tiles], (column, row)[axis]
            also = np.flatnonzero(tile + reach >= (square + 1) * spacing)
            column, row = (
                np.append(column, column[also] + 1 - axis),
                np.append(row, row[also] + axis),
            )
            tiles = np.append(tiles, tiles[also])
        sites, is_near = self._candidates(column, row)
        is_near &= (np.abs(x[tiles] - sites.x) <= reach) & (np.abs(y[tiles] - sites.y) <= reach)
        tiles, sites = tiles[is_near], sites.select(is_near)
        _, first, same = np.unique(sites.x + 1j * sites.y, return_index=True, return_inverse=True)
        suits = (yield from self._suits(sites.select(first)))[same]
        return tiles[suits], sites.select(suits)

    def _candidates(self, column: Ints, row: Ints) -> tuple[Sites, Bools]:
        """The site in each square, and whether ``density`` lets it try."""
        place, spacing = hash2(self._key, column, row), self.field.spacing
        luck, (least, most) = remix(place), self.field.radii
        # Centers keep to the middle three quarters of a square, and so apart from each other.
        x, y = (
            index * spacing + ((2**15 + 3 * bits.astype(np.int64)) * spacing >> 18)
            for index, bits in ((column, place >> 16), (row, place & 0xFFFF))
        )
        radius = np.minimum(least + (most - least) * ((luck >> 4 & 0xFF) / 255), most)
        return Sites(x, y, radius), (luck >> 12) < self.field.density * 2**20

    def _suits(self, sites: Sites) -> Steps[Bools]:
        if not len(sites.x):
            return np.zeros(0, np.bool_)
        thresholds = self._ground.thresholds
        fields = yield from self._ground.fields.steps_at(sites.x, sites.y, self._needed)
        return self.homes[thresholds.biomes(fields)] & thresholds.holds(self.rule, fields)
