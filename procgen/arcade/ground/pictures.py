"""The pixels of every frame of every tile, and sheets of them for the shaders.

A picture keeps its own size on a sheet, unless a tile is smaller than that. Shaders read no texel
outside it, so none bleeds into another.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from procgen.art.tiling import Tiler
from procgen.locks import cached_property
from procgen.tilesets import Picture, Tile
from procgen.units import CELLS_PER_TILE, Bools, Floats, Ints

# What a quarter of a tile has, in any of its frames. They are the flags of a stack too.
SHOWN = 1 << 0
OPAQUE = 1 << 1  # in all of them
MOVING = 1 << 2
WET = 1 << 3
DRY = 1 << 4

Bytes = NDArray[np.uint8]
Padding = Literal["wrap", "edge"] | None

_FILTER_REACH = 2  # source pixels that a bicubic filter reads past the edge


class Batch(NamedTuple):
    """Pictures of one size, as ``[picture, y, x]`` with row 0 the lowest.

    Attributes:
        numbers: Each one's place among all pictures.
        enlarging: How it is padded to be enlarged softly; None if it is enlarged to sharp squares.
    """

    numbers: Ints
    pixels: Bytes
    water: Bools
    enlarging: Padding


class Sheet(NamedTuple):
    """Pictures side by side.

    Attributes:
        colors: RGBA, multiplied by alpha.
        water: The same pixels' own colors, and in alpha their rows of `WaterTones`; 0 if dry.
        boxes: Each picture's x, y, width and height.
    """

    colors: Bytes
    water: Bytes
    boxes: NDArray[np.uint32]


class Pictures:
    """Those of a tiler's tiles and of some more. Tiles are numbered from 1, as in a `Layer`.

    Attributes:
        batches: All the pictures.
        sides: Their widths and heights.
        traits: ``[tile, y, x]``: the flags of each quarter.
    """

    def __init__(self, tiler: Tiler, cut: Sequence[Tile], soft: bool) -> None:
        """If ``soft``, tiles that are from no tileset are enlarged smoothly."""
        found: dict[tuple[Picture, Padding, bytes], int] = {}
        alike: dict[tuple[object, Padding], list[tuple[int, Bytes, Bools]]] = defaultdict(list)
        shown, times, firsts = list[int](), list[int](), list[int]()
        for index, tile in enumerate([*tiler.tiles, *cut]):
            is_cut = index >= len(tiler.tiles)
            enlarging: Padding = None if tile.tileset or not soft else "wrap" if is_cut else "edge"
            firsts.append(len(shown))
            for frame, (picture, time) in enumerate(tile.frames):
                water = np.False_ if is_cut else tiler.water_mask(index, frame)
                if (key := (picture, enlarging, water.tobytes())) not in found:
                    pixels, number = np.asarray(picture.pixels()), len(found)
                    found[key], water = number, np.broadcast_to(water, pixels.shape[:2])
                    alike[pixels.shape, enlarging].append((number, pixels[::-1], water[::-1]))
                shown.append(found[key])
                times.append(time if len(tile.frames) > 1 else 1)
        self.batches = [
            Batch._make([*map(np.array, zip(*rows, strict=True)), enlarging])
            for (_, enlarging), rows in alike.items()
        ]
        self.sides = {side for batch in self.batches for side in batch.pixels.shape[1:3]}
        self._count = len(found)
        # All tiles' frames follow one another on one line of time.
        self._shown, self._firsts = np.array(shown, np.int64), np.array(firsts, np.int64)
        self._ends = np.cumsum(times, dtype=np.int64)
        self._starts = np.append(0, self._ends)[self._firsts]
        self._periods = np.maximum(np.diff(self._starts, append=self._ends[-1:]), 1)
        self.traits = self._traits()

    def __len__(self) -> int:
        """How many tiles there are."""
        return len(self._firsts)

    @cached_property
    def cell_shares(self) -> Floats:
        """``[tile, y, x, 2]``: the share of each cell that a first frame covers, and wets."""
        shares = np.zeros((self._count, CELLS_PER_TILE, CELLS_PER_TILE, 2), np.float32)
        for numbers, pixels, water, _ in self.batches:
            size = CELLS_PER_TILE, CELLS_PER_TILE * len(numbers)
            for index, alpha in enumerate((pixels[..., 3], pixels[..., 3] * water)):
                strip = Image.fromarray(alpha.reshape(-1, alpha.shape[2]))
                cells = np.asarray(strip.resize(size, Image.Resampling.BOX))
                shares[numbers, ..., index] = cells.reshape(-1, *shares.shape[1:3]) / 255
        return np.pad(shares[self.shown_at(0)], [(1, 0), (0, 0), (0, 0), (0, 0)])

    def shown_at(self, milliseconds: int) -> Ints:
        """The picture that each tile shows at a time."""
        frames = self._ends.searchsorted(self._starts + milliseconds % self._periods, "right")
        return np.asarray(self._shown.take(frames, mode="clip"))

    def sheet(self, side: int, tones: Sequence[Bytes]) -> Sheet:
        """All of them for tiles of ``side`` texels. ``tones`` is each batch's rows of water."""
        parts = [
            _resized(batch, rows, side) for batch, rows in zip(self.batches, tones, strict=True)
        ]
        area, widest = sum(one[..., 0].size for one in parts), max(one.shape[2] for one in parts)
        width, top, bands = math.isqrt(area) + widest, 0, []
        boxes = np.zeros((self._count, 4), np.uint32)
        for batch, part in zip(self.batches, parts, strict=True):
            count, high, wide, depth = part.shape
            columns = width // wide
            y, x = np.divmod(np.arange(count), columns)
            boxes[batch.numbers] = np.c_[
                x * wide, top + y * high, np.tile((wide, high), (count, 1))
            ]
            grid = np.pad(part, [(0, -count % columns), *[(0, 0)] * 3])
            band = grid.reshape(-1, columns, high, wide, depth).swapaxes(1, 2)
            band = band.reshape(-1, columns * wide, depth)
            bands.append(np.pad(band, [(0, 0), (0, width % wide), (0, 0)]))
            top += len(band)
        whole = np.concatenate(bands)
        return Sheet(whole[..., :4], whole[..., 4:], boxes)

    def _traits(self) -> Bytes:
        flags = np.zeros((self._count, 2, 2), np.uint8)
        looks = np.zeros((self._count, 2, 2), np.int64)
        for numbers, pixels, water, _ in self.batches:
            for y, x in np.ndindex(2, 2):
                quarter = slice(None), _half(pixels.shape[1], y), _half(pixels.shape[2], x)
                alpha, wet = pixels[quarter][..., 3], water[quarter]
                marks = {SHOWN: alpha > 0, OPAQUE: alpha < 255, WET: wet, DRY: (alpha > 0) & ~wet}
                flags[numbers, y, x] = sum(m.any(axis=(1, 2)) * flag for flag, m in marks.items())
                looks[numbers, y, x] = [hash(one.tobytes()) for one in pixels[quarter]]
        traits = np.zeros((len(self) + 1, 2, 2), np.uint8)
        if len(self):
            lowest, highest = (
                how.reduceat(looks[self._shown], self._firsts) for how in (np.minimum, np.maximum)
            )
            traits[1:] = np.bitwise_or.reduceat(flags[self._shown], self._firsts) ^ OPAQUE
            traits[1:] |= (lowest != highest) * np.uint8(MOVING)
        return traits


