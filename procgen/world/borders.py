"""Smooth the stepped borders between regions of tiles.

Each tile gets a *distance*: roughly how far its center is from the smoothed border, up to 1. It
comes from a blur that runs far along the border and barely across it, which irons out stair steps
and leaves a thin river its width. Distances are then raised wherever the blur would lose something.
"""

import numpy as np

from procgen import kernels
from procgen.kernels.borders_math import RADIUS, REPAIRS
from procgen.units import BiomeIds, Bools, Floats

BORDER_APRON = RADIUS + REPAIRS
"""Tiles that `border_distances` reads on every side of those that it answers for."""

_NONE_FIXED = np.empty(0, np.float32)


def border_distances(labels: Bools | BiomeIds, fixed: Floats | None = None) -> Floats:
    """Each tile's distance, for all but the outer ``BORDER_APRON`` tiles.

    A point belongs to the label whose tiles' distances have the largest B-spline sum there.

    Args:
        labels: Each tile's region.
        fixed: Where above 0, a border tile's distance to use as it is. Shaped like ``labels``.
    """
    given = _NONE_FIXED if fixed is None else fixed.ravel()
    distances: Floats = kernels.load("borders").distances(labels.astype(np.uint8, "C"), given)
    return distances[BORDER_APRON:-BORDER_APRON, BORDER_APRON:-BORDER_APRON]
