"""Art that faces a way, as bridges, stairs and waterfalls do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from procgen.art.tiling.borders import Variants
from procgen.art.tiling.catalog import Catalog, Wetness
from procgen.art.tiling.masks import Around, Ids, packed
from procgen.art.tiling.painting import Pixels, middle_repeated, repainted
from procgen.art.tiling.stack import Choices
from procgen.units import Ints

SIDES = "north", "east", "south", "west"
_JOINS = (-1, 0), (1, 0), (0, 1), (0, -1)  # left, right, top and bottom: bits 1, 2, 4 and 8


class Lanes:
    """Pieces, numbered from 1. Those that lie side by side are joined into one wide piece.

    Args:
        pieces: For each, its tiles, and whether it runs north and south.
        stretch: Those that lie end to end are joined too, into one long piece.
    """

    def __init__(
        self,
        pieces: Sequence[tuple[Variants, bool]],
        catalog: Catalog,
        wet: Wetness | None = None,
        *,
        stretch: bool = False,
    ) -> None:
        self._table = np.zeros((len(pieces) + 1, 16), np.int32)
        for row, (tiles, along_y) in zip(self._table[1:], pieces, strict=True):
            allowed = 0b1111 if stretch else 0b0011 if along_y else 0b1100
            row[0] = catalog.choice(tiles, wet)
            for joins in sorted({bits & allowed for bits in range(16)} - {0}):
                paint = partial(_joined_to, joins=joins)
                row[joins] = catalog.choice([repainted(paint, tile) for tile in tiles], wet)
            row[:] = row[np.arange(16) & allowed]
        self.is_drawn = bool(self._table.any())

    def choices(self, pieces: Ids, kinds: Ids, cells: Ints) -> Choices:
        """For the pieces at some flat indexes. Neighbors join if they have one value of `kinds`."""
        joins = packed(Around(kinds).at(cells, _JOINS) == kinds.take(cells))
        return np.asarray(self._table[pieces, joins])


def _joined_to(pixels: Pixels, joins: int) -> Pixels:
    """With its middle carried on, in place of its rail or its end, to some of the `_JOINS`."""
    made = pixels.copy()
    for view, bits in (made.swapaxes(0, 1), joins), (made, joins >> 2):
        half = len(view) // 2
        part = slice(0 if bits & 1 else half, None if bits & 2 else half)
        view[part] = middle_repeated(view, columns=False)[part]
    return made
