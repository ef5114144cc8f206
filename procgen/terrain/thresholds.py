"""Turn a share such as ``30%`` into a value, and test rules' conditions against fields."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from procgen.config.fields import Conditional
from procgen.config.keys import Share, Threshold
from procgen.config.model import Config
from procgen.kernels.hashing import hash2
from procgen.terrain.fields import Fields
from procgen.units import Bools, Floats, Ints

# A share measured on this many points has a standard error of 0.28 points at most.
SAMPLE_SIZE = 32_768
_LARGEST = float(np.finfo(np.float32).max)


def spread_points(count: int, key: int) -> tuple[Ints, Ints]:
    """Tiles scattered evenly over ±2^39, so far apart that each is a fresh draw of any noise."""
    index = np.arange(count, dtype=np.int64)
    words = hash2(key, index[None, :], np.arange(4, dtype=np.int64)[:, None]).astype(np.int64)
    x, y = (words[:2] << 8 | words[2:] >> 24) - 2**39
    return x, y


class Limit(NamedTuple):
    """One side of a condition, with its threshold as a number."""

    field: str
    is_above: bool
    value: np.float32

    def holds(self, values: Floats) -> Bools:
        """Which of the field's values are on the right side."""
        return values >= self.value if self.is_above else values < self.value


class Thresholds:
    """The value behind each threshold of one world."""

    def __init__(self, config: Config, fields: Fields) -> None:
        self._fields = fields
        self._samples: dict[str, Floats] = {}
        rules = (*config.biomes, *config.objects, *config.structures)
        self._measure(
            name
            for rule in rules
            for name, bounds in rule.conditions
            if isinstance(bounds.above, Share) or isinstance(bounds.below, Share)
        )
        self._rules = rules  # alive for as long as their ids are keys
        self._limits = {id(rule): self._resolve(rule) for rule in rules}

    def sample(self, field_name: str) -> Floats:
        """A field's values at the fixed sample points, sorted."""
        if field_name not in self._samples:
            self._measure([field_name])
        return self._samples[field_name]

    def value(self, field_name: str, threshold: Threshold) -> float:
        """The number that a threshold stands for."""
        if not isinstance(threshold, Share):
            return min(max(threshold, -_LARGEST), _LARGEST)
        rank = round(threshold.percent * SAMPLE_SIZE / 100)
        if threshold.percent == 0:
            return -math.inf
        return math.inf if rank >= SAMPLE_SIZE else float(self.sample(field_name)[rank])

    def limits(self, rule: Conditional) -> tuple[Limit, ...]:
        """A rule's conditions, as comparisons that must all hold."""
        known = self._limits.get(id(rule))
        return self._resolve(rule) if known is None else known

    def holds(self, rule: Conditional, fields: Mapping[str, Floats]) -> Bools:
        """Where all of a rule's conditions hold."""
        holds = np.ones(np.shape(next(iter(fields.values()))), np.bool_)
        for limit in self.limits(rule):
            holds &= limit.holds(fields[limit.field])
        return holds

    def _resolve(self, rule: Conditional) -> tuple[Limit, ...]:
        return tuple(
            Limit(name, is_above, np.float32(self.value(name, threshold)))
            for name, bounds in rule.conditions
            for is_above, threshold in ((True, bounds.above), (False, bounds.below))
            if threshold is not None
        )

    def _measure(self, names: Iterable[str]) -> None:
        if wanted := set(names):
            values = self._fields.at(*spread_points(SAMPLE_SIZE, key=0), wanted)
            self._samples.update({name: np.sort(values[name]) for name in wanted})
