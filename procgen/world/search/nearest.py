"""Find the nearest tile of some kind, looking outward square by square."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from procgen.terrain.clearance import blocked_on
from procgen.terrain.passage import MoverKind
from procgen.units import WORLD, Ints, Point, Rect, Tile, square, tile_at
from procgen.world.storage.tiles import Tiles

MAX_OPEN_RADIUS = 2048  # tiles
OPEN_SIDE = 64  # tiles in the squares that `nearest_open` reads

Place = TypeVar("Place")
Columns = tuple[Ints, Ints]
"""The x and the y of each match."""

Square = tuple[float, Rect]
"""The squared distance to a square's nearest tile, and its tiles."""


def nearest(
    find: Callable[[Place], Columns],
    squares: Iterable[tuple[float, Place]],
    near: Point,
    radius: float,
) -> Tile | None:
    """The match nearest to ``near`` and within ``radius``; among equals, lowest y and then x.

    The squares come in order of distance, and are searched until none can hold a better match.
    """
    best: tuple[float, int, int] | None = None
    for gap, ground in squares:
        if gap > (best[0] if best else radius * radius):
            break
        x, y = find(ground)
        if len(x):
            squared = (x - near[0]) ** 2 + (y - near[1]) ** 2
            first = np.lexsort((x, y, squared))[0]
            match = float(squared[first]), int(y[first]), int(x[first])
            if match[0] <= radius * radius:
                best = min(best or match, match)
    return (best[2], best[1]) if best else None


def squares_outward(near: Point, side: int) -> Iterator[Square]:
    """The world's squares of ``side`` tiles, nearest first."""
    first = math.floor(near[0]) // side, math.floor(near[1]) // side
    seen, waiting = {first}, [(0.0, first)]
    while waiting:
        gap, (x, y) = heapq.heappop(waiting)
        if ground := square(x, y, side).overlap(WORLD):
            yield gap, ground
        for key in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if key not in seen:
                seen.add(key)
                heapq.heappush(waiting, (_squared_gap(near, square(*key, side)), key))


def _squared_gap(near: Point, rect: Rect) -> float:
    across = max(rect.x - near[0], 0, near[0] - (rect.right - 1))
    along = max(rect.y - near[1], 0, near[1] - (rect.top - 1))
    return across**2 + along**2


def nearest_open(
    tiles: Tiles, point: Point, mover: MoverKind, size: int, radius: float
) -> Tile | None:
    """The tile under ``point`` if the mover can be there, or else the nearest where it can."""

    def find(ground: Rect) -> Columns:
        rows, columns = np.nonzero(~blocked_on(tiles.area, ground, mover, size))
        return columns + ground.x, rows + ground.y

    under = tile_at(*point)
    if len(find(Rect(*under, 1, 1))[0]):
        return under
    near = float(point[0]) - 0.5, float(point[1]) - 0.5  # so that distances are to tiles' centers
    return nearest(find, squares_outward(near, OPEN_SIDE), near, radius)
