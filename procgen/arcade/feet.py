"""Where a sprite meets the ground: the one point behind its order, shadow, waterline and ripples.

A sprite is measured when it is added, and not in each frame, so that its feet stay put while its
pictures change.
"""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np
from arcade import BasicSprite, Sprite, Texture, get_default_texture
from arcade.hitbox import HitBox
from arcade.types import Point2List

from procgen.arcade.pixels import Box, Position, checked
from procgen.art.picture import body_box
from procgen.lru import LruCache
from procgen.units import Point

Feet = Literal["bottom", "center"] | Position
"""The bottom or the center of a sprite's figure, or a point in its texture's pixels."""

# Each of these is in heights of the figure.
_FEET_BOX = 0.6  # a hit box that is no taller was put around the feet
_SLENDER = 0.8  # a figure that is no wider stands upright
_HEADROOM = 0.15  # so does one with this much more room above it in its picture than below
_ANKLE = 0.03  # from the soles to the feet, which must not round into the wall that the soles touch

_FITTED_BOX = 0.5, 0.25  # tiles: the largest hit box that is put around the feet

# The corners of a sprite, in arcade's order, in sprite sizes from its center.
CORNERS = np.array([[-0.5, 0.5], [0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]])

_bodies = LruCache[str, Box](4096)


class Stance(NamedTuple):
    """A figure on the ground.

    Attributes:
        x: Its feet.
        y: Likewise.
        below: How far it reaches south of its feet: nothing, unless it is seen from above.
        height: From its lowest point to its highest.
        half_width: Likewise across, halved.
    """

    x: float
    y: float
    below: float
    height: float
    half_width: float


class Figure:
    """The measurements of one sprite.

    Attributes:
        local: In its texture's pixels from its center, before any scale or angle.
        is_provisional: It had no picture yet, and will be measured again when it has.
    """

    local: Stance
    is_provisional: bool
    _texture: Texture
    _hit_box: HitBox

    def __init__(self, sprite: BasicSprite, feet: Feet | None, *, lies_flat: bool = False) -> None:
        if isinstance(feet, str):
            if feet not in ("bottom", "center"):
                raise ValueError(f"feet must be 'bottom', 'center' or a pair (x, y), got {feet!r}")
        elif feet is not None:
            feet = checked("feet", feet)
        self._sprite, self._feet, self._lies_flat = sprite, feet, lies_flat
        self._measure()

    def refresh(self) -> None:
        """Measure again if the sprite has its first picture, or a hit box of the game's making."""
        sprite = self._sprite
        if self.is_provisional and sprite.texture is not self._texture:
            self._measure()
        elif sprite.hit_box is not self._hit_box:
            known = _outline(self._hit_box.points), _outline(sprite.texture.hit_box_points)
            self._hit_box = sprite.hit_box
            if _outline(self._hit_box.points) not in known:
                self._measure()

    def stance_at(self, center_x: float, center_y: float, unit: float = 1) -> Stance:
        """At the sprite's present scale and angle, in units of so many of the game's pixels."""
        self.refresh()
        x, y, below, height, half_width = self.local
        across, up = self._sprite.scale
        across, up = across / unit, up / unit
        x, y, half_width = x * across, y * up, half_width * abs(across)
        below, height = below * abs(up), height * abs(up)
        if (angle := getattr(self._sprite, "angle", 0)) and math.isfinite(angle) and height:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            x, y = x * cos + y * sin, y * cos - x * sin
            turned = math.hypot(height * cos, 2 * half_width * sin)  # as an ellipse turns
            half_width = math.hypot(half_width * cos, height / 2 * sin)
            below, height = below * turned / height, turned
        return Stance(center_x + x, center_y + y, below, height, half_width)

    def position(self) -> Point:
        """Where the feet are, in the game's pixels."""
        return self.stance_at(*self._sprite.position)[:2]

    def _measure(self) -> None:
        self._texture, self._hit_box = self._sprite.texture, self._sprite.hit_box
        hit_box, body = _hit_box(self._sprite), _body(self._sprite)
        self.is_provisional = body is None or self._texture is get_default_texture()
        body, feet = body or hit_box, self._feet
        height, width = body.top - body.bottom, body.right - body.left
        if feet is None and hit_box.top - hit_box.bottom > _FEET_BOX * height:
            headroom = -(body.top + body.bottom)
            is_upright = width <= _SLENDER * height or headroom >= _HEADROOM * height
            feet = "bottom" if is_upright and not self._lies_flat else None
        if feet is None:
            x, y = hit_box.center
            soles = min(body.bottom if self._lies_flat else max(hit_box.bottom, body.bottom), y)
        elif feet == "center":
            (x, y), soles = body.center, body.bottom
        elif feet == "bottom":
            # Arms and swords come and go on either side, and the picture may be flipped.
            x = 0 if body.left < 0 < body.right else body.center[0]
            y, soles = body.bottom + _ANKLE * height, body.bottom
        else:
            x, y = feet
            soles = y
        half_width = min(x - body.left, body.right - x) if body.left < x < body.right else width / 2
        self.local = Stance(x, y, y - soles, max(body.top - soles, 0), half_width)


