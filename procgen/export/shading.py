"""Paint an area as a map: biome colors, hills lit from the northwest, and water by depth.

Or paint one field's values, from dark blue for low to pale yellow for high:

>>> paint_field(np.array([[0.0, 1.0]], np.float32), 0, 1).tolist()
[[[24, 20, 62], [253, 245, 178]]]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.export import terraces
from procgen.export.enlarge import Zoom, blurred, enlarge_biomes, enlarge_shore, is_cliff
from procgen.terrain.area import Area
from procgen.units import Floats
from procgen.world import shoreline
from procgen.world.diagnosis.survey import Relief

Pixels = NDArray[np.uint8]
"""A picture as ``[row, column, RGB]``, with row 0 the northernmost."""

REACH = max(shoreline.REACH, 8)  # samples around a sample that bear on its color

SUN_GAIN = 0.14  # on a slope that faces the sun
SUN_GLARE = np.array([34, 28, 20], np.float32)  # warm: added to its red, green and blue
SHADOW_LOSS = np.array([0.56, 0.52, 0.38], np.float32)  # cool: on a slope that faces away
LOWLAND_SHADING = 0.2
PEAK_SHADING = 1.0  # added to the lowlands', at the summits
TERRACED_SHADING = 0.4  # of the hills', where cliffs take up most of the rise
FAR_SHADING, FAR_DETAIL = 0.11, 0.04  # of lowlands seen from afar: their broad slopes, their hills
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
    if area.config.cliffs and area.step == 1:
        is_rock = is_cliff(area)
        lit = terraces.rock_light(area, zoom, is_rock.take(area.biomes))
        on_land = np.where(is_rock.take(biomes), lit, on_land)
    if pixels_per_tile >= FOAM_FROM:
        edge = (1 - abs(shore) / FOAM_WIDTH).clip(0)
        on_land, on_water = on_land - COAST_DARKNESS * edge, on_water + edge
    wet = np.array([biome.water for biome in area.config.biomes]).take(biomes)
    picture = _lit_by_table(palette, biomes, np.where(wet, on_water, on_land))
    if _is_far(area):
        picture[~wet] = _lit(_blended(area, palette, zoom)[~wet], on_land[~wet, None].clip(-1, 1))
    return picture[::-1]


def _is_far(area: Area) -> bool:
    """Whether this is a terraced land, seen from too far for its rims to be told apart."""
    return area.config.cliffs is not None and area.step > terraces.COARSEST


def _light(area: Area, relief: Relief) -> tuple[Floats, Floats]:
    """How each sample is lit if land, and if water: 0 as level ground, 1 in sun, -1 in shadow."""
    elevation = area.fields["elevation"]
    softened = blurred(elevation)
    gain = np.float32(0.6 * area.config.look.relief / relief.slope)
    facing = gain * (_toward_sun(elevation) + _toward_sun(blurred(softened)))
    height = _fraction(softened, relief.shore, relief.summit)
    water_nearby = blurred(area.water.astype(np.float32))

    peaks = PEAK_SHADING * height * height
    if _is_far(area):
        broad = gain * _toward_sun(blurred(softened, 4))
        on_land = np.tanh(
            broad * (FAR_SHADING + 2 * peaks) + facing * (FAR_DETAIL + peaks * height)
        )
    else:
        share = TERRACED_SHADING if area.config.cliffs else 1
        on_land = np.tanh(facing * (LOWLAND_SHADING + peaks) * share)
    if area.config.cliffs:
        on_land += terraces.terrace_light(area, 1 + len(area.config.cliffs.at))
    on_land -= COAST_DARKNESS * water_nearby
    on_water = np.tanh(facing) * np.float32(SEA_BED_SHADING)
    on_water -= DEEP_WATER_DARKNESS * _fraction(-softened, -relief.shore, -relief.floor)
    on_water += SURF_BRIGHTNESS * (1 - blurred(water_nearby))
    return on_land, on_water


def _blended(area: Area, palette: Pixels, zoom: Zoom) -> Floats:
    """The land's colors run into each other, for a view in which their borders are only speckle."""
    land = (~area.water).astype(np.float32)
    layers = [land, *(land * channel.take(area.biomes) for channel in palette.T)]
    times = min((area.step - terraces.COARSEST) // 2, REACH - 2)  # the further, the softer
    weight, *channels = (zoom.smooth(blurred(one, times)) for one in layers)
    return np.asarray(np.stack(channels, axis=2) / np.maximum(weight, 1e-6)[..., None])


def _lit(colors: NDArray[Any], light: NDArray[Any]) -> Pixels:
    change = np.where(light > 0, colors * SUN_GAIN + SUN_GLARE, colors * SHADOW_LOSS)
    return np.asarray((colors + light * change).round().clip(0, 255), np.uint8)


def _lit_by_table(palette: Pixels, biomes: NDArray[np.uint8], light: Floats) -> Pixels:
    """Look each pixel up in a table of every biome's color under 256 strengths of light."""
    levels = (np.arange(256, dtype=np.float32)[:, None] - 128) / 128
    table = _lit(palette[:, None], levels)
    level = (light * 128 + 128.5).clip(0, 255).astype(np.intp)
    return table.reshape(-1, 3).take(biomes.astype(np.intp) * 256 + level, axis=0)


def _toward_sun(heights: Floats) -> Floats:
    """The rise from one sample to the next toward the southeast, away from the sun."""
    edged = np.pad(heights, 1, mode="edge")
    eastward = edged[1:-1, 2:] - edged[1:-1, :-2]
    southward = edged[:-2, 1:-1] - edged[2:, 1:-1]
    return (eastward + southward) * np.float32(0.5**1.5)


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
