"""The ripples' hot loops in numba. `ripple_numpy` documents them, and gives the same bits.

Loops count from 0 and add constants, or index slices made beforehand: an index that might be
negative costs a test on every cell, and keeps the loop from being vectorized.
"""

from typing import Any

import numpy as np

from procgen.kernels.jit import inline, kernel
from procgen.kernels.ripple_numpy import AREA, FLUSH, SECTOR, SECTORS, SIDE, Fixed
from procgen.units import Bools, Floats, Ints

FIRST = SIDE + 1  # a block's lower-left cell, inside the halo
LAST = SIDE - 1  # the far halo's row and column
# The wave's loop runs on into the halo, to a multiple of 64: a tail would go cell by cell.
CELLS = -(-(AREA - 2 * FIRST) // 64) * 64


@inline
def _pulled(new: Any, q: Floats, corner: int, sides: Any, twists: Any) -> Any:
    """Add the pull of its links to the new height of the cell above and right of ``corner``.

    ``sides`` weigh its links east, west, north and south. ``twists`` weigh the 2×2 cells to its
    southwest, southeast, northwest and northeast.
    """
    below, own, above = corner + 1, corner + FIRST, corner + FIRST + SIDE
    east, west = q[own + 1] - q[own], q[own] - q[corner + SIDE]
    southwest, southeast = west - (q[below] - q[corner]), east - (q[below + 1] - q[below])
    northwest, northeast = q[above] - q[corner + 2 * SIDE] - west, q[above + 1] - q[above] - east
    new += east * sides[0] + northeast * twists[3] - southeast * twists[1]
    new -= west * sides[1] + northwest * twists[2] - southwest * twists[0]
    new += (q[above] - q[own]) * sides[2]
    new -= (q[own] - q[below]) * sides[3]
    return new + FLUSH - FLUSH


@kernel("void(f4[::1], f4[::1], f4[::1], f4[::1], f4[::1], b1[::1], f4, f4, f4)")
def wave_step(
    current: Floats,
    previous: Floats,
    east: Floats,
    north: Floats,
    twist: Floats,
    even: Bools,
    inertia: np.float32,
    retention: np.float32,
    viscosity: np.float32,
) -> None:
    """Step whole blocks by the wave rule."""
    q = np.zeros(CELLS + 2 * FIRST, np.float32)
    for index in range(len(even)):
        block = slice(index * AREA, (index + 1) * AREA)
        height, result = current[block], previous[block]
        to_east, to_north, twisting = east[block], north[block], twist[block]
        for i in range(AREA):
            q[i] = (height[i] - result[i]) * viscosity + height[i]
        if even[index]:  # open water: reading one cell's weights saves most of the memory traffic
            side, turn = to_east[FIRST], twisting[FIRST]
            sides, twists = (side, side, side, side), (turn, turn, turn, turn)
            for corner in range(CELLS):
                i = corner + FIRST
                coasting = (height[i] - result[i]) * inertia + height[i] * retention
                result[i] = _pulled(coasting, q, corner, sides, twists)
        else:
            for corner in range(CELLS):
                i, left, below = corner + FIRST, corner + SIDE, corner + 1
                sides = to_east[i], to_east[left], to_north[i], to_north[below]
                twists = twisting[corner], twisting[below], twisting[left], twisting[i]
                coasting = (height[i] - result[i]) * inertia + height[i] * retention
                result[i] = _pulled(coasting, q, corner, sides, twists)


@kernel("void(f4[::1], f4[::1], f4[::1], i8, i8, f4)")
def damped_step(
    current: Floats, previous: Floats, wet: Floats, stride: int, neighbors: int, damping: np.float32
) -> None:
    """Step by the classic rule in floats."""
    below, row, above = current, current[stride:], current[2 * stride :]
    result, mask = previous[stride + 1 :], wet[stride + 1 :]
    twice_mean = np.float32(2 / neighbors)
    for i in range(above.size - 2):
        total = row[i] + row[i + 2] + below[i + 1] + above[i + 1]
        if neighbors == 8:
            total = total + below[i] + below[i + 2] + above[i] + above[i + 2]
        result[i] = (total * twice_mean - result[i]) * damping * mask[i] + FLUSH - FLUSH


@kernel("void(i4[::1], i4[::1], f4[::1], i8, i8, i8)")
def shifted_step(
    current: Fixed, previous: Fixed, wet: Floats, stride: int, neighbors: int, shift: int
) -> None:
    """Step by the classic rule in integers."""
    below, row, above = current, current[stride:], current[2 * stride :]
    result, mask = previous[stride + 1 :], wet[stride + 1 :]
    for i in range(above.size - 2):
        total = row[i] + row[i + 2] + below[i + 1] + above[i + 1]
        if neighbors == 8:
            total += below[i] + below[i + 2] + above[i] + above[i + 2]
        # numba widens integers to 64 bits; narrow them to wrap around as NumPy does.
        new = np.int32((np.int32(total) >> (neighbors // 4)) - result[i])
        result[i] = new - (new >> shift) if mask[i] > 0 else 0


@kernel("void(i4[:, :, ::1], i8[:, ::1])")
def fill_halos(blocks: Fixed, around: Ints) -> None:
    """Copy into each block's halo the facing cells of its neighbors."""
    cells = blocks.reshape(-1, AREA)
    top, inner_top = LAST * SIDE, (LAST - 1) * SIDE
    for index in range(len(cells)):
        block, others = cells[index], around[index]
        south, west = cells[others[1]], cells[others[3]]
        east, north = cells[others[4]], cells[others[6]]
        for i in range(1, LAST):
            block[i] = south[inner_top + i]
        for i in range(1, LAST):
            block[top + i] = north[SIDE + i]
        for i in range(1, LAST):
            block[i * SIDE] = west[i * SIDE + LAST - 1]
            block[i * SIDE + LAST] = east[i * SIDE + 1]
        block[0] = cells[others[0], inner_top + LAST - 1]
        block[LAST] = cells[others[2], inner_top + 1]
        block[top] = cells[others[5], SIDE + LAST - 1]
        block[top + LAST] = cells[others[7], SIDE + 1]


@kernel("f4[:, :, ::1](f4[:, :, ::1], f4[:, :, ::1])")
def sector_peaks(current: Floats, previous: Floats) -> Floats:
    """The greatest absolute height in either buffer, for each sector of each block."""
    peaks = np.empty((len(current), SECTORS, SECTORS), np.float32)
    columns = np.empty(SECTORS * SECTOR, np.float32)
    for block in range(len(current)):
        for y in range(SECTORS):
            first = 1 + y * SECTOR
            for x in range(SECTORS * SECTOR):
                peak = np.float32(0)
                for row in range(SECTOR):
                    peak = max(peak, abs(current[block, first + row, x + 1]))
                    peak = max(peak, abs(previous[block, first + row, x + 1]))
                columns[x] = peak
            for x in range(SECTORS):
                peak = np.float32(0)
                for column in range(SECTOR):
                    peak = max(peak, columns[x * SECTOR + column])
                peaks[block, y, x] = peak
    return peaks
