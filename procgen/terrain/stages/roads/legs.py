"""Fit one leg of a course to the real ground, with bridges over water and ramps through cliffs.

Nothing is impassable here, only dear, and whatever the way crosses is made walkable. So a leg
always gets through, and each can be planned without the others. Arrays cover the leg's window, and
tiles are (x, y) from its corner.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from procgen.terrain.masks import count_near, grown
from procgen.terrain.paths.grid import finding_cheapest_path
from procgen.terrain.plans import Steps
from procgen.units import BiomeIds, Bools, Ints, Rect, Tile

_SNAP = 8  # tiles by which a stop may move to clear ground
_LANES = 4  # tiles between the places where a bridge or a ramp may be, along either axis
_LONGEST_BRIDGE, _LONGEST_RAMP = 30, 6  # tiles

# What a tile costs.
_ON_COURSE, _NEAR_COURSE, _OFF_COURSE, _BESIDE_OBSTACLE = 10, 13, 16, 10
_BRIDGE, _RAMP = 70, 260
_LAST_RESORT, _BUILT = 4000, 100_000


class Ground(NamedTuple):
    """A window as the earlier stages left it. The three kinds of obstacle do not overlap."""

    water: Bools
    rock: Bools  # solid land, and waterfalls
    built: Bools
    tiers: BiomeIds
    biomes: BiomeIds
    corner: Tile  # in the world

    @property
    def plain(self) -> Bools:
        return ~(self.water | self.rock | self.built)


class Fitted(NamedTuple):
    """A leg's way, and what it needs."""

    path: list[Tile]
    bridges: list[tuple[Rect | None, list[Tile]]]  # a straight one's rectangle, and the way over
    ramps: list[tuple[Rect | None, list[Tile]]]


def snapped(ground: Ground, tile: Tile) -> Tile:
    """The nearest tile with clear ground all around it. The legs on both sides find the same."""
    near = Rect.around(*tile, _SNAP + 2)
    clear = count_near(ground.plain[near.y : near.top, near.x : near.right], 2) == 25
    rows, columns = np.array(clear.nonzero()) - _SNAP - 2
    if not len(rows):
        return tile
    best = (rows * rows + columns * columns).argmin()
    return tile[0] + int(columns[best]), tile[1] + int(rows[best])


def fit(ground: Ground, course: Ints, start: Tile, end: Tile) -> Steps[Fitted]:
    """The way from one tile to another that keeps as near to a course as the ground allows."""
    plain, on_course = ground.plain, np.zeros(ground.water.shape, np.bool_)
    on_course[course[:, 1], course[:, 0]] = True
    near, line = grown(on_course), [(x, y) for x, y in course.tolist()]
    if (start, end) == (line[0], line[-1]) and plain[near].all():
        return Fitted(line, [], [])
    costs = np.where(on_course, _ON_COURSE, np.where(near, _NEAR_COURSE, _OFF_COURSE))
    costs += _BESIDE_OBSTACLE * grown(~plain)
    costs[~plain], costs[ground.built] = _LAST_RESORT, _BUILT
    crossings: dict[Tile, Rect] = {}  # each tile in the way of a straight one
    for obstacle, longest, cost in (
        (ground.water, _LONGEST_BRIDGE, _BRIDGE),
        (ground.rock, _LONGEST_RAMP, _RAMP),
    ):
        for rect in sorted(_crossings(ground, obstacle, longest), key=lambda r: r.width * r.height):
            tiles = [tile for tile in lane_of(rect).points() if not plain[tile[::-1]]]
            if not any(tile in crossings for tile in tiles):  # or the way could turn in midstream
                crossings.update(dict.fromkeys(tiles, rect))
                for x, y in tiles:
                    costs[y, x] = cost
    yield
    found = yield from finding_cheapest_path(costs, start, end)
    assert found is not None
    path = list(_round_corners(found, plain, costs))
    fitted = Fitted(path, [], [])
    for is_plain, run in groupby(range(len(path)), lambda index: plain[path[index][::-1]]):
        if not is_plain:
            first, *_, last = [*run] * 2
            over, way = path[first : last + 1], path[max(first - 1, 0) : last + 2]
            straight = crossings.get(over[0]) if len({*map(crossings.get, over)}) == 1 else None
            if any(ground.water[y, x] for x, y in over):
                fitted.bridges.append((straight, way))
            if not all(ground.water[y, x] for x, y in over):
                fitted.ramps.append((straight, way))
    return fitted


def lane_of(crossing: Rect) -> Rect:
    """The half of a straight crossing that the way itself takes."""
    return crossing._replace(height=1) if crossing.height == 2 else crossing._replace(width=1)


def _crossings(ground: Ground, obstacle: Bools, longest: int) -> Iterator[Rect]:
    """Straight ways over an obstacle, two tiles wide, with the plain ground at both ends."""
    for axis in (0, 1) if obstacle.any() else ():
        first = -ground.corner[axis] % _LANES  # so that every leg has the same lanes
        plain, fits = (m.T if axis == 0 else m for m in (ground.plain, ground.plain | obstacle))
        plain, fits = (m[first:-1:_LANES] & m[first + 1 :: _LANES] for m in (plain, fits))
        lanes, ends = plain.nonzero()
        lengths = ends[1:] - ends[:-1] + 1
        gaps = (lanes[1:] == lanes[:-1]) & (lengths > 2) & (lengths <= longest + 2)
        for number, start, length in np.array([lanes[1:], ends[:-1], lengths]).T[gaps].tolist():
            if fits[number, start : start + length].all():
                lane = first + _LANES * number
                yield Rect(start, lane, length, 2) if axis else Rect(lane, start, 2, length)


def _round_corners(path: list[Tile], plain: Bools, costs: Ints) -> Iterator[Tile]:
    """The path, with a tile added wherever it would cut the corner of an obstacle."""
    yield path[0]
    for (x, y), (next_x, next_y) in pairwise(path):
        block = plain[min(y, next_y) : max(y, next_y) + 1, min(x, next_x) : max(x, next_x) + 1]
        if block.size == 4 and not block.all():
            yield min((x, next_y), (next_x, y), key=lambda tile: costs[tile[::-1]])
        yield next_x, next_y
