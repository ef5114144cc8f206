"""A map for the Tiled editor and ``arcade.load_tilemap``: a ``.tmj`` file and its pictures."""

import base64
import io
import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from procgen.config.model import Biome, ObjectRule
from procgen.export.files import replacing
from procgen.export.marks import scaled_art
from procgen.export.picture import check_scale
from procgen.export.workers import Progress, checked_samples, gather, unwatched
from procgen.terrain import Feature, Objects
from procgen.units import BiomeIds, Rect
from procgen.world import World

MAX_SIDE = 1024  # tiles; arcade makes a Sprite of each
SHEET_COLUMNS = 8
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}

Json = dict[str, Any]


def write_tmj(
    world: World,
    rect: Rect,
    path: Path,
    *,
    step: int = 1,
    pixels_per_tile: int = 32,
    objects: bool = True,
    progress: Progress = unwatched,
) -> list[Path]:
    """Write the map, and its tilesets' pictures beside it. Returns every file written."""
    rect, step = checked_samples(rect, step, MAX_SIDE, "a Tiled map")
    tile = check_scale(pixels_per_tile)
    rules = world.config.objects if objects and step == 1 else ()
    sheets = {"ground": _Sheet(_ground_tiles(world.biomes, tile), first_id=1)}
    if rules:
        sheets["objects"] = _Sheet(_object_tiles(rules, tile), first_id=1 + len(world.biomes))
    pictures = [path.with_name(f"{path.stem}.{name}.png") for name in sheets]
    with replacing(*pictures, path) as files:
        grids, found = gather(world, rect, step, lambda area: {"biomes": area.biomes}, progress)
        layers = [_tile_layer(grids["biomes"])]
        if rules:
            layers.append(_object_layer(found, sheets["objects"], rect, tile))
        features = world.features(*rect) if step == 1 else []
        if features:
            shapes = [_shape(one, n, rect, tile) for n, one in enumerate(features, len(found) + 1)]
            layer = _layer(len(layers) + 1, "features", "objectgroup")
            layers.append({**layer, "draworder": "index", "objects": shapes})
        tilesets = []
        for (name, sheet), picture, file in zip(sheets.items(), pictures, files, strict=False):
            file.write(sheet.png())
            tilesets.append(sheet.tileset(name, picture.name, tile))
        place = {"seed": str(world.seed), "x": rect.x, "y": rect.y, "step": step}
        document = {
            "type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": False,
            "renderorder": "right-down", "width": rect.width, "height": rect.height,
            "tilewidth": tile, "tileheight": tile, "properties": _properties(place),
            "nextlayerid": len(layers) + 1, "nextobjectid": len(found) + len(features) + 1,
            "tilesets": tilesets, "layers": layers,
        }  # fmt: skip
        files[-1].write(json.dumps(document).encode())
    return [path, *pictures]


class _Sheet:
    """A tileset: pictures of one size, each with its properties."""

    def __init__(self, tiles: Sequence[tuple[Image.Image, Json]], first_id: int) -> None:
        self.first_id = first_id
        self.width, self.height = tiles[0][0].size
        self._properties = [properties for _, properties in tiles]
        self._columns = min(len(tiles), SHEET_COLUMNS)
        # Tiled counts a sheet's tiles from its picture, so the last row must have no empty place.
        while len(tiles) % self._columns:
            self._columns -= 1
        rows = len(tiles) // self._columns
        self._image = Image.new("RGBA", (self._columns * self.width, rows * self.height))
        for index, (image, _) in enumerate(tiles):
            row, column = divmod(index, self._columns)
            self._image.paste(image, (column * self.width, row * self.height))

    def _hit_box(self, tile: int) -> Json:
        """The tile that a picture stands on, so that a walker passes behind a tree's crown."""
        box = {
            "id": 1, "name": "", "type": "", "rotation": 0, "visible": True, "width": tile,
            "height": tile, "x": (self.width - tile) / 2, "y": (self.height - tile) / 2,
        }  # fmt: skip
        return {**_layer(1, "", "objectgroup"), "draworder": "index", "objects": [box]}

    def png(self) -> bytes:
        buffer = io.BytesIO()
        self._image.save(buffer, "PNG")
        return buffer.getvalue()

    def tileset(self, name: str, picture: str, tile: int) -> Json:
        tiles = [{"id": i, "properties": _properties(p)} for i, p in enumerate(self._properties)]
        if (self.width, self.height) != (tile, tile):
            tiles = [{**each, "objectgroup": self._hit_box(tile)} for each in tiles]
        return {
            "name": name, "firstgid": self.first_id, "tilecount": len(tiles), "tiles": tiles,
            "image": picture, "imagewidth": self._image.width, "imageheight": self._image.height,
            "tilewidth": self.width, "tileheight": self.height, "columns": self._columns,
            "margin": 0, "spacing": 0,
        }  # fmt: skip


