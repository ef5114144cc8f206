"""Find a good place to start: open land, with room to roam, a few steps from water.

Cheap surveys of the fields suggest shores near the origin. The real tiles around each are then
graded, until a tile has every merit or ``MAX_VISITS`` places have been tried.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from procgen.errors import ProcgenError
from procgen.terrain.area import Area
from procgen.units import Bools, Ints, Rect, Tile
from procgen.world.masks import count_near, region_sizes, regions, spread
from procgen.world.tiles import Tiles

SURVEY_RADIUS = 32  # samples
SURVEY_STEPS = (4, 16, 64, 256, 1024, 4096)  # tiles between samples, from near to far
MAINLAND_SAMPLES = 150  # of connected land in one survey
LAKE_SAMPLES = 20
SITES_A_SURVEY = 3
MAX_VISITS = 12
VISIT_RADIUS = 24  # tiles

ROOMY_TILES = 400  # of connected open land in one visit: less is an islet or a pocket
CRAMPED_TILES = 25
SHORE_STEPS = 4  # the walk to the water, which a 360-pixel window of 32-pixel tiles still shows
POND_TILES = 40  # less water than this is a puddle


class _Spot(NamedTuple):
    grade: int  # one bit a merit
    perfect: bool
    tile: Tile


def find_spawn(tiles: Tiles) -> Tile:
    """The best starting tile among the places visited."""
    best = None
    for site in islice(_sites(tiles), MAX_VISITS):
        spot = _best_spot(tiles.area(Rect.around(*site, VISIT_RADIUS)))
        if spot and (best is None or spot.grade > best.grade):
            best = spot
        if best and best.perfect:
            break
    if best is None:
        raise ProcgenError(
            f"found no open land to start on within {SURVEY_RADIUS * SURVEY_STEPS[-1]:,} tiles of "
            "the origin. The config needs a biome that is neither water nor solid, "
            "and not covered in solid objects"
        )
    return best.tile


def _sites(tiles: Tiles) -> Iterator[Tile]:
    """Places worth a visit: shores from near to far, and then any land."""
    inland: list[Tile] = []
    for step in SURVEY_STEPS:
        land, promise = _survey(tiles, (0, 0), step)
        inland += _best_samples(land * count_near(land, 2), (0, 0), step)[:2]
        for site in _best_samples(promise, (0, 0), step):
            yield _closer(tiles, site, step)
    yield 0, 0  # rivers, structures, the last pass and edits are not in the surveys
    yield from inland


def _survey(tiles: Tiles, center: Tile, step: int) -> tuple[Bools, Ints]:
    """Where the fields give open land, and how good a shore each sample seems; 0 for none."""
    terrain, side = tiles.source.terrain, 2 * SURVEY_RADIUS + 1
    rect = Rect(center[0] - SURVEY_RADIUS * step, center[1] - SURVEY_RADIUS * step, side, side)
    biomes = terrain.natural_biomes(terrain.fields.grid(rect, step))
    water = np.array([biome.water for biome in tiles.config.biomes]).take(biomes)
    passable = np.array([not biome.solid for biome in tiles.config.biomes]).take(biomes)
    land = passable & ~water
    merits = [
        region_sizes(land) >= MAINLAND_SAMPLES,
        spread(region_sizes(water) >= LAKE_SAMPLES, land, 1),
        count_near(land, 2) >= 10,
        spread(water & passable, land, 1),
    ]
    return land, spread(water, land, 1) * (1 + _grade(merits))


def _closer(tiles: Tiles, site: Tile, step: int) -> Tile:
    """Follow a shore seen in a coarse survey down to the finest one."""
    while step > SURVEY_STEPS[0]:
        step = max(step // 16, SURVEY_STEPS[0])
        site = next(iter(_best_samples(_survey(tiles, site, step)[1], site, step)), site)
    return site


def _best_samples(promise: Ints, center: Tile, step: int) -> list[Tile]:
    """The tiles of a few of the most promising samples, a visit's width apart."""
    left, apart = promise.copy(), 2 * VISIT_RADIUS // step
    found: list[Tile] = []
    while left.any() and len(found) < SITES_A_SURVEY:
        row, column = _central_best(left)
        x, y = (column - SURVEY_RADIUS) * step, (row - SURVEY_RADIUS) * step
        found.append((center[0] + x, center[1] + y))
        left[max(row - apart, 0) : row + apart + 1, max(column - apart, 0) : column + apart + 1] = 0
    return found


def _best_spot(area: Area) -> _Spot | None:
    land = ~area.solid & ~area.water
    if not land.any():
        return None
    merits = _merits(area, land)
    grades = land * (1 + _grade(merits))
    row, column = _central_best(grades)
    perfect = all(merit[row, column] for merit in merits)
    return _Spot(int(grades[row, column]), perfect, (area.x + column, area.y + row))


def _merits(area: Area, land: Bools) -> list[Bools]:
    """What makes a tile a good start, the weightiest first. Only what the config can give."""
    numbers = regions(land)
    room = np.bincount(numbers.ravel()).take(numbers)
    rim = np.concatenate([numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]])
    bare = land.copy()
    bare[area.objects.y - area.y, area.objects.x - area.x] = False
    waters = [biome for biome in area.config.biomes if biome.water and biome.natural]
    pond = region_sizes(area.water) >= POND_TILES
    merits = [(room >= ROOMY_TILES) & np.isin(numbers, rim), room >= CRAMPED_TILES]
    if waters:
        merits += [spread(area.water, land, SHORE_STEPS), spread(pond, land, SHORE_STEPS)]
    merits += [count_near(land, 1) == 9, bare]
    if any(not biome.solid for biome in waters):
        merits.append(spread(pond & ~area.solid, land, SHORE_STEPS))
    return merits


def _grade(merits: list[Bools]) -> Ints:
    """One number that ranks tiles by their merits: each outweighs all those after it."""
    grade = np.zeros(merits[0].shape, np.int64)
    for merit in merits:
        grade = 2 * grade + merit
    return grade


def _central_best(grades: Ints) -> tuple[int, int]:
    """The row and column of the highest grade; among equals, the nearest to the middle."""
    rows, columns = np.nonzero(grades == grades.max())
    middle = len(grades) // 2
    nearest = ((rows - middle) ** 2 + (columns - middle) ** 2).argmin()
    return int(rows[nearest]), int(columns[nearest])
