"""The inner loops of `noise_numba`, each over one block of samples.

Every loop runs along samples, with no table lookup and no branch that differs between them, so it
vectorizes. The loops are short and hand results on through scratch arrays: the CPU then overlaps
many samples, where one long loop would wait on its own chain of results.

The scratch arrays, with one sample to a column:

- ``sides[axis, step]``: the scrambled index of the sample's cell, plus a step of 0, 1 or -1.
- ``fractions[axis]``: how far across its cell the sample is.
- ``work[row]``: partial results. An octave's heights end up in row 0.
"""

import math
from typing import Any

import numpy as np
from numpy import float32, int32, int64, uint32

from procgen.kernels import hashing
from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import Words, scramble
from procgen.kernels.jit import inline, subroutine
from procgen.units import Doubles, Floats

WORK_ROWS = 7
X, Y = 0, 1
BEFORE = 2  # where ``sides`` keeps the step of -1
SLACK = 4096  # cells: more than rounding can move a position, even at the top of int64

for _formula in (*hashing.FORMULAS, *nm.FORMULAS):
    inline(_formula)


@inline
def high_word(cell: Any) -> Any:
    """The ``high`` that `scramble` takes for an int64 cell."""
    return (cell + 2**31) >> 32


@inline
def hash_cell(cell: Any, key: Any) -> Any:
    """`hashing.hash_axis`, for one cell."""
    return scramble(uint32(cell), uint32(high_word(cell)), key[0], key[1])


@subroutine
def locate(
    xy: Doubles,
    spread: float,
    frame: Doubles,
    key: Words,
    axis: int,
    both_ways: bool,
    count: int,
    sides: Words,
    fractions: Floats,
) -> None:
    """Fill in one axis of ``sides`` and ``fractions``; the step of -1 only if ``both_ways``.

    No sample is more than ``spread`` tiles from the first. Nearly always, then, their cells share a
    high word, and 32 bits are enough. Most CPUs cannot convert a vector of floats to 64.
    """
    own, other, shift, words = frame[axis], frame[1 - axis], frame[2], (key[0], key[1])
    center = xy[axis, 0] * own + xy[1 - axis, 0] * other + shift
    radius = min(spread * (abs(own) + abs(other)) + SLACK, 2.0**32)
    high = high_word(int64(center - radius))
    if high != high_word(int64(center + radius)):
        for i in range(count):
            position = xy[axis, i] * own + xy[1 - axis, i] * other + shift
            cell, fractions[axis, i] = int64(np.floor(position)), position - np.floor(position)
            sides[axis, 0, i], sides[axis, 1, i] = (
                hash_cell(cell, words),
                hash_cell(cell + 1, words),
            )
            if both_ways:
                sides[axis, BEFORE, i] = hash_cell(cell - 1, words)
        return
    for i in range(count):
        position = xy[axis, i] * own
        if other:
            position += xy[1 - axis, i] * other
        position += shift
        sides[axis, BEFORE, i] = int32(np.floor(position) - high * 2.0**32)
        fractions[axis, i] = position - np.floor(position)
    for i in range(count):
        low = sides[axis, BEFORE, i]
        sides[axis, 0, i] = scramble(low, uint32(high), words[0], words[1])
        sides[axis, 1, i] = scramble(uint32(low + 1), uint32(high), words[0], words[1])
        if both_ways:
            sides[axis, BEFORE, i] = scramble(uint32(low - 1), uint32(high), words[0], words[1])


@inline
def value_row(left: Any, right: Any, row: Any, u: Any) -> Any:
    """The height on a lattice row, from the scrambled indices of the row and of two columns."""
    corners = nm.value_corner(uint32(left + row)), nm.value_corner(uint32(right + row))
    return nm.lerp(corners[0], corners[1], nm.fade(u))


@inline
def perlin_row(left: Any, right: Any, row: Any, u: Any) -> Any:
    """The height and y slope on a lattice row, likewise."""
    corners = nm.perlin_corner(uint32(left + row)), nm.perlin_corner(uint32(right + row))
    return nm.perlin_row(corners[0], corners[1], u, nm.fade(u))


