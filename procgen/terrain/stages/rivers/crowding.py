"""Keep stretches that share no node apart, so that each can have a level of its own.

Links never cross, but their curves may. Every link has a plain curve that keeps to the squares of
its own two nodes, so no two plain curves cross. A stretch winds only if that keeps it clear of both
curves of every other. So no choice depends on another, and the reach is three nodes.
"""

import numpy as np

from procgen.terrain.plans import Steps
from procgen.units import Bools, Doubles, Ints

REACH = 3  # nodes between the starts of two stretches that can come near each other
_PAIRS_A_STEP = 1500


def plain_curves(start: Ints, end: Ints, spacing: int, along: Doubles) -> Doubles:
    """Points from each start: straight to its end, or on a diagonal, bowed through the corner."""
    chord, squares = end - start, (start // spacing, end // spacing)
    bow = np.maximum(*squares) * spacing - start - chord / 2
    bow *= (squares[0] != squares[1]).all(axis=1, keepdims=True)
    t = along[:, None]
    return np.asarray(t * chord[:, None] + 4 * t * (1 - t) * bow[:, None])


def crowded(
    links: Ints, width: int, start: Ints, winding: Doubles, plain: Doubles, spacing: int
) -> Steps[Bools]:
    """Which stretches have no room to wind.

    Args:
        links: ``[n, 2]`` nodes where each starts and ends, in a flat window, and off its border.
        width: The window's.
        start: ``[n, 2]`` tiles from which the points of both curves are measured.
    """
    gap = 2 + spacing / 8  # tiles: a block of the tiers, and the slack between two points
    both = np.concatenate([winding, plain], axis=1)
    low = start + np.floor(both.min(axis=1)).astype(np.int64)
    high = start + np.floor(both.max(axis=1) + gap).astype(np.int64)
    own, other = _neighbors(links[:, 0], width)
    for axis in (0, 1):
        near = (low[own, axis] <= high[other, axis]) & (low[other, axis] <= high[own, axis])
        own, other = own[near], other[near]
    strangers = (links[own, :, None] != links[other, None]).all(axis=(1, 2))
    own, other = own[strangers], other[strangers]
    found = np.zeros(len(links), np.bool_)
    for first in range(0, len(own), _PAIRS_A_STEP):
        yield
        a, b = own[first : first + _PAIRS_A_STEP], other[first : first + _PAIRS_A_STEP]
        mine = winding[a].T.astype(np.float32, order="C")
        theirs = (both[b] + (start[b] - start[a])[:, None]).T.astype(np.float32, order="C")
        x, y = mine[:, :, None] - theirs[:, None]
        found[a[(x * x + y * y < np.float32(gap * gap)).any(axis=(0, 1))]] = True
    return found


def _neighbors(nodes: Ints, width: int) -> tuple[Ints, Ints]:
    """Every two of some nodes that are within `REACH`, as indices, both ways round."""
    span = np.arange(-REACH, REACH + 1)
    offsets = (span[:, None] * width + span).ravel()
    index = np.full(nodes.max(initial=0) + offsets[-1] + 1, -1)
    index[nodes] = np.arange(len(nodes))
    others = index[nodes[:, None] + offsets[offsets != 0]]
    return np.nonzero(others >= 0)[0], others[others >= 0]
