"""A field's histogram, and the arithmetic of laying out its axis and its tags.

>>> ticks(0.13, 0.71, most=7)
[0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
>>> spread([50, 52, 300], width=20, low=0, high=290)
[41.0, 61.0, 280.0]
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from procgen.editor.preview import Preview
from procgen.export.ramp import RAMP, grade
from procgen.export.shading import Pixels
from procgen.units import Doubles

SMOOTHING = 7  # columns to each side, in each of two passes
SPIKE = 4  # the plot is cut off at this many times its mean, or one common value flattens the rest


class Chart:
    """How one field's values are spread, with a column of pixels for each part of an axis."""

    def __init__(self, preview: Preview, field: str, axis: tuple[float, float], width: int) -> None:
        self._preview, self._field, self._axis, self._width = preview, field, axis, width
        values, kinds = (
            preview.landscape.samples[field].astype(np.float64),
            len(preview.config.biomes),
        )
        column = np.floor((values - axis[0]) / (axis[1] - axis[0]) * width)
        inside = (column >= 0) & (column < width)
        cells = column[inside].astype(np.intp) * kinds + preview.sampled_biomes[inside]
        self._counts = np.bincount(cells, minlength=width * kinds).reshape(width, kinds)

    def heights(self) -> Doubles:
        """The height of each column, 0..1."""
        totals = _smoothed(self._counts.sum(axis=1, keepdims=True), [])[:, 0]
        mean = totals.sum() / max(np.count_nonzero(totals), 1)
        return np.minimum(totals / (min(totals.max(), SPIKE * mean) or 1), 1)

    def in_biomes(self, height: int, background: Sequence[int], cuts: list[int]) -> Pixels:
        """The picture, each column divided among the biomes that win there. Sharp at the cuts."""
        tops = _smoothed(self._counts, cuts).cumsum(axis=1)
        tops /= np.where(tops[:, -1:] > 0, tops[:, -1:], np.inf)
        outline = self.heights() * height
        along = np.minimum((np.arange(height) + 0.5) / np.maximum(outline, 1)[:, None], 0.999)
        columns = np.arange(self._width)[:, None]  # added, to search every column in one call
        winners = (
            np.searchsorted((tops + columns).ravel(), along + columns) - columns * tops.shape[1]
        )
        colors = [*(biome.color for biome in self._preview.config.biomes), background]
        return _cut_out(
            np.array(colors, np.uint8).take(winners.T, axis=0, mode="clip"), outline, background
        )

    def in_ramp(self, height: int, background: Sequence[int]) -> Pixels:
        """The picture in the colors that the map gives to the field's values."""
        values = np.linspace(*self._axis, self._width, dtype=np.float32)
        row = RAMP[grade(values, *self._preview.landscape.range_of(self._field), len(RAMP))]
        return _cut_out(row[None].repeat(height, axis=0), self.heights() * height, background)


def _smoothed(counts: NDArray[np.intp], cuts: list[int]) -> Doubles:
    """Each row averaged with those near it, but never across a cut."""
    rows, edges = np.arange(len(counts)), np.unique([0, *cuts, len(counts)])
    part = edges.searchsorted(rows, "right")
    first = np.maximum(rows - SMOOTHING, edges[part - 1])
    last = np.minimum(rows + SMOOTHING + 1, edges[part])
    values = counts.astype(np.float64)
    for _ in range(2):
        sums = np.pad(values.cumsum(axis=0), ((1, 0), (0, 0)))
        values = (sums[last] - sums[first]) / (last - first)[:, None]
    return values


def _cut_out(colors: Pixels, outline: Doubles, background: Sequence[int]) -> Pixels:
    """Blank what is above the outline, with a smooth edge, and put row 0 at the bottom."""
    cover = np.clip(outline - np.arange(len(colors))[:, None], 0, 1).astype(np.float32)[..., None]
    behind = np.array(background, np.float32)
    picture: Pixels = (behind + (colors - behind) * cover + 0.5).astype(np.uint8)
    return picture[::-1]


def ticks(low: float, high: float, most: int) -> list[float]:
    """Up to about ``most`` round numbers between two values."""
    exponent = math.floor(math.log10((high - low) / most))
    steps = (factor * 10.0**exponent for factor in (1, 2, 5, 10))
    step = next(step for step in steps if (high - low) / step <= most + 1e-6)
    numbers = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [round(number * step, -exponent) for number in numbers]


def spread(centers: list[float], width: float, low: float, high: float) -> list[float]:
    """Move sorted centers as little as possible, so that things of some width do not overlap."""
    runs: list[list[float]] = []  # of neighbors that touch; each holds where they want its start

    def start(run: list[float]) -> float:
        return min(max(sum(run) / len(run), low + width / 2), high - width * (len(run) - 0.5))

    for center in centers:
        run = [center]
        while runs and start(runs[-1]) + width * len(runs[-1]) > start(run):
            before = runs.pop()
            run = before + [wish - width * len(before) for wish in run]
        runs.append(run)
    return [start(run) + width * index for run in runs for index in range(len(run))]
