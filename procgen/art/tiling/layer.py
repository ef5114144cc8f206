"""A layer of tiles, and layers drawn into an image."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from procgen.art.tiling.masks import Ids
from procgen.tilesets import Picture, Tile

if TYPE_CHECKING:
    from PIL.Image import Image

Kind = Literal["ground", "cliffs", "floors", "structures", "above"]


class Layer(NamedTuple):
    """Tiles to draw over those of the layers before, with alpha.

    Attributes:
        tiles: 0 for none, or else 1 + an index in ``Tiler.tiles``. Indexed as an `Area` is.
        shifted: Each picture is centered on its tile's lower-left corner.
    """

    name: str
    kind: Kind
    tiles: Ids
    shifted: bool = False


def frame_at(tile: Tile, milliseconds: int) -> Picture:
    """The picture that a tile shows at a time."""
    ends = np.cumsum([time for _, time in tile.frames])
    return tile.frames[ends.searchsorted(milliseconds % ends[-1], "right") if ends[-1] else 0][0]


def scaled(picture: Picture, side: int) -> Image:
    """A picture as a square: enlarged to sharp pixels, or reduced to their means."""
    from PIL import Image

    image = picture.pixels()
    how = Image.Resampling.NEAREST if side >= max(image.size) else Image.Resampling.BOX
    return image.resize((side, side), how)


def draw_layers(
    layers: Sequence[Layer], tiles: Sequence[Tile], side: int, milliseconds: int = 0
) -> Image:
    """Some layers as an RGBA image with north at the top, at ``side`` pixels a tile.

    Shifted layers leave half a tile clear along the top and the right.
    """
    from PIL import Image

    height, width = layers[0].tiles.shape
    image = Image.new("RGBA", (width * side, height * side))
    for layer in layers:
        if not layer.tiles.any():
            continue
        used, places = np.unique(layer.tiles[::-1], return_inverse=True)
        pictures = np.zeros((len(used), side, side, 4), np.uint8)
        for picture, number in zip(pictures, used.tolist(), strict=True):
            if number:
                picture[:] = np.asarray(scaled(frame_at(tiles[number - 1], milliseconds), side))
        laid = pictures[places.reshape(height, width)].swapaxes(1, 2)
        whole = Image.fromarray(laid.reshape(height * side, width * side, 4))
        half = side // 2 * layer.shifted
        image.alpha_composite(whole, (0, half), (half, 0))
    return image
