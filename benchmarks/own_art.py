"""A world in a tileset, against the same world in the built-in look.

Every pixel of the set's water is animated, which is the worst case.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.frames import HEADING, SEED, half_water
from benchmarks.measure import Result, by_turns, seconds
from benchmarks.stage import FRAME, Stage, window
from procgen import World
from procgen.arcade import WorldLayer
from tests.tilesets.painters import corner_set

TILE_SIZE = 32
FLIGHT_SPEED = 60  # tiles a second
FLIGHT_FRAMES = 400
GOAL = 1, 1
BIOMES: list[dict[str, Any]] = [
    {"name": "water", "below": "40%", "water": True},
    {"name": "sand", "below": "50%", "ground": "sand"},
    {"name": "rock", "above": "85%", "ground": "rock"},
    {"name": "grass", "ground": "grass"},
]


def worlds(folder: Path) -> list[World]:
    """The same tiles, in the built-in look and then in art of 16 pixels."""
    built_in = {"fields": {"elevation": {"scale": 48, "octaves": 4}}, "biomes": BIOMES}
    biomes = [biome | {"texture": {"terrain": biome["name"]}} for biome in BIOMES]
    tiled = built_in | {"biomes": biomes, "tilesets": {"land": str(corner_set(folder))}}
    return [World(config, SEED) for config in (built_in, tiled)]


def stages(pair: list[World], quality: Any = "high", rain: float = 0) -> list[Stage]:
    """Each on a screenful that is half water."""
    x, y = half_water(pair[0])
    layers = [WorldLayer(world, TILE_SIZE, quality=quality) for world in pair]
    for layer in layers:
        layer.rain = rain
    return [Stage(layer, (x * TILE_SIZE, y * TILE_SIZE)).settle(90) for layer in layers]


def still(pair: list[Stage]) -> float:
    """The second's frame over the first's."""
    return by_turns(*(stage.frame for stage in pair), turn=0.1)[1]


def flight(pair: list[Stage]) -> float:
    """The same for all the frames of a flight over new ground, which they take by turns."""
    totals = np.zeros(2)
    for _ in range(FLIGHT_FRAMES):
        for index, stage in enumerate(pair):
            stage.camera.position += tuple(HEADING * FLIGHT_SPEED * TILE_SIZE * FRAME)
            totals[index] += seconds(stage.frame)
    return float(totals[1] / totals[0])


def run() -> Iterator[Result]:
    window()
    with tempfile.TemporaryDirectory() as folder:
        pair = worlds(Path(folder))
        calm = stages(pair)
        yield Result("A tileset over the built-in look: a still frame", still(calm), at_most=GOAL)
        yield Result("Rippled all over by rain", still(stages(pair, rain=8)), at_most=GOAL)
        yield Result("A flight at 60 tiles a second", flight(calm), at_most=GOAL)
        yield Result("At low quality, where only the tileset moves", still(stages(pair, "low")))
