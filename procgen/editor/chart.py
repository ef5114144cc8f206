"""A field's histogram, and the arithmetic of laying out its axis and its tags.

>>> ticks(0.13, 0.71, most=7)
[0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
>>> rounded_down(49.9), rounded_down(50), rounded_down(1999)
(20.0, 50.0, 1000.0)
>>> spread([50, 52, 300], width=20, low=0, high=290)
[41.0, 61.0, 280.0]
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from procgen.editor.preview import Preview
from procgen.export.shading import RAMP, Pixels, grade
from procgen.units import Doubles

SMOOTHING = 14  # columns to each side, in each of two passes
SPIKE = 4  # the plot is cut off at this many times its mean, or one common value flattens the rest


class Chart:
    """How one field's values are spread, with a column of pixels for each part of an axis."""

    def __init__(self, preview: Preview, field: str, axis: tuple[float, float], width: int) -> None:
        self._preview, self._field, self._axis, self._width = preview, field, axis, width
        values = preview.samples[field].astype(np.float64)
        kinds = len(preview.config.biomes)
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
        ends = np.rint(tops * np.ceil(outline)[:, None]).astype(np.intp)
        runs = np.diff(ends, axis=1, prepend=0, append=height)  # the last run is empty sky
        colors = np.array([*(b.color for b in self._preview.config.biomes), background], np.uint8)
        columns = np.tile(colors, (self._width, 1)).repeat(runs.ravel(), axis=0)
        return _outlined(columns.reshape(self._width, height, 3), outline, background)

    def in_ramp(self, height: int, background: Sequence[int]) -> Pixels:
        """The picture in the colors that the map gives to the field's values."""
        low, high = self._preview.field_cache.range_of(self._field)
        along = (np.linspace(*self._axis, self._width) - low) / (high - low)
        row = RAMP[grade(along.astype(np.float32), 0, 1, len(RAMP))]
        outline = self.heights() * height
        is_under = np.arange(height) < outline[:, None]
        columns = np.where(is_under[..., None], row[:, None], np.array(background, np.uint8))
        return _outlined(columns, outline, background)


def _smoothed(counts: NDArray[np.intp], cuts: list[int]) -> Doubles:
    """Each row averaged with those near it, but never across a cut."""
    rows = np.arange(len(counts))
    edges = np.unique(np.clip([0, *cuts, len(counts)], 0, len(counts)))
    part = edges.searchsorted(rows, "right")
    first = np.maximum(rows - SMOOTHING, edges[part - 1])
    last = np.minimum(rows + SMOOTHING + 1, edges[part])
    values = counts.astype(np.float64)
    for _ in range(2):
        sums = np.pad(values.cumsum(axis=0), ((1, 0), (0, 0)))
        values = (sums[last] - sums[first]) / (last - first)[:, None]
    return values


def _outlined(columns: Pixels, outline: Doubles, background: Sequence[int]) -> Pixels:
    """Columns that run from the bottom up, as a picture with a smooth upper edge."""
    top = np.maximum(np.ceil(outline).astype(np.intp) - 1, 0)
    edge, behind = (np.arange(len(top)), top), np.array(background)
    columns[edge] = behind + (columns[edge] - behind) * (outline - top)[:, None]
    return columns.transpose(1, 0, 2)[::-1]


def rounded_down(number: float) -> float:
    """The largest of 1, 2, 5, 10, 20 and so on that is not over a positive number."""
    unit = 10.0 ** math.floor(math.log10(number))
    return max((factor * unit for factor in (2, 5) if factor * unit <= number), default=unit)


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
            run = before + [place - width * len(before) for place in run]
        runs.append(run)
    return [start(run) + width * index for run in runs for index in range(len(run))]
