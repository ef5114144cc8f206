"""What ties one sprite to a body in the water, and says how to draw it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal

from arcade import BasicSprite

from procgen.arcade.physics import Walls
from procgen.arcade.pixels import Box, PixelGrid, place
from procgen.arcade.scenery import Figure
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


class Actor:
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

    def stir(self) -> None:
        """Before the water steps: tell it where the game has put the sprite."""

    def follow(self, delta_time: float) -> None:
        """After the water steps: do what it did to the body."""

    def figure(self) -> Figure:
        """How to draw the sprite now."""
        return self._figure()

    def _figure(self, **looks: Any) -> Figure:
        x, y = self._grid.to_tiles(self.sprite.position)
        return Figure(self.sprite, x, y, self._grid.tile_size, shadow=self.shadow, **looks)

    def _footing(self) -> Point:
        """Where it meets the ground, in tiles."""
        return self._grid.to_tiles(Box.of(self.sprite).center)

    def _radius(self) -> float:
        box = Box.of(self.sprite)
        radius = min(box.right - box.left, box.top - box.bottom) / 2 / self._grid.tile_size
        return min(max(radius, _RADII[0]), _RADII[1])


class Wader(Actor):
    """Walks on the bed, or swims: it stirs the water, and is partly hidden by it."""

    body: Mover

    def __init__(self, sprite: BasicSprite, grid: PixelGrid, water: Water, walls: Walls) -> None:
        super().__init__(sprite, grid)
        self.walls = walls
        self._water = water
        self._sounded: object = None
        self.body = water.add_mover(*self._footing(), radius=self._radius())
        self.stir()
        self._submerged = self._goal

    def stir(self) -> None:
        state = self.sprite.position, self._grid.origin, self._water.world.revision
        if state != self._sounded:
            self._sounded = state
            footing = self._footing()
            self.body.move_to(*footing)
            depth = self._water.depth_at(*footing)
            self._goal = _ANKLE_DEEP + (_CHEST_DEEP - _ANKLE_DEEP) * depth if depth else 0.0

    def follow(self, delta_time: float) -> None:
        if gap := self._goal - self._submerged:
            most = _WADING_RATE * delta_time
            self._submerged = (
                self._goal if abs(gap) <= most else self._submerged + most * gap / abs(gap)
            )

    def figure(self) -> Figure:
        return self._figure(submerged=self._submerged)


class Vessel(Actor):
    """Rides on the water. It drifts with ripples and rivers unless it is ``steered``."""

    body: Floater

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, water: Water, walls: Walls, *, steered: bool
    ) -> None:
        super().__init__(sprite, grid)
        self.walls = walls
        self._steered = steered
        self._placed = sprite.position, grid.origin
        self.body = water.add_floater(*self._footing(), radius=self._radius(), steered=steered)
        self._moored = self.body.x, self.body.y

    def stir(self) -> None:
        if self._placed != (placed := (self.sprite.position, self._grid.origin)):
            self._placed = placed
            self.body.move_to(*self._footing())
            self._moored = self.body.x, self.body.y

    def follow(self, delta_time: float) -> None:
        if self._steered or (drifted := (self.body.x, self.body.y)) == self._moored:
            return
        (x, y), size = self.sprite.position, self._grid.tile_size
        dx, dy = drifted[0] - self._moored[0], drifted[1] - self._moored[1]
        place(self.sprite, (x + dx * size, y + dy * size))
        self._placed, self._moored = (self.sprite.position, self._grid.origin), drifted

    def figure(self) -> Figure:
        if not self.body.afloat:
            return super().figure()
        lift, tilt = _bob_height(self.body.bob), self.body.tilt
        return self._figure(lift=lift, tilt=tilt, submerged=_DRAFT)


class Passenger(Actor):
    """Stands on another sprite: it is drawn over it, and rises and leans with it."""

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, carrier: Callable[[], Actor | None]
    ) -> None:
        super().__init__(sprite, grid)
        self._carrier = carrier

    def figure(self) -> Figure:
        own, carrier = self._figure(), self._carrier()
        if carrier is None or isinstance(carrier, Passenger):
            return own
        # Figures are sorted by their feet, so stand it south of the carrier and lift it back up.
        under = carrier.figure()
        south = under.y - math.hypot(*carrier.sprite.size) / 2 / self._grid.tile_size
        y = min(own.y, south)
        return own._replace(y=y, lift=own.y - y + under.lift, tilt=under.tilt)


def _bob_height(bob: float) -> float:
    """How far, in tiles, water of a given height lifts a sprite."""
    return min(max(bob * _BOB_HEIGHT, -_MAX_BOB), _MAX_BOB)


class Throw:
    """What became of a thrown sprite. `WorldLayer.throw` returns one."""

    def __init__(self, missile: Missile) -> None:
        self._missile = missile

    @property
    def sprite(self) -> BasicSprite:
        """What was thrown. Its position is that of its shadow."""
        return self._missile.sprite

    @property
    def state(self) -> State | Literal["removed"]:
        """One of "flying", "sinking", "sunk", "floating", "landed" and "removed".

        It is ``"removed"`` once the sprite has left the layer in any way but by sinking.
        """
        state = self._missile.body.state
        return "removed" if self._missile.done and state != "sunk" else state

    @property
    def skips(self) -> int:
        """How many times it has skipped so far."""
        return self._missile.body.skips


class Missile(Actor):
    """Follows a `Thrown`, and fades away once it has sunk or lingered."""

    body: Thrown

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, body: Thrown, linger: float | None
    ) -> None:
        super().__init__(sprite, grid)
        self.body = body
        self._time_left = float("inf") if linger is None else linger + _FADE_TIME
        self._put()

    def stir(self) -> None:
        moved = self.sprite.position != self._placed and self._origin == self._grid.origin
        if moved and self.body.floater:
            self.body.floater.move_to(*self._grid.to_tiles(self.sprite.position))

    def follow(self, delta_time: float) -> None:
        state = self.body.state
        if state in ("landed", "floating"):
            self._time_left -= delta_time
        self.done = state == "sunk" or self._time_left <= 0
        if self.body.floater or (self.body.x, self.body.y) != self._point:
            self._put()

    def figure(self) -> Figure:
        body, opacity = self.body, min(self._time_left / _FADE_TIME, 1.0)
        match body.state:
            case "floating" if body.floater:
                lift, tilt = _bob_height(body.floater.bob), body.floater.tilt
                return self._figure(lift=lift, tilt=tilt, submerged=_DRAFT, opacity=opacity)
            case "sinking" | "sunk":
                return self._figure(
                    lift=-_SINK_DEPTH * body.sink_progress,
                    submerged=min(body.sink_progress * _SUBMERGING, 1.0),
                    opacity=1 - body.sink_progress,
                )
            case _:
                return self._figure(lift=body.z, opacity=opacity)

    def _put(self) -> None:
        self._point = self.body.x, self.body.y
        self._placed, self._origin = self._grid.to_pixels(self._point), self._grid.origin
        place(self.sprite, self._placed)
