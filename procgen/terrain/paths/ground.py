"""The ground as one mover finds it: how long each tile takes to cross, read in blocks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

import numpy as np

from procgen.checks import in_range
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.clearance import MAX_SIZE, blocked_in, margin_for
from procgen.terrain.passage import MoverKind, check_mover, speeds
from procgen.terrain.paths.search import BLOCK, Block, Paces
from procgen.terrain.plans import Steps
from procgen.units import Rect, Tile, square

T = TypeVar("T")

PACE = 2**20  # of ground whose speed is 1
SLOWEST = 100 * PACE  # of the lowest speed that a config allows


class Squares(NamedTuple):
    """One way of reading the ground, square by square."""

    side: int
    reach: int  # how far outside a square it looks
    mover: MoverKind
    size: int


class PathSource(Protocol):
    """What a search runs over: a world, or the part of one that a stage may read."""

    config: Config
    bounds: Rect  # no path leaves it

    def reading(self, rect: Rect, once: bool) -> Steps[Area]:
        """The area of some tiles in bounds. Ground that is read ``once`` is not worth caching."""

    def recall(self, kind: Squares, key: Tile, make: Callable[[Rect], Steps[T]]) -> Steps[T]:
        """What ``make`` gives for a square's tiles, which may be kept until an edit is in reach."""


@dataclass
class FixedSource:
    """A `PathSource` that is never edited, and keeps nothing."""

    config: Config
    bounds: Rect
    generating: Callable[[Rect], Steps[Area]]

    def reading(self, rect: Rect, once: bool) -> Steps[Area]:
        """See `PathSource`."""
        return self.generating(rect)

    def recall(self, kind: Squares, key: Tile, make: Callable[[Rect], Steps[T]]) -> Steps[T]:
        """See `PathSource`."""
        return make(square(*key, kind.side))


S = TypeVar("S", bound=PathSource)


class Ground(Generic[S]):
    """The paces of one mover of one size, for one search.

    Attributes:
        seen: The rectangles on which its answers so far depend.
    """

    def __init__(self, source: S, mover: MoverKind, size: int) -> None:
        check_mover(mover)
        self.source, self.mover = source, mover
        self.size = in_range("size", size, 1, MAX_SIZE)
        self.margin = margin_for(mover, self.size)
        self.seen: list[Rect] = []
        self._on_foot = mover not in ("boat", "sight")  # a speed is a walker's
        self._read: dict[tuple[Any, ...], Any] = {}

    @property
    def fastest(self) -> int:
        """The pace of the fastest ground in the config, which may be nowhere near."""
        config = self.source.config
        speed = max([each.speed for each in config.biomes + config.floors])
        speed = max(speed, 1) if config.layout_cells else speed  # the ground of a Tiled layout
        return round(PACE / speed) if self._on_foot else PACE

    def block(self, key: Tile) -> Steps[Block | None]:
        """A block of tiles."""
        return self.square(key, BLOCK, self._block)

    def square(
        self, key: Tile, side: int, make: Callable[[Rect], Steps[T]], rim: int = 0
    ) -> Steps[T]:
        """What ``make`` gives for a square of tiles and its rim. It is read only once."""
        if (side, key) not in self._read:
            rect, kind = square(*key, side), Squares(side, rim + self.margin, self.mover, self.size)
            self.seen.append(rect.grown(kind.reach))
            if callable(self.mover):  # a game's function may answer differently next time
                made = yield from make(rect)
            else:
                made = yield from self.source.recall(kind, key, make)
            self._read[side, key] = made
        return cast(T, self._read[side, key])

    def is_open(self, x: int, y: int) -> Steps[bool]:
        """Whether the mover can be on a tile."""
        block = yield from self.block((x // BLOCK, y // BLOCK))
        return bool(block and block.paces.item(y % BLOCK, x % BLOCK))

    def paces_on(self, rect: Rect, once: bool = False) -> Steps[Paces]:
        """The pace of each tile of a rectangle."""
        paces, bounds = np.zeros((rect.height, rect.width), np.int32), self.source.bounds
        if inside := rect.overlap(bounds):
            around = inside.grown(self.margin).overlap(bounds) or inside
            area = yield from self.source.reading(around, once)
            usual = (
                np.rint(PACE / speeds(area)[inside.slices_in(around)]) if self._on_foot else PACE
            )
            paces[inside.slices_in(rect)] = usual * ~blocked_in(area, inside, self.mover, self.size)
        return paces

    def _block(self, rect: Rect) -> Steps[Block | None]:
        return Block.of((yield from self.paces_on(rect)))
