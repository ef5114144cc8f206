"""Paths over a world: at once, spread over frames, or from everywhere to one goal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from procgen.checks import at_least_zero, in_range
from procgen.kernels import paths_math as pm
from procgen.locks import new_lock
from procgen.lru import LruCache
from procgen.terrain import Area
from procgen.terrain.paths.ground import PACE, Ground, Squares
from procgen.terrain.paths.route import goals_for, route
from procgen.terrain.paths.search import BLOCK, Answer, Block, Search
from procgen.terrain.plans import Steps, finish
from procgen.units import WORLD, Point, Rect, Tile, checked_tile, square, tile_at
from procgen.world.storage.changes import ChangeLog
from procgen.world.storage.tiles import Tiles

T = TypeVar("T")

MAX_FIELD_RADIUS = 512  # tiles
BLOCKS_KEPT = 512  # of about 16 KiB each


class _KeptSquares:
    """The squares of ground that searches have read, for as long as no edit touches them."""

    def __init__(self, revision: int) -> None:
        self.squares: LruCache[tuple[Squares, Tile], tuple[Any]] = LruCache(BLOCKS_KEPT)
        self.kinds: set[Squares] = set()
        self.revision = revision
        self.lock = new_lock()

    def catch_up(self, log: ChangeLog) -> int:
        """Forget what has been edited. Returns the revision for which the rest is right."""
        with self.lock:
            if (revision := log.revision) != self.revision:
                changes, self.revision = log.since(self.revision), revision
                if changes is None or any(max(rect[2:]) > 4 * BLOCK for rect in changes):
                    self.squares.clear()
                    return revision
                for kind in self.kinds:
                    for rect in {rect.grown(kind.reach).in_units_of(kind.side) for rect in changes}:
                        for key in rect.points():
                            self.squares.pop((kind, key))
            return revision


_kept: WeakKeyDictionary[Tiles, _KeptSquares] = WeakKeyDictionary()  # so a reload drops them


class WorldSource:
    """A world under its present config, as the `PathSource` of a search."""

    bounds = WORLD

    def __init__(self, tiles: Tiles, log: ChangeLog) -> None:
        self.config, self.tiles, self.log = tiles.config, tiles, log
        self._kept = _kept.get(tiles) or _kept.setdefault(tiles, _KeptSquares(log.revision))

    def reading(self, rect: Rect, once: bool) -> Steps[Area]:
        """See `PathSource`."""
        if once:
            return self.tiles.edited((yield from self.tiles.terrain.generating(rect)))
        if self.tiles.cache.suits(rect):
            yield from self.tiles.cache.prepare(rect)
        return self.tiles.area(rect)

    def recall(self, kind: Squares, key: Tile, make: Callable[[Rect], Steps[T]]) -> Steps[T]:
        """See `PathSource`."""
        kept = self._kept
        revision = kept.catch_up(self.log)
        if found := kept.squares.get((kind, key)):
            return cast(T, found[0])
        made = yield from make(square(*key, kind.side))
        with kept.lock:
            if kept.revision == revision:  # else an edit to it may have been passed over
                kept.kinds.add(kind)
                kept.squares[kind, key] = (made,)
        return made

    def target(self, goal: Tile, beside: bool) -> Rect:
        """The goal's tile; or to walk up to, the whole of any object that covers it."""
        if beside and self.config.overhang and (record := self.tiles.object_at(*goal)):
            return self.tiles.footprint(*record)
        return Rect(*goal, 1, 1)


Grounds = Callable[[], Ground[WorldSource]]
"""Gives the world as it is now, for one mover."""


def _touches(changes: Sequence[Rect] | None, seen: Sequence[Rect]) -> bool:
    return changes is None or any(change.overlap(rect) for change in changes for rect in seen)


class PathSearch:
    """A search for one path, which runs only when it is told to. `World.search_path` makes one.

    A path that it finds is open at that moment, whatever was edited while it ran.

    Attributes:
        status: "searching", and then "found", "no way", or "gave up" if it reached its limit.
        path: The tiles, both ends included, once they are found; else None.
    """

    def __init__(self, grounds: Grounds, start: Tile, goal: Tile, beside: bool, limit: int) -> None:
        self.status: Literal["searching", "found", "no way", "gave up"] = "searching"
        self.path: list[Tile] | None = None
        self._arguments = grounds, start, goal, beside, limit
        self._steps: Steps[Answer] | None = None
        grounds()  # a bad mover or size is refused now

    def advance(self, seconds: float = 0.002) -> bool:
        """Search for about this many seconds. Returns True once the search is over."""
        deadline = time.perf_counter() + at_least_zero("seconds", seconds)
        while self.status == "searching":
            # Taken out while it runs: a generator that raised is spent, and must start again.
            steps, self._steps = self._steps or _searching(*self._arguments), None
            try:
                next(steps)
                self._steps = steps
            except StopIteration as stop:
                self.status, self.path = stop.value
            if time.perf_counter() >= deadline:
                break
        return self.status != "searching"

    def finish(self) -> list[Tile] | None:
        """Run the search to its end, and return `path`."""
        self.advance(sys.float_info.max)
        return self.path

    def __repr__(self) -> str:
        return f"<PathSearch from {self._arguments[1]} to {self._arguments[2]}: {self.status}>"


