"""The quickest way between two tiles, over ground that is read as the search reaches it."""

import math
from collections.abc import Collection
from typing import Any

from procgen.terrain.clearance import body_on
from procgen.terrain.paths.ground import SLOWEST, Ground
from procgen.terrain.paths.journey import journey
from procgen.terrain.paths.search import BLOCK, GAVE_UP, NO_WAY, Answer, bounding, quickest
from procgen.terrain.plans import Steps
from procgen.units import Rect, Tile

MAX_LIMIT = 4_000_000  # tiles explored
NEAR = 200  # tiles along either axis, within which a way is searched tile by tile at any limit
FAR = 700  # tiles; a shorter journey gets only a part of the limit, since a cell is 64 tiles
LIMIT_A_TILE = 8  # a journey is not tried with fewer cells than this for each tile of the distance


def goals_for(ground: Ground[Any], goal: Rect, beside: bool) -> Steps[list[Tile]]:
    """The open tiles on which a path may end: the goal's own, or those where a body touches it."""
    if not beside:
        return [goal[:2]] if (yield from ground.is_open(goal.x, goal.y)) else []
    body, size = body_on(0, 0, ground.size), ground.size
    onto = Rect(goal.x - body.right + 1, goal.y - body.top + 1, *(n + size - 1 for n in goal[2:]))
    ring = []
    for tile in onto.grown(1).points():
        if not onto.contains(*tile) and (yield from ground.is_open(*tile)):
            ring.append(tile)

    def is_in_reach(x: int, y: int) -> bool:
        """From a corner, one does not reach between two blocked tiles."""
        inward = min(max(x, onto.x), onto.right - 1), min(max(y, onto.y), onto.top - 1)
        return (inward[0], y) in ring or (x, inward[1]) in ring

    return [tile for tile in ring if is_in_reach(*tile)]


def route(ground: Ground[Any], start: Tile, goal: Rect, beside: bool, limit: int) -> Steps[Answer]:
    """The way from a tile to a goal of one tile, or to beside a goal of any size."""
    across = max(goal.x - start[0], start[0] - goal.right + 1)
    distance = max(across, goal.y - start[1], start[1] - goal.top + 1)
    if distance > limit + beside * ground.size:
        return GAVE_UP
    goals = yield from goals_for(ground, goal, beside)
    if not (goals and (yield from ground.is_open(*start))):
        return NO_WAY
    answer = None
    if distance <= max(NEAR, math.isqrt(limit // 2)):
        pace = yield from _fastest_near(ground, [start, *goals])
        if (answer := (yield from quickest(ground.block, [start], goals, pace, limit))) != GAVE_UP:
            return answer
    cells = limit * min(distance, FAR) ** 2 // FAR**2
    if cells >= max(distance, 1) * LIMIT_A_TILE:
        answer = (yield from journey(ground, start, goals, cells)) or answer
    # From the slowest pace, the first block that is read lowers the estimate to its own.
    return answer or (yield from quickest(ground.block, [start], goals, SLOWEST, limit))


def _fastest_near(ground: Ground[Any], ends: Collection[Tile]) -> Steps[int]:
    """The pace of the fastest ground that is near enough to the ends to be worth a detour.

    Ground that is r times as fast pays if it is within √((r - 1) / (r + 1)) of half the distance.
    """
    between, best = bounding(ends), ground.fastest
    pace = yield from _fastest_on(ground, between, best)
    detour = math.hypot(*between[2:]) / 2 * math.sqrt((pace - best) / (pace + best))
    return (yield from _fastest_on(ground, between.grown(math.ceil(detour)), best))


def _fastest_on(ground: Ground[Any], rect: Rect, best: int) -> Steps[int]:
    pace = SLOWEST
    for key in rect.in_units_of(BLOCK).points():
        if pace > best and (block := (yield from ground.block(key))):
            pace = min(pace, block.fastest)
    return pace
