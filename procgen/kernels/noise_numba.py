"""2-D noise in numba: the functions of `noise_numpy`, with the same bits.

Samples are taken a block at a time, through the loops of `noise_loops`. Value and Perlin noise on
an unwarped grid have a quicker way, `_blend_rows`.
"""

from typing import Any

import numpy as np
from numba import types
from numpy import float32, int64, uint32, uint64

from procgen.kernels import noise_loops as loops
from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import Words
from procgen.kernels.jit import inline, kernel, subroutine
from procgen.kernels.noise_loops import X, Y
from procgen.kernels.noise_math import Stack
from procgen.units import Doubles, Floats

BLOCK = 512  # samples at a time: their scratch arrays stay in the first-level cache
LANES = 16  # loops are padded to a multiple of this, or their last samples would go one by one
SPREAD_UNIT = 2.0**14  # tiles: a distance in these fits an int32

_NO_PUSH = np.empty(0, float32)
_DOUBLES = types.Array(types.float64, 1, "C", readonly=True)  # takes writable ones too
_FLOATS = types.float32[::1]
_FRAMES, _KEYS = types.float64[:, :, ::1], types.uint32[:, :, ::1]
_STACK = (types.int64, types.int64, _FRAMES, _KEYS, _FLOATS, _FLOATS)


def grid(xs: Doubles, ys: Doubles, stack: Stack) -> Floats:
    """Noise at every pair of ``xs`` and ``ys``, which both ascend."""
    out = np.empty(len(ys) * len(xs), float32)
    if stack.shape in (nm.VALUE, nm.PERLIN):
        _blend_rows(xs, ys, out, *stack)
    else:
        _visit(xs, ys, True, _NO_PUSH, _NO_PUSH, 0.0, out, *stack)
    return out.reshape(len(ys), len(xs))


def warped_grid(
    xs: Doubles, ys: Doubles, push_x: Floats, push_y: Floats, strength: float, stack: Stack
) -> Floats:
    """Like `grid`, with each sample first pushed aside by two grids of noise."""
    out = np.empty((len(ys), len(xs)), float32)
    _visit(xs, ys, True, push_x.ravel(), push_y.ravel(), strength, out.ravel(), *stack)
    return out


def points(x: Doubles, y: Doubles, stack: Stack) -> Floats:
    """Noise at the points (x[i], y[i])."""
    out = np.empty(len(x), float32)
    _visit(x, y, False, _NO_PUSH, _NO_PUSH, 0.0, out, *stack)
    return out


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
def _gather(xs: Doubles, ys: Doubles, crossed: bool, start: int, count: int, xy: Doubles) -> None:
    """Put the coordinates of ``count`` samples in ``xy``, padded with copies of the first."""
    done = 0
    while crossed and done < count:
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
    most = np.int32(0)
    for i in range(count):
        distance = abs(xy[X, i] - xy[X, 0]) + abs(xy[Y, i] - xy[Y, 0])
        most = max(most, np.int32(distance * (1 / SPREAD_UNIT)))
    return float((most + 1) * SPREAD_UNIT)


@subroutine
def _finish(total: Floats, levels: Floats, out: Floats, start: int, count: int) -> None:
    """Level the sums into ``out``, and clear them for the next block."""
    bias, floor, ceiling = levels[0], levels[1], levels[2]
    for i in range(count):
        out[_at(start, i)] = nm.level(total[i], bias, floor, ceiling)
    for i in range(_padded(count)):
        total[i] = 0


