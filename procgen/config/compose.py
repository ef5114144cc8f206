"""Builds the tree of nodes, from YAML text or from Python data, within the limits.

No scalar is given a type here. YAML's guesses are often wrong (``001122`` is a color, and ``no``
a name), so each keeps its text until its key says what it is.
"""

import math
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple, NoReturn

import yaml

from procgen.config import limits, syntax
from procgen.config.nodes import Items, Node, Pair, Scalar, Table
from procgen.config.report import Report
from procgen.config.source import Source
from procgen.config.suggest import quote, suggest
from procgen.errors import Problem

_CORE_TYPES = ("str", "int", "float", "bool", "null", "map", "seq")
_CORE_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in _CORE_TYPES)}
_END_EVENTS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_COLON = re.compile(r"[ \t]*:")
_HIDDEN_VALUE = re.compile(rf"[ \t]+({syntax.HEX_COMMENT}|#(?= *(?:[\r\n]|\Z)))")
_WHOLE_PART = re.compile(r"[+-]?[0-9]+")
_DECIMAL_PART = re.compile(r"[0-9]+(?:[eE][+-]?[0-9]+)? ?%?")


class PythonParser(yaml.SafeLoader):
    """PyYAML's own parser, made to allow ``{say: what?}`` as YAML and libyaml do."""

    _in_plain_text = False

    def scan_plain(self) -> Any:
        self._in_plain_text = True
        try:
            return super().scan_plain()
        finally:
            self._in_plain_text = False

    def peek(self, index: int = 0) -> Any:
        character = super().peek(index)
        return "q" if character == "?" and self._in_plain_text else character


FAST_PARSER = getattr(yaml, "CSafeLoader", PythonParser)
LONG_TEXT = 2**16  # characters; PyYAML's own parser takes seconds over a file near the limit


def compose_text(source: Source, report: Report) -> Node:
    """The tree of a file. A file with nothing in it gives an empty Table."""
    text = syntax.readable_text(source, report)
    try:
        return _compose(source, text, FAST_PARSER, report)
    except (yaml.YAMLError, ValueError, OverflowError):
        text = syntax.without_colors_in_braces(source, text, report)
    # On all but a long text, PyYAML's own parser has the last word, so that errors are the same
    # without libyaml.
    parser = PythonParser if len(text) <= LONG_TEXT else FAST_PARSER
    try:
        return _compose(source, text, parser, report)
    except yaml.MarkedYAMLError as error:
        report.stop(syntax.syntax_problem(source, error))
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # an escape such as \UFFFFFFFF
        report.stop(Problem(f"not valid YAML: {error}. Check the escapes.", source.path))


def _compose(source: Source, text: str, parser: Any, report: Report) -> Node:
    composer = _Composer(source, yaml.parse(text, parser), report)
    root = composer.document()
    for start, end in composer.hidden:
        report.add(syntax.unquoted_color(source, start, end))
    return root


class _Anchor(NamedTuple):
    """An anchored node, and what each alias of it adds to the config's size."""

    node: Node
    nodes: int
    characters: int
    height: int


