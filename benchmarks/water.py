"""A `Water` step with every block awake, against an 8-neighbor ripple in plain NumPy slices."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Result, by_turns
from procgen import Water, World
from procgen.units import BLOCK_CELLS, BLOCK_TILES

SIZES = ((15, 9), (30, 30))  # in blocks: a 1080p screen at 32 px a tile, and a nearly full pool
STEPS = 16  # to a round; a multiple of 8, so that each round pays for its checks for sleep


def stormy_pond(columns: int, rows: int) -> Water:
    """Water that fills ``columns`` × ``rows`` blocks, all awake, and hardly fades."""
    width, height = columns * BLOCK_TILES, rows * BLOCK_TILES
    config = {
        "fields": {"elevation": {"external": True}},
        "biomes": [{"name": "pond", "below": 0.5, "water": True}, {"name": "land"}],
        "look": {"style": "tiles"},
        "water": {"half_life": 60},
    }
    land = {"elevation": lambda x, y: (x < 0) | (x >= width) | (y < 0) | (y >= height)}
    water = Water(World(config, fields=land))
    for y in range(2, height, BLOCK_TILES):
        for x in range(2, width, BLOCK_TILES):
            water.splash(x, y, strength=5)
    return water


def plain_ripple(height: int, width: int) -> Callable[[], None]:
    """The step of the ripple that one would write first, on float32 cells."""
    buffers = list(np.random.default_rng(0).random((2, height + 2, width + 2), np.float32))

    def step() -> None:
        now, before = buffers
        total = (
            now[:-2, :-2] + now[:-2, 1:-1] + now[:-2, 2:]
            + now[1:-1, :-2] + now[1:-1, 2:]
            + now[2:, :-2] + now[2:, 1:-1] + now[2:, 2:]
        )  # fmt: skip
        before[1:-1, 1:-1] = (total * 0.25 - before[1:-1, 1:-1]) * 0.999
        buffers.reverse()

    return step


def run() -> Iterator[Result]:
    np.empty(30 * 2**20, np.uint8)  # or the peer's time is mostly page faults: see `kernels.heap`
    for columns, rows in SIZES:
        water, plain = (
            stormy_pond(columns, rows),
            plain_ripple(rows * BLOCK_CELLS, columns * BLOCK_CELLS),
        )
        _, ratio = by_turns(
            partial(repeat, partial(water.update, 1 / 60)), partial(repeat, plain), turn=0
        )
        if water.awake != columns * rows:
            raise RuntimeError(f"only {water.awake} of {columns * rows} blocks stayed awake")
        work = f"`Water` step, {water.awake} blocks awake, against a plain NumPy ripple"
        yield Result(work, ratio, at_least=(3, 0.5))


def repeat(step: Callable[[], None]) -> None:
    for _ in range(STEPS):
        step()
