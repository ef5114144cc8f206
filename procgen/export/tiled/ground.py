"""The layers that say what each tile is: its biome, its floor, and whether a layout walls it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from procgen.art.tiling import Layer, Tiler
from procgen.art.tiling.painting import still
from procgen.config.model import Config
from procgen.config.tiled.contents import FLOORED, SOLID
from procgen.export.floors import floor_tile, shown_floors
from procgen.export.tiled.document import Json, Layers, properties
from procgen.export.tiled.sheets import Sheet, collisions
from procgen.export.workers import Arrays
from procgen.terrain.area import Area
from procgen.tilesets import Tile


class Facts(NamedTuple):
    """A kind of tile: its properties, and its built-in picture, unless the user's art shows."""

    properties: Json
    image: Image.Image | None


def grids_of(area: Area) -> Arrays:
    """For each layer, 0 or else 1 + an index in what `facts_of` gives."""
    floors, count = shown_floors(area), len(area.config.biomes)
    opened, twins = np.arange(count, dtype=np.uint16), _twins(area.config)
    opened[twins] = count + np.arange(len(twins))
    is_covered = (floors > 0) | area.layout_has(FLOORED)
    return {
        "ground": 1 + np.where(is_covered, opened.take(area.biomes), area.biomes),
        "floors": floors.astype(np.uint16),
        "walls": area.layout_has(SOLID).astype(np.uint16),
    }


def _twins(config: Config) -> list[int]:
    """The solid biomes that have a second tile, not solid, for under a bridge or a layout."""
    return [
        index
        for index, biome in enumerate(config.biomes)
        if biome.solid and (config.layout_cells or (biome.water and config.floors))
    ]


def facts_of(config: Config, tiler: Tiler, side: int) -> dict[str, list[Facts]]:
    """Each layer's kinds of tile."""
    looks = list(zip(config.biomes, tiler.biome_colors, strict=True))
    looks += [(replace(looks[n][0], solid=False), looks[n][1]) for n in _twins(config)]
    found: dict[str, list[Facts]] = {"ground": [], "floors": [], "walls": []}
    for biome, color in looks:
        facts = {key: getattr(biome, key) for key in ("name", "water", "solid", "speed")}
        facts["depth"] = biome.depth if biome.water else 0.0
        image = Image.new("RGBA", (side, side), color or biome.color)
        found["ground"].append(Facts({**biome.properties, **facts}, image))
    for floor, color in zip(config.floors, tiler.floor_colors, strict=True):
        pattern = None if color else Image.fromarray(floor_tile(floor, side)[::-1]).convert("RGBA")
        facts = {**floor.properties, "name": floor.name, "speed": floor.speed}
        found["floors"].append(Facts(facts, pattern))
    if config.layout_cells:
        found["walls"].append(Facts({"solid": True}, None))
    return {name: kinds for name, kinds in found.items() if kinds}


def sheet_of(name: str, kinds: Sequence[Facts], level: Layers) -> Sheet:
    """A tile for each kind.

    On a shifted map it is clear, and overhangs its cell so that its hit box is on the world's tile:
    arcade would ignore an offset of the layer.
    """
    side, inset = level.side, level.inset
    sheet, clear = Sheet(name, (side + inset,) * 2), Image.new("RGBA", (side + inset,) * 2)
    box = {"objectgroup": collisions({"x": inset, "y": 0, "width": side, "height": side})}
    for facts, image in kinds:
        if image and not level.shifted:
            sheet.add(image, properties=properties(facts))
        else:
            sheet.add(clear, properties=properties(facts), **box)
    return sheet


def pictures_of(kinds: Sequence[Facts], grid: NDArray[np.uint16]) -> tuple[Layer, list[Tile]]:
    """The built-in pictures of a layer, for a shifted map."""
    is_shown = np.array([False, *(image is not None for _, image in kinds)])
    tiles = [still(np.asarray(image or Image.new("RGBA", (1, 1)))) for _, image in kinds]
    return Layer("", "ground", grid * is_shown.take(grid)), tiles
