"""Rocks and minerals. Each painter takes a canvas, its own random numbers, and the main paint."""

from itertools import pairwise
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.palette import CREAM, GRANITE, MOSS, Paint
from procgen.art.shapes import (
    Shape,
    between,
    blob,
    curve,
    moved,
    oval,
    rounded,
    toward,
)
from procgen.units import Point

# A rock one tile across and high, seen from the south: the top, and the hem where it is bedded.
_ROCK_TOP = ((-0.36, 0.66), (-0.17, 0.46), (0.17, 0.44), (0.38, 0.64), (0.2, 0.92), (-0.18, 0.94))
_ROCK_HEM = ((-0.54, 0.12), (-0.3, -0.1), (0.22, -0.12), (0.54, 0.12))
_FACE_TONES = (0.35, -0.45, -1.4)  # from left to right
_RUNES = (  # the lines carved on each standing stone
    [[toward((0, 0), step * 30, 0.015 + step * 0.006) for step in range(26)]],
    [
        oval(0, 0, 0.07, 0.08),
        *([toward((0, 0), a, r) for r in (0.12, 0.19)] for a in range(30, 390, 60)),
    ],
    [[(-0.12, y), (-0.04, y + 0.07), (0.04, y), (0.12, y + 0.07)] for y in (-0.2, -0.04, 0.12)],
)


