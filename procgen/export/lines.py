"""Draw paths on an overview as lines, since samples several tiles apart would break them up."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from procgen.export.enlarge import Zoom, enlarge_shore
from procgen.export.shading import Pixels
from procgen.terrain import Area, Feature
from procgen.units import Floats

FINENESS = 4  # lines are drawn this many times larger, and shrunk, to smooth their edges
THINNEST = 1.0  # pixels: the width of a line two tiles wide, however far out the view is
DARKNESS = 0.85  # of the biome's color, or so thin a line is lost on land as light as itself


def with_lines(
    picture: Pixels, area: Area, lines: Sequence[tuple[str, Feature]], zoom: Zoom | None = None
) -> Pixels:
    """The picture of `World.outline`'s area, with its lines drawn over the land."""
    zoom = zoom or Zoom.whole(area.biomes, len(picture) // area.height)
    colors = {biome.name: biome.color for biome in area.config.biomes}
    for name in dict.fromkeys(name for name, _ in lines):
        features = [feature for biome, feature in lines if biome == name and feature.path]
        cover = _cover(features, area, zoom) * (enlarge_shore(area, zoom)[::-1] <= 0)
        on, picture = cover > 0, picture.copy()
        picture[on] = picture[on] + cover[on, None] * (
            DARKNESS * np.array(colors[name]) - picture[on]
        )
    return picture


def _cover(features: Sequence[Feature], area: Area, zoom: Zoom) -> Floats:
    """How much of each pixel is under a line, with north at the top."""
    fineness = max(FINENESS // zoom.factor, 2)
    sample = zoom.factor * fineness  # its side in the fine picture
    mask = Image.new("L", (area.width * sample, area.height * sample))
    draw, tile = ImageDraw.Draw(mask), sample / area.step
    for feature in features:
        path, data = np.array(feature.path), feature.data
        # A sample stands for its own tile, so that tile's center is the center of its pixels.
        centered = path - 0.5 if path.dtype.kind == "f" else path
        points = (centered - (area.x, area.y)) * tile + sample / 2
        tiles = data.get("width", 1) if isinstance(data, dict) else 1
        width = max(tiles * tile, THINNEST * fineness * (tiles / 2) ** 0.5)
        draw.line(np.floor(points).ravel().tolist(), 255, round(width), joint="curve")
    rows, columns = zoom.part
    box = columns.start * sample, rows.start * sample, columns.stop * sample, rows.stop * sample
    return np.asarray(mask.reduce(fineness, box), np.float32)[::-1] / np.float32(255)
