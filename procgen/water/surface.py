"""The endless height field: blocks that wake where ripples go, and sleep when they have passed."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from procgen import kernels
from procgen.kernels.ripple_numpy import AREA, AROUND, SECTOR, SIDE
from procgen.units import BLOCK_CELLS, BLOCK_TILES, Bools, Doubles, Floats, Ints, Rect, Tile, square
from procgen.water.bed import Bed
from procgen.water.pool import ASLEEP, BlockPool
from procgen.water.rules import Heights, Rule, WaveRule

THRESHOLD = 1e-3  # standard drops; a block with nothing higher falls asleep
CEILING = 1000  # standard drops; sources alone could push undamped water this high
MOST_BLOCKS = 1024  # of 23 kB each
EVICTED_SHARE = 16  # a full pool frees one slot in this many
PRIORITY_FALLOFF = 4.0  # tiles outside every view at which a block counts for a quarter

_TOWARD = {-1: slice(0, 1), 0: slice(None), 1: slice(-1, None)}


class Windows(NamedTuple):
    """Squares of cells, as ``[y, x, square]``: the long axis is last, where NumPy is quickest."""

    cells: Ints  # indices into the pool's flat buffers
    wet: Bools  # False also where the pool had no room
    slots: Ints  # of the blocks in and around each, as [block y, block x, square]


class Surface:
    """Heights on every wet cell of a world, of which only the disturbed blocks are stored.

    Nothing travels more than a cell in a substep. So it is enough to look, every ``SECTOR``
    substeps, for ripples within ``SECTOR`` cells of a sleeping block.

    Attributes:
        views: Tiles in sight. When the pool is full, blocks far from these go first.
        version: Rises whenever any height changes.
    """

    def __init__(
        self, bed: Bed, rule: Rule, threshold: float = THRESHOLD, capacity: int = MOST_BLOCKS
    ) -> None:
        self.bed = bed
        self.rule = rule
        self.pool = BlockPool(capacity, rule.dtype)
        self.views: list[Rect] = []
        self.version = 0
        self._threshold = threshold
        self._unchecked_steps = 0
        self._halos_stale = False

    def step(self) -> None:
        """Take one fixed step."""
        pool = self.pool
        for _ in range(self.rule.substeps):
            if not pool:
                return
            self._refresh_halos()
            used = pool.used
            links, even = pool.links[:, used], pool.even[used]
            self.rule.step(pool.current[used], pool.previous[used], links, even)
            pool.current, pool.previous = pool.previous, pool.current
            pool.fill_halos(pool.current)
            self.version += 1
            self._unchecked_steps += 1
            if self._unchecked_steps == SECTOR:
                self._sleep_and_wake()

    def open_windows(self, corners: Ints, size: int) -> Windows:
        """Wake the water in and around squares of cells, for `add` to raise it.

        Args:
            corners: The lower-left cell of each square, as ``[(x, y), square]``.
            size: Their side, in cells.
        """
        first = (corners - SECTOR) // BLOCK_CELLS
        last = (corners + (size + SECTOR - 1)) // BLOCK_CELLS
        span = (size + 2 * SECTOR - 2) // BLOCK_CELLS + 2  # the most blocks along a side
        blocks = np.minimum(first + np.arange(span)[:, None, None], last)
        x, y = blocks[None, :, 0], blocks[:, None, 1]
        slots = self.pool.find(x, y)  # [block y, block x, square]
        if not slots.all():
            asleep = (axis[slots == ASLEEP].tolist() for axis in np.broadcast_arrays(x, y))
            if self._wake(dict.fromkeys(zip(*asleep, strict=True)), spared=slots):
                slots = self.pool.find(x, y)

        cells = (
            corners - first * BLOCK_CELLS + np.arange(size)[:, None, None]
        )  # [i, (x, y), square]
        block, within = cells // BLOCK_CELLS, cells % BLOCK_CELLS + 1  # past the halo
        # The index at which each row of cells starts, in each column of blocks.
        starts = slots[block[:, 1], :, np.arange(slots.shape[2])].transpose(2, 0, 1) * AREA
        starts += within[:, 1] * SIDE
        index = starts[0, :, None] + within[:, 0]
        for column in range(1, span):
            beyond = (block[:, 0] >= column).astype(np.int64)
            index += (starts[column] - starts[column - 1])[:, None] * beyond
        return Windows(index, self.pool.wet.take(index), slots)

    def add(self, windows: Windows, change: Heights) -> None:
        """Raise windows just opened, without setting their cells in motion. Land must get 0."""
        pool, index, amount = self.pool, windows.cells.ravel(), self._stored(change).ravel()
        np.add.at(pool.current.ravel(), index, amount)
        np.add.at(pool.previous.ravel(), index, amount)
        peaks = np.empty(windows.slots.shape)
        peaks[:] = np.abs(change).reshape(-1, change.shape[2]).max(axis=0)
        slots = windows.slots
        peaks[1:] *= slots[1:] != slots[:-1]  # each block once
        peaks[:, 1:] *= slots[:, 1:] != slots[:, :-1]
        np.add.at(pool.peaks, slots.ravel(), peaks.ravel())
        if pool.peaks[pool.used].max(initial=0) > CEILING:
            for slot in np.flatnonzero(pool.peaks[pool.used] > CEILING) + 1:
                self._clamp(slice(slot, slot + 1))
        self._changed()

    def distance_to_views(self, x: Doubles, y: Doubles) -> Doubles:
        """How many tiles each point lies outside the nearest view; 0 if there is no view."""
        gaps = [
            np.maximum.reduce([view.x - x, x - view.right, view.y - y, y - view.top])
            for view in self.views
        ]
        distances: Doubles = np.maximum(np.min(gaps, axis=0), 0) if gaps else np.zeros(len(x))
        return distances

    def heights(self, cells: Rect) -> Floats:
        """A copy of the heights of a rectangle of cells."""
        heights = np.zeros((cells.height, cells.width), np.float32)
        for slot in self._slots_under(cells):
            whole = square(*self.pool.block_in(slot), BLOCK_CELLS)
            if part := cells.overlap(whole):
                stored = self.pool.current[slot][part.slices_in(whole.grown(1))]
                heights[part.slices_in(cells)] = stored / self.rule.unit
        return heights

    def rise_at(self, cell: Tile) -> float:
        """How fast a cell is rising, in standard drops a step."""
        (x, column), (y, row) = divmod(cell[0], BLOCK_CELLS), divmod(cell[1], BLOCK_CELLS)
        where = self.pool.slots.get((x, y), ASLEEP), row + 1, column + 1
        rise = float(self.pool.current.item(where) - self.pool.previous.item(where))
        return rise * self.rule.substeps / self.rule.unit

    def blocks(self) -> tuple[Ints, Floats]:
        """Copies of the awake blocks' places and heights."""
        used = self.pool.used
        heights = np.divide(self.pool.current[used, 1:-1, 1:-1], self.rule.unit, dtype=np.float32)
        return self.pool.places[used].copy(), heights

    def corners(self, slots: Ints, corner: Ints) -> tuple[Doubles, Doubles]:
        """Current and previous heights of 2×2 cells as ``[y, x, n]``.

        Args:
            slots: The slot to read each from.
            corner: Each one's lower-left cell in its block, as ``[(x, y), n]``, from −1 to 31.
        """
        self._refresh_halos()
        where = slots, corner[1] + [[[1]], [[2]]], corner[0] + [[1], [2]]
        scale = np.float64(1 / self.rule.unit)
        return self.pool.current[where] * scale, self.pool.previous[where] * scale

    def refresh_bed(self, changed: Iterable[Rect] | None) -> None:
        """Follow the bed where it changed, in rectangles of cells, or everywhere."""
        if changed is None:
            slots = set(self.pool.slots.values())
        else:
            slots = {slot for cells in changed for slot in self._slots_under(cells.grown(1))}
        self.pool.dry[:] = False
        if slots:
            self._set_links(sorted(slots))
            self._changed()
            self._sleep_and_wake()  # a new canal may lead into a block that was dry

    def change_rule(self, rule: Rule) -> None:
        """Take up a rule, whose links `refresh_bed` must then set.

        Ripples carry on under a rule of the same kind. To another kind the two buffers mean
        something else, so the surface goes level.
        """
        old, self.rule = self.rule, rule
        if type(rule) is not type(old) or rule.dtype is not old.dtype:
            self.pool = BlockPool(self.pool.capacity, rule.dtype)
            self._unchecked_steps = 0
            self._changed()
        elif isinstance(rule, WaveRule) and isinstance(old, WaveRule) and rule.speed < old.speed:
            # Slow the cells down too, or their momentum would pile up into far higher waves.
            current, previous = (
                self.pool.current[self.pool.used],
                self.pool.previous[self.pool.used],
            )
            previous[:] = current + (previous - current) * np.float32(rule.speed / old.speed)

    def _changed(self) -> None:
        self.version += 1
        self._halos_stale = True

    def _refresh_halos(self) -> None:
        if self._halos_stale:
            self.pool.fill_halos(self.pool.current)
            self.pool.fill_halos(self.pool.previous)
            self._halos_stale = False

    def _stored(self, heights: Heights) -> Heights:
        if self.rule.unit == 1:
            return heights.astype(np.float32, copy=False)
        fixed: Heights = np.rint(heights * self.rule.unit).astype(np.int32)
        return fixed

    def _slots_under(self, cells: Rect) -> list[int]:
        blocks = cells.in_units_of(BLOCK_CELLS)
        if blocks.width * blocks.height < len(self.pool):
            return [slot for block in blocks.points() if (slot := self.pool.slots.get(block))]
        return [slot for block, slot in self.pool.slots.items() if blocks.contains(*block)]

    def _wake(self, blocks: Iterable[Tile], spared: Ints | None = None) -> bool:
        """Wake those of the blocks that hold water, if any, evicting others from a full pool."""
        pool = self.pool
        asleep = [b for b in blocks if b not in pool.slots and self.bed.has_water(b)]
        if not asleep:
            return False
        if len(pool) + len(asleep) > pool.capacity:
            priority = self._priority(pool.places[pool.used], pool.peaks[pool.used])
            if spared is not None:
                priority[spared[spared != ASLEEP] - 1] = np.inf
            self._sleep(np.argsort(priority)[: len(asleep) + pool.capacity // EVICTED_SHARE] + 1)
        slots = [pool.add(block) for block in asleep[: pool.capacity - len(pool)]]
        self._set_links(slots)
        self._halos_stale = True
        return True

    def _sleep(self, slots: Ints) -> None:
        for slot in sorted(slots.tolist(), reverse=True):  # removal moves only later slots
            self.pool.remove(slot)
            self._changed()

    def _set_links(self, slots: list[int]) -> None:
        """Set the slots' weights from the bed, and level whatever is land."""
        pool = self.pool
        depths = np.array([self.bed.block_depths(pool.block_in(slot)) for slot in slots])
        links = self.rule.links(depths)
        pool.links[: len(links), slots] = links
        pool.even[slots] = np.ptp(depths, axis=(1, 2)) == 0
        pool.wet[slots] = wet = depths > 0
        pool.current[slots] *= wet
        pool.previous[slots] *= wet

    def _sleep_and_wake(self) -> None:
        """Put quiet blocks to sleep, and wake those that ripples are about to enter."""
        pool = self.pool
        self._unchecked_steps = 0
        edges = _edge_peaks(self._measure())
        np.maximum.at(pool.peaks, pool.around[pool.used].T.ravel(), edges.ravel())
        arriving = self._arriving(edges)
        self._sleep(np.flatnonzero(pool.peaks[pool.used] <= self._threshold) + 1)
        admitted = self._choose_to_wake(arriving)
        self._wake(admitted)
        pool.peaks[[pool.slots[block] for block in admitted]] = [arriving[b] for b in admitted]

    def _arriving(self, edges: Doubles) -> dict[Tile, float]:
        """The sleeping blocks of water that ripples are near, and how high those ripples are."""
        pool = self.pool
        asleep = (pool.around[pool.used] == ASLEEP) & ~pool.dry[pool.used]
        arriving: dict[Tile, float] = {}
        for index, side in np.argwhere(asleep & (self._threshold < edges.T)).tolist():
            x, y = pool.block_in(index + 1)
            block = x + AROUND[side][0], y + AROUND[side][1]
            if block in arriving or self.bed.has_water(block):
                arriving[block] = max(arriving.get(block, 0), edges[side, index])
            else:
                pool.dry[index + 1, side] = True
        return arriving

    def _measure(self) -> Doubles:
        """Note each block's peak and cap it. Returns the sectors' peaks, ``[y, x, block]``."""
        pool, unit = self.pool, self.rule.unit
        buffers = pool.current[pool.used], pool.previous[pool.used]
        floats = (buffer.astype(np.float32, copy=False) for buffer in buffers)
        peaks = kernels.load("ripple").sector_peaks(*floats)
        sectors: Doubles = peaks.transpose(1, 2, 0).astype(np.float64, order="C") / unit
        pool.peaks[pool.used] = sectors.max(axis=(0, 1))
        if sectors.max() > CEILING:
            self._clamp(pool.used)
        return sectors

    def _clamp(self, slots: slice) -> None:
        limit = CEILING * self.rule.unit
        for buffer in self.pool.current[slots], self.pool.previous[slots]:
            np.clip(buffer, -limit, limit, out=buffer)

    def _choose_to_wake(self, arriving: dict[Tile, float]) -> list[Tile]:
        """Choose which blocks to wake, putting any of lower priority to sleep to make room."""
        pool, blocks = self.pool, list(arriving)
        count = len(pool)
        excess = count + len(blocks) - pool.capacity
        if excess <= 0:
            return blocks
        places = np.concatenate([pool.places[pool.used], blocks])
        peaks = np.concatenate([pool.peaks[pool.used], list(arriving.values())])
        order = np.argsort(self._priority(places, peaks))
        losers, winners = order[:excess], order[excess:]
        self._sleep(losers[losers < count] + 1)
        return [blocks[index - count] for index in winners[winners >= count]]

    def _priority(self, places: Ints, peaks: Doubles) -> Doubles:
        """How much blocks would be missed: the higher and the nearer to a view, the more."""
        outside = self.distance_to_views(*((places + 0.5) * BLOCK_TILES).T)
        return peaks / (1 + outside / PRIORITY_FALLOFF) ** 2


def _edge_peaks(sectors: Doubles) -> Doubles:
    """The peak of the sectors that face each neighbor, as ``[neighbor, block]``."""
    return np.array([sectors[_TOWARD[y], _TOWARD[x]].max(axis=(0, 1)) for x, y in AROUND])
