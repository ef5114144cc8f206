"""2-D noise in numba: the functions of `noise_numpy`, with the same bits.

`_sample` takes samples a block at a time. Value and Perlin noise on an unwarped grid have a quicker
way, `_blend_rows`.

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
from numba import types
from numpy import float32, int32, int64, uint32, uint64

from procgen.kernels import hashing
from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import Words, scramble
from procgen.kernels.jit import inline, instead_of, kernel, subroutine
from procgen.kernels.noise_math import Octaves
from procgen.units import Doubles, Floats

BLOCK = 512  # samples at a time: their scratch arrays stay in the first-level cache
LANES = 16  # loops are padded to a multiple of this, or their last samples would go one by one
SPREAD_UNIT = 2.0**14  # tiles: a distance in these fits an int32
WORK_ROWS = 7
X, Y = 0, 1
BEFORE = 2  # where ``sides`` keeps the step of -1
SLACK = 4096  # cells: more than rounding can move a position, even at the top of int64

_NO_WARP = np.empty(0, float32)
_DOUBLES = types.Array(types.float64, 1, "C", readonly=True)  # takes writable ones too
_FLOATS = types.float32[::1]
_TRANSFORMS, _KEYS = types.float64[:, :, ::1], types.uint32[:, :, ::1]
_OCTAVES = (types.int64, types.int64, _TRANSFORMS, _KEYS, _FLOATS, _FLOATS)

for _formula in (*hashing.FORMULAS, *nm.FORMULAS):
    inline(_formula)


def grid(xs: Doubles, ys: Doubles, octaves: Octaves) -> Floats:
    """Noise at every pair of ``xs`` and ``ys``, which both ascend."""
    out = np.empty(len(ys) * len(xs), float32)
    if octaves.basis in (nm.VALUE, nm.PERLIN):
        _blend_rows(xs, ys, out, *octaves)
    else:
        _sample(xs, ys, True, _NO_WARP, _NO_WARP, 0.0, out, *octaves)
    return out.reshape(len(ys), len(xs))


def warped_grid(
    xs: Doubles, ys: Doubles, warp_x: Floats, warp_y: Floats, strength: float, octaves: Octaves
) -> Floats:
    """Like `grid`, with each sample first pushed aside by two grids of noise."""
    out = np.empty((len(ys), len(xs)), float32)
    _sample(xs, ys, True, warp_x.ravel(), warp_y.ravel(), strength, out.ravel(), *octaves)
    return out


def points(x: Doubles, y: Doubles, octaves: Octaves) -> Floats:
    """Noise at the points (x[i], y[i])."""
    out = np.empty(len(x), float32)
    _sample(x, y, False, _NO_WARP, _NO_WARP, 0.0, out, *octaves)
    return out


@instead_of(nm.minimum)
def _minimum(a: Any, b: Any) -> Any:
    return a if a < b else b


@instead_of(nm.maximum)
def _maximum(a: Any, b: Any) -> Any:
    return a if a > b else b


@inline
def _high_word(cell: Any) -> Any:
    """The ``high`` that `scramble` takes for an int64 cell."""
    return (cell + 2**31) >> 32


@inline
def _hash_cell(cell: Any, key: Any) -> Any:
    """`hashing.hash_axis`, for one cell."""
    return scramble(uint32(cell), uint32(_high_word(cell)), key[0], key[1])


@inline
def _locate(
    xy: Doubles,
    spread: float,
    transform: Doubles,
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
    own, other, shift, words = transform[axis], transform[1 - axis], transform[2], (key[0], key[1])
    center = xy[axis, 0] * own + xy[1 - axis, 0] * other + shift
    radius = min(spread * (abs(own) + abs(other)) + SLACK, 2.0**32)
    high = _high_word(int64(center - radius))
    if high != _high_word(int64(center + radius)):
        for step in range(-1 if both_ways else 0, 2):
            for i in range(count):
                position = xy[axis, i] * own + xy[1 - axis, i] * other + shift
                sides[axis, step % 3, i] = _hash_cell(int64(np.floor(position)) + step, words)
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
def _value_row(left: Any, right: Any, row: Any, u: Any) -> Any:
    """The height on a lattice row, from the scrambled indices of the row and of two columns."""
    corners = nm.value_corner(uint32(left + row)), nm.value_corner(uint32(right + row))
    return nm.lerp(corners[0], corners[1], nm.fade(u))


@inline
def _perlin_row(left: Any, right: Any, row: Any, u: Any) -> Any:
    """The height and y slope on a lattice row, likewise."""
    corners = nm.perlin_corner(uint32(left + row)), nm.perlin_corner(uint32(right + row))
    return nm.perlin_row(corners[0], corners[1], u, nm.fade(u))


@subroutine
def _value(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of value noise."""
    for step in range(2):
        for i in range(count):
            left, right, row = sides[X, 0, i], sides[X, 1, i], sides[Y, step, i]
            work[1 + step, i] = _value_row(left, right, row, fractions[X, i])
    for i in range(count):
        work[0, i] = nm.lerp(work[1, i], work[2, i], nm.fade(fractions[Y, i]))


