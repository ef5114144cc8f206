"""Film the README's animation with the real renderer. It needs no display."""

import math
import os
from functools import cache
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image

from demo_game.art.hero import FRAMES, Pose, paint_hero
from procgen import World
from procgen.arcade import WorldLayer, art_texture

FILE = Path(__file__).resolve().parent.parent / "docs" / "images" / "hero.webp"
SIZE, TILE, RATE = (832, 468), 34, 20  # pixels, pixels, frames a second
ART_SCALE = TILE / 96
SEED, MIDDLE = 3, (-5.0, 77.5)  # a river's mouth; other places are in tiles from here

# Times are in seconds.
WALK = (0.5, -4.2), (-5.0, -2.6), 1.9  # from, to, and how long it takes
THROWS = ((2.2, "stone", "stone", (-8.6, 2.6)), (3.6, "skipping_stone", "skipping", (-7.8, -3.0)))
LANTERN = 3.5, 2.4
PULL_BACK, LENGTH, WIDEST = 6.2, 8.2, 1 / 40


@cache
def costume(pose: Pose) -> arcade.Texture:
    return arcade.Texture(paint_hero(pose))


def main() -> None:
    window = arcade.Window(*SIZE, antialiasing=False)
    land = WorldLayer(World("default", SEED), TILE, budget=10)  # a film can wait for every frame

    def place(offset: tuple[float, float]) -> tuple[float, float]:
        return land.to_pixels((MIDDLE[0] + offset[0], MIDDLE[1] + offset[1]))

    def prop(name: str) -> arcade.Sprite:
        return arcade.Sprite(art_texture(name), ART_SCALE, *place(LANTERN))

    camera = arcade.Camera2D(position=place((0, 0)))
    hero = arcade.Sprite(costume(Pose("west")), ART_SCALE)
    hero.hit_box = arcade.hitbox.HitBox(((-20, -20), (20, -20), (20, 20), (-20, 20)))
    land.add(hero)
    land.add(prop("lantern"), floats=True)

    frames: list[Image.Image] = []
    for frame in range(round(LENGTH * RATE)):
        now = frame / RATE
        start, end, duration = WALK
        hero.position = arcade.math.lerp_2d(place(start), place(end), min(now / duration, 1))
        stride = int(now * 12) % FRAMES if now < duration else None
        winding_up = any(0 < time - now < 0.3 for time, *_ in THROWS)
        hero.texture = costume(Pose("west", stride, raised=winding_up))
        for time, name, kind, target in THROWS:
            if frame == round(time * RATE):
                land.throw(prop(name), hero.position, place(target), kind, speed=11 * TILE)
        pulled = max(now - PULL_BACK, 0) / (LENGTH - PULL_BACK)
        camera.zoom = WIDEST ** ((1 - math.cos(math.pi * pulled)) / 2)
        with camera.activate():
            land.draw()  # shows the layer what to stream
            land.update(1 / RATE)
            window.clear()
            land.draw()
        frames.append(arcade.get_image().convert("RGB"))

    durations = [1000 // RATE] * (len(frames) - 1) + [1800]
    frames[0].save(FILE, save_all=True, append_images=frames[1:], duration=durations, quality=56)
    print(f"{FILE}: {FILE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
