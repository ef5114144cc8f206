"""``executor.submit(world.area, ...)`` over 2048×2048 tiles of new ground."""

import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context

from benchmarks.measure import Result, seconds
from procgen import World
from procgen.units import Rect

SIDE = 2048  # tiles
ROUNDS = 3


def job(world: World, pool: ProcessPoolExecutor | None, rects: list[Rect]) -> None:
    """Each area is dropped once it has arrived."""
    if pool:
        tasks = [pool.submit(world.area, *rect) for rect in rects]
        while tasks:
            tasks.pop(0).result()
    else:
        for rect in rects:
            world.area(*rect)


def run(task_sides: tuple[int, ...] = (512, 256)) -> Iterator[Result]:
    world, places, spawn = World("default", 42), count(0, 4 * SIDE), get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as one, ProcessPoolExecutor(2, spawn) as two:

        def times(rect: Rect, task_side: int) -> list[float]:
            rects = list(rect.pieces(task_side))
            return [seconds(partial(job, world, pool, rects)) for pool in (two, one, None)]

        times(Rect(next(places), 0, 1024, 512), 256)  # starts the workers
        for side in task_sides:
            rounds = [times(Rect(next(places), 0, SIDE, SIDE), side) for _ in range(ROUNDS)]
            over_one, over_none = (statistics.median(t[i] / t[0] for t in rounds) for i in (1, 2))
            work = f"Speed of two worker processes over one, in tasks of {side}×{side}"
            yield Result(work, over_one, at_least=(1.6, 1.6))
            yield Result("The same, over no pool", over_none)
