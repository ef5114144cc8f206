"""Redraw the pictures of docs/underground.md with the real renderer. It needs no display."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image

from procgen import World
from procgen.arcade import WorldLayer

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SEED, WIDTH, HEIGHT, PANEL = 2, 1080, 720, 360  # the rest are pixels


def picture(world: World, tile: tuple[int, int], tile_size: int) -> Image.Image:
    land = WorldLayer(world, tile_size, budget=30)  # a picture can wait for all of its ground
    with arcade.Camera2D(position=land.to_pixels((tile[0] + 0.5, tile[1] + 0.5))).activate():
        for _ in range(2):
            land.update(1 / 60)
            arcade.get_window().clear()
            land.draw()
        return arcade.get_image().convert("RGB")


def main() -> None:
    arcade.Window(WIDTH, HEIGHT, antialiasing=False)
    surface, sheet = World("realm", SEED), Image.new("RGB", (WIDTH, HEIGHT))
    caves = surface.level("caves")
    middle = PANEL, PANEL // 2, 2 * PANEL, 3 * PANEL // 2
    for column, name in enumerate(("cave", "mine", "stairs")):
        tile = surface.locate(name)
        assert tile is not None
        for row, level in enumerate((surface, caves)):
            sheet.paste(picture(level, tile, 30).crop(middle), (column * PANEL, row * PANEL))
    sheet.save(IMAGES / "entrances.webp", quality=88)
    dungeon = max(
        caves.features(-256, -256, 512, 512, "dungeon"), key=lambda d: len(d.data["doors"])
    )
    tile_size = min(WIDTH // dungeon.bounds.width, HEIGHT // dungeon.bounds.height)
    picture(caves, dungeon.bounds.middle, tile_size).save(IMAGES / "dungeon.webp", quality=88)


if __name__ == "__main__":
    main()
