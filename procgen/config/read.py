"""Turns a merged tree into dataclasses, reading each value by the shape of its key.

A value that cannot be read is reported, and a stand-in takes its place, so that one load finds
every mistake.
"""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from procgen.config import scalars
from procgen.config.drawing import read_drawing
from procgen.config.formula import Formula, FormulaError
from procgen.config.keys import REQUIRED, Color, FrozenMap, Share
from procgen.config.layout_checks import MAP_FILE, packed_layout, read_tiled_layout
from procgen.config.merge import ORDERING_KEYS
from procgen.config.nodes import Items, Node, Scalar, Table, name_of, part_of
from procgen.config.report import BadValue, Location
from procgen.config.shapes import (
    Choice,
    Entries,
    Leaf,
    ListOf,
    MapOf,
    Number,
    OneOf,
    Record,
    Shape,
    describe,
    folded,
    pick,
)
from procgen.config.suggest import nearest, quote, suggest, usual_term
from procgen.config.tiled.contents import TiledLayout

_COLOR_PART = Number(whole=True, low=0, high=255)
_FROM_TEXT: dict[Leaf, Callable[[str], Any]] = {
    Leaf.FLAG: scalars.read_flag,
    Leaf.TEXT: scalars.read_text,
    Leaf.TILESET: scalars.read_text,
    Leaf.COLOR: scalars.read_color,
    Leaf.SYMBOL: scalars.read_symbol,
    Leaf.SHARE: lambda text: Share(scalars.read_percent(text)),
    Leaf.SEED: scalars.read_seed,
}


def read(shape: Shape, node: Node, at: Location) -> Any:
    """The value that a node gives a key of this shape."""
    try:
        if isinstance(node, Scalar) and node.is_blank and shape is not Leaf.ANYTHING:
            raise BadValue(f"has no value. Give it {describe(shape)}, or remove the key.")
        if isinstance(shape, OneOf) and isinstance(node, Scalar):
            _refuse_list_or_decimal(shape, node.text)
        return _convert(pick(shape, node), node, at)
    except BadValue as mistake:
        at.bad_value(node, str(mistake))
        return _stand_in(shape)


def _convert(shape: Shape, node: Node, at: Location) -> Any:
    match shape, node:
        case Record(), Table() if shape.type is TiledLayout:
            return packed_layout(_record(shape, node, at), at.report)
        case Record(), Table():
            return _record(shape, node, at)
        case Entries(record), Items(items):
            places = (at.into(name_of(entry) or index) for index, entry in enumerate(items))
            return tuple(read(record, *both) for both in zip(items, places, strict=True))
        case MapOf(inner), Table(pairs):
            return FrozenMap({k.text: read(inner, value, at.into(k.text)) for k, value in pairs})
        case ListOf(item, length), Items(items) if length in (None, len(items)):
            return tuple(read(item, one, at.into(index)) for index, one in enumerate(items))
        case ListOf(Leaf.TEXT, None), Scalar():
            return (read(Leaf.TEXT, node, at),)
        case Leaf.ANYTHING, _:
            return _anything(node, at)
        case Leaf.COLOR, Items(items):
            return _color(items, at)
        case Leaf(), Scalar():
            return _leaf(shape, node, at)
        case Number(), Scalar(text) if scalars.is_number(text):
            return _number(shape, text)
        case Choice(options), Scalar(text):
            return _choice(options, text)
    raise BadValue(f"must be {describe(shape)}, got {_found(node)}.{_example(shape)}")


def _record(shape: Record, table: Table, at: Location) -> Any:
    values, misspelled = {}, set()
    for key, value in table.pairs:
        if key.text in shape.keys:
            values[key.text] = read(shape.keys[key.text].shape, value, at.into(key.text))
        else:
            misspelled.add(_unknown_key(shape, key, value, at))
    for name, declared in shape.keys.items():
        if name in values:
            continue
        if declared.default is REQUIRED:
            values[name] = _stand_in(declared.shape)
            if name not in misspelled:
                at.into(name).bad_value(table, f"is missing. {_how_to_add(name, declared.shape)}")
        if name in misspelled:
            at.report.invalidate((*at.key_path, name))
    return shape.type(**values)


def _unknown_key(shape: Record, key: Scalar, value: Node, at: Location) -> str | None:
    """Report a key that the record lacks, and return the one that was likely meant."""
    extra = ORDERING_KEYS if "name" in shape.keys else () if at.key_path else ("extends",)
    known, word = [*shape.keys, *extra], key.text.partition(":")[0]
    meant, fix = nearest(word, known), suggest(word, known)
    if word != key.text:
        fix = "Put a space after the colon."
    elif "when" in known and _holds_bounds(value) and meant != "when":
        meant, fix = "when", f"A condition on a field goes under `when`: {_when_example(word)}"
    elif usual := usual_term(word, known):
        meant, fix = usual
    elif isinstance(value, Scalar) and value.is_blank and not meant:
        fix = "Write key: value. Inside braces, a value with a comma needs quotes."
    at.error(key, f"unknown key {quote(key.text)}. {fix}")
    return meant


def _holds_bounds(node: Node) -> bool:
    return isinstance(node, Table) and any(k.text in ("above", "below") for k, _ in node.pairs)


def _when_example(field: str) -> str:
    return f"when: {{{field if field.isidentifier() else 'moisture'}: {{above: 50%}}}}"


