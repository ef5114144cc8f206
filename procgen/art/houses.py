"""Houses and barns, which fit their footprint.

Each painter takes a canvas, random numbers and the main paint, which is a house's roof. Its sixteen
variants differ in plan, and not only by chance, so that no two are alike.
"""

import math
from dataclasses import dataclass
from random import Random

from procgen.art.canvas import Canvas
from procgen.art.facades import (
    Walling,
    bays,
    chimney,
    front_door,
    half_timbering,
    log_wall,
    stonework,
    window,
)
from procgen.art.materials import beam, boards, log_end, masonry
from procgen.art.palette import (
    BLUE,
    CHESTNUT,
    CREAM,
    DEADWOOD,
    FIELDSTONE,
    GOLD,
    INK,
    IRON,
    LIMESTONE,
    MOSS,
    OLD_OAK,
    PLASTER,
    RED,
    ROOF_SLATE,
    SNOW,
    STRAW,
    TEAL,
    Paint,
)
from procgen.art.roofs import Covering, Roofing, gabled_roof, hipped_roof, shingles, snow, thatch
from procgen.art.shapes import Shape, box, leaf, moved, oval, rounded
from procgen.terrain.plans import Steps

VARIANTS = 16
INSET = 0.06  # tiles from the edge of the footprint to the wall
STOREY = 1.1  # the height of an upper floor
_OVERHANG = 0.2
_PLINTH = 0.22
_TRIMS = (TEAL, CHESTNUT, BLUE, RED.mixed(CHESTNUT, 0.4))
_WEATHERING = ((GOLD, 0.0), (DEADWOOD, 0.4), (CHESTNUT, 0.25), (MOSS, 0.16))


@dataclass(frozen=True)
class Style:
    """How a climate builds: the lower walls, the upper walls and gables, and the roof."""

    lower: tuple[Walling, Paint]
    upper: tuple[Walling, Paint]
    cover: Covering


TIMBERED = half_timbering, PLASTER
STONE = stonework, FIELDSTONE


def cottage(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, paint, Style(TIMBERED, TIMBERED, thatch))


def house(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, paint, Style(TIMBERED, TIMBERED, shingles))


def stone_house(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, paint, Style(STONE, STONE, shingles))


