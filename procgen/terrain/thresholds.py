"""Turn a share such as ``30%`` into a value, test rules' conditions, and choose biomes by them."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from procgen.config.fields import Conditional
from procgen.config.keys import Share, Threshold
from procgen.config.land import TIER
from procgen.config.model import Biome, Config
from procgen.kernels.hashing import hash2
from procgen.terrain.fields import Fields
from procgen.terrain.plans import Steps
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

# A share measured on this many points has a standard error of 0.28 points at most.
SAMPLE_SIZE = 32_768
_LARGEST = float(np.finfo(np.float32).max)


def spread_points(count: int, key: int, home: Rect | None = None) -> tuple[Ints, Ints]:
    """Tiles scattered evenly over ±2^39, so far apart that each is a fresh draw of any noise.

    Given a ``home``, they are scattered over that instead.
    """
    index = np.arange(count, dtype=np.int64)
    words = hash2(key, index[None, :], np.arange(4, dtype=np.int64)[:, None]).astype(np.int64)
    x, y = (words[:2] << 8 | words[2:] >> 24) - 2**39
    return (home.x + x % home.width, home.y + y % home.height) if home else (x, y)


def fields_read(*rules: Conditional) -> set[str]:
    """The fields that some rules have conditions on."""
    return {name for rule in rules for name, _ in rule.conditions}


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
        self._config, self._fields = config, fields
        self._samples: dict[str, Floats] = {}
        self._biomes = config.biomes
        self.biome_fields = {"elevation", *fields_read(*config.biomes)}
        self.biome_fields |= {TIER} if config.cliffs else set()
        rules = [rule for _, rule in config.conditional_rules()]
        self._measure(
            name
            for rule in rules
            for name, bounds in rule.conditions
            if isinstance(bounds.above, Share) or isinstance(bounds.below, Share)
        )
        self._rules = rules  # alive for as long as their ids are keys
        self._limits = {id(rule): self._resolve(rule) for rule in rules}
        if config.cliffs:
            heights = [self.value("elevation", threshold) for threshold in config.cliffs.at]
            fields.tier_heights = np.array(heights, np.float32)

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

    def biomes(self, fields: Mapping[str, Floats], rules: Sequence[Biome] = ()) -> BiomeIds:
        """Each tile's first natural biome whose conditions all hold: of ``rules``, if given."""
        chosen = np.zeros(np.shape(next(iter(fields.values()))), np.uint8)
        if chosen.size:
            for index, limits in reversed(self._contenders(rules or self._biomes, fields)):
                # Earlier rules paint over later ones. Arithmetic is faster than a masked write.
                change = chosen ^ np.uint8(index)
                for limit in limits:
                    change *= limit.holds(fields[limit.field]).view(np.uint8)
                chosen ^= change
        return chosen

    def surely_water(self, elevation: Floats) -> Bools:
        """Where elevation alone makes water."""
        return self._known_water({"elevation": elevation})[0]

    def fields_for(self, *rules: Conditional) -> set[str]:
        """The fields that choose a tile's biome, and say whether these rules hold there."""
        return self.biome_fields | fields_read(*rules)

    def glance(
        self, rule: Conditional, biomes: Collection[str] | None, x: Ints, y: Ints
    ) -> Steps[dict[str, Floats]]:
        """`fields_for` a rule at scattered tiles, but with no patches that it does not ask for.

        Those are dear, and seldom there. Real ground has the last word on a site.
        """
        homes = (biome for biome in self._biomes if biome.name in (biomes or ()))
        asked = self._config.fields_behind({"elevation", *fields_read(rule, *homes)})
        none = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.float32)
        known = dict.fromkeys(self._fields.patches.keys() - asked, none)
        return self._fields.steps_at(x, y, self.fields_for(rule), known)

    def probe(self, x: Ints, y: Ints) -> Steps[tuple[Floats, Bools]]:
        """The elevation of scattered tiles, and whether the thresholds alone make them water.

        Elevation settles that for most tiles, so the other fields are worked out for the rest only.
        """
        fields = yield from self._fields.steps_at(x, y, ["elevation"])
        wet, in_doubt = self._known_water(fields)
        if in_doubt.any():
            known = {name: values[in_doubt] for name, values in fields.items()}
            names = fields_read(*self._biomes)
            rest = yield from self._fields.steps_at(x[in_doubt], y[in_doubt], names, known)
            wet[in_doubt] = np.array([biome.water for biome in self._biomes])[self.biomes(rest)]
        return fields["elevation"], wet

    def _contenders(
        self, biomes: Sequence[Biome], fields: Mapping[str, Floats]
    ) -> list[tuple[int, list[Limit]]]:
        """The biomes that may win somewhere in these fields, each with the limits still in doubt.

        A chunk spans little of each field, so its least and greatest values settle most limits.
        """
        spans: dict[str, tuple[np.float32, np.float32]] = {}
        contenders = []
        for index, biome in enumerate(biomes):
            if not biome.natural:
                continue
            in_doubt = []
            for limit in self.limits(biome):
                if limit.field not in spans:
                    spans[limit.field] = fields[limit.field].min(), fields[limit.field].max()
                least, greatest = spans[limit.field]
                if least < limit.value <= greatest:
                    in_doubt.append(limit)
                elif (least >= limit.value) != limit.is_above:
                    break
            else:
                contenders.append((index, in_doubt))
                if not in_doubt:
                    break
        return contenders

    def _known_water(self, fields: Mapping[str, Floats]) -> tuple[Bools, Bools]:
        """Which tiles some of the fields show to be water, and which they leave in doubt."""
        shape = np.shape(next(iter(fields.values())))
        may_be = {is_water: np.zeros(shape, np.bool_) for is_water in (False, True)}
        untaken = np.ones(shape, np.bool_)
        for biome in (biome for biome in self._biomes if biome.natural):
            limits, may_match = self.limits(biome), untaken.copy()
            for limit in limits:
                if limit.field in fields:
                    may_match &= limit.holds(fields[limit.field])
            may_be[biome.water] |= may_match
            if all(limit.field in fields for limit in limits):
                untaken &= ~may_match
        return may_be[True] & ~may_be[False], may_be[True] & may_be[False]

    def _resolve(self, rule: Conditional) -> tuple[Limit, ...]:
        return tuple(
            Limit(name, is_above, np.float32(self.value(name, threshold)))
            for name, bounds in rule.conditions
            for is_above, threshold in ((True, bounds.above), (False, bounds.below))
            if threshold is not None
        )

    def _measure(self, names: Iterable[str]) -> None:
        homes = {name: self._fields.home_of(name) for name in names}
        for home in {*homes.values()}:
            wanted = [name for name in homes if homes[name] == home]
            x, y = spread_points(SAMPLE_SIZE, key=0, home=home)
            values = self._fields.at(x, y, wanted)
            self._samples.update({name: np.sort(values[name]) for name in wanted})
