"""The world's objects near the cameras, kept in squares of tiles and streamed ahead of need."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

import numpy as np

from procgen.arcade.scenery.object_art import ObjectArt
from procgen.lru import LruCache
from procgen.terrain.area import Objects, objects_on
from procgen.units import WORLD, Rect, Tile, square
from procgen.world import World

SQUARE_TILES = 64
_SPARE_SQUARES = 256  # kept beyond those that are wanted now
_EXTRA_VIEWS = 3  # the most that stay wanted for a game that draws but never updates


class ObjectCache:
    """A bounded cache of the objects in each square, which follows edits and reloads.

    Attributes:
        art: The art of the config that the squares came from.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._revision = world.revision
        self.art = ObjectArt(world.config)
        # None marks a square that has changed since it was read. It is read again at first sight.
        self._squares = LruCache[Tile, Objects | None](_SPARE_SQUARES)
        self._wanted: list[Rect] = []
        self._streaming: Iterator[None] = iter(())

    def __len__(self) -> int:
        return len(self._squares)

    def follow_world(self) -> None:
        """Take note of whatever has changed in the world."""
        world = self._world
        revision = world.revision  # first, so that another thread's edit is not passed over
        if revision == self._revision:
            return
        changes, self._revision = world.changes_since(self._revision), revision
        if changes is None:
            self.art = ObjectArt(world.config)
            self._wanted, self._streaming = [], iter(())
        rects = {rect.in_units_of(SQUARE_TILES) for rect in changes or ()}
        for key, _ in self._squares.items():
            if changes is None or any(rect.contains(*key) for rect in rects):
                self._squares[key] = None

    def require(self, tiles: Rect, new_too: bool) -> bool:
        """Read the changed squares under ``tiles`` now, and new ones too if asked.

        Returns:
            Whether every square there has been read.
        """
        keys = list(tiles.in_units_of(SQUARE_TILES).points())
        self._squares.capacity = max(self._squares.capacity, len(keys))
        unread = [key for key in keys if self._squares.get(key) is None]  # first, to keep the rest
        for key in unread:
            if new_too or key in self._squares:
                self._read(key)
        return all(key in self._squares for key in keys)

    def under(self, tiles: Rect) -> tuple[Objects, ...]:
        """The squares under ``tiles`` that are ready."""
        found = map(self._squares.get, tiles.in_units_of(SQUARE_TILES).points())
        return tuple(objects for objects in found if objects is not None)

    def want(self, rects: Sequence[Rect]) -> None:
        """Say which rectangles of tiles to stream."""
        self._set_wanted([tiles.in_units_of(SQUARE_TILES) for tiles in rects])

    def want_too(self, tiles: Rect) -> None:
        """Stream one more rectangle, unless it is wanted already."""
        squares = tiles.in_units_of(SQUARE_TILES)
        if not any(squares.overlap(rect) == squares for rect in self._wanted):
            self._set_wanted([*self._wanted[-_EXTRA_VIEWS:], squares])

    def work(self, budget: float) -> None:
        """Stream for ``budget`` seconds, or until there is nothing left to do."""
        deadline = time.perf_counter() + budget
        while time.perf_counter() < deadline and next(self._streaming, True) is None:
            pass

    def _set_wanted(self, wanted: list[Rect]) -> None:
        if wanted != self._wanted:
            self._wanted, self._streaming = wanted, self._stream(wanted)
            count = sum(rect.width * rect.height for rect in wanted)
            self._squares.capacity = count + _SPARE_SQUARES

    def _stream(self, wanted: Sequence[Rect]) -> Iterator[None]:
        """Read the wanted squares, and make their pictures, from the middle of each view out."""
        queue = [
            (abs(x - rect.x - (rect.width - 1) / 2) + abs(y - rect.y - (rect.height - 1) / 2), x, y)
            for rect in wanted
            for x, y in rect.points()
        ]
        for _, x, y in sorted(queue):
            if (objects := self._squares.get((x, y))) is None:
                yield from self._world.prepare(square(x, y, SQUARE_TILES))
                objects = self._read((x, y))
                yield
            yield from self.art.prepare(np.flatnonzero(np.bincount(objects.kinds)).tolist())

    def _read(self, key: Tile) -> Objects:
        objects = Objects.of(())
        if tiles := square(*key, SQUARE_TILES).overlap(WORLD):
            chunks = self._world.chunks_under(tiles).values()
            objects = objects_on(tiles, (chunk.objects for chunk in chunks))
        if self._world.config is not self.art.config:  # another thread has just reloaded
            objects = Objects.of(())  # their kinds have no pictures
        self._squares[key] = objects
        return objects
