"""Decides how each of the user's textures is drawn.

Nearly all are *tiled*: the `Tiler` chooses their tiles, as it does for maps and exports. In the
smooth style a texture of plain, still tiles is *cut* instead. It takes the place of the built-in
pattern, and so ends at the same curved borders.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from PIL import Image

from procgen.arcade.ground.grid import PAGE_TEXELS
from procgen.arcade.ground.pictures import Pictures
from procgen.art.tiling import Tiler
from procgen.art.tiling.masks import filled
from procgen.config.art import TransitionSet
from procgen.config.directional import pieces
from procgen.config.model import Biome, Config, Floor
from procgen.config.resolve import art_of
from procgen.terrain.area import Area
from procgen.tilesets import Facing, Terrain, Tile
from procgen.world import World

_SHARES = 64  # places in a list of cut variants, which they fill by their weights
_UNDER_ROCK = 3  # tiles
_NO_BIOME = 256
_LARGEST_PAGE = 512  # texels

Rule = TypeVar("Rule", Biome, Floor)
Art = tuple[Tile, ...] | Terrain | Facing | None


class TileArt:
    """All the art of a config's ground.

    Attributes:
        is_autotiled: Whether any texture is a terrain of a tileset. Then all the art is shown as it
            was drawn: square, sharp and without hill shading.
        is_crisp: Whether it is enlarged to sharp squares.
        tiler: None if nothing is tiled.
        margin: Tiles around a tile that its tiled art depends on.
        tiled_biomes: The ids of those that the tiler draws.
        terrain_biomes: Those of them that have edges of their own.
        tiled_floors: The floors that it draws, counted as in `Area.floors`.
        ranges: The number of each cut biome's first tile, and how many it has.
        floor_ranges: The same for each floor.
        biome_colors: The mean color of each tiled biome, or None.
        floor_colors: That of each floor that has art.
        pictures: Those of the tiler's tiles, and then of the cut ones.
        water_grain: The size of a pixel of its water in tiles, or 0 if that is not pixel art.
    """

    def __init__(self, config: Config, seed: int | str = 0) -> None:
        self.config = config
        textures = [b.texture for b in config.biomes] + [f.texture for f in config.floors]
        biomes, floors = (
            [_usable_art(config, rule) for rule in rules]
            for rules in (config.biomes, config.floors)
        )
        self.is_autotiled = bool(config.cliffs and config.cliffs.texture) or any(
            isinstance(art, Terrain) and not isinstance(texture, TransitionSet)
            for texture, art in zip(textures, biomes + floors, strict=True)
        )
        self.is_crisp = self.is_autotiled or config.look.style == "tiles"
        cut_biomes = self._cut(config.biomes, biomes, "biome")
        cut_floors = self._cut(config.floors, floors, "floor")
        self.tiled_biomes = {n for n, art in enumerate(biomes) if art and not cut_biomes[n]}
        self.terrain_biomes = {n for n, art in enumerate(biomes) if isinstance(art, Terrain)}
        self.tiled_floors = {n + 1 for n, art in enumerate(floors) if art and not cut_floors[n]}
        tiled = replace(
            config,
            biomes=tuple(map(_uncut, config.biomes, cut_biomes)),
            floors=tuple(map(_uncut, config.floors, cut_floors)),
        )
        tiler = Tiler(tiled, seed)
        self.tiler = tiler if tiler.tiles else None
        self.biome_colors = tiler.biome_colors
        self.floor_colors = [
            _mean_color(variants) if variants else color
            for variants, color in zip(cut_floors, tiler.floor_colors, strict=True)
        ]
        cliffs = config.cliffs
        names = (cliffs.biome, cliffs.ramp, cliffs.waterfall) if cliffs else ()
        rims = {n for n, biome in enumerate(config.biomes) if biome.name in names and not biomes[n]}
        if cliffs and cliffs.texture:
            self.tiled_biomes |= rims
        has_rock = cliffs and any(config.biomes[n].name == cliffs.biome for n in rims)
        self._built_in_rims = sorted(rims - self.tiled_biomes if has_rock and self.tiler else ())
        self.margin = tiler.margin + _UNDER_ROCK * bool(self._built_in_rims)

        cut: list[Tile] = []
        self.ranges, self.floor_ranges = ranges = [list[tuple[int, int]]() for _ in range(2)]
        for places, lists in zip(ranges, (cut_biomes, cut_floors), strict=True):
            for variants in lists:
                places.append((1 + len(tiler.tiles) + len(cut), len(variants)))
                cut += variants
        self.pictures = Pictures(tiler, cut, soft=not self.is_crisp)
        wet = [batch.pixels.shape[2] for batch in self.pictures.batches if batch.water.any()]
        self.water_grain = 1 / max(wet) if wet and self.is_crisp else 0

    def under_cliffs(self, area: Area) -> Area:
        """An area in which the ground nearby runs on under built-in cliffs, to show beside them."""
        if not (rims := np.isin(area.biomes, self._built_in_rims)).any():
            return area
        ids, water = area.biomes.astype(np.uint16), area.water
        is_open = ~np.array([biome.solid for biome in self.config.biomes]).take(area.biomes)
        for unknown, sources in (rims & water, water), (rims & ~water, ~water & is_open):
            found = filled(ids, unknown, sources & ~rims, _UNDER_ROCK, _NO_BIOME)
            ids = np.where(found == _NO_BIOME, ids, found)
        return replace(area, biomes=ids.astype(np.uint8))

    def exact_side(self, pixels_per_tile: float) -> int | None:
        """The least size that each picture goes into, of those that go into a tile on screen."""
        pixels = round(pixels_per_tile)
        if not pixels or not math.isclose(pixels, pixels_per_tile, rel_tol=1e-6):
            return None
        sides = [side for side in self.pictures.sides if pixels % side == 0]
        return math.lcm(*sides) if sides else None

    def page_texels(self, side: int | None = None) -> int:
        """A page's side, such that one LOD has ``side`` texels a tile: by default, the most."""
        if side and PAGE_TEXELS < side <= _LARGEST_PAGE:
            return side
        side = side or max(self.pictures.sides, default=PAGE_TEXELS)
        return round(side * 2.0 ** math.ceil(math.log2(PAGE_TEXELS / side)))

    def _cut(self, rules: Sequence[Rule], arts: list[Art], kind: str) -> list[list[Tile]]:
        """Each rule's variants, if it is cut. A piece of a larger picture turns with its layout."""
        turning = (rule for rule in self.config.structures if rule.turn)
        square = {name for rule in turning for name in pieces(self.config, rule, kind)}
        return [
            [] if self.is_crisp or rule.name in square else _still_variants(art)
            for rule, art in zip(rules, arts, strict=True)
        ]


