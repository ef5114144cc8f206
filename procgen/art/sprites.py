"""The table of built-in art, and the way from a sprite's name or an object's rule to a picture."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from PIL import Image

from procgen.art import buildings, palette, plants, props, stones, trees
from procgen.art.canvas import Canvas, Frame
from procgen.art.files import open_image
from procgen.art.palette import RGB, Paint
from procgen.art.picture import PIXELS_PER_TILE, Art, Shadow, body_box
from procgen.checks import whole
from procgen.config.look import BUILT_IN_SPRITES, ObjectLook
from procgen.config.suggest import suggest
from procgen.units import Point

Painter = Callable[[Canvas, Random, Paint], None]

_CACHED_PICTURES = 256
_SHADOW_SLANT = 0.24  # of a shadow's half width: how far it falls to the right
_SHADOW_SQUASH = 0.46  # the ground is seen at a slant, so a circle on it is this flat


@dataclass(frozen=True)
class Design:
    """One kind of built-in art.

    Attributes:
        painter: Paints one variant.
        paint: The material that ``color`` replaces.
        frame: The room that the painter needs.
        shadow: Half the width of its shadow, in tiles; 0 for none.
        variants: How many different pictures there are.
        outline: The opacity of its outline.
        sway: See `Art`, as for ``flat``, ``bobs`` and ``wild``.
    """

    painter: Painter
    paint: Paint
    frame: Frame
    shadow: float
    variants: int = 3
    outline: float = 1.0
    sway: float = 0.0
    flat: bool = False
    bobs: bool = False
    wild: bool = True


def _small_plant(
    painter: Painter, paint: Paint, frame: Frame, shadow: float, sway: float = 0, bobs: bool = False
) -> Design:
    """A small plant that is walked over."""
    return Design(painter, paint, frame, shadow, 4, outline=0.6, sway=sway, flat=True, bobs=bobs)


def _made(painter: Painter, paint: Paint, frame: Frame, shadow: float, variants: int = 1) -> Design:
    """Something that was built, and so stands square on its tile."""
    return Design(painter, paint, frame, shadow, variants, wild=False)


_TINY = Frame(0.36, 0.34, 0.46)
_LOW = Frame(0.66, 0.34, 0.78)
_TALL = Frame(0.52, 0.32, 1.7)
_TREE = Frame(1.32, 0.28, 2.45)
_SLIM_TREE = Frame(0.95, 0.24, 2.5)

DESIGNS = {
    "oak": Design(trees.oak, palette.LEAF, _TREE, 1.0, sway=0.018),
    "birch": Design(trees.birch, palette.SPRING_LEAF, _SLIM_TREE, 0.7, sway=0.028),
    "pine": Design(trees.pine, palette.NEEDLE, _SLIM_TREE, 0.8, sway=0.014),
    "snowy_pine": Design(trees.snowy_pine, palette.NEEDLE, _SLIM_TREE, 0.8, sway=0.008),
    "palm": Design(trees.palm, palette.LEAF, Frame(1.4, 0.2, 2.5), 0.75, sway=0.035),
    "willow": Design(trees.willow, palette.MOSS, _TREE, 1.0, sway=0.025),
    "acacia": Design(trees.acacia, palette.DRY_LEAF, Frame(1.35, 0.2, 2.3), 1.0, sway=0.018),
    "jungle_tree": Design(trees.jungle_tree, palette.JUNGLE_LEAF, _TREE, 1.05, sway=0.018),
    "dead_tree": Design(trees.dead_tree, palette.DEADWOOD, _TREE, 0.5, sway=0.006),
    "bush": Design(plants.bush, palette.LEAF, _LOW, 0.58, sway=0.015),
    "fern": _small_plant(plants.fern, palette.FERN, Frame(0.72, 0.34, 0.78), 0.4, sway=0.04),
    "cactus": Design(plants.cactus, palette.CACTUS, _TALL, 0.42),
    "grass": _small_plant(plants.grass, palette.GRASS, _TINY, 0.2, sway=0.12),
    "flower": _small_plant(plants.flower, palette.PINK, _TINY, 0.2, sway=0.08),
    "reeds": Design(
        plants.reeds, palette.REED, Frame(0.5, 0.2, 1.1), 0.3, outline=0.6, sway=0.06, bobs=True
    ),
    "mushroom": Design(plants.mushroom, palette.RED, _TINY, 0.24, flat=True),
    "lily_pad": _small_plant(plants.lily_pad, palette.LEAF, Frame(0.52, 0.38, 0.32), 0, bobs=True),
    "stump": Design(props.stump, palette.BARK, _LOW, 0.46),
    "rock": Design(stones.rock, palette.GRANITE, _LOW, 0.4),
    "boulder": Design(stones.boulder, palette.GRANITE, Frame(0.72, 0.42, 1.05), 0.72),
    "shell": Design(stones.shell, palette.CORAL, _TINY, 0, outline=0.6, flat=True),
    "crystal": Design(stones.crystal, palette.GEM, Frame(0.56, 0.3, 1.0), 0.42),
    "stalagmite": Design(stones.stalagmite, palette.DRIPSTONE, _TALL, 0.52),
    "pillar": _made(buildings.pillar, palette.LIMESTONE, Frame(0.5, 0.4, 2.1), 0.68, 3),
    "broken_pillar": _made(
        buildings.broken_pillar, palette.LIMESTONE, Frame(0.6, 0.48, 1.3), 0.62, 3
    ),
    "standing_stone": Design(stones.standing_stone, palette.GRANITE, _TALL, 0.55),
    "shrine": _made(buildings.shrine, palette.LIMESTONE, Frame(0.85, 0.5, 2.5), 0.95),
    "shrine_lit": _made(buildings.shrine_lit, palette.LIMESTONE, Frame(0.92, 0.5, 2.5), 0.95),
    "campfire": _made(props.campfire, palette.FLAME, _LOW, 0, 2),
    "chest": _made(props.chest, palette.CHESTNUT, _LOW, 0.56),
    "stone": Design(stones.stone, palette.GRANITE, _TINY, 0.2),
    "skipping_stone": Design(stones.skipping_stone, palette.SLATE, _TINY, 0.2, flat=True),
    "lantern": Design(props.lantern, palette.FLAME, _TINY, 0.32, 1, bobs=True, wild=False),
    "driftwood": Design(props.driftwood, palette.DRIFTWOOD, _LOW, 0.42, flat=True, bobs=True),
}
NEUTRAL = _made(props.marker, palette.TIMBER, _LOW, 0.3)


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
        hint = suggest(str(name), BUILT_IN_SPRITES)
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
    radius = design.shadow
    return Art(
        image,
        foot,
        shadow=_shadow(0, _ground_line(image, foot, radius), radius) if radius else None,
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
