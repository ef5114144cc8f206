"""The wild scatter, for a rule with ``clumps``.

It has spots and rolls as the even scatter has, but a roll is low in the middle of a clump and high
between clumps. So a low density leaves a few copses, and a high one a closed wood with glades.
"""

import math
from functools import cache
from typing import Any, Protocol

import numpy as np

from procgen.config.model import Config, ObjectRule
from procgen.kernels.hashing import hash2, mix, remix
from procgen.kernels.scatter_numpy import ROLL_UNIT
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.noise.seeds import derive
from procgen.units import Floats, Ints, Rect

STRAY = np.float32(0.25)  # how far luck moves a spot's noise, so that clumps fray at the edge
WIDEST_STAGGER = 4  # tiles of spacing; trees farther apart than this form no rows
_ROUNDS = 3  # of the contest between tiles; a fourth adds a hundredth more spots
_LEVELS = 1024
_SAMPLES = 4096

# The rules of one wood read the same noise and spots, one after another on the same rectangle.
_RECENT: LruCache[tuple[object, Rect], Any] = LruCache(2**19, lambda values: values.nbytes + 500)


class Spots(Protocol):
    def spots(self, rect: Rect) -> tuple[Ints, Floats]: ...


class Clumps:
    """A rule's spots, with rolls that gather them into clumps.

    Args:
        even: The spots that it would have without ``clumps``.
    """

    def __init__(self, config: Config, seed: int | str, rule: ObjectRule, even: Spots) -> None:
        leader = next((other for other in config.objects if other.name == rule.clumps), rule)
        assert isinstance(leader.clumps, int | float)
        self._noise = _clump_noise(derive(seed, "clump", leader.salt or leader.name), leader.clumps)
        self._luck = np.uint32(derive(seed, "luck", rule.salt or rule.name) >> 32)
        self._even = even
        # Trees of one spacing share their spots, so the trunks of a mixed wood stay apart.
        is_tree = rule.solid and rule.spacing <= WIDEST_STAGGER
        self._trunks = (derive(seed, "trunks"), rule.spacing) if is_tree else None

    def spots(self, rect: Rect) -> tuple[Ints, Floats]:
        """As `Scatter.spots`."""
        if trunks := self._trunks:
            tiles, bits = _RECENT.fetch((trunks, rect), lambda: _staggered(*trunks, rect))
            bits = remix(mix(bits.astype(np.uint32) + self._luck))
            luck = (bits >> 8).astype(np.float32) * ROLL_UNIT
        else:
            tiles, luck = self._even.spots(rect)
        noise = _RECENT.fetch((self._noise, rect), lambda: self._noise.grid(*rect))
        return tiles, _rolls().take(_level(noise.take(tiles), luck))


def _staggered(key: int, spacing: float, rect: Rect) -> Ints:
    """Spots ``spacing`` apart, or a tile more along a row or column: flat indices, and hashes.

    Trees as close as can be on one line read as a hedge, so each stands askew of its neighbors.
    Each round, a tile that outranks all its rivals wins, and they drop out.
    """
    rows = range(math.ceil(spacing))
    reaches = [math.ceil(math.sqrt(spacing * spacing - dy * dy)) - (dy > 0) for dy in rows]
    reaches.append(0)
    padded = rect.grown((2 * _ROUNDS - 1) * reaches[0])
    # The low bits tell apart any two rivals, and no rank is 0.
    x, y = np.arange(padded.x, padded.right), np.arange(padded.y, padded.top)[:, None]
    hashes = hash2(key, x, y)
    ranks = hashes << 7 | (64 + (x & 7)).astype(np.uint32) | (8 * (y & 7)).astype(np.uint32)
    ranks, winners = ranks.ravel(), np.zeros(ranks.size, np.bool_)
    for left in range(_ROUNDS)[::-1]:
        winners |= (ranks == _greatest_near(ranks, reaches, padded.width)) & (ranks > 0)
        if left:
            ranks *= ~_greatest_near(winners, reaches, padded.width)
    inside = rect.slices_in(padded)
    tiles = np.flatnonzero(winners.reshape(hashes.shape)[inside])
    return np.array([tiles, hashes[inside].take(tiles)])


def _greatest_near(values: Any, reaches: list[int], width: int) -> Any:
    """The greatest value within ``reaches[dy]`` columns, on the rows ``dy`` above and below.

    The array is flat. Its rows' ends wrap into each other, which spoils only the padding.
    """

    def take_in(best: Any, others: Any, offset: int) -> Any:
        np.maximum(best[offset:], others[:-offset], out=best[offset:])
        np.maximum(best[:-offset], others[offset:], out=best[:-offset])
        return best

    along = [values]
    for dx in range(1, reaches[0] + 1):
        along.append(take_in(along[-1].copy(), values, dx))
    best = along[-1].copy()
    for dy, reach in enumerate(reaches[1:], 1):
        take_in(best, along[reach], dy * width)
    return best


def _clump_noise(key: int, size: float) -> Noise:
    return Noise(key, scale=2 * size, octaves=2, gain=0.7)


def _level(noise: Floats, luck: Floats) -> Ints:
    """How far from the middle of a clump each spot counts as being, from 0 to ``_LEVELS``."""
    return np.asarray((noise + luck * STRAY) * (np.float32(_LEVELS) / (1 + STRAY)), np.int64)


@cache
def _rolls() -> Floats:
    """For each level, the fraction of all spots that are lower, so that a density comes true."""
    x, y, bits = hash2(0, np.arange(_SAMPLES), np.arange(3)[:, None])
    levels = _level(_clump_noise(0, 10).at(x, y), (bits >> 8).astype(np.float32) * ROLL_UNIT)
    lower = np.sort(levels).searchsorted(np.arange(_LEVELS + 1))
    return np.asarray(np.minimum(lower, _SAMPLES - 1) / _SAMPLES, np.float32)