def log_cabin(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    yield from dwelling(canvas, rng, OLD_OAK, Style((log_wall, paint), (log_wall, paint), snow))


def cast_building(canvas: Canvas) -> None:
    """Cast the shadow of something that fills its footprint."""
    width, depth = canvas.footprint
    left, right = INSET - width / 2, width / 2 - INSET
    far = [(right + 0.62, 0.15), (right + 0.62, depth - 0.1), (right, depth), (left, depth)]
    canvas.cast([(left - 0.06, -0.08), (left + 0.1, -0.16), (right + 0.3, -0.16), *far])


def dwelling(
    canvas: Canvas,
    rng: Random,
    paint: Paint,
    style: Style,
    storeys: int | None = None,
    lit: bool = False,
    stack: float = 0.44,
    blind: bool = False,
) -> Steps[None]:
    """Paint a house. ``stack`` is its chimney's width; a ``blind`` one has no west windows."""
    (width, depth), (row, column) = canvas.footprint, divmod(canvas.variant, 4)
    plan, trim = (column + 2 * row) % 4, _TRIMS[row]
    roofing = Roofing(style.cover, paint.mixed(*_WEATHERING[(row + 2 * column) % 4]))
    snowy, storeys = style.cover is snow, storeys or (2 if depth >= 5 else 1)
    half, eaves = width / 2 - INSET, 1.62 + STOREY * (storeys - 1)
    back = max(depth + 0.55 + 0.4 * (storeys - 1), eaves + 1.3)
    door, others = bays(canvas)
    side, lit = (-1, 1)[(column + row // 2) % 2], lit or snowy

    _storey(canvas, rng, style.lower, box(-half, 0, half, eaves))
    yield
    if storeys > 1:
        _storey(canvas, rng, style.upper, box(-half, eaves - STOREY - 0.1, half, eaves))
        canvas.shade(box(-half, eaves - STOREY - 0.2, half, eaves - STOREY - 0.1))
        for x in (door, *others):
            if round(abs(x - door)) % 2 == plan % 2:
                window(canvas, rng, (x, eaves - 0.62), trim if row % 2 else None, lit=lit)
        yield
    blank = rng.choice(others) if len(others) > 3 else None
    for x in others:
        if x != blank and not (blind and door - 2.9 < x < door):
            x -= 0.05 * (x > half - 0.5) - 0.05 * (x < 0.5 - half)  # clear of the corner
            shutters = trim if plan != row else None
            window(canvas, rng, (x, 0.92), shutters, not snowy and rng.random() < 0.5, lit)
            yield
    frame = LIMESTONE if style.lower is STONE else OLD_OAK
    front_door(canvas, rng, trim, door, frame, arched=(plan + row) % 2 == 0)
    for x in (-half, half) if style.lower[0] is log_wall else ():
        for level in range(1, int(eaves / 0.25)):
            log_end(canvas, style.lower[1], (x * (1 - 0.06 / half), 0.1 + level * 0.25), 0.125)

    reach = half + _OVERHANG
    if plan == 1 and width <= min(5, depth + 1):  # its gable faces the street
        rise = reach * 0.62
        run = max(depth + 0.25 - eaves, 1.2)
        yield from _gable(canvas, rng, style, roofing, (0, eaves - 0.14), reach, run, lit)
        foot = side * reach * 0.5, eaves + rise * 0.4 + run * 0.45
    else:
        hip = 0.08 if plan in (1, 2) else min(reach * 0.42, (back - eaves) * 0.4)
        ridge = yield from hipped_roof(canvas, rng, roofing, (-reach, eaves, reach, back), hip)
        span = 0.0
        if plan or width > 5:  # a gable over the door, or a wing
            span = min(0.95 + 0.55 * (width > 4 and plan % 2), (ridge - eaves) * 0.75)
            run = min(ridge - eaves - span * 0.62, span * 0.9)
            yield from _gable(
                canvas, rng, style, roofing, (door, eaves - 0.12), span, run, lit, valley=True
            )
        for x in others if ridge - eaves > 2.2 else ():
            if (
                abs(x - door) > span + 0.6
                and abs(x) < reach - hip * 0.5 - 0.7
                and round(x - door) % 2 == 0
            ):
                yield from _dormer(canvas, rng, style, roofing, (x, eaves + 0.55), lit)
        foot = side * max(reach - hip - 0.5, 0.45), ridge - 0.45
    chimney(canvas, rng, FIELDSTONE, foot, stack, snowy)
    for start, end in ((-half - 0.1, door - 0.45), (door + 0.45, half + 0.1)) if snowy else ():
        count = math.ceil((end - start) / 0.4)  # a drift at the foot of the wall
        crest = [
            (start + (end - start) * (n + 0.5) / count, rng.uniform(0.08, 0.36))
            for n in range(count)
        ]
        drift = rounded(
            [(end, -0.07), (end - 0.2, -0.08), (start + 0.2, -0.08), (start, -0.07), *crest]
        )
        with canvas.inside(drift, SNOW(-0.5)):
            canvas.fill(moved(drift, -0.03, 0.06), SNOW(0.2))
    cast_building(canvas)


def _storey(canvas: Canvas, rng: Random, walls: tuple[Walling, Paint], shape: Shape) -> None:
    """Paint a stretch of wall, on a plinth if it stands on the ground."""
    (walling, paint), (xs, ys) = walls, zip(*shape, strict=True)
    left, bottom, right, top = min(xs), min(ys), max(xs), max(ys)
    with canvas.inside(shape, paint(-1)):
        walling(canvas, rng, paint, (left, bottom or _PLINTH, right, top))
        if not bottom:
            masonry(canvas, rng, FIELDSTONE, (left, 0, right, _PLINTH), _PLINTH, -0.8)


def _gable(
    canvas: Canvas,
    rng: Random,
    style: Style,
    roofing: Roofing,
    foot: tuple[float, float],
    reach: float,
    run: float,
    lit: bool,
    valley: bool = False,
) -> Steps[None]:
    """Paint a gable that is twice ``reach`` wide, and the roof that runs north from it."""
    (x, y), rise = foot, reach * (0.75 if valley else 0.62)
    edge = moved([(-reach, 0), (0, rise), (reach, 0)], x, y)
    _storey(canvas, rng, style.upper, moved([(0.1 - reach, 0), (0, rise), (reach - 0.1, 0)], x, y))
    if rise > 1.25:
        window(canvas, rng, (x, y + 0.48), lit=lit)
    else:
        radius = 0.07 + rise * 0.09
        canvas.fill(oval(x, y + rise * 0.38, radius + 0.04, radius + 0.04), OLD_OAK(-0.6))
        canvas.fill(oval(x, y + rise * 0.38, radius, radius), GOLD(0.8) if lit else BLUE(-0.6))
        for u, v in ((radius, 0), (0, radius)):
            canvas.stroke(moved([(-u, -v), (u, v)], x, y + rise * 0.38), OLD_OAK(0.4), 0.03)
    yield from gabled_roof(canvas, rng, roofing, edge, run, valley)


def _dormer(
    canvas: Canvas,
    rng: Random,
    style: Style,
    roofing: Roofing,
    foot: tuple[float, float],
    lit: bool,
) -> Steps[None]:
    x, y = foot
    face = moved([(-0.36, 0), (0.36, 0), (0.36, 0.62), (0, 0.9), (-0.36, 0.62)], x, y)
    canvas.shade(moved(face, 0.14, -0.06), -0.8)
    canvas.fill(face, style.upper[1](-0.3))
    window(canvas, rng, (x, y + 0.33), lit=lit)
    edge = moved([(-0.5, 0.58), (0, 0.98), (0.5, 0.58)], x, y)
    yield from gabled_roof(canvas, rng, roofing, edge, 0.5, valley=True)


def barn(canvas: Canvas, rng: Random, paint: Paint) -> Steps[None]:
    """Boarded in the main paint, under a gambrel roof."""
    (width, depth), (door, others) = canvas.footprint, bays(canvas)
    half, eaves = width / 2 - INSET, 1.5
    reach, rise = half + _OVERHANG * 0.7, min(0.62 + half * 0.4, 2.0)
    profile = ((-1, 0), (-0.62, 0.68), (0, 1), (0.62, 0.68), (1, 0))
    edge = [(u * reach, eaves + v * rise) for u, v in profile]
    front = [(half, 0), (-half, 0), *((x * half / reach, y) for x, y in edge)]
    with canvas.inside(front, paint(-1)):
        boards(canvas, rng, paint, (-half, 0, half, eaves + rise), 0.22)
        masonry(canvas, rng, FIELDSTONE, (-half, 0, half, _PLINTH), _PLINTH, -0.8)
        for x in (0.05 - half, half - 0.05):
            beam(canvas, CREAM, (x, _PLINTH), (x, eaves + 0.2), 0.11, -0.3)
        beam(canvas, CREAM, (-half, eaves + 0.03), (half, eaves + 0.03), 0.09, -0.3)
    yield
    leaf_width = 0.72 if width > 2 else 0.36
    for left in (door - leaf_width, door):
        _braced_door(canvas, rng, paint, left, 0.02, leaf_width, 1.3)
    beam(canvas, IRON, (door - leaf_width - 0.1, 1.38), (door + leaf_width + 0.1, 1.38), 0.05)
    for x in others:
        if abs(x - door) > 1.5:
            window(canvas, rng, (x * 0.96, 0.9))
    loft = eaves + rise * 0.16
    if canvas.variant % 2:
        _braced_door(canvas, rng, paint, -0.3, loft, 0.6, 0.6)
    else:
        canvas.fill(box(-0.36, loft - 0.04, 0.36, loft + 0.62), CREAM(-0.3))
        canvas.fill(box(-0.29, loft + 0.02, 0.29, loft + 0.55), INK(-0.3))
        for _ in range(26):
            root = rng.uniform(-0.22, 0.22), loft + rng.uniform(0.08, 0.26)
            straw = leaf(root, rng.uniform(-130, -50), 0.22, 0.06)
            canvas.fill(straw, STRAW(rng.uniform(-0.7, 0.9)))
    slates = (ROOF_SLATE, DEADWOOD)[canvas.variant // 2 % 2]
    run = max(depth - eaves, 0.8)
    yield from gabled_roof(canvas, rng, Roofing(shingles, slates), edge, run)
    canvas.stroke(moved(edge, 0, -0.03), CREAM(-0.2), 0.1)
    cast_building(canvas)


def _braced_door(
    canvas: Canvas, rng: Random, paint: Paint, x: float, y: float, width: float, height: float
) -> None:
    boards(canvas, rng, paint, (x, y, x + width, y + height), 0.15, -0.8)
    a, b, c, d = box(x + 0.045, y + 0.04, x + width - 0.045, y + height - 0.04)
    for start, end in ((a, c), (b, d), (a, b), (d, c), (a, d), (b, c)):
        beam(canvas, CREAM, start, end, 0.07, -0.4)
