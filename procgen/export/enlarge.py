"""Turn samples into several pixels each, with the same borders and shore as in the game."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from procgen.terrain.area import Area
from procgen.units import BiomeIds, Bools, Floats
from procgen.world.shoreline import APRON, BORDER_APRON, border_distances, shore_levels

_LAST_RESORT = 1e-12  # a wall keeps to its tile, unless there is no other land to fill a shore


class Zoom(NamedTuple):
    """Which samples of an area become pixels, and how many to a side. The rest are only read."""

    factor: int
    part: tuple[slice, slice]

    @classmethod
    def whole(cls, grid: NDArray[Any], factor: int) -> Self:
        """Every sample of a grid."""
        return cls(factor, (slice(0, grid.shape[0]), slice(0, grid.shape[1])))

    def squares(self, values: NDArray[Any]) -> NDArray[Any]:
        """Repeat each sample over its pixels."""
        if self.factor == 1:  # `repeat` would still copy, and it holds the GIL
            return values[self.part]
        return values[self.part].repeat(self.factor, axis=0).repeat(self.factor, axis=1)

    def smooth(self, values: Floats) -> Floats:
        """Interpolate between samples with a quadratic B-spline over the 3×3 nearest."""
        if self.factor == 1:
            return values[self.part]
        offset = (np.arange(self.factor, dtype=np.float32)[:, None] + 0.5) / self.factor - 0.5
        before, middle, after = (0.5 - offset) ** 2 / 2, 0.75 - offset**2, (0.5 + offset) ** 2 / 2
        with_neighbors = tuple(slice(axis.start, axis.stop + 2) for axis in self.part)
        values = np.pad(values, 1, mode="edge")[with_neighbors]
        for _axis in "xy":
            rows = np.ascontiguousarray(values.T)[:, None]
            blended = before * rows[:-2] + middle * rows[1:-1] + after * rows[2:]
            values = blended.reshape(-1, rows.shape[2]).astype(np.float32, copy=False)
        return values


def enlarge_shore(area: Area, zoom: Zoom) -> Floats:
    """Roughly each pixel's distance from the shore in samples, up to 1; positive in water."""
    if zoom.factor == 1 or area.config.look.style == "tiles":
        return zoom.squares(area.water * np.float32(2) - 1)
    walls = _is_wall(area).take(area.biomes)
    masks = (np.pad(mask, APRON, mode="edge") for mask in (area.water, walls))
    return zoom.smooth(shore_levels(*masks))


def enlarge_biomes(area: Area, zoom: Zoom, shore: Floats) -> BiomeIds:
    """The biome under each pixel of `enlarge_shore`. A sample's center always shows its own."""
    squares = zoom.squares(area.biomes)
    if zoom.factor == 1 or area.config.look.style == "tiles":
        return squares
    biomes, walls, wet = area.config.biomes, _is_wall(area) & ~is_cliff(area), shore > 0
    distances = border_distances(np.pad(area.biomes, BORDER_APRON, mode="edge"))
    rounded, best = squares.copy(), np.zeros(squares.shape, np.float32)
    for index in np.unique(area.biomes):
        weight = zoom.smooth((area.biomes == index) * distances)
        if walls[index]:
            weight *= _LAST_RESORT
        wins = (weight > best) & (wet == biomes[index].water)
        np.copyto(rounded, index, where=wins)
        np.copyto(best, weight, where=wins)
    return np.where(walls.take(squares), squares, rounded)


def _is_wall(area: Area) -> Bools:
    """For each biome, whether it is solid land."""
    return np.array([biome.solid and not biome.water for biome in area.config.biomes])


def is_cliff(area: Area) -> Bools:
    """For each biome, whether it is the rock between terraces, which is rounded like land."""
    cliffs = area.config.cliffs
    return np.array([bool(cliffs and biome.name == cliffs.biome) for biome in area.config.biomes])


def blurred(values: Floats, times: int = 1) -> Floats:
    """Each sample mixed with its eight neighbors, some times over."""
    for _ in range(times):
        edged = np.pad(values, 1, mode="edge")
        rows = edged[:-2] + 2 * edged[1:-1] + edged[2:]
        values = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / np.float32(16)
    return values
