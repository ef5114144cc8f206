"""Pure stages from a config, a seed and a rectangle to arrays. Start reading at `pipeline`."""

from procgen.terrain.area import Area, Objects, WorldObject
from procgen.terrain.feature import Feature
from procgen.terrain.pipeline import Terrain
from procgen.terrain.stage import Region, Stage
from procgen.terrain.stages.rivers import RiverSegment

__all__ = [
    "Area",
    "Feature",
    "Objects",
    "Region",
    "RiverSegment",
    "Stage",
    "Terrain",
    "WorldObject",
]
