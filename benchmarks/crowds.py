"""Walkers spread over a map: the layer's work on them, against the game's loop that moves them."""

import random
from collections.abc import Iterator

import arcade
import numpy as np

from benchmarks.measure import Result, by_turns
from benchmarks.stage import FRAME, Stage, window
from procgen import World
from procgen.arcade import WorldLayer
from procgen.units import Rect

GROUND = Rect(-500, -500, 1000, 1000)  # tiles
PERSON = ":resources:images/animated_characters/female_person/femalePerson_idle.png"


class Crowd:
    """Stock characters on open land, who walk to and fro at 0.94 tiles a second."""

    def __init__(self, world: World, tiles: list[list[int]], count: int) -> None:
        self.land, self.frames = WorldLayer(world), 0
        self.stage = Stage(self.land, self.land.spawn_point())
        self.sprites = [arcade.Sprite(PERSON, 0.4) for _ in range(count)]
        homes = zip(self.sprites, random.Random(1).sample(tiles, count), strict=True)
        for sprite, tile in sorted(homes, key=lambda home: home[1]):  # to make each chunk only once
            self.land.stand(sprite, tile)
            self.land.add(sprite)
        self.stage.settle(10)

    def move(self) -> None:
        """The game's own loop."""
        self.frames += 1
        pace = 0.5 if self.frames // 120 % 2 else -0.5
        for sprite in self.sprites:
            sprite.center_x += pace * self.land.biome_at(sprite.position).speed

    def play(self) -> None:
        """That loop, and the layer's update."""
        self.move()
        self.land.update(FRAME)

    def draw(self) -> None:
        with self.stage.camera.activate():
            self.land.draw()
        window().ctx.finish()


def run() -> Iterator[Result]:
    window()
    world = World("default", seed=42)
    area = world.area(*GROUND)
    tiles = (np.argwhere(~area.solid & ~area.water)[:, ::-1] + GROUND[:2]).tolist()
    nobody, few, many = (Crowd(world, tiles, count) for count in (0, 1000, 5000))
    for crowd in few, many:
        _, both = by_turns(crowd.move, crowd.play, rounds=9, turn=0.1)
        work = f"`update` with {len(crowd.sprites):,} walkers spread out, against the game's loop"
        yield Result(work, both - 1, at_most=(3, 3))
    _, ratio = by_turns(few.play, many.play, rounds=9, turn=0.1)
    yield Result("That loop and `update` with 5,000, against 1,000", ratio, at_most=(5.5, 5.5))
    _, ratio = by_turns(nobody.draw, many.draw)
    yield Result("`draw` with 5,000 walkers spread out, against none", ratio)
