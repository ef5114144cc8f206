"""Smooth borders in NumPy. See `world.borders`.

Only tiles on a border are worked on. Arrays are flat, so that a neighbor is a fixed offset away;
the rows' ends wrap, which spoils only the apron.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.kernels import borders_math as bm
from procgen.units import BiomeIds, Floats, Ints


def distances(labels: BiomeIds, fixed: Floats) -> Floats:
    """Every tile's distance. ``fixed`` is flat, and may be empty."""
    width, flat = labels.shape[1], labels.ravel()
    ring = bm.RING_X + bm.RING_Y * width
    patterns = _patterns(flat, ring)
    on_border = np.zeros(labels.shape, np.bool_)
    inner = (slice(bm.RADIUS, -bm.RADIUS),) * 2
    on_border[inner] = patterns.reshape(labels.shape)[inner] != bm.INSIDE
    tiles = np.flatnonzero(on_border)
    found = np.ones(labels.shape, np.float32)
    if len(tiles):
        own = _agreement(flat, width, tiles, _blur_choice(patterns, width, tiles))
        margin = bm.MARGINS.take(patterns.take(tiles))
        if len(fixed):
            given = fixed.take(tiles)
            own, margin = np.where(given > 0, given, own), margin * (given == 0)
        weights = bm.RING_WEIGHTS.take(patterns.take(tiles), axis=1)
        neighbors = tiles + ring[:, None]
        for _ in range(bm.REPAIRS):
            found.put(tiles, own)
            at_center = sum(found.take(neighbors) * weights, own * bm.OWN_WEIGHT)
            own = bm.repaired(own, at_center, margin)
        found.put(tiles, own)
    return found


def _patterns(labels: BiomeIds, ring: Ints) -> NDArray[np.uint8]:
    patterns, edge = np.zeros(len(labels), np.uint8), int(ring.max())
    own, inner = labels[edge:-edge], patterns[edge:-edge]
    for offset in ring[::-1].tolist():
        inner += inner
        inner += (labels[edge + offset :][: len(own)] == own).view(np.uint8)
    return patterns


def _blur_choice(patterns: NDArray[np.uint8], width: int, tiles: Ints) -> Any:
    tensor, passes = bm.TENSORS.take(patterns, axis=0), bm.RADIUS - 1
    for step in (1, width) * passes:
        tensor = tensor[: -2 * step] + tensor[step:-step] + tensor[2 * step :]
    cos, sin, energy, _ = tensor.take(tiles - passes * (width + 1), axis=0).T.astype(np.float32)
    return bm.blur_choice(cos, sin, energy)


def _agreement(labels: BiomeIds, width: int, tiles: Ints, choice: Ints) -> Any:
    windows = labels.take(tiles[:, None] + (bm.WINDOW_X + bm.WINDOW_Y * width))
    alike = bm.BLURS.take(choice, axis=0) * (windows == labels.take(tiles)[:, None]).view(np.uint8)
    return bm.agreement(alike.sum(axis=1, dtype=np.uint16), bm.BLUR_TOTALS.take(choice))
