"""The ripples' hot loops in NumPy. `ripple_numba` does the same sums in the same order.

The steps take flat arrays, in which the cell above cell ``i`` is ``i + stride``, and write the next
heights over ``previous``. Working on whole flat runs keeps every pass contiguous; the price is that
cells on a grid's border get values without meaning, which the caller masks or overwrites.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from procgen.units import BLOCK_CELLS, Bools, Floats, Ints

Fixed = NDArray[np.int32]
Number = TypeVar("Number", np.float32, np.int32)

SIDE = BLOCK_CELLS + 2  # cells along a block with its halo
AREA = SIDE * SIDE
SECTOR = 8  # cells along the squares that `sector_peaks` measures
SECTORS = BLOCK_CELLS // SECTOR
BATCH = 64 * AREA  # cells stepped at a time, so that the scratch arrays stay in the cache

# (x, y) of a block's neighbors. Entry 7 - i is opposite to entry i.
AROUND = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))

# Adding this and taking it away again turns heights under 1e-26 into 0. Left to fade, they would
# become denormal numbers, which many CPUs take a hundred times longer to multiply.
FLUSH = np.float32(2.0**-60)

_HALO: dict[int, int | slice] = {-1: 0, 0: slice(1, -1), 1: -1}
_FACING: dict[int, int | slice] = {-1: -2, 0: slice(1, -1), 1: 1}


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
    """Step whole blocks by the wave rule, with the weights of `procgen.water.rules.WaveRule`.

    ::

        q    = h + viscosity (h − prev)
        next = retention h + inertia (h − prev) + Σ links  w (q_neighbor − q)

    ``even`` marks the blocks of one depth throughout. It is a hint, of no use to NumPy.
    """
    scratch = np.empty((3, min(BATCH, current.size)), np.float32)
    for start in range(0, current.size, BATCH):
        batch = slice(start, start + BATCH)
        height, result = current[batch], previous[batch]
        size = height.size
        q, spare, along = scratch[0, :size], scratch[1, :size], scratch[2, : size - 1]

        np.subtract(height, result, out=result)
        np.multiply(result, viscosity, out=q)
        q += height
        result *= inertia
        result += np.multiply(height, retention, out=spare)

        np.subtract(q[1:], q[:-1], out=along)
        up = np.subtract(q[SIDE:], q[:-SIDE], out=spare[:-SIDE])
        warp = np.subtract(along[SIDE:], along[:-SIDE], out=q[: -SIDE - 1])
        along *= east[batch][:-1]
        up *= north[batch][:-SIDE]
        warp *= twist[batch][: -SIDE - 1]
        along[:-SIDE] += warp
        along[SIDE:] -= warp

        result[:-1] += along
        result[1:] -= along
        result[:-SIDE] += up
        result[SIDE:] -= up
        result += FLUSH
        result -= FLUSH


def damped_step(
    current: Floats, previous: Floats, wet: Floats, stride: int, neighbors: int, damping: np.float32
) -> None:
    """Step by the classic rule, ``new = (2 × mean − previous) × damping``, or 0 where not wet."""
    inner = slice(stride + 1, -stride - 1)
    new = _neighbor_sum(current, stride, neighbors)
    new *= np.float32(2 / neighbors)
    new -= previous[inner]
    new *= damping
    new *= wet[inner]
    new += FLUSH
    np.subtract(new, FLUSH, out=previous[inner])


def shifted_step(
    current: Fixed, previous: Fixed, wet: Floats, stride: int, neighbors: int, shift: int
) -> None:
    """Step by the classic rule in integers, damped by ``new -= new >> shift``."""
    inner = slice(stride + 1, -stride - 1)
    new = _neighbor_sum(current, stride, neighbors)
    new >>= neighbors // 4
    new -= previous[inner]
    new -= new >> shift
    np.multiply(new, wet[inner] > 0, out=previous[inner])


def fill_halos(blocks: Fixed, around: Ints) -> None:
    """Copy into each block's halo the facing cells of the blocks that ``around`` names."""
    for (x, y), others in zip(AROUND, around.T, strict=True):
        blocks[:, _HALO[y], _HALO[x]] = blocks[others, _FACING[y], _FACING[x]]


def sector_peaks(current: Floats, previous: Floats) -> Floats:
    """The greatest absolute height in either buffer, as ``[block, sector y, sector x]``."""
    peaks = np.empty((len(current), SECTORS, SECTORS), np.float32)
    for start in range(0, len(current), BATCH // AREA):
        batch = slice(start, start + BATCH // AREA)
        size = np.maximum(np.abs(current[batch]), np.abs(previous[batch]))
        # Reducing over a short axis is slow, so fold each sector in halves instead.
        rows = size[:, 1:-1].reshape(-1, SECTORS, SECTOR, SIDE)
        while rows.shape[2] > 1:
            rows = np.maximum(rows[:, :, : rows.shape[2] // 2], rows[:, :, rows.shape[2] // 2 :])
        cells = rows[:, :, 0, 1:-1].ravel()
        while cells.size > peaks[batch].size:
            cells = np.maximum(cells[::2], cells[1::2])
        peaks[batch] = cells.reshape(-1, SECTORS, SECTORS)
    return peaks


def _neighbor_sum(cells: NDArray[Number], stride: int, neighbors: int) -> NDArray[Number]:
    """Sum the neighbors of the cells from ``stride + 1`` to as far from the end."""
    first, last = stride + 1, cells.size - stride - 1
    offsets = (-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1)
    total = cells[first - 1 : last - 1].copy()
    for offset in offsets[1:neighbors]:
        np.add(total, cells[first + offset : last + offset], out=total)
    return total
