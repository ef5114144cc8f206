"""The smallest game: walk with WASD, wade, and click to splash."""

import arcade

from procgen import World
from procgen.arcade import WorldLayer


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World("default", seed=42), tile_size=32)
        self.camera = arcade.Camera2D()
        self.hero = arcade.SpriteCircle(12, arcade.color.RED)
        self.hero.position = self.land.spawn_point()
        self.land.add(self.hero)  # drawn among the trees; stirs the water it walks through
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.land.walls)

    def on_update(self, delta_time):
        held, key = self.window.keyboard, arcade.key
        step = 160 * min(delta_time, 0.05) * self.land.biome_at(self.hero.position).speed
        self.hero.velocity = step * (held[key.D] - held[key.A]), step * (held[key.W] - held[key.S])
        self.physics.update()
        self.camera.position = self.hero.position
        self.land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()

    def on_mouse_press(self, x, y, button, modifiers):
        self.land.splash(self.camera.unproject((x, y)))


arcade.Window(title="Endless").run(Game())
