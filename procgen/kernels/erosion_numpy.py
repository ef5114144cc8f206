"""Gullies in NumPy. See `erosion_math`."""

from typing import Any

import numpy as np

from procgen.kernels import erosion_math as em
from procgen.kernels.hashing import Words, hash_axis
from procgen.kernels.noise_numpy import split
from procgen.units import Doubles, Floats, Ints

PIECE = 2**13  # samples at a time, so that the temporary arrays stay in the CPU's cache


def gullies(
    xy: Doubles,
    heights: Floats,
    around: Ints,
    nodes: Ints,
    offsets: Floats,
    lattices: Doubles,
    keys: Words,
    weights: Floats,
) -> Floats:
    """The weighted sum of the octaves at each sample, times the slope there.

    Args:
        xy: [axis, sample], in tiles.
        heights: Of the ground, at nodes.
        around: [3, 3]: from a node's index in ``heights`` to those of its neighbors.
        nodes: [sample]: the index of the nearest.
        offsets: [axis, sample]: the way from it, in -0.5..0.5.
        lattices: [octave, 3]: cells to a tile, and the shifts along x and y.
        keys: [octave, axis, 2]: the hash's keys.
        weights: [octave].
    """
    out = np.zeros(len(nodes), np.float32)
    for start in range(0, len(out), PIECE):
        part = slice(start, start + PIECE)
        near = heights.take(around[..., None] + nodes[part], mode="clip")
        *uphill, rise = em.slope(near, *offsets[:, part])
        state: Any = np.float32(0), np.float32(1), *uphill
        for lattice, key, weight in zip(lattices, keys, weights, strict=True):
            cells, (u, v) = split(xy[:, part] * lattice[0] + lattice[1:, None])
            state = em.octave(_sides(cells[0], key[0]), _sides(cells[1], key[1]), u, v, state)
            out[part] += state[0] * weight
        out[part] *= rise
    return out


def _sides(cells: Ints, key: Words) -> tuple[Words, Words]:
    """The lattice lines before and after each sample, scrambled. Near samples share the work."""
    first, last = cells.min(), cells.max()
    if last - first > len(cells):
        return hash_axis(cells, key), hash_axis(cells + 1, key)
    lines, own = hash_axis(np.arange(first, last + 2), key), cells - first
    return lines.take(own, mode="clip"), lines[1:].take(own, mode="clip")
