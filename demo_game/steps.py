"""Long work is written as generators that yield after each short step, so that no frame waits."""

import time
from collections.abc import Generator
from typing import TypeVar

from demo_game.units import Tile
from procgen import Area, World

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Take its steps with ``result = yield from steps``."""


def work_on(steps: Steps[None], budget: float) -> bool:
    """Take steps until ``budget`` seconds have gone, and return whether the work is done."""
    deadline = time.perf_counter() + budget
    return all(time.perf_counter() < deadline for _ in steps)


def read_square(world: World, corner: Tile, side: int) -> Steps[Area]:
    """The area north and east of a tile. By itself, ``world.area`` would make it all at once."""
    yield from world.preload(*corner, side, side)
    area = world.area(*corner, side, side)
    yield
    return area


def read_around(world: World, middle: Tile, reach: int) -> Steps[Area]:
    """The area within so many tiles of a tile, across and up."""
    return read_square(world, (middle[0] - reach, middle[1] - reach), 2 * reach + 1)
