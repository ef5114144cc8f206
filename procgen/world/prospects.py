"""Tell cheaply whether a biome or an object may be in a square, before generating it."""

import numpy as np

from procgen.config.model import ObjectRule
from procgen.terrain.biomes import DESPECKLE_REACH
from procgen.terrain.objects import densities
from procgen.units import Bools, Rect, Tile, square
from procgen.world.tiles import Tiles

SQUARE_SIDE = 128  # tiles
EXACT_RADIUS = 512  # tiles; further off, ground is sampled before it is generated
RIVER_RADIUS = 256  # times the rivers' spacing; they cannot be sampled, only solved in full
GLANCE_STEP = 8  # tiles between the samples that stand for distant ground
BLOCK_SQUARES = 8  # to the side of a block, whose samples are made in one call
BANK_REACH = 8  # tiles from a river's channel within which its bank lies, and then some


class Prospects:
    """Knows every way in which one name can come to be on a tile."""

    def __init__(self, tiles: Tiles, name: str, near: Tile) -> None:
        config = tiles.config
        self._tiles = tiles
        self._terrain = tiles.source.terrain
        self._name = name
        self._rule = next((rule for rule in config.objects if rule.name == name), None)
        self._hosts = self._host_biomes(self._rule)
        hosts = [biome for biome, ok in zip(config.biomes, self._hosts, strict=True) if ok]
        laid = {config.rivers.biome, config.rivers.bank} if config.rivers else set()
        self._natural = any(biome.natural for biome in hosts)
        self._close = Rect.around(*near, EXACT_RADIUS)
        self._riverland = None
        if config.rivers and any(biome.name in laid for biome in hosts):
            self._riverland = Rect.around(*near, RIVER_RADIUS * config.rivers.spacing)
        self._builders = [
            rule.name
            for rule in config.structures
            if any(name in (stamp.biome, stamp.object) for stamp in rule.legend.values())
        ]
        self._blocks: dict[Tile, Bools] = {}

    def worth_reading(self, ground: Rect) -> bool:
        """Whether the name may be in a square. In a far one, a narrow patch can be missed."""
        exact = ground.overlap(self._close)
        return (
            any(self._name in (edit.biome, edit.placed) for _, edit in self._tiles.edits_on(ground))
            or (self._seen_closely(ground) if exact else self._seen_from_afar(ground))
            or self._has_host_river(ground)
            or any(self._terrain.structures(ground, rule) for rule in self._builders)
        )

    def _host_biomes(self, rule: ObjectRule | None) -> Bools:
        """For each biome, whether it is the one sought or the object sought grows on it."""
        config = self._tiles.config
        if rule is None:
            return np.array([biome.name == self._name for biome in config.biomes])
        return (densities(config, rule) > 0) & rule.natural

    def _has_host_river(self, ground: Rect) -> bool:
        if self._riverland is None or not ground.overlap(self._riverland):
            return False
        return bool(self._terrain.rivers(ground.grown(BANK_REACH)))

    def _seen_closely(self, ground: Rect) -> bool:
        if self._tiles.source.hooks.finish is not None:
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
        if self._tiles.source.hooks.finish is not None:
            overview = self._tiles.source.generate(samples, GLANCE_STEP)
            seen |= self._hosts.take(overview.biomes)
            for name, x, y in overview.objects:
                if name == self._name:
                    seen[(y - corner.y) // GLANCE_STEP, (x - corner.x) // GLANCE_STEP] = True
        return np.asarray(seen.reshape(BLOCK_SQUARES, each, BLOCK_SQUARES, each).any(axis=(1, 3)))

    def _suits(self, samples: Rect, step: int) -> Bools:
        """Where the fields alone give a host biome, and meet the object's own conditions."""
        fields = self._terrain.fields.grid(samples, step)
        suits = self._hosts.take(self._terrain.natural_biomes(fields))
        # Close up, despeckling may move a host biome onto a neighbor that meets the conditions.
        if self._rule is not None and step > 1:
            suits &= self._terrain.thresholds.holds(self._rule, fields)
        return suits
