"""Roofs: what covers a slope, and the shapes that slopes are put together in."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import NamedTuple

from procgen.art.canvas import Canvas
from procgen.art.materials import Bounds, beam
from procgen.art.palette import MOSS, OLD_OAK, SNOW, Paint
from procgen.art.shapes import Shape, between, blob, box, moved, oval, rounded
from procgen.terrain.plans import Steps
from procgen.units import Point


class Slope(NamedTuple):
    """One plane of a roof, measured along its eaves and up from them.

    Attributes:
        corner: Where the eaves begin.
        along: One tile along them, as it is seen.
        up: One tile toward the ridge, as it is seen.
    """

    corner: Point
    along: Point
    up: Point
    length: float
    rise: float

    def seen(self, shape: Shape) -> Shape:
        """Where a shape that lies on the slope is seen."""
        (x, y), (ux, uy), (vx, vy) = self.corner, self.along, self.up
        return [(x + u * ux + v * vx, y + u * uy + v * vy) for u, v in shape]


Covering = Callable[[Canvas, Random, Paint, Slope, float], Steps[None]]


def shingles(canvas: Canvas, rng: Random, paint: Paint, slope: Slope, tone: float) -> Steps[None]:
    """Cover a slope with rows of slates or tiles."""
    width, course = 0.3, 0.25
    for row in range(math.ceil(slope.rise / course)):
        v, lit = row * course, tone + 0.5 * row * course / slope.rise - 0.25
        canvas.fill(slope.seen(box(0, v - 0.04, slope.length, v + course)), paint(lit - 1.2))
        for column in range(math.ceil(slope.length / width) + 1):
            u, low = (column - row % 2 / 2) * width, v + rng.uniform(-0.012, 0.012)
            left, right, top = u + 0.01, u + width - 0.01, v + course
            tile = [(left, top), (left, low + 0.05), (left + 0.05, low), (right - 0.05, low)]
            own = paint.mixed(MOSS, 0.25) if rng.random() < 0.03 else paint
            color = own(lit + rng.choice((-0.3, -0.1, 0, 0, 0.15, 0.45)))
            canvas.fill(slope.seen([*tile, (right, low + 0.05), (right, top)]), color)
        yield


def thatch(canvas: Canvas, rng: Random, paint: Paint, slope: Slope, tone: float) -> Steps[None]:
    """Cover a slope with layers of straw."""
    rows, steps = max(1, round(slope.rise / 0.6)), math.ceil(slope.length / 0.09)
    course = slope.rise / rows
    for row in range(rows):
        v, lit, phase = row * course, tone + 0.5 * row / rows - 0.25, rng.uniform(0, 6)
        hem = [
            (
                n * 0.09 + rng.uniform(-0.03, 0.03),
                v + 0.04 * math.sin(n * 0.3 + phase) - 0.12 * rng.random() ** 2,
            )
            for n in range(-1, steps + 2)
        ]
        layer = [*hem, (hem[-1][0], v + course + 0.1), (hem[0][0], v + course + 0.1)]
        for drop, shade in ((0.17, -0.45), (0.06, -1), (0, 0)):
            canvas.fill(slope.seen(moved(layer, 0, -drop)), paint(lit + shade))
        for u, low in hem:
            start, length = low + rng.uniform(0, course * 0.6), rng.uniform(0.2, 0.42)
            straw = [
                (u, start),
                (u + 0.035, start + 0.05),
                (u + rng.uniform(-0.02, 0.05), start + length),
            ]
            light = 0.65 if start < v + course * 0.22 else rng.choice((-0.5, -0.3, 0.4))
            canvas.fill(slope.seen(straw), paint(lit + light))
        yield


def snow(canvas: Canvas, rng: Random, paint: Paint, slope: Slope, tone: float) -> Steps[None]:
    """Cover a slope with snow, which has slid off the lowest shingles here and there."""
    yield from shingles(canvas, rng, paint, slope._replace(rise=0.6), tone)
    count, lit = math.ceil(slope.length / 0.4), min(0.3, tone * 0.6)
    hem = [(n * 0.4, rng.uniform(0.04, 0.4)) for n in range(-1, count + 2)]
    top = slope.rise + 1
    blanket = rounded([*hem, (hem[-1][0], top), (hem[0][0], top)])
    canvas.fill(slope.seen(moved(blanket, 0, -0.07)), SNOW(lit - 1))
    canvas.fill(slope.seen(blanket), SNOW(lit))
    for _ in range(round(slope.length * slope.rise * 0.7)):
        u, v = rng.uniform(0, slope.length), rng.uniform(0.65, max(0.7, slope.rise))
        drift = blob(rng, u, v, rng.uniform(0.25, 0.55), 0.1)
        canvas.fill(slope.seen(drift), SNOW(lit - 0.3))
        canvas.fill(slope.seen(moved(drift, -0.03, 0.05)), SNOW(lit + 0.12))


class Roofing(NamedTuple):
    """What a roof is made of: its covering, that covering's paint, and the paint of its edges."""

    cover: Covering
    paint: Paint

    @property
    def ridge(self) -> Paint:
        """The paint along its ridges."""
        return SNOW if self.cover is snow else self.paint

    @property
    def verge(self) -> Paint:
        """The paint of its thickness, at the eaves and gables."""
        return self.paint if self.cover is thatch else OLD_OAK

    @property
    def thickness(self) -> float:
        """In tiles."""
        return 0.17 if self.cover is thatch else 0.11