def _ground_tiles(biomes: Sequence[Biome], tile: int) -> list[tuple[Image.Image, Json]]:
    tiles = []
    for biome in biomes:
        facts = {key: getattr(biome, key) for key in ("name", "water", "solid", "speed")}
        facts["depth"] = biome.depth if biome.water else 0.0
        tiles.append((Image.new("RGBA", (tile, tile), biome.color), {**biome.properties, **facts}))
    return tiles


def _object_tiles(rules: Sequence[ObjectRule], tile: int) -> list[tuple[Image.Image, Json]]:
    """Each picture with its foot at the center, so that a sprite's position is on its tile."""
    arts = [scaled_art(rule, tile, variant=0) for rule in rules]
    across = max(max(x, image.width - x) for image, (x, _) in arts)
    down = max(max(y, image.height - y) for image, (_, y) in arts)
    return [
        (
            image.crop((x - across, y - down, x + across, y + down)),
            {**rule.properties, "name": rule.name, "solid": rule.solid},
        )
        for rule, (image, (x, y)) in zip(rules, arts, strict=True)
    ]


def _tile_layer(biomes: BiomeIds) -> Json:
    ids = biomes[::-1].astype("<u4") + 1  # Tiled's row 0 is the top, and its id 0 is no tile
    return {
        **_layer(1, "ground", "tilelayer"), "width": ids.shape[1], "height": ids.shape[0],
        "encoding": "base64", "compression": "zlib",
        "data": base64.b64encode(zlib.compress(ids.tobytes())).decode(),
    }  # fmt: skip


def _object_layer(objects: Objects, sheet: _Sheet, rect: Rect, tile: int) -> Json:
    """Tile objects from north to south, the order to draw them in, each by its lower left."""
    lefts = (objects.x - rect.x + 0.5) * tile - sheet.width / 2
    bottoms = (rect.top - objects.y - 0.5) * tile + sheet.height / 2
    rows = list(zip(objects.kinds.tolist(), lefts.tolist(), bottoms.tolist(), strict=True))
    placed = [
        {
            "id": number, "gid": sheet.first_id + kind, "name": objects.names[kind], "type": "",
            "x": left, "y": bottom, "width": sheet.width, "height": sheet.height,
            "rotation": 0, "visible": True,
        }
        for number, (kind, left, bottom) in enumerate(reversed(rows), 1)
    ]  # fmt: skip
    return {**_layer(2, "objects", "objectgroup"), "draworder": "topdown", "objects": placed}


def _shape(feature: Feature, number: int, rect: Rect, tile: int) -> Json:
    """A feature as a line along its path, or else as a rectangle, or else as a point."""
    x, y, width, height = feature.rect or (feature.x + 0.5, feature.y + 0.5, 0, 0)
    shape: Json = {} if feature.rect else {"point": True}
    if feature.path:
        x, y, width, height = feature.x, feature.y, 0, 0
        middle = 0.5 * isinstance(feature.path[0][0], int)
        points = (np.array(feature.path) + middle - (x, y)) * (tile, -tile)
        shape = {"polyline": [{"x": across, "y": down} for across, down in points.tolist()]}
    data = feature.data if isinstance(feature.data, dict) else {"data": feature.data}
    facts = {
        key: value for key, value in {**data, "title": feature.title}.items() if value is not None
    }
    return {
        "id": number, "name": feature.name, "type": feature.kind, "rotation": 0, "visible": True,
        "x": (x - rect.x) * tile, "y": (rect.top - y - height) * tile,
        "width": width * tile, "height": height * tile, "properties": _properties(facts), **shape,
    }  # fmt: skip


def _layer(number: int, name: str, kind: str) -> Json:
    return {"id": number, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": True}


def _properties(values: Mapping[str, Any]) -> list[Json]:
    """Tiled has no lists, mappings or 64-bit integers: these go as JSON text, and as floats."""
    properties = []
    for name, value in values.items():
        if type(value) is int and abs(value) >= 2**31:
            value = float(value) if abs(value) <= 2**53 else str(value)
        elif type(value) not in PROPERTY_TYPES:
            value = json.dumps(value, default=dict)
        properties.append({"name": name, "type": PROPERTY_TYPES[type(value)], "value": value})
    return properties