@kernel((_DOUBLES, _DOUBLES, types.boolean, _FLOATS, _FLOATS, types.float64, _FLOATS, *_STACK))
def _visit(
    xs: Doubles,
    ys: Doubles,
    crossed: bool,
    push_x: Floats,
    push_y: Floats,
    strength: float,
    out: Floats,
    shape: int,
    fractal: int,
    frames: Doubles,
    keys: Words,
    amplitudes: Floats,
    levels: Floats,
) -> None:
    """Noise sample by sample: at every pair of ``xs`` and ``ys`` if ``crossed``, else zipped."""
    xy = _scratch(4 * BLOCK).view(np.float64).reshape(2, BLOCK)
    sides = _scratch(6 * BLOCK).view(uint32).reshape(2, 3, BLOCK)
    fractions, total = _scratch(2 * BLOCK).reshape(2, BLOCK), _scratch(BLOCK)
    work = _scratch(loops.WORK_ROWS * BLOCK).reshape(loops.WORK_ROWS, BLOCK)
    is_cellular = shape >= nm.CELL_DISTANCE
    for start in range(0, len(out), BLOCK):
        count = min(BLOCK, len(out) - start)
        _gather(xs, ys, crossed, start, count, xy)
        for i in range(count if strength else 0):
            xy[X, i] = nm.push(xy[X, i], push_x[_at(start, i)], strength)
            xy[Y, i] = nm.push(xy[Y, i], push_y[_at(start, i)], strength)
        padded = _padded(count)
        spread = _spread(xy, padded)
        for octave in range(len(amplitudes)):
            for axis in range(2):
                frame, key = frames[octave, axis], keys[octave, axis]
                loops.locate(xy, spread, frame, key, axis, is_cellular, padded, sides, fractions)
            if shape == nm.PERLIN:
                loops.perlin(sides, fractions, padded, work)
            elif shape == nm.VALUE:
                loops.value(sides, fractions, padded, work)
            elif shape == nm.SIMPLEX:
                loops.simplex(sides, fractions, padded, work)
            else:
                loops.cellular(shape, sides, fractions, padded, work)
            amplitude = amplitudes[octave]
            for i in range(padded):
                total[i] += nm.fold(work[0, i], fractal) * amplitude
        _finish(total, levels, out, start, count)


@inline
def _blend_row(
    shape: int, sides: Words, u: Floats, hashed: Any, o: int, slot: int, count: int, rows: Floats
) -> None:
    """Blend a lattice row of octave ``o`` along x, into a slot."""
    if shape == nm.PERLIN:
        for i in range(count):
            blend = loops.perlin_row(sides[o, 0, i], sides[o, 1, i], hashed, u[o, i])
            rows[o, slot, i], rows[o, slot + 2, i] = blend
    else:
        for i in range(count):
            rows[o, slot, i] = loops.value_row(sides[o, 0, i], sides[o, 1, i], hashed, u[o, i])


@inline
def _add_between(
    shape: int,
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
    if shape == nm.PERLIN:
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


@kernel((_DOUBLES, _DOUBLES, _FLOATS, *_STACK))
def _blend_rows(
    xs: Doubles,
    ys: Doubles,
    out: Floats,
    shape: int,
    fractal: int,
    frames: Doubles,
    keys: Words,
    amplitudes: Floats,
    levels: Floats,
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
            key, by_x, shift = (keys[o, X, 0], keys[o, X, 1]), frames[o, X, X], frames[o, X, 2]
            for i in range(count):
                position = xs[_at(start, i)] * by_x + shift
                cell, u[o, i] = int64(np.floor(position)), position - np.floor(position)
                sides[o, 0, i] = loops.hash_cell(cell, key)
                sides[o, 1, i] = loops.hash_cell(cell + 1, key)
        for j in range(len(ys)):
            for o in range(octaves):
                position = ys[j] * frames[o, Y, Y] + frames[o, Y, 2]
                cell, v = int64(np.floor(position)), float32(position - np.floor(position))
                for row in range(cell, cell + 2):
                    if j == 0 or held[o, row & 1] != row:
                        held[o, row & 1] = row
                        hashed = loops.hash_cell(row, (keys[o, Y, 0], keys[o, Y, 1]))
                        _blend_row(shape, sides, u, hashed, o, row & 1, padded, rows)
                _add_between(shape, fractal, rows, o, cell & 1, v, amplitudes[o], padded, total)
            _finish(total, levels, out, j * len(xs) + start, count)
