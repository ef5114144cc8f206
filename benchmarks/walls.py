"""What edits cost the walls, with a physics engine for each of many walkers spread far apart.

A frame is every engine's step and the layer's `update`. Nothing is drawn.
"""

import itertools
import math
from collections.abc import Iterator

import arcade

from benchmarks.measure import Result, Work, by_turns
from benchmarks.stage import FRAME, window
from procgen import World
from procgen.arcade import PymunkWalls, WorldLayer
from procgen.units import Rect, Tile

ENGINES = 200
APART = 70  # tiles, so that each walker has a chunk of its own
FAR = Rect(-9000, 0, 1, 1)
SPEED = 2  # pixels a frame
TURN_FRAMES = 20  # they pace to and fro, so that every frame has like work


class Walkers:
    """Sprites in `default`, each moved by its own simple engine, or all by one pymunk space."""

    def __init__(self, count: int, *, pymunk: bool = False) -> None:
        self.world = World("default", 42)
        self.land = WorldLayer(self.world)
        self.sprites = [arcade.SpriteCircle(12, arcade.color.RED) for _ in range(count)]
        for sprite, tile in zip(self.sprites, _places(self.world, count), strict=False):
            sprite.position = self.land.center_of(tile)
            self.land.add(sprite)
        self._frames = itertools.count()
        self._step = self._pymunk() if pymunk else self._simple()
        self._velocity = SPEED, 0

    def frame(self, edited: Rect | None = None) -> None:
        """Play one frame, in which each tile of a rectangle turns solid or open."""
        number = next(self._frames)
        self._velocity = SPEED * (-1) ** (number // TURN_FRAMES), 0
        for x, y in edited.points() if edited else ():
            was_solid = self.world.biome_at(x, y).solid
            self.world.set_biome(x, y, "paving" if was_solid else "wall")
        self._step()
        self.land.update(FRAME)

    def _simple(self) -> Work:
        engines = [arcade.PhysicsEngineSimple(one, self.land.walls) for one in self.sprites]

        def step() -> None:
            for sprite, engine in zip(self.sprites, engines, strict=True):
                sprite.velocity = self._velocity
                engine.update()

        return step

    def _pymunk(self) -> Work:
        engine = arcade.PymunkPhysicsEngine()
        for sprite in self.sprites:
            engine.add_sprite(sprite)
        walls = PymunkWalls(self.land.walls, engine.space)

        def step() -> None:
            for sprite in self.sprites:
                engine.set_velocity(sprite, (self._velocity[0] / FRAME, 0))
            walls.update()
            engine.step(FRAME)

        return step


def _places(world: World, count: int) -> Iterator[Tile]:
    """Open land at or near the points of a grid, row by row. Points at sea are passed over."""
    for row in itertools.count():
        points = world.area(0, row * APART, math.isqrt(count), 1, APART)
        for column in (~points.water[0]).nonzero()[0].tolist():
            if tile := world.nearest_open(column * APART, row * APART, radius=4):
                yield tile


def edit_costs(walkers: Walkers) -> list[float]:
    """A plain frame's seconds; then over that, a frame with one far edit, and with 100 near."""
    x, y = walkers.land.tile_at(walkers.sprites[0].position)
    near = Rect(x, y + 2, 10, 10)
    return by_turns(walkers.frame, lambda: walkers.frame(FAR), lambda: walkers.frame(near))


def run() -> Iterator[Result]:
    window()
    for name, pymunk in ("simple engines", False), ("pymunk bodies", True):
        few = Walkers(ENGINES, pymunk=pymunk)
        plain, far, near = edit_costs(few)
        yield Result(f"A frame of {ENGINES} {name}", plain * 1000, " ms")
        yield Result("The same with one edit 9,000 tiles away", far, at_most=(1.2, 1.2))
        yield Result("The same with 100 edits beside one of them", near, at_most=(2, 2))
        _, tenfold = by_turns(few.frame, Walkers(10 * ENGINES, pymunk=pymunk).frame, rounds=5)
        yield Result(f"Cost of ten times the {name}", tenfold, at_most=(12, 12))
