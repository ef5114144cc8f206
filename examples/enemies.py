"""A thousand enemies: slimes live in each chunk, and chase you (WASD) once they notice you."""

import math
import random

import arcade

from procgen import World
from procgen.arcade import WorldLayer

SLIME = ":resources:images/enemies/slimePurple.png"
SLIMES_A_CHUNK = 125  # and eight or more chunks are loaded
HEARING, SIGHT = 100, 200  # pixels
SPEED = 45  # pixels a second


class Slime(arcade.Sprite):
    def __init__(self, land, tile):
        super().__init__(SLIME, 0.15)
        self.land, self.is_chasing = land, False
        self.position = self.heading_for = land.center_of(tile)
        self.speed = 0

    def notices(self, hero):
        """Whether the hero is within earshot or in plain sight."""
        ends, cover = (self.position, hero.position), self.land.walls_for("sight")
        distance = math.dist(*ends)
        return distance < HEARING or (distance < SIGHT and arcade.has_line_of_sight(*ends, cover))

    def choose_step(self, hero, to_hero):
        """Head for the next tile on the way to the hero, or else for any open one."""
        land, (x, y) = self.land, self.land.tile_at(self.position)
        step = to_hero.next_step(x, y)
        self.is_chasing = step is not None and (self.is_chasing or self.notices(hero))
        if not self.is_chasing:
            dx, dy = random.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
            step = x + dx, y + dy
            if land.world.biome_at(*step).solid or land.world.object_at(*step):
                step = x, y
        self.heading_for = land.center_of(step)
        pace = 1 if self.is_chasing else random.uniform(0.15, 0.3)
        self.speed = SPEED * pace * land.speed_at(self.position)

    def walk(self, seconds):
        """Move on, and say whether it has arrived."""
        (x, y), (to_x, to_y) = self.position, self.heading_for
        gap, stride = math.hypot(to_x - x, to_y - y), self.speed * seconds
        share = stride / gap if gap > stride else 1
        self.position = x + (to_x - x) * share, y + (to_y - y) * share
        return share == 1


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World("default", seed=42, chunk_size=32), tile_size=16)
        self.land.push_handlers(self.on_chunk_load, self.on_chunk_unload)
        self.camera = arcade.Camera2D()
        self.hero = arcade.SpriteCircle(6, arcade.color.RED)
        self.hero.position = self.land.spawn_point()
        self.land.add(self.hero)
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.land.walls)
        self.slimes = {}  # by home chunk
        # One search serves every slime. They give up the chase beyond its radius.
        self.to_hero = self.land.world.distance_field(self.land.world.spawn_point(), radius=20)

    def on_chunk_load(self, cx, cy):
        chunk, dice = self.land.world.chunk(cx, cy), random.Random(f"{cx},{cy}")
        rows, columns = (~chunk.solid).nonzero()
        tiles = list(zip(columns + chunk.x, rows + chunk.y, strict=True))
        homes = dice.sample(tiles, min(SLIMES_A_CHUNK, len(tiles)))
        self.slimes[cx, cy] = [Slime(self.land, tile) for tile in homes]
        for slime in self.slimes[cx, cy]:
            self.land.add(slime, feet="center")

    def on_chunk_unload(self, cx, cy):
        for slime in self.slimes.pop((cx, cy)):
            slime.kill()

    def on_update(self, delta_time):
        held, key, seconds = self.window.keyboard, arcade.key, min(delta_time, 0.05)
        step = 80 * seconds * self.land.speed_at(self.hero.position)
        self.hero.velocity = step * (held[key.D] - held[key.A]), step * (held[key.W] - held[key.S])
        self.physics.update()
        self.to_hero.goal = self.land.tile_at(self.hero.position)
        for family in self.slimes.values():
            for slime in family:
                if slime.walk(seconds):
                    slime.choose_step(self.hero, self.to_hero)
        self.camera.position = self.hero.position
        self.land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()


arcade.Window(title="Enemies").run(Game())
