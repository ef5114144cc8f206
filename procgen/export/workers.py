"""Spread an export over the cores, in order and in bounded memory.

Threads, not processes: they share the solved rivers, which each process would solve again, with its
own copy of numba. Noise and compression run without the GIL, but the many small NumPy calls of
rivers, structures and objects hold it, so twice the cores give well under twice the speed.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from procgen.export.extent import Extent

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[int], object]
"""Told how many more samples are done."""

# Large enough that the loops which free the GIL dominate, and with its overlap still one of the
# pieces that a world generates at a time.
PIECE_SIDE = 496  # samples, or a picture's pixels
MAX_THREADS = 16  # each holds a piece's arrays, and more would only queue for the GIL


def unwatched(samples: int) -> None:
    """The progress of an export that nobody watches."""


def in_parallel(work: Callable[[T], R], jobs: Iterable[T]) -> Iterator[R]:
    """Like ``map``, on a thread for each core, and only a few jobs ahead of the reader."""
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    pool = ThreadPoolExecutor(threads, "procgen-export")
    waiting: deque[Future[R]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def by_piece(
    work: Callable[[Extent], R], extent: Extent, progress: Progress, side: int = PIECE_SIDE
) -> Iterator[tuple[Extent, R]]:
    """Each piece of ``extent`` from the northwest, with what ``work`` made of it."""
    pieces = list(extent.pieces(side))
    results = in_parallel(work, pieces) if len(pieces) > 1 else map(work, pieces)
    for piece, result in zip(pieces, results, strict=True):
        progress(piece.width * piece.height)
        yield piece, result
