"""What a map encloses, worked out from masks of its cells."""

import numpy as np

from procgen.units import Bools


def indoors(roofed: Bools, solid: Bools) -> Bools:
    """Under a roof, with a wall to the north or one each side: not just behind the house."""

    def walled(roofed: Bools, solid: Bools) -> Bools:
        found = solid.copy()
        for row in range(len(found) - 2, -1, -1):
            found[row] |= roofed[row] & found[row + 1]
        return found

    east, west = walled(roofed.T, solid.T).T, walled(roofed.T[::-1], solid.T[::-1])[::-1].T
    inside = (walled(roofed, solid) | (east & west)) & roofed & ~solid
    return np.asarray(inside if solid.any() else roofed)


def with_surroundings(used: Bools) -> Bools:
    """What is used or lies between, and a tile around that: so no tree shuts a yard or a door."""

    def between(mask: Bools) -> Bools:
        return np.logical_or.accumulate(mask) & np.logical_or.accumulate(mask[::-1])[::-1]

    padded = np.pad(between(used) & between(used.T).T, 1)
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).any(axis=(2, 3)))
