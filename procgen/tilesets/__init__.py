"""The user's own art: image files, sheets of tiles, and what Tiled saves.

Whatever cannot be read raises a ValueError that names the file and the cause. Pillow and
pytiled_parser are imported only when a file is read.
"""

from procgen.tilesets.images import open_image, resolve_path
from procgen.tilesets.model import (
    FLIP_DIAGONAL,
    FLIP_HORIZONTAL,
    FLIP_VERTICAL,
    Box,
    Facing,
    Picture,
    Terrain,
    TerrainSet,
    Tile,
    Tileset,
    WangId,
)
from procgen.tilesets.tiled import read_map, read_tileset, read_tilesets

__all__ = [
    "FLIP_DIAGONAL",
    "FLIP_HORIZONTAL",
    "FLIP_VERTICAL",
    "Box",
    "Facing",
    "Picture",
    "Terrain",
    "TerrainSet",
    "Tile",
    "Tileset",
    "WangId",
    "open_image",
    "read_map",
    "read_tileset",
    "read_tilesets",
    "resolve_path",
]
