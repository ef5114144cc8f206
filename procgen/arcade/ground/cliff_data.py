"""What the shaders need to know about terraces: where each face begins and ends, and what cuts it.

A face lies between two smooth lines, its *top* and its *foot*. Each is where a blurred count of the
cliffs below a tile passes a half. Odd and even cliffs are counted apart, so that two which stand
together do not blur into one wide slope.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.arcade.ground.grid import MARGIN, Square, beside, middle
from procgen.arcade.ground.palette import CLIFF, RAISED, WALL, WATER, Palette, Tags
from procgen.terrain.masks import grown
from procgen.units import BiomeIds, Bools, Floats

COUNT_UNIT = 1024  # in a half word; the count is kept one higher, since it can dip below 0

ROCK_TILE = 1 << 0  # the cliffs' biome, or a waterfall
GAP = 1 << 1  # open ground in or beside a cut through a face
STAIRS = 1 << 2
UP_Y = 1 << 3  # the stairs run north and south
SOUTH_FACE = 1 << 4
UPPER = 1 << 5  # on the higher of the two tiers
FALL = 1 << 6
OUTCROP = 1 << 7  # the cliffs' biome, where the terraces put no face, or next to that
CLIFF_FLAGS = {
    "ROCK_TILE": ROCK_TILE, "GAP": GAP, "STAIRS": STAIRS, "UP_Y": UP_Y, "SOUTH_FACE": SOUTH_FACE,
    "UPPER": UPPER, "FALL": FALL, "OUTCROP": OUTCROP,
}  # fmt: skip

_BLUR = 2  # passes: enough to hide the steps of two tiles that tiers come in
_RESTORING = 2.5  # how strongly a small terrace, which the blur would melt, is put back
_FINE = 8  # the step beyond which cliffs crowd together, and so are drawn fainter
_LONGEST_RAMP = 6  # tiles

Words = NDArray[np.uint32]


def make_cliff_data(
    place: Square, tiers: BiomeIds, biomes: BiomeIds, tags: Tags, palette: Palette
) -> Words | None:
    """Four words for each sample, or None on level ground. Marks the ``CLIFF`` tiles in ``tags``.

    They are the top and the foot of the even cliffs, as halves; the same of the odd ones; how far
    the tile is in a waterfall, as a float; and its flags. The arrays reach `apron` past the square.
    """
    if palette.cliff is None:
        return None
    rock, falls = biomes == palette.cliff, biomes == palette.waterfall
    if tiers.min() == tiers.max() and not rock.any():
        return None
    size, padded = place.samples + 2 * MARGIN, np.pad(tiers, 1, mode="edge")
    data = np.zeros((size, size, 4), np.uint32)
    halves, north = data.view(np.uint16), padded[2:, 1:-1]
    if place.is_overview:
        halves[..., 0] = middle(tiers, size) * np.uint16(COUNT_UNIT / max(place.step / _FINE, 1))
        return data
    tops, feet = _lowest_around(padded), np.maximum(tiers, north)
    counts = np.stack([tops // 2, feet // 2, (tops + 1) // 2, (feet + 1) // 2]).astype(np.float32)
    smooth = middle(_smoothed(counts), size)
    halves[..., :4] = ((smooth + 1) * COUNT_UNIT + 0.5).transpose(1, 2, 0)

    face = feet > tops
    stairs = (biomes == palette.ramp) & grown(face)
    tags[rock] &= ~np.uint16(RAISED)
    tags[rock | stairs] |= CLIFF
    if falls.any():
        falling = (tags & WATER != 0) & grown(falls, 2)
        blurred = kernels.load("blur").blurred(falling[None].astype(np.float32), 1)[0]
        data.view(np.float32)[..., 2] = 0.6 * middle(blurred, size) + 0.4 * middle(falling, size)
    marks = {
        ROCK_TILE: rock | falls,
        GAP: grown(stairs | face & ~(rock | falls)) & ~(rock | falls),
        STAIRS: stairs,
        SOUTH_FACE: (north > tiers) | (padded[:-2, 1:-1] < tiers),
        UPPER: tiers > tops,
        FALL: falls,
        OUTCROP: grown(rock & ~face) & rock,
    }
    data[..., 3] = sum(middle(mask, size) * np.uint32(flag) for flag, mask in marks.items())
    if stairs.any():
        data[..., 3] |= _runs_north(stairs, tags & WALL != 0, tiers, size) * np.uint32(UP_Y)
    return data


def is_level(cliffs: Words) -> bool:
    """Whether no cliff is near enough to show in this data."""
    return bool((cliffs == cliffs[0, 0]).all() and not cliffs[0, 0, 3])


def _smoothed(counts: Floats) -> Floats:
    """Blur each layer, and push back wherever that has carried a tile across a line."""
    blurred = kernels.load("blur").blurred
    soft = blurred(counts, _BLUR)
    whole = middle(counts, soft.shape[-1])
    strayed = blurred(soft - soft.clip(whole - 0.5, whole + 0.5), 1)
    restored: Floats = middle(soft, strayed.shape[-1]) - np.float32(_RESTORING) * strayed
    return restored


def _runs_north(stairs: Bools, walls: Bools, tiers: BiomeIds, size: int) -> Bools:
    """Whether stairs run along y: the way that has fewer walls at its ends, or else climbs more."""
    scores = []
    for way in (1, 0), (0, 1):
        open_ends, ends = np.zeros((size, size), np.int16), []
        for sign in (-1, 1):
            going, end = middle(stairs, size), middle(tiers, size).astype(np.int16)
            for tiles in range(sign, sign * (_LONGEST_RAMP + 1), sign):
                offset = way[0] * tiles, way[1] * tiles
                np.copyto(end, beside(tiers, size, offset), where=going)
                open_ends -= going & beside(walls, size, offset)
                if not (going := going & beside(stairs, size, offset)).any():
                    break
            ends.append(end)
        scores.append(2 * open_ends + (ends[0] != ends[1]))
    runs: Bools = (scores[1] >= scores[0]) & middle(stairs, size)
    return runs


def _lowest_around(values: np.ndarray) -> np.ndarray:
    """The least of each 3×3 tiles; one less each side."""
    rows = np.minimum(np.minimum(values[:-2], values[2:]), values[1:-1])
    lowest: np.ndarray = np.minimum(np.minimum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
    return lowest
