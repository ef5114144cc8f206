"""Make the tiles that the artist did not draw, out of the pixels of those that they did."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from procgen.art.tiling.masks import QUARTERS
from procgen.terrain.masks import regions
from procgen.tilesets import Picture, Tile
from procgen.units import Bools, Floats

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = NDArray[np.uint8]
"""RGBA, with row 0 at the top."""

Palette = Floats
"""``[n, 3]``: the colors of some ground, the commonest first; or first their mean, if none covers
half of it. Empty for what is clear."""

SAME_COLOR = 12.0  # the distance in RGB within which two colors count as one
_MOST_COLORS = 48
_EARTH = np.array([[120, 90, 55], [70, 55, 35], [170, 140, 90]], np.float32)
_FEATHER = 0.2, 0.5  # from how far inside a tile, and to how far, a made-up border fades in
_FEATHER_STEPS = 4


@dataclass(frozen=True)
class Painted(Picture):
    """A picture that is in no file."""

    shape: tuple[int, int] = (0, 0)
    data: bytes = field(default=b"", repr=False)

    @property
    def size(self) -> tuple[int, int]:
        return self.shape[::-1]

    def pixels(self) -> Image:
        from PIL import Image

        return Image.frombytes("RGBA", self.size, self.data)


def pixels_of(picture: Picture) -> Pixels:
    """A picture as an array, which is not to be written to."""
    if isinstance(picture, Painted):
        return np.frombuffer(picture.data, np.uint8).reshape(*picture.shape, 4)
    return np.asarray(picture.pixels())


def still(pixels: Pixels) -> Tile:
    """A tile of one picture."""
    return Tile(((_painted(pixels), 0),))


def loaded(tile: Tile) -> Tile:
    """The same tile, with its pixels in memory. It no longer depends on its file."""
    return replace(repainted(np.asarray, tile), tileset=tile.tileset, id=tile.id, flips=tile.flips)


def repainted(paint: Callable[..., Pixels], *tiles: Tile) -> Tile:
    """A tile made frame by frame from others, in the time of the one with the most frames."""
    frames, lead = [], max(tiles, key=lambda tile: len(tile.frames)).frames
    for index, (_, time) in enumerate(lead):
        pictures = (tile.frames[index * len(tile.frames) // len(lead)][0] for tile in tiles)
        frames.append((_painted(paint(*map(pixels_of, pictures))), time))
    return Tile(tuple(frames), tiles[0].weight)


def joined(parts: Sequence[Tile], choose: Callable[[int, int], NDArray[np.intp]]) -> Tile:
    """A tile in which each pixel is from the part that ``choose(height, width)`` gives it."""
    if len(set(parts)) == 1:
        return parts[0]

    def paint(*pictures: Pixels) -> Pixels:
        height, width = pictures[0].shape[:2]
        made, chosen = np.empty((height, width), np.uint32), choose(height, width)
        for index, picture in enumerate(pictures):
            np.copyto(
                made, resized(picture, height, width).view(np.uint32)[..., 0], where=chosen == index
            )
        return made[..., None].view(np.uint8)

    return repainted(paint, *parts)


def resized(pixels: Pixels, height: int, width: int) -> Pixels:
    """At another size, by the nearest pixel."""
    if pixels.shape[:2] == (height, width):
        return pixels
    rows = np.arange(height) * len(pixels) // height
    return np.asarray(pixels[rows[:, None], np.arange(width) * pixels.shape[1] // width])


def halved(*corners: Pixels) -> Pixels:
    """Four pictures in reading order, shrunk together to the size of one."""
    size = corners[0].shape[0], corners[0].shape[1]
    alike = [resized(corner, *size) for corner in corners]
    return resized(np.vstack([np.hstack(alike[:2]), np.hstack(alike[2:])]), *size)


@lru_cache(maxsize=8)
def quarter_numbers(height: int, width: int) -> NDArray[np.intp]:
    """For each pixel, its index in `QUARTERS`."""
    return 2 * (np.arange(height)[:, None] >= height // 2) + (np.arange(width) >= width // 2)


@lru_cache(maxsize=8)
def eighth_numbers(height: int, width: int) -> NDArray[np.intp]:
    """Twice the quarter's number, and 1 more in its half along the tile's left or right side."""
    y, x = _from_sides(height, width)
    return 2 * quarter_numbers(height, width) + (x < y)


def middle_repeated(pixels: Pixels, rows: bool = True, columns: bool = True) -> Pixels:
    """Filled with its own middle quarter, along either axis or both."""
    for axis in np.flatnonzero([rows, columns]):
        size = pixels.shape[axis]
        band = max(size // 4, 1)
        first = (size - band) // 2
        pixels = pixels.take(first + (np.arange(size) - first) % band, axis)
    return pixels


def over(lower: Pixels, upper: Pixels) -> Pixels:
    """One picture laid on another."""
    from PIL import Image

    return np.asarray(Image.alpha_composite(Image.fromarray(lower), Image.fromarray(upper)))


def palette_of(pictures: Sequence[Pixels]) -> Palette:
    """The colors that are opaque in some pictures. Those of painted art are rounded together."""
    flat = np.concatenate([np.zeros((0, 4), np.uint8), *(one.reshape(-1, 4) for one in pictures)])
    flat = flat[flat[:, 3] == 255]
    for kept_bits in 0xFFFFFF, 0xF8F8F8, 0xF0F0F0:
        keys = flat.view("<u4")[:, 0] & kept_bits
        _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
        if len(counts) <= _MOST_COLORS:
            break
    commonest = firsts[np.argsort(-counts, kind="stable")[: 2 * _MOST_COLORS]]
    colors = np.array(flat[commonest, :3], np.float32)
    if len(flat) and 2 * counts.max() < len(flat):
        return np.vstack([flat[:, :3].mean(axis=0).round(), colors], dtype=np.float32)
    return colors


def unlike(palette: Palette, other: Palette) -> Palette:
    """Less those lesser colors that are more the other's, as a flower's blue is the water's."""
    if not (len(palette) and len(other)):
        return palette
    same = np.abs(palette[:, None] - other).max(axis=2) <= SAME_COLOR / 4
    return palette.compress(~np.tril(same, -1).any(axis=1), axis=0)


