"""Draws every kind of floor with the real renderer: docs/images/floors.webp."""

import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade

from procgen import World
from procgen.arcade import WorldLayer

OUTPUT = Path(__file__).resolve().parent.parent / "docs" / "images" / "floors.webp"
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


def main() -> None:
    rows = LAYOUT.split()
    width, height = len(rows[0]), len(rows)
    window = arcade.Window((width - 2) * TILE_SIZE, (height - 2) * TILE_SIZE, antialiasing=False)
    land = WorldLayer(make_world(), TILE_SIZE)
    land.splash(land.to_pixels((15.5, 10.5)), 2)
    for _ in range(70):
        land.update(1 / 60)
    with arcade.Camera2D(position=land.to_pixels((width / 2, height / 2))).activate():
        window.clear()
        land.draw()
    arcade.get_image().convert("RGB").save(OUTPUT, quality=90)
    print(f"wrote {OUTPUT}")


if __name__ == "__main__":
    main()
