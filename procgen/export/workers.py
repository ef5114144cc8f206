"""Spread an export over the cores, in order and in bounded memory.

Threads, not processes: they share the solved rivers, which each process would solve again, with its
own copy of numba. Noise and compression run without the GIL, but the many small NumPy calls of
rivers, structures and objects hold it, so twice the cores give well under twice the speed.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from procgen.checks import whole
from procgen.terrain.area import Area, Objects
from procgen.units import WORLD_LIMIT, Rect, checked_rect
from procgen.world import World

T = TypeVar("T")
R = TypeVar("R")

Arrays = dict[str, NDArray[Any]]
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


def checked_samples(rect: Rect, step: int, max_side: int, kind: str) -> tuple[Rect, int]:
    """A map's samples and their step in Python's integers, if a ``kind`` of map can show them."""
    rect, step = Rect(*map(whole, rect._fields, rect)), whole("step", step)
    size = f"{rect.width}x{rect.height}"
    if min(rect.width, rect.height, step) < 1:
        raise ValueError(f"a map's size and step must be at least 1, got {size} and step {step}")
    if step > WORLD_LIMIT:
        raise ValueError(f"the world ends ±2^40 tiles from the origin, got step {step}")
    if max(rect.width, rect.height) > max_side:
        advice = "a larger step covers more ground"
        raise ValueError(f"{kind} is at most {max_side}x{max_side}, got {size}; {advice}")
    return checked_rect(*rect, step, max_side), step


def padded(rect: Rect, margin: int, step: int) -> Rect:
    """With ``margin`` more samples on every side, as far as the world goes."""
    x, y, width, height = rect
    edges = -x, -y, x + (width - 1) * step, y + (height - 1) * step
    left, below, right, above = (min(margin, (WORLD_LIMIT - edge) // step) for edge in edges)
    return Rect(x - left * step, y - below * step, width + left + right, height + below + above)


def by_piece(
    work: Callable[[Rect], R], pieces: Sequence[Rect], progress: Progress
) -> Iterator[tuple[Rect, R]]:
    """Each piece, with what ``work`` made of it."""
    results = in_parallel(work, pieces) if len(pieces) > 1 else map(work, pieces)
    for piece, result in zip(pieces, results, strict=True):
        progress(piece.width * piece.height)
        yield piece, result


def gather(
    world: World,
    rect: Rect,
    step: int,
    grids: Callable[[Area], Arrays],
    progress: Progress,
    margin: int = 0,
) -> tuple[Arrays, Objects]:
    """The arrays that ``grids`` makes of each piece of a map, joined; and the objects on it.

    ``grids`` is given ``margin`` more samples around each piece.
    """
    joined: Arrays = {}
    objects, pieces = [], list(rect.pieces(PIECE_SIDE, step))
    wider = by_piece(lambda piece: world.area(*padded(piece, margin, step), step), pieces, progress)
    for piece, area in wider:
        # A footprint may reach into several pieces. The one that has its first tile here gives it.
        found = (area.cropped(piece) if margin else area).all_objects()
        first = np.maximum(found.x, rect.x), np.maximum(found.y, rect.y)
        objects.append(found.select(piece.stretched(step).contains(*first)))
        for name, part in grids(area).items():
            if name not in joined:
                joined[name] = np.empty((rect.height, rect.width, *part.shape[2:]), part.dtype)
            joined[name][piece.slices_in(rect, step)] = part[piece.slices_in(area.rect, step)]
    return joined, Objects.joined(*objects)
