"""The roles that an added sprite can have: each ties it to the water, and says how to draw it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal

from arcade import BasicSprite

from procgen.arcade.physics import Walls
from procgen.arcade.pixels import Box, PixelGrid, place
from procgen.arcade.scenery import SpritePose
from procgen.units import Point
from procgen.water import Floater, Mover, Thrown, Water
from procgen.water.thrown import State

_DRAFT = 0.2  # the part of a floating sprite that is under water
_BOB_HEIGHT = 0.25  # tiles that a floating sprite rises on a wave of one standard drop
_MAX_BOB = 0.25  # tiles
_ANKLE_DEEP, _CHEST_DEEP = 0.18, 0.6  # the part of a wader under the shallowest and deepest water
_WADING_RATE = 2.5  # sprite heights a second at which a wader goes under or comes out
_RADII = 0.15, 2.0  # tiles: the least and the greatest of a body in the water

_FADE_TIME = 0.5  # seconds
_SINK_DEPTH = 0.3  # tiles that a sinking sprite is seen to go down
_SUBMERGING = 4  # a sinking sprite is wholly under after one part in this many of its way


class PlainSprite:
    """A sprite that is drawn among the trees, and touches neither ground nor water.

    Attributes:
        walls: What it must be moved out of, if anything.
        body: What stands for it in the water, if anything.
        shadow: It casts one, or has a ring around it in the water.
        slides: It is eased around corners when an engine pushes it at one.
        done: It has been dropped, or has sunk or faded away and is about to be.
    """

    walls: Walls | None = None
    body: Mover | Floater | Thrown | None = None
    shadow = slides = True
    done = False

    def __init__(self, sprite: BasicSprite, grid: PixelGrid) -> None:
        self.sprite = sprite
        self._grid = grid

    def before_water_step(self) -> None:
        """Before the water steps: tell it where the game has put the sprite."""

    def after_water_step(self, delta_time: float) -> None:
        """After the water steps: do what it did to the body."""

    def pose(self) -> SpritePose:
        """How to draw the sprite now."""
        return self._pose()

    def _pose(self, **looks: Any) -> SpritePose:
        x, y = self._grid.to_tiles(self.sprite.position)
        return SpritePose(self.sprite, x, y, self._grid.tile_size, shadow=self.shadow, **looks)

    def _feet(self) -> Point:
        """Where it meets the ground, in tiles."""
        return self._grid.to_tiles(Box.of(self.sprite).center)

    def _radius(self) -> float:
        box = Box.of(self.sprite)
        radius = min(box.right - box.left, box.top - box.bottom) / 2 / self._grid.tile_size
        return min(max(radius, _RADII[0]), _RADII[1])


class WadingSprite(PlainSprite):
    """Walks on the bed, or swims: it stirs the water, and is partly hidden by it."""

    body: Mover

    def __init__(self, sprite: BasicSprite, grid: PixelGrid, water: Water, walls: Walls) -> None:
        super().__init__(sprite, grid)
        self.walls = walls
        self._water = water
        self._measured_at: object = None
        self.body = water.add_mover(*self._feet(), radius=self._radius())
        self.before_water_step()
        self._submerged = self._goal

    def before_water_step(self) -> None:
        state = self.sprite.position, self._grid.origin, self._water.world.revision
        if state != self._measured_at:
            self._measured_at = state
            feet = self._feet()
            self.body.move_to(*feet)
            depth = self._water.depth_at(*feet)
            self._goal = _ANKLE_DEEP + (_CHEST_DEEP - _ANKLE_DEEP) * depth if depth else 0.0

    def after_water_step(self, delta_time: float) -> None:
        if gap := self._goal - self._submerged:
            most = _WADING_RATE * delta_time
            self._submerged = (
                self._goal if abs(gap) <= most else self._submerged + most * gap / abs(gap)
            )

    def pose(self) -> SpritePose:
        return self._pose(submerged=self._submerged)


class FloatingSprite(PlainSprite):
    """Rides on the water. It drifts with ripples and rivers unless it is ``steered``."""

    body: Floater

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, water: Water, walls: Walls, *, steered: bool
    ) -> None:
        super().__init__(sprite, grid)
        self.walls = walls
        self._steered = steered
        self._placed = sprite.position, grid.origin
        self.body = water.add_floater(*self._feet(), radius=self._radius(), steered=steered)
        self._last_point = self.body.x, self.body.y

    def before_water_step(self) -> None:
        if self._placed != (placed := (self.sprite.position, self._grid.origin)):
            self._placed = placed
            self.body.move_to(*self._feet())
            self._last_point = self.body.x, self.body.y

    def after_water_step(self, delta_time: float) -> None:
        if self._steered or (drifted := (self.body.x, self.body.y)) == self._last_point:
            return
        (x, y), size = self.sprite.position, self._grid.tile_size
        dx, dy = drifted[0] - self._last_point[0], drifted[1] - self._last_point[1]
        place(self.sprite, (x + dx * size, y + dy * size))
        self._placed, self._last_point = (self.sprite.position, self._grid.origin), drifted

    def pose(self) -> SpritePose:
        if not self.body.afloat:
            return super().pose()
        lift, tilt = _bob_height(self.body.bob), self.body.tilt
        return self._pose(lift=lift, tilt=tilt, submerged=_DRAFT)


class RidingSprite(PlainSprite):
    """Stands on another sprite: it is drawn over it, and rises and leans with it."""

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, carrier: Callable[[], PlainSprite | None]
    ) -> None:
        super().__init__(sprite, grid)
        self._carrier = carrier

    def pose(self) -> SpritePose:
        own, carrier = self._pose(), self._carrier()
        if carrier is None or isinstance(carrier, RidingSprite):
            return own
        # Sprites are sorted by their feet, so stand it south of the carrier and lift it back up.
        under = carrier.pose()
        south = under.y - math.hypot(*carrier.sprite.size) / 2 / self._grid.tile_size
        y = min(own.y, south)
        return own._replace(y=y, lift=own.y - y + under.lift, tilt=under.tilt)


def _bob_height(bob: float) -> float:
    """How far, in tiles, water of a given height lifts a sprite."""
    return min(max(bob * _BOB_HEIGHT, -_MAX_BOB), _MAX_BOB)


class Throw:
    """What became of a thrown sprite. `WorldLayer.throw` returns one."""

    def __init__(self, thrown: ThrownSprite) -> None:
        self._thrown = thrown

    @property
    def sprite(self) -> BasicSprite:
        """What was thrown. Its position is that of its shadow."""
        return self._thrown.sprite

    @property
    def state(self) -> State | Literal["removed"]:
        """One of "flying", "sinking", "sunk", "floating", "landed" and "removed".

        It is ``"removed"`` once the sprite has left the layer in any way but by sinking.
        """
        state = self._thrown.body.state
        return "removed" if self._thrown.done and state != "sunk" else state

    @property
    def skips(self) -> int:
        """How many times it has skipped so far."""
        return self._thrown.body.skips


class ThrownSprite(PlainSprite):
    """Follows a `Thrown`, and fades away once it has sunk or lingered."""

    body: Thrown

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, body: Thrown, linger: float | None
    ) -> None:
        super().__init__(sprite, grid)
        self.body = body
        self._time_left = float("inf") if linger is None else linger + _FADE_TIME
        self._put()

    def before_water_step(self) -> None:
        moved = self.sprite.position != self._placed and self._origin == self._grid.origin
        if moved and self.body.floater:
            self.body.floater.move_to(*self._grid.to_tiles(self.sprite.position))

    def after_water_step(self, delta_time: float) -> None:
        state = self.body.state
        if state in ("landed", "floating"):
            self._time_left -= delta_time
        self.done = state == "sunk" or self._time_left <= 0
        if self.body.floater or (self.body.x, self.body.y) != self._point:
            self._put()

    def pose(self) -> SpritePose:
        body, opacity = self.body, min(self._time_left / _FADE_TIME, 1.0)
        match body.state:
            case "floating" if body.floater:
                lift, tilt = _bob_height(body.floater.bob), body.floater.tilt
                return self._pose(lift=lift, tilt=tilt, submerged=_DRAFT, opacity=opacity)
            case "sinking" | "sunk":
                return self._pose(
                    lift=-_SINK_DEPTH * body.sink_progress,
                    submerged=min(body.sink_progress * _SUBMERGING, 1.0),
                    opacity=1 - body.sink_progress,
                )
            case _:
                return self._pose(lift=body.z, opacity=opacity)

    def _put(self) -> None:
        self._point = self.body.x, self.body.y
        self._placed, self._origin = self._grid.to_pixels(self._point), self._grid.origin
        place(self.sprite, self._placed)
