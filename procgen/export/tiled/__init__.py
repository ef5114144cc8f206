"""A map for the Tiled editor and ``arcade.load_tilemap``: a .tmj or .tmx file, and its pictures.

Readers disagree about a layer's offset, so no layer has one. If the ground is a corner set whose
tiles lie between the world's, the map takes that grid, so that its terrain can still be painted.
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from procgen.art.tiling import Layer, Tiler
from procgen.export.files import exporting
from procgen.export.picture import check_scale
from procgen.export.tiled import ground
from procgen.export.tiled.art import ArtSheets, own_side
from procgen.export.tiled.document import Json, Layers, properties
from procgen.export.tiled.objects import object_layers, shape_of
from procgen.export.tiled.sheets import Sheet
from procgen.export.tiled.tmx import tmx_bytes
from procgen.export.workers import Arrays, Progress, checked_samples, gather, padded, unwatched
from procgen.terrain.area import Area
from procgen.tilesets import Tile
from procgen.units import Rect
from procgen.world import World

MAX_SIDE = 1024  # tiles; arcade makes a Sprite of each
DEFAULT_PIXELS = 32  # a tile's side, if no art of the user's decides it

_BUILT_IN_LAYERS = {"ground": "ground colors", "floors": "floor patterns"}  # of a shifted map
_ART_LAYERS = {"ground": "ground art", "floors": "floor art"}  # whose own names are taken


def write_tiled(
    world: World,
    rect: Rect,
    path: Path,
    *,
    step: int = 1,
    pixels_per_tile: int | None = None,
    objects: bool = True,
    progress: Progress = unwatched,
) -> list[Path]:
    """Write the map, and its tilesets' pictures beside it. Returns every file written."""
    rect, step = checked_samples(rect, step, MAX_SIDE, "a Tiled map")
    side = None if pixels_per_tile is None else check_scale(pixels_per_tile)
    tiler = Tiler(world.config, world.seed)
    side = side or own_side(world.config, tiler) or DEFAULT_PIXELS
    level = _Map(world, tiler, rect, step, side)
    has_objects = objects and step == 1 and bool(world.config.objects)
    names = _file_names(path, [*(sheet.name for sheet in level.sheets), *["objects"] * has_objects])
    with exporting(world, *(paths := [path.with_name(name) for name in names]), path) as files:
        level.fill(has_objects, progress)
        for sheet, file in zip(level.sheets, files, strict=False):
            file.write(sheet.png())
        document = level.document(names)
        is_xml = path.suffix.lower() == ".tmx"
        files[-1].write(tmx_bytes(document) if is_xml else json.dumps(document).encode())
    return [path, *paths]


write_tmj = write_tiled  # its name in 0.1


