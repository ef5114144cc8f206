"""Blur values and spread labels over neighboring tiles, in NumPy.

Each pass reads one tile further, and leaves the result one tile smaller on every side.
"""

import numpy as np
from numpy.typing import NDArray

from procgen.units import BiomeIds, Bools, Floats

NO_SHARE = np.float32(1e-6)  # keeps a mean over no tiles from dividing by zero

_THREES = (np.s_[:, :-2], np.s_[:, 1:-1], np.s_[:, 2:]), (np.s_[:-2], np.s_[1:-1], np.s_[2:])


def blurred(layers: Floats, passes: int) -> Floats:
    """Average ``[layer, y, x]`` over 3×3 tiles."""
    _, height, width = layers.shape
    sums = np.zeros(layers.size + 2 * passes * (width + 1), np.float32)
    sums[: layers.size] = layers.ravel()
    for step in (1, width) * passes:  # flat, since NumPy is slow over many short rows
        sums = sums[: -2 * step] + sums[step:-step] + sums[2 * step :]
    sums *= np.float32(1 / 9**passes)
    return sums.reshape(layers.shape)[:, : height - 2 * passes, : width - 2 * passes]


def mean_bytes(layers: Floats, inside: Bools, passes: int, zero: int) -> NDArray[np.uint8]:
    """Blur ``[layer, y, x]`` over the marked tiles alone, into ``[y, x, layer]`` plus ``zero``."""
    share = blurred(inside[None].astype(np.float32), passes) + NO_SHARE
    means = blurred(layers * inside, passes) / share + np.float32(zero + 0.5)
    return means.astype(np.uint8).transpose(1, 2, 0)


def spread(labels: BiomeIds, members: Bools, passes: int) -> tuple[BiomeIds, Bools]:
    """Let the members' labels grow over their other neighbors, and say which tiles they reach."""
    for before, own, after in _THREES * passes:
        from_before = members[before] & ~members[own]
        from_after = members[after] & ~(members[own] | from_before)
        labels, around = labels[own].copy(), labels
        np.copyto(labels, around[before], where=from_before)
        np.copyto(labels, around[after], where=from_after)
        members = members[own] | from_before | from_after
    return labels, members
