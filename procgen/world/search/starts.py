"""Judge how good a start each tile would be: closely on real tiles, roughly on an overview."""

from typing import NamedTuple

import numpy as np

from procgen.config.model import Biome
from procgen.terrain.area import Area
from procgen.units import Bools, Ints, Tile
from procgen.world.search.masks import count_near, region_sizes, regions, spread

ROOMY_TILES = 400  # of connected open land in one visit: less is an islet or a pocket
CRAMPED_TILES = 25
SHORE_STEPS = 4  # the walk to the water, which a 360-pixel window of 32-pixel tiles still shows
POND_TILES = 40  # less water than this is a puddle
VIEW_RADIUS = 10  # tiles: about the first screen
VIEW_SHARE = 1 / 3  # of that screen under standing water, for a fine view

MAINLAND_SAMPLES = 150  # of connected land in one survey
LAKE_SAMPLES = 20
VIEW_SAMPLES = 2  # the reach of a view in an overview; with fewer, a brook can seem broad
BROAD_SAMPLES = 10  # of land among the 25 around a sample: fewer is a spit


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
    bare = land.copy()
    bare[area.objects.y - area.y, area.objects.x - area.x] = False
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
