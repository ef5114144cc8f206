"""Small worlds drawn as text, and the means to play and look at them."""

import arcade
import numpy as np

from procgen import World

TILE = 32
FRAME = 1 / 60
GROUND = {".": "grass", "~": "pond", "S": "sea", "#": "rock"}
COLORS = {"grass": "#6aa84f", "pond": "#4fa3d1", "sea": "#1d5a94", "rock": "#777777"}


def rules(everywhere="grass"):
    """A config in which one biome covers the world, and the rest are for edits."""
    kinds = {
        "grass": {},
        "pond": {"water": True, "depth": 0.45, "speed": 0.5},
        "sea": {"water": True, "solid": True},
        "rock": {"solid": True},
    }
    biomes = [
        {"name": name, "color": COLORS[name], "natural": name == everywhere, **keys}
        for name, keys in kinds.items()
    ]
    objects = [
        {"name": "oak", "natural": False, "solid": True},
        {"name": "flower", "natural": False},
    ]
    return {"biomes": biomes, "objects": objects}


def drawn(picture="", everywhere="grass", at=(0, 0), **options):
    """A world with a picture laid on it, north first, whose lower-left tile is ``at``."""
    world = World(rules(everywhere), **options)
    for row, line in enumerate(reversed(picture.split())):
        for column, mark in enumerate(line):
            x, y = at[0] + column, at[1] + row
            world.set_biome(x, y, GROUND.get(mark, "grass"))
            if mark in "Tf":
                world.place_object("oak" if mark == "T" else "flower", x, y)
    return world


def fill(world, name, x, y, width, height):
    for row in range(y, y + height):
        for column in range(x, x + width):
            world.set_biome(column, row, name)


def pixels(x, y):
    """A point in tiles, in pixels."""
    return x * TILE, y * TILE


def ball(x, y, radius=12, color=arcade.color.RED):
    """A round sprite at a point in tiles."""
    sprite = arcade.SpriteCircle(radius, color)
    sprite.position = pixels(x, y)
    return sprite


def camera_on(x, y, **options):
    return arcade.Camera2D(position=pixels(x, y), **options)


def play(layer, seconds):
    for _ in range(round(seconds / FRAME)):
        layer.update(FRAME)


def walk(layer, sprite, velocity, frames, walls=None):
    """Drive a sprite as the minimal game does, and return its track."""
    engine, track = arcade.PhysicsEngineSimple(sprite, walls or layer.walls), []
    for _ in range(frames):
        sprite.velocity = velocity
        engine.update()
        layer.update(FRAME)
        track.append(sprite.position)
    return np.array(track)


def screen():
    """The window's pixels as ``[y, x, rgb]``, row 0 the lowest."""
    return np.asarray(arcade.get_image().convert("RGB"))[::-1].astype(int)


def shot(layer, camera):
    """Draw one frame and return its pixels."""
    arcade.get_window().clear()
    with camera.activate():
        layer.draw()
    return screen()


def reds(frame):
    """Where a red `ball` shows."""
    return (frame[..., 0] > 200) & (frame[..., 1] < 50) & (frame[..., 2] < 50)


class Log:
    """Records a layer's events as lists of arguments: ``log["on_splash"]``."""

    def __init__(self, layer):
        self.events = []
        for name in layer.event_types:
            layer.push_handlers(**{name: lambda *args, name=name: self.events.append((name, args))})

    def __getitem__(self, wanted):
        return [args for name, args in self.events if name == wanted]
