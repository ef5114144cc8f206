"""Buildings that can be entered: each shows its outside, or else the objects that stand in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from procgen.arcade.scenery.quads import TINT
from procgen.arcade.scenery.sprite_quads import SpritePose
from procgen.config.layout_cells import CHANNEL
from procgen.config.tiled.contents import INDOORS, ROOFED, SOLID
from procgen.terrain.area import Area
from procgen.terrain.masks import regions
from procgen.units import Bools, Floats, Ints, Rect, Tile

_THRESHOLD = 0.1  # tiles inside its edge at which a walker's feet start to fade a roof
_FADE = 0.5  # tiles farther in, at which it has gone
_SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)
_INSIDE_LEAD = 4  # the inside appears this much faster, so that the ground never shows through


class Roofs(NamedTuple):
    """The roofs of a batch.

    Attributes:
        tiles: For each, the x and y of its own tile in the world, its width and its depth.
        rows: The batch's quads that are of a roof or of what it covers, shadows included.
        owners: Which roof each of those goes with.
        is_outside: Whether each of those is of the roof itself.
    """

    tiles: Ints
    rows: Ints
    owners: Ints
    is_outside: Bools

    @classmethod
    def among(cls, x: Ints, y: Ints, sizes: Ints) -> Roofs:
        """From each quad's object's tile, and the size of that object if it is a roof, or zeros."""
        own = np.flatnonzero(sizes[:, 0])
        tiles, owners = np.unique(
            np.column_stack([x[own], y[own], sizes[own]]), axis=0, return_inverse=True
        )
        under = np.full(len(x), -1)
        for index, (left, bottom, width, depth) in enumerate(tiles.tolist()):
            under[(x >= left) & (x < left + width) & (y >= bottom) & (y < bottom + depth)] = index
        under[own] = owners.ravel()
        rows = np.flatnonzero(under >= 0)
        return cls(tiles, rows, under[rows], sizes[rows, 0] > 0)

    def fade(self, quads: Floats, poses: Sequence[SpritePose]) -> set[Tile]:
        """Fade each by how far a walker has come in. Returns the tiles of those mostly gone."""
        offsets = _feet(poses)[:, None] - self.tiles[:, :2]
        inward = np.minimum(offsets, self.tiles[:, 2:] - offsets).min(axis=2)
        gone = ((np.fmax.reduce(inward, axis=0, initial=0) - _THRESHOLD) / _FADE).clip(0, 1)
        each = gone[self.owners]
        opacity = np.where(self.is_outside, 1 - each, np.minimum(_INSIDE_LEAD * each, 1))
        quads[self.rows, TINT] *= opacity[:, None]
        return {(x, y) for x, y in self.tiles[gone > 0.5, :2].tolist()}


class Rooms(NamedTuple):
    """The roofs of the Tiled layouts in a batch. Tiles of roof that touch are one roof.

    Attributes:
        tiles: The batch's.
        flags: Over those, what each tile of a layout is.
        roofs: Likewise, the number of the roof on each, from 1.
        rows: The batch's quads that are of a roof.
        owners: Which roof each of those is of.
    """

    tiles: Rect
    flags: np.ndarray
    roofs: Ints
    rows: Ints
    owners: Ints

    @classmethod
    def among(cls, tiles: Rect, known: Sequence[Ints], rows: Ints, x: Ints, y: Ints) -> Rooms:
        """From some `room_tiles`, and the roofs' quads with their own tiles."""
        across, up, values = (found := np.hstack(known))[:, tiles.contains(found[0], found[1])]
        flags = np.zeros((tiles.height, tiles.width), np.uint8)
        flags[up - tiles.y, across - tiles.x] = values
        roofs = regions(flags & ROOFED > 0)
        return cls(tiles, flags, roofs, rows, roofs[y - tiles.y, x - tiles.x])

    def fade(self, quads: Floats, poses: Sequence[SpritePose]) -> None:
        """Fade each by how far a walker has come in from the open."""
        feet = _feet(poses)
        feet = feet[self.tiles.grown(-1).contains(*feet.T)] - self.tiles[:2]
        (x, y), (east, north) = feet.astype(np.intp).T, feet.T % 1
        inward = np.where(self.flags[y, x] & INDOORS, 1.0, 0.0)
        for (dx, dy), gap in zip(_SIDES, (east, 1 - east, north, 1 - north), strict=True):
            np.minimum(
                inward, gap, out=inward, where=self.flags[y + dy, x + dx] & (INDOORS | SOLID) == 0
            )
        gone = np.zeros(self.roofs.max() + 1, np.float32)
        np.maximum.at(gone, self.roofs[y, x], ((inward - _THRESHOLD) / _FADE).clip(0, 1))
        quads[self.rows, TINT] *= 1 - gone[self.owners, None]


def room_tiles(area: Area, within: Rect) -> Ints:
    """The x, the y and the flags of the tiles of layouts' roofs and walls on part of an area."""
    part = within.overlap(area.rect) or area.rect._replace(width=0)
    rows, columns = np.nonzero(cells := area.channels[CHANNEL][part.slices_in(area.rect)])
    flags = area.config.layout_cells.flags(cells[rows, columns])
    return np.stack([part.x + columns, part.y + rows, flags])[:, flags & (ROOFED | SOLID) > 0]


def _feet(poses: Sequence[SpritePose]) -> np.ndarray:
    feet = [p.stance[:2] for p in poses if p.walks and p.stance and p.sprite.visible]
    return np.reshape(feet, (-1, 2))
