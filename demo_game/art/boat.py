"""A rowing boat, seen from the south and above like everything else, on any heading."""

import math

from PIL import Image

from demo_game.art.brush import Brush, Shape, tone
from demo_game.units import Point

HEADINGS = 24
STROKES = 4  # pictures in one pull of the oars
WOOD, PAINT = (204, 154, 96), (156, 92, 52)
FORESHORTENING = 0.72
FREEBOARD = 0.2  # tiles
_SIDE = ((-0.8, 0.27), (-0.55, 0.39), (-0.15, 0.45), (0.3, 0.41), (0.68, 0.26), (1.02, 0.0))
_HULL = (*_SIDE, *((along, -across) for along, across in _SIDE[-2::-1]))


def paint_boat(heading: int, stroke: int) -> Image.Image:
    """The boat with its bow ``heading`` steps counterclockwise from east."""
    cos, sin = (f(heading / HEADINGS * math.tau) for f in (math.cos, math.sin))

    def at(along: float, across: float, height: float = 0) -> Point:
        return along * cos - across * sin, (along * sin + across * cos) * FORESHORTENING + height

    def deck(size: float, height: float) -> Shape:
        return [at(along * (size + 1) / 2, across * size, height) for along, across in _HULL]

    brush = Brush(1.25, 1.05)
    for layer in range(9):  # the hull is a stack of decks, which widen toward the top
        share = layer / 8
        color = tone(PAINT, -1.4 if layer == 5 else share - 1)
        brush.fill(deck(0.76 + 0.24 * share, (share - 1) * FREEBOARD * 1.3 + 0.08), color)
    brush.fill(deck(1, 0.1), tone(WOOD, 0.8))
    with brush.inside(deck(0.8, 0.1), tone(PAINT, -1.2)):
        brush.fill(deck(0.72, -0.04), tone(WOOD, -0.9))
        for across in (-0.12, 0.12):
            brush.line(at(-0.7, across, -0.04), at(0.7, across, -0.04), 0.015, tone(WOOD, -1.8))
        for along in (-0.56, 0.5):
            brush.line(at(along, -0.5, 0.06), at(along, 0.5, 0.06), 0.15, tone(WOOD, 0.2))
    sweep = 0.34 * math.sin(stroke / STROKES * math.tau)
    for side in (-1, 1):
        blade, neck = at(-0.12 + sweep, side * 1.02, -0.04), at(-0.06 + sweep * 0.7, side * 0.82)
        brush.line(at(0.12 - sweep * 0.3, side * 0.2, 0.22), neck, 0.05, tone(WOOD, 0.5))
        brush.line(neck, blade, 0.13, tone(WOOD, 0.1))
    return brush.finish()
