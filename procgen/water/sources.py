"""What disturbs the water: drops, the pulses of a stone, and the bump under a moving body.

Every source adds as much water as it takes away, or the sea would rise, and touches only water that
is connected to its center, or ripples would jump a bank.
"""

from __future__ import annotations

import math
from collections import defaultdict, deque
from dataclasses import dataclass

import numpy as np

from procgen.units import CELLS_PER_TILE, Bools, Doubles, Point, Rect
from procgen.water.clock import Clock
from procgen.water.surface import Surface

MIN_RADIUS = 0.5  # tiles of radius; a narrower source makes square rings
MAX_RADIUS = 4.0  # tiles of radius
MAX_STRENGTH = 100.0  # standard drops
DROP_RADIUS = 0.75  # tiles
DROP_PEAK = 1 / 4  # of u³ − m u² in open water, where m = ¾
PULSES = (-1.0, 0.7, -0.45)  # a stone's crater, the jet that follows, and the jet's fall
PULSE_STEPS = 12  # 0.2 s
MOST_SPLASHES = 256  # kept for a game that never asks for them


@dataclass(frozen=True, slots=True)
class Splash:
    """Something hit the water or the ground.

    Attributes:
        x: Where, in tiles.
        y: Where, in tiles.
        strength: How hard, in standard drops.
        wet: False for a thud on land.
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
    """

    def __init__(self, surface: Surface, clock: Clock) -> None:
        self.surface = surface
        self.splashes: deque[Splash] = deque(maxlen=MOST_SPLASHES)
        self._clock = clock
        self._pulses: defaultdict[int, list[tuple[Point, float, float]]] = defaultdict(list)

    def drop(self, center: Point, strength: float, radius: float) -> bool:
        """Add ``u³ − m u²`` with the m that sums to zero. Returns whether it fell on water."""
        cells = _cells_under(center, center, radius)
        u = _falloff(self.surface.bed.depths(cells) > 0, cells, center, radius)
        if u is None:
            return False
        squared = u * u
        m = np.vdot(squared, u) / squared.sum()
        scale = min(max(strength, -MAX_STRENGTH), MAX_STRENGTH) / DROP_PEAK
        self.surface.add(cells, squared * (u - m) * scale)
        return True

    def plunge(self, center: Point, strength: float, radius: float) -> None:
        """Start the pulses of something heavy going under."""
        self.drop(center, strength * PULSES[0], radius)
        for number, share in enumerate(PULSES[1:], start=1):
            due = self._clock.steps + number * PULSE_STEPS
            self._pulses[due].append((center, strength * share, radius))

    def move_wake(self, old: Point, new: Point, depth: float, radius: float) -> None:
        """Move a hollow that is ``depth`` deep: fill it in at ``old``, and dig it at ``new``."""
        cells = _cells_under(old, new, radius)
        wet = self.surface.bed.depths(cells) > 0
        behind, ahead = _falloff(wet, cells, old, radius), _falloff(wet, cells, new, radius)
        if behind is not None and ahead is not None:
            behind *= behind
            ahead *= ahead
            filled, dug = behind.sum(), ahead.sum()
            volume = min(filled, dug) * min(depth, MAX_STRENGTH)
            self.surface.add(cells, behind * (volume / filled) - ahead * (volume / dug))

    def step(self) -> None:
        """Add the pulses that are due."""
        for pulse in self._pulses.pop(self._clock.steps, ()):
            self.drop(*pulse)


def _reach(radius: float) -> float:
    """A source's radius in cells."""
    return min(max(radius, MIN_RADIUS), MAX_RADIUS) * CELLS_PER_TILE


def _cells_under(start: Point, end: Point, radius: float) -> Rect:
    (left, right), (bottom, top) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    corners = (side * CELLS_PER_TILE for side in (left, bottom, right, top))
    return Rect.covering(*corners).grown(math.ceil(_reach(radius)))


def _falloff(wet: Bools, cells: Rect, center: Point, radius: float) -> Doubles | None:
    """``u = 1 − (r/R)²`` on the water connected to ``center``, else 0. None if that is land."""
    x, y = center[0] * CELLS_PER_TILE - cells.x, center[1] * CELLS_PER_TILE - cells.y
    if not wet[int(y), int(x)]:
        return None
    reach = _reach(radius)
    across = (np.arange(cells.width) + (0.5 - x)) / reach
    up = (np.arange(cells.height) + (0.5 - y)) / reach
    u: Doubles = np.maximum((1 - across * across) - (up * up)[:, np.newaxis], 0)
    if not wet.all():
        u *= _connected(wet & (u > 0), int(x), int(y))
    return u


def _connected(wet: Bools, x: int, y: int) -> Bools:
    """The wet cells that can be reached from cell (x, y) through sides.

    The grid is held as the bits of one integer, so that a step of the flood is four shifts.
    """
    height, width = wet.shape
    padded = np.zeros((height, width + 1), np.bool_)  # a dry column keeps the rows apart
    padded[:, :width] = wet
    packed, stride = np.packbits(padded, bitorder="little"), width + 1
    water = int.from_bytes(packed.tobytes(), "little")
    before, flood = 0, 1 << (y * stride + x)
    while flood != before:
        before = flood
        flood |= water & (flood << 1 | flood >> 1 | flood << stride | flood >> stride)
    bits = np.frombuffer(flood.to_bytes(packed.size, "little"), np.uint8)
    reached = np.unpackbits(bits, count=padded.size, bitorder="little")
    return reached.reshape(padded.shape)[:, :width] > 0
