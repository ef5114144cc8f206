"""The layers of floors: paths that are terrains, and over them plain tiles and bridges."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from procgen.art.tiling.borders import Variants
from procgen.art.tiling.catalog import Catalog
from procgen.art.tiling.facing import Lanes
from procgen.art.tiling.masks import AROUND, RUN_REACH, Around, Ids, runs_north
from procgen.art.tiling.stack import Choices, Stack
from procgen.art.tiling.surfaces import Surface
from procgen.terrain.area import FloorIds
from procgen.units import Bools

MARGIN = RUN_REACH + 1
_OVER_RAMP = 2  # tiles from each end
_HERE_AND_SIDES = (0, 0), *AROUND[::2]
_PIECES = ("east_west", "west", "east"), ("north_south", "south", "north")


class Floors:
    """Draws floors.

    Args:
        looks: Each floor's surface, its art for each way, or None.
        stacks: Those of the surfaces that are terrains.
    """

    def __init__(
        self,
        looks: Sequence[Surface | Mapping[str, Variants] | None],
        stacks: Sequence[Stack],
        catalog: Catalog,
    ) -> None:
        self._stacks = stacks
        self._ranks = np.zeros(len(looks) + 1, np.uint16)
        self._plain = np.zeros(len(looks) + 1, np.int32)
        self._lanes: dict[int, Lanes] = {}
        for number, look in enumerate(looks, 1):
            if isinstance(look, Surface) and look.terrain:
                self._ranks[number] = look.rank
            elif isinstance(look, Surface):
                self._plain[number] = catalog.choice(look.plain, by_place=True)
            elif look:
                self._lanes[number] = Lanes(_pieces(look), catalog)
        self._is_bridge = np.isin(np.arange(len(looks) + 1), list(self._lanes))
        self._has_laid = bool(self._lanes or self._plain.any())
        self.layers = [("paths", stack.shifted) for stack in stacks for _ in range(stack.depth)]
        self.layers += [("floors", False)] * self._has_laid

    def choices(
        self, floors: FloorIds, water: Bools, walls: Bools, stairs: Bools, ramps: Bools, ground: Ids
    ) -> Iterator[Choices]:
        """Each layer. A path runs up to any other floor or to stairs, and does not show on them.

        Roads lay no floor on a ramp, so a path is carried on over those of ``ramps`` beside it.
        """
        if self._stacks:
            paths, bare = self._ranks.take(floors), ramps & ~stairs & (floors == 0)
            for _ in range(_OVER_RAMP * bool(bare.any())):
                paths = np.where(bare, Around(paths).reduced(np.maximum, _HERE_AND_SIDES), paths)
            ways = stairs | (((water & (floors > 0)) | self._is_bridge.take(floors)) & (paths == 0))
            for stack in self._stacks:
                # Shifted tiles reach other floors as it is, and would be drawn over them.
                ends = ways if stack.shifted else ways | ((floors > 0) & (paths == 0))
                joined = _joined_up(paths, ends, water | walls | (floors > 0))
                drawn = stack.choices(joined * stack.holds(joined), ground)
                yield from drawn if stack.shifted else drawn * ~ends
        if self._has_laid:
            laid = self._plain.take(floors)
            for number, lanes in self._lanes.items():
                if (own := floors == number).any():
                    laid[own] = _bridges(lanes, own, water & (floors == 0))
            yield laid


def _joined_up(paths: Ids, ways: Bools, taken: Bools) -> Ids:
    """Paths, with a tile added where one steps diagonally, and one onto each of some ways."""
    if not paths.any():
        return paths
    around = Around(paths)
    north, east, west = around(0, 1), around(1, 0), around(-1, 0)
    for side, corner in (east, around(1, 1)), (west, around(-1, 1)):
        paths = np.where((north == side) & (corner == 0) & (paths == 0) & ~taken, north, paths)
    return np.where(ways & (paths == 0), around.reduced(np.maximum, AROUND[::2]), paths)


def _bridges(lanes: Lanes, own: Bools, open_water: Bools) -> Choices:
    cells = np.flatnonzero(own)
    along_y = runs_north(own, open_water, cells)
    west, east, south, north = Around(own).at(cells, [(-1, 0), (1, 0), (0, -1), (0, 1)])
    before, after = np.where(along_y, [south, north], [west, east])
    pieces = 1 + 3 * along_y + (after & ~before) + 2 * (before & ~after)
    kinds = np.zeros(own.shape, np.uint16)
    kinds.put(cells, 1 + along_y)
    return lanes.choices(pieces.astype(np.uint16), kinds, cells)


def _pieces(ways: Mapping[str, Variants]) -> list[tuple[Variants, bool]]:
    """The middle and both ends of each axis. What is not named is the middle, or else anything."""
    return [
        (ways.get(name) or ways.get(names[0]) or next(iter(ways.values())), bool(along_y))
        for along_y, names in enumerate(_PIECES)
        for name in names
    ]
