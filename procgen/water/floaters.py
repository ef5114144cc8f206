"""Floating bodies: rows of one table that all move at once, and a small handle to each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from procgen.units import BLOCK_TILES, CELLS_PER_TILE, Bools, Doubles, Rect, tile_at
from procgen.water.bodies import Body, BodyRegistry
from procgen.water.clock import STEP_TIME, STEPS_PER_SECOND
from procgen.water.movers import Mover
from procgen.water.pool import ASLEEP
from procgen.water.surface import Surface

PUSH = 3.0  # tiles a second squared, from ripples of unit energy flux
FAINT_FLUX = 1e-4  # under this the push fades with the flux itself, so that bodies come to rest
DRAG_TIME = 0.7  # seconds in which a body takes up 63% of the current's speed
TOP_SPEED = 1.6  # tiles a second, on top of the current's
LONGEST_MOVE = 0.5  # tiles a step; a body must stay on the bed that it carries
REST_SPEED = 0.004  # tiles a second
SETTLING_STEPS = 40
BANK_SPEED = 0.5  # tiles a second at which a body that overlaps the bank slides off it
WIDEST_BODY = 0.95  # tiles of radius, as far as banks are concerned
TILT = 12.0  # degrees for a slope of one standard drop a tile
MAX_TILT = 30.0  # degrees
TILT_SMOOTHING = 0.25  # the part of the way to the water's slope that a body turns each step

PROBE_DIRECTIONS = np.array(
    [[f(turn * math.tau / 8) for turn in range(8)] for f in (math.cos, math.sin)]
)

# A position is a tile and an offset within it, so that slow drift is not lost far from the origin.
BODY = np.dtype(
    [
        ("tile", np.int64, 2),
        ("offset", np.float64, 2),
        ("velocity", np.float64, 2),
        ("radius", np.float64),
        ("bob", np.float64),
        ("tilt", np.float64),
        ("steered", np.bool_),
        ("resting", np.bool_),
        ("settling", np.int32),
    ],
    align=True,
)
# Each body carries the bed of the 3×3 tiles around it, renewed when it enters another tile.
NEARBY = np.dtype([("flow", np.float32, (3, 3, 2)), ("wet", np.bool_, (3 * CELLS_PER_TILE,) * 2)])
Rows = NDArray[np.intp]


class Floater(Body):
    """Something that floats. Make one with `Water.add_floater`.

    Ripples and rivers carry it, unless it is steered. On land it lies still.
    """

    _registry: FloaterRegistry

    def __init__(self, mover: Mover | None) -> None:
        self._mover = mover

    @property
    def x(self) -> float:
        """Where it is, in tiles."""
        return self._coordinate(0)

    @property
    def y(self) -> float:
        """Where it is, in tiles."""
        return self._coordinate(1)

    @property
    def bob(self) -> float:
        """The height of the water under it, in standard drops."""
        return float(self._registry.bodies["bob"][self._row])

    @property
    def tilt(self) -> float:
        """How far it leans, in degrees clockwise, as a sprite's ``angle`` counts them."""
        return float(self._registry.bodies["tilt"][self._row])

    @property
    def afloat(self) -> bool:
        """Whether it is on water."""
        self._registry.follow_world()
        return self._registry.afloat(self._row)

    def move_to(self, x: float, y: float) -> None:
        """Put it somewhere. A steered one leaves a wake on the way, as a `Mover` does."""
        self._registry.follow_world()
        self._registry.place(self._row, x, y)
        if self._mover:
            self._mover.move_to(x, y)

    def jump_to(self, x: float, y: float) -> None:
        """Put it somewhere, and leave no wake."""
        self.move_to(x, y)
        if self._mover:
            self._mover.jump_to(x, y)

    def _coordinate(self, axis: int) -> float:
        bodies, where = self._registry.bodies, (self._row, axis)
        return float(bodies["tile"][where] + bodies["offset"][where])


