"""The game's own sprites, as quads to be sorted among the objects."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from arcade import BasicSprite, Texture

from procgen.arcade.scenery.image_atlas import EdgeStyle, ImageAtlas
from procgen.arcade.scenery.quads import (
    ACROSS,
    CORNER,
    DOWN,
    DRY,
    TINT,
    UV,
    WATERLINE,
    blank_quads,
    ellipses,
)
from procgen.arcade.view import View
from procgen.art.picture import foam_ring, shadow_blot
from procgen.units import Floats, Tile

_SHADOW_SQUASH = 0.42
_SHADOW_FADE = 0.35  # a shadow is 1 / (1 + this × lift) as dark
_SHADOW_WIDTH = 1.1  # times the sprite's
_SHADOW_SHIFT = (0.12, 0.35)  # from the feet, in its own radii
_RING_WIDTH = 1.4  # times the sprite's
_RING_ONSET = 0.125  # it fades in over this much submersion, and out over as much at the end
_RING_SQUASH = 0.4
# The corners of a sprite, in arcade's order, in sprite sizes from its center.
_CORNERS = np.array([[-0.5, 0.5], [0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]])
# The parts of a row from `_read`: place, size, color, looks, corners, texture coordinates and body.
_PARTS = tuple(slice(*ends) for ends in pairwise(accumulate((0, 2, 2, 4, 6, 3, 4, 4))))


class SpritePose(NamedTuple):
    """One of the game's sprites, and where to draw it this frame.

    Attributes:
        sprite: Gives the texture, size, angle, color and visibility, but not the position.
        x: Its center, in tiles.
        y: Likewise.
        tile_size: How many of the sprite's pixels make one tile.
        lift: Tiles above its shadow. It is still sorted by its place on the ground.
        tilt: Degrees clockwise, on top of the sprite's angle.
        submerged: The fraction of its height that is under water.
        opacity: Multiplies the sprite's alpha.
        shadow: Whether it casts a shadow, or has a ring around it in the water.
    """

    sprite: BasicSprite
    x: float
    y: float
    tile_size: float
    lift: float = 0
    tilt: float = 0
    submerged: float = 0
    opacity: float = 1
    shadow: bool = True


@dataclass(frozen=True)
class VisibleSprites:
    """The sprites in sight, north first.

    Attributes:
        quads: Their pictures.
        depths: Minus the y of each one's feet, so rising.
        centers: The x and y of the middle of each picture.
        decals: Their shadows and rings, which lie on the ground.
    """

    quads: Floats
    depths: Floats
    centers: Floats
    decals: Floats


def visible_sprites(
    poses: Sequence[SpritePose], origin: Tile, view: View, atlas: ImageAtlas, edges: EdgeStyle
) -> VisibleSprites | None:
    """Place the sprites that ``view`` can see, in tiles from ``origin``; None if it sees none."""
    table = _read(poses, view, atlas, edges)
    if table is None:
        return None
    places, sizes, colors, looks, corners, uv, body = (table[:, part] for part in _PARTS)
    angles, lift, tilt, submerged, opacity, has_shadow = looks.T
    centers, colors, corners = places - origin, colors / 255, corners.astype(np.intp)
    submerged, opacity = submerged.clip(0, 1), opacity.clip(0, 1) * colors[:, 3]

    corner, across, down = _sides(sizes, angles, corners)
    middle, radii = _body(corner, across, down, body)
    middle += centers
    feet = middle[:, 1] - radii[:, 1]
    waterline = feet + 2 * radii[:, 1] * submerged
    if tilt.any():  # rocking moves neither its shadow nor its place in the order
        corner, across, down = _sides(sizes, angles + tilt, corners)

    quads = blank_quads(len(table))
    quads[:, CORNER], quads[:, ACROSS], quads[:, DOWN] = centers + corner, across, down
    quads[:, CORNER.start + 1] += lift
    quads[:, WATERLINE] = np.where(submerged == 0, DRY, np.where(submerged == 1, -DRY, waterline))
    colors[:, 3] = 1
    quads[:, UV], quads[:, TINT] = uv, colors * opacity[:, None]
    strength = opacity * has_shadow
    decals = _decals(middle[:, 0], waterline, radii, lift, submerged, strength, atlas)
    middle[:, 1] += lift
    order = np.argsort(-feet, kind="stable")
    return VisibleSprites(
        quads[order], -feet[order].astype(np.float32), middle[order].astype(np.float32), decals
    )


def _read(
    poses: Sequence[SpritePose], view: View, atlas: ImageAtlas, edges: EdgeStyle
) -> np.ndarray | None:
    """A row of numbers for each sprite that can be seen: its own, and then its picture's."""
    left, bottom, right, top = view.tiles.x, view.tiles.y, view.tiles.right, view.tiles.top
    numbers: list[float] = []
    pictures: dict[tuple[Texture, float, float], int] = {}  # many sprites share few of these
    chosen = []
    for sprite, x, y, tile_size, lift, tilt, submerged, opacity, shadow in poses:
        width, height, color = sprite.width / tile_size, sprite.height / tile_size, sprite.color
        reach = abs(width) + abs(height) + abs(lift)
        in_sight = left - reach < x < right + reach and bottom - reach < y < top + reach
        if in_sight and reach < math.inf and width * height * opacity * color[3] and sprite.visible:
            angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
            numbers += x, y, width, height, *color, angle, lift, tilt, submerged, opacity, shadow
            chosen.append(pictures.setdefault((sprite.texture, width, height), len(pictures)))
    if not chosen:
        return None
    own = np.array(numbers, np.float64).reshape(len(chosen), -1)
    shared = np.array([_picture(*key, view.pixels_per_tile, atlas, edges) for key in pictures])
    table = np.concatenate([own, shared[chosen]], 1)[np.isfinite(own).all(1)]
    return table if len(table) else None


