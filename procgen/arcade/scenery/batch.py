"""Turns the objects of a rectangle into quads, ready to be drawn frame after frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from procgen.arcade.scenery.image_atlas import EdgeStyle, ImageAtlas, ImageBox, Slot
from procgen.arcade.scenery.object_art import ObjectArt, is_file
from procgen.arcade.scenery.object_cache import Square
from procgen.arcade.scenery.placement import gather, looseness, place
from procgen.arcade.scenery.quads import ACROSS, CORNER, DOWN, SWAY, TINT, UV, blank_quads, ellipses
from procgen.arcade.scenery.roofs import Roofs, Rooms
from procgen.arcade.view import View
from procgen.art import Art
from procgen.art.picture import shadow_blot
from procgen.config.tiled.contents import Level
from procgen.locks import cached_property
from procgen.lru import LruCache
from procgen.units import Floats, Ints, Rect

# Each pair is the range over which something fades in.
_ALL_OBJECTS = (2.5, 3.5)  # pixels a tile
_SHADOWS = (6.0, 12.0)  # pixels a tile
_ONE_OBJECT = (4.5, 7.0)  # pixels across
_TILES_IN_VIEW = (500_000, 250_000)  # so that not even a huge screen asks for very many chunks
_FULL_ZOOM = 24.0  # pixels a tile; from here in, even the smallest object is drawn

_CACHED_LOOKS = 2048
_DIMMED = np.array([0.13, 0.11, 0.09], np.float32)  # the most that is taken from each component
_COOLED = np.array([0.12, 0.0, -0.02], np.float32)
_CANOPY_HEIGHT = 1.4  # tiles above its foot; anything taller can hide a sprite

# What all the objects that share a picture have in common. Lengths are in tiles from the foot.
# The shadow and the body are each an x, a y, a half width and a half height. The roof is the width
# and depth that it covers, if it is one. The level is 0 unless it is of a Tiled layout.
_LOOK = np.dtype([
    ("corner", "f4", 2), ("size", "f4", 2), ("uv", "f4", 4), ("shadow", "f4", 4),
    ("shadow_uv", "f4", 4), ("body", "f4", 4), ("sway", "f4"), ("opacity", "f4"), ("wild", "f4"),
    ("wander", "f4"), ("depth", "f4"), ("back", "f4"), ("flat", "?"), ("bobs", "?"),
    ("roof", "u1", 2), ("level", "u1"), ("moves", "?"),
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
    def shadow_opacity(self) -> float:
        """Multiplies an object's opacity to give its shadow's."""
        return _ramp(self.zoom, *_SHADOWS) * self.shadows

    def opacity_of(self, size: float) -> float:
        """The opacity of an object that is ``size`` tiles across. Small ones fade first."""
        size = max(size, _ONE_OBJECT[1] / _FULL_ZOOM)
        return self.opacity * _ramp(size * self.zoom, *_ONE_OBJECT)


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


class Animation(NamedTuple):
    """The rows of a batch that show one moving picture.

    Attributes:
        ends: The millisecond at which each frame ends.
        changes: For each frame, how its quad differs from that of the first.
    """

    rows: Ints
    ends: Ints
    changes: Floats

    def show(self, quads: Floats, time: float) -> None:
        """Put the frame for a time in seconds into a copy of the batch's quads."""
        quads[self.rows] += self.changes[frame_at(self.ends, time)]


def frame_at(ends: Ints, time: float) -> int:
    """The frame that shows at a time in seconds."""
    return int(ends.searchsorted(round(time * 1000) % max(ends[-1], 1), "right")) % len(ends)


@dataclass(frozen=True)
class Batch:
    """The objects of a rectangle at one zoom. Positions are from its lower-left corner.

    Attributes:
        tiles: That rectangle.
        quads: In the order of drawing: flat objects, shadows, and then what stands, north first.
        first_standing: The row at which the standing objects begin.
        depths: Minus the y at which each standing object stands, so rising.
        canopies: The rows, in order, of those tall enough to hide a sprite.
        canopy_bodies: What each of those covers: x, y, half width and half height; and how far
            north of it its own solid ground reaches, which is 0 for a tree.
        bobbing: The rows that ripples move.
        bobbing_feet: The x and y of each of those.
        objects: For each object: its row, its tile's x and y, and the number of its picture.
        roofs: None if there are none.
        rooms: Those under the roofs of Tiled layouts; None if there are none.
        animations: One for each picture that has frames.
    """

    tiles: Rect
    quads: Floats
    first_standing: int
    depths: Floats
    canopies: Ints
    canopy_bodies: Floats
    bobbing: Ints
    bobbing_feet: Floats
    objects: tuple[Ints, Ints, Ints, Ints]
    roofs: Roofs | None = None
    rooms: Rooms | None = None
    animations: tuple[Animation, ...] = ()

    def find(self, x: Ints, y: Ints) -> tuple[Ints, Ints, Ints]:
        """Of the objects on some tiles, those here: which of the tiles, their rows and pictures."""
        inside = np.flatnonzero(self.tiles.contains(x, y))
        found = self._grid[y[inside] - self.tiles.y, x[inside] - self.tiles.x]
        inside, found = inside[found >= 0], found[found >= 0]
        return inside, self.objects[0][found], self.objects[3][found]

    @cached_property
    def _grid(self) -> np.ndarray:
        grid, (_, x, y, _) = (
            np.full((self.tiles.height, self.tiles.width), -1, np.int32),
            self.objects,
        )
        grid[y - self.tiles.y, x - self.tiles.x] = np.arange(len(x))
        return grid