@subroutine
def value(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of value noise."""
    for step in range(2):
        for i in range(count):
            left, right, row = sides[X, 0, i], sides[X, 1, i], sides[Y, step, i]
            work[1 + step, i] = value_row(left, right, row, fractions[X, i])
    for i in range(count):
        work[0, i] = nm.lerp(work[1, i], work[2, i], nm.fade(fractions[Y, i]))


@subroutine
def perlin(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of Perlin noise."""
    for step in range(2):
        for i in range(count):
            left, right, row = sides[X, 0, i], sides[X, 1, i], sides[Y, step, i]
            work[1 + step, i], work[3 + step, i] = perlin_row(left, right, row, fractions[X, i])
    for i in range(count):
        below, above = (work[1, i], work[3, i]), (work[2, i], work[4, i])
        work[0, i] = nm.perlin_between(below, above, nm.perlin_weights(fractions[Y, i]))


@subroutine
def simplex(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of simplex noise."""
    for step in range(2):
        for i in range(count):
            diagonal = uint32(sides[X, step, i] + sides[Y, step, i])
            work[1 + step, i], work[3 + step, i] = nm.simplex_corner(diagonal)
    for i in range(count):
        right, up = uint32(sides[X, 1, i] + sides[Y, 0, i]), uint32(sides[X, 0, i] + sides[Y, 1, i])
        work[5, i], work[6, i] = nm.simplex_corner(
            right if fractions[X, i] > fractions[Y, i] else up
        )
    for i in range(count):
        u, v = fractions[X, i], fractions[Y, i]
        first, last = (work[1, i], work[3, i]), (work[2, i], work[4, i])
        lower = nm.ONE if u > v else nm.ZERO
        work[0, i] = nm.simplex_triangle(first, (work[5, i], work[6, i]), last, u, v, lower)


@inline
def _try_site(total: Any, u: Any, v: Any, center: Any, nearest: Any) -> tuple[Any, Any]:
    """The lesser and the greater of ``nearest`` and the squared distance to a cell's site."""
    squared = nm.to_site(nm.cell_site(total), center[0] - u, center[1] - v)
    return squared if squared < nearest else nearest, nearest if squared < nearest else squared


@subroutine
def cellular(shape: int, sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of cellular noise. Rows 1 and 2 hold the two least squared distances so far."""
    for i in range(count):
        work[1, i] = work[2, i] = np.inf
    for neighbor in range(9):
        dx, dy = neighbor % 3 - 1, neighbor // 3 - 1
        column, row, center = dx % 3, dy % 3, (float32(dx + 0.5), float32(dy + 0.5))
        if shape == nm.CELL_DISTANCE:
            for i in range(count):
                total = uint32(sides[X, column, i] + sides[Y, row, i])
                work[1, i], _ = _try_site(
                    total, fractions[X, i], fractions[Y, i], center, work[1, i]
                )
        elif shape == nm.CELL_EDGE:
            for i in range(count):
                total, second = uint32(sides[X, column, i] + sides[Y, row, i]), work[2, i]
                work[1, i], loser = _try_site(
                    total, fractions[X, i], fractions[Y, i], center, work[1, i]
                )
                work[2, i] = loser if loser < second else second
        else:
            for i in range(count):
                total, nearest = uint32(sides[X, column, i] + sides[Y, row, i]), work[1, i]
                winner, _ = _try_site(total, fractions[X, i], fractions[Y, i], center, nearest)
                held, offered = work[0, i], nm.cell_value(total)
                work[0, i], work[1, i] = offered if winner < nearest else held, winner
    if shape == nm.CELL_DISTANCE:
        for i in range(count):
            work[0, i] = nm.cell_distance(math.sqrt(work[1, i]))
    elif shape == nm.CELL_EDGE:
        for i in range(count):
            work[0, i] = nm.cell_edge(math.sqrt(work[1, i]), math.sqrt(work[2, i]))