def hipped_roof(
    canvas: Canvas, rng: Random, roofing: Roofing, bounds: Bounds, hip: float
) -> Steps[float]:
    """Paint a roof whose ridge runs east and west, ``hip`` short of each end. Gives its y."""
    left, eaves, right, back = bounds
    cover, paint = roofing
    ridge, thick = back - min(0.5, (back - eaves) * 0.16), roofing.thickness
    canvas.shade(box(left, eaves - thick - 0.17, right, eaves))
    canvas.fill(rounded(box(left, eaves - thick, right, eaves + 0.1), 0.01, 1), roofing.verge(-1.5))
    west, east = (left + hip, ridge), (right - hip, ridge)
    far = back - hip * 0.5
    with canvas.inside(
        [(left, far), west, east, (right, far), (east[0], back), (west[0], back)], paint(-1)
    ):
        slope = Slope((left, back), (1, 0), (0, -0.5), right - left, 2 * (back - min(far, ridge)))
        yield from cover(canvas, rng, paint, slope, -0.7)
    for x, end, tone in ((left, west, 0.9), (right, east, -1.2)) if hip > 0.2 else ():
        with canvas.inside([(x, eaves), end, (x, far)], paint(tone)):
            slope = Slope(
                (x, eaves), (0, 1), ((end[0] - x) / hip * 0.7, 0), back - eaves, hip / 0.7
            )
            yield from cover(canvas, rng, paint, slope, tone)
    with canvas.inside([(left, eaves - 0.04), (right, eaves - 0.04), east, west], paint(-1)):
        yield from cover(
            canvas, rng, paint, Slope((left, eaves), (1, 0), (0, 1), right - left, ridge - eaves), 0
        )
    for x, end, tone in ((left, west, 0.7), (right, east, -0.3)):
        beam(canvas, roofing.ridge, (x + math.copysign(0.04, -x), eaves), end, 0.1, tone)
    _ridge(canvas, roofing, (west[0] - 0.05, ridge), (east[0] + 0.05, ridge))
    return ridge


def gabled_roof(
    canvas: Canvas, rng: Random, roofing: Roofing, gable: Shape, depth: float, valley: bool = False
) -> Steps[None]:
    """Paint a roof that runs north from the edge of a gable, given from left to right.

    With ``valley`` it runs into a larger roof, and so is ``depth`` long only at its ridge.
    """
    cover, paint = roofing
    low, peak = gable[0][1], max(gable, key=lambda point: point[1])

    def far(point: Point) -> Point:
        share = 0.25 + 0.75 * (point[1] - low) / (peak[1] - low) if valley else 1
        return point[0], point[1] + depth * share

    if valley:
        canvas.shade([far(peak), gable[-1], *moved([gable[-1], far(gable[-1])], 0.22, 0.04)], -0.8)
        canvas.stroke([far(point) for point in gable], roofing.ridge(-1.8), 0.06)
    canvas.shade([*gable, *moved(gable[::-1], 0, -0.3)])
    for a, b in pairwise(gable):
        foot, head = (a, b) if a[1] < b[1] else (b, a)
        rise, steep = math.dist(a, b), (b[1] - a[1]) / math.dist(a, b)
        up = (head[0] - foot[0]) / rise, (head[1] - foot[1]) / rise
        tone = 0.75 - abs(steep - 0.45) if steep > 0 else steep * 1.5
        with canvas.inside([a, b, far(b), far(a)], paint(tone - 1)):
            yield from cover(canvas, rng, paint, Slope(foot, (0, 1), up, depth, rise), tone)
    _ridge(canvas, roofing, peak, far(peak))
    for a, b in pairwise(gable):
        start, end = moved([between(a, b, -0.01), between(a, b, 1.01)], 0, -0.03)
        beam(canvas, roofing.verge, start, end, roofing.thickness, 0.2 if a[1] < b[1] else -0.6)
        if cover is snow:
            canvas.stroke(moved([a, between(a, b, 0.5), b], 0, 0.06), SNOW(0.2), 0.1, 0.16, 0.12)


def _ridge(canvas: Canvas, roofing: Roofing, start: Point, end: Point) -> None:
    """A row of ridge tiles, or a roll of straw that is tied down."""
    paint, width = roofing.ridge, roofing.thickness * 1.4
    if roofing.cover is snow:
        canvas.stroke([start, end], SNOW(0.6), width)
        return
    count = max(1, round(math.dist(start, end) / 0.36))
    if roofing.cover is thatch and start[1] == end[1]:  # its apron, which is cut in scallops
        radius = (end[0] - start[0]) / count / 2
        for drop, tone in ((0.16, -1.2), (0.1, 0.4)):
            for index in range(count):
                x, y = between(start, end, (index + 0.5) / count)
                canvas.fill(oval(x, y - drop, radius, 0.17), paint(tone))
    beam(canvas, paint, start, end, width, 0.5)
    for index in range(1, count):
        tie = [between(start, end, (index + shift) / count) for shift in (-0.04, 0.04)]
        canvas.stroke(tie, paint(-1.2), width)
