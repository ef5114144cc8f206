"""Which tiles stop one kind of mover, and small moves among them that arcade's engines lack.

The moves take a sprite out of a wall (`rescue`, `way_out`), or around a corner (`side_step`).
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np
from arcade import BasicSprite
from arcade.geometry import are_polygons_intersecting

from procgen.arcade.pixels import Box, PixelGrid, Position
from procgen.lru import LruCache
from procgen.terrain.clearance import blocked_on, margin_for
from procgen.terrain.passage import MoverKind
from procgen.units import Bools, Point, Rect, Tile, square
from procgen.world import World

SQUARE = 16  # tiles to a side of what is looked up and kept at once
_MAX_SQUARES = 2**15  # about 12 MB when all are in use, by as many creatures far apart
_MAX_SPAN = 512  # tiles to a side of the largest box that can be searched

_CLEARANCE = 0.01  # pixels left to a wall: the engine rounds y to two decimals
_STEPS = 1 / 128, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2  # tiles
_DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_ALONG_AXIS = 0.5  # a push is along an axis if its other part is less than this of it
_HEAD_ON = 0.2  # tiles off a lone obstacle's middle within which a sprite just stops


class BlockedTiles:
    """The blocked tiles of a world, edits included. Past the world's end, every tile is blocked."""

    def __init__(self, world: World, grid: PixelGrid, mover: MoverKind) -> None:
        self.world = world
        self.grid = grid
        self.mover = mover
        self._revision = world.revision
        self._squares: LruCache[Tile, int] = LruCache(_MAX_SQUARES)

    def mask(self, rect: Rect) -> Bools:
        """Where ``rect`` is blocked."""
        return blocked_on(lambda tiles: self.world.area(*tiles), rect, self.mover)

    def bits(self, key: Tile) -> int:
        """One square's blocked tiles as the bits of a number, row by row from the lower left."""
        if self._revision != self.world.revision:
            self._forget_changed()
        if (bits := self._squares.get(key)) is None:
            packed = np.packbits(self.mask(square(*key, SQUARE)), bitorder="little")
            self._squares[key] = bits = int.from_bytes(packed.tobytes(), "little")
        return bits

    def _forget_changed(self) -> None:
        since, self._revision = self._revision, self.world.revision
        changes = self.world.changes_since(since)  # second, so no other thread's edit is missed
        if changes is None:
            self._squares.clear()
        margin = margin_for(self.mover)
        for rect in {rect.grown(margin).in_units_of(SQUARE) for rect in changes or ()}:
            for key in rect.points():
                self._squares.pop(key)

    def blocks(self, x: int, y: int) -> bool:
        """Whether one tile is blocked."""
        bits = self.bits((x // SQUARE, y // SQUARE))
        return bool(bits >> (y % SQUARE * SQUARE + x % SQUARE) & 1)

    def covers(self, position: Position) -> bool:
        """Whether the tile under a position in pixels is blocked."""
        return math.isfinite(position[0] + position[1]) and self.blocks(
            *self.grid.tile_at(position)
        )

    def within(self, rect: Rect) -> list[Tile]:
        """The blocked tiles of ``rect``."""
        x, y, width, height = rect
        if width * height > SQUARE**2:
            return [(x + across, y + up) for up, across in np.argwhere(self.mask(rect)).tolist()]
        tiles, key, bits = [], None, 0
        for row in range(y, y + height):  # an engine asks this a dozen times a frame
            for column in range(x, x + width):
                if (here := (column // SQUARE, row // SQUARE)) != key:
                    key, bits = here, self.bits(here)
                if bits >> (row % SQUARE * SQUARE + column % SQUARE) & 1:
                    tiles.append((column, row))
        return tiles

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

    def collides(self, sprite: BasicSprite, dx: float = 0, dy: float = 0) -> bool:
        """Whether a sprite's hit box, moved by (dx, dy), overlaps a blocked tile."""
        return next(self.overlaps(sprite, dx, dy), None) is not None

    def overlaps(self, sprite: BasicSprite, dx: float = 0, dy: float = 0) -> Iterator[Tile]:
        """The blocked tiles that a sprite's hit box, moved by (dx, dy), overlaps."""
        size = self.grid.tile_size
        for tile in self.under(Box.of(sprite).moved(dx, dy)):
            x, y = self.grid.to_pixels(tile)
            outline = [
                (px + dx - x, py + dy - y) for px, py in sprite.hit_box.get_adjusted_points()
            ]
            if are_polygons_intersecting(outline, [(0, 0), (size, 0), (size, size), (0, size)]):
                yield tile

    def rescue(self, sprite: BasicSprite) -> Point | None:
        """The move to the nearest open tile; None if the sprite is free, or none is near."""
        if not self.collides(sprite):
            return None
        grid, (x, y) = self.grid, Box.of(sprite).center
        if not self.covers((x, y)):
            return self.way_out(sprite)
        tile = self.world.nearest_open(*grid.to_tiles((x, y)), mover=self.mover)
        if tile is None:
            return None
        open_x, open_y = grid.center_of(tile)
        move = open_x - x, open_y - y
        return self.way_out(sprite, move) or move  # a big sprite may not fit on that one tile

    def way_out(self, sprite: BasicSprite, first: Point = (0, 0)) -> Point | None:
        """A short move, within about a tile of ``first``, that frees a sprite; or None."""
        box, size = Box.of(sprite).moved(*first), self.grid.tile_size
        to_edges = itertools.product(
            _moves_to_edges(box.left, box.right, size), _moves_to_edges(box.bottom, box.top, size)
        )
        # A hit box that is round, or turned, can be free long before its bounds are.
        around = ((x * step * size, y * step * size) for step in _STEPS for x, y in _DIRECTIONS)
        center_x, center_y = box.center
        for dx, dy in sorted([*to_edges, *around], key=lambda move: math.hypot(*move)):
            move = first[0] + dx, first[1] + dy
            if not (self.covers((center_x + dx, center_y + dy)) or self.collides(sprite, *move)):
                return move
        return None

    def side_step(self, sprite: BasicSprite, push: Point) -> Point | None:
        """A move across ``push`` that takes a blocked sprite along a bank or around a corner.

        The engine tries each axis in turn, so a slanting push already slides along a wall. A push
        along an axis does not: it snags on each stair step of a bank that is drawn smooth, and on
        any tree that it grazes. A push squarely at a wall or a tree gets no help.
        """
        axis = 0 if abs(push[0]) > abs(push[1]) else 1
        speed = min(abs(push[axis]), self.grid.tile_size / 2)
        if abs(push[1 - axis]) >= _ALONG_AXIS * abs(push[axis]):
            return None
        sign = 1 if push[axis] > 0 else -1
        forward = (sign, 0) if axis == 0 else (0, sign)
        if not self.collides(sprite, forward[0] * speed, forward[1] * speed):
            return None
        side = self._open_side(Box.of(sprite), forward, speed)
        dx, dy = -forward[1] * side * speed, forward[0] * side * speed
        against_push = dx * push[0] + dy * push[1] < 0
        return None if not side or against_push or self.collides(sprite, dx, dy) else (dx, dy)

    def _open_side(self, box: Box, forward: tuple[int, int], speed: float) -> int:
        """Which way a blocked box can go on: 1 for its left, -1 for its right, 0 for neither."""
        grid, (fx, fy) = self.grid, forward
        center_x, center_y = box.center
        nose = (
            center_x + fx * ((box.right - box.left) / 2 + speed),
            center_y + fy * ((box.top - box.bottom) / 2 + speed),
        )
        x, y = grid.tile_at(nose)
        middle = grid.center_of((x, y))
        leftness = ((nose[1] - middle[1]) * fx - (nose[0] - middle[0]) * fy) / grid.tile_size
        nearer = 1 if leftness > 0 else -1

        def is_open(side: int) -> bool:
            beside_x, beside_y = x - fy * side, y + fx * side
            return not (
                self.blocks(beside_x, beside_y) or self.blocks(beside_x - fx, beside_y - fy)
            )

        if not self.blocks(x, y):  # only a shoulder is caught
            fits = (box.top - box.bottom if fx else box.right - box.left) <= grid.tile_size
            return -nearer if fits or is_open(-nearer) else 0
        left, right = is_open(1), is_open(-1)
        if left and right:
            return nearer if abs(leftness) > _HEAD_ON else 0
        return left - right


def unpacked(bits: int) -> Bools:
    """The mask of a square, from its `BlockedTiles.bits`."""
    packed = np.frombuffer(bits.to_bytes(SQUARE**2 // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(SQUARE, SQUARE).astype(np.bool_)


def _moves_to_edges(low: float, high: float, size: float) -> list[float]:
    """Along one axis: stay, or clear the next edge of a tile, going either way."""
    up, down = -low % size, -(high % size)
    slack = -(high - low) % size  # none in a gap that is exactly as wide as the sprite
    clearance = min(_CLEARANCE, slack / 2)
    return [0, (up or size) + clearance, (down or -size) - clearance]
