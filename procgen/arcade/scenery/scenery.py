"""The front door: streams the objects, merges the sprites in, and draws them all at once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.motion import Motion, followed, help_due
from procgen.arcade.scenery.batch import EMPTY_BATCH, Batch, Detail, Looks, make_batch
from procgen.arcade.scenery.effects import Effects
from procgen.arcade.scenery.image_atlas import AtlasFullError, EdgeStyle, ImageAtlas
from procgen.arcade.scenery.object_cache import ObjectCache
from procgen.arcade.scenery.placement import object_under
from procgen.arcade.scenery.quads import CORNER, DOWN, TINT, QuadRenderer
from procgen.arcade.scenery.sprite_quads import SpritePose, VisibleSprites, visible_sprites
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.terrain.area import WorldObject
from procgen.units import BLOCK_CELLS, BLOCK_TILES, CELLS_PER_TILE, Floats, Ints, Point, Rect, Tile
from procgen.water import Water
from procgen.world import World

_STREAM_MARGIN = 24  # tiles around a view
_LEAD, _MOST_LEAD = 1.6, 96  # seconds of travel for which buildings are painted ahead, and tiles
_CLOSE_VIEW = 20_000  # tiles; a view of no more is never drawn with an object missing
_CATCH_UP = 0.002  # seconds that drawing a wider view may spend on what it lacks
_CACHED_BATCHES = 8
_BATCH_SLACK = 12  # a batch's edges snap to about this fraction of the view's width

_BOB = 0.22  # tiles, for a ripple as high as a standard drop
_PUSH = 0.4  # tiles, for a slope of one standard drop a cell
_MOST_MOTION = 0.09  # tiles
_THINNEST_CANOPY = 0.42  # its opacity with a sprite right behind it
_CANOPY_RIM = 1.1  # of its radius: where a sprite starts to thin it
_CANOPY_EDGE = 0.45  # of its radius: how much farther in it is thinnest
_CLEAR_OF_TRUNK = 0.3  # tiles north of its foot, over which it starts to thin

Overlay = Callable[[Floats, Batch, Detail, Looks], list[tuple[Ints, Floats]]]
"""From a frame's quads of objects, gives more quads, and the rows before which they go."""


