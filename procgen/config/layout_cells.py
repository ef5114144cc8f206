"""Numbers the cells of the layouts that bring their own pictures, for an area to hold.

These are the maps from Tiled, and the text layouts whose pictures have to turn with them. A number
is 0 for none, or else ``TURNS`` times the cell's place in all of them, plus its turn.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.config.directional import pieces
from procgen.config.layout import TURNS, map_flags
from procgen.config.tiled.contents import COVERED, TiledLayout

if TYPE_CHECKING:
    from procgen.config.model import Config

CHANNEL = "layout_cells"

CellNumbers = NDArray[np.uint32]


class Cell(NamedTuple):
    """A cell by name, as an edit keeps it. As in Tiled, row 0 is the north."""

    structure: str
    column: int
    row: int
    turn: int = 0


class LayoutCells:
    """The cells of a config. It is false if there are none.

    Attributes:
        firsts: For each structure that has any, the place of its southwest cell.
    """

    def __init__(self, config: Config) -> None:
        flags, self.firsts = [np.zeros((1, 1), np.uint8)], dict[str, int]()
        self._shapes: dict[str, tuple[int, ...]] = {}
        for rule in config.structures:
            if isinstance(rule.layout, TiledLayout):
                own = map_flags(rule, rule.layout)
            elif rule.turn and (pieces(config, rule, "biome") or pieces(config, rule, "floor")):
                own = np.full(rule.size[::-1], COVERED, np.uint8)
            else:
                continue
            self.firsts[rule.name] = sum(each.size for each in flags)
            self._shapes[rule.name] = own.shape
            flags.append(own)
        self._flags = np.concatenate([each.ravel() for each in flags])

    def __len__(self) -> int:
        return len(self._flags) - 1

    def have(self, numbers: CellNumbers | int, flag: int) -> NDArray[np.bool_]:
        """Which of some cells have a bit such as ``SOLID``."""
        return np.asarray(self.flags(numbers) & flag > 0)

    def flags(self, numbers: CellNumbers | int) -> NDArray[np.uint8]:
        """The bits of what each of some cells is."""
        return np.asarray(self._flags.take(numbers // TURNS, mode="clip"))

    def of(self, structure: str) -> CellNumbers | None:
        """The numbers of a structure's cells as it is written, by row and column from the south."""
        if structure not in self.firsts:
            return None
        height, width = shape = self._shapes[structure]
        places = self.firsts[structure] + np.arange(height * width, dtype=np.uint32).reshape(shape)
        return np.asarray(places * TURNS * self.have(places * TURNS, COVERED), np.uint32)

    def number(self, cell: Cell) -> int:
        """A cell's number; 0 if its layout has changed, and lacks it."""
        height, width = self._shapes.get(cell.structure, (0, 0))
        if cell.column >= width or cell.row >= height:
            return 0
        place = self.firsts[cell.structure] + (height - 1 - cell.row) * width + cell.column
        return place * TURNS + cell.turn

    def cell(self, number: int) -> Cell:
        """What a number other than 0 stands for."""
        place, turn = divmod(number, TURNS)
        name = list(self.firsts)[bisect_right(list(self.firsts.values()), place) - 1]
        height, width = self._shapes[name]
        row, column = divmod(place - self.firsts[name], width)
        return Cell(name, column, height - 1 - row, turn)
