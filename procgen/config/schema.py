"""The JSON Schema of a config file, with which text editors complete and check one.

It describes the usual spelling of each value. The loader accepts more, and checks more.

>>> json_schema()["properties"]["despeckle"]["default"]
False
"""

from typing import Any

from procgen.config.art import FacingArt, SheetArt
from procgen.config.dump import to_plain
from procgen.config.keys import REQUIRED
from procgen.config.limits import MAX_BIOMES, MAX_FIELDS, MAX_FLOORS
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.merge import EXTENDS, ORDERING_KEYS
from procgen.config.model import Config
from procgen.config.presets import preset_names
from procgen.config.shapes import (
    Choice,
    Entries,
    Key,
    Leaf,
    ListOf,
    MapOf,
    Number,
    OneOf,
    Record,
    Shape,
    record_of,
)

Schema = dict[str, Any]

_DEFINED = (SheetArt, FacingArt)  # once, since so many keys take them
_EXTENDS = {"required": ["extends"]}
_SHARE = r"^(100([.,]0*)?|[0-9]{1,2}([.,][0-9]*)?|[.,][0-9]+) ?%$"
_COLOR = "^(#?([0-9a-fA-F]{3}){1,2}|[a-zA-Z ]+)$"


def json_schema() -> Schema:
    """The schema, in draft 7: the one that text editors know best."""
    root = _object({"extends": EXTENDS, **record_of(Config).keys})
    keys = root["properties"]
    keys["extends"]["examples"] = preset_names()
    keys["biomes"]["maxItems"] = MAX_BIOMES
    keys["floors"]["maxItems"] = MAX_FLOORS
    keys["fields"]["maxProperties"] = MAX_FIELDS
    level = {**root, "properties": {name: keys[name] for name in keys if name != "levels"}}
    keys["levels"]["additionalProperties"] = _or_null(level)
    required = _required(record_of(Config))
    levels = required["properties"]["levels"]
    levels["additionalProperties"] = {"if": _EXTENDS, "else": levels["additionalProperties"]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An arcade-procgen world",
        **root,
        "definitions": {one.__name__: _object(dict(record_of(one).keys)) for one in _DEFINED},
        # A file that extends another may leave out any key that it inherits.
        "if": _EXTENDS,
        "else": required,
    }


def _schema(shape: Shape) -> Schema:
    match shape:
        case Leaf():
            return _leaf(shape)
        case Number(whole, low, high):
            bounds = {"minimum": low, "maximum": high}
            kind = {"type": "integer" if whole else "number"}
            return kind | {word: bound for word, bound in bounds.items() if bound is not None}
        case Choice(options):
            return {"enum": list(options)}
        case ListOf(item, length):
            size = {"minItems": length, "maxItems": length} if length else {}
            return {"type": "array", "items": _schema(item), **size}
        case MapOf(value):
            return {"type": "object", "additionalProperties": _or_null(_schema(value))}
        case OneOf(options):
            return {"anyOf": [_schema(option) for option in options]}
        case Record() if shape.type in _DEFINED:
            return {"anyOf": [{"$ref": f"#/definitions/{shape.type.__name__}"}]}
        case Record():
            return _object(dict(shape.keys))
        case Entries(record):
            entry = _object({**record.keys, **ORDERING_KEYS}) | {"required": ["name"]}
            return {"type": "array", "items": entry}


def _leaf(leaf: Leaf) -> Schema:
    match leaf:
        case Leaf.FLAG:
            return {"type": "boolean"}
        case Leaf.COLOR:
            parts = _schema(ListOf(Number(whole=True, low=0, high=255), 3))
            return {"anyOf": [{"type": "string", "pattern": _COLOR}, parts]}
        case Leaf.SHARE:
            return {"type": "string", "pattern": _SHARE}
        case Leaf.FORMULA:
            return {"type": ["string", "number"]}
        case Leaf.SPRITE:
            return {"anyOf": [{"enum": list(BUILT_IN_SPRITES)}, _schema(Leaf.IMAGE)]}
        case Leaf.IMAGE | Leaf.DRAWING | Leaf.TILED:
            return {"type": "string", "pattern": r"[./\\:]"}
        case Leaf.SYMBOL:
            return {"type": "string", "minLength": 1, "maxLength": 1}
        case Leaf.SEED:
            return {"type": ["integer", "string"]}
        case Leaf.TEXT | Leaf.LAYOUT | Leaf.TILESET:
            return {"type": "string", "minLength": 1}
        case Leaf.ANYTHING:
            return {}


def _object(keys: dict[str, Key]) -> Schema:
    properties = {name: _property(name, key) for name, key in keys.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _property(name: str, key: Key) -> Schema:
    schema = _schema(key.shape) if name == "name" else _or_null(_schema(key.shape))
    has_default = key.default is not REQUIRED and key.default is not None
    default = {"default": to_plain(key.default)} if has_default else {}
    return {"description": key.doc, **schema, **default}


def _or_null(schema: Schema) -> Schema:
    """The schema, widened to the null that drops an inherited key."""
    for word, null in (("enum", None), ("anyOf", {"type": "null"}), ("type", "null")):
        if word in schema:
            allowed = schema[word] if isinstance(schema[word], list) else [schema[word]]
            return schema | {word: [*allowed, null]}
    return schema


def _required(shape: Shape) -> Schema:
    """A schema that asks only that no required key be missing."""
    parts: Schema
    match shape:
        case Record():
            names = [name for name, key in shape.keys.items() if key.default is REQUIRED]
            inner = {name: _required(key.shape) for name, key in shape.keys.items()}
            parts = {"required": names, "properties": {k: v for k, v in inner.items() if v}}
        case Entries(record):
            parts = {"items": _required(record)}
        case MapOf(value):
            parts = {"additionalProperties": _required(value)}
        case OneOf(options):
            records = [_required(option) for option in options if isinstance(option, Record)]
            nested = [{"properties": one["properties"]} for one in records if "properties" in one]
            parts = {"allOf": records if len(records) == 1 and records[0] else nested}
        case _:
            parts = {}
    return {word: part for word, part in parts.items() if part}
