"""Tells whether the hero can get from one tile to another, on foot and by boat.

``world.find_path`` would tell too, but all at once. No path is needed here, so a flood spreads
from each end, a square of the world at a time, until the two meet or one is shut in.
"""

import math
from itertools import cycle, islice

import numpy as np
from numpy.typing import NDArray

from demo_game.steps import Steps, read_square
from demo_game.units import Tile
from procgen import Area, World

Mask = NDArray[np.bool_]
Edge = tuple[slice | int, slice | int]

SIDE = 64  # tiles on a side of a square
PATIENCE = 100  # squares that each flood spreads in before the question is given up

# For each neighboring square: this square's edge on that side, and the edge that faces it.
WEST, EAST, SOUTH, NORTH = np.s_[:, 0], np.s_[:, -1], np.s_[0, :], np.s_[-1, :]
NEIGHBORS: dict[Tile, tuple[Edge, Edge]] = {
    (-1, 0): (WEST, EAST),
    (1, 0): (EAST, WEST),
    (0, -1): (SOUTH, NORTH),
    (0, 1): (NORTH, SOUTH),
}


class Flood:
    """The tiles that are known to be reachable from a start."""

    def __init__(self, world: World, start: Tile) -> None:
        self.start = start
        self._world = world
        self._reached: dict[Tile, Mask] = {}  # by square
        self._inflow: dict[Tile, Mask] = {}  # the same, where it has arrived and not yet spread
        self._inflow.setdefault(_square_of(start), _nowhere())[_index_of(start)] = True

    def reaches(self, tile: Tile) -> Steps[bool]:
        """Whether there is a way to a tile. One that takes too long to find counts as none."""
        back = Flood(self._world, tile)
        for flood, other in islice(cycle([(back, self), (self, back)]), 2 * PATIENCE):
            if flood.is_shut_in:
                return bool(flood.reached_in(_square_of(other.start))[_index_of(other.start)])
            square = yield from flood.spread_toward(other.start)
            if (flood.reached_in(square) & other.reached_in(square)).any():
                return True
        return False

    @property
    def is_shut_in(self) -> bool:
        """Whether it has covered all that it ever will."""
        return not self._inflow

    def reached_in(self, square: Tile) -> Mask:
        """The tiles of a square that it has covered so far."""
        return self._reached.get(square, _nowhere())

    def spread_toward(self, goal: Tile) -> Steps[Tile]:
        """Spread through the square that is nearest to a goal, and return that square."""
        square = min(self._inflow, key=lambda each: math.dist(each, _square_of(goal)))
        column, row = square
        area = yield from read_square(self._world, (column * SIDE, row * SIDE), SIDE)
        passable, reached = _passable(area), self._reached.setdefault(square, _nowhere())
        before = reached.copy()
        front = self._inflow.pop(square) & passable & ~reached
        while front.any():
            reached |= front
            front = _beside(front) & passable & ~reached
            yield
        fresh = reached & ~before
        for (east, north), (edge, facing) in NEIGHBORS.items():
            neighbor = column + east, row + north
            crossing = fresh[edge] & ~self.reached_in(neighbor)[facing]
            if crossing.any():
                self._inflow.setdefault(neighbor, _nowhere())[facing] |= crossing
        return square


def _passable(area: Area) -> Mask:
    """The boat crosses solid water, so only solid land and solid objects are in the way."""
    passable = area.water | ~area.solid
    solid = {rule.name for rule in area.config.objects if rule.solid}
    for name, x, y in area.objects:
        if name in solid:
            passable[y - area.y, x - area.x] = False
    return passable


def _beside(mask: Mask) -> Mask:
    """The tiles that share a side with any of these. The hero cannot slip between corners."""
    beside = _nowhere()
    beside[1:] |= mask[:-1]
    beside[:-1] |= mask[1:]
    beside[:, 1:] |= mask[:, :-1]
    beside[:, :-1] |= mask[:, 1:]
    return beside


def _square_of(tile: Tile) -> Tile:
    return tile[0] // SIDE, tile[1] // SIDE


def _index_of(tile: Tile) -> tuple[int, int]:
    return tile[1] % SIDE, tile[0] % SIDE


def _nowhere() -> Mask:
    return np.zeros((SIDE, SIDE), np.bool_)
