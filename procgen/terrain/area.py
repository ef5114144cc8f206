"""What generation returns: a rectangle of tiles, held as arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from procgen.checks import whole
from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.locks import cached_property
from procgen.terrain.names import known_name
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

Array = TypeVar("Array", bound=np.ndarray)

Channels = Mapping[str, DTypeLike]
"""Declares arrays with a value for each tile: by name, the type of that value. Each starts as 0."""

CORE_CHANNELS: Channels = {"biomes": np.uint8, "flow": (np.float32, 2)}
FIELD_PREFIX = "field_"

Kinds = NDArray[np.int16]
"""For each tile, the index of the object on it in ``config.objects``, or ``NOTHING``."""
NOTHING = -1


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
        channels: The arrays that the game's own stages declare, by name.
    """

    config: Config = field(repr=False)
    x: int
    y: int
    step: int
    biomes: BiomeIds = field(repr=False)
    fields: Mapping[str, Floats] = field(repr=False)
    flow: Floats = field(repr=False)
    objects: Objects = field(repr=False)
    channels: Mapping[str, NDArray[Any]] = field(default=FrozenMap(), repr=False)

    @classmethod
    def blank(cls, config: Config, rect: Rect, step: int, channels: Channels) -> Area:
        """An area with no fields and no objects, and with 0 in every channel."""
        declared = {**CORE_CHANNELS, **channels}
        made = {name: np.zeros((rect.height, rect.width), kind) for name, kind in declared.items()}
        biomes, flow, none = made.pop("biomes"), made.pop("flow"), np.zeros(0, np.int64)
        objects = Objects(tuple(rule.name for rule in config.objects), none, none, none)
        return cls(config, rect.x, rect.y, step, biomes, {}, flow, objects, made)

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

    def put(self, tiles: ArrayLike, **values: Any) -> None:
        """Write to those of some (x, y) tiles that are in the area, and pass over the rest.

        Args:
            tiles: A list or an array of them, such as a feature's ``path``.
            **values: A ``biome``'s name; an ``object``'s name, or None to take it away; and a
                value for any of the `channels`.
        """
        if not self.biomes.flags.writeable:
            raise ValueError("a chunk is read-only; change the world with set_biome and the like")
        offsets = np.floor(np.reshape(tiles, (-1, 2))).astype(np.int64) - (self.x, self.y)
        (columns, rows), between = np.divmod(offsets.T, self.step)
        inside = Rect(0, 0, self.width, self.height).contains(columns, rows) & ~between.any(axis=0)
        at = rows[inside], columns[inside]
        for key, value in values.items():
            if key == "biome":
                names = [biome.name for biome in self.config.biomes]
                self.biomes[at] = names.index(known_name(value, names, key, self.config))
            elif key == "object":
                kinds, names = self.object_kinds(), list(self.objects.names)
                name = None if value is None else known_name(value, names, key, self.config)
                kinds[at] = NOTHING if name is None else names.index(name)
                self.set_objects(kinds)
            else:
                known = ["biome", "object", *self.channels]
                self.channels[known_name(key, known, "channel")][at] = value
        for derived in ("water", "depth", "solid"):
            vars(self).pop(derived, None)

    def object_kinds(self) -> Kinds:
        """What stands on each sample, as a new array."""
        kinds, found = np.full(self.biomes.shape, NOTHING, np.int16), self.objects
        kinds[(found.y - self.y) // self.step, (found.x - self.x) // self.step] = found.kinds
        return kinds

    def set_objects(self, kinds: Kinds) -> None:
        """Replace the objects, in place."""
        samples = np.flatnonzero(kinds != NOTHING)
        rows, columns = np.divmod(samples, self.width)
        x, y = columns * self.step + self.x, rows * self.step + self.y
        found = Objects(self.objects.names, kinds.take(samples).astype(np.int64), x, y)
        object.__setattr__(self, "objects", found)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Every channel and field, the latter under ``FIELD_PREFIX`` and its name."""
        fields = {FIELD_PREFIX + name: values for name, values in self.fields.items()}
        return {"biomes": self.biomes, "flow": self.flow, **fields, **self.channels}

    def mapped(self, change: Callable[[NDArray[Any]], NDArray[Any]], **others: Any) -> Area:
        """An area with each of the `arrays` changed by a function, and other members replaced."""
        fields = {name: change(values) for name, values in self.fields.items()}
        channels = FrozenMap((name, change(values)) for name, values in self.channels.items())
        biomes, flow = change(self.biomes), change(self.flow)
        return replace(self, biomes=biomes, flow=flow, fields=fields, channels=channels, **others)

    def cropped(self, rect: Rect) -> Area:
        """A copy of the samples of ``rect``."""
        row, column = (rect.y - self.y) // self.step, (rect.x - self.x) // self.step
        part = slice(row, row + rect.height), slice(column, column + rect.width)
        objects = self.objects.within(rect.stretched(self.step))
        return self.mapped(lambda values: values[part].copy(), x=rect.x, y=rect.y, objects=objects)

    def _like_biomes(self, array: Array) -> Array:
        """An array that is made on demand, read-only if the area is."""
        array.flags.writeable = self.biomes.flags.writeable
        return array


def assemble(rect: Rect, parts: Iterable[Area]) -> Area:
    """A new area for ``rect``, copied from parts that cover it once and may reach past it."""
    first = next(parts := iter(parts))
    step, frame, objects = first.step, Rect(0, 0, rect.width, rect.height), []
    area = first.mapped(lambda old: np.empty((rect.height, rect.width, *old.shape[2:]), old.dtype))
    arrays = area.arrays()
    for part in chain([first], parts):
        place = Rect((part.x - rect.x) // step, (part.y - rect.y) // step, part.width, part.height)
        if shared := place.overlap(frame):
            target, source = shared.slices_in(frame), shared.slices_in(place)
            for name, values in part.arrays().items():
                arrays[name][target] = values[source]
            objects.append(part.objects)
    return replace(area, x=rect.x, y=rect.y, objects=objects_on(rect.stretched(step), objects))
