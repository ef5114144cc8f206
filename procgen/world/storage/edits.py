"""The player's changes: kept by name, and so free of any one config."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from procgen.config.model import Config
from procgen.units import Rect, Tile

BUCKET_SIDE = 32  # tiles


class Edit(NamedTuple):
    """All that has been done to one tile.

    Attributes:
        biome: The biome laid over the generated one.
        placed: The object put here.
        removed: The generated object taken away. One of another name may still appear.
        cleared: No generated object appears here, whatever its name.
        floor: The floor laid here. Empty text: none, whatever was generated.
        state: The values set on the placed object, as JSON.
    """

    biome: str | None = None
    placed: str | None = None
    removed: str | None = None
    cleared: bool = False
    floor: str | None = None
    state: str | None = None


UNTOUCHED = Edit()


@lru_cache(maxsize=4096)
def _shared(edit: Edit) -> Edit:
    """One copy of each distinct edit, so that a million tiles do not hold a million tuples."""
    return edit


class Edits:
    """Each edited tile's `Edit`, in buckets so that a rectangle finds its own quickly."""

    def __init__(self, items: Iterable[tuple[Tile, Edit]] = ()) -> None:
        self._buckets: dict[Tile, dict[Tile, Edit]] = {}
        for tile, edit in items:
            self.put(*tile, edit)

    def __iter__(self) -> Iterator[tuple[Tile, Edit]]:
        for bucket in self._buckets.values():
            yield from bucket.items()

    def get(self, x: int, y: int) -> Edit:
        """The tile's edit, or `UNTOUCHED`."""
        bucket = self._buckets.get((x // BUCKET_SIDE, y // BUCKET_SIDE))
        return bucket.get((x, y), UNTOUCHED) if bucket else UNTOUCHED

    def put(self, x: int, y: int, edit: Edit) -> None:
        """Replace the tile's edit."""
        self._buckets.setdefault((x // BUCKET_SIDE, y // BUCKET_SIDE), {})[x, y] = _shared(edit)

    def copy(self) -> Edits:
        """A copy that later edits do not reach."""
        twin = Edits()
        twin._buckets = {key: bucket.copy() for key, bucket in self._buckets.items()}
        return twin

    def on_samples(self, rect: Rect, step: int = 1) -> list[tuple[Tile, Edit]]:
        """The edits on a rectangle's samples, at the cost of the fewer of the two."""
        if not self._buckets:
            return []
        columns, rows = _by_bucket(rect.x, rect.width, step), _by_bucket(rect.y, rect.height, step)
        few_keys = len(columns) * len(rows) < len(self._buckets)
        found: list[tuple[Tile, Edit]] = []
        for key in product(columns, rows) if few_keys else self._buckets:
            bucket, xs, ys = self._buckets.get(key), columns.get(key[0]), rows.get(key[1])
            if not (bucket and xs and ys):
                continue
            if len(xs) * len(ys) < len(bucket):
                found += [(tile, bucket[tile]) for tile in product(xs, ys) if tile in bucket]
            else:
                found += [item for item in bucket.items() if item[0][0] in xs and item[0][1] in ys]
        return found

    def incompatibility(self, config: Config) -> str | None:
        """Why these edits cannot lie on ``config``, or None if they can."""
        distinct: set[Edit] = set()
        for bucket in self._buckets.values():
            distinct.update(bucket.values())
        biomes = {edit.biome for edit in distinct} - {biome.name for biome in config.biomes}
        objects = {name for edit in distinct for name in (edit.placed, edit.removed)}
        objects -= {rule.name for rule in config.objects}
        floors = {edit.floor or None for edit in distinct} - {one.name for one in config.floors}
        kinds = ("biome", biomes), ("floor", floors), ("object", objects)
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
