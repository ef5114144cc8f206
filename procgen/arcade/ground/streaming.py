"""Makes pages before they come into view, a little in each frame."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from procgen.arcade.ground.grid import CLOSE_LOD, DATA_LOD, Square, lod_for, squares_in
from procgen.arcade.ground.pages import Pages
from procgen.arcade.ground.tile_data_cache import MOST_DATA_SQUARES
from procgen.arcade.motion import Motion, followed, help_due
from procgen.arcade.view import View
from procgen.units import WORLD, Rect
from procgen.world import World

_PAGE_LEAD = 0.12  # seconds of travel for which pages are baked ahead
_DATA_LEAD = 1.2  # seconds for which tile data, and so chunks, are made ahead
_DATA_MARGIN = 32  # tiles around a view, for a camera that sets off at full speed
_PLAN_LEAD = 5.0  # seconds for which the stages plan ahead: a region takes a hundred steps
_PLAN_GRAIN = 128  # tiles to which that ground is rounded, and by which it is widened
_ZOOM_LEAD = 0.3  # seconds of zooming
_STROLL = 8.0  # tiles a second; a slower camera has time to get ready for a zoom out,
_WIDEST = 5.0  # as far as so many pixels a tile
_PACE = 1.1  # times the rate at which pages come into view
_MOST_PAGES_DUE = 8  # pages in one frame
_BAKE_SECONDS = 0.002  # what software OpenGL takes for a page, mostly after the call has returned
_CATCHING_UP = 0.006  # seconds of a draw that go to replacing fallbacks, while any show
_PATIENCE = 0.6  # seconds for which work ahead may pile up before draws help with it
_ATLAS_SHARE = 0.85  # of the slots that the requests may fill; the rest is for fallbacks


class PrefetchRequest(NamedTuple):
    """The rectangles of pages and of tile data that one view wants."""

    lod: int
    seen: Rect
    near: Rect
    data: Rect
    next_lod: int
    next_seen: Rect


class Streamer:
    """Works through a list of wanted pages and tile data, the most urgent first."""

    def __init__(self, world: World, pages: Pages) -> None:
        self._world, self._pages = world, pages
        self._plans: deque[Iterator[None]] = deque()
        self._plan_blocks: list[Rect] = []
        self._motions: list[Motion] = []
        self._planned: tuple[int, list[PrefetchRequest]] = (-1, [])
        self._wanted_pages: deque[Square] = deque()
        self._wanted_data: deque[Square] = deque()
        self._seen: set[Square] = set()
        self._may_catch_up = False  # once for each update, however many views are drawn
        self._pages_due = 0.0  # pages to bake in this frame, to keep up with the cameras
        self._behind = 0.0  # seconds since there was last no tile data or plan to work on
        self._help_due = 0.0  # seconds to spend on those in this frame's draw

    def update(self, views: Sequence[View], delta_time: float, budget: float) -> None:
        """Start no step after ``budget`` seconds."""
        deadline = time.perf_counter() + budget
        self._motions = followed(self._motions, views, delta_time)
        requests = [self._request(motion) for motion in self._motions]
        if self._planned != (self._pages.invalidations, requests):
            if self._planned[0] != self._pages.invalidations:
                self._plan_blocks = []  # a reload has other plans
            self._planned = self._pages.invalidations, requests
            self._plan(views, requests)
        self._queue_plans(requests)
        rates = (m.pages_a_second(r.lod) for m, r in zip(self._motions, requests, strict=True))
        left_over = max(self._pages_due, 0) % 1
        self._pages_due = min(left_over + sum(rates) * delta_time * _PACE, _MOST_PAGES_DUE)
        self._may_catch_up = budget > 0 and not any(one.zooms_fast for one in self._motions)
        bakes = budget / _BAKE_SECONDS * self._may_catch_up
        while time.perf_counter() < deadline:
            # `keep_pace` looks after a moving camera's pages, so they take no time from this work.
            worked = self._advance()
            may_bake = bakes > 0 and not (worked and self._pages_due >= 1)
            if may_bake and time.perf_counter() < deadline and self._bake_next():
                bakes -= 1
            elif not worked:
                break
        self._behind += delta_time
        is_outrun = budget > 0 and self._behind > _PATIENCE
        self._help_due = help_due(self._motions, delta_time) * is_outrun

    def keep_pace(self) -> None:
        """Do what is left of this frame's share of the pages ahead, and of the ground under them.

        Left alone, they would all fall due in the one frame in which they come into view.
        """
        while self._pages_due >= 1 and self._bake_next():
            pass
        self._pages_due %= 1
        deadline, self._help_due = time.perf_counter() + self._help_due, 0
        while time.perf_counter() < deadline and self._advance():
            pass

    def catch_up(self) -> None:
        """Work a little longer on pages that are in view already, and shown by fallbacks."""
        deadline = time.perf_counter() + _CATCHING_UP * self._may_catch_up
        self._may_catch_up = False
        while time.perf_counter() < deadline:
            if _first_not_in(self._wanted_pages, self._pages) not in self._seen:
                break
            if self._bake_next():
                deadline -= _BAKE_SECONDS / 2
            else:
                self._advance_data()

    def _request(self, motion: Motion) -> PrefetchRequest:
        view, texels = motion.view, self._pages.atlas.page_texels
        lod = lod_for(view.pixels_per_tile, texels)
        span, data_span = 1 << lod, 1 << max(lod, DATA_LOD)
        zoom = 2 ** min(max(motion.zoom * _ZOOM_LEAD, -1), 1)
        next_lod = lod_for(view.pixels_per_tile * zoom, texels)
        zoomed = _around(view, view.tiles.width / zoom, view.tiles.height / zoom)
        data = motion.swept(_DATA_LEAD, 2 * data_span).grown(max(2 * span, _DATA_MARGIN))
        if motion.speed < _STROLL:
            data = data.union(_around(view, view.size[0] / _WIDEST, view.size[1] / _WIDEST))
        return PrefetchRequest(
            lod,
            view.tiles.in_units_of(span),
            motion.swept(_PAGE_LEAD, 2 * span).grown(span).in_units_of(span),
            data.in_units_of(data_span),
            next_lod,
            zoomed.in_units_of(1 << next_lod),
        )

    def _plan(self, views: Sequence[View], requests: list[PrefetchRequest]) -> None:
        seen: list[Square] = []
        ahead: list[tuple[float, Square]] = []
        data: list[tuple[float, Square]] = []
        for view, request in zip(views, requests, strict=True):
            lod, places = self._pages.seen(view)
            if self._pages.keep(places):  # the order matters only while some are missing
                places.sort(key=partial(_distance_from_center, view))
            seen += places
            if lod != request.lod:  # the atlas is crowded already
                continue
            ahead += _by_distance(request.near, lod, request.seen)
            ahead += [(1, place) for place in squares_in(request.next_seen, request.next_lod)]
            if lod <= CLOSE_LOD:
                in_view = view.tiles.in_units_of(1 << DATA_LOD)
                data += _by_distance(request.data, DATA_LOD, in_view)
        self._seen = set(seen)
        wanted = list(dict.fromkeys(seen + [place for _, place in sorted(ahead)]))
        wanted = wanted[: int(self._pages.atlas.capacity * _ATLAS_SHARE)]
        self._wanted_pages = deque(reversed(self._pages.keep(reversed(wanted))))
        self._wanted_data = deque(place for _, place in sorted(data)[: MOST_DATA_SQUARES // 3])

    def _queue_plans(self, requests: list[PrefetchRequest]) -> None:
        blocks = [
            motion.swept(_PLAN_LEAD, 3 * _PLAN_GRAIN).in_units_of(_PLAN_GRAIN).grown(1)
            for motion, request in zip(self._motions, requests, strict=True)
            if request.lod <= CLOSE_LOD
        ]
        if blocks != self._plan_blocks:
            self._plan_blocks = blocks
            rects = (block.scaled(_PLAN_GRAIN).overlap(WORLD) for block in blocks)
            self._plans = deque(self._world.plan(tiles) for tiles in rects if tiles)

    def _advance(self) -> bool:
        """Take a step on tile data, or else on plans, and say whether there was one to take."""
        if self._advance_data() or self._advance_plans():
            return True
        self._behind = 0
        return False

    def _advance_plans(self) -> bool:
        while self._plans:
            for _ in self._plans[0]:
                return True
            self._plans.popleft()
        return False

    def _bake_next(self) -> bool:
        """Bake the most urgent page, if its tile data is ready."""
        place = _first_not_in(self._wanted_pages, self._pages)
        if place is None or place.data_square not in self._pages.tile_data:
            return False
        self._pages.make(place)
        self._pages_due -= 1
        return True

    def _advance_data(self) -> bool:
        """Take a step on the tile data that the next page needs, or else on the nearest ahead."""
        cache, page = self._pages.tile_data, _first_not_in(self._wanted_pages, self._pages)
        waiting = page is not None and page.data_square not in cache
        place = page.data_square if page and waiting else _first_not_in(self._wanted_data, cache)
        if place is not None:
            cache.advance(place)
        return place is not None


def _around(view: View, width: float, height: float) -> Rect:
    """A rectangle of tiles with the same middle as a view."""
    (x, y), dx, dy = view.anchor, width / 2, height / 2
    return Rect.covering(x - dx, y - dy, x + dx, y + dy)


def _first_not_in(wanted: deque[Square], made: Container[Square]) -> Square | None:
    while wanted and wanted[0] in made:
        wanted.popleft()
    return wanted[0] if wanted else None


def _distance_from_center(view: View, place: Square) -> tuple[float, Square]:
    """Sorts pages from the middle of a view outward, a square of tile data at a time."""
    x, y, side, _ = place.data_square.tiles
    return math.dist(view.anchor, (x + side / 2, y + side / 2)), place.data_square


def _by_distance(rect: Rect, lod: int, seen: Rect) -> list[tuple[float, Square]]:
    """The squares of a rectangle that lie outside ``seen``, each with its distance from it."""
    left, bottom, right, top = seen.x, seen.y, seen.right - 1, seen.top - 1
    gaps = ((max(left - x, x - right, bottom - y, y - top), x, y) for x, y in rect.points())
    return [(gap, Square(lod, x, y)) for gap, x, y in gaps if gap > 0]
