"""What can be dragged: thresholds along a field's values, and the settings of a noise field.

>>> scale = sliders_of("hills", NoiseField(scale=64))[0]
>>> scale.changes(scale.value_at(0.5))
{('fields', 'hills', 'scale'): 128.0}
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from procgen.config.dump import to_plain
from procgen.config.fields import (
    Bounds,
    ErodedField,
    Field,
    ImageField,
    NoiseField,
    PatchField,
    Warp,
)
from procgen.config.keys import Color, Share, Threshold
from procgen.config.model import Biome, Config
from procgen.config.shapes import Choice, record_of
from procgen.editor.document import Changes, KeyPath
from procgen.editor.preview import FieldCache

SHARE_DECIMALS = 1
NUMBER_STEPS = 200  # at least this many numbers to choose from, across a field's range
SCALES = 2.0, 8192.0  # tiles
CONTINENT_SCALES = 2.0, 131072.0  # for a noise that is larger than the usual slider goes
NEW_WARP_SCALE = 0.25  # of the field's own scale
WARP_REACH = 0.5  # the end of the strength slider, against the field's scale
OTHER_SLIDERS: dict[type, list[tuple[str, float, float, int | None]]] = {
    ErodedField: [
        ("scale", 8, 1024, None),
        ("strength", 0, 3, 2),
        ("octaves", 1, 8, 0),
        ("gain", 0, 1, 2),
    ],
    ImageField: [("scale", 1, 256, None), ("distortion", 0, 8, 1), ("outside", 0, 1, 2)],
    PatchField: [
        ("radius", 1, 128, None),
        ("spacing", 8, 1024, 0),
        ("density", 0, 1, 2),
        ("roughness", 0, 1, 2),
    ],
}


class Handle(NamedTuple):
    """One ``above`` or ``below`` of a rule, or one of a rising list of thresholds.

    Attributes:
        rule: The name of the biome, object or structure; or the list's, with a number.
        side: Either "above" or "below".
        color: A biome's color; None for an object or a structure.
        limits: The thresholds before and after it, which it must not pass.
        row: The whole list, if it is in one. Its key path then ends in its index.
    """

    key_path: KeyPath
    rule: str
    side: str
    field: str
    threshold: Threshold
    color: Color | None
    limits: tuple[Threshold | None, Threshold | None]
    row: tuple[Threshold, ...] = ()

    def changes(self, threshold: Threshold) -> Changes:
        """What to write for a new threshold."""
        if not self.row:
            return {self.key_path: threshold}
        index = int(self.key_path[-1])
        return {self.key_path[:-1]: (*self.row[:index], threshold, *self.row[index + 1 :])}

    @property
    def label(self) -> str:
        """The condition in short: "< 35%"."""
        written = to_plain(self.threshold)
        number = written if isinstance(written, str) else f"{written:g}"
        return f"{'≥' if self.side == 'above' else '<'} {number}"

    def value(self, field_cache: FieldCache) -> float:
        """Where it stands on the field's values. Infinite for 0% and 100%."""
        return field_cache.terrain.thresholds.value(self.field, self.threshold)

    def moved_to(self, value: float, field_cache: FieldCache) -> Threshold:
        """The round threshold nearest to a value of the field. A share stays a share."""
        if isinstance(self.threshold, Share):
            sample = field_cache.terrain.thresholds.sample(self.field)
            value = 100 * int(np.searchsorted(sample, value)) / len(sample)
        return self._allowed(value, self._decimals(field_cache))

    def nudged(self, steps: int, field_cache: FieldCache) -> Threshold:
        """The threshold some of the smallest steps further on."""
        decimals = self._decimals(field_cache)
        return self._allowed(_number(self.threshold) + steps * 10.0**-decimals, decimals)

    def _decimals(self, field_cache: FieldCache) -> int:
        if isinstance(self.threshold, Share):
            return SHARE_DECIMALS
        low, high = field_cache.range_of(self.field)
        return math.ceil(-math.log10((high - low) / NUMBER_STEPS))

    def _allowed(self, number: float, decimals: int) -> Threshold:
        for limit, way in zip(self.limits, (1, -1), strict=True):
            if limit is not None and type(limit) is type(self.threshold):
                number = way * max(way * number, way * _number(limit) + 10.0**-decimals)
        number = round(number, decimals) + 0.0  # never -0
        return Share(min(max(number, 0.0), 100.0)) if isinstance(self.threshold, Share) else number


def handles_of(config: Config) -> Iterator[Handle]:
    """Every threshold that has an effect: first the biomes', then the other rules'."""
    for section, rule in config.conditional_rules():
        if getattr(rule, "natural", True):
            color = rule.color if isinstance(rule, Biome) else None
            key_path, own = (
                (section, vars(rule)["name"]),
                Bounds(above=rule.above, below=rule.below),
            )
            yield from _pair(key_path, "elevation", own, color)
            for field, bounds in rule.when.items():
                yield from _pair((*key_path, "when", field), field, bounds, color)
    if config.cliffs:
        row, name = config.cliffs.at, config.cliffs.biome
        color = next(biome.color for biome in config.biomes if biome.name == name)
        padded = None, *row, None
        for n, height in enumerate(row):
            place, limits = ("cliffs", "at", str(n)), (padded[n], padded[n + 2])
            yield Handle(place, f"{name} {n + 1}", "above", "elevation", height, color, limits, row)


