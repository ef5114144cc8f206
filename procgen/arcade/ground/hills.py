"""Hill shading that reads alike whatever the scale of a config's ``elevation``."""

from __future__ import annotations

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.units import WORLD_LIMIT, Floats
from procgen.world import World

_TOWARD_SUN = (-0.6, 0.8)  # upper left, as in the built-in art
_PROBES = 192
_PROBE_REACH = 768  # samples from the origin: near enough to be on a finite island
_FLAT = 1e-7  # a difference in elevation that is only rounding
_STEEPEST = 2.5  # typical slopes: the light levels off toward this


class Hills:
    """Turns elevation into light, against the slope that is typical of this world."""

    def __init__(self, world: World) -> None:
        self._fields = world.terrain.fields
        self._relief = world.config.look.relief
        self._typical: dict[int, float] = {}

    def light(self, elevation: Floats, step: int) -> Floats:
        """About -1 on a typical slope away from the sun, and 1 toward it; one less each side."""
        if step not in self._typical:
            self._typical[step] = self._typical_rise(step)
        east = elevation[1:-1, 2:] - elevation[1:-1, :-2]
        north = elevation[2:, 1:-1] - elevation[:-2, 1:-1]
        facing = (east * -_TOWARD_SUN[0] + north * -_TOWARD_SUN[1]) / self._typical[step]
        light: Floats = np.tanh(np.nan_to_num(facing) / _STEEPEST) * (_STEEPEST * self._relief)
        return light

    def _typical_rise(self, step: int) -> float:
        """The mean difference across two steps, where there is any."""
        reach = min(_PROBE_REACH * step, WORLD_LIMIT // 2)
        draws = hash2(0, np.arange(_PROBES), np.arange(2)[:, None]) / 2**32
        x, y = ((draws * 2 - 1) * reach).astype(np.int64)
        x, y = np.stack([x, x + 2 * step, x]), np.stack([y, y, y + 2 * step])
        elevation = self._fields.at(x, y, ["elevation"])["elevation"]
        rises = abs(elevation[1:] - elevation[0])
        rises = rises[np.isfinite(rises) & (rises > _FLAT)]
        return float(rises.mean()) if len(rises) else 1.0
