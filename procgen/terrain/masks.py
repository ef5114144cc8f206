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
    starts, ends = mask.copy(), mask.copy()  # of the runs along each row, which are joined already
    starts[:, 1:] &= ~mask[:, :-1]
    ends[:, :-1] &= ~mask[:, 1:]
    firsts = np.flatnonzero(starts)
    joins = np.flatnonzero(mask[1:] & mask[:-1] & (starts[1:] | starts[:-1]))
    lower, upper = (firsts.searchsorted(at, "right") - 1 for at in (joins, joins + mask.shape[1]))
    roots = np.arange(len(firsts))
    while (apart := roots[lower] != roots[upper]).any():
        pairs = roots[lower[apart]], roots[upper[apart]]
        np.minimum.at(roots, np.maximum(*pairs), np.minimum(*pairs))
        while ((shortened := roots[roots]) != roots).any():
            roots = shortened
    numbers = np.zeros(mask.shape, np.int64)
    of_runs = (roots == np.arange(len(roots))).cumsum()[roots]
    numbers[mask] = of_runs.repeat(np.flatnonzero(ends) - firsts + 1)
    return numbers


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
