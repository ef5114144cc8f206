"""From a sprite's name, or an object's rule, to its picture."""

import functools
from collections.abc import Sequence
from random import Random

from PIL import Image

from procgen.art.canvas import Canvas
from procgen.art.catalog import DESIGNS, NEUTRAL, Design
from procgen.art.files import open_image
from procgen.art.palette import RGB, Paint
from procgen.art.picture import PIXELS_PER_TILE, Art, Shadow, body_box
from procgen.checks import whole
from procgen.config.sprites import BUILT_IN_SPRITES, ObjectLook
from procgen.units import Point

_CACHED_PICTURES = 256
_SHADOW_SLANT = 0.24  # of a shadow's half width: how far it falls to the right
_SHADOW_SQUASH = 0.46  # the ground is seen at a slant, so a circle on it is this flat


def draw_sprite(name: str, color: Sequence[int] | None = None, variant: int = 0) -> Art:
    """Draw built-in art. The same arguments always give the same picture.

    Args:
        name: One of ``BUILT_IN_SPRITES``.
        color: Red, green and blue for its main material: the leaves, petals or stone.
        variant: Any whole number; it wraps around the variants that there are.

    >>> oak = draw_sprite("oak", color=(220, 120, 40))
    >>> oak.image.mode, 2 < oak.image.height / oak.pixels_per_tile < 2.6
    ('RGBA', True)
    """
    if name not in BUILT_IN_SPRITES:
        import difflib  # only a mistake needs it

        close = difflib.get_close_matches(str(name), BUILT_IN_SPRITES, 1)
        hint = f"Did you mean '{close[0]}'?" if close else f"Use {', '.join(BUILT_IN_SPRITES)}."
        raise ValueError(f"there is no built-in art called {name!r}. {hint}")
    design = DESIGNS[name]
    return _paint(design, _rgb(color), whole("variant", variant) % design.variants)


def object_image(rule: ObjectLook, variant: int = 0) -> Art:
    """The picture of an object, built in or from the user's file, at the rule's ``size``.

    A file's image is ``size`` tiles wide, and stands on the lower edge of its tile.

    Raises:
        ValueError: The rule names a file that cannot be read.
    """
    if rule.sprite is None:
        return neutral_image(rule)
    if rule.sprite in BUILT_IN_SPRITES:
        return draw_sprite(rule.sprite, rule.color, variant).enlarged(rule.size)
    return _stand(open_image(rule.sprite), rule.size)


def neutral_image(rule: ObjectLook) -> Art:
    """The picture of an object that has none of its own."""
    return _paint(NEUTRAL, _rgb(rule.color), 0).enlarged(rule.size)


def variant_count(rule: ObjectLook) -> int:
    """How many different pictures `object_image` has for a rule."""
    return DESIGNS[rule.sprite].variants if rule.sprite in DESIGNS else 1


@functools.lru_cache(_CACHED_PICTURES)
def _paint(design: Design, color: RGB | None, variant: int) -> Art:
    canvas = Canvas(design.frame, variant)
    rng = Random(f"{design.painter.__name__} {variant}")
    design.painter(canvas, rng, Paint.like(color) if color else design.paint)
    image, foot = canvas.finish(design.outline)
    return Art(
        image,
        foot,
        shadow=_shadow(0, _ground_line(image, foot, design.shadow), design.shadow)
        if design.shadow
        else None,
        sway=design.sway,
        flat=design.flat,
        bobs=design.bobs,
        wild=design.wild,
    )


def _ground_line(image: Image.Image, foot: Point, radius: float) -> float:
    """The y for a shadow's center that lets it show below the picture, which grounds it."""
    _, _, _, bottom = body_box(image)
    return min(0, (foot[1] - bottom) / PIXELS_PER_TILE + 0.7 * radius * _SHADOW_SQUASH)


def _stand(image: Image.Image, size: float) -> Art:
    """Stand the user's image on a tile, with a shadow under the part that can be seen."""
    scale = image.width / size
    foot_x, foot_y = image.width / 2, image.height - min(scale, image.height) / 2
    left, _, right, bottom = body_box(image)
    radius = (right - left) / 2 / scale
    x, y = ((left + right) / 2 - foot_x) / scale, (foot_y - bottom) / scale
    shadow = _shadow(x, y + radius * _SHADOW_SQUASH / 2, radius) if image.getbbox() else None
    return Art(image, (foot_x, foot_y), scale, shadow)


def _shadow(x: float, y: float, radius: float) -> Shadow:
    return Shadow(x + radius * _SHADOW_SLANT, y - 0.04, radius, radius * _SHADOW_SQUASH)


def _rgb(color: Sequence[int] | None) -> RGB | None:
    """Check a color, and drop the alpha that arcade's colors carry."""
    if color is None:
        return None
    if isinstance(color, str) or not hasattr(color, "__len__") or len(color) not in (3, 4):
        raise TypeError(f"color must be (red, green, blue), got {color!r}")
    red, green, blue = (whole("each part of a color", part) for part in tuple(color)[:3])
    if not all(0 <= part <= 255 for part in (red, green, blue)):
        raise ValueError(f"each part of a color must be 0..255, got {color!r}")
    return red, green, blue
