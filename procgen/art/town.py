"""What a village has beside its houses. Each painter takes a canvas, dice and the main paint."""

import math
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.facades import arch, awning, bays, front_door, stonework, window
from procgen.art.farm import barrel, lettering
from procgen.art.foliage import bead
from procgen.art.houses import INSET, STONE, TIMBERED, Style, cast_building, dwelling
from procgen.art.materials import beam, block, boards, masonry, post
from procgen.art.palette import (
    BARK,
    BLUE,
    CABBAGE,
    CHESTNUT,
    CREAM,
    FIELDSTONE,
    FLAME,
    GOLD,
    INK,
    IRON,
    LIMESTONE,
    OLD_OAK,
    ORANGE,
    PINEWOOD,
    RED,
    STEEL,
    TEAL,
    TERRACOTTA,
    TIMBER,
    Paint,
)
from procgen.art.props import flame
from procgen.art.roofs import Slope, shingles
from procgen.art.shapes import between, box, curve, moved, oval, rounded, toward
from procgen.terrain.plans import Steps
from procgen.units import Point

_ANVIL = (
    (-0.17, 0), (0.2, 0), (0.08, 0.1), (0.1, 0.18), (0.27, 0.22), (0.27, 0.33), (-0.38, 0.33),
    (-0.22, 0.22), (-0.07, 0.18), (-0.05, 0.1),
)  # fmt: skip


def inn(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, paint, Style(STONE, TIMBERED, shingles), storeys=2, lit=True)
    half = canvas.footprint[0] / 2 - INSET
    x, y = _hanging_sign(canvas, (half, 2.1), TEAL(-1.6))
    canvas.stroke(oval(x + 0.1, y - 0.04, 0.08, 0.075, -90, 90), GOLD(0), 0.04)
    with canvas.inside(box(x - 0.15, y - 0.18, x + 0.1, y + 0.1), GOLD(-0.3)):
        canvas.fill(box(x - 0.12, y - 0.18, x - 0.04, y + 0.1), GOLD(1.2))
    for shift in (-0.11, -0.025, 0.06):
        canvas.fill(oval(x + shift, y + 0.11, 0.065, 0.06), CREAM(0.5))
    with canvas.shifted(0.3 - half, 0.12):
        barrel(canvas, rng, PINEWOOD)


def smithy(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, paint, Style(STONE, STONE, shingles), 1, stack=0.7, blind=True)
    half, (door, _) = canvas.footprint[0] / 2 - INSET, bays(canvas)
    right = door - 0.55
    left = max(0.2 - half, right - 1.9)
    x, reach = (left + right) / 2, (right - left) / 2
    canvas.fill(arch(x, 0, reach + 0.09, 1.3), FIELDSTONE(-2.2))
    canvas.fill(arch(x, 0, reach + 0.07, 1.28), TERRACOTTA(-0.7))
    with canvas.inside(arch(x, 0, reach, 1.2), INK(-0.6)):
        for size, share in ((1.5, 0.14), (1.1, 0.3), (0.7, 0.5)):
            canvas.fill(
                oval(x, 0.5, size * 0.6, size * 0.45), INK.mixed(FLAME.mixed(RED, 0.4), share)(0)
            )
        for shift, height in ((-0.15, 0.3), (0.16, 0.34), (0, 0.5)):
            flame(canvas, FLAME, (x + shift, 0.4), height)
        masonry(canvas, rng, TERRACOTTA, (left, 0, right, 0.42), 0.14, -1.6)
    x -= reach * 0.55
    post(canvas, BARK, (x, -0.04), 0.36, 0.16)
    with canvas.inside(moved(_ANVIL, x, 0.12), IRON(-0.2)):
        canvas.fill(box(x - 0.4, 0.39, x + 0.3, 0.46), STEEL(-0.4))
    x, y = _hanging_sign(canvas, (half, 1.36), TIMBER(0.2))
    canvas.fill(moved(_ANVIL, x + 0.035, y - 0.12, 0.7), INK(0.5))


def _hanging_sign(canvas: Canvas, wall: Point, color: tuple[int, int, int]) -> Point:
    """Paint a board on an iron bracket that reaches east from a wall. Gives its middle."""
    x, y = wall
    canvas.stroke([(x, y), (x + 0.9, y)], IRON(-0.6), 0.06)
    canvas.stroke(curve((x, y - 0.36), (x + 0.04, y - 0.06), (x + 0.3, y)), IRON(-0.6), 0.04)
    bead(canvas, IRON, (x + 0.9, y), 0.05)
    for hook in (0.38, 0.74):
        canvas.stroke([(x + hook, y), (x + hook, y - 0.16)], IRON(0), 0.03)
    canvas.fill(rounded(box(x + 0.22, y - 0.72, x + 0.9, y - 0.12), 0.1), OLD_OAK(0.6))
    canvas.fill(rounded(box(x + 0.27, y - 0.67, x + 0.85, y - 0.17), 0.08), color)
    return x + 0.56, y - 0.42


