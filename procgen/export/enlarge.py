"""Turn samples into several pixels each, with the same borders and shore as in the game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.terrain.area import Area
from procgen.units import BiomeIds, Floats
from procgen.world.shoreline import APRON, border_distances, shore_levels

_LAST_RESORT = 1e-12  # a wall keeps to its tile, unless there is no other land to fill a shore


def enlarge(values: Floats, factor: int) -> Floats:
    """Interpolate between samples with a quadratic B-spline over the 3×3 nearest."""
    if factor == 1:
        return values
    offset = (np.arange(factor, dtype=np.float32) + 0.5) / factor - 0.5
    weights = 0.5 * (0.5 - offset) ** 2, 0.75 - offset**2, 0.5 * (0.5 + offset) ** 2
    before, middle, after = (weight[:, None] for weight in weights)
    for _axis in "xy":
        rows = np.pad(values.T, ((1, 1), (0, 0)), mode="edge")[:, None]
        blended = before * rows[:-2] + middle * rows[1:-1] + after * rows[2:]
        values = blended.reshape(-1, rows.shape[2]).astype(np.float32, copy=False)
    return values


def enlarge_shore(area: Area, factor: int) -> Floats:
    """Roughly each pixel's distance from the shore in samples, up to 1; positive in water."""
    if factor == 1 or area.config.look.style == "tiles":
        return _squares(area.water * np.float32(2) - 1, factor)
    return enlarge(shore_levels(np.pad(area.water, APRON, mode="edge")), factor)


def enlarge_biomes(area: Area, shore: Floats) -> BiomeIds:
    """The biome under each pixel of `enlarge_shore`. A sample's center always shows its own."""
    factor = len(shore) // area.height
    squares = _squares(area.biomes, factor)
    if factor == 1 or area.config.look.style == "tiles":
        return squares
    biomes, wet = area.config.biomes, shore > 0
    is_wall = np.array([biome.solid and not biome.water for biome in biomes])
    distances = border_distances(np.pad(area.biomes, APRON, mode="edge"))
    rounded, best = squares.copy(), np.zeros(squares.shape, np.float32)
    for index in np.unique(area.biomes):
        weight = enlarge((area.biomes == index) * distances, factor)
        if is_wall[index]:
            weight *= _LAST_RESORT
        wins = (weight > best) & (wet == biomes[index].water)
        np.copyto(rounded, index, where=wins)
        np.copyto(best, weight, where=wins)
    return np.where(is_wall.take(squares), squares, rounded)


def _squares(values: NDArray[Any], factor: int) -> NDArray[Any]:
    return values.repeat(factor, axis=0).repeat(factor, axis=1) if factor > 1 else values
