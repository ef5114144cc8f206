"""Find a good place to start: open land, with room to roam, a few steps from water.

Small overviews, the surveys, suggest shores near the origin. A visit to each grades the real tiles
around it, until a tile has every merit or the visits run out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from procgen.config.model import Biome
from procgen.errors import ProcgenError
from procgen.terrain.area import Area
from procgen.units import WORLD, Ints, Rect, Tile
from procgen.world.search.starts import (
    best_spot,
    central_best,
    rate_inland,
    rate_lakesides,
    rate_shores,
)
from procgen.world.storage.tiles import Tiles

SURVEY_RADIUS = 32  # samples
SURVEY_STEPS = (4, 16, 64, 256, 1024, 4096)  # tiles between samples, from near to far
SITES_A_SURVEY = 3
LAKESIDE_STEPS = SURVEY_STEPS[:2]  # a fine view is worth a walk of 512 tiles
LAKESIDE_VISITS = 3
SHORE_VISITS = 9
INLAND_VISITS = 3
VISIT_RADIUS = 24  # tiles


def find_spawn(tiles: Tiles) -> Tile:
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
