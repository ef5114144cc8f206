"""Tell cheaply whether a biome, a floor or an object may be in a square, before generating it."""

import math

import numpy as np

from procgen.config.model import ObjectRule
from procgen.terrain.plans import finish
from procgen.terrain.stages.biomes import DESPECKLE_REACH
from procgen.terrain.stages.objects import densities
from procgen.units import Bools, Rect, Tile, square
from procgen.world.storage.tiles import Tiles

SQUARE_SIDE = 128  # tiles
EXACT_RADIUS = 512  # tiles; further off, ground is sampled before it is generated
GLANCE_STEP = 8  # tiles between the samples that stand for distant ground
BLOCK_SQUARES = 8  # to the side of a block, whose samples are made in one call
FEATURE_SPREAD = 8  # tiles from a feature within which it lays anything, as a river does its bank


class SearchFilter:
    """Knows every way in which one name can come to be on a tile."""

    def __init__(self, tiles: Tiles, name: str, near: Tile) -> None:
        config = tiles.config
        self._tiles = tiles
        self._terrain = tiles.terrain
        self._name = name
        self._rule = next((rule for rule in config.objects if rule.name == name), None)
        self._hosts = self._host_biomes(self._rule)
        hosts = [biome for biome, ok in zip(config.biomes, self._hosts, strict=True) if ok]
        self._natural = any(biome.natural for biome in hosts)
        self._close = Rect.around(*near, EXACT_RADIUS)
        self._near, wanted = near, {name, *(biome.name for biome in hosts)}
        self._rules = [rule for rule in self._terrain.rules if rule.lays & wanted]
        self._blocks: dict[Tile, Bools] = {}

    def worth_reading(self, ground: Rect) -> bool:
        """Whether the name may be in a square. In a far one, a narrow patch can be missed."""
        exact = ground.overlap(self._close)
        return (
            any(
                self._name in (edit.biome, edit.floor, edit.placed)
                for _, edit in self._tiles.edits_on(ground)
            )
            or (self._seen_closely(ground) if exact else self._seen_from_afar(ground))
            or self._has_feature(ground.grown(FEATURE_SPREAD))
        )

    def _host_biomes(self, rule: ObjectRule | None) -> Bools:
        """For each biome, whether it is the one sought or the object sought grows on it."""
        config = self._tiles.config
        if rule is None:
            return np.array([biome.name == self._name for biome in config.biomes])
        return (densities(config, rule) > 0) & rule.natural

    def _has_feature(self, ground: Rect) -> bool:
        """Whether anything is planned there that may lay the name, or a biome that it grows on."""
        terrain, distance = self._terrain, math.dist(ground.middle, self._near) - SQUARE_SIDE / 2
        rules = (rule for rule in self._rules if distance <= rule.search_radius)
        if any(finish(terrain.features_of(rule, ground)) for rule in rules):
            return True
        return bool(terrain.features(ground, stages=terrain.hooks.stages))

    def _seen_closely(self, ground: Rect) -> bool:
        if self._terrain.has_unlisted_stages:
            return True
        return self._natural and bool(self._suits(ground.grown(DESPECKLE_REACH), 1).any())

    def _seen_from_afar(self, ground: Rect) -> bool:
        block_x, column = divmod(ground.x // SQUARE_SIDE, BLOCK_SQUARES)
        block_y, row = divmod(ground.y // SQUARE_SIDE, BLOCK_SQUARES)
        if (block_x, block_y) not in self._blocks:
            self._blocks[block_x, block_y] = self._glance(block_x, block_y)
        return bool(self._blocks[block_x, block_y][row, column])

    def _glance(self, block_x: int, block_y: int) -> Bools:
        """For each square of a block, whether any of its samples is promising."""
        each = SQUARE_SIDE // GLANCE_STEP
        corner = square(block_x, block_y, BLOCK_SQUARES * SQUARE_SIDE)
        samples = Rect(corner.x, corner.y, BLOCK_SQUARES * each, BLOCK_SQUARES * each)
        seen = np.zeros((samples.height, samples.width), np.bool_)
        if self._natural:
            seen |= self._suits(samples, GLANCE_STEP)
        if self._terrain.has_unlisted_stages:
            overview = self._terrain.generate(samples, GLANCE_STEP)
            seen |= self._hosts.take(overview.biomes)
            seen |= np.array([False, *(n == self._name for n in self._tiles.floor_named)])[
                overview.floors
            ]
            for name, x, y in overview.objects:
                if name == self._name:
                    seen[(y - corner.y) // GLANCE_STEP, (x - corner.x) // GLANCE_STEP] = True
        return np.asarray(seen.reshape(BLOCK_SQUARES, each, BLOCK_SQUARES, each).any(axis=(1, 3)))

    def _suits(self, samples: Rect, step: int) -> Bools:
        """Where the fields alone give a host biome, and meet the object's own conditions."""
        fields = self._terrain.fields.grid(samples, step)
        suits = self._hosts.take(self._terrain.thresholds.biomes(fields))
        # Close up, despeckling may move a host biome onto a neighbor that meets the conditions.
        if self._rule is not None and step > 1:
            suits &= self._terrain.thresholds.holds(self._rule, fields)
        return suits
