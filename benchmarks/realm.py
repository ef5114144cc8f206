"""The preset ``realm`` beside ``default``: a streamed chunk, the first frame, and other frames.

The land alone is ``realm`` without its villages, roads, entrances and fair start.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks import frames, start
from benchmarks.chunks import BLOCK, CHUNK, stream, tile_data_of
from benchmarks.measure import Result, by_turns, seconds
from benchmarks.stage import window
from procgen import World, kernels
from procgen.units import Rect

LAND = {"extends": "realm"} | dict.fromkeys(["villages", "roads", "entrances", "levels", "start"])
CONFIGS = {"default": "default", "The land alone": LAND, "All of realm": "realm"}
SIDE = 4  # blocks of chunks


def chunks() -> Iterator[Result]:
    """A square of 256 chunks around each world's start, a block of each world by turns."""
    window()
    kernels.warm_up()
    worlds = [World(config, frames.SEED) for config in CONFIGS.values()]
    starts = [Rect(*world.spawn_point(), 1, 1).in_units_of(BLOCK * CHUNK) for world in worlds]
    caches, totals = list(map(tile_data_of, worlds)), np.zeros(len(worlds))
    for x, y in Rect(-SIDE // 2, -SIDE // 2, SIDE, SIDE).points():
        for index, (cache, home) in enumerate(zip(caches, starts, strict=True)):
            tiles = Rect(home.x + x, home.y + y, 1, 1).scaled(BLOCK * CHUNK)
            totals[index] += seconds(partial(stream, cache, tiles))
    yield Result("A streamed chunk of default", totals[0] / (SIDE * BLOCK) ** 2 * 1e3, " ms")
    for name, total in list(zip(CONFIGS, totals, strict=True))[1:]:
        yield Result(f"{name}, over that", total / totals[0], at_most=(2.5, 2.5))


def first_frames() -> Iterator[Result]:
    start.compile_bytecode()
    games = [start.WORLD.replace('"default"', repr(config)) for config in CONFIGS.values()]
    runs = (partial(start.python, start.EMPTY.format(game)) for game in games)
    usual, *ratios = by_turns(*runs, rounds=3)
    yield Result("The first frame of default", usual, " s")
    for name, ratio in zip(list(CONFIGS)[1:], ratios, strict=True):
        yield Result(f"{name}, over that", ratio, at_most=(2, 2))


def flights() -> Iterator[Result]:
    window()
    for name, config in list(CONFIGS.items())[1:]:
        times = frames.flight(config)
        worst = times.max() / np.median(times)
        yield Result(f"{name}, in flight: the median frame", np.median(times) * 1e3, " ms")
        high = np.quantile(times, 0.99) / np.median(times)
        yield Result("The 99th percentile over that", high, at_most=(1.3, 1.3))
        yield Result("The worst frame over that", worst, at_most=(2, 2))


def at_the_start() -> Iterator[Result]:
    window()
    yield from frames.at_each_quality("the start of realm", frames.SEED, "realm")
    times = frames.zoom_out("realm")
    yield Result("Worst frame of a fast zoom out, over the frame before it", times.max() / times[0])


def run() -> Iterator[Result]:
    yield from chunks()
    yield from first_frames()
    yield from at_the_start()
    yield from flights()
