"""A minimap is a second camera. Fly with WASD."""

import arcade

from procgen import World
from procgen.arcade import WorldLayer

MAP_SIDE = 200  # pixels
MAP_ZOOM = 1 / 32  # one pixel to a tile
SPEED = 600  # pixels a second


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.land = WorldLayer(World("default", seed=42))
        self.camera = arcade.Camera2D(position=self.land.spawn_point())
        left, bottom = self.width - MAP_SIDE - 16, self.height - MAP_SIDE - 16
        self.frame = arcade.LBWH(left, bottom, MAP_SIDE, MAP_SIDE)
        self.map_camera = arcade.Camera2D(self.frame, self.camera.position, zoom=MAP_ZOOM)

    def on_update(self, delta_time):
        held, key = self.window.keyboard, arcade.key
        heading = arcade.Vec2(held[key.D] - held[key.A], held[key.W] - held[key.S])
        self.camera.position += heading * SPEED * delta_time
        self.map_camera.position = self.camera.position
        self.land.update(delta_time)  # once, however many cameras there are

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()
        with self.map_camera.activate():
            self.land.draw(chunk_events=False)  # ground that only the map shows spawns nothing
        in_view = arcade.XYWH(*self.frame.center, self.width * MAP_ZOOM, self.height * MAP_ZOOM)
        arcade.draw_rect_outline(in_view, arcade.color.WHITE)
        arcade.draw_rect_outline(self.frame, arcade.color.WHITE, 3)


arcade.Window(title="Minimap").run(Game())
