"""Writes plain data as YAML that this package reads back the same.

>>> flow_text({"name": "no", "below": "35%", "scale": [12.0, 0.5], "warp": None})
'{name: "no", below: 35%, scale: [12, 0.5], warp: null}'
"""

import math
import re
from decimal import Decimal
from functools import partial
from typing import Any

import yaml

from procgen.config.nodes import Items, Node, Scalar, Table
from procgen.config.scalars import is_flag

_WORD_OR_SHARE = re.compile(r"[^\W\d][\w-]*|[0-9.]+%")


class _Dumper(yaml.SafeDumper):
    """PyYAML quotes text by YAML 1.1, and so would leave ``1e3`` to be read as a number."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        is_rows = "\n" in text and text.isascii()  # a wide space is kept only in quotes
        style = "|" if is_rows else None if _needs_no_quotes(text) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def file_text(data: dict[str, Any]) -> str:
    """Plain data as a whole file."""
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None,
        width=math.inf,
    )  # fmt: skip


def flow_text(data: Any, *, ascii_only: bool = False) -> str:
    """Plain data as one line, in brackets, in the style of the presets."""
    write = partial(flow_text, ascii_only=ascii_only)
    match data:
        case dict():
            return "{" + ", ".join(f"{write(k)}: {write(v)}" for k, v in data.items()) + "}"
        case list():
            return "[" + ", ".join(map(write, data)) + "]"
        case None:
            return "null"
        case bool():
            return str(data).lower()
        case int() | float():
            return f"{Decimal(repr(data)):f}".removesuffix(".0")
    return _text(data, ascii_only)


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
    is_bare = _needs_no_quotes(text) and (text.isascii() or not ascii_only)
    return text if is_bare else _quoted(text, ascii_only)


def _needs_no_quotes(text: str) -> bool:
    return bool(_WORD_OR_SHARE.fullmatch(text)) and not is_flag(text) and text.lower() != "null"


def _quoted(text: str, ascii_only: bool) -> str:
    dumped = yaml.safe_dump(text, default_style='"', allow_unicode=not ascii_only, width=math.inf)
    return dumped.rstrip("\n")
