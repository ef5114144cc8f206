"""Keeps the baked pages, and finds something to show for every place in a view."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.art_textures import ArtTextures
from procgen.arcade.ground.baker import Baker, Job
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
    DRY_PAGE,
    NO_FOAM,
    WHOLE_PAGE,
    Foam,
    PageBox,
    ShaderKind,
    TileKind,
    live_flags,
    split,
    split_falls,
    split_floors,
    split_tiles,
)
from procgen.arcade.ground.palette import WATER, Palette
from procgen.arcade.ground.pictures import MOVING, WET
from procgen.arcade.ground.stacks import Stacks, part_of
from procgen.arcade.ground.tile_art import WorldArt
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

_NO_QUADS = (b"",) * (len(ShaderKind) + len(TileKind))
_NO_FLOORS = (b"",) * 4


@dataclass(slots=True)
class _Page:
    slot: int
    version: int = 0  # of the data that it was baked from
    quads: tuple[bytes, ...] = _NO_QUADS  # of each kind
    rippled: tuple[bytes, ...] = _NO_QUADS  # the same, while there are ripples on it
    shader: str = ""  # that painted its ground
    floor_shader: str = ""
    falls: bytes = b""  # the quads of its waterfalls
    floors: tuple[bytes, ...] = _NO_FLOORS  # the quads of `split_floors`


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
        tiler = self.palette.art.tiler
        reach = max(apron(Square(0, 0, 0)), MARGIN + 1 + tiler.margin if tiler else 0)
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
            steady = any(math.isclose(view.pixels_per_tile, zoom) for zoom in self._zooms)
            self._fill(missing, len(places), steady)
        self._zooms.append(view.pixels_per_tile)
        rect = rippled.in_units_of(1 << lod) if rippled else None
        calm, stirred = [_NO_QUADS], [_NO_QUADS]
        falls = b""
        floors: list[tuple[bytes, ...]] = [_NO_FLOORS]
        for place in places:
            is_rippled = rect and rect.contains(place.column, place.row)
            own = self._pages.get(place)
            for page in [own] if own else self._fallback_pages(place):
                stirred.append(page.rippled) if is_rippled else calm.append(page.quads)
                falls += page.falls
                if page.floors is not _NO_FLOORS:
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
        ground, floors = _changed_since(page.version, place, data)
        page.version = data.version
        if ground:
            self._bake_ground(page, Job(place, data, self.atlas, page.slot, ground))
        if floors:
            self._bake_floors(page, Job(place, data, self.atlas, page.slot, floors))

    def _bake_ground(self, page: _Page, job: Job) -> None:
        place, atlas = job.place, self.atlas
        part, tiled = job.data.ground.part(place), part_of(job.data.tiled.ground, slices_of(place))
        # Two shaders can round a color differently, so no page is left a patchwork of both.
        if (shader := self._baker.shader_for(place, part, tiled)) != page.shader:
            page.shader, job = shader, job._replace(samples=_all_of(place))
        kinds, foam = DRY_PAGE if shader == "tiles" else split(place, part)
        falls = () if part.cliffs is None else split_falls(place, part.cliffs)
        if falls or any(kinds[ShaderKind.OPEN :]):
            atlas.write_surface(page.slot, part)
        if part.cliffs is not None and falls:
            atlas.write_cliffs(page.slot, part.cliffs)
        (page.falls,) = self._quads(place, page, [falls], NO_FOAM)
        page.quads = page.rippled = self._quads(place, page, [*kinds, (), ()], foam)
        if tiled is not None and place.lod <= CLOSE_LOD and (tiled[0] & (WET | MOVING)).any():
            atlas.write_stacks(atlas.stacks, page.slot, tiled)
            page.quads, page.rippled = (
                self._with_live_tiles(place, page, tiled, live_flags(place) | flags)
                for flags in (0, WET)
            )
        self._baker.bake(job, shader)

    def _with_live_tiles(
        self, place: Square, page: _Page, tiled: Stacks, flags: int
    ) -> tuple[bytes, ...]:
        """A page's quads, if the stacks that have any of some flags are drawn in each frame."""
        still, live = self._quads(place, page, split_tiles(tiled, flags), NO_FOAM)
        if page.shader == "tiles":
            return still, *_NO_QUADS[ShaderKind.OPEN : TileKind.IN_PLACE], live, b""
        return *page.quads[: TileKind.OVER], live

    def _bake_floors(self, page: _Page, job: Job) -> None:
        place, data, where = job.place, job.data, slices_of(job.place)
        had_none, page.floors = page.floors is _NO_FLOORS, _NO_FLOORS
        tiled, part, shader = part_of(data.tiled.floors, where), None, "floor tiles"
        if data.floors is not None and data.floors[where][..., :2].any():
            part = data.floors[where]
            if not place.is_overview:
                shader = "decks" if (data.ground.tags[where] & WATER).any() else "floors"
        elif tiled is None:
            return
        if had_none or shader != page.floor_shader:
            page.floor_shader, job = shader, job._replace(samples=_all_of(place))
        page.floors = self._quads(place, page, split_floors(place, part, tiled), NO_FOAM)
        if tiled is not None and any(page.floors[2:]):
            self.atlas.write_stacks(self.atlas.floor_stacks, page.slot, tiled)
        self._baker.bake_floors(job, shader)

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
            calm, rippled = (_as_one(quad, quads) for quads in (page.quads, page.rippled))
            on_land, decks, *moving = page.floors
            still, live = quad * bool(on_land or decks), quad * any(moving)
            floors = (b"", still, b"", live) if decks else (still, b"", live, b"")
            yield _Page(page.slot, quads=calm, rippled=rippled, floors=floors)

    def _new_page(self) -> _Page:
        used = len(self._pages)
        return _Page(used if used < self.atlas.capacity else self._pages.pop_oldest().slot)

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
        self._pages = LruCache[Square, _Page](self.atlas.capacity)
        self.invalidations += 1


def _as_one(quad: bytes, quads: tuple[bytes, ...]) -> tuple[bytes, ...]:
    """A quad for a whole page, under the kinds that can draw all of its own quads."""
    is_wet = any(quads[ShaderKind.OPEN : TileKind.IN_PLACE])
    kind = TileKind.IN_PLACE if quads[TileKind.IN_PLACE] else ShaderKind.ANY * is_wet
    return *(quad * (one == kind) for one in range(TileKind.OVER)), quad * bool(quads[-1])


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
