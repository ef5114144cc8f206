from concurrent.futures import ThreadPoolExecutor

import pytest

from procgen.terrain.jobs import Jobs, finish


def counting(log, steps=5):
    def work(x, y):
        for step in range(steps):
            log.append((x, step))
            yield
        return x + y

    return work


def test_dropped_work_carries_on_where_it_stopped():
    log = []
    jobs = Jobs(counting(log), capacity=2)
    next(jobs.steps(1, 2))
    next(jobs.steps(1, 2))
    assert finish(jobs.steps(1, 2)) == 3
    assert log == [(1, step) for step in range(5)]
    assert list(jobs.steps(1, 2)) == []


def test_the_least_recently_used_result_is_forgotten():
    log = []
    jobs = Jobs(counting(log, steps=1), capacity=2)
    for x in 1, 2, 1, 3, 1, 2:
        finish(jobs.steps(x, 0))
    assert [x for x, _ in log] == [1, 2, 3, 2]


def test_work_that_raised_starts_again():
    failures = [KeyboardInterrupt()]

    def work(x, y):
        yield
        if failures:
            raise failures.pop()
        return "done"

    jobs = Jobs(work, capacity=1)
    with pytest.raises(KeyboardInterrupt):
        finish(jobs.steps(0, 0))
    assert finish(jobs.steps(0, 0)) == "done"


def test_threads_share_one_run():
    log = []
    jobs = Jobs(counting(log, steps=3000), capacity=1)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finish, [jobs.steps(1, 1) for _ in range(4)])) == [2] * 4
    assert len(log) == 3000
