"""Patches: a field that is 1 in the middle of each, and falls to 0 at its ragged edge.

Each square of a grid has one hashed center, which is kept if the ground there suits it. That is the
ground as it would be with no patches at all, so biomes and other fields are free to read them.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from procgen.config.fields import PatchField
from procgen.config.formula import Formula
from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.config.structures import Placed
from procgen.kernels.hashing import hash2, remix
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.terrain.fields import Fields, NoiseMemo
from procgen.terrain.guards import FieldHook
from procgen.terrain.plans import Steps
from procgen.terrain.stages.objects import suitable_biomes
from procgen.terrain.thresholds import Thresholds
from procgen.units import Bools, Doubles, Floats, Ints, Rect, Tile

_BLOCK_TILES = 1024  # about the side of a block of squares whose ground is judged together
_KEPT_SITES = 2048  # for each field: about half a megabyte
_FEW_SQUARES = 64  # under a grid, up to which its patches are drawn one by one

Site = tuple[int, int, float]  # a center and a radius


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
        self.rule = Placed(
            name=name, biomes=field.biomes, above=field.above, below=field.below, when=field.when
        )
        self.homes = suitable_biomes(ground.config, self.rule)
        self._needed = ground.thresholds.fields_for(self.rule)
        self._reach = self.reach_of(field.radii[1])
        self._edge = Noise(key, scale=sum(field.radii) * 0.7, octaves=3, gain=0.55)
        self._block = min(max(_BLOCK_TILES // field.spacing, 8), 24)
        self._blocks: LruCache[Tile, dict[Tile, Site]]
        self._blocks = LruCache(_KEPT_SITES, lambda sites: 2 + len(sites), fewest=4)

    def reach_of(self, radius: float) -> int:
        """How many tiles from its center a patch of this radius can cover."""
        return int(radius * (1 + self.field.roughness))

    def near(self, rect: Rect) -> Steps[list[Site]]:
        """The patches whose centers are within reach of a rectangle, square by square."""
        around, found = rect.grown(self._reach), []
        for column, row in around.in_units_of(self.field.spacing).points():
            # The origin is in the middle of a block, so that a game's first screen needs only one.
            half = self._block // 2
            corner = column - (column + half) % self._block, row - (row + half) % self._block
            if (block := self._blocks.get(corner)) is None:
                self._blocks[corner] = block = yield from self._sites_from(*corner)
            if (site := block.get((column, row))) and around.contains(*site[:2]):
                found.append(site)
        return found

    def _sites_from(self, left: int, bottom: int) -> Steps[dict[Tile, Site]]:
        """The patches of a block, by their squares."""
        rows, columns = np.divmod(np.arange(self._block**2), self._block)
        sites, is_tried = self._candidates(columns + left, rows + bottom)
        sites, spacing = sites.select(is_tried), self.field.spacing
        kept = zip(
            *(a.tolist() for a in sites.select((yield from self._suits(sites)))), strict=True
        )
        return {(x // spacing, y // spacing): (x, y, radius) for x, y, radius in kept}

    def steps_on_grid(self, x: Ints, y: Ints, rect: Rect, step: int) -> Steps[Floats]:
        """`steps`, for the row ``x`` and the column ``y`` of a grid's samples."""
        squares = rect.stretched(step).in_units_of(self.field.spacing)
        if not 0 < squares.width * squares.height <= _FEW_SQUARES:
            return (yield from self.steps(x, y))
        values = np.zeros((rect.height, rect.width), np.float32)
        for site in (yield from self.near(rect.stretched(step))):
            reach = self.reach_of(site[2])
            columns, rows = (
                slice(
                    max(-((start - middle + reach) // step), 0),
                    max((middle + reach - start) // step + 1, 0),
                )
                for start, middle in zip(rect[:2], site[:2], strict=True)
            )
            if (part := values[rows, columns]).size:
                xs, ys = x[:, columns], y[rows]
                edge = self._edge.grid(xs.item(0), ys.item(0), xs.size, ys.size, step)
                np.maximum(part, self._richness(xs, ys, edge, *site), out=part)
        return values

    def steps(self, x: Ints, y: Ints, _: object = None) -> Steps[Floats]:
        """The field at some tiles."""
        values = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.float32)
        x, y = (axis.ravel() for axis in np.broadcast_arrays(x, y))
        tiles, sites = yield from self._reaching(x, y)
        if len(tiles):
            x, y = x[tiles], y[tiles]
            richness = self._richness(x, y, self._edge.at(x, y), *sites)
            np.maximum.at(values.reshape(-1), tiles, richness)
        return values

    def _richness(self, x: Ints, y: Ints, noise: Floats, *site: Any) -> Floats:
        """``1 − (distance / edge)²`` at each tile, for one site or for one each."""
        dx, dy, swing = x - site[0], y - site[1], noise.astype(np.float64) * 2 - 1
        edge = np.maximum(site[2] * (1 + self.field.roughness * swing), 0.5)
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
