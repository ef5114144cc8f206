"""Read what each biome, floor and cliff of a config looks like."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from functools import cache, partial

import numpy as np

from procgen.art.tiling.borders import Border, Variants
from procgen.art.tiling.masks import FULL, SE, SW, S
from procgen.art.tiling.painting import Palette, Pixels, cut_out, pixels_of, repainted
from procgen.art.tiling.surfaces import Surface, Surfaces
from procgen.config.art import Texture, TransitionSet
from procgen.config.keys import Color
from procgen.config.model import Biome, Config, Floor
from procgen.config.resolve import art_of
from procgen.tilesets import Facing, Terrain

Look = Surface | Mapping[str, Variants] | None
"""A surface, the tiles for each way that something faces, or nothing for the built-in look."""

_LEAST_FACE = 0.12  # of the tile of a south edge, that is neither of its grounds

_log = logging.getLogger(__name__)


class Looks:
    """The art of a config.

    Attributes:
        biomes: Each one's look. Those with the same terrain share a surface.
        floors: The same.
        has_rock: Whether the cliffs have art.
        cliff: Their terrain, read as a blob, if its border is a face.
        between: Terrains that no biome names, but that join some that do.
        sets: Those that the terrains are from.
        backgrounds: The colors of all the ground in the tilesets used.
    """

    def __init__(self, config: Config) -> None:
        self._config, self._surfaces = config, Surfaces()
        self._shared = cache(self._surfaces.of_terrain)
        self.biomes = [self._or_none(biome) for biome in config.biomes]
        self.floors = [self._or_none(floor) for floor in config.floors]
        self.has_rock = False
        self.cliff = self._cliff()
        named = [one for one in dict.fromkeys(map(_surface, self.biomes)) if one]
        self.between = list(self._surfaces.go_betweens(named))
        self.grounds = named + self.between
        used = [one for one in (*named, *map(_surface, self.floors), self.cliff) if one]
        self.sets = list(dict.fromkeys(one.terrain.set for one in used if one.terrain))
        tilesets = dict.fromkeys(one.tiles[0][1].tileset for one in self.sets)
        sets = [each for tileset in tilesets if tileset for each in tileset.sets]
        self.backgrounds = [one.palette for one in named] + list(self._surfaces.grounds_of(sets))

    def _or_none(self, rule: Biome | Floor) -> Look:
        """A file that has gone bad since the config was checked must not end a running game."""
        try:
            return self._look(rule, rule.texture)
        except ValueError as error:
            kind = type(rule).__name__
            _log.warning("%s %r is drawn without its texture: %s", kind, rule.name, error)
            return None

    def _look(self, rule: Biome | Floor, texture: Texture | None) -> Look:
        art, cliffs = art_of(self._config, texture), self._config.cliffs
        wet = isinstance(rule, Biome) and rule.water
        if isinstance(art, Terrain):
            if isinstance(texture, TransitionSet):
                surface = self._surfaces.of_terrain(art, wet, shifted=True)
                surface.name, surface.is_listed = rule.name, True
                return surface
            return (self._shared if isinstance(rule, Biome) else self._surfaces.of_terrain)(
                art, wet
            )
        if isinstance(art, Facing):
            if isinstance(rule, Floor) or (cliffs and rule.name in (cliffs.ramp, cliffs.waterfall)):
                for tiles in art.ways.values():
                    self._surfaces.of_tiles(rule.name, tiles, wet)  # fails now, if it is going to
                return art.ways
            art = next(iter(art.ways.values()))
        if art and isinstance(rule, Biome):
            paint = partial(_on_color, color=rule.color)
            is_sheer = [any(pixels_of(p)[..., 3].min() < 255 for p, _ in t.frames) for t in art]
            art = tuple(repainted(paint, t) if s else t for t, s in zip(art, is_sheer, strict=True))
        return self._surfaces.of_tiles(rule.name, art, wet) if art else None

    def _cliff(self) -> Surface | None:
        """A terrain whose border has no face is rock all through, and is the cliffs' biome's."""
        if not (cliffs := self._config.cliffs):
            return None
        try:
            if not isinstance(art := art_of(self._config, cliffs.texture), Terrain):
                return None
            cliff = self._surfaces.of_terrain(art, False, shifted=False)
        except ValueError as error:
            _log.warning("The cliffs are drawn without their texture: %s", error)
            return None
        self.has_rock = True
        cliff.borders = [one for one in cliff.borders if _has_a_face(one, cliff.palette)]
        if cliff.borders:
            return cliff
        index = [biome.name for biome in self._config.biomes].index(cliffs.biome)
        self.biomes[index] = self.biomes[index] or self._shared(art, False)
        return None


def _has_a_face(border: Border, top: Palette) -> bool:
    south = pixels_of(border.tiles(FULL & ~(SW | S | SE))[0].picture)
    return bool((cut_out(south, border.around, top, hollow=True)[..., 3] > 0).mean() > _LEAST_FACE)


def _surface(look: Look) -> Surface | None:
    return look if isinstance(look, Surface) else None


def _on_color(pixels: Pixels, color: Color) -> Pixels:
    alpha = pixels[..., 3:] / 255
    made = np.full_like(pixels, 255)
    made[..., :3] = (pixels[..., :3] * alpha + np.array(color[:3]) * (1 - alpha)).round()
    return made