def _searching(
    grounds: Grounds, start: Tile, goal: Tile, beside: bool, limit: int
) -> Steps[Answer]:
    has_failed = False
    while True:
        ground = grounds()
        source, revision = ground.source, ground.source.log.revision
        answer = yield from route(ground, start, source.target(goal, beside), beside, limit)
        if not _touches(source.log.since(revision), ground.seen):
            return answer
        if finish(_is_open(grounds(), answer.path)) if answer.path else has_failed:
            return answer
        has_failed = not answer.path  # one more try, so that a stream of edits cannot keep it busy


def _is_open(ground: Ground[WorldSource], path: list[Tile]) -> Steps[bool]:
    corners = [tile for (x, y), (u, v) in pairwise(path) for tile in ((x, v), (u, y))]
    for tile in {*path, *corners}:
        if not (yield from ground.is_open(*tile)):
            return False
    return True


class DistanceField:
    """The quickest paths to one goal from all tiles near it. `World.distance_field` makes one.

    It is worked out only as far as it is asked about, and again after an edit nearby or a new
    `goal`. Use it from one thread at a time.
    """

    def __init__(self, grounds: Grounds, goal: Tile, beside: bool, radius: int) -> None:
        self._grounds, self._goal, self._beside = grounds, goal, beside
        self._radius = in_range("radius", radius, 1, MAX_FIELD_RADIUS)
        self.refresh()

    @property
    def goal(self) -> Tile:
        """The tile that all paths lead to. Settable; setting the same tile again costs nothing."""
        return self._goal

    @goal.setter
    def goal(self, point: Point) -> None:
        if (tile := checked_tile("goal", point)) != self._goal:
            self._goal = tile
            self.refresh()

    def next_step(self, x: float, y: float) -> Tile | None:
        """The next tile from a point; its own tile at the goal, and None if there is no path."""
        tile = tile_at(x, y)
        return self._reaching(*tile).step_back(*tile)

    def distance(self, x: float, y: float) -> float | None:
        """The travel time from a point, in tiles at speed 1; None if there is no path."""
        tile = tile_at(x, y)
        taken = self._reaching(*tile).time_to(*tile)
        return None if taken is None else taken / (2 * pm.SIDE * PACE)

    def path(self, x: float, y: float) -> list[Tile] | None:
        """The whole path from the tile under a point, as `World.find_path` gives it."""
        tile = tile_at(x, y)
        search = self._reaching(*tile)
        return None if search.time_to(*tile) is None else search.way_back(*tile)

    def refresh(self) -> None:
        """Recompute the field. Call it if a ``mover`` function now gives different answers."""
        self._ground = self._grounds()
        self._revision = self._ground.source.log.revision
        self._bounds = Rect.around(*self._goal, self._radius)
        self._search: Search | None = None
        self._is_whole = False

    def _reaching(self, x: int, y: int) -> Search:
        """The search, once it has settled this tile or is sure never to."""
        log = self._ground.source.log
        if (revision := log.revision) != self._revision:
            if _touches(log.since(self._revision), self._ground.seen):
                self.refresh()
            self._revision = revision
        search = self._search = self._search or self._begin()
        if self._is_whole or search.time_to(x, y) is not None or not self._bounds.contains(x, y):
            return search
        if finish(self._ground.is_open(x, y)):
            outcome = pm.PAUSED
            while outcome == pm.PAUSED:
                outcome = finish(search.advance(Rect(x, y, 1, 1), sys.maxsize))
            self._is_whole = outcome == pm.EXHAUSTED
        return search

    def _begin(self) -> Search:
        ground, bounds = self._ground, self._bounds

        def blocks(key: Tile) -> Steps[Block | None]:
            rect = square(*key, BLOCK)
            if not ((inside := rect.overlap(bounds)) and (block := (yield from ground.block(key)))):
                return None
            paces, part = np.zeros_like(block.paces), inside.slices_in(rect)
            paces[part] = block.paces[part]
            return Block(paces, block.fastest)

        search, target = Search(blocks, PACE, 0), ground.source.target(self._goal, self._beside)
        finish(search.start(finish(goals_for(ground, target, self._beside)), target))
        return search
