"""Small worlds laid tile by tile, and real frames of them."""

import arcade
import numpy as np

from procgen import Water, World
from procgen.arcade.ground import Ground
from procgen.arcade.view import View

WIDTH, HEIGHT = 320, 240
BACKDROP = (255, 0, 255)
BIOMES = {
    ".": {"name": "land", "color": [200, 90, 0]},
    "g": {"name": "grass", "color": [40, 170, 0], "natural": False},
    "#": {"name": "wall", "color": [120, 60, 20], "natural": False, "solid": True},
    "~": {
        "name": "water", "color": [0, 60, 220], "foam": [0, 220, 255], "clarity": 0,
        "natural": False, "water": True,
    },
}  # fmt: skip
SCENE = """
    ~~~~~....gggg.
    ~~~~..~..ggg..
    ~~~~.~....g...
    ~~~#.....##...
    ~~~#..~..##.g.
    ~~~~......~...
    ~~~~~~~~~~~...
    ~~~~~.....ggg.
    ~~.~~~...gggg.
    ~~~~~~~..gggg.
"""
WILD = {
    "fields": {"elevation": {"scale": 40, "octaves": 3}},
    "biomes": [
        {"name": "sea", "below": 0.42, "color": [20, 70, 150], "water": True, "solid": True},
        {"name": "shoal", "below": 0.48, "color": [60, 160, 200], "water": True, "depth": 0.4},
        {"name": "beach", "below": 0.52, "color": [230, 215, 160], "ground": "sand"},
        {"name": "crag", "above": 0.62, "color": [140, 140, 135], "ground": "rock"},
        {"name": "meadow", "color": [110, 170, 80], "ground": "grass"},
    ],
}


def config(style="smooth", look=(), **changes):
    """Flat, plain land. Keywords are keys to add to the biome of that name."""
    biomes = [{**biome, **changes.get(biome["name"], {})} for biome in BIOMES.values()]
    return {"biomes": biomes, "look": {"style": style, "relief": 0, "detail": 0, **dict(look)}}


def tiles_of(layout):
    """(x, y, biome name) for each character; the last row is y = 0."""
    rows = layout.split()[::-1]
    return [(x, y, BIOMES[c]["name"]) for y, row in enumerate(rows) for x, c in enumerate(row)]


def laid(layout=SCENE, settings=None, at=(0, 0)):
    world = World(settings or config())
    for x, y, name in tiles_of(layout):
        world.set_biome(at[0] + x, at[1] + y, name)
    return world


class Studio:
    """A `Ground` and a camera on it. Frames are ``[y, x, rgb]``, with row 0 the lowest."""

    def __init__(self, window, world, quality="high"):
        self.window, self.ctx, self.world, self.water = window, window.ctx, world, Water(world)
        self.ground = Ground(self.ctx, world, self.water, quality)
        self.aim(7, 5)

    def aim(self, x, y, pixels=20, angle=0, box=(0, 0, WIDTH, HEIGHT)):
        self.x, self.y, self.pixels, self.box = x, y, pixels, box
        self.camera = arcade.Camera2D(viewport=arcade.LBWH(*box), position=(x, y), zoom=pixels)
        self.camera.angle = angle
        with self.camera.activate():
            self.view = View.current(self.ctx, 1)
        return self

    def draw(self):
        with self.camera.activate():
            self.ground.draw(self.view)
            self.ground.draw_decks(self.view)

    def read(self):
        image = arcade.get_image(*self.box).convert("RGB")
        return np.asarray(image)[::-1].astype(int)

    def frame(self):
        self.window.clear(color=BACKDROP)
        self.draw()
        return self.read()

    def settled(self):
        """A frame with nothing left to stream."""
        self.ground.update([self.view], 0, budget=60)
        return self.frame()

    def stir(self, seconds):
        """Let the ripples run, while the calm water's pattern stands still."""
        for _ in range(round(seconds * 60)):
            self.water.update(1 / 60)

    def places(self):
        """The x of each column of pixels, and the y of each row, in tiles."""
        _, _, width, height = self.box
        x = self.x + (np.arange(width) + 0.5 - width / 2) / self.pixels
        return x, self.y + (np.arange(height) + 0.5 - height / 2) / self.pixels

    def at(self, frame, x, y):
        columns, rows = self.places()
        return frame[abs(rows - y).argmin(), abs(columns - x).argmin()]


def under(scene, frame, left, bottom, right, top):
    x, y = scene.places()
    return frame[np.ix_((y > bottom) & (y < top), (x > left) & (x < right))]


def differs(a, b):
    return (a != b).any(axis=2)


def has_holes(frame):
    return (frame == BACKDROP).all(axis=2).any()
