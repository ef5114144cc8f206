"""Sprites by the thousand: what is asked of every one in every frame is done on arrays."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

import numpy as np
from arcade import BasicSprite
from arcade.hitbox import HitBox

from procgen.arcade.pixels import PixelGrid
from procgen.arcade.sprites.roles import WadingSprite
from procgen.units import Bools, Doubles, Point, Rect
from procgen.water import Water

_WADING_RATE = 2.5  # sprite heights a second at which a wader goes under or comes out
_LONGEST_STEP = 4  # tiles in one frame; a sprite that went farther takes its new depth at once
_MOST_PAIRS = 1_000_000  # of a sprite and a rectangle, compared at once


class Waders:
    """Tells the water where every walker's feet are, and eases each to its depth."""

    _is_stale: bool  # the members have changed since they were listed
    _state: object  # of the sprites and the world, when the water was last told
    _hit_boxes: list[HitBox]
    _feet: Doubles  # in tiles, as the water was last told
    _goals: Doubles

    def __init__(self, water: Water, grid: PixelGrid) -> None:
        self._water = water
        self._grid = grid
        self._members: dict[WadingSprite, None] = {}  # an ordered set
        self._list_members()

    def add(self, role: WadingSprite) -> None:
        """Take one in."""
        self._members[role], self._is_stale = None, True

    def remove(self, role: WadingSprite) -> None:
        """Let one go."""
        del self._members[role]
        self._list_members()  # so that nothing holds on to it
        self._is_stale = True

    def follow(self, delta_time: float) -> None:
        """Move the bodies to where the game has put the sprites."""
        if not self._members:
            return
        hit_boxes = [sprite.hit_box for sprite in self._sprites]
        if self._is_stale or hit_boxes != self._hit_boxes or self._some_got_a_picture():
            self._list_members(self._members)
        sprites, grid = self._sprites, self._grid
        positions = [sprite.position for sprite in sprites]
        turning = sprites if self._has_offsets else ()
        scales = [sprite.scale for sprite in turning]
        angles = [getattr(sprite, "angle", 0) for sprite in turning]  # a BasicSprite has none
        state = positions, scales, angles, grid.origin, self._water.world.revision
        most: Doubles | float = _WADING_RATE * delta_time
        if state != self._state:
            feet = _pairs(positions) + (self._offsets_at(scales, angles) if turning else 0)
            feet = feet / grid.tile_size + grid.origin
            depths = self._water.move_movers(self._bodies, feet)
            has_jumped = (abs(feet - self._feet) > _LONGEST_STEP).any(axis=1)
            self._state, self._feet, self._goals = state, feet, WadingSprite.submersion(depths)
            most = np.where(has_jumped, np.inf, most)
        self._ease(most)

    def _offsets_at(self, scales: list[Point], angles: list[float]) -> Doubles:
        """From each sprite's center to its feet, as in `Figure.stance_at`."""
        offsets = self._offsets * _pairs(scales)
        if any(angles):
            turns = np.exp(-1j * np.radians(np.nan_to_num(angles, posinf=0, neginf=0)))
            return (offsets.view(np.complex128) * turns[:, None]).view(np.float64)
        return offsets

    def _ease(self, most: Doubles | float) -> None:
        goals, now = self._goals, self._submerged
        if len(rows := (goals != now).nonzero()[0]):
            now = self._submerged[rows] = goals.clip(now - most, now + most)[rows]
            for row, submerged in zip(rows.tolist(), now.tolist(), strict=True):
                self._roles[row].submerged = submerged

    def _some_got_a_picture(self) -> bool:
        for figure in self._provisional:
            figure.refresh()
        return not all(figure.is_provisional for figure in self._provisional)

    def _list_members(self, members: Collection[WadingSprite] = ()) -> None:
        self._roles, self._is_stale = list(members), False
        figures = [role.figure for role in members]
        for figure in figures:
            figure.refresh()
        self._sprites = [role.sprite for role in members]
        self._bodies = [role.body for role in members]
        self._hit_boxes = [sprite.hit_box for sprite in self._sprites]
        self._provisional = [figure for figure in figures if figure.is_provisional]
        self._offsets = _pairs([figure.local[:2] for figure in figures])
        self._has_offsets = bool(self._offsets.any())
        self._goals = self._submerged = np.array([role.submerged for role in members], np.float64)
        self._feet = _pairs([(body.x, body.y) for body in self._bodies])
        self._state = None


def near(sprites: Collection[BasicSprite], rects: Iterable[Rect], grid: PixelGrid) -> Bools:
    """Which sprites may reach, at any angle, within a tile of any of some rectangles of tiles."""
    x, y = (_pairs([sprite.position for sprite in sprites]) / grid.tile_size + grid.origin).T
    sizes = np.abs(_pairs([sprite.size for sprite in sprites]))
    reach = (sizes[:, 0] + sizes[:, 1]) / grid.tile_size + 1
    found = np.zeros(len(sprites), np.bool_)
    table = np.array(list(rects), np.float64).reshape(-1, 4)
    for part in np.array_split(table, len(table) * len(sprites) // _MOST_PAIRS + 1):
        left, bottom, width, height = part.T[:, :, None]
        gap = np.maximum(
            abs(x - left - width / 2) - width / 2, abs(y - bottom - height / 2) - height / 2
        )
        found |= (gap <= reach).any(axis=0)
    return found


def _pairs(values: list[Any]) -> Doubles:
    """As ``[n, 2]``, in a third of the time that `np.array` takes."""
    return np.fromiter(chain.from_iterable(values), np.float64).reshape(len(values), 2)
