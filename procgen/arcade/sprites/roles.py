"""The roles that an added sprite can have: each ties it to the water, and says how to draw it."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from arcade import BasicSprite

from procgen.arcade.feet import Feet, Figure
from procgen.arcade.physics import Walls
from procgen.arcade.pixels import Box, PixelGrid, place
from procgen.arcade.scenery import SpritePose
from procgen.terrain.passage import MoverKind
from procgen.units import Doubles, Point
from procgen.water import Floater, Mover, Thrown, Water
from procgen.water.thrown import State

_DRAFT = 0.2  # the part of a floating sprite that is under water
_BOB_HEIGHT = 0.25  # tiles that a floating sprite rises on a wave of one standard drop
_MAX_BOB = 0.25  # tiles
_ANKLE_DEEP, _CHEST_DEEP = 0.18, 0.6  # the part of a wader under the shallowest and deepest water
_RADII = 0.15, 2.0  # tiles: the least and the greatest of a body in the water

_REST = 0.1  # seconds; longer than a game with a slow fixed step leaves a moving sprite alone
_FADE_TIME = 0.5  # seconds
_SINK_DEPTH = 0.3  # tiles that a sinking sprite is seen to go down
_SUBMERGING = 4  # a sinking sprite is wholly under after one part in this many of its way


@dataclass(frozen=True)
class Settings:
    """What the game asked of a sprite. See `WorldLayer.add`."""

    mover: MoverKind | None = None
    floats: bool = False
    feet: Feet | None = None
    shadow: bool = True
    slides: bool = True


class PlainSprite:
    """A sprite that is drawn among the trees, and touches neither ground nor water.

    Attributes:
        walls: What it must be moved out of, if anything.
        body: What stands for it in the water, if anything.
        done: It has been dropped, or has sunk or faded away and is about to be.
    """

    walls: Walls | None = None
    body: Mover | Floater | Thrown | None = None
    done = False
    _drawn_at: Point | None = None
    _last_moved = -math.inf

    def __init__(self, sprite: BasicSprite, grid: PixelGrid, settings: Settings) -> None:
        self.sprite = sprite
        self.settings = settings
        self.figure = Figure(sprite, settings.feet, lies_flat=settings.mover == "boat")
        self._grid = grid

    @property
    def is_low(self) -> bool:
        """Whether it is at the water's level, and so passes beneath a bridge."""
        return False

    def is_at_rest(self, time: float) -> bool:
        """Whether it has been drawn in one place for a while. Call it whenever it is drawn."""
        if self._drawn_at and self._drawn_at != self.sprite.position:
            self._last_moved = time
        self._drawn_at = self.sprite.position
        return time - self._last_moved > _REST

    def before_water_step(self) -> None:
        """Before the water steps: tell it where the game has put the sprite."""

    def after_water_step(self, delta_time: float) -> None:
        """After the water steps: do what it did to the body."""

    def jump(self) -> None:
        """The layer has put the sprite somewhere else, and it did not travel there."""

    def pose(self) -> SpritePose:
        """How to draw the sprite now."""
        return self._pose()

    def _pose(self, **looks: Any) -> SpritePose:
        (x, y), size = self._grid.to_tiles(self.sprite.position), self._grid.tile_size
        stance = self.figure.stance_at(x, y, size)
        return SpritePose(
            self.sprite, x, y, size, shadow=self.settings.shadow, stance=stance, **looks
        )

    def _feet(self) -> Point:
        """Where it meets the ground, in tiles."""
        return self._grid.to_tiles(self.figure.position())

    def _radius(self) -> float:
        box = Box.of(self.sprite)
        radius = min(box.right - box.left, box.top - box.bottom) / 2 / self._grid.tile_size
        return min(max(radius, _RADII[0]), _RADII[1])


