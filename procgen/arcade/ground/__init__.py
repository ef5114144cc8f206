"""Draws the ground and the water.

Whatever stands still is worked out once, so that a pixel of land costs one texture fetch a frame::

    world ──> tile data ── baker ──> pages in an atlas ── painter ──> screen
    water ── ripples ──> slopes ─────────────────────────────┘

Floors are baked into pictures of their own and blended on top, so that water moves beneath them.
The user's tiles reach the baker as `stacks`; those that move are left to the `tile_painter`.
`grid` says which pages a view needs, `pages` keeps them, and `streaming` makes them in good time.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from arcade import ArcadeContext

from procgen.arcade.ground.art_shore import ArtShore
from procgen.arcade.ground.pages import Pages, ViewQuads
from procgen.arcade.ground.painter import Painter, Quality
from procgen.arcade.ground.palette import TILED, WATER
from procgen.arcade.ground.ripples import Ripples
from procgen.arcade.ground.streaming import Streamer
from procgen.arcade.ground.tile_art import TileArt, WorldArt
from procgen.arcade.ground.tile_painter import Scene, TilePainter
from procgen.arcade.view import View
from procgen.units import Point
from procgen.water import Water
from procgen.world import World


class Ground:
    """Draws a world's land and water, and follows its edits and reloads."""

    def __init__(
        self, ctx: ArcadeContext, world: World, water: Water, quality: Quality = "high"
    ) -> None:
        self._ctx, self._world = ctx, world
        art = WorldArt(world)
        water.set_shore(ArtShore(world, art))
        self._pages = Pages(ctx, world, art)
        self._painter = self._new_painter(quality)
        self._tile_painter = TilePainter(ctx)
        self._streamer = Streamer(world, self._pages)
        self.ripples = Ripples(ctx, water)
        self._time, self._has_one_view = 0.0, True
        self._drawn: tuple[View, ViewQuads] | None = None

    @property
    def art(self) -> TileArt:
        """The user's art, as it was last drawn."""
        return self._pages.palette.art

    def update(self, views: Sequence[View], delta_time: float, budget: float) -> None:
        """Move the water's pattern on, and spend ``budget`` seconds on ground near the views."""
        self._time += delta_time
        self._pages.follow_world()
        self._has_one_view = len(views) <= 1
        if views:  # art of several sizes cannot be exact in them all
            self._pages.fit_art(max(views, key=lambda view: math.prod(view.size)))
        self._pages.make_room(views)
        self._streamer.update(views, delta_time, budget)

    def draw(self, view: View) -> Point:
        """Fill the viewport. Ground that has not been streamed in is made on the spot.

        Returns:
            The tiles by which it was moved onto whole pixels. What stands on it should follow.
        """
        self._pages.follow_world()
        if self._has_one_view:
            self._pages.fit_art(view)
        self._pages.make_room([view])
        self.set_quality(self._painter.quality)
        self._streamer.keep_pace()
        self._streamer.catch_up()
        ripples = self.ripples.seen_in(view)
        cover = self._pages.cover(view, ripples.tiles if ripples else None)
        snap = self._painter.draw(view, cover, self._pages.atlas, ripples, self._time)
        palette = self._pages.palette
        self._tile_painter.draw_ground(self._scene(view, cover), ripples)
        if palette.waterfall >= 0:
            color = palette.biomes[palette.waterfall].color
            self._painter.draw_falls(view, cover, self._pages.atlas, color, self._time)
        if palette.floors or cover.floors:
            self._painter.draw_floors(view, cover, self._pages.atlas, cover.floors)
            self._tile_painter.draw_floors(self._scene(view, cover), cover.moving_floors)
        self._drawn = view, cover
        return snap

    def draw_decks(self, view: View) -> None:
        """Draw the floors that are over water, with their rails and their shadows.

        Call it after `draw` of the same view, once what passes beneath them has been drawn.
        """
        if not self._drawn or self._drawn[0] != view:
            raise RuntimeError("draw_decks must follow a draw of the same view")
        cover = self._drawn[1]
        if cover.decks:
            self._painter.draw_floors(view, cover, self._pages.atlas, cover.decks)
            self._tile_painter.draw_floors(self._scene(view, cover), cover.moving_decks)

    def set_quality(self, quality: Quality) -> None:
        """Compile other shaders, if these are not of this quality and of the config's style."""
        if (quality, self.art.is_crisp) != (self._painter.quality, self._painter.crisp):
            self._painter = self._new_painter(quality)

    def _new_painter(self, quality: Quality) -> Painter:
        is_wet = (self._pages.palette.tags & (WATER | TILED) == WATER).any()
        return Painter(self._ctx, quality, self.art.is_crisp, bool(is_wet))

    def _scene(self, view: View, cover: ViewQuads) -> Scene:
        return Scene(view, cover, self._pages.atlas, self._pages.art_textures, self._time)
