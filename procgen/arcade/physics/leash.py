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

from procgen.arcade.physics.nudges import collides, way_out
from procgen.arcade.physics.obstacles import Obstacles
from procgen.arcade.pixels import Box
from procgen.units import Point

_MOVE, _WIGGLE = "_move_sprite", "_wiggle_until_free"  # in arcade.physics_engines
_ROUNDING = 0.01  # pixels by which the engine may round y down


@dataclass
class _Move:
    """One call of an engine's ``update``."""

    frame: FrameType | None
    start: Point
    floor: float  # the y at which the sprite was last known to be free
    stuck: bool = False
    caught: bool = False


class Leash:
    """Watches the engines' questions to one set of walls."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._move: _Move | None = None
        self._pushes: WeakKeyDictionary[BasicSprite, Point] = WeakKeyDictionary()

    def hides_walls(self, sprite: BasicSprite, asker: FrameType | None) -> bool:
        """Whether to tell ``asker`` that no wall is near ``sprite``. This may move the sprite."""
        if asker is None or asker.f_code.co_name not in (_MOVE, _WIGGLE):
            return False
        wiggling = asker.f_code.co_name == _WIGGLE
        frame = asker.f_back if wiggling else asker
        if self._move is None or self._move.frame is not frame:
            self._move = self._begin(sprite, frame)
        move = self._move
        if wiggling:
            # The sprite turned into a wall, and the engine undoes a wiggle as long as this one.
            move.floor = sprite.center_y
            return move.stuck or math.dist(sprite.position, move.start) > sum(map(abs, sprite.size))
        if getattr(sprite, "change_y", 0) > 0 and sprite.center_y < move.floor - _ROUNDING:
            # Backing down has overshot into the wall behind, and would go on through it.
            move.stuck |= move.caught
            move.caught = True
            sprite.center_y = move.floor
        return move.stuck

    def take_pushes(self) -> list[tuple[BasicSprite, Point]]:
        """Each sprite that an engine has moved since the last call, with its velocity then."""
        if self._move is None:
            return []
        pushes = list(self._pushes.items())
        self._pushes.clear()
        self._move = None
        return pushes

    def _begin(self, sprite: BasicSprite, frame: FrameType | None) -> _Move:
        """Free a sprite that starts in a wall. One that is in too deep stays, and may walk out."""
        stuck = False
        if collides(self._obstacles, sprite):
            if move := way_out(self._obstacles, Box.of(sprite)):
                sprite.position = sprite.center_x + move[0], sprite.center_y + move[1]
            else:
                stuck = True
        self._pushes[sprite] = getattr(sprite, "velocity", (0, 0))
        return _Move(frame, sprite.position, sprite.center_y, stuck)
