"""A map's JSON form, written as Tiled's XML."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from procgen.export.tiled.document import Json

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# pytmx keeps an object's properties beside its attributes, and refuses a map in which they clash.
_RESERVED = {
    "id", "name", "type", "x", "y", "width", "height", "rotation", "gid", "visible", "template",
    "parent", "properties", "closed", "points", "image", "opacity",
}  # fmt: skip
_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup"}


def tmx_bytes(document: Json) -> bytes:
    """The file's contents. A character that XML cannot hold becomes U+FFFD."""
    root = _element(None, "map", {**document, "tiledversion": document["version"]}, "type")
    for tileset in document["tilesets"]:
        _tileset(root, tileset)
    for layer in document["layers"]:
        _layer(root, layer)
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True))


def _element(parent: Element | None, tag: str, keys: Json, *skipped: str) -> Element:
    """With the plain values as its attributes, and its properties."""
    plain = {k: v for k, v in keys.items() if k not in skipped and not isinstance(v, list | dict)}
    attributes = {k: _text(int(v) if isinstance(v, bool) else v) for k, v in plain.items()}
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if keys.get("properties"):
        listed = SubElement(element, "properties")
        taken = _RESERVED | {one["name"] for one in keys["properties"]}
        for one in keys["properties"]:
            name = one["name"]
            while tag == "object" and one["name"] in _RESERVED and name in taken:
                name += "_"
            value = str(one["value"]).lower() if one["type"] == "bool" else one["value"]
            _element(listed, "property", {**one, "name": name, "value": value})
    return element


def _text(value: object) -> str:
    return _NOT_XML.sub("\ufffd", str(value))


def _tileset(root: Element, keys: Json) -> None:
    tileset = _element(root, "tileset", keys, "image", "imagewidth", "imageheight")
    if "transformations" in keys:
        _element(tileset, "transformations", keys["transformations"])
    size = {"width": keys["imagewidth"], "height": keys["imageheight"]}
    _element(tileset, "image", {"source": keys["image"], **size})
    for one in keys["tiles"]:
        tile = _element(tileset, "tile", one)
        if "objectgroup" in one:
            _layer(tile, one["objectgroup"])
        if "animation" in one:
            animation = SubElement(tile, "animation")
            for frame in one["animation"]:
                _element(animation, "frame", frame)
    if keys.get("wangsets"):
        sets = SubElement(tileset, "wangsets")
        for one in keys["wangsets"]:
            wang_set = _element(sets, "wangset", one)
            for color in one["colors"]:
                _element(wang_set, "wangcolor", color)
            for marked in one["wangtiles"]:
                wang_id = ",".join(map(str, marked["wangid"]))
                _element(wang_set, "wangtile", {**marked, "wangid": wang_id})


def _layer(parent: Element, keys: Json) -> None:
    storage = "encoding", "compression"
    layer = _element(parent, _TAGS[keys["type"]], keys, "type", "x", "y", "data", *storage)
    if "data" in keys:
        _element(layer, "data", {key: keys[key] for key in storage}).text = keys["data"]
    for one in keys.get("objects", ()):
        shape = _element(layer, "object", one, "point", "ellipse")
        for kind in {"point", "ellipse"} & one.keys():
            SubElement(shape, kind)
        for kind in {"polyline", "polygon"} & one.keys():
            SubElement(shape, kind, points=" ".join(f"{p['x']},{p['y']}" for p in one[kind]))
