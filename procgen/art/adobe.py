"""A desert house, which fits its footprint. Its sixteen variants differ in plan."""

import math
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.facades import arch, awning, bays, front_door, window
from procgen.art.foliage import bead, crown
from procgen.art.houses import INSET, cast_building
from procgen.art.materials import beam, plaster
from procgen.art.palette import (
    BLUE,
    CHESTNUT,
    CREAM,
    GOLD,
    INK,
    LEAF,
    OLD_OAK,
    RED,
    STRAW,
    TEAL,
    TERRACOTTA,
    Paint,
)
from procgen.art.shapes import Shape, box, moved, oval, rounded
from procgen.terrain.plans import Steps
from procgen.units import Point

_WASHES = ((CREAM, 0.0), (TERRACOTTA, 0.2), (CREAM, 0.45), (GOLD, 0.15))


def adobe_house(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    """Mud brick of the main paint, under a flat roof."""
    (width, depth), (row, column) = canvas.footprint, divmod(canvas.variant, 4)
    paint = paint.mixed(*_WASHES[(row + 2 * column) % 4])
    trim, plan = (TEAL, BLUE, RED, CHESTNUT)[row], (column + 2 * row) % 4
    half, (door, others), side = width / 2 - INSET, bays(canvas), (-1, 1)[(column + row // 2) % 2]
    eaves, back = 1.65, max(depth + 0.55, 3.1)
    yield from _adobe_block(canvas, rng, paint, box(-half, 0, half, eaves), back)
    for x in others:
        if len(others) < 4 or rng.random() < 0.8:
            window(canvas, rng, (x * 0.95, 0.82), trim if plan % 2 else None)
            yield
    front_door(canvas, rng, trim, door, paint.mixed(CREAM, 0.5), arched=plan < 2)
    if plan in (1, 2):
        awning(canvas, trim, (door - 0.56, 1.2), (door + 0.56, 1.2), 0.3)
    if plan or depth > 3:  # a room on the roof
        span = max(0.62, half * (0.42, 0.5, 0.6, 0.45)[plan])
        x, y = side * (half - span), max(eaves + 0.45, back - 0.7 - depth * 0.2)
        canvas.shade(box(x - span + 0.1, y - 0.12, min(x + span + 0.35, half), back), -0.8)
        yield from _adobe_block(canvas, rng, paint, box(x - span, y, x + span, y + 1.1), back + 0.9)
        count = max(1, int(span * 1.7))
        for index in range(count):
            spot = x + (index - (count - 1) / 2) * 0.85
            canvas.fill(arch(spot, y + 0.2, 0.19, y + 0.68), paint(1.2))
            canvas.fill(arch(spot, y + 0.23, 0.14, y + 0.63), trim(-2.6))
        if plan == 3:
            _dome(canvas, trim.mixed(CREAM, 0.25), (x, (y + back) / 2 + 0.85), min(span - 0.2, 0.8))
    _roof_terrace(canvas, rng, trim, -side, (half, eaves, back), shaded=plan == 0 or depth > 4)
    _jar(canvas, TERRACOTTA, (side * (half - 0.2), -0.02), 0.9)
    crown(canvas, rng, LEAF, [(side * (half - 0.2), 0.42, 0.19, 0)], 0.08)
    cast_building(canvas)


def _roof_terrace(
    canvas: Canvas,
    rng: Random,
    trim: Paint,
    side: int,
    roof: tuple[float, float, float],
    shaded: bool,
) -> None:
    """A chimney pot, and a mat on one side of the roof, which may be under a shade of reeds."""
    half, eaves, back = roof
    x, y = side * (half - 0.5), back - 0.6
    canvas.shade(oval(x + 0.12, y, 0.28, 0.13), -0.8)
    _jar(canvas, TERRACOTTA, (x, y), 1.3)
    reach = min(half * 0.3, 0.9)
    x, y = side * (half - reach - 0.95) if shaded else side * half * 0.45, eaves + 0.28
    canvas.fill(box(x - reach - 0.06, y + 0.02, x + reach + 0.06, y + 0.44), CREAM(-0.3))
    with canvas.inside(box(x - reach, y, x + reach, y + 0.46), trim(-0.4)):
        for level in (0.09, 0.37):
            canvas.stroke([(x - reach, y + level), (x + reach, y + level)], GOLD(0.2), 0.04)
    if shaded:
        reach, top = reach + 0.2, y + 0.8
        canvas.shade(box(x - reach + 0.15, y + 0.14, x + reach + 0.2, top + 0.3), -0.9)
        for u in (-reach, reach):
            beam(canvas, OLD_OAK, (x + u * 0.92, y), (x + u * 0.92, top), 0.07, 0.5)
        beam(canvas, OLD_OAK, (x - reach - 0.08, top), (x + reach + 0.08, top), 0.08, 0.5)
        for step in range(round(reach / 0.04) + 1):
            u, shift = x - reach + step * 0.08, rng.uniform(-0.04, 0.04)
            beam(
                canvas, STRAW, (u, top + shift), (u, top + 0.6 + shift), 0.06, rng.uniform(-0.8, 0)
            )


def _dome(canvas: Canvas, paint: Paint, foot: Point, radius: float) -> None:
    x, y = foot
    dome = [*oval(x, y, radius, radius * 0.4, 180, 360), *oval(x, y, radius, radius * 1.15, 0, 180)]
    canvas.fill(moved(dome, 0.02, -0.03), paint(-2.6))
    with canvas.inside(dome, paint(-1.2)):
        for shift, size, tone in ((0.2, 0.92, -0.2), (0.38, 0.42, 0.8)):
            canvas.fill(
                oval(x - radius * shift, y + radius * (0.24 + shift), radius * size, radius * size),
                paint(tone),
            )
    bead(canvas, GOLD, (x, y + radius * 1.15 + 0.04), 0.07)


def _adobe_block(
    canvas: Canvas, rng: Random, paint: Paint, front: Shape, back: float
) -> Steps[None]:
    """A wall, the ends of the beams in it, and the roof behind its parapet."""
    (left, bottom), _, (right, top), _ = front
    outline, coping = _soft_box(left, bottom, right, back), paint.mixed(CREAM, 0.45)(0.3)
    canvas.fill(_soft_box(left - 0.02, bottom - 0.02, right + 0.02, back + 0.02), paint(-2.2))
    with canvas.inside(outline, coping):
        plaster(canvas, rng, paint, (left, bottom, right, top - 0.1), -0.1)
        canvas.fill(box(left, top - 0.1, right, top + 0.1), coping)
        canvas.shade(box(left, top - 0.16, right, top - 0.1), -0.7)
        canvas.shade(box(left, bottom, right, bottom + 0.14), -0.5)
        canvas.shade(box(right - 0.1, bottom, right, top - 0.1), -0.6)
        x, y = rng.uniform(left + 0.1, right - 0.6), bottom + 0.16
        for u, v in ((0, 0), (0.24, 0), (0.12, 0.11)):  # where the daub has fallen off
            canvas.fill(box(x + u, y + v, x + u + 0.21, y + v + 0.085), paint(-1.1))
    with canvas.inside(_soft_box(left + 0.17, top + 0.08, right - 0.17, back - 0.15), paint(0)):
        tiles = paint.mixed(TERRACOTTA, 0.4)
        canvas.fill(box(left, top, right, back), tiles(-0.75))
        for row in range(math.ceil((back - top) / 0.3)):
            for column in range(math.ceil((right - left) / 0.36) + 1):
                x, y = left + (column - row % 2 / 2) * 0.36, top + row * 0.3
                canvas.fill(box(x, y, x + 0.335, y + 0.275), tiles(rng.uniform(-0.35, 0.05)))
            yield
        canvas.fill(box(left, back - 0.38, right, back), paint(-1.1))
        canvas.shade(box(left, back - 0.48, right, back - 0.38), -0.6)
        canvas.shade(box(left, top, left + 0.3, back - 0.38), -0.7)
    count = round((right - left) / 0.5)
    for index in range(count):
        x, y = left + (right - left) * (index + 0.5) / count, top - 0.25
        canvas.shade(moved([(-0.05, 0), (0.06, 0.03), (0.15, -0.14), (0.05, -0.17)], x, y), -0.9)
        bead(canvas, OLD_OAK, (x, y), 0.065)


def _soft_box(left: float, bottom: float, right: float, top: float) -> Shape:
    """A rectangle whose upper corners are rounded alike, whatever its size."""
    corners = (
        *oval(right - 0.14, top - 0.14, 0.14, 0.14, 0, 90),
        *oval(left + 0.14, top - 0.14, 0.14, 0.14, 90, 180),
    )
    return [(left, bottom), (right, bottom), *corners]


def _jar(canvas: Canvas, paint: Paint, foot: Point, size: float) -> None:
    side = [(0.12, -0.04), (0.26, 0.18), (0.1, 0.34), (0.13, 0.42)]
    body = moved(rounded([*side, *((-x, y) for x, y in side[::-1])]), *foot, size)
    canvas.fill(moved(body, 0.015, -0.015), paint(-2.2))
    with canvas.inside(body, paint(-1)):
        canvas.fill(moved(body, -0.08, 0.03), paint(0.3))
    for radius, color in ((0.14, paint(1)), (0.09, INK(0))):
        canvas.fill(moved(oval(0, 0.4, radius, radius / 2), *foot, size), color)
