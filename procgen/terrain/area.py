"""What generation returns: a rectangle of tiles, held as arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from procgen.config.keys import FrozenMap
from procgen.config.land import TIER
from procgen.config.layout_cells import CHANNEL
from procgen.config.model import Config, ObjectRule
from procgen.config.tiled.contents import FLOORED, SOLID
from procgen.locks import cached_property
from procgen.terrain.names import known_name
from procgen.terrain.objects import (
    NO_OBJECTS,
    NOTHING,
    Kinds,
    Objects,
    WorldObject,
    apart,
    clear_of,
    covered_tiles,
    new_objects,
    objects_on,
    reaching_in,
)
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

__all__ = ["NOTHING", "Area", "Kinds", "Objects", "WorldObject", "assemble", "objects_on"]

Array = TypeVar("Array", bound=np.ndarray)

Channels = Mapping[str, DTypeLike]
"""Declares arrays with a value for each tile: by name, the type of that value. Each starts as 0."""

CORE_CHANNELS: Channels = {"biomes": np.uint8, "flow": (np.float32, 2)}
FIELD_PREFIX = "field_"

FloorIds = NDArray[np.uint8]


class _Floors:
    """``Area.floors``, which is kept only if the config has floors."""

    def __set__(self, area: Area, floors: FloorIds | None) -> None:
        if area.config.floors:
            is_given = isinstance(floors, np.ndarray)
            vars(area)["floors"] = floors if is_given else np.zeros(area.biomes.shape, np.uint8)

    def __get__(self, area: Area | None, _: object = None) -> Any:
        if area is None or area.config.floors:
            return area and vars(area)["floors"]
        return area._like_biomes(np.zeros(area.biomes.shape, np.uint8))


@dataclass(frozen=True, eq=False)
class Area:
    """A rectangle of the world. Arrays are indexed ``[y, x]``, with row 0 the lowest y.

    Attributes:
        config: The config that it was generated from.
        x: The column of the lower-left sample.
        y: The row of the lower-left sample.
        step: Tiles from one sample to the next. Above 1 the area is an overview.
        biomes: Each sample's index into ``World.biomes``.
        fields: Each field's values, by name.
        flow: The current as ``[y, x, 2]``, in tiles a second; 0 outside rivers.
        objects: What stands here: `WorldObject` records, held as arrays.
        channels: The arrays that the game's own stages declare, by name. Any other is procgen's
            own, and may change.
        floors: For each sample 0, or 1 + an index into ``World.floors``.
        overhanging: The objects that begin to the south or west, and whose footprints reach in.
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
    floors: FloorIds = field(default=_Floors(), repr=False)  # type: ignore[arg-type]
    overhanging: Objects = field(default=NO_OBJECTS, repr=False)

    @classmethod
    def blank(cls, config: Config, rect: Rect, step: int, channels: Channels) -> Area:
        """An area with no fields and no objects, and with 0 in every channel."""
        declared = {**CORE_CHANNELS, **({CHANNEL: np.uint32} if config.layout_cells else {})}
        declared |= channels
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
    def tiers(self) -> BiomeIds:
        """Each sample's terrace, counted from 0; all 0 without cliffs."""
        tiers = self.fields[TIER] if self.config.cliffs else np.zeros(self.biomes.shape)
        return self._like_biomes(tiers.astype(np.uint8))

    @cached_property
    def solid(self) -> Bools:
        """Where a biome, an object or a Tiled layout stops a walker. A floor bridges water."""
        solid = np.array([biome.solid for biome in self.config.biomes]).take(self.biomes)
        if self.config.floors:
            wet = np.array([biome.water for biome in self.config.biomes]).take(self.biomes)
            solid &= ~wet | (self.floors == 0)
        return self._like_biomes(self._with_obstacles(solid))

    @property
    def floored(self) -> Bools:
        """Where a floor, or the ground of a Tiled layout, lies over the biome."""
        return (self.floors > 0) | self.layout_has(FLOORED)

    def layout_has(self, flag: int) -> Bools:
        """Where the tile of a Tiled layout has a bit such as ``SOLID``. For procgen's own use."""
        if CHANNEL not in self.channels or not self.channels[CHANNEL].any():
            return np.zeros(self.biomes.shape, np.bool_)
        return self.config.layout_cells.have(self.channels[CHANNEL], flag)

    def blocked_by(self, biomes: Sequence[bool]) -> Bools:
        """Where something solid stands, or there is a biome whose entry in ``biomes`` is true."""
        return self._with_obstacles(np.array(biomes).take(self.biomes))

    def covered_by(self, test: Callable[[ObjectRule], bool]) -> Bools:
        """The footprints of the objects whose rules, each in its object's state, pass a test."""
        covered, objects = np.zeros(self.biomes.shape, np.bool_), self.all_objects()
        if len(objects):
            rules = self.config.objects
            passes = np.array([test(rule) for rule in rules], np.bool_)[objects.kinds]
            for index in objects.states.nonzero()[0].tolist():
                passes[index] = test(rules[objects.kinds[index]].in_state(objects.states[index]))
            if self.config.overhang:
                _, x, y = covered_tiles(self.config, objects.select(passes))
                covered[self._samples_at(x, y)] = True
            else:
                x, y = objects.x[passes], objects.y[passes]
                covered[(y - self.y) // self.step, (x - self.x) // self.step] = True
        return covered

    @property
    def nbytes(self) -> int:
        """The memory that its `arrays` hold."""
        return sum(values.nbytes for values in self.arrays().values())

    def all_objects(self) -> Objects:
        """`objects` and `overhanging` together: everything that covers any tile here."""
        return self.objects.joined(self.overhanging) if len(self.overhanging) else self.objects

    def put(self, tiles: ArrayLike, **values: Any) -> None:
        """Set the biome, floor, object or channels of some tiles. Those outside are skipped.

        Args:
            tiles: A list or an array of them, such as a feature's ``path``.
            **values: A ``biome``'s name; a ``floor``'s or an ``object``'s name, or None to take it
                away; and a value for any of the `channels`. An object that is covered goes whole.
        """
        if not self.biomes.flags.writeable:
            raise ValueError("a chunk is read-only; change the world with set_biome and the like")
        x, y = np.floor(np.reshape(tiles, (-1, 2))).astype(np.int64).T
        at = self._samples_at(x, y)
        for key, value in values.items():
            if key == "biome":
                self.biomes[at] = self._number_of(value, key)
                if self.config.layout_cells:
                    self.channels[CHANNEL][at] = 0
            elif key == "floor":
                self.floors[at] = 0 if value is None else 1 + self._number_of(value, key)
            elif key == "object":
                self._put_objects(NOTHING if value is None else self._number_of(value, key), x, y)
            else:
                known = ["biome", "floor", "object", *self.channels]
                self.channels[known_name(key, known, "channel")][at] = value
        for derived in ("water", "depth", "solid"):
            vars(self).pop(derived, None)

    def stand(self, new: Objects, x: Ints, y: Ints) -> None:
        """Clear some tiles, and stand objects in place of all that they cover. For procgen."""
        if len(new):
            _, under_x, under_y = covered_tiles(self.config, new)
            x, y = np.concatenate([x, under_x]), np.concatenate([y, under_y])
        kept = clear_of(self.config, self.all_objects(), x, y)
        kept = kept.joined(apart(self.config, new)) if len(new) else kept
        vars(self).update(objects_for(self.config, self.rect, self.step, kept))

    def object_kinds(self) -> Kinds:
        """What stands on each sample, as a new array."""
        kinds, found = np.full(self.biomes.shape, NOTHING, np.int16), self.objects
        kinds[(found.y - self.y) // self.step, (found.x - self.x) // self.step] = found.kinds
        return kinds

    def set_objects(self, kinds: Kinds) -> None:
        """Replace the objects, in place. One that is new takes the place of all that it covers."""
        is_wide = self.config.overhang and self.step == 1
        if is_wide and not len(self.all_objects()):  # then only the new ones can be wide
            present = np.flatnonzero(np.bincount(kinds.ravel() - NOTHING)[1:])
            is_wide = any(self.config.objects[kind].footprint != (1, 1) for kind in present)
        samples = np.flatnonzero(kinds != (self.object_kinds() if is_wide else NOTHING))
        rows, columns = np.divmod(samples, self.width)
        x, y = columns * self.step + self.x, rows * self.step + self.y
        found = new_objects(self.config, kinds.take(samples).astype(np.int64), x, y)
        if is_wide:
            self.stand(found.select(found.kinds != NOTHING), x, y)
        else:
            object.__setattr__(self, "objects", found)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Every channel and field, the latter under ``FIELD_PREFIX`` and its name."""
        fields = {FIELD_PREFIX + name: values for name, values in self.fields.items()}
        floors = {"floors": self.floors} if self.config.floors else {}
        return {"biomes": self.biomes, "flow": self.flow, **floors, **fields, **self.channels}

    def mapped(self, change: Callable[[NDArray[Any]], NDArray[Any]], **others: Any) -> Area:
        """An area with each of the `arrays` changed by a function, and other members replaced."""
        fields = {name: change(values) for name, values in self.fields.items()}
        channels = FrozenMap((name, change(values)) for name, values in self.channels.items())
        biomes, flow = change(self.biomes), change(self.flow)
        others["floors"] = change(self.floors) if self.config.floors else None
        return replace(self, biomes=biomes, flow=flow, fields=fields, channels=channels, **others)

    def cropped(self, rect: Rect) -> Area:
        """A copy of the samples of ``rect``."""
        row, column = (rect.y - self.y) // self.step, (rect.x - self.x) // self.step
        part = slice(row, row + rect.height), slice(column, column + rect.width)
        objects = objects_for(self.config, rect, self.step, self.all_objects())
        return self.mapped(lambda values: values[part].copy(), x=rect.x, y=rect.y, **objects)

    def _with_obstacles(self, ground: Bools) -> Bools:
        if self.config.layout_cells:
            ground = (ground & ~self.layout_has(FLOORED)) | self.layout_has(SOLID)
        return np.asarray(ground | self.covered_by(lambda rule: rule.solid))

    def _number_of(self, name: str, kind: str) -> int:
        names = [rule.name for rule in getattr(self.config, f"{kind}s")]
        return names.index(known_name(name, names, kind, self.config))

    def _samples_at(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """The rows and columns of those tiles that are samples of the area."""
        if self.step == 1:
            inside = self.rect.contains(x, y)
            return y[inside] - self.y, x[inside] - self.x
        (columns, rows), between = np.divmod([x - self.x, y - self.y], self.step)
        inside = Rect(0, 0, self.width, self.height).contains(columns, rows) & ~between.any(axis=0)
        return rows[inside], columns[inside]

    def _put_objects(self, kind: int, x: Ints, y: Ints) -> None:
        if self.config.overhang and self.step == 1:
            near = self.rect.grown(2 * self.config.overhang).contains(x, y)
            x, y = x[near], y[near]
            if kind == NOTHING:
                self.stand(NO_OBJECTS, x, y)
            elif len(x):
                self.stand(new_objects(self.config, np.full(len(x), kind), x, y), x, y)
        else:
            kinds = self.object_kinds()
            kinds[self._samples_at(x, y)] = kind
            self.set_objects(kinds)

    def _like_biomes(self, array: Array) -> Array:
        """An array that is made on demand, read-only if the area is."""
        array.flags.writeable = self.biomes.flags.writeable
        return array


def objects_for(config: Config, rect: Rect, step: int, objects: Objects) -> dict[str, Any]:
    """The ``objects`` and ``overhanging`` of an area of samples, out of objects in order."""
    is_wide = step == 1 and config.overhang
    overhanging = reaching_in(config, objects, rect) if is_wide else NO_OBJECTS
    return {"objects": objects.within(rect.stretched(step)), "overhanging": overhanging}


def assemble(rect: Rect, parts: Iterable[Area], fields: Iterable[str] | None = None) -> Area:
    """A new area for ``rect``, copied from parts that cover it once and may reach past it."""
    first = next(parts := iter(parts))
    if fields is not None:
        first = replace(first, fields={name: first.fields[name] for name in fields})
    step, frame, objects = first.step, Rect(0, 0, rect.width, rect.height), []
    area = first.mapped(lambda old: np.empty((rect.height, rect.width, *old.shape[2:]), old.dtype))
    arrays = area.arrays()
    for part in chain([first], parts):
        place = Rect((part.x - rect.x) // step, (part.y - rect.y) // step, part.width, part.height)
        if shared := place.overlap(frame):
            target, source = shared.slices_in(frame), shared.slices_in(place)
            values = part.arrays()
            for name, array in arrays.items():
                array[target] = values[name][source]
            objects.append(part.all_objects())
    if not any(map(len, objects)):
        return replace(area, x=rect.x, y=rect.y, objects=objects[0], overhanging=NO_OBJECTS)
    if step > 1 or not area.config.overhang:
        return replace(area, x=rect.x, y=rect.y, objects=objects_on(rect.stretched(step), objects))
    found = Objects.joined(*objects)  # each part that a footprint touches has its object
    found = found.select(np.unique(found.y + 1j * found.x, return_index=True)[1])
    return replace(area, x=rect.x, y=rect.y, **objects_for(area.config, rect, step, found))
