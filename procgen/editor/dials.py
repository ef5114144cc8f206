"""The settings of a noise field, as sliders and choices.

>>> scale = dials_of("hills", NoiseField(scale=64))[0]
>>> scale.changes(scale.value_at(0.5))
{('fields', 'hills', 'scale'): 128.0}
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from procgen.config.fields import NoiseField, Warp
from procgen.config.shapes import Choice, record_of
from procgen.editor.trails import Changes

SCALES = 2.0, 8192.0  # tiles
NEW_WARP_SCALE = 0.25  # of the field's own scale
WARP_REACH = 0.5  # the end of the strength slider, against the field's scale


class Dial(NamedTuple):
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


def dials_of(name: str, field: NoiseField) -> list[Dial]:
    """The sliders of a field."""

    def dial(key: str, low: float, high: float, decimals: int | None) -> Dial:
        return Dial(key, getattr(field, key), low, high, decimals, _setter(name, key), _doc(key))

    if isinstance(field.scale, tuple):
        scales = _pair_of_scales(name, *field.scale)
    else:
        scales = [dial("scale", *SCALES, None)]
    return [
        *scales,
        dial("octaves", 1, max(field.octaves, 10), 0),
        dial("gain", 0, max(field.gain, 1), 2),
        dial("lacunarity", 1, max(field.lacunarity, 4), 2),
        *_warp_dials(name, field),
    ]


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


def _pair_of_scales(name: str, across: float, up: float) -> list[Dial]:
    write, doc = _setter(name, "scale"), _doc("scale")
    return [
        Dial("scale x", across, *SCALES, None, lambda value: write((value, up)), doc),
        Dial("scale y", up, *SCALES, None, lambda value: write((across, value)), doc),
    ]


def _warp_dials(name: str, field: NoiseField) -> list[Dial]:
    size = max(field.scale) if isinstance(field.scale, tuple) else field.scale
    warp, keys = field.warp, record_of(Warp).keys
    reach = max(size * WARP_REACH, warp.strength if warp else 1)
    decimals, doc = 0 if reach >= 50 else 1, f"{_doc('warp')} {keys['strength'].doc}"
    if warp is None:
        scale = _three_digits(max(size * NEW_WARP_SCALE, SCALES[0]))

        def add_warp(strength: float) -> Changes:
            return _setter(name, "warp")(Warp(scale=scale, strength=strength) if strength else None)

        return [Dial("warp", 0, 0, reach, decimals, add_warp, doc)]
    set_strength, set_scale = _setter(name, "warp", "strength"), _setter(name, "warp", "scale")
    return [
        Dial("warp", warp.strength, 0, reach, decimals, set_strength, doc),
        Dial("warp scale", warp.scale, *SCALES, None, set_scale, keys["scale"].doc),
    ]


def _setter(name: str, *keys: str) -> Callable[[Any], Changes]:
    return lambda value: {("fields", name, *keys): value}


def _doc(key: str) -> str:
    return record_of(NoiseField).keys[key].doc


def _three_digits(value: float) -> float:
    return float(f"{value:.3g}")
