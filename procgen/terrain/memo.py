"""Noise at scattered tiles, kept from one Terrain to the next.

Most of a reload's work is noise at the same thousands of tiles as before: those behind the shares,
the rivers' nodes and the structures' sites. An edit seldom changes more than one noise.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable

import numpy as np

from procgen.noise import Noise
from procgen.units import Floats, Ints

_FEWEST_TILES = 256  # fewer are quicker to work out again
_BUDGET = 4 * 2**20  # bytes


class NoiseMemo:
    """A bounded cache of ``noise.at(x, y)``. Safe from any thread."""

    def __init__(self) -> None:
        self._values: OrderedDict[tuple[Noise, bytes], Floats] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def sampler(self, x: Ints, y: Ints) -> Callable[[Noise], Floats]:
        """A function that gives any noise at these tiles, as a new array."""
        if x.shape != y.shape or not _FEWEST_TILES <= x.size <= _BUDGET // 32:
            return lambda noise: np.asarray(noise.at(x, y), np.float32)
        tiles = hashlib.sha256(b"%r%b%b" % (x.shape, x.tobytes(), y.tobytes())).digest()
        return lambda noise: self._at(noise, x, y, tiles).copy()

    def _at(self, noise: Noise, x: Ints, y: Ints, tiles: bytes) -> Floats:
        with self._lock:
            if (noise, tiles) in self._values:
                self._values.move_to_end((noise, tiles))
                return self._values[noise, tiles]
        values: Floats = noise.at(x, y)
        with self._lock:
            if self._values.setdefault((noise, tiles), values) is values:
                self._bytes += values.nbytes
            while self._bytes > _BUDGET:
                self._bytes -= self._values.popitem(last=False)[1].nbytes
        return values