def tower(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    """A square keep with battlements."""
    (width, depth), (door, others) = canvas.footprint, bays(canvas)
    half, top, back = width / 2 - 0.14, 3.5, max(depth + 2.1, 4.7)
    with canvas.inside(
        [(-half - 0.1, 0), (half + 0.1, 0), (half, 0.7), (half, top), (-half, top), (-half, 0.7)],
        paint(0),
    ):
        stonework(canvas, rng, paint, (-half - 0.1, 0, half + 0.1, top))
        canvas.shade(box(half - 0.22, 0, width, top), -0.7)
        canvas.shade(box(-width, top - 0.55, width, top))
    yield
    for x in others:
        canvas.fill(arch(x * 0.8, 1.75, 0.14, 2.45), paint(1))
        canvas.fill(arch(x * 0.8, 1.8, 0.075, 2.38), INK(-0.3))
    flag = (RED, BLUE)[canvas.variant % 2]
    banner = moved([(-0.28, 0), (0, 0.2), (0.28, 0), (0.28, 1.35), (-0.28, 1.35)], door, 1.6)
    canvas.shade(moved(banner, 0.07, -0.07))
    canvas.fill(banner, flag(-0.3))
    canvas.fill(moved([(0.16, 0), (0, 0.24), (-0.16, 0), (0, -0.24)], door, 2.35), GOLD(0.3))
    front_door(canvas, rng, CHESTNUT, door, LIMESTONE, arched=True)
    yield
    half += 0.14
    canvas.fill(box(-half, top, half, back), paint(0.7))
    with canvas.inside(box(0.24 - half, top + 0.2, half - 0.24, back - 0.2), paint(0)):
        boards(canvas, rng, PINEWOOD, (-half, top, half, back), 0.24, -0.5)
        masonry(canvas, rng, paint, (-half, back - 0.48, half, back - 0.2), 0.14, -1.2)
        canvas.shade(box(-half, top, 0.45 - half, back - 0.48), -0.8)
    masonry(canvas, rng, paint, (-half, top - 0.36, half, top), 0.18)
    columns, rows = round(2 * half / 0.7), max(2, round((back - top) / 0.6))
    for row in range(rows, -1, -1):
        for column in range(columns + 1) if row in (0, rows) else (0, columns):
            x, y = (
                column * (2 * half - 0.36) / columns - half,
                top + row * (back - top - 0.22) / rows,
            )
            block(canvas, paint, (x, y, x + 0.36, y + 0.24), 0.2, 0.3)
    cast_building(canvas)


def windmill(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    """A plastered tower on a stone base, under a cap."""
    (width, depth), (door, others) = canvas.footprint, bays(canvas)
    half, base, top = width / 2 - INSET, 1.45, depth + 1.2
    low, high = half * 0.86, min(half * 0.56, 1.2)
    with canvas.inside(box(-half, 0, half, base), FIELDSTONE(0)):
        stonework(canvas, rng, FIELDSTONE, (-half, 0, half, base))
        canvas.shade(box(-half, base - 0.22, half, base))
    for x in others:
        window(canvas, rng, (x * 0.9, 0.8))
    front_door(canvas, rng, CHESTNUT, door, LIMESTONE, arched=True)
    yield
    deck = -half - 0.08, base, half + 0.08, max(depth + 0.1, base + 0.9)
    boards(canvas, rng, PINEWOOD, deck, 0.22, 0.1)
    beam(canvas, OLD_OAK, (deck[0], base), (deck[2], base), 0.12, 0.6)
    canvas.shade(box(0, base + 0.3, deck[2], deck[3]), -0.8)
    foot = base + 0.25 + low * 0.3
    body = [*oval(0, foot, low, low * 0.3, 180, 360), (high, top), (-high, top)]
    canvas.fill(moved(body, 0.015, -0.02), paint(-2.4))
    with canvas.inside(body, paint(-1.3)):
        for start, end, tone in ((-1, 0.7, -0.7), (-1, 0.3, -0.2), (-0.8, -0.15, 0.3)):
            canvas.fill(
                [(start * low, base), (end * low, base), (end * high, top), (start * high, top)],
                paint(tone),
            )
        canvas.stroke(oval(0, foot + 0.08, low, low * 0.3, 180, 360), OLD_OAK(0), 0.14)
        canvas.shade(oval(0, top - 0.15, high * 1.3, high * 0.45))
    window(canvas, rng, (0, base + 0.9))
    reach = high + 0.16
    cap = [
        *oval(0, top, reach, reach * 0.28, 180, 360),
        *curve((reach, top), (reach * 0.7, top + 0.8), (0, top + 1.25)),
        *curve((0, top + 1.25), (-reach * 0.7, top + 0.8), (-reach, top)),
    ]
    with canvas.inside(cap, TERRACOTTA(-1)):
        yield from shingles(
            canvas,
            rng,
            TERRACOTTA,
            Slope((-reach, top - 0.4), (0.8, 0), (0, 0.8), reach * 2.5, 2.1),
            0.2,
        )
        canvas.shade(
            [
                (0, top + 1.3),
                (reach * 0.45, top + 0.4),
                (reach * 0.45, top - 1),
                (reach + 1, top - 1),
                (reach, top + 1.3),
            ],
            -0.9,
        )
    hub, length = (0, top + 0.12), min(1.5 + width * 0.3, 2.6)
    for arm in range(4):
        _sail(canvas, hub, 90 * arm + (38, 22, 54)[canvas.variant % 3], length)
    bead(canvas, IRON, hub, 0.16)
    cast_building(canvas)


def _sail(canvas: Canvas, hub: Point, angle: float, length: float) -> None:
    root, tip = toward(hub, angle, 0.5), toward(hub, angle, length)
    edge = [toward(point, angle - 90, 0.55) for point in (tip, root)]
    canvas.shade(moved([root, tip, *edge], 0.1, -0.14), -0.7)
    canvas.fill([root, tip, *edge], CREAM(0.25 * math.sin(math.radians(angle)) - 0.1))
    for share in (0.5, 1):
        canvas.stroke(
            [between(root, edge[1], share), between(tip, edge[0], share)], PINEWOOD(-0.4), 0.04
        )
    for step in range(7):
        bar = [between(root, tip, step / 6), between(edge[1], edge[0], step / 6)]
        canvas.stroke(bar, PINEWOOD(-0.4), 0.035)
    beam(canvas, OLD_OAK, hub, toward(hub, angle, length + 0.08), 0.1, 0.5)


def market_stall(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Under an awning that is striped with the main paint."""
    width, depth = canvas.footprint
    half, hem = width / 2 - 0.12, 1.62
    canvas.fill(box(-half, 0.6, half, hem), OLD_OAK(-2))
    boards(canvas, rng, OLD_OAK, (-half, 0.6, half, hem), 0.25, -1)
    boards(canvas, rng, PINEWOOD, (-half, 0.06, half, 0.5), 0.2, -0.6)
    block(canvas, TIMBER, (-half - 0.04, 0.46, half + 0.04, 0.53), 0.46)
    count = round(2 * half / 0.66)
    for index in range(count):
        x = (index + 0.5) * (2 * half - 0.16) / count - half + 0.08
        goods = (RED, CABBAGE, ORANGE, GOLD, BLUE.mixed(RED, 0.4))[(index + 2 * canvas.variant) % 5]
        canvas.fill(box(x - 0.27, 0.6, x + 0.27, 0.98), OLD_OAK(-1))
        for y, across in ((0.95, (-1, 0, 1)), (0.85, (-0.5, 0.5)), (0.75, (-1, 0, 1))):
            for step in across:
                bead(canvas, goods, (x + step * 0.165, y + rng.uniform(-0.01, 0.01)), 0.088)
        block(canvas, PINEWOOD, (x - 0.28, 0.57, x + 0.28, 0.69), 0.02, 0.4)
    for x in (-half, half):
        beam(canvas, OLD_OAK, (x, 0.02), (x, hem), 0.11, 0.7)
    awning(canvas, paint, (-half - 0.14, hem), (half + 0.14, hem), max(depth - 1.1, 0.6))
    canvas.cast(box(-half, -0.08, half + 0.45, depth - 0.2))


def lamp_post(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Of the main paint, and lit."""
    post(canvas, FIELDSTONE, (0, -0.1), 0.3, 0.12)
    for bottom, top, width in ((0, 1.3, 0.075), (0, 0.3, 0.13), (1.08, 1.13, 0.14)):
        beam(canvas, paint, (0, bottom), (0, top), width)
    glass = [(-0.1, 1.3), (0.1, 1.3), (0.17, 1.66), (-0.17, 1.66)]
    with canvas.inside(glass, GOLD(0.4)):
        canvas.fill(oval(0, 1.47, 0.08, 0.13), CREAM(1))
    for start, end in ((glass[0], glass[3]), (glass[1], glass[2]), (glass[0], glass[1])):
        canvas.stroke([start, end], paint(-0.5), 0.035)
    with canvas.inside([(-0.23, 1.64), (0.23, 1.64), (0.05, 1.83), (-0.05, 1.83)], paint(-0.6)):
        canvas.fill([(-0.23, 1.66), (0.02, 1.66), (0, 1.9), (-0.1, 1.9)], paint(1))
    bead(canvas, paint, (0, 1.86), 0.045)
    canvas.glow((0, 1.47), 0.75, GOLD(1.5), 0.8)


def signpost(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Fingers that point each way."""
    post(canvas, BARK, (0, -0.12), 0.14, 1.5)
    for index in range(2 + canvas.variant % 2):
        way, y, tilt = (
            (-1) ** (index + canvas.variant // 2),
            1.17 - index * 0.29,
            rng.uniform(-0.09, 0.09),
        )
        outline = (-0.2, -0.11), (0.42, -0.11), (0.57, 0), (0.42, 0.11), (-0.2, 0.11), (-0.15, 0)
        finger = [(way * u, y + v + u * tilt) for u, v in outline]
        canvas.fill(moved(finger, 0.012, -0.035), paint(-1.7))
        canvas.fill(finger, paint(0.5 - index * 0.3))
        lettering(canvas, rng, paint, (way * 0.15 - 0.22, y + 0.15 * tilt), 0.44)
