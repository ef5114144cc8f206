"""Neighborhoods and connected regions of boolean arrays."""

import numpy as np

from procgen.units import Bools, Ints


def count_near(mask: Bools, radius: int) -> Ints:
    """How many tiles are set in the square that reaches ``radius`` from each tile.

    >>> count_near(np.array([[True, True, False, False]]), 1).tolist()
    [[2, 2, 1, 0]]
    """
    side = 2 * radius + 1
    sums = np.zeros((mask.shape[0] + side, mask.shape[1] + side), np.int64)
    sums[radius + 1 : -radius, radius + 1 : -radius] = mask
    sums = sums.cumsum(axis=0).cumsum(axis=1)
    bands: Ints = sums[side:] - sums[:-side]
    return bands[:, side:] - bands[:, :-side]


def spread(start: Bools, through: Bools, steps: int) -> Bools:
    """The tiles of ``through`` that at most ``steps`` side steps from ``start`` can reach."""
    reached = start
    for _ in range(steps):
        wider = reached.copy()
        wider[1:] |= reached[:-1]
        wider[:-1] |= reached[1:]
        wider[:, 1:] |= reached[:, :-1]
        wider[:, :-1] |= reached[:, 1:]
        reached = wider & through
    return reached


def regions(mask: Bools) -> Ints:
    """Number the regions that are joined side to side, from 1; tiles that are not set get 0.

    >>> regions(np.array([[1, 0, 1], [1, 0, 0], [0, 1, 1]], bool)).tolist()
    [[1, 0, 2], [1, 0, 0], [0, 3, 3]]
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    run_of = starts.cumsum().reshape(mask.shape) * mask  # runs along a row are joined already
    joins = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    parents = list(range(int(starts.sum()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for lower, upper in zip(run_of[:-1][joins].tolist(), run_of[1:][joins].tolist(), strict=True):
        first, second = sorted((root(lower), root(upper)))
        parents[second] = first
    _, numbers = np.unique([root(run) for run in range(len(parents))], return_inverse=True)
    return np.asarray(numbers[run_of], np.int64)


def region_sizes(mask: Bools) -> Ints:
    """How many tiles are in each tile's region; 0 for tiles that are not set."""
    numbers = regions(mask)
    return np.where(mask, np.bincount(numbers.ravel()).take(numbers), 0)


def grown(mask: Bools, radius: int = 1) -> Bools:
    """The tiles within ``radius`` of a set one, diagonals included.

    >>> grown(np.array([[True, False, False]])).tolist()
    [[True, True, False]]
    """
    for _ in range(radius):
        rows = mask.copy()
        rows[1:] |= mask[:-1]
        rows[:-1] |= mask[1:]
        mask = rows.copy()
        mask[:, 1:] |= rows[:, :-1]
        mask[:, :-1] |= rows[:, 1:]
    return mask
