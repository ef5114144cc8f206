"""The user's own art on a picture of a map."""

from dataclasses import replace

import numpy as np
from PIL import Image

from procgen.art.tiling import Layer, Tiler, draw_layers
from procgen.config.keys import Color
from procgen.config.model import Config
from procgen.export.enlarge import Zoom
from procgen.export.shading import Pixels
from procgen.lru import LruCache
from procgen.terrain import Area

TILES_FROM = 4  # pixels a tile; below this, art is its mean color, and is shaded as any other


# A minimap draws again and again, and reading the art takes far longer than drawing it.
_tilers: LruCache[tuple[int, int | str], tuple[Config, Tiler]] = LruCache(2)


def tiler_of(config: Config, seed: int | str) -> Tiler:
    """One with the art as it was when it was first asked for with this config."""
    if not (kept := _tilers.get((id(config), seed))):
        _tilers[id(config), seed] = kept = config, Tiler(config, seed)
    return kept[1]


class Textures:
    """Draws a config's art at one scale.

    Args:
        recolor: Paint each biome and floor in the mean color of its art. Without it, these
            textures also serve a later config that has the same art.

    Attributes:
        config: With those colors.
        reach: Samples around a sample that bear on its picture.
    """

    def __init__(
        self, config: Config, tiler: Tiler, step: int, pixels_per_tile: int, *, recolor: bool = True
    ) -> None:
        self._tiler = tiler
        biomes = zip(config.biomes, tiler.biome_colors, strict=True)
        floors = zip(config.floors, tiler.floor_colors, strict=True)
        self.config = config
        self._recolor = recolor and bool(tiler.tiles)
        if self._recolor:
            self.config = replace(
                config,
                biomes=tuple(replace(b, color=Color(*c)) if c else b for b, c in biomes),
                floors=tuple(replace(f, color=Color(*c)) if c else f for f, c in floors),
            )
        self._is_drawn = bool(tiler.tiles) and step == 1 and pixels_per_tile >= TILES_FROM
        self._has_layouts = bool(config.layout_cells) and step == 1
        self._is_built_in = np.array([False, *(not color for color in tiler.floor_colors)])
        self.reach = (tiler.margin + 1) * self._is_drawn

    def layers(self, area: Area) -> list[Layer]:
        """Where tiles would be too small to see: only those of layouts, which have no color."""
        layers = self._tiler.layers(area) if self._is_drawn or self._has_layouts else []
        return [one for one in layers if self._is_drawn or one.kind in ("structures", "above")]

    def recolored(self, area: Area) -> Area:
        """An area as the built-in look is to paint it: without the floors that `layers` has."""
        if not self._tiler.tiles:
            return area
        shown = area.floors * (self._is_built_in.take(area.floors) if self._is_drawn else True)
        return replace(area, config=self.config if self._recolor else area.config, floors=shown)

    def drawn_on(self, picture: Pixels, layers: list[Layer], zoom: Zoom, *kinds: str) -> Pixels:
        """A picture of a part of an area, with the layers of some kinds over it."""
        # A shifted picture of the next row and column reaches into these.
        part = tuple(slice(axis.start, axis.stop + 1) for axis in zoom.part)
        cut = [one._replace(tiles=one.tiles[part]) for one in layers if one.kind in kinds]
        if not any(layer.tiles.any() for layer in cut):
            return picture
        art, image = draw_layers(cut, self._tiler.tiles, zoom.factor), Image.fromarray(picture)
        image.paste(art, (0, image.height - art.height), art)
        return np.asarray(image)
