"""Remember the results of slow, pure work that can be done a little at a time."""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from procgen.locks import new_lock
from procgen.lru import LruCache
from procgen.units import Rect, square

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that yields between short steps, and returns its result."""

BUDGET = 96 * 2**20  # bytes, for the plans of all stages together
_GROUND_SHARE = 0.7  # of that for `ground`, which is bulky, and must not crowd plans out
_UNFINISHED_BYTES = 2**20  # a guess at what paused work holds
_OBJECT_BYTES = 150  # of an array or a tuple, apart from what it holds
_JOB_BYTES = 700
_LONG_LIST = 32  # items, past which all are taken to weigh as the first does


def finish(steps: Steps[T]) -> T:
    """Do all the steps now."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


class Plans:
    """The most recently used results, within one budget of memory.

    Unfinished work is kept too. Whoever asks for that key next, on any thread, carries on from
    where it stopped, so a caller may drop `steps` at any moment and lose nothing.
    """

    def __init__(self) -> None:
        ground = int(BUDGET * _GROUND_SHARE)
        self.steps = _Jobs(BUDGET - ground).steps
        self.ground = _Jobs(ground).steps


class _Jobs:
    def __init__(self, budget: int) -> None:
        self._jobs: LruCache[Hashable, _Job] = LruCache(budget, lambda job: job.nbytes)

    def steps(self, work: Callable[..., Steps[T]], *arguments: Hashable) -> Steps[T]:
        """Work toward ``work(*arguments)``; there are no steps if its result is known."""
        key = work, arguments
        job = self._jobs.get(key) or self._jobs.fetch(key, lambda: _Job(work, arguments))
        while not job.result:
            if job.advance():
                self._jobs[key] = job  # weighed again
            yield
        return cast(T, job.result[0])


def stitched(
    plans: Plans, work: Callable[[int, int], Steps[Sequence[Any]]], side: int, rect: Rect
) -> Steps[list[Any]]:
    """Arrays over a rectangle, out of those that ``work(x, y)`` gives for squares of ``side``."""
    whole: list[Any] = []
    for x, y in rect.in_units_of(side).points():
        parts = yield from plans.steps(work, x, y)
        whole = whole or [np.empty((rect.height, rect.width), part.dtype) for part in parts]
        shared = rect.overlap(square(x, y, side)) or rect
        for array, part in zip(whole, parts, strict=True):
            array[shared.slices_in(rect)] = part[shared.slices_in(square(x, y, side))]
    return whole


class _Job:
    def __init__(self, work: Callable[..., Steps[Any]], arguments: tuple[Hashable, ...]) -> None:
        self.result: tuple[Any, ...] = ()
        self.nbytes = _UNFINISHED_BYTES
        self._work, self._arguments = work, arguments
        self._steps: Iterator[None] | None = None
        self._lock = new_lock()

    def advance(self) -> bool:
        """Take a step, and say whether the work is done."""
        with self._lock:
            if not self.result:
                # Taken out while it runs: a generator that raised is spent, and must start again.
                steps, self._steps = self._steps or self._work(*self._arguments), None
                try:
                    next(steps)
                    self._steps = steps
                except StopIteration as stop:
                    self.result = (stop.value,)
                    self.nbytes = _JOB_BYTES + _size(stop.value)
            return bool(self.result)


def _size(value: object) -> int:
    """Roughly the bytes of a result: things with ``nbytes``, alone or in tuples and lists."""
    if isinstance(value, list) and len(value) > _LONG_LIST:
        return _OBJECT_BYTES + len(value) * _size(value[0])
    if isinstance(value, tuple | list):
        return _OBJECT_BYTES + sum(map(_size, value))
    return _OBJECT_BYTES + value.nbytes if hasattr(value, "nbytes") else 0
