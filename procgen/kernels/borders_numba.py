"""Smooth borders in numba: `borders_numpy.distances`, with the same bits."""

import numpy as np
from numpy import float32, int16, uint8, uint32, uint64
from numpy.typing import NDArray

from procgen.kernels import borders_math as bm
from procgen.kernels.blur_numba import add_threes
from procgen.kernels.jit import inline, kernel, subroutine
from procgen.units import BiomeIds, Floats, Ints

for _formula in bm.FORMULAS:
    inline(_formula)

Bytes = NDArray[np.uint8]
_PASSES = bm.RADIUS - 1
_SIDE = 2 * bm.RADIUS + 1
_TENSORS = bm.TENSORS.view(np.int64).ravel()  # each in one word


def distances(labels: BiomeIds, fixed: Floats) -> Floats:
    """See `borders_numpy.distances`."""
    return _distances(labels.ravel(), labels.shape[1], fixed, bm.BLURS).reshape(labels.shape)


@subroutine
def _patterns(labels: BiomeIds, width: int) -> Bytes:
    # Every loop walks slices from 0, which spares numba its checks for negative indices.
    patterns, edge = np.zeros(len(labels), uint8), width + 1
    own, inner = labels[edge:-edge], patterns[edge:]
    for bit in range(8):
        others, flag = labels[edge + bm.RING_X[bit] + bm.RING_Y[bit] * width :], uint8(1 << bit)
        for i in range(len(own)):
            inner[i] |= flag if others[i] == own[i] else uint8(0)
    return patterns


@subroutine
def _border_tiles(patterns: Bytes, width: int) -> Ints:
    tiles, count = np.empty(len(patterns), np.int64), 0
    for row in range(bm.RADIUS, len(patterns) // width - bm.RADIUS):
        for tile in range(row * width + bm.RADIUS, (row + 1) * width - bm.RADIUS):
            tiles[uint64(count)] = tile
            count += patterns[uint64(tile)] != bm.INSIDE
    return tiles[:count]


@subroutine
def _tensor_sums(patterns: Bytes, width: int) -> NDArray[np.int16]:
    """Four numbers a tile. They are for the tile that is ``_PASSES`` up and to the right."""
    words = np.empty(len(patterns), np.int64)
    for i in range(len(patterns)):
        words[i] = _TENSORS[patterns[i]]
    sums, along_rows = words.view(int16), np.zeros(4 * len(patterns), int16)
    for _ in range(_PASSES):
        add_threes(sums, 4, along_rows)
        add_threes(along_rows, 4 * width, sums)
    return sums


@inline
def _alike(labels: BiomeIds, width: int, tile: int, blurs: Bytes, choice: int) -> int:
    """The weight of a blur, centered on a tile, that lies on the tile's own region."""
    own, corner, total = labels[uint64(tile)], tile - bm.RADIUS * (width + 1), 0
    for row in range(_SIDE):
        for column in range(_SIDE):
            is_alike = labels[uint64(corner + row * width + column)] == own
            total += blurs[uint64(choice), row * _SIDE + column] * is_alike
    return total


@subroutine
def _put(found: Floats, tiles: Ints, values: Floats) -> None:
    for i, tile in enumerate(tiles):
        found[tile] = values[i]


@kernel("f4[::1](u1[::1], i8, f4[::1], u1[:, ::1])")
def _distances(labels: BiomeIds, width: int, fixed: Floats, blurs: Bytes) -> Floats:
    patterns, found = _patterns(labels, width), np.ones(len(labels), float32)
    tiles = _border_tiles(patterns, width)
    if not len(tiles):
        return found
    sums = _tensor_sums(patterns, width)
    own, margins = np.empty(len(tiles), float32), np.empty(len(tiles), float32)
    for i, tile in enumerate(tiles):
        if len(fixed) and fixed[tile] > 0:
            own[i], margins[i] = fixed[tile], 0
            continue
        at = 4 * (tile - _PASSES * (width + 1))
        choice = bm.blur_choice(float32(sums[at]), float32(sums[at + 1]), float32(sums[at + 2]))
        alike = uint32(_alike(labels, width, tile, blurs, choice))
        own[i], margins[i] = bm.agreement(alike, bm.BLUR_TOTALS[choice]), bm.MARGINS[patterns[tile]]
    for _ in range(bm.REPAIRS):
        _put(found, tiles, own)
        for i, tile in enumerate(tiles):
            at_center, pattern = own[i] * bm.OWN_WEIGHT, patterns[tile]
            for bit in range(8):
                neighbor = uint64(tile + bm.RING_X[bit] + bm.RING_Y[bit] * width)
                at_center += found[neighbor] * bm.RING_WEIGHTS[bit, pattern]
            own[i] = bm.repaired(own[i], at_center, margins[i])
    _put(found, tiles, own)
    return found
