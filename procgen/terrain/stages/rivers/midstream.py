"""The blocks of the tiers that a course runs through, and the tier of its water on each.

Two stretches share a block only if they share a node (see `crowding`), and both give it that node's
tier. So as long as nothing else decides the tier of these blocks, no river climbs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from procgen.terrain.stages.rivers.courses import PIECES, Courses
from procgen.units import Bools, Floats, Ints

BLOCK = 2  # tiles
FINE = 8  # parts of a tile in which distances are measured
# How far the level has fallen at each point of a stretch: in its middle, clear of the junctions.
_FALLEN = np.array([0, 0, 0, 0.25, 0.75, 1, 1, 1, 1], np.float32)


class Midstream(NamedTuple):
    """Arrays of ``[stretch, n]``, in the order that the water passes the blocks, with repeats."""

    x: Ints
    y: Ints
    tiers: Ints


def water_levels(courses: Courses) -> Floats:
    """The level at each point of each stretch."""
    start, end = courses.levels[:, :1], courses.levels[:, 1:]
    return np.asarray(np.minimum(np.maximum(start * (1 - _FALLEN) + end * _FALLEN, end), start))


def midstream(courses: Courses, tiers_of: Callable[[Floats], Ints]) -> Midstream:
    """A block has the tier of its stretch's nearest point, as the rest of the bed does.

    But a stretch falls only once it has left those above it, and before it meets any at its end.
    """
    blocks, at_points = _blocks_along(courses), tiers_of(water_levels(courses))
    tiers = at_points[:, :1].repeat(blocks.shape[2], axis=1)
    falls = np.flatnonzero(at_points[:, 0] != at_points[:, -1])
    middles = (BLOCK * blocks[:, falls] - courses.start[falls].T[..., None]) * FINE + FINE // 2
    points = np.floor(courses.points[falls] * FINE).astype(np.int64).transpose(2, 0, 1)
    x, y = middles[..., None] - points[:, :, None]
    nearest = np.maximum.accumulate((x * x + y * y).argmin(axis=2), axis=1)
    at_start, at_end = _shared(courses, blocks, falls)
    nearest[np.logical_or.accumulate(at_start[:, ::-1], axis=1)[:, ::-1]] = 0
    nearest[np.logical_or.accumulate(at_end, axis=1)] = PIECES
    tiers[falls] = np.take_along_axis(at_points[falls], nearest, axis=1)
    return Midstream(blocks[0], blocks[1], tiers)


def _shared(courses: Courses, blocks: Ints, rows: Ints) -> Bools:
    """``[end, row, n]``: the blocks that some stretches share with any that meet that end."""
    ends = courses.start + np.rint(courses.points[:, [0, -1]]).astype(np.int64).swapaxes(0, 1)
    nodes, keys = ends[..., 0] << 32 ^ ends[..., 1], blocks[0] << 32 ^ blocks[1]  # unique nearby
    meets = (nodes[:, rows, None] == nodes[:, None, None]).any(axis=0)
    end, row, other = np.nonzero(meets & (rows[:, None] != np.arange(len(keys))))
    shared = np.zeros((2, len(rows), keys.shape[1]), np.bool_)
    np.logical_or.at(
        shared, (end, row), (keys[rows[row], :, None] == keys[other, None]).any(axis=2)
    )
    return shared


def _blocks_along(courses: Courses) -> Ints:
    """``[axis, stretch, n]``: each piece is cut where it crosses from one block to the next."""
    first, within = np.divmod(courses.start.T[..., None], BLOCK)
    points = (courses.points.transpose(2, 0, 1) + (within + 0.5)) / BLOCK
    tail, run = points[..., :-1, None], np.diff(points)[..., None]
    borders = np.arange(1, abs(run).max(initial=0) + 2)
    crossings = (borders - tail * np.sign(run) % 1) / np.maximum(abs(run), 1e-9)
    cuts = np.sort(np.minimum(np.concatenate([*crossings], axis=2), 1))
    halfway = cuts - np.diff(cuts, prepend=0) / 2
    blocks = np.floor(tail + halfway * run).astype(np.int64)
    return np.asarray(first + blocks.reshape(2, len(cuts), PIECES * cuts.shape[2]))
