"""Smooth the stepped borders between regions of tiles.

Each tile gets a *distance*: roughly how far its center is from the smoothed border, up to 1. It
comes from a blur that runs far along the border and barely across it, which irons out stair steps
and leaves a thin river its width. Distances are then raised wherever the blur would lose something.

Only tiles on a border are worked on. What depends on a tile's eight neighbors alone is looked up by
its *pattern*: a byte with a bit set for each neighbor of its own region. Arrays are flat, so that a
neighbor is a fixed offset away; the rows' ends wrap, which spoils only the apron.
"""

import numpy as np
from numpy.typing import NDArray

from procgen.units import BiomeIds, Bools, Floats, Ints

_RADIUS = 4  # tiles that the blur reads each way
_ALONG, _ACROSS = 2.6, 0.6  # tiles: the blur's standard deviations on a straight border
_STRAIGHT = 0.8  # how well the border's directions must agree to count as straight
_GRAIN = 16  # blurs are kept for this many degrees of straightness
_REPAIRS = 2
_MARGIN = 0.08  # the least distance at a tile's center, on its own side
_BRIDGE_MARGIN = 0.25  # the same for a tile that joins two parts of its region
_CANAL_MARGIN, _POND_MARGIN = 0.42, 0.55  # the same for a strip one tile wide, and a lone tile
_OWN_WEIGHT = np.float32(9 / 16)  # of a tile in the quadratic B-spline at its own center

BORDER_APRON = _RADIUS + _REPAIRS
"""Tiles that `border_distances` reads on every side of those that it answers for."""

# The neighbors in the order of their bits: once around, from the lower left.
_RING_X, _RING_Y = np.array([[-1, 0, 1, 1, 1, 0, -1, -1], [-1, -1, -1, 0, 1, 1, 1, 0]])
_WINDOW_Y, _WINDOW_X = np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1].reshape(2, -1)
_INSIDE = 255  # the pattern of a tile that is on no border


def border_distances(labels: Bools | BiomeIds, fixed: Floats | None = None) -> Floats:
    """Each tile's distance, for all but the outer ``BORDER_APRON`` tiles.

    A point belongs to the label whose tiles' distances have the largest B-spline sum there.

    Args:
        labels: Each tile's region.
        fixed: Where above 0, a border tile's distance to use as it is. Shaped like ``labels``.
    """
    width, flat = labels.shape[1], labels.ravel()
    ring = _RING_X + _RING_Y * width
    patterns = _patterns(flat, ring)
    on_border = np.zeros(labels.shape, np.bool_)
    inner = (slice(_RADIUS, -_RADIUS),) * 2
    on_border[inner] = patterns.reshape(labels.shape)[inner] != _INSIDE
    tiles = np.flatnonzero(on_border)
    distances = np.ones(labels.shape, np.float32)
    if len(tiles):
        own = _agreement(flat, width, tiles, _blur_choice(patterns, width, tiles))
        margin = _MARGINS.take(patterns.take(tiles))
        if fixed is not None:
            given = fixed.take(tiles)
            own, margin = np.where(given > 0, given, own), margin * (given == 0)
        weights, neighbors = _RING_WEIGHTS.take(patterns.take(tiles), axis=1), tiles + ring[:, None]
        for _ in range(_REPAIRS):
            distances.put(tiles, own)
            at_center = sum(distances.take(neighbors) * weights, own * _OWN_WEIGHT)
            own += np.maximum(margin - at_center, 0) / np.float32(0.7)
        distances.put(tiles, own)
    return distances[BORDER_APRON:-BORDER_APRON, BORDER_APRON:-BORDER_APRON]


def _patterns(labels: Bools | BiomeIds, ring: Ints) -> NDArray[np.uint8]:
    patterns, edge = np.zeros(len(labels), np.uint8), int(ring.max())
    own, inner = labels[edge:-edge], patterns[edge:-edge]
    for offset in ring[::-1].tolist():
        inner += inner
        inner += (labels[edge + offset :][: len(own)] == own).view(np.uint8)
    return patterns


def _blur_choice(patterns: NDArray[np.uint8], width: int, tiles: Ints) -> Ints:
    """For each of the tiles, the row of ``_BLURS`` that runs along the border near it."""
    tensor, passes = _TENSORS.take(patterns, axis=0), _RADIUS - 1
    for step in (1, width) * passes:
        tensor = tensor[: -2 * step] + tensor[step:-step] + tensor[2 * step :]
    cos, sin, energy, _ = tensor.take(tiles - passes * (width + 1), axis=0).T.astype(np.float32)
    length = np.sqrt(cos * cos + sin * sin) + np.float32(1e-3)
    agreed = np.minimum(length / (energy * np.float32(_STRAIGHT) + 1), 1)
    scale = agreed * agreed * agreed * _GRAIN / length
    column, row = (np.rint(part * scale).astype(np.int64) + _GRAIN for part in (cos, sin))
    choice: Ints = row * (2 * _GRAIN + 1) + column
    return choice


def _agreement(labels: Bools | BiomeIds, width: int, tiles: Ints, choice: Ints) -> Floats:
    """How much the chosen blur agrees with each of the tiles, 0..1."""
    windows = labels.take(tiles[:, None] + (_WINDOW_X + _WINDOW_Y * width))
    alike = _BLURS.take(choice, axis=0) * (windows == labels.take(tiles)[:, None]).view(np.uint8)
    share = alike.sum(axis=1, dtype=np.uint16).astype(np.float32) / _BLUR_TOTALS.take(choice)
    agreement: Floats = np.maximum(2 * share - 1, np.float32(0.02))
    return agreement


def _tabulate_blurs() -> NDArray[np.uint8]:
    """Gaussian windows, by straightness times the cosine and sine of twice the border's angle."""
    sin, cos = np.mgrid[-_GRAIN : _GRAIN + 1, -_GRAIN : _GRAIN + 1].reshape(2, -1, 1) / _GRAIN
    straightness = np.hypot(cos, sin) + 1e-9
    along = 1 / (_ACROSS + (_ALONG - _ACROSS) * np.minimum(straightness, 1)) ** 2
    across, x, y = 1 / _ACROSS**2, _WINDOW_X, _WINDOW_Y
    stretch = (cos * (x * x - y * y) + sin * 2 * x * y) * (across - along) / straightness
    weights = np.exp(((across + along) * (x * x + y * y) + stretch) / -4)
    return np.asarray(np.rint(255 * weights), np.uint8)


def _tabulate_tensors(same: Ints) -> NDArray[np.int16]:
    """The structure tensor: squaring the gradient makes both banks of a river point one way."""
    dx, dy = (
        same @ (along * (3 - 2 * abs(across)))
        for along, across in ((_RING_X, _RING_Y), (_RING_Y, _RING_X))
    )
    padding = np.zeros_like(dx)  # rows of eight bytes are the quickest to look up
    return np.stack([dx * dx - dy * dy, 2 * dx * dy, dx * dx + dy * dy, padding], 1).astype(
        np.int16
    )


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
_MARGINS, _TENSORS = _tabulate_margins(_SAME), _tabulate_tensors(_SAME)
# [neighbor, pattern]: its B-spline weight at the tile's center, negative for another region.
_RING_WEIGHTS = ((2 * _SAME - 1) * np.where(_RING_X * _RING_Y, 1 / 64, 6 / 64)).T.astype(
    np.float32, order="C"
)
_BLURS = _tabulate_blurs()
_BLUR_TOTALS = _BLURS.sum(axis=1).astype(np.float32)
