"""What joins its neighbors: fences, walls and hedges, and the gates and doors in them.

Each painter takes a canvas, whose ``joins`` it follows, random numbers and the main paint.
"""

from itertools import pairwise
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, crown
from procgen.art.materials import Bounds, beam, block, boards, cobble, post
from procgen.art.palette import CREAM, GOLD, IRON, OLD_OAK, PINEWOOD, TIMBER, Paint
from procgen.art.picture import EAST, NORTH, SOUTH, STEPS, WEST
from procgen.art.shapes import between, box, moved, oval, rounded
from procgen.art.stones import moss
from procgen.units import Point

_PAST = 0.66  # tiles from the foot to which an arm is painted, well past the seam
_RAILS = (0.14, 0.38)  # heights
_WALL_HEIGHT = 1.1
_WALL_HALF = 0.24  # of its thickness


def runs_north(joins: int) -> bool:
    """Whether a gate with these neighbors lies in a line from south to north."""
    return (joins & (NORTH | SOUTH)).bit_count() > (joins & (EAST | WEST)).bit_count()


def _arms(canvas: Canvas, half: float) -> Bounds:
    """How far it reaches each way: past the seam where it joins, or else ``half``."""
    left, bottom, right, top = (
        _PAST if canvas.joins & side else half for side in (WEST, SOUTH, EAST, NORTH)
    )
    return -left, -bottom, right, top


def _cast_arms(canvas: Canvas, half: float, fall: float) -> None:
    """Cast the shadow of arms that are twice ``half`` thick, ``fall`` tiles to the southeast."""
    left, bottom, right, top = _arms(canvas, half)
    canvas.cast(box(left * 1.2, -half - fall * 0.7, right * 1.2 + fall, half))
    canvas.cast(box(-half, bottom * 1.2, half + fall, top * 1.2))


def fence(canvas: Canvas, rng: Random, paint: Paint) -> None:
    left, bottom, right, top = _arms(canvas, 0)
    if top or bottom:  # side by side, or the upper would hide the lower
        for x, height, tone in ((0.05, _RAILS[0], -1.2), (-0.04, _RAILS[1], -0.2)):
            beam(canvas, paint, (x, bottom + height), (x, top + height), 0.06, tone)
    if left or right:
        for height, tone in zip(_RAILS, (-0.1, 0.3), strict=True):
            beam(canvas, paint, (left, height), (right, height), 0.1, tone)
    post(canvas, paint, (0, -0.04), 0.23, 0.53 + rng.uniform(-0.02, 0.03))
    y = rng.uniform(0.1, 0.25)
    canvas.stroke([(0.01, y - 0.1), (0.015, y), (0.01, y + 0.12)], paint(-1.3), 0, 0.02, 0)
    canvas.run_on(_RAILS[-1])
    _cast_arms(canvas, 0.05, 0.15)


def gate(canvas: Canvas, rng: Random, paint: Paint, is_open: bool = False) -> None:
    posts = paint.mixed(OLD_OAK, 0.7)
    if runs_north(canvas.joins):
        hinge, latch, swung, height = (0.0, 0.44), (0.0, -0.52), (0.8, 0.4), 0.56
        canvas.depth = hinge[1]  # whoever is in the gateway is in front of the far post
    else:
        hinge, latch, swung, height = (-0.47, -0.06), (0.47, -0.06), (-0.12, 0.5), 0.7
    end = swung if is_open else latch
    post(canvas, posts, hinge, 0.22, height)
    _hurdle(canvas, paint, between(hinge, end, 0.13), between(hinge, end, 1 if is_open else 0.87))
    for foot in (latch, hinge) if end[1] > hinge[1] else (latch,):
        post(canvas, posts, foot, 0.22, height)
    for x, y in (hinge, latch):
        canvas.cast(oval(x + 0.07, y, 0.16, 0.11))
    canvas.cast([*moved([hinge, end], -0.03, 0.06), *moved([end, hinge], 0.16, -0.07)])


def _hurdle(canvas: Canvas, paint: Paint, hinge: Point, end: Point) -> None:
    """The leaf of a gate. One that points at the viewer leans, to show its bars."""
    lean, squash = (0.72, 0.35) if hinge[0] == end[0] else (0, 1)

    def at(along: float, height: float) -> Point:
        x, y = between(hinge, end, along)
        return x + lean * (0.34 - height), y + 0.34 + (height - 0.34) * squash

    for height in (0.13, 0.34, 0.55):
        beam(canvas, paint, at(0, height), at(1, height), 0.07, height - 0.3)
    beam(canvas, paint, at(0.04, 0.13), at(0.96, 0.55), 0.065, 0.5)
    for along in (0.04, 0.96):
        beam(canvas, paint, at(along, 0.06), at(along, 0.62), 0.08, 0.4)
    for height in (0.13, 0.55):
        canvas.stroke([at(-0.04, height), at(0.2, height)], IRON(-0.4), 0.05, 0.03)


