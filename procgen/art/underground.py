"""The ways below, and what is found there. Each painter takes a canvas, dice and the main paint."""

from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, limb
from procgen.art.materials import beam, block, cobble, post
from procgen.art.palette import BARK, CREAM, EARTH, GOLD, GRANITE, INK, IRON, OLD_OAK, STEEL, Paint
from procgen.art.props import flame
from procgen.art.shapes import Shape, box, curve, leaf, moved, oval, rounded, toward
from procgen.art.stones import chunk, moss
from procgen.units import Point

_SILL = -0.5  # an entrance opens on the south edge of its tile


def cave_mouth(canvas: Canvas, rng: Random, paint: Paint) -> None:
    _outcrop(canvas, rng, paint)
    side = [(0.46, _SILL - 0.04), (0.5, 0), (0.36, 0.52), (0.1, 0.74)]
    mouth = [*side, *((-x + rng.uniform(-0.05, 0.05), y) for x, y in side[::-1])]
    canvas.stroke(moved(mouth, -0.01, 0.02), paint(0.9), 0.02, 0.1, 0.14, 0.1)
    _tunnel(canvas, paint, mouth)
    for x, length in ((-0.2, 0.2), (0.02, 0.3), (0.2, 0.17)):
        top = 0.76 - abs(x) * 0.6
        canvas.fill([(x - 0.07, top), (x + 0.07, top), (x, top - length)], paint(-0.9))
    _rubble(canvas, rng, paint)
    moss(canvas, rng, (rng.uniform(-0.4, -0.1), 0.9), 0.17)


