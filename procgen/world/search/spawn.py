"""Find a good place to start: open land, with room to roam, a few steps from water.

Small overviews, the surveys, suggest shores near the origin. A visit to each grades the real tiles
around it, until a tile has every merit or the visits run out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from procgen.config.model import Biome
from procgen.errors import ProcgenError
from procgen.terrain.area import Area
from procgen.terrain.masks import count_near, region_sizes, regions, spread
from procgen.units import WORLD, Bools, Ints, Rect, Tile
from procgen.world.search.start import ROOMY_TILES, find_start
from procgen.world.storage.tiles import Tiles

SURVEY_RADIUS = 32  # samples
SURVEY_STEPS = (4, 16, 64, 256, 1024, 4096)  # tiles between samples, from near to far
SITES_A_SURVEY = 3
LAKESIDE_STEPS = SURVEY_STEPS[:2]  # a fine view is worth a walk of 512 tiles
LAKESIDE_VISITS = 3
SHORE_VISITS = 9
INLAND_VISITS = 3
VISIT_RADIUS = 24  # tiles
CRAMPED_TILES = 25
SHORE_STEPS = 4  # the walk to the water, which a 360-pixel window of 32-pixel tiles still shows
POND_TILES = 40  # less water than this is a puddle
VIEW_RADIUS = 10  # tiles: about the first screen
VIEW_SHARE = 1 / 3  # of that screen under standing water, for a fine view

MAINLAND_SAMPLES = 150  # of connected land in one survey
LAKE_SAMPLES = 20
VIEW_SAMPLES = 2  # the reach of a view in an overview; with fewer, a brook can seem broad
BROAD_SAMPLES = 10  # of land among the 25 around a sample: fewer is a spit


def find_spawn(tiles: Tiles) -> Tile:
    """A tile that grants the config's wishes or, if it has none, a tile by the water."""
    if tiles.config.start:
        return find_start(tiles, cache(partial(_plain_start, tiles)))
    return _plain_start(tiles)


def _plain_start(tiles: Tiles) -> Tile:
    """The best starting tile among the places visited."""
    best = None
    for site, wants_view in _sites(tiles):
        ground = Rect.around(*site, VISIT_RADIUS).overlap(WORLD)
        spot = best_spot(tiles.area(ground), _waters(tiles)) if ground else None
        if spot and (best is None or spot.grade > best.grade):
            best = spot
        if best and best.good and (best.has_view or not wants_view):
            break
    if best is None:
        raise ProcgenError(
            f"found no open land to start on within {SURVEY_RADIUS * SURVEY_STEPS[-1]:,} tiles of "
            "the origin. The config needs a biome that is neither water nor solid, "
            "and not covered in solid objects"
        )
    return best.tile


def _sites(tiles: Tiles) -> Iterator[tuple[Tile, bool]]:
    """Places worth a visit, each with whether a fine view is still to be hoped for."""
    if _waters(tiles):
        for site in islice(_suggestions(tiles, rate_lakesides, LAKESIDE_STEPS), LAKESIDE_VISITS):
            yield site, True
    for site in _lesser_sites(tiles):
        yield site, False


def _lesser_sites(tiles: Tiles) -> Iterator[Tile]:
    """Any shore, from near to far; then any land; then land that the player laid."""
    if _waters(tiles):
        yield from islice(_suggestions(tiles, rate_shores, SURVEY_STEPS), SHORE_VISITS)
    yield 0, 0
    yield from islice(_suggestions(tiles, rate_inland, SURVEY_STEPS), INLAND_VISITS)
    dry = {biome.name for biome in tiles.config.biomes if not (biome.water or biome.solid)}
    laid = [tile for tile, edit in tiles.all_edits() if edit.biome in dry]
    if laid:
        yield min(laid, key=lambda tile: (math.hypot(*tile), tile))


def _waters(tiles: Tiles) -> list[Biome]:
    """The kinds of water that are worth searching for."""
    anything_goes = tiles.terrain.has_unlisted_stages
    return [b for b in tiles.config.biomes if b.water and (b.natural or anything_goes)]


def _suggestions(
    tiles: Tiles, rate: Callable[[Area], Ints], steps: Sequence[int]
) -> Iterator[Tile]:
    """The best rated places of ever wider surveys, each followed down to the finest survey."""

    def best(center: Tile, step: int) -> list[Tile]:
        x, y = center[0] - SURVEY_RADIUS * step, center[1] - SURVEY_RADIUS * step
        side = 2 * SURVEY_RADIUS + 1
        return _best_samples(rate(tiles.uncached(Rect(x, y, side, side), step)), center, step)

    for level, step in enumerate(steps):
        for site in best((0, 0), step):
            for finer in reversed(steps[:level]):
                site = next(iter(best(site, finer)), site)
            yield site


