"""Reads and sets the value at a trail of keys and names in a Config.

>>> from procgen import load_config
>>> config = load_config({"biomes": [{"name": "sea", "below": 0.3}, {"name": "land"}]})
>>> trail = ("biomes", "sea", "below")
>>> value_at(config, trail), value_at(with_changes(config, {trail: 0.4}), trail)
(0.3, 0.4)
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from procgen.config.keys import FrozenMap
from procgen.config.model import Config

Trail = tuple[str, ...]
Changes = Mapping[Trail, Any]

GONE = object()  # the value at a trail through a field or a rule that does not exist


def value_at(config: Config, trail: Trail) -> Any:
    """The value at a trail, or `GONE`."""
    value: Any = config
    for step in trail:
        if isinstance(value, Mapping):
            value = value.get(step, GONE)
        elif isinstance(value, tuple):
            value = next((entry for entry in value if entry.name == step), GONE)
        else:
            value = getattr(value, step, GONE)
    return value


def with_changes(config: Config, changes: Changes) -> Config:
    """A copy with other values at trails that exist. It is quick, since nothing is checked."""
    for trail, value in changes.items():
        config = _with(config, trail, value)
    return config


def _with(holder: Any, trail: Trail, value: Any) -> Any:
    if not trail:
        return value
    step, rest = trail[0], trail[1:]
    if isinstance(holder, Mapping):
        return FrozenMap({**holder, step: _with(holder[step], rest, value)})
    if isinstance(holder, tuple):
        return tuple(_with(one, rest, value) if one.name == step else one for one in holder)
    return replace(holder, **{step: _with(getattr(holder, step), rest, value)})
