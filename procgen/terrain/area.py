"""What generation returns: a rectangle of tiles, held as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from procgen.checks import whole
from procgen.config.model import Config
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

Layer = TypeVar("Layer", bound=np.ndarray)


class WorldObject(NamedTuple):
    """One tree, rock or other thing, known by its name and its tile.

    Attributes:
        name: The name of its rule in ``objects``.
        x: Its tile's column.
        y: Its tile's row.
    """

    name: str
    x: int
    y: int


@dataclass(frozen=True, eq=False)
class Objects:
    """The objects of an area: at most one to a tile, ordered by y and then x.

    Iterating or indexing gives `WorldObject` records. The arrays are there for work in bulk.

    Attributes:
        names: The name of each kind, in the order of ``config.objects``.
        kinds: Each object's index into ``names``.
        x: Each object's column, in world tiles.
        y: Each object's row.
    """

    names: tuple[str, ...]
    kinds: Ints
    x: Ints
    y: Ints

    @classmethod
    def of(cls, names: tuple[str, ...], records: Iterable[WorldObject] = ()) -> Objects:
        """Gather records, which must stand on different tiles."""
        rows = [(names.index(name), x, y) for name, x, y in records]
        kinds, x, y = np.array(rows, np.int64).reshape(-1, 3).T
        return cls(names, kinds, x, y).joined()

    def __len__(self) -> int:
        return len(self.kinds)

    def __iter__(self) -> Iterator[WorldObject]:
        for kind, x, y in zip(self.kinds.tolist(), self.x.tolist(), self.y.tolist(), strict=True):
            yield WorldObject(self.names[kind], x, y)

    def __getitem__(self, index: int) -> WorldObject:
        index = whole("index", index)
        return WorldObject(self.names[self.kinds[index]], int(self.x[index]), int(self.y[index]))

    def select(self, which: Bools | Ints) -> Objects:
        """Those picked by a mask or an index array."""
        return Objects(self.names, self.kinds[which], self.x[which], self.y[which])

    def within(self, rect: Rect) -> Objects:
        """Those on a rectangle of tiles."""
        first, last = self.y.searchsorted((rect.y, rect.top))
        x = self.x[first:last]
        return self.select(((x >= rect.x) & (x < rect.right)).nonzero()[0] + first)

    def joined(self, *others: Objects) -> Objects:
        """These and the others together, in order."""
        parts = (self, *others)
        x, y = np.concatenate([p.x for p in parts]), np.concatenate([p.y for p in parts])
        kinds = np.concatenate([part.kinds for part in parts])
        return Objects(self.names, kinds, x, y).select(np.lexsort((x, y)))


def objects_on(rect: Rect, parts: Iterable[Objects]) -> Objects:
    """The objects of one or more areas that stand on a rectangle of tiles, in order."""
    first, *rest = (part.within(rect) for part in parts)
    return first.joined(*rest) if rest else first


@dataclass(frozen=True, eq=False)
class Area:
    """A rectangle of the world. Arrays are indexed ``[y, x]``, with row 0 the lowest y.

    Attributes:
        config: The rules that it was made by.
        x: The column of the lower-left sample.
        y: The row of the lower-left sample.
        step: Tiles from one sample to the next. Above 1 the area is an overview.
        biomes: Each sample's index into ``World.biomes``.
        fields: Each field's values, by name.
        flow: The current as ``[y, x, 2]``, in tiles a second; 0 outside rivers.
        objects: What stands here: `WorldObject` records, held as arrays.
    """

    config: Config = field(repr=False)
    x: int
    y: int
    step: int
    biomes: BiomeIds = field(repr=False)
    fields: Mapping[str, Floats] = field(repr=False)
    flow: Floats = field(repr=False)
    objects: Objects = field(repr=False)

    @property
    def width(self) -> int:
        """Samples in a row."""
        return int(self.biomes.shape[1])

    @property
    def height(self) -> int:
        """Samples in a column."""
        return int(self.biomes.shape[0])

    @property
    def rect(self) -> Rect:
        """The lower-left tile, and the size in samples."""
        return Rect(self.x, self.y, self.width, self.height)

    @cached_property
    def water(self) -> Bools:
        """Where the biome is water."""
        water = np.array([biome.water for biome in self.config.biomes])
        return self._like_biomes(water.take(self.biomes))

    @cached_property
    def depth(self) -> Floats:
        """The water's depth, 0..1; 0 on land."""
        depths = [biome.depth if biome.water else 0 for biome in self.config.biomes]
        return self._like_biomes(np.array(depths, np.float32).take(self.biomes))

    @cached_property
    def solid(self) -> Bools:
        """Where a solid biome or a solid object stops a walker."""
        return self._like_biomes(self.blocked_by([biome.solid for biome in self.config.biomes]))

    def blocked_by(self, biomes: Sequence[bool]) -> Bools:
        """Where there is a solid object, or a biome whose entry in ``biomes`` is true."""
        solid = np.array(biomes).take(self.biomes)
        if len(self.objects):
            is_solid = np.array([rule.solid for rule in self.config.objects])
            blocking = self.objects.select(is_solid[self.objects.kinds])
            solid[(blocking.y - self.y) // self.step, (blocking.x - self.x) // self.step] = True
        return solid

    def cropped(self, rect: Rect) -> Area:
        """A copy of the part inside ``rect``, for an area whose step is 1."""
        part = rect.slices_in(self.rect)
        return replace(
            self,
            x=rect.x,
            y=rect.y,
            biomes=self.biomes[part].copy(),
            fields={name: values[part].copy() for name, values in self.fields.items()},
            flow=self.flow[part].copy(),
            objects=self.objects.within(rect),
        )

    def _like_biomes(self, layer: Layer) -> Layer:
        """A layer that is made on demand, read-only if the area is."""
        layer.flags.writeable = self.biomes.flags.writeable
        return layer
