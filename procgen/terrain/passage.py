"""What stops whom: the one rule behind walls, paths and the search for open ground.

==========  ==========================================================================
``walker``  solid objects, and solid biomes but for water that has a floor over it
``boat``    land, waterfalls, and solid objects but for those on a floor above it
``sight``   solid land, and objects that block sight
==========  ==========================================================================

A structure drawn in Tiled stops all three on its solid tiles, and its ground opens any biome.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.tiled.contents import BLOCKS_SIGHT, FLOORED, SOLID
from procgen.terrain.area import Area
from procgen.units import Bools, Doubles

MoverKind = Literal["walker", "boat", "sight"] | Callable[[Area], ArrayLike]
"""One of the built-in movers, or a function that marks an area's impassable tiles."""


def _stops_walker(area: Area) -> Bools:
    return replace(area).solid  # afresh: the caller may write to it, and may have to the biomes


def _stops_boat(area: Area) -> Bools:
    falls = area.config.cliffs and area.config.cliffs.waterfall
    land = np.array([not b.water or b.name == falls for b in area.config.biomes]).take(area.biomes)
    land |= area.layout_has(SOLID)
    return np.asarray(land | (area.covered_by(lambda rule: rule.solid) & (area.floors == 0)))


def _stops_sight(area: Area) -> Bools:
    walls = np.array([biome.solid and not biome.water for biome in area.config.biomes])
    walls = (walls.take(area.biomes) & ~area.layout_has(FLOORED)) | area.layout_has(BLOCKS_SIGHT)
    return np.asarray(walls | area.covered_by(lambda rule: rule.stops_sight))


_STOPPED_BY = {"walker": _stops_walker, "boat": _stops_boat, "sight": _stops_sight}


def speeds(area: Area) -> Doubles:
    """How fast a walker crosses each tile: by its floor, a Tiled map's ground, or its biome."""
    speed = np.array([biome.speed for biome in area.config.biomes]).take(area.biomes)
    if area.config.layout_cells:
        speed[area.layout_has(FLOORED)] = 1
    if floors := area.config.floors:
        laid = area.floors > 0
        speed[laid] = np.array([floor.speed for floor in floors]).take(area.floors[laid] - 1)
    return speed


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
    return _STOPPED_BY[mover](area)


def _ask(mover: Callable[[Area], ArrayLike], area: Area) -> Bools:
    mask = np.array(mover(area), np.bool_)
    if mask.shape != area.biomes.shape:
        raise ValueError(
            f"mover must return one truth value a tile, of shape {area.biomes.shape}, "
            f"got shape {mask.shape}"
        )
    return mask