_NO_ROWS, _NO_FLOATS = np.zeros(0, np.int64), np.zeros(0, np.float32)
EMPTY_BATCH = Batch(
    Rect(0, 0, 0, 0), blank_quads(0), 0, _NO_FLOATS, _NO_ROWS, _NO_FLOATS, _NO_ROWS, _NO_FLOATS,
    (_NO_ROWS, _NO_ROWS, _NO_ROWS, _NO_ROWS),
)  # fmt: skip


class Looks:
    """Each picture's place in the atlas, and its measures. It lasts until the atlas is cleared.

    Attributes:
        art: The pictures.
        atlas: Where they are.
    """

    def __init__(self, art: ObjectArt, atlas: ImageAtlas) -> None:
        self.art, self.atlas = art, atlas
        self._known = LruCache[tuple[int, Detail], bytes](_CACHED_LOOKS)
        # A zoom changes the detail in every frame, but seldom a picture's slot or opacity.
        self._measured = LruCache[tuple[int, Slot, float], bytes](_CACHED_LOOKS)

    def table(self, numbers: Ints, detail: Detail) -> np.ndarray:
        """A `_LOOK` for each of some pictures."""
        rows = (
            self._known.fetch((number, detail), partial(self._look, number, detail))
            for number in numbers.tolist()
        )
        return np.frombuffer(b"".join(rows), _LOOK)

    def slot(self, number: int, detail: Detail, blank: bool = False, frame: int = 0) -> Slot:
        """The place of a picture, or of its ``blank`` white shape."""
        art, _ = self.art.frames(number)[frame]
        image = self.art.silhouette(number, frame) if blank else art.image
        scale = detail.zoom / art.pixels_per_tile
        return self.atlas.slot((number, blank, frame), image, (scale, scale), self._edges(number))

    def frame_ends(self, number: int) -> Ints:
        """The millisecond at which each of a picture's frames ends."""
        return np.cumsum([time for _, time in self.art.frames(number)])

    def animation(self, number: int, detail: Detail, rows: Ints) -> Animation:
        """For some quads of a picture that has frames."""
        quads = blank_quads(len(frames := self.art.frames(number)))
        for frame, (quad, (art, _)) in enumerate(zip(quads, frames, strict=True)):
            slot = self.slot(number, detail, frame=frame)
            left, top, width, height = _from_foot(art, slot.box)
            quad[CORNER], quad[ACROSS], quad[DOWN] = (left, top), (width, 0), (0, -height)
            quad[UV] = slot.uv
        return Animation(rows, self.frame_ends(number), quads - quads[0])

    def _edges(self, number: int) -> EdgeStyle:
        if self.art.is_crisp(number):
            return "crisp"
        if not is_file(rule := self.art.rule(number)):
            return "soft"
        # Pieces that faded out at their edges would show a crack where they meet.
        return "crisp" if self.art.on_grid else "hard" if rule.pieces > 1 else "soft"

    def _look(self, number: int, detail: Detail) -> bytes:
        art = self.art.art(number)
        size = max(art.image.size) / art.pixels_per_tile
        opacity = detail.opacity if self.art.raised(number) else detail.opacity_of(size)
        if not opacity:
            return bytes(_LOOK.itemsize)
        key = number, self.slot(number, detail), opacity
        return self._measured.fetch(key, partial(self._measure, *key))

    def _measure(self, number: int, slot: Slot, opacity: float) -> bytes:
        art, rule, look = self.art.art(number), self.art.rule(number), np.zeros((), _LOOK)
        raised = self.art.raised(number)
        look["level"], look["opacity"] = raised.placement.level if raised else 0, opacity
        left, top, width, height = _from_foot(art, slot.box)
        look["corner"], look["size"], look["uv"] = (left, top), (width, height), slot.uv
        left, top, width, height = _from_foot(art, slot.body)
        # One piece of a wall or of a roof is not thinned alone.
        is_piece = rule.connects and (not is_file(rule) or self.art.is_crisp(number))
        if not is_piece and look["level"] <= Level.STANDING:
            look["body"] = left + width / 2, top - height / 2, width / 2, height / 2
        if art.shadow and self._edges(number) != "crisp":
            shape = art.shadow_shape or shadow_blot()
            look["shadow"] = art.shadow
            look["shadow_uv"] = self.atlas.slot(("shadow", id(shape)), shape, (1, 1), "hard").uv
        look["sway"] = art.sway * art.image.height / art.pixels_per_tile
        look["wild"], look["wander"] = looseness(self.art, number)
        look["depth"], look["flat"], look["bobs"] = art.depth, art.flat, art.bobs
        look["back"] = rule.solid * (rule.footprint[1] - 1) * (not art.depth > 0)
        look["roof"] = rule.footprint if self.art.is_roof(number) else 0
        look["moves"] = len(self.art.frames(number)) > 1
        return look.tobytes()


