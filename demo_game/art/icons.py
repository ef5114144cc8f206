"""Icons for the interface. What procgen has art for is borrowed from it."""

from collections.abc import Callable
from functools import cache

from PIL import Image

from demo_game.art.brush import Brush, oval, rounded, tone
from procgen.arcade import art_texture

WOOD, STEEL, SOIL = (196, 146, 90), (184, 196, 208), (150, 104, 66)
GOLD, WHITE, RED = (255, 204, 84), (255, 252, 240), (226, 78, 62)
HALO = 170  # of 255; what is fainter is a glow, which an icon does without


@cache
def icon(name: str) -> Image.Image:
    """One of ours, or any of procgen's built-in pictures, cropped to what is painted."""
    if name not in _PAINTERS:
        image = art_texture(name).image
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha * (alpha > HALO)))
    else:
        brush = Brush(0.55, 0.55)
        _PAINTERS[name](brush)
        image = brush.finish()
    return image.crop(image.getbbox())


def _shovel(brush: Brush) -> None:
    brush.line((-0.1, -0.1), (0.34, 0.34), 0.09, WOOD)
    brush.line((0.25, 0.43), (0.43, 0.25), 0.1, tone(WOOD, -0.5))
    blade = rounded((-0.18, 0.14), (0.14, -0.18), (-0.14, -0.44), (-0.48, -0.48), (-0.44, -0.14))
    brush.solid(blade, STEEL, 0.07)
    brush.line((-0.02, -0.02), (-0.2, -0.2), 0.07, tone(STEEL, -1.4))


def _axe(brush: Brush) -> None:
    brush.line((-0.36, -0.42), (0.2, 0.38), 0.1, WOOD)
    head = [(-0.06, 0.3), (0.06, 0.44), (0.26, 0.32), (0.5, 0.3), (0.44, 0.02), (0.2, -0.14)]
    with brush.inside([*head, (0.14, 0.14)], tone(STEEL, -0.7)):
        brush.line((0.52, 0.3), (0.44, 0), 0.15, tone(STEEL, 1.4))
        brush.line((0.44, 0), (0.2, -0.16), 0.15, tone(STEEL, 1.4))


def _earth(brush: Brush) -> None:
    brush.solid(rounded((-0.56, -0.32), (0.56, -0.32), (0.22, 0.24), (-0.14, 0.32)), SOIL, 0.1)
    for x, y in ((-0.2, -0.1), (0.06, 0.04), (0.16, -0.17)):
        brush.fill(oval(x, y, 0.05, 0.035), tone(SOIL, 1.6))
    for x in (-0.12, 0.02, 0.14):
        brush.fill([(-0.05, 0.22), (0.07, 0.22), (x * 1.4, 0.48 - abs(x) / 2)], (112, 176, 72))


def _planks(brush: Brush) -> None:
    for y, shift, light in (0.26, -0.04, 0.4), (0, 0.05, 0), (-0.26, -0.02, -0.3):
        left, right = shift - 0.45, shift + 0.45
        plank = [(left, y - 0.115), (right, y - 0.115), (right, y + 0.115), (left, y + 0.115)]
        brush.solid(plank, tone(WOOD, light), 0.04)
        for x in left + 0.1, right - 0.12:
            brush.fill(oval(x, y + 0.01, 0.025, 0.025), tone(SOIL, -2))


def _pointer(color: tuple[int, int, int]) -> Callable[[Brush], None]:
    def paint(brush: Brush) -> None:
        brush.fill([(0.42, 0), (-0.36, 0.36), (-0.16, 0)], color)
        brush.fill([(0.42, 0), (-0.36, -0.36), (-0.16, 0)], tone(color, -0.6))

    return paint


def _spark(brush: Brush) -> None:
    tips = oval(0, 0, 0.45, 0.45)[::9]
    hollows = [(0.11, 0.11), (-0.11, 0.11), (-0.11, -0.11), (0.11, -0.11)]
    brush.fill([point for pair in zip(tips, hollows, strict=True) for point in pair], GOLD)
    brush.fill(oval(0, 0, 0.09, 0.09), WHITE)


_PAINTERS = {
    "shovel": _shovel,
    "axe": _axe,
    "earth": _earth,
    "planks": _planks,
    "needle": _pointer(GOLD),
    "you": _pointer(RED),
    "spark": _spark,
}
