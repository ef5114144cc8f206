"""The tables and arithmetic that both back ends smooth borders with. See `world.borders`.

What depends on a tile's eight neighbors alone is looked up by its *pattern*: a byte with a bit set
for each neighbor of its own region.
"""

from typing import Any

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from procgen.units import Floats, Ints

RADIUS = 4  # tiles that the blur reads each way
REPAIRS = 2  # rounds in which distances are raised
BLUR_STEPS = 16  # blurs are kept for this many degrees of straightness
INSIDE = 255  # the pattern of a tile that is on no border
OWN_WEIGHT = float32(9 / 16)  # of a tile in the quadratic B-spline at its own center

_ALONG, _ACROSS = 2.6, 0.6  # tiles: the blur's standard deviations on a straight border
_STRAIGHT = float32(0.8)  # how well the border's directions must agree to count as straight
_MARGIN = 0.08  # the least distance at a tile's center, on its own side
_BRIDGE_MARGIN = 0.25  # the same for a tile that joins two parts of its region
_CANAL_MARGIN, _POND_MARGIN = 0.42, 0.55  # the same for a strip one tile wide, and a lone tile

# The neighbors in the order of their bits: once around, from the lower left.
RING_X, RING_Y = np.array([[-1, 0, 1, 1, 1, 0, -1, -1], [-1, -1, -1, 0, 1, 1, 1, 0]])
WINDOW_Y, WINDOW_X = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1].reshape(2, -1)


def blur_choice(cos: Any, sin: Any, energy: Any) -> Any:
    """The row of ``BLURS`` that runs along a border, from the float32 sums of nearby tensors."""
    length = np.sqrt(cos * cos + sin * sin) + float32(1e-3)
    agreed = np.minimum(length / (energy * _STRAIGHT + float32(1)), float32(1))
    scale = agreed * agreed * agreed * float32(BLUR_STEPS) / length
    column, row = np.int64(np.rint(cos * scale)), np.int64(np.rint(sin * scale))
    return (row + BLUR_STEPS) * (2 * BLUR_STEPS + 1) + column + BLUR_STEPS


def agreement(alike: Any, total: Any) -> Any:
    """A tile's first distance, 0..1, from the weight of a blur that lies on its own region."""
    return np.maximum(float32(2) * (float32(alike) / total) - float32(1), float32(0.02))


def repaired(distance: Any, at_center: Any, margin: Any) -> Any:
    """A tile's distance, raised if the spline at its center falls short of the margin."""
    return distance + np.maximum(margin - at_center, float32(0)) / float32(0.7)


FORMULAS = (blur_choice, agreement, repaired)  # what the numba kernel compiles into itself


def _tabulate_blurs() -> NDArray[np.uint8]:
    """Gaussian windows, by straightness times the cosine and sine of twice the border's angle."""
    steps = slice(-BLUR_STEPS, BLUR_STEPS + 1)
    sin, cos = np.mgrid[steps, steps].reshape(2, -1, 1) / BLUR_STEPS
    straightness = np.hypot(cos, sin) + 1e-9
    along = 1 / (_ACROSS + (_ALONG - _ACROSS) * np.minimum(straightness, 1)) ** 2
    across, x, y = 1 / _ACROSS**2, WINDOW_X, WINDOW_Y
    stretch = (cos * (x * x - y * y) + sin * 2 * x * y) * (across - along) / straightness
    weights = np.exp(((across + along) * (x * x + y * y) + stretch) / -4)
    return np.asarray(np.rint(255 * weights), np.uint8)


def _tabulate_tensors(same: Ints) -> NDArray[np.int16]:
    """The structure tensor: squaring the gradient makes both banks of a river point one way."""
    dx, dy = (
        same @ (along * (3 - 2 * abs(across)))
        for along, across in ((RING_X, RING_Y), (RING_Y, RING_X))
    )
    padding = np.zeros_like(dx)  # rows of eight bytes are the quickest to look up
    tensors = np.stack([dx * dx - dy * dy, 2 * dx * dy, dx * dx + dy * dy, padding], axis=1)
    return tensors.astype(np.int16)


def _tabulate_margins(same: Ints) -> Floats:
    """How far on its own side a tile's center must be."""
    _, below, _, right, _, above, _, left = same.T
    thin_x, thin_y = left + right == 0, below + above == 0
    parts_around = (same > np.roll(same, 1, axis=1)).sum(axis=1)
    margin = np.where(parts_around > 1, _BRIDGE_MARGIN, _MARGIN).astype(np.float32)
    # A lone tile that juts out of a coast is no strip, and is smoothed like the rest of it.
    margin[(thin_x | thin_y) & (same.sum(axis=1) <= 2)] = _CANAL_MARGIN
    margin[thin_x & thin_y] = _POND_MARGIN
    return margin


_SAME = np.arange(256)[:, None] >> np.arange(8) & 1  # [pattern, neighbor]
MARGINS, TENSORS = _tabulate_margins(_SAME), _tabulate_tensors(_SAME)
# [neighbor, pattern]: its B-spline weight at the tile's center, negative for another region.
RING_WEIGHTS = ((2 * _SAME - 1) * np.where(RING_X * RING_Y, 1 / 64, 6 / 64)).T.astype(
    np.float32, order="C"
)
BLURS = _tabulate_blurs()
BLUR_TOTALS = BLURS.sum(axis=1).astype(np.float32)
