"""A config as it was written: a tree of text, in which every node knows its place in its file."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from procgen.config.source import Source
from procgen.errors import Problem

KeyPath = tuple[str | int, ...]
"""The way to a value: keys, and for a list the entry's name or index. ("biomes", "beach")."""


@dataclass(slots=True, eq=False, kw_only=True)
class Node:
    """Something written from ``start`` to ``end`` of a source; Python data has no source.

    Attributes:
        alias: If the node is repeated here by an alias, where that ``*name`` is written.
    """

    source: Source | None = None
    start: int = 0
    end: int = 0
    alias: tuple[int, int] | None = None

    def problem(self, message: str) -> Problem:
        """A mistake at this node."""
        if self.source is None:
            return Problem(message)
        return self.source.problem(self.start, self.end, message)


@dataclass(slots=True, eq=False)
class Scalar(Node):
    """A value's own text. ``style`` is its quote or block sign, and empty for plain text."""

    text: str
    style: str = ""

    @property
    def is_blank(self) -> bool:
        """Whether nothing at all was written."""
        return not self.style and not self.text

    @property
    def is_null(self) -> bool:
        """Whether it is YAML's null, spelled out."""
        return not self.style and self.text.lower() in ("null", "~")

    @property
    def name(self) -> str:
        """The text in the form in which names are compared."""
        return unicodedata.normalize("NFC", self.text)


@dataclass(slots=True, eq=False)
class Items(Node):
    """A list."""

    items: list[Node] = field(default_factory=list)


class Pair(NamedTuple):
    """A key and its value."""

    key: Scalar
    value: Node


@dataclass(slots=True, eq=False)
class Table(Node):
    """A mapping.

    Attributes:
        pairs: Its own keys and values, repeats included.
        borrowed: The pairs that ``<<`` offers; of two with one key, the first counts.
        flow: Whether it is written in braces.
    """

    pairs: list[Pair] = field(default_factory=list)
    borrowed: list[Pair] = field(default_factory=list)
    flow: bool = False

    def pair(self, key: str) -> Pair | None:
        """The pair with exactly this key."""
        return next((pair for pair in self.pairs if pair.key.text == key), None)


def name_of(entry: Node) -> str | None:
    """The name of an entry of a list, if it has one."""
    if isinstance(entry, Table):
        for key, value in (*entry.pairs, *entry.borrowed):
            if key.text.strip().lower() == "name" and isinstance(value, Scalar):
                return value.name
    return None


def follow(root: Node, key_path: KeyPath) -> tuple[Node, Node]:
    """The key and the value at the end of a key path, or as far along it as is written.

    An entry of a list has its name for a key.
    """
    key = value = root
    for step in key_path:
        if isinstance(value, Table) and (pair := value.pair(str(step))):
            key, value = pair
        elif isinstance(value, Items) and (entry := entry_of(value, step)):
            named = entry.pair("name") if isinstance(entry, Table) else None
            key, value = named.value if named else entry, entry
        else:
            return key, key
    return key, value


def entry_of(items: Items, step: str | int) -> Node | None:
    """The entry of a list that has this name or index."""
    if isinstance(step, int):
        return items.items[step] if step < len(items.items) else None
    return next((entry for entry in items.items if name_of(entry) == step), None)


def part_of(node: Scalar, start: int, end: int) -> Scalar:
    """Some characters of a scalar, if they can be found in its file; else all of it."""
    found = node.source.text.find(node.text.strip(), node.start, node.end) if node.source else -1
    return node if found < 0 else replace(node, start=found + start, end=found + end)
