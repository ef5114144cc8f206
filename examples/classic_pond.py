"""The classic two-buffer pond, bending a picture. Move the mouse over it, or click."""

import random

import arcade
import numpy as np
from arcade.gl import geometry
from PIL import ImageOps

from procgen import RippleBuffer

PICTURE = ":resources:images/backgrounds/abstract_1.jpg"
WIDTH, HEIGHT = 480, 270  # cells
BEND = 0.6  # cells that the picture is moved by, for each unit of slope
SHINE = 4  # levels of brightness, likewise


class Pond(arcade.View):
    def __init__(self):
        super().__init__()
        self.pond = RippleBuffer(WIDTH, HEIGHT, damping=0.985)
        image = ImageOps.fit(arcade.load_image(PICTURE), (WIDTH, HEIGHT)).convert("RGB")
        self.picture = np.asarray(ImageOps.flip(image))  # row 0 the lowest, as in the pond
        self.texture = self.window.ctx.texture((WIDTH, HEIGHT), components=3)
        self.quad = geometry.quad_2d_fs()

    def refracted(self):
        """Look through the surface: each cell shows a point further along the slope."""
        slope_y, slope_x = np.gradient(self.pond.heights)
        rows, columns = np.indices((HEIGHT, WIDTH))
        rows = np.rint(rows + BEND * slope_y).astype(int).clip(0, HEIGHT - 1)
        columns = np.rint(columns + BEND * slope_x).astype(int).clip(0, WIDTH - 1)
        lit = self.picture[rows, columns] + SHINE * (slope_x - slope_y)[..., None]
        return lit.clip(0, 255).astype(np.uint8)

    def touch(self, x, y, strength, radius):
        self.pond.touch(x * WIDTH / self.width, y * HEIGHT / self.height, strength, radius)

    def on_mouse_motion(self, x, y, dx, dy):
        self.touch(x, y, 40, radius=2)

    def on_mouse_press(self, x, y, button, modifiers):
        self.touch(x, y, 150, radius=5)

    def on_update(self, delta_time):
        if random.random() < delta_time:  # a drip, about once a second
            self.touch(random.uniform(0, self.width), random.uniform(0, self.height), 120, radius=3)
        self.pond.step()

    def on_draw(self):
        self.clear()
        self.texture.write(self.refracted().tobytes())
        self.texture.use()
        self.quad.render(self.window.ctx.utility_textured_quad_program)


arcade.Window(960, 540, "Pond").run(Pond())
