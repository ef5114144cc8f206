"""The way from a sprite's name, or an object's rule, to a picture."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from PIL import Image

from procgen.art.canvas import Canvas, Frame
from procgen.art.designs import DESIGNS, NEUTRAL, Design
from procgen.art.fences import runs_north
from procgen.art.palette import RGB, Paint, checked_rgb
from procgen.art.picture import (
    EAST,
    NORTH,
    PIXELS_PER_TILE,
    SOUTH,
    WEST,
    Art,
    Shadow,
    body_box,
    shadow_slab,
)
from procgen.checks import whole
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import ObjectRule
from procgen.config.suggest import suggest
from procgen.lru import LruCache
from procgen.terrain.plans import Steps, finish
from procgen.tilesets import open_image
from procgen.units import Point

_CACHED_PIXELS = 8_000_000
_SHADOW_SLANT = 0.24  # of a shadow's half width: how far it falls to the right
_SHADOW_SQUASH = 0.46  # the ground is seen at a slant, so a circle on it is this flat
_SLAB_SLANT = 0.25  # tiles
_REACH = 3.0  # tiles from its foot that art of a fixed size can cover, jittered and swaying

_painted = LruCache[tuple[object, ...], Art](_CACHED_PIXELS, lambda art: math.prod(art.image.size))


def draw_sprite(name: str, color: Sequence[int] | None = None, variant: int = 0) -> Art:
    """Draw built-in art. The same arguments always give the same picture.

    A fence or a gate runs east and west, and a building has a usual size.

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
    tint = None if color is None else checked_rgb(color)
    return finish(_paint(DESIGNS[name], tint, whole("variant", variant)))


def object_image(rule: ObjectRule, variant: int = 0, joins: int = EAST | WEST) -> Art:
    """The picture of an object, built in or from the user's file, placed on its footprint.

    Args:
        rule: The object's, in its state.
        variant: As for `draw_sprite`.
        joins: The sides on which it meets a neighbor.

    Raises:
        ValueError: The rule names a file that cannot be read.
    """
    if rule.sprite is None or rule.built_in:
        return finish(paint_object(rule, whole("variant", variant), joins))
    if not isinstance(rule.sprite, str):
        raise TypeError(f"{rule.name!r} is drawn from a sheet: ask ObjectPictures for its pictures")
    return stand_image(cut_piece(open_image(rule.sprite), rule.pieces, joins), rule)


def stand_image(image: Image.Image, rule: ObjectRule) -> Art:
    """The user's picture, as wide as the rule says."""
    return _laid(_stand(image, rule.footprint[0] if rule.size == 1 else rule.size, rule), rule)


def neutral_image(rule: ObjectRule) -> Art:
    """The picture of an object that has none of its own."""
    return object_image(replace(rule, sprite=None))


def variant_count(rule: ObjectRule) -> int:
    """How many variants `object_image` has for a rule."""
    return DESIGNS[rule.built_in].variants if rule.built_in else 1


def built_in_reach(rule: ObjectRule) -> float:
    """How many tiles from its foot a rule's built-in art and shadow may cover, without painting."""
    design, longest = DESIGNS.get(rule.built_in or "", NEUTRAL), max(rule.footprint)
    if design.fits:
        return (longest + design.frame.above) * max(rule.size, 1)
    return _REACH * _scale(rule) + (longest - 1) / 2


def _scale(rule: ObjectRule) -> float:
    """For art that is not painted to fit: it grows with its footprint, unless it has a size."""
    return min(rule.footprint) if rule.size == 1 else rule.size


def paint_object(rule: ObjectRule, variant: int, joins: int) -> Steps[Art]:
    """`object_image` for built-in art, in short steps."""
    design = DESIGNS.get(rule.built_in or "", NEUTRAL)
    (width, depth), color = rule.footprint, rule.color
    if design.fits:  # on less ground than it needs, it is a model of a larger one
        times = math.ceil(max(design.fits[0] / width, design.fits[1] / depth))
        fitted = replace(design, footprint=(width * times, depth * times))
        art = (yield from _paint(fitted, color, variant)).enlarged(rule.size / times)
        return _laid(art.moved((width - 1) / 2, -0.5), rule)
    piece = replace(design, joins=joins) if design.joins else design
    art = (yield from _paint(piece, color, variant)).enlarged(_scale(rule))
    if width * depth > 1:
        art = art.moved((width - 1) / 2, (depth - 1) / 2)
        art = replace(art, wild=False, depth=(depth - 1) / 2)
    return _laid(art, rule)


