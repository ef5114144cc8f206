"""Keeps the baked pages, and finds something to show for every place in a view."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.atlas import Atlas
from procgen.arcade.ground.baker import Baker
from procgen.arcade.ground.grid import (
    CLOSE_LEVEL,
    PAGE_TEXELS,
    TOP_LEVEL,
    Square,
    level_for,
    most_squares_seen,
    squares_seen,
)
from procgen.arcade.ground.kinds import WHOLE_PAGE, Box, Kind, split
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.sheet import apron
from procgen.arcade.ground.sheets import Sheets
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.units import Rect
from procgen.world import World

_ROOM = 1.8  # slots for each page that the views can show: for pages ahead, and stand-ins
_LEAST_ROOM = 1.4  # with fewer, the atlas grows
_LEVELS_UP, _FAR_LEVELS_UP = 2, 4  # by which a stand-in may be too coarse, near and far
_ZOOMS_KEPT = 8  # a view with the zoom of one of the last so many is not zooming

# Work that `cover` may do at once, in bakes.
_SHEET_COST = 8
_RIVERS_COST = 24  # more for a far view with rivers, which may reach into an unsolved region
_ALLOWANCE = 24  # while zooming, or panning an overview; a steady close view gets all it needs
_FIRST_ALLOWANCE = 300  # in an overview that has nothing to show yet
_REFINED = 3  # stand-ins that are replaced in each draw, if that takes only a bake

_NO_QUADS = (b"",) * len(Kind)


@dataclass(slots=True)
class _Page:
    slot: int
    digest: int = 0  # of the data that it was baked from
    quads: tuple[bytes, ...] = _NO_QUADS  # of each kind
    is_wet: bool = False


class Cover(NamedTuple):
    """Quads that fill a view, placed in pages of one level."""

    level: int
    calm: list[bytes]  # of each kind
    rippled: list[bytes]
    has_stand_ins: bool


class Pages:
    """The pages of a world. When the atlas is full, the longest unseen page makes way."""

    def __init__(self, ctx: ArcadeContext, world: World) -> None:
        self._ctx, self._world, self._revision = ctx, world, world.revision
        self._baker = Baker(ctx)
        self.atlas = Atlas(ctx, PAGE_TEXELS, 1)
        self._stale: set[Square] = set()  # a tile near each has been edited
        self._zooms: deque[float] = deque(maxlen=_ZOOMS_KEPT)
        self.losses = 0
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
        self.losses += 1
        if changes is None:
            self._start_over()
            return
        self.sheets.forget(_touched(self.sheets, changes))
        places = [place for place, _ in self._pages.items()]
        self._stale = self._stale.intersection(places).union(_touched(places, changes))

    def make_room(self, views: Sequence[View]) -> None:
        """Grow the atlas if these views, taken together, could outgrow it."""
        needed = sum(most_squares_seen(view, self.atlas.page_texels) for view in views)
        if needed * _LEAST_ROOM > self.atlas.capacity and not self.atlas.is_largest:
            self.atlas = Atlas(self._ctx, self.atlas.page_texels, math.ceil(needed * _ROOM))
            self._empty()

    def seen(self, view: View) -> tuple[int, list[Square]]:
        """A view's level and pages: coarser than its zoom asks, if they would crowd the atlas."""
        level = level_for(view.pixels_per_tile, self.atlas.page_texels)
        most = self.atlas.capacity / _LEAST_ROOM
        while len(places := squares_seen(view, level)) > most and level < TOP_LEVEL:
            level += 1
        return level, places

    def cover(self, view: View, rippled: Rect | None) -> Cover:
        """Quads for all of a view. What is missing is made now, or shown at another level.

        The quads of pages that touch the tiles of ``rippled`` are kept apart.
        """
        level, places = self.seen(view)
        missing = self.keep(places)
        if missing:
            steady = any(math.isclose(view.pixels_per_tile, zoom) for zoom in self._zooms)
            self._fill(missing, len(places), steady)
        self._zooms.append(view.pixels_per_tile)
        block = rippled.in_units_of(1 << level) if rippled else None
        calm, stirred = [_NO_QUADS], [_NO_QUADS]
        for place in places:
            page = self._pages.get(place)
            group = stirred if block and block.contains(place.column, place.row) else calm
            group += [page.quads] if page else self._stand_in_quads(place)
        has_stand_ins = any(place not in self._pages for place in missing)
        return Cover(level, _joined(calm), _joined(stirred), has_stand_ins)

    def keep(self, places: Iterable[Square]) -> list[Square]:
        """Mark pages as wanted, and return those that are missing or stale."""
        return [place for place in places if not self._pages.get(place) or place in self._stale]

    def make(self, place: Square) -> None:
        """Bake a page, unless it is there and its data turns out to be the same."""
        sheet = self.sheets[place.sheet]
        data = sheet.part(place)
        digest = hash(b"".join(layer.data for layer in data))
        page = self._pages.fetch(place, self._new_page)
        self._stale.discard(place)
        if digest == page.digest:
            return
        kinds, foam = split(place, data)
        page.is_wet = any(kinds[Kind.OPEN :])
        if page.is_wet:
            self.atlas.write_surface(page.slot, data)
        self._baker.bake(place, sheet, data.is_uniform, self.atlas, page.slot)
        page.digest = digest
        page.quads = tuple(
            b"".join(self.atlas.quad(place, box, page.slot, place.level, box, foam) for box in one)
            for one in kinds
        )

    def _fill(self, missing: list[Square], wanted: int, steady: bool) -> None:
        """See that each place has a true page or stand-ins, within the allowance."""
        holes, shown = [], []
        for place in missing:
            if place in self._pages:
                self.make(place)  # an edit shows at once
            elif stand_ins := self._stand_ins(place):
                self.keep(source for source, _, _ in stand_ins)
                shown.append(place)
            else:
                holes.append(place)
        for place in self._cheapest_cover(holes, len(holes) == wanted, steady):
            self.make(place)
        for place in [place for place in shown if place.sheet in self.sheets][:_REFINED]:
            self.make(place)
        for place in missing:  # in a crowded atlas, a stand-in may itself have made way
            if place not in self._pages and not self._stand_ins(place):
                self.make(place)

    def _cheapest_cover(self, holes: list[Square], first: bool, steady: bool) -> list[Square]:
        """The finest pages over the holes that the allowance pays for, or else the cheapest."""
        if not holes or ((first or steady) and holes[0].level <= CLOSE_LEVEL):
            return sorted(holes, key=lambda place: place.sheet)
        allowance = _FIRST_ALLOWANCE if first else _ALLOWANCE
        levels = range(_levels_up(holes[0]) + 1)
        options = [sorted({hole.above(up) for hole in holes}) for up in levels]
        return min(options, key=lambda places: max(self._cost(places), allowance))

    def _cost(self, places: list[Square]) -> int:
        sheets = {place.sheet for place in places if place.sheet not in self.sheets}
        slow = places[0].level > CLOSE_LEVEL and self.sheets.needs_rivers(places[0])
        return len(places) + len(sheets) * (_SHEET_COST + _RIVERS_COST * slow)

    def _stand_ins(self, place: Square) -> list[tuple[Square, Box, Box]]:
        """Pages of other levels that cover a place: each with the box it fills, and its part."""
        if all(quarter in self for quarter in place.quarters()):
            return [(quarter, _box_in(quarter, 1), WHOLE_PAGE) for quarter in place.quarters()]
        for up in range(1, _levels_up(place) + 1):
            if place.above(up) in self:
                return [(place.above(up), WHOLE_PAGE, _box_in(place, up))]
        return []

    def _stand_in_quads(self, place: Square) -> Iterator[tuple[bytes, ...]]:
        for source, box, part in self._stand_ins(place):
            page = self._pages.get(source)
            assert page
            quad = self.atlas.quad(place, box, page.slot, source.level, part)
            yield (*_NO_QUADS[1:], quad) if page.is_wet else (quad, *_NO_QUADS[1:])

    def _new_page(self) -> _Page:
        used = len(self._pages)
        return _Page(used if used < self.atlas.capacity else self._pages.pop_oldest().slot)

    def _start_over(self) -> None:
        config = self._world.config
        art = TileArt(config)
        palette = Palette(config, art.transitions)
        self._baker.restyle(config.look, palette, art)
        self.sheets = Sheets(self._world, palette)
        if art.page_texels != self.atlas.page_texels:
            self.atlas = Atlas(self._ctx, art.page_texels, 1)
        self._empty()

    def _empty(self) -> None:
        self._pages = LruCache[Square, _Page](self.atlas.capacity)
        self.losses += 1


def _levels_up(place: Square) -> int:
    most = _LEVELS_UP if place.level <= CLOSE_LEVEL else _FAR_LEVELS_UP
    return min(most, TOP_LEVEL - place.level)


def _joined(pages: list[tuple[bytes, ...]]) -> list[bytes]:
    return [b"".join(kind) for kind in zip(*pages, strict=True)]


def _box_in(place: Square, up: int) -> Box:
    """Where a square lies in the one that is ``up`` levels above it."""
    count = 1 << up
    x, y = place.column % count, place.row % count
    return x / count, y / count, (x + 1) / count, (y + 1) / count


def _touched(places: Iterable[Square], changes: list[Rect]) -> list[Square]:
    """The squares whose picture depends on any of the changed tiles."""
    places = list(places)
    reaches = [place.tiles.grown(apron(place) * place.step) for place in places]
    ours = np.array(reaches, np.int64).reshape(-1, 1, 2, 2)
    theirs = np.array(changes, np.int64).reshape(1, -1, 2, 2)
    meet = (ours[:, :, 0] < theirs.sum(axis=2)) & (theirs[:, :, 0] < ours.sum(axis=2))
    return [places[index] for index in np.flatnonzero(meet.all(axis=2).any(axis=1))]
