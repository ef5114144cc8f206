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
_RAMP_WIDTH = 2  # tiles

# What a tile costs.
_ON_COURSE, _NEAR_COURSE, _OFF_COURSE = 10, 13, 16
_BESIDE_OBSTACLE, _BESIDE_ROCK, _BESIDE_BRIDGE = 10, 30, 250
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


def fit(
    ground: Ground, course: Ints, start: Tile, end: Tile, width: int, bridge_width: int
) -> Steps[Fitted]:
    """The way from one tile to another that keeps as near to a course as the ground allows."""
    plain, on_course = ground.plain, np.zeros(ground.water.shape, np.bool_)
    on_course[course[:, 1], course[:, 0]] = True
    near, line = grown(on_course), [(x, y) for x, y in course.tolist()]
    # Paving spreads a little past its tiles, and would be drawn cut off against rock.
    margins = _BESIDE_OBSTACLE * _paves(grown(~plain), width)
    margins += _BESIDE_ROCK * _paves(grown(ground.rock), width)
    margins += _BESIDE_ROCK * _paves(ground.rock, width)
    if (start, end) == (line[0], line[-1]) and not margins[paving(line, plain.shape, 1)].any():
        return Fitted(line, [], [])
    costs = margins + np.where(on_course, _ON_COURSE, np.where(near, _NEAR_COURSE, _OFF_COURSE))
    costs[~plain], costs[ground.built] = _LAST_RESORT, _BUILT
    crossings: dict[Tile, Rect] = {}  # each tile in the way of a straight one
    for obstacle, longest, lanes, cost in (
        (ground.water, _LONGEST_BRIDGE, bridge_width, _BRIDGE),
        (ground.rock, _LONGEST_RAMP, _RAMP_WIDTH, _RAMP),
    ):
        every = _crossings(ground, obstacle, longest, lanes)
        for rect in sorted(every, key=lambda rect: rect.width * rect.height):
            tiles = [tile for tile in _lane_of(rect).points() if not plain[tile[::-1]]]
            if not any(tile in crossings for tile in tiles):  # or the way could turn in midstream
                crossings.update(dict.fromkeys(tiles, rect))
                for x, y in tiles:
                    costs[y, x] = cost
    yield
    path = yield from _cheapest(costs, plain, margins, start, end)
    used = {crossings[tile] for tile in path if tile in crossings}
    sides = plain & _sides([rect for rect in used if _is_bridge(ground, rect)], plain.shape)
    if (sides & paving(path, plain.shape, width)).any():
        # Once more by the same crossings, and onto each bridge from its end.
        for (x, y), rect in crossings.items():
            costs[y, x] = costs[y, x] if rect in used else _LAST_RESORT
        aside = _BESIDE_BRIDGE * _paves(sides, width)
        path = yield from _cheapest(costs + aside, plain, margins + aside, start, end)
    return _with_crossings(ground, path, crossings)


def paving(path: list[Tile], shape: tuple[int, ...], width: int) -> Bools:
    """The tiles of a way, which join side to side. A wide one spreads to the east and north."""
    (x, y), paved = np.array(path).T, np.zeros(shape, np.bool_)
    paved[y, x] = paved[y[:-1], x[1:]] = True
    if width == 2:
        paved[:, 1:] |= paved[:, :-1].copy()
        paved[1:] |= paved[:-1].copy()
    return paved


def _paves(mask: Bools, width: int) -> Bools:
    """The tiles from which a way's `paving` would cover part of a mask."""
    mask = mask.copy()
    if width == 2:
        mask[:, :-1] |= mask[:, 1:].copy()
        mask[:-1] |= mask[1:].copy()
    return mask


def _cheapest(
    costs: Ints, plain: Bools, margins: Ints, start: Tile, end: Tile
) -> Steps[list[Tile]]:
    """The way, with a tile added where it would cut a corner, or be paved on the worse side."""
    found = yield from finding_cheapest_path(costs, start, end)
    assert found is not None
    path = found[:1]
    for (x, y), (next_x, next_y) in pairwise(found):
        if x != next_x and y != next_y:
            is_clear = plain[[y, y, next_y, next_y], [x, next_x, x, next_x]].all()
            if not is_clear or margins[y, next_x] > margins[next_y, x]:
                path.append(min((x, next_y), (next_x, y), key=lambda tile: costs[tile[::-1]]))
        path.append((next_x, next_y))
    return path


def _with_crossings(ground: Ground, path: list[Tile], crossings: dict[Tile, Rect]) -> Fitted:
    fitted, plain = Fitted(path, [], []), ground.plain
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


def _lane_of(crossing: Rect) -> Rect:
    """The part of a straight crossing that the way itself takes."""
    is_across = crossing.width > crossing.height
    return crossing._replace(height=1) if is_across else crossing._replace(width=1)


def _is_bridge(ground: Ground, crossing: Rect) -> bool:
    return bool(ground.water[crossing.y : crossing.top, crossing.x : crossing.right].any())


def _sides(crossings: list[Rect], shape: tuple[int, ...]) -> Bools:
    """The tiles along both sides of some straight crossings."""
    sides = np.zeros(shape, np.bool_)
    for rect in crossings:
        dx, dy = (0, 1) if rect.width > rect.height else (1, 0)
        sides[max(rect.y - dy, 0) : rect.top + dy, max(rect.x - dx, 0) : rect.right + dx] = True
        sides[rect.y : rect.top, rect.x : rect.right] = False
    return sides


def _crossings(ground: Ground, obstacle: Bools, longest: int, width: int) -> Iterator[Rect]:
    """Straight ways over an obstacle, one or two tiles wide, with the plain ground at both ends."""
    for axis in (0, 1) if obstacle.any() else ():
        first = -ground.corner[axis] % _LANES  # so that every leg has the same lanes
        plain, fits = (m.T if axis == 0 else m for m in (ground.plain, ground.plain | obstacle))
        plain, fits = (
            m[first : len(m) - width + 1 : _LANES] & m[first + width - 1 :: _LANES]
            for m in (plain, fits)
        )
        lanes, ends = plain.nonzero()
        lengths = ends[1:] - ends[:-1] + 1
        gaps = (lanes[1:] == lanes[:-1]) & (lengths > 2) & (lengths <= longest + 2)
        for number, start, length in np.array([lanes[1:], ends[:-1], lengths]).T[gaps].tolist():
            if fits[number, start : start + length].all():
                lane = first + _LANES * number
                yield Rect(start, lane, length, width) if axis else Rect(lane, start, width, length)
