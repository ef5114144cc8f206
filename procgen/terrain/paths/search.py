"""One run of A*: it feeds the kernel with blocks of ground, and reads its answers."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.kernels import paths_math as pm
from procgen.kernels.paths_math import ROW, ROW_BITS, Nodes
from procgen.terrain.plans import Steps
from procgen.units import Ints, Rect, Tile

BLOCK = ROW  # tiles in the side of a block
FIRST_SLOTS = 20  # blocks that a search has room for, until it grows
LISTS_A_STEP = 128  # of the queue, for each step's worth of rank on the fastest ground

Paces = NDArray[np.int32]
"""For each tile, the time that a unit of length takes there; 0 where it is blocked."""

Diagonals = Literal["clear", "any", "none"]
"""When a step may be diagonal: if both tiles beside it are open, always, or never."""

DIAGONAL_RULES = {"clear": (0, pm.DIAGONALS), "any": (0, 0), "none": (pm.DIAGONALS, 0)}

_AROUND = tuple(enumerate((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)))


class Block(NamedTuple):
    """A square of ground."""

    paces: Paces
    fastest: int  # the pace that an estimate should use, once this ground is near
    walls: NDArray[np.uint8] | None = None  # the directions in which each tile cannot be left

    @classmethod
    def of(cls, paces: Paces) -> "Block | None":
        """The block of these paces, or None if all are blocked."""
        open_ones = paces[paces > 0]
        return cls(paces, int(open_ones.min())) if len(open_ones) else None


Blocks = Callable[[Tile], Steps[Block | None]]
"""Reads the block at these block coordinates. None stands for one that is all blocked."""


def bounding(tiles: Collection[Tile]) -> Rect:
    """The smallest rectangle that holds some tiles."""
    xs, ys = zip(*tiles, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


class Search:
    """Settles tiles in order of their time from the sources plus an estimate of the rest.

    Args:
        blocks: The ground.
        pace: That of the fastest ground expected.
        weight: The estimate is the distance to the target at this many times that pace. At 1 the
            way found is the quickest; at 0 the search spreads evenly; above 1 it is greedy.
        side: That of a block: a power of two from 16 to ``BLOCK``.

    Attributes:
        fastest: The least `Block.fastest` that it has met, or else ``pace``.
    """

    def __init__(
        self,
        blocks: Blocks,
        pace: int,
        weight: int = 1,
        side: int = BLOCK,
        diagonals: Diagonals = "clear",
    ) -> None:
        self.fastest = pace
        self._blocks, self._side, self._bits = blocks, side, side.bit_length() - 1
        self._shift = (2 * pm.SIDE * pace // LISTS_A_STEP).bit_length()
        self._settings = weight * pace, self._shift, self._bits, *DIAGONAL_RULES[diagonals]
        self._size = size = side * ROW  # nodes in a slot
        self._slots: dict[Tile, int] = {}
        self._keys: list[Tile] = [(0, 0)]  # by slot
        self._nodes = nodes = self._allocate(FIRST_SLOTS)
        nodes.paces[:size], nodes.later[: pm.LAST_LIST + 1] = 0, pm.END

    @property
    def explored(self) -> int:
        """How many tiles it has settled."""
        return int(self._nodes.progress.item(pm.EXPLORED))

    @property
    def arrival(self) -> Tile:
        """The tile at which `advance` last arrived."""
        slot, place = divmod(self._nodes.progress.item(pm.FOUND), self._size)
        (x, y), side = self._keys[slot], self._side
        return x * side + place % ROW, y * side + place // ROW

    def start(self, sources: Collection[Tile], target: Rect) -> Steps[None]:
        """Begin at those of some tiles that are open."""
        for x, y in sources:
            yield from self._load((x >> self._bits, y >> self._bits))
            nodes, node = self._nodes, self._node(x, y)
            if nodes.paces[node] and not nodes.marks[node]:
                across = max(target.x - x, x - target.right + 1, 0)
                along = max(target.y - y, y - target.top + 1, 0)
                length = pm.SIDE * abs(across - along) + pm.DIAGONAL * min(across, along)
                rank = 2 * self._settings[0] * length
                nodes.marks[node], nodes.times[node] = pm.SOURCE, 0
                progress, turn = nodes.progress.data, rank >> self._shift
                pm.enqueue(node, rank, turn & pm.LAST_LIST, nodes.ranks.data, nodes.later.data)
                progress[pm.CURSOR] = min(turn, progress[pm.CURSOR])
                progress[pm.WAITING] += 1

    def advance(self, target: Rect, until: int) -> Steps[int]:
        """Go on to a tile of the target, or until so many are explored. Returns why it stopped.

        It also pauses on meeting faster ground. The target may change only if the weight is 0.
        """
        settings = target.x, target.y, target.right - 1, target.top - 1, *self._settings
        fastest = self.fastest
        while self.fastest == fastest:
            kernel = kernels.load("paths")
            pause = min(until, self.explored + kernel.SLICE)
            outcome: int = kernel.explore(*self._nodes, settings, pause)
            if outcome == pm.NEEDS_BLOCK:
                slot, link = divmod(self._nodes.progress.item(pm.FOUND), 9)
                (x, y), (dx, dy) = self._keys[slot], _AROUND[link][1]
                other = yield from self._load((x + dx, y + dy))
                self._nodes.links[9 * slot + link] = other * self._size
            elif outcome != pm.PAUSED or pause == until:
                return outcome
            yield
        return pm.PAUSED

    def time_to(self, x: int, y: int) -> int | None:
        """The time from the sources to a tile, if that is settled."""
        node = self._node(x, y)
        return self._nodes.times.item(node) if self._nodes.marks.item(node) >= pm.SETTLED else None

    def step_back(self, x: int, y: int) -> Tile | None:
        """The tile before a settled one, or itself at a source. None if it is not settled."""
        way = self._nodes.marks.item(self._node(x, y)) - pm.SETTLED
        if way < 0:
            return None
        dx, dy = (0, 0) if way == pm.SOURCE else pm.STEPS[way - 1]
        return x - dx, y - dy

    def way_back(self, x: int, y: int) -> list[Tile]:
        """The tiles from a settled one to its source."""
        nodes, (xs, ys) = self._nodes, np.empty((2, self.explored), np.int64)
        trace = kernels.load("paths").trace
        count = trace(nodes.marks, nodes.links, self._bits, self._node(x, y), x, y, xs, ys)
        return list(zip(xs[:count].tolist(), ys[:count].tolist(), strict=True))

    def settled(self) -> tuple[Ints, Ints]:
        """The x and the y of every settled tile."""
        marks = self._nodes.marks[: len(self._keys) * self._size]
        slots, rows, columns = np.nonzero(marks.reshape(-1, self._side, ROW) >= pm.SETTLED)
        return self._nodes.origins[2 * slots] + columns, self._nodes.origins[2 * slots + 1] + rows

    def _node(self, x: int, y: int) -> int:
        bits, last = self._bits, self._side - 1
        first = self._slots.get((x >> bits, y >> bits), 0) * self._size
        return first + ((y & last) << ROW_BITS) + (x & last)

    def _load(self, key: Tile) -> Steps[int]:
        """A block's slot. A new one is linked with those around it."""
        if key in self._slots:
            return self._slots[key]
        block = yield from self._blocks(key)
        self._slots[key] = slot = len(self._keys) if block else 0
        if not block:
            return slot
        if 2 * slot == len(self._nodes.origins):
            old, self._nodes = self._nodes, self._allocate(2 * slot)
            for source, target in zip(old, self._nodes, strict=True):
                target[: len(source)] = source
        self._keys.append(key)
        self.fastest = min(self.fastest, block.fastest)
        nodes, side, size, (x, y) = self._nodes, self._side, self._size, key
        own = slice(slot * size, (slot + 1) * size)
        nodes.paces[own].reshape(side, ROW)[:, :side] = block.paces
        if block.walls is not None:
            nodes.walls[own].reshape(side, ROW)[:, :side] = block.walls
        links, origins = nodes.links.data, nodes.origins.data
        origins[2 * slot], origins[2 * slot + 1] = x * side, y * side
        for link, (dx, dy) in _AROUND:
            other = self._slots.get((x + dx, y + dy), -1)
            links[9 * slot + link] = other * size
            if other > 0:
                links[9 * other + 8 - link] = own.start
        return slot

    def _allocate(self, slots: int) -> Nodes:
        count = slots * self._size
        return Nodes(
            paces=np.empty(count, np.int32),
            walls=np.zeros(count, np.uint8),
            marks=np.zeros(count, np.uint8),
            times=np.empty(count, np.int64),
            ranks=np.empty(count, np.int64),
            later=np.empty(count, np.uint32),
            links=np.empty(9 * slots, np.int32),
            origins=np.empty(2 * slots, np.int64),
            progress=np.array([pm.NEVER, 0, 0, 0], np.int64),
        )


