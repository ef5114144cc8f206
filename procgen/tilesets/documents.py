"""Reading Tiled's files safely. XML and JSON both become the elements of the XML format."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, TreeBuilder
from xml.parsers import expat

MAX_FILE_BYTES = 2**24

# JSON's lists: the element that holds the items, if any, and each item's tag.
_LISTS = {
    "animation": ("animation", "frame"),
    "colors": (None, "wangcolor"),
    "cornercolors": (None, "wangcornercolor"),
    "edgecolors": (None, "wangedgecolor"),
    "objects": (None, "object"),
    "terrains": ("terraintypes", "terrain"),
    "tiles": (None, "tile"),
    "tilesets": (None, "tileset"),
    "wangsets": ("wangsets", "wangset"),
    "wangtiles": (None, "wangtile"),
}
_IMAGE_KEYS = {"imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", dict: "class"}


class _NamedError(ValueError):
    """An error that already says which file it is in."""


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong while a file is being read into a ValueError that names it."""
    try:
        yield
    except _NamedError:
        raise
    except Exception as error:  # pytiled_parser checks nothing, and so raises many kinds
        raise _NamedError(f"cannot read '{path}': {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file"
        case OSError(strerror=str(reason)):
            return reason.lower()
        case expat.ExpatError() | json.JSONDecodeError() | UnicodeError():
            return f"it is damaged, is not in UTF-8, or is not one of Tiled's files ({error})"
        case KeyError():
            return f"it is damaged: the attribute {error} is missing"
        case RecursionError():
            return "it is nested too deeply"
        case ValueError() if not str(error).startswith(("invalid literal", "could not convert")):
            return str(error)
    return f"it is damaged ({error})"


def beside(file: Path, source: str) -> Path:
    """The file that another refers to, which may have been written on Windows."""
    return Path(os.path.normpath(file.parent / source.replace("\\", "/")))


def read_document(path: Path) -> Element:
    """The root of a map, a tileset or a template."""
    if path.exists() and not path.is_file():
        raise ValueError("it is not a file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_FILE_BYTES >> 20} MiB")
    data = path.read_bytes()
    first = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]  # past any byte order mark
    if not first:
        raise ValueError("it is empty")
    if first != b"{":
        return _parse_xml(data.lstrip())
    raw = json.loads(data)
    guess = "map" if "layers" in raw else "tileset" if "tilewidth" in raw else "JSON"
    return _element(raw.get("type", guess), raw)


def _parse_xml(data: bytes) -> Element:
    def on_doctype(name: str, system: str | None, public: str | None, declares: bool) -> None:
        if declares:  # old maps have a DOCTYPE, but with nothing in it
            raise ValueError("its DOCTYPE declares entities or the like, which are never expanded")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = on_doctype
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(data, True)
    return builder.close()


def _element(tag: str, raw: dict[str, Any]) -> Element:
    element = Element(tag)
    for key, value in raw.items():
        if key == "properties":
            element.append(_properties(value))
        elif key == "layers":
            tags = ("layer" if one["type"] == "tilelayer" else one["type"] for one in value)
            element.extend([*map(_element, tags, value)])
        elif key in _LISTS:
            holder, item = _LISTS[key]
            if isinstance(value, dict):  # tiles by id, before Tiled 1.2
                value = [{"id": id, **tile} for id, tile in value.items()]
            parent = SubElement(element, holder) if holder else element
            parent.extend([_element(item, one) for one in value])
        elif key == "image":
            given = {name: str(raw[own]) for own, name in _IMAGE_KEYS.items() if own in raw}
            SubElement(element, "image", given, source=value)
        elif key in ("data", "chunks"):
            element.append(_data(raw))
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join(f"{at['x']},{at['y']}" for at in value))
        elif key in ("ellipse", "point"):
            element.extend([Element(key)] if value else [])
        elif key == tag == "text":
            element.text = value
        elif isinstance(value, dict):
            element.append(_element(key, value))
        elif value is not None:
            element.set(key, _text(value))
    return element


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def _data(layer: dict[str, Any]) -> Element:
    data = Element("data", encoding=layer.get("encoding", "csv"))
    data.set("compression", layer.get("compression", ""))
    data.text = _text(layer.get("data", ""))
    for chunk in layer.get("chunks", ()):
        place = {key: str(chunk[key]) for key in ("x", "y", "width", "height")}
        SubElement(data, "chunk", place).text = _text(chunk["data"])
    return data


def _properties(raw: list[dict[str, Any]] | dict[str, Any]) -> Element:
    if isinstance(raw, dict):  # a class's members, and all properties before Tiled 1.2
        raw = [{"name": name, "value": value} for name, value in raw.items()]
    properties = Element("properties")
    for one in raw:
        value = one.get("value", "")
        kind = one.get("type") or _PROPERTY_TYPES.get(type(value), "string")
        element = SubElement(properties, "property", name=one["name"], type=kind)
        if isinstance(value, dict):
            element.append(_properties(value))
        else:
            element.set("value", value if isinstance(value, str) else json.dumps(value))
    return properties
