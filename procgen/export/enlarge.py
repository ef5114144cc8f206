"""Turn samples into several pixels each, with the rounded borders of the ``smooth`` style."""

import numpy as np

from procgen.terrain.area import Area
from procgen.units import BiomeIds, Floats


def enlarge(values: Floats, factor: int) -> Floats:
    """Interpolate between samples with a quadratic B-spline over the 3×3 nearest."""
    if factor == 1:
        return values
    offset = (np.arange(factor, dtype=np.float32) + 0.5) / factor - 0.5
    weights = 0.5 * (0.5 - offset) ** 2, 0.75 - offset**2, 0.5 * (0.5 + offset) ** 2
    before, middle, after = (weight[:, None] for weight in weights)
    for _axis in "xy":
        rows = np.pad(values.T, ((1, 1), (0, 0)), mode="edge")[:, None]
        values = before * rows[:-2] + middle * rows[1:-1] + after * rows[2:]
        values = values.reshape(-1, rows.shape[2])
    return values


def enlarge_biomes(area: Area, factor: int) -> BiomeIds:
    """The biome under each pixel. A sample's center always shows its own."""
    squares = area.biomes.repeat(factor, axis=0).repeat(factor, axis=1)
    if factor == 1 or area.config.look.style == "tiles":
        return squares
    biomes = area.config.biomes
    wet = enlarge(area.water.astype(np.float32), factor) > 0.5
    is_wall = np.array([biome.solid and not biome.water for biome in biomes])
    rounded, best = squares.copy(), np.zeros(squares.shape, np.float32)
    for index in np.unique(area.biomes):
        if not is_wall[index]:
            weight = enlarge((area.biomes == index).astype(np.float32), factor)
            wins = (weight > best) & (wet == biomes[index].water)
            np.copyto(rounded, index, where=wins)
            np.copyto(best, weight, where=wins)
    return np.where(is_wall.take(squares), squares, rounded)
