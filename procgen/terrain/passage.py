"""What stops whom: the one rule behind walls, paths and the search for open ground.

==========  ====================================================
``walker``  solid biomes, wet or dry, and solid objects
``boat``    all land, and solid objects
``sight``   solid land, and solid objects
==========  ====================================================
"""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.model import Biome
from procgen.terrain.area import Area
from procgen.units import Bools

MoverKind = Literal["walker", "boat", "sight"] | Callable[[Area], ArrayLike]
"""One of the built-in movers, or a function that marks an area's impassable tiles."""

_STOPPED_BY: dict[str, Callable[[Biome], bool]] = {
    "walker": lambda biome: biome.solid,
    "boat": lambda biome: not biome.water,
    "sight": lambda biome: biome.solid and not biome.water,
}


def check_mover(mover: MoverKind) -> None:
    """Refuse anything that is not a `MoverKind`."""
    if not callable(mover) and not (isinstance(mover, str) and mover in _STOPPED_BY):
        names = ", ".join(map(repr, _STOPPED_BY))
        raise ValueError(f"mover must be {names} or a function of an Area, got {mover!r}")


def blocked(area: Area, mover: MoverKind = "walker") -> Bools:
    """Where in ``area`` the mover cannot be."""
    check_mover(mover)
    if callable(mover):
        return _ask(mover, area)
    stops = _STOPPED_BY[mover]
    return area.blocked_by([stops(biome) for biome in area.config.biomes])


def _ask(mover: Callable[[Area], ArrayLike], area: Area) -> Bools:
    mask = np.array(mover(area), np.bool_)
    if mask.shape != area.biomes.shape:
        raise ValueError(
            f"mover must return one truth value a tile, of shape {area.biomes.shape}, "
            f"got shape {mask.shape}"
        )
    return mask
