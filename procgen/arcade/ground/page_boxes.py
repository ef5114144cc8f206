"""Cuts a page into boxes, each for the cheapest shader that can draw it."""

from __future__ import annotations

import math
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from procgen.arcade.ground import stacks
from procgen.arcade.ground.cliff_data import Words
from procgen.arcade.ground.floor_data import DECK
from procgen.arcade.ground.grid import CLOSE_LOD, MARGIN, Square
from procgen.arcade.ground.palette import TILED, WATER
from procgen.arcade.ground.pictures import MOVING, SHOWN
from procgen.arcade.ground.stacks import Stacks
from procgen.arcade.ground.tile_data import (
    FASTEST_FLOW,
    SHORE_UNIT,
    STILL,
    Bytes,
    TileShaderData,
)
from procgen.units import Bools

PageBox = tuple[float, float, float, float]  # left, bottom, right, top, as fractions of a page
Foam = tuple[int, ...]  # four bytes, as in `TileShaderData.foam`

WHOLE_PAGE: PageBox = (0, 0, 1, 1)
NO_FOAM: Foam = (0, 0, 0, 0)
RUNNING = 0.5  # tiles a second from which water shows no trace of being calm

_PARTS = 4  # along a page's side: each is of one kind
_DAMP = -0.1 * SHORE_UNIT  # a shore value above this may be filtered together with a wet one
_SAME_FOAM = 2  # of 255


class ShaderKind(IntEnum):
    """Which shader a box needs. Software OpenGL pays for every branch, so there are several."""

    STILL = 0  # land, or water too far away to be seen moving
    OPEN = 1  # water with no bank and no current
    SHORE = 2  # water with no current, and its banks
    RIVER = 3  # running water with one kind of foam, and its banks
    ANY = 4


class TileKind(IntEnum):
    """More kinds of box, for tiled art that is animated or that ripples."""

    IN_PLACE = len(ShaderKind)  # drawn instead of the page, which has nothing else
    OVER = len(ShaderKind) + 1  # blended over the page


class PageBoxes(NamedTuple):
    """A page's boxes of each `ShaderKind`, and the foam of those that are river."""

    boxes: tuple[tuple[PageBox, ...], ...]
    foam: Foam = NO_FOAM


DRY_PAGE = PageBoxes(((WHOLE_PAGE,), (), (), (), ()))


def split(place: Square, data: TileShaderData) -> PageBoxes:
    """Judge a page by its `TileShaderData.part`."""
    water = data.tags & (WATER | TILED) == WATER
    if place.lod > CLOSE_LOD or not water.any():
        return DRY_PAGE
    flow_x, flow_y = (data.current[..., axis] - np.float32(STILL) for axis in (0, 1))
    speed = np.hypot(flow_x, flow_y) * (FASTEST_FLOW / 127)
    kinds = np.where(_near(~water, MARGIN), ShaderKind.SHORE, ShaderKind.OPEN)
    kinds[_near(speed[1:-1, 1:-1] > 0, 1)] = ShaderKind.ANY
    foam = NO_FOAM
    if (running := speed > RUNNING).any():
        foam = tuple(data.foam[running][0].tolist())
        running &= (abs(data.foam - np.array(foam)) <= _SAME_FOAM).all(axis=2)
        # A wet pixel blends the flow and foam of its own tile with those of the tiles beside it.
        beside = _windows(len(water) - 2, 1, 2)
        is_read = beside @ water @ beside.T
        kinds[~_near(is_read & ~running[1:-1, 1:-1], 1)] = ShaderKind.RIVER
    kinds *= _near(water[1:-1, 1:-1], 1) if (data.tags & TILED).any() else _may_be_wet(data)
    return PageBoxes(_boxes(kinds.astype(np.uint8).tobytes()), foam)


def split_tiles(tiled: Stacks, flags: int) -> tuple[tuple[PageBox, ...], ...]:
    """The boxes of a page in which no stack has any of some flags, and the other boxes."""
    return _boxes(_with_flags(tiled, flags).astype(np.uint8).tobytes())[:2]