def mine_entrance(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Timbers of the main paint, and a track."""
    _outcrop(canvas, rng, GRANITE)
    _tunnel(canvas, GRANITE, box(-0.46, _SILL, 0.46, 0.7))
    for y, reach, tone in (
        (-0.14, 0.2, -4),
        (-0.28, 0.26, -2.4),
        (-0.43, 0.31, -0.8),
        (-0.6, 0.34, 0.4),
    ):
        canvas.stroke([(-reach, y), (reach, y)], OLD_OAK(tone), 0.07)
    for side in (-1, 1):
        canvas.stroke([(side * 0.22, -0.68), (side * 0.12, -0.1)], STEEL(-1.6), 0.05, 0.04, 0)
        beam(canvas, paint, (side * 0.45, 0.36), (side * 0.2, 0.68), 0.09, -0.8)
        beam(canvas, paint, (side * 0.52, _SILL - 0.02), (side * 0.47, 0.72), 0.17, -0.2)
    block(canvas, paint, (-0.68, 0.64, 0.68, 0.82), 0.08, 0.6)
    for side in (-1, 1):
        bead(canvas, IRON, (side * 0.47, 0.73), 0.03)
    _rubble(canvas, rng, GRANITE)
    canvas.stroke([(0.64, 0.64), (0.64, 0.5)], IRON(-1), 0.025)
    canvas.fill(box(0.56, 0.28, 0.72, 0.52), IRON(-1))
    canvas.fill(box(0.585, 0.31, 0.695, 0.47), GOLD(1.4))


def _outcrop(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """The rock around an entrance, so that it suits a cliff of any color, or open ground."""
    canvas.depth = 0.5  # whoever is on its tile is in front of it
    rocks = (-0.36, 0.42, 0.74, 0.68), (0.38, 0.4, 0.74, 0.66), (0, 0.6, 0.8, 0.6)
    for x, y, width, height in (*rocks, (-0.58, -0.36, 0.62, 1.06), (0.58, -0.36, 0.62, 1)):
        chunk(canvas, rng, paint, (x, y), width, height, cracked=height > 0.9)
    canvas.cast(oval(0.16, -0.3, 0.95, 0.34))


def _tunnel(canvas: Canvas, paint: Paint, mouth: Shape) -> None:
    with canvas.inside(mouth, paint(-4.5)):
        canvas.fill(moved(rounded(mouth), 0.02, -0.02, 0.88), INK(-2.6))
        for y, tone in ((-0.14, -5), (-0.26, -3.2), (-0.38, -1.6)):
            canvas.fill(oval(0, y - 0.4, 0.6, 0.4), EARTH(tone))


def _rubble(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for x, size in ((-0.72, 0.34), (0.74, 0.28)):
        chunk(canvas, rng, paint, (x, _SILL - 0.04), size, size * 0.8)


def stairs_down(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """Steps that go down toward the north, within a kerb."""
    canvas.fill(box(-0.5, -0.48, 0.5, 0.5), paint(-2.2))
    with canvas.inside(box(-0.34, -0.48, 0.34, 0.33), INK(-2.6)):
        for step in range(4, -1, -1):
            y, half, tone = (
                -0.48 + step * (0.19 - step * 0.012),
                0.34 - step * 0.018,
                0.6 - step * 1.15,
            )
            top = y + 0.175 - step * 0.024
            canvas.fill(box(-half, y, half, top), paint(tone - 0.3))
            canvas.fill(box(-half, top - 0.035, half, top), paint(tone + 0.7))
        canvas.shade([(-0.34, -0.48), (-0.3, -0.48), (-0.1, 0.33), (-0.34, 0.33)])
    for index in range(3):
        start = index * 0.27 - 0.48
        for x in (-0.5, 0.33):
            cobble(canvas, paint, (x, start, x + 0.17, start + 0.27), rng.uniform(0.2, 0.8), 0.1)
        start = index / 3 - 0.5
        cobble(canvas, paint, (start, 0.33, start + 1 / 3, 0.5), rng.uniform(0.2, 0.8), 0.1)


def ladder(canvas: Canvas, rng: Random, paint: Paint) -> None:
    """It climbs toward daylight."""
    canvas.depth = 0.5
    for step in range(6):
        y = 0.12 + step * 0.25
        beam(
            canvas, paint, (-0.24, y + rng.uniform(-0.012, 0.012)), (0.24, y), 0.07, step / 5 - 0.6
        )
    for side in (-1, 1):
        limb(
            canvas,
            paint,
            [(side * 0.25, -0.1), (side * 0.23, 0.75), (side * 0.21, 1.58)],
            0.1,
            tone=0.4,
        )
        canvas.cast(oval(side * 0.25 + 0.08, -0.06, 0.15, 0.09))
    canvas.glow((0, 1.15), 0.95, CREAM(1), 0.6)


def torch(canvas: Canvas, rng: Random, paint: Paint) -> None:
    post(canvas, BARK, (0, -0.1), 0.09, 0.72)
    flame(canvas, paint, (0, 0.74), rng.uniform(0.44, 0.52))
    with canvas.inside([(-0.05, 0.56), (0.05, 0.56), (0.15, 0.78), (-0.15, 0.78)], IRON(-1)):
        canvas.fill([(-0.05, 0.56), (0, 0.56), (-0.03, 0.78), (-0.12, 0.78)], IRON(0.8))
    canvas.glow((0, 0.92), 0.8, paint.mixed(GOLD, 0.6)(1), 0.85)


def bones(canvas: Canvas, rng: Random, paint: Paint) -> None:
    for angle in (rng.uniform(10, 35), rng.uniform(130, 165)):
        _bone(canvas, paint, (rng.uniform(-0.08, 0.08), rng.uniform(-0.04, 0)), angle)
    if canvas.variant == 1:  # ribs
        canvas.stroke([(-0.26, 0), (0.24, 0.03)], paint(-0.7), 0.06)
        for step in range(4):
            x, height = step * 0.12 - 0.2, 0.27 - step * 0.035
            limb(
                canvas,
                paint,
                curve((x, 0.02), (x - 0.1, height), (x + 0.05, height + 0.06)),
                0.06,
                0.03,
                tone=0.2,
            )
        return
    x, y = (-0.04, 0, 0.06)[canvas.variant], 0.14
    canvas.fill(rounded(box(x - 0.09, y - 0.19, x + 0.09, y), 0.14), paint(-0.5))
    with canvas.inside(oval(x, y + 0.02, 0.16, 0.145), paint(-0.9)):
        canvas.fill(oval(x - 0.03, y + 0.04, 0.145, 0.135), paint(0.3))
    for side in (-1, 1):
        canvas.fill(oval(x + side * 0.062, y - 0.01, 0.042, 0.046), INK(0))
        canvas.stroke([(x + side * 0.03, y - 0.13), (x + side * 0.03, y - 0.19)], INK(1), 0.014)
    canvas.fill(leaf((x, y - 0.1), 90, 0.06, 0.04), INK(0))


def _bone(canvas: Canvas, paint: Paint, middle: Point, angle: float) -> None:
    ends = [toward(middle, angle, length) for length in (-0.24, 0.24)]
    limb(canvas, paint, ends, 0.065, tone=0.2)
    for end in ends:
        for side in (-0.03, 0.03):
            canvas.fill(oval(*toward(end, angle + 90, side), 0.042, 0.042), paint(side * 12 - 0.1))
