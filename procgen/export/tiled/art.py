"""The user's art in a map: a gid for each tile, and layers moved onto the map's own grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from procgen.art.own_objects import GroundArt
from procgen.art.tiling import Layer, Tiler
from procgen.art.tiling.layer import scaled
from procgen.art.tiling.masks import Around
from procgen.art.tiling.painting import Pixels, loaded, repainted, still
from procgen.config.model import Config
from procgen.config.tiled.contents import TiledLayout
from procgen.export.tiled.sheets import COLUMNS, Sheet, copy_of, places_in, wang_set
from procgen.tilesets import Picture, Tile, Tileset
from procgen.tilesets.model import FLIP_SHIFT

MAX_COPY_PIXELS = 2**26  # of a larger tileset, only the tiles that are used are written
MAX_OWN_SIDE = 256  # pixels


def own_side(config: Config, tiler: Tiler) -> int | None:
    """The size of most of the tiles, if the config has art from sheets or from Tiled."""
    sides = Counter(tile.picture.size[0] for tile in tiler.tiles)
    has_map = any(isinstance(rule.layout, TiledLayout) for rule in config.structures)
    if sides and (has_map or GroundArt.of(config).is_from_sheets):
        return min(sides.most_common(1)[0][0], MAX_OWN_SIDE)
    return None


class ArtSheets:
    """Copies of the tilesets that a tiler draws from, and a sheet for all its other tiles.

    Attributes:
        sheets: In the order of their gids. The last grows as tiles are asked for.
    """

    def __init__(self, tiler: Tiler, side: int, first_gid: int) -> None:
        self._side, self._firsts = side, dict[Tileset, int]()
        self.sheets: list[Sheet] = []
        for tileset in dict.fromkeys(tile.tileset for tile in tiler.tiles):
            if tileset and places_in(tileset) * side**2 <= MAX_COPY_PIXELS:
                self._firsts[tileset] = first_gid
                self.sheets.append(copy_of(tileset, side))
                first_gid += self.sheets[-1].count
        self._made, self._first_made = Sheet("made", (side, side), 4 * COLUMNS), first_gid
        self._ids: dict[tuple[tuple[Picture, int], ...], int] = {}
        self.sheets.append(self._made)
        self._made.keys["wangsets"] = [
            wang_set(one, {self._id(loaded(tile)): w for w, tile in one.tiles if not tile.flips})
            for one in tiler.sets
            if one.tiles[0][1].tileset not in self._firsts
        ]

    def gids(self, layer: Layer, tiles: Sequence[Tile], shifted: bool) -> NDArray[np.uint32]:
        """A layer on a grid that is shifted or not. If its own is the other, its tiles are recut.

        Those along one edge or the other are then wrong, so give one more on every side.
        """
        if layer.shifted == shifted:
            used, places = np.unique(layer.tiles, return_inverse=True)
            found: Iterable[Tile | None] = (tiles[n - 1] if n else None for n in used.tolist())
        else:
            around = Around(layer.tiles)
            corners = [around(x - shifted, y - shifted) for y in (1, 0) for x in (0, 1)]
            used, places = np.unique(np.stack(corners, -1).view(np.uint64), return_inverse=True)
            clear = still(np.zeros((1, 1, 4), np.uint8))
            found = (
                repainted(self._between, *(tiles[n - 1] if n else clear for n in four))
                if any(four)
                else None
                for four in used.view(np.uint16).reshape(-1, 4).tolist()
            )
        gids = np.array([self._gid(tile) if tile else 0 for tile in found], np.uint32)
        return gids.take(places.reshape(layer.tiles.shape))

    def _gid(self, tile: Tile) -> int:
        if tile.tileset in self._firsts and tile.id is not None:
            return self._firsts[tile.tileset] + tile.id | tile.flips << FLIP_SHIFT
        return self._first_made + self._id(tile)

    def _id(self, tile: Tile) -> int:
        if tile.frames not in self._ids:
            frames = [(scaled(picture, self._side), time) for picture, time in tile.frames]
            chance = {} if tile.weight == 1 else {"probability": tile.weight}
            self._ids[tile.frames] = self._made.add(frames[0][0], **chance)
            self._made.animate(self._ids[tile.frames], frames)
        return self._ids[tile.frames]

    def _between(self, *corners: Pixels) -> Pixels:
        """The middle of four pictures in reading order."""
        side, image = self._side, Image.new("RGBA", (self._side,) * 2)
        for index, pixels in enumerate(corners):
            place = index % 2 * side - (side + 1) // 2, index // 2 * side - side // 2
            image.paste(scaled(still(pixels).picture, side), place)
        return np.asarray(image)
