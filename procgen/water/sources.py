"""What disturbs the water: drops, the pulses of a stone, and the bump under a moving body.

Every source adds as much water as it takes away, or the sea would rise, and touches only water that
is connected to its center, or ripples would jump a bank. A step's sources are added together, as
arrays, each in a small square window of cells.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from procgen.units import CELLS_PER_TILE, Bools, Doubles, Ints, Point
from procgen.water.clock import Clock
from procgen.water.rules import Heights
from procgen.water.surface import Surface, Windows

MIN_RADIUS = 0.5  # tiles of radius; a narrower source makes square rings
MAX_RADIUS = 4.0  # tiles of radius
MAX_STRENGTH = 100.0  # standard drops
DROP_RADIUS = 0.75  # tiles
DROP_PEAK = 1 / 4  # of u³ − m u² in open water, where m = ¾
PULSES = (-1.0, 0.7, -0.45)  # a stone's crater, the jet that follows, and the jet's fall
PULSE_STEPS = 12  # 0.2 s
BATCH_CELLS = 50_000  # worked on at a time, so that the arrays stay in the cache
ALIKE_SIZES = 0.7  # a source shares the window size of another if it is at least this part of it
MOST_SPLASHES = 256  # kept for a game that never asks for them


@dataclass(frozen=True, slots=True)
class Splash:
    """Something hit the water or the ground.

    Attributes:
        x: Where, in tiles.
        y: Where, in tiles.
        strength: How hard, in standard drops.
        wet: False for a thud on land, or on a floor.
        body: The `Thrown` that fell, the `Mover` that took a step, or None for `Water.splash`.
    """

    x: float
    y: float
    strength: float
    wet: bool
    body: object


class RippleSources:
    """Disturbs a surface.

    Attributes:
        splashes: What a game might play a sound for, oldest first.
        cells: How many have been worked on so far.
    """

    def __init__(self, surface: Surface, clock: Clock) -> None:
        self.surface = surface
        self.splashes: deque[Splash] = deque(maxlen=MOST_SPLASHES)
        self.cells = 0
        self._clock = clock
        self._queued: list[tuple[float, float, float, float]] = []  # x, y, strength, radius
        self._pulses: defaultdict[int, list[tuple[Point, float, float]]] = defaultdict(list)

    def drop(self, center: Point, strength: float, radius: float) -> bool:
        """Let a drop fall now. Returns whether it fell on water."""
        wet = self.queue_drop(center, strength, radius)
        self.flush()
        return wet

    def queue_drop(
        self, center: Point, strength: float, radius: float, *, under_floors: bool = False
    ) -> bool:
        """Have a drop fall at the next `flush`. Returns whether it will fall on water."""
        if wet := self.surface.bed.depth_at(*center, under_floors=under_floors) > 0:
            self._queued.append((*center, min(max(strength, -MAX_STRENGTH), MAX_STRENGTH), radius))
        return wet

    def flush(self) -> None:
        """Add each queued drop as ``u³ − m u²``, with the m that sums to zero."""
        if not self._queued:
            return
        drops, self._queued = np.array(self._queued).T, []
        centers, strength = drops[:2] * CELLS_PER_TILE, drops[2]
        for rows, corners, reach, windows in self._batches(centers, centers, drops[3]):
            u = _falloff(windows.wet, centers[:, rows] - corners, reach, np.float64)
            squared = u * u
            m = np.einsum("yxn,yxn->n", squared, u) / _volume(squared)
            self.surface.add(windows, squared * (u - m) * (strength[rows] / DROP_PEAK))

    def plunge(self, center: Point, strength: float, radius: float) -> None:
        """Start the pulses of something heavy going under."""
        self.queue_drop(center, strength * PULSES[0], radius, under_floors=True)
        for number, share in enumerate(PULSES[1:], start=1):
            due = self._clock.steps + number * PULSE_STEPS
            self._pulses[due].append((center, strength * share, radius))

    def move_wakes(self, old: Doubles, new: Doubles, depth: Doubles, radius: Doubles) -> None:
        """Move hollows: fill each in at ``old``, and dig it at ``new``, both ``[(x, y), n]``."""
        old, new = old * CELLS_PER_TILE, new * CELLS_PER_TILE
        for rows, corners, reach, windows in self._batches(old, new, radius):
            # Single precision is twice as quick, and what it loses the spring takes back.
            behind = _falloff(windows.wet, old[:, rows] - corners, reach, np.float32)
            ahead = _falloff(windows.wet, new[:, rows] - corners, reach, np.float32)
            behind *= behind
            ahead *= ahead
            filled, dug = _volume(behind), _volume(ahead)
            volume = np.minimum(filled, dug) * np.minimum(depth[rows], MAX_STRENGTH).astype(
                np.float32
            )
            behind *= volume / filled
            ahead *= volume / dug
            self.surface.add(windows, np.subtract(behind, ahead, out=behind))

    def step(self) -> None:
        """Queue the pulses that are due."""
        for pulse in self._pulses.pop(self._clock.steps, ()):
            self.queue_drop(*pulse, under_floors=True)

    def _batches(
        self, start: Doubles, end: Doubles, radius: Doubles
    ) -> Iterator[tuple[Ints, Ints, Doubles, Windows]]:
        """Open windows over sources that go from ``start`` to ``end``, like sizes together.

        Yields which sources they are, their lower-left cells, their radii in cells and the windows.
        """
        reach = np.minimum(np.maximum(radius, MIN_RADIUS), MAX_RADIUS) * CELLS_PER_TILE
        corners = np.floor(np.minimum(start, end) - reach + 0.5).astype(np.int64)
        sizes = (np.maximum(start, end) - corners + reach + 0.5).max(axis=0).astype(np.int64)
        left = np.arange(len(sizes))
        while len(left):
            size = int(sizes[left].max())
            alike = sizes[left] > size * ALIKE_SIZES
            batch, left, most = left[alike], left[~alike], BATCH_CELLS // size**2
            for first in range(0, len(batch), most):
                rows = batch[first : first + most]
                own = corners[:, rows]
                self.cells += len(rows) * size**2
                yield rows, own, reach[rows], self.surface.open_windows(own, size)


def _volume(heights: Heights) -> Heights:
    """The sum over each window, and never 0, so that it can be divided by."""
    total: Heights = heights.reshape(-1, heights.shape[2]).sum(axis=0)
    return np.maximum(total, 1e-30)


def _falloff(wet: Bools, centers: Doubles, reach: Doubles, dtype: type[np.floating]) -> Heights:
    """``u = 1 − (r/R)²`` on the water connected to each center, else 0; all 0 if that is land."""
    offsets = ((np.arange(len(wet))[:, None, None] + (0.5 - centers)) / reach).astype(dtype)
    offsets *= offsets
    across, up = 1 - offsets[:, 0], offsets[:, None, 1]
    u: Heights = np.maximum(across, up)
    u -= up
    if not wet.all():
        cut = np.flatnonzero(~wet.all(axis=(0, 1)))
        part = u[..., cut]
        u[..., cut] = part * _connected(wet[..., cut] & (part > 0), centers[:, cut].astype(np.intp))
    return u


def _connected(wet: Bools, seeds: Ints) -> Bools:
    """The wet cells of each window that can be reached from its cell (x, y) through sides.

    All the windows are held as the bits of one integer, so that a step of the flood is four shifts.
    """
    size, _, count = wet.shape
    stride = size + 1  # a dry row and column keep windows and rows apart
    grids = np.zeros((2, count, stride, stride), np.bool_)
    grids[0, :, :size, :size] = wet.transpose(2, 0, 1)
    grids[1, np.arange(count), seeds[1], seeds[0]] = True
    packed = np.packbits(grids.reshape(2, -1), axis=1)
    water, flood = (int.from_bytes(bits.tobytes()) for bits in packed)
    before, flood = 0, flood & water
    while flood != before:
        before = flood
        flood |= water & (flood << 1 | flood >> 1 | flood << stride | flood >> stride)
    reached = np.unpackbits(
        np.frombuffer(flood.to_bytes(packed.shape[1]), np.uint8), count=grids[0].size
    )
    return reached.reshape(grids[0].shape)[:, :size, :size].transpose(1, 2, 0) > 0
