"""The colors that ripples give to the artist's water.

Each of its colors gets a darker one for troughs, and three lighter ones for crests. They are chosen
from the other colors of the water, so that a ripple adds none that the artist did not use. Only
water with too few colors for that is given new ones, between its own and its biome's foam.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from procgen.arcade.ground.pictures import Batch, Bytes
from procgen.units import Floats

TONES = 5  # a trough, level water, and three heights of crest

_MOST_COLORS = 255
_TROUGH = 0.9  # of the color, as it would ideally be
_CRESTS = 0.18, 0.42, 0.95  # of the way to the foam, likewise
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_LEAST_STEP = 8.0  # in brightness, of 255
_TROUGH_SLACK, _CREST_SLACK = 15.0, 70.0  # in RGB, by which a hue may be off the ideal's
_RARITY_COST = 2.0  # in RGB, for each halving of a color's share: rare ones belong to the banks
_LEAST_CONTRAST = 0.15  # of the ideal, which the highest crest must have
_COMMON = 0.1  # of the water's pixels: a color that fills more must show ripples


class WaterTones:
    """The colors of the water in some pictures.

    Attributes:
        rows: For each batch, each pixel's row of ``table``; 0 where it is dry.
        table: ``[row, tone, rgba]``: what a tone adds to the row's color.
    """

    def __init__(self, batches: Sequence[Batch], waters: Floats) -> None:
        """``waters`` is ``[biome, 6]``: the mean color and the foam of each water biome."""
        keys = [batch.pixels.view("<u4")[..., 0][batch.water] & 0xFFFFFF for batch in batches]
        colors, places, counts = _commonest(np.concatenate([np.zeros(0, np.uint32), *keys]))
        self.rows: list[Bytes] = [np.zeros(batch.water.shape, np.uint8) for batch in batches]
        for rows, batch, own in zip(self.rows, batches, keys, strict=True):
            rows[batch.water], places = places[: len(own)] + 1, places[len(own) :]
        self.table = np.zeros((_MOST_COLORS + 1, TONES, 4), np.float32)
        if len(colors):
            nearest = np.linalg.norm(colors[:, None] - waters[:, :3], axis=2).argmin(axis=1)
            shares = counts / np.bincount(nearest, counts)[nearest]
            tones = _tones(colors, waters[nearest, 3:], shares)
            self.table[1 : len(colors) + 1, :, :3] = (tones - colors[:, None]) / 255


def _commonest(keys: np.ndarray) -> tuple[Floats, np.ndarray, np.ndarray]:
    """Some colors, each pixel's index in them, and their counts. Painted art's are pooled."""
    for kept_bits in 0xFFFFFF, 0xFCFCFC, 0xF8F8F8, 0xF0F0F0, 0xE0E0E0, 0xC0C0C0:
        found = np.unique(keys & kept_bits, return_index=True, return_inverse=True)
        if len(found[0]) <= _MOST_COLORS:
            break
    colors = keys[found[1]].astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    return colors.astype(np.float32), found[2], np.bincount(found[2])


def _tones(colors: Floats, foams: Floats, shares: Floats) -> Floats:
    """``[color, tone, rgb]``. ``shares`` is how much of its biome's water each color fills."""
    ideals = [colors * _TROUGH, colors, *(colors + (foams - colors) * share for share in _CRESTS)]
    rarity = -_RARITY_COST * np.log2(shares)
    tones = [_nearest(colors, ideals[0], colors, rarity, _TROUGH_SLACK), colors]
    for ideal in ideals[2:]:
        tones.append(_nearest(colors, ideal, tones[-1], rarity, _CREST_SLACK))
    reached, wanted = ((one[-1] - colors) @ _LUMA for one in (tones, ideals))
    is_flat = (shares > _COMMON) & (reached <= _LEAST_CONTRAST * wanted)
    chosen: Floats = np.where(is_flat[:, None], np.round(ideals), tones).swapaxes(0, 1)
    return chosen


def _nearest(
    colors: Floats, ideals: Floats, last: Floats, costs: np.ndarray, slack: float
) -> Floats:
    """For each ideal, the likest color that is a clear step on from the last tone, or else that."""
    luma, before = colors @ _LUMA, (last @ _LUMA)[:, None]
    way, gaps = np.sign((ideals - colors) @ _LUMA)[:, None], colors - ideals[:, None]
    off_hue = np.linalg.norm(gaps - (gaps @ _LUMA)[..., None], axis=2)
    suits = ((luma - before) * way >= _LEAST_STEP) & (off_hue < slack)
    faults = np.where(suits, off_hue + abs(gaps @ _LUMA) + costs, np.inf)
    return np.where(suits.any(axis=1, keepdims=True), colors[faults.argmin(axis=1)], last)
