"""The inner loops of `noise_numba`, each over one block of samples.

Every loop runs along samples, with no table lookup and no conditional load or store, so it
vectorizes. They hand results on through scratch arrays: a loop that mixed float64 with 32-bit work
would run the latter at half width.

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
from procgen.kernels.jit import inline, instead_of, subroutine
from procgen.units import Doubles, Floats

WORK_ROWS = 7
X, Y = 0, 1
BEFORE = 2  # where ``sides`` keeps the step of -1
SLACK = 4096  # cells: more than rounding can move a position, even at the top of int64

for _formula in (*hashing.FORMULAS, *nm.FORMULAS):
    inline(_formula)


@instead_of(nm.lesser)
def _lesser(a: Any, b: Any) -> Any:
    return a if a < b else b


@instead_of(nm.greater)
def _greater(a: Any, b: Any) -> Any:
    return a if a > b else b


@inline
def high_word(cell: Any) -> Any:
    """The ``high`` that `scramble` takes for an int64 cell."""
    return (cell + 2**31) >> 32


@inline
def hash_cell(cell: Any, key: Any) -> Any:
    """`hashing.hash_axis`, for one cell."""
    return scramble(uint32(cell), uint32(high_word(cell)), key[0], key[1])


@inline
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
        for step in range(-1 if both_ways else 0, 2):
            for i in range(count):
                position = xy[axis, i] * own + xy[1 - axis, i] * other + shift
                sides[axis, step % 3, i] = hash_cell(int64(np.floor(position)) + step, words)
                fractions[axis, i] = position - np.floor(position)
        return
    base, upper = high * 2.0**32, uint32(high)
    if other:
        for i in range(count):
            position = xy[axis, i] * own + xy[1 - axis, i] * other + shift
            sides[axis, BEFORE, i], fractions[axis, i] = _split(position, base)
    elif base:
        for i in range(count):
            sides[axis, BEFORE, i], fractions[axis, i] = _split(xy[axis, i] * own + shift, base)
    else:  # the common case, with one subtraction less
        for i in range(count):
            sides[axis, BEFORE, i], fractions[axis, i] = _split(xy[axis, i] * own + shift, 0.0)
    for i in range(count):
        low = sides[axis, BEFORE, i]
        sides[axis, 0, i] = scramble(low, upper, words[0], words[1])
        sides[axis, 1, i] = scramble(uint32(low + 1), upper, words[0], words[1])
    for i in range(count if both_ways else 0):
        low = uint32(sides[axis, BEFORE, i] - 1)
        sides[axis, BEFORE, i] = scramble(low, upper, words[0], words[1])


@inline
def _split(position: float, base: float) -> tuple[Any, Any]:
    """A position on a lattice, as whole cells from ``base`` and a fraction of one."""
    floor = np.floor(position)
    return int32(floor - base), float32(position - floor)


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


@inline
def perlin(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of Perlin noise."""
    for i in range(count):
        left, right, u = sides[X, 0, i], sides[X, 1, i], fractions[X, i]
        below = perlin_row(left, right, sides[Y, 0, i], u)
        above = perlin_row(left, right, sides[Y, 1, i], u)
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
def _row_of_cells(sides: Words, fractions: Floats, dy: int, i: int) -> tuple[Any, Any]:
    """The hashes of three cells ``dy`` above a sample's, and their sites' squared distances."""
    row, u, to_y = sides[Y, dy % 3, i], fractions[X, i], float32(dy + 0.5) - fractions[Y, i]
    left, middle = uint32(sides[X, BEFORE, i] + row), uint32(sides[X, 0, i] + row)
    right = uint32(sides[X, 1, i] + row)
    return (left, middle, right), (
        nm.to_site(nm.cell_site(left), float32(-0.5) - u, to_y),
        nm.to_site(nm.cell_site(middle), float32(0.5) - u, to_y),
        nm.to_site(nm.cell_site(right), float32(1.5) - u, to_y),
    )


@inline
def _two_least(least: Any, second: Any, other: Any) -> tuple[Any, Any]:
    return nm.lesser(least, other), nm.lesser(second, nm.greater(least, other))


@inline
def _first_least(least: Any, tag: Any, other: Any, other_tag: Any) -> tuple[Any, Any]:
    return nm.lesser(least, other), other_tag if other < least else tag


@subroutine
def cellular(shape: int, sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of cellular noise, from the sites of nine cells.

    Each row of three cells leaves its least squared distance in one of rows 1 to 3 of ``work``.
    Rows 4 to 6 take its second least, or the value of its nearest cell.
    """
    for dy in range(-1, 2):
        if shape == nm.CELL_DISTANCE:
            for i in range(count):
                _, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                work[2 + dy, i] = nm.lesser(nm.lesser(a, b), c)
        elif shape == nm.CELL_EDGE:
            for i in range(count):
                _, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                work[2 + dy, i], work[5 + dy, i] = _two_least(nm.lesser(a, b), nm.greater(a, b), c)
        else:
            for i in range(count):
                cells, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                least, cell = _first_least(a, cells[0], b, cells[1])
                work[2 + dy, i], cell = _first_least(least, cell, c, cells[2])
                work[5 + dy, i] = nm.cell_value(cell)
    _merge_rows_of_cells(shape, count, work)


@inline
def _merge_rows_of_cells(shape: int, count: int, work: Floats) -> None:
    if shape == nm.CELL_DISTANCE:
        for i in range(count):
            least = nm.lesser(nm.lesser(work[1, i], work[2, i]), work[3, i])
            work[0, i] = nm.cell_distance(math.sqrt(least))
    elif shape == nm.CELL_EDGE:
        for i in range(count):
            second = nm.lesser(nm.lesser(work[4, i], work[5, i]), work[6, i])
            least, second = _two_least(work[1, i], second, work[2, i])
            least, second = _two_least(least, second, work[3, i])
            work[0, i] = nm.cell_edge(math.sqrt(least), math.sqrt(second))
    else:
        for i in range(count):
            least, height = _first_least(work[1, i], work[4, i], work[2, i], work[5, i])
            _, work[0, i] = _first_least(least, height, work[3, i], work[6, i])
