"""The arithmetic of noise, written once for both back ends so that their bits cannot differ.

Every function here takes float32 and uint32 arrays under NumPy, and scalars under numba. It uses
only operations that IEEE 754 rounds exactly, and every constant is cast, so that nothing widens.
One octave of any kind lies in -1..1.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32, int32, uint32

from procgen.kernels.hashing import Words, mix, remix
from procgen.units import Doubles, Floats

# The kinds of octave, and the ways to fold one. Plain integers, which numba takes as constants.
VALUE, PERLIN, SIMPLEX, CELL_DISTANCE, CELL_EDGE, CELL_VALUE = range(6)
FBM, RIDGED, BILLOW = range(3)

ZERO, HALF, ONE, TWO = float32(0), float32(0.5), float32(1), float32(2)
HALF_RANGE = float32(2.0**31)  # of a word
QUARTER_RANGE = float32(2.0**30)
DIRECTION_LENGTH = 2.0**60  # of what `direction` returns; undone once, after the blending

PERLIN_HEIGHT = 0.4  # the greatest height at a lattice point
PERLIN_SLOPE = 0.8  # per cell: at twice the height, contours favor neither axes nor diagonals
UNSKEW = float32(0.21132486540518713)  # (3 - sqrt 3) / 6
SIMPLEX_SLOPE = 93 / 16  # brings the highest possible peak to 1
JITTER = 0.42  # cells that a site may lie from its cell's center, along each axis
EDGE_GAIN = float32(1.6)  # the second site is at most about 1.25 cells farther than the first
KNEE = 0.1  # of 0..1: the room at each end into which outliers are eased


class Octaves(NamedTuple):
    """The octaves of one noise, as the kernels take them.

    Attributes:
        basis: What each octave is, from ``VALUE`` to ``CELL_VALUE``.
        fractal: How each is folded: ``FBM``, ``RIDGED`` or ``BILLOW``.
        transforms: [octave, axis, axis + 1]: affine maps from tiles to each octave's lattice.
        keys: [octave, axis, 2]: the hash's keys.
        amplitudes: [octave]: weights in the sum.
        normalization: What `normalize` takes after the sum: bias, floor and ceiling.
    """

    basis: int
    fractal: int
    transforms: Doubles
    keys: Words
    amplitudes: Floats
    normalization: Floats


def minimum(a: Any, b: Any) -> Any:
    """The minimum. numba has a quicker version of its own, since no NaN comes here."""
    return np.minimum(a, b)


def maximum(a: Any, b: Any) -> Any:
    """The maximum, likewise."""
    return np.maximum(a, b)


def centered(bits: Any) -> Any:
    """A random word as a number within ±2^31."""
    return float32(int32(bits))


def signed(bits: Any) -> Any:
    """A random word as a number in -1..1."""
    return centered(bits) * (ONE / HALF_RANGE)


def low_half(bits: Any) -> Any:
    """A second random number, within ±2^15, from the bits that hardly count in `centered`."""
    negative = uint32(bits | uint32(0xFFFF0000))  # converts quicker than an unsigned number
    return centered(negative) + float32(2**15 + 0.5)


def direction(bits: Any) -> tuple[Any, Any]:
    """A vector at any angle, with parabolas for its cosine and sine.

    The usual short table of directions shows as streaks, and a lookup does not vectorize.
    """
    angle = centered(bits)
    size = np.abs(angle)
    complement = QUARTER_RANGE - size
    return complement * (HALF_RANGE - np.abs(complement)), angle * (HALF_RANGE - size)


def fade(t: Any) -> Any:
    """6t⁵ − 15t⁴ + 10t³: from 0 to 1, with no slope or curvature at either end."""
    return t * t * t * (t * (t * float32(6) - float32(15)) + float32(10))


def lerp(start: Any, end: Any, t: Any) -> Any:
    """The value a share ``t`` of the way from ``start`` to ``end``."""
    return start + t * (end - start)


def value_corner(total: Any) -> Any:
    """The height at a lattice point, from the sum of its scrambled coordinates."""
    return signed(mix(total))


def perlin_corner(total: Any) -> tuple[Any, Any, Any]:
    """The height, x slope and y slope at a lattice point.

    Textbook Perlin noise has no height there. Its middle contour then runs through every lattice
    point, and coasts and ridges betray the grid.
    """
    bits = mix(total)
    x, y = direction(bits)
    return low_half(bits) * float32(PERLIN_HEIGHT / PERLIN_SLOPE * DIRECTION_LENGTH / 2**15), x, y


def perlin_row(left: Any, right: Any, x: Any, faded_x: Any) -> tuple[Any, Any]:
    """The height and y slope on a lattice row, ``x`` of the way between two corners."""
    height = lerp(left[0] + left[1] * x, right[0] + right[1] * (x - ONE), faded_x)
    return height, lerp(left[2], right[2], faded_x)


def perlin_weights(y: Any) -> tuple[Any, Any, Any, Any]:
    """The weights at ``y`` of the height and slope of the row below, then of the row above."""
    whole = float32(PERLIN_SLOPE / DIRECTION_LENGTH)
    above = fade(y) * whole
    below = whole - above
    return below, below * y, above, above * (y - ONE)


def perlin_between(below: Any, above: Any, weights: Any) -> Any:
    """The height between two results of `perlin_row`."""
    from_below = below[0] * weights[0] + below[1] * weights[1]
    return from_below + (above[0] * weights[2] + above[1] * weights[3])


def simplex_corner(total: Any) -> tuple[Any, Any]:
    """The slope at a corner of a triangle."""
    return direction(mix(total))


def simplex_triangle(first: Any, middle: Any, last: Any, u: Any, v: Any, lower: Any) -> Any:
    """The height at (u, v) in a skewed cell, from the slopes at its triangle's corners.

    ``lower`` is 1 where u > v, and the middle corner is (1, 0); elsewhere 0, and it is (0, 1).
    """
    skew = (u + v) * UNSKEW
    x, y = u - skew, v - skew
    far = ONE - TWO * UNSKEW
    total = simplex_bump(first, x, y)
    total += simplex_bump(middle, x - lower + UNSKEW, y + lower - (ONE - UNSKEW))
    total += simplex_bump(last, x - far, y - far)
    return total * float32(SIMPLEX_SLOPE / DIRECTION_LENGTH)


def simplex_bump(slope: Any, x: Any, y: Any) -> Any:
    """One corner's share of the height, at (x, y) from it."""
    weight = HALF - x * x - y * y
    weight += np.abs(weight)  # doubled, or zero if it was negative
    weight *= weight
    return weight * weight * (slope[0] * x + slope[1] * y)