def make_batch(
    squares: Sequence[Square], tiles: Rect, detail: Detail, known: Looks, without: Sequence[int]
) -> Batch:
    """Make the quads of the objects on ``tiles``, except for those that have certain pictures."""
    pictures, x, y, floored = gather(squares, tiles)
    if without:
        kept = ~np.isin(pictures, without)
        pictures, x, y, floored = pictures[kept], x[kept], y[kept], floored[kept]
    is_used = np.bincount(pictures) > 0
    table, entries = known.table(np.flatnonzero(is_used), detail), is_used.cumsum()[pictures] - 1
    if not table["opacity"].all():
        shown = np.flatnonzero(table["opacity"][entries])
        pictures, x, y, entries = (column[shown] for column in (pictures, x, y, entries))
        floored = floored[shown]
    if not len(pictures):
        return EMPTY_BATCH
    feet, scales, tints = place(
        x, y, tiles, table["wild"][entries], table["wander"][entries], floored
    )
    depths = -feet[:, 1] - table["depth"][entries]
    # The sort is stable, and equal feet come west to east from the squares, so no two ever swap.
    order = np.lexsort((depths, ~table["flat"][entries]))
    looks, feet, scales = table.take(entries[order]), feet.take(order, 0), scales.take(order, 0)

    quads = _quads(looks, feet, scales, tints.take(order, 0))
    shadows = _shadows(looks, feet, scales, detail)
    flats = int(np.count_nonzero(looks["flat"]))
    rows = np.arange(len(quads))
    rows[flats:] += len(shadows)
    bodies = looks["body"] * scales
    is_tall = (bodies[:, 1] + bodies[:, 3] > _CANOPY_HEIGHT) & ~looks["flat"]
    bodies[:, :2] += feet
    bobs = looks["bobs"] & ~floored[order]
    x, y, pictures, roofs = x[order], y[order], pictures[order], None
    if table["roof"].any():
        casts = np.flatnonzero(looks["shadow"][:, 2])[: len(shadows)]
        of = np.insert(np.arange(len(quads)), flats, casts)  # each row's object
        roofs = Roofs.among(x[of], y[of], looks["roof"][of])
    rooms, own = None, np.flatnonzero(looks["level"] == 0) if table["level"].any() else slice(None)
    if len(over := np.flatnonzero(looks["level"] == Level.ROOF)):
        rooms = Rooms.among(tiles, [each.rooms for each in squares], rows[over], x[over], y[over])
    moving = np.unique(pictures[looks["moves"]]).tolist()
    return Batch(
        tiles=tiles,
        quads=np.concatenate([quads[:flats], shadows, quads[flats:]]),
        first_standing=flats + len(shadows),
        depths=depths[order[flats:]],
        canopies=rows[is_tall],
        canopy_bodies=np.column_stack([bodies[is_tall], looks["back"][is_tall]]),
        bobbing=rows[bobs],
        bobbing_feet=feet[bobs],
        objects=(rows[own], x[own], y[own], pictures[own]),
        roofs=roofs,
        rooms=rooms,
        animations=tuple(known.animation(n, detail, rows[pictures == n]) for n in moving),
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


def _shadows(looks: np.ndarray, feet: Floats, scales: Floats, detail: Detail) -> Floats:
    opacity = detail.shadow_opacity
    if not opacity:
        return blank_quads(0)
    casts = np.flatnonzero(looks["shadow"][:, 2])
    x, y, half_width, half_height = (looks["shadow"] * scales)[casts].T
    uv = looks["shadow_uv"][casts]
    shadows = ellipses(feet[casts, 0] + x, feet[casts, 1] + y, half_width, half_height, uv)
    shadows[:, TINT] = looks["opacity"][casts, None] * opacity
    return shadows
