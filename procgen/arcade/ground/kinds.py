"""Cuts a page into boxes, each for the cheapest shader that can draw it."""

from __future__ import annotations

import math
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from procgen.arcade.ground.grid import CLOSE_LEVEL, Square
from procgen.arcade.ground.sheet import FASTEST_FLOW, LEVEL_UNIT, MARGIN, STILL, Sheet
from procgen.units import Bools

Box = tuple[float, float, float, float]  # left, bottom, right, top, as fractions of a page
Foam = tuple[int, ...]  # four bytes, as in `Sheet.foam`

WHOLE_PAGE: Box = (0, 0, 1, 1)
NO_FOAM: Foam = (0, 0, 0, 0)
RUNNING = 0.5  # tiles a second from which water shows no trace of being calm

_PATCHES = 4  # along a page's side: each is of one kind
_DAMP = -0.1 * LEVEL_UNIT  # a level above this may be filtered together with a wet one
_SAME_FOAM = 2  # of 255


class Kind(IntEnum):
    """Which shader a box needs. Software OpenGL pays for every branch, so there are several."""

    STILL = 0  # land, or water too far away to be seen moving
    OPEN = 1  # water with no bank and no current
    SHORE = 2  # water with no current, and its banks
    RIVER = 3  # running water with one kind of foam, and its banks
    ANY = 4


class Split(NamedTuple):
    """A page's boxes of each `Kind`, and the foam of those that are river."""

    boxes: tuple[tuple[Box, ...], ...]
    foam: Foam = NO_FOAM


_DRY = Split(((WHOLE_PAGE,), (), (), (), ()))


def split(place: Square, data: Sheet) -> Split:
    """Judge a page by its `Sheet.part`."""
    water = data.current[..., 2] > 0
    if place.level > CLOSE_LEVEL or not water.any():
        return _DRY
    flow_x, flow_y = (data.current[..., axis] - np.float32(STILL) for axis in (0, 1))
    speed = np.hypot(flow_x, flow_y) * (FASTEST_FLOW / 127)
    kinds = np.where(_near(~water, MARGIN), Kind.SHORE, Kind.OPEN)
    kinds[_near(speed[1:-1, 1:-1] > 0, 1)] = Kind.ANY
    foam = NO_FOAM
    if (running := speed > RUNNING).any():
        foam = tuple(data.foam[running][0].tolist())
        running &= (abs(data.foam - np.array(foam)) <= _SAME_FOAM).all(axis=2)
        # A wet pixel blends the flow and foam of its own tile with those of the tiles beside it.
        beside = _windows(len(water) - 2, 1, 2)
        is_read = beside @ water @ beside.T
        kinds[~_near(is_read & ~running[1:-1, 1:-1], 1)] = Kind.RIVER
    kinds *= _may_be_wet(data)
    return Split(_boxes(kinds.astype(np.uint8).tobytes()), foam)


def _near(marked: Bools, reach: int) -> Bools:
    """Which patches have a marked tile within ``reach``, which is also the array's margin."""
    size = len(marked) - 2 * reach
    within = _windows(size, _patch_side(size), 2 * reach)
    near: Bools = within @ marked @ within.T
    return near


def _patch_side(page_side: int) -> int:
    return max(page_side // _PATCHES, 1)


def _may_be_wet(data: Sheet) -> Bools:
    """Which patches the shore can reach into.

    On a tile, the spline through the levels stays below its highest Bézier point. Those points are
    the means of the levels at the tile's corners, at the middles of its sides, and at its center.
    """
    points = data.levels[MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN].astype(np.int32)
    size = len(points) - 2
    for _ in range(2):  # along each axis: twice the value at every half tile
        doubled = points.repeat(2, axis=0)
        points = (doubled[1:-2] + doubled[2:-1]).T
    within = _windows(2 * size, 2 * _patch_side(size), 1)
    wet: Bools = within @ (points > 4 * _DAMP) @ within.T
    return wet


@cache
def _windows(count: int, step: int, extra: int) -> Bools:
    """``[window, sample]``: ``count`` samples in runs of ``step``, each with ``extra`` more."""
    past = np.arange(count + extra) - np.arange(0, count, step)[:, None]
    return (past >= 0) & (past < step + extra)


@lru_cache(maxsize=1024)
def _boxes(kinds: bytes) -> tuple[tuple[Box, ...], ...]:
    """A few boxes that cover the patches of each kind: runs along rows, stacked if alike."""
    side = math.isqrt(len(kinds))
    bottoms: list[dict[tuple[int, int, int], int]] = [{} for _ in Kind]  # by left, right and top
    for y in range(side):
        left = 0
        for kind, run in groupby(kinds[y * side : (y + 1) * side]):
            right = left + len(list(run))
            bottoms[kind][left, right, y + 1] = bottoms[kind].pop((left, right, y), y)
            left = right
    return tuple(
        tuple((x / side, y / side, right / side, top / side) for (x, right, top), y in one.items())
        for one in bottoms
    )
