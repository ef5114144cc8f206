"""Tiled's tilesets and maps, in XML or JSON.

pytiled_parser would open the files that a map refers to with no limits, and unpack any amount.
So every file is opened here, and it is handed elements that refer to nothing else.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from procgen.lru import LruCache
from procgen.tilesets.documents import beside, blaming, read_document
from procgen.tilesets.images import Stamp, resolve_path, shared_image, stamp_of
from procgen.tilesets.miscuts import note_miscuts
from procgen.tilesets.model import Picture, Rgb, Tileset, tiles_along
from procgen.tilesets.normalize import LAYER_TAGS, decode_layers, fill_defaults, upgrade_terrains
from procgen.tilesets.wang import terrain_set

if TYPE_CHECKING:
    import pytiled_parser

MAX_TILESETS = 256  # in one map
MAX_FROM_TEMPLATES = 2**18  # elements that templates add to one file

OnFile = Callable[[Path], object]
"""Told of each file before it is opened, so that even a missing one can be watched."""

_SHAPES = {"ellipse", "point", "polygon", "polyline", "text"}

_kept: LruCache[Path, tuple[dict[Path, Stamp], dict[int, Tileset]]] = LruCache(MAX_TILESETS)


def read_tilesets(path: str | Path, on_file: OnFile = id) -> dict[int, Tileset]:
    """The tilesets of a map by first gid, or the one in a .tsx or .tsj under 1."""
    return _tilesets(resolve_path(path).absolute(), on_file, ("tileset", "map"))


def read_tileset(path: str | Path, name: str | None = None, on_file: OnFile = id) -> Tileset:
    """The tileset in a .tsx or .tsj, or in a map. A map with several needs the name of one."""
    tilesets = list(read_tilesets(path, on_file).values())
    named = [tileset for tileset in tilesets if name in (None, tileset.name)]
    if len(named) == 1 or (named and name is not None):
        return named[0]
    if not tilesets:
        raise ValueError(f"the map '{path}' has no tileset")
    names = ", ".join(f"'{tileset.name}'" for tileset in tilesets)
    raise ValueError(f"'{path}' holds the tilesets {names}. Give the `name` of one")


def read_map(
    path: str | Path, on_file: OnFile = id
) -> tuple[pytiled_parser.TiledMap, dict[int, Tileset]]:
    """An orthogonal map, and its tilesets by first gid.

    Its objects have what their templates give them, and its layers' data has the right size.
    """
    from pytiled_parser import OrderedPair, Size, TiledMap
    from pytiled_parser.parsers.tmx import layer, properties

    file = resolve_path(path).absolute()
    on_file(file)
    with blaming(file):
        root = _root(file, ("map",))
        tilesets = dict(read_tilesets(file, on_file))
        _apply_templates(root, file, tilesets, on_file)
        fill_defaults(root)
        decode_layers(root)
        for image in root.iterfind(".//imagelayer/image"):
            image.set("source", source := str(_image_path(image, file, on_file)))
            shared_image(source)
        own = root.find("properties")
        return TiledMap(
            map_file=file,
            infinite=root.get("infinite") == "1",
            layers=[layer.parse(one, "utf-8") for one in root if one.tag in LAYER_TAGS],
            map_size=Size(int(root.attrib["width"]), int(root.attrib["height"])),
            next_layer_id=None,
            next_object_id=0,
            orientation="orthogonal",
            render_order=root.get("renderorder", "right-down"),
            tiled_version=root.get("tiledversion", ""),
            tile_size=Size(*_tile_size(root)),
            tilesets={gid: one.parsed for gid, one in tilesets.items() if one.parsed},
            version=root.get("version", ""),
            parallax_origin=OrderedPair(0, 0),
            properties=None if own is None else properties.parse(own),
        ), tilesets


def _root(file: Path, kinds: tuple[str, ...]) -> Element:
    root = read_document(file)
    if root.tag not in kinds:
        raise ValueError(f"it is not a Tiled {' or '.join(kinds)}")
    for element in (root, *root.findall("grid")):
        if (orientation := element.get("orientation", "orthogonal")) != "orthogonal":
            shape = "staggered isometric" if orientation == "staggered" else orientation
            raise ValueError(f"it is {shape}, and only orthogonal {root.tag}s can be used")
    return root


def _tilesets(file: Path, on_file: OnFile, kinds: tuple[str, ...]) -> dict[int, Tileset]:
    stamps, tilesets = _kept.get(file) or ({}, {})
    is_usable = "map" in kinds or [one.path for one in tilesets.values()] == [str(file)]
    if stamps and is_usable and all(stamp_of(path) == stamp for path, stamp in stamps.items()):
        for path in stamps:
            on_file(path)
        return tilesets
    stamps, tilesets = {}, {}

    def note(path: Path) -> None:
        on_file(path)
        stamps.setdefault(path, stamp_of(path))

    note(file)
    with blaming(file):
        root = _root(file, kinds)
        elements = [root] if root.tag == "tileset" else root.findall("tileset")
        if len(elements) > MAX_TILESETS:
            raise ValueError(f"it is over the limit of {MAX_TILESETS} tilesets")
        for element in elements:
            gid = 1 if element is root else int(element.attrib["firstgid"])
            is_inside = element is root or "source" not in element.attrib
            tilesets[gid] = (_tileset if is_inside else _external)(element, file, note)
    _kept[file] = stamps, tilesets
    return tilesets


def _external(element: Element, file: Path, on_file: OnFile) -> Tileset:
    (tileset,) = _tilesets(beside(file, element.attrib["source"]), on_file, ("tileset",)).values()
    return tileset


def _tileset(element: Element, file: Path, on_file: OnFile) -> Tileset:
    from pytiled_parser.parsers.tmx.tileset import parse

    _apply_templates(element, file, None, on_file)
    upgrade_terrains(element)
    fill_defaults(element)
    for image in element.iter("image"):
        image.set("source", str(_image_path(image, file, on_file)))
    parsed = parse(element, 1, "utf-8")
    tileset = Tileset(parsed.name or file.stem, _tile_size(element), path=str(file), parsed=parsed)
    if parsed.tile_offset:
        tileset.offset = int(parsed.tile_offset.x), int(parsed.tile_offset.y)
    if (sheet := element.find("image")) is not None:
        tileset.color_key = _color_key(sheet)
        _measure_sheet(tileset, parsed)
    else:
        _collect(tileset, element.findall("tile[image]"))
    tileset.weights = {  # pytiled_parser does not read these
        int(tile.attrib["id"]): float(tile.attrib["probability"])
        for tile in element.findall("tile[@probability]")
    }
    if not all(0 <= weight < math.inf for weight in tileset.weights.values()):
        raise ValueError("a tile's probability must be a number, 0 or more")
    _animate(tileset, parsed)
    wang_sets = parsed.wang_sets or ()
    for id in (id for one in wang_sets for id in one.wang_tiles if id in tileset.unreadable):
        raise ValueError(tileset.unreadable[id])
    tileset.sets = tuple(terrain_set(tileset, one, parsed.transformations) for one in wang_sets)
    if gone := sorted({id for one in wang_sets for id in one.wang_tiles if id not in tileset}):
        lost = f"{len(gone)} tiles of its terrains, from tile {gone[0]} on, have no picture"
        tileset.faults += (f"{lost}, and are not used",)
    if tileset.image:
        note_miscuts(tileset, tileset.image)
    return tileset


def _tile_size(element: Element) -> tuple[int, int]:
    width, height = int(element.attrib["tilewidth"]), int(element.attrib["tileheight"])
    if min(width, height) < 1 and (element.tag == "map" or element.find("image") is not None):
        raise ValueError(f"its tiles are {width}×{height} pixels")
    return width, height


def _image_path(image: Element, file: Path, on_file: OnFile) -> Path:
    if not image.get("source"):
        raise ValueError("it holds an image within it. Save that as a file, and refer to it")
    on_file(path := beside(file, image.attrib["source"]))
    return path


def _color_key(image: Element) -> Rgb | None:
    from pytiled_parser.util import parse_color

    return parse_color(image.attrib["trans"])[:3] if image.get("trans") else None


def _measure_sheet(tileset: Tileset, parsed: pytiled_parser.Tileset) -> None:
    tileset.image, gaps = str(parsed.image), (parsed.margin, parsed.spacing)
    if min(gaps) < 0:
        raise ValueError("its margin and spacing must be 0 or more")
    tileset.margin, tileset.spacing = gaps
    (width, height), size = tileset.tile_size, shared_image(tileset.image).size
    columns, rows = tiles_along(size[0], width, *gaps), tiles_along(size[1], height, *gaps)
    if not columns * rows:
        real = f"'{tileset.image}' is {size[0]}×{size[1]} pixels"
        raise ValueError(f"its image {real}, which is less than one tile of {width}×{height}")
    declared = parsed.image_width or size[0], parsed.image_height or size[1]
    before = tiles_along(declared[0], width, *gaps)
    if before != columns and before == parsed.columns > 0:
        # The tiles were numbered before the canvas was resized. Tiled offers to renumber them so.
        columns = before
        resized = (
            f"its image is {size[0]}×{size[1]} pixels, but was {declared[0]}×{declared[1]} when "
            f"it was saved. Its tiles are still numbered {columns} to a row. Open it in Tiled, and "
            "save it",
        )
        if size[0] > declared[0] and size[1] == declared[1]:
            tileset.warnings += resized
        else:  # it was cropped, or it may have been scaled
            tileset.faults += resized
    elif parsed.columns not in (0, columns):
        cut = f"tiles of {width}×{height} pixels make {columns}"
        fix = "In Tiled, check its tile size, margin and spacing, and save it"
        tileset.faults += (f"it says that it has {parsed.columns} columns, but {cut}. {fix}",)
    tileset.columns, tileset.count = columns, columns * rows


def _collect(tileset: Tileset, tiles: list[Element]) -> None:
    """A collection often outlives some of its images. That matters only to what uses them."""
    pictures, unreadable = {}, {}
    for tile in tiles:
        try:
            pictures[int(tile.attrib["id"])] = _own_picture(tile)
        except ValueError as error:
            unreadable[int(tile.attrib["id"])] = str(error)
    if unreadable and not pictures:
        raise ValueError(next(iter(unreadable.values())))
    tileset.collection, tileset.unreadable, tileset.count = pictures, unreadable, len(tiles)
    tileset.warnings += tuple(f"tile {id} is lost: {why}" for id, why in unreadable.items())[:3]


def _own_picture(tile: Element) -> Picture:
    """A tile of a collection, which may show only a rectangle of its image."""
    (image, *_) = tile.findall("image")
    source = image.attrib["source"]
    size = shared_image(source).size
    left, top = int(tile.get("x", 0)), int(tile.get("y", 0))
    width = min(int(tile.get("width", size[0])), size[0] - left)
    height = min(int(tile.get("height", size[1])), size[1] - top)
    if min(left, top) < 0 or min(width, height) < 1:
        raise ValueError(f"the rectangle of tile {tile.get('id')} is not within '{source}'")
    box = None if (width, height) == size else (left, top, width, height)
    return Picture(source, box, _color_key(image))


def _animate(tileset: Tileset, parsed: pytiled_parser.Tileset) -> None:
    animations = {}
    for id, tile in (parsed.tiles or {}).items():
        frames = tuple((frame.tile_id, frame.duration) for frame in tile.animation or ())
        if gone := [shown for shown, _ in frames if shown not in tileset]:
            lost = f"the animation of tile {id} shows tile {gone[0]}, which has no picture"
            tileset.faults += (f"{lost}, so it stands still",)
        elif frames:
            timed = tuple(frame for frame in frames if frame[1] > 0)
            animations[id] = timed if len(timed) > 1 else (((timed or frames)[0][0], 0),)
    tileset.animations = animations


def _apply_templates(
    root: Element, file: Path, tilesets: dict[int, Tileset] | None, on_file: OnFile
) -> None:
    """Give each object what its template has. The template's tileset is added if need be."""
    templates: dict[Path, Element] = {}
    added = 0
    for instance in root.findall(".//object[@template]"):
        path = beside(file, instance.attrib.pop("template"))
        if path not in templates:
            templates[path] = _template(path, tilesets, on_file)
        if (added := added + sum(1 for _ in templates[path].iter())) > MAX_FROM_TEMPLATES:
            raise ValueError(f"its templates add over {MAX_FROM_TEMPLATES:,} elements, the limit")
        template = deepcopy(templates[path])
        instance.attrib = template.attrib | instance.attrib
        own = instance.find("properties")
        own = SubElement(instance, "properties") if own is None else own
        own[:0] = template.findall("properties/property")  # of two with one name, the later wins
        if not any(child.tag in _SHAPES for child in instance):
            instance.extend([child for child in template if child.tag in _SHAPES])


def _template(file: Path, tilesets: dict[int, Tileset] | None, on_file: OnFile) -> Element:
    """Its object, with the gid that its tile has in the map."""
    on_file(file)
    with blaming(file):
        root = _root(file, ("template",))
        template, source = root.find("object"), root.find("tileset")
        if template is None:
            raise ValueError("it holds no object")
        if source is not None and tilesets is not None and "gid" in template.attrib:
            tileset = _external(source, file, on_file)
            known = (gid for gid, one in tilesets.items() if one.path == tileset.path)
            ends = (
                gid + max([one.count, *one.collection, *one.unreadable]) + 1
                for gid, one in tilesets.items()
            )
            tilesets[first := next(known, max(ends, default=1))] = tileset
            gid = int(template.attrib["gid"]) - int(source.get("firstgid", 1))
            template.set("gid", str(gid + first))
        return template
