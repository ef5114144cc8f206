"""The shoreline of a world whose banks are drawn by an artist."""

from __future__ import annotations

import numpy as np

from procgen.arcade.ground.stacks import read_layers
from procgen.arcade.ground.tile_art import WorldArt
from procgen.terrain.masks import grown
from procgen.terrain.plans import finish
from procgen.units import CELLS_PER_TILE, WORLD, Floats, Rect
from procgen.world import World
from procgen.world.shoreline import Shore

_HALF = CELLS_PER_TILE // 2


class ArtShore(Shore):
    """A cell is wet where the ground's tiles show water, in their first frames."""

    def __init__(self, world: World, art: WorldArt) -> None:
        super().__init__(world)
        self._art = art

    @property
    def reach(self) -> int:
        return max(super().reach, self._art.current.margin + 1)

    @property
    def is_drawn(self) -> bool:
        art = self._art.current  # plain tiles are square, as the shore of the tiles style is
        return bool(art.tiled_biomes if art.config.look.style == "smooth" else art.terrain_biomes)

    def cell_depths(self, tiles: Rect) -> Floats:
        depths, art = super().cell_depths(tiles), self._art.current
        around = tiles.grown(1)
        if not self.is_drawn or WORLD.overlap(around) != around:
            return depths
        area = self.world.area(*around)
        if area.water.all() or not area.water.any():
            return depths
        # Beyond a terrain's edge its neighbor shows, as in `tag_beneath`.
        is_terrain = np.isin(area.biomes, list(art.terrain_biomes))
        beneath = grown(_cells(area.water & ~is_terrain), _HALF)
        inner = (slice(CELLS_PER_TILE, -CELLS_PER_TILE),) * 2
        wet = np.where(_cells(is_terrain)[inner], beneath[inner], depths > 0).astype(np.float32)
        for layer in finish(read_layers(self.world, art, tiles))[0]:
            if layer.kind == "ground" and layer.tiles.any():
                laid = art.pictures.cell_shares[layer.tiles].swapaxes(1, 2)
                laid = laid.reshape(-1, layer.tiles.shape[1] * CELLS_PER_TILE, 2)
                first = _HALF * layer.shifted
                laid = laid[first : first + wet.shape[0], first : first + wet.shape[1]]
                wet += laid[..., 1] - wet * laid[..., 0]
        nearest = np.maximum.reduce(
            [area.depth[y : y + tiles.height, x : x + tiles.width] for y, x in np.ndindex(3, 3)]
        )
        drawn: Floats = np.where(depths > 0, depths, _cells(nearest)) * (wet > 0.5)
        return drawn


def _cells(tiles: np.ndarray) -> np.ndarray:
    return tiles.repeat(CELLS_PER_TILE, 0).repeat(CELLS_PER_TILE, 1)
