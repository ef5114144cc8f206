"""Take the picture in docs/light.md: a village and a dungeon of the realm. It needs no display."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image

from procgen import World
from procgen.arcade import WorldLayer

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "light.webp"
WIDTH, HEIGHT = 640, 440
VIEWS = ("surface", "village", (-4, 3)), ("caves", "crypt", (0, 2))  # and tiles from its anchor


def main() -> None:
    arcade.Window(WIDTH, HEIGHT, antialiasing=False)
    land, picture = WorldLayer(World("realm", 2), 26), Image.new("RGB", (2 * WIDTH, HEIGHT))
    land.time_of_day = 22
    for index, (level, name, (east, north)) in enumerate(VIEWS):
        land.change_level(level)
        x, y = land.world.locate(name)
        with arcade.Camera2D(position=land.center_of((x + east, y + north))).activate():
            land.draw()
        picture.paste(arcade.get_image(), (index * WIDTH, 0))
    picture.save(PICTURE, quality=88)


if __name__ == "__main__":
    main()
