"""A `Water` step against a ripple in plain NumPy slices, and movers against floaters."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Result, by_turns
from procgen import Water, World
from procgen.units import BLOCK_CELLS, BLOCK_TILES

SIZES = ((15, 9), (30, 30))  # in blocks: a 1080p screen at 32 px a tile, and a nearly full pool
STEPS = 16  # to a round; a multiple of 8, so that each round pays for its checks for sleep
SEA = {"biomes": [{"name": "sea", "water": True}]}
SCREEN = -20, -12, 40, 24  # tiles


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


def on_screen(count: int) -> list[list[float]]:
    return np.random.default_rng(0).uniform(SCREEN[:2], (20, 12), (count, 2)).tolist()


def swimmers(count: int) -> Callable[[], None]:
    """A frame in which a game moves each swimmer at 3.6 tiles a second, and updates the water."""
    water = Water(World(SEA))
    movers = [water.add_mover(*place) for place in on_screen(count)]

    def frame() -> None:
        pace = 0.06 if water.steps // 60 % 2 else -0.06  # to and fro, so that they stay on screen
        for mover in movers:
            mover.move_to(mover.x + pace, mover.y)
        water.update(1 / 60)

    return frame


def floaters(count: int) -> Callable[[], object]:
    """A frame in which a game updates the water and reads each floater's place, in light rain."""
    water = Water(World(SEA))
    water.views, water.rain = [SCREEN], 3  # on calm water they would cost nothing
    bodies = [water.add_floater(*place) for place in on_screen(count)]
    return lambda: (water.update(1 / 60), [(body.x, body.y) for body in bodies])


def walkers(count: int) -> Callable[[], None]:
    """A frame of walkers that go to and fro, spread over 1,000×1,000 tiles of ``default``."""
    water, dice = Water(World("default", seed=42)), np.random.default_rng(0)
    water.views, places = [SCREEN], dice.uniform(-500, 500, (count, 2))
    movers, pace = [water.add_mover(*p) for p in places], dice.uniform(-0.03, 0.03, (count, 2))

    def frame() -> None:
        places[:] += pace if water.steps // 120 % 2 else -pace
        water.move_movers(movers, places)
        water.update(1 / 60)

    return frame


def run() -> Iterator[Result]:
    np.empty(30 * 2**20, np.uint8)  # or the peer's time is mostly page faults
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
    _, ratio = by_turns(*(partial(repeat, frame(300)) for frame in (floaters, swimmers)), turn=0)
    yield Result("300 swimmers, against 300 floaters in light rain", ratio, at_most=(3, 3))
    _, ratio = by_turns(*(partial(repeat, walkers(count)) for count in (1000, 5000)), turn=0)
    yield Result("`Water` with 5,000 walkers spread out, against 1,000", ratio, at_most=(5, 5))


def repeat(step: Callable[[], object]) -> None:
    for _ in range(STEPS):
        step()
