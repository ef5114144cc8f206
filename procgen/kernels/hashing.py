"""The hash behind every random choice. Saved worlds depend on it, so it can never change.

A point is hashed in two steps. Each coordinate is scrambled alone, all 64 bits of it, under a key
of its own; then the results are added and mixed. On a grid the first step is paid once for each
row and column, and since it is not linear, no shift of the plane maps the pattern onto itself.

`scramble`, `mix` and `remix` take uint32 arrays, or uint32 scalars under numba. The casts in them
cost nothing, and keep numba from widening to 64 bits.

>>> hash2(7, np.arange(3), -1).tolist()
[2322639776, 2195511527, 2529960401]
"""

from typing import Any

import numpy as np
from numpy import uint32
from numpy.typing import ArrayLike, NDArray

Words = NDArray[np.uint32]

_MASK_64 = 2**64 - 1
_GOLDEN_64 = 0x9E3779B97F4A7C15  # 2^64 over the golden ratio


def hash2(key: int, x: ArrayLike, y: ArrayLike) -> Words:
    """32 random bits for each integer point (x, y). The coordinates broadcast."""
    x, y = np.asarray(x, np.int64), np.asarray(y, np.int64)
    if x.ndim == y.ndim == 0:
        return hash2(key, x[None], y[None]).reshape(())
    x_key, y_key = axis_keys(key, 2)
    bits = remix(mix(hash_axis(np.atleast_1d(x), x_key) + hash_axis(np.atleast_1d(y), y_key)))
    bits ^= bits >> uint32(16)
    return bits  # type: ignore[no-any-return]


def axis_keys(key: int, dimensions: int) -> Words:
    """Stretch a 64-bit key into two words for each axis, by SplitMix64."""
    words = []
    for axis in range(1, dimensions + 1):
        bits = (int(key) + axis * _GOLDEN_64) & _MASK_64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK_64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK_64
        bits ^= bits >> 31
        words.append(divmod(bits, 2**32))
    return np.array(words, uint32)


def hash_axis(index: NDArray[np.int64], key: Words) -> Words:
    """Scramble int64 coordinates under ``key[0]`` and ``key[1]``, which broadcast with them."""
    high = ((index + 2**31) >> 32).astype(uint32)
    words: Words = scramble(index.astype(uint32), high, key[0], key[1])
    return words


def scramble(low: Any, high: Any, low_key: Any, high_key: Any) -> Any:
    """Hash the coordinate ``high * 2^32 + low``.

    ``low`` counts as signed, so that ``high`` is the same all around the origin, and a loop can
    work out its part once.
    """
    upper = uint32((high ^ high_key) * uint32(0x85EBCA6B))
    bits = uint32(uint32(low * uint32(0x9E3779B1)) + uint32(upper ^ low_key))
    bits = uint32(uint32((bits ^ (bits >> uint32(16))) + upper) * uint32(0x7FEB352D))
    return uint32(bits ^ (bits >> uint32(15)))


def mix(total: Any) -> Any:
    """A point's first random word, from the sum of its scrambled coordinates."""
    bits = uint32(total)
    return uint32((bits ^ (bits >> uint32(16))) * uint32(0x846CA68B))


def remix(bits: Any) -> Any:
    """A further random word, from the one before."""
    return uint32((bits ^ (bits >> uint32(15))) * uint32(0x735A2D97))


FORMULAS = (scramble, mix, remix)  # what the numba kernels compile into themselves
