"""Works out what the shaders need to know about each tile, a sheet of tiles at a time."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.arcade.ground.grid import Square
from procgen.arcade.ground.hills import Hills
from procgen.arcade.ground.palette import ID, TRANSITION, WALL, WATER, Palette
from procgen.units import WORLD_LIMIT, BiomeIds, Bools, Floats, Rect, square
from procgen.world import World
from procgen.world.shoreline import APRON, BORDER_APRON, blurred, border_distances, shore_levels

MARGIN = 2  # samples around a page that its baking reads
FASTEST_FLOW = 4.0  # tiles a second that a byte can hold
MOST_SHEETS = 128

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
        current: The flow's x and y about 128, the water tiles, and the tiles that
            are land or in a current.
    """

    ground: NDArray[np.uint32]
    tint: Bytes
    foam: Bytes
    current: Bytes

    @property
    def is_uniform(self) -> bool:
        """Whether it is all one biome, with no wall."""
        tags = self.ground[..., 3]
        return bool((tags == tags[0, 0]).all() and tags[0, 0] <= ID | WATER)

    def part(self, page: Square) -> Sheet:
        """What one of the pages on this sheet is baked from."""
        size, per_side = page.samples, 1 << (page.sheet.level - page.level)
        x, y = page.column % per_side * size, page.row % per_side * size
        inside = slice(y, y + size + 2 * MARGIN), slice(x, x + size + 2 * MARGIN)
        return Sheet._make(np.ascontiguousarray(layer[inside]) for layer in self)


class Sheets:
    """A bounded cache of sheets, which can be made in short steps."""

    def __init__(self, world: World, palette: Palette) -> None:
        self._world, self._palette, self._hills = world, palette, Hills(world)
        self._smooth = world.config.look.style == "smooth"
        self._sheets: OrderedDict[Square, Sheet] = OrderedDict()
        self._job: tuple[Square, Iterator[None]] | None = None

    def __contains__(self, place: Square) -> bool:
        return place in self._sheets

    def __iter__(self) -> Iterator[Square]:
        return iter(self._sheets)

    def __getitem__(self, place: Square) -> Sheet:
        """The sheet, made now if need be."""
        while place not in self._sheets:
            self.advance(place)
        self._sheets.move_to_end(place)
        return self._sheets[place]

    def advance(self, place: Square) -> None:
        """Take one short step toward having the sheet. Work on any other is given up."""
        place, steps = (
            self._job if self._job and self._job[0] == place else (place, self._make(place))
        )
        self._job = None  # a step that raises leaves a spent generator behind
        next(steps, None)
        if place not in self._sheets:
            self._job = place, steps

    def forget(self, places: list[Square]) -> None:
        """Drop sheets whose tiles have changed, and any that is half made."""
        self._job = None
        for place in places:
            del self._sheets[place]

    def _make(self, place: Square) -> Iterator[None]:
        samples = square(place.column, place.row, place.samples).grown(apron(place))
        if place.step == 1:
            yield from self._world.prepare(samples)
        biomes, elevation, flow = _sampled(self._world, samples, place.step)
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
        level = far = np.where(water, np.float32(1), np.float32(-1))
        if not place.is_overview:
            far = blurred(far, _OPEN_WATER_BLUR)
        if not place.is_overview and self._smooth:
            walls = (self._palette.tags.take(biomes) & WALL) > 0
            level = shore_levels(*(_middle(mask, size + 2 * APRON) for mask in (water, walls)))
        return np.stack([_middle(level, size), _middle(far, size)], axis=2)

    def _borders(self, biomes: BiomeIds, size: int, shaped: bool) -> Generator[None, None, Bytes]:
        """Land and water each get their own borders, which run on under the other."""
        borders = np.zeros((size, size, 4), np.uint8)
        plain_water = self._palette.water & ((self._palette.tags & TRANSITION) == 0)
        for channel, members in ((0, self._palette.blends), (2, plain_water)) if shaped else ():
            labels, reached = _spread(biomes, members.take(biomes), _SPREAD)
            borders[..., channel] = _middle(labels, size)
            if reached.any():
                yield
                distances = border_distances(labels) * _middle(reached, size) * DISTANCE_UNIT
                borders[..., channel + 1] = np.minimum(distances + 0.5, 255)
        return borders

    def _surface(self, biomes: BiomeIds, flow: Floats, size: int, blur: bool) -> list[Bytes]:
        """The tint, foam and current, each carried on under the bank."""
        water = self._palette.water.take(biomes)
        layers = np.zeros((12, size, size), np.float32)
        layers[8:10] = 128
        if _middle(water, size + 2).any():
            passes, spread = (_TINT_BLUR, 0) if blur else (0, 1)
            outer = size + 2 * (passes + spread)
            labels, reached = _spread(_middle(biomes, outer), _middle(water, outer), spread)
            looks = np.hstack([self._palette.tints, self._palette.foams]).T.take(labels, axis=1)
            flow = _middle(np.moveaxis(flow, 2, 0), len(labels)) * (127 / FASTEST_FLOW)
            sums = blurred(np.concatenate([looks, flow, reached[None]]) * reached, passes)
            layers[:10] += sums[:10] / np.maximum(sums[10], 1e-6)
            layers[10] = _middle(water, size)
            layers[11] = ~_middle(water, size) | (abs(layers[8:10] - 128) > 1).any(axis=0)
        packed = np.clip(layers + 0.5, 0, 255).astype(np.uint8)
        return [np.moveaxis(layer, 0, 2) for layer in np.split(packed, 3)]


def apron(place: Square) -> int:
    """How many samples around a square its picture depends on."""
    return MARGIN + (1 if place.is_overview else max(_SPREAD + BORDER_APRON, APRON))


def _sampled(world: World, samples: Rect, step: int) -> tuple[BiomeIds, Floats, Floats]:
    """Biomes, elevation and flow. Past the end of the world, its last samples go on."""
    last = WORLD_LIMIT // step
    x = np.arange(samples.x, samples.right).clip(-last, last)
    y = np.arange(samples.y, samples.top).clip(-last, last)
    inside = Rect.covering(x[0], y[0], x[-1], y[-1])
    area = world.area(inside.x * step, inside.y * step, inside.width, inside.height, step)
    index = ... if inside == samples else np.ix_(y - inside.y, x - inside.x)
    return area.biomes[index], area.fields["elevation"][index], area.flow[index]


def _spread(biomes: BiomeIds, members: Bools, tiles: int) -> tuple[BiomeIds, Bools]:
    """Let the members' biomes grow over their other neighbors; ``tiles`` less each side."""
    for _ in range(2 * tiles):  # along x, then along y
        before, own, after = np.s_[:, :-2], np.s_[:, 1:-1], np.s_[:, 2:]
        nearest = np.where(members[before], biomes[before], biomes[after])
        taken = ~members[own] & (members[before] | members[after])
        biomes, members = np.where(taken, nearest, biomes[own]).T, (members[own] | taken).T
    return biomes, members


def _middle(array: np.ndarray, size: int) -> np.ndarray:
    """The square of side ``size`` in the middle of the last two axes."""
    margin = (array.shape[-1] - size) // 2
    return array[..., margin : margin + size, margin : margin + size]