def _half(size: int, which: int) -> slice:
    """The middle pixel of an odd size is in both halves."""
    return slice(size // 2, None) if which else slice(0, (size + 1) // 2)


def _resized(batch: Batch, tones: Bytes, side: int) -> Bytes:
    """``[picture, y, x, 8]``: the colors and the water of a `Sheet`."""
    count, height, width, _ = batch.pixels.shape
    strip = Image.fromarray(batch.pixels.reshape(-1, width, 4)).convert("RGBa")
    if batch.enlarging and side > width:
        strip = _enlarged(np.asarray(strip).reshape(batch.pixels.shape), batch.enlarging, side)
    else:  # a box never reaches past its own picture
        strip = strip.resize((min(width, side), count * min(height, side)), Image.Resampling.BOX)
    high, wide = strip.height // count, strip.width
    both = np.dstack([np.asarray(strip), np.asarray(strip.convert("RGBA"))])
    both = both.reshape(count, high, wide, 8)
    both[..., 7] = tones[:, _nearest(high, height)[:, None], _nearest(wide, width)]
    return both


def _enlarged(pictures: Bytes, padding: Literal["wrap", "edge"], side: int) -> Image.Image:
    """One above the other. Each is resized alone, so that the filter sees no other."""
    reach, (count, height, width, _) = _FILTER_REACH, pictures.shape
    strip, box = (
        Image.new("RGBa", (side, count * side)),
        (reach, reach, reach + width, reach + height),
    )
    for index, padded in enumerate(
        np.pad(pictures, [(0, 0), *[(reach,) * 2] * 2, (0, 0)], padding)
    ):
        image = Image.frombytes("RGBa", (padded.shape[1], len(padded)), padded.tobytes())
        strip.paste(image.resize((side, side), Image.Resampling.BICUBIC, box), (0, index * side))
    return strip


def _nearest(new: int, old: int) -> Ints:
    """For each of ``new`` pixels in a row, the one of ``old`` under its middle."""
    return (2 * np.arange(new) + 1) * old // (2 * new)
