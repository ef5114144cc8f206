"""Number the tiles that a `Tiler` can give, and pick among variants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.art.tiling.masks import BLOB_SHAPES, CORNER_SHAPES, CORNERS, Ids, blob_shape
from procgen.art.tiling.painting import Palette, pixels_of, water_pixels
from procgen.kernels.hashing import Words
from procgen.tilesets import Tile
from procgen.units import Bools, Ints

MAX_TILES = 32_767

_QUICK_BITS, _UNDECIDED = 6, np.uint16(0xFFFF)
_BLOB_INDEX = np.array([BLOB_SHAPES.index(blob_shape(mask)) for mask in range(256)])
_CORNER_INDEX = np.array([CORNER_SHAPES.index(mask & CORNERS) for mask in range(256)])


class Wetness(NamedTuple):
    """The colors of the water in a tile, and those of its land if it has any."""

    water: Palette
    land: Palette | None = None


class Catalog:
    """Tiles, and *choices*: lists of variants, each with a number. Choice 0 is no tile."""

    def __init__(self) -> None:
        self.tiles: list[Tile] = []
        self._wetness: list[Wetness | None] = []
        self._numbers: dict[tuple[Tile, bool], int] = {}
        self._choices: dict[tuple[tuple[int, float], ...], int] = {(): 0}
        # A choice's number above 32 bits of roll, at which each variant ends; and that variant.
        self._ends, self._variants = [2**32], [0]
        self._counts = [0]  # for each choice: how many variants, if they are picked by place
        self._arrays: tuple[Ints, Ids, Ids] | None = None

    def number(self, tile: Tile, wetness: Wetness | None = None) -> int:
        """What stands for a tile in a layer."""
        key = replace(tile, weight=1.0), wetness is None
        if key not in self._numbers:
            if len(self.tiles) == MAX_TILES:
                raise ValueError(f"the art needs more than {MAX_TILES:,} different tiles")
            self.tiles.append(tile)
            self._wetness.append(wetness)
            self._numbers[key] = len(self.tiles)
        return self._numbers[key]

    def choice(
        self, tiles: Sequence[Tile], wetness: Wetness | None = None, *, by_place: bool = False
    ) -> int:
        """The number of a list of variants. ``by_place`` is for a plain texture's."""
        key = tuple((self.number(tile, wetness), tile.weight) for tile in tiles)
        if key not in self._choices:
            number = self._choices[key] = len(self._choices)
            sums = np.cumsum([tile.weight for tile in tiles])
            self._ends += ((number << 32) + (sums / sums[-1] * 2**32).astype(np.int64)).tolist()
            self._variants += [variant for variant, _ in key]
            is_even = len(tiles) > 1 and all(t.weight == 1 and not t.tileset for t in tiles)
            self._counts.append(len(tiles) * (is_even and by_place))
            self._arrays = None
        return self._choices[key]

    def shapes(
        self, tiles: Callable[[int], Sequence[Tile]], shifted: bool, wetness: Wetness | None = None
    ) -> NDArray[np.int32]:
        """A choice for each of the 256 masks."""
        masks, index = (CORNER_SHAPES, _CORNER_INDEX) if shifted else (BLOB_SHAPES, _BLOB_INDEX)
        wanted = [() if shifted and not mask else tiles(mask) for mask in masks]
        return np.asarray(np.take([self.choice(one, wetness) for one in wanted], index), np.int32)

    def rerolled(self, choices: NDArray[np.int32], rolls: Words, x: Ints, y: Ints) -> Words:
        """Rolls by which a plain list of images is picked as ``hash4`` in painting.glsl picks it.

        So a map agrees with the smooth style, whose shader does its own picking.
        """
        if not any(self._counts) or not (counts := np.take(self._counts, choices)).any():
            return rolls
        bits = (((x & 255) + ((y & 255) << 8) + 77) * 0x9E3779B1).astype(np.uint32)
        for shift, factor in (15, 0x85EBCA6B), (13, 0xC2B2AE35):
            bits = (bits ^ bits >> shift) * np.uint32(factor)
        variants = (bits ^ bits >> 16).astype(np.uint16).byteswap() % counts.clip(1)
        return np.where(counts, (2 * variants + 1 << 31) // counts.clip(1), rolls).astype(np.uint32)

    def pick(self, choices: NDArray[np.int32], rolls: Words) -> Ids:
        """The tile that each cell gets, by its choice and its 32 random bits."""
        if not choices.any():
            return np.zeros(choices.shape, np.uint16)
        ends, variants, quick = self._arrays = self._arrays or self._tables()
        picked = quick.take(choices << _QUICK_BITS | (rolls >> 32 - _QUICK_BITS).view(np.int32))
        cells = np.flatnonzero(picked == _UNDECIDED)
        keys = choices.take(cells).astype(np.int64) << 32 | rolls.take(cells)
        picked.put(cells, variants.take(ends.searchsorted(keys, "right")))
        return np.asarray(picked)

    def _tables(self) -> tuple[Ints, Ids, Ids]:
        """The ends, the variants, and the variant by a roll's top bits, where those decide it."""
        ends, variants = np.array(self._ends, np.int64), np.array(self._variants, np.uint16)
        span = 1 << 32 - _QUICK_BITS
        starts = np.arange(0, ends[-1], span)
        first, last = (ends.searchsorted(rolls, "right") for rolls in (starts, starts + span - 1))
        return ends, variants, np.where(first == last, variants.take(first), _UNDECIDED)

    def water_mask(self, index: int, frame: int) -> Bools:
        """Which pixels of a frame of ``tiles[index]`` are water."""
        pixels, wetness = pixels_of(self.tiles[index].frames[frame][0]), self._wetness[index]
        return water_pixels(pixels, *wetness) if wetness else np.zeros(pixels.shape[:2], np.bool_)
