"""Pymunk: walk with WASD, and shove crates around the trees and into the water."""

import arcade

from procgen import World
from procgen.arcade import PymunkWalls, WorldLayer

CRATE = ":resources:images/tiles/boxCrate_double.png"
PUSH = 2500  # the hero's force


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World("default", seed=42))
        self.camera = arcade.Camera2D()
        self.physics = arcade.PymunkPhysicsEngine(damping=0.001)
        self.walls = PymunkWalls(self.land.walls, self.physics.space)

        x, y = self.land.world.spawn_point()
        self.hero = self.put(arcade.SpriteCircle(12, arcade.color.RED), (x, y), mass=2)
        self.crates = []
        for dx, dy in (2, 0), (-2, 0), (0, 2), (0, -2):
            tile = self.land.world.nearest_open(x + dx, y + dy)
            self.crates.append(self.put(arcade.Sprite(CRATE, scale=0.22), tile, mass=1))

    def put(self, sprite, tile, mass):
        sprite.position = self.land.center_of(tile)
        self.physics.add_sprite(sprite, mass=mass, moment_of_inertia=self.physics.MOMENT_INF)
        self.land.add(sprite)
        return sprite

    def on_fixed_update(self, delta_time):
        held, key = self.window.keyboard, arcade.key
        force = PUSH * (held[key.D] - held[key.A]), PUSH * (held[key.W] - held[key.S])
        self.physics.apply_force(self.hero, force)
        self.walls.update()  # static shapes come and go with the bodies
        self.physics.step(delta_time)

    def on_update(self, delta_time):
        self.camera.position = self.hero.position
        self.land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()


arcade.Window(title="Crates").run(Game())
