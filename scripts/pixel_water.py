"""Draws ripples on the example's pixel art with the real renderer: docs/images/pixel-water.webp."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
import numpy as np

from procgen import World
from procgen.arcade import WorldLayer

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "docs" / "images" / "pixel-water.webp"
ACROSS, UP, TILE_SIZE = 22, 9, 48
FRAMES = 120


def coast(world: World) -> tuple[int, int]:
    """The lower-left tile of a view with land in its left fifth, and water in most of the rest."""
    water = world.area(0, 0, 160, 160).water
    views = np.lib.stride_tricks.sliding_window_view(water, (UP, ACROSS))
    fit = (views == (np.arange(ACROSS) > ACROSS // 5)).sum(axis=(2, 3))
    y, x = np.unravel_index(fit.argmax(), fit.shape)
    return int(x), int(y)


def main() -> None:
    window = arcade.Window(ACROSS * TILE_SIZE, UP * TILE_SIZE, antialiasing=False)
    land = WorldLayer(World(ROOT / "examples" / "own_tileset.yaml", 1), TILE_SIZE)
    x, y = coast(land.world)
    boat = land.water.add_floater(x + 27, y + 5, steered=True)
    for frame in range(FRAMES):
        boat.move_to(x + 27 - 10.5 * frame / FRAMES, y + 5)
        if frame in (45, 70):
            land.water.splash(x + 11.5, y + 4.5, 1)
        land.update(1 / 60)
    window.clear()
    with arcade.Camera2D(position=land.to_pixels((x + ACROSS / 2, y + UP / 2))).activate():
        land.draw()
    arcade.get_image().convert("RGB").save(OUTPUT, lossless=True)
    print(f"wrote {OUTPUT}")


if __name__ == "__main__":
    main()
