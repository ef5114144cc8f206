"""Heights whose shading reads alike whatever the scale of a config's ``elevation``."""

from __future__ import annotations

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.units import WORLD_LIMIT, Floats
from procgen.world import World

_PROBES = 192
_PROBE_REACH = 768  # samples from the origin: near enough to be on a finite island
_FLAT = 1e-7  # a difference in elevation that is only rounding
_HIGHEST = 1e6  # heights are held within this, so that the shader meets no infinity or NaN


class Hills:
    """Measures elevation against the slope that is typical of this world."""

    def __init__(self, world: World) -> None:
        self._fields = world.terrain.fields
        self._typical: dict[int, float] = {}

    def heights(self, elevation: Floats, step: int) -> Floats:
        """Elevation in a unit by which a typical slope rises 1 from one sample to the next."""
        if step not in self._typical:
            self._typical[step] = self._typical_rise(step) / 2
        heights: Floats = np.fmin(np.fmax(elevation / self._typical[step], -_HIGHEST), _HIGHEST)
        return heights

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
