"""Things for indoors, which fit their footprint. Each painter takes a canvas, dice and a paint."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead
from procgen.art.materials import beam, block, boards, post
from procgen.art.palette import BLUE, CREAM, GOLD, MOSS, OLD_OAK, PINEWOOD, RED, STEEL, TEAL, Paint
from procgen.art.shapes import Shape, box, moved, oval, rounded


def rug(canvas: Canvas, rng: Random, paint: Paint) -> None:
    width, depth = canvas.footprint
    half, other = width / 2 - 0.13, (BLUE, TEAL)[canvas.variant]
    for step in range(round((depth - 0.24) / 0.07) + 1):
        y = 0.12 + step * 0.07
        canvas.stroke([(-half - 0.08, y), (half + 0.08, y)], CREAM(-0.3), 0.035)
    for inset, color in (
        (0, paint(-1)),
        (0.05, GOLD(-0.2)),
        (0.08, other(-0.6)),
        (0.16, CREAM(-0.4)),
        (0.185, paint(0)),
    ):
        inset *= 0.6 if min(width, depth) == 1 else 1.3
        canvas.fill(box(inset - half, 0.09 + inset, half - inset, depth - 0.09 - inset), color)
    size = min(width, depth) * 0.27
    count = max(width, depth) // min(width, depth)
    for index in range(count):
        shift = (index - (count - 1) / 2) * size * 2.9
        x, y = (shift, depth / 2) if width > depth else (0, depth / 2 + shift)
        for share, color in (
            (1, CREAM(-0.4)),
            (0.88, other(-0.6)),
            (0.55, GOLD(0)),
            (0.4, paint(-0.8)),
            (0.14, CREAM(0)),
        ):
            canvas.fill(_diamond(x, y, size * share), color)
    for x in (0.46 - half, half - 0.46) if min(width, depth) > 1 else ():
        for y in (0.54, depth - 0.54):
            canvas.fill(_diamond(x, y, 0.11), GOLD(0))


def _diamond(x: float, y: float, radius: float) -> Shape:
    return moved([(1, 0), (0, 1), (-1, 0), (0, -1)], x, y, radius)


def bed(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """With its head to the north, and a blanket of the main paint."""
    width, depth = canvas.footprint
    half, head = width / 2 - 0.09, depth - 0.02
    boards(canvas, rng, PINEWOOD, (-half, head - 0.1, half, head + 0.36), 0.2, -0.5)
    beam(canvas, PINEWOOD, (-half, head + 0.36), (half, head + 0.36), 0.09, 0.3)
    for x in (-half, half):
        post(canvas, PINEWOOD, (x, head - 0.14), 0.12, 0.6)
    canvas.fill(rounded(box(-half, 0.2, half, head + 0.08), 0.04), CREAM(-0.7))
    for column in range(width):
        x = (column + 0.5) * 2 * half / width - half
        pillow = rounded(box(x - 0.31, head - 0.29, x + 0.31, head + 0.08), 0.16)
        with canvas.inside(pillow, CREAM(-1.1)):
            canvas.fill(moved(pillow, -0.025, 0.045), CREAM(0.4))
    fold = head - 0.38
    with canvas.inside(rounded(box(-half - 0.03, 0.16, half + 0.03, fold), 0.04), paint(0)):
        for step in range(1, depth * 4):
            canvas.stroke([(-width, step * 0.27), (width, step * 0.27)], paint(0.6), 0.05)
        for step in range(-width * 2, width * 2 + 1):
            canvas.stroke([(step * 0.27, 0), (step * 0.27, depth)], paint(0.6), 0.05)
        canvas.shade(box(half - 0.09, 0, width, depth), -0.8)
        canvas.shade(box(-width, fold - 0.21, width, fold), -0.8)
        canvas.fill(box(-width, fold - 0.16, width, fold), CREAM(0.2))
    block(canvas, PINEWOOD, (-half, 0.12, half, 0.34), 0.06, 0.3)
    for x in (-half, half):
        post(canvas, PINEWOOD, (x, 0.08), 0.12, 0.4)
    canvas.cast(box(-half, 0, half + 0.2, head))


def table(canvas: Canvas, rng: Random, paint: Paint) -> None:
    width, depth = canvas.footprint
    half, edge, back = width / 2 - 0.06, 0.46, depth + 0.14
    for x in (0.1 - half, half - 0.1):
        beam(canvas, paint, (x, 0.08), (x, edge), 0.11, -0.9)
    block(canvas, paint, (-half, edge - 0.1, half, edge), back - edge)
    for step in range(1, count := round((back - edge) / 0.2)):
        y = edge + (back - edge) * step / count
        canvas.stroke([(-half, y), (half, y)], paint(-0.5), 0.016)
    for column in range(width):
        x, y = column + 0.42 - width / 2, rng.uniform(edge + 0.25, back - 0.28)
        canvas.shade(oval(x + 0.02, y - 0.025, 0.19, 0.13), -0.8)
        canvas.fill(oval(x, y, 0.18, 0.125), CREAM(0.2))
        canvas.fill(oval(x, y, 0.12, 0.08), CREAM(-0.6))
        for shift in (-0.04, 0.05):
            bead(canvas, (RED, GOLD)[(column + canvas.variant) % 2], (x + shift, y + 0.03), 0.058)
        post(canvas, STEEL, (x + 0.32, y + 0.06), 0.12, 0.13)
        canvas.fill(oval(x + 0.32, y + 0.19, 0.042, 0.024), OLD_OAK(-1))
    canvas.cast(box(-half + 0.04, 0.04, half + 0.14, depth - 0.15))


def bookshelf(canvas: Canvas, rng: Random, paint: Paint) -> None:
    width, depth = canvas.footprint
    half, base = width / 2 - 0.03, depth - 0.6  # it stands against the north side of its ground
    block(canvas, paint, (-half, base, half, base + 1.36), 0.24, 0.3)
    for shelf in range(3):
        x, y = 0.08 - half, base + 0.12 + shelf * 0.41
        canvas.fill(box(x, y, half - 0.08, y + 0.34), paint(-3.2))
        while (end := x + rng.uniform(0.06, 0.11)) < half - 0.08:
            if rng.random() < 0.88:
                cover, top = (
                    rng.choice((RED, BLUE, TEAL, MOSS, GOLD, CREAM)),
                    y + rng.uniform(0.2, 0.3),
                )
                canvas.fill(box(x + 0.01, y, end - 0.008, top), cover(rng.uniform(-1, -0.2)))
                canvas.fill(box(x + 0.01, top - 0.07, end - 0.008, top - 0.055), GOLD(0.8))
            x = end
        canvas.stroke([(0.08 - half, y - 0.012), (half - 0.08, y - 0.012)], paint(0.8), 0.025)
    canvas.cast(box(-half, base - 0.08, half + 0.2, depth - 0.1))
