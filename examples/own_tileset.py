"""A Tiled tileset as an endless world. Edit it or own_tileset.yaml while this runs. WASD flies."""

from pathlib import Path

import arcade

from procgen import World
from procgen.arcade import WorldLayer

CONFIG = Path(__file__).with_suffix(".yaml")
TILE_SIZE = 48  # pixels: a whole multiple of the art's 16 keeps it sharp
SPEED = 600  # pixels a second


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World(CONFIG, seed=3), TILE_SIZE, live_reload=True)
        self.camera = arcade.Camera2D(position=self.land.spawn_point())
        self.message = arcade.Text("", 20, 20, anchor_y="bottom", multiline=True, width=900)

    def on_update(self, delta_time):
        held, key = self.window.keyboard, arcade.key
        heading = arcade.Vec2(held[key.D] - held[key.A], held[key.W] - held[key.S])
        self.camera.position += heading * SPEED * delta_time
        self.land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()
        if self.land.config_error:  # the last good world is still showing
            self.message.text = str(self.land.config_error)
            arcade.draw_lbwh_rectangle_filled(0, 0, self.width, self.message.top + 20, (0, 0, 0))
            self.message.draw()


arcade.Window(title="Own tileset").run(Game())
