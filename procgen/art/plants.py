"""Low plants. Each painter takes a canvas, its own random numbers, and the main paint."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, crown, frond
from procgen.art.palette import BARK, CREAM, GOLD, LEAF, PINK, RED, SPRING_LEAF, Paint
from procgen.art.shapes import (
    Shape,
    curve,
    leaf,
    moved,
    oval,
    ribbon,
    rounded,
    toward,
)
from procgen.units import Point


def bush(canvas: Canvas, rng: Random, paint: Paint) -> None:
    clumps = [
        (0.0, 0.2, 0.42, -1.0), (0.1, 0.42, 0.27, 0.1), (0.28, 0.1, 0.25, -0.4),
        (-0.28, 0.12, 0.26, 0.2), (0.0, 0.05, 0.25, 0.0), (-0.1, 0.34, 0.24, 0.7),
    ]  # fmt: skip
    crown(canvas, rng, paint, clumps, 0.11, 0.85)
    if canvas.variant == 1:
        for index in range(7):
            x, y = toward((0, 0), index * 137.5, 0.14 * (index + 0.5) ** 0.5)
            bead(canvas, RED, (x, 0.2 + y * 0.65), 0.036)


def fern(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for angle, tone in ((90, -0.5), (46, -0.4), (134, 0.2), (-4, 0.1), (184, 0.7)):
        x, y = toward((0, 0), angle + rng.uniform(-10, 10), rng.uniform(0.46, 0.55))
        spine = curve((0, -0.1), (x * 0.35, y * 0.7 + 0.2), (x, y - 0.05), 8)
        frond(canvas, paint, spine[1:], 0.14, tone)
        canvas.stroke(spine[:2], paint(-1), 0.03)


def cactus(canvas: Canvas, rng: Random, paint: Paint) -> None:
    height, side = rng.uniform(1.05, 1.3), rng.choice((-1, 1))
    arms = [(side, 0.36, 0.85), (-side, 0.56, height - 0.14)]
    for direction, elbow, top in arms[: 1 if canvas.variant == 2 else 2]:
        x = direction * 0.33
        path = [*curve((0, elbow), (x, elbow - 0.04), (x, elbow + 0.2), 6), (x, top)]
        _ribbed(canvas, paint, path, 0.18)
    _ribbed(canvas, paint, [(0, -0.02), (0, height / 2), (0, height)], 0.3)
    for index in range(8):
        spot = (index % 3 - 1) * 0.085, 0.1 + index * height / 8.5
        canvas.fill(leaf(spot, 90 - spot[0] * 500, 0.05, 0.018), CREAM(-0.2))
    if canvas.variant:
        _blossom(canvas, rng, PINK, (0.03, height + 0.14), 0.1)


def _ribbed(canvas: Canvas, paint: Paint, path: Shape, width: float) -> None:
    """A stem of a cactus, which ends upright in a dome."""
    (foot_x, foot_y), (x, y) = path[0], path[-1]
    sides, radius = ribbon(path, width), width / 2
    dome, base = oval(x, y, radius, radius, 180, 0), oval(foot_x, foot_y, radius, 0.07, 360, 180)
    outline = [*sides[: len(path)], *dome, *sides[len(path) :], *(base if foot_y < 0 else ())]
    with canvas.inside(outline, paint(-1.1)):
        rib = [(foot_x, foot_y - 0.1), *path, (x, y + radius)]
        for across, tone in ((0.2, -0.4), (-0.06, 0.3), (-0.32, 1.0)):
            canvas.stroke(moved(rib, across * width, 0), paint(tone), width * 0.19)


def grass(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for across in (0.25, -0.25, 0.65, -0.65, 0, 1, -1)[: 7 - canvas.variant]:
        height = rng.uniform(0.24, 0.46) * (1 - 0.45 * abs(across))
        root = across * 0.11, rng.uniform(-0.1, -0.05)
        tone = rng.uniform(-0.2, 0.5) - across * 0.5
        _blade(canvas, paint, root, (across * 0.25 + rng.uniform(-0.04, 0.06), height - 0.08), tone)


def _blade(canvas: Canvas, paint: Paint, root: Point, tip: Point, tone: float) -> None:
    path = curve(root, (root[0] * 0.8 + tip[0] * 0.2, tip[1] * 0.65 + root[1] * 0.35), tip, 6)
    canvas.stroke(path, paint(tone - 0.7), 0.055, 0.06, 0)
    canvas.stroke(moved(path[1:], -0.008, 0), paint(tone + 0.6), 0, 0.042, 0)


def flower(canvas: Canvas, rng: Random, paint: Paint) -> None:
    heads = [(0.03, 0.27), (-0.15, 0.14), (0.16, 0.08)][: (3, 2, 3, 1)[canvas.variant]]
    for angle in (25, 155, 60):
        canvas.fill(
            leaf((0, -0.1), angle + rng.uniform(-9, 9), 0.19, 0.08), LEAF(angle / 155 - 0.5)
        )
    for x, y in heads:
        head = x + rng.uniform(-0.03, 0.03), y + rng.uniform(-0.03, 0.03)
        canvas.stroke(curve((0, -0.1), (x * 0.2, y * 0.6), head, 4), LEAF(-0.7), 0.026)
        _blossom(canvas, rng, paint, head, rng.uniform(0.1, 0.12))


def _blossom(canvas: Canvas, rng: Random, paint: Paint, center: Point, radius: float) -> None:
    phase = rng.uniform(0, 72)
    for petal in range(5):
        u, v = toward((0, 0), phase + 72 * petal, 1)
        x, y = center[0] + u * radius * 0.58, center[1] + v * radius * 0.48
        canvas.fill(oval(x, y, radius * 0.44, radius * 0.39), paint(0.2 + 0.4 * (v - u)))
    bead(canvas, GOLD, center, radius * 0.3)


def reeds(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for across in (-0.6, 0.1, 0.7)[: 2 + canvas.variant % 2]:
        tip = across * 0.24 + rng.uniform(-0.04, 0.04), rng.uniform(0.75, 1.0)
        stem = curve((across * 0.1, -0.06), (across * 0.1, 0.5), tip, 10)
        canvas.stroke(stem, paint(-0.6), 0.03, 0.018)
        head = rounded(ribbon(stem[6:10], 0.085))
        with canvas.inside(head, BARK(-0.8)):
            canvas.fill(moved(head, -0.035, 0.02), BARK(0.5))
    for across in (0.3, -0.3, 0.7, -0.7, 0, 1, -1):
        tip = across * 0.36 + rng.uniform(-0.05, 0.05), rng.uniform(0.5, 0.72) - 0.25 * across**2
        _blade(canvas, paint, (across * 0.15, rng.uniform(-0.13, -0.05)), tip, -across * 0.6)


def mushroom(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    cluster = [(-0.04, -0.04, 1.0), (0.16, -0.11, 0.62), (-0.2, -0.14, 0.45)]
    for x, y, size in cluster[: 1 + (canvas.variant + 1) % 3]:
        stalk = rounded([(-0.075, -0.02), (0.075, -0.02), (0.04, 0.24), (-0.04, 0.24)], 0.2)
        with canvas.inside(moved(stalk, side * x, y, size), CREAM(-1)):
            canvas.fill(moved(oval(-0.03, 0.03, 0.05, 0.08), side * x, y, size), CREAM(0))
        cap = [*oval(0, 0.18, 0.18, 0.17, 0, 180), *oval(0, 0.18, 0.18, 0.055, 180, 360)]
        with canvas.inside(moved(cap, side * x, y, size), paint(-0.9)):
            canvas.fill(moved(oval(-0.04, 0.27, 0.17, 0.12), side * x, y, size), paint(0.3))
            for u, v, radius in ((-0.09, 0.23, 0.034), (0.01, 0.3, 0.028), (0.08, 0.2, 0.027)):
                spot = oval(u, v, radius, radius * 0.8)
                canvas.fill(moved(spot, side * x, y, size), CREAM(-u * 5))


def lily_pad(canvas: Canvas, rng: Random, paint: Paint) -> None:
    pads = [(-0.05, 0.03, 0.3), (0.29, -0.15, 0.16), (-0.3, -0.2, 0.12)]
    for x, y, radius in pads[: 1 + (canvas.variant + 1) % 3]:
        notch = rng.randrange(-160, 20, 10)
        rim = [(0, 0), *oval(0, 0, 1, 0.68, notch + 20, notch + 340)]
        canvas.fill(moved(rim, x, y - 0.02, radius), paint(-1.2))
        with canvas.inside(moved(rim, x, y, radius), paint(0.9)):
            canvas.fill(moved(oval(0.06, -0.05, 0.92, 0.62), x, y, radius), paint(0))
            for tip in rim[4::5]:
                vein = moved([(0, 0), tip], x, y, radius)
                canvas.stroke(vein, paint.mixed(SPRING_LEAF, 0.5)(0.7), 0.02, 0)
    if canvas.variant == 0:
        for angle in (-15, 195, 25, 155, 60, 120, 90):
            petal = PINK.mixed(CREAM, 0.75 - abs(angle - 90) / 150)
            canvas.fill(leaf((-0.07, 0.05), angle, 0.18, 0.09), petal(angle / 300 - 0.2))
        bead(canvas, GOLD, (-0.07, 0.07), 0.035)
