from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from procgen.terrain import plans
from procgen.terrain.plans import Plans, finish


def counting(log, steps=5):
    def work(x, y):
        for step in range(steps):
            log.append((x, step))
            yield
        return x + y

    return work


def test_dropped_work_carries_on_where_it_stopped():
    log = []
    jobs, work = Plans(), counting(log)
    next(jobs.steps(work, 1, 2))
    next(jobs.steps(work, 1, 2))
    assert finish(jobs.steps(work, 1, 2)) == 3
    assert log == [(1, step) for step in range(5)]
    assert list(jobs.steps(work, 1, 2)) == []


def test_all_kinds_of_plan_share_one_budget_and_the_least_recently_used_goes(monkeypatch):
    monkeypatch.setattr(plans, "BUDGET", 80 * 2**20)
    jobs, log = Plans(), []

    def roads(x):
        yield log.append(x)
        return [np.zeros(10 * 2**20, np.uint8)]

    def lakes(x):
        return (yield from roads(x))

    for work, x in (roads, 1), (lakes, 2), (roads, 1), (roads, 3), (roads, 1), (lakes, 2):
        finish(jobs.steps(work, x))
    assert log == [1, 2, 3, 2]


def test_work_that_raised_starts_again():
    failures = [KeyboardInterrupt()]

    def work(x, y):
        yield
        if failures:
            raise failures.pop()
        return "done"

    jobs = Plans()
    with pytest.raises(KeyboardInterrupt):
        finish(jobs.steps(work, 0, 0))
    assert finish(jobs.steps(work, 0, 0)) == "done"


def test_threads_share_one_run():
    log = []
    jobs, work = Plans(), counting(log, steps=3000)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finish, [jobs.steps(work, 1, 1) for _ in range(4)])) == [2] * 4
    assert len(log) == 3000
