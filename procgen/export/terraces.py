"""Light a map's terraces from the northwest: bright rims, dark south faces, and shadows."""

import numpy as np
from numpy.typing import NDArray

from procgen.export.enlarge import Zoom, blurred
from procgen.kernels.hashing import hash2
from procgen.terrain.area import Area
from procgen.units import BiomeIds, Floats

# Steps: up to which shadows are long; from which rims fade; and past which they are left out.
CLOSE, FADES_FROM, COARSEST = 2, 4.5, 12
NEUTRAL_TIER = 0.25  # of the way up, the ground has its biome's own color

# In the units of shading, where 1 is full sun and -1 full shadow.
TIER_LIGHT, MOST_TIER_LIGHT = 0.15, 0.9  # from one terrace to the next, and over them all
RIM_LIGHT = 0.25
LIP_LIGHT = 2.8  # for each tier of height up a side
FACE_DARKNESS = 0.8
LEE_DARKNESS = 0.4  # of an east side
SHADOW_DARKNESS = 0.6
HOLLOW_DARKNESS = 0.75  # of the soft shade at a cliff's foot, on every side
STRATA = 0.55  # from one column of a rock face to the next
STRATA_FROM = 4  # pixels a tile
STRATA_KEY = 0x726F636B

_SHADOW = (-1, 0), (0, 1), (-1, 1), (0, 2), (-1, 2)  # offsets from a sample to what shades it
_LONG_SHADOW = *_SHADOW, (-2, 1), (-2, 3), (-3, 2), (-1, 3), (-3, 4)


def terrace_light(area: Area, count: int) -> Floats:
    """What ``count`` terraces add to the light on each sample."""
    tiers, is_close = area.tiers, area.step <= CLOSE
    heights = tiers.astype(np.float32)
    around = blurred(heights, 6 if is_close else 2)
    tier_light = min(TIER_LIGHT, MOST_TIER_LIGHT / count)
    if area.step > COARSEST:
        return tier_light * (around - NEUTRAL_TIER * count)
    casters = [_rise(tiers, *way) > 0 for way in (_LONG_SHADOW if is_close else _SHADOW)]
    light = HOLLOW_DARKNESS * (heights - around).clip(-0.6, 0.25)
    light -= SHADOW_DARKNESS * np.sqrt(np.mean(casters, axis=0))
    if area.step > 1:  # it has no tiles of cliff
        north, west = _rise(tiers, 0, 1), _rise(tiers, -1, 0)
        light += RIM_LIGHT * ((north < 0) | (west < 0))
        light[north > 0] = -FACE_DARKNESS
        light *= min(FADES_FROM / area.step, 1)
    return np.asarray(light + tier_light * (heights - NEUTRAL_TIER * count))


def rock_light(area: Area, zoom: Zoom, is_rock: NDArray[np.bool_]) -> Floats:
    """The light on each pixel, were it on a cliff: a south face darkens toward its foot."""
    tiers = area.tiers
    top, foot = _rise(tiers, 0, -1) < 0, _rise(tiers, 0, 1) > 0
    lee = (_rise(tiers, 1, 0) < 0) | (_rise(tiers, 1, -1) < 0)
    light = np.select([foot, top, lee], [-FACE_DARKNESS, -FACE_DARKNESS / 3, -LEE_DARKNESS])
    weight = zoom.smooth(is_rock.astype(np.float32)) + np.float32(1e-6)
    lit = zoom.smooth((light * is_rock).astype(np.float32)) / weight
    if zoom.factor >= STRATA_FROM:
        first = (area.x + zoom.part[1].start) * zoom.factor
        columns = (first + np.arange(lit.shape[1])[None]) * STRATA_FROM // zoom.factor
        strata = hash2(STRATA_KEY, columns, np.zeros((1, 1), np.int64)) / 2**32 - 0.5
        is_face = zoom.smooth((top | foot).astype(np.float32))
        # On the other sides, the rock is dark at its foot and bright at its lip.
        height = (zoom.smooth(tiers.astype(np.float32)) - 0.25) % 1 - 0.62  # 0 on the rim's middle
        lit += STRATA * strata * is_face + LIP_LIGHT * height * (1 - is_face).clip(0) ** 2
    return lit


def _rise(tiers: BiomeIds, dx: int, dy: int) -> NDArray[np.int16]:
    """How many tiers higher the ground is at an offset from each sample."""
    margin, (height, width) = max(abs(dx), abs(dy)), tiers.shape
    edged = np.pad(tiers.astype(np.int16), margin, mode="edge")
    return np.asarray(edged[margin + dy :, margin + dx :][:height, :width] - tiers)
