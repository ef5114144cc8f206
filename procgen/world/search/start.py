"""Find a start that grants the config's wishes: a village, wood and ore within a walk, say.

Features are cheap to list, so the rarest wish that has them suggests the sites. A visit to a site
floods its real tiles, and widens only while some wish is not met.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from procgen.errors import ProcgenError
from procgen.terrain.area import Area
from procgen.terrain.masks import count_near, regions, spread
from procgen.terrain.plans import finish
from procgen.terrain.stage import FeatureRule
from procgen.units import WORLD, Bools, Rect, Tile
from procgen.world.search.locate import MAX_SITES, locate, spot_of
from procgen.world.search.nearest import squares_outward
from procgen.world.storage.tiles import Tiles

DISTRICTS = 3
VISITS = 8  # in each district
MARGINS = (16, 48, 112, 256)  # tiles around a site, in turn
GRID = 64  # tiles; a visit reads whole squares, since chunks are generated whole
ROOMY_TILES = 400  # of connected open land in one visit: less is an islet or a pocket
SEARCH_RADIUS = 8192  # tiles, for a wish that a whole district lacks


class UnfairStartError(ProcgenError):
    """No start was found. ``wish`` names the one that failed most often."""

    wish = ""


class _Wish(NamedTuple):
    name: str
    within: int
    names: tuple[str, ...]
    features: list[FeatureRule]  # that grant it
    leads: list[FeatureRule]  # that lie wherever it is granted; none if it may be anywhere


def find_start(tiles: Tiles, plain_start: Callable[[], Tile]) -> Tile:
    """The first tile found that grants every wish. ``plain_start`` gives one on any land."""
    wishes = sorted(_wishes(tiles), key=_rarity, reverse=True)
    failures, visited, near = Counter[str](), set[Tile](), (0, 0)
    worst = wishes[0]
    for _ in range(DISTRICTS):
        sites = _sites(tiles, wishes[0], near, plain_start)
        for site in islice((site for site in sites if site not in visited), VISITS):
            visited.add(site)
            start, unmet = _visit(tiles, wishes, site)
            if start:
                return start
            failures.update(unmet)
        worst = max(wishes, key=lambda wish: failures[wish.name])
        found = (locate(tiles, name, near, SEARCH_RADIUS, visited) for name in worst.names)
        if not (elsewhere := next(filter(None, found), None)):
            break
        near = elsewhere
    tried = f"that requirement failed at {failures[worst.name]} of the {len(visited)} places tried"
    error = UnfairStartError(
        f"found no start with {worst.name!r} within {worst.within} tiles on foot: "
        f"{tried if visited else 'there is none anywhere that was searched'}. "
        f"Raise its `within`, or make {' or '.join(map(repr, worst.names))} commoner"
    )
    error.wish = worst.name
    raise error


def _wishes(tiles: Tiles) -> Iterator[_Wish]:
    rules = tiles.terrain.rules
    on_tiles = {*tiles.biome_named, *tiles.floor_named, *tiles.object_named}

    def leads(name: str) -> list[FeatureRule]:
        if name not in on_tiles:
            return [rule for rule in rules if rule.name == name]
        if (thing := tiles.object_named.get(name)) is None:
            return []
        if thing.natural:
            return [rule for rule in rules if (rule.kind, rule.name) == ("patch", thing.density)]
        return [rule for rule in rules if name in rule.lays]

    for name, wish in tiles.config.start.items():
        names = wish.any or (name,)
        features = [rule for rule in rules if rule.name in set(names) - on_tiles]
        each = list(map(leads, names))
        listed = [rule for some in each for rule in some] if all(each) else []
        yield _Wish(name, wish.within, names, features, listed)


def _rarity(wish: _Wish) -> tuple[bool, float, str]:
    """Patches count as common, whatever the size of the squares in which they are listed."""
    crowding = sum((1 if rule.kind == "patch" else 1 / rule.spacing) for rule in wish.leads)
    return bool(wish.leads), -crowding, wish.name


def _spots(tiles: Tiles, rules: list[FeatureRule], ground: Rect) -> list[Tile]:
    found = (one for rule in rules for one in finish(tiles.terrain.features_of(rule, ground)))
    return [spot for spot in map(spot_of, found) if ground.contains(*spot)]


def _sites(
    tiles: Tiles, wish: _Wish, near: Tile, plain_start: Callable[[], Tile]
) -> Iterator[Tile]:
    """A wish's features from a point outward; then from land, as the point may be at sea."""

    def outward(center: Tile) -> Iterator[Tile]:
        side = min((rule.spacing for rule in wish.leads), default=2 * wish.within + GRID)
        reach = min((rule.search_radius for rule in wish.leads), default=math.inf)
        for gap, ground in islice(squares_outward(center, side), MAX_SITES):
            if gap > reach**2:
                return
            if wish.leads:
                spots = _spots(tiles, wish.leads, ground)
                yield from heapq.nsmallest(VISITS, spots, key=lambda at: math.dist(at, center))
            else:
                yield ground.middle if gap else center

    if wish.leads or near != (0, 0):
        yield from outward(near)
    yield from outward(plain_start())


