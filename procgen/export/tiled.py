"""A map for the Tiled editor and ``arcade.load_tilemap``: a ``.tmj`` file and its pictures."""

import base64
import io
import itertools
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from procgen.art.picking import ObjectPictures
from procgen.config.model import Biome, Config, Floor
from procgen.export.files import replacing
from procgen.export.floors import floor_tile, shown_floors
from procgen.export.marks import scaled_art
from procgen.export.picture import check_scale
from procgen.export.workers import Arrays, Progress, checked_samples, gather, unwatched
from procgen.terrain import Feature, Objects
from procgen.terrain.area import Area, FloorIds
from procgen.terrain.objects import touching
from procgen.units import WORLD, BiomeIds, Ints, Rect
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
    config = world.config
    has_objects = objects and step == 1 and bool(config.objects)
    names = ["ground"] + ["floors"] * bool(config.floors) + ["objects"] * has_objects
    paths = {name: path.with_name(f"{path.stem}.{name}.png") for name in names}
    with replacing(*paths.values(), path) as files:
        # The objects just outside decide how a fence at the edge joins up.
        around = (rect.grown(1).overlap(WORLD) or rect) if step == 1 else rect
        grids, found = gather(world, around, step, _grids, progress)
        biomes, floors = (grids[name][rect.slices_in(around)] for name in ("biomes", "floors"))
        level = _Map(rect, tile)
        _add_ground(level, config, biomes, floors)
        if has_objects:
            _add_objects(level, world, found)
        if features := world.features(*rect) if step == 1 else []:
            level.add_objects("features", "index", [_shape(one, rect, tile) for one in features])
        tilesets = []
        for (name, sheet), file in zip(level.sheets.items(), files, strict=False):
            file.write(sheet.png())
            tilesets.append(sheet.tileset(name, paths[name].name))
        place = {"seed": str(world.seed), "x": rect.x, "y": rect.y, "step": step}
        place |= {"level": world.level_name} if len(world.levels) > 1 else {}
        document = {
            "type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": False,
            "renderorder": "right-down", "width": rect.width, "height": rect.height,
            "tilewidth": tile, "tileheight": tile, "properties": _properties(place),
            "nextlayerid": len(level.layers) + 1, "nextobjectid": next(level.object_ids),
            "tilesets": tilesets, "layers": level.layers,
        }  # fmt: skip
        files[-1].write(json.dumps(document).encode())
    return [path, *paths.values()]


def _grids(area: Area) -> Arrays:
    return {"biomes": area.biomes, "floors": shown_floors(area)}


class _Tile(NamedTuple):
    """One picture of a tileset. Its hit box, if not all of it, is in pixels from the top left."""

    image: Image.Image
    properties: Json
    hit_box: tuple[float, float, float, float] | None = None


class _Sheet:
    """A tileset: pictures of one size, each with its properties."""

    def __init__(self, tiles: Sequence[_Tile], first_id: int) -> None:
        self.tiles, self.first_id = tiles, first_id
        self.width, self.height = tiles[0].image.size
        self._columns = min(len(tiles), SHEET_COLUMNS)
        # Tiled counts a sheet's tiles from its picture, so the last row must have no empty place.
        while len(tiles) % self._columns:
            self._columns -= 1
        rows = len(tiles) // self._columns
        self._image = Image.new("RGBA", (self._columns * self.width, rows * self.height))
        for index, tile in enumerate(tiles):
            row, column = divmod(index, self._columns)
            self._image.paste(tile.image, (column * self.width, row * self.height))

    def png(self) -> bytes:
        buffer = io.BytesIO()
        self._image.save(buffer, "PNG")
        return buffer.getvalue()

    def tileset(self, name: str, picture: str) -> Json:
        tiles = [
            {"id": index, "properties": _properties(tile.properties), **_collisions(tile)}
            for index, tile in enumerate(self.tiles)
        ]
        return {
            "name": name, "firstgid": self.first_id, "tilecount": len(tiles), "tiles": tiles,
            "image": picture, "imagewidth": self._image.width, "imageheight": self._image.height,
            "tilewidth": self.width, "tileheight": self.height, "columns": self._columns,
            "margin": 0, "spacing": 0,
        }  # fmt: skip


class _Map:
    """The tilesets and layers of a map, numbered as they are added."""

    def __init__(self, rect: Rect, tile: int) -> None:
        self.rect, self.tile = rect, tile
        self.sheets: dict[str, _Sheet] = {}
        self.layers: list[Json] = []
        self.object_ids = itertools.count(1)

    def add_sheet(self, name: str, tiles: Sequence[_Tile]) -> _Sheet:
        first_id = 1 + sum(len(sheet.tiles) for sheet in self.sheets.values())
        self.sheets[name] = _Sheet(tiles, first_id)
        return self.sheets[name]

    def add_grid(self, name: str, tiles: Sequence[_Tile], indexes: Ints) -> None:
        """A tileset, and a layer of indexes into it, with -1 for no tile."""
        ids = np.where(indexes < 0, 0, indexes + self.add_sheet(name, tiles).first_id)
        rows = ids[::-1].astype("<u4")  # Tiled's row 0 is the top
        self.layers.append({
            **_layer(len(self.layers) + 1, name, "tilelayer"), "encoding": "base64",
            "width": self.rect.width, "height": self.rect.height, "compression": "zlib",
            "data": base64.b64encode(zlib.compress(rows.tobytes())).decode(),
        })  # fmt: skip

    def add_objects(self, name: str, order: str, objects: Sequence[Json]) -> None:
        numbered = [_object(next(self.object_ids), **one) for one in objects]
        layer = _layer(len(self.layers) + 1, name, "objectgroup")
        self.layers.append({**layer, "draworder": order, "objects": numbered})


