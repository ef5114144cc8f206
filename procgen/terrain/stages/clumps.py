"""The wild scatter, for a rule with ``clumps``.

It has spots and rolls as the even scatter has, but a roll is low in the middle of a clump and high
between clumps. So a low density leaves a few copses, and a high one a closed wood with glades.
"""

import math
from functools import cache
from typing import Any, Protocol

import numpy as np

from procgen.config.model import Config, ObjectRule
from procgen.kernels.hashing import Words, hash2
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.noise.seeds import derive
from procgen.units import Floats, Ints, Rect

STRAY = np.float32(0.25)  # how far luck moves a spot's noise, so that clumps fray at the edge
WIDEST_STAGGER = 4  # tiles of spacing; trees farther apart than this form no rows
_ROUNDS = 3  # of the contest between tiles; a fourth adds a hundredth more spots
_LEVELS = 4096  # of a roll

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
        self._luck = derive(seed, "luck", rule.salt or rule.name)
        self._even = even
        # Trees of one spacing share their spots, so the trunks of a mixed wood stay apart.
        is_tree = rule.solid and rule.spacing <= WIDEST_STAGGER
        self._trunks = (derive(seed, "trunks"), rule.spacing) if is_tree else None

    def spots(self, rect: Rect) -> tuple[Ints, Floats]:
        """As `Scatter.spots`."""
        if trunks := self._trunks:
            tiles = _RECENT.fetch((trunks, rect), lambda: _staggered(*trunks, rect))
        else:
            tiles = self._even.spots(rect)[0]
        noise = _RECENT.fetch((self._noise, rect), lambda: self._noise.grid(*rect))
        luck = _tile_hashes(self._luck, rect).take(tiles)
        ranks = _levels().searchsorted(_strayed(noise.take(tiles), luck))
        return tiles, ranks.astype(np.float32) / np.float32(_LEVELS)


def _staggered(key: int, spacing: float, rect: Rect) -> Ints:
    """Flat indices of spots that are ``spacing`` apart, and a tile more along a row or column.

    Trees as close as can be on one line read as a hedge, so each stands askew of its neighbors.
    Each round, a tile that outranks all its rivals wins, and they drop out.
    """
    rows = range(math.ceil(spacing))
    reaches = [math.ceil(math.sqrt(spacing * spacing - dy * dy)) - (dy > 0) for dy in rows]
    reaches.append(0)
    padded = rect.grown((2 * _ROUNDS - 1) * reaches[0])
    # The low bits tell apart any two rivals, and no rank is 0.
    x, y = np.arange(padded.x, padded.right) & 7, np.arange(padded.y, padded.top) & 7
    ranks = _tile_hashes(key, padded) << 7 | (64 + x + 8 * y[:, None]).astype(np.uint32)
    ranks, winners = ranks.ravel(), np.zeros(ranks.size, np.bool_)
    for left in range(_ROUNDS)[::-1]:
        winners |= (ranks == _greatest_near(ranks, reaches, padded.width)) & (ranks > 0)
        if left:
            ranks *= ~_greatest_near(winners, reaches, padded.width)
    return np.flatnonzero(winners.reshape(-1, padded.width)[rect.slices_in(padded)])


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


def _tile_hashes(key: int, rect: Rect) -> Words:
    return hash2(key, np.arange(rect.x, rect.right), np.arange(rect.y, rect.top)[:, None])


def _clump_noise(key: int, size: float) -> Noise:
    return Noise(key, scale=2 * size, octaves=3, gain=0.6)


def _strayed(noise: Floats, bits: Words) -> Floats:
    strayed: Floats = noise + (bits >> 8).astype(np.float32) * (STRAY / np.float32(2**24))
    return strayed


@cache
def _levels() -> Floats:
    """Values of `_strayed` that are each as likely as the next, so that a density comes true."""
    x, y, bits = hash2(0, np.arange(_LEVELS - 1), np.arange(3)[:, None])
    return np.sort(_strayed(_clump_noise(0, 10).at(x, y), bits))
