"""Lay surfaces over one another, each running on under those above it.

Where just two meet and the artist drew that pair, the cell gets the artist's tile. Anywhere else
it gets the lowest surface, and over it each higher one's border, cut out from what it was drawn on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from procgen.art.tiling.borders import Border, Variants, are_alike
from procgen.art.tiling.catalog import Catalog, Wetness
from procgen.art.tiling.masks import AROUND, NE, NW, Around, E, Ids, N, W, packed
from procgen.art.tiling.painting import (
    Palette,
    cut_out,
    feathered,
    pixels_of,
    repainted,
    water_pixels,
)
from procgen.art.tiling.surfaces import Surface
from procgen.tilesets import Terrain

Choices = NDArray[np.int32]

_MOST_LAYERS = 4
_CORNERS = (0, 0), (0, -1), (-1, -1), (-1, 0)  # of a shifted cell: its tiles, from the northeast
_LEAST_BANK = 0.03  # of the tile of a straight shore
_NO_RANK = np.uint16(0xFFFF)


class Stack:
    """Surfaces with ranks in a row, whose tiles are all shifted or all not.

    Args:
        members: Those that it draws, from the bottom up.
        everything: All the config's surfaces, by rank.
        backgrounds: The colors of any ground that a border may have been drawn on.
    """

    def __init__(
        self,
        members: Sequence[Surface],
        everything: Sequence[Surface],
        backgrounds: Sequence[Palette],
        catalog: Catalog,
    ) -> None:
        self.shifted, self.depth = members[0].shifted, min(len(members), _MOST_LAYERS)
        self.first, self.last = members[0].rank, members[-1].rank
        self._everything, self._backgrounds, self._catalog = everything, backgrounds, catalog
        self._rows: dict[object, int] = {}
        self._table = [np.zeros(256, np.int32)]
        self._plain = np.zeros(self.last + 1, np.int32)
        # By the lower rank and the higher: a row of the table of shapes, or 0.
        self._pairs, self._overlays = np.zeros((2, self.last + 1, self.last + 1), np.intp)
        for upper in members:
            self._plain[upper.rank] = catalog.choice(upper.plain, upper.wetness)
            for rank, lower in enumerate([None, *everything[: upper.rank - 1]]):
                if lower and (border := upper.border_on(lower)):
                    self._pairs[rank, upper.rank] = self._as_drawn(upper, border)
                if rank >= self.first or not rank:
                    self._overlays[rank, upper.rank] = self._overlay(upper, lower)
        # For water with banks: its row on the water of a lower stack.
        self._is_wet = np.array([False, *(one.wet for one in everything)])
        self._afloat = np.zeros(self.last + 1, np.intp)
        if sea := next((one for one in everything[: self.first - 1] if one.wet), None):
            for upper in (one for one in members if one.wet and one.borders):
                row = self._overlay(upper, sea)
                self._afloat[upper.rank] = row * (row != self._overlays[0, upper.rank])
        self._shapes = np.array(self._table)
        self._meetings = self._drawn_meetings(members) if self.shifted else {}

    def holds(self, ranks: Ids) -> NDArray[np.bool_]:
        """Which of some ranks are its members'."""
        return (ranks >= self.first) & (ranks <= self.last)

    def choices(self, ranks: Ids, below: Ids) -> Choices:
        """``[depth, y, x]``, for the members' ranks (0 for any other), over some lower ground."""
        stack = np.zeros((self.depth, ranks.size), np.int32)
        if not ranks.any():
            return stack.reshape(-1, *ranks.shape)
        around, offsets = Around(ranks), _CORNERS if self.shifted else AROUND
        tops = around.reduced(np.maximum, offsets) if self.shifted else ranks
        lowest = np.minimum(around.reduced(np.minimum, offsets), ranks)
        stack[0] = self._plain.take(lowest.ravel())
        cells = every = np.flatnonzero(lowest < tops)
        samples, top, lower = around.at(cells, offsets), tops.take(cells), lowest.take(cells)
        corners, slots = samples, (lower > 0).astype(np.intp)
        beneath = Around(below).at(cells, [*offsets, (0, 0)])
        base = np.where(lower, lower, beneath[0] * (beneath == beneath[0]).all(axis=0))
        while len(cells):
            upper = np.where(samples > lower, samples, _NO_RANK).min(axis=0).clip(max=top)
            held = samples >= upper
            drawn = self._pairs[base, upper]
            slots[drawn > 0] = 0
            rows = np.where(drawn, drawn, self._overlays[lower, upper])
            if cells is every and (afloat := self._afloat[upper] * (drawn == 0)).any():
                is_sea = self._is_wet.take(beneath[:-1]) & (samples == 0) & (afloat > 0)
                is_offshore = (held | is_sea).all(axis=0)
                rows, held = np.where(is_offshore, afloat, rows), held | (is_sea & ~is_offshore)
            masks = packed(held.repeat(2, axis=0) if self.shifted else held)
            stack[slots.clip(max=self.depth - 1), cells] = self._shapes[rows, masks]
            more = upper < top
            cells, samples, top, lower = cells[more], samples[:, more], top[more], upper[more]
            slots, base = slots[more] + 1, np.zeros_like(lower)
        if self._meetings:
            crowded = stack[1, every] > 0
            for cell, key in zip(every[crowded], corners.T[crowded].tolist(), strict=True):
                if choice := self._meetings.get(tuple(key)):
                    stack[:, cell] = [choice] + [0] * (self.depth - 1)
        return stack.reshape(-1, *ranks.shape)

    def _row(self, key: object, make: Callable[[], Choices]) -> int:
        if key not in self._rows:
            self._rows[key] = len(self._table)
            self._table.append(make())
        return self._rows[key]

    def _as_drawn(self, upper: Surface, border: Border) -> int:
        wetness = self._wetness(upper, border)
        tiles = border.whole_tiles if upper.is_things else border.tiles
        make = partial(self._catalog.shapes, tiles, self.shifted, wetness)
        return self._row((upper, border), make)

    def _overlay(self, upper: Surface, lower: Surface | None) -> int:
        """The row for a surface on any ground. Water has no bank against water."""
        afloat = bool(lower and lower.wet and upper.wet and not upper.is_listed)
        borders = [b for b in upper.borders if not (afloat and self._has_bank(upper, b))]
        if afloat and not borders and (twin := self._twin(upper)):
            return self._overlay(twin, lower)
        if not borders and not lower and not self.shifted:  # it keeps to its tiles
            return self._row((upper, None), partial(np.full, 256, self._plain[upper.rank]))
        if not borders:
            return self._row(upper, partial(self._made_up, upper))

        def faults(border: Border) -> tuple[bool, ...]:
            unlike = self._is_on_water(upper, border) != bool(lower and lower.wet)
            return not (lower and upper.lies_on(border, lower)), len(border.around) > 0, unlike

        border = min(borders, key=faults)
        known = (one for one in self._backgrounds if are_alike(border.around, one))
        around = border.around if border.outer else next(known, None)
        if around is None or not len(around):
            return self._as_drawn(upper, border)
        paint = partial(cut_out, outer=around, inner=upper.palette)
        paint = partial(paint, hollow=are_alike(around, upper.palette))

        def make() -> Choices:
            wetness = self._wetness(upper, border)
            return self._catalog.shapes(border.changed(paint).tiles, self.shifted, wetness)

        return self._row((upper, border, cut_out), make)

    def _twin(self, water: Surface) -> Surface | None:
        """Water that looks the same, and that the artist drew on other water."""
        alike = (one for one in self._everything if are_alike(one.palette, water.palette))
        alike = (one for one in alike if one.wet and one.shifted == self.shifted)
        return next((s for s in alike if any(self._is_on_water(s, b) for b in s.borders)), None)

    def _made_up(self, upper: Surface) -> Choices:
        def tiles(mask: int) -> Variants:
            paint = partial(feathered, mask=mask, shifted=self.shifted)
            return (repainted(paint, max(upper.plain, key=lambda tile: tile.weight)),)

        return self._catalog.shapes(tiles, self.shifted, upper.wetness)

    def _has_bank(self, water: Surface, border: Border) -> bool:
        if len(border.around):
            return not self._is_on_water(water, border)
        pixels = pixels_of(
            border.tiles(NW | NE if self.shifted else NW | N | NE | E | W)[0].picture
        )
        is_land = (pixels[..., 3] == 255) & ~water_pixels(pixels, water.palette, border.around)
        return bool(is_land.mean() > _LEAST_BANK)

    def _is_on_water(self, upper: Surface, border: Border) -> bool:
        return any(one.wet and upper.lies_on(border, one) for one in self._everything)

    def _wetness(self, upper: Surface, border: Border) -> Wetness | None:
        if self._is_on_water(upper, border):
            return upper.wetness or Wetness(border.around, upper.palette)
        return Wetness(upper.palette, border.around) if upper.wet else None

    def _drawn_meetings(self, members: Sequence[Surface]) -> dict[tuple[int, ...], int]:
        """The choice for each four ranks that the artist drew three terrains or more for."""
        found, by_terrain = {}, {one.terrain: one for one in members}
        for art, terrains in {one.art: one.terrain.set for one in members if one.terrain}.items():
            for wang_id, tiles in art.meetings.items() if art else ():
                met = [by_terrain.get(Terrain(terrains, color)) for color in wang_id[1::2]]
                if len(here := [one for one in met if one]) == len(met):
                    wet, dry = ([s.palette for s in here if s.wet == w] for w in (True, False))
                    land = np.concatenate(dry) if dry else None
                    wetness = Wetness(np.concatenate(wet), land) if wet else None
                    found[tuple(one.rank for one in here)] = self._catalog.choice(tiles, wetness)
        return found
