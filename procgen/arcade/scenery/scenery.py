"""The front door: streams the objects, merges the figures in, and draws them all at once."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.scenery.atlas import Atlas, AtlasFullError
from procgen.arcade.scenery.batch import EMPTY_BATCH, Batch, Detail, make_batch
from procgen.arcade.scenery.figures import Crowd, Figure, make_crowd
from procgen.arcade.scenery.patches import Patches
from procgen.arcade.scenery.quads import CORNER, DOWN, TINT, QuadRenderer
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.units import BLOCK_CELLS, BLOCK_TILES, CELLS_PER_TILE, Floats, Point, Rect
from procgen.water import Water
from procgen.world import World

_STREAM_MARGIN = 24  # tiles around a view
_CLOSE_VIEW = 20_000  # tiles; a view of no more is never drawn with an object missing
_CATCH_UP = 0.002  # seconds that drawing a wider view may spend on what it lacks
_CACHED_BATCHES = 8
_BATCH_SLACK = 12  # a batch's edges snap to about this fraction of the view's width

_BOB = 0.22  # tiles, for a ripple as high as a standard drop
_PUSH = 0.4  # tiles, for a slope of one standard drop a cell
_MOST_MOTION = 0.09  # tiles
_THINNEST_CANOPY = 0.42  # its opacity with a figure right behind it
_CANOPY_RIM = 1.1  # of its radius: where a figure starts to thin it
_CANOPY_EDGE = 0.45  # of its radius: how much farther in it is thinnest
_CLEAR_OF_TRUNK = 0.3  # tiles north of its foot, over which it starts to thin


class Scenery:
    """Draws a world's objects and the game's figures, sorted by y, with their shadows."""

    def __init__(self, ctx: ArcadeContext, world: World, water: Water) -> None:
        self._water = water
        self._patches = Patches(world)
        self._atlas = Atlas(ctx)
        self._renderer = QuadRenderer(ctx)
        self._batches = LruCache[Hashable, Batch](_CACHED_BATCHES)
        self._time = 0.0  # seconds of wind
        self._frames = 0  # views drawn

    def update(self, views: Sequence[View], delta_time: float, budget: float) -> None:
        """Move the wind on, and stream around ``views`` until ``budget`` seconds have passed."""
        self._follow_world()
        self._time += delta_time
        grounds = [self._ground_under(view) for view in views]
        self._patches.want([tiles.grown(_STREAM_MARGIN) for tiles in grounds if tiles])
        self._patches.work(budget)

    def draw(
        self,
        view: View,
        figures: Sequence[Figure] = (),
        nudge: Point = (0, 0),
        *,
        shadows: bool = True,
    ) -> None:
        """Draw what ``view`` sees. Figures whose feet are level keep the order given.

        Objects are moved by ``nudge`` tiles, with the ground. Figures are not: one that the camera
        follows would tremble. Without ``shadows``, only the figures cast any.
        """
        self._follow_world()
        tiles = self._ground_under(view)
        if tiles:
            self._fetch(tiles)
        region = _snapped(tiles) if tiles else Rect(*view.anchor, 0, 0)
        self._frames += 1
        while True:
            try:
                quads = self._assemble(view, region, figures, nudge, shadows)
                break
            except AtlasFullError:
                self._atlas.make_room(self._frames)
                self._batches.clear()
        if len(quads):
            self._renderer.draw(quads, region[:2], view, self._atlas.texture, self._time)

    def _follow_world(self) -> None:
        pictures = self._patches.pictures
        self._patches.follow_world()
        if self._patches.pictures is not pictures:
            self._atlas.clear()
            self._batches.clear()

    def _ground_under(self, view: View) -> Rect | None:
        """The tiles whose objects may show in a view, or None if none would."""
        reach = self._patches.pictures.reach
        if not reach or not Detail.of(view).opacity:
            return None
        return view.tiles.grown(reach)

    def _fetch(self, tiles: Rect) -> None:
        """Make up for what streaming has not done: at once, unless that would be a long stall."""
        at_once = tiles.width * tiles.height <= _CLOSE_VIEW or not self._frames
        if not self._patches.require(tiles, new_too=at_once):
            self._patches.want_too(tiles)
            self._patches.work(_CATCH_UP)

    def _assemble(
        self, view: View, region: Rect, figures: Sequence[Figure], nudge: Point, shadows: bool
    ) -> Floats:
        """Every quad of the frame, in the order of drawing."""
        batch = self._batch(region, Detail.of(view, shadows)) if region.width else EMPTY_BATCH
        on_grid = self._patches.pictures.config.look.style == "tiles"
        crowd = make_crowd(figures, region[:2], view, self._atlas, "crisp" if on_grid else "hard")
        quads = batch.quads.copy()
        if any(nudge):
            quads[:, CORNER] += np.array(nudge, np.float32)
        _ride_ripples(quads, batch, region, self._water)
        if crowd is None:
            return quads
        _thin_canopies(quads, batch, crowd)
        places = np.searchsorted(batch.depths, crowd.depths, "right")
        rows = batch.first_standing + np.concatenate([np.zeros(len(crowd.marks), np.intp), places])
        return np.insert(quads, rows, np.concatenate([crowd.marks, crowd.quads]), 0)

    def _batch(self, region: Rect, detail: Detail) -> Batch:
        patches = self._patches.under(region)
        key = region, detail, patches  # patches compare by identity, and an edit makes a new one
        art = self._patches.pictures
        return self._batches.fetch(
            key, lambda: make_batch(patches, region, detail, art, self._atlas)
        )


def _snapped(tiles: Rect) -> Rect:
    """The rectangle grown to a coarse grid, so that one batch serves for many frames."""
    step = 1 << (tiles.width // _BATCH_SLACK).bit_length()
    return tiles.in_units_of(step).scaled(step)


def _ride_ripples(quads: Floats, batch: Batch, tiles: Rect, water: Water) -> None:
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


def _thin_canopies(quads: Floats, batch: Batch, crowd: Crowd) -> None:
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
