"""The game on screen."""

import arcade

from procgen import World
from procgen.arcade import WorldLayer, art_texture


class GameView(arcade.View):
    """Walk with WASD, and click to throw a stone."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.land = WorldLayer(world, live_reload=True)
        self.camera = arcade.Camera2D()
        self.hero = arcade.SpriteCircle(12, arcade.color.RED)
        self.hero.position = self.land.to_pixels(world.data.get("hero") or world.spawn_point())
        self.camera.position = self.hero.position
        self.land.add(self.hero)
        self.physics = arcade.PhysicsEngineSimple(self.hero, self.land.walls)

    def on_update(self, delta_time: float) -> None:
        held, key = self.window.keyboard, arcade.key
        step = 160 * min(delta_time, 0.05) * self.land.biome_at(self.hero.position).speed
        self.hero.velocity = step * (held[key.D] - held[key.A]), step * (held[key.W] - held[key.S])
        self.physics.update()
        self.camera.position = self.hero.position
        self.land.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.land.draw()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        stone = arcade.Sprite(art_texture("stone"), scale=1 / 3)
        self.land.throw(stone, self.hero.position, self.camera.unproject((x, y)), linger=5)
