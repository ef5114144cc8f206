"""Count what a world holds, from samples."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from procgen.config.features import ObjectRule, Structure
from procgen.terrain import Terrain
from procgen.terrain.objects import densities
from procgen.units import BiomeIds, Floats, Rect
from procgen.world.survey import home_ground, points_on

POINTS = 65_536
PLOTS = 32
PLOT_SIDE = 256  # tiles
STRUCTURE_SQUARES = 256  # of a rule's spacing: where it is looked for before giving up
STEPS = PLOTS + 1  # of a census, for a progress bar


@dataclass(frozen=True)
class Census:
    """What was found in a world.

    Attributes:
        ground: Where it was measured: see `home_ground`.
        shares: Each natural biome's fraction of `POINTS` points, by the thresholds alone.
        laid: For each other biome, the fraction of whole plots that rivers and structures gave it.
        rivers: The fraction of those plots under running water; None if no rivers were asked for.
        objects: How many of each there were to a tile, in those plots.
        structures: For each, the center of one, or None if none was found.
        tiles: How many tiles the plots had.
        fields: Each field's values at the points.
        biomes: The natural biome of each point.
    """

    ground: Rect
    shares: Mapping[str, float]
    laid: Mapping[str, float]
    rivers: float | None
    objects: Mapping[str, float]
    structures: Mapping[str, tuple[int, int] | None]
    tiles: int
    fields: Mapping[str, Floats]
    biomes: BiomeIds


def take_census(terrain: Terrain, progress: Callable[[int], object] = int) -> Census:
    """Sample the world, calling ``progress(1)`` after each of `STEPS` steps."""
    config, ground = terrain.config, home_ground(terrain)
    fields = terrain.fields.at(*points_on(ground, POINTS))
    biomes = terrain.natural_biomes(fields)
    on_points = np.bincount(biomes, minlength=len(config.biomes)) / POINTS

    on_plots, river_tiles, objects = np.zeros(len(config.biomes)), 0, Counter[str]()
    has_features = config.rivers or config.objects or config.structures
    plots = list(_squares(ground, PLOT_SIDE, PLOTS)) if has_features else []
    for plot in plots:
        area = terrain.generate(plot)
        on_plots += np.bincount(area.biomes.ravel(), minlength=len(config.biomes))
        objects.update(record.name for record in area.objects)
        if config.rivers:
            river = [biome.name for biome in config.biomes].index(config.rivers.biome)
            carved = (area.biomes == river) & (terrain.natural_biomes(area.fields) != river)
            river_tiles += int(carved.sum())
        progress(1)
    tiles = max(sum(plot.width * plot.height for plot in plots), 1)
    structures = {rule.name: _find_one(terrain, rule, ground) for rule in config.structures}
    progress(STEPS - len(plots))
    return Census(
        ground,
        {b.name: float(on_points[i]) for i, b in enumerate(config.biomes) if b.natural},
        {b.name: float(on_plots[i]) / tiles for i, b in enumerate(config.biomes) if not b.natural},
        river_tiles / tiles if config.rivers else None,
        {rule.name: objects[rule.name] / tiles for rule in config.objects},
        structures,
        tiles,
        fields,
        biomes,
    )


def has_room(terrain: Terrain, census: Census, rule: ObjectRule) -> bool:
    """Whether an object could grow on any of the points, which the plots may all have missed."""
    suits = densities(terrain.config, rule)[census.biomes] > 0
    if isinstance(rule.density, str):
        suits &= census.fields[rule.density] > 0
    return bool((suits & terrain.thresholds.holds(rule, census.fields)).any())


def _find_one(terrain: Terrain, rule: Structure, ground: Rect) -> tuple[int, int] | None:
    for square in _squares(ground, rule.spacing, STRUCTURE_SQUARES):
        for site in terrain.structures(square, rule.name):
            return site.center
    return None


def _squares(ground: Rect, side: int, count: int) -> Iterator[Rect]:
    """Up to ``count`` squares of a grid, cut to ``ground``: all of them, if there are no more."""
    grid = ground.in_units_of(side)
    if grid.width * grid.height <= count:
        places = list(grid.points())
    else:
        columns, rows = points_on(grid, 4 * count)
        places = list(dict.fromkeys(zip(columns.tolist(), rows.tolist(), strict=True)))[:count]
    for x, y in places:
        if square := Rect(x, y, 1, 1).scaled(side).overlap(ground):
            yield square
