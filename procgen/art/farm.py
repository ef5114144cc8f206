"""Things of the farmyard. Each painter takes a canvas, its own random numbers and a paint."""

import math
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, limb
from procgen.art.materials import beam, block, boards, cobble, post
from procgen.art.palette import (
    BARK,
    CREAM,
    GLASS,
    INK,
    IRON,
    OLD_OAK,
    PINEWOOD,
    RED,
    STRAW,
    TERRACOTTA,
    TIMBER,
    Paint,
)
from procgen.art.roofs import Slope, shingles
from procgen.art.shapes import Shape, box, curve, leaf, moved, oval, rounded, toward
from procgen.terrain.plans import Steps
from procgen.units import Point

HEADINGS = 16  # of a rowboat
_GUNWALE = ((-0.8, 0.24), (-0.5, 0.36), (-0.1, 0.41), (0.3, 0.37), (0.66, 0.23), (0.96, 0.0))
_HULL = (*_GUNWALE, *((along, -across) for along, across in _GUNWALE[-2::-1]))
_FORESHORTENING = 0.76


def barrel(canvas: Canvas, rng: Random, paint: Paint) -> None:
    def girth(y: float) -> float:
        return 0.33 - 0.75 * (y - 0.15) ** 2

    levels = [-0.16 + 0.62 * step / 8 for step in range(9)]
    rim = girth(levels[0])
    right = [(girth(y), y) for y in levels]
    body = [*oval(0, -0.16, rim, 0.13, 180, 360), *right, *((-x, y) for x, y in right[::-1])]
    with canvas.inside(body, paint(-2)):
        for index, tone in enumerate((0.1, 0.7, 0.3, -0.2, -0.8, -1.4)):
            sides = (-math.cos(math.pi * n / 6) for n in (index + 0.05, index + 0.95))
            a, b = ([(share * girth(y), y) for y in (-0.3, *levels)] for share in sides)
            canvas.fill([*a, *b[::-1]], paint(tone + rng.uniform(-0.12, 0.12)))
        for y in (-0.03, 0.3):
            canvas.stroke(oval(0, y, 0.33, 0.14, 180, 360), IRON(-0.4), 0.06)
            canvas.stroke(oval(0, y + 0.008, 0.33, 0.14, 200, 280), IRON(2), 0, 0.035, 0)
    canvas.fill(oval(0, 0.46, rim + 0.01, 0.145), paint(1.2))
    with canvas.inside(oval(0, 0.46, rim - 0.035, 0.11), paint(-1.5)):
        canvas.fill(oval(0.01, 0.435, rim - 0.03, 0.11), (paint, GLASS)[canvas.variant % 2](0.2))
        for x in () if canvas.variant % 2 else (-0.08, 0.08):
            canvas.stroke([(x, 0.3), (x, 0.6)], paint(-0.9), 0.016)


def crate(canvas: Canvas, rng: Random, paint: Paint) -> None:
    half, bottom, edge, top = 0.35, -0.3, 0.26, 0.6
    boards(canvas, rng, paint, (-half, bottom, half, edge), 0.17, -1.2)
    boards(canvas, rng, paint, (-half, edge, half, top), 0.17, 0.4)
    x, lean = half - 0.045, (1, -1)[canvas.variant]
    beam(canvas, paint, (-x * lean, bottom + 0.05), (x * lean, edge - 0.05), 0.09, -0.5)
    for low, high, tone in ((bottom, edge, -0.5), (edge, top, 0.9)):
        for y in (low + 0.04, high - 0.04):
            beam(canvas, paint, (-half, y), (half, y), 0.08, tone)
        for side in (-1, 1):
            beam(canvas, paint, (side * x, low), (side * x, high), 0.09, tone - side * 0.2)
    for side in (-1, 1):
        for y in (bottom + 0.05, edge - 0.05):
            canvas.fill(oval(side * x, y, 0.016, 0.016), IRON(-1))
    canvas.cast(box(-half, bottom - 0.07, half + 0.2, 0.2))


def sign(canvas: Canvas, rng: Random, paint: Paint) -> None:
    post(canvas, BARK, (0, -0.14), 0.14, 0.98)
    with canvas.inside(rounded(box(-0.42, 0.2, 0.42, 0.74), 0.06), paint(-1.4)):
        for y, tone in ((0.24, -0.1), (0.49, 0.4)):
            canvas.fill(box(-0.42, y, 0.395, y + 0.23), paint(tone))
            canvas.fill(box(-0.42, y + 0.205, 0.395, y + 0.235), paint(tone + 0.9))
            lettering(canvas, rng, paint, (-0.28, y + 0.11), 0.56 if y > 0.4 else 0.4)


def lettering(canvas: Canvas, rng: Random, paint: Paint, start: Point, length: float) -> None:
    """Paint a line of carved writing, in no script."""
    (x, y), end = start, start[0] + length
    while x < end - 0.04:
        word = min(rng.uniform(0.1, 0.22), end - x)
        path = [(x + word * n / 5, y + rng.uniform(0.005, 0.02) * (-1) ** n) for n in range(6)]
        canvas.stroke(path, paint(-2.6), 0.034)
        x += word + 0.05


