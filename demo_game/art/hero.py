"""The hero, a pilgrim in a straw hat, and the villagers. A picture's middle is between the feet."""

import math
from typing import Literal, NamedTuple

from PIL import Image

from demo_game.art.brush import Brush, Color, moved, oval, rounded, tone
from demo_game.units import Point

Facing = Literal["east", "north", "west", "south"]

FRAMES = 8  # in the walk cycle, which is two steps
BLUSH, SASH, TROUSERS = (240, 110, 110), (246, 234, 208), (62, 78, 120)
STRAW, LEATHER, INK = (238, 200, 112), (150, 100, 60), (52, 42, 56)


class Outfit(NamedTuple):
    """Who it is. Only the pilgrim has a hat and a pack."""

    coat: Color = 214, 72, 58
    skin: Color = 250, 208, 166
    hair: Color = 84, 54, 48
    head: Literal["hat", "bare", "bun", "beard"] = "hat"


ELDER = Outfit((132, 96, 176), hair=(232, 230, 226), head="beard")
VILLAGERS = (
    Outfit((74, 132, 196), hair=(214, 164, 76), head="bun"),
    Outfit((92, 156, 96), (176, 122, 84), (48, 40, 44), "bare"),
    Outfit((226, 170, 70), (132, 88, 62), (44, 36, 40), "bun"),
    Outfit((150, 112, 84), hair=(176, 88, 48), head="beard"),
    Outfit((70, 160, 164), (226, 176, 128), (60, 44, 44), "bare"),
)


class Pose(NamedTuple):
    """One picture of a person.

    Attributes:
        frame: Of the walk cycle; None to stand.
        raised: An arm is up, to throw or to strike.
    """

    facing: Facing = "south"
    frame: int | None = None
    seated: bool = False
    raised: bool = False
    outfit: Outfit = Outfit()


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
        _arm(brush, pose.outfit, (side * 0.18, hips + 0.36), hand, -0.3 - 0.4 * side)
    _coat(brush, pose.outfit.coat, hips, 0.26)
    if pose.facing == "north":
        brush.solid(oval(0, hips + 0.66, 0.245, 0.22), pose.outfit.hair)
        _pack(brush, pose, 0, hips, 0.18)
    else:
        for side in (-1, 1):
            brush.line((side * 0.08, hips + 0.44), (0, hips + 0.28), 0.04, SASH)
        _face(brush, pose.outfit, hips + 0.66, (-0.095, 0.095))
    _top(brush, pose, 0, hips + (0.82 if pose.facing == "north" else 0.88))


def _from_the_side(brush: Brush, pose: Pose, hips: float, swing: float, lift: float) -> None:
    for side in () if pose.seated else (-1, 1):
        x, y = side * (0.19 * swing - 0.02), 0.02 + 0.08 * max(side * lift, 0)
        shade = min(side, 0) * 0.8
        brush.line((0, hips + 0.05), (x, y + 0.04), 0.14, tone(TROUSERS, shade))
        brush.solid(oval(x + 0.035, y - 0.02, 0.11, 0.065), tone(LEATHER, shade), 0.025)
    _pack(brush, pose, -0.21, hips, 0.12)
    _coat(brush, pose.outfit.coat, hips, 0.21)
    _face(brush, pose.outfit, hips + 0.66, (0.14,))
    hand = (0.2 if pose.seated else 0.02) - 0.17 * swing, hips + 0.14 + 0.04 * abs(swing)
    _arm(brush, pose.outfit, (0, hips + 0.35), (-0.36, hips + 0.56) if pose.raised else hand, -0.7)
    _top(brush, pose, -0.01, hips + 0.87)


def _arm(brush: Brush, outfit: Outfit, shoulder: Point, hand: Point, lit: float) -> None:
    brush.line(shoulder, hand, 0.125, tone(outfit.coat, lit))
    brush.solid(oval(*hand, 0.064, 0.064), outfit.skin, 0.015)


def _coat(brush: Brush, color: Color, hips: float, half_width: float) -> None:
    top = half_width - 0.07
    shape = rounded((-half_width, -0.03), (half_width, -0.03), (top, 0.5), (-top, 0.5))
    with brush.inside(moved(shape, 0, hips), color):
        brush.solid(moved(shape, 0, hips), color, 0.07)
        brush.line((-0.3, hips + 0.17), (0.3, hips + 0.17), 0.07, SASH)
        brush.fill(oval(0, hips + 0.5, 0.2, 0.09), tone(color, -1.4))


def _pack(brush: Brush, pose: Pose, x: float, hips: float, half_width: float) -> None:
    if pose.outfit.head != "hat":
        return
    left, right = x - half_width, x + half_width
    bag = rounded((left, 0.08), (right, 0.08), (right, 0.46), (left, 0.46))
    brush.solid(moved(bag, 0, hips), LEATHER, 0.04)
    brush.line((left + 0.04, hips + 0.44), (right - 0.04, hips + 0.44), 0.13, (104, 156, 132))
    brush.fill(oval(x, hips + 0.26, 0.03, 0.035), STRAW)


def _face(brush: Brush, outfit: Outfit, y: float, eyes: tuple[float, ...]) -> None:
    turned = sum(eyes) / len(eyes) * 0.6
    red, green, blue = ((2 * a + b) // 3 for a, b in zip(outfit.skin, BLUSH, strict=True))
    cheek = red, green, blue
    with brush.inside(oval(turned / 4, y, 0.245, 0.22), outfit.hair):
        brush.fill(oval(turned, y - 0.03, 0.21, 0.2), tone(outfit.skin, -0.7))
        brush.fill(oval(turned, y - 0.07, 0.21, 0.145), outfit.skin)
        for x in eyes:
            brush.fill(oval(turned * -0.9 + x * 1.45, y - 0.11, 0.04, 0.026), cheek)
            brush.fill(oval(x, y - 0.035, 0.028, 0.045), INK)
    if outfit.head == "beard":
        brush.solid(oval(turned, y - 0.22, 0.15, 0.11), outfit.hair, 0.03)


def _top(brush: Brush, pose: Pose, x: float, y: float) -> None:
    """A hat, or else hair."""
    outfit = pose.outfit
    if outfit.head == "hat":
        _hat(brush, x, y)
        return
    if outfit.head == "bun":
        brush.solid(
            oval(x - 0.14 * (pose.facing in ("east", "west")), y + 0.07, 0.12, 0.1), outfit.hair
        )
    brush.solid(oval(x, y - 0.075, 0.235, 0.115), tone(outfit.hair, 0.4), 0.03)


def _hat(brush: Brush, x: float, y: float) -> None:
    peak = x, y + 0.3
    with brush.inside(oval(x, y, 0.44, 0.15), tone(STRAW, -1.2)):
        brush.fill(oval(x, y + 0.03, 0.44, 0.15), tone(STRAW, -0.2))
    rim = [point for point in oval(x, y + 0.03, 0.42, 0.135) if point[1] <= y + 0.06]
    rim.sort()
    for index, (left, right) in enumerate(zip(rim[::2], rim[2::2], strict=False)):
        brush.fill([peak, left, right], tone(STRAW, 0.7 - 0.17 * index - 0.25 * (index % 2)))
    brush.fill(oval(x, y + 0.28, 0.045, 0.04), Outfit().coat)
