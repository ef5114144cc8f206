"""The floor plan of a dungeon: rooms, and straight corridors between those that face each other.

Rooms are added one at a time, each on a corridor from an earlier one, so all are joined. Short cuts
then close some loops, and the last room hangs from the one that is most rooms from the entry.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, cycle
from typing import NamedTuple, TypeVar

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.terrain.plans import Steps
from procgen.units import Rect, Tile

T = TypeVar("T")

MAX_SIDE = 92  # tiles around all the rooms
_SHORTEST, _LONGEST, _LONGEST_CUT = 3, 7, 14  # tiles of a corridor, and of a short cut
_TRIES = 60  # places for each room


class Dice:
    """A stream of random numbers that a key fixes."""

    def __init__(self, key: int) -> None:
        self._words = cycle(hash2(key, np.arange(4093), 0).tolist())

    def word(self) -> int:
        """32 bits."""
        return int(next(self._words))

    def between(self, low: int, high: int) -> int:
        """A whole number, ends included."""
        return low + (self.word() * (high - low + 1) >> 32)

    def chance(self, fraction: float) -> bool:
        """True for that fraction of the calls."""
        return self.word() < fraction * 2**32

    def choice(self, options: Sequence[T]) -> T:
        """One of them."""
        return options[self.between(0, len(options) - 1)]


class Corridor(NamedTuple):
    """The tiles, one wide, from wall to wall of two rooms."""

    rooms: tuple[int, int]
    rect: Rect


class FloorPlan:
    """Rooms, each within its walls. The first is the entry, and none is further south."""

    def __init__(self, entry: Tile) -> None:
        self.rooms, self.corridors = [Rect(0, 0, *entry)], list[Corridor]()

    @classmethod
    def of(cls, sizes: Sequence[Tile], loops: float, dice: Dice) -> Steps[FloorPlan | None]:
        """Rooms of these sizes, from the entry to the farthest; None if one finds no place."""
        plan = cls(sizes[0])
        for size in sizes[1:-1]:
            if not plan._attach(size, range(len(plan.rooms)), dice):
                return None
            yield
        for first, second in combinations(range(len(plan.rooms)), 2):
            cut = plan._corridor(plan.rooms[first], plan.rooms[second], dice)
            if cut and plan.distances(first)[second] > 2 and dice.chance(loops):
                plan.corridors.append(Corridor((first, second), cut))
        distances = plan.distances(0)
        farthest = [room for room, count in distances.items() if count == max(distances.values())]
        return plan if plan._attach(sizes[-1], farthest, dice) else None

    def distances(self, start: int) -> dict[int, int]:
        """For each room, the fewest corridors from one."""
        distances, frontier = {start: 0}, [start]
        for room in frontier:
            for other in self.neighbors(room):
                if other not in distances:
                    distances[other] = distances[room] + 1
                    frontier.append(other)
        return distances

    def neighbors(self, room: int) -> list[int]:
        """The rooms that one has corridors to."""
        return [sum(each.rooms) - room for each in self.corridors if room in each.rooms]

    def _attach(self, size: Tile, parents: Sequence[int], dice: Dice) -> bool:
        width, height = size
        for _ in range(_TRIES):
            parent, gap = dice.choice(parents), dice.between(_SHORTEST, _LONGEST)
            old = self.rooms[parent]
            x = dice.between(old.x - width + 4, old.right - 4)
            y = dice.between(old.y - height + 4, old.top - 4)
            places = (
                (old.right + gap, y), (old.x - gap - width, y),
                (x, old.top + gap), (x, old.y - gap - height),
            )  # fmt: skip
            new = Rect(*dice.choice(places), width, height)
            if new.y < 0 or not self._is_free(new.grown(_SHORTEST)):
                continue
            if max(new.union(*self.rooms)[2:]) <= MAX_SIDE and (
                corridor := self._corridor(old, new, dice)
            ):
                self.corridors.append(Corridor((parent, len(self.rooms)), corridor))
                self.rooms.append(new)
                return True
        return False

    def _corridor(self, first: Rect, second: Rect, dice: Dice) -> Rect | None:
        """A free way between two rooms that face each other, away from their corners."""
        left, right = max(first.x, second.x), min(first.right, second.right)
        bottom, top = max(first.y, second.y), min(first.top, second.top)
        if right - left >= 3 and bottom - top <= _LONGEST_CUT:
            way = Rect(dice.between(left + 1, right - 2), top, 1, bottom - top)
            around = way._replace(x=way.x - 3, width=7)
        elif top - bottom >= 3 and left - right <= _LONGEST_CUT:
            way = Rect(right, dice.between(bottom + 1, top - 2), left - right, 1)
            around = way._replace(y=way.y - 3, height=7)
        else:
            return None
        return way if self._is_free(around) else None

    def _is_free(self, rect: Rect) -> bool:
        return not any(map(rect.overlap, [*self.rooms, *(each.rect for each in self.corridors)]))