def haystack(canvas: Canvas, rng: Random, paint: Paint) -> None:
    height = rng.uniform(0.9, 1.05)
    post(canvas, BARK, (0, height - 0.1), 0.06, 0.3)
    for low, high, radius in ((-0.1, 0.6, 0.54), (0.24, 0.85, 0.47), (0.56, 1.0, 0.33)):
        base, top = low * height, high * height
        arc = oval(0, base, radius, radius * 0.4, 180, 360)
        hem = [(x, y - rng.uniform(0.02, 0.07) * (n % 2)) for n, (x, y) in enumerate(arc)]
        tier = [*hem, *oval(0, base, radius * 0.97, top - base, 10, 170)]
        if low > 0:
            canvas.shade(moved(tier, 0, -0.06))
        with canvas.inside(tier, paint(low - 1.2)):
            canvas.fill(oval(-radius * 0.25, base + 0.08, radius * 0.9, 0.7), paint(low - 0.3))
            for x, y in hem * 2:
                along = rng.uniform(0, 0.5)
                root = x * (1 - along * 0.6) + rng.uniform(-0.03, 0.03), y + along * (top - y)
                straw = leaf(root, 90 + x / radius * 28, 0.24, 0.028)
                canvas.fill(straw, paint(low - 0.3 - x / radius * 0.8 + rng.choice((-0.6, 0.7))))


def scarecrow(canvas: Canvas, rng: Random, paint: Paint) -> None:
    post(canvas, BARK, (0, -0.12), 0.09, 0.8)
    for root, angle in (
        ((-0.42, 0.82), 186),
        ((0.42, 0.86), -4),
        ((-0.1, 0.36), 262),
        ((0.1, 0.36), 280),
    ):
        for turn in (-34, 34, -12, 12):
            canvas.fill(leaf(root, angle + turn, 0.2, 0.05), STRAW(0.4 + turn / 50))
    hem = [(-0.24, 0.3), (-0.12, 0.37), (-0.04, 0.27), (0.06, 0.36), (0.14, 0.28), (0.24, 0.33)]
    arms = [(0.18, 0.72), (0.45, 0.74), (0.45, 0.95), (-0.45, 0.92), (-0.45, 0.7), (-0.18, 0.71)]
    with canvas.inside([*hem, *arms], paint(-1)):
        canvas.fill(
            [
                (-0.3, 0.2),
                (0.08, 0.2),
                (0.1, 0.8),
                (0.5, 0.84),
                (0.5, 1),
                (-0.5, 1),
                (-0.5, 0.77),
                (-0.2, 0.77),
            ],
            paint(0.2),
        )
        canvas.fill(box(-0.15, 0.58, -0.04, 0.69), STRAW(0.3))
        canvas.stroke([(-0.25, 0.5), (0.25, 0.5)], TIMBER(-0.6), 0.04)
    canvas.fill([(-0.13, 0.95), (0.13, 0.95), (0.03, 0.76)], RED(0))
    with canvas.inside(oval(0, 1.08, 0.17, 0.17), TIMBER(-0.3)):
        canvas.fill(oval(-0.03, 1.08, 0.15, 0.14), TIMBER.mixed(CREAM, 0.5)(0.2))
    for x in (-0.065, 0.06):
        canvas.fill(oval(x, 1.08, 0.024, 0.026), INK(0))
    canvas.stroke(oval(0, 1.04, 0.08, 0.05, 200, 340), INK(1), 0.016)
    canvas.fill(oval(0, 1.2, 0.31, 0.075), STRAW(-1.2))
    canvas.fill(oval(-0.01, 1.22, 0.3, 0.07), STRAW(0.1))
    with canvas.inside(
        rounded([(-0.16, 1.2), (0.16, 1.2), (0.1, 1.47), (-0.1, 1.44)]), STRAW(-0.6)
    ):
        canvas.fill(box(-0.2, 1.2, 0.04, 1.5), STRAW(0.7))
        canvas.fill(box(-0.2, 1.2, 0.2, 1.28), RED(-0.6))


