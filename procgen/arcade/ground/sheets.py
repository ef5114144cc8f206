"""Works out what the shaders need to know about each tile, a sheet of tiles at a time."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.arcade.ground.grid import SHEET_SAMPLES, Square
from procgen.arcade.ground.hills import Hills
from procgen.arcade.ground.palette import ID, TRANSITION, WALL, WATER, Palette
from procgen.arcade.ground.samples import sampled
from procgen.terrain.ground import RIVER_STEP
from procgen.terrain.jobs import Steps, finish
from procgen.units import WORLD, BiomeIds, Bools, Floats, square
from procgen.world import World
from procgen.world.borders import BORDER_APRON, border_distances
from procgen.world.shoreline import APRON, shore_levels

MARGIN = 2  # samples around a page that its baking reads
FASTEST_FLOW = 4.0  # tiles a second that a byte can hold
STILL = 128  # the byte for no flow
MOST_SHEETS = 96  # 130 kB each

_SPREAD = 2  # tiles by which a biome is carried on under its neighbors
_OPEN_WATER_BLUR = 5  # passes; they set how far from the shore its distance is still felt
_TINT_BLUR = 2  # passes
LEVEL_UNIT = 8192  # in a signed half word
DISTANCE_UNIT = 128  # in a byte

Bytes = NDArray[np.uint8]


class Sheet(NamedTuple):
    """Four channels for each sample of a square, and of ``MARGIN`` more on every side.

    Attributes:
        ground: Four words: the height as a float; the shore's level and the water tiles blurred
            widely, as signed halves; the nearest land's biome and border distance, and the same
            for water, as bytes; and the tile's tag. One fetch is much cheaper than two.
        tint: The water's color, and how fully it hides the bed.
        foam: The foam's color, and the strength of the caustics.
        current: The flow's x and y about ``STILL``, and 1 on water tiles. The last is spare.
    """

    ground: NDArray[np.uint32]
    tint: Bytes
    foam: Bytes
    current: Bytes

    @property
    def levels(self) -> NDArray[np.int16]:
        """The shore's level at each tile, in ``LEVEL_UNIT``."""
        return self.ground.view(np.int16)[..., 2]

    @property
    def is_uniform(self) -> bool:
        """Whether it is all one biome, with no wall."""
        tags = self.ground[..., 3]
        return bool((tags == tags[0, 0]).all() and tags[0, 0] <= ID | WATER)

    def part(self, page: Square) -> Sheet:
        """What one of the pages on this sheet is baked from."""
        size, (x, y) = page.samples, page.corner_in_sheet
        inside = slice(y, y + size + 2 * MARGIN), slice(x, x + size + 2 * MARGIN)
        return Sheet._make(np.ascontiguousarray(layer[inside]) for layer in self)


