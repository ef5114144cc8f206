"""Masonry. Each painter takes a canvas, its own random numbers, and the paint of the stone."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.palette import CREAM, FLAME, GOLD, INK, RED, Paint
from procgen.art.props import flame
from procgen.art.shapes import Shape, box, curve, leaf, moved, oval, rounded
from procgen.art.stones import chunk, moss

_SHAFT_RADIUS = 0.25  # tiles
_FLUTE_TONES = (0.2, 0.9, 0.2, -0.6, -1.4)  # from left to right


def pillar(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _column(canvas, rng, paint, [(_SHAFT_RADIUS, 1.6), (-_SHAFT_RADIUS, 1.6)])
    canvas.fill(oval(0.01, 1.5, 0.245, 0.1), paint(-1.8))
    _drum(canvas, paint, 1.54, 0.31, 0.1)
    _slab(canvas, paint, 1.57, 0.37, 0.14, 0.26)
    canvas.stroke([(0.3, 1.97), (0.2, 1.88), (0.23, 1.8), (0.14, 1.72)], paint(-1), 0.03, 0)
    if canvas.variant:
        moss(canvas, rng, (rng.uniform(-0.2, -0.05), 1.8), 0.13)


def broken_pillar(canvas: Canvas, rng: Random, paint: Paint) -> None:
    height, slope = rng.uniform(0.55, 0.95), rng.choice((-0.45, 0.45))
    xs = [_SHAFT_RADIUS * across for across in (1, 0.55, 0.1, -0.45, -1)]
    near = [(x, height + slope * x - (0.09 if i % 2 else 0.01)) for i, x in enumerate(xs)]
    far = [(x, height + slope * x + rng.uniform(0.1, 0.18)) for x in xs[-2:0:-1]]
    _column(canvas, rng, paint, near)
    with canvas.inside([*near, *far], paint(1.3)):
        canvas.fill([near[0], near[1], far[1], far[2]], paint(0.4))
    chunk(canvas, rng, paint, (slope * 0.85, -0.38), 0.26, 0.2)


def _column(canvas: Canvas, rng: Random, paint: Paint, top: Shape) -> None:
    """A plinth, and a fluted shaft that ends in the edge ``top``, given from right to left."""
    _slab(canvas, paint, -0.32, 0.41, 0.17, 0.42)
    _drum(canvas, paint, 0.04, 0.32, 0.09)
    with canvas.inside([*oval(0, 0.14, _SHAFT_RADIUS, 0.1, 180, 360), *top], paint(-1.3)):
        for index, tone in enumerate(_FLUTE_TONES):
            left = _SHAFT_RADIUS * (0.4 * index - 1)
            canvas.fill(box(left, 0, left + 0.075, 1.7), paint(tone))
            canvas.fill(box(left + 0.075, 0, left + 0.1, 1.7), paint(tone - 0.9))
        for joint in (0.62, 1.12):
            seam = oval(0, joint + rng.uniform(-0.06, 0.06), 0.26, 0.09, 180, 360)
            canvas.stroke(seam, paint(-1.7), 0.02)
    moss(canvas, rng, (rng.choice((-0.22, 0.2)), -0.2), 0.14)


def _slab(
    canvas: Canvas, paint: Paint, bottom: float, half_width: float, height: float, depth: float
) -> None:
    """A squared block, seen from the front and above."""
    edge = bottom + height
    outline = rounded(box(-half_width, bottom, half_width, edge + depth), 0.05, 1)
    with canvas.inside(outline, paint(-0.8)):
        canvas.fill(box(half_width * 0.78, bottom, half_width, edge), paint(-1.5))
        canvas.fill(box(-half_width, edge, half_width, edge + depth), paint(0.7))
        canvas.stroke([(-half_width, edge), (half_width, edge)], paint(1.6), 0.035, 0.015)


def _drum(canvas: Canvas, paint: Paint, bottom: float, radius: float, height: float) -> None:
    """A low cylinder."""
    top = oval(0, bottom + height, radius, radius * 0.42)
    with canvas.inside([*oval(0, bottom, radius, radius * 0.42, 180, 360), *top[:19]], paint(-1.3)):
        canvas.fill(box(-radius, bottom - radius, radius * 0.35, bottom + height), paint(-0.3))
    canvas.fill(top, paint(1.1))


def shrine(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _lantern_tower(canvas, paint, Paint((84, 112, 124)), lit=False)


def shrine_lit(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _lantern_tower(canvas, paint.mixed(GOLD, 0.22), RED, lit=True)
    for x, y in ((-0.62, 1.2), (0.66, 1.05), (-0.5, 2.2), (0.55, 2.3), (0.84, 1.42), (-0.78, 0.7)):
        for angle in (0, 90, 180, 270):
            canvas.fill(leaf((x, y), angle, 0.05 + 0.03 * (angle % 180 > 0), 0.03), GOLD(2))
    canvas.glow((0, 1.1), 1.6, (255, 222, 128), 1)


def _lantern_tower(canvas: Canvas, paint: Paint, roof: Paint, lit: bool) -> None:
    """A great stone lantern on two steps, under a tiled roof."""
    _slab(canvas, paint, -0.44, 0.6, 0.17, 0.7)
    canvas.fill(box(-0.4, -0.2, 0.53, 0.24), paint(-0.2))
    _slab(canvas, paint, -0.17, 0.44, 0.15, 0.4)
    with canvas.inside([(-0.26, 0.08), (0.26, 0.08), (0.18, 0.8), (-0.18, 0.8)], paint(0)):
        canvas.fill([(0.15, 0), (0.3, 0), (0.3, 0.8), (0.1, 0.8)], paint(-1.3))
        canvas.fill(box(-0.3, 0.62, 0.3, 0.8), paint(-1.7))
        for radius in (0.035, 0.11):  # its emblem: a drop, and the ring that it makes
            canvas.stroke(oval(-0.03, 0.36, radius, radius), GOLD(2) if lit else paint(-2), 0.035)
    _slab(canvas, paint, 0.7, 0.43, 0.13, 0.2)
    with canvas.inside(box(-0.34, 0.9, 0.34, 1.66), paint(0.1)):
        canvas.fill(box(0.27, 0.9, 0.34, 1.7), paint(-1.2))
        canvas.fill(box(-0.34, 1.46, 0.34, 1.7), paint(-1.7))
    arch = [(-0.22, 0.95), (0.2, 0.95), *oval(-0.01, 1.27, 0.21, 0.18, 0, 180)]
    with canvas.inside(arch, RED(-1.6) if lit else INK(-0.5)):
        if lit:
            flame(canvas, FLAME, (-0.01, 0.99), 0.46)
        canvas.fill(oval(-0.01, 1.02, 0.14, 0.07, 180, 360), INK(2))
    _roof(canvas, roof, GOLD if lit else paint)
    if not lit:
        moss(canvas, Random(0), (-0.38, -0.3), 0.17)


def _roof(canvas: Canvas, paint: Paint, trim: Paint) -> None:
    eave = curve((-0.76, 1.7), (0, 1.32), (0.76, 1.7), 10)
    right = curve(eave[-1], (0.28, 1.74), (0.1, 2.14))
    left = curve((-0.1, 2.14), (-0.28, 1.74), eave[0])
    canvas.stroke(moved(eave, 0, -0.02), trim(-0.6), 0.04, 0.09, 0.04)
    with canvas.inside([*eave, *right, *left], paint(-1.6)):
        for x, y in eave:
            row = curve((x * 0.12, 2.16), (x * 0.36, 1.76), (x, y - 0.02), 5)
            canvas.stroke(row, paint(-x * 1.7), 0.02, 0.06, 0.125)
    _drum(canvas, trim, 2.1, 0.13, 0.04)
    jewel = leaf((0, 2.12), 90, 0.3, 0.2)
    with canvas.inside(jewel, trim(-0.7)):
        canvas.fill(moved(jewel, -0.05, 0.02), trim.mixed(CREAM, 0.3)(0.6))
