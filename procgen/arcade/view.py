"""What the active camera sees, in a form that stays exact far from the origin."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from arcade import ArcadeContext

from procgen.units import Point, Rect, Tile

_CLIP_CORNERS = np.array([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])


@dataclass(frozen=True)
class View:
    """One camera's sight of the world in one frame.

    Shaders have only float32, so they are given positions in tiles from ``anchor``, which are
    small: ``clip = axes * (position - anchor) + offset``.

    Attributes:
        anchor: The tile in the middle of the viewport.
        axes: A GLSL ``mat2``, by columns, from tiles to clip space.
        offset: Where the anchor's lower-left corner is in clip space.
        tiles: The tiles that the viewport touches, whatever its rotation.
        pixels_per_tile: A tile's side in framebuffer pixels.
        size: The viewport's width and height in framebuffer pixels.
    """

    anchor: Tile
    axes: tuple[float, ...]
    offset: Point
    tiles: Rect
    pixels_per_tile: float
    size: tuple[int, int]

    @classmethod
    def current(cls, ctx: ArcadeContext, tile_size: float, origin: Tile = (0, 0)) -> View:
        """Read the active camera. ``origin`` is the tile whose corner is at pixel (0, 0)."""
        # The matrices are still Python floats here; they lose precision only on the way to GL.
        projection = np.reshape(ctx.projection_matrix, (4, 4)).T
        matrix = projection @ np.reshape(ctx.view_matrix, (4, 4)).T
        axes = matrix[:2, :2] * tile_size
        to_tiles = np.linalg.inv(axes)
        middle = -to_tiles @ matrix[:2, 3]
        if not math.isfinite(middle[0] + middle[1]):
            raise ValueError("the active camera's position and zoom must be finite numbers")
        column, row = math.floor(middle[0]), math.floor(middle[1])
        within = middle - (column, row)
        corners = _CLIP_CORNERS @ to_tiles.T + within
        seen = Rect.covering(*corners.min(axis=0), *corners.max(axis=0))
        x, y = column + origin[0], row + origin[1]
        offset = -axes @ within
        target = ctx.active_framebuffer
        ratio = ctx.window.get_pixel_ratio() if target.is_default else 1  # as on a Retina screen
        width, height = (max(round(side * ratio), 1) for side in target.viewport[2:])
        return cls(
            anchor=(x, y),
            axes=tuple(axes.T.ravel().tolist()),
            offset=(float(offset[0]), float(offset[1])),
            tiles=seen._replace(x=seen.x + x, y=seen.y + y),
            pixels_per_tile=math.hypot(axes[0, 0] * width, axes[1, 0] * height) / 2,
            size=(width, height),
        )
