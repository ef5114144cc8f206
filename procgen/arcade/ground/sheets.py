"""Keeps the sheets of a world, and makes them in short steps."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import numpy as np

from procgen.arcade.ground.grid import SHEET_SAMPLES, Square
from procgen.arcade.ground.hills import Hills
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.samples import sampled
from procgen.arcade.ground.shaping import apron, shape_sheet
from procgen.arcade.ground.sheet import Sheet
from procgen.lru import LruCache
from procgen.terrain.ground import RIVER_STEP
from procgen.terrain.jobs import Steps, finish
from procgen.units import WORLD, square
from procgen.world import World

MOST_SHEETS = 96  # 130 kB each


class Sheets:
    """A bounded cache of sheets."""

    def __init__(self, world: World, palette: Palette) -> None:
        self._world, self._palette, self._hills = world, palette, Hills(world)
        self._smooth = world.config.look.style == "smooth"
        self._sheets = LruCache[Square, Sheet](MOST_SHEETS)
        self._jobs: dict[Square, Steps[Sheet]] = {}  # the one that is half made, if any

    def __contains__(self, place: object) -> bool:
        return isinstance(place, Square) and place in self._sheets

    def __iter__(self) -> Iterator[Square]:
        """The places of the sheets, a half-made one included."""
        return chain(dict(self._sheets.items()), self._jobs)

    def __getitem__(self, place: Square) -> Sheet:
        """The sheet, made now if need be."""
        if sheet := self._sheets.get(place):
            return sheet
        return finish(self._jobs.pop(place) if place in self._jobs else self._make(place))

    def advance(self, place: Square) -> None:
        """Take one short step toward having the sheet. Work on any other is given up."""
        steps = self._jobs.get(place) or self._make_gradually(place)
        self._jobs = {}  # a step that raises leaves a spent generator behind
        next(steps, None)
        if place not in self._sheets:
            self._jobs = {place: steps}

    def forget(self, places: list[Square]) -> None:
        """Drop sheets whose tiles have changed."""
        for place in places:
            self._jobs.pop(place, None)
            self._sheets.pop(place)

    def needs_rivers(self, place: Square) -> bool:
        """Whether making a sheet may mean solving a region of rivers, which is slow."""
        return self._world.config.rivers is not None and place.step <= RIVER_STEP

    def _make_gradually(self, place: Square) -> Steps[Sheet]:
        """`_make`, once the world has done its part in short steps, so that reading is quick."""
        tiles = place.tiles.grown(apron(place) * place.step)
        if place.step == 1:
            for x, y in tiles.in_units_of(SHEET_SAMPLES).points():
                yield from self._world.prepare(square(x, y, SHEET_SAMPLES))
        elif self.needs_rivers(place) and (inside := tiles.overlap(WORLD)):
            yield from self._world.terrain.prepare(inside, place.step)
        return (yield from self._make(place))

    def _make(self, place: Square) -> Steps[Sheet]:
        samples = square(place.column, place.row, place.samples).grown(apron(place))
        biomes, elevation, flow = sampled(self._world, samples, place.step)
        # Another thread may just have reloaded with more biomes. The next frame starts over.
        biomes = np.minimum(biomes, len(self._palette.biomes) - 1)
        yield
        heights = self._hills.heights(elevation, place.step)
        steps = shape_sheet(place, self._palette, self._smooth, biomes, heights, flow)
        sheet = self._sheets[place] = yield from steps
        return sheet
