"""The thresholds on one field, as handles that slide along its values."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from procgen.config.dump import to_plain
from procgen.config.fields import Bounds
from procgen.config.keys import Color, Share, Threshold
from procgen.config.model import Biome, Config
from procgen.editor.preview import Landscape
from procgen.editor.trails import Trail

SHARE_DECIMALS = 1
NUMBER_STEPS = 200  # at least this many numbers to choose from, across a field's range


class Handle(NamedTuple):
    """One ``above`` or ``below`` of a rule.

    Attributes:
        color: A biome's color; None for an object or a structure.
        partner: The bound on the other side, which this one must not pass.
    """

    trail: Trail
    field: str
    threshold: Threshold
    color: Color | None
    partner: Threshold | None

    @property
    def rule(self) -> str:
        """The name of the biome, object or structure."""
        return self.trail[1]

    @property
    def side(self) -> str:
        """Either "above" or "below"."""
        return self.trail[-1]

    @property
    def label(self) -> str:
        """The condition in short: "< 35%"."""
        written = to_plain(self.threshold)
        number = written if isinstance(written, str) else f"{written:g}"
        return f"{'≥' if self.side == 'above' else '<'} {number}"

    def value(self, landscape: Landscape) -> float:
        """Where it stands on the field's values. Infinite for 0% and 100%."""
        return landscape.terrain.thresholds.value(self.field, self.threshold)

    def moved_to(self, value: float, landscape: Landscape) -> Threshold:
        """The round threshold nearest to a value of the field. A share stays a share."""
        if isinstance(self.threshold, Share):
            sample = landscape.terrain.thresholds.sample(self.field)
            value = 100 * int(np.searchsorted(sample, value)) / len(sample)
        return self._allowed(value, self._decimals(landscape))

    def nudged(self, steps: int, landscape: Landscape) -> Threshold:
        """The threshold some of the smallest steps further on."""
        decimals = self._decimals(landscape)
        return self._allowed(_number(self.threshold) + steps * 10.0**-decimals, decimals)

    def _decimals(self, landscape: Landscape) -> int:
        if isinstance(self.threshold, Share):
            return SHARE_DECIMALS
        low, high = landscape.range_of(self.field)
        return math.ceil(-math.log10((high - low) / NUMBER_STEPS))

    def _allowed(self, number: float, decimals: int) -> Threshold:
        if self.partner is not None and type(self.partner) is type(self.threshold):
            limit, gap = _number(self.partner), 10.0**-decimals
            number = min(number, limit - gap) if self.side == "above" else max(number, limit + gap)
        number = round(number, decimals) + 0.0  # never -0
        return Share(min(max(number, 0.0), 100.0)) if isinstance(self.threshold, Share) else number


def handles_of(config: Config) -> Iterator[Handle]:
    """Every threshold that has an effect: first the biomes', then the other rules'."""
    for section, rule in config.conditional_rules():
        if getattr(rule, "natural", True):
            color, trail = (
                rule.color if isinstance(rule, Biome) else None,
                (section, vars(rule)["name"]),
            )
            yield from _pair(trail, "elevation", Bounds(above=rule.above, below=rule.below), color)
            for field, bounds in rule.when.items():
                yield from _pair((*trail, "when", field), field, bounds, color)


def _pair(trail: Trail, field: str, bounds: Bounds, color: Color | None) -> Iterator[Handle]:
    if bounds.above is not None:
        yield Handle((*trail, "above"), field, bounds.above, color, bounds.below)
    if bounds.below is not None:
        yield Handle((*trail, "below"), field, bounds.below, color, bounds.above)


def _number(threshold: Threshold) -> float:
    return threshold.percent if isinstance(threshold, Share) else threshold
