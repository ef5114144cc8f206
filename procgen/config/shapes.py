"""What a key accepts, worked out from its declaration.

Merging, reading, the JSON Schema and the reference page all walk these shapes.

>>> describe(shape_of(float | tuple[float, float], low=1, high=9))
'a number from 1 to 9, or a list of 2 numbers'
"""

from __future__ import annotations

import dataclasses
import enum
import types
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from procgen.config.art import SheetArt, SpriteName, TiledPath, TilesetName
from procgen.config.drawing import Drawing
from procgen.config.formula import Formula
from procgen.config.keys import Color, ImagePath, Share, TextLayout
from procgen.config.nodes import Items, Node, Scalar, Table
from procgen.config.scalars import is_flag, is_number
from procgen.config.suggest import nearest


class Leaf(enum.Enum):
    """A kind of single value. A member's value is how messages describe it."""

    FLAG = "true or false"
    TEXT = "text"
    COLOR = "a color"
    SHARE = "a share such as 35%"
    FORMULA = "a formula"
    IMAGE = "an image file"
    DRAWING = "an image file of a map"
    SPRITE = "the name of built-in art, or an image file"
    TILED = "a Tiled tileset or map"
    TILESET = "the name of a tileset, or its Tiled file"
    SYMBOL = "one character"
    SEED = "a whole number or text"
    LAYOUT = "rows of text, or a Tiled map"
    ANYTHING = "any value"


class Number(NamedTuple):
    """A number within a range, ends included."""

    whole: bool
    low: float | None
    high: float | None


class Choice(NamedTuple):
    """One of a few keywords or numbers."""

    options: tuple[Any, ...]


class ListOf(NamedTuple):
    """A list, of any length if ``length`` is None."""

    item: Shape
    length: int | None = None


class MapOf(NamedTuple):
    """A mapping whose keys are the user's own names."""

    value: Shape


class OneOf(NamedTuple):
    """A union. The form of what is written picks the option."""

    options: tuple[Shape, ...]


class Key(NamedTuple):
    """One key of a record. ``default`` is ``REQUIRED`` if it has none."""

    shape: Shape
    default: Any
    doc: str


@dataclass(frozen=True, eq=False)
class Record:
    """A mapping with the format's own keys, which is loaded as a dataclass."""

    type: type
    keys: Mapping[str, Key]

    def spelled(self, written: str) -> str:
        """The key that is meant, whatever its letter case; or the text as it is, if none."""
        if written in self.keys:
            return written
        return next((key for key in self.keys if folded(key) == folded(written)), written)


class Entries(NamedTuple):
    """A list of records that have names, by which `extends` merges them."""

    record: Record


Shape = Leaf | Number | Choice | ListOf | MapOf | OneOf | Record | Entries

_LEAVES: dict[Any, Leaf] = {
    bool: Leaf.FLAG, str: Leaf.TEXT, Color: Leaf.COLOR, Share: Leaf.SHARE, Formula: Leaf.FORMULA,
    ImagePath: Leaf.IMAGE, SpriteName: Leaf.SPRITE, TiledPath: Leaf.TILED,
    TilesetName: Leaf.TILESET, TextLayout: Leaf.LAYOUT, Any: Leaf.ANYTHING,
}  # fmt: skip

# Keys that are plain text to the program, but are written by rules of their own.
_SPECIAL = {"seed": Leaf.SEED, "symbol": Leaf.SYMBOL}


@lru_cache(maxsize=512)
def folded(word: str) -> str:
    """The form in which keys and keywords are compared: ``Half-Life`` is ``half_life``."""
    word = word.casefold().replace("colour", "color").replace("neighbour", "neighbor")
    return word.replace("_", "").replace("-", "").replace(" ", "")


@cache
def record_of(section: type) -> Record:
    """The shape of a dataclass whose fields are declared with `key`."""
    hints, keys = typing.get_type_hints(section), {}
    level_keys: dict[str, Key] = {}
    for field in sorted(dataclasses.fields(section), key=lambda field: field.name != "name"):
        if (about := field.metadata) and section in typing.get_args(hints[field.name]):
            # `levels` holds its own type, whose keys are known only at the end.
            keys[field.name] = Key(MapOf(Record(section, level_keys)), field.default, about["doc"])
        elif about:
            declared = shape_of(hints[field.name], about["low"], about["high"])
            keys[field.name] = Key(_SPECIAL.get(field.name, declared), field.default, about["doc"])
    level_keys.update((name, key) for name, key in keys.items() if name != "levels")
    return Record(section, keys)


