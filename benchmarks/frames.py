"""Whole frames at 1280×720 in the default preset, against flat Sprite tiles."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.measure import Result, by_turns, seconds
from benchmarks.sprite_tiles import SpriteTiles
from benchmarks.stage import FRAME, SIZE, Stage, window
from procgen import World
from procgen.arcade import WorldLayer
from procgen.units import Tile

SEED = 42
SCENES = {"a sea coast": 0, "a meeting of rivers": SEED}  # each seed starts at one
FLIGHT_SPEED = 60  # tiles a second
FLIGHT_FRAMES = 1500  # far enough to need new river regions
ZOOM_FRAMES = 45
HEADING = np.array([-0.8, -0.6])


def half_water(world: World) -> Tile:
    """The middle of the screenful near the start that is nearest to half water."""
    x, y = world.spawn_point()
    width, height = SIZE[0] // 32, SIZE[1] // 32

    def imbalance(tile: Tile) -> float:
        area = world.area(tile[0] - width // 2, tile[1] - height // 2, width, height)
        return abs(area.water.mean() - 0.5)

    return min(itertools.product(range(x - 30, x + 30), range(y - 30, y + 30, 2)), key=imbalance)


def still_frames(
    seed: int, tile_size: int, *qualities: str, rain: float = 0, preset: str = "default"
) -> list[float]:
    """The Sprites' seconds a frame, then ours over theirs at each quality."""
    world = World(preset, seed)
    x, y = half_water(world)
    layers = [WorldLayer(world, tile_size, quality=quality) for quality in qualities]
    for layer in layers:
        layer.rain = rain
    position = x * tile_size, y * tile_size
    stages = [Stage(SpriteTiles(world, tile_size), position).settle(60)]
    stages += [Stage(layer, position).settle(400) for layer in layers]
    times = by_turns(*(stage.frame for stage in stages), turn=0.1)
    for layer in layers:
        layer.close()
    return times


def flight(config: object = "default") -> np.ndarray:
    """Each frame's seconds over new ground: the quickest of three like flights.

    A frame that is slow in every flight is slow by our doing, and not by the machine's.
    """
    flights = []
    for _ in range(3):
        world = World(config, SEED)
        layer, start = WorldLayer(world, 32), np.array(world.spawn_point()) * 32.0
        stage, times = Stage(layer, tuple(start)).settle(120), []
        for frame in range(FLIGHT_FRAMES):
            stage.camera.position = tuple(start + HEADING * FLIGHT_SPEED * 32 * FRAME * frame)
            times.append(seconds(stage.frame))
        flights.append(times)
        layer.close()
    return np.min(flights, axis=0)


def zoom_out(preset: str = "default") -> np.ndarray:
    """Each frame's seconds in a zoom from 32 pixels a tile to ¼, by the same method."""
    zooms = []
    for _ in range(3):
        layer = WorldLayer(World(preset, SEED), 32)
        stage, times = Stage(layer, layer.spawn_point()).settle(120), []
        for frame in range(ZOOM_FRAMES + 1):
            stage.camera.zoom = 128 ** (-frame / ZOOM_FRAMES)
            times.append(seconds(stage.frame))
        zooms.append(times)
        layer.close()
    return np.min(zooms, axis=0)


def at_each_quality(scene: str, seed: int, preset: str = "default") -> Iterator[Result]:
    sprites, high, low = still_frames(seed, 32, "high", "low", preset=preset)
    yield Result(f"Frame of flat Sprite tiles at 32 px, {scene}", sprites * 1e3, " ms")
    yield Result("Ours over theirs, high quality", high, at_most=(2, 2))
    yield Result("Ours over theirs, low quality", low, at_most=(1.2, 1.2))
    rain = still_frames(seed, 32, "high", rain=8, preset=preset)[1]
    yield Result("High quality, rippled all over by rain", rain, at_most=(3, 3))


def run() -> Iterator[Result]:
    window()
    for scene, seed in SCENES.items():
        yield from at_each_quality(scene, seed)
        yield Result("High quality at 40 px, filtered", still_frames(seed, 40, "high")[1])
        far = still_frames(seed, 4, "high")[1]
        yield Result("Theirs over ours at 4 px", 1 / far, at_least=(3, 3))

    times = flight()
    median = np.median(times)
    yield Result("Flight at 60 tiles a second: median frame", median * 1e3, " ms")
    yield Result(
        "99th percentile over median", np.quantile(times, 0.99) / median, at_most=(1.3, 1.3)
    )
    second = np.median(sliding_window_view(np.pad(times, 30, "reflect"), 61), axis=1)
    yield Result("The slowest second's median frame over median", second.max() / median)
    yield Result("Worst frame over median", times.max() / median, at_most=(2, 2))

    times = zoom_out()
    yield Result("Worst frame of a fast zoom out, over the frame before it", times.max() / times[0])

    layer = WorldLayer(World("default", SEED))
    Stage(layer, layer.spawn_point()).settle(600)
    yield Result("An `update` with nothing to do", seconds(layer.update, 0.5) * 1e6, " µs")
