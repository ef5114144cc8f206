"""The endless height field: blocks that wake where ripples go, and sleep when they have passed."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from procgen import kernels
from procgen.kernels.ripple_numpy import AROUND, SECTOR
from procgen.units import BLOCK_CELLS, BLOCK_TILES, Doubles, Floats, Ints, Rect, Tile, spans, square
from procgen.water.bed import Bed
from procgen.water.pool import ASLEEP, BlockPool
from procgen.water.rules import Heights, Rule, WaveRule

THRESHOLD = 1e-3  # standard drops; a block with nothing higher falls asleep
CEILING = 1000  # standard drops; sources alone could push undamped water this high
MOST_BLOCKS = 1024  # of 23 kB each
EVICTED_SHARE = 16  # a full pool frees one slot in this many
PRIORITY_FALLOFF = 4.0  # tiles outside every view at which a block counts for a quarter

_TOWARD = {-1: slice(0, 1), 0: slice(None), 1: slice(-1, None)}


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

    def add(self, cells: Rect, change: Doubles) -> None:
        """Raise a rectangle of cells, without setting them in motion. Land must get 0."""
        pool = self.pool
        self._wake(list(cells.grown(SECTOR).in_units_of(BLOCK_CELLS).points()))
        amount, peak = self._stored(change), np.abs(change).max()
        for (y, rows, our_rows), (x, columns, our_columns) in product(
            _spans(cells.y, cells.height), _spans(cells.x, cells.width)
        ):
            if slot := pool.slots.get((x, y)):
                share = amount[our_rows, our_columns]
                pool.current[slot, rows, columns] += share
                pool.previous[slot, rows, columns] += share
                pool.peaks[slot] += peak
                if pool.peaks[slot] > CEILING:
                    self._clamp(slice(slot, slot + 1))
        self._changed()

    def heights(self, cells: Rect) -> Floats:
        """A copy of the heights of a rectangle of cells."""
        heights = np.zeros((cells.height, cells.width), np.float32)
        for slot in self._slots_under(cells):
            whole = square(*self.pool.block_in(slot), BLOCK_CELLS)
            if part := cells.overlap(whole):
                stored = self.pool.current[slot][part.slices_in(whole.grown(1))]
                heights[part.slices_in(cells)] = stored / self.rule.unit
        return heights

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

    def _stored(self, heights: Doubles) -> Heights:
        if self.rule.unit == 1:
            return heights.astype(np.float32)
        return np.rint(heights * self.rule.unit).astype(np.int32)

    def _slots_under(self, cells: Rect) -> list[int]:
        blocks = cells.in_units_of(BLOCK_CELLS)
        if blocks.width * blocks.height < len(self.pool):
            return [slot for block in blocks.points() if (slot := self.pool.slots.get(block))]
        return [slot for block, slot in self.pool.slots.items() if blocks.contains(*block)]

    def _wake(self, blocks: list[Tile]) -> None:
        """Wake those of the blocks that hold water, at the cost of others if the pool is full."""
        pool = self.pool
        asleep = [b for b in blocks if b not in pool.slots and self.bed.has_water(b)]
        if not asleep:
            return
        if len(pool) + len(asleep) > pool.capacity:
            priority = self._priority(pool.places[pool.used], pool.peaks[pool.used])
            priority[[pool.slots[block] - 1 for block in blocks if block in pool.slots]] = np.inf
            self._sleep(np.argsort(priority)[: len(asleep) + pool.capacity // EVICTED_SHARE] + 1)
        slots = [pool.add(block) for block in asleep[: pool.capacity - len(pool)]]
        self._set_links(slots)
        self._halos_stale = True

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
        pool.current[slots] *= depths > 0
        pool.previous[slots] *= depths > 0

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
        if not self.views:
            return peaks.copy()
        centers = (places + 0.5) * BLOCK_TILES
        gaps = [
            np.maximum(np.subtract(view[:2], centers), centers - (view.right, view.top)).max(axis=1)
            for view in self.views
        ]
        outside: Doubles = np.maximum(np.min(gaps, axis=0), 0)
        return peaks / (1 + outside / PRIORITY_FALLOFF) ** 2


def _edge_peaks(sectors: Doubles) -> Doubles:
    """The peak of the sectors that face each neighbor, as ``[neighbor, block]``."""
    return np.array([sectors[_TOWARD[y], _TOWARD[x]].max(axis=(0, 1)) for x, y in AROUND])


def _spans(start: int, length: int) -> Iterator[tuple[int, slice, slice]]:
    """Cut a run of cells at block borders: each block, the part's place in it, and in the run."""
    for block, in_run, in_block in spans(start, length, BLOCK_CELLS):
        yield block, slice(in_block.start + 1, in_block.stop + 1), in_run  # past the halo
