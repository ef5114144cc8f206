"""The slope of the ground, and one octave of gullies, written once for both back ends.

Each point of a lattice sends out stripes that run down the slope, with a random phase. A sample
blends those of its four corners; where their phases disagree, a stripe forks or ends. The stripes'
own sides then turn the slope, so that the next octave's gullies run down into these. The idea is
Rune Skovbo Johansen's.

Every function takes float32 and uint32 arrays under NumPy, and scalars under numba.
"""

from typing import Any

import numpy as np
from numpy import float32, int32, uint32

from procgen.kernels.hashing import mix
from procgen.kernels.noise_math import DIRECTION_LENGTH, HALF, ONE, TWO, direction, lerp

TURN = float32(2**28)  # of a phase, to a cell. That leaves an int32 room for a few turns
FAINTEST = float32(0.6 * DIRECTION_LENGTH)  # a blend that is weaker than this fades out
LEVEL = float32(1e-12)  # a squared slope that counts as none
SHOULDER = float32(1.6)  # how soon, from a crest or a floor, the finer gullies begin
BRANCHING = float32(1.2)  # the tangent of the angle at which a gully meets a larger one
TINY = float32(1e-30)  # a rise that counts as none


def slope(heights: Any, u: Any, v: Any) -> tuple[Any, Any, Any]:
    """The slope of a quadratic B-spline over 3×3 ``heights``, at (u, v) from the middle one.

    Returns:
        The x and y of the way uphill, of length 1 or 0; and the rise that way, from node to node.
    """
    below, middle, above = _spline(heights[0], u), _spline(heights[1], u), _spline(heights[2], u)
    x = _spline((below[1], middle[1], above[1]), v)[0]
    y = _spline((below[0], middle[0], above[0]), v)[1]
    size = np.abs(x) + np.abs(y) + TINY  # divided out, so that no field's units overflow a square
    x, y = x / size, y / size
    length = np.sqrt(x * x + y * y + LEVEL)
    return x / length, y / length, np.sqrt(x * x + y * y) * size


def _spline(nodes: Any, t: Any) -> tuple[Any, Any]:
    """The value and the slope, ``t`` from the middle of three nodes."""
    before, after = nodes[1] - nodes[0], nodes[2] - nodes[1]
    rise, bend = (after + before) * HALF, after - before
    return nodes[1] + rise * t + bend * (float32(0.125) + HALF * t * t), rise + bend * t


def octave(columns: Any, rows: Any, u: Any, v: Any, state: Any) -> tuple[Any, Any, Any, Any]:
    """Cut one octave at (u, v) in a cell, whose two columns and two rows are given scrambled.

    Args:
        state: The height of the last octave, from -1 on a floor to 1 on a crest; how much of this
            one may show; and the x and y of the slope.

    Returns:
        The next state. On a crest or a floor no finer gully shows, and the height carries over.
        That keeps those lines whole, and hides the jump in the slope across them.
    """
    height, shown, slope_x, slope_y = state
    length = np.sqrt(slope_x * slope_x + slope_y * slope_y + LEVEL)
    across_x, across_y = slope_y / length, -slope_x / length
    phase, right, blend = _phase(u * across_x + v * across_y), _phase(across_x), _ease(u)
    below = _row(columns, rows[0], phase, right, blend)
    above = _row(columns, rows[1], uint32(phase - _phase(across_y)), right, blend)
    blend = _ease(v)
    cos, sin = lerp(below[0], above[0], blend), lerp(below[1], above[1], blend)
    size = np.maximum(np.abs(cos) + np.abs(sin), FAINTEST)  # makes the waves triangular
    side = np.minimum(np.abs(sin) / size * SHOULDER, ONE)
    turn = np.copysign(BRANCHING, sin)
    return (
        lerp(height, cos / size, shown),
        side * shown * (TWO - shown),
        slope_x - turn * across_x,
        slope_y - turn * across_y,
    )


def _phase(cells: Any) -> Any:
    """A distance across the stripes, as a word in which 2^32 is one stripe."""
    return uint32(uint32(int32(cells * TURN)) << uint32(4))


def _ease(t: Any) -> Any:
    return t * t * (float32(3) - t - t)


def _row(columns: Any, row: Any, phase: Any, right: Any, blend: Any) -> tuple[Any, Any]:
    """The cosine and sine of the stripes, between the two corners on a lattice row."""
    first = direction(uint32(mix(columns[0] + row) + phase))
    second = direction(uint32(mix(columns[1] + row) + phase - right))
    return lerp(first[0], second[0], blend), lerp(first[1], second[1], blend)


FORMULAS = (
    slope,
    _spline,
    octave,
    _phase,
    _ease,
    _row,
)  # what the numba kernel compiles into itself
