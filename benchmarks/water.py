"""A `Water` step with every block awake, against an 8-neighbor ripple in plain NumPy slices.

Run it as ``python benchmarks/water.py``. A ratio above 1 means that we are faster.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

import numpy as np

from procgen import Water, World, kernels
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


def seconds_a_step(step: Callable[[], None]) -> float:
    """Time one round."""
    start = time.perf_counter()
    for _ in range(STEPS):
        step()
    return (time.perf_counter() - start) / STEPS


def compare(columns: int, rows: int, rounds: int) -> float:
    """The plain ripple's median time over ours. Rounds alternate, so both meet the same noise."""
    water = stormy_pond(columns, rows)
    ripple = plain_ripple(rows * BLOCK_CELLS, columns * BLOCK_CELLS)
    frame = partial(water.update, 1 / 60)
    times = [(seconds_a_step(ripple), seconds_a_step(frame)) for _ in range(rounds)]
    plain, ours = np.median(times, axis=0)
    if water.awake != columns * rows:
        raise RuntimeError(f"only {water.awake} of {columns * rows} blocks stayed awake")
    return float(plain / ours)


def run(rounds: int = 15) -> dict[str, float]:
    """The ratio for each size, on the back end in use."""
    return {f"{columns * rows} blocks": compare(columns, rows, rounds) for columns, rows in SIZES}


def main() -> None:
    """Print the ratios for each back end that is installed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    for backend in filter(find_spec, ("numpy", "numba")):
        with kernels.use_backend(backend):
            for size, ratio in run(rounds).items():
                print(f"Water step, {backend}, {size}: {ratio:.2f}× a plain NumPy ripple")


if __name__ == "__main__":
    main()
