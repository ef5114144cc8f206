"""Measure a world's heights and slopes, so that shading suits any ``elevation`` at any step."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from procgen.terrain import Terrain
from procgen.units import WORLD_LIMIT, Floats
from procgen.world.survey import home_ground, points_on

SAMPLES = 4096


@dataclass(frozen=True)
class Relief:
    """The lie of a whole world's land. It is the same for every map of one world and step.

    Attributes:
        floor: The elevation of the deep sea bed.
        shore: The elevation of the coast.
        summit: The elevation of the high peaks.
        slope: The rise from one sample to the next that is shaded as a fair hillside.
    """

    floor: float
    shore: float
    summit: float
    slope: float


# Measuring costs several times what a small map does, and a minimap asks for many.
_measured: WeakKeyDictionary[Terrain, dict[int, Relief]] = WeakKeyDictionary()


def measure_relief(terrain: Terrain, step: int = 1) -> Relief:
    """The relief as it looks with samples ``step`` tiles apart."""
    by_step = _measured.setdefault(terrain, {})
    if step not in by_step:
        by_step[step] = _measure(terrain, step)
    return by_step[step]


def _measure(terrain: Terrain, step: int) -> Relief:
    x, y = points_on(home_ground(terrain), SAMPLES)
    fields = terrain.fields.at(x, y)
    heights = fields["elevation"]
    wet = np.array([biome.water for biome in terrain.config.biomes])[terrain.natural_biomes(fields)]
    beside = terrain.fields.at(np.minimum(x + step, WORLD_LIMIT), y, ["elevation"])["elevation"]
    floor, shore, summit = np.quantile(heights, [0.01, wet.mean(), 0.995]).tolist()
    land = ~wet if wet.mean() < 1 else wet
    return Relief(floor, shore, summit, _fair_slope((beside - heights)[land], summit - floor))


def _fair_slope(rises: Floats, span: float) -> float:
    rises = np.abs(rises[rises != 0])
    if not rises.size or span <= 0:
        return np.inf
    slope = float(np.quantile(rises, 0.8))
    # Samples so far apart that they skip whole hills show noise, not slopes: fade the shading.
    return slope * (1 + (6 * slope / span) ** 2)