class FloaterRegistry(BodyRegistry[Floater]):
    """The state of every floater. Vectors in here are ``[(x, y), body]``.

    Attributes:
        follow_world: Brings the bed up to date with the world's edits.
    """

    def __init__(self, surface: Surface, follow_world: Callable[[], None]) -> None:
        super().__init__(surface.bed, BODY, NEARBY)
        self.follow_world = follow_world
        self._surface = surface
        self._all_resting = True

    def add(
        self, x: float, y: float, radius: float, mover: Mover | None = None, fallen: bool = False
    ) -> Floater:
        """Add a floater, which is steered if it has a ``mover`` to make its wake.

        No ripple pushes a ``fallen`` one for a moment, or its own splash would.
        """
        settling = SETTLING_STEPS if fallen else 0
        floater = self._append(
            Floater(mover), radius=radius, steered=bool(mover), settling=settling
        )
        self.place(floater._row, x, y)
        return floater

    def place(self, row: int, x: float, y: float) -> None:
        """Put a body somewhere."""
        column, line = self.bodies["tile"][row] = tile_at(x, y)
        self.bodies["offset"][row] = x - column, y - line
        self._copy_bed([row])

    def afloat(self, row: int) -> bool:
        """Whether a body's center is on water."""
        x, y = self.bodies["offset"][row].tolist()
        return bool(self._nearby["wet"][row, _cell(y), _cell(x)])

    def refresh_bed(self, changed: Iterable[Rect] | None) -> None:
        """Follow the bed where these tiles changed, or everywhere."""
        x, y = self.bodies["tile"][: len(self)].T
        near = np.full(len(self), changed is None)
        for tiles in changed or ():
            near |= tiles.grown(1).contains(x, y)
        self._copy_bed(np.flatnonzero(near).tolist())

    def step(self) -> None:
        """Take one fixed step. Bodies at rest on calm water are passed over."""
        if not self or (self._all_resting and not self._surface.pool):
            return
        bodies = self.bodies[: len(self)]
        slots = self._surface.pool.find(*(bodies["tile"] // BLOCK_TILES).T)
        rows = np.flatnonzero((slots != ASLEEP) | ~bodies["resting"])
        if len(rows):
            self._move(rows, self._bob_and_tilt(rows, slots[rows]))
        self._all_resting = bool(bodies["resting"].all())

    def _copy_bed(self, rows: list[int]) -> None:
        flow, wet = self._nearby["flow"], self._nearby["wet"]
        for row, tile in zip(rows, self.bodies["tile"][rows].tolist(), strict=True):
            depths, flow[row] = self._patch_under(row, *tile).around(*tile)
            np.greater(depths, 0, out=wet[row])
            self._all_resting = False
        self.bodies["resting"][rows] = False

    def _bob_and_tilt(self, rows: Rows, slots: Rows) -> Doubles:
        """Bob and tilt bodies, and return the push of the ripples under them."""
        bodies = self.bodies
        in_block = (bodies["tile"][rows] % BLOCK_TILES + bodies["offset"][rows]).T
        corner, (across, up) = np.divmod(in_block * CELLS_PER_TILE - 0.5, 1)
        current, previous = self._surface.corners(slots, corner.astype(np.int64))
        middle = (current + previous) / 2
        rise = _lerp(_lerp(current - previous, up), across)
        (left, right), (below, above) = _lerp(middle, up), _lerp(middle.swapaxes(0, 1), across)
        slope = np.array([right - left, above - below]) * CELLS_PER_TILE

        bodies["bob"][rows] = _lerp(_lerp(current, up), across)
        lean = MAX_TILT * np.tanh(slope[0] * (-TILT / MAX_TILT))
        tilt = bodies["tilt"][rows] * (1 - TILT_SMOOTHING) + lean * TILT_SMOOTHING
        bodies["tilt"][rows] = np.where(np.abs(tilt) < 0.01, 0, tilt)

        # The energy flux −(∂h/∂t) ∇h points where a wave is going. It falls with the square of the
        # height; pushing by its root lets a ring that can still be seen move things too.
        rule = self._surface.rule
        flux = slope * rise * (-STEPS_PER_SECOND * rule.substeps / rule.wave_speed(1))
        settling = bodies["settling"][rows] = np.maximum(bodies["settling"][rows] - 1, 0)
        push: Doubles = flux * ((settling == 0) * PUSH / np.sqrt(np.hypot(*flux) + FAINT_FLUX))
        return push

    def _move(self, rows: Rows, push: Doubles) -> None:
        bodies = self.bodies
        offset = bodies["offset"][rows].T
        free = self._wet(rows, offset) & ~bodies["steered"][rows]
        current = self._current(rows, offset)
        own = (bodies["velocity"][rows].T - current) * math.exp(-STEP_TIME / DRAG_TIME)
        velocity = (current + _clamped(own + push * STEP_TIME, TOP_SPEED)) * free

        shore = self._toward_bank(rows, offset) * free
        velocity -= shore * np.maximum((velocity * shore).sum(axis=0), 0)
        move = _clamped((velocity - shore * BANK_SPEED) * STEP_TIME, LONGEST_MOVE)
        reached = self._slide(rows, offset, move)
        velocity *= (reached != offset) | (move == 0)

        undriven = ~(push.any(axis=0) | current.any(axis=0))
        velocity *= ~(undriven & (np.hypot(*velocity) < REST_SPEED))
        moving = velocity.any(axis=0) | (reached != offset).any(axis=0)
        bodies["resting"][rows] = ~moving & (bodies["tilt"][rows] == 0) & (bodies["bob"][rows] == 0)
        bodies["velocity"][rows] = velocity.T
        crossed = np.floor(reached)
        bodies["offset"][rows] = (reached - crossed).T
        bodies["tile"][rows] += crossed.T.astype(np.int64)
        self._copy_bed(rows[crossed.any(axis=0)].tolist())

    def _slide(self, rows: Rows, offset: Doubles, move: Doubles) -> Doubles:
        """Go as far as there is water, by under a cell and along one axis at a time.

        That way no bank is jumped, and nothing slips between cells that touch at a corner.
        """
        parts = int(np.abs(move).max() * CELLS_PER_TILE) + 1
        for axis in (0, 1) * parts:
            ahead = offset.copy()
            ahead[axis] += move[axis] / parts
            offset = np.where(self._wet(rows, ahead), ahead, offset)
        return offset

    def _wet(self, rows: Rows, offset: Doubles) -> Bools:
        """Whether there is water at offsets from the bodies' tiles, each from −1 to 2."""
        x, y = np.floor(offset * CELLS_PER_TILE).astype(np.intp) + CELLS_PER_TILE
        wet: Bools = self._nearby["wet"][rows, y, x]
        return wet

    def _toward_bank(self, rows: Rows, offset: Doubles) -> Doubles:
        """The unit vector toward the land that each body touches, or 0."""
        reach = np.minimum(self.bodies["radius"][rows], WIDEST_BODY)
        dry = ~self._wet(rows, offset[:, np.newaxis] + PROBE_DIRECTIONS[..., np.newaxis] * reach)
        toward = PROBE_DIRECTIONS @ dry
        length = np.hypot(*toward)
        unit: Doubles = toward * (length > 0.1) / np.maximum(length, 0.1)
        return unit

    def _current(self, rows: Rows, offset: Doubles) -> Doubles:
        """The current under each body, blended from those of the nearest tiles that have one."""
        flow = self._nearby["flow"][rows]
        if not flow.any():
            return np.zeros_like(offset)
        across, up = np.maximum(1.25 - np.abs(offset[..., np.newaxis] - (-0.5, 0.5, 1.5)), 0)
        weights = up[:, :, np.newaxis] * across[:, np.newaxis] * flow.any(axis=3)
        total = np.einsum("nyx,nyxv->vn", weights, flow)
        current: Doubles = total / np.maximum(weights.sum(axis=(1, 2)), 0.1)
        return current


def _cell(offset: float) -> int:
    return math.floor(offset * CELLS_PER_TILE) + CELLS_PER_TILE


def _lerp(pair: Doubles, share: Doubles) -> Doubles:
    """The values that lie ``share`` of the way from ``pair[0]`` to ``pair[1]``."""
    blended: Doubles = pair[0] + (pair[1] - pair[0]) * share
    return blended


def _clamped(vectors: Doubles, length: float) -> Doubles:
    capped: Doubles = vectors * (length / np.maximum(np.hypot(*vectors), length))
    return capped
