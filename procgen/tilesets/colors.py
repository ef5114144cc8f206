"""What color some art is from afar."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from procgen.tilesets.model import Facing, Rgb, Terrain, Tile

_SAMPLED = 16  # variants

THING_CONTRAST = 24  # that things such as trees have, and that ground does not


def filled_tiles(terrain: Terrain) -> list[Tile]:
    """Those of a terrain's tiles that have the most of it."""
    most = max((wang_id.count(terrain.color) for wang_id, _ in terrain.set.tiles), default=0) or 1
    return [tile for wang_id, tile in terrain.set.tiles if wang_id.count(terrain.color) == most]


def mean_color(art: Iterable[Tile] | Terrain | Facing) -> Rgb | None:
    """The mean of the pixels that can be seen. None if it is all clear."""
    if isinstance(art, Facing):
        art = [tile for tiles in art.ways.values() for tile in tiles]
    total = np.zeros(4)
    for tile in islice(filled_tiles(art) if isinstance(art, Terrain) else art, _SAMPLED):
        image = tile.picture.pixels().convert("RGBa")
        total += tile.weight * np.asarray(image).mean(axis=(0, 1))
    if not total[3]:
        return None
    red, green, blue = (255 * total[:3] / total[3]).round().clip(0, 255).astype(int).tolist()
    return red, green, blue


def contrast(pixels: NDArray[np.uint8]) -> float:
    """The deviation of lightness among the RGBA pixels that show."""
    shown = pixels[pixels[..., 3] > 0]
    return float(shown[:, :3].mean(axis=1).std()) if len(shown) else 0.0
