"""Where a body can stand on a rectangle of tiles, given the ground around that rectangle too.

A mover's function may look at neighboring tiles, and a wide body covers them. Either way the answer
for a tile must not depend on where the world was cut into chunks.
"""

from collections.abc import Callable

import numpy as np

from procgen.terrain.area import Area
from procgen.terrain.passage import MoverKind, blocked
from procgen.units import WORLD, Bools, Rect

MOVER_MARGIN = 8  # tiles: how far from a tile a mover's function may look
MAX_SIZE = 32  # tiles across a body


def body_on(x: int, y: int, size: int) -> Rect:
    """The tiles under a body on tile (x, y). One of even size reaches further east and north.

    >>> body_on(0, 0, 2), body_on(0, 0, 3)
    (Rect(x=0, y=0, width=2, height=2), Rect(x=-1, y=-1, width=3, height=3))
    """
    return Rect(x - (size - 1) // 2, y - (size - 1) // 2, size, size)


def margin_for(mover: MoverKind, size: int = 1) -> int:
    """How far away an edit can change whether a tile is open to this mover."""
    return size // 2 + (MOVER_MARGIN if callable(mover) else 0)


def blocked_on(read: Callable[[Rect], Area], rect: Rect, mover: MoverKind, size: int = 1) -> Bools:
    """Where on ``rect`` the mover cannot be. ``read`` gives the area of any tiles in the world."""
    around = rect.grown(margin_for(mover, size)).overlap(WORLD)
    if around is None:
        return np.ones((rect.height, rect.width), np.bool_)
    return blocked_in(read(around), rect, mover, size)


def blocked_in(area: Area, rect: Rect, mover: MoverKind, size: int = 1) -> Bools:
    """Likewise, from an area that holds the margin. Whatever it does not hold is blocked."""
    if size == 1 and area.rect == rect:
        return blocked(area, mover)
    corner = body_on(rect.x, rect.y, size)
    under = Rect(corner.x, corner.y, rect.width + size - 1, rect.height + size - 1)
    mask = np.ones((under.height, under.width), np.bool_)
    if known := under.overlap(area.rect):
        mask[known.slices_in(under)] = blocked(area, mover)[known.slices_in(area.rect)]
    for _ in range(size - 1):
        mask = mask[1:] | mask[:-1]
        mask = mask[:, 1:] | mask[:, :-1]
    return mask