def well(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    radius, squash, rim = 0.5, 0.27, 0.26
    side = [*oval(0, -0.14, radius, squash, 180, 360), *oval(0, rim, radius, squash, 0, 180)]
    with canvas.inside(side, paint(-2)):
        for row in range(2):
            for start in range(170 + 20 * row - 20, 360, 40):
                low, high = max(180, start), min(360, start + 40)
                arc = oval(0, -0.04 + 0.19 * row, radius, squash, low, high)
                if len(arc) > 1:
                    tone = (250 - start) / 110 - 0.6 + rng.uniform(-0.2, 0.2)
                    (x0, _), (x1, _), y = arc[0], arc[-1], arc[len(arc) // 2][1]
                    cobble(canvas, paint, (x0, y - 0.11, x1, y + 0.1), tone)
    canvas.fill(oval(0, rim, radius + 0.02, squash + 0.015), paint(0.8))
    for angle in range(10, 360, 40):
        u, v = toward((0, 0), angle, 1)
        canvas.stroke([(0, rim), (u * (radius + 0.02), rim + v * squash)], paint(-0.9), 0.02)
    with canvas.inside(oval(0, rim + 0.01, 0.35, 0.17), paint(-2.4)):
        canvas.fill(oval(0, rim - 0.1, 0.32, 0.15), GLASS(-1.4))
        canvas.stroke(oval(-0.03, rim - 0.08, 0.16, 0.06, 60, 170), GLASS(0.6), 0, 0.025, 0)
    limb(canvas, PINEWOOD, [(-0.44, 0.84), (0.56, 0.84)], 0.09)
    beam(canvas, IRON, (0.58, 0.86), (0.58, 0.68), 0.04, 1)
    canvas.stroke([(-0.09, 0.84), (0.09, 0.84)], STRAW(0), 0.13)
    canvas.stroke([(0, 0.84), (0, 0.6)], STRAW(-0.5), 0.025)
    boards(canvas, rng, PINEWOOD, (-0.09, 0.46, 0.09, 0.63), 0.06)
    canvas.stroke([(-0.095, 0.57), (0.095, 0.57)], IRON(0), 0.025)
    for x in (-0.43, 0.43):
        beam(canvas, OLD_OAK, (x, rim - 0.04), (x, 1.2), 0.1, 0.7)
    canvas.shade(box(-0.6, 0.96, 0.6, 1.1))
    block(canvas, OLD_OAK, (-0.64, 1.04, 0.64, 1.1), 0.02)
    with canvas.inside([(-0.66, 1.08), (0.66, 1.08), (0.56, 1.66), (-0.56, 1.66)], TERRACOTTA(-1)):
        yield from shingles(
            canvas, rng, TERRACOTTA, Slope((-0.66, 1.1), (1, 0), (0, 0.76), 1.32, 0.8), 0.2
        )
    beam(canvas, TERRACOTTA, (-0.58, 1.66), (0.58, 1.66), 0.08, 0.6)


def boat(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Moored, with its oars shipped."""
    angle = (8, 168, -14)[canvas.variant]
    _hull(canvas, paint, angle)
    for side in (-1, 1):
        _oar(canvas, *_aboard([(0.5, side * 0.1), (-0.66, side * 0.17)], angle, 0.14))
    ((x, y),) = _aboard([(0.74, 0)], angle, 0.13)
    for radius, tone in ((0.085, -1), (0.07, 0.8), (0.03, -1)):
        canvas.fill(oval(x, y, radius, radius * 0.7), STRAW(tone))


def rowboat(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Under way. The variant is its heading, counterclockwise from east."""
    angle = canvas.variant * 360 / HEADINGS
    _hull(canvas, paint, angle)
    for side in (-1, 1):
        (grip,) = _aboard([(0.14, side * 0.16)], angle, 0.2)
        _oar(canvas, grip, *_aboard([(-0.3, side * 0.98)], angle, -0.04))
        bead(canvas, IRON, _aboard([(0.02, side * 0.38)], angle, 0.135)[0], 0.03)


def _aboard(points: Shape, angle: float, height: float) -> Shape:
    """Where points along and across a boat are seen."""
    cos, sin = toward((0, 0), angle, 1)
    return [(u * cos - v * sin, (u * sin + v * cos) * _FORESHORTENING + height) for u, v in points]


def _hull(canvas: Canvas, paint: Paint, angle: float) -> None:
    def deck(size: float, height: float) -> Shape:
        plan = rounded([(u * (1 + size) / 2, v * size) for u, v in _HULL], 0.16, 1)
        return _aboard(plan, angle, height)

    for strake, tone in enumerate((-1.8, -1.1, -1.9, -0.6, -0.4, -1.5, 0.1, 0.2)):
        canvas.fill(deck(0.8 + strake * 0.028, strake * 0.034 - 0.15), paint(tone))
    canvas.fill(deck(1.03, 0.12), TIMBER(0.7))
    with canvas.inside(deck(0.82, 0.12), paint(-1.5)):
        canvas.fill(deck(0.72, -0.02), PINEWOOD(-0.6))
        for across in (-0.15, 0, 0.15):
            seam = _aboard([(-0.7, across), (0.7, across)], angle, -0.02)
            canvas.stroke(seam, PINEWOOD(-1.6), 0.016)
        for stern, bow in ((-0.8, -0.54), (-0.08, 0.12), (0.58, 1)):
            canvas.shade(_aboard(box(stern, -0.5, bow, 0.5), angle, 0.02))
            canvas.fill(_aboard(box(stern, -0.5, bow, 0.5), angle, 0.08), TIMBER(0))


def _oar(canvas: Canvas, grip: Point, tip: Point) -> None:
    path = curve(grip, ((grip[0] + tip[0]) / 2, (grip[1] + tip[1]) / 2), tip, 6)
    limb(canvas, TIMBER, path, 0.05, 0.05, 0.05, 0.05, 0.06, 0.14, 0.13, tone=0.6)
