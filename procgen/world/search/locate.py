"""Find the nearest biome, floor, object or feature of a name, without touching the chunk cache."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice, starmap
from operator import itemgetter

import numpy as np

from procgen.terrain import Feature, Stage
from procgen.terrain.plans import finish
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages.objects import Planting
from procgen.units import WORLD, Rect, Tile
from procgen.world.search.nearest import Columns, Square, nearest, squares_outward
from procgen.world.search.search_filter import SQUARE_SIDE, SearchFilter
from procgen.world.storage.tiles import Tiles

MAX_SQUARES_SEEN = 65_536  # reaches about 18,000 tiles
MAX_SQUARES_READ = 512  # 8.4 million tiles
MAX_SITES = 4096  # of a rule's own squares, or a stage's regions: reaches about 36 times their side
_TILES_A_CALL = 4096  # generating a rectangle costs about this many tiles, however small it is


def locate(
    tiles: Tiles, name: str, near: Tile, radius: float, exclude: Collection[Tile]
) -> Tile | None:
    """The nearest tile of that name within ``radius`` and the bounds above, or None."""
    terrain, on_tiles = tiles.terrain, [*tiles.biome_named, *tiles.floor_named, *tiles.object_names]
    known = [*on_tiles, *(word for rule in terrain.rules for word in (rule.name, rule.kind))]
    known += [rule.name for rule in tiles.config.structures]
    # Only its plans can tell what a game's own stage calls its features.
    unlisted = [stage for stage in terrain.hooks.stages if stage.has_plans]
    name = tiles.known_name(name, None if unlisted else known, "biome, object or structure")
    if name in on_tiles:
        return _locate_on_tiles(tiles, name, near, radius, exclude)
    rules = [(stage, r) for r, stage in terrain.rules.items() if name in (r.name, r.kind)]

    def outward(
        stage: Stage, rule: FeatureRule | None
    ) -> Iterator[tuple[float, Callable[[], Columns]]]:
        def find(ground: Rect) -> Columns:
            features = finish(stage.find_features(terrain, ground, rule))
            spots = (spot_of(one) for one in features if name in (one.name, one.kind))
            return _columns(spot for spot in spots if ground.contains(*spot))

        squares = squares_outward(near, rule.spacing if rule else stage.region)
        for gap, ground in islice(squares, MAX_SITES):
            if not rule or gap <= rule.search_radius**2:
                yield gap, partial(_without(exclude, find), ground)

    searches = [*starmap(outward, rules), *(outward(stage, None) for stage in unlisted)]
    return nearest(lambda search: search(), heapq.merge(*searches, key=itemgetter(0)), near, radius)


def prepare_to_locate(tiles: Tiles, name: str, rect: Rect) -> Iterator[None]:
    """Short steps after which a rule's features in a rectangle are known."""
    rules = {rule.name: rule for rule in tiles.terrain.rules if rule.name not in tiles.biome_named}
    rule = rules[tiles.known_name(name, rules, "structure")]
    squares = rect.in_units_of(rule.spacing).scaled(rule.spacing)  # a search reads whole ones
    return tiles.terrain.features_of(rule, squares.overlap(WORLD) or rect)


def spot_of(feature: Feature) -> Tile:
    """Where a feature is said to be: a structure's middle, and anything else's anchor."""
    is_structure = feature.kind == "structure" and feature.rect
    return feature.bounds.middle if is_structure else (feature.x, feature.y)


def _locate_on_tiles(
    tiles: Tiles, name: str, near: Tile, radius: float, exclude: Collection[Tile]
) -> Tile | None:
    promising, reads = SearchFilter(tiles, name, near), 0

    def squares() -> Iterator[Square]:
        for each in islice(squares_outward(near, SQUARE_SIDE), MAX_SQUARES_SEEN):
            if reads == MAX_SQUARES_READ:
                return
            yield each

    def find(ground: Rect) -> Columns:
        nonlocal reads
        if not promising.worth_reading(ground):
            return _columns([])
        reads += 1
        if name not in tiles.object_named:
            area = tiles.uncached(ground)
            if name in tiles.biome_named:
                rows, columns = np.nonzero(area.biomes == list(tiles.biome_named).index(name))
            else:
                rows, columns = np.nonzero(area.floors == 1 + list(tiles.floor_named).index(name))
            return columns + ground.x, rows + ground.y
        parts = (tiles.uncached(part).objects for part in _places_of_object(tiles, name, ground))
        return _columns((x, y) for part in parts for found, x, y in part if found == name)

    return nearest(_without(exclude, find), squares(), near, radius)


def _places_of_object(tiles: Tiles, name: str, ground: Rect) -> list[Rect]:
    """The parts of a square where an object may be. For a rare one, that is little of it."""
    terrain = tiles.terrain
    planting = Planting(tiles.config, terrain.seed, tiles.object_names.index(name))
    places = [Rect(x, y, 1, 1) for x, y in planting.candidates(ground) if planting.rule.natural]
    is_dense = len(places) * _TILES_A_CALL > ground.width * ground.height
    if is_dense or tiles.edits_on(ground) or terrain.has_unlisted_stages:
        return [ground]
    for rule in terrain.rules:
        if name in rule.lays:
            places += [feature.bounds for feature in finish(terrain.features_of(rule, ground))]
    return [part for part in map(ground.overlap, places) if part]


def _without(
    exclude: Collection[Tile], find: Callable[[Rect], Columns]
) -> Callable[[Rect], Columns]:
    def filtered(ground: Rect) -> Columns:
        x, y = find(ground)
        return _columns(t for t in zip(x.tolist(), y.tolist(), strict=True) if t not in exclude)

    return filtered if exclude else find


def _columns(found: Iterable[Tile]) -> Columns:
    x, y = np.array(list(found), np.int64).reshape(-1, 2).T
    return x, y
