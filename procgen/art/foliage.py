"""The parts that plants share: masses of leaves, trunks and fronds."""

import math
from collections.abc import Iterable
from itertools import pairwise
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.palette import Paint
from procgen.art.shapes import Shape, curve, heading, leaf, moved, oval, ribbon, rounded, toward
from procgen.units import Point

Clump = tuple[float, float, float, float]  # x, y, radius, tone

# Each coat of a clump: its shift toward the light and its size, in radii, and its tone.
_COATS = ((0.0, 0.0, 1.0, -1.15), (-0.07, 0.17, 0.82, -0.1), (-0.2, 0.38, 0.48, 0.8))


def crown(
    canvas: Canvas,
    rng: Random,
    paint: Paint,
    clumps: Iterable[Clump],
    leaf_size: float = 0.15,
    squash: float = 0.8,
) -> None:
    """Paint masses of leaves in the order given, each a little off its plan."""
    for x, y, radius, tone in clumps:
        x, y = x + rng.uniform(-0.14, 0.14) * radius, y + rng.uniform(-0.12, 0.12) * radius
        radius *= rng.uniform(0.92, 1.08)
        for shift_x, shift_y, size, coat in _COATS:
            center = x + shift_x * radius, y + shift_y * radius * squash
            edge = _leafy_edge(rng, center, radius * size, squash, leaf_size)
            canvas.fill(edge, paint(tone + coat))
        for _ in range(round(radius / leaf_size * 1.3)):  # single leaves that catch the sun
            u, v = toward((-0.1, 0.2), rng.uniform(0, 360), rng.uniform(0.25, 0.68))
            stalk = x + u * radius, y + v * radius * squash
            blade = leaf(stalk, -90 + u * 80, leaf_size * 0.85, leaf_size * 0.5)
            canvas.fill(blade, paint(tone + 0.75 + 1.1 * (v - u * 0.6)))


def _leafy_edge(rng: Random, center: Point, radius: float, squash: float, size: float) -> Shape:
    """An ellipse that is scalloped on top, and hangs in leaf tips below."""
    count = max(6, round(5.2 * radius / size))
    phase, notches = rng.random(), []
    for index in range(count):
        angle = 360 * (index + phase + rng.uniform(-0.22, 0.22)) / count
        u, v = toward((0, 0), angle, radius * rng.uniform(0.84, 0.98))
        notches.append((center[0] + u, center[1] + v * squash))
    edge = []
    for (x0, y0), (x1, y1) in pairwise([*notches, notches[0]]):
        dx, dy = x1 - x0, y1 - y0
        hang = max(0.0, dx / (math.hypot(dx, dy) or 1) + 0.35) * rng.uniform(0.15, 0.4) * size
        edge += [
            (x0, y0),
            (x0 + 0.17 * dx + 0.26 * dy, y0 + 0.17 * dy - 0.26 * dx - hang * 0.2),
            (x0 + 0.5 * dx + 0.38 * dy, y0 + 0.5 * dy - 0.38 * dx - hang),
            (x0 + 0.83 * dx + 0.26 * dy, y0 + 0.83 * dy - 0.26 * dx - hang * 0.2),
        ]
    return edge


def limb(canvas: Canvas, paint: Paint, path: Shape, *widths: float, tone: float = 0) -> None:
    """Paint a round branch or stem, lit on its upper left."""
    shift = min(widths[0], widths[len(widths) // 2]) * 0.2
    canvas.stroke(path, paint(tone - 1), *widths)
    lit = moved(path, -shift * 0.8, shift * 0.5)
    canvas.stroke(lit, paint(tone + 0.2), *(width * 0.55 for width in widths))


def trunk(
    canvas: Canvas, rng: Random, paint: Paint, top: Point, width: float, shaded: bool = True
) -> None:
    """Paint a trunk that spreads into roots at the foot, and may be shaded by a crown."""
    spine = curve((0, 0.04), (rng.uniform(-0.3, 0.3) * width, top[1] / 2), top)
    sides = ribbon(spine, width * 1.15, width * 0.92, width * 0.88, width)
    toes = [(1.2, -0.26), (0.95, -0.46), (0.42, -0.3), (0.1, -0.72), (-0.34, -0.32)]
    toes += [(-0.9, -0.5), (-1.2, -0.24)]
    roots = [(u * width * rng.uniform(0.9, 1.1), v * width) for u, v in toes]
    with canvas.inside(rounded([*sides, *roots], passes=1), paint(-1.1)):
        lit = [(-width * 0.55, -width * 0.5), *moved(spine, -width * 0.2, 0)]
        canvas.stroke(lit, paint(0), width * 1.1, *[width * 0.62] * 5)
        canvas.stroke(moved(lit, -width * 0.16, 0), paint(0.9), width * 0.3, width * 0.16)
        canvas.stroke([(0, 0.1), (width * 0.06, -width * 0.6)], paint(-0.1), width * 0.3)
        for _ in range(5):
            start = rng.randrange(5)
            groove = moved(spine[start : start + 3], rng.uniform(-0.3, 0.3) * width, 0)
            canvas.stroke(groove, paint(-1.6), 0, 0.022, 0)
        if shaded:
            canvas.fill(oval(top[0] + width * 0.4, top[1], width * 1.6, top[1] * 0.5), paint(-1.8))


def frond(canvas: Canvas, paint: Paint, spine: Shape, width: float, tone: float) -> None:
    """Paint a feather of leaflets along a spine, as on a palm or a fern."""
    for index, (stalk, ahead) in enumerate(pairwise(spine)):
        share = (index + 1) / len(spine)
        length = width * (0.35 + 0.65 * math.sin(math.pi * share**0.8))
        forward = heading(stalk, ahead)
        for angle in (forward - 48, forward + 48):
            light = 0.55 * math.cos(math.radians(angle - 115))
            canvas.fill(leaf(stalk, angle, length, width * 0.36), paint(tone + light))
    canvas.fill(leaf(spine[-2], forward, width * 0.8, width * 0.3), paint(tone + 0.3))
    canvas.stroke(spine, paint(tone + 1.2), width * 0.1, width * 0.03)


def bead(canvas: Canvas, paint: Paint, center: Point, radius: float) -> None:
    """Paint a berry, or any small ball."""
    x, y = center
    canvas.fill(oval(x, y, radius, radius), paint(-0.5))
    canvas.fill(oval(x - radius * 0.2, y + radius * 0.25, radius * 0.6, radius * 0.6), paint(1))
