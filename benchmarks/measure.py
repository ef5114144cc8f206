"""What a suite reports, and how contenders are timed fairly on a noisy machine."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], object]


class Result(NamedTuple):
    """One row of the table. Goals are pairs: with numba, then with NumPy alone."""

    work: str
    value: float
    unit: str = "×"
    at_least: tuple[float | None, float | None] = (None, None)
    at_most: tuple[float | None, float | None] = (None, None)

    def cell(self, backend: str) -> str:
        """The figure, its goal, and whether that was missed."""
        least, most = (goals[backend == "numpy"] for goals in (self.at_least, self.at_most))
        figure = f"{float(f'{self.value:.3g}'):g}{self.unit}"
        if least is not None:
            return f"{figure} ({'goal' if self.value >= least else '**missed**'} ≥ {least:g})"
        if most is not None:
            return f"{figure} ({'goal' if self.value <= most else '**missed**'} ≤ {most:g})"
        return figure


def seconds(work: Work, at_least: float = 0) -> float:
    """The mean time of a call, repeated until ``at_least`` seconds have passed."""
    start, calls = time.perf_counter(), 0
    while not calls or time.perf_counter() - start < at_least:
        work()
        calls += 1
    return (time.perf_counter() - start) / calls


def by_turns(first: Work, *others: Work, rounds: int = 15, turn: float = 0.02) -> list[float]:
    """The first's median seconds a call, then each other's median time over the first's.

    They take short turns, so that a change in the machine's pace touches all alike.
    """
    works = first, *others
    for work in works:
        work()
    times = [[seconds(work, turn) for work in works] for _ in range(rounds)]
    ratios = ([row[index] / row[0] for row in times] for index in range(1, len(works)))
    return [statistics.median(row[0] for row in times), *map(statistics.median, ratios)]
