"""Long work is written as generators that yield after each short step, so that no frame waits."""

import math
import time
from collections.abc import Generator
from typing import Literal, TypeVar

from demo_game.units import Point, Tile, tile_of
from procgen import Area, Feature, World

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Take its steps with ``result = yield from steps``."""


def work_on(steps: Steps[None], budget: float) -> bool:
    """Take steps until ``budget`` seconds have gone, and return whether the work is done."""
    deadline = time.perf_counter() + budget
    return budget > 0 and all(time.perf_counter() < deadline for _ in steps)


def read_square(world: World, corner: Tile, side: int) -> Steps[Area]:
    """The area north and east of a tile. By itself, ``world.area`` would make it all at once."""
    yield from world.preload(*corner, side, side)
    area = world.area(*corner, side, side)
    yield
    return area


def read_around(world: World, middle: Tile, reach: int) -> Steps[Area]:
    """The area within so many tiles of a tile, across and up."""
    return read_square(world, (middle[0] - reach, middle[1] - reach), 2 * reach + 1)


def find(world: World, kind: str, middle: Point, reach: int) -> Steps[list[Feature]]:
    """The features of a kind within so many tiles, across and up; the nearest first."""
    (x, y), side = tile_of(middle), 2 * reach + 1
    yield from world.preload(x - reach, y - reach, side, side, kind=kind)
    found = world.features(x - reach, y - reach, side, side, kind)
    yield
    return sorted(found, key=lambda feature: math.dist(middle, feature.tile))


def find_way(
    world: World, start: Point, goal: Point, mover: Literal["walker", "sight"] = "walker"
) -> Steps[list[Tile] | None]:
    """``world.find_path``, a millisecond at a time."""
    search = world.search_path(start, goal, mover=mover)
    while not search.advance(0.001):
        yield
    return search.path or None