def rock(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    chunk(canvas, rng, paint, (0, -0.1), rng.uniform(0.5, 0.62), rng.uniform(0.36, 0.46))
    for x, y, size in ((0.28, -0.17, 0.2), (-0.26, -0.2, 0.14))[: canvas.variant]:
        chunk(canvas, rng, paint, (side * x, y), size, size * 0.7)


def boulder(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    if canvas.variant == 2:
        chunk(canvas, rng, paint, (side * 0.26, 0.0), 0.66, 0.98)
    height = 0.74 if canvas.variant == 2 else rng.uniform(0.9, 1.05)
    chunk(canvas, rng, paint, (-side * 0.05, -0.2), 1.04, height, cracked=True)
    chunk(canvas, rng, paint, (side * 0.42, -0.3), 0.32, 0.26)


def chunk(
    canvas: Canvas,
    rng: Random,
    paint: Paint,
    foot: Point,
    width: float,
    height: float,
    cracked: bool = False,
) -> None:
    """Paint a worn block of stone with a flat top and three faces."""

    def placed(points: Shape, spread: float) -> Shape:
        rough = (
            (u + rng.uniform(-spread, spread), v + rng.uniform(-spread, spread)) for u, v in points
        )
        return [(foot[0] + u * width, foot[1] + v * height) for u, v in rough]

    top, hem = placed(_ROCK_TOP, 0.065), placed(_ROCK_HEM, 0.035)
    left, right = placed([(-0.5, 0.44), (0.51, 0.4)], 0.025)
    with canvas.inside(rounded([*hem, right, *top[3:], top[0], left], 0.16), paint(-1.4)):
        canvas.fill([top[0], top[1], hem[1], hem[0], left], paint(_FACE_TONES[0]))
        canvas.fill([top[1], top[2], hem[2], hem[1]], paint(_FACE_TONES[1]))
        canvas.fill(top, paint(1.1))
        canvas.stroke(top[:3], paint(2), 0.01, 0.035 * width, 0)
        canvas.stroke(hem, paint(-1.8), 0.03 * height, 0.1 * height, 0.12 * height)
        if cracked:
            start, end = between(top[1], top[2], 0.6), between(hem[1], hem[2], 0.45)
            (x, y), (u, v) = between(start, end, 0.3), between(start, end, 0.55)
            path = [(start[0] - 0.05, start[1] + 0.1), start, (x + 0.05, y), (u - 0.02, v)]
            canvas.stroke(path, paint(-2), 0, 0.035, 0)
            for x, y in placed([(-0.1, 0.76), (0.14, 0.68), (0.02, 0.82)], 0.04):
                canvas.fill(blob(rng, x, y, 0.035, 0.018), paint(0.3))


def standing_stone(canvas: Canvas, rng: Random, paint: Paint) -> None:
    height, lean = rng.uniform(1.35, 1.65), rng.uniform(-0.06, 0.06)
    peak, shoulder = (lean - 0.08, height), (lean + 0.2, height - rng.uniform(0.08, 0.2))
    left = [peak, (lean - 0.26, height - 0.26), (-0.36, 0.45), (-0.31, -0.12)]
    ridge = [(0.12, -0.2), (0.18, 0.5), (lean + 0.08, height - 0.28)]
    outline = [*left, ridge[0], (0.34, -0.06), (0.36, 0.6), shoulder]
    with canvas.inside(rounded(outline, 0.14), paint(-1.3)):
        canvas.fill([*left, *ridge], paint(0))
        canvas.fill([left[1], ridge[2], shoulder, peak], paint(1.2))
        canvas.stroke(left[1:], paint(1), 0.12, 0.09, 0)
        for line in _RUNES[canvas.variant]:
            canvas.stroke(moved(line, -0.06, 0.74), paint(1.2), 0.03)
            canvas.stroke(moved(line, -0.072, 0.752), paint(-1.9), 0.03)
        moss(canvas, rng, (-0.14, -0.08), 0.22)


def moss(canvas: Canvas, rng: Random, center: Point, radius: float) -> None:
    """Paint a patch of moss."""
    for tone, size in ((-0.9, 0.6), (0.1, 0.38)):
        for across in (-0.7, 0, 0.7):
            x, y = (
                center[0] + across * radius,
                center[1] + (rng.uniform(0, 0.4) + 0.6 - size) * radius,
            )
            canvas.fill(blob(rng, x, y, radius * size, radius * size * 0.75), MOSS(tone))


def crystal(canvas: Canvas, rng: Random, paint: Paint) -> None:
    shards = [(0.13, 66, 0.62), (-0.13, 116, 0.56), (0, 92, 0.92), (0.2, 42, 0.34)]
    for x, angle, length in [*shards, (-0.16, 140, 0.3)][
        canvas.variant % 2 : 5 - canvas.variant // 2
    ]:
        _shard(
            canvas, paint, (x, -0.1), angle + rng.uniform(-8, 8), length * rng.uniform(0.85, 1.1)
        )
    for x, width in ((-0.14, 0.26), (0.14, 0.3)):
        chunk(canvas, rng, Paint(GRANITE(-1.2)), (x, -0.2), width, 0.17)
    canvas.glow((0, 0.34), 0.68, paint(1.5), 0.7)


def _shard(canvas: Canvas, paint: Paint, root: Point, angle: float, length: float) -> None:
    """A six-sided prism with a pointed end."""
    radius, tip = 0.05 + length * 0.09, toward(root, angle, length)
    roots = [toward(root, angle - 90, across * radius * 0.75) for across in (-1, -0.35, 0.45, 1)]
    necks = [
        toward(toward(root, angle, length - radius * drop), angle - 90, across * radius)
        for across, drop in ((-1, 1.3), (-0.35, 1.7), (0.45, 1.7), (1, 1.3))
    ]
    faces = zip(pairwise(roots), pairwise(necks), (0.7, -0.3, -1.5), strict=True)
    for (a, b), (d, c), tone in faces:
        canvas.fill([a, b, c, d], paint(tone))
        canvas.fill([d, c, tip], paint.mixed(CREAM, 0.3)(tone + 0.7))
    canvas.stroke([between(roots[1], necks[1], 0.3), necks[1], tip], CREAM(1), 0, 0.022, 0)


def stalagmite(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    spires = [(0.24, -0.02, 0.62, 0.2), (-0.02, -0.08, 1.15, 0.34), (-0.29, -0.16, 0.34, 0.15)]
    for x, y, height, radius in spires:
        _spire(canvas, rng, paint, (side * x, y), height * rng.uniform(0.8, 1.1), radius)


def _spire(
    canvas: Canvas, rng: Random, paint: Paint, foot: Point, height: float, radius: float
) -> None:
    """A cone of dripstone, in layers that each flow over the one below."""
    x, y = foot
    for low, high in ((0, 0.36), (0.24, 0.62), (0.5, 0.82), (0.74, 1)):
        bottom, top, lean = y + low * height, y + high * height, rng.uniform(-0.02, 0.02)
        wide, narrow = radius * (1 - 0.92 * low), radius * (0.13 + 0.56 * (1 - high))
        hem = [
            (u, v - rng.uniform(0, 0.25) * wide)
            for u, v in oval(x, bottom, wide, wide * 0.4, 180, 360)[::3]
        ]
        cone = rounded([*hem, (x + lean + narrow, top + narrow), (x + lean - narrow, top + narrow)])
        if low:
            canvas.fill(moved(cone, 0, -0.025), paint(low - 2.2))
        with canvas.inside(cone, paint(low - 1.3)):
            for across, share, tone in ((-0.3, 1.3, -0.3), (-0.5, 0.35, 0.7)):
                path = [
                    (x + across * wide, bottom - wide),
                    (x + lean + across * narrow, top + narrow),
                ]
                canvas.stroke(path, paint(tone + low), wide * share, narrow * share)


def shell(canvas: Canvas, rng: Random, paint: Paint) -> None:
    facing, hinge = rng.uniform(55, 125), (0, -0.1)
    if canvas.variant == 2:
        _starfish(canvas, paint, facing)
        return
    canvas.fill(oval(*hinge, 0.07, 0.04), paint(-1))
    for rib in (-3, 3, -2, 2, -1, 1, 0):
        tip = toward(hinge, facing + rib * 17, 0.21 - 0.004 * rib**2)
        color = paint.mixed(CREAM, 0.15 if rib % 2 else 0.75)(rib * 0.12)
        canvas.stroke([hinge, tip], color, 0.01, 0.07)
        canvas.fill(oval(*tip, 0.035, 0.035), color)


def _starfish(canvas: Canvas, paint: Paint, facing: float) -> None:
    points = (toward((0, 0), facing + 36 * step, 0.07 if step % 2 else 0.23) for step in range(10))
    star = rounded([(x, y * 0.78) for x, y in points], 0.2)
    with canvas.inside(star, paint(-1)):
        canvas.fill(moved(star, -0.012, 0.018, 0.92), paint(0))
        for x, y in star[::4]:
            canvas.fill(oval(x * 0.55, y * 0.55 + 0.008, 0.012, 0.012), CREAM(0))


def stone(canvas: Canvas, rng: Random, paint: Paint) -> None:
    chunk(canvas, rng, paint, (0, -0.12), 0.3, 0.29)


def skipping_stone(canvas: Canvas, rng: Random, paint: Paint) -> None:
    face = blob(rng, 0, 0.015, 0.18, 0.1)
    canvas.fill(moved(face, 0, -0.04), paint(-1.2))
    with canvas.inside(face, paint(1.6)):
        canvas.fill(moved(face, 0.015, -0.018), paint(0.5))
        canvas.stroke(curve((0.02, 0.14), (0.1, 0), (0.02, -0.12)), CREAM(-0.2), 0.025)


def ore(canvas: Canvas, rng: Random, paint: Paint, host: Paint) -> None:
    """A rock of ``host``, studded with nuggets of the main paint."""
    side = rng.choice((-1, 1))
    chunk(canvas, rng, host, (0, -0.18), 0.88, rng.uniform(0.72, 0.82))
    chunk(canvas, rng, host, (side * 0.33, -0.27), 0.3, 0.24)
    seam = curve((side * 0.2, 0.42), (-side * 0.12, 0.3), (-side * 0.2, -0.04), 4)
    canvas.stroke(seam, host(-2.4), 0.02, 0.17, 0.13, 0)
    lumps = [(*seam[0], 0.07), (*seam[1], 0.11), (*seam[3], 0.085), (*seam[2], 0.14)]
    lumps += [(side * 0.24, 0.14, 0.095), (side * 0.15, 0.04, 0.06), (-side * 0.3, -0.25, 0.09)]
    for x, y, radius in lumps:
        center, turn = (x + rng.uniform(-0.02, 0.02), y), rng.uniform(-20, 20)
        angles = (turn + 60 * n + rng.uniform(-18, 18) for n in range(6))
        rim = [toward(center, angle, radius * rng.uniform(0.75, 1.25)) for angle in angles]
        facet = [between(point, (x - radius * 0.3, y + radius * 0.4), 0.5) for point in rim]
        canvas.fill(moved(rim, 0.014, -0.022), host(-2.8))
        canvas.fill(rim, paint(-1.1))
        canvas.fill([*rim[1:5], facet[4], facet[1]], paint(0.2))
        canvas.fill(facet, paint(1.4))
        canvas.stroke(facet[2:5], paint.mixed(CREAM, 0.6)(1), 0, 0.022, 0)
