"""Trees. Each painter takes a canvas, its own random numbers, and the paint of the leaves."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import crown, limb, trunk
from procgen.art.palette import BARK, DEADWOOD, INK, PALE_BARK, SNOW, TIMBER, Paint
from procgen.art.shapes import (
    Shape,
    between,
    curve,
    leaf,
    moved,
    oval,
    ribbon,
    rounded,
    toward,
)
from procgen.units import Point


def oak(canvas: Canvas, rng: Random, paint: Paint) -> None:
    trunk(canvas, rng, BARK, (rng.uniform(-0.06, 0.06), 0.95), 0.3)
    wide, tall, skew = ((1.12, 1.0, 0), (1.2, 0.8, 0.1), (0.98, 1.12, -0.12))[canvas.variant]
    clumps = [
        (0.0, 1.2, 0.86, -1.3), (0.58, 0.98, 0.42, -0.8), (-0.58, 1.0, 0.44, -0.3),
        (0.06, 0.94, 0.42, -0.5), (0.52, 1.46, 0.44, -0.3), (0.12, 1.82, 0.42, 0.2),
        (-0.52, 1.48, 0.44, 0.4), (0.08, 1.34, 0.42, 0.2), (-0.18, 1.72, 0.36, 0.8),
    ]  # fmt: skip
    posed = [(x * wide, 1 + (y - 1) * tall + x * skew, size, tone) for x, y, size, tone in clumps]
    crown(canvas, rng, paint, posed)


def birch(canvas: Canvas, rng: Random, paint: Paint) -> None:
    lean = rng.uniform(-0.12, 0.12)
    spine = curve((0, -0.1), (-lean, 0.6), (lean, 1.4), 12)
    side, tall = ((1, 1.0), (-1, 0.8), (-1, 1.08))[canvas.variant]
    limb(
        canvas,
        PALE_BARK,
        curve(spine[6], (side * 0.25, 0.8), (side * 0.34, 1.2)),
        0.07,
        0.04,
        tone=-0.6,
    )
    stem = [*ribbon(spine, 0.27, 0.16, 0.15, 0.14, 0.13, 0.1), (0, -0.18)]
    with canvas.inside(rounded(stem), PALE_BARK(-1)):
        canvas.stroke(moved([(0, -0.2), *spine], -0.04, 0), PALE_BARK(0.5), 0.17, 0.11, 0.09)
        for index, (x, y) in enumerate(spine[1:9]):
            edge = 1 if index % 2 else -1
            scar = leaf((x + edge * 0.11, y), 90 + edge * 96, rng.uniform(0.09, 0.15), 0.04)
            canvas.fill(scar, INK(1.5))
    clumps = [
        (0.0, 1.42, 0.56, -1.3), (0.38, 1.12, 0.32, -0.7), (-0.36, 1.06, 0.32, -0.3),
        (0.34, 1.58, 0.33, -0.3), (0.04, 1.26, 0.3, -0.1), (-0.32, 1.52, 0.33, 0.3),
        (0.08, 1.98, 0.3, 0.3), (-0.08, 1.74, 0.3, 0.7),
    ]  # fmt: skip
    posed = [(x / tall + lean, 1.1 + (y - 1.1) * tall, size, tone) for x, y, size, tone in clumps]
    crown(canvas, rng, paint, posed, 0.115, 0.95)


def pine(canvas: Canvas, rng: Random, paint: Paint, snow: bool = False) -> None:
    trunk(canvas, rng, BARK, (0, 0.6), 0.22)
    tiers, girth, rise = ((5, 0.8, 1.32), (4, 0.82, 1.08), (5, 0.68, 1.36))[canvas.variant]
    for tier in range(tiers):
        share = tier / (tiers - 1)
        hem, half_width = 0.5 + rise * share, girth * (1 - 0.64 * share)
        apex = rng.uniform(-0.03, 0.03), hem + 0.86 - 0.32 * share
        tone = -0.45 + 0.9 * share
        skirt = _bough(rng, apex, hem, half_width)
        if tier:  # the shade that it casts on the tier below
            canvas.fill([(x * 0.88 + 0.02, y - 0.085) for x, y in skirt], paint(tone - 2))
        with canvas.inside(skirt, paint(tone - 0.9)):
            _light_bough(canvas, rng, paint, apex, hem, half_width, tone)
            if snow:
                _snow_bough(canvas, rng, apex, hem, half_width)


def snowy_pine(canvas: Canvas, rng: Random, paint: Paint) -> None:
    pine(canvas, rng, paint, snow=True)


def _bough(rng: Random, apex: Point, hem: float, half_width: float) -> Shape:
    """One tier of a conifer: a cone with hollow sides and a ragged hem."""
    teeth, points = 2 * round(half_width * 6 + 1.5), []
    for index in range(1, teeth):
        u, v = toward((0, 0), 180 + 180 * (0.12 + 0.76 * index / teeth), half_width)
        tip = u * 1.04 + rng.uniform(-0.02, 0.02), hem + v * 0.3 + rng.uniform(-0.02, 0.02)
        points.append(between(tip, apex, 0.15) if index % 2 else tip)
    left = curve(apex, (-half_width * 0.35, hem + 0.24), (-half_width, hem), 4)
    right = curve((half_width, hem), (half_width * 0.35, hem + 0.24), apex, 4)
    return [*left, *points, *right]


def _light_bough(
    canvas: Canvas, rng: Random, paint: Paint, apex: Point, hem: float, reach: float, tone: float
) -> None:
    for across in (0.55, 0.2, -0.15, -0.5, -0.85):
        tip = (across + rng.uniform(-0.08, 0.08)) * reach, hem - 0.2 * reach * (1 - across**2)
        spray = curve(apex, (tip[0] * 0.4, hem + 0.22), tip, 6)
        canvas.stroke(spray, paint(tone - across * 1.2), 0.04, reach * 0.28, reach * 0.36, 0)


def _snow_bough(canvas: Canvas, rng: Random, apex: Point, hem: float, reach: float) -> None:
    for across in (0.85, 0.45, 0.05, -0.4, -0.85):
        tip = across * reach, hem + rng.uniform(0.0, 0.08) - 0.14 * reach * (1 - across**2)
        drift = ribbon(
            curve(apex, (tip[0] * 0.4, hem + 0.3), tip, 4), 0.1, reach * 0.5, reach * 0.3
        )
        canvas.fill(rounded(drift), SNOW(0.15 - across * 0.8))


def palm(canvas: Canvas, rng: Random, paint: Paint) -> None:
    top = rng.choice((-1, 1)) * rng.uniform(0.12, 0.3), rng.uniform(1.5, 1.7)
    spine = curve((0, -0.1), (top[0] * 1.3, 0.6), top, 10)
    wood = BARK.mixed(TIMBER, 0.55)
    stem = [*ribbon(spine, 0.3, 0.19, 0.16, 0.15, 0.13), (0, -0.19)]
    with canvas.inside(rounded(stem), wood(-1)):
        canvas.stroke(moved([(0, -0.2), *spine], -0.045, 0), wood(0.3), 0.2, 0.11, 0.08)
        for x, y in spine[1:]:
            canvas.stroke(oval(x, y + 0.04, 0.13, 0.06, 180, 360), wood(-1.8), 0.022)
    for angle, tone in ((72, -0.7), (122, -0.1), (28, -0.4), (162, 0.4), (-24, -0.7), (208, -0.1)):
        _palm_frond(canvas, paint, top, angle + rng.uniform(-8, 8), rng.uniform(0.8, 0.95), tone)
    for x, y in ((0.09, -0.11), (-0.08, -0.12), (0.01, -0.18)):
        canvas.fill(oval(top[0] + x, top[1] + y, 0.075, 0.075), BARK(-1.2))
        canvas.fill(oval(top[0] + x - 0.02, top[1] + y + 0.02, 0.04, 0.04), BARK(0.2))
    _palm_frond(canvas, paint, top, 4 if top[0] > 0 else 184, 0.5, 0.7)


def _palm_frond(
    canvas: Canvas, paint: Paint, top: Point, angle: float, length: float, tone: float
) -> None:
    """A long, arching leaf, folded along its rib and slashed along its edges."""
    x, y = toward(top, angle, length)
    pull = between(top, (x, y), 0.6)
    spine = curve(top, (pull[0], pull[1] + 0.3), (x, y - 0.22), 12)
    edges = ribbon(spine, *(width * length for width in (0.05, 0.3, 0.38, 0.3, 0)))
    halves = sorted((edges[:13], edges[:12:-1]), key=lambda edge: edge[6][1] - edge[6][0])
    for edge, light in zip(halves, (-0.7, 0.5), strict=True):
        outline = []
        for index, point in enumerate(edge):
            outline.append(point)
            if index in (4, 6, 8, 10):
                outline += [
                    between(point, spine[index - 1], 0.7),
                    between(point, edge[index + 1], 0.5),
                ]
        canvas.fill([*outline, *spine[::-1]], paint(tone + light))
    canvas.stroke(spine, paint(tone + 1.2), 0.025, 0)


def willow(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for step in range(-7, 8):  # the far side of the curtain, in shade
        _strand(canvas, paint, (step * 0.1, 1.4), rng.uniform(0.75, 0.95), -2)
    trunk(canvas, rng, BARK, (rng.uniform(-0.12, 0.12), 1.1), 0.3)
    domes = [
        (0.0, 1.5, 0.62, -1.0), (0.56, 1.36, 0.4, -0.6), (-0.56, 1.38, 0.4, 0.0),
        (0.26, 1.76, 0.4, 0.0), (-0.22, 1.78, 0.42, 0.6),
    ]  # fmt: skip
    side, rise = ((1, 1.0), (-1, 0.6), (1, 1.3))[canvas.variant]
    for x, y, radius, tone in domes:
        y = 1.4 + (y - 1.4) * rise + side * x * 0.12 * canvas.variant
        for across in (-0.8, 0.8, -0.48, 0.48, -0.16, 0.16):
            length = rng.uniform(0.55, 0.75) + 0.5 * abs(x + across * radius) ** 2
            shade = tone - 0.4 - across * 0.5 + rng.uniform(-0.3, 0.3)
            _strand(canvas, paint, (x + across * radius, y), length, shade)
        crown(canvas, rng, paint, [(x, y + 0.03, radius, tone + 0.3)], 0.12, 0.7)


def _strand(canvas: Canvas, paint: Paint, top: Point, length: float, tone: float) -> None:
    """A hanging string of leaves."""
    x, y = top
    path = curve(top, (x * 1.13, y - length * 0.3), (x * 1.1, y - length), 8)
    canvas.stroke(path, paint(tone), 0.13, 0.15, 0.1, 0.14, 0.08, 0.125, 0.06, 0.09, 0)


def acacia(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    fork = side * 0.06, 0.5
    for x, y, width in ((-0.62, 1.26, 0.1), (0.62, 1.5, 0.11), (-0.08, 1.65, 0.09)):
        branch = curve((fork[0], 0.4), (side * x * 0.2, y * 0.7), (side * x, y))
        limb(canvas, BARK, branch, width * 1.3, width * 0.6, tone=-0.4)
    trunk(canvas, rng, BARK, fork, 0.19, shaded=False)
    limb(canvas, BARK, [(fork[0], 0.4), (fork[0] * 0.9, 0.5), (fork[0] * 0.6, 0.8)], 0.14, 0.15, 0)
    clumps = [(-0.66, 1.34, 0.46), (0.62, 1.58, 0.52), (-0.26, 1.72, 0.58), (0.14, 1.86, 0.52)]
    lit = [(side * x, y, radius, y - 1.6 - side * x * 0.4) for x, y, radius in clumps]
    crown(canvas, rng, paint, lit, 0.11, 0.42)


def jungle_tree(canvas: Canvas, rng: Random, paint: Paint) -> None:
    trunk(canvas, rng, BARK.mixed(DEADWOOD, 0.4), (rng.uniform(-0.1, 0.1), 1.25), 0.32)
    for x in (-0.68, -0.36, 0.42, 0.7):
        length = rng.uniform(0.5, 0.95)
        vine = curve((x, 1.35), (x + rng.uniform(-0.1, 0.1), 1.0), (x, 1.35 - length), 6)
        canvas.stroke(vine, paint(-1.2), 0.03)
        for index, stalk in enumerate(vine[2:]):
            canvas.fill(leaf(stalk, -40 if index % 2 else -140, 0.12, 0.07), paint(0.2))
    crown(canvas, rng, paint, [(0, 1.5, 0.94, -1.7)], 0.2, 0.62)
    rosettes = [
        (0.6, 1.38, -0.6), (-0.6, 1.4, 0), (0, 1.3, -0.3), (0.38, 1.8, 0), (-0.24, 1.88, 0.6),
    ]  # fmt: skip
    for x, y, tone in rosettes:
        _rosette(
            canvas, rng, paint, (x + rng.uniform(-0.06, 0.06), y + rng.uniform(-0.1, 0.1)), tone
        )


def _rosette(canvas: Canvas, rng: Random, paint: Paint, center: Point, tone: float) -> None:
    """Broad leaves that spread from one point."""
    for length, count, coat in ((0.56, 9, -0.5), (0.36, 6, 0.6)):
        phase = rng.uniform(0, 360)
        for index in range(count):
            angle = phase + 360 * index / count
            u, v = toward((0, 0), angle, 1)
            light, reach = tone + coat + 0.45 * (v - u), length * (1 - 0.25 * abs(v))
            blade = leaf(center, angle, reach, length * 0.46)
            canvas.fill(moved(blade, 0.01, -0.035), paint(light - 1.5))
            canvas.fill(blade, paint(light))
            canvas.stroke([center, toward(center, angle, reach * 0.8)], paint(light + 0.8), 0.02, 0)


def dead_tree(canvas: Canvas, rng: Random, paint: Paint) -> None:
    side = rng.choice((-1, 1))
    top = side * 0.05, 0.8
    _branch(canvas, rng, paint, (0, 0.45), 90 + side * 58, 0.52, 0.13)
    _branch(canvas, rng, paint, (top[0], 0.7), 90 - side * 48, 0.58, 0.14)
    trunk(canvas, rng, paint, top, 0.23, shaded=False)
    _branch(canvas, rng, paint, (top[0], 0.6), 90 + side * 6, 0.7, 0.22)
    canvas.fill(oval(0.01, 0.42, 0.045, 0.08), paint(-3.5))


def _branch(
    canvas: Canvas,
    rng: Random,
    paint: Paint,
    start: Point,
    angle: float,
    length: float,
    width: float,
) -> None:
    end = toward(start, angle + (90 - angle) * 0.25, length)
    path = curve(start, toward(start, angle + rng.uniform(-4, 4) / width / 2, length / 2), end, 4)
    if width > 0.06:
        for turn in (rng.uniform(18, 40), -rng.uniform(18, 40)):
            ahead = angle + (90 - angle) * 0.4 + turn
            _branch(
                canvas, rng, paint, path[-2], ahead, length * rng.uniform(0.6, 0.8), width * 0.58
            )
    limb(canvas, paint, path, width, width * 0.8, width * 0.6, width * 0.2)