class WorldArt:
    """A world's `TileArt`, which is made again after each reload."""

    def __init__(self, world: World) -> None:
        self._world, self._revision = world, world.revision
        self._art = TileArt(world.config, world.seed)

    @property
    def current(self) -> TileArt:
        """That of the world's config as it is now."""
        world = self._world
        if (revision := world.revision) != self._revision:
            if world.changes_since(self._revision) is None:
                self._art = TileArt(world.config, world.seed)
            self._revision = revision
        return self._art


def _mean_color(tiles: list[Tile]) -> tuple[int, ...]:
    means = [
        np.asarray(tile.picture.pixels().resize((1, 1), Image.Resampling.BOX)) for tile in tiles
    ]
    return tuple(np.mean(means, axis=(0, 1, 2))[:3].round().astype(int).tolist())


def _still_variants(art: Art) -> list[Tile]:
    """Each as many times as its weight asks; none if the art is anything more."""
    if not isinstance(art, tuple) or any(len(tile.frames) > 1 for tile in art):
        return []
    if len({tile.weight for tile in art}) == 1:
        return list(art)
    share = sum(tile.weight for tile in art) / max(_SHARES, len(art))
    return [tile for tile in art for _ in range(max(round(tile.weight / share), 1))]


def _uncut(rule: Rule, cut: list[Tile]) -> Rule:
    return replace(rule, texture=None) if cut else rule


def _usable_art(config: Config, rule: Biome | Floor) -> Art:
    """None if a file has gone bad since the config was checked. The tiler warns of that."""
    try:
        art = art_of(config, rule.texture)
        for tile in art if isinstance(art, tuple) else ():
            tile.picture.pixels()
    except ValueError:
        return None
    return art
