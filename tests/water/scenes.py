"""Small worlds whose shores a test draws itself, and ways to run and measure their water."""

import numpy as np

from procgen import World
from procgen.units import CELLS_PER_TILE
from procgen.water.bed import Bed
from procgen.water.surface import Surface

LAND, SHALLOW, DEEP = 0, 1, 2
FRAME = 1 / 60


def config(style="tiles", **water):
    return {
        "fields": {"elevation": {"external": True}},
        "biomes": [
            {"name": "land", "below": 0.5},
            {"name": "shallow", "below": 1.5, "water": True, "depth": 0.25},
            {"name": "deep", "water": True},
        ],
        "look": {"style": style},
        "water": water,
    }


def drawn(ground, style="tiles", finish=None, seed=1, **water):
    """A world whose tile (x, y) is ``ground(x, y)``: LAND, SHALLOW or DEEP."""
    return World(config(style, **water), seed, fields={"elevation": ground}, finish=finish)


def sea(**water):
    return drawn(lambda x, y: DEEP, **water)


def lake(radius, style="tiles", **water):
    return drawn(lambda x, y: DEEP * (np.hypot(x + 0.5, y + 0.5) < radius), style, **water)


def surface_of(world, rule, **options):
    """A bare surface, for rules that no config can ask for."""
    return Surface(Bed(world), rule, **options)


def run(water, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        water.update(1 / fps)


def centers(x, y, width, height):
    """The x and y, in tiles, of the center of each cell of a rectangle of tiles."""
    columns = x + (np.arange(width * CELLS_PER_TILE) + 0.5) / CELLS_PER_TILE
    rows = y + (np.arange(height * CELLS_PER_TILE) + 0.5) / CELLS_PER_TILE
    return np.meshgrid(columns, rows)


def sample(heights, x, y):
    """Bilinear heights at fractional indices."""
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    across, up = x - column, y - row
    below = heights[row, column] * (1 - across) + heights[row, column + 1] * across
    above = heights[row + 1, column] * (1 - across) + heights[row + 1, column + 1] * across
    return below * (1 - up) + above * up


def lift(surface, cells, change):
    """Raise a rectangle of cells, as a row of square windows."""
    side = cells.height
    count = -(-cells.width // side)
    change = np.pad(
        np.broadcast_to(change, cells[:1:-1]), [(0, 0), (0, count * side - cells.width)]
    )
    corners = np.array([cells.x + side * np.arange(count), np.full(count, cells.y)])
    windows = surface.open_windows(corners, side)
    surface.add(windows, change.reshape(side, count, side).swapaxes(1, 2))