def _leaf(leaf: Leaf, node: Scalar, at: Location) -> Any:
    match leaf:
        case Leaf.FORMULA:
            return _formula(node, at)
        case Leaf.IMAGE:
            return scalars.read_image(node, at.report)
        case Leaf.DRAWING:
            return read_drawing(node, at.report)
        case Leaf.TILED:
            return scalars.read_tiled(node, at.report)
        case Leaf.TILESET if scalars.is_path(node.text):
            return scalars.read_tiled(node, at.report)
        case Leaf.SPRITE:
            return scalars.read_sprite(node, at.report)
        case Leaf.LAYOUT if MAP_FILE.fullmatch(node.text):
            return read_tiled_layout(node, at.report)
        case Leaf.LAYOUT:
            return _layout(node)
    return _FROM_TEXT[leaf](node.text)


def _number(shape: Number, text: str) -> float | int:
    if scalars.tidy(text).endswith("%") and shape.high == 1 and not shape.whole:
        number = float(Decimal(repr(scalars.read_percent(text))) / 100)
    else:
        number = scalars.read_number(text)
    too_low = shape.low is not None and number < shape.low
    too_high = shape.high is not None and number > shape.high
    if too_low or too_high or (shape.whole and not number.is_integer()):
        raise BadValue(f"must be {describe(shape)}, got {quote(text)}.")
    return int(number) if shape.whole else number


def _refuse_list_or_decimal(shape: OneOf, text: str) -> None:
    """Where a pair of numbers is allowed too, ``12,6`` is no sure decimal."""
    pairs = (one for one in shape.options if isinstance(one, ListOf) and one.length == 2)
    if re.fullmatch("[1-9][0-9]{0,9},[1-9][0-9]{0,9}", text) and any(pairs):
        fix = f"Write {text.replace(',', '.')} or [{text.replace(',', ', ')}]."
        raise BadValue(f"is {quote(text)}, which could mean two things. {fix}")


def _choice(options: tuple[Any, ...], text: str) -> Any:
    word = folded(scalars.tidy(text))
    for option in options:
        if word in (folded(str(option)), f"{option}.0"):
            return option
    raise BadValue(f"cannot be {quote(text)}. {suggest(text, map(str, options))}")


def _color(items: list[Node], at: Location) -> Color:
    texts = [item.text if isinstance(item, Scalar) else "" for item in items]
    if texts[3:] == ["255"]:  # arcade's own colors have an alpha
        del texts[3]
    if len(texts) != 3 or not all(text.strip().isdecimal() for text in texts):
        raise BadValue("must be [r, g, b]: three whole numbers from 0 to 255.")
    return Color(*(read(_COLOR_PART, item, at) for item in items[:3]))


def _formula(node: Scalar, at: Location) -> Formula:
    try:
        return Formula(node.text)
    except FormulaError as error:
        at.error(part_of(node, *error.span), str(error))
        at.report.invalidate(at.key_path)
        return Formula("0")


def _layout(node: Scalar) -> str:
    written = node.source.text[node.start : node.end] if node.source else node.text
    if node.source and node.style in ("", ">") and len(written.strip().splitlines()) > 1:
        raise BadValue("has its rows joined into one by YAML. Start it with `layout: |`.")
    if "\t" in node.text or "\t" in written.partition("\n")[2]:
        raise BadValue("holds a tab, which has no one width. Use spaces.")
    rows = [row.rstrip() for row in unicodedata.normalize("NFC", node.text).splitlines()]
    if not any(rows):
        raise BadValue("is empty. Write `layout: |`, and the rows below it, indented.")
    return "\n".join(rows).strip("\n")


def _anything(node: Node, at: Location) -> Any:
    if isinstance(node, Scalar):
        return node.text if node.style else scalars.read_core(node.text)
    if isinstance(node, Table):
        return {key.text: read(Leaf.ANYTHING, value, at) for key, value in node.pairs}
    return [read(Leaf.ANYTHING, item, at) for item in node.items] if isinstance(node, Items) else []


def _stand_in(shape: Shape) -> Any:
    match shape:
        case Record():
            needed = {name: key for name, key in shape.keys.items() if key.default is REQUIRED}
            return shape.type(**{name: _stand_in(key.shape) for name, key in needed.items()})
        case OneOf(options):
            return _stand_in(options[0])
        case Number():
            return shape.low or 0
        case ListOf() | Entries():
            return ()
        case MapOf():
            return FrozenMap()
    return ""


def _found(node: Node) -> str:
    if isinstance(node, Scalar):
        return quote(node.text)
    return f"a list of {len(node.items)}" if isinstance(node, Items) else "a mapping"


def _example(shape: Shape) -> str:
    match shape:
        case Entries():
            return " Start each with a dash: - {name: ...}"
        case MapOf(Record() as inner) if "above" in inner.keys:
            return f" Write {_when_example('moisture')}"
        case Record():
            needed = [name for name, key in shape.keys.items() if key.default is REQUIRED]
            return f" Write keys and values, such as `{(needed or list(shape.keys))[0]}: ...`."
    return ""


def _how_to_add(name: str, shape: Shape) -> str:
    if isinstance(shape, Entries):
        return f"Add `{name}: [{{name: grass}}]`, or start from a preset with `extends: default`."
    return f"Add it, as {describe(shape)}."
