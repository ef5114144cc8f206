"""The quickest way between two tiles, by A* over ground that is read as the search reaches it.

A step goes to any of the eight neighbors, and never across the corner of a blocked tile. It takes
its length times the mean of ``1 / speed`` on the two tiles. Times are integers, so that equally
good paths tie exactly and the search follows only one of them.
"""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from procgen.checks import in_range
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.passage import MoverKind, blocked, check_mover
from procgen.units import Rect, Tile, square

MAX_LIMIT = 4_000_000  # tiles explored
READ_SIDE = 32  # tiles in the squares that are read at a time

_SIDE, _DIAGONAL = 470_832, 665_857  # lengths; their ratio is √2 to 12 digits
_PACE = 2**32  # the time for a unit of length at speed 1
_BLOCKED = 0
_ROW = 2**24  # a node is the number y * _ROW + x, counted from a corner past any search's reach
_STEPS_A_FLOOD = 4  # tiles explored from the start, for each one flooded from the goal


class Ground(NamedTuple):
    """What a search runs over: a world, or the part of one that a stage may read."""

    config: Config
    read: Callable[[Rect], Area]
    bounds: Rect  # no path leaves it


class _Paces(dict[int, int]):
    """Each node's time for a unit of length, or ``_BLOCKED``. It fills itself in."""

    def __init__(self, ground: Ground, mover: MoverKind, middle: Tile) -> None:
        self._ground = ground
        self._mover = mover
        self._corner = middle[0] - _ROW // 2, middle[1] - _ROW // 2
        on_foot = mover not in ("boat", "sight")  # a biome's speed is a walker's
        biomes = ground.config.biomes
        self._of_biome = np.array([round(_PACE / b.speed) if on_foot else _PACE for b in biomes])
        self.quickest = int(self._of_biome.min())

    def node(self, tile: Tile) -> int:
        return (tile[1] - self._corner[1]) * _ROW + tile[0] - self._corner[0]

    def tile(self, node: int) -> Tile:
        return node % _ROW + self._corner[0], node // _ROW + self._corner[1]

    def __missing__(self, node: int) -> int:
        x, y = self.tile(node)
        tiles = square(x // READ_SIDE, y // READ_SIDE, READ_SIDE).overlap(self._ground.bounds)
        if tiles is None or not tiles.contains(x, y):
            return _BLOCKED
        self._read(tiles)
        return self[node]

    def _read(self, tiles: Rect) -> None:
        area = self._ground.read(tiles)
        paces = np.where(blocked(area, self._mover), _BLOCKED, self._of_biome.take(area.biomes))
        offsets = np.arange(tiles.height)[:, None] * _ROW + np.arange(tiles.width)
        nodes = self.node((tiles.x, tiles.y)) + offsets
        self.update(zip(nodes.ravel().tolist(), paces.ravel().tolist(), strict=True))


def find_path(
    ground: Ground, start: Tile, goal: Tile, mover: MoverKind, limit: int
) -> list[Tile] | None:
    """The tiles from ``start`` to ``goal``, or None if exploring ``limit`` tiles finds no way."""
    check_mover(mover)
    limit = in_range("limit", limit, 1, MAX_LIMIT)
    if max(abs(goal[0] - start[0]), abs(goal[1] - start[1])) > limit:
        return None
    paces = _Paces(ground, mover, start)
    first, last = paces.node(start), paces.node(goal)
    if paces[first] == _BLOCKED or paces[last] == _BLOCKED:
        return None
    came_from = {first: first}
    # A goal on an island would use up the whole limit. Flooding from it finds that out early.
    flood = _flood(paces, last, until=came_from)
    for explored, node in enumerate(_explore(paces, first, last, came_from)):
        if node == last:
            return [paces.tile(each) for each in _trace(came_from, last)]
        if explored == limit or (explored % _STEPS_A_FLOOD == 0 and not next(flood, True)):
            break
    return None


def _explore(paces: _Paces, first: int, last: int, came_from: dict[int, int]) -> Iterator[int]:
    """Yield nodes in A* order, noting in ``came_from`` the quickest way to each."""
    goal_y, goal_x = divmod(last, _ROW)
    straight, slant = 2 * paces.quickest * _SIDE, 2 * paces.quickest * (_DIAGONAL - _SIDE)
    times, waiting = {first: 0}, [(0, 0, first)]
    while waiting:
        _, negated, node = heapq.heappop(waiting)  # among equals, the furthest along comes first
        if -negated > times[node]:
            continue
        yield node
        here = paces[node]
        for neighbor, length in _steps(paces, node):
            time = length * (here + paces[neighbor]) - negated
            if neighbor not in times or time < times[neighbor]:
                times[neighbor], came_from[neighbor] = time, node
                dx, dy = abs(neighbor % _ROW - goal_x), abs(neighbor // _ROW - goal_y)
                rest = straight * dx + slant * dy if dx > dy else straight * dy + slant * dx
                heapq.heappush(waiting, (time + rest, -time, neighbor))


def _steps(paces: _Paces, node: int) -> list[tuple[int, int]]:
    """The nodes one step away, each with the step's length."""
    across = [step for step in (1, -1) if paces[node + step]]
    along = [step for step in (_ROW, -_ROW) if paces[node + step]]
    sides = [(node + step, _SIDE) for step in across + along]
    return sides + [(node + a + b, _DIAGONAL) for a in across for b in along if paces[node + a + b]]


def _flood(paces: _Paces, source: int, until: dict[int, int]) -> Iterator[bool]:
    """Yield True for each tile reached, stop on meeting ``until``, and yield False if shut in."""
    seen, edge = {source}, deque([source])
    while edge:
        node = edge.popleft()
        if node in until:
            return
        for neighbor in (node + 1, node - 1, node + _ROW, node - _ROW):
            if neighbor not in seen and paces[neighbor]:
                seen.add(neighbor)
                edge.append(neighbor)
        yield True
    yield False


def _trace(came_from: dict[int, int], last: int) -> list[int]:
    path = [last]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]
