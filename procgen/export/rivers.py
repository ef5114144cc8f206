"""Draw an overview's rivers as lines, since samples several tiles apart would break them up."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from procgen.export.enlarge import Zoom, enlarge_shore
from procgen.export.shading import Pixels
from procgen.terrain import Terrain
from procgen.terrain.area import Area
from procgen.terrain.ground import RIVER_STEP
from procgen.units import Floats, Rect

FINENESS = 4  # lines are drawn this many times larger, and shrunk, to smooth their edges
THINNEST = 1.0  # pixels: a spring's width, however far out the view is
DARKNESS = 0.85  # of the river's color, or so thin a line is lost on land as light as itself


def has_river_lines(terrain: Terrain, step: int) -> bool:
    """Whether a map with this step draws rivers as lines."""
    return terrain.config.rivers is not None and 1 < step <= RIVER_STEP


def without_rivers(terrain: Terrain, area: Area) -> Area:
    """The area with the ground that its rivers and their banks cover."""
    rivers = terrain.config.rivers
    is_bank = np.array([rivers is not None and b.name == rivers.bank for b in area.config.biomes])
    carved = (area.flow[..., 0] != 0) | (area.flow[..., 1] != 0) | is_bank.take(area.biomes)
    biomes = area.biomes.copy()
    biomes[carved] = terrain.natural_biomes(
        {n: values[carved] for n, values in area.fields.items()}
    )
    return replace(area, biomes=biomes)


def with_river_lines(
    picture: Pixels, terrain: Terrain, area: Area, zoom: Zoom | None = None
) -> Pixels:
    """The picture of an area that is `without_rivers`, with them drawn over its land."""
    zoom = zoom or Zoom.whole(area.biomes, len(picture) // area.height)
    rivers = terrain.config.rivers
    color = next(b.color for b in area.config.biomes if rivers and b.name == rivers.biome)
    dry = enlarge_shore(area, zoom)[::-1] <= 0
    cover = _cover(terrain, area, zoom) * dry
    lines, picture = cover > 0, picture.copy()
    picture[lines] = picture[lines] + cover[lines, None] * (
        DARKNESS * np.array(color) - picture[lines]
    )
    return picture


def _cover(terrain: Terrain, area: Area, zoom: Zoom) -> Floats:
    """How much of each pixel is river, with north at the top."""
    fineness = max(FINENESS // zoom.factor, 2)
    sample = zoom.factor * fineness  # its side in the fine picture
    mask = Image.new("L", (area.width * sample, area.height * sample))
    draw, tile = ImageDraw.Draw(mask), sample / area.step
    ground = Rect(area.x, area.y, area.width * area.step, area.height * area.step)
    for segment in terrain.rivers(ground):
        # A sample stands for its own tile, so that tile's center is the center of its pixels.
        points = (np.array(segment.course) - (area.x + 0.5, area.y + 0.5)) * tile + sample / 2
        width = max(segment.width * tile, THINNEST * fineness * (segment.width / 2) ** 0.5)
        draw.line(np.floor(points).ravel().tolist(), 255, round(width), joint="curve")
    rows, columns = zoom.part
    box = columns.start * sample, rows.start * sample, columns.stop * sample, rows.stop * sample
    return np.asarray(mask.reduce(fineness, box), np.float32)[::-1] / np.float32(255)
