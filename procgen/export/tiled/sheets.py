"""The tilesets of an exported map: its own, and copies of the user's."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from PIL import Image

from procgen.art.tiling.layer import scaled
from procgen.export.tiled.document import Json, layer, properties, tiled_object
from procgen.tilesets import TerrainSet, Tileset, WangId

if TYPE_CHECKING:
    import pytiled_parser

COLUMNS = 8

Frames = Sequence[tuple[Image.Image, int]]
"""A tile's pictures, each with its time in milliseconds."""


class Sheet:
    """A tileset: pictures of one size, and what Tiled knows of each.

    Attributes:
        keys: More of the tileset's JSON.
    """

    def __init__(self, name: str, size: tuple[int, int], columns: int | None = None) -> None:
        self.name, (self.width, self.height), self._columns = name, size, columns
        self.images: list[Image.Image] = []
        self.tiles: dict[int, Json] = {}
        self.keys: Json = {}

    def add(self, image: Image.Image, **keys: Any) -> int:
        """Add a picture, and return its id."""
        if keys:
            self.tiles[len(self.images)] = keys
        self.images.append(image)
        return len(self.images) - 1

    def animate(self, id: int, frames: Frames) -> None:
        """Give a tile frames, if it has several. Its own picture is the first."""
        if len(frames) > 1:
            ids = [id, *(self.add(image) for image, _ in frames[1:])]
            timed = zip(ids, (time for _, time in frames), strict=True)
            self.tiles.setdefault(id, {})["animation"] = _animation(timed)

    @property
    def columns(self) -> int:
        """Unless they were given: as many as leave no place empty, which Tiled would count."""
        return self._columns or max(n for n in range(1, COLUMNS + 1) if not len(self.images) % n)

    @property
    def count(self) -> int:
        """How many places it has."""
        return max(-(-len(self.images) // self.columns), 1) * self.columns

    def png(self) -> bytes:
        """Its image file."""
        columns, buffer = self.columns, io.BytesIO()
        image = Image.new("RGBA", (columns * self.width, self.count // columns * self.height))
        for id, picture in enumerate(self.images):
            image.paste(picture, (id % columns * self.width, id // columns * self.height))
        image.save(buffer, "PNG")
        return buffer.getvalue()

    def tileset(self, first_gid: int, file: str) -> Json:
        """Its JSON."""
        return {
            "name": self.name, "firstgid": first_gid, "tilecount": self.count, "image": file,
            "imagewidth": self.columns * self.width, "columns": self.columns, "margin": 0,
            "imageheight": self.count // self.columns * self.height, "spacing": 0,
            "tilewidth": self.width, "tileheight": self.height,
            "tiles": [{"id": id, **keys} for id, keys in sorted(self.tiles.items())], **self.keys,
        }  # fmt: skip


def collisions(*shapes: Json) -> Json:
    """A tile's hit boxes."""
    objects = [tiled_object(number, **shape) for number, shape in enumerate(shapes, 1)]
    return {**layer(1, "", "objectgroup"), "draworder": "index", "objects": objects}


def places_in(tileset: Tileset) -> int:
    """One more than its highest id."""
    return max(tileset.collection, default=tileset.count - 1) + 1


def copy_of(tileset: Tileset, side: int) -> Sheet:
    """The user's tileset with the same ids, at the map's size of tile and with no gaps."""
    sheet, parsed = Sheet(tileset.name, (side, side), tileset.columns or COLUMNS), tileset.parsed
    notes, blank = (parsed and parsed.tiles) or {}, Image.new("RGBA", (side, side))
    zoom = side / tileset.tile_size[0], side / tileset.tile_size[1]
    for id in range(places_in(tileset)):
        keys = _notes(notes[id], zoom) if id in notes else {}
        keys |= {"probability": tileset.weights[id]} if id in tileset.weights else {}
        if id in tileset.animations:  # Tiled stops at a frame of no time, and arcade refuses it
            keys["animation"] = _animation((n, time or 1000) for n, time in tileset.animations[id])
        sheet.add(scaled(tileset.picture(id), side) if id in tileset else blank, **keys)
    sheet.keys["wangsets"] = sets = []
    for index, one in enumerate(tileset.sets):
        marks = {t.id: w for w, t in one.tiles if t.tileset and t.id is not None and not t.flips}
        if parsed and parsed.wang_sets:  # which has the tiles that are never picked too
            own = parsed.wang_sets[index]
            marks = {id: tuple(t.wang_id) for id, t in own.wang_tiles.items() if id in tileset}
            sets.append(wang_set(one, marks, [color.probability for color in own.wang_colors]))
        elif marks:
            sets.append(wang_set(one, marks))
    if allowed := parsed and parsed.transformations:
        sheet.keys["transformations"] = {
            "hflip": allowed.hflip, "vflip": allowed.vflip, "rotate": allowed.rotate,
            "preferuntransformed": allowed.prefer_untransformed,
        }  # fmt: skip
    return sheet


def wang_set(one: TerrainSet, marks: Mapping[int, WangId], chances: Sequence[float] = ()) -> Json:
    """A set's JSON, given the Wang id of each tile."""
    colors = [
        {"name": name, "color": "#" + bytes(color).hex(), "tile": -1, "probability": chance}
        for name, color, chance in zip(
            one.terrains, one.colors, chances or [1.0] * len(one.colors), strict=True
        )
    ]
    tiles = [{"tileid": id, "wangid": list(wang_id)} for id, wang_id in sorted(marks.items())]
    return {"name": one.name, "type": one.kind, "tile": -1, "colors": colors, "wangtiles": tiles}


def _animation(frames: Iterable[tuple[int, int]]) -> list[Json]:
    return [{"tileid": id, "duration": time} for id, time in frames]


def _notes(tile: pytiled_parser.Tile, zoom: tuple[float, float]) -> Json:
    """The class, the properties and the collision shapes that the user gave a tile."""
    from pytiled_parser import Color, ObjectLayer
    from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, Rectangle

    keys: Json = {"type": tile.class_} if tile.class_ else {}
    for name, value in (tile.properties or {}).items():
        if isinstance(value, Color):
            text = "#" + bytes([value.alpha, *value[:3]]).hex()
            made = [{"name": name, "type": "color", "value": text}]
        else:
            made = properties({name: value if isinstance(value, int | float) else str(value)})
        keys.setdefault("properties", []).extend(made)

    def place(x: float, y: float) -> Json:
        return {"x": x * zoom[0], "y": y * zoom[1]}

    shapes = []
    for one in tile.objects.tiled_objects if isinstance(tile.objects, ObjectLayer) else ():
        shape = {**place(*one.coordinates), "name": one.name or "", "rotation": one.rotation}
        shape |= {"width": one.size.width * zoom[0], "height": one.size.height * zoom[1]}
        if isinstance(one, Polygon | Polyline):
            shapes.append({**shape, type(one).__name__.lower(): [place(*p) for p in one.points]})
        elif isinstance(one, Rectangle | Ellipse):
            shapes.append({**shape, "ellipse": True} if isinstance(one, Ellipse) else shape)
    return {**keys, "objectgroup": collisions(*shapes)} if shapes else keys
