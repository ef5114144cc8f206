"""What waterfalls do to the surface: they churn their pools, and take ripples down."""

from __future__ import annotations

import random

import numpy as np

from procgen.units import BLOCK_TILES, CELLS_PER_TILE, WORLD, Rect
from procgen.water.bed import PATCH_TILES
from procgen.water.rain import middle_of
from procgen.water.sources import RippleSources
from procgen.water.terraces import Plunge
from procgen.world import World

EVERY = 4  # steps; a ripple's period is ten times as long
VIEW_MARGIN = 4  # tiles around a view in which a pool is churned
CHURN_RATE = 0.3  # drops at each turn, on each tile of a waterfall's foot
MOST_DROPS = 48  # at each turn
STRENGTHS = (0.25, 0.6)  # standard drops
RADIUS = 0.7  # tiles
REACH = (0.2, 0.8)  # tiles into the pool
HANDED_DOWN = 1.0  # of the rise at a lip
FAINTEST = 1e-3  # standard drops; less is not handed down


class Waterfalls:
    """Only those in view churn, so the rest cost nothing until a ripple reaches one.

    Attributes:
        in_view: The feet of those that are in or near a view.
    """

    def __init__(self, world: World, sources: RippleSources, seed: int) -> None:
        self.in_view: list[Plunge] = []
        self._world = world
        self._sources = sources
        self._random = random.Random(seed)
        self._near: list[Plunge] = []
        self._found_for: object = None

    def step(self, steps: int) -> None:
        """Take the step of this number."""
        if not self._world.config.cliffs:
            self.in_view = []
        elif steps % EVERY == 0:
            self._look()
            self._churn()
            self._hand_down()

    def _look(self) -> None:
        grown = (middle_of(view).grown(VIEW_MARGIN) for view in self._sources.surface.views)
        views = [view for each in grown if (view := each.overlap(WORLD))]
        grids = [view.in_units_of(PATCH_TILES) for view in views]
        if self._found_for != (state := (grids, self._world.revision)):
            self._near, self._found_for = self._find(grids), state
        self.in_view = [at for at in self._near if any(v.contains(at.x, at.y) for v in views)]

    def _find(self, grids: list[Rect]) -> list[Plunge]:
        """Read the bed only where the chunks, which are at hand for drawing, show a waterfall."""
        world, places = self._world, set[tuple[int, int]]()
        name = world.config.cliffs and world.config.cliffs.waterfall
        for number in (n for n, biome in enumerate(world.biomes) if biome.name == name):
            for grid in grids:
                for chunk in world.chunks_under(
                    grid.scaled(PATCH_TILES).overlap(WORLD) or grid
                ).values():
                    tiles = np.argwhere(chunk.biomes == number)[:, ::-1] + (chunk.x, chunk.y)
                    places.update(
                        (x, y) for x, y in (tiles // PATCH_TILES).tolist() if grid.contains(x, y)
                    )
        bed = self._sources.surface.bed
        found = (bed.patch_at(x * PATCH_TILES, y * PATCH_TILES).terraces for x, y in sorted(places))
        return [plunge for terraces in found if terraces for plunge in terraces.plunges]

    def _churn(self) -> None:
        dice = self._random
        count = (
            int(min(CHURN_RATE * len(self.in_view) + dice.random(), MOST_DROPS))
            if self.in_view
            else 0
        )
        for x, y, east, north in dice.choices(self.in_view, k=count):
            out, along = dice.uniform(*REACH), dice.uniform(-0.5, 0.5)
            place = x + east * out + north * along, y + north * out + east * along
            self._sources.queue_drop(place, -dice.uniform(*STRENGTHS), RADIUS, under_floors=True)

    def _hand_down(self) -> None:
        """Raise the water below each fall by as much as that above it is rising."""
        surface = self._sources.surface
        per_patch = PATCH_TILES // BLOCK_TILES
        for x, y in sorted({(x // per_patch, y // per_patch) for x, y in surface.pool.slots}):
            terraces = surface.bed.patch_at(x * PATCH_TILES, y * PATCH_TILES).terraces
            for above, below in terraces.lips if terraces else ():
                cell = int(above[0] * CELLS_PER_TILE), int(above[1] * CELLS_PER_TILE)
                if abs(rise := surface.rise_at(cell) * EVERY * HANDED_DOWN) > FAINTEST:
                    self._sources.queue_drop(below, rise, RADIUS, under_floors=True)
