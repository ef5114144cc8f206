"""The game's own sprites, as quads to be sorted among the objects."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np
from arcade import BasicSprite, Texture

from procgen.arcade.feet import CORNERS, Figure, Stance, image_corners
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
_SHADOW_SHIFT = 0.12, -0.4  # from the feet: in its own half widths, and in the figure's `below`
_RING_WIDTH = 1.4  # times the sprite's
_RING_ONSET = 0.125  # it fades in over this much submersion, and out over as much at the end
_RING_SQUASH = 0.4
_OVERSAMPLING = 4  # texels to a pixel of the screen, for a picture that is not to look filtered
_OVERSAMPLED_SIDE = 256  # texels; a larger picture gets fewer
# A row from `_read`: place, size, color, looks, stance, corners and texture coordinates.
_PARTS = tuple(slice(*ends) for ends in pairwise(accumulate((0, 2, 2, 4, 8, 5, 3, 4))))

Sampling = Literal["linear", "nearest"]
_EDGES: dict[Sampling, EdgeStyle] = {"linear": "hard", "nearest": "crisp"}
Blending = Literal["over", "add", "none"]
# What multiplies a premultiplied tint, by `Blending`. With no alpha, a color is simply added.
_BLENDINGS: dict[Blending, int] = {"over": 0, "add": 1, "none": 2}
_TINTS = np.array([[1, 1, 1, 1], [1, 1, 1, 0], [0, 0, 0, 0]])


class SpritePose(NamedTuple):
    """One of the game's sprites, and where to draw it this frame.

    Attributes:
        sprite: Gives the texture, size, angle, color and visibility, but not the position.
        x: Its center, in tiles.
        y: Likewise.
        tile_size: How many of the sprite's pixels make one tile.
        lift: Tiles above its shadow. It is still sorted by its place on the ground.
        tilt: Degrees clockwise, on top of the sprite's angle.
        submerged: The fraction of its stance's height that is under water.
        opacity: Multiplies the sprite's alpha.
        shadow: Whether it casts a shadow, or has a ring around it in the water.
        stance: In tiles, whose feet it is sorted by and sinks with. By default, its own soles.
        sampling: By default, as suits the ground's style.
        blending: With "none", only its shadow or ring is drawn.
        walks: Whether a roof fades while it is underneath.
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
    stance: Stance | None = None
    sampling: Sampling | None = None
    blending: Blending = "over"
    walks: bool = False


@dataclass(frozen=True)
class VisibleSprites:
    """The sprites in sight, north first.

    Attributes:
        quads: Their pictures.
        depths: Minus the y of each one's feet, so rising.
        centers: The x and y of the middle of each figure.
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
    places, sizes, colors, looks, stances, corners, uv = (table[:, part] for part in _PARTS)
    angles, lift, tilt, submerged, opacity, has_shadow, blending, nearest = looks.T
    submerged, opacity = submerged.clip(0, 1), opacity.clip(0, 1) * colors[:, 3] / 255
    feet, (below, heights, _) = stances[:, :2] - origin, stances[:, 2:].T
    soles = feet[:, 1] - below
    waterline = soles + heights * submerged

    quads = blank_quads(len(table))
    corner, quads[:, ACROSS], quads[:, DOWN] = _sides(sizes, angles + tilt, corners.astype(np.intp))
    corner += places - origin + np.outer(lift, (0, 1))
    if (unfiltered := nearest > 0).any():
        corner[unfiltered] = _onto_pixels(corner[unfiltered], origin, view)
    quads[:, CORNER] = corner
    quads[:, WATERLINE] = np.where(submerged == 0, DRY, np.where(submerged == 1, -DRY, waterline))
    colors[:, 3] = 255
    quads[:, UV] = uv
    quads[:, TINT] = colors / 255 * opacity[:, None] * _TINTS[blending.astype(np.intp)]
    decals = _decals(feet, stances, waterline, lift, submerged, opacity * has_shadow, atlas)
    centers = np.column_stack([feet[:, 0], soles + heights / 2 + lift]).astype(np.float32)
    order = np.argsort(-feet[:, 1], kind="stable")
    return VisibleSprites(quads[order], -feet[order, 1].astype(np.float32), centers[order], decals)


def _read(
    poses: Sequence[SpritePose], view: View, atlas: ImageAtlas, edges: EdgeStyle
) -> np.ndarray | None:
    """A row of numbers for each sprite that can be seen: its own, and then its picture's."""
    left, bottom, right, top = view.tiles.x, view.tiles.y, view.tiles.right, view.tiles.top
    numbers: list[float] = []
    # Many sprites share few of these.
    pictures: dict[tuple[Texture, float, float, Sampling | None], int] = {}
    chosen = []
    for pose in poses:
        sprite, x, y, size, lift, tilt, sunk, opacity, shadow, stance, sampling, blend, _ = pose
        width, height, color = sprite.width / size, sprite.height / size, sprite.color
        reach = abs(width) + abs(height) + abs(lift)
        in_sight = left - reach < x < right + reach and bottom - reach < y < top + reach
        if in_sight and reach < math.inf and width * height * opacity * color[3] and sprite.visible:
            angle = getattr(sprite, "angle", 0)  # a BasicSprite has none
            numbers += x, y, width, height, *color, angle, lift, tilt, sunk, opacity, shadow
            numbers += _BLENDINGS[blend], sampling == "nearest"
            numbers += stance or Figure(sprite, "bottom").stance_at(x, y, size)
            picture = sprite.texture, width, height, sampling
            chosen.append(pictures.setdefault(picture, len(pictures)))
    if not chosen:
        return None
    own = np.array(numbers, np.float64).reshape(len(chosen), -1)
    shared = np.array([_picture(*key, view.pixels_per_tile, atlas, edges) for key in pictures])
    table = np.concatenate([own, shared[chosen]], 1)[np.isfinite(own).all(1)]
    return table if len(table) else None


