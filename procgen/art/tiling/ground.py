"""The layers of the biomes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations

import numpy as np

from procgen.art.tiling.catalog import Catalog
from procgen.art.tiling.masks import AROUND, Around, Ids, filled
from procgen.art.tiling.stack import Choices, Stack
from procgen.art.tiling.surfaces import Surface, bottom_up, way_between
from procgen.units import Bools

_UNDER_ROCK = 3  # tiles that the ground runs on under a cliff or an overlay
_UNDER_BORDER = 2  # and under the border of a higher stack


def in_stacks(surfaces: Sequence[Surface]) -> list[list[Surface]]:
    """From the bottom up: plain tiles, then terrains, and last those that need ground to lie on."""
    has_ground = any(one.terrain and not one.is_overlay for one in surfaces)
    for one in surfaces:
        one.is_cover = has_ground and bool(one.terrain) and not one.wet and one.is_overlay
        one.is_cover &= not one.is_listed

    # Ground with no border of its own would hide any other's, so its stack must be the lower.
    has_root = any(one.terrain and not one.shifted and not one.borders for one in surfaces)

    def place(one: Surface) -> tuple[bool, ...]:
        return bool(one.terrain), one.is_cover, one.shifted == has_root, one.is_listed

    groups = [list(group) for _, group in groupby(sorted(surfaces, key=place), place)]
    return [one if one[0].is_listed or not one[0].terrain else bottom_up(one) for one in groups]


class Ground:
    """Draws the surfaces of biomes.

    Args:
        river: The rank of the water under a fall that is far from any other, or 0.

    Attributes:
        layers: The name of each layer, and whether it is shifted.
        margin: Tiles that it reads around each.
    """

    def __init__(
        self, surfaces: Sequence[Surface], stacks: Sequence[Stack], river: int, catalog: Catalog
    ) -> None:
        self._stacks, self._river = stacks, river
        tiles = [
            catalog.choice(() if one.terrain else one.plain, one.wetness, by_place=True)
            for one in surfaces
        ]
        self._plain = np.array([0, *tiles], np.int32)
        self._is_cover = np.array([False, *(one.is_cover for one in surfaces)])
        lands = [one for one in surfaces if not one.wet and not one.is_cover]
        self._soil = next((one.rank for one in lands if one.terrain), lands[0].rank if lands else 0)
        self._is_land = np.array([True, *(one in lands or not lands for one in surfaces)])
        self._is_land &= ~self._is_cover
        self._is_wet = np.array([False, *(one.wet for one in surfaces)])
        self._stand_ins, self._rounds = _stand_ins(surfaces)
        self._is_stream = np.array([False, *(_is_stream(one, surfaces) for one in surfaces)])
        self.layers = [("ground", False)] * bool(self._plain.any())
        for stack in stacks:
            name = "overlay" if self._is_cover[stack.first] else "terrain"
            self.layers += [(name, stack.shifted)] * stack.depth
        self.margin = (
            bool(stacks) + bool(self._is_stream.any()) + self._rounds + _UNDER_BORDER * len(stacks)
        )
        self.margin += _UNDER_ROCK * bool(surfaces)

    def bare(self, ranks: Ids, hidden: Bools, falls: Bools, apart: Bools) -> Ids:
        """What the ground itself is: under overlays, rock and waterfalls, and where it must change.

        Args:
            ranks: Each tile's surface.
            hidden: Where that is to be the land's nearby.
            falls: Where it is to be the water's.
            apart: Tiles whose surface does not spread.
        """
        ranks = filled(ranks, falls, self._is_wet.take(ranks), _UNDER_ROCK, self._river)
        hidden = hidden | self._is_cover.take(ranks)
        land = self._is_land.take(ranks) & ~apart & ~falls
        ranks = filled(ranks, hidden, land, _UNDER_ROCK, self._soil)
        if self._is_stream.any() and len(cells := np.flatnonzero(self._is_stream.take(ranks))):
            own, sides = ranks.take(cells), Around(ranks).at(cells, AROUND[::2])
            sea = (sides * self._is_wet.take(sides) * (sides < own)).max(axis=0)
            ranks = ranks.copy()  # a lone tile of a river's mouth would be a blot on the sea
            ranks.put(cells, np.where((sea > 0) & (sides != own).all(axis=0), sea, own))
        for _ in range(self._rounds):
            around = Around(ranks)
            cells = np.flatnonzero(
                (around.reduced(np.minimum) != ranks) | (around.reduced(np.maximum) != ranks)
            )
            others = self._stand_ins[ranks.take(cells), around.at(cells)].max(axis=0)
            if not others.any():
                break
            ranks = ranks.copy()
            ranks.put(cells[others > 0], others[others > 0])
        return ranks

    def overgrowth(self, ranks: Ids, heaps: Bools, walls: Bools) -> Ids:
        """The solid overlay, such as a forest, that runs on over each heap of rock; or 0."""
        if not heaps.any():
            return np.zeros_like(ranks)
        return filled(ranks, heaps, self._is_cover.take(ranks) & walls, _UNDER_ROCK, 0) * heaps

    def choices(self, bare: Ids, covers: Ids) -> Iterator[Choices]:
        """Each layer, from `bare`, and from the surfaces that show wherever they are overlays."""
        drawn: list[Choices] = []
        for stack in reversed(self._stacks):
            if self._is_cover[stack.first]:
                drawn[:0] = stack.choices(covers * stack.holds(covers), bare)
                continue
            own = bare * (held := stack.holds(bare))
            bare = filled(bare, held, ~held, _UNDER_BORDER * (stack.first > 1), 0)
            drawn[:0] = stack.choices(own, bare)
        if self._plain.any():
            yield self._plain.take(bare)
        yield from drawn


def _is_stream(one: Surface, surfaces: Sequence[Surface]) -> bool:
    """Whether it is water that was drawn on land alone, and that lies over some other water."""
    waters = [low for low in surfaces if low.wet and low.rank < one.rank]
    has_banks = one.wet and not one.shifted and any(len(b.around) for b in one.borders)
    return has_banks and bool(waters) and not any(map(one.border_on, waters))


def _stand_ins(surfaces: Sequence[Surface]) -> tuple[Ids, int]:
    """What a surface is shown as beside another that the artist let it reach only through others.

    So deep water has shallows along a shore, and grass has a beach along the sea. Water stays
    water, and land stays land. Also returns how many times over that may be needed.
    """
    table, rounds = np.zeros((len(surfaces) + 1,) * 2, np.uint16), 0
    by_terrain = {one.terrain: one for one in surfaces if one.terrain and not one.is_cover}
    for own, other in permutations(by_terrain.values(), 2):
        low, high = sorted([own.rank, other.rank])
        way = [by_terrain[one] for one in way_between(own, other) if one in by_terrain]
        way = [one for one in way if low < one.rank < high and one.wet == own.wet]
        if way and (own.rank == high or own.wet != other.wet):
            table[own.rank, other.rank], rounds = way[0].rank, max(rounds, len(way))
    return table, rounds
