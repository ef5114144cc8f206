"""Noise in one, three and four dimensions. Terrain never uses these, so they are plain NumPy."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from procgen.kernels import noise_math as nm
from procgen.kernels import noise_numpy
from procgen.kernels.hashing import Words, hash_axis, mix, remix
from procgen.kernels.noise_math import Octaves
from procgen.units import Doubles, Floats

UNSKEW_3D = np.float32(1 / 6)
SIMPLEX_3D_SLOPE = np.float32(107)  # brings the highest possible peak to 1
TINY = np.float32(1e-12)  # keeps a vector of zeros from being divided by its length

Sides = Sequence[tuple[Words, Words]]  # for each axis, the cell's two sides, hashed


def points(axes: Sequence[Doubles], octaves: Octaves) -> Floats:
    """Noise at points given as one flat array for each axis."""
    out = np.empty(len(axes[0]), np.float32)
    for start in range(0, len(out), noise_numpy.PIECE):
        part = slice(start, start + noise_numpy.PIECE)
        total = np.zeros_like(out[part])
        for octave, amplitude in enumerate(octaves.amplitudes):
            height = octave_height([axis[part] for axis in axes], octaves, octave)
            total += nm.fold(height, octaves.fractal) * amplitude
        out[part] = nm.normalize(total, *octaves.normalization)
    return out


def octave_height(axes: Sequence[Doubles], octaves: Octaves, octave: int) -> Any:
    """One octave at the points, unfolded and unweighted, in any number of dimensions."""
    if len(axes) == 2:
        return noise_numpy.octave_heights(axes[0], axes[1], octaves, slice(octave, octave + 1))[0]
    sides, fractions = [], []
    transform, keys = octaves.transforms[octave], octaves.keys[octave]
    for (*weights, offset), key in zip(transform, keys, strict=True):
        position = np.full_like(axes[0], offset)
        for axis, weight in zip(axes, weights, strict=True):
            position += axis * weight
        cell, fraction = noise_numpy.split(position)
        sides.append((hash_axis(cell, key), hash_axis(cell + 1, key)))
        fractions.append(fraction)
    if octaves.basis == nm.SIMPLEX:
        return _simplex_3d(sides, fractions)
    return _blend_cube(sides, fractions, octaves.basis)


def _blend_cube(sides: Sides, fractions: Sequence[Floats], basis: int) -> Any:
    """Blend the corners of a cell, one axis at a time."""
    fades = [nm.fade(fraction) for fraction in fractions]

    def blend(total: Any, offsets: list[Floats]) -> Any:
        axis = len(offsets)
        if axis == len(sides):
            return _perlin_corner(total, offsets) if basis == nm.PERLIN else nm.value_corner(total)
        start = blend(total + sides[axis][0], [*offsets, fractions[axis]])
        end = blend(total + sides[axis][1], [*offsets, fractions[axis] - nm.ONE])
        return nm.lerp(start, end, fades[axis])

    return blend(np.uint32(0), [])


def _perlin_corner(total: Words, offsets: Sequence[Floats]) -> Any:
    """A corner's plane: a random height, as in 2-D, and a slope that keeps the blend in -1..1."""
    bits = mix(total)
    height = nm.signed(bits) * np.float32(nm.PERLIN_HEIGHT)
    slope = np.float32((1 - nm.PERLIN_HEIGHT) * 2 / math.sqrt(len(offsets)))
    return height + _along_random_direction(bits, offsets) * slope


def _along_random_direction(bits: Words, offsets: Sequence[Floats]) -> Any:
    """The dot product of ``offsets`` with a random unit vector (in 1-D, with any in -1..1)."""
    dot, squared = nm.ZERO, TINY
    for offset in offsets:
        bits = remix(bits)
        component = nm.signed(bits)
        dot, squared = dot + component * offset, squared + component * component
    return dot if len(offsets) == 1 else dot / np.sqrt(squared)


def _simplex_3d(sides: Sides, fractions: Sequence[Floats]) -> Any:
    """Add the bumps of a tetrahedron's corners, reached along the axes, farthest first."""
    u, v, w = fractions
    ranks = np.add([u < v, v <= u, w <= u], [u < w, v < w, w <= v], dtype=np.int8)
    skew = (u + v + w) * UNSKEW_3D
    height = np.zeros_like(u)
    for corner in range(4):
        total, weight, offsets = np.zeros(len(u), np.uint32), np.full_like(u, 0.5), []
        for (near, far), fraction, rank in zip(sides, fractions, ranks, strict=True):
            stepped = rank < corner
            total += np.where(stepped, far, near)
            offsets.append(fraction - skew - stepped + np.float32(corner) * UNSKEW_3D)
            weight -= offsets[-1] * offsets[-1]
        weight = np.maximum(weight, nm.ZERO)
        weight *= weight
        height += weight * weight * _along_random_direction(mix(total), offsets)
    return height * SIMPLEX_3D_SLOPE
