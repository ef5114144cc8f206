"""Things of wood, paper and fire. Each painter takes a canvas, random numbers and a paint."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import limb, trunk
from procgen.art.palette import BARK, CREAM, GOLD, GRANITE, INK, TIMBER, Paint
from procgen.art.shapes import box, curve, leaf, moved, oval, ribbon, rounded, toward
from procgen.art.stones import chunk
from procgen.units import Point

_FLAME = (
    (0, -0.04), (0.3, 0.04), (0.38, 0.3), (0.27, 0.72), (0.17, 0.5), (0.1, 0.78), (-0.07, 1.16),
    (-0.12, 0.66), (-0.2, 0.46), (-0.33, 0.62), (-0.38, 0.26), (-0.28, 0.03),
)  # fmt: skip


def flame(canvas: Canvas, paint: Paint, foot: Point, height: float) -> None:
    """Paint a fire, hottest in the middle."""
    tongues = rounded(_FLAME, 0.22)
    heats = ((1, paint(0)), (0.72, paint.mixed(GOLD, 0.7)(1.3)), (0.42, CREAM(1)))
    for size, color in heats:
        canvas.fill(moved(tongues, *foot, height * size), color)


def campfire(canvas: Canvas, rng: Random, paint: Paint) -> None:
    def ring(angles: range) -> None:
        for angle in angles:
            x, y = toward((0, 0), angle, 0.36)
            chunk(canvas, rng, GRANITE, (x, y * 0.62 - 0.1), 0.21, 0.17)

    canvas.fill(oval(0, -0.04, 0.36, 0.22), INK(0.5))
    ring(range(10, 180, 40))
    for side in (-1, 1):
        limb(canvas, BARK, [(side * 0.24, -0.13), (0, -0.02), (-side * 0.18, 0.08)], 0.11)
        canvas.fill(oval(side * 0.24, -0.13, 0.045, 0.055), TIMBER(0))
    flame(canvas, paint, (0, -0.05), rng.uniform(0.58, 0.68))
    ring(range(210, 360, 40))
    canvas.glow((0, 0.12), 0.8, paint.mixed(GOLD, 0.6)(1), 0.85)


def stump(canvas: Canvas, rng: Random, paint: Paint) -> None:
    height = rng.uniform(0.2, 0.3)
    trunk(canvas, rng, paint, (0, height + 0.03), 0.31, shaded=False)
    canvas.fill(oval(0, height, 0.195, 0.12), paint(-0.9))
    for radius, tone in ((0.165, 0.6), (0.115, -0.5), (0.095, 0.5), (0.05, -0.5), (0.03, 0.4)):
        canvas.fill(oval(0, height + 0.005, radius, radius * 0.58), TIMBER(tone))
    canvas.stroke([(0, height), (rng.uniform(-0.1, 0.1), height - 0.1)], paint(-1), 0, 0.025)


def _chest_front(canvas: Canvas, paint: Paint) -> None:
    with canvas.inside([*box(-0.37, -0.24, 0.37, 0.2)], paint(-1.9)):
        for bottom in (-0.23, -0.08):
            canvas.fill(box(-0.37, bottom, 0.37, bottom + 0.13), paint(-0.6))
        for x in (-0.26, 0.26):
            canvas.fill(box(x - 0.045, -0.24, x + 0.045, 0.07), GOLD(-1.1))


def chest(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _chest_front(canvas, paint)
    with canvas.inside(rounded(box(-0.39, 0.1, 0.39, 0.52), 0.1), paint(-1.2)):
        for bottom, top, tone in ((0.12, 0.24, 0.1), (0.26, 0.39, 1.3), (0.41, 0.52, 0.7)):
            canvas.fill(box(-0.4, bottom, 0.4, top), paint(tone))
            for x in (-0.26, 0.26):
                canvas.fill(box(x - 0.05, bottom - 0.02, x + 0.05, top), GOLD(tone - 0.5))
    canvas.fill(rounded(box(-0.08, -0.03, 0.08, 0.19), 0.15), GOLD(0.4))
    canvas.fill(leaf((0, 0.12), -90, 0.11, 0.05), INK(0))


def chest_open(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """With its lid thrown back, and empty."""
    _chest_front(canvas, paint)
    with canvas.inside(rounded(box(-0.39, 0.32, 0.39, 0.7), 0.1), paint(0.5)):
        for x in (-0.26, 0.26):
            canvas.fill(box(x - 0.05, 0.32, x + 0.05, 0.7), GOLD(0))
        with canvas.inside(box(-0.32, 0.35, 0.32, 0.63), paint(-2.2)):
            for bottom, tone in ((0.37, -0.9), (0.49, -1.5)):
                canvas.fill(box(-0.32, bottom, 0.32, bottom + 0.1), paint(tone))
    canvas.fill(rounded(box(-0.06, 0.6, 0.06, 0.73), 0.15), GOLD(0.4))
    canvas.fill(box(-0.38, 0.07, 0.38, 0.35), paint(1.1))
    canvas.fill(box(-0.31, 0.12, 0.31, 0.31), paint.mixed(INK, 0.75)(-1))
    canvas.fill(box(-0.31, 0.23, 0.31, 0.31), paint.mixed(INK, 0.35)(-1.6))
    canvas.fill(rounded(box(-0.08, -0.08, 0.08, 0.09), 0.15), GOLD(0.1))
    canvas.fill(leaf((0, 0.06), -90, 0.1, 0.05), INK(0))


def lantern(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """A paper lantern, lit, on a wooden float."""
    canvas.fill(oval(0, -0.19, 0.25, 0.11), BARK(-1))
    canvas.fill(oval(0, -0.15, 0.25, 0.11), BARK(1.2))
    side = [(0.17, -0.21), (0.25, 0.08), (0.16, 0.32)]
    paper = rounded([*side, *((-x, y) for x, y in reversed(side))])
    with canvas.inside(paper, paint(-0.3)):
        canvas.fill(oval(-0.01, 0.04, 0.17, 0.21), paint.mixed(CREAM, 0.3)(0.7))
        canvas.fill(oval(-0.01, 0.02, 0.1, 0.14), paint.mixed(CREAM, 0.8)(1))
        for y in (-0.04, 0.08, 0.2):
            canvas.stroke(oval(0, y, 0.24, 0.08, 180, 360), paint(-0.2), 0.013)
    canvas.fill(oval(0, 0.28, 0.13, 0.06), BARK(-0.8))
    canvas.fill(oval(0, 0.29, 0.09, 0.033), CREAM(1))


def driftwood(canvas: Canvas, rng: Random, paint: Paint) -> None:
    spine = curve((-0.42, -0.04), (0, (0.02, 0.2, -0.14)[canvas.variant]), (0.46, 0.04))
    x, y = fork = spine[3 + canvas.variant]
    limb(canvas, paint, curve(fork, (x + 0.1, y + 0.14), (x + 0.28, y + 0.2)), 0.11, 0.07, 0.04)
    with canvas.inside(ribbon(spine, 0.2, 0.19, 0.15, 0.13, 0.05), paint(-1.2)):
        canvas.stroke(moved(spine, 0, 0.035), paint(0.2), 0.14, 0.08)
        canvas.stroke(moved(spine, 0, 0.06), paint(1.2), 0.04, 0)
        for start, shift in ((1, 0.01), (3, -0.02), (5, 0.015)):
            canvas.stroke(moved(spine[start : start + 3], 0, shift), paint(-1.6), 0, 0.02, 0)
    canvas.fill(oval(-0.42, -0.04, 0.055, 0.1), paint.mixed(CREAM, 0.6)(0))
    canvas.fill(oval(-0.42, -0.04, 0.025, 0.05), paint(0))


def marker(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """A blank signpost, for an object that has no picture."""
    canvas.fill(rounded(box(-0.06, -0.14, 0.06, 0.72), 0.05), BARK(-0.9))
    canvas.fill(box(-0.05, -0.1, 0.015, 0.7), BARK(0.3))
    with canvas.inside(rounded(box(-0.32, 0.2, 0.32, 0.63), 0.08), paint(-1.2)):
        canvas.fill(box(-0.32, 0.25, 0.29, 0.42), paint(-0.1))
        canvas.fill(box(-0.32, 0.44, 0.29, 0.63), paint(0.4))
        for y in (0.33, 0.53):
            canvas.fill(oval(0, y, 0.02, 0.02), INK(1))
