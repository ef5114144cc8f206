"""Keep the chunks that were used last, within a budget of memory."""

import math
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from procgen.lru import LruCache
from procgen.terrain import Area, Terrain
from procgen.terrain.plans import Steps, finish
from procgen.units import Rect, Tile, square

CACHE_BYTES = 40 * 2**20
CHUNK_OVERHEAD_BYTES = 4096  # the Python objects around a chunk's arrays
OBJECT_BYTES = 2 * 3 * 8  # its kind, x and y, twice over once edited
MIN_CHUNKS = 4  # kept whatever their size, so that standing on a corner regenerates nothing

# Generating has a fixed cost a call, so adjacent chunks are made together, up to this many tiles.
RUN_TILES = 256 * 256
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


class ChunkCache:
    """A least-recently-used cache that generates what it lacks. Safe from any thread.

    Generation holds no lock. Two threads may make the same chunk; they get the same tiles.
    """

    def __init__(self, terrain: Terrain, size: int) -> None:
        self.size = size
        self._terrain = terrain
        self._chunks: LruCache[Tile, Chunk] = LruCache(CACHE_BYTES, self._weight, MIN_CHUNKS)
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

    def suits(self, rect: Rect) -> bool:
        """Whether caching the chunks under ``rect`` would leave most of the others in place."""
        grid = rect.in_units_of(self.size)
        return grid.width * grid.height <= self._fitting(CACHE_BYTES // 2)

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
        most = min(self._fitting(CACHE_BYTES // 2), self._fitting(CACHE_BYTES, OBJECT_BYTES))
        if grid.width * grid.height > most:
            side = math.isqrt(most)
            width = min(grid.width, max(side, most // grid.height))
            height = min(grid.height, most // width)
            x, y = grid.x + (grid.width - width) // 2, grid.y + (grid.height - height) // 2
            warnings.warn(
                f"preload covers {grid.width * grid.height:,} chunks and the cache can keep "
                f"{most:,} for it, so only the middle {width * self.size}×{height * self.size} "
                "tiles are made. Preload less at a time",
                RuntimeWarning,
                stacklevel=3,
            )
            rect = Rect(x, y, width, height).scaled(self.size).overlap(rect) or rect
        return self.prepare(rect)

    def prepare(self, rect: Rect) -> Iterator[None]:
        """Cache the chunks under a rectangle of tiles, yielding after each short step."""
        missing = [key for key in rect.in_units_of(self.size).points() if not self.peek(key)]
        for run in _runs(missing, STEP_TILES // self.size**2):
            yield from self._terrain.prepare(run.scaled(self.size))
            making = self._making(run)
            while not all(map(self.peek, run.points())):  # a query may get there first
                is_done = next(making, True)
                yield
                if is_done:
                    break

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
