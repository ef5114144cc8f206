"""100,000 tiles of travel with splashes and teleports. Nothing may grow after the first third."""

import gc
import random
from collections.abc import Iterator
from typing import NamedTuple

import arcade
import psutil

from benchmarks.measure import Result
from benchmarks.stage import SIZE, Stage, window
from procgen import World
from procgen.arcade import WorldLayer

TILES = 100_000
STRIDE = 20  # tiles a frame
FRAMES_A_TELEPORT = 200


class Holdings(NamedTuple):
    megabytes: float
    gl_objects: int
    python_objects: int


def holdings() -> Holdings:
    gc.collect()
    window().ctx.gc()
    counts = [pair for pair in vars(window().ctx.stats).values() if isinstance(pair, tuple)]
    gl_objects = sum(made - freed for made, freed in counts)
    return Holdings(psutil.Process().memory_info().rss / 1e6, gl_objects, len(gc.get_objects()))


def run() -> Iterator[Result]:
    window()
    layer, chance = WorldLayer(World("default", 42)), random.Random(0)
    hero = arcade.SpriteCircle(12, arcade.color.RED)
    layer.add(hero)
    stage, record = Stage(layer, (0, 0)), []
    frames = TILES // STRIDE
    stage.frame()  # at full size, which sets the size of the textures for good
    # The same ground in view, on a quarter of the pixels: software OpenGL is slow.
    stage.camera = arcade.Camera2D(viewport=arcade.LBWH(0, 0, SIZE[0] // 2, SIZE[1] // 2), zoom=0.5)
    for frame in range(1, frames + 1):
        if frame % FRAMES_A_TELEPORT == 0:
            hero.position = chance.uniform(-3e10, 3e10), chance.uniform(-3e10, 3e10)
        hero.position = hero.center_x + 0.8 * 32 * STRIDE, hero.center_y + 0.6 * 32 * STRIDE
        stage.camera.position = hero.position
        arcade.check_for_collision_with_list(hero, layer.walls)
        if frame % 5 == 0:
            layer.splash(hero.position)
        stage.frame()
        if frame % (frames // 30) == 0:
            record.append(holdings())

    # Caches fill and empty as the ground changes, so each third is judged by its peak.
    middle, last = (Holdings(*map(max, *record[first : first + 10])) for first in (10, 20))
    yield Result("Soak: peak memory", last.megabytes, " MB", at_most=(None, 400))
    for name, before, after in zip(
        ("Memory", "GL objects", "Python objects"), middle, last, strict=True
    ):
        yield Result(f"{name}: last third over middle third", after / before, at_most=(1.03, 1.03))