def _picture(
    texture: Texture, width: float, height: float, zoom: float, atlas: ImageAtlas, edges: EdgeStyle
) -> tuple[float, ...]:
    """Where three of the image's corners go, its place in the atlas, and its body."""
    # Arcade flips and turns a texture by saying which corner of the image goes to each corner.
    order, image = texture._vertex_order, texture.image
    corners = order.index(0), order.index(1), order.index(2)
    is_turned = corners[0] // 2 != corners[1] // 2
    across, down = (height, width) if is_turned else (width, height)
    scales = abs(across) * zoom / image.width, abs(down) * zoom / image.height
    slot = atlas.slot(texture.image_data.hash, image, scales, edges)
    return (*corners, *slot.uv, *slot.body)


def _sides(
    sizes: np.ndarray, angles: np.ndarray, corners: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each image's upper left from its center, and its upper and left edges."""
    x, y = (_CORNERS[corners] * sizes[:, None]).transpose(2, 1, 0)
    cos, sin = np.cos(np.radians(angles)), np.sin(np.radians(angles))
    upper_left, upper_right, lower_left = np.stack([x * cos + y * sin, y * cos - x * sin], 2)
    return upper_left, upper_right - upper_left, lower_left - upper_left


def _body(
    corner: np.ndarray, across: np.ndarray, down: np.ndarray, body: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The middle and the half extents of each body, taken as an ellipse so it can spin."""
    left, top, right, bottom = body.T[:, :, None]
    middle = corner + across * (left + right) / 2 + down * (top + bottom) / 2
    return middle, np.hypot(across * (right - left), down * (bottom - top)) / 2


def _decals(
    x: np.ndarray,
    y: np.ndarray,
    radii: np.ndarray,
    lift: np.ndarray,
    submerged: np.ndarray,
    strength: np.ndarray,
    atlas: ImageAtlas,
) -> Floats:
    """A shadow under each sprite that is out of the water, and a ring around each that is in it."""
    wet = submerged > 0
    half_width = radii[:, 0] * np.where(wet, _RING_WIDTH, _SHADOW_WIDTH)
    half_height = np.minimum(half_width * np.where(wet, _RING_SQUASH, _SHADOW_SQUASH), radii[:, 1])
    ring = atlas.slot("ring", foam_ring(), (1, 1), "hard").uv
    shadow = atlas.slot("shadow", shadow_blot(), (1, 1), "hard").uv
    x, y = x + ~wet * _SHADOW_SHIFT[0] * half_width, y + ~wet * _SHADOW_SHIFT[1] * half_height
    decals = ellipses(x, y, half_width, half_height, np.where(wet[:, None], ring, shadow))
    ring_strength = np.minimum(1, np.minimum(submerged, 1 - submerged) / _RING_ONSET)
    strength = strength * np.where(wet, ring_strength, 1 / (1 + _SHADOW_FADE * abs(lift)))
    decals[:, TINT] = strength[:, None]
    return decals.compress(strength > 0, axis=0)
