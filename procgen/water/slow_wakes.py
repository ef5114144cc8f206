"""The V behind a body that is slower than the waves.

On real water short waves are slow, so even a duck outruns some and leaves a V. The simulated waves
all have one speed, and give it only rings. Its V is therefore added to the picture alone.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.units import CELLS_PER_TILE, Doubles, Floats, Ints

REACH = 5  # tiles from a body at which its V has ended
MOST_WAKES = 32  # in one view

_SPREAD = 0.5  # tiles to the side, for each tile behind
_LEAST_LENGTH, _LENGTH_BY_SPEED = 2.8, 0.7  # tiles, and seconds
_WIDTH = 0.3  # tiles from a crest to the trough beside it
_HEIGHT = 0.13  # standard drops
_FULL_SPEED = 0.8  # tiles a second; the V of a slower body is fainter

Places = NDArray[np.complex128]  # x + iy, in tiles


class SlowWakes(NamedTuple):
    """For each body: its place, its velocity of late, its radius, and how fully its V shows."""

    places: Places
    velocities: Places
    radii: Doubles
    strengths: Doubles

    def select(self, rows: Ints) -> SlowWakes:
        """Those of some of the bodies."""
        return SlowWakes._make(column[rows] for column in self)

    def add_to(self, heights: Floats, corner: tuple[int, int]) -> None:
        """Raise the cells that are in motion, in an array that starts at the tile ``corner``."""
        side = 2 * REACH * CELLS_PER_TILE
        for place, velocity, radius, strength in zip(*(one.tolist() for one in self), strict=True):
            place = (place - complex(*corner)) * CELLS_PER_TILE
            left, bottom = (max(round(at) - side // 2, 0) for at in (place.real, place.imag))
            window = heights[bottom : bottom + side, left : left + side]
            y, x = (np.arange(count, dtype=np.float32) + 0.5 for count in window.shape)
            x, y = x + (left - place.real), y[:, None] + (bottom - place.imag)
            back = -velocity / abs(velocity) / CELLS_PER_TILE
            behind, aside = x * back.real + y * back.imag, y * back.real - x * back.imag
            window += _v(behind, aside, abs(velocity), radius) * strength * (window != 0)


def _v(behind: Floats, aside: Floats, speed: float, radius: float) -> Floats:
    """Two crests, each between shallow troughs, that meet at the body's front and fade behind."""
    length = min(_LEAST_LENGTH + _LENGTH_BY_SPEED * speed, 0.9 * REACH)
    inside = (behind + 2 * radius) * _SPREAD - np.sqrt(aside * aside + (radius / 2) ** 2)
    bump = np.maximum(1 - (inside / (2 * _WIDTH)) ** 2, 0)
    fade = np.clip(1 - behind / length, 0, 1)
    height = _HEIGHT * min(speed / _FULL_SPEED, 1)
    heights: Floats = bump * bump * bump * (3 * bump - 2) * fade * fade * height
    return heights
