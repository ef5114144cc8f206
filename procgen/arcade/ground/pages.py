"""Keeps the baked pages, and finds something to show for every place in a view."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.art_textures import ArtTextures
from procgen.arcade.ground.baker import Baker
from procgen.arcade.ground.grid import (
    CLOSE_LOD,
    DATA_LOD,
    MARGIN,
    PAGE_TEXELS,
    TOP_LOD,
    Square,
    lod_for,
    most_squares_seen,
    squares_seen,
)
from procgen.arcade.ground.page import NO_FLOORS, NO_QUADS, Page
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.page_boxes import (
    NO_FOAM,
    WHOLE_PAGE,
    PageBox,
)
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.tile_art import WorldArt
from procgen.arcade.ground.tile_data import apron
from procgen.arcade.ground.tile_data_cache import TileDataCache
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.units import Rect
from procgen.world import World

_ROOM = 1.8  # slots for each page that the views can show: for pages ahead, and fallbacks
_LEAST_ROOM = 1.4  # with fewer, the atlas grows
_LODS_UP, _FAR_LODS_UP = 2, 4  # by which a fallback may be too coarse, near and far
_ZOOMS_KEPT = 8  # a view with the zoom of one of the last so many is not zooming
_GLIDE = 1.5  # one that is within this factor of such a zoom is zooming smoothly

# Work that `cover` may do at once, in bakes.
_DATA_COST = 8
_PLANS_COST = 24  # more for ground that may lie in a region not yet planned
_ALLOWANCE = 24  # after a step of zoom, or in an overview; a steady close view gets all it needs
_GLIDING_ALLOWANCE = 2  # in each frame of a smooth zoom
_FIRST_ALLOWANCE = 300  # in an overview that has nothing to show yet
_REFINED = 3  # fallbacks that are replaced in each draw, if that takes only a bake


class ViewQuads(NamedTuple):
    """Quads that fill a view, placed in pages of one LOD."""

    lod: int
    calm: list[bytes]  # of each kind
    rippled: list[bytes]
    falls: bytes
    floors: bytes
    decks: bytes
    moving_floors: bytes
    moving_decks: bytes
    has_fallbacks: bool
    fits_art: bool  # a tile is a whole number of times as large as some of the user's pictures


class Pages:
    """The pages of a world. When the atlas is full, the longest unseen page makes way."""

    def __init__(self, ctx: ArcadeContext, world: World, art: WorldArt) -> None:
        self._ctx, self._world, self._revision = ctx, world, world.revision
        self._art = art
        self._baker = Baker(ctx)
        self.atlas = PageAtlas(ctx, PAGE_TEXELS, 1)
        self._stale: set[Square] = set()  # a tile near each has been edited
        self._zooms: deque[float] = deque(maxlen=_ZOOMS_KEPT)
        self.invalidations = 0
        """Rises whenever pages are dropped or go stale, other than to make way."""
        self._start_over()

    def __contains__(self, place: object) -> bool:
        return isinstance(place, Square) and place in self._pages and place not in self._stale

    def follow_world(self) -> None:
        """Take note of edits and reloads."""
        revision = self._world.revision
        if revision == self._revision:
            return
        changes, self._revision = self._world.changes_since(self._revision), revision
        if changes is None:
            self._start_over()
            return
        reach = max(apron(Square(0, 0, 0)), MARGIN + 1 + self.palette.art.margin)
        squares = _touched(self.tile_data, changes, reach)
        self.tile_data.invalidate(squares)
        touched = _touched((place for place, _ in self._pages.items()), changes, reach)
        if squares or touched:
            self._stale = {place for place in self._stale if place in self._pages}.union(touched)
            self.invalidations += 1

    def fit_art(self, view: View) -> None:
        """Start over with pages of another size, if these would blur art that could be exact."""
        art, texels = self.palette.art, self.atlas.page_texels
        side = art.exact_side(view.pixels_per_tile)
        if side and texels / (1 << lod_for(view.pixels_per_tile, texels)) % side:
            self._resize(art.page_texels(side))

    def make_room(self, views: Sequence[View]) -> None:
        """Grow the atlas if these views, taken together, could outgrow it."""
        needed = sum(most_squares_seen(view, self.atlas.page_texels) for view in views)
        if needed * _LEAST_ROOM > self.atlas.capacity and not self.atlas.is_largest:
            self.atlas = PageAtlas(self._ctx, self.atlas.page_texels, math.ceil(needed * _ROOM))
            self._empty()

    def seen(self, view: View) -> tuple[int, list[Square]]:
        """A view's LOD and pages: coarser than its zoom asks, if they would crowd the atlas."""
        lod = lod_for(view.pixels_per_tile, self.atlas.page_texels)
        most = self.atlas.capacity / _LEAST_ROOM
        while len(places := squares_seen(view, lod)) > most and lod < TOP_LOD:
            lod += 1
        return lod, places

    def cover(self, view: View, rippled: Rect | None) -> ViewQuads:
        """Quads for all of a view. What is missing is made now, or shown at another LOD.

        The quads of pages that touch the tiles of ``rippled`` are kept apart.
        """
        lod, places = self.seen(view)
        missing = self.keep(places)
        if missing:
            self._fill(missing, len(places), view.pixels_per_tile)
        self._zooms.append(view.pixels_per_tile)
        rect = rippled.in_units_of(1 << lod) if rippled else None
        calm, stirred = [NO_QUADS], [NO_QUADS]
        falls = b""
        floors: list[tuple[bytes, ...]] = [NO_FLOORS]
        for place in places:
            is_rippled = rect and rect.contains(place.column, place.row)
            own = self._pages.get(place)
            for page in [own] if own else self._fallback_pages(place):
                stirred.append(page.rippled) if is_rippled else calm.append(page.quads)
                falls += page.falls
                if page.floors is not NO_FLOORS:
                    floors.append(page.floors)
        has_fallbacks = any(place not in self._pages for place in missing)
        fits_art = self.palette.art.exact_side(view.pixels_per_tile) is not None
        quads = _joined(calm), _joined(stirred), falls, *_joined(floors)
        return ViewQuads._make((lod, *quads, has_fallbacks, fits_art))

    def keep(self, places: Iterable[Square]) -> list[Square]:
        """Mark pages as wanted, and return those that are missing or stale."""
        return [place for place in places if not self._pages.get(place) or place in self._stale]

    def make(self, place: Square) -> None:
        """Bake a page, or as much of it as has changed."""
        data = self.tile_data[place.data_square]
        page = self._pages.fetch(place, self._new_page)
        self._stale.discard(place)
        page.bake(self._baker, self.atlas, place, data)

    def _fill(self, missing: list[Square], wanted: int, zoom: float) -> None:
        """See that each place has a true page or fallbacks, within the allowance."""
        is_close, holes, shown = missing[0].lod <= CLOSE_LOD, [], []
        has_jumped = is_close and len(missing) == wanted and not any(map(self._is_near, missing))
        for place in missing:
            if place in self._pages:
                self.make(place)  # an edit shows at once
            elif not has_jumped and (fallbacks := self._fallbacks(place)):
                self.keep(source for source, _, _ in fallbacks)
                shown.append(place)
            else:
                holes.append(place)
        allowance = self._allowance(zoom, is_close, is_first=len(holes) == wanted)
        cover = self._cheapest_cover(holes, allowance) if holes else []
        ready = [place for place in shown if place.data_square in self.tile_data]
        if allowance == math.inf and (blurs := [one for one in shown if not self._is_near(one)]):
            # A zoom has ended, and left a rim that is too coarse to wait for the streamer.
            cover += [one for one in blurs if one.data_square == blurs[0].data_square][:_ALLOWANCE]
        for place in cover + ready[: int(max(min(allowance - len(cover), _REFINED), 0))]:
            self.make(place)
        for place in missing:  # in a crowded atlas, a fallback may itself have made way
            if place not in self._pages and not self._fallbacks(place):
                self.make(place)

    def _is_near(self, place: Square) -> bool:
        """Whether it has fallbacks that are nearly as fine as it is."""
        return any(source.lod <= place.lod + _LODS_UP for source, _, _ in self._fallbacks(place))

    def _allowance(self, zoom: float, is_close: bool, is_first: bool) -> float:
        is_steady = any(math.isclose(zoom, earlier) for earlier in self._zooms)
        if is_close and (is_first or is_steady):
            return math.inf
        if is_first:
            return _FIRST_ALLOWANCE
        is_gliding = any(1 / _GLIDE < zoom / earlier < _GLIDE for earlier in self._zooms)
        return _GLIDING_ALLOWANCE if is_gliding and not is_steady else _ALLOWANCE

    def _cheapest_cover(self, holes: list[Square], allowance: float) -> list[Square]:
        """The finest pages over the holes that the allowance pays for, or else the cheapest."""
        lods = range(_lods_up(holes[0], gliding=allowance == _GLIDING_ALLOWANCE) + 1)
        options = [list({hole.above(up) for hole in holes}) for up in lods]
        cheapest = min(options, key=lambda places: max(self._cost(places), allowance))
        return sorted(cheapest, key=lambda place: (place.data_square, place))

    def _cost(self, places: list[Square]) -> int:
        uncached = sum(one not in self.tile_data for one in {place.data_square for place in places})
        # Close ground is planned ahead, but a world of many stages may not have caught up.
        may_be_unplanned = places[0].lod > CLOSE_LOD or self._world.terrain.batch > 1
        slow = may_be_unplanned and self._world.has_plans(places[0].step)
        return len(places) + uncached * (_DATA_COST + _PLANS_COST * slow)

    def _fallbacks(self, place: Square) -> list[tuple[Square, PageBox, PageBox]]:
        """Pages of other LODs that cover a place: each with the box it fills, and its part."""
        first = Square(place.lod - 1, 2 * place.column, 2 * place.row)  # a quick way to say no
        if first in self and all(quarter in self for quarter in place.quarters()):
            return [(quarter, _box_in(quarter, 1), WHOLE_PAGE) for quarter in place.quarters()]
        for up in range(1, _lods_up(place) + 1):
            if place.above(up) in self:
                return [(place.above(up), WHOLE_PAGE, _box_in(place, up))]
        return []

    def _fallback_pages(self, place: Square) -> Iterator[Page]:
        for source, box, part in self._fallbacks(place):
            page = self._pages.get(source)
            assert page
            quad = self.atlas.quad(place, box, page.slot, source.lod, part, NO_FOAM)
            yield page.as_one(quad)

    def _new_page(self) -> Page:
        used = len(self._pages)
        return Page(used if used < self.atlas.capacity else self._pages.pop_oldest().slot)

    def _start_over(self) -> None:
        art = self._art.current
        palette = Palette(art.config, art)
        textures = ArtTextures(self._ctx, art.pictures, palette.waters()) if art.pictures else None
        self._baker.restyle(art.config.look, palette, textures)
        self.palette, self.art_textures = palette, textures
        self.tile_data = TileDataCache(self._world, palette)
        self._resize(art.page_texels())
        self._empty()

    def _resize(self, page_texels: int) -> None:
        if page_texels != self.atlas.page_texels:
            self.atlas = PageAtlas(self._ctx, page_texels, 1)
            self._empty()

    def _empty(self) -> None:
        self._pages = LruCache[Square, Page](self.atlas.capacity)
        self.invalidations += 1


