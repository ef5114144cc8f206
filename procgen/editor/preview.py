"""The world of a config, worked out only as far as the editor needs it.

Fields are the slow part, and a threshold does not change them. So they are kept in a `FieldCache`,
which one `Preview` hands on to the next.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from procgen.art.tiling import Tiler
from procgen.config.art_checks import art_uses
from procgen.config.fields import Conditional
from procgen.config.land import TIER
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import Config
from procgen.export.marks import Marks
from procgen.export.textures import TILES_FROM, Textures
from procgen.lru import LruCache
from procgen.terrain import Terrain
from procgen.terrain.hooks import Hooks
from procgen.terrain.thresholds import SAMPLE_SIZE, spread_points
from procgen.units import BiomeIds, Doubles, Floats, Rect
from procgen.world import World
from procgen.world.diagnosis.survey import (
    EVERYWHERE,
    Relief,
    field_range,
    home_ground,
    measure_relief,
    points_on,
)

KEPT_BYTES = 96 * 2**20  # of fields under the map

FieldValues = dict[str, Floats]


class FieldCache:
    """The fields of one seed.

    Attributes:
        terrain: Some terrain with these fields. Its biomes may be out of date.
        ground: The ground that stands for the world: all of it, or a finite island.
        samples: Each field's values at points spread over that.
    """

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.ground = home_ground(terrain)
        if self.ground == EVERYWHERE:  # on the points behind shares, `below: 22%` reads 22.0%
            self.samples = terrain.fields.at(*spread_points(SAMPLE_SIZE, key=0))
        else:
            self.samples = terrain.fields.at(*points_on(self.ground, SAMPLE_SIZE))
        self._grids: LruCache[tuple[Rect, int], FieldValues]
        self._grids = LruCache(KEPT_BYTES, lambda fields: sum(f.nbytes for f in fields.values()))

    def has_grid(self, rect: Rect, step: int) -> bool:
        """Whether `grid` has these at hand."""
        return (rect, step) in self._grids

    def grid(self, rect: Rect, step: int) -> FieldValues:
        """Every field on samples ``step`` tiles apart. The most recently used are kept."""
        return self._grids.fetch((rect, step), lambda: self.terrain.fields.grid(rect, step))

    def range_of(self, field: str) -> tuple[float, float]:
        """The values between which nearly all of a field lies. They are never equal."""
        low, high = field_range(self.terrain, field)
        spare = 0 if high > low else max(abs(low), 1) / 2
        return low - spare, high + spare


class Preview:
    """One config and seed. It takes over the field cache of ``previous`` if it has the same."""

    def __init__(
        self,
        config: Config,
        seed: int | str,
        previous: Preview | None = None,
        hooks: Hooks | None = None,
    ) -> None:
        self.config, self.hooks = config, hooks or Hooks()
        self.seed = seed
        self.field_cache: FieldCache
        self._reliefs: dict[int, Relief] = {}
        self._old_reliefs: dict[int, Relief] = {}
        self._marks: dict[int, Marks] = {}
        self._textures: dict[int, Textures] = {}
        if previous and previous._looks == self._looks:  # they are slow to make, for a drag
            self._marks, self._textures = previous._marks, previous._textures
        self._sources: object = seed, config.salt, config.fields
        if previous and previous._sources == self._sources:
            self.field_cache = previous.field_cache
            self._old_reliefs = previous._old_reliefs | previous._reliefs
        else:
            self.field_cache = FieldCache(self.world.terrain)

    @cached_property
    def world(self) -> World:
        """The real thing, with every stage."""
        return World(self.config, self.seed, **vars(self.hooks.used_by(self.config)))

    @cached_property
    def _looks(self) -> object:
        """All that pictures depend on: the config without its fields and thresholds."""
        config, cliffs = self.config, self.config.cliffs
        rules: list[Conditional] = [*config.biomes, *config.objects, *config.structures]
        plain = [replace(rule, above=None, below=None, when={}) for rule in rules]
        return self.seed, config.tilesets, config.floors, cliffs and replace(cliffs, at=()), plain

    def forget_art(self) -> None:
        """Have the files read again, by this preview and by those that follow it."""
        self._marks.clear()
        self._textures.clear()

    @cached_property
    def has_own_art(self) -> bool:
        """Whether the map shows any file, which may change while the config does not."""
        files = (use for use in art_uses(self.config) if use.value not in BUILT_IN_SPRITES)
        return any(files) or bool(self.config.layout_cells)

    def marks(self, zoom: int) -> Marks:
        """The objects' pictures, at so many pixels to a tile."""
        if zoom not in self._marks:
            self._marks[zoom] = Marks(self.config, zoom)
        return self._marks[zoom]

    def textures(self, step: int, zoom: int) -> Textures | None:
        """The user's own tiles, if there are any that show at this scale."""
        if step > 1 or not self.has_own_art or (zoom < TILES_FROM and not self.config.layout_cells):
            return None
        if zoom not in self._textures:
            tiler = Tiler(self.config, self.seed)  # a new one, as the files may have changed
            self._textures[zoom] = Textures(self.config, tiler, step, zoom, recolor=False)
        return self._textures[zoom]

    @cached_property
    def samples(self) -> FieldValues:
        """Each field's values at the field cache's points."""
        return self._with_tiers(self.field_cache.samples)

    def grid(self, rect: Rect, step: int) -> FieldValues:
        """Every field on samples ``step`` tiles apart."""
        return self._with_tiers(self.field_cache.grid(rect, step))

    def _with_tiers(self, fields: FieldValues) -> FieldValues:
        """The tiers are the one field that a threshold changes, so they are cut afresh."""
        if not self.config.cliffs:
            return fields
        thresholds = self.field_cache.terrain.thresholds
        heights = np.array(
            [thresholds.value("elevation", at) for at in self.config.cliffs.at], "f4"
        )
        return fields | {TIER: heights.searchsorted(fields["elevation"], "right").astype("f4")}

    @cached_property
    def sampled_biomes(self) -> BiomeIds:
        """The biome at each of the field cache's samples."""
        return self.biomes(self.samples)

    @cached_property
    def shares(self) -> Doubles:
        """Each biome's fraction of the world, by the thresholds alone."""
        return np.bincount(self.sampled_biomes, minlength=len(self.config.biomes)) / SAMPLE_SIZE

    def has_stale_patches(self, shown: str) -> bool:
        """Whether patches on the map, or in the field ``shown``, were placed by old biomes."""
        old, read = (
            self.field_cache.terrain,
            (n for b in self.config.biomes for n, _ in b.conditions),
        )
        if not old.fields.patches or old.config.biomes == self.config.biomes:
            return False
        return not self.config.fields_behind([shown, *read]).isdisjoint(old.fields.patches)

    def has_later_stages(self, step: int) -> bool:
        """Whether, with samples this far apart, any stage paints over the biomes or draws lines."""
        stages = self.world.terrain.stages
        count = sum(step <= stage.max_step or bool(stage.drawn_as) for stage in stages)
        return count > 2 or (step == 1 and self.has_own_art)

    def biomes(self, fields: FieldValues) -> BiomeIds:
        """The biomes that the thresholds give to some of the field cache's fields."""
        return self.field_cache.terrain.thresholds.biomes(fields, self.config.biomes)

    def relief(self, step: int, *, roughly: bool = False) -> Relief:
        """The lie of the land; roughly, that of an earlier preview with the same fields."""
        if step in self._reliefs:
            return self._reliefs[step]
        if roughly and step in self._old_reliefs:
            return self._old_reliefs[step]
        return self._reliefs.setdefault(step, measure_relief(self.world, step))
