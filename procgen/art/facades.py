"""The parts of a building's front: walls, doors, windows and chimneys."""

from collections.abc import Callable
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.foliage import bead, crown
from procgen.art.materials import Bounds, beam, block, boards, cobble, logs, masonry, plaster
from procgen.art.palette import (
    CREAM,
    FIELDSTONE,
    GLASS,
    GOLD,
    INK,
    IRON,
    LEAF,
    OLD_OAK,
    PINEWOOD,
    PINK,
    RED,
    SNOW,
    Paint,
)
from procgen.art.shapes import Shape, between, box, moved, oval, rounded
from procgen.units import Point

Walling = Callable[[Canvas, Random, Paint, Bounds], None]


def bays(canvas: Canvas) -> tuple[float, list[float]]:
    """The x of the door, and of the middle of each other tile of the south wall."""
    width = canvas.footprint[0]
    middles = [column + 0.5 - width / 2 for column in range(width)]
    return middles.pop(canvas.footprint[0] // 2), middles


def half_timbering(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds) -> None:
    """Plaster between posts, which stand on the lines between tiles."""
    left, bottom, right, top = bounds
    plaster(canvas, rng, paint, bounds)
    width = canvas.footprint[0]
    posts = [x for column in range(width) if left + 0.3 < (x := column - width / 2) < right - 0.3]
    posts = [left + 0.06, *posts, right - 0.06]
    for x in posts:
        for side in (-1, 1):
            beam(canvas, OLD_OAK, (x, bottom + 0.42), (x + side * 0.3, bottom + 0.04), 0.07)
        beam(canvas, OLD_OAK, (x, bottom), (x, top), 0.11)
    beam(canvas, OLD_OAK, (left, bottom + 0.05), (right, bottom + 0.05), 0.11)


def stonework(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds) -> None:
    """Rubble, with dressed stones at the corners."""
    left, bottom, right, top = bounds
    masonry(canvas, rng, paint, bounds, tone=-0.2)
    for row in range(int((top - bottom) / 0.28) + 1):
        y, length = bottom + row * 0.28, 0.22 if row % 2 else 0.34
        for start in (left, right - length):
            canvas.fill(box(start, y, start + length, y + 0.28), paint(-1.4))
            cobble(canvas, paint.mixed(CREAM, 0.3), (start, y, start + length, y + 0.28), 0, 0.06)


def log_wall(canvas: Canvas, rng: Random, paint: Paint, bounds: Bounds) -> None:
    """Round logs."""
    logs(canvas, rng, paint, bounds)


def arch(x: float, bottom: float, half_width: float, top: float) -> Shape:
    """An opening with a round head."""
    head = oval(x, top - half_width * 0.8, half_width, half_width * 0.8, 0, 180)
    return [(x - half_width, bottom), (x + half_width, bottom), *head]


def front_door(
    canvas: Canvas, rng: Random, paint: Paint, x: float, frame: Paint, arched: bool
) -> None:
    """Paint a door over a step, on the south edge."""
    half, top = 0.31, 1.2

    def opening(margin: float) -> Shape:
        if arched:
            return arch(x, 0.04, half + margin, top + margin)
        return box(x - half - margin, 0.04, x + half + margin, top - 0.05 + margin)

    canvas.fill(opening(0.105), frame(-2))
    canvas.fill(opening(0.085), frame(0.5))
    with canvas.inside(opening(0), paint(-2.4)):
        boards(canvas, rng, paint, (x - half + 0.02, 0, x + half - 0.01, top), 0.15)
        for y in (0.32, 0.86):
            canvas.stroke([(x - half, y), (x + 0.1, y)], IRON(-1), 0.06, 0.03)
        canvas.shade(
            [
                (x - half, 0),
                (x - half + 0.06, 0),
                (x - half + 0.06, top - 0.2),
                (x + half, top - 0.16),
                (x + half, top),
                (x - half, top),
            ],
            -0.8,
        )
    bead(canvas, GOLD, (x + 0.19, 0.58), 0.04)
    block(canvas, FIELDSTONE, (x - 0.42, -0.08, x + 0.42, -0.01), 0.12, 0.3)


def window(
    canvas: Canvas,
    rng: Random,
    center: Point,
    shutters: Paint | None = None,
    flowers: bool = False,
    lit: bool = False,
) -> None:
    """Paint a window of four panes."""
    (x, y), half, tall = center, 0.19, 0.22
    glass = GOLD.mixed(CREAM, 0.25) if lit else GLASS
    if shutters:
        for left in (x - half - 0.205, x + half + 0.035):
            low, high = y - tall - 0.02, y + tall + 0.02
            canvas.fill(box(left - 0.015, low - 0.03, left + 0.185, high + 0.01), shutters(-2))
            boards(canvas, rng, shutters, (left, low, left + 0.17, high), 0.085)
    canvas.fill(
        box(x - half - 0.05, y - tall - 0.04, x + half + 0.05, y + tall + 0.05), OLD_OAK(-1)
    )
    with canvas.inside(box(x - half, y - tall, x + half, y + tall), glass(-0.4 if lit else -1.6)):
        canvas.fill(
            box(x - half + 0.04, y - tall, x + half, y + tall - 0.08), glass(0.6 if lit else -0.5)
        )
        canvas.stroke([(x - 0.2, y - 0.2), (x + 0.16, y + 0.14)], glass(1.2), 0.08)
        for bar in ([(x, y - tall), (x, y + tall)], [(x - half, y), (x + half, y)]):
            canvas.stroke(bar, OLD_OAK(0) if lit else CREAM(-0.3), 0.035)
    canvas.glaze((x - half, y + tall), (x + half, y - tall))
    sill = y - tall - 0.05
    canvas.shade(box(x - 0.25, sill - 0.1, x + 0.3, sill), -0.7)
    beam(canvas, PINEWOOD, (x - 0.28, sill), (x + 0.28, sill), 0.06, 0.3)
    if flowers:
        crown(canvas, rng, LEAF, [(x + u, sill + 0.03, 0.11, 0.2) for u in (-0.18, 0.18, 0)], 0.07)
        block(canvas, PINEWOOD, (x - 0.28, sill - 0.14, x + 0.28, sill - 0.03), 0.01)
        petals = rng.choice((RED, PINK, GOLD))
        for u in (-0.22, -0.11, 0, 0.11, 0.22):
            bead(canvas, petals, (x + u, sill + rng.uniform(0.02, 0.11)), 0.036)


def chimney(
    canvas: Canvas, rng: Random, paint: Paint, foot: Point, width: float = 0.44, snowy: bool = False
) -> None:
    """Paint a stack that rises from a roof, and its shadow there."""
    (x, y), half, height = foot, width / 2, 0.4 + width * 0.6
    stack = x - half, y, x + half, y + height
    canvas.shade(
        rounded(moved(box(x - half, y, x + half + 0.2, y + height * 0.8), 0.04, -0.07), 0.1), -0.8
    )
    canvas.fill(box(x - half - 0.02, y - 0.02, x + half + 0.02, y + height), paint(-2.4))
    masonry(canvas, rng, paint, stack, 0.16, -0.3)
    canvas.shade(box(x + half * 0.55, y, x + half, y + height), -0.7)
    cap = x - half - 0.04, y + height - 0.08, x + half + 0.04, y + height
    block(canvas, SNOW if snowy else paint, cap, width * 0.6)
    flue = box(x - half + 0.07, y + height + 0.07, x + half - 0.07, y + height + width * 0.6 - 0.06)
    canvas.fill(flue, INK(-0.4))


def awning(canvas: Canvas, paint: Paint, start: Point, end: Point, rise: float) -> None:
    """Paint striped cloth that slopes up from a scalloped hem."""
    (left, y), (right, _) = start, end
    count = round((right - left) / 0.56) * 2 + 1
    middle, stripe = (left + right) / 2, (right - left) / count
    canvas.shade(box(left + 0.05, y - 0.34, right, y))
    for index in range(count):
        cloth, a = CREAM if index % 2 else paint, left + index * stripe
        b, pull = a + stripe, 1 - 0.1 / (right - middle)
        far = [(middle + (x - middle) * pull, y + rise) for x in (b, a)]
        canvas.fill([(a, y), (b, y), *far], cloth(0.3))
        canvas.fill([between((a, y), far[1], 0.7), between((b, y), far[0], 0.7), *far], cloth(-0.1))
        canvas.fill(
            [*oval(a + stripe / 2, y - 0.08, stripe / 2, 0.1, 180, 360), (b, y), (a, y)],
            cloth(-0.7),
        )
