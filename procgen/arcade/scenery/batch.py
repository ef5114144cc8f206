"""Turns the objects of a rectangle into quads, ready to be drawn frame after frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from procgen.arcade.scenery.image_atlas import EdgeStyle, ImageAtlas, ImageBox
from procgen.arcade.scenery.object_art import ObjectArt
from procgen.arcade.scenery.quads import ACROSS, CORNER, DOWN, SWAY, TINT, UV, blank_quads, ellipses
from procgen.arcade.view import View
from procgen.art import Art
from procgen.art.picture import shadow_blot
from procgen.kernels.hashing import hash2
from procgen.terrain.area import Objects
from procgen.units import Floats, Ints, Rect

# Each pair is the range over which something fades in.
_ALL_OBJECTS = (2.5, 3.5)  # pixels a tile
_SHADOWS = (6.0, 12.0)  # pixels a tile
_ONE_OBJECT = (4.5, 7.0)  # pixels across
_TILES_IN_VIEW = (500_000, 250_000)  # so that not even a huge screen asks for very many chunks
_FULL_ZOOM = 24.0  # pixels a tile; from here in, even the smallest object is drawn

_HASH_KEY = 0x5CE9E27  # looks depend on the tile alone
_SOLID_WANDER = 0.14  # tiles from the center, so that it is clear which tile is blocked
_LOOSE_WANDER = 0.24  # any more, and it could cross the shore where that cuts a corner
_SIZE_SPREAD = 0.12  # either way
_DIMMED = np.array([0.13, 0.11, 0.09], np.float32)  # the most that is taken from each component
_COOLED = np.array([0.12, 0.0, -0.02], np.float32)
_CANOPY_HEIGHT = 1.4  # tiles above its foot; anything taller can hide a sprite

# What all the objects that share a picture have in common. Lengths are in tiles from the foot.
# The shadow and the body are ellipses: x, y, half width and half height.
_LOOK = np.dtype([
    ("corner", "f4", 2), ("size", "f4", 2), ("uv", "f4", 4), ("shadow", "f4", 4), ("body", "f4", 4),
    ("sway", "f4"), ("opacity", "f4"), ("wild", "f4"), ("wander", "f4"), ("flat", "?"),
    ("bobs", "?"),
])  # fmt: skip


class Detail(NamedTuple):
    """How much of the objects a view shows. Zooms and sizes are in pixels of the screen.

    Attributes:
        zoom: Pixels a tile.
        opacity: That of the largest objects. At 0 there is no need to know where any are.
        shadows: Whether they cast any.
    """

    zoom: float
    opacity: float
    shadows: bool

    @classmethod
    def of(cls, view: View, shadows: bool = True) -> Detail:
        """Rounded, so that a camera that only moves or turns keeps the same detail."""
        zoom, tiles = view.pixels_per_tile, view.tiles.width * view.tiles.height
        opacity = _ramp(zoom, *_ALL_OBJECTS) * _ramp(tiles, *_TILES_IN_VIEW)
        return cls(round(zoom, 3), round(opacity, 2), shadows)

    @property
    def is_full(self) -> bool:
        """Whether objects of every size are shown alike."""
        return self.zoom >= _FULL_ZOOM

    @property
    def shadow_opacity(self) -> float:
        """Multiplies an object's opacity to give its shadow's."""
        return _ramp(self.zoom, *_SHADOWS) * self.shadows

    def opacity_of(self, size: float) -> float:
        """The opacity of an object that is ``size`` tiles across. Small ones fade first."""
        size = max(size, _ONE_OBJECT[1] / _FULL_ZOOM)
        return self.opacity * _ramp(size * self.zoom, *_ONE_OBJECT)


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


@dataclass(frozen=True)
class Batch:
    """The objects of a rectangle at one zoom. Positions are from its lower-left corner.

    Attributes:
        quads: In the order of drawing: flat objects, shadows, and then what stands, north first.
        first_standing: The row at which the standing objects begin.
        depths: Minus the y of each standing object's foot, so rising.
        canopies: The rows, in order, of those tall enough to hide a sprite.
        canopy_bodies: The ellipse that each of those covers: x, y, half width and half height.
        bobbing: The rows that ripples move.
        bobbing_feet: The x and y of each of those.
    """

    quads: Floats
    first_standing: int
    depths: Floats
    canopies: Ints
    canopy_bodies: Floats
    bobbing: Ints
    bobbing_feet: Floats


_NO_ROWS, _NO_FLOATS = np.zeros(0, np.int64), np.zeros(0, np.float32)
EMPTY_BATCH = Batch(blank_quads(0), 0, _NO_FLOATS, _NO_ROWS, _NO_FLOATS, _NO_ROWS, _NO_FLOATS)


def make_batch(
    squares: Sequence[Objects],
    tiles: Rect,
    detail: Detail,
    object_art: ObjectArt,
    atlas: ImageAtlas,
) -> Batch:
    """Dress the objects that stand on ``tiles``."""
    kinds, x, y = _worth_drawing(squares, tiles, detail, object_art)
    if not len(kinds):
        return EMPTY_BATCH
    bits = hash2(_HASH_KEY, x, y)
    variants = (bits >> 25).astype(np.int64) % object_art.variants[kinds]
    looks = _looks(kinds, variants, detail, object_art, atlas)
    # Five random numbers of five bits each, from 0 to 1: x, y, size, dimness and coolness.
    rolls = bits[:, None] >> np.arange(0, 25, 5, dtype=np.uint32) & 31
    random: Floats = np.divide(rolls, 31, dtype=np.float32)
    feet = np.stack([x - tiles.x, y - tiles.y], 1).astype(np.float32) + np.float32(0.5)
    feet += (2 * random[:, :2] - 1) * looks["wander"][:, None]
    # The sort is stable, and equal feet come west to east from the squares, so no two ever swap.
    order = np.lexsort((-feet[:, 1], ~looks["flat"]))
    looks, random, feet = looks.take(order), random.take(order, 0), feet.take(order, 0)

    scales = 1 + (2 * random[:, 2:3] - 1) * _SIZE_SPREAD * looks["wild"][:, None]
    quads = _quads(looks, feet, scales, random[:, 3:])
    shadows = _shadows(looks, feet, scales, detail, atlas)
    flats = int(np.count_nonzero(looks["flat"]))
    rows = np.arange(len(quads))
    rows[flats:] += len(shadows)
    bodies = looks["body"] * scales
    is_tall = (bodies[:, 1] + bodies[:, 3] > _CANOPY_HEIGHT) & ~looks["flat"]
    bodies[:, :2] += feet
    return Batch(
        quads=np.concatenate([quads[:flats], shadows, quads[flats:]]),
        first_standing=flats + len(shadows),
        depths=-feet[flats:, 1],
        canopies=rows[is_tall],
        canopy_bodies=bodies[is_tall],
        bobbing=rows[looks["bobs"]],
        bobbing_feet=feet[looks["bobs"]],
    )


def _worth_drawing(
    squares: Sequence[Objects], tiles: Rect, detail: Detail, object_art: ObjectArt
) -> tuple[Ints, Ints, Ints]:
    """The kinds and tiles of the objects inside the rectangle that are large enough to see."""
    columns = [(objects.kinds, objects.x, objects.y) for objects in squares or [Objects.of(())]]
    kinds, x, y = (np.concatenate(column) for column in zip(*columns, strict=True))
    inside = tiles.contains(x, y)
    shown = np.bincount(kinds[inside], minlength=len(object_art.variants)) > 0
    if not detail.is_full:  # closer in, no picture need be made only to be measured
        for kind in np.flatnonzero(shown).tolist():
            shown[kind] = _opacity(object_art.art(kind), detail) > 0
    keep = np.flatnonzero(inside & shown[kinds])
    return kinds[keep], x[keep], y[keep]


def _opacity(art: Art, detail: Detail) -> float:
    return detail.opacity_of(max(art.image.size) / art.pixels_per_tile)


def _looks(
    kinds: Ints, variants: Ints, detail: Detail, object_art: ObjectArt, atlas: ImageAtlas
) -> np.ndarray:
    """A `_LOOK` for each object."""
    most = int(object_art.variants.max())
    numbers = kinds * most + variants
    table = np.zeros(len(object_art.variants) * most, _LOOK)
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        table[number] = _look(*divmod(number, most), detail, object_art, atlas)
    return table.take(numbers)


def _look(
    kind: int, variant: int, detail: Detail, object_art: ObjectArt, atlas: ImageAtlas
) -> tuple[object, ...]:
    art = object_art.art(kind, variant)
    on_grid = object_art.config.look.style == "tiles"
    edges: EdgeStyle = "crisp" if on_grid and object_art.is_file(kind) else "soft"
    scale = detail.zoom / art.pixels_per_tile
    slot = atlas.slot((kind, variant), art.image, (scale, scale), edges)
    left, top, width, height = _from_foot(art, slot.box)
    body_left, body_top, body_width, body_height = _from_foot(art, slot.body)
    wild = art.wild and not on_grid
    return (
        (left, top),
        (width, height),
        slot.uv,
        art.shadow if art.shadow and edges == "soft" else (0, 0, 0, 0),
        (body_left + body_width / 2, body_top - body_height / 2, body_width / 2, body_height / 2),
        art.sway * art.image.height / art.pixels_per_tile,
        detail.opacity if detail.is_full else _opacity(object_art.art(kind), detail),
        wild,
        wild * (_SOLID_WANDER if object_art.solid[kind] else _LOOSE_WANDER),
        art.flat,
        art.bobs,
    )


def _from_foot(art: Art, box: ImageBox) -> ImageBox:
    """A box in fractions of the image, as its left, top, width and height in tiles."""
    left, top, right, bottom = box
    (width, height), (foot_x, foot_y), scale = art.image.size, art.foot, art.pixels_per_tile
    return (
        (left * width - foot_x) / scale,
        (foot_y - top * height) / scale,
        (right - left) * width / scale,
        (bottom - top) * height / scale,
    )


def _quads(looks: np.ndarray, feet: Floats, scales: Floats, tint_random: Floats) -> Floats:
    quads = blank_quads(len(looks))
    sizes = looks["size"] * scales
    quads[:, CORNER] = feet + looks["corner"] * scales
    quads[:, ACROSS.start], quads[:, DOWN.start + 1] = sizes[:, 0], -sizes[:, 1]
    quads[:, SWAY], quads[:, UV] = looks["sway"], looks["uv"]
    # Skewed about a lighter middle, so that the average object keeps the art's own colors.
    dim, cool = ((tint_random - np.float32(0.4)) * looks["wild"][:, None]).T
    quads[:, TINT.start : TINT.start + 3] -= dim[:, None] * _DIMMED + cool[:, None] * _COOLED
    quads[:, TINT] *= looks["opacity"][:, None]
    return quads


def _shadows(
    looks: np.ndarray, feet: Floats, scales: Floats, detail: Detail, atlas: ImageAtlas
) -> Floats:
    opacity = detail.shadow_opacity
    if not opacity:
        return blank_quads(0)
    casts = np.flatnonzero(looks["shadow"][:, 2])
    x, y, half_width, half_height = (looks["shadow"] * scales)[casts].T
    uv = atlas.slot("shadow", shadow_blot(), (1, 1), "hard").uv
    shadows = ellipses(feet[casts, 0] + x, feet[casts, 1] + y, half_width, half_height, uv)
    shadows[:, TINT] = looks["opacity"][casts, None] * opacity
    return shadows
