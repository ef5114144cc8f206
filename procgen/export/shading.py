"""Paint an area as a map: biome colors, hills lit from the northwest, and water by depth.

Or paint one field's values, from dark blue for low to pale yellow for high:

>>> paint_field(np.array([[0.0, 1.0]], np.float32), 0, 1).tolist()
[[[24, 20, 62], [253, 245, 178]]]
"""

import numpy as np
from numpy.typing import NDArray

from procgen.export.enlarge import Zoom, enlarge_biomes, enlarge_shore
from procgen.terrain.area import Area
from procgen.units import Floats
from procgen.world import shoreline
from procgen.world.diagnosis.survey import Relief

Pixels = NDArray[np.uint8]
"""A picture as ``[row, column, RGB]``, with row 0 the northernmost."""

REACH = max(shoreline.REACH, 4)  # samples around a sample that bear on its color

SUN_GAIN = 0.14  # on a slope that faces the sun
SUN_GLARE = np.array([34, 28, 20], np.float32)  # warm: added to its red, green and blue
SHADOW_LOSS = np.array([0.56, 0.52, 0.38], np.float32)  # cool: on a slope that faces away
LOWLAND_SHADING = 0.2
PEAK_SHADING = 1.0  # added to the lowlands', at the summits
SEA_BED_SHADING = 0.07
DEEP_WATER_DARKNESS = 0.5  # in the units of shading, where -1 is full shadow
SURF_BRIGHTNESS = 0.6
COAST_DARKNESS = 0.3
FOAM_FROM = 4  # pixels a tile
FOAM_WIDTH = 0.22  # tiles
# Lightness rises all the way, so that the order reads in gray and with any color vision.
STOPS = [(24, 20, 62), (42, 76, 140), (36, 138, 150), (104, 190, 118), (212, 222, 96),
         (253, 245, 178)]  # fmt: skip
_ALONG = np.linspace(0, len(STOPS) - 1, 256)
_CHANNELS = [np.interp(_ALONG, range(len(STOPS)), channel) for channel in np.array(STOPS).T]
RAMP = np.stack(_CHANNELS, axis=1).round().astype(np.uint8)


def paint_area(
    area: Area,
    relief: Relief | None = None,
    pixels_per_tile: int = 1,
    part: tuple[slice, slice] | None = None,
) -> Pixels:
    """The ground of an area, without its objects.

    Args:
        area: What to paint. The outer `REACH` samples are shaded as if the ground went on level.
        relief: From `measure_relief`. Without it, each biome has its own flat color.
        pixels_per_tile: The side of one sample in the picture.
        part: The rows and columns to paint, if not all. Pictures of parts that are `REACH` from
            their areas' edges join without a seam.
    """
    zoom = Zoom(pixels_per_tile, part) if part else Zoom.whole(area.biomes, pixels_per_tile)
    shore = enlarge_shore(area, zoom)
    biomes = enlarge_biomes(area, zoom, shore)
    palette = np.array([biome.color for biome in area.config.biomes], np.uint8)
    if relief is None or area.config.look.relief == 0:
        return palette.take(biomes[::-1], axis=0)
    on_land, on_water = map(zoom.smooth, _light(area, relief))
    if pixels_per_tile >= FOAM_FROM:
        edge = (1 - abs(shore) / FOAM_WIDTH).clip(0)
        on_land, on_water = on_land - COAST_DARKNESS * edge, on_water + edge
    wet = np.array([biome.water for biome in area.config.biomes]).take(biomes)
    return _lit(palette, biomes[::-1], np.where(wet, on_water, on_land)[::-1])


def _light(area: Area, relief: Relief) -> tuple[Floats, Floats]:
    """How each sample is lit if land, and if water: 0 as level ground, 1 in sun, -1 in shadow."""
    elevation = area.fields["elevation"]
    softened = _blur(elevation)
    facing = 0.6 * _toward_sun(elevation) + 0.6 * _toward_sun(_blur(softened))
    facing *= area.config.look.relief / relief.slope
    height = _fraction(softened, relief.shore, relief.summit)
    water_nearby = _blur(area.water.astype(np.float32))

    on_land = np.tanh(facing * (LOWLAND_SHADING + PEAK_SHADING * height * height))
    on_land -= COAST_DARKNESS * water_nearby
    on_water = np.tanh(facing) * np.float32(SEA_BED_SHADING)
    on_water -= DEEP_WATER_DARKNESS * _fraction(-softened, -relief.shore, -relief.floor)
    on_water += SURF_BRIGHTNESS * (1 - _blur(water_nearby))
    return on_land, on_water


def _lit(palette: Pixels, biomes: NDArray[np.uint8], light: Floats) -> Pixels:
    """Look each pixel up in a table of every biome's color under 256 strengths of light."""
    levels = (np.arange(256, dtype=np.float32)[:, None] - 128) / 128
    colors = palette[:, None]
    change = np.where(levels > 0, colors * SUN_GAIN + SUN_GLARE, colors * SHADOW_LOSS)
    table = (colors + levels * change).round().clip(0, 255).astype(np.uint8)
    level = (light * 128 + 128.5).clip(0, 255).astype(np.intp)
    return table.reshape(-1, 3).take(biomes.astype(np.intp) * 256 + level, axis=0)


def _toward_sun(heights: Floats) -> Floats:
    """The rise from one sample to the next toward the southeast, away from the sun."""
    edged = np.pad(heights, 1, mode="edge")
    eastward = edged[1:-1, 2:] - edged[1:-1, :-2]
    southward = edged[:-2, 1:-1] - edged[2:, 1:-1]
    return (eastward + southward) * np.float32(0.5**1.5)


def _blur(values: Floats) -> Floats:
    edged = np.pad(values, 1, mode="edge")
    rows = edged[:-2] + 2 * edged[1:-1] + edged[2:]
    blurred: Floats = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / np.float32(16)
    return blurred


def _fraction(values: Floats, low: float, high: float) -> Floats:
    """How far each value is from ``low`` to ``high``, in 0..1."""
    if high <= low:
        return np.zeros_like(values)
    return ((values - np.float32(low)) / np.float32(high - low)).clip(0, 1)


def paint_field(values: Floats, low: float = 0.0, high: float = 1.0) -> Pixels:
    """A picture of ``values``, whose row 0 is the lowest y, with north at the top."""
    return RAMP.take(grade(values[::-1], low, high, len(RAMP)), axis=0)


def grade(values: Floats, low: float, high: float, grades: int) -> NDArray[np.uint8]:
    """Which of ``grades`` equal parts of ``low..high`` each value is in, or is nearest to."""
    fraction = (values.astype(np.float64) - low) / ((high - low) or 1)
    return (fraction * grades).clip(0, grades - 1).astype(np.uint8)