def _pair(key_path: KeyPath, field: str, bounds: Bounds, color: Color | None) -> Iterator[Handle]:
    for side, limits in ("above", (None, bounds.below)), ("below", (bounds.above, None)):
        if (threshold := getattr(bounds, side)) is not None:
            yield Handle((*key_path, side), key_path[1], side, field, threshold, color, limits)


def _number(threshold: Threshold) -> float:
    return threshold.percent if isinstance(threshold, Share) else threshold


class Slider(NamedTuple):
    """A slider over the useful part of a key's range.

    Attributes:
        decimals: How its values are rounded. None makes it logarithmic, with three digits.
        changes: What to write for a value.
    """

    label: str
    value: float
    low: float
    high: float
    decimals: int | None
    changes: Callable[[float], Changes]
    doc: str

    @property
    def position(self) -> float:
        """How far along the slider the value is, 0..1."""
        scaled = math.log if self.decimals is None else float
        low, high, value = map(scaled, (self.low, self.high, self.value))
        return min(max((value - low) / (high - low), 0), 1)

    def value_at(self, position: float) -> float:
        """The round value at a position along the slider."""
        position = min(max(position, 0), 1)
        if self.decimals is None:
            return _three_digits(self.low * (self.high / self.low) ** position)
        value = round(self.low + (self.high - self.low) * position, self.decimals)
        return value if self.decimals else int(value)


class Switch(NamedTuple):
    """A choice among keywords."""

    value: str
    options: tuple[str, ...]
    changes: Callable[[str], Changes]
    doc: str


def sliders_of(name: str, field: Field) -> list[Slider]:
    """The sliders of a field."""
    kind: type = type(field)

    def slider(key: str, low: float, high: float, decimals: int | None) -> Slider:
        doc = record_of(kind).keys[key].doc
        return Slider(key, getattr(field, key), low, high, decimals, _setter(name, key), doc)

    if not isinstance(field, NoiseField):
        ranges = OTHER_SLIDERS.get(kind, ())
        return [slider(*one) for one in ranges if isinstance(getattr(field, one[0]), int | float)]
    if isinstance(field.scale, tuple):
        scales = _pair_of_scales(name, *field.scale)
    else:
        scales = [slider("scale", *_scales_around(field.scale), None)]
    return [
        *scales,
        slider("octaves", 1, max(field.octaves, 10), 0),
        slider("gain", 0, max(field.gain, 1), 2),
        slider("lacunarity", 1, max(field.lacunarity, 4), 2),
        *_warp_sliders(name, field),
    ]


def _scales_around(scale: float) -> tuple[float, float]:
    return SCALES if scale <= SCALES[1] else CONTINENT_SCALES


def switches_of(name: str, field: NoiseField) -> list[Switch]:
    """The choices of a field."""

    def set_kind(kind: str) -> Changes:
        reset = {} if field.output == "distance" else _setter(name, "output")("distance")
        return {**({} if kind == "cellular" else reset), **_setter(name, "noise")(kind)}

    keys = ("noise", "fractal", "output") if field.noise == "cellular" else ("noise", "fractal")
    switches = []
    for key in keys:
        shape = record_of(NoiseField).keys[key].shape
        assert isinstance(shape, Choice)
        changes = set_kind if key == "noise" else _setter(name, key)
        switches.append(Switch(getattr(field, key), shape.options, changes, _doc(key)))
    return switches


def _pair_of_scales(name: str, across: float, up: float) -> list[Slider]:
    write, doc = _setter(name, "scale"), _doc("scale")
    return [
        Slider("scale x", across, *SCALES, None, lambda value: write((value, up)), doc),
        Slider("scale y", up, *SCALES, None, lambda value: write((across, value)), doc),
    ]


def _warp_sliders(name: str, field: NoiseField) -> list[Slider]:
    size = max(field.scale) if isinstance(field.scale, tuple) else field.scale
    warp, keys = field.warp, record_of(Warp).keys
    reach = max(size * WARP_REACH, warp.strength if warp else 1)
    decimals, doc = 0 if reach >= 50 else 1, f"{_doc('warp')} {keys['strength'].doc}"
    if warp is None:
        scale = _three_digits(max(size * NEW_WARP_SCALE, SCALES[0]))

        def add_warp(strength: float) -> Changes:
            return _setter(name, "warp")(Warp(scale=scale, strength=strength) if strength else None)

        return [Slider("warp", 0, 0, reach, decimals, add_warp, doc)]
    set_strength, set_scale = _setter(name, "warp", "strength"), _setter(name, "warp", "scale")
    return [
        Slider("warp", warp.strength, 0, reach, decimals, set_strength, doc),
        Slider("warp scale", warp.scale, *SCALES, None, set_scale, keys["scale"].doc),
    ]


def _setter(name: str, *keys: str) -> Callable[[Any], Changes]:
    return lambda value: {("fields", name, *keys): value}


def _doc(key: str) -> str:
    return record_of(NoiseField).keys[key].doc


def _three_digits(value: float) -> float:
    return float(f"{value:.3g}")
