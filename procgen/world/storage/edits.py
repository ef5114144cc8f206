"""The player's changes: kept by name, and so free of any one config."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.config.layout_cells import Cell
from procgen.config.model import Config
from procgen.units import Ints, Rect, Tile

BUCKET_SIDE = 32  # tiles, and the height of a band of rows: saves depend on that
MAX_RECENT = 8192  # edits that are kept in dicts, before they join the arrays
MAX_SPANS = 4096  # buckets whose place in the arrays is remembered


class Edit(NamedTuple):
    """All that has been done to one tile.

    Attributes:
        biome: The biome laid over the generated one.
        placed: The object put here.
        removed: The generated object taken away. One of another name may still appear.
        cleared: No generated object appears here, whatever its name.
        floor: The floor laid here. Empty text: none, whatever was generated.
        state: The values set on the placed object, as JSON.
        cell: The tile of a layout's own pictures that is built here. False: none is, whatever was
            generated, which a biome implies too.
    """

    biome: str | None = None
    placed: str | None = None
    removed: str | None = None
    cleared: bool = False
    floor: str | None = None
    state: str | None = None
    cell: Cell | Literal[False] | None = None


UNTOUCHED = Edit()


@lru_cache(maxsize=4096)
def _shared(edit: Edit) -> Edit:
    """One copy of each distinct edit, so that a million tiles do not hold a million tuples."""
    return edit


def _key(x: Any, y: Any) -> Any:
    """A tile's place in the order: by band of rows, then x, then y.

    That takes 82 bits. NumPy sorts and searches complex numbers by one part and then the other.
    """
    return y // BUCKET_SIDE + 1j * (x * BUCKET_SIDE + y % BUCKET_SIDE)


class Columns(NamedTuple):
    """Edits as arrays, at 32 bytes each however far apart they lie. Never changed in place."""

    keys: NDArray[np.complex128]
    edits: NDArray[np.object_]
    revisions: Ints  # of the world, when each was made

    @classmethod
    def of(cls, x: Any, y: Any, edits: Iterable[Edit], revisions: Any) -> Columns:
        """Gather sequences of one length."""
        keys = _key(np.asarray(x, np.int64), np.asarray(y, np.int64))
        edits = edits if isinstance(edits, np.ndarray) else np.fromiter(edits, object, len(keys))
        return cls(keys, edits, np.asarray(revisions, np.int64))

    @classmethod
    def joined(cls, parts: Iterable[Columns]) -> Columns:
        """All of some parts, in order. Of the edits of one tile, the last is kept."""
        whole = cls(*map(np.concatenate, zip(_NONE, *parts, strict=True)))
        order = whole.keys.argsort(kind="stable")  # which only merges what is in order already
        keys, is_last = whole.keys[order], np.ones(len(order), np.bool_)
        is_last[:-1] = keys[:-1] != keys[1:]
        return whole.select(order[is_last])

    def updated(self, others: Columns) -> Columns:
        """These, which are in order, with a few others added or put in their places."""
        others = Columns.joined([others])
        places = self.keys.searchsorted(others.keys)
        is_new = places == self.keys.searchsorted(others.keys, "right")
        new, old = others.select(is_new), others.select(~is_new)
        grown = Columns(*(np.insert(a, places[is_new], b) for a, b in zip(self, new, strict=True)))
        places = grown.keys.searchsorted(old.keys)
        grown.edits[places], grown.revisions[places] = old.edits, old.revisions
        return grown

    def select(self, which: Any) -> Columns:
        """Those picked by a mask, a slice or an index array."""
        return Columns(*(column[which] for column in self))

    def tiles(self) -> tuple[Ints, Ints]:
        """Each edit's x, and its y."""
        x, row = np.divmod(self.keys.imag.astype(np.int64), BUCKET_SIDE)
        return x, self.keys.real.astype(np.int64) * BUCKET_SIDE + row

    def items(self) -> Iterator[tuple[Tile, Edit]]:
        """Each tile with its edit."""
        x, y = self.tiles()
        return zip(zip(x.tolist(), y.tolist(), strict=True), self.edits.tolist(), strict=True)

    def on_samples(self, rect: Rect, step: int) -> Columns:
        """Those on a rectangle's samples. They must be in order."""
        bands = np.unique((rect.y + step * np.arange(rect.height)) // BUCKET_SIDE) * BUCKET_SIDE
        first = self.keys.searchsorted(_key(rect.x, bands))
        counts = self.keys.searchsorted(_key(rect.x + (rect.width - 1) * step + 1, bands)) - first
        near = self.select(
            np.arange(counts.sum()) + (first - counts.cumsum() + counts).repeat(counts)
        )
        x, y = near.tiles()
        is_sample = ((x - rect.x) % step == 0) & ((y - rect.y) % step == 0)
        return near.select(is_sample & rect.stretched(step).contains(x, y))


_NONE = Columns.of((), (), (), ())


class _Settled:
    """Columns that are in order, in which one tile is quick to look up. Safe from any thread.

    A NumPy search costs a microsecond a call, so it only finds a bucket's span, which is kept.
    """

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._places = columns.keys.imag.data
        self._spans: dict[Tile, list[int]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _Settled, (self.columns,)

    def get(self, bucket: Tile, x: int, y: int) -> Edit:
        """The edit of a tile in that bucket, or `UNTOUCHED`."""
        if not (span := self._spans.get(bucket)):
            if len(self._spans) >= MAX_SPANS:
                self._spans.clear()
            left, bottom = bucket[0] * BUCKET_SIDE, bucket[1] * BUCKET_SIDE
            ends = _key(left, bottom), _key(left + BUCKET_SIDE, bottom)
            span = self._spans[bucket] = self.columns.keys.searchsorted(ends).tolist()
        first, end = span
        if first < end:
            index = bisect_left(
                self._places, place := x * BUCKET_SIDE + y % BUCKET_SIDE, first, end
            )
            if index < end and self._places[index] == place:
                edit: Edit = self.columns.edits[index]
                return edit
        return UNTOUCHED


class Edits:
    """Each edited tile's `Edit`, and the revision that made it.

    The latest are in buckets, where one is quick to add. The rest are in sorted arrays, which are
    small. A tile that was reverted keeps an `UNTOUCHED` entry, so that the change can be exported.
    """

    def __init__(self, settled: Columns = _NONE) -> None:
        self._settled = _Settled(settled)
        self._settled_at = int(settled.revisions.max(initial=0))
        self._buckets: dict[Tile, dict[Tile, tuple[Edit, int]]] = {}
        self._recent = 0

    def get(self, x: int, y: int) -> Edit:
        """The tile's edit, or `UNTOUCHED`. This alone is safe while another thread puts one."""
        bucket = self._buckets.get(key := (x // BUCKET_SIDE, y // BUCKET_SIDE))
        if bucket and (found := bucket.get((x, y))):
            return found[0]
        return UNTOUCHED if self._settled.columns is _NONE else self._settled.get(key, x, y)

    def put(self, x: int, y: int, edit: Edit, revision: int) -> None:
        """Replace the tile's edit."""
        bucket = self._buckets.setdefault((x // BUCKET_SIDE, y // BUCKET_SIDE), {})
        self._recent += (tile := (x, y)) not in bucket
        bucket[tile] = edit if edit.state else _shared(edit), revision
        if self._recent > MAX_RECENT:
            self._settled, self._settled_at = _Settled(self.since(0)), revision  # first, for `get`
            self._buckets, self._recent = {}, 0

    def copy(self) -> Edits:
        """A copy that later edits do not reach."""
        twin = Edits()
        vars(twin).update(vars(self), _buckets={k: b.copy() for k, b in self._buckets.items()})
        return twin

    def since(self, revision: int) -> Columns:
        """The edits made after a revision, in order."""
        settled = self._settled.columns if revision < self._settled_at else _NONE
        if revision:
            settled = settled.select(settled.revisions > revision)
        buckets = self._buckets.values()
        rows = [t + last for bucket in buckets for t, last in bucket.items() if last[1] > revision]
        return settled.updated(Columns.of(*zip(*rows, strict=True))) if rows else settled

    def on_samples(self, rect: Rect, step: int = 1) -> list[tuple[Tile, Edit]]:
        """The edits on a rectangle's samples."""
        found: dict[Tile, Edit] = {}
        if len(self._settled.columns.keys):
            found.update(self._settled.columns.on_samples(rect, step).items())
        if not self._buckets:
            return list(found.items())
        columns, rows = _by_bucket(rect.x, rect.width, step), _by_bucket(rect.y, rect.height, step)
        few_keys = len(columns) * len(rows) < len(self._buckets)
        for key in product(columns, rows) if few_keys else self._buckets:
            bucket, xs, ys = self._buckets.get(key), columns.get(key[0]), rows.get(key[1])
            if not (bucket and xs and ys):
                continue
            if len(xs) * len(ys) < len(bucket):
                found |= {tile: bucket[tile][0] for tile in product(xs, ys) if tile in bucket}
            else:
                found |= {t: last[0] for t, last in bucket.items() if t[0] in xs and t[1] in ys}
        return list(found.items())

    def distinct(self) -> set[Edit]:
        """Each edit that any tile has."""
        return set(self.since(0).edits.tolist()) - {UNTOUCHED}

    def incompatibility(self, config: Config) -> str | None:
        """Why these edits cannot lie on ``config``, or None if they can."""
        distinct = self.distinct()
        biomes = {edit.biome for edit in distinct} - {biome.name for biome in config.biomes}
        objects = {name for edit in distinct for name in (edit.placed, edit.removed)}
        objects -= {rule.name for rule in config.objects}
        floors = {edit.floor or None for edit in distinct} - {one.name for one in config.floors}
        built = {edit.cell.structure if edit.cell else None for edit in distinct}
        built -= {rule.name for rule in config.structures}
        kinds = ("biome", biomes), ("floor", floors), ("object", objects), ("structure", built)
        gone = sorted(f"{kind} {name!r}" for kind, names in kinds for name in names - {None})
        if not gone:
            return None
        return (
            f"the edits use names that the config lacks: {', '.join(gone)}. Keep each in the "
            "config, with `natural: false` if it should no longer be generated"
        )


def _by_bucket(first: int, count: int, step: int) -> dict[int, range]:
    """The coordinates of a row or column of samples, grouped by bucket."""
    groups, end = {}, first + count * step
    while first < end:
        bucket = first // BUCKET_SIDE
        groups[bucket] = group = range(first, min(end, (bucket + 1) * BUCKET_SIDE), step)
        first = group[-1] + step
    return groups
