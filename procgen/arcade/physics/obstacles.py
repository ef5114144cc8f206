"""Which tiles and pixels stop one kind of mover, answered quickly and for anywhere."""

from __future__ import annotations

import math

import numpy as np

from procgen.arcade.pixels import Box, PixelGrid, Position
from procgen.units import WORLD, Bools, Rect, Tile, square
from procgen.world import World
from procgen.world.passage import MoverKind, blocked

_PATCH = 16  # tiles to a side of what is looked up and kept at once
_MAX_PATCHES = 1024
_MAX_SPAN = 512  # tiles to a side of the largest box that can be searched


class Obstacles:
    """The blocked tiles of a world, edits included. Past the world's end, every tile is blocked."""

    def __init__(self, world: World, grid: PixelGrid, mover: MoverKind) -> None:
        self.world = world
        self.grid = grid
        self.mover = mover
        self._revision = world.revision
        self._patches: dict[Tile, list[list[bool]]] = {}

    def mask(self, rect: Rect) -> Bools:
        """Where ``rect`` is blocked."""
        mask = np.ones((rect.height, rect.width), np.bool_)
        if inside := rect.overlap(WORLD):
            mask[inside.slices_in(rect)] = blocked(self.world.area(*inside), self.mover)
        return mask

    def blocks(self, x: int, y: int) -> bool:
        """Whether one tile is blocked."""
        if self._revision != self.world.revision or len(self._patches) > _MAX_PATCHES:
            self._revision = self.world.revision
            self._patches.clear()
        key = x // _PATCH, y // _PATCH
        if key not in self._patches:
            self._patches[key] = self.mask(square(*key, _PATCH)).tolist()
        return self._patches[key][y % _PATCH][x % _PATCH]

    def covers(self, position: Position) -> bool:
        """Whether the tile under a position in pixels is blocked."""
        return math.isfinite(position[0] + position[1]) and self.blocks(
            *self.grid.tile_at(position)
        )

    def within(self, rect: Rect) -> list[Tile]:
        """The blocked tiles of ``rect``."""
        if rect.width * rect.height <= _PATCH**2:
            return [tile for tile in rect.points() if self.blocks(*tile)]
        return [(rect.x + x, rect.y + y) for y, x in np.argwhere(self.mask(rect)).tolist()]

    def under(self, box: Box) -> list[Tile]:
        """The blocked tiles that a box of pixels overlaps."""
        self.check_size(box)
        return self.within(self.grid.tiles_under(box)) if box.is_finite else []

    def check_size(self, box: Box) -> None:
        """Refuse a box that would take too long to search."""
        size = self.grid.tile_size
        width, height = (box.right - box.left) / size, (box.top - box.bottom) / size
        if width > _MAX_SPAN or height > _MAX_SPAN:
            raise ValueError(
                f"a query of the walls may cover at most {_MAX_SPAN}×{_MAX_SPAN} tiles, got "
                f"{width:g}×{height:g}. For more, read `World.area(...).solid`"
            )