def split_floors(
    place: Square, floors: Bytes | None, tiled: Stacks | None
) -> tuple[tuple[PageBox, ...], ...]:
    """The boxes of a page that show floors on land, and decks; then those of each that move.

    ``floors`` is its part of `make_floor_data`. Shadows and rails reach the next tile.
    """
    shown, decks, moving = np.zeros((3, *[min(place.samples, _PARTS)] * 2), np.bool_)
    if floors is not None:
        floors = floors[MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN]
        shown, decks = (
            _near(floors[..., 0] | floors[..., 1] > 0, 1),
            _near(floors[..., 3] & DECK > 0, 1),
        )
    if tiled is not None:
        shown = shown | _with_flags(tiled, SHOWN, reach=1)
        decks = decks | _with_flags(tiled, stacks.DECK, reach=1)
        moving = _with_flags(tiled, live_flags(place))
    kinds = shown * (np.uint8(1) + decks)
    return _boxes(kinds.tobytes())[1:3] + _boxes((kinds * moving).tobytes())[1:3]


def live_flags(place: Square) -> int:
    """Those of the stacks that are drawn in each frame, though the water is calm."""
    return stacks.UNBAKED * (place.lod <= CLOSE_LOD) | MOVING * (place.lod < CLOSE_LOD)


def _with_flags(tiled: Stacks, flags: int, reach: int = 0) -> Bools:
    """Which parts have a stack with any of some flags, within ``reach`` quarters of a tile."""
    margin = 2 * MARGIN - reach
    marked = tiled[0, margin:-margin, margin:-margin] & flags != 0
    size = len(marked) - 2 * reach
    within = _windows(size, 2 * _part_side(size // 2), 2 * reach)
    near: Bools = within @ marked @ within.T
    return near


def split_falls(place: Square, cliffs: Words) -> tuple[PageBox, ...]:
    """The boxes of a page that show a waterfall or its foam, by its part of the cliffs' data."""
    if place.lod > CLOSE_LOD or not cliffs[..., 2].any():
        return ()
    return _boxes(_near(cliffs[1:-1, 1:-1, 2] > 0, 1).astype(np.uint8).tobytes())[1]


def _near(marked: Bools, reach: int) -> Bools:
    """Which parts have a marked tile within ``reach``, which is also the array's margin."""
    size = len(marked) - 2 * reach
    within = _windows(size, _part_side(size), 2 * reach)
    near: Bools = within @ marked @ within.T
    return near


def _part_side(page_side: int) -> int:
    return max(page_side // _PARTS, 1)


def _may_be_wet(data: TileShaderData) -> Bools:
    """Which parts the shore can reach into.

    On a tile, the spline through the values stays below its highest Bézier point. Those points are
    the means of the values at the tile's corners, at the middles of its sides, and at its center.
    """
    points = data.shore[MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN].astype(np.int32)
    size = len(points) - 2
    for _ in range(2):  # along each axis: twice the value at every half tile
        doubled = points.repeat(2, axis=0)
        points = (doubled[1:-2] + doubled[2:-1]).T
    within = _windows(2 * size, 2 * _part_side(size), 1)
    wet: Bools = within @ (points > 4 * _DAMP) @ within.T
    return wet


@cache
def _windows(count: int, step: int, extra: int) -> Bools:
    """``[window, sample]``: ``count`` samples in runs of ``step``, each with ``extra`` more."""
    past = np.arange(count + extra) - np.arange(0, count, step)[:, None]
    return (past >= 0) & (past < step + extra)


@lru_cache(maxsize=1024)
def _boxes(kinds: bytes) -> tuple[tuple[PageBox, ...], ...]:
    """A few boxes that cover the parts of each kind: runs along rows, stacked if alike."""
    side = math.isqrt(len(kinds))
    # For each kind, the bottom of each box, by its left, right and top.
    bottoms: list[dict[tuple[int, int, int], int]] = [{} for _ in ShaderKind]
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
