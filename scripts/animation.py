"""Film the README's animation with the real renderer. It needs no display."""

import os
from functools import cache
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
import numpy as np
from PIL import Image

from demo_game.art.hero import FRAMES, Pose, paint_hero
from procgen import World
from procgen.arcade import WorldLayer, art_texture

FILE = Path(__file__).resolve().parent.parent / "docs" / "images" / "hero.webp"
SIZE, TILE, RATE = (832, 468), 34, 20  # pixels, pixels, frames a second
ART_SCALE = TILE / 96
SEED, FALL = 3, (924.0, -61.0)  # a waterfall; other places are in tiles from here

# Each row is a time in seconds, and then the values at that time.
WALK = (0, 5, 2.6), (1.3, 5, -4.2), (2.9, -1.2, -4.6)  # x, y
CAMERA = (4.6, 1, -1.5, 1), (7, -39, -20, 0.5)  # x, y, zoom
HOUR = (6.6, 15), (8.2, 20.6)
THROW, TARGET = 3.4, (-2.4, -6.6)
LANTERN, LENGTH = (0.2, 3.6), 8.4


@cache
def costume(pose: Pose) -> arcade.Texture:
    return arcade.Texture(paint_hero(pose))


def at(now: float, rows: tuple[tuple[float, ...], ...]) -> list[float]:
    times, *columns = np.transpose(rows)
    return [float(np.interp(now, times, column)) for column in columns]


def main() -> None:
    window = arcade.Window(*SIZE, antialiasing=False)
    land = WorldLayer(World("realm", SEED), TILE, budget=10)  # a film can wait for every frame

    def place(x: float, y: float) -> tuple[float, float]:
        return land.to_pixels((FALL[0] + x, FALL[1] + y))

    def prop(name: str) -> arcade.Sprite:
        return arcade.Sprite(art_texture(name), ART_SCALE, *place(*LANTERN))

    camera = arcade.Camera2D()
    hero = arcade.Sprite(costume(Pose("south")), ART_SCALE)
    hero.hit_box = arcade.hitbox.HitBox(((-20, -20), (20, -20), (20, 20), (-20, 20)))
    land.add(hero)
    land.add(prop("lantern"), floats=True)

    frames: list[Image.Image] = []
    for frame in range(round(LENGTH * RATE)):
        now = frame / RATE
        hero.position = place(*at(now, WALK))
        stride = int(now * 12) % FRAMES if now < WALK[-1][0] else None
        facing = "south" if now < WALK[1][0] else "west"
        hero.texture = costume(Pose(facing, stride, raised=0 < THROW - now < 0.3))
        if frame == round(THROW * RATE):
            land.throw(prop("stone"), hero.position, place(*TARGET), speed=6 * TILE)
        (first, *_), (last, *_) = CAMERA
        share = min(max((now - first) / (last - first), 0), 1)
        eased = first + (last - first) * share * share * (3 - 2 * share)
        x, y, camera.zoom = at(eased, CAMERA)
        camera.position = place(x, y)
        (land.time_of_day,) = at(now, HOUR)
        with camera.activate():
            land.draw()  # shows the layer what to stream
            land.update(1 / RATE)
            window.clear()
            land.draw()
        frames.append(arcade.get_image().convert("RGB"))

    durations = [1000 // RATE] * (len(frames) - 1) + [1800]
    frames[0].save(FILE, save_all=True, append_images=frames[1:], duration=durations, quality=66)
    print(f"{FILE}: {FILE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
