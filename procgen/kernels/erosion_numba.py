"""Gullies in numba: `erosion_numpy.gullies`, with the same bits."""

import numpy as np
from numpy import float32, int64, uint32, uint64

from procgen.kernels import erosion_math as em
from procgen.kernels import noise_numba  # noqa: F401 (it lets kernels call the formulas of noise)
from procgen.kernels.hashing import Words, scramble
from procgen.kernels.jit import inline, kernel, subroutine
from procgen.units import Doubles, Floats, Ints

for _formula in em.FORMULAS:
    inline(_formula)


@subroutine
def _locate(tiles: Doubles, lattice: Doubles, axis: int, key: Words, sides: Words) -> Floats:
    """Fill in the lines before and after each sample, and give its way from one to the other."""
    frequency, shift, low_key, high_key = lattice[0], lattice[1 + axis], key[0], key[1]
    fractions = np.empty(len(tiles), float32)
    for i in range(len(tiles)):
        position = tiles[i] * frequency + shift
        fractions[i] = position - np.floor(position)
        cell = int64(np.floor(position))
        sides[0, i] = scramble(uint32(cell), uint32((cell + 2**31) >> 32), low_key, high_key)
        cell += 1
        sides[1, i] = scramble(uint32(cell), uint32((cell + 2**31) >> 32), low_key, high_key)
    return fractions


@kernel(
    "f4[::1](f8[:, ::1], f4[::1], i8[:, ::1], i8[::1], f4[:, ::1], f8[:, ::1], u4[:, :, ::1], "
    "f4[::1])"
)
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
    """See `erosion_numpy.gullies`. Lookups have loops of their own, so that the rest vectorize."""
    count = len(nodes)
    near = np.empty((9, count), float32)
    for n in range(9):
        step = around[n // 3, n % 3]
        for i in range(count):
            near[n, i] = heights[uint64(nodes[i] + step)]
    slope_x, slope_y = np.empty(count, float32), np.empty(count, float32)
    rises, out = np.empty(count, float32), np.zeros(count, float32)
    for i in range(count):
        below, middle = (near[0, i], near[1, i], near[2, i]), (near[3, i], near[4, i], near[5, i])
        ground = below, middle, (near[6, i], near[7, i], near[8, i])
        slope_x[i], slope_y[i], rises[i] = em.slope(ground, offsets[0, i], offsets[1, i])
    last, shown = np.zeros(count, float32), np.ones(count, float32)
    columns, rows = np.empty((2, count), uint32), np.empty((2, count), uint32)
    for octave in range(len(weights)):
        u = _locate(xy[0], lattices[octave], 0, keys[octave, 0], columns)
        v = _locate(xy[1], lattices[octave], 1, keys[octave, 1], rows)
        for i in range(count):
            sides = (columns[0, i], columns[1, i]), (rows[0, i], rows[1, i])
            state = last[i], shown[i], slope_x[i], slope_y[i]
            state = em.octave(sides[0], sides[1], u[i], v[i], state)
            last[i], shown[i], slope_x[i], slope_y[i] = state
        weight = weights[octave]
        for i in range(count):
            out[i] += last[i] * weight
    for i in range(count):
        out[i] *= rises[i]
    return out
