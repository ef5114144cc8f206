"""What changes in the objects from frame to frame. Each effect edits a copy of a batch's quads."""

from __future__ import annotations

import numpy as np

from procgen.arcade.scenery.batch import Batch
from procgen.arcade.scenery.figures import Crowd
from procgen.arcade.scenery.quads import CORNER, DOWN, TINT
from procgen.units import BLOCK_CELLS, BLOCK_TILES, CELLS_PER_TILE, Floats, Rect
from procgen.water import Water

_BOB = 0.22  # tiles, for a ripple as high as a standard drop
_PUSH = 0.4  # tiles, for a slope of one standard drop a cell
_MOST_MOTION = 0.09  # tiles
_THINNEST_CANOPY = 0.42  # its opacity with a figure right behind it
_CANOPY_RIM = 1.1  # of its radius: where a figure starts to thin it
_CANOPY_EDGE = 0.45  # of its radius: how much farther in it is thinnest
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
    x, y, half_widths, half_heights = batch.canopy_bodies.T
    depths = batch.depths[batch.canopies - batch.first_standing]
    # Both lists are in order of depth, so a figure is paired only with one short run of canopies.
    starts = np.searchsorted(depths, crowd.depths)
    counts = np.searchsorted(depths, crowd.depths + 2 * half_heights.max()) - starts
    figure = np.repeat(np.arange(len(counts)), counts)
    canopy = np.arange(len(figure)) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
    distance = np.hypot(
        (crowd.centers[figure, 0] - x[canopy]) / half_widths[canopy],
        (crowd.centers[figure, 1] - y[canopy]) / half_heights[canopy],
    )
    behind = ((depths[canopy] - crowd.depths[figure]) / _CLEAR_OF_TRUNK).clip(0, 1)
    hiding = np.zeros(len(depths), np.float32)
    np.maximum.at(hiding, canopy, ((_CANOPY_RIM - distance) / _CANOPY_EDGE).clip(0, 1) * behind)
    quads[batch.canopies, TINT] *= 1 - (1 - _THINNEST_CANOPY) * hiding[:, None]