def _picture(
    texture: Texture,
    width: float,
    height: float,
    sampling: Sampling | None,
    zoom: float,
    atlas: ImageAtlas,
    edges: EdgeStyle,
) -> tuple[float, ...]:
    """Where three of the image's corners go, and its place in the atlas."""
    corners, image = image_corners(texture), texture.image
    is_turned = corners[0] // 2 != corners[1] // 2
    across, down = (height, width) if is_turned else (width, height)
    scales = abs(across) * zoom / image.width, abs(down) * zoom / image.height
    if sampling == "nearest":
        scales = _enlargement(scales[0], image.width), _enlargement(scales[1], image.height)
    edges = _EDGES[sampling] if sampling else edges
    return (*corners, *atlas.slot(texture.image_data.hash, image, scales, edges).uv)


def _enlargement(zoom: float, length: int) -> int:
    """Texels for each of an image's pixels, so that a filtered sample seldom mixes two of those."""
    least = math.ceil(zoom - 1e-6)
    return max(min(_OVERSAMPLING * least, _OVERSAMPLED_SIDE // length), least, 1)


def _onto_pixels(points: np.ndarray, origin: Tile, view: View) -> np.ndarray:
    """Move points, in tiles from ``origin``, to the nearest corners of the screen's pixels."""
    half = np.divide(view.size, 2)
    axes = np.reshape(view.axes, (2, 2)) * half
    pixels = (points + np.subtract(origin, view.anchor)) @ axes + np.add(view.offset, 1) * half
    moved: np.ndarray = points + (np.floor(pixels + 0.499) - pixels) @ np.linalg.inv(axes)
    return moved


def _sides(
    sizes: np.ndarray, angles: np.ndarray, corners: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each image's upper left from its center, and its upper and left edges."""
    x, y = (CORNERS[corners] * sizes[:, None]).transpose(2, 1, 0)
    cos, sin = np.cos(np.radians(angles)), np.sin(np.radians(angles))
    upper_left, upper_right, lower_left = np.stack([x * cos + y * sin, y * cos - x * sin], 2)
    return upper_left, upper_right - upper_left, lower_left - upper_left


def _decals(
    feet: np.ndarray,
    stances: np.ndarray,
    waterline: np.ndarray,
    lift: np.ndarray,
    submerged: np.ndarray,
    strength: np.ndarray,
    atlas: ImageAtlas,
) -> Floats:
    """A shadow under each sprite that is out of the water, and a ring around each that is in it."""
    wet, (below, heights, half_widths) = submerged > 0, stances[:, 2:].T
    half_width = half_widths * np.where(wet, _RING_WIDTH, _SHADOW_WIDTH)
    half_height = np.minimum(half_width * np.where(wet, _RING_SQUASH, _SHADOW_SQUASH), heights / 2)
    half_height = np.maximum(half_height, ~wet * below * _SHADOW_WIDTH)  # it is seen from above
    ring = atlas.slot("ring", foam_ring(), (1, 1), "hard").uv
    shadow = atlas.slot("shadow", shadow_blot(), (1, 1), "hard").uv
    x = feet[:, 0] + ~wet * _SHADOW_SHIFT[0] * half_width
    y = np.where(wet, waterline, feet[:, 1] + _SHADOW_SHIFT[1] * below)
    decals = ellipses(x, y, half_width, half_height, np.where(wet[:, None], ring, shadow))
    ring_strength = np.minimum(1, np.minimum(submerged, 1 - submerged) / _RING_ONSET)
    strength = strength * np.where(wet, ring_strength, 1 / (1 + _SHADOW_FADE * abs(lift)))
    decals[:, TINT] = strength[:, None]
    return decals.compress(strength > 0, axis=0)
