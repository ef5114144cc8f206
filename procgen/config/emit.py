"""Writes a value as one line of YAML, in the style of the presets.

>>> flow_text({"name": "no", "below": "35%", "scale": [12.0, 0.5], "warp": None})
'{name: "no", below: 35%, scale: [12, 0.5], warp: null}'
"""

import math
import re
from decimal import Decimal
from typing import Any

import yaml

from procgen.config.nodes import Items, Node, Scalar, Table
from procgen.config.scalars import is_flag

_NEEDS_NO_QUOTES = re.compile(r"[^\W\d][\w-]*|[0-9.]+%")


def flow_text(data: Any, *, ascii_only: bool = False) -> str:
    """Plain data as YAML in brackets."""

    def write(value: Any) -> str:
        match value:
            case dict():
                return "{" + ", ".join(f"{write(k)}: {write(v)}" for k, v in value.items()) + "}"
            case list():
                return "[" + ", ".join(map(write, value)) + "]"
            case None:
                return "null"
            case bool():
                return str(value).lower()
            case int() | float():
                return f"{Decimal(repr(value)):f}".removesuffix(".0")
        return _text(value, ascii_only)

    return write(data)


def node_text(node: Node) -> str:
    """A copy of what was written, in brackets and without its anchors."""
    if isinstance(node, Table):
        pairs = {
            key.text: value for key, value in reversed(node.borrowed) if not node.pair(key.text)
        }
        pairs |= {key.text: value for key, value in node.pairs}
        inside = (f"{_text(key, True)}: {node_text(value)}" for key, value in pairs.items())
        return "{" + ", ".join(inside) + "}"
    if isinstance(node, Items):
        return "[" + ", ".join(map(node_text, node.items)) + "]"
    assert isinstance(node, Scalar)
    is_bare = not node.style and re.fullmatch(r"[\w.%+~-]*", node.text)
    return node.text if is_bare else _quoted(node.text, ascii_only=True)


def _text(text: str, ascii_only: bool) -> str:
    is_keyword = is_flag(text) or text.lower() == "null"
    if _NEEDS_NO_QUOTES.fullmatch(text) and not is_keyword and (text.isascii() or not ascii_only):
        return text
    return _quoted(text, ascii_only)


def _quoted(text: str, ascii_only: bool) -> str:
    dumped = yaml.safe_dump(text, default_style='"', allow_unicode=not ascii_only, width=math.inf)
    return dumped.rstrip("\n")
