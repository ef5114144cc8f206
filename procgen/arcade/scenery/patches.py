"""The world's objects near the cameras, kept in square patches and streamed ahead of need."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

import numpy as np

from procgen.arcade.scenery.pictures import Pictures
from procgen.lru import LruCache
from procgen.terrain.area import Objects, objects_on
from procgen.units import WORLD, Rect, Tile, square
from procgen.world import World

PATCH_TILES = 64
_SPARE_PATCHES = 256  # kept beyond those that are wanted now
_EXTRA_VIEWS = 3  # the most that stay wanted for a game that draws but never updates


class Patches:
    """A bounded cache of the objects in each patch, which follows edits and reloads.

    Attributes:
        pictures: The art of the config that the patches came from.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._revision = world.revision
        self.pictures = Pictures(world.config)
        # None marks a patch that has changed since it was read. It is read again at first sight.
        self._patches = LruCache[Tile, Objects | None](_SPARE_PATCHES)
        self._wanted: list[Rect] = []
        self._streaming: Iterator[None] = iter(())

    def __len__(self) -> int:
        return len(self._patches)

    def follow_world(self) -> None:
        """Take note of whatever has changed in the world."""
        world = self._world
        revision = world.revision  # first, so that another thread's edit is not passed over
        if revision == self._revision:
            return
        changes, self._revision = world.changes_since(self._revision), revision
        if changes is None:
            self.pictures = Pictures(world.config)
            self._wanted, self._streaming = [], iter(())
        rects = {rect.in_units_of(PATCH_TILES) for rect in changes or ()}
        for key, _ in self._patches.items():
            if changes is None or any(rect.contains(*key) for rect in rects):
                self._patches[key] = None

    def require(self, tiles: Rect, new_too: bool) -> bool:
        """Read the changed patches under ``tiles`` now, and new ones too if asked.

        Returns:
            Whether every patch there has been read.
        """
        keys = list(tiles.in_units_of(PATCH_TILES).points())
        self._patches.capacity = max(self._patches.capacity, len(keys))
        unread = [key for key in keys if self._patches.get(key) is None]  # first, to keep the rest
        for key in unread:
            if new_too or key in self._patches:
                self._read(key)
        return all(key in self._patches for key in keys)

    def under(self, tiles: Rect) -> tuple[Objects, ...]:
        """The patches under ``tiles`` that are ready."""
        found = map(self._patches.get, tiles.in_units_of(PATCH_TILES).points())
        return tuple(patch for patch in found if patch is not None)

    def want(self, grounds: Sequence[Rect]) -> None:
        """Say which rectangles of tiles to stream."""
        self._aim([tiles.in_units_of(PATCH_TILES) for tiles in grounds])

    def want_too(self, tiles: Rect) -> None:
        """Stream one more rectangle, unless it is wanted already."""
        patches = tiles.in_units_of(PATCH_TILES)
        if not any(patches.overlap(rect) == patches for rect in self._wanted):
            self._aim([*self._wanted[-_EXTRA_VIEWS:], patches])

    def work(self, budget: float) -> None:
        """Stream for ``budget`` seconds, or until there is nothing left to do."""
        deadline = time.perf_counter() + budget
        while time.perf_counter() < deadline and next(self._streaming, True) is None:
            pass

    def _aim(self, wanted: list[Rect]) -> None:
        if wanted != self._wanted:
            self._wanted, self._streaming = wanted, self._stream(wanted)
            self._patches.capacity = _SPARE_PATCHES + sum(
                rect.width * rect.height for rect in wanted
            )

    def _stream(self, wanted: Sequence[Rect]) -> Iterator[None]:
        """Read the wanted patches, and make their pictures, from the middle of each view out."""
        queue = [
            (abs(x - rect.x - (rect.width - 1) / 2) + abs(y - rect.y - (rect.height - 1) / 2), x, y)
            for rect in wanted
            for x, y in rect.points()
        ]
        for _, x, y in sorted(queue):
            if (patch := self._patches.get((x, y))) is None:
                yield from self._world.prepare(square(x, y, PATCH_TILES))
                patch = self._read((x, y))
                yield
            yield from self.pictures.prepare(np.flatnonzero(np.bincount(patch.kinds)).tolist())

    def _read(self, key: Tile) -> Objects:
        patch = Objects.of(())
        if tiles := square(*key, PATCH_TILES).overlap(WORLD):
            chunks = self._world.chunks_under(tiles).values()
            patch = objects_on(tiles, (chunk.objects for chunk in chunks))
        if self._world.config is not self.pictures.config:
            patch = Objects.of(())  # another thread has just reloaded: these kinds have no pictures
        self._patches[key] = patch
        return patch