class Sheets:
    """A bounded cache of sheets, which can be made in short steps."""

    def __init__(self, world: World, palette: Palette) -> None:
        self._world, self._palette, self._hills = world, palette, Hills(world)
        self._smooth = world.config.look.style == "smooth"
        self._sheets: OrderedDict[Square, Sheet] = OrderedDict()
        self._jobs: dict[Square, Iterator[None]] = {}  # the one that is half made, if any

    def __contains__(self, place: object) -> bool:
        return place in self._sheets

    def __iter__(self) -> Iterator[Square]:
        """The places of the sheets, a half-made one included."""
        return chain(self._sheets, self._jobs)

    def __getitem__(self, place: Square) -> Sheet:
        """The sheet, made now if need be."""
        if place not in self._sheets:
            self._jobs.pop(place, None)
            finish(self._make(place))
        self._sheets.move_to_end(place)
        return self._sheets[place]

    def advance(self, place: Square) -> None:
        """Take one short step toward having the sheet. Work on any other is given up."""
        steps = self._jobs.get(place) or chain(self._ready(place), self._make(place))
        self._jobs = {}  # a step that raises leaves a spent generator behind
        next(steps, None)
        if place not in self._sheets:
            self._jobs = {place: steps}

    def forget(self, places: list[Square]) -> None:
        """Drop sheets whose tiles have changed."""
        for place in places:
            self._jobs.pop(place, None)
            self._sheets.pop(place, None)

    def needs_rivers(self, place: Square) -> bool:
        """Whether making a sheet may mean solving a region of rivers, which is slow."""
        return self._world.config.rivers is not None and place.step <= RIVER_STEP

    def _ready(self, place: Square) -> Iterator[None]:
        """Have the world do its part in short steps, so that reading from it is quick."""
        tiles = place.tiles.grown(apron(place) * place.step)
        if place.step == 1:
            for x, y in tiles.in_units_of(SHEET_SAMPLES).points():
                yield from self._world.prepare(square(x, y, SHEET_SAMPLES))
        elif self.needs_rivers(place) and (inside := tiles.overlap(WORLD)):
            yield from self._world.terrain.prepare(inside, place.step)

    def _make(self, place: Square) -> Steps[None]:
        samples = square(place.column, place.row, place.samples).grown(apron(place))
        biomes, elevation, flow = sampled(self._world, samples, place.step)
        # Another thread may just have reloaded with more biomes. The next frame starts over.
        biomes = np.minimum(biomes, len(self._palette.biomes) - 1)
        yield
        size = place.samples + 2 * MARGIN
        shaped = self._smooth and not place.is_overview
        ground = np.empty((size, size, 4), np.uint32)
        ground.view(np.float32)[..., 0] = self._hills.heights(_middle(elevation, size), place.step)
        ground.view(np.int16)[..., 2:4] = self._shore(biomes, size, place) * LEVEL_UNIT
        ground.view(np.uint8)[..., 8:12] = yield from self._borders(biomes, size, shaped)
        ground[..., 3] = self._palette.tags.take(_middle(biomes, size))
        yield
        self._sheets[place] = Sheet(ground, *self._surface(biomes, flow, size, shaped))
        if len(self._sheets) > MOST_SHEETS:
            self._sheets.popitem(last=False)

    def _shore(self, biomes: BiomeIds, size: int, place: Square) -> Floats:
        """The shore's levels, and a wide blur that tells how far out the open water is."""
        water = self._palette.water.take(biomes)
        if water.all() or not water.any():
            return np.full((size, size, 2), 1 if water[0, 0] else -1, np.float32)
        level = far = water * np.float32(2) - 1
        if not place.is_overview:
            far = kernels.load("blur").blurred(far[None], _OPEN_WATER_BLUR)[0]
        if not place.is_overview and self._smooth:
            walls = (self._palette.tags.take(biomes) & WALL) > 0
            level = shore_levels(*(_middle(mask, size + 2 * APRON) for mask in (water, walls)))
        return np.stack([_middle(level, size), _middle(far, size)], axis=2)

    def _borders(self, biomes: BiomeIds, size: int, shaped: bool) -> Steps[Bytes]:
        """Land and water each get their own borders, which run on under the other."""
        borders = np.zeros((size, size, 4), np.uint8)
        plain_water = self._palette.water & ((self._palette.tags & TRANSITION) == 0)
        present = np.bincount(biomes.ravel(), minlength=len(plain_water)) > 0
        for channel, members in ((0, self._palette.blends), (2, plain_water)) if shaped else ():
            rivals = np.flatnonzero(members & present)
            if len(rivals) == 0 or present.sum() == 1:
                borders[..., channel] = _middle(biomes, size)
                borders[..., channel + 1] = DISTANCE_UNIT * len(rivals)
                continue
            labels, reached = _spread(biomes, members.take(biomes), _SPREAD)
            distances = _middle(reached, size).astype(np.float32)
            if len(rivals) > 1:
                yield
                distances *= border_distances(np.where(reached, labels, ID))
            borders[..., channel] = _middle(labels, size)
            borders[..., channel + 1] = np.minimum(distances * DISTANCE_UNIT + 0.5, 255)
        return borders

    def _surface(self, biomes: BiomeIds, flow: Floats, size: int, blur: bool) -> list[Bytes]:
        """The tint, foam and current, each carried on under the bank."""
        water = self._palette.water.take(biomes)
        passes, spread = (_TINT_BLUR, 0) if blur else (0, 1)
        biomes, near = (_middle(tiles, size + 2 * (passes + spread)) for tiles in (biomes, water))
        labels, reached = _spread(biomes, near, spread)
        waters = labels[reached]
        looks = np.empty((size, size, 8), np.uint8)
        if len(waters) and (waters != waters[0]).any():
            looks[:] = kernels.load("blur").mean_bytes(
                self._palette.looks.T.take(labels, axis=1), reached, passes, 0
            )
        else:
            looks[:] = self._palette.looks[waters[0] if len(waters) else 0] + 0.5
        current = np.full((size, size, 4), STILL, np.uint8)
        flow = _middle(flow.transpose(2, 0, 1), len(labels))
        if flow.any():
            speeds = (flow * (127 / FASTEST_FLOW)).clip(-127, 127)
            current[..., :2] = kernels.load("blur").mean_bytes(speeds, reached, passes, STILL)
        current[..., 2] = _middle(water, size)
        return [looks[..., :4], looks[..., 4:], current]


def apron(place: Square) -> int:
    """How many samples around a square its picture depends on."""
    return MARGIN + (1 if place.is_overview else max(_SPREAD + BORDER_APRON, APRON))


def _spread(biomes: BiomeIds, members: Bools, tiles: int) -> tuple[BiomeIds, Bools]:
    """Let the members' biomes grow over their other neighbors; ``tiles`` less each side."""
    if tiles == 0 or members.all() or not members.any():
        size = len(biomes) - 2 * tiles
        return _middle(biomes, size), _middle(members, size)
    grown: tuple[BiomeIds, Bools] = kernels.load("blur").spread(biomes, members, tiles)
    return grown


def _middle(array: np.ndarray, size: int) -> np.ndarray:
    """The square of side ``size`` in the middle of the last two axes."""
    margin = (array.shape[-1] - size) // 2
    return array[..., margin : margin + size, margin : margin + size]
