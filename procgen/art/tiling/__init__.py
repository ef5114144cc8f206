"""The autotiler: from an `Area` to layers of the user's own tiles.

The renderer, PNG maps and Tiled exports all draw these same layers.
"""

from procgen.art.tiling.layer import Layer, draw_layers, frame_at
from procgen.art.tiling.tiler import Tiler

__all__ = ["Layer", "Tiler", "draw_layers", "frame_at"]