def shape_of(annotation: Any, low: float | None = None, high: float | None = None) -> Shape:
    """The shape of a key with this annotation. The range holds for every number inside it."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in (int, float):
        return Number(annotation is int, low, high)
    if annotation in _LEAVES:
        return _LEAVES[annotation]
    if annotation is Drawing:  # the loader cuts a part of a sheet out, and packs that
        return OneOf((Leaf.DRAWING, record_of(SheetArt)))
    if origin is typing.Literal:
        return Choice(arguments)
    if origin in (types.UnionType, typing.Union):
        options = [shape_of(one, low, high) for one in arguments if one is not types.NoneType]
        return options[0] if len(options) == 1 else OneOf(tuple(options))
    if origin is tuple:
        item = shape_of(arguments[0], low, high)
        if isinstance(item, Record) and "name" in item.keys:
            return Entries(item)
        return ListOf(item, None if arguments[-1] is ... else len(arguments))
    if origin is Mapping:
        return MapOf(shape_of(arguments[1], low, high))
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return record_of(annotation)
    raise TypeError(f"a config key cannot have the type {annotation!r}")


def pick(shape: Shape, node: Node) -> Shape:
    """The option of a union that fits a node best; the shape itself if none does."""
    if not isinstance(shape, OneOf):
        return shape
    best = max(shape.options, key=lambda option: _fit(option, node))
    if isinstance(node, Table) and isinstance(best, Record) and _fit(best, node) == 1:
        # It has none of any option's keys, so one may be misspelled.
        best = max(shape.options, key=lambda option: _near_fit(option, node))
    return best if _fit(best, node) else shape


def shape_under(shape: Shape, key: str) -> Shape:
    """The shape of a key's value in a mapping of this shape."""
    if isinstance(shape, Record) and key in shape.keys:
        return shape.keys[key].shape
    return shape.value if isinstance(shape, MapOf) else Leaf.ANYTHING


def _fit(shape: Shape, node: Node) -> int:
    match shape, node:
        case Record(), Table():
            written = (pair.key.text for pair in node.pairs + node.borrowed)
            return 1 + sum(shape.spelled(key) in shape.keys for key in written)
        case (MapOf(), Table()) | (ListOf() | Entries() | Leaf.COLOR, Items()):
            return 1
        case Number(), Scalar():
            return 2 * is_number(node.text)
        case Leaf.SHARE, Scalar():
            return 3 * ("%" in node.text or "％" in node.text)  # noqa: RUF001
        case Leaf.FLAG, Scalar():
            return 2 * is_flag(node.text)
        case Choice(options), Scalar():
            return 3 * any(folded(str(option)) == folded(node.text) for option in options)
        case Leaf(), Scalar():
            return 1
    return 0


def _near_fit(shape: Shape, table: Table) -> int:
    keys = shape.keys if isinstance(shape, Record) else ()
    return _fit(shape, table) + sum(bool(nearest(key.text, keys)) for key, _ in table.pairs if keys)


def describe(shape: Shape) -> str:
    """A shape in words, as messages and the manual give it."""
    match shape:
        case Leaf():
            return str(shape.value)
        case Number(_, low, high) if low is not None and low == high:
            return f"{low:g}"
        case Number(whole, low, high):
            return ("a whole number" if whole else "a number") + _range(low, high)
        case Choice(options):
            return "one of " + ", ".join(map(str, options))
        case ListOf(item, length):
            return f"a list of {f'{length} ' if length else ''}{_plural(item)}"
        case MapOf(value):
            return f"a mapping from names to {_plural(value)}"
        case OneOf(options):
            return ", or ".join(dict.fromkeys(map(describe, options)))
        case Record():
            return "a mapping"
        case Entries():
            return "a list of named entries"


def _plural(shape: Shape) -> str:
    words: dict[Shape, str] = {Leaf.TEXT: "names", Leaf.IMAGE: "image files", Leaf.COLOR: "colors"}
    words |= {Leaf.FORMULA: "formulas", Leaf.SHARE: "shares"}
    if isinstance(shape, Number):
        return "numbers"
    if isinstance(shape, ListOf) and shape.length == 2:
        return f"pairs of {_plural(shape.item)}"
    if isinstance(shape, ListOf):
        return "lists"
    if isinstance(shape, OneOf):
        return " or ".join(dict.fromkeys(map(_plural, shape.options)))
    return "mappings" if isinstance(shape, Record) else words.get(shape, "values")


def _range(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f" up to {high:,.12g}"
    return f" of {low:,.12g} or more" if high is None else f" from {low:,.12g} to {high:,.12g}"
