"""Static pymunk shapes for the walls, kept only where there are bodies to hit them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.arcade.physics.blocked_tiles import SQUARE, unpacked
from procgen.arcade.physics.walls import Walls
from procgen.arcade.pixels import Box
from procgen.checks import finite
from procgen.units import Bools, Rect, Tile, square

if TYPE_CHECKING:
    import pymunk

_MARGIN = 2  # tiles around a body that must have their shapes
_SLACK = 4  # tiles more before shapes are dropped, so that they do not flicker in and out
_LOOK_AHEAD = 0.25  # seconds of a body's travel
_MAX_TRAVEL = 64  # tiles of it


class _Square(NamedTuple):
    """Shapes that come and go together, and the `BlockedTiles.bits` that they were made from."""

    bits: int
    shapes: list[pymunk.Shape]


class PymunkWalls:
    """Keeps merged static boxes in a pymunk space, around each of its dynamic bodies.

    Call `update` before each step of the space. Edits and reloads are followed.

    Args:
        walls: `WorldLayer.walls`, or another set from `WorldLayer.walls_for`.
        space: A `pymunk.Space`, such as ``PymunkPhysicsEngine.space``.
        friction: Of every shape.
        elasticity: Of every shape. Pymunk multiplies it by that of the body.
        collision_type: Of every shape, for collision handlers.
    """

    def __init__(
        self,
        walls: Walls,
        space: pymunk.Space,
        *,
        friction: float = 0.0,
        elasticity: float = 0.0,
        collision_type: int = 0,
    ) -> None:
        if not isinstance(walls, Walls):
            raise TypeError(f"walls must be a layer's `walls` or `walls_for(...)`, got {walls!r}")
        if not hasattr(space, "static_body"):
            raise TypeError(f"space must be a pymunk.Space, such as `engine.space`, got {space!r}")
        self._blocked_tiles = walls.blocked_tiles
        self._space = space
        self._friction = finite("friction", friction)
        self._elasticity = finite("elasticity", elasticity)
        self._collision_type = collision_type
        self._squares: dict[Tile, _Square] = {}
        self._revision = self._blocked_tiles.world.revision
        self._origin = self._blocked_tiles.grid.origin
        self.update()

    def update(self) -> None:
        """Add shapes ahead of the bodies, and remove those that they have left behind."""
        reaches = list(self._reaches())
        needed = {key for one in reaches for key in one.in_units_of(SQUARE).points()}
        near = {key for one in reaches for key in one.grown(_SLACK).in_units_of(SQUARE).points()}
        for key in self._stale() | (self._squares.keys() - near):
            self._space.remove(*self._squares.pop(key).shapes)
        for key in sorted(needed - self._squares.keys()):
            bits = self._blocked_tiles.bits(key)
            self._squares[key] = _Square(bits, self._shapes(square(*key, SQUARE), bits))
            self._space.add(*self._squares[key].shapes)

    def close(self) -> None:
        """Take every shape out of the space."""
        while self._squares:
            self._space.remove(*self._squares.popitem()[1].shapes)

    def _reaches(self) -> Iterator[Rect]:
        """For each shape of a dynamic body, the tiles that it may soon touch."""
        grid = self._blocked_tiles.grid
        for body in self._space.bodies:
            if body.body_type != body.DYNAMIC:
                continue
            travel = min(body.velocity.length * _LOOK_AHEAD, _MAX_TRAVEL * grid.tile_size)
            for shape in body.shapes:
                self._blocked_tiles.check_size(box := Box(*shape.cache_bb()))
                if (box := box.grown(travel)).is_finite:
                    yield grid.tiles_under(box).grown(_MARGIN)

    def _stale(self) -> set[Tile]:
        """The squares that an edit, a reload or a shift of the origin has made wrong."""
        tiles = self._blocked_tiles
        revision, self._revision = self._revision, tiles.world.revision
        origin, self._origin = self._origin, tiles.grid.origin
        if origin != self._origin:
            return set(self._squares)
        if revision == self._revision:
            return set()
        return {key for key, built in self._squares.items() if built.bits != tiles.bits(key)}

    def _shapes(self, tiles: Rect, bits: int) -> list[pymunk.Shape]:
        import pymunk  # optional from arcade 4 on

        grid, shapes = self._blocked_tiles.grid, list[pymunk.Shape]()
        for rect in merged(unpacked(bits)):
            left, bottom = grid.to_pixels((tiles.x + rect.x, tiles.y + rect.y))
            right, top = grid.to_pixels((tiles.x + rect.right, tiles.y + rect.top))
            corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
            shape = pymunk.Poly(self._space.static_body, corners)
            shape.friction, shape.elasticity = self._friction, self._elasticity
            shape.collision_type = self._collision_type
            shapes.append(shape)
        return shapes


def merged(mask: Bools) -> Iterator[Rect]:
    """Cover a mask with few rectangles, none overlapping: each as wide, then as tall, as it can be.

    >>> list(merged(np.array([[1, 1, 0], [1, 1, 1]], bool)))
    [Rect(x=0, y=0, width=2, height=2), Rect(x=2, y=1, width=1, height=1)]
    """
    left = np.pad(mask, ((0, 1), (0, 1)))  # the clear border ends every run
    for y, x in np.argwhere(mask).tolist():
        if left[y, x]:
            width = int(left[y, x:].argmin())
            height = int(left[y:, x : x + width].all(axis=1).argmin())
            left[y : y + height, x : x + width] = False
            yield Rect(x, y, width, height)
