"""Shaking, flashing and tinting single objects, by changing their rows of a frame's quads."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from arcade.types import RGBOrA255

from procgen.arcade.scenery.batch import Batch, Detail, Looks, frame_at
from procgen.arcade.scenery.quads import CORNER, DOWN, SWAY, TINT, UV
from procgen.checks import above_zero, at_least_zero, whole
from procgen.locks import cached_property
from procgen.terrain.area import WorldObject
from procgen.units import Floats, Ints
from procgen.world import World

_SHAKE_RATE = 8.0  # swings to and fro in a second
_BEND = 0.07  # of a plant's height: how far a shake of strength 1 moves its top
_RATTLE = 0.06  # tiles that it moves anything else
_FLASH_OPACITY = 0.9


class _Effect(NamedTuple):
    values: tuple[float, ...]  # a strength, or a premultiplied color
    start: float = 0.0
    duration: float = math.inf


@dataclass
class _Table:
    """One kind of effect on any number of objects, as arrays for as long as none comes or goes."""

    effects: dict[WorldObject, _Effect]

    def put(self, record: WorldObject, effect: _Effect | None) -> None:
        self.effects.pop(record, None)
        if effect:
            self.effects[record] = effect
        vars(self).pop("arrays", None)

    @cached_property
    def arrays(self) -> tuple[Ints, Ints, np.ndarray]:
        """The x and y of each object, and a row of its effect's start, duration and values."""
        x, y = np.array([record[1:] for record in self.effects], np.int64).T
        rows = [(start, duration, *values) for values, start, duration in self.effects.values()]
        return x, y, np.array(rows)

    def shown(
        self, batch: Batch, time: float
    ) -> Iterator[tuple[Ints, Ints, np.ndarray, np.ndarray, np.ndarray]]:
        """Once, if there are any: the rows, pictures, ages, shares left and values in a batch."""
        if self.effects:
            x, y, table = self.arrays
            which, rows, pictures = batch.find(x, y)
            age = time - table[which, 0]
            yield rows, pictures, age, 1 - age / table[which, 1], table[which, 2:]


class Effects:
    """What a game has done to the look of single objects. Each effect goes with its object."""

    def __init__(self, world: World) -> None:
        self._world, self._revision, self._time = world, world.revision, 0.0
        self._tables = self._shakes, self._flashes, self._tints = _Table({}), _Table({}), _Table({})

    def shake(self, record: WorldObject, strength: float, duration: float) -> None:
        """See `WorldLayer.shake`."""
        values = (at_least_zero("strength", strength),)
        self._put(
            self._shakes, record, _Effect(values, self._time, above_zero("duration", duration))
        )

    def flash(self, record: WorldObject, color: RGBOrA255, duration: float) -> None:
        """See `WorldLayer.flash`."""
        effect = _Effect(_premultiplied(color), self._time, above_zero("duration", duration))
        self._put(self._flashes, record, effect)

    def tint(self, record: WorldObject, color: RGBOrA255 | None) -> None:
        """See `WorldLayer.tint`."""
        self._put(self._tints, record, None if color is None else _Effect(_premultiplied(color)))

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._time += delta_time
        for table in self._shakes, self._flashes:
            for record, (_, start, duration) in list(table.effects.items()):
                if self._time - start >= duration:
                    table.put(record, None)

    def follow_world(self) -> None:
        """Forget the effects of objects that have gone."""
        since, self._revision = self._revision, self._world.revision
        for table in self._tables:
            if table.effects and since != self._revision:
                changes, (x, y, _) = self._world.changes_since(since), table.arrays
                touched = np.full(len(x), changes is None)
                for rect in changes or ():
                    touched |= rect.contains(x, y)
                records = list(table.effects)
                for index in np.flatnonzero(touched):
                    if not self._stands(records[index]):
                        table.put(records[index], None)

    def apply(
        self, quads: Floats, batch: Batch, detail: Detail, looks: Looks
    ) -> list[tuple[Ints, Floats]]:
        """Shake and tint a copy of a batch's quads. Gives any flashes, after their places."""
        for rows, _, _, _, colors in self._tints.shown(batch, self._time):
            quads[rows, TINT] *= colors
        for rows, _, age, left, strengths in self._shakes.shown(batch, self._time):
            swing = strengths[:, 0] * left * np.cos(math.tau * _SHAKE_RATE * age)
            bend = (quads[rows, SWAY] > 0) * -quads[rows, DOWN.start + 1] * _BEND
            quads[rows, CORNER.start] += swing * np.where(bend > 0, bend, _RATTLE)
            quads[rows, DOWN.start] -= swing * bend  # its roots stay where they are
        for rows, pictures, _, left, colors in self._flashes.shown(batch, self._time):
            flashes = quads[rows]
            for flash, number in zip(flashes, pictures.tolist(), strict=True):
                frame = frame_at(looks.frame_ends(number), self._time)
                flash[UV] = looks.slot(number, detail, blank=True, frame=frame).uv
            flashes[:, TINT] = colors * (_FLASH_OPACITY * left * flashes[:, TINT.stop - 1])[:, None]
            return [(rows + 1, flashes)]
        return []

    def _put(self, table: _Table, record: WorldObject, effect: _Effect | None) -> None:
        if not isinstance(record, WorldObject):
            raise TypeError(f"record must be a WorldObject, as object_at gives, got {record!r}")
        table.put(record, effect if self._stands(record) else None)

    def _stands(self, record: WorldObject) -> bool:
        return self._world.object_at(record.x, record.y) == record


def _premultiplied(color: RGBOrA255) -> tuple[float, ...]:
    if isinstance(color, str) or not hasattr(color, "__len__") or len(color) not in (3, 4):
        raise TypeError(f"color must be (red, green, blue), with or without alpha, got {color!r}")
    red, green, blue, alpha, *_ = (whole("each part of a color", n) / 255 for n in (*color, 255))
    if not all(0 <= part <= 1 for part in (red, green, blue, alpha)):
        raise ValueError(f"each part of a color must be 0..255, got {color!r}")
    return red * alpha, green * alpha, blue * alpha, alpha