def _best_samples(promise: Ints, center: Tile, step: int) -> list[Tile]:
    """The tiles of a few of the most promising samples, a visit's width apart."""
    left, apart = promise.copy(), 2 * VISIT_RADIUS // step
    found: list[Tile] = []
    while left.any() and len(found) < SITES_A_SURVEY:
        row, column = central_best(left)
        x, y = (column - SURVEY_RADIUS) * step, (row - SURVEY_RADIUS) * step
        found.append((center[0] + x, center[1] + y))
        left[max(row - apart, 0) : row + apart + 1, max(column - apart, 0) : column + apart + 1] = 0
    return found


class Spot(NamedTuple):
    """A tile, and how good a start it is."""

    grade: int  # one bit a merit
    good: bool  # it has every merit, the view aside
    has_view: bool
    tile: Tile


def best_spot(area: Area, waters: list[Biome]) -> Spot | None:
    """The best of an area's open land, if it has any, in a world with these kinds of water."""
    land = _open_land(area)
    if not land.any():
        return None
    merits = _merits(area, land, waters)
    standing = _standing_water(area)
    view = _is_broad(standing, VIEW_RADIUS) & spread(standing, land, SHORE_STEPS)
    grades = land * (1 + _grade([*merits, view]))
    at = row, column = central_best(grades)
    good = all(merit[at] for merit in merits)
    return Spot(int(grades[at]), good, bool(view[at]), (area.x + column, area.y + row))


def _merits(area: Area, land: Bools, waters: list[Biome]) -> list[Bools]:
    """What makes a tile a good start, the weightiest first. Only what the config can give."""
    numbers = regions(land)
    room = np.bincount(numbers.ravel()).take(numbers)
    rim = np.concatenate([numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]])
    bare = land & ~area.covered_by(lambda rule: not rule.flat)
    pond = region_sizes(area.water) >= POND_TILES
    merits = [(room >= ROOMY_TILES) & np.isin(numbers, rim), room >= CRAMPED_TILES]
    if waters:
        merits += [spread(area.water, land, SHORE_STEPS), spread(pond, land, SHORE_STEPS)]
    merits += [count_near(land, 1) == 9, bare]
    if any(not biome.solid for biome in waters):
        merits.append(spread(pond & ~area.solid, land, SHORE_STEPS))
    return merits


def rate_lakesides(survey: Area) -> Ints:
    """As `rate_shores`, but only on the mainland and beside broad, standing water."""
    broad = _is_broad(_standing_water(survey), VIEW_SAMPLES)
    return rate_shores(survey) * (broad & (region_sizes(_open_land(survey)) >= MAINLAND_SAMPLES))


def rate_shores(survey: Area) -> Ints:
    """How good a shore each sample seems; 0 for none."""
    land = _open_land(survey)
    merits = [
        region_sizes(land) >= MAINLAND_SAMPLES,
        spread(region_sizes(survey.water) >= LAKE_SAMPLES, land, 1),
        count_near(land, 2) >= BROAD_SAMPLES,
        spread(survey.water & ~survey.solid, land, 1),
    ]
    return spread(survey.water, land, 1) * (1 + _grade(merits))


def rate_inland(survey: Area) -> Ints:
    """How much open land lies around each sample that is open land itself."""
    land = _open_land(survey)
    return land * count_near(land, 2)


def _open_land(area: Area) -> Bools:
    return ~area.solid & ~area.water


def _standing_water(area: Area) -> Bools:
    river = area.config.rivers.biome if area.config.rivers else None
    standing = [b.water and (b.natural or b.name != river) for b in area.config.biomes]
    return np.array(standing).take(area.biomes)


def _is_broad(water: Bools, radius: int) -> Bools:
    """Where the water fills enough of a view that reaches ``radius`` samples."""
    return count_near(water, radius) >= VIEW_SHARE * (2 * radius + 1) ** 2


def _grade(merits: list[Bools]) -> Ints:
    """One number that ranks tiles by their merits: each outweighs all those after it."""
    grade = np.zeros(merits[0].shape, np.int64)
    for merit in merits:
        grade = 2 * grade + merit
    return grade


def central_best(grades: Ints) -> tuple[int, int]:
    """The row and column of the highest grade; among equals, the nearest to the middle."""
    rows, columns = np.nonzero(grades == grades.max())
    middle = len(grades) // 2
    nearest = ((rows - middle) ** 2 + (columns - middle) ** 2).argmin()
    return int(rows[nearest]), int(columns[nearest])
