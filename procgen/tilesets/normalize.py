"""Rewriting what any version of Tiled saves into the one form that pytiled_parser can read."""

from __future__ import annotations

import base64
import sys
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

import numpy as np

MAX_CELLS = 2**22  # in all the layers of a map
LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")

# What a file may leave out, and pytiled_parser insists on.
_DEFAULTS = {
    "image": {"width": "0", "height": "0"},
    "object": {"id": "0", "x": "0", "y": "0"},
    "tileoffset": {"x": "0", "y": "0"},
    "tileset": {"name": "", "tilecount": "0", "columns": "0"},
    "transformations": dict.fromkeys(("hflip", "vflip", "rotate", "preferuntransformed"), "0"),
    "wangcolor": {"name": "", "color": "#808080", "tile": "-1", "probability": "1"},
    "wangset": {"name": "", "tile": "-1", "type": "mixed"},
}
# And those that it needs both of, or neither.
_PAIRS = {
    "object": ("width", "height"),
    **dict.fromkeys(LAYER_TAGS, ("offsetx", "offsety")),
}
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def fill_defaults(root: Element) -> None:
    """Write out what was left to its default, and give each property one plain value."""
    for element in root.iter():
        element.attrib = _DEFAULTS.get(element.tag, {}) | element.attrib
        if element.attrib.keys() & (pair := _PAIRS.get(element.tag, ())):
            element.attrib = dict.fromkeys(pair, "0") | element.attrib
        if element.tag == "properties":
            element[:] = list(_plain_properties(element))
        elif element.tag in ("map", "group"):
            element[:] = [one for one in element if not _is_blank_image_layer(one)]


def _is_blank_image_layer(layer: Element) -> bool:
    return layer.tag == "imagelayer" and not any(one.get("source") for one in layer.iter("image"))


def _plain_properties(properties: Element, prefix: str = "") -> Iterator[Element]:
    """A class's members become properties with names such as ``stats.health``."""
    for one in properties.findall("property"):
        one.set("name", prefix + one.attrib["name"])
        if one.get("type") == "class":
            for members in one.findall("properties"):
                yield from _plain_properties(members, f"{one.get('name')}.")
            continue
        one.set("value", one.get("value", one.text or ""))
        if not one.get("value"):  # a color or a file that is not set
            one.set("type", "string")
        elif one.get("type") == "object":
            one.set("type", "int")
        yield one


def upgrade_terrains(tileset: Element) -> None:
    """Turn the terrains and Wang sets of Tiled before 1.5 into today's Wang sets."""
    for wang_set in tileset.findall("wangsets/wangset"):
        edges, corners = wang_set.findall("wangedgecolor"), wang_set.findall("wangcornercolor")
        if edges or corners:
            _upgrade_wang_set(wang_set, edges, corners)
    if terrains := tileset.findall("terraintypes/terrain"):
        sets = tileset.find("wangsets")
        sets = SubElement(tileset, "wangsets") if sets is None else sets
        wang_set = SubElement(sets, "wangset", name="Terrains", type="corner")
        for terrain in terrains:
            SubElement(wang_set, "wangcolor", terrain.attrib)
        for tile in tileset.findall("tile[@terrain]"):
            nw, ne, sw, se = (int(n or -1) + 1 for n in tile.attrib["terrain"].split(","))
            wang_id = f"0,{ne},0,{se},0,{sw},0,{nw}"
            SubElement(wang_set, "wangtile", tileid=tile.attrib["id"], wangid=wang_id)


def _upgrade_wang_set(wang_set: Element, edges: list[Element], corners: list[Element]) -> None:
    wang_set.set("type", "mixed" if edges and corners else "edge" if edges else "corner")
    wang_set.extend([Element("wangcolor", color.attrib) for color in edges + corners])
    for tile in wang_set.findall("wangtile"):
        if any(tile.get(flip) in ("1", "true") for flip in ("hflip", "vflip", "dflip")):
            wang_set.remove(tile)  # as Tiled does: only a whole tileset can allow flips now
            continue
        text = tile.attrib["wangid"]
        if "," in text:
            colors = [int(color) for color in text.split(",")]
        else:  # four bits each
            colors = [int(text, 16) >> 4 * place & 15 for place in range(8)]
        colors[1::2] = [color and color + len(edges) for color in colors[1::2]]
        tile.set("wangid", ",".join(map(str, colors)))


def decode_layers(root: Element) -> None:
    """Turn every tile layer into CSV of the right length, unpacking no more than that."""
    left = MAX_CELLS
    for layer in root.iter("layer"):
        layer.attrib = {key: root.get(key, "0") for key in ("width", "height")} | layer.attrib
        name = f"the layer '{layer.get('name', '')}'"
        for data in layer.findall("data"):
            chunks = data.findall("chunk")
            if not chunks and root.get("infinite") == "1":  # nothing has been painted on it
                layer.remove(data)
                continue
            for part, sized in [(chunk, chunk) for chunk in chunks] or [(data, layer)]:
                width, height = int(sized.attrib["width"]), int(sized.attrib["height"])
                if min(width, height) < 1:
                    raise ValueError(f"{name} is {width}×{height} tiles")
                if (left := left - width * height) < 0:
                    raise ValueError(f"its layers are over the limit of {MAX_CELLS:,} tiles in all")
                try:
                    part.text = _csv(part, data, width * height)
                except (ValueError, OverflowError) as error:
                    raise ValueError(f"{name} is damaged: {error}") from None
            data.attrib = {"encoding": "csv"}


def _csv(part: Element, data: Element, count: int) -> str:
    match data.get("encoding"):
        case "base64":
            packed = base64.b64decode(part.text or "")
            unpacked = _decompress(packed, data.get("compression", ""), 4 * (count + 1))
            gids = np.frombuffer(unpacked, "<u4", len(unpacked) // 4)
        case "csv":
            gids = np.array((part.text or "").replace(",", " ").split(), np.uint32)
        case None:
            gids = np.array([tile.get("gid", "0") for tile in part.findall("tile")], np.uint32)
        case other:
            raise ValueError(f"'{other}' is not an encoding")
    if len(gids) != count:
        raise ValueError(f"it holds too {'few' if len(gids) < count else 'many'} tiles")
    return ",".join(map(str, gids.tolist()))


def _decompress(packed: bytes, method: str, most: int) -> bytes:
    if method == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        try:
            return bytes(zstd.ZstdDecompressor().decompress(packed, most))
        except zstd.ZstdError as error:
            raise ValueError(error) from None
    if method in ("zlib", "gzip"):
        try:
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        except zlib.error as error:
            raise ValueError(error) from None
    if method:
        raise ValueError(f"'{method}' is not a kind of compression")
    return packed
