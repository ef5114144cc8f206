"""Draws docs/images/floors.webp and waterfall.webp with the real renderer."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade

from procgen import World
from procgen.arcade import WorldLayer
from procgen.units import Rect

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WATERFALL_SEED = 5
TILE_SIZE = 40
BIOMES = {"~": "river", "#": "wall", "=": "river", "M": "river", "P": "river"}
FLOORS = {
    "=": "planks", "M": "masonry", "m": "masonry", "P": "pier", "_": "boards", "r": "rug",
    "o": "paving", "s": "soil", "d": "road", "g": "gravel",
}  # fmt: skip
LAYOUT = """
    ..............~~~~~.............
    ..............~~~~~..........ggg
    .########.....~~~~~.......gggggg
    .#______#..ggmMMMMMmgggggggggg..
    .#_rrrr_#.gggmMMMMMmggggggg.....
    .#_rrrr_#.gg..~~~~~.............
    .#______#.gg..~~~~~.....ssssss..
    .###__###.gg.~~~~~......ssssss..
    ..oooooo.gg..~~~~~......ssssss..
    ..ooooooddd..~~~~~ddddd.........
    ....ddddddddd=====ddddddd.......
    ..ddddd..dddd=====....dddddddddd
    ddddd.......~~~~~~~......ddddddd
    ddd.........~~~~~~~~~...........
    ...........~~~~~~~~~~~~~PP~~~~..
    ..........~~~~~~~~~~~~~~PP~~~~~~
    .........~~~~~~~~~~~~~~~PP~~~~~~
    .........~~~~~~~~~~~~~~~~~~~~~~~
    .........~~~~~~~~~~~~~~~~~~~~~~~
"""


def make_world() -> World:
    grounds = {"pier": "planks", "road": "dirt"}
    floors = [
        {"name": name, "ground": grounds.get(name, name), "rails": name != "pier"}
        for name in dict.fromkeys(FLOORS.values())
    ]
    river = {"color": "#3aa0c6", "bed": "#b8c8b8", "ground": "sand", "water": True, "depth": 0.45}
    biomes = [
        {"name": "meadow", "color": "#7db657", "ground": "grass"},
        {"name": "river", "natural": False, **river},
        {"name": "wall", "natural": False, "color": "#8e897b", "ground": "paving", "solid": True},
    ]
    world = World({"biomes": biomes, "floors": floors, "look": {"relief": 0}})
    for y, row in enumerate(reversed(LAYOUT.split())):
        for x, symbol in enumerate(row):
            world.set_biome(x, y, BIOMES.get(symbol, "meadow"))
            world.set_floor(x, y, FLOORS.get(symbol))
    return world


def save(land: WorldLayer, middle: tuple[float, float], name: str) -> None:
    with arcade.Camera2D(position=land.to_pixels(middle)).activate():
        for frames in (70, 0):
            arcade.get_window().clear()
            land.draw()
            for _ in range(frames):
                land.update(1 / 60)
    arcade.get_image().convert("RGB").save(IMAGES / name, quality=90)
    print(f"wrote {IMAGES / name}")


def main() -> None:
    rows = LAYOUT.split()
    width, height = len(rows[0]), len(rows)
    arcade.Window((width - 2) * TILE_SIZE, (height - 2) * TILE_SIZE, antialiasing=False)
    land = WorldLayer(make_world(), TILE_SIZE)
    land.splash(land.to_pixels((15.5, 10.5)), 2)
    save(land, (width / 2, height / 2), "floors.webp")

    # The widest waterfall near the start that faces the viewer.
    realm = World("realm", WATERFALL_SEED)
    falls = realm.features(*Rect.around(*realm.spawn_point(), 350), "waterfall")
    facing = [fall for fall in falls if realm.area(fall.x, fall.y, 1, 1).flow[0, 0, 1] < -0.7]
    fall = max(facing, key=lambda fall: fall.data["width"] - 0.7 * fall.rect[3])
    save(WorldLayer(realm, 48), (fall.x, fall.y), "waterfall.webp")


if __name__ == "__main__":
    main()