def _laid(art: Art, rule: ObjectRule) -> Art:
    return replace(art, flat=True, shadow=None, shadow_shape=None) if rule.flat else art


def _paint(design: Design, color: RGB | None, variant: int) -> Steps[Art]:
    key = design, color, variant % design.variants
    if (art := _painted.get(key)) is None:
        _painted[key] = art = yield from _paint_anew(*key)
    return art


def _paint_anew(design: Design, color: RGB | None, variant: int) -> Steps[Art]:
    frame, seed = design.frame, f"{design.painter.__name__} {variant}"
    if design.fits:
        width, depth = design.footprint
        frame = Frame(frame.half_width + width / 2, frame.below, frame.above + depth)
    canvas = Canvas(frame, variant, design.footprint, design.joins)
    paint = Paint.like(color) if color else design.paint
    yield from design.painter(canvas, Random(seed), paint) or ()
    image, foot = yield from canvas.finish(design.outline)
    shadow, shadow_shape = canvas.shadow() or (None, None)
    if radius := design.shadow:
        shadow = _shadow(0, _ground_line(image, foot, radius), radius)
    return Art(
        image,
        foot,
        shadow=shadow,
        sway=design.sway,
        flat=design.flat,
        bobs=design.bobs,
        wild=design.wild,
        shadow_shape=shadow_shape,
        depth=canvas.depth,
        windows=canvas.windows(foot),
    )


def _ground_line(image: Image.Image, foot: Point, radius: float) -> float:
    """The y for a shadow's center that lets it show below the picture, which grounds it."""
    _, _, _, bottom = body_box(image)
    return min(0, (foot[1] - bottom) / PIXELS_PER_TILE + 0.7 * radius * _SHADOW_SQUASH)


def _stand(image: Image.Image, size: float, rule: ObjectRule) -> Art:
    """Stand the user's image on its ground, with a shadow under the part that can be seen."""
    scale, (width, depth) = image.width / size, rule.footprint
    ground = image.height if rule.flat else min(scale * depth, image.height)
    if depth > 1 and not rule.flat:  # its front wall is where walkers stop
        ground = scale * depth
    foot_x, foot_y = image.width / 2, image.height - ground / 2
    art = Art(image, (foot_x, foot_y), scale)
    if image.getbbox():
        left, _, right, bottom = body_box(image)
        radius = (right - left) / 2 / scale
        x, y = ((left + right) / 2 - foot_x) / scale, (foot_y - bottom) / scale
        if depth > 1 and _fills_its_base(image):
            shadow = Shadow(x + _SLAB_SLANT, y + depth / 2 - 0.1, radius + 0.3, depth / 2 + 0.2)
            art = replace(art, shadow=shadow, shadow_shape=shadow_slab())
        else:
            art = replace(art, shadow=_shadow(x, y + radius * _SHADOW_SQUASH / 2, radius))
    return art.moved((width - 1) / 2, (depth - 1) / 2)


def _fills_its_base(image: Image.Image) -> bool:
    """Whether a thing is about as wide at the bottom as anywhere: a house is, and a tree is not."""
    left, top, right, bottom = body_box(image)
    start, _, end, _ = body_box(image.crop((left, bottom - 1 - (bottom - top) // 8, right, bottom)))
    return end - start > 0.7 * (right - left)


def cut_piece(sheet: Image.Image, pieces: int, joins: int) -> Image.Image:
    """The part of the user's image that joins these sides."""
    if pieces == 1:
        return sheet
    if pieces == 2:
        columns, rows, column, row = 2, 1, int(runs_north(joins)), 0
    else:
        columns = rows = 4
        column = (0, EAST, EAST | WEST, WEST).index(joins & (EAST | WEST))
        row = (SOUTH, NORTH | SOUTH, NORTH, 0).index(joins & (NORTH | SOUTH))
    width, height = sheet.width // columns, sheet.height // rows
    if (width * columns, height * rows) != sheet.size:
        size = f"{sheet.width}×{sheet.height}"
        raise ValueError(f"an image of {size} pixels cannot be cut into {columns}×{rows} pieces")
    return sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def _shadow(x: float, y: float, radius: float) -> Shadow:
    return Shadow(x + radius * _SHADOW_SLANT, y - 0.04, radius, radius * _SHADOW_SQUASH)
