"""Pure stages from a config, a seed and a rectangle to arrays. Start reading at `pipeline`."""

from procgen.terrain.area import Area, Objects, WorldObject
from procgen.terrain.pipeline import Terrain
from procgen.terrain.rivers import RiverSegment
from procgen.terrain.sites import PlacedStructure

__all__ = ["Area", "Objects", "PlacedStructure", "RiverSegment", "Terrain", "WorldObject"]
