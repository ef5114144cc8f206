"""Draws one place in both styles with the real renderer: docs/images/styles.webp."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image

from procgen import World
from procgen.arcade import WorldLayer

OUTPUT = Path(__file__).resolve().parent.parent / "docs" / "images" / "styles.webp"
WIDTH, HEIGHT = 640, 440  # pixels, of each panel
GAP = 8
TILE_SIZE = 24
SEED = 1
PLACE = (92, -26)  # the tile in the middle


def panel(window: arcade.Window, style: str) -> Image.Image:
    land = WorldLayer(World({"extends": "default", "look": {"style": style}}, SEED), TILE_SIZE)
    camera = arcade.Camera2D(position=land.center_of(PLACE))
    land.splash(land.center_of((PLACE[0] + 7, PLACE[1] - 1)), 2)
    for _ in range(70):
        land.update(1 / 60)
    window.clear()
    with camera.activate():
        land.draw()
    image = arcade.get_image().convert("RGB")
    land.close()
    return image


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False)
    sheet = Image.new("RGB", (2 * WIDTH + GAP, HEIGHT), "white")
    for index, style in enumerate(("smooth", "tiles")):
        sheet.paste(panel(window, style), (index * (WIDTH + GAP), 0))
    sheet.save(OUTPUT, quality=90)
    print(f"wrote {OUTPUT}")


if __name__ == "__main__":
    main()
