"""Surfaces that built things share: wood, stone and plaster. Bounds are left, bottom, right, top.

A surface may spill over its bounds a little, so paint it `Canvas.inside` a shape.
"""

import math
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.palette import TIMBER, Paint
from procgen.art.shapes import blob, box, moved, oval, rounded
from procgen.units import Point

Bounds = tuple[float, float, float, float]


def beam(
    canvas: Canvas, paint: Paint, start: Point, end: Point, width: float, tone: float = 0
) -> None:
    """Paint a squared timber, with a lit edge and a dark one."""
    path = [start, end]
    canvas.stroke(moved(path, 0.012, -0.014), paint(tone - 1.9), width + 0.01)
    canvas.stroke(path, paint(tone + 0.9), width)
    canvas.stroke(moved(path, width * 0.14, -width * 0.14), paint(tone - 0.1), width * 0.72)


def post(canvas: Canvas, paint: Paint, foot: Point, width: float, height: float) -> None:
    """Paint an upright log with a sawn top."""
    (x, y), radius = foot, width / 2
    side = [
        *oval(x, y, radius, radius * 0.6, 180, 360),
        *oval(x, y + height, radius, radius * 0.6, 0, 180),
    ]
    canvas.fill(moved(side, 0.014, -0.006), paint(-2.2))
    with canvas.inside(side, paint(-1.2)):
        canvas.fill(box(x - radius, y - radius, x + radius * 0.4, y + height), paint(-0.2))
        canvas.fill(box(x - radius * 0.75, y - radius, x - radius * 0.3, y + height), paint(0.5))
    canvas.fill(oval(x, y + height, radius, radius * 0.6), paint.mixed(TIMBER, 0.5)(1.3))


def block(canvas: Canvas, paint: Paint, bounds: Bounds, depth: float, tone: float = 0) -> None:
    """Paint a box: its front within the bounds, and above that its top, ``depth`` deep."""
    left, bottom, right, top = bounds
    canvas.fill(box(left - 0.012, bottom - 0.016, right + 0.016, top + depth + 0.012), paint(-2.4))
    canvas.fill(box(*bounds), paint(tone - 0.8))
    canvas.fill(box(left, top, right, top + depth), paint(tone + 0.6))
    canvas.stroke([(left, top), (right, top)], paint(tone + 1.5), 0.028, 0.016)


def boards(
    canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds, width: float, tone: float = 0
) -> None:
    """Paint upright boards of about this width."""
    left, bottom, right, top = bounds
    count = max(1, round((right - left) / width))
    width = (right - left) / count
    canvas.fill(box(*bounds), paint(tone - 1.5))
    for index in range(count):
        x, own = left + index * width, tone + rng.uniform(-0.25, 0.25)
        canvas.fill(box(x + 0.008, bottom, x + width - 0.014, top), paint(own))
        canvas.fill(box(x + 0.008, bottom, x + 0.022, top), paint(own + 0.5))
        y, grain = rng.uniform(bottom, top), x + width * rng.uniform(0.35, 0.7)
        path = [(grain, max(bottom, y - 0.2)), (grain, y), (grain, min(top, y + 0.2))]
        canvas.stroke(path, paint(own - 0.6), 0, 0.016, 0)


def cobble(canvas: Canvas, paint: Paint, bounds: Bounds, tone: float, worn: float = 0.2) -> None:
    """Paint one stone of a wall, short of its bounds by a joint. ``worn`` rounds its corners."""
    left, bottom, right, top = bounds
    face = box(left + 0.012, bottom + 0.012, right - 0.012, top - 0.012)
    canvas.fill(rounded(face, worn, 1), paint(tone + 0.7))
    face = box(left + 0.026, bottom + 0.012, right - 0.012, top - 0.036)
    canvas.fill(rounded(face, worn, 1), paint(tone))


def masonry(
    canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds, course: float = 0.24, tone: float = 0
) -> None:
    """Paint courses of stones of uneven length."""
    left, bottom, right, top = bounds
    rows = max(1, round((top - bottom) / course))
    course = (top - bottom) / rows
    canvas.fill(box(*bounds), paint(tone - 1.3))
    for row in range(rows):
        x, y = left, bottom + row * course
        while x < right:
            end = x + course * rng.uniform(1.1, 2.3)
            end = right if end > right - course * 0.6 else end
            stone = paint.mixed(TIMBER, rng.choice((0, 0, 0.1, 0.22)))
            cobble(canvas, stone, (x, y, end, y + course), tone + rng.uniform(-0.45, 0.3), 0.13)
            x = end


def plaster(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds, tone: float = 0) -> None:
    """Paint a daubed wall, a little stained."""
    left, bottom, right, top = bounds
    canvas.fill(box(*bounds), paint(tone))
    for _ in range(math.ceil((right - left) * (top - bottom) * 2)):
        x, y, size = rng.uniform(left, right), rng.uniform(bottom, top), rng.uniform(0.08, 0.2)
        canvas.fill(blob(rng, x, y, size, size * 0.5), paint(tone + rng.choice((-0.16, 0.2))))


def logs(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds, girth: float = 0.25) -> None:
    """Paint a wall of round logs."""
    left, bottom, right, top = bounds
    canvas.fill(box(*bounds), paint(-2.2))
    for row in range(math.ceil((top - bottom) / girth)):
        y, tone = bottom + row * girth, rng.uniform(-0.25, 0.2)
        for low, high, light in ((0.08, 0.96, -1), (0.32, 0.94, -0.1), (0.62, 0.84, 0.6)):
            canvas.fill(box(left, y + low * girth, right, y + high * girth), paint(tone + light))
        for _ in range(round(right - left)):
            x, level = rng.uniform(left, right), y + girth * rng.uniform(0.35, 0.6)
            canvas.stroke([(x - 0.2, level), (x, level), (x + 0.2, level)], paint(-1), 0, 0.02, 0)


def log_end(canvas: Canvas, paint: Paint, center: Point, radius: float) -> None:
    """Paint the sawn end of a log."""
    x, y = center
    canvas.fill(oval(x + 0.01, y - 0.012, radius * 1.08, radius * 1.08), paint(-1.9))
    for share, tone in ((0.84, 0.3), (0.5, -0.6), (0.36, 0.1)):
        canvas.fill(oval(x, y, radius * share, radius * share), TIMBER(tone))