def _visit(tiles: Tiles, wishes: list[_Wish], site: Tile) -> tuple[Tile | None, list[str]]:
    """A start near a site; or else the wishes that are not met there."""
    first, core = wishes[0], Rect(*site, 1, 1)
    for wish in (wish for wish in wishes[1:] if wish.leads):
        reach = first.within + wish.within
        for radius in wish.within, reach:
            ground = Rect.around(*site, radius).overlap(WORLD) or core
            if spots := _spots(tiles, wish.leads, ground):
                core = core.union(Rect(*min(spots, key=lambda at: math.dist(at, site)), 1, 1))
                break
        else:
            return None, [wish.name]
    for margin in MARGINS:
        ground = core.grown(margin).in_units_of(GRID).scaled(GRID).overlap(WORLD) or core
        start, unmet = _best_start(tiles, wishes, tiles.area(ground), site)
        if start or margin >= max(wish.within for wish in wishes if wish.name in unmet):
            break
    return start, unmet


def _best_start(
    tiles: Tiles, wishes: list[_Wish], area: Area, site: Tile
) -> tuple[Tile | None, list[str]]:
    """The clear, dry tile nearest to the site that grants every wish; or else those not met."""
    numbers, land = regions(~area.solid), ~area.solid & ~area.water
    sizes = np.bincount(numbers.ravel())
    targets = [_targets(tiles, wish, area) for wish in wishes]
    clear = (count_near(land, 1) == 9) & ~area.covered_by(lambda rule: not rule.flat)
    fewest = [wish.name for wish in wishes]
    for number in np.flatnonzero(sizes[1:] >= ROOMY_TILES) + 1:
        walked = numbers == number
        in_reach = spread(walked, np.ones_like(walked), 1)  # a tree is felled from beside it
        fair, unmet = walked & land, []
        for wish, target in zip(wishes, targets, strict=True):
            if (narrowed := fair & _within(target & in_reach, wish.within)).any():
                fair = narrowed
            else:
                unmet.append(wish.name)
        if not unmet:
            rows, columns = np.nonzero(fair & clear if (fair & clear).any() else fair)
            x, y = columns + area.x, rows + area.y
            best = ((x - site[0]) ** 2 + (y - site[1]) ** 2).argmin()
            return (int(x[best]), int(y[best])), []
        fewest = min(fewest, unmet, key=len)
    return None, fewest


def _targets(tiles: Tiles, wish: _Wish, area: Area) -> Bools:
    config = area.config
    found = np.array([biome.name in wish.names for biome in config.biomes]).take(area.biomes)
    found |= np.array([False, *(f.name in wish.names for f in config.floors)]).take(area.floors)
    found |= area.covered_by(lambda rule: rule.name in wish.names)
    for x, y in _spots(tiles, wish.features, area.rect):
        found[y - area.y, x - area.x] = True
    return np.asarray(found)


def _within(mask: Bools, radius: int) -> Bools:
    """The tiles at most ``radius`` from a set one, in a straight line.

    >>> _within(np.eye(3, dtype=bool) & [True, False, False], 2).astype(int).tolist()
    [[1, 1, 1], [1, 1, 0], [1, 0, 0]]
    """
    height, width = mask.shape
    columns, far = np.arange(width, dtype=np.int16), width + radius
    before = np.maximum.accumulate(np.where(mask, columns, -far), axis=1)
    after = np.minimum.accumulate(np.where(mask, columns, far)[:, ::-1], axis=1)[:, ::-1]
    across = np.minimum(columns - before, after - columns)  # to the nearest in the same row
    near = np.zeros_like(mask)
    for rise in range(min(radius + 1, height)):
        close = across <= math.isqrt(radius**2 - rise**2)
        near[rise:] |= close[: height - rise]
        near[: height - rise] |= close[rise:]
    return near