class _Composer:
    """Turns a parser's events into nodes. An alias shares its anchor's nodes, and is not copied."""

    def __init__(self, source: Source, events: Iterable[Any], report: Report) -> None:
        self.source = source
        self.events = iter(events)
        self.report = report
        self.hidden: list[tuple[int, int]] = []  # values that a # made into comments
        self.anchors: dict[str, _Anchor] = {}
        self.count = 0
        self.characters = 0
        self.deepest = 0

    def document(self) -> Node:
        root: Node | None = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event, 0)
            if isinstance(node, Scalar) and node.is_blank:
                continue
            if root is not None:
                self.stop(node, "a second document starts here. Remove the --- above it.")
            root = node
        return root or Table(source=self.source)

    def node(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.AliasEvent:
            return self.alias(event, depth)
        count, characters, deepest = self.count, self.characters, self.deepest
        node: Node
        if type(event) is yaml.ScalarEvent:
            is_text = event.tag in ("!", "tag:yaml.org,2002:str")
            node = Scalar(event.value, event.style or ("!" if is_text else ""))
            self.characters += len(event.value)
        elif type(event) is yaml.MappingStartEvent:
            node = Table(flow=bool(event.flow_style))
        else:
            node = Items()
        node.source = self.source
        node.start, node.end = event.start_mark.index, event.end_mark.index
        self.deepest = depth
        self.grow(node, 1, depth + (type(node) is not Scalar))
        if event.tag not in _CORE_TAGS:
            tag = event.tag.replace("tag:yaml.org,2002:", "!!")
            self.stop(node, f"the tag {quote(tag)} is not allowed. Remove it, or quote the text.")
        if isinstance(node, Table | Items):
            self.fill(node, depth + 1)
        if event.anchor:
            size = self.count - count, self.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = _Anchor(node, *size)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, event: Any, depth: int) -> Node:
        span = event.start_mark.index, event.end_mark.index
        here = Node(source=self.source, start=span[0], end=span[1])
        if event.anchor not in self.anchors:
            fix = suggest(event.anchor, self.anchors)
            self.stop(here, f"no anchor {quote(event.anchor)} is finished above this alias. {fix}")
        node, count, characters, height = self.anchors[event.anchor]
        self.characters += characters
        if self.characters > limits.MAX_CHARACTERS:
            self.stop(here, limits.TOO_LONG)
        self.grow(here, count, depth + height)
        return replace(node, alias=span)

    def grow(self, node: Node, count: int, depth: int) -> None:
        self.count += count
        self.deepest = max(self.deepest, depth)
        if self.count > limits.MAX_NODES:
            self.stop(node, limits.TOO_MANY)
        if depth > limits.MAX_NESTING:
            self.stop(node, limits.TOO_DEEP)

    def fill(self, node: Table | Items, depth: int) -> None:
        children = []
        while type(event := next(self.events)) not in _END_EVENTS:
            children.append(self.node(event, depth))
        if event.end_mark.index > event.start_mark.index:  # a closing bracket
            node.end = event.end_mark.index
        elif children:
            node.end = (children[-1].alias or (0, children[-1].end))[1]
        if isinstance(node, Items):
            node.items = children
            return
        for key, value in zip(children[::2], children[1::2], strict=True):
            self.add_pair(node, key, value)

    def add_pair(self, table: Table, key: Node, value: Node) -> None:
        if not isinstance(key, Scalar):
            self.stop(key, "a key must be plain text. Put it in quotes, or remove the brackets.")
        if key.text == "<<" and not key.style:
            for lender in value.items if isinstance(value, Items) else [value]:
                if not isinstance(lender, Table):
                    self.stop(key, "<< takes a mapping's alias, or a list of them: <<: *name.")
                table.borrowed += lender.pairs + lender.borrowed
        elif not (isinstance(value, Scalar) and value.is_blank):
            table.pairs.append(Pair(key, value))
        elif not self.join_decimal(table, key):
            table.pairs.append(Pair(key, self.hidden_value(key, value)))

    def join_decimal(self, table: Table, key: Scalar) -> bool:
        """In braces, YAML reads ``below: 0,5`` as ``below: 0`` and a key ``5``. Rejoin them."""
        if not (table.flow and table.pairs and _DECIMAL_PART.fullmatch(key.text)):
            return False
        last = table.pairs[-1].value
        if not (isinstance(last, Scalar) and _WHOLE_PART.fullmatch(last.text)):
            return False
        if last.style or key.style or last.end + 1 != key.start:
            return False
        last.text, last.end = f"{last.text},{key.text}", key.end
        return True

    def hidden_value(self, key: Scalar, blank: Scalar) -> Scalar:
        """A blank value, or the one that was meant if a ``#`` turned it into a comment."""
        colon = _COLON.match(self.source.text, key.end)
        found = colon and _HIDDEN_VALUE.match(self.source.text, colon.end())
        if not found:
            return replace(blank, start=key.start, end=colon.end() if colon else key.end)
        start, end = found.span(1)
        self.hidden.append((start, end))
        return replace(blank, text=found[1], start=start, end=end)

    def stop(self, node: Node, message: str) -> NoReturn:
        self.report.stop(node.problem(message))


def compose_data(data: Mapping[Any, Any], report: Report) -> Node:
    """The tree of a config that is given as Python data, to be checked just as a file's is."""
    count = 0

    def build(value: Any, depth: int) -> Node:
        nonlocal count
        count += 1
        if count > limits.MAX_NODES:
            report.stop(Problem(limits.TOO_MANY))
        if not isinstance(value, Mapping | list | tuple):
            return _scalar(value, report)
        if depth >= limits.MAX_NESTING:
            report.stop(Problem(limits.TOO_DEEP))
        if not isinstance(value, Mapping):
            return Items([build(item, depth + 1) for item in value])
        count += len(value)
        return Table([Pair(_scalar(k, report), build(v, depth + 1)) for k, v in value.items()])

    return build(data, 0)


def _scalar(value: Any, report: Report) -> Scalar:
    if isinstance(value, str | os.PathLike):
        return Scalar(os.fsdecode(value), '"')
    if value is None:
        return Scalar("null")
    if type(value).__name__ == "bool":  # NumPy's too
        return Scalar("true" if value else "false")
    if isinstance(value, numbers.Integral):
        return Scalar(f"{Decimal(int(value)):f}")  # str() refuses very long integers
    if not isinstance(value, numbers.Real):
        fix = "Use text, numbers, lists and mappings."
        report.stop(Problem(f"a config cannot hold a value of type {type(value).__name__}. {fix}"))
    number = float(value)
    return Scalar(repr(number) if math.isfinite(number) else f".{abs(number)}")
