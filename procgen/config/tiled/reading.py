"""Resolves a Tiled map into `Contents`. Points are as in `shapes`, from the layout's southwest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pytiled_parser as tiled

from procgen.config.keys import ImagePath
from procgen.config.tiled import shapes
from procgen.config.tiled.contents import (
    BLOCKS_SIGHT,
    COVERED,
    FARTHEST,
    FLOORED,
    INDOORS,
    MAX_LAYERS,
    ROOFED,
    SOLID,
    Contents,
    Frame,
    Level,
    Marker,
    Placement,
    Source,
    TiledLayout,
)
from procgen.config.tiled.conventions import Traits
from procgen.config.tiled.enclosure import indoors, with_surroundings
from procgen.config.tiled.layers import Layer, bounds, flattened, plain
from procgen.config.tiled.shapes import SQUARE, Points, clockwise, stretched
from procgen.tilesets import (
    FLIP_DIAGONAL,
    Picture,
    Tile,
    Tileset,
    read_map,
)
from procgen.tilesets.documents import blaming
from procgen.tilesets.model import FLIP_SHIFT
from procgen.units import Ints, Rect

K = TypeVar("K", bound=Hashable)

MAX_OBJECTS = 4096
_ID_MASK = 2**28 - 1  # of a gid
_MAX_PICTURE_SIDE = 8192  # pixels, as it is drawn
_UNDER = COVERED | FLOORED, COVERED, COVERED, COVERED | ROOFED  # by `Level`
_NUDGE = 1 / 512  # tiles
_NO_NOTES = tiled.Tile(id=0)
_MAX_TILE_SIDE = 1024  # pixels
_ANY_TILE = Rect.around(0, 0, _MAX_PICTURE_SIDE)


def read_layout(path: Path, on_file: Callable[[Path], object]) -> TiledLayout:
    """The layout in a map's file. ``on_file`` is told of each file that it takes.

    Raises:
        ValueError: It cannot be read or used. The message names the file and the cause.
    """
    tiled_map, tilesets = read_map(path, on_file)
    with blaming(path):
        reader = _Reader(tiled_map, tilesets)
        packed = reader.contents().packed()
    images, files = tuple(map(ImagePath, reader.images)), tuple(reader.files)
    return TiledLayout(file=path.name, images=images, tilesets=files, packed=packed)


class _Gid(NamedTuple):
    """A tile as a map uses it. ``own`` is what its tileset says of it."""

    tileset: Tileset
    source: int
    flips: int
    own: tiled.Tile
    size: tuple[int, int]

    @property
    def traits(self) -> Traits:
        return Traits.of(None, self.own.class_, self.own.properties)


class _Reader:
    def __init__(self, tiled_map: tiled.TiledMap, tilesets: dict[int, Tileset]) -> None:
        self._map, self._tilesets = tiled_map, tilesets
        self._layers = list(flattened(tiled_map.layers))
        left, bottom, width, height = bounds(tiled_map, self._layers)
        self._origin, self._whole = complex(left, bottom), Rect(0, 0, width, height)
        self._flags = np.zeros((height, width), np.uint8)
        self.images, self.files = dict[str, int](), dict[str, int]()
        self._sources, self._placements = dict[Source, int](), dict[Placement, int]()
        self._markers, self._drawn = list[Marker](), list[Ints]()
        self._gids: dict[int, _Gid] = {}
        self._walls: list[Any] = []
        self._boxes = np.zeros((0, 5))  # of those that stand: the four sides, and the base
        self._shown = 0  # layers drawn so far
        self._objects: list[tuple[Ints, Rect]] = []  # those that stand: their `drawn`, and tiles

    def contents(self) -> Contents:
        if max(self._map.tile_size) > _MAX_TILE_SIDE:
            raise ValueError(f"its tiles are over the limit of {_MAX_TILE_SIDE} pixels a side")
        if sum(len(getattr(one.own, "tiled_objects", ())) for one in self._layers) > MAX_OBJECTS:
            raise ValueError(f"it is over the limit of {MAX_OBJECTS:,} objects")
        for layer in self._layers:
            before = len(self._drawn)
            if isinstance(layer.own, tiled.TileLayer):
                self._read_tiles(layer)
            elif isinstance(layer.own, tiled.ImageLayer):
                self._read_image(layer)
            else:
                self._read_objects(layer)
            self._shown += len(self._drawn) > before
            if self._shown > MAX_LAYERS:
                raise ValueError(f"it is over the limit of {MAX_LAYERS} visible layers. Merge some")
        if not self._flags.any():
            raise ValueError("nothing is drawn or marked on it")
        self._flags[indoors(self._flags & ROOFED > 0, self._flags & SOLID > 0)] |= INDOORS
        return Contents(
            int(self._map.tile_size.width),
            self._flags | with_surroundings(self._flags > 0) * np.uint8(COVERED),
            tuple(self._markers),
            tuple(self._sources),
            tuple(self._placements),
            np.concatenate([np.zeros((2, 0), np.int64), *self._drawn], axis=1),
            plain(self._map.properties),
            tuple(self._walls),
        )

    def _read_tiles(self, layer: Layer) -> None:
        x, y, gids = layer.tiles()
        x, y = x - int(self._origin.real), y - int(self._origin.imag)
        along, up = self._map.render_order.split("-")
        order = np.lexsort((x if along == "right" else -x, -y if up == "down" else y))
        x, y, gids = (each[order[self._whole.contains(x, y)[order]]] for each in (x, y, gids))
        values, indexes = np.unique(gids, return_inverse=True)
        numbers, walls, grounds = np.zeros(len(values), np.int64), [], np.zeros_like(self._flags)
        groups = defaultdict[Hashable, dict[int, _Gid]](dict)  # those alike but for their pictures
        for index, value in enumerate(values.tolist()):
            gid = self._gid(value, layer)
            groups[gid.tileset, gid.size, gid.flips, id(gid.own)][index] = gid
        for group in groups.values():
            gid, which = next(iter(group.values())), np.isin(indexes, [*group], kind="table")
            traits, placement = gid.traits.over(layer.traits), self._in_layer(gid, layer)
            outlines = list(self._solid_parts(gid, traits, placement))
            if gid.size == self._map.tile_size and outlines:  # any part of a tile stops a walker
                outlines = [SQUARE + self._tiles(layer.offset)]
            for outline in outlines:
                walls.append((shapes.filled(outline + 0.5 + 0.5j, _ANY_TILE), which, traits))
            is_tall, level = placement.height > 1, traits.level
            if level in (None, Level.STANDING):
                level = Level.STANDING if is_tall and (level or outlines) else Level.GROUND
            if traits.bridge:
                self._flags[y[which], x[which]] &= COVERED | FLOORED
            if layer.is_visible:
                for index, one in group.items():
                    own = Placement(one.source, placement.layer, level, *placement[3:])
                    numbers[index] = _number(self._placements, own)
                box = shapes.touched(shapes.outline_of(placement) + 0.5 + 0.5j, _ANY_TILE)
                for across, north in box.points():
                    self._mark(x[which] + across, y[which] + north, _UNDER[level], grounds)
        for spots, which, traits in walls:
            self._wall(spots[:, :, None] + np.stack([x[which], y[which]])[:, None], traits)
        self._flags |= grounds
        if layer.is_visible and len(x):
            self._flatten_objects_under(grounds & FLOORED)
            self._drawn.append(np.stack([y * self._whole.width + x, numbers[indexes]]))

    def _in_layer(self, gid: _Gid, layer: Layer) -> Placement:
        """As Tiled draws a tile of a layer: from the lower left of its cell."""
        size, parsed, margin = complex(*gid.size), gid.tileset.parsed, 0j
        if gid.flips & FLIP_DIAGONAL:
            size = complex(size.imag, size.real)
        if parsed and parsed.tile_render_size == "grid":
            cell = complex(*self._map.tile_size)
            fitted = size * min(cell.real / size.real, cell.imag / size.imag)
            size = fitted if parsed.fill_mode == "preserve-aspect-fit" else cell
            margin = (cell - size) / 2
        corner = layer.offset + complex(*gid.tileset.offset).conjugate() + margin
        center = self._tiles(corner + size / 2) - 0.5 - 0.5j
        return self._placement(gid.source, layer, center, size)._replace(flips=gid.flips)

    def _read_image(self, layer: Layer) -> None:
        if layer.is_visible:
            key = layer.own.transparent_color
            picture = Picture(str(layer.own.image), color_key=key and key[:3])
            size = complex(*picture.pixels().size)
            center = self._point(layer.offset + size.conjugate() / 2)
            placement = self._placement(self._source(Tile(((picture, 0),))), layer, center, size)
            self._draw(placement._replace(level=layer.traits.level or Level.GROUND))
            if layer.traits.solid:
                self._wall(shapes.filled(shapes.outline_of(placement), self._whole), layer.traits)

    def _read_objects(self, layer: Layer) -> None:
        objects = list(layer.own.tiled_objects)
        if layer.own.draw_order != "index":
            objects.sort(key=lambda one: one.coordinates.y)
        for one in objects:
            (self._read_tile_object if hasattr(one, "gid") else self._read_shape)(one, layer)

    def _read_shape(self, one: Any, layer: Layer) -> None:
        shape, points = shapes.shape_of(one)
        points = self._point(points + layer.offset)
        traits = Traits.of(one.name, one.class_, one.properties).over(layer.traits)
        if shape in ("polygon", "polyline"):
            path = shapes.along(np.append(points, points[: shape == "polygon"]), self._whole)
        else:
            path = ()
        if traits.bridge and shape != "point":
            x, y = shapes.filled(points, self._whole)
            self._flags[y, x] &= COVERED | FLOORED
        if traits.solid and shape not in ("point", "text"):
            spots = np.array(path).T if shape == "polyline" else shapes.filled(points, self._whole)
            self._wall(spots, traits)
            if not (one.name or one.class_ or one.properties):
                return  # only a wall
        data = {"shape": shape, **({"text": one.text} if shape == "text" else {})}
        rect = None if shape in ("point", "polyline") else shapes.touched(points, self._whole)
        anchor = (
            path[0] if shape == "polyline" else shapes.tile_of(shapes.middle(points), self._whole)
        )
        self._add_marker(one, layer, Marker(one.class_, anchor, rect, path, data), {})

    def _read_tile_object(self, one: Any, layer: Layer) -> None:
        gid = self._gid(one.gid, layer)
        size = complex(*(one.size if all(one.size) else gid.size))
        alignment = (gid.tileset.parsed and gid.tileset.parsed.alignment) or "unspecified"
        alignment = "bottomleft" if alignment == "unspecified" else alignment
        east = ("left" in alignment) - ("right" in alignment)
        north = ("bottom" in alignment) - ("top" in alignment)
        right, down = np.divide(gid.tileset.offset, gid.size)
        reach = complex(size.real * (east / 2 + right), size.imag * (north / 2 - down))
        at = complex(*one.coordinates).conjugate() + layer.offset
        center = self._point(at + reach * clockwise(one.rotation))
        placement = self._placement(gid.source, layer, center, size)
        placement = placement._replace(flips=gid.flips, angle=one.rotation % 360.0)
        traits = Traits.of(one.name, one.class_, one.properties).over(gid.traits).over(layer.traits)
        for outline in self._solid_parts(gid, traits, placement):
            x, y = spots = shapes.filled(outline, self._whole)
            self._walls += (
                (len(self._markers), *at, _wall_bits(traits)) for at in spots.T.tolist()
            )
            self._flags[y, x] |= COVERED
        if layer.is_visible and one.visible:
            level = Level.STANDING if traits.level is None else traits.level
            self._draw(placement._replace(level=level, marker=len(self._markers)))
        rect, data = shapes.touched(shapes.outline_of(placement), self._whole), {"shape": "tile"}
        marker = Marker(one.class_ or gid.own.class_ or "", self._foot(placement), rect, (), data)
        self._add_marker(one, layer, marker, plain(gid.own.properties))

    def _add_marker(self, one: Any, layer: Layer, marker: Marker, inherited: Any) -> None:
        """``marker`` comes with its class for a name."""
        data = {"class": marker.name, "layer": layer.own.name, "id": one.id, **marker.data}
        names = (name.strip() for name in (one.name, marker.name, layer.own.name) if name)
        name = next(filter(None, names), "marker")
        self._markers.append(
            marker._replace(name=name, data=data | inherited | plain(one.properties))
        )
        self._flags[marker.tile[::-1]] |= COVERED

    def _solid_parts(self, gid: _Gid, traits: Traits, placement: Placement) -> Iterator[Points]:
        """The outlines of a tile's collision shapes, or else its box if it is said to be solid."""
        if traits.solid is False or (traits.bridge and not traits.solid):
            return
        drawn = map(shapes.shape_of, getattr(gid.own.objects, "tiled_objects", ()))
        parts = [
            stretched(points, 1 / gid.size[0], 1 / gid.size[1]) - 0.5 + 0.5j
            for shape, points in drawn
            if shape not in ("point", "text")
        ]
        for points in parts or [SQUARE] * bool(traits.solid):
            yield shapes.outline_of(placement, points)

    def _draw(self, placement: Placement) -> None:
        """Add a picture whose place is given from the layout's corner, to the cell at its foot."""
        box, (x, y) = (
            shapes.touched(shapes.outline_of(placement), self._whole),
            self._foot(placement),
        )
        if placement.level == Level.STANDING:
            placement = self._over_earlier(placement)
        self._flags[box.slices_in(self._whole)] |= _UNDER[placement.level]
        own = placement._replace(
            x=round(placement.x - x - 0.5, 4), y=round(placement.y - y - 0.5, 4)
        )
        self._drawn.append(
            np.array([[y * self._whole.width + x], [_number(self._placements, own)]])
        )
        if placement.level == Level.STANDING:
            self._objects.append((self._drawn[-1], box))

    def _over_earlier(self, placement: Placement) -> Placement:
        """Bring an object before any that it overlaps and that Tiled draws first."""
        points = shapes.outline_of(placement)
        left, right, bottom, top = (
            points.real.min(),
            points.real.max(),
            points.imag.min(),
            points.imag.max(),
        )
        lefts, rights, bottoms, tops, bases = self._boxes.T
        hidden = bases[(lefts < right) & (rights > left) & (bottoms < top) & (tops > bottom)]
        forward = placement.base - hidden.min(initial=np.inf) + _NUDGE
        placement = placement._replace(forward=round(max(float(forward), 0.0), 4))
        self._boxes = np.vstack([self._boxes, (left, right, bottom, top, placement.base)])
        return placement

    def _flatten_objects_under(self, grounds: np.ndarray) -> None:
        """An object that a later layer of ground is drawn over is part of the ground."""
        placements = list(self._placements)
        for drawn, box in self._objects:
            if grounds[box.slices_in(self._whole)].any() and drawn[1, 0] < len(placements):
                flat = placements[drawn[1, 0]]._replace(level=Level.GROUND)
                drawn[1, 0] = _number(self._placements, flat)

    def _foot(self, placement: Placement) -> tuple[int, int]:
        bottom = shapes.outline_of(placement).imag.min() + min(placement.height, 1) / 2
        return shapes.tile_of(complex(placement.x, bottom), self._whole)

    def _wall(self, tiles: Ints, traits: Traits) -> None:
        self._mark(tiles[0], tiles[1], _wall_bits(traits), self._flags)

    def _mark(self, x: Ints, y: Ints, flags: int, grid: np.ndarray) -> None:
        inside = self._whole.contains(x, y)
        grid[y[inside], x[inside]] |= flags

    def _gid(self, value: int, layer: Layer) -> _Gid:
        if (number := value & _ID_MASK) not in self._gids:
            first = max((first for first in self._tilesets if first <= number), default=None)
            if first is None or number - first not in self._tilesets[first]:
                raise ValueError(f"the layer '{layer.own.name}' has a gid, {number}, of no tileset")
            tileset, id = self._tilesets[first], number - first
            own = ((tileset.parsed and tileset.parsed.tiles) or {}).get(id)
            own = own if own and (own.class_ or own.properties or own.objects) else _NO_NOTES
            size = tileset.tile_size if tileset.image else tileset.picture(id).size
            self._gids[number] = _Gid(tileset, self._source(tileset.tile(id)), 0, own, size)
        gid = self._gids[number]
        return gid._replace(flips=flips) if (flips := value >> FLIP_SHIFT) else gid

    def _source(self, tile: Tile) -> int:
        frames = tuple(
            Frame(_number(self.images, picture.image), picture.box, picture.color_key, time)
            for picture, time in tile.frames
        )
        file = tile.tileset and tile.tileset.path
        source = Source(frames, _number(self.files, file), tile.id) if file else Source(frames)
        return _number(self._sources, source)

    def _placement(self, source: int, layer: Layer, center: complex, size: complex) -> Placement:
        as_shown = self._tiles(size) * self._map.tile_size.width  # a tile of the world is square
        if not all(0 < side <= _MAX_PICTURE_SIDE for side in (as_shown.real, as_shown.imag)):
            drawn = f"draws a picture at {size.real:g}×{size.imag:g} pixels"
            raise ValueError(f"the layer '{layer.own.name}' {drawn}")
        size = self._tiles(size)
        if not (abs(center) < FARTHEST / 2 and min(size.real, size.imag) >= 1e-4):
            raise ValueError(f"the layer '{layer.own.name}' draws a picture out of all sight")
        red, green, blue, alpha = (round(255 * part) for part in layer.tint)
        x, y, width, height = (
            round(n, 4) for n in (center.real, center.imag, size.real, size.imag)
        )
        tint = red, green, blue, alpha
        return Placement(source, self._shown, x=x, y=y, width=width, height=height, tint=tint)

    def _tiles(self, pixels: Any) -> Any:
        return (
            pixels.real / self._map.tile_size.width + 1j * pixels.imag / self._map.tile_size.height
        )

    def _point(self, pixels: Any) -> Any:
        return self._tiles(pixels) - self._origin


def _wall_bits(traits: Traits) -> int:
    return COVERED | SOLID | BLOCKS_SIGHT * (traits.blocks_sight is not False)


def _number(table: dict[K, int], key: K) -> int:
    return table.setdefault(key, len(table))