def _lods_up(place: Square, gliding: bool = True) -> int:
    """A smooth zoom may go further, to where pages need no plans: they are soon out of date."""
    most = _LODS_UP if place.lod + gliding <= CLOSE_LOD else _FAR_LODS_UP
    return min(most + gliding, TOP_LOD - place.lod)


def _joined(pages: list[tuple[bytes, ...]]) -> list[bytes]:
    return [b"".join(kind) for kind in zip(*pages, strict=True)]


def _box_in(place: Square, up: int) -> PageBox:
    """Where a square lies in the one that is ``up`` LODs above it."""
    count = 1 << up
    x, y = place.column % count, place.row % count
    return x / count, y / count, (x + 1) / count, (y + 1) / count


def _touched(places: Iterable[Square], changes: list[Rect], near: int) -> list[Square]:
    """The squares whose picture depends on any of the changed tiles, which are felt ``near``."""
    places = list(places)
    if not places or not changes:
        return []
    lods, columns, rows = np.array(places, np.int64).T
    steps, spans = 1 << np.maximum(lods - DATA_LOD, 0), 1 << lods
    reach = np.where(steps > 1, apron(Square(TOP_LOD, 0, 0)), near) * steps
    left, bottom, side = (
        one[:, None] for one in (columns * spans - reach, rows * spans - reach, spans + 2 * reach)
    )
    x, y, width, height = np.array(changes, np.int64).T
    meet = (left < x + width) & (x < left + side)
    meet &= (bottom < y + height) & (y < bottom + side)
    return [places[index] for index in np.flatnonzero(meet.any(axis=1))]
