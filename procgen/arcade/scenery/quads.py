"""Textured parallelograms as rows of floats, and the one draw call that shows them in order."""

import math

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import ArrayLike

from procgen.arcade.gpu import QuadShader, bind, premultiplied_blending
from procgen.arcade.view import View
from procgen.units import Floats, Tile

# The columns of a row. Lengths are in tiles, and positions are from an origin near the camera.
CORNER = slice(0, 2)  # where the image's upper left is
SWAY = 2  # how far a gust pushes the upper edge
WATERLINE = 3  # the y below which it is under water
ACROSS = slice(4, 6)  # from the upper left to the upper right
DOWN = slice(6, 8)  # from the upper left to the lower left
UV = slice(8, 12)  # the upper left and lower right in the atlas
TINT = slice(12, 16)  # premultiplied
ROW_FLOATS = 16
DRY = -1e4  # a waterline below everything

COLUMNS = {
    "in_corner": 2, "in_sway": 1, "in_waterline": 1, "in_across": 2, "in_down": 2, "in_uv": 4,
    "in_tint": 4,
}  # fmt: skip
_WIND_PERIOD = 256  # tiles, as in the vertex shader
_WIND_RATES = (0.9, 2.1)  # radians a second: gusts, and flutter


def blank_quads(count: int) -> Floats:
    """Rows that are dry, still and untinted."""
    quads = np.zeros((count, ROW_FLOATS), np.float32)
    quads[:, WATERLINE], quads[:, TINT] = DRY, 1
    return quads


def ellipses(
    x: ArrayLike, y: ArrayLike, half_width: Floats, half_height: Floats, uv: ArrayLike
) -> Floats:
    """Rows that stretch one round picture, such as a shadow, about many centers."""
    quads = blank_quads(len(half_width))
    quads[:, CORNER.start] = np.subtract(x, half_width)
    quads[:, CORNER.start + 1] = np.add(y, half_height)
    quads[:, ACROSS.start], quads[:, DOWN.start + 1] = 2 * half_width, -2 * half_height
    quads[:, UV] = uv
    return quads


class QuadRenderer:
    """Draws rows of quads, swaying in the wind."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._shader = QuadShader(ctx, "quads.vert", "quads.frag", COLUMNS, {})

    def draw(self, quads: Floats, origin: Tile, view: View, atlas: Texture2D, time: float) -> None:
        """Draw rows from first to last. ``time`` is the wind's, in seconds."""
        with premultiplied_blending(atlas.ctx):
            self._shader.draw(
                quads.tobytes(),
                axes=view.axes,
                offset=view.offset_of(origin),
                pixels_per_tile=view.pixels_per_tile,
                wind_origin=[tile % _WIND_PERIOD / _WIND_PERIOD for tile in origin],
                wind_phases=[time * rate % math.tau for rate in _WIND_RATES],
                **bind({"atlas": atlas}),
            )
