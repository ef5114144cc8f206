"""Turns a Config back into plain data."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from procgen.config.formula import Formula
from procgen.config.keys import Color, Share
from procgen.config.model import Config
from procgen.config.shapes import record_of


def to_mapping(config: Config) -> dict[str, Any]:
    """The config as JSON data that stands alone, defaults and all, and loads as an equal one."""
    return dict(to_plain(config))


def to_plain(value: Any) -> Any:
    """Any value from a config, as it would be written in a mapping."""
    match value:
        case Color():
            return f"#{bytes(value).hex()}"
        case Share(percent):
            return f"{percent!r}".removesuffix(".0") + "%"
        case Formula():
            return value.text
        case Mapping():
            return {name: to_plain(item) for name, item in value.items()}
        case tuple() | list():
            return [to_plain(item) for item in value]
    if is_dataclass(value):
        section: type = type(value)
        keys = {name: getattr(value, name) for name in record_of(section).keys}
        return {name: to_plain(item) for name, item in keys.items() if item is not None}
    return value
