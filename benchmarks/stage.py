"""A window, a camera, and one frame of a game that holds nothing but the terrain."""

from functools import cache
from typing import Protocol

import arcade

from procgen.units import Point

SIZE = 1280, 720
FRAME = 1 / 60


class Layer(Protocol):
    def update(self, delta_time: float) -> None: ...
    def draw(self) -> None: ...


@cache
def window() -> arcade.Window:
    """The one window of this process."""
    return arcade.Window(*SIZE, antialiasing=False, vsync=False)


class Stage:
    """Shows one layer."""

    def __init__(self, layer: Layer, position: Point) -> None:
        self.layer = layer
        self.camera = arcade.Camera2D(position=position)

    def frame(self) -> None:
        """Update, draw, and wait until the pixels are there."""
        self.layer.update(FRAME)
        window().clear()
        with self.camera.activate():
            self.layer.draw()
        window().ctx.finish()
        window().ctx.gc()

    def settle(self, frames: int = 240) -> "Stage":
        """Let streaming finish."""
        for _ in range(frames):
            self.frame()
        return self
