"""Outlines to paint, as lists of points in tiles, y up. Angles are in degrees from the x axis."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from procgen.units import Point

Shape = Sequence[Point]


def toward(start: Point, angle: float, length: float) -> Point:
    """The point ``length`` away from ``start``."""
    turn = math.radians(angle)
    return start[0] + length * math.cos(turn), start[1] + length * math.sin(turn)


def between(start: Point, end: Point, share: float) -> Point:
    """The point ``share`` of the way from ``start`` to ``end``."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def heading(start: Point, end: Point) -> float:
    """The angle from ``start`` to ``end``."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def moved(shape: Shape, x: float, y: float, scale: float = 1) -> Shape:
    """The shape scaled about the origin, and then shifted."""
    return [(x + u * scale, y + v * scale) for u, v in shape]


def box(left: float, bottom: float, right: float, top: float) -> Shape:
    """A rectangle."""
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def oval(
    x: float, y: float, half_width: float, half_height: float, start: int = 0, end: int = 360
) -> Shape:
    """An ellipse, or the arc of it between two angles."""
    turns = (math.radians(angle) for angle in range(start, end + 1, 10 if end > start else -10))
    return [(x + half_width * math.cos(t), y + half_height * math.sin(t)) for t in turns]


def blob(rng: Random, x: float, y: float, half_width: float, half_height: float) -> Shape:
    """An uneven, rounded lump."""
    corners = [toward((0, 0), angle, rng.uniform(0.9, 1.25)) for angle in range(0, 360, 45)]
    return rounded([(x + u * half_width, y + v * half_height) for u, v in corners])


def rounded(shape: Shape, cut: float = 0.25, passes: int = 2) -> Shape:
    """The shape with ``cut`` of each side taken off each corner (Chaikin's method)."""
    for _ in range(passes):
        sides = pairwise([*shape, shape[0]])
        shape = [between(a, b, share) for a, b in sides for share in (cut, 1 - cut)]
    return shape


def curve(start: Point, pull: Point, end: Point, steps: int = 8) -> Shape:
    """A quadratic Bézier path, which bends toward ``pull``."""
    (x0, y0), (x1, y1), (x2, y2) = start, pull, end
    shares = (step / steps for step in range(steps + 1))
    weights = (((1 - t) * (1 - t), 2 * t * (1 - t), t * t) for t in shares)
    return [(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in weights]


def ribbon(path: Shape, *widths: float) -> Shape:
    """A band along a path, with ``widths`` spread evenly from its start to its end."""
    left, right, stride = [], [], (len(widths) - 1) / (len(path) - 1)
    widths = (*widths, widths[-1])
    neighbors = zip([path[0], *path], path, [*path[1:], path[-1]], strict=False)
    for index, ((x0, y0), (x, y), (x1, y1)) in enumerate(neighbors):
        step = int(index * stride)
        width = widths[step] + (widths[step + 1] - widths[step]) * (index * stride - step)
        reach = width / 2 / (math.hypot(x1 - x0, y1 - y0) or 1)
        u, v = (y0 - y1) * reach, (x1 - x0) * reach
        left.append((x + u, y + v))
        right.append((x - u, y - v))
    return left + right[::-1]


_LEAF = ((0, 0), (0.15, 0.36), (0.42, 0.5), (0.72, 0.36), (1, 0))
_LEAF_OUTLINE = (*_LEAF, *((along, -across) for along, across in _LEAF[-2:0:-1]))


def leaf(stalk: Point, angle: float, length: float, width: float) -> Shape:
    """A pointed leaf."""
    (x, y), (cos, sin) = stalk, toward((0, 0), angle, 1)
    return [
        (x + u * length * cos - v * width * sin, y + u * length * sin + v * width * cos)
        for u, v in _LEAF_OUTLINE
    ]
