"""What the shaders need to know about each tile: the shore, the borders, and the water's look."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.arcade.ground.cliff_data import Words, make_cliff_data
from procgen.arcade.ground.grid import MARGIN, Square, middle
from procgen.arcade.ground.palette import CLIFF, ID, TILED, WALL, WATER, WHOLE, Palette, Tags
from procgen.terrain.plans import Steps
from procgen.units import BiomeIds, Bools, Floats
from procgen.world.shoreline import APRON, BORDER_APRON, border_distances, shore_levels

SHORE_UNIT = 8192  # in a signed half word
DISTANCE_UNIT = 128  # in a byte
FASTEST_FLOW = 4.0  # tiles a second that a byte can hold
STILL = 128  # the byte for no flow

Bytes = NDArray[np.uint8]

_SPREAD = 2  # tiles by which a biome is carried on under its neighbors
_OPEN_WATER_BLUR = 5  # passes; they set how far from the shore its distance is still felt
_TINT_BLUR = 3  # passes
_FLOW_BLUR = 2


class TileShaderData(NamedTuple):
    """Four components for each sample of a square, and of ``MARGIN`` more on every side.

    Attributes:
        ground: Four words: the height as a float; the shore's value and the water tiles blurred
            widely, as signed halves; the nearest land's biome and border distance, and the same
            for water, as bytes; and the tile's tag and its terrace's altitude, as halves.
            One fetch is much cheaper than two.
        tint: The water's color, and how fully it hides the bed.
        foam: The foam's color, and the strength of the caustics.
        current: The flow's x and y about ``STILL``, and 1 on water tiles. The last is spare.
        cliffs: See `make_cliff_data`.
    """

    ground: NDArray[np.uint32]
    tint: Bytes
    foam: Bytes
    current: Bytes
    cliffs: Words | None = None

    @property
    def shore(self) -> NDArray[np.int16]:
        """The shoreline rule's value at each tile, positive in water, in ``SHORE_UNIT``."""
        return self.ground.view(np.int16)[..., 2]

    @property
    def tags(self) -> Tags:
        """Each tile's tag: see `Palette`."""
        return self.ground.view(np.uint16)[..., 6]

    @property
    def is_uniform(self) -> bool:
        """Whether it is all one biome, with no wall."""
        tags = self.tags
        return bool((tags == tags[0, 0]).all() and tags[0, 0] <= ID | WATER)

    def part(self, page: Square) -> TileShaderData:
        """The samples that one of the pages on this square depends on."""
        inside = slices_of(page)
        parts = (None if layer is None else np.ascontiguousarray(layer[inside]) for layer in self)
        return TileShaderData._make(parts)


def slices_of(page: Square) -> tuple[slice, slice]:
    """The samples that a page depends on, in the data of its square."""
    size, (x, y) = page.samples, page.corner_in_data
    return slice(y, y + size + 2 * MARGIN), slice(x, x + size + 2 * MARGIN)


def apron(place: Square) -> int:
    """How many samples around a square its picture depends on."""
    return MARGIN + (1 if place.is_overview else max(_SPREAD + BORDER_APRON, APRON))