class WadingSprite(PlainSprite):
    """Walks on the bed, or swims: it stirs the water, and is partly hidden by it.

    Attributes:
        submerged: The part of its height that is under water. `Waders` keeps it up to date.
    """

    body: Mover

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, settings: Settings, water: Water, walls: Walls
    ) -> None:
        super().__init__(sprite, grid, settings)
        self.walls = walls
        self._water = water
        self.submerged = self._submersion_here()
        self.body = water.add_mover(*self._feet(), radius=self._radius())

    def jump(self) -> None:
        self.body.jump_to(*self._feet())
        self.submerged = self._submersion_here()

    def _submersion_here(self) -> float:
        return float(self.submersion(np.array(self._water.wading_depth(*self._feet()))))

    @staticmethod
    def submersion(depths: Doubles) -> Doubles:
        """The part of a wader that water of each depth covers."""
        return (_ANKLE_DEEP + (_CHEST_DEEP - _ANKLE_DEEP) * depths) * (depths > 0)

    def pose(self) -> SpritePose:
        return self._pose(submerged=self.submerged, walks=True)


class FloatingSprite(PlainSprite):
    """Rides on the water. One that ``floats`` drifts with ripples and rivers; a boat does not."""

    body: Floater

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, settings: Settings, water: Water, walls: Walls
    ) -> None:
        super().__init__(sprite, grid, settings)
        self.walls = walls
        self._steered = steered = not settings.floats
        self._placed = sprite.position, grid.origin
        self.body = water.add_floater(*self._feet(), radius=self._radius(), steered=steered)
        self._last_point = self.body.x, self.body.y

    @property
    def is_low(self) -> bool:
        return self.body.afloat

    def jump(self) -> None:
        self.body.jump_to(*self._feet())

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


class CarriedSprite(PlainSprite):
    """Is sorted with another sprite, and rises and leans with it.

    Attributes:
        order: Its place among that sprite, which has 0, and the others that it carries.
    """

    order: float = 1

    def __init__(
        self, sprite: BasicSprite, grid: PixelGrid, settings: Settings, carrier: BasicSprite
    ) -> None:
        super().__init__(sprite, grid, settings)
        self.carrier = carrier

    def rank(self) -> tuple[float, float]:
        """What sorts those that one sprite carries."""
        return self.order, 0

    def pose_on(self, under: SpritePose) -> SpritePose:
        """How to draw it now, given how its carrier is drawn."""
        x, y = self._grid.to_tiles(self.sprite.position)
        if under.tilt:
            arm = complex(x - under.x, y - under.y) * cmath.rect(1, -math.radians(under.tilt))
            x, y = under.x + arm.real, under.y + arm.imag
        return under._replace(sprite=self.sprite, x=x, y=y, shadow=False, submerged=0)


class RidingSprite(CarriedSprite):
    """Stands in a boat, out of the water. The game keeps it in place."""

    order = math.inf

    def rank(self) -> tuple[float, float]:
        return self.order, -self.figure.position()[1]


class AttachedSprite(CarriedSprite):
    """Is worn or held: it goes where its wearer does, and unless it stays dry, sinks with it."""

    def __init__(
        self,
        sprite: BasicSprite,
        grid: PixelGrid,
        wearer: BasicSprite,
        offset: Point | None,
        order: float,
        sinks: bool,
    ) -> None:
        super().__init__(sprite, grid, Settings(shadow=False), wearer)
        self.order, self.sinks = order, sinks
        self._offset, self._placed = offset or (0, 0), sprite.position if offset else None
        self.follow()

    def jump(self) -> None:
        self._placed = self.sprite.position

    def follow(self) -> None:
        """Go with the wearer. If the game has moved it instead, that is its new offset."""
        (x, y), position = self.carrier.position, self.sprite.position
        if position != self._placed:
            self._offset = position[0] - x, position[1] - y
        elif (goal := (x + self._offset[0], y + self._offset[1])) != position:
            place(self.sprite, goal)
        self._placed = self.sprite.position

    def pose_on(self, under: SpritePose) -> SpritePose:
        return super().pose_on(under)._replace(submerged=under.submerged * self.sinks)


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
        super().__init__(sprite, grid, Settings(feet="center"))
        self.body = body
        self._time_left = float("inf") if linger is None else linger + _FADE_TIME
        self._put()

    @property
    def is_low(self) -> bool:
        return self.body.skips > 0 or self.body.state in ("sinking", "sunk", "floating")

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