class _Map(Layers):
    """The layers and the tilesets of one export."""

    def __init__(self, world: World, tiler: Tiler, rect: Rect, step: int, side: int) -> None:
        super().__init__(rect, side, tiler.is_shifted)
        self._world, self._tiler, self._step = world, tiler, step
        self._facts = ground.facts_of(world.config, tiler, side)
        self.sheets: list[Sheet] = []
        self._first_gids = {}
        for name, kinds in self._facts.items():
            self._first_gids[name] = self._next_gid()
            self.sheets.append(ground.sheet_of(name, kinds, self))
        self._art = ArtSheets(tiler, side, self._next_gid())
        self.sheets += self._art.sheets if tiler.tiles else []
        # What lies just outside decides how a fence joins, and may carry a roof that reaches in.
        roofs = {rule.roof for rule in world.config.objects}
        reach = max((max(r.footprint) for r in world.config.objects if r.name in roofs), default=1)
        self._around = padded(rect, reach, step)

    def fill(self, has_objects: bool, progress: Progress) -> None:
        """Make every layer."""
        world, tiler, drawn = self._world, self._tiler, list[Layer]()

        def grids(area: Area) -> Arrays:
            drawn[:] = layers = tiler.layers(area)
            return ground.grids_of(area) | {f"art {layer.name}": layer.tiles for layer in layers}

        arrays, found = gather(world, self._around, self._step, grids, progress, tiler.margin)
        art = [layer._replace(tiles=arrays[f"art {layer.name}"]) for layer in drawn]
        self._add_facts("ground", arrays)
        self._add_art(art, "ground", "cliffs")
        self._add_facts("floors", arrays)
        self._add_art(art, "floors", "structures")
        self._add_facts("walls", arrays)
        # These are numbered now, so that the sheet before the objects' has stopped growing.
        above = list(self._art_grids(art, "above"))
        if has_objects:
            sheet, groups = object_layers(world, found, self, self._next_gid())
            self.sheets.append(sheet)
            for name, members in groups.items():
                self.add_objects(name, "topdown", members)
                self.layers[-1]["visible"] = name != "indoors"
        for name, gids in above:
            self.add_grid(name, gids)
        if features := world.features(*self.rect) if self._step == 1 else []:
            self.add_objects("features", "index", [shape_of(one, self) for one in features])
            self.layers[-1]["visible"] = not tiler.tiles  # its lines would run all over the art

    def document(self, files: Sequence[str]) -> Json:
        """The map's JSON, given the name of each sheet's picture."""
        world, rect, counts = self._world, self.rect, (sheet.count for sheet in self.sheets)
        firsts = np.cumsum([1, *counts]).tolist()
        place = {"seed": str(world.seed), "x": rect.x, "y": rect.y, "step": self._step}
        place |= {"level": world.level_name} if len(world.levels) > 1 else {}
        place |= {"inset": self.inset} if self.shifted else {}
        return {
            "type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": False,
            "renderorder": "right-down", "width": rect.width, "height": rect.height,
            "tilewidth": self.side, "tileheight": self.side, "properties": properties(place),
            "nextlayerid": len(self.layers) + 1, "nextobjectid": next(self.object_ids),
            "tilesets": list(map(Sheet.tileset, self.sheets, firsts, files)), "layers": self.layers,
        }  # fmt: skip

    def _next_gid(self) -> int:
        return 1 + sum(sheet.count for sheet in self.sheets)

    def _inside(self, grid: np.ndarray) -> np.ndarray:
        return grid[self.rect.slices_in(self._around, self._step)]

    def _add_facts(self, name: str, arrays: Arrays) -> None:
        if name not in self._facts:
            return
        numbers = self._inside(arrays[name]).astype(np.uint32)
        self.add_grid(name, np.where(numbers, numbers + (self._first_gids[name] - 1), 0))
        colors = self._tiler.biome_colors
        if self.shifted and name in _BUILT_IN_LAYERS and not (name == "ground" and all(colors)):
            layer, tiles = ground.pictures_of(self._facts[name], arrays[name])
            self._add_if_any(_BUILT_IN_LAYERS[name], layer, tiles)

    def _add_if_any(self, name: str, layer: Layer, tiles: Sequence[Tile]) -> None:
        if layer.tiles.any():
            self.add_grid(name, self._inside(self._art.gids(layer, tiles, self.shifted)))

    def _add_art(self, art: Sequence[Layer], *kinds: str) -> None:
        for name, gids in self._art_grids(art, *kinds):
            self.add_grid(name, gids)

    def _art_grids(self, art: Sequence[Layer], *kinds: str) -> Iterator[tuple[str, np.ndarray]]:
        """Those that are empty are left out."""
        for layer in art:
            if layer.kind in kinds and layer.tiles.any():
                gids = self._inside(self._art.gids(layer, self._tiler.tiles, self.shifted))
                if gids.any():
                    yield _ART_LAYERS.get(layer.name, layer.name), gids


def _file_names(path: Path, sheets: Sequence[str]) -> list[str]:
    """A picture's name for each sheet, which any system allows."""
    names: list[str] = []
    for sheet in sheets:
        name = re.sub(r"[^a-z0-9-]+", "_", sheet.lower())[:40]
        while name in names:
            name += "_"
        names.append(name)
    return [f"{path.stem}.{name}.png" for name in names]