@inline
def _perlin(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of Perlin noise."""
    for i in range(count):
        left, right, u = sides[X, 0, i], sides[X, 1, i], fractions[X, i]
        below = _perlin_row(left, right, sides[Y, 0, i], u)
        above = _perlin_row(left, right, sides[Y, 1, i], u)
        work[0, i] = nm.perlin_between(below, above, nm.perlin_weights(fractions[Y, i]))


@subroutine
def _simplex(sides: Words, fractions: Floats, count: int, work: Floats) -> None:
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
    return nm.minimum(least, other), nm.minimum(second, nm.maximum(least, other))


@inline
def _first_least(least: Any, tag: Any, other: Any, other_tag: Any) -> tuple[Any, Any]:
    return nm.minimum(least, other), other_tag if other < least else tag


@subroutine
def _cellular(basis: int, sides: Words, fractions: Floats, count: int, work: Floats) -> None:
    """An octave of cellular noise, from the sites of nine cells.

    Each row of three cells leaves its least squared distance in one of rows 1 to 3 of ``work``.
    Rows 4 to 6 take its second least, or the value of its nearest cell.
    """
    for dy in range(-1, 2):
        if basis == nm.CELL_DISTANCE:
            for i in range(count):
                _, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                work[2 + dy, i] = nm.minimum(nm.minimum(a, b), c)
        elif basis == nm.CELL_EDGE:
            for i in range(count):
                _, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                work[2 + dy, i], work[5 + dy, i] = _two_least(nm.minimum(a, b), nm.maximum(a, b), c)
        else:
            for i in range(count):
                cells, (a, b, c) = _row_of_cells(sides, fractions, dy, i)
                least, cell = _first_least(a, cells[0], b, cells[1])
                work[2 + dy, i], cell = _first_least(least, cell, c, cells[2])
                work[5 + dy, i] = nm.cell_value(cell)
    _merge_rows_of_cells(basis, count, work)


@inline
def _merge_rows_of_cells(basis: int, count: int, work: Floats) -> None:
    if basis == nm.CELL_DISTANCE:
        for i in range(count):
            least = nm.minimum(nm.minimum(work[1, i], work[2, i]), work[3, i])
            work[0, i] = nm.cell_distance(math.sqrt(least))
    elif basis == nm.CELL_EDGE:
        for i in range(count):
            second = nm.minimum(nm.minimum(work[4, i], work[5, i]), work[6, i])
            least, second = _two_least(work[1, i], second, work[2, i])
            least, second = _two_least(least, second, work[3, i])
            work[0, i] = nm.cell_edge(math.sqrt(least), math.sqrt(second))
    else:
        for i in range(count):
            least, height = _first_least(work[1, i], work[4, i], work[2, i], work[5, i])
            _, work[0, i] = _first_least(least, height, work[3, i], work[6, i])


@inline
def _padded(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


@inline
def _at(start: int, i: int) -> Any:
    """An index that numba knows is not negative. It checks any other, and cannot vectorize."""
    return uint64(start + i)


@subroutine
def _scratch(count: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room = np.zeros(count + LANES, float32)
    start = -(int64(room.ctypes.data) // 4) % LANES
    return room[start : start + count]


@subroutine
def _gather(xs: Doubles, ys: Doubles, is_grid: bool, start: int, count: int, xy: Doubles) -> None:
    """Put the coordinates of ``count`` samples in ``xy``, padded with copies of the first."""
    done = 0
    while is_grid and done < count:
        row, column = (start + done) // len(xs), (start + done) % len(xs)
        run, y = min(count - done, len(xs) - column), ys[row]
        for i in range(run):
            xy[X, _at(done, i)], xy[Y, _at(done, i)] = xs[_at(column, i)], y
        done += run
    for i in range(count - done):
        xy[X, i], xy[Y, i] = xs[_at(start, i)], ys[_at(start, i)]
    for i in range(count, _padded(count)):
        xy[X, i], xy[Y, i] = xy[X, 0], xy[Y, 0]


@subroutine
def _spread(xy: Doubles, count: int) -> float:
    """A distance that no sample is beyond, from the first. An integer maximum vectorizes."""
    most = int32(0)
    for i in range(count):
        distance = abs(xy[X, i] - xy[X, 0]) + abs(xy[Y, i] - xy[Y, 0])
        most = max(most, int32(distance * (1 / SPREAD_UNIT)))
    return float((most + 1) * SPREAD_UNIT)


@subroutine
def _finish(total: Floats, normalization: Floats, out: Floats, start: int, count: int) -> None:
    """Normalize the sums into ``out``, and clear them for the next block."""
    bias, floor, ceiling = normalization[0], normalization[1], normalization[2]
    for i in range(count):
        out[_at(start, i)] = nm.normalize(total[i], bias, floor, ceiling)
    for i in range(_padded(count)):
        total[i] = 0


@kernel((_DOUBLES, _DOUBLES, types.boolean, _FLOATS, _FLOATS, types.float64, _FLOATS, *_OCTAVES))
def _sample(
    xs: Doubles,
    ys: Doubles,
    is_grid: bool,
    warp_x: Floats,
    warp_y: Floats,
    strength: float,
    out: Floats,
    basis: int,
    fractal: int,
    transforms: Doubles,
    keys: Words,
    amplitudes: Floats,
    normalization: Floats,
) -> None:
    """Noise sample by sample: at every pair of ``xs`` and ``ys`` if ``is_grid``, else zipped."""
    xy = _scratch(4 * BLOCK).view(np.float64).reshape(2, BLOCK)
    sides = _scratch(6 * BLOCK).view(uint32).reshape(2, 3, BLOCK)
    fractions, total = _scratch(2 * BLOCK).reshape(2, BLOCK), _scratch(BLOCK)
    work = _scratch(WORK_ROWS * BLOCK).reshape(WORK_ROWS, BLOCK)
    is_cellular = basis >= nm.CELL_DISTANCE
    for start in range(0, len(out), BLOCK):
        count = min(BLOCK, len(out) - start)
        _gather(xs, ys, is_grid, start, count, xy)
        for i in range(count if strength else 0):
            xy[X, i] = nm.displace(xy[X, i], warp_x[_at(start, i)], strength)
            xy[Y, i] = nm.displace(xy[Y, i], warp_y[_at(start, i)], strength)
        padded = _padded(count)
        spread = _spread(xy, padded)
        for octave in range(len(amplitudes)):
            for axis in range(2):
                transform, key = transforms[octave, axis], keys[octave, axis]
                _locate(xy, spread, transform, key, axis, is_cellular, padded, sides, fractions)
            if basis == nm.PERLIN:
                _perlin(sides, fractions, padded, work)
            elif basis == nm.VALUE:
                _value(sides, fractions, padded, work)
            elif basis == nm.SIMPLEX:
                _simplex(sides, fractions, padded, work)
            else:
                _cellular(basis, sides, fractions, padded, work)
            amplitude = amplitudes[octave]
            for i in range(padded):
                total[i] += nm.fold(work[0, i], fractal) * amplitude
        _finish(total, normalization, out, start, count)


@inline
def _blend_row(
    basis: int, sides: Words, u: Floats, hashed: Any, o: int, slot: int, count: int, rows: Floats
) -> None:
    """Blend a lattice row of octave ``o`` along x, into a slot."""
    if basis == nm.PERLIN:
        for i in range(count):
            blend = _perlin_row(sides[o, 0, i], sides[o, 1, i], hashed, u[o, i])
            rows[o, slot, i], rows[o, slot + 2, i] = blend
    else:
        for i in range(count):
            rows[o, slot, i] = _value_row(sides[o, 0, i], sides[o, 1, i], hashed, u[o, i])


@inline
def _add_between(
    basis: int,
    fractal: int,
    rows: Floats,
    o: int,
    slot: Any,
    v: Any,
    amplitude: Any,
    count: int,
    total: Floats,
) -> None:
    """Add octave ``o`` to the total, ``v`` of the way from the row in ``slot`` to the other."""
    if basis == nm.PERLIN:
        weights = nm.perlin_weights(v)
        for i in range(count):
            below = rows[o, slot, i], rows[o, slot + 2, i]
            above = rows[o, 1 - slot, i], rows[o, 3 - slot, i]
            total[i] += nm.fold(nm.perlin_between(below, above, weights), fractal) * amplitude
    else:
        faded = nm.fade(v)
        for i in range(count):
            height = nm.lerp(rows[o, slot, i], rows[o, 1 - slot, i], faded)
            total[i] += nm.fold(height, fractal) * amplitude


@kernel((_DOUBLES, _DOUBLES, _FLOATS, *_OCTAVES))
def _blend_rows(
    xs: Doubles,
    ys: Doubles,
    out: Floats,
    basis: int,
    fractal: int,
    transforms: Doubles,
    keys: Words,
    amplitudes: Floats,
    normalization: Floats,
) -> None:
    """Blend each lattice row along x once; every output row is then a blend of two of those.

    Each octave holds two blended rows, in the slots for even and for odd ones: slot s has its
    heights in ``rows[octave, s]`` and its y slopes in ``rows[octave, s + 2]``.
    """
    octaves, size = len(amplitudes), min(BLOCK, _padded(len(xs)))
    sides = _scratch(octaves * 2 * size).view(uint32).reshape(octaves, 2, size)
    u, total = _scratch(octaves * size).reshape(octaves, size), _scratch(size)
    rows = _scratch(octaves * 4 * size).reshape(octaves, 4, size)
    held = np.empty((octaves, 2), int64)
    for start in range(0, len(xs), BLOCK):
        count = min(BLOCK, len(xs) - start)
        padded = _padded(count)
        for o in range(octaves):
            key = keys[o, X, 0], keys[o, X, 1]
            by_x, shift = transforms[o, X, X], transforms[o, X, 2]
            for i in range(count):
                position = xs[_at(start, i)] * by_x + shift
                cell, u[o, i] = int64(np.floor(position)), position - np.floor(position)
                sides[o, 0, i] = _hash_cell(cell, key)
                sides[o, 1, i] = _hash_cell(cell + 1, key)
        for j in range(len(ys)):
            for o in range(octaves):
                position = ys[j] * transforms[o, Y, Y] + transforms[o, Y, 2]
                cell, v = int64(np.floor(position)), float32(position - np.floor(position))
                for row in range(cell, cell + 2):
                    if j == 0 or held[o, row & 1] != row:
                        held[o, row & 1] = row
                        hashed = _hash_cell(row, (keys[o, Y, 0], keys[o, Y, 1]))
                        _blend_row(basis, sides, u, hashed, o, row & 1, padded, rows)
                _add_between(basis, fractal, rows, o, cell & 1, v, amplitudes[o], padded, total)
            _finish(total, normalization, out, j * len(xs) + start, count)
