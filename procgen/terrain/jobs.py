"""Remember the results of slow, pure work that can be done a little at a time."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator
from typing import Generic, TypeVar

from procgen.units import Tile

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that yields between short steps, and returns its result."""


def finish(steps: Steps[T]) -> T:
    """Do all the steps now."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


class Jobs(Generic[T]):
    """The most recently used results of ``work(x, y)``, for the squares of some grid.

    Unfinished work is kept too. Whoever asks for that square next, on any thread, carries on from
    where it stopped, so a caller may drop `steps` at any moment and lose nothing.
    """

    def __init__(self, work: Callable[[int, int], Steps[T]], capacity: int) -> None:
        self._work = work
        self._capacity = capacity
        self._jobs: OrderedDict[Tile, _Job[T]] = OrderedDict()
        self._lock = threading.Lock()

    def steps(self, x: int, y: int) -> Steps[T]:
        """Work toward the result for a square; there are no steps if it is known."""
        job = self._job(x, y)
        while not job.result:
            job.advance()
            yield
        return job.result[0]

    def _job(self, x: int, y: int) -> "_Job[T]":
        with self._lock:
            job = self._jobs.pop((x, y), None) or _Job(lambda: self._work(x, y))
            self._jobs[x, y] = job
            if len(self._jobs) > self._capacity:
                self._jobs.popitem(last=False)
            return job


class _Job(Generic[T]):
    def __init__(self, start: Callable[[], Steps[T]]) -> None:
        self.result: tuple[T, ...] = ()
        self._start = start
        self._steps: Iterator[None] | None = None
        self._lock = threading.Lock()

    def advance(self) -> None:
        with self._lock:
            if self.result:
                return
            # Taken out while it runs: a generator that raised is spent, and must start again.
            steps, self._steps = self._steps or self._start(), None
            try:
                next(steps)
            except StopIteration as stop:
                self.result = (stop.value,)
            else:
                self._steps = steps
