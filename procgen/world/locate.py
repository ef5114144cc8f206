"""Find the nearest biome, object or structure of a name, without touching the chunk cache."""

from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np

from procgen.config.model import Structure
from procgen.units import WORLD, Ints, Rect, Tile
from procgen.world.names import known_name
from procgen.world.nearest import Finder, Square, nearest, squares_outward
from procgen.world.prospects import SQUARE_SIDE, Prospects
from procgen.world.tiles import Tiles

MAX_SQUARES_SEEN = 65_536  # reaches about 18,000 tiles
MAX_SQUARES_READ = 512  # 8.4 million tiles
MAX_SITES = 4096  # of a structure's own squares: reaches about 36 times its spacing


def locate(
    tiles: Tiles, name: str, near: Tile, radius: float, exclude: Collection[Tile]
) -> Tile | None:
    """The nearest tile of that name within ``radius`` and the bounds above, or None."""
    structures = {rule.name: rule for rule in tiles.config.structures}
    known = [*tiles.biome_named, *tiles.object_names, *structures]
    name = known_name(name, known, "biome, object or structure", tiles.config)
    if name in structures:
        return _locate_structure(tiles, structures[name], near, radius, exclude)
    prospects, reads = Prospects(tiles, name, near), 0

    def squares() -> Iterator[Square]:
        for each in islice(squares_outward(near, SQUARE_SIDE), MAX_SQUARES_SEEN):
            if reads == MAX_SQUARES_READ:
                return
            yield each

    def find(ground: Rect) -> tuple[Ints, Ints]:
        nonlocal reads
        if not prospects.worth_reading(ground):
            return _columns([])
        reads += 1
        return (_biome_tiles if name in tiles.biome_named else _object_tiles)(tiles, name, ground)

    return nearest(_without(exclude, find), squares(), near, radius)


def prepare_to_locate(tiles: Tiles, name: str, rect: Rect) -> Iterator[None]:
    """Short steps after which a structure's sites in a rectangle are known."""
    rules = {rule.name: rule for rule in tiles.config.structures}
    rule = rules[known_name(name, rules, "structure", tiles.config)]
    squares = rect.in_units_of(rule.spacing).scaled(rule.spacing)  # a search reads whole ones
    return tiles.source.terrain.prepare_structures(squares.overlap(WORLD) or rect, rule.name)


def _locate_structure(
    tiles: Tiles, rule: Structure, near: Tile, radius: float, exclude: Collection[Tile]
) -> Tile | None:
    def find(ground: Rect) -> tuple[Ints, Ints]:
        centers = (site.center for site in tiles.source.terrain.structures(ground, rule.name))
        return _columns([center for center in centers if ground.contains(*center)])

    squares = islice(squares_outward(near, rule.spacing), MAX_SITES)
    return nearest(_without(exclude, find), squares, near, radius)


def _biome_tiles(tiles: Tiles, name: str, ground: Rect) -> tuple[Ints, Ints]:
    number = list(tiles.biome_named).index(name)
    rows, columns = np.nonzero(tiles.uncached(ground).biomes == number)
    return columns + ground.x, rows + ground.y


def _object_tiles(tiles: Tiles, name: str, ground: Rect) -> tuple[Ints, Ints]:
    if tiles.source.hooks.finish is None and not tiles.edits_on(ground):
        found = tiles.source.terrain.objects(ground, name)  # skips ground where none can grow
    else:
        found = tiles.uncached(ground).objects
        found = found.select(found.kinds == tiles.object_names.index(name))
    return found.x, found.y


def _without(exclude: Collection[Tile], find: Finder) -> Finder:
    def filtered(ground: Rect) -> tuple[Ints, Ints]:
        x, y = find(ground)
        return _columns([t for t in zip(x.tolist(), y.tolist(), strict=True) if t not in exclude])

    return filtered if exclude else find


def _columns(found: list[Tile]) -> tuple[Ints, Ints]:
    x, y = np.array(found, np.int64).reshape(-1, 2).T
    return x, y