class Answer(NamedTuple):
    """How a search ended."""

    status: Literal["found", "no way", "gave up"]
    path: list[Tile] | None = None


NO_WAY, GAVE_UP = Answer("no way"), Answer("gave up")
_GREED = 4  # the weight of the search that looks for any way at all
_PROBE_AFTER = 2048  # tiles explored
_PROBE_SHARE = 4  # tiles explored from the start, for each one explored from the goal


def quickest(
    blocks: Blocks,
    starts: Collection[Tile],
    goals: Collection[Tile],
    pace: int,
    limit: int,
    side: int = BLOCK,
    diagonals: Diagonals = "clear",
) -> Steps[Answer]:
    """The quickest way from any start to any goal. ``pace`` is that of the fastest ground near."""
    origin, target = bounding(starts), bounding(goals)
    # A goal on an island would use up the whole limit. A probe from there finds that out early.
    probe, is_probing = None, True
    while True:
        search = Search(blocks, pace, 1, side, diagonals)
        yield from search.start(starts, target)
        while search.fastest == pace:  # else the estimate was too high, and it must begin again
            pause = min(limit + 1, search.explored + kernels.load("paths").SLICE)
            outcome = yield from search.advance(target, pause)
            if outcome == pm.ARRIVED and search.arrival in goals:
                return Answer("found", search.way_back(*search.arrival)[::-1])
            if outcome == pm.EXHAUSTED:
                return NO_WAY
            if is_probing and search.explored == pause >= min(limit + 1, _PROBE_AFTER):
                if probe is None:
                    probe = Search(blocks, pace, _GREED, side, diagonals)
                    yield from probe.start(goals, origin)
                while is_probing and probe.explored <= pause // _PROBE_SHARE:
                    outcome = yield from probe.advance(origin, pause // _PROBE_SHARE + 1)
                    if outcome == pm.EXHAUSTED:
                        return NO_WAY
                    is_probing = not (outcome == pm.ARRIVED and probe.arrival in starts)
            if search.explored > limit:
                return GAVE_UP
            yield
        pace = search.fastest
