"""``executor.submit(world.area, ...)`` over 2048×2048 tiles of new ground, in 64 tasks."""

import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.measure import Result, seconds
from procgen import World
from procgen.units import Rect

SIDE, TASK_SIDE = 2048, 256  # tiles
ROUNDS = 3


def job(world: World, pool: ProcessPoolExecutor | None, x: int) -> None:
    rects = Rect(x, 0, SIDE, SIDE).pieces(TASK_SIDE)
    if pool:
        for task in [pool.submit(world.area, *rect) for rect in rects]:
            task.result()
    else:
        [world.area(*rect) for rect in rects]


def run() -> Iterator[Result]:
    world, spawn = World("default", 42), get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as one, ProcessPoolExecutor(2, spawn) as two:
        jobs = [partial(job, world, pool) for pool in (two, one, None)]
        # The first round starts the workers, and is not counted.
        places = (4 * SIDE * turn for turn in range(1 + ROUNDS))
        _, *rounds = ([seconds(partial(each, x)) for each in jobs] for x in places)
    over_one, over_none = (statistics.median(row[i] / row[0] for row in rounds) for i in (1, 2))
    yield Result("Speed of two worker processes, over one", over_one, at_least=(1.6, 1.6))
    yield Result("The same, over no pool", over_none)
