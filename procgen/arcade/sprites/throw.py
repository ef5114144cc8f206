"""A thrown sprite: the water's `Thrown` moves it, and the game watches through a `Throw`."""

from __future__ import annotations

from typing import Literal

from arcade import BasicSprite

from procgen.arcade.pixels import PixelGrid, place
from procgen.arcade.scenery import Figure
from procgen.arcade.sprites.actors import DRAFT, Actor, bob_height
from procgen.water import Thrown
from procgen.water.thrown import State

_FADE_TIME = 0.5  # seconds
_SINK_DEPTH = 0.3  # tiles that a sinking sprite is seen to go down
_SUBMERGING = 4  # a sinking sprite is wholly under after one part in this many of its way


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
        super().__init__(sprite, grid, shadow=True)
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
                lift, tilt = bob_height(body.floater.bob), body.floater.tilt
                return self._figure(lift=lift, tilt=tilt, submerged=DRAFT, opacity=opacity)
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
