"""A small world, its scenery, and frames of it on a plain backdrop."""

import arcade
import numpy as np

from procgen import World
from procgen.arcade.scenery import Scenery, SpritePose
from procgen.arcade.view import View
from procgen.water import Water

WIDTH, HEIGHT = 640, 360
BACKDROP = (120, 120, 120)
TILE = 32  # pixels
FOREST = {"name": "pine", "spacing": 3, "solid": True}


def config(*objects, style="smooth", water=False):
    """One biome everywhere. An object is placed only by hand, unless it gives a spacing."""
    rules = [{"natural": "spacing" in rule, "biomes": ["ground"], **rule} for rule in objects]
    biomes = [{"name": "ground", "water": water}]
    floors = [{"name": "bridge"}]
    return {"biomes": biomes, "floors": floors, "objects": rules, "look": {"style": style}}


class Studio:
    def __init__(self, window, *objects, **settings):
        self.window = window
        self.world = World(config(*objects, **settings), seed=1)
        self.water = Water(self.world)
        self.scenery = Scenery(window.ctx, self.world, self.water)

    def view(self, x=0, y=0, zoom=TILE, origin=(0, 0), angle=0):
        """Activate a camera whose middle is (x, y) tiles from ``origin``."""
        camera = arcade.Camera2D(position=(x * TILE, y * TILE), zoom=zoom / TILE)
        camera.angle = angle
        camera.use()
        return View.current(self.window.ctx, TILE, origin)

    def frame(self, *poses, backdrop=BACKDROP, **camera):
        """Pixels as ``[y, x, component]``, with row 0 at the bottom."""
        self.window.clear(color=backdrop)
        self.scenery.draw(self.view(**camera), poses)
        return screen()


def screen():
    return np.asarray(arcade.get_image().convert("RGB"))[::-1].astype(int)


def at(frame, x, y, zoom=TILE):
    """The pixel that is (x, y) tiles from the middle."""
    return tuple(frame[int(HEIGHT / 2 + y * zoom), int(WIDTH / 2 + x * zoom)].tolist())


def painted(frame, backdrop=BACKDROP):
    return (frame != backdrop).any(axis=2)


def bounds(mask):
    """Left, bottom, right and top of a mask, in pixels from the middle."""
    rows, columns = np.nonzero(mask)
    box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    return tuple((np.array(box) - (WIDTH // 2, HEIGHT // 2) * 2).tolist())


def block(x, y, color=(255, 0, 0), size=16, **looks):
    """A square sprite, which casts no shadow unless asked to."""
    sprite = arcade.SpriteSolidColor(size, size, color=color)
    return SpritePose(sprite, x, y, TILE, **{"shadow": False, **looks})
