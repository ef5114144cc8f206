r"""Changes one value in a config's text, and leaves every other character as it was.

>>> from pathlib import Path
>>> text = "extends: default\nbiomes:\n  - {name: beach, below: 47 %}  # wide\n"
>>> source = with_value(Source(Path("a.yaml"), text), ("biomes", "beach", "below"), Share(45.5))
>>> print(with_value(source, ("fields", "hills", "octaves"), 3).text, end="")
extends: default
biomes:
  - {name: beach, below: 45.5 %}  # wide
fields:
  hills: {octaves: 3}

A key that the file does not have is added. So is one that it only borrows by an alias or ``<<``:
the anchor and its other users keep their value.
"""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from procgen.config import scalars
from procgen.config.compose import compose_text
from procgen.config.dump import to_plain
from procgen.config.emit import flow_text, node_text
from procgen.config.keys import Share
from procgen.config.model import Config
from procgen.config.nodes import Items, Node, Pair, Scalar, Table, entry_of
from procgen.config.report import Report
from procgen.config.shapes import Entries, Record, Shape, pick, record_of, shape_under
from procgen.config.source import Source

INDENT = "  "

_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*\s*(?:#[^\r\n]*\s*)*)*")


class _Splice(NamedTuple):
    """New text for a stretch of the old. If not ``final``, it only clears the way."""

    start: int
    end: int
    text: str
    final: bool = True


def with_value(source: Source, key_path: tuple[str, ...], value: Any) -> Source:
    """The text of a valid config, with the value at a path of keys and names set."""
    while True:
        root = compose_text(source, Report())
        splices = _Rewriter(source, value).within(root, record_of(Config), key_path)
        text = source.text
        for start, end, new, _ in reversed(splices):
            text = text[:start] + new + text[end:]
        source = replace(source, text=text)
        if all(splice.final for splice in splices):
            return source


class _Rewriter:
    def __init__(self, source: Source, value: Any) -> None:
        self.source = source
        self.text = source.text
        self.value = to_plain(value)

    def within(self, node: Node, shape: Shape, key_path: tuple[str, ...]) -> list[_Splice]:
        """The splices that set the value at a key path below this node."""
        if not key_path:
            return self.overwrite(node, self.value)
        if isinstance(node, Scalar):
            return self.overwrite(node, self.nested(shape, key_path))
        if node.alias:
            alias = self.text[slice(*node.alias)]
            own = f"{{<<: {alias}}}" if isinstance(node, Table) else node_text(node)
            return [_Splice(*node.alias, own, final=False)]
        shape = pick(shape, node)
        if isinstance(node, Table):
            return self.within_table(node, shape, key_path)
        assert isinstance(node, Items) and isinstance(shape, Entries)
        if entry := entry_of(node, key_path[0]):
            return self.within(entry, shape.record, key_path[1:])
        new = self.write(self.nested(shape, key_path)[0])
        return [self.append(node, node.items, new if self.is_flow(node) else f"- {new}")]

    def within_table(self, table: Table, shape: Shape, key_path: tuple[str, ...]) -> list[_Splice]:
        key, rest = key_path[0], key_path[1:]
        inner, values = shape_under(shape, key), [pair.value for pair in table.pairs]
        if own := _find(table.pairs, shape, key):
            return self.within(own.value, inner, rest)
        if rest and (borrowed := _find(table.borrowed, shape, key)):
            copy = f"{self.write(key)}: {node_text(borrowed.value)}"
            return [self.append(table, values, copy)._replace(final=False)]
        data = self.nested(inner, rest)
        line = f"{self.write(key)}: {self.write(data)}"
        if shape is record_of(Config) and rest and not table.flow:  # a new section, one a line
            first = f"- {self.write(data[0])}" if isinstance(data, list) else self.write(data)[1:-1]
            line = f"{key}:{self.source.newline}{self.indent_of(table)}{INDENT}{first}"
        return [self.append(table, values, line)]

    def nested(self, shape: Shape, key_path: tuple[str, ...]) -> Any:
        """The value, inside the mappings and entries that lead to it."""
        if not key_path:
            return self.value
        if isinstance(shape, Entries):
            return [{"name": key_path[0], **self.nested(shape.record, key_path[1:])}]
        return {key_path[0]: self.nested(shape_under(shape, key_path[0]), key_path[1:])}

    def overwrite(self, node: Node, data: Any) -> list[_Splice]:
        if node.alias:
            return [_Splice(*node.alias, self.write(data))]
        if isinstance(node, Scalar) and node.is_blank:
            colon = "" if self.text.endswith(":", 0, node.end) else ":"
            return [_Splice(node.end, node.end, f"{colon} {self.write(data)}")]
        if isinstance(node, Items) and isinstance(data, list) and len(data) == len(node.items):
            pairs = zip(node.items, data, strict=True)
            changed = ((item, new) for item, new in pairs if not _is_number(item, new))
            return [splice for item, new in changed for splice in self.overwrite(item, new)]
        start = self.content_start(node)
        old = self.text[start : node.end].rstrip()
        return [_Splice(start, start + len(old), _in_the_style_of(old, self.write(data)))]

    def append(self, node: Node, values: list[Node], addition: str) -> _Splice:
        """Add to the end of a mapping or a list."""
        if not self.is_flow(node):
            at = self.source.line_at(len(self.text[: node.end].rstrip()))[1]
            return _Splice(at, at, f"{self.source.newline}{self.indent_of(node)}{addition}")
        if values:
            at = values[-1].alias[1] if values[-1].alias else values[-1].end
            return _Splice(at, at, f", {addition}")
        at = self.content_start(node) + 1
        is_empty = not (isinstance(node, Table) and "<<" in self.text[at : node.end])
        return _Splice(at, at, addition if is_empty else f"{addition}, ")

    def content_start(self, node: Node) -> int:
        """Where a node starts, after its anchor and tag."""
        return next(_ANCHOR_AND_TAG.finditer(self.text, node.start, node.end)).end()

    def is_flow(self, node: Node) -> bool:
        return self.text[self.content_start(node)] in "[{"

    def indent_of(self, node: Node) -> str:
        start = self.content_start(node)
        return " " * (start - self.source.line_at(start)[0])

    def write(self, data: Any) -> str:
        return flow_text(data, ascii_only=not self.source.encoding.startswith("utf"))


def _find(pairs: list[Pair], shape: Shape, key: str) -> Pair | None:
    for pair in pairs:
        if key == (shape.spelled(pair.key.text) if isinstance(shape, Record) else pair.key.name):
            return pair
    return None


def _is_number(node: Node, number: Any) -> bool:
    """Whether a node already holds this number, or this share as `to_plain` writes it."""
    text = scalars.tidy(node.text) if isinstance(node, Scalar) else ""
    if scalars.is_number(text) and text.endswith("%"):
        return bool(to_plain(Share(scalars.read_percent(text))) == number)
    return scalars.is_number(text) and scalars.read_number(text) == number


def _in_the_style_of(old: str, new: str) -> str:
    """A new value with the quotes, the decimal comma and the space before % of the old one."""
    if not re.fullmatch(r"[\w.%+-]+", new) or new == "null":
        return new
    if re.search(r"[0-9],[0-9]", old) and not re.fullmatch(r"-?[1-9][0-9]*\.[0-9]+", new):
        new = new.replace(".", ",")  # but 12,5 could pass for a pair, and 1,250 for a thousand
    if found := re.search(r"\s%", old):
        new = new.replace("%", found[0])
    return f"{old[0]}{new}{old[0]}" if old.startswith(("'", '"')) else new
