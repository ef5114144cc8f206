"""Keeps arcade's physics engines from hanging, or flinging a sprite, among endless walls.

`PhysicsEngineSimple` and `PhysicsEnginePlatformer` have two loops that run until the sprite is
free, however far away that is: one wiggles a stuck sprite by doubling distances, and one backs it
down a pixel at a time after it hits a ceiling. In solid rock or open sea, neither need ever end.

Walls cannot simply hide from a stuck sprite: `AStarBarrierList` sticks a sprite in each wall on
purpose, and must be told the truth. Arcade does not say who is asking, so the guard looks at the
call stack, and steps in for the engines alone. It goes by the stack's shape, and by no private
name. A caller that it does not know is told the truth, as by any `SpriteList`. So is every caller
under a version of arcade whose engines it has not been tested with. No other file reads the stack.
"""

from __future__ import annotations

import inspect
import math
from dataclasses import dataclass
from types import FrameType
from weakref import WeakKeyDictionary

import arcade
from arcade import BasicSprite, PhysicsEngineSimple, check_for_collision_with_lists

from procgen.arcade.physics.blocked_tiles import BlockedTiles
from procgen.arcade.pixels import Box
from procgen.checks import finite
from procgen.units import Point, Tile

_KNOWN_VERSIONS = "3.3.", "4.0."
_ENGINES = PhysicsEngineSimple.__module__
_COLLISIONS = check_for_collision_with_lists.__module__
_ROUNDING = 0.01  # pixels by which the engine may round y down
# Pixels an update. The engines step back a pixel at a time, except from a fall, which need only
# stay where a quarter of a pixel can still be added to y.
_MAX_SPEED, _MAX_FALL = 2**14, 2**30


@dataclass
class _Move:
    """One call of an engine's ``update``."""

    frame: FrameType
    start: Point
    free_y: float  # the y at which the sprite was last known to be free
    buried: bool  # it is deep in the walls, so none counts, and it can walk out
    wedged: frozenset[Tile]  # it is too big for its gap, so these stop only its middle
    has_risen: bool = False  # the engine has added change_y, and may now back it down
    was_put_back: bool = False


class PhysicsEngineGuard:
    """Watches the engines' questions to one set of walls."""

    def __init__(self, blocked_tiles: BlockedTiles) -> None:
        self._blocked_tiles = blocked_tiles
        self._move: _Move | None = None
        self._pushes: WeakKeyDictionary[BasicSprite, Point] = WeakKeyDictionary()

    def tiles_near(self, sprite: BasicSprite) -> list[Tile]:
        """The blocked tiles to report. If an engine is asking, this may move the sprite."""
        calls = _engine_calls()
        if not calls:
            return self._blocked_tiles.under(Box.of(sprite))
        *helpers, frame = calls
        if self._move is None or self._move.frame is not frame:
            self._move = self._begin(sprite, frame)
        move = self._move
        if not helpers and sprite.center_y > move.free_y:
            move.has_risen = True
        if helpers and not move.has_risen:
            move.free_y = sprite.center_y
            if math.dist(sprite.position, move.start) > abs(sprite.width) + abs(sprite.height):
                return []  # it has turned into a wall, and the engine undoes so long a wiggle
        elif getattr(sprite, "change_y", 0) > 0 and sprite.center_y < move.free_y - _ROUNDING:
            # Backing down has overshot into the wall behind, and would go on through it.
            move.buried |= move.was_put_back
            move.was_put_back = True
            sprite.center_y = move.free_y
        if move.buried:
            return []
        tiles = self._blocked_tiles.under(box := Box.of(sprite))
        if move.wedged and not self._blocked_tiles.covers(box.center):
            return [tile for tile in tiles if tile not in move.wedged]
        return tiles

    def take_pushes(self) -> list[tuple[BasicSprite, Point]]:
        """Each sprite that a top-down engine has moved since the last call, and its velocity."""
        if self._move is None:
            return []
        pushes = list(self._pushes.items())
        self._pushes.clear()
        self._move = None
        return pushes

    def _begin(self, sprite: BasicSprite, frame: FrameType) -> _Move:
        """Free a sprite that starts in a wall, if a short move will do it."""
        velocity = _checked_velocity(sprite)
        touched = frozenset(self._blocked_tiles.overlaps(sprite))
        if touched and (way := self._blocked_tiles.way_out(sprite)):
            sprite.position = sprite.center_x + way[0], sprite.center_y + way[1]
            touched = frozenset()
        buried = bool(touched) and self._blocked_tiles.covers(Box.of(sprite).center)
        engine = frame.f_back and frame.f_back.f_locals.get("self")
        if not getattr(engine, "gravity_constant", 0):  # or its own weight would count as a push
            self._pushes[sprite] = velocity
        return _Move(frame, sprite.position, sprite.center_y, buried, touched)


def _checked_velocity(sprite: BasicSprite) -> Point:
    """Refuse a velocity with which an engine would hang."""
    x, y = getattr(sprite, "velocity", (0, 0))
    finite("change_angle", getattr(sprite, "change_angle", 0))
    if not (abs(x) <= _MAX_SPEED and -_MAX_FALL <= y <= _MAX_SPEED):
        raise ValueError(
            f"among a world's walls, a sprite's velocity must be finite and at most {_MAX_SPEED:,} "
            f"pixels an update (2^30 downward), got {(x, y)} for a {type(sprite).__name__}"
        )
    return x, y


def _engine_calls() -> list[FrameType]:
    """The calls of the engines' private helpers that led to a collision check, innermost first.

    The outermost moves the sprite, and one within it wiggles it or, in arcade 4, backs it down.
    There are none if a public method asks, such as ``can_jump`` or ``is_on_ladder``.
    """
    frame = inspect.currentframe() if arcade.__version__.startswith(_KNOWN_VERSIONS) else None
    while frame and (
        frame.f_globals.get("__package__") == __package__
        or frame.f_globals.get("__name__") == _COLLISIONS
    ):
        frame = frame.f_back
    calls = []
    while frame and frame.f_globals.get("__name__") == _ENGINES and frame.f_code.co_name[0] == "_":
        calls.append(frame)
        frame = frame.f_back
    return calls
