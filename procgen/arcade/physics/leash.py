"""Keeps arcade's physics engines from hanging, or flinging a sprite, among endless walls.

`PhysicsEngineSimple` and `PhysicsEnginePlatformer` have two loops that run until the sprite is
free, however far away that is: one wiggles a stuck sprite by doubling distances, and one backs it
down a pixel at a time after it hits a ceiling. In solid rock or open sea, neither need ever end.

Walls cannot simply hide from a stuck sprite: `AStarBarrierList` sticks a sprite in each wall on
purpose, and must be told the truth. Arcade does not say who is asking, so the leash looks at the
call stack, and steps in for the engines alone.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from types import FrameType
from weakref import WeakKeyDictionary

from arcade import BasicSprite

from procgen.arcade.physics.nudges import overlaps, way_out
from procgen.arcade.physics.obstacles import Obstacles
from procgen.arcade.pixels import Box
from procgen.units import Point, Tile

_MOVE, _WIGGLE = "_move_sprite", "_wiggle_until_free"  # in arcade.physics_engines
_ROUNDING = 0.01  # pixels by which the engine may round y down


@dataclass
class _Move:
    """One call of an engine's ``update``."""

    frame: FrameType | None
    start: Point
    floor: float  # the y at which the sprite was last known to be free
    buried: bool  # it is deep in the walls, so none counts, and it can walk out
    wedged: frozenset[Tile]  # it is too big for its gap, so these stop only its middle
    caught: bool = False


class Leash:
    """Watches the engines' questions to one set of walls."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._move: _Move | None = None
        self._pushes: WeakKeyDictionary[BasicSprite, Point] = WeakKeyDictionary()

    def tiles_near(self, sprite: BasicSprite, asker: FrameType | None) -> list[Tile]:
        """The blocked tiles to tell ``asker`` of. If it is an engine, this may move the sprite."""
        if asker is None or asker.f_code.co_name not in (_MOVE, _WIGGLE):
            return self._obstacles.under(Box.of(sprite))
        wiggling = asker.f_code.co_name == _WIGGLE
        frame = asker.f_back if wiggling else asker
        if self._move is None or self._move.frame is not frame:
            self._move = self._begin(sprite, frame)
        move = self._move
        if wiggling:
            move.floor = sprite.center_y
            if math.dist(sprite.position, move.start) > abs(sprite.width) + abs(sprite.height):
                return []  # it has turned into a wall, and the engine undoes so long a wiggle
        elif getattr(sprite, "change_y", 0) > 0 and sprite.center_y < move.floor - _ROUNDING:
            # Backing down has overshot into the wall behind, and would go on through it.
            move.buried |= move.caught
            move.caught = True
            sprite.center_y = move.floor
        if move.buried:
            return []
        tiles = self._obstacles.under(box := Box.of(sprite))
        if move.wedged and not self._obstacles.covers(box.center):
            return [tile for tile in tiles if tile not in move.wedged]
        return tiles

    def take_pushes(self) -> list[tuple[BasicSprite, Point]]:
        """Each sprite that an engine has moved since the last call, with its velocity then."""
        if self._move is None:
            return []
        pushes = list(self._pushes.items())
        self._pushes.clear()
        self._move = None
        return pushes

    def _begin(self, sprite: BasicSprite, frame: FrameType | None) -> _Move:
        """Free a sprite that starts in a wall, if a short move will do it."""
        touched = frozenset(overlaps(self._obstacles, sprite))
        if touched and (way := way_out(self._obstacles, sprite)):
            sprite.position = sprite.center_x + way[0], sprite.center_y + way[1]
            touched = frozenset()
        buried = bool(touched) and self._obstacles.covers(Box.of(sprite).center)
        self._pushes[sprite] = getattr(sprite, "velocity", (0, 0))
        return _Move(frame, sprite.position, sprite.center_y, buried, touched)
