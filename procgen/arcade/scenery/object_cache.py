"""The world's objects near the cameras, kept in squares of tiles and streamed ahead of need."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from procgen.arcade.scenery.object_art import ObjectArt
from procgen.arcade.scenery.roofs import room_tiles
from procgen.art import ObjectPictures
from procgen.locks import cached_property
from procgen.lru import LruCache
from procgen.terrain.area import Area, Objects, objects_on
from procgen.units import WORLD, Bools, Ints, Rect, Tile, square
from procgen.world import World

SQUARE_TILES = 64
_SPARE_SQUARES = 256  # kept beyond those that are wanted now
_NO_ROOMS = np.zeros((3, 0), np.int64)
_EXTRA_VIEWS = 3  # the most that stay wanted for a game that draws but never updates


@dataclass(eq=False)
class Square:
    """The objects of one square, as they are drawn.

    Attributes:
        pictures: The number of each one's picture. An object with a roof comes again for the roof,
            and so does a tile of a Tiled layout for each of its pictures.
        x: The column of each one's own tile, which is in the square.
        y: Its row.
        floored: Whether each stands on a floor.
        rooms: The x, the y and the flags of each tile of a layout's roofs and walls.
        is_stale: Something near has changed since it was read. It is read again at first sight.
    """

    pictures: Ints
    x: Ints
    y: Ints
    floored: Bools
    rooms: Ints
    is_stale: bool = False

    def columns(self) -> tuple[Ints, Ints, Ints, Bools]:
        """Its pictures, x, y and floors."""
        return self.pictures, self.x, self.y, self.floored

    @cached_property
    def numbers(self) -> list[int]:
        """Its pictures, each once."""
        return list(map(int, np.flatnonzero(np.bincount(self.pictures))))


def empty_square() -> Square:
    """One with no objects."""
    none = np.zeros(0, np.int64)
    return Square(none, none, none, np.zeros(0, np.bool_), _NO_ROOMS)


class ObjectCache:
    """A bounded cache of the objects in each square, which follows edits and reloads.

    Attributes:
        art: The art of the config that the squares came from.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._revision = world.revision
        self.art = ObjectArt(world.config)
        self._squares = LruCache[Tile, Square](_SPARE_SQUARES)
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
        margin = int(self.art.pictures.connects.any())  # a fence looks over a square's border
        spans = {  # each one's first and last squares; in plain integers, since edits are many
            (
                (x - margin) // SQUARE_TILES,
                (y - margin) // SQUARE_TILES,
                (x + width - 1 + margin) // SQUARE_TILES,
                (y + height - 1 + margin) // SQUARE_TILES,
            )
            for x, y, width, height in changes or ()
        }
        for (x, y), held in self._squares.items():
            if changes is None:
                self._squares[x, y] = held = empty_square()  # its numbers mean nothing now
                held.is_stale = True
            elif any(
                west <= x <= east and south <= y <= north for west, south, east, north in spans
            ):
                held.is_stale = True

    def require(self, tiles: Rect, new_too: bool) -> bool:
        """Read the changed squares under ``tiles`` now, and new ones too if asked.

        Returns:
            Whether every square there has been read.
        """
        keys = list(tiles.in_units_of(SQUARE_TILES).points())
        self._squares.capacity = max(self._squares.capacity, len(keys))
        unread = [key for key in keys if self._fresh(key) is None]  # first, to keep the rest
        for key in unread:
            if new_too or key in self._squares:
                self._read(key)
        return all(key in self._squares for key in keys)

    def under(self, tiles: Rect) -> tuple[Square, ...]:
        """The squares under ``tiles`` that are ready."""
        return tuple(filter(None, map(self._fresh, tiles.in_units_of(SQUARE_TILES).points())))

    def unpainted(self, tiles: Rect) -> tuple[int, ...]:
        """The pictures of those squares that have yet to be made."""
        return self.art.unpainted(set().union(*(held.numbers for held in self.under(tiles))))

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
            if (held := self._fresh((x, y))) is None:
                yield from self._world.prepare(square(x, y, SQUARE_TILES))
                held = self._read((x, y))
                yield
            yield from self.art.prepare(held.numbers)

    def _fresh(self, key: Tile) -> Square | None:
        held = self._squares.get(key)
        return None if held is None or held.is_stale else held

    def _read(self, key: Tile) -> Square:
        tiles = square(*key, SQUARE_TILES).overlap(WORLD)
        new, old = self._objects_on(tiles) if tiles else empty_square(), self._squares.get(key)
        if old and all(
            map(np.array_equal, (*old.columns(), old.rooms), (*new.columns(), new.rooms))
        ):
            new, old.is_stale = old, False  # so that what was made from it still serves
        self._squares[key] = new
        return new

    def _objects_on(self, tiles: Rect) -> Square:
        pictures, chunks = self.art.pictures, list(self._world.chunks_under(tiles).values())
        objects = around = objects_on(tiles, (chunk.objects for chunk in chunks))
        if self._is_current() and (wider := _with_neighbors(tiles, objects, pictures)) != tiles:
            parts = self._world.chunks_under(wider).values()
            around = objects_on(wider, (chunk.objects for chunk in parts))
        if not self._is_current() or not (len(objects) or self.art.layouts.all):
            return empty_square()
        inside = tiles.contains(around.x, around.y)
        objects, numbers = around.select(inside), pictures.pick(around)[inside]
        carriers, roofs = pictures.roofs(objects)
        if len(carriers):
            objects = objects.select(np.append(np.arange(len(objects)), carriers))
            numbers = np.append(numbers, roofs)
        found = Square(numbers, objects.x, objects.y, _floored(objects, chunks), _NO_ROOMS)
        return self._with_layouts(found, tiles, chunks) if self.art.layouts.all else found

    def _with_layouts(self, found: Square, tiles: Rect, chunks: Sequence[Area]) -> Square:
        numbers, x, y = np.hstack([self.art.layouts.on(chunk, tiles) for chunk in chunks])
        ours = np.stack([numbers + self.art.pictures.count, x, y])
        numbers, x, y = np.hstack([np.stack([found.pictures, found.x, found.y]), ours])
        floored = np.append(found.floored, np.ones(ours.shape[1], np.bool_))
        return Square(numbers, x, y, floored, np.hstack([room_tiles(one, tiles) for one in chunks]))

    def _is_current(self) -> bool:
        """False if another thread has just reloaded, so that the new kinds have no pictures."""
        return self._world.config is self.art.config


def _with_neighbors(tiles: Rect, objects: Objects, pictures: ObjectPictures) -> Rect:
    """The rectangle, grown only on the sides where something may join an object outside it."""
    linked = objects.select(pictures.connects[objects.kinds])
    if not len(linked):
        return tiles
    x, y = linked.x, linked.y
    around = Rect.covering(int(x.min()), int(y[0]), int(x.max()), int(y[-1])).grown(1)
    return tiles.union(around).overlap(WORLD) or tiles


def _floored(objects: Objects, chunks: Sequence[Area]) -> Bools:
    floored = np.zeros(len(objects), np.bool_)
    for chunk in chunks if chunks[0].config.floors or chunks[0].config.layout_cells else ():
        here = chunk.rect.contains(objects.x, objects.y)
        floored[here] = chunk.floored[objects.y[here] - chunk.y, objects.x[here] - chunk.x]
    return floored
