"""Bodies of one kind are rows of a table, so that all are stepped at once. A game holds handles."""

from __future__ import annotations

import copy
from typing import Any, Generic, TypeVar

import numpy as np

from procgen.units import WORLD_LIMIT, Point, tile_at
from procgen.water.bed import Bed, BedPatch

B = TypeVar("B", bound="Body")


class Body:
    """A handle to one row."""

    _registry: BodyRegistry[Any]
    _row: int
    # Holding them keeps them in the bed: the one that it is on, and the last, for one that paces.
    _patches: tuple[BedPatch, ...] = ()


class BodyRegistry(Generic[B]):
    """Keeps each handle pointing at its row.

    Attributes:
        bodies: A record for each body, and then spare rows.
    """

    def __init__(self, bed: Bed, record: np.dtype[np.void], nearby: np.dtype[np.void]) -> None:
        self.bodies = np.zeros(1, record)
        self._nearby = np.zeros(1, nearby)  # each body's copy of the bed under it
        self._handles: list[B] = []
        self._bed = bed

    def __len__(self) -> int:
        return len(self._handles)

    def remove(self, body: B) -> None:
        """Take a body out, if it is in. It keeps its record, in a table that is never stepped."""
        if body._registry is not self:
            return
        row, last, alone = body._row, self._handles.pop(), copy.copy(self)
        if last is not body:
            self._handles[row], last._row = last, row
        alone.bodies, alone._nearby = self.bodies[[row]], self._nearby[[row]]
        alone._handles, body._registry, body._row, body._patches = [body], alone, 0, ()
        self.bodies[row], self._nearby[row] = self.bodies[len(self)], self._nearby[len(self)]

    def _append(self, body: B, **values: object) -> B:
        """Give a body the next row, with 0 in the columns that are not named."""
        body._registry, body._row = self, (row := len(self))
        if row == len(self.bodies):
            self.bodies, self._nearby = np.tile(self.bodies, 2), np.tile(self._nearby, 2)
        self.bodies[row] = np.zeros((), self.bodies.dtype)
        for name, value in values.items():
            self.bodies[name][row] = value
        self._handles.append(body)
        return body

    def _patch_under(self, row: int, x: int, y: int) -> BedPatch:
        """The patch of a tile that a body has entered."""
        body, patch = self._handles[row], self._bed.patch_at(x, y)
        if not body._patches or body._patches[0] is not patch:
            body._patches = patch, *body._patches[:1]
        return patch


def point(x: float, y: float) -> Point:
    """A place inside the world, as floats. One NaN would spread over the whole surface."""
    if not (type(x) is type(y) is float and abs(x) < WORLD_LIMIT > abs(y)):  # the quick, usual case
        tile_at(x, y)
    return float(x), float(y)
