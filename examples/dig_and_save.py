"""Dig and save: left click digs or fells, right click fills. Quit, and run it again."""

from pathlib import Path

import arcade

from procgen import World
from procgen.arcade import WorldLayer

SAVE = Path("dig.world")


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.world = World.open(SAVE) if SAVE.exists() else World("default", seed=42)
        self.land = WorldLayer(self.world)
        self.camera = arcade.Camera2D()
        self.hero = arcade.SpriteCircle(12, arcade.color.RED)
        saved = self.world.data.get("hero")
        self.hero.position = self.land.to_pixels(saved) if saved else self.land.spawn_point()
        self.land.add(self.hero)
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.land.walls)

    def save(self):
        self.world.data["hero"] = self.land.to_tiles(self.hero.position)
        self.world.save(SAVE)  # writes only what has changed

    def on_mouse_press(self, x, y, button, modifiers):
        position = self.camera.unproject((x, y))
        tile = self.land.tile_at(position)
        if button != arcade.MOUSE_BUTTON_LEFT:
            self.world.set_biome(*tile, "dirt")
        elif standing := self.world.object_at(*tile):
            self.world.remove_object(standing)
        else:
            self.world.set_biome(*tile, "shallows")
            self.land.splash(self.land.center_of(tile))
        self.save()

    def on_close(self):
        self.save()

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


arcade.Window(title="Dig").run(Game())
