"""What changes in the objects from frame to frame. Each effect edits a copy of a batch's quads."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from procgen.arcade.scenery.batch import Batch
from procgen.arcade.scenery.figures import Crowd
from procgen.arcade.scenery.quads import ACROSS, CORNER, DOWN, TINT
from procgen.units import BLOCK_CELLS, BLOCK_TILES, CELLS_PER_TILE, Floats, Rect

if TYPE_CHECKING:
    from procgen.water import Water

_BOB = 0.22  # tiles, for a ripple as high as a standard drop
_PUSH = 0.4  # tiles, for a slope of one standard drop a cell
_MOST_MOTION = 0.09  # tiles
_THINNEST_CANOPY = 0.42  # its opacity with a figure right behind it
_CANOPY_EDGE = 0.45  # of its radius: how far in a figure goes before it is thinnest
_CANOPY_CENTER = 0.46  # of its height, from the top
_CLEAR_OF_TRUNK = 0.3  # tiles north of its foot, over which it starts to thin


def ride_ripples(quads: Floats, batch: Batch, tiles: Rect, water: Water) -> None:
    """Bob what floats, and bend what stands in the water."""
    if not len(batch.bobbing) or not water.awake:
        return
    places, heights = water.blocks()
    grid = tiles.in_units_of(BLOCK_TILES)
    near = np.flatnonzero(grid.contains(*places.T))
    numbers = np.full((grid.height, grid.width), -1)
    numbers[places[near, 1] - grid.y, places[near, 0] - grid.x] = near
    shift = tiles.x % BLOCK_TILES, tiles.y % BLOCK_TILES
    cells = ((batch.bobbing_feet + shift) * CELLS_PER_TILE).astype(np.intp)
    block = numbers[cells[:, 1] // BLOCK_CELLS, cells[:, 0] // BLOCK_CELLS]
    awake = block >= 0
    rows, block = batch.bobbing[awake], block[awake]
    x, y = np.minimum(cells[awake] % BLOCK_CELLS, BLOCK_CELLS - 2).T
    height = heights[block, y, x]
    push = ((height - heights[block, y, x + 1]) * _PUSH).clip(-_MOST_MOTION, _MOST_MOTION)
    bob = (height * _BOB).clip(-_MOST_MOTION, _MOST_MOTION)
    stands = rows >= batch.first_standing
    quads[rows, CORNER.start] += push + bob * stands
    quads[rows, CORNER.start + 1] += bob * ~stands
    quads[rows, DOWN.start] -= (push + bob) * stands  # its roots stay where they are


def thin_canopies(quads: Floats, batch: Batch, crowd: Crowd) -> None:
    """Let each figure show through whatever tall thing stands in front of it."""
    if not len(batch.canopies):
        return
    canopies = quads[batch.canopies]
    depths = batch.depths[batch.canopies - batch.first_standing]
    widths, heights = canopies[:, ACROSS.start], -canopies[:, DOWN.start + 1]
    # Both lists are in order of depth, so a figure is paired only with one short run of canopies.
    starts = np.searchsorted(depths, crowd.depths)
    counts = np.searchsorted(depths, crowd.depths + heights.max()) - starts
    figure = np.repeat(np.arange(len(counts)), counts)
    canopy = np.arange(len(figure)) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
    x = canopies[:, CORNER.start] + widths / 2
    y = canopies[:, CORNER.start + 1] - heights * _CANOPY_CENTER
    distance = 2 * np.hypot(
        (crowd.centers[figure, 0] - x[canopy]) / widths[canopy],
        (crowd.centers[figure, 1] - y[canopy]) / heights[canopy],
    )
    behind = ((depths[canopy] - crowd.depths[figure]) / _CLEAR_OF_TRUNK).clip(0, 1)
    hiding = np.zeros(len(canopies), np.float32)
    np.maximum.at(hiding, canopy, ((1.05 - distance) / _CANOPY_EDGE).clip(0, 1) * behind)
    quads[batch.canopies, TINT] *= 1 - (1 - _THINNEST_CANOPY) * hiding[:, None]
