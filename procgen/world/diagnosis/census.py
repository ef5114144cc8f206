"""Count what a world holds, from samples."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from procgen.config.model import Biome, Floor, ObjectRule
from procgen.terrain import Terrain
from procgen.terrain.plans import finish
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages.objects import densities
from procgen.units import BiomeIds, Bools, Doubles, Floats, Ints, Rect, Tile, square
from procgen.world.diagnosis.survey import home_ground, points_on
from procgen.world.world import World

POINTS = 65_536
PLOTS = 32
PLOT_SIDE = 256  # tiles
# The plots share one district, since planning a new place is the costly part.
DISTRICT_RADIUS = 1500  # tiles
DISTRICTS_TRIED = 12
NEAR_SQUARES, FAR_SQUARES = 256, 16  # of a rule's spacing, tried before giving up
STEPS = PLOTS + 1  # of a census, for a progress bar


@dataclass(frozen=True)
class Census:
    """What was found in a world.

    Attributes:
        ground: Where it was measured: see `home_ground`.
        shares: Each natural biome's fraction of `POINTS` points, by the thresholds alone.
        laid: For each biome and floor, the fraction of whole plots that later stages gave to it.
        objects: How many of each there were to a tile, in those plots.
        found: For each rule that plans features, the middle of one, or None if none was found.
        may_be_laid: The biomes, floors and objects that any such rule puts down.
        planned: For each of the game's own stages, its features to a tile, by name.
        tiles: How many tiles the plots had.
        fields: Each field's values at the points.
        biomes: The natural biome of each point.
        borders: For each two biomes, by id, whether they were seen side by side.
    """

    ground: Rect
    shares: Mapping[str, float]
    laid: Mapping[str, float]
    objects: Mapping[str, float]
    found: Mapping[FeatureRule, Tile | None]
    may_be_laid: frozenset[str | None]
    planned: Mapping[str, Mapping[str, float]]
    tiles: int
    fields: Mapping[str, Floats]
    biomes: BiomeIds
    borders: Bools


def take_census(world: World, progress: Callable[[int], object] = lambda _: None) -> Census:
    """Sample the world, calling ``progress`` with how many more of `STEPS` are done."""
    terrain = world.terrain
    config, ground = terrain.config, home_ground(terrain)
    x, y = points_on(ground, POINTS)
    fields = terrain.fields.at(x, y)
    biomes = terrain.thresholds.biomes(fields)
    shares = np.bincount(biomes, minlength=len(config.biomes)) / POINTS

    district = _typical_district(terrain, ground, shares)
    has_features = config.objects or terrain.rules or terrain.has_unlisted_stages
    has_art = any(biome.texture for biome in config.biomes)
    plots = list(_squares(district, PLOT_SIDE, PLOTS)) if has_features or has_art else []
    tiles = sum(plot.width * plot.height for plot in plots)
    *totals, borders = _count(terrain, plots, progress)
    laid, objects = (total / max(tiles, 1) for total in totals)

    found, planned = {}, {}
    for rule in (rule for rule in terrain.rules if rule.unseen):
        suits = np.zeros(POINTS, np.bool_)
        if rule.conditions is not None:
            suits = rule.homes[biomes] & terrain.thresholds.holds(rule.conditions, fields)
        pins = [pin for one in config.structures if one.name == rule.name for pin in one.at[:1]]
        start = Rect(*pins[0], 1, 1) if pins else district
        found[rule] = _find_one(terrain, rule, start, x[suits], y[suits])
    for stage in (stage for stage in terrain.hooks.stages if stage.has_plans):
        features = ((plot, f) for plot in plots for f in terrain.features(plot, stages=[stage]))
        counts = Counter(one.name for plot, one in features if plot.contains(one.x, one.y))
        planned[stage.name] = {name: count / tiles for name, count in sorted(counts.items())}
    progress(STEPS - len(plots))
    grounds: list[Biome | Floor] = [*config.biomes, *config.floors]
    return Census(
        ground,
        {biome.name: float(shares[i]) for i, biome in enumerate(config.biomes) if biome.natural},
        {rule.name: float(laid[i]) for i, rule in enumerate(grounds)},
        {rule.name: float(objects[kind]) for kind, rule in enumerate(config.objects)},
        found,
        frozenset(name for rule in terrain.rules for name in rule.lays),
        planned,
        tiles,
        fields,
        biomes,
        borders.astype(np.bool_),
    )


def has_room(terrain: Terrain, census: Census, rule: ObjectRule) -> bool:
    """Whether an object could grow on any of the points, which the plots may all have missed."""
    suits = densities(terrain.config, rule)[census.biomes] > 0
    if isinstance(rule.density, str):
        suits &= census.fields[rule.density] > 0
    return bool((suits & terrain.thresholds.holds(rule, census.fields)).any())


def _typical_district(terrain: Terrain, ground: Rect, shares: Doubles) -> Rect:
    """Of a few districts, the one whose biomes are most like the whole world's."""
    if max(ground.width, ground.height) <= 2 * DISTRICT_RADIUS:
        return ground

    def strangeness(district: Rect) -> float:
        biomes = terrain.thresholds.biomes(terrain.fields.at(*points_on(district, 1024)))
        return float(abs(np.bincount(biomes, minlength=len(shares)) / len(biomes) - shares).sum())

    centers = np.transpose(points_on(ground, DISTRICTS_TRIED)).tolist()
    grids = (Rect.around(x, y, DISTRICT_RADIUS).in_units_of(PLOT_SIDE) for x, y in centers)
    districts = (grid.scaled(PLOT_SIDE).overlap(ground) for grid in grids)
    return min(filter(None, districts), key=strangeness)


def _count(
    terrain: Terrain, plots: list[Rect], progress: Callable[[int], object]
) -> tuple[Doubles, Doubles, Doubles]:
    """The tiles that later stages gave to each biome and floor; the objects; and the borders."""
    config = terrain.config
    laid, objects = np.zeros(len(config.biomes)), np.zeros(len(config.objects))
    floors = np.zeros(1 + len(config.floors))
    borders = np.zeros((len(laid), len(laid)))
    for plot in sorted(plots):  # neighbors in turn, while the plans that they share are cached
        area = terrain.generate(plot)
        changed = area.biomes[area.biomes != terrain.thresholds.biomes(area.fields)]
        laid += np.bincount(changed, minlength=len(laid))
        floors += np.bincount(area.floors.ravel(), minlength=len(floors))
        objects += np.bincount(area.objects.kinds, minlength=len(objects))
        borders[area.biomes[1:], area.biomes[:-1]] = 1
        borders[area.biomes[:, 1:], area.biomes[:, :-1]] = 1
        progress(1)
    return np.concatenate([laid, floors[1:]]), objects, borders + borders.T


def _find_one(terrain: Terrain, rule: FeatureRule, district: Rect, x: Ints, y: Ints) -> Tile | None:
    """Look in the district, and then around the points (x, y), whose ground suits the rule."""
    cells = (np.transpose([x, y])[:FAR_SQUARES] // rule.spacing).tolist()
    far = (square(column, row, rule.spacing) for column, row in cells)
    for place in chain(_squares(district, rule.spacing, NEAR_SQUARES), far):
        for feature in finish(terrain.features_of(rule, place)):
            return feature.bounds.middle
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
        if part := square(x, y, side).overlap(ground):
            yield part
