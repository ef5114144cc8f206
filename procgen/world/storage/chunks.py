"""Keep the chunks that were used last, within a budget of memory.

Half of it holds whole chunks. The other half holds slim ones, which answer questions about single
tiles in about a thirtieth of the room, so that creatures can be spread over thousands of chunks.
"""

import math
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from procgen.config.layout_cells import CHANNEL
from procgen.lru import LruCache
from procgen.terrain import Area, Terrain, WorldObject
from procgen.terrain.plans import Steps, finish
from procgen.units import Rect, Tile, square

CACHE_BYTES = 80 * 2**20  # unless the game sets its own budget
CHUNK_OVERHEAD_BYTES = 4096  # the Python objects around a chunk's arrays
SLIM_OVERHEAD_BYTES = 1100
OBJECT_BYTES = 2 * 3 * 8  # its kind, x and y, twice over once edited
MIN_CHUNKS = 4  # kept whatever their size, so that standing on a corner regenerates nothing

# Generating has a fixed cost a call, so adjacent chunks are made together, up to this many tiles.
RUN_TILES = 256 * 256
_FEWEST_BATCHES = 12  # that the cache must hold, or one would push out what was asked for
STEP_TILES = 128 * 64  # at a time in `prepare`, where one noise over them has to fit into a frame


@dataclass(slots=True)
class Chunk:
    """A cached chunk.

    Attributes:
        generated: Its tiles before edits. Never changed, and never handed to the game.
        shown: What `World.chunk` returns, made on demand and dropped by an edit.
    """

    generated: Area
    shown: Area | None = None


