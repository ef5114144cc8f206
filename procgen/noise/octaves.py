"""Turn a noise's settings into the `Octaves` that the kernels take.

All the arithmetic here feeds the noise's bits, so it keeps to Python floats and to operations that
round the same way everywhere: ``+ - * /``, ``sqrt`` and ``fsum``.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import axis_keys, hash2
from procgen.kernels.noise_math import Octaves
from procgen.noise.dimensions import octave_height
from procgen.noise.seeds import derive

SPREAD = 2.8  # standard deviations from the mean of a sum of octaves to 0 or to 1, before easing
SIMPLEX_CELLS = 0.55  # cells to one scale, which makes features as large as Perlin's
SAMPLE_COUNT = 4096  # samples behind an octave's mean and deviation

Matrix = list[list[float]]


def powers(ratio: float, count: int) -> list[float]:
    """1, ratio, ratio², and so on: by multiplying, since ``pow`` differs between platforms."""
    terms = [1.0]
    while len(terms) < count:
        terms.append(terms[-1] * ratio)
    return terms


def build_octaves(
    key: int,
    basis: int,
    fractal: int,
    scales: Sequence[float],
    frequencies: Sequence[float],
    amplitudes: Sequence[float],
) -> Octaves:
    """The octaves for as many dimensions as there are ``scales``, with one octave per frequency."""
    keys = [derive(key, "octave", octave) for octave in range(len(frequencies))]
    transforms = [
        _transform(octave_key, basis, [frequency / scale for scale in scales])
        for octave_key, frequency in zip(keys, frequencies, strict=True)
    ]
    gain, normalization = _fit(basis, fractal, len(scales), amplitudes)
    return Octaves(
        basis,
        fractal,
        np.array(transforms),
        np.array([axis_keys(octave_key, len(scales)) for octave_key in keys]),
        np.array([amplitude * gain for amplitude in amplitudes], np.float32),
        np.array(normalization, np.float32),
    )


def _transform(key: int, basis: int, cells_per_tile: Sequence[float]) -> Matrix:
    """The affine map from tiles to one octave's lattice.

    Each octave is shifted by a random part of a cell, so that no two lattices line up. Simplex and
    cellular octaves are turned too. Value and Perlin are not, for the sake of their fast grids.
    """
    size = len(cells_per_tile)
    rows = [[float(i == j) for j in range(size)] for i in range(size)]
    if basis not in (nm.VALUE, nm.PERLIN):
        for axis in range(size - 1):
            _rotate(rows, axis, 2 * _random_fraction(key, "turn", axis) - 1)
    if basis == nm.SIMPLEX:
        rows = _skewed(rows)
    return [
        [weight * cells for weight, cells in zip(row, cells_per_tile, strict=True)]
        + [_random_fraction(key, "shift", axis)]
        for axis, row in enumerate(rows)
    ]


def _rotate(rows: Matrix, axis: int, tangent: float) -> None:
    """Rotate an axis toward the next, by the angle whose half has this tangent."""
    norm = 1 + tangent * tangent
    cos, sin = (1 - tangent * tangent) / norm, 2 * tangent / norm
    pairs = list(zip(rows[axis], rows[axis + 1], strict=True))
    rows[axis] = [cos * a - sin * b for a, b in pairs]
    rows[axis + 1] = [sin * a + cos * b for a, b in pairs]


def _skewed(rows: Matrix) -> Matrix:
    """Shear space so that a lattice of simplices becomes one of cubes."""
    skew = (math.sqrt(len(rows) + 1) - 1) / len(rows)
    shear = [skew * math.fsum(column) for column in zip(*rows, strict=True)]
    return [[(a + b) * SIMPLEX_CELLS for a, b in zip(row, shear, strict=True)] for row in rows]


def _random_fraction(key: int, *salts: str | int) -> float:
    return (derive(key, *salts) >> 32) / 2**32


def _fit(
    basis: int, fractal: int, dimensions: int, amplitudes: Sequence[float]
) -> tuple[float, tuple[float, float, float]]:
    """The gain, and the bias, floor and ceiling, that spread a sum of octaves over 0..1.

    Dividing by the sum of the amplitudes would crowd many octaves around one half. So each end of
    the range goes ``SPREAD`` deviations from the mean, with outliers eased in; or, where the sum
    cannot get that far, to the farthest that it can.
    """
    mean, deviation = _mean_and_deviation(basis, fractal, dimensions)
    total = math.fsum(amplitudes)
    reach = SPREAD * deviation * math.sqrt(math.fsum(a * a for a in amplitudes))
    least, most = (-total if fractal == nm.FBM else 0.0), total
    low, high = max(least, mean * total - reach), min(most, mean * total + reach)
    floor, ceiling = (0 if low == least else nm.KNEE), (1 if high == most else 1 - nm.KNEE)
    return 1 / (high - low), (-low / (high - low), floor, ceiling)


@cache
def _mean_and_deviation(basis: int, fractal: int, dimensions: int) -> tuple[float, float]:
    """The mean and standard deviation of one folded octave, over a fixed set of points."""
    transform = np.eye(dimensions, dimensions + 1)[None]
    unused = np.empty(0, np.float32)
    octaves = Octaves(basis, fractal, transform, axis_keys(0, dimensions)[None], unused, unused)
    axes = hash2(0, np.arange(SAMPLE_COUNT), np.arange(dimensions)[:, None]) / 2**16
    heights = nm.fold(octave_height(list(axes), octaves, 0), fractal).astype(np.float64)
    balanced = fractal == nm.FBM and basis not in (nm.CELL_DISTANCE, nm.CELL_EDGE)
    mean = 0.0 if balanced else math.fsum(heights.tolist()) / SAMPLE_COUNT
    return mean, math.sqrt(math.fsum(np.square(heights - mean).tolist()) / SAMPLE_COUNT)
