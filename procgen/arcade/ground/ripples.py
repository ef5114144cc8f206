"""Turns the simulation's heights into a texture of slopes, for the part that a view sees."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from procgen.arcade.gpu import make_texture
from procgen.arcade.view import View
from procgen.lru import LruCache
from procgen.units import BLOCK_CELLS, BLOCK_TILES, CELLS_PER_TILE, Floats, Ints, Rect, Tile
from procgen.water import Water, slow_wakes

LEAST_PIXELS_PER_TILE = 3.5  # at which ripples are drawn

_PIXELS_PER_TEXEL = 1.7  # at the least: finer cells are averaged, or they would shimmer
_COARSEST = 5.5  # pixels a texel: larger cells are subdivided, or their corners would show
_FINEST = 32  # texels a tile
_GRAIN = 128  # texels to which a texture's size is rounded up
_MOST_TEXTURES = 4  # one for each view, so that a still surface is never sent twice
# A ring is a hundred times fainter after a few tiles, so a byte holds about a value's square root.
_SLOPE_GAIN, _CURVE_GAIN, _HEIGHT_GAIN = 10.0, 20.0, 4.0  # a byte saturates above 1 / gain
_BLUR_GAIN = 3.7  # of a ring's curvature, in one pass with the weights 1, 2, 1
_KNEE = 0.06  # below this the curve is straight, so that ripples fade to nothing before they sleep
_ZERO = 128  # the byte for zero


@dataclass
class RippleMap:
    """Slope along x and y, curvature and height, each squeezed into a byte.

    Attributes:
        texture: Holds them from its lower-left corner. Its rest is undefined.
        tiles: The ground that they cover. Along its edge the surface is flat.
        texels_per_tile: How finely.
    """

    texture: Texture2D
    tiles: Rect
    texels_per_tile: int

    def uniforms(self, origin: Tile) -> dict[str, tuple[float, ...]]:
        """For a shader that counts tiles from ``origin``: see ``ripple_map.glsl``."""
        x, y, width, height = self.tiles
        fineness, (across, up) = self.texels_per_tile, self.texture.size
        right, top = width * fineness - 0.5, height * fineness - 0.5
        return {
            "u_ripple_place": (x - origin[0], y - origin[1], fineness / across, fineness / up),
            "u_ripple_bounds": (0.5 / across, 0.5 / up, right / across, top / up),
        }


class Ripples:
    """Keeps a ripple map for each view. Calm water has none, and sends nothing to the GPU."""

    def __init__(self, ctx: ArcadeContext, water: Water) -> None:
        self._ctx, self._water = ctx, water
        self._version = -1
        self._blocks = np.empty((0, 2), np.int64), np.empty((0, 0, 0), np.float32)
        self._maps = LruCache[tuple[int, Rect, int], RippleMap](_MOST_TEXTURES)

    def seen_in(self, view: View) -> RippleMap | None:
        """The map of the awake blocks in a view, if there are any."""
        if view.pixels_per_tile < LEAST_PIXELS_PER_TILE or not self._water.awake:
            return None
        if self._version != self._water.version:
            self._blocks, self._version = self._water.blocks(), self._water.version
        places, heights = self._blocks
        seen = view.tiles.grown(1).in_units_of(BLOCK_TILES).contains(places[:, 0], places[:, 1])
        if not seen.any():
            return None
        box = Rect.covering(*places[seen].min(axis=0), *places[seen].max(axis=0))
        fineness = CELLS_PER_TILE
        while fineness * _PIXELS_PER_TEXEL > view.pixels_per_tile:
            fineness //= 2
        while fineness * _COARSEST < view.pixels_per_tile and fineness < _FINEST:
            fineness *= 2
        if not (ripples := self._maps.get(key := (self._version, box, fineness))):
            cells = max(CELLS_PER_TILE // fineness, 1)
            surface = _assembled(places[seen] - box[:2], heights[seen], box, cells)
            if cells == 1:
                self._add_slow_wakes(surface, box.scaled(BLOCK_TILES), view)
            texture = self._upload(
                _as_bytes(_shape_of(surface, cells), box.width * BLOCK_TILES * fineness)
            )
            ripples = self._maps[key] = RippleMap(texture, box.scaled(BLOCK_TILES), fineness)
        return ripples

    def _add_slow_wakes(self, surface: Floats, tiles: Rect, view: View) -> None:
        """Of a crowd, those nearest to the middle of the view."""
        wakes = self._water.slow_wakes()
        [rows] = tiles.contains(wakes.places.real, wakes.places.imag).nonzero()
        nearest = np.abs(wakes.places[rows] - complex(*view.anchor)).argsort()
        wakes.select(rows[nearest[: slow_wakes.MOST_WAKES]]).add_to(surface, tiles[:2])

    def _upload(self, texels: NDArray[np.uint8]) -> Texture2D:
        """Write into the texture of the oldest map, unless that is too small."""
        height, width, _ = texels.shape
        texture = self._maps.pop_oldest().texture if len(self._maps) == _MOST_TEXTURES else None
        if not texture or texture.width < width or texture.height < height:
            across, up = texture.size if texture else (0, 0)
            across, up = max(across, width + -width % _GRAIN), max(up, height + -height % _GRAIN)
            texture = make_texture(self._ctx, across, up)
        texture.write(texels.tobytes(), viewport=(width, height))
        return texture


def _assembled(places: Ints, heights: Floats, box: Rect, cells: int) -> Floats:
    """One array of the blocks at their places, with ``cells`` × ``cells`` averaged into one."""
    side = BLOCK_CELLS // cells
    while heights.shape[1] > side:
        heights = heights[:, ::2] + heights[:, 1::2]
        heights = (heights[:, :, ::2] + heights[:, :, 1::2]) * np.float32(0.25)
    surface = np.zeros((box.height, side, box.width, side), np.float32)
    surface[places[:, 1], :, places[:, 0]] = heights
    return surface.reshape(box.height * side, box.width * side)


def _shape_of(surface: Floats, cells: int) -> Floats:
    """The four components of a `RippleMap`, for a surface whose points are ``cells`` apart."""
    # On the flattened array each pass is one run of memory. Only the edges mix two rows.
    heights, strides = surface.ravel(), (1, surface.shape[1])
    shape = np.zeros((4, surface.size), np.float32)
    live, curvature = heights != 0, shape[2]
    for slope, stride in zip(shape[:2], strides, strict=True):
        rise = heights[stride:] - heights[:-stride]
        rise *= live[stride:] & live[:-stride]  # land is exactly 0, and the drop to it is no slope
        np.add(rise[stride:], rise[:-stride], out=slope[stride:-stride])
        curvature[stride:] += rise
        curvature[:-stride] -= rise
    for stride in strides * 2:  # takes out waves of a few cells, which the grid makes square
        pairs = curvature[stride:] + curvature[:-stride]
        np.add(pairs[stride:], pairs[:-stride], out=curvature[stride:-stride])
    shape[:2] *= _SLOPE_GAIN / 2 / cells
    shape[2] *= _CURVE_GAIN / cells**1.5 / _BLUR_GAIN**4
    np.multiply(heights, _HEIGHT_GAIN, out=shape[3])
    shape = shape.reshape(4, *surface.shape)
    shape[:, [0, -1]] = shape[:, :, [0, -1]] = 0
    return shape


def _as_bytes(shape: Floats, width: int) -> NDArray[np.uint8]:
    """Subdivide the components up to ``width``, and squeeze each value into a byte."""
    while shape.shape[2] < width:
        shape = _doubled(_doubled(shape))
    # One gain for all: slope peaks where curvature is 0, so the gain is steady across a wave. A
    # gain of its own would square each off, and a square wave's edges show the cells as steps.
    squared = np.einsum("cyx,cyx->yx", shape, shape)
    gain = 127 / np.sqrt(squared + np.sqrt(squared) + _KNEE)
    return np.stack([(part * gain + (_ZERO + 0.5)).astype(np.uint8) for part in shape], axis=2)


def _doubled(shape: Floats) -> Floats:
    """Twice the rows, by cutting corners as a B-spline does, and then transposed."""
    components, height, width = shape.shape
    rows = np.zeros((components, 2 * height, width), np.float32)
    quarter = (shape[:, 1:] - shape[:, :-1]) * np.float32(0.25)
    rows[:, 1:-1:2], rows[:, 2::2] = shape[:, :-1] + quarter, shape[:, 1:] - quarter
    return rows.transpose(0, 2, 1)