class SlimChunk:
    """The members of a generated `Area` that say what is on a tile: no fields and no current."""

    __slots__ = ("_config", "_kinds", "_places", "biomes", "cells", "floors", "x", "y")

    def __init__(self, area: Area) -> None:
        self.x, self.y, self.biomes = area.x, area.y, area.biomes.copy()
        zeros = np.broadcast_to(np.uint8(0), area.biomes.shape)  # takes no room
        self.floors = area.floors.copy() if area.floors.any() else zeros
        cells = area.channels.get(CHANNEL, zeros)
        self.cells = cells.copy() if cells is not zeros and cells.any() else zeros
        self._config, objects = area.config, area.objects
        places = (objects.y - area.y) * area.width + objects.x - area.x
        self._places = places.astype(np.min_scalar_type(area.biomes.size))
        self._kinds = objects.kinds.astype(np.min_scalar_type(len(objects.names)))

    def objects_in(self, rect: Rect) -> list[WorldObject]:
        """Its objects whose own tiles are in a small rectangle. Only those rows are unpacked."""
        side, row, places = len(self.biomes), rect.y - self.y, self._places.data
        first, end = (
            bisect_left(places, row * side),
            bisect_left(places, (row + rect.height) * side),
        )
        rules, kinds, left = self._config.objects, self._kinds.data, rect.x - self.x
        return [
            WorldObject(rules[kinds[index]].name, self.x + place % side, self.y + place // side)
            for index, place in enumerate(places[first:end], first)
            if left <= place % side < left + rect.width
        ]

    def weight(self) -> int:
        """The bytes that it holds."""
        arrays = self.biomes, self.floors, self.cells, self._places, self._kinds
        return SLIM_OVERHEAD_BYTES + sum(array.nbytes for array in arrays if array.flags.owndata)


class ChunkCache:
    """A least-recently-used cache that generates what it lacks. Safe from any thread.

    Generation holds no lock. Two threads may make the same chunk; they get the same tiles.
    """

    def __init__(self, terrain: Terrain, size: int, budget: int | None = None) -> None:
        self.size = size
        self.budget = CACHE_BYTES if budget is None else budget
        self._terrain = terrain
        half = self.budget // 2
        self._chunks: LruCache[Tile, Chunk] = LruCache(half, self._weight, MIN_CHUNKS)
        self._slim: LruCache[Tile, SlimChunk] = LruCache(half, SlimChunk.weight, MIN_CHUNKS)
        self.peek = self._chunks.get  # the chunk if it is cached, which counts as a use
        tile = Area.blank(terrain.config, Rect(0, 0, 1, 1), 1, terrain.channels)
        channels = sum(values.nbytes for values in tile.arrays().values())
        # The channels, twice over once edited; water, solid and depth; the fields.
        self._bytes_a_tile = 2 * channels + (1 + 1 + 4) + 4 * len(terrain.config.fields)

    def __len__(self) -> int:
        return len(self._chunks)

    def get(self, key: Tile) -> Chunk:
        """The chunk at these chunk coordinates."""
        return self.peek(key) or finish(self._making(Rect(*key, 1, 1)))[0]

    def slim(self, key: Tile) -> SlimChunk:
        """The slim form of that chunk, which stays when the whole one has gone."""
        return self._slim.get(key) or self._slim.fetch(
            key, lambda: SlimChunk(self.get(key).generated)
        )

    def suits(self, rect: Rect) -> bool:
        """Whether caching the chunks under ``rect`` would leave most of the others in place."""
        grid = rect.in_units_of(self.size)
        return grid.width * grid.height <= self._fitting(self._chunks.capacity // 2)

    def under(self, rect: Rect) -> list[Chunk]:
        """The chunks that a rectangle of tiles touches."""
        found = {key: self.peek(key) for key in rect.in_units_of(self.size).points()}
        chunks = [chunk for chunk in found.values() if chunk]
        missing = [key for key, chunk in found.items() if not chunk]
        for run in _runs(missing, RUN_TILES // self.size**2):
            chunks += finish(self._making(run))
        return chunks

    def preload(self, rect: Rect) -> Iterator[None]:
        """`prepare` for a game, which is warned if the rectangle cannot be kept."""
        grid = rect.in_units_of(self.size)
        room = self._chunks.capacity
        most = min(self._fitting(room // 2), self._fitting(room, OBJECT_BYTES))
        if grid.width * grid.height > most:
            side = math.isqrt(most)
            width = min(grid.width, max(side, most // grid.height))
            height = min(grid.height, most // width)
            x, y = grid.x + (grid.width - width) // 2, grid.y + (grid.height - height) // 2
            warnings.warn(
                f"preload covers {grid.width * grid.height:,} chunks and the cache can keep "
                f"{most:,} for it, so only the middle {width * self.size}×{height * self.size} "
                "tiles are made. Preload less at a time, or raise cache_bytes",
                RuntimeWarning,
                stacklevel=3,
            )
            rect = Rect(x, y, width, height).scaled(self.size).overlap(rect) or rect
        return self.prepare(rect)

    def prepare(self, rect: Rect) -> Iterator[None]:
        """Cache the chunks under a rectangle of tiles, yielding after each short step."""
        missing = [key for key in rect.in_units_of(self.size).points() if not self.peek(key)]
        for run in self._batches(missing):
            if max(run.width, run.height) * self.size > self._terrain.piece_side:
                yield from self._terrain.prepare(run.scaled(self.size))  # the rest is one step
            making = self._making(run)
            while not all(map(self.peek, run.points())):  # a query may get there first
                is_done = next(making, True)
                yield
                if is_done:
                    break

    def _batches(self, missing: list[Tile]) -> Iterator[Rect]:
        """Runs that cover some chunks, and any others that cost little more to make with them."""
        side = self._terrain.batch // self.size
        if side < 2 or self._fitting(self._chunks.capacity) < _FEWEST_BATCHES * side**2:
            yield from _runs(missing, STEP_TILES // self.size**2)
            return
        half = side // 2  # so that a batch needs four squares of kept ground, and not nine
        for x, y in dict.fromkeys(((x + half) // side, (y + half) // side) for x, y in missing):
            batch = Rect(x * side - half, y * side - half, side, side)
            yield from _runs((key for key in batch.points() if not self.peek(key)), side**2)

    def _fitting(self, budget: int, more_a_tile: int = 0) -> int:
        """How many chunks fit into a number of bytes."""
        each = self.size**2 * (self._bytes_a_tile + more_a_tile) + CHUNK_OVERHEAD_BYTES
        return max(MIN_CHUNKS, budget // each)

    def _making(self, run: Rect) -> Steps[list[Chunk]]:
        ground = yield from self._terrain.generating(run.scaled(self.size))
        if run.width == run.height == 1:
            return [self._keep((run.x, run.y), ground)]
        return [self._keep(key, ground.cropped(square(*key, self.size))) for key in run.points()]

    def _keep(self, key: Tile, area: Area) -> Chunk:
        return self._chunks.fetch(key, lambda: Chunk(area))

    def _weight(self, chunk: Chunk) -> int:
        """The most bytes that a chunk comes to hold, the player's own objects aside."""
        objects = OBJECT_BYTES * len(chunk.generated.objects)
        return self.size**2 * self._bytes_a_tile + objects + CHUNK_OVERHEAD_BYTES


def _runs(squares: Iterable[Tile], most: int) -> Iterator[Rect]:
    """Cover squares, given row by row, with few rectangles of at most ``most`` squares each.

    >>> list(_runs([(0, 0), (1, 0), (0, 1), (1, 1), (5, 1)], most=4))
    [Rect(x=0, y=0, width=2, height=2), Rect(x=5, y=1, width=1, height=1)]
    """
    order = list(squares)
    left = set(order)
    for x, y in order:
        if (x, y) not in left:
            continue
        width = height = 1
        while width < most and (x + width, y) in left:
            width += 1
        while width * (height + 1) <= most and left >= {(x + i, y + height) for i in range(width)}:
            height += 1
        run = Rect(x, y, width, height)
        left.difference_update(run.points())
        yield run