def _add_ground(level: _Map, config: Config, biomes: BiomeIds, floors: FloorIds) -> None:
    """Solid water has a second tile, which is not solid, for where a floor bridges it."""
    tiles = [_biome_tile(biome, level.tile) for biome in config.biomes]
    under_floors = np.arange(len(tiles))
    for index, biome in enumerate(config.biomes):
        if config.floors and biome.water and biome.solid:
            under_floors[index] = len(tiles)
            tiles.append(_biome_tile(replace(biome, solid=False), level.tile))
    level.add_grid("ground", tiles, np.where(floors, under_floors[biomes], biomes))
    if config.floors:
        tiles = [_floor_tile(floor, level.tile) for floor in config.floors]
        level.add_grid("floors", tiles, floors.astype(np.int64) - 1)


def _biome_tile(biome: Biome, side: int) -> _Tile:
    facts = {key: getattr(biome, key) for key in ("name", "water", "solid", "speed")}
    facts["depth"] = biome.depth if biome.water else 0.0
    return _Tile(Image.new("RGBA", (side, side), biome.color), {**biome.properties, **facts})


def _floor_tile(floor: Floor, side: int) -> _Tile:
    facts = {"name": floor.name, "speed": floor.speed}
    return _Tile(Image.fromarray(floor_tile(floor, side)[::-1]), {**floor.properties, **facts})


def _add_objects(level: _Map, world: World, found: Objects) -> None:
    """Tile objects from north to south, the order to draw them in, each by its lower left."""
    (x, y, _, height), side, rules = level.rect, level.tile, world.config.objects
    pictures = ObjectPictures(world.config)
    records = list(touching(world.config, found, level.rect))[::-1]
    numbers = dict(zip(found, pictures.pick(found).tolist(), strict=True))
    seen = sorted({numbers[record] for record in records})
    pieces = {n: pictures.first_variant(n) for n in seen}
    # Each rule's plain picture comes first, so that its id is the same in every map.
    used = list(dict.fromkeys([*map(pictures.plain, range(len(rules))), *pieces.values()]))
    sheet = level.add_sheet("objects", _object_tiles(pictures, used, side))
    ids = {number: sheet.first_id + used.index(piece) for number, piece in pieces.items()}
    layers: dict[bool, list[Json]] = {True: [], False: []}
    for record in records:
        placed = {
            "gid": ids[numbers[record]], "name": record.name,
            "x": (record.x - x + 0.5) * side - sheet.width / 2, "width": sheet.width,
            "y": (y + height - record.y - 0.5) * side + sheet.height / 2, "height": sheet.height,
        }  # fmt: skip
        if state := world.state_of(record):
            placed["properties"] = _properties(state)
        layers[pictures.piece(numbers[record]).rule.flat].append(placed)
    if any(rule.flat for rule in rules):
        level.add_objects("flat_objects", "topdown", layers[True])
    level.add_objects("objects", "topdown", layers[False])


def _object_tiles(pictures: ObjectPictures, pieces: Sequence[int], side: int) -> list[_Tile]:
    """Each picture with its foot at the center, so that a sprite's position is on its tile.

    Its hit box is its footprint, so that a walker passes behind a tree's crown.
    """
    arts = [scaled_art(pictures, piece, side)[:2] for piece in pieces]
    across = max(max(x, image.width - x) for image, (x, _) in arts)
    down = max(max(y, image.height - y) for image, (_, y) in arts)
    tiles = []
    for piece, (image, (x, y)) in zip(pieces, arts, strict=True):
        rule = pictures.piece(piece).rule
        width, height = rule.footprint[0] * side, rule.footprint[1] * side
        hit_box = across - side / 2, down + side / 2 - height, width, height
        facts = {"name": rule.name, "solid": rule.solid, "blocks_sight": rule.stops_sight}
        picture = image.crop((x - across, y - down, x + across, y + down))
        tiles.append(_Tile(picture, {**rule.properties, **facts}, hit_box))
    return tiles


def _collisions(tile: _Tile) -> Json:
    if tile.hit_box is None:
        return {}
    box = _object(1, **dict(zip(("x", "y", "width", "height"), tile.hit_box, strict=True)))
    return {"objectgroup": {**_layer(1, "", "objectgroup"), "draworder": "index", "objects": [box]}}


def _object(number: int, **keys: Any) -> Json:
    return {"id": number, "name": "", "type": "", "rotation": 0, "visible": True, **keys}


def _shape(feature: Feature, rect: Rect, tile: int) -> Json:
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
        "name": feature.name, "type": feature.kind,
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