def distance(pixels: NDArray[np.generic], palette: Palette) -> Floats:
    """From each pixel's color to the nearest in a palette."""
    if not len(palette):
        return np.full(pixels.shape[:-1], np.inf, np.float32)
    colors = pixels[..., :3].astype(np.float32)  # whole numbers below 2^24, so the sums are exact
    squares = (palette * palette).sum(axis=1) - 2 * colors @ palette.T
    return np.asarray(np.sqrt((squares.min(axis=-1) + (colors * colors).sum(axis=-1)).clip(0)))


def cut_out(pixels: Pixels, outer: Palette, inner: Palette, *, hollow: bool = False) -> Pixels:
    """A border with its outer ground made clear, so that it can lie on any other.

    A shadow on that ground becomes translucent black, and a blend of the two grounds the inner
    one, translucent. If ``hollow``, the inner ground goes too and leaves only the border itself.
    """
    if not len(outer):
        outer = inner if hollow else outer
        if not len(outer):
            return pixels
    outer, inner = (outer, inner) if hollow else (unlike(outer, inner), unlike(inner, outer))
    made, to_outer, to_inner = pixels.copy(), distance(pixels, outer), distance(pixels, inner)
    if hollow:
        ground = np.minimum(to_outer, to_inner) <= SAME_COLOR
        pieces = regions(ground)
        rim = np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])
        made[ground & np.isin(pieces, rim)] = 0
        return made
    loose = (pixels[..., 3] == 255) & (to_inner > 0)
    for color in np.zeros(3, np.float32), *inner[:1]:
        line, colors = color - outer[0], pixels[..., :3] - outer[0]
        share = (colors * line).sum(axis=-1) / max(float((line * line).sum()), 1)
        stray = np.abs(colors - share[..., None] * line).max(axis=-1)
        blend = loose & (stray <= SAME_COLOR) & (share > 0) & (share < (1 if color.any() else 0.4))
        made[blend, :3], made[blend, 3] = color, share[blend] * 255
    made[(to_outer <= SAME_COLOR) & (to_outer < to_inner / 2)] = 0
    return made


def feathered(pixels: Pixels, mask: int, shifted: bool) -> Pixels:
    """Plain ground that fades out in a few steps, with round corners, where a mask lacks it."""
    (y, x), quarters = _from_sides(*pixels.shape[:2]), quarter_numbers(*pixels.shape[:2])
    held = np.array([[bool(mask & bit) for bit in bits] for bits in QUARTERS])
    if shifted:
        down, across = (np.abs((quarters >> bit & 1) - near) for bit, near in ((1, y), (0, x)))
        weights = (1 - down) * (1 - across), (1 - down) * across, down * (1 - across), down * across
        share = 3 * np.tensordot(held[:, 0], weights, 1) - 1
    else:
        corner, level, upright = held[quarters].transpose(2, 0, 1)
        outside = 0.5 - np.hypot((0.5 - y) * ~level, (0.5 - x) * ~upright)
        inside = np.where(level & upright, np.where(corner, 1, np.hypot(x, y)), outside)
        share = (inside - _FEATHER[0]) / (_FEATHER[1] - _FEATHER[0])
    made = pixels.copy()
    made[..., 3] = pixels[..., 3] * np.round(np.clip(share, 0, 1) * _FEATHER_STEPS) / _FEATHER_STEPS
    return made


def as_rapids(pixels: Pixels, water: Palette) -> Pixels:
    """Rock in the colors of water: darker in its shade, and foam where it is lit."""
    made, light = pixels.copy(), pixels[..., :3].mean(axis=-1, keepdims=True)
    solid = pixels[..., 3] == 255
    if solid.any():
        share = (light - light[solid].min()) / max(float(np.ptp(light[solid])), 1)
        share = np.round(share * 4) / 4
        shaded, lit = water[0] * (0.7 + 0.8 * share), water[0] + (255 - water[0]) * (share - 0.25)
        made[solid, :3] = np.where(share < 0.4, shaded, lit)[solid]
    return made


def water_pixels(pixels: Pixels, water: Palette, land: Palette | None) -> Bools:
    """Where a picture is more like water, its shade or its foam than like land or earth."""
    shown = pixels[..., 3] > 0
    if land is None:
        return shown
    water, land = unlike(water, land), unlike(land, water)
    foam = [water[:1] + (255 - water[:1]) * share for share in (0.3, 0.6, 0.9)]
    wet = np.concatenate([water, water[:1] * 0.75, water[:1] * 0.55, *foam])
    dry = np.concatenate([land, land[:1] * 0.7, land[:1] * 0.4, _EARTH])
    return shown & (distance(pixels, wet.round()) < distance(pixels, dry.round()))


def _painted(pixels: Pixels) -> Painted:
    return Painted("", shape=(len(pixels), pixels.shape[1]), data=pixels.tobytes())


def _from_sides(height: int, width: int) -> tuple[Floats, Floats]:
    """How far each pixel's center is from the top or bottom, and from the left or right."""
    y, x = (0.5 - np.abs((np.arange(size) + 0.5) / size - 0.5) for size in (height, width))
    return y[:, None].astype(np.float32), x.astype(np.float32)
