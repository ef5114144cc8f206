"""What ten times the work costs. About ten is linear; less means that a fixed cost shows."""

import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measure import Result, Work, seconds
from procgen import Water, World

ABOUT_TEN = (12, 12)
SEA = {"biomes": [{"name": "sea", "water": True}, {"name": "land", "natural": False}]}


def area(size: int) -> Work:
    side, world = round(400 * math.sqrt(size)), World("default", 42)
    return lambda: world.area(-side // 2, -side // 2, side, side)


def objects(size: int) -> Work:
    rule = {"name": "oak", "spacing": 2, "density": size / 10}
    world = World({"biomes": [{"name": "land"}], "objects": [rule]})
    return lambda: list(world.area(0, 0, 1000, 1000).objects)


def floating_bodies(size: int) -> Work:
    water = Water(World(SEA))
    for index in range(1000 * size):
        water.add_floater(index * 0.618 % 40, index * 0.0414 % 24)

    def storm() -> None:
        for frame in range(60):
            water.splash(frame * 7 % 40, frame * 5 % 24)
            water.update(1 / 60)

    return storm


def edits(size: int) -> Work:
    world = World(SEA)

    def edit_and_save() -> None:
        for index in range(20_000 * size):
            world.set_biome(index % 500, index // 500, "land")
        with tempfile.TemporaryDirectory() as folder:
            world.save(Path(folder) / "world.save")

    return edit_and_save


def tenfold(prepare: Callable[[int], Work]) -> float:
    small, large = (min(seconds(prepare(size)) for _ in range(3)) for size in (1, 10))
    return large / small


def run() -> Iterator[Result]:
    for prepare in area, objects, floating_bodies, edits:
        name = prepare.__name__.replace("_", " ")
        yield Result(f"Cost of ten times the {name}", tenfold(prepare), at_most=ABOUT_TEN)
