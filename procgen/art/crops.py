"""Crops. Each painter takes a canvas, random numbers, the main paint, and a stage from 1 to 4."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, limb
from procgen.art.palette import CREAM, EARTH, FERN, GOLD, GRASS, LEAF, SPRING_LEAF, Paint
from procgen.art.shapes import blob, curve, heading, leaf, moved, oval, rounded, toward
from procgen.units import Point

RIPE = 4  # the last stage


def wheat(canvas: Canvas, rng: Random, paint: Paint, stage: int) -> None:
    height = (0.16, 0.36, 0.56, 0.66)[stage - 1]
    for y, tone, shift in ((0.2, -0.45, 0.04), (-0.04, -0.2, -0.04), (-0.28, 0.1, 0.02)):
        for x in (-0.29, 0, 0.29):
            root = x + shift + rng.uniform(-0.02, 0.02), y + rng.uniform(-0.02, 0.02)
            for lean in (-1, 1, 0) if stage > 1 else (-1, 1):
                rise = height * rng.uniform(0.85, 1.1) * (1 - 0.14 * abs(lean))
                tip = root[0] + lean * 0.09 + rng.uniform(-0.02, 0.04), root[1] + rise
                path = curve((root[0] + lean * 0.02, root[1]), (root[0], tip[1] - rise / 3), tip, 4)
                own = tone - lean * 0.3
                if stage < 3:
                    canvas.stroke(path, paint(own - 0.5), 0.04, 0.06, 0)
                    canvas.stroke(moved(path[1:], -0.006, 0), paint(own + 0.7), 0, 0.04, 0)
                else:
                    canvas.stroke(path, paint(own - 0.9), 0.04, 0.025)
                    _ear(canvas, paint, path[3], heading(path[3], tip), 0.065 * stage, own)


def _ear(canvas: Canvas, paint: Paint, neck: Point, angle: float, size: float, tone: float) -> None:
    canvas.fill(leaf(neck, angle, size, size * 0.32), paint(tone - 0.8))
    for along in (0.62, 0.44, 0.26, 0.08):
        for side in (-1, 1):
            grain = leaf(toward(neck, angle, size * along), angle + side * 22, size * 0.34, 0.034)
            canvas.fill(grain, paint(tone + 0.3 + side * 0.4 + along))
    canvas.stroke([toward(neck, angle, size * n) for n in (0.8, 1.25)], paint(tone + 1), 0.02, 0)


def carrot(canvas: Canvas, rng: Random, paint: Paint, stage: int) -> None:
    greens = FERN if stage == RIPE else paint
    for x, y in ((0.02, 0.14), (-0.24, -0.2), (0.25, -0.24)):
        _mound(canvas, rng, (x, y), 0.07 + 0.02 * stage)
        if stage == 1:
            _seedling(canvas, greens, (x, y), 0.13)
            continue
        if stage == RIPE:
            root = rounded([(-0.075, -0.04), (0.075, -0.04), (0.115, 0.19), (-0.115, 0.19)], 0.2)
            with canvas.inside(moved(root, x, y), paint(-0.8)):
                canvas.fill(moved(root, x - 0.05, y + 0.02), paint(0.4))
                for ring in (0.04, 0.1):
                    canvas.stroke([(x - 0.1, y + ring), (x, y + ring - 0.01)], paint(-1), 0.018, 0)
            y += 0.16
        for angle in (52, 128, 90):
            angle_, length = angle + rng.uniform(-8, 8), 0.12 + 0.07 * min(stage, 3)
            tone = (angle - 90) / 70 + 0.2
            canvas.stroke([(x, y), toward((x, y), angle_, length * 0.7)], greens(-0.8), 0.025)
            for along, turn in ((0.35, 45), (0.35, -45), (0.58, 36), (0.58, -36), (0.7, 0)):
                stalk = toward((x, y), angle_, length * along)
                blade = leaf(stalk, angle_ + turn, length * 0.42, length * 0.2)
                canvas.fill(blade, greens(tone + along + turn / 90 - 0.5))


def cabbage(canvas: Canvas, rng: Random, paint: Paint, stage: int) -> None:
    if stage == 1:
        _mound(canvas, rng, (0, -0.08), 0.14)
        _seedling(canvas, paint, (0, -0.08), 0.22)
        return
    size, phase = (0.2, 0.29, 0.37)[stage - 2], rng.uniform(-14, 14)
    for angle in (90, 30, 150, -25, 205, -90):
        u, v = toward((0, 0), angle + phase, size)
        x, y, tone = u * 0.66, v * 0.48 - 0.04, -0.5 - u / size * 0.5
        blade = blob(rng, x, y, size * 0.52, size * 0.42)
        canvas.fill(moved(blade, 0.006, -0.022), paint(tone - 1.4))
        canvas.fill(blade, paint(tone))
        vein = paint.mixed(CREAM, 0.4)(tone + 0.3)
        canvas.stroke([(0, -0.04), (u * 1.05, v * 0.8 - 0.04)], vein, 0.035, 0)
    heart, radius = paint.mixed(CREAM, 0.12 * stage - 0.06), size * (0.14 * stage + 0.06)
    canvas.fill(oval(0.01, radius * 0.2 - 0.04, radius * 1.1, radius * 0.95), paint(-1.9))
    with canvas.inside(oval(0, radius * 0.3, radius, radius * 0.92), heart(0.6)):
        for side, tone in ((1, -0.6), (-1, 0.1)):
            wrap = oval(side * radius * 0.7, -radius * 0.15, radius * 0.9, radius * 1.05)
            canvas.fill(moved(wrap, -side * 0.014, 0.014), paint(-0.7))
            canvas.fill(wrap, heart(tone))
            rib = curve(
                (0, -radius * 0.6), (side * radius * 0.6, 0), (side * radius * 0.5, radius * 0.6)
            )
            canvas.stroke(rib, heart(tone + 0.9), 0.025, 0)


def pumpkin(canvas: Canvas, rng: Random, paint: Paint, stage: int) -> None:
    greens, side = LEAF if stage == RIPE else paint, rng.choice((-1, 1))
    if stage == 1:
        _mound(canvas, rng, (0, -0.08), 0.16)
        _seedling(canvas, greens, (0, -0.08), 0.25)
        return
    spots = [(0.02, 0.1), (-0.17, -0.04), (0.19, -0.07)]
    if stage > 2:
        spots = [(0.12, 0.28), (-0.2, 0.22), (0.3, 0.06), (-0.3, -0.04), (0, 0.04), (0.29, -0.2)]
    for x, y in spots:
        canvas.stroke(curve((0, -0.12), (side * x, -0.1), (side * x, y), 4), greens(-1), 0.035)
    for x, y in spots:
        center, turn, tone = (side * x, y), rng.uniform(-25, 25), rng.uniform(-0.3, 0.4) - side * x
        lobes = [toward((0, 0), turn + 36 * n - 90, 0.11 if n % 2 else 0.2) for n in range(10)]
        blade = moved(rounded([(u, v * 0.8) for u, v in lobes], passes=1), *center)
        canvas.fill(moved(blade, 0.008, -0.024), greens(-1.7))
        canvas.fill(blade, greens(tone))
        for u, v in lobes[::2]:
            canvas.stroke(moved([(0, 0), (u * 0.7, v * 0.56)], *center), greens(tone + 1), 0.02, 0)
    if stage == 3:
        _gourd(canvas, SPRING_LEAF, (-side * 0.06, -0.16), 0.15)
        bead(canvas, GOLD, (side * 0.14, 0.18), 0.055)
    elif stage == RIPE:
        _gourd(canvas, paint, (-side * 0.04, -0.05), 0.31)


def _gourd(canvas: Canvas, paint: Paint, center: Point, radius: float) -> None:
    x, y = center
    for across, tone in ((0.58, -0.9), (-0.58, 0.2), (0.3, -0.4), (-0.3, 0.5), (0, 0.2)):
        height = radius * (0.8 - 0.2 * abs(across))
        rib = oval(
            x + across * radius, y - (0.6 - abs(across)) * radius * 0.1, radius * 0.42, height
        )
        with canvas.inside(rib, paint(tone - 1)):
            canvas.fill(moved(rib, -radius * 0.07, radius * 0.1), paint(tone))
    top = y + radius * 0.5
    canvas.fill(oval(x, top, radius * 0.22, radius * 0.11), paint(-1.4))
    stem = curve((x, top), (x - 0.01, top + radius * 0.35), (x + radius * 0.2, top + radius * 0.45))
    limb(canvas, GRASS.mixed(EARTH, 0.5), stem, radius * 0.22, radius * 0.14)


def _mound(canvas: Canvas, rng: Random, center: Point, radius: float) -> None:
    heap = blob(rng, *center, radius, radius * 0.48)
    with canvas.inside(heap, EARTH(-0.9)):
        canvas.fill(moved(heap, -0.02, 0.025), EARTH(0.2))


def _seedling(canvas: Canvas, paint: Paint, root: Point, size: float) -> None:
    fork = root[0], root[1] + size * 0.5
    canvas.stroke([root, fork], paint(-0.4), 0.035)
    for angle, tone in ((28, 0.1), (148, 0.9)):
        canvas.fill(leaf(fork, angle, size, size * 0.6), paint(tone))
