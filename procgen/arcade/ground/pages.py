"""Keeps the baked pages, and finds something to show for every place in a view."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.baker import Baker, shader_for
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
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.page_boxes import (
    NO_FOAM,
    WHOLE_PAGE,
    Foam,
    PageBox,
    ShaderKind,
    split,
    split_falls,
    split_floors,
)
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.ground.tile_data import apron, slices_of
from procgen.arcade.ground.tile_data_cache import SquareData, TileDataCache
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.units import Rect, square
from procgen.world import World

_ROOM = 1.8  # slots for each page that the views can show: for pages ahead, and fallbacks
_LEAST_ROOM = 1.4  # with fewer, the atlas grows
_LODS_UP, _FAR_LODS_UP = 2, 4  # by which a fallback may be too coarse, near and far
_ZOOMS_KEPT = 8  # a view with the zoom of one of the last so many is not zooming

# Work that `cover` may do at once, in bakes.
_DATA_COST = 8
_PLANS_COST = 24  # more for a far view that may reach into a region not yet planned
_ALLOWANCE = 24  # while zooming, or panning an overview; a steady close view gets all it needs
_FIRST_ALLOWANCE = 300  # in an overview that has nothing to show yet
_REFINED = 3  # fallbacks that are replaced in each draw, if that takes only a bake

_NO_QUADS = (b"",) * len(ShaderKind)
_NO_FLOORS = b"", b""


@dataclass(slots=True)
class _Page:
    slot: int
    version: int = 0  # of the data that it was baked from
    quads: tuple[bytes, ...] = _NO_QUADS  # of each kind
    shader: str = ""  # that painted its ground
    has_water: bool = False  # when its floors were painted
    is_wet: bool = False
    falls: bytes = b""  # the quads of its waterfalls
    floors: tuple[bytes, ...] = _NO_FLOORS  # the quads of those on land, and of decks


class ViewQuads(NamedTuple):
    """Quads that fill a view, placed in pages of one LOD."""

    lod: int
    calm: list[bytes]  # of each kind
    rippled: list[bytes]
    falls: bytes
    floors: bytes
    decks: bytes
    has_fallbacks: bool


class Pages:
    """The pages of a world. When the atlas is full, the longest unseen page makes way."""

    def __init__(self, ctx: ArcadeContext, world: World) -> None:
        self._ctx, self._world, self._revision = ctx, world, world.revision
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
        squares = _touched(self.tile_data, changes)
        self.tile_data.invalidate(squares)
        touched = _touched((place for place, _ in self._pages.items()), changes)
        if squares or touched:
            self._stale = {place for place in self._stale if place in self._pages}.union(touched)
            self.invalidations += 1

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
            steady = any(math.isclose(view.pixels_per_tile, zoom) for zoom in self._zooms)
            self._fill(missing, len(places), steady)
        self._zooms.append(view.pixels_per_tile)
        rect = rippled.in_units_of(1 << lod) if rippled else None
        calm, stirred = [_NO_QUADS], [_NO_QUADS]
        falls = b""
        floors: list[tuple[bytes, ...]] = [_NO_FLOORS]
        for place in places:
            group = stirred if rect and rect.contains(place.column, place.row) else calm
            own = self._pages.get(place)
            for page in [own] if own else self._fallback_pages(place):
                group.append(page.quads)
                falls += page.falls
                if page.floors is not _NO_FLOORS:
                    floors.append(page.floors)
        has_fallbacks = any(place not in self._pages for place in missing)
        on_land, decks = _joined(floors)
        return ViewQuads(lod, _joined(calm), _joined(stirred), falls, on_land, decks, has_fallbacks)

    def keep(self, places: Iterable[Square]) -> list[Square]:
        """Mark pages as wanted, and return those that are missing or stale."""
        return [place for place in places if not self._pages.get(place) or place in self._stale]

    def make(self, place: Square) -> None:
        """Bake a page, or as much of it as has changed."""
        data = self.tile_data[place.data_square]
        page = self._pages.fetch(place, self._new_page)
        self._stale.discard(place)
        ground, floors = _changed_since(page.version, place, data)
        page.version = data.version
        if ground:
            self._bake_ground(place, page, data, ground)
        if floors:
            self._bake_floors(place, page, data, floors)

    def _bake_ground(self, place: Square, page: _Page, data: SquareData, samples: Rect) -> None:
        part = data.ground.part(place)
        kinds, foam = split(place, part)
        page.is_wet = any(kinds[ShaderKind.OPEN :])
        if page.is_wet:
            self.atlas.write_surface(page.slot, part)
        falls = () if part.cliffs is None else split_falls(place, part.cliffs)
        if part.cliffs is not None and falls:
            self.atlas.write_surface(page.slot, part)
            self.atlas.write_cliffs(page.slot, part.cliffs)
        (page.falls,) = self._quads(place, page, [falls], NO_FOAM)
        # Two shaders can round a color differently, so no page is left a patchwork of both.
        if (shader := shader_for(part)) != page.shader:
            page.shader, samples = shader, _all_of(place)
        self._baker.bake(place, data.ground, shader, self.atlas, page.slot, samples)
        page.quads = self._quads(place, page, kinds, foam)

    def _bake_floors(self, place: Square, page: _Page, data: SquareData, samples: Rect) -> None:
        had_none, page.floors = page.floors is _NO_FLOORS, _NO_FLOORS
        if data.floors is None or not (part := data.floors[slices_of(place)])[..., :2].any():
            return
        has_water = bool(data.ground.current[slices_of(place)][..., 2].any())
        if had_none or has_water != page.has_water:
            page.has_water, samples = has_water, _all_of(place)
        self._baker.bake_floors(place, data, has_water, self.atlas, page.slot, samples)
        page.floors = self._quads(place, page, split_floors(part), NO_FOAM)

    def _quads(
        self, place: Square, page: _Page, kinds: Iterable[Iterable[PageBox]], foam: Foam
    ) -> tuple[bytes, ...]:
        return tuple(
            b"".join(self.atlas.quad(place, box, page.slot, place.lod, box, foam) for box in one)
            for one in kinds
        )

    def _fill(self, missing: list[Square], wanted: int, steady: bool) -> None:
        """See that each place has a true page or fallbacks, within the allowance."""
        holes, shown = [], []
        for place in missing:
            if place in self._pages:
                self.make(place)  # an edit shows at once
            elif fallbacks := self._fallbacks(place):
                self.keep(source for source, _, _ in fallbacks)
                shown.append(place)
            else:
                holes.append(place)
        for place in self._cheapest_cover(holes, len(holes) == wanted, steady):
            self.make(place)
        for place in [place for place in shown if place.data_square in self.tile_data][:_REFINED]:
            self.make(place)
        for place in missing:  # in a crowded atlas, a fallback may itself have made way
            if place not in self._pages and not self._fallbacks(place):
                self.make(place)

    def _cheapest_cover(self, holes: list[Square], first: bool, steady: bool) -> list[Square]:
        """The finest pages over the holes that the allowance pays for, or else the cheapest."""
        if not holes or ((first or steady) and holes[0].lod <= CLOSE_LOD):
            return sorted(holes, key=lambda place: place.data_square)
        allowance = _FIRST_ALLOWANCE if first else _ALLOWANCE
        lods = range(_lods_up(holes[0]) + 1)
        options = [sorted({hole.above(up) for hole in holes}) for up in lods]
        return min(options, key=lambda places: max(self._cost(places), allowance))

    def _cost(self, places: list[Square]) -> int:
        uncached = sum(one not in self.tile_data for one in {place.data_square for place in places})
        slow = places[0].lod > CLOSE_LOD and self._world.has_plans(places[0].step)
        return len(places) + uncached * (_DATA_COST + _PLANS_COST * slow)

    def _fallbacks(self, place: Square) -> list[tuple[Square, PageBox, PageBox]]:
        """Pages of other LODs that cover a place: each with the box it fills, and its part."""
        if all(quarter in self for quarter in place.quarters()):
            return [(quarter, _box_in(quarter, 1), WHOLE_PAGE) for quarter in place.quarters()]
        for up in range(1, _lods_up(place) + 1):
            if place.above(up) in self:
                return [(place.above(up), WHOLE_PAGE, _box_in(place, up))]
        return []

    def _fallback_pages(self, place: Square) -> Iterator[_Page]:
        for source, box, part in self._fallbacks(place):
            page = self._pages.get(source)
            assert page
            quad = self.atlas.quad(place, box, page.slot, source.lod, part, NO_FOAM)
            quads = (*_NO_QUADS[1:], quad) if page.is_wet else (quad, *_NO_QUADS[1:])
            floors = (b"", quad) if page.floors[1] else (quad, b"")
            yield _Page(page.slot, quads=quads, floors=floors if any(page.floors) else _NO_FLOORS)

    def _new_page(self) -> _Page:
        used = len(self._pages)
        return _Page(used if used < self.atlas.capacity else self._pages.pop_oldest().slot)

    def _start_over(self) -> None:
        config = self._world.config
        art = TileArt(config)
        palette = Palette(config, art.transitions)
        self._baker.restyle(config.look, palette, art)
        self.palette = palette
        self.tile_data = TileDataCache(self._world, palette)
        if art.page_texels != self.atlas.page_texels:
            self.atlas = PageAtlas(self._ctx, art.page_texels, 1)
        self._empty()

    def _empty(self) -> None:
        self._pages = LruCache[Square, _Page](self.atlas.capacity)
        self.invalidations += 1


def _lods_up(place: Square) -> int:
    most = _LODS_UP if place.lod <= CLOSE_LOD else _FAR_LODS_UP
    return min(most, TOP_LOD - place.lod)


def _all_of(place: Square) -> Rect:
    return square(0, 0, place.samples).grown(MARGIN)


def _changed_since(version: int, place: Square, data: SquareData) -> list[Rect | None]:
    """The samples of a page whose ground, and whose floors, look different from in a version."""
    if data.changed is None:
        return [_all_of(place) if data.version != version else None] * 2
    boxes: list[Rect | None] = []
    for changed in data.changed[:, *slices_of(place)] > version:
        y, x = changed.nonzero()
        # Counted from the margin, each is felt one sample away, and two to the north of a wall.
        box = len(x) and Rect.covering(x.min() - 1, y[0] - 1, x.max() + 1, y[-1] + 2)
        boxes.append(box._replace(x=box.x - MARGIN, y=box.y - MARGIN) if box else None)
    return boxes


def _joined(pages: list[tuple[bytes, ...]]) -> list[bytes]:
    return [b"".join(kind) for kind in zip(*pages, strict=True)]


def _box_in(place: Square, up: int) -> PageBox:
    """Where a square lies in the one that is ``up`` LODs above it."""
    count = 1 << up
    x, y = place.column % count, place.row % count
    return x / count, y / count, (x + 1) / count, (y + 1) / count


def _touched(places: Iterable[Square], changes: list[Rect]) -> list[Square]:
    """The squares whose picture depends on any of the changed tiles."""
    places = list(places)
    if not places or not changes:
        return []
    lods, columns, rows = np.array(places, np.int64).T
    steps, spans = 1 << np.maximum(lods - DATA_LOD, 0), 1 << lods
    reach = np.where(steps > 1, apron(Square(TOP_LOD, 0, 0)), apron(Square(0, 0, 0))) * steps
    left, bottom, side = (
        one[:, None] for one in (columns * spans - reach, rows * spans - reach, spans + 2 * reach)
    )
    x, y, width, height = np.array(changes, np.int64).T
    meet = (left < x + width) & (x < left + side)
    meet &= (bottom < y + height) & (y < bottom + side)
    return [places[index] for index in np.flatnonzero(meet.any(axis=1))]
