"""The player's changes: kept by name, and so free of any one config; and what they do to tiles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from procgen.config.model import Biome, Config
from procgen.terrain.area import Area, Objects, WorldObject
from procgen.units import Rect, Tile

BUCKET_SIDE = 32  # tiles


class Edit(NamedTuple):
    """All that has been done to one tile.

    Attributes:
        biome: The biome laid over the generated one.
        placed: The object put here.
        removed: The generated object taken away. One of another name may still appear.
        cleared: No generated object appears here, whatever its name.
    """

    biome: str | None = None
    placed: str | None = None
    removed: str | None = None
    cleared: bool = False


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
        kinds = ("biome", biomes), ("object", objects)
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


def footing(biome: Biome) -> Literal["water", "wall", "land"]:
    """The kind of ground. An object outlasts a change of biome only within one kind."""
    if biome.water:
        return "water"
    return "wall" if biome.solid else "land"


def uproots(edit: Edit, name: str, grew_on: Biome, stands_on: Biome) -> bool:
    """Whether an edit takes away the generated object called ``name``."""
    return edit.cleared or edit.removed == name or footing(grew_on) != footing(stands_on)


def overlaid(area: Area, edits: Sequence[tuple[Tile, Edit]]) -> Area:
    """A generated area with the edits on its samples. Arrays that do not change are shared."""
    if not edits:
        return area
    edited = _with_biomes(area, edits)
    placed = [WorldObject(edit.placed, *tile) for tile, edit in edits if edit.placed]
    survivors = _survivors(area, edited, dict(edits))
    if placed:
        survivors = survivors.joined(Objects.of(area.objects.names, placed))
    return replace(edited, objects=survivors)


def _with_biomes(area: Area, edits: Sequence[tuple[Tile, Edit]]) -> Area:
    numbers = {biome.name: number for number, biome in enumerate(area.config.biomes)}
    laid = [(x, y, numbers[edit.biome]) for (x, y), edit in edits if edit.biome]
    if not laid:
        return area
    x, y, new = np.array(laid, np.int64).T
    rows, columns = (y - area.y) // area.step, (x - area.x) // area.step
    biomes, flow = area.biomes.copy(), area.flow.copy()
    biomes[rows, columns] = new
    dry = np.array([not biome.water for biome in area.config.biomes])[new]
    flow[rows[dry], columns[dry]] = 0
    return replace(area, biomes=biomes, flow=flow)


def _survivors(generated: Area, edited: Area, edits: dict[Tile, Edit]) -> Objects:
    objects, biomes, step = generated.objects, generated.config.biomes, generated.step
    keep = np.ones(len(objects), np.bool_)
    for index, tile in enumerate(zip(objects.x.tolist(), objects.y.tolist(), strict=True)):
        if edit := edits.get(tile):
            sample = (tile[1] - generated.y) // step, (tile[0] - generated.x) // step
            grew_on, stands_on = biomes[generated.biomes[sample]], biomes[edited.biomes[sample]]
            keep[index] = not uproots(edit, objects.names[objects.kinds[index]], grew_on, stands_on)
    return objects.select(keep)