def make_tile_data(
    place: Square,
    palette: Palette,
    smooth: bool,
    biomes: BiomeIds,
    heights: Floats,
    flow: Floats,
    tiers: BiomeIds | None,
) -> Steps[TileShaderData]:
    """The data of a square, from arrays that cover it and its `apron`."""
    size, shaped = place.samples + 2 * MARGIN, smooth and not place.is_overview
    tags = palette.tags.take(biomes)
    cliffs = None if tiers is None else make_cliff_data(place, tiers, biomes, tags, palette)
    if cliffs is not None:
        biomes = palette.beneath_falls.take(biomes)
        yield
    water = tags & WATER != 0
    blends = tags & (WATER | WALL | WHOLE | TILED | CLIFF) == 0  # land with a smooth border
    plain_water = tags & (WATER | TILED) == WATER

    ground = np.zeros((size, size, 4), np.uint32)
    ground.view(np.float32)[..., 0] = middle(heights, size)
    for half, values in enumerate(_shore(tags, water, size, place, smooth), 2):
        ground.view(np.int16)[..., half] = middle(values, size) * np.float32(SHORE_UNIT)
    # Land and water each get their own borders, which run on under the other.
    for half, members in enumerate((blends, plain_water) if shaped else (), 4):
        ground.view(np.uint16)[..., half] = yield from _borders(biomes, members, size)
    ground[..., 3] = middle(tags, size)
    if tiers is not None:
        ground.view(np.uint16)[..., 7] = middle(tiers, size) * np.uint16(65535 // palette.terraces)
    yield
    tint, foam, current = _surface(palette, biomes, water, flow, size, shaped)
    return TileShaderData(ground, tint, foam, current, cliffs)


def _shore(tags: Tags, water: Bools, size: int, place: Square, smooth: bool) -> list[Floats]:
    """The shoreline rule's values, and a wide blur that tells how far out the open water is."""
    shore = far = water * np.float32(2) - np.float32(1)
    if not place.is_overview and water.any() and not water.all():
        far = kernels.load("blur").blurred(far[None], _OPEN_WATER_BLUR)[0]
        if smooth:
            masks = water, tags & WALL != 0
            shore = shore_levels(*(middle(mask, size + 2 * APRON) for mask in masks))
    return [shore, far]


def _borders(biomes: BiomeIds, members: Bools, size: int) -> Steps[NDArray[np.uint16]]:
    """The nearest member's biome in the low byte, and its distance from a border in the high."""
    labels, reached = _spread(biomes, members, _SPREAD)
    distances = middle(reached, size) * np.float32(DISTANCE_UNIT)
    if _sole(biomes, members) is None:
        yield
        distances *= border_distances(labels | ~reached * np.uint8(ID))
    high = np.minimum(distances + np.float32(0.5), np.float32(255)).astype(np.uint16)
    borders: NDArray[np.uint16] = high << 8 | middle(labels, size)
    return borders


def _surface(
    palette: Palette, biomes: BiomeIds, water: Bools, flow: Floats, size: int, blur: bool
) -> list[Bytes]:
    """The tint, foam and current, each carried on under the bank."""
    passes, spread = (_TINT_BLUR, 0) if blur else (0, 1)
    biomes, near = (middle(tiles, size + 2 * (passes + spread)) for tiles in (biomes, water))
    labels, reached = _spread(biomes, near, spread)
    mean_bytes = kernels.load("blur").mean_bytes
    if (biome := _sole(labels, reached)) is None:
        looks = palette.looks.T.take(labels, axis=1)
        tint, foam = (mean_bytes(layers, reached, passes, 0) for layers in (looks[:4], looks[4:]))
    else:
        tint, foam = (_filled(size, part + 0.5) for part in palette.looks[biome].reshape(2, 4))
    current = _filled(size, np.array([STILL, STILL, 0, 0]))
    passes = min(passes, _FLOW_BLUR)
    flow, reached = (middle(one, size + 2 * passes) for one in (flow.transpose(2, 0, 1), reached))
    if flow.any():
        speeds = np.multiply(flow, np.float32(127 / FASTEST_FLOW), order="C").clip(-127, 127)
        means = mean_bytes(speeds, np.ascontiguousarray(reached), passes, STILL)
        current[..., 0], current[..., 1] = means[..., 0], means[..., 1]
    current[..., 2] = middle(water, size)
    return [tint, foam, current]


def _sole(biomes: BiomeIds, members: Bools) -> int | None:
    """The biome of all the members: None if they differ, and 0 if there are none."""
    highest = (biomes * members).max()
    return None if ((biomes != highest) & members).any() else int(highest)


def _spread(biomes: BiomeIds, members: Bools, tiles: int) -> tuple[BiomeIds, Bools]:
    """Let the members' biomes grow over their other neighbors; ``tiles`` less each side."""
    if tiles == 0 or members.all() or not members.any():
        size = len(biomes) - 2 * tiles
        return middle(biomes, size), middle(members, size)
    grown: tuple[BiomeIds, Bools] = kernels.load("blur").spread(biomes, members, tiles)
    return grown


def _filled(size: int, components: np.ndarray) -> Bytes:
    """A square of the same four bytes, written as words, which is many times quicker."""
    return np.full((size, size, 1), components.astype(np.uint8).view(np.uint32)[0]).view(np.uint8)
