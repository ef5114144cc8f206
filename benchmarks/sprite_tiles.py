"""The peer: terrain streamed as one flat-colored Sprite a tile, done as well as that can be."""

import time

import arcade
import numpy as np
from PIL import Image

from procgen import World
from procgen.arcade.view import View
from procgen.units import BiomeIds, Rect, Tile, square

CHUNK = 16  # tiles; small, so that little is drawn off screen and one chunk is short work


class SpriteTiles:
    """Shares one texture for each biome, draws only what is in view, and streams on a budget."""

    def __init__(self, world: World, tile_size: int, budget: float = 0.002) -> None:
        self._world, self._tile_size, self._budget = world, tile_size, budget
        self._textures = [
            arcade.Texture(Image.new("RGBA", (tile_size, tile_size), biome.color))
            for biome in world.biomes
        ]
        self._chunks: dict[Tile, arcade.SpriteList] = {}
        self._seen = Rect(0, 0, 0, 0)

    def sprites(self, rect: Rect, biomes: BiomeIds) -> arcade.SpriteList:
        """Make tiles that are already known into Sprites."""
        size, sprites = self._tile_size, arcade.SpriteList(capacity=biomes.size)
        sprites.blend = False  # tiles are opaque
        for (x, y), biome in zip(rect.points(), np.ravel(biomes).tolist(), strict=True):
            sprites.append(
                arcade.BasicSprite(self._textures[biome], 1, (x + 0.5) * size, (y + 0.5) * size)
            )
        return sprites

    def update(self, delta_time: float) -> None:
        """Make the chunks around the view, and drop those far from it."""
        deadline = time.perf_counter() + self._budget
        for key in self._seen.grown(1).points():
            if time.perf_counter() < deadline:
                self._chunk(key)
        for key in [key for key in self._chunks if not self._seen.grown(2).contains(*key)]:
            self._chunks.pop(key).clear()

    def draw(self) -> None:
        """Draw through the active camera."""
        view = View.current(arcade.get_window().ctx, self._tile_size)
        self._seen = view.tiles.in_units_of(CHUNK)
        for key in self._seen.points():
            self._chunk(key).draw(pixelated=True)

    def _chunk(self, key: Tile) -> arcade.SpriteList:
        if key not in self._chunks:
            rect = square(*key, CHUNK)
            self._chunks[key] = self.sprites(rect, self._world.area(*rect).biomes)
        return self._chunks[key]
