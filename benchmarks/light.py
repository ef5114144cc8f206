"""Frames at night, against the same frames by day."""

from collections.abc import Iterator

import arcade
import numpy as np

from benchmarks.frames import half_water
from benchmarks.measure import Result, by_turns
from benchmarks.stage import SIZE, Stage, window
from procgen import World
from procgen.arcade import WorldLayer

TILE = 32
TORCHES = {"objects": [{"name": "torch", "natural": False}]}  # each lights 7 tiles around


def night_over_day(
    preset: str, count: int, *, moving: bool = False, quality: str = "high"
) -> float:
    """With so many lights spread over one screen, which is half water or is full of walls."""
    world = World({"extends": preset, **TORCHES}, 0)
    middle = half_water(world) if preset == "default" else world.spawn_point()
    size = np.array(SIZE) // TILE
    tiles = np.array(list(np.ndindex(*size))) - size // 2 + middle
    is_open = [not world.biome_at(x, y).solid or world.biome_at(x, y).water for x, y in tiles]
    free = tiles[is_open & np.array([not world.object_at(x, y) for x, y in tiles])]
    tiles = np.random.default_rng(0).permutation(free)[:count].tolist()
    assert len(tiles) == count
    layers = [WorldLayer(world, TILE, quality=quality) for _ in range(2)]
    layers[1].time_of_day = 23
    for tile in tiles:
        if not moving:
            world.place_object("torch", *tile)
        for layer in layers if moving else ():
            sprite = arcade.SpriteCircle(6, arcade.color.GOLD)
            layer.stand(sprite, tile)
            layer.add(sprite, None)
            layer.set_light(sprite, 7 * TILE)
    stages = [Stage(layer, layer.center_of(middle)).settle(30) for layer in layers]
    _, ratio = by_turns(*(stage.frame for stage in stages), rounds=9, turn=0.1)
    for layer in layers:
        layer.close()
    return ratio


def run() -> Iterator[Result]:
    window()
    goal = 1.5, 1.5
    yield Result("Night over day, with no lights", night_over_day("default", 0))
    yield Result("With 50 torches by the sea", night_over_day("default", 50), at_most=goal)
    low = night_over_day("default", 50, quality="low")
    yield Result("The same at low quality", low, at_most=goal)
    on_sprites = night_over_day("default", 50, moving=True)
    yield Result("With 50 lights on sprites", on_sprites, at_most=goal)
    yield Result("With 50 torches in a cave", night_over_day("caves", 50), at_most=goal)
    yield Result("With 500 torches by the sea", night_over_day("default", 500))
