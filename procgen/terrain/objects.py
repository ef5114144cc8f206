"""Objects as records and as arrays, and the tiles that their footprints cover."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.checks import whole
from procgen.config.model import Config
from procgen.units import Bools, Ints, Rect

Kinds = NDArray[np.int16]
"""For each tile, the index of the object on it in ``config.objects``, or ``NOTHING``."""
NOTHING = -1
_NO_STATES = np.zeros(0, np.uint8)


class WorldObject(NamedTuple):
    """One tree, rock or other thing, known by its name and its tile.

    Attributes:
        name: The name of its rule in ``objects``.
        x: Its tile's column. A footprint reaches east and north from that tile.
        y: Its tile's row.
    """

    name: str
    x: int
    y: int

    @property
    def tile(self) -> tuple[int, int]:
        """Its own tile, as (x, y)."""
        return self.x, self.y


@dataclass(frozen=True, eq=False)
class Objects:
    """The objects of an area: at most one to a tile, ordered by y and then x.

    Iterating or indexing gives `WorldObject` records. The arrays are there for work in bulk.

    Attributes:
        names: The name of each kind, in the order of ``config.objects``.
        kinds: Each object's index into ``names``.
        x: Each object's column, in world tiles.
        y: Each object's row.
        states: For each, 0, or 1 + the index of the entry of its rule's ``states`` that holds.
    """

    names: tuple[str, ...]
    kinds: Ints
    x: Ints
    y: Ints
    states: NDArray[np.uint8] = field(default_factory=lambda: _NO_STATES)

    def __post_init__(self) -> None:
        if len(self.states) != len(self.kinds):
            object.__setattr__(self, "states", np.zeros(len(self.kinds), np.uint8))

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
        x, y = self.x[which], self.y[which]
        return Objects(self.names, self.kinds[which], x, y, self.states[which])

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
        states = np.concatenate([part.states for part in parts])
        return Objects(self.names, kinds, x, y, states).select(np.lexsort((x, y)))


def objects_on(rect: Rect, parts: Iterable[Objects]) -> Objects:
    """The objects of one or more areas that stand on a rectangle of tiles, in order."""
    first, *rest = (part.within(rect) for part in parts)
    return first.joined(*rest) if rest else first


NO_OBJECTS = Objects((), *np.zeros((3, 0), np.int64))


def new_objects(config: Config, kinds: Ints, x: Ints, y: Ints) -> Objects:
    """Objects, given in order, each in the state that its rule starts it in."""
    names, states = tuple(rule.name for rule in config.objects), _NO_STATES
    if any(rule.states for rule in config.objects):
        states = np.array([r.state_index(r.state) for r in config.objects], np.uint8)[kinds]
    return Objects(names, kinds, x, y, states)


def footprint_sizes(config: Config, objects: Objects) -> Ints:
    """The objects' widths, and their heights."""
    sizes = np.array([rule.footprint for rule in config.objects], np.int64).reshape(-1, 2)
    return sizes.T.take(objects.kinds, axis=1)


def touching(config: Config, objects: Objects, rect: Rect) -> Objects:
    """Those whose footprints cover any tile of a rectangle."""
    near = objects.within(rect.grown(config.overhang))
    width, height = footprint_sizes(config, near)
    across = (near.x < rect.right) & (near.x + width > rect.x)
    return near.select(across & (near.y < rect.top) & (near.y + height > rect.y))


def reaching_in(config: Config, objects: Objects, rect: Rect) -> Objects:
    """Those that begin outside a rectangle, and whose footprints cover some of it."""
    is_wide = np.array([rule.footprint != (1, 1) for rule in config.objects]).take(objects.kinds)
    if not is_wide.any():
        return NO_OBJECTS
    near = touching(config, objects.select(is_wide), rect)
    return near.select(~rect.contains(near.x, near.y))


def covered_tiles(config: Config, objects: Objects) -> tuple[Ints, Ints, Ints]:
    """Every tile of every footprint: its object's index, its x and its y."""
    width, height = footprint_sizes(config, objects)
    counts = width * height
    if counts.sum() == len(objects):
        return np.arange(len(objects)), objects.x, objects.y
    owners = np.repeat(np.arange(len(objects)), counts)
    places = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    rows, columns = np.divmod(places, width[owners])
    return owners, objects.x[owners] + columns, objects.y[owners] + rows


def clear_of(config: Config, objects: Objects, x: Ints, y: Ints) -> Objects:
    """Those whose footprints cover none of some tiles."""
    if not (len(objects) and len(x)):
        return objects
    owners, under_x, under_y = covered_tiles(config, objects)
    hit = owners[is_among(under_x, under_y, x, y)]
    return objects.select(np.bincount(hit, minlength=len(objects)) == 0)


def is_among(x: Ints, y: Ints, other_x: Ints, other_y: Ints) -> Bools:
    """Which of some tiles, all of one area, are among others that may lie anywhere."""
    if not len(x):
        return np.zeros(0, np.bool_)
    box = Rect.covering(x.min(), y.min(), x.max(), y.max())
    near = box.contains(other_x, other_y)
    others = (other_y[near] - box.y) * box.width + (other_x[near] - box.x)
    return np.isin((y - box.y) * box.width + (x - box.x), others, kind="table")


def apart(config: Config, objects: Objects) -> Objects:
    """Those that no later one overlaps, whether or not that one is kept: so no chain forms."""
    if len(objects) < 2:
        return objects
    owners, x, y = covered_tiles(config, objects)
    order = np.lexsort((owners, x, y))
    hit = owners[order][:-1][(np.diff(x[order]) == 0) & (np.diff(y[order]) == 0)]
    return objects.select(np.bincount(hit, minlength=len(objects)) == 0)
