"""The hero: a pilgrim in a straw hat. The picture's middle is between the feet."""

import math
from typing import Literal, NamedTuple

from PIL import Image

from demo_game.art.brush import Brush, moved, oval, rounded, tone

Facing = Literal["east", "north", "west", "south"]

FRAMES = 8  # in the walk cycle, which is two steps
SKIN, HAIR, CHEEK = (250, 208, 166), (84, 54, 48), (244, 160, 138)
COAT, SASH, TROUSERS = (214, 72, 58), (246, 234, 208), (62, 78, 120)
STRAW, LEATHER, INK = (238, 200, 112), (150, 100, 60), (52, 42, 56)


class Pose(NamedTuple):
    """One picture of the hero.

    Attributes:
        frame: Of the walk cycle; None to stand.
        raised: An arm is up, to throw or to strike.
    """

    facing: Facing = "south"
    frame: int | None = None
    seated: bool = False
    raised: bool = False


def paint_hero(pose: Pose) -> Image.Image:
    """The picture of a pose."""
    brush = Brush(0.6, 1.6, mirrored=pose.facing == "west")
    phase = 0 if pose.frame is None else pose.frame / FRAMES * math.tau
    swing = math.sin(phase)
    lift = 0 if pose.frame is None else math.cos(phase)
    hips = -0.02 if pose.seated else 0.24 + 0.04 * abs(lift)
    if pose.facing in ("east", "west"):
        _from_the_side(brush, pose, hips, swing, lift)
    else:
        _head_on(brush, pose, hips, swing)
    return brush.finish()


def _head_on(brush: Brush, pose: Pose, hips: float, swing: float) -> None:
    for side in () if pose.seated else (-1, 1):
        x, y = side * 0.1, 0.02 + 0.11 * max(side * swing, 0)
        brush.line((x, hips + 0.05), (x, y + 0.04), 0.14, tone(TROUSERS, -0.3 * side))
        brush.solid(oval(x, y - 0.02, 0.088, 0.07), LEATHER, 0.025)
    for side in (-1, 1):
        hand = side * 0.29, hips + 0.13 - 0.07 * side * swing
        if pose.raised and side == 1:
            hand = 0.42, hips + 0.58
        _arm(brush, (side * 0.18, hips + 0.36), hand, -0.3 - 0.4 * side)
    _coat(brush, hips, 0.26)
    if pose.facing == "north":
        brush.solid(oval(0, hips + 0.66, 0.245, 0.22), HAIR)
        _pack(brush, 0, hips, 0.18)
    else:
        for side in (-1, 1):
            brush.line((side * 0.08, hips + 0.44), (0, hips + 0.28), 0.04, SASH)
        _face(brush, hips + 0.66, (-0.095, 0.095))
    _hat(brush, 0, hips + (0.82 if pose.facing == "north" else 0.88))


def _from_the_side(brush: Brush, pose: Pose, hips: float, swing: float, lift: float) -> None:
    for side in () if pose.seated else (-1, 1):
        x, y = side * (0.19 * swing - 0.02), 0.02 + 0.08 * max(side * lift, 0)
        shade = min(side, 0) * 0.8
        brush.line((0, hips + 0.05), (x, y + 0.04), 0.14, tone(TROUSERS, shade))
        brush.solid(oval(x + 0.035, y - 0.02, 0.11, 0.065), tone(LEATHER, shade), 0.025)
    _pack(brush, -0.21, hips, 0.12)
    _coat(brush, hips, 0.21)
    _face(brush, hips + 0.66, (0.14,))
    hand = (0.2 if pose.seated else 0.02) - 0.17 * swing, hips + 0.14 + 0.04 * abs(swing)
    _arm(brush, (0, hips + 0.35), (-0.36, hips + 0.56) if pose.raised else hand, -0.7)
    _hat(brush, -0.01, hips + 0.87)


def _arm(
    brush: Brush, shoulder: tuple[float, float], hand: tuple[float, float], lit: float
) -> None:
    brush.line(shoulder, hand, 0.125, tone(COAT, lit))
    brush.solid(oval(*hand, 0.064, 0.064), SKIN, 0.015)


def _coat(brush: Brush, hips: float, half_width: float) -> None:
    top = half_width - 0.07
    shape = rounded((-half_width, -0.03), (half_width, -0.03), (top, 0.5), (-top, 0.5))
    with brush.inside(moved(shape, 0, hips), COAT):
        brush.solid(moved(shape, 0, hips), COAT, 0.07)
        brush.line((-0.3, hips + 0.17), (0.3, hips + 0.17), 0.07, SASH)
        brush.fill(oval(0, hips + 0.5, 0.2, 0.09), tone(COAT, -1.4))


def _pack(brush: Brush, x: float, hips: float, half_width: float) -> None:
    left, right = x - half_width, x + half_width
    bag = rounded((left, 0.08), (right, 0.08), (right, 0.46), (left, 0.46))
    brush.solid(moved(bag, 0, hips), LEATHER, 0.04)
    brush.line((left + 0.04, hips + 0.44), (right - 0.04, hips + 0.44), 0.13, (104, 156, 132))
    brush.fill(oval(x, hips + 0.26, 0.03, 0.035), STRAW)


def _face(brush: Brush, y: float, eyes: tuple[float, ...]) -> None:
    turned = sum(eyes) / len(eyes) * 0.6
    with brush.inside(oval(turned / 4, y, 0.245, 0.22), HAIR):
        brush.fill(oval(turned, y - 0.03, 0.21, 0.2), tone(SKIN, -0.7))
        brush.fill(oval(turned, y - 0.07, 0.21, 0.145), SKIN)
        for x in eyes:
            brush.fill(oval(turned * -0.9 + x * 1.45, y - 0.11, 0.04, 0.026), CHEEK)
            brush.fill(oval(x, y - 0.035, 0.028, 0.045), INK)


def _hat(brush: Brush, x: float, y: float) -> None:
    peak = x, y + 0.3
    with brush.inside(oval(x, y, 0.44, 0.15), tone(STRAW, -1.2)):
        brush.fill(oval(x, y + 0.03, 0.44, 0.15), tone(STRAW, -0.2))
    rim = [point for point in oval(x, y + 0.03, 0.42, 0.135) if point[1] <= y + 0.06]
    rim.sort()
    for index, (left, right) in enumerate(zip(rim[::2], rim[2::2], strict=False)):
        brush.fill([peak, left, right], tone(STRAW, 0.7 - 0.17 * index - 0.25 * (index % 2)))
    brush.fill(oval(x, y + 0.28, 0.045, 0.04), COAT)
