"""The memory of the awake blocks, packed so that a kernel can run over all of them at once."""

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.kernels.ripple_numpy import AROUND, SIDE
from procgen.units import Ints, Tile
from procgen.water.rules import Heights

ASLEEP = 0  # the slot that stands for every sleeping block; its cells are always 0
OPPOSITE = np.arange(len(AROUND))[::-1]


class BlockPool:
    """Up to ``capacity`` blocks, in slots 1 to ``len(pool)``, each with a halo one cell wide.

    Attributes:
        slots: The slot of each awake block.
        places: The block in each slot, as ``[slot, (x, y)]``.
        around: The slots of each slot's neighbors, in the order of ``AROUND``.
        dry: Which of those neighbors have been found to hold no water.
        current: The heights, as ``[slot, y, x]``.
        previous: The heights one step ago.
        links: The rule's weights, as ``[weight, slot, y, x]``.
        wet: Which cells are water, as ``[slot, y, x]``.
        even: Whether each slot has one depth throughout, and so one set of weights.
        peaks: Each slot's greatest height when last measured, plus what sources have added since.
    """

    def __init__(self, capacity: int, dtype: type[np.generic]) -> None:
        size = capacity + 1
        self.capacity = capacity
        self.slots: dict[Tile, int] = {}
        self.places = np.zeros((size, 2), np.int64)
        self.around = np.zeros((size, len(AROUND)), np.int64)
        self.dry = np.zeros((size, len(AROUND)), np.bool_)
        self.current: Heights = np.zeros((size, SIDE, SIDE), dtype)
        self.previous: Heights = np.zeros((size, SIDE, SIDE), dtype)
        self.links = np.zeros((3, size, SIDE, SIDE), np.float32)
        self.wet = np.zeros((size, SIDE, SIDE), np.bool_)
        self.even = np.zeros(size, np.bool_)
        self.peaks = np.zeros(size)
        self._sorted: tuple[NDArray[np.complex128], Ints] | None = None  # for `find`

    def __len__(self) -> int:
        return len(self.slots)

    @property
    def used(self) -> slice:
        """The slots that hold blocks."""
        return slice(1, len(self.slots) + 1)

    def add(self, block: Tile) -> int:
        """Give a level block the next slot. Its links and wet cells are the caller's to set."""
        slot = len(self.slots) + 1
        x, y = self.places[slot] = block
        self.around[slot] = [self.slots.get((x + dx, y + dy), ASLEEP) for dx, dy in AROUND]
        self.current[slot] = self.previous[slot] = self.peaks[slot] = 0
        self.dry[slot] = False
        self.slots[block], self._sorted = slot, None
        self._point_neighbors(slot, at=slot)
        return slot

    def remove(self, slot: int) -> None:
        """Free a slot. The block in the last slot moves into it."""
        last, self._sorted = len(self.slots), None
        self._point_neighbors(slot, at=ASLEEP)
        del self.slots[self.block_in(slot)]
        if slot != last:
            tables = self.places, self.around, self.dry, self.wet, self.even, self.peaks
            for array in self.current, self.previous, *tables:
                array[slot] = array[last]
            self.links[:, slot] = self.links[:, last]
            self.slots[self.block_in(slot)] = slot
            self._point_neighbors(slot, at=slot)

    def find(self, x: Ints, y: Ints) -> Ints:
        """The slot of each of many blocks, or ``ASLEEP``."""
        if self._sorted is None:
            # A complex number holds a place exactly, and sorts. The last is past any block.
            across, up = self.places[self.used].T
            places = np.append(across + 1j * up, np.inf)
            order = places.argsort()
            self._sorted = places[order], order + 1
        (places, slots), wanted = self._sorted, x + 1j * y
        at = places.searchsorted(wanted)
        return np.where(places[at] == wanted, slots[at], ASLEEP)

    def block_in(self, slot: int) -> Tile:
        """The block that a slot holds."""
        x, y = self.places[slot].tolist()
        return x, y

    def fill_halos(self, buffer: Heights) -> None:
        """Bring one buffer's halos up to date."""
        count = len(self.slots) + 1
        # Copying is blind to type, so one kernel serves floats and integers.
        kernels.load("ripple").fill_halos(buffer[:count].view(np.int32), self.around[:count])

    def _point_neighbors(self, slot: int, at: int) -> None:
        self.around[self.around[slot], OPPOSITE] = at
        self.around[ASLEEP] = ASLEEP