def fit_hit_box(sprite: BasicSprite, feet: Feet | None, tile_size: float) -> None:
    """Give a sprite a hit box around its feet, which fits through a gap of one tile."""
    if not isinstance(sprite, Sprite):  # a BasicSprite's hit box cannot be set
        raise TypeError(f"feet_hit_box needs an arcade.Sprite, got {sprite!r}")
    x, y, below, _, half_width = Figure(sprite, feet).local
    body = _body(sprite) or _hit_box(sprite)
    across, up = np.multiply(_FITTED_BOX, tile_size / 2) / np.abs(sprite.scale).clip(1e-6)
    across, up = min(float(across), half_width), min(float(up), (body.top - body.bottom) / 4)
    bottom = y - min(below, up)  # an upright figure's box begins at its soles
    left, right, top = x - across, x + across, bottom + 2 * up
    points = (left, bottom), (right, bottom), (right, top), (left, top)
    sprite.hit_box = HitBox(points, sprite.position, sprite.scale)


def image_corners(texture: Texture) -> tuple[int, int, int]:
    """Which of a sprite's `CORNERS` get its image's upper left, upper right and lower left."""
    return _corners_by_name(texture.atlas_name)


@lru_cache(maxsize=4096)
def _corners_by_name(atlas_name: str) -> tuple[int, int, int]:
    """Arcade flips and turns a texture by reordering its corners, which only its name tells."""
    for order in permutations(range(4), 4):
        if atlas_name.endswith(Texture.create_atlas_name("", order)):
            return order.index(0), order.index(1), order.index(2)
    raise ValueError(f"cannot tell how this texture is turned: {atlas_name!r}")


def _outline(points: Point2List) -> list[Point]:
    return [(x, y) for x, y in points]


def _hit_box(sprite: BasicSprite) -> Box:
    """Its bounds in the texture's pixels. One that a game made may have a scale of its own."""
    scales = zip(sprite.hit_box.scale, sprite.scale, strict=True)
    across, up = (own / whole if whole else 1 for own, whole in scales)
    points = [(x * across, y * up) for x, y in sprite.hit_box.points] or [(0, 0)]
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _body(sprite: BasicSprite) -> Box | None:
    """The bounds of the thing in a sprite's picture, unscaled; None if the picture is blank."""
    texture = sprite.texture
    body = _bodies.fetch(texture.atlas_name, lambda: _body_in_unit_square(texture))
    if body.left == body.right:
        return None
    width, height = texture.width, texture.height
    return Box(body.left * width, body.bottom * height, body.right * width, body.top * height)


def _body_in_unit_square(texture: Texture) -> Box:
    if not (image := texture.image).getbbox():
        return Box(0, 0, 0, 0)
    origin, right, down = CORNERS[list(image_corners(texture))]
    ends = origin + np.reshape(body_box(image), (2, 2)) / image.size @ [
        right - origin,
        down - origin,
    ]
    return Box(*ends.min(0).tolist(), *ends.max(0).tolist())