def stone_wall(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _wall(canvas, rng, paint, height=0.36, half=0.18, courses=2, worn=0.24)
    if canvas.variant == 1:
        moss(canvas, rng, (rng.uniform(-0.05, 0.05), 0.3), 0.1)


def wall(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _wall(canvas, rng, paint, _WALL_HEIGHT, _WALL_HALF, courses=5, worn=0.08)


def _wall(
    canvas: Canvas, rng: Random, paint: Paint, height: float, half: float, courses: int, worn: float
) -> None:
    """Courses under capstones. A stone that crosses a seam is alike in every piece."""
    left, bottom, right, top = _arms(canvas, half)
    course = height / courses

    def stone(bounds: Bounds, tone: float, shared: bool) -> None:
        own = paint if shared else paint.mixed(TIMBER, rng.choice((0, 0.08, 0.2)))
        cobble(canvas, own, bounds, tone + (0 if shared else rng.uniform(-0.35, 0.3)), worn)

    def face(start: float, end: float, y: float) -> None:
        canvas.fill(rounded(box(start, y, end, y + height + 0.1), 0.03, 1), paint(-2.2))
        for row in range(courses):
            joints = (-0.34, 0.02, 0.32) if row % 2 else (-0.5, -0.12, 0.2, 0.5)
            xs = [start, *(x for x in joints if start + 0.1 < x < end - 0.1), end]
            for a, b in pairwise(xs):
                bounds = a, y + row * course, b, y + (row + 1) * course
                stone(bounds, -0.9 + 0.3 * row / courses, max(-a, b) > 0.45)

    def caps(start: float, end: float, upright: bool) -> None:
        for a, b in pairwise([start, *(x for x in (-half, half) if start < x < end), end]):
            a, b = (half - 1 if a < -0.5 else a), (1 - half if b > 0.5 else b)  # to the next one
            x0, y0, x1, y1 = (-half, a, half, b) if upright else (a, -half, b, half)
            bounds = x0, y0 + height, x1, y1 + height
            canvas.fill(rounded(box(*bounds), worn * 0.4, 1), paint(-1.7))
            stone(bounds, 0.45 if max(-a, b) > 0.45 else 0.7, max(-a, b) > 0.45)

    face(left, right, -half)
    if canvas.joins & SOUTH:
        face(-half, half, -0.5)
        canvas.shade(box(half, -half, half + 0.1, height - half), -0.7)
    caps(left, right, upright=False)
    caps(bottom, top, upright=True)
    canvas.run_on(height)
    _cast_arms(canvas, half, 0.12)


def hedge(canvas: Canvas, rng: Random, paint: Paint) -> None:
    spots = [(0.0, 0.0)]
    for side, (u, v) in STEPS.items():
        if canvas.joins & side:
            spots += [(u * 0.2, v * 0.2), (u * 0.4, v * 0.4)]
    spots.sort(key=lambda spot: (-spot[1], -spot[0]))
    crown(canvas, rng, paint, [(x, y + 0.02, 0.28, -0.9) for x, y in spots], 0.1, 0.9)
    crown(canvas, rng, paint, [(x, y + 0.22, 0.29, -0.5) for x, y in spots], 0.1, 0.9)
    crown(canvas, rng, paint, [(x - 0.01, y + 0.44, 0.26, 0.4) for x, y in spots], 0.1, 0.8)
    if canvas.variant == 1:
        for x, y in spots[::2]:
            bead(canvas, CREAM, (x + rng.uniform(-0.1, 0.1), y + rng.uniform(0.1, 0.5)), 0.028)
    _cast_arms(canvas, 0.24, 0.13)


def door(canvas: Canvas, rng: Random, paint: Paint, is_open: bool = False) -> None:
    """A plank door in a timber frame, as tall as a `wall`."""
    half, height, frame = _WALL_HALF, _WALL_HEIGHT, OLD_OAK.mixed(PINEWOOD, 0.3)
    if runs_north(canvas.joins):
        canvas.depth = 0.4
        block(canvas, frame, (-half, 0.4, half, 0.4 + height), 0.12, -0.4)
        if is_open:
            _door_leaf(canvas, rng, paint, (half - 0.04, 0.36, half + 0.66, 0.26 + height))
            canvas.cast(box(0, 0.26, 1, 0.5))
        else:  # wider than it would be seen, or it would not be known for a door
            canvas.fill(box(-0.2, -0.4, 0.2, 0.36 + height), paint(-2.6))
            _door_leaf(canvas, rng, paint, (-0.17, height - 0.42, 0.17, 0.34 + height))
            canvas.cast(box(-half, -0.6, half + 0.12, 0.6))
        block(canvas, frame, (-half, -0.52, half, height - 0.52), 0.12)
        return
    top = height - half
    if is_open:  # it has swung away from the viewer
        with canvas.inside([(-0.4, -half), (-0.14, 0.16), (-0.14, top), (-0.4, top)], paint(0)):
            boards(canvas, rng, paint, (-0.4, -half, -0.14, top), 0.08, -0.5)
            for y in (-0.04, 0.46):
                canvas.stroke([(-0.4, y), (-0.2, y + 0.3)], IRON(-0.8), 0.05, 0.03)
        bead(canvas, GOLD, (-0.14, 0.52), 0.04)
    else:
        _door_leaf(canvas, rng, paint, (-0.4, 0.02 - half, 0.4, top))
    canvas.shade(box(-0.4, top - 0.16, 0.4, top))
    canvas.cast(box(-0.6, -half - 0.08, 0.6, half))
    for x in (-0.46, 0.46):
        beam(canvas, OLD_OAK, (x, -half), (x, top), 0.15, 0.2)
    block(canvas, frame, (-0.54, top - 0.06, 0.54, top + 0.06), 2 * half - 0.06)
    for y in (0.2, 0.34):
        canvas.stroke([(-0.54, top + y), (0.54, top + y)], frame(-0.7), 0.016)


def _door_leaf(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds) -> None:
    left, bottom, right, top = bounds
    boards(canvas, rng, paint, bounds, 0.15)
    for share in (0.2, 0.74):
        y = bottom + (top - bottom) * share
        canvas.stroke([(left, y), (left + (right - left) * 0.75, y)], IRON(-0.5), 0.075, 0.04)
    bead(canvas, GOLD, (right - 0.1, bottom + (top - bottom) * 0.46), 0.045)
