"""Art that faces a way, as bridges, stairs and waterfalls do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from procgen.art.tiling.borders import Variants
from procgen.art.tiling.catalog import Catalog, Wetness
from procgen.art.tiling.masks import Around, Ids
from procgen.art.tiling.painting import Pixels, middle_repeated, repainted
from procgen.art.tiling.stack import Choices
from procgen.units import Bools, Ints

SIDES = "north", "east", "south", "west"


class Lanes:
    """Pieces, numbered from 1. Those that lie side by side are joined into one wide piece.

    Args:
        pieces: For each, its tiles, and whether it runs north and south.
    """

    def __init__(
        self, pieces: Sequence[tuple[Variants, bool]], catalog: Catalog, wet: Wetness | None = None
    ) -> None:
        self._along_y = np.array([False, *(along_y for _, along_y in pieces)])
        self._table = np.zeros((len(pieces) + 1, 4), np.int32)
        for row, (tiles, along_y) in zip(self._table[1:], pieces, strict=True):
            row[0] = catalog.choice(tiles, wet)
            for joins in range(1, 4):
                paint = partial(_widened, along_y=along_y, joins=joins)
                row[joins] = catalog.choice([repainted(paint, tile) for tile in tiles], wet)
        self.is_drawn: Bools = self._table[:, 0] > 0

    def choices(self, pieces: Ids, kinds: Ids, cells: Ints) -> Choices:
        """For the pieces at some flat indexes. Neighbors join if they have one value of `kinds`."""
        west, east, north, south = Around(kinds).at(cells, [(-1, 0), (1, 0), (0, 1), (0, -1)])
        own, along_y = kinds.take(cells), self._along_y.take(pieces)
        before, after = np.where(along_y, west, north), np.where(along_y, east, south)
        return np.asarray(self._table[pieces, (before == own) + 2 * (after == own)])


def _widened(pixels: Pixels, along_y: bool, joins: int) -> Pixels:
    """Without its rail on the left or top side (1), the other side (2), or both."""
    made, middle = pixels.copy(), middle_repeated(pixels, rows=not along_y, columns=along_y)
    half = pixels.shape[along_y] // 2
    part = slice(0 if joins & 1 else half, None if joins & 2 else half)
    made.swapaxes(0, int(along_y))[part] = middle.swapaxes(0, int(along_y))[part]
    return made
