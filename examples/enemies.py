"""Enemies that find paths: slimes live in each chunk, and chase you (WASD) once they notice you."""

import math
import random

import arcade

from procgen import World
from procgen.arcade import WorldLayer

SLIME = ":resources:images/enemies/slimePurple.png"
HEARING, SIGHT = 250, 500  # pixels
SPEED = 90  # pixels a second


class Slime(arcade.Sprite):
    def __init__(self, land, tile):
        super().__init__(SLIME, 0.3, *land.center_of(tile))
        self.land = land
        self.path = []  # the tiles still to be walked

    def look_for(self, hero):
        """Plan a path to where the hero is, if that is within earshot or in plain sight."""
        land, ends = self.land, (self.position, hero.position)
        distance, cover = math.dist(*ends), land.walls_for("sight")
        if distance < HEARING or (distance < SIGHT and arcade.has_line_of_sight(*ends, cover)):
            path = land.world.find_path(*map(land.tile_at, ends), limit=2000)
            self.path = path[1:] if path else []

    def update(self, delta_time):
        if self.path:
            goal = self.land.center_of(self.path[0])
            step = SPEED * min(delta_time, 0.05) * self.land.biome_at(self.position).speed
            gap = math.dist(self.position, goal)
            self.position = arcade.math.lerp_2d(self.position, goal, step / max(gap, step))
            if gap <= step:
                self.path.pop(0)


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World("default", seed=42, chunk_size=32))
        self.land.push_handlers(self.on_chunk_load, self.on_chunk_unload)
        self.camera = arcade.Camera2D()
        self.hero = arcade.SpriteCircle(12, arcade.color.RED)
        self.hero.position = self.land.spawn_point()
        self.land.add(self.hero)
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.land.walls)
        self.slimes = {}  # by home chunk

    def on_chunk_load(self, cx, cy):
        world, dice = self.land.world, random.Random(f"{cx},{cy}")
        spots = [
            ((cx + dice.random()) * world.chunk_size, (cy + dice.random()) * world.chunk_size)
            for _ in range(5)
        ]
        tiles = [world.nearest_open(x, y, radius=2) for x, y in spots]
        self.slimes[cx, cy] = [Slime(self.land, tile) for tile in tiles if tile]
        for slime in self.slimes[cx, cy]:
            self.land.add(slime)

    def on_chunk_unload(self, cx, cy):
        for slime in self.slimes.pop((cx, cy)):
            slime.kill()

    def on_update(self, delta_time):
        held, key = self.window.keyboard, arcade.key
        step = 160 * min(delta_time, 0.05) * self.land.biome_at(self.hero.position).speed
        self.hero.velocity = step * (held[key.D] - held[key.A]), step * (held[key.W] - held[key.S])
        self.physics.update()
        for family in self.slimes.values():
            for slime in family:
                if random.random() < 2 * delta_time:  # twice a second, and not all in one frame
                    slime.look_for(self.hero)
                slime.update(delta_time)
        self.camera.position = self.hero.position
        self.land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()


arcade.Window(title="Enemies").run(Game())
