"""Blur and spread in numba: the functions of `blur_numpy`, with the same bits.

The loops walk flat slices from 0, which lets them vectorize. The rows' ends wrap into each other,
which spoils only what is then cut off.
"""

import numpy as np
from numpy import float32, uint8
from numpy.typing import NDArray

from procgen.kernels.blur_numpy import NO_SHARE
from procgen.kernels.jit import kernel, subroutine
from procgen.units import BiomeIds, Bools, Floats

Bytes = NDArray[np.uint8]


def blurred(layers: Floats, passes: int) -> Floats:
    """See `blur_numpy.blurred`."""
    _, height, width = layers.shape
    sums = layers.flatten()
    _blur(sums, width, passes)
    return sums.reshape(layers.shape)[:, : height - 2 * passes, : width - 2 * passes]


def mean_bytes(layers: Floats, inside: Bools, passes: int, zero: int) -> Bytes:
    """See `blur_numpy.mean_bytes`."""
    count, height, width = layers.shape
    means = np.empty((height - 2 * passes, width - 2 * passes, count), uint8)
    _mean_bytes(layers.flatten(), inside.astype(float32).ravel(), width, passes, zero, means)
    return means


def spread(labels: BiomeIds, members: Bools, passes: int) -> tuple[BiomeIds, Bools]:
    """See `blur_numpy.spread`."""
    height, width = labels.shape
    labels, members = labels.copy(), members.copy()
    _spread(labels.ravel(), members.view(uint8).ravel(), width, passes)
    kept = slice(height - 2 * passes), slice(width - 2 * passes)
    return labels[kept], members[kept]


@subroutine
def add_threes(values: np.ndarray, step: int, sums: np.ndarray) -> None:
    """Add each value to those one and two steps on."""
    second, third = values[step:], values[2 * step :]
    for i in range(len(third)):
        sums[i] = values[i] + second[i] + third[i]


@kernel("void(f4[::1], i8, i8)")
def _blur(values: Floats, width: int, passes: int) -> None:
    along_rows, tiles = np.zeros(len(values), float32), 1
    for _ in range(passes):
        add_threes(values, 1, along_rows)
        add_threes(along_rows, width, values)
        tiles *= 9
    scale = float32(1 / tiles)
    for i in range(len(values)):
        values[i] *= scale


@kernel("void(f4[::1], f4[::1], i8, i8, i8, u1[:, :, ::1])")
def _mean_bytes(
    layers: Floats, inside: Floats, width: int, passes: int, zero: int, means: Bytes
) -> None:
    share, offset = inside.copy(), float32(zero + 0.5)
    _blur(share, width, passes)
    rounded = np.empty(len(inside), uint8)
    for layer in range(means.shape[2]):
        values = layers[layer * len(inside) : (layer + 1) * len(inside)]
        for i in range(len(values)):
            values[i] *= inside[i]
        _blur(values, width, passes)
        for i in range(len(values)):
            rounded[i] = np.int32(values[i] / (share[i] + NO_SHARE) + offset)
        for y in range(means.shape[0]):
            row = rounded[y * width :]
            for x in range(means.shape[1]):
                means[y, x, layer] = row[x]


@subroutine
def _grow(labels: BiomeIds, members: Bytes, step: int, grown: BiomeIds, reached: Bytes) -> None:
    own, own_in = labels[step:], members[step:]
    after, after_in = labels[2 * step :], members[2 * step :]
    for i in range(len(after)):
        label, before, following = own[i], labels[i], after[i]
        offered = before if members[i] else following
        is_offered = members[i] | after_in[i]
        grown[i] = offered if is_offered > own_in[i] else label
        reached[i] = is_offered | own_in[i]


@kernel("void(u1[::1], u1[::1], i8, i8)")
def _spread(labels: BiomeIds, members: Bytes, width: int, passes: int) -> None:
    grown, reached = np.zeros(len(labels), uint8), np.zeros(len(labels), uint8)
    for _ in range(passes):
        _grow(labels, members, 1, grown, reached)
        _grow(grown, reached, width, labels, members)