class Scenery:
    """Draws a world's objects and the game's sprites, sorted by y, with their shadows."""

    def __init__(self, ctx: ArcadeContext, world: World, water: Water) -> None:
        self.effects = Effects(world)
        self._water = water
        self._objects = ObjectCache(world)
        self._atlas = ImageAtlas(ctx)
        self._looks = Looks(self._objects.art, self._atlas)
        self._renderer = QuadRenderer(ctx)
        self._batches = LruCache[Hashable, Batch](_CACHED_BATCHES)
        self._time = 0.0  # seconds of wind and of animations
        self._motions: list[Motion] = []
        self._help_due = 0.0  # seconds that the next draw spends on pictures ahead
        self._frames = 0  # views drawn
        self._open_roofs: set[Tile] = set()  # as last drawn

    def update(self, views: Sequence[View], delta_time: float, budget: float) -> None:
        """Move the wind on, and stream around ``views`` until ``budget`` seconds have passed."""
        self._follow_world()
        self._time += delta_time
        self.effects.update(delta_time)
        rects = [self._ground_under(view) for view in views]
        if self._objects.art.config.overhang:  # buildings, which are slow to paint
            self._motions = followed(self._motions, views, delta_time)
            self._help_due = help_due(self._motions, delta_time) * (budget > 0)
            pairs = zip(list(rects), self._motions, strict=True)
            rects += [motion.swept(_LEAD, _MOST_LEAD) for tiles, motion in pairs if tiles]
        self._objects.want([tiles.grown(_STREAM_MARGIN) for tiles in rects if tiles])
        self._objects.work(budget)

    def draw(
        self,
        view: View,
        poses: Sequence[SpritePose] = (),
        snap: Point = (0, 0),
        *,
        shadows: bool = True,
        overlay: Overlay | None = None,
    ) -> None:
        """Draw what ``view`` sees. Sprites whose feet have the same y keep the order given.

        Objects are moved by ``snap`` tiles, with the ground. Sprites are not: one that the camera
        follows would tremble. Without ``shadows``, only the sprites cast any.
        """
        self._follow_world()
        tiles = self._ground_under(view)
        rect = _snapped(tiles) if tiles else Rect(*view.anchor, 0, 0)
        self._objects.work(self._help_due)
        self._help_due = 0
        late = self._fetch(tiles, rect) if tiles else ()
        detail = Detail.of(view, shadows)
        self._frames += 1
        while True:
            try:
                batch = self._batch(rect, detail, late) if tiles else EMPTY_BATCH
                quads = self._assemble(view, rect, batch, detail, poses, snap, overlay)
                break
            except AtlasFullError:
                self._atlas.make_room(self._frames)
                self._forget_slots()
        if len(quads):
            self._renderer.draw(quads, rect[:2], view, self._atlas.texture, self._time)

    def object_under(self, point: Point) -> WorldObject | None:
        """The topmost object whose picture covers a point that is given in tiles."""
        self._follow_world()
        return object_under(self._objects, point, self._open_roofs)

    def _follow_world(self) -> None:
        self._objects.follow_world()
        self.effects.follow_world()
        if self._objects.art is not self._looks.art:
            self._atlas.clear()
            self._forget_slots()

    def _forget_slots(self) -> None:
        self._batches.clear()
        self._looks = Looks(self._objects.art, self._atlas)

    def _ground_under(self, view: View) -> Rect | None:
        """The tiles whose objects may show in a view, or None if none would."""
        reach = self._objects.art.reach
        if not reach or not Detail.of(view).opacity:
            return None
        return view.tiles.grown(reach)

    def _fetch(self, tiles: Rect, batched: Rect) -> tuple[int, ...]:
        """Make up for what streaming has not done: at once, unless that would be a long stall.

        Returns:
            The pictures that this frame goes without.
        """
        is_zooming = any(motion.zooms_fast for motion in self._motions)
        if not self._frames or (tiles.width * tiles.height <= _CLOSE_VIEW and not is_zooming):
            self._objects.require(tiles, new_too=True)
            return ()
        if not self._objects.require(tiles, new_too=False) or self._objects.unpainted(tiles):
            self._objects.want_too(tiles)
            self._objects.work(_CATCH_UP)
        return self._objects.unpainted(batched)

    def _assemble(
        self,
        view: View,
        rect: Rect,
        batch: Batch,
        detail: Detail,
        poses: Sequence[SpritePose],
        snap: Point,
        overlay: Overlay | None,
    ) -> Floats:
        """Every quad of the frame, in the order of drawing."""
        art = self._objects.art
        edges: EdgeStyle = "crisp" if art.on_grid or art.pictures.ground.is_from_sheets else "hard"
        visible = visible_sprites(poses, rect[:2], view, self._atlas, edges)
        quads = batch.quads.copy()
        for animation in batch.animations:
            animation.show(quads, self._time)
        if any(snap):
            quads[:, CORNER] += np.array(snap, np.float32)
        _ride_ripples(quads, batch, rect, self._water)
        if visible is not None:
            _thin_canopies(quads, batch, visible)
        self._open_roofs = batch.roofs.fade(quads, poses) if batch.roofs else set()
        if batch.rooms:
            batch.rooms.fade(quads, poses)
        added = self.effects.apply(quads, batch, detail, self._looks)
        if overlay:
            added += overlay(quads, batch, detail, self._looks)
        if visible is not None:
            places = np.searchsorted(batch.depths, visible.depths, "right")
            rows = batch.first_standing + np.pad(places, (len(visible.decals), 0))  # decals first
            added.append((rows, np.concatenate([visible.decals, visible.quads])))
        if not added:
            return quads
        rows, inserted = (np.concatenate(part) for part in zip(*added, strict=True))
        return np.insert(quads, rows, inserted, 0)

    def _batch(self, rect: Rect, detail: Detail, late: tuple[int, ...]) -> Batch:
        squares = self._objects.under(rect)  # they compare by identity, and an edit makes a new one
        make = partial(make_batch, squares, rect, detail, self._looks, late)
        return self._batches.fetch((rect, detail, squares, late), make)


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


def _thin_canopies(quads: Floats, batch: Batch, visible: VisibleSprites) -> None:
    """Let each sprite show through whatever tall thing stands in front of it."""
    if not len(batch.canopies):
        return
    half_widths, half_heights, backs = batch.canopy_bodies.T[2:]
    depths = batch.depths[batch.canopies - batch.first_standing]
    # Both lists are in order of depth, so a sprite is paired only with one short run of canopies.
    starts = np.searchsorted(depths, visible.depths)
    counts = np.searchsorted(depths, visible.depths + 2 * half_heights.max()) - starts
    sprite = np.repeat(np.arange(len(counts)), counts)
    canopy = np.arange(len(sprite)) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
    east, north = abs(visible.centers[sprite] - batch.canopy_bodies[canopy, :2]).T
    across, up = half_widths[canopy], half_heights[canopy]
    past_a_roof = 1 + np.maximum(east - across, north - up)  # which is square, and has a firm edge
    distance = np.where(backs[canopy] > 0, past_a_roof, np.hypot(east / across, north / up))
    behind = depths[canopy] - backs[canopy] - visible.depths[sprite]
    behind = (behind / _CLEAR_OF_TRUNK).clip(0, 1)
    hiding = np.zeros(len(depths), np.float32)
    np.maximum.at(hiding, canopy, ((_CANOPY_RIM - distance) / _CANOPY_EDGE).clip(0, 1) * behind)
    quads[batch.canopies, TINT] *= 1 - (1 - _THINNEST_CANOPY) * hiding[:, None]