def cell_site(total: Any) -> tuple[Any, Any]:
    """A cell's site, as x and y from the cell's center."""
    bits = mix(total)
    return centered(bits) * float32(JITTER / 2**31), low_half(bits) * float32(JITTER / 2**15)


def to_site(site: Any, to_x: Any, to_y: Any) -> Any:
    """The squared distance to a site, given the way to the center of its cell."""
    x, y = to_x + site[0], to_y + site[1]
    return x * x + y * y


def cell_value(total: Any) -> Any:
    """An octave of ``CELL_VALUE``, from the scrambled coordinates of the nearest site's cell."""
    return signed(remix(mix(total)))


def cell_distance(nearest: Any) -> Any:
    """An octave of ``CELL_DISTANCE``, from the distance to the nearest site."""
    return minimum(nearest * TWO - ONE, ONE)


def cell_edge(nearest: Any, second: Any) -> Any:
    """An octave of ``CELL_EDGE``, from the distances to the two nearest sites."""
    return minimum((second - nearest) * EDGE_GAIN - ONE, ONE)


def fold(height: Any, fractal: int) -> Any:
    """Crease an octave along its zero contour: into crests if ridged, into valleys if billow."""
    if fractal == RIDGED:
        crest = ONE - np.abs(height)
        return crest * crest
    if fractal == BILLOW:
        return np.abs(height)
    return height


def normalize(total: Any, bias: Any, floor: Any, ceiling: Any) -> Any:
    """Bring a sum of octaves into 0..1.

    It is kept as it is from ``floor`` to ``ceiling``. Beyond them it is eased toward the ends,
    since a clamp would flatten the highest peaks.
    """
    height = total + bias
    kept = minimum(maximum(height, floor), ceiling)
    excess = height - kept
    eased = kept + excess / (ONE + np.abs(excess) * float32(1 / KNEE))
    return minimum(maximum(eased, ZERO), ONE)


def displace(coordinate: Any, noise: Any, strength: float) -> Any:
    """Move a float64 coordinate by up to ``strength`` either way, by noise in 0..1."""
    return coordinate + (noise - HALF) * float32(2 * strength)


FORMULAS = (  # what the numba kernels compile into themselves
    *(centered, signed, low_half, direction, fade, lerp),
    *(value_corner, perlin_corner, perlin_row, perlin_weights, perlin_between),
    *(simplex_corner, simplex_triangle, simplex_bump),
    *(cell_site, to_site, cell_value, cell_distance, cell_edge),
    *(fold, normalize, displace),
)
