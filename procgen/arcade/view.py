"""What the cameras see, in a form that stays exact far from the origin."""

from __future__ import annotations

import math
from dataclasses import dataclass

from arcade import ArcadeContext

from procgen.units import WORLD, WORLD_LIMIT, Point, Rect, Tile

_FARTHEST = 16 * WORLD_LIMIT  # tiles from the origin that a view may reach: room to see it all

_MAX_VIEWS = 8  # a paused game draws without end and never updates
_RIPPLE_ZOOM = 4  # pixels a tile; on a smaller map, rain would cost much and show little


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
        projection, view = ctx.projection_matrix, ctx.view_matrix
        xx, xy, yx, yy, x, y = (
            sum(projection[4 * inner + row] * view[4 * column + inner] for inner in range(4))
            for column in (0, 1, 3)
            for row in (0, 1)
        )
        xx, xy, yx, yy = axes = xx * tile_size, xy * tile_size, yx * tile_size, yy * tile_size
        area = (xx * yy - xy * yx) or math.nan  # of a tile, in clip space
        middle_x, middle_y = (yx * y - yy * x) / area, (xy * x - xx * y) / area
        if not math.isfinite(middle_x + middle_y + area):
            raise ValueError("the active camera's position and zoom must be finite numbers")
        column, row = math.floor(middle_x), math.floor(middle_y)
        x, y = middle_x - column, middle_y - row
        across, up = (abs(yy) + abs(yx)) / abs(area), (abs(xy) + abs(xx)) / abs(area)
        anchor = column + origin[0], row + origin[1]
        if not (reach := max(abs(anchor[0]) + across, abs(anchor[1]) + up)) <= _FARTHEST:
            raise ValueError(
                "the active camera's position and zoom must keep its view within ±2^44 tiles of "
                f"the origin, but it reaches {reach:.3g}. The world ends at ±2^40"
            )
        seen = Rect.covering(x - across, y - up, x + across, y + up)
        target = ctx.active_framebuffer
        ratio = ctx.window.get_pixel_ratio() if target.is_default else 1  # as on a Retina screen
        width, height = (max(round(side * ratio), 1) for side in target.viewport[2:])
        return cls(
            anchor=anchor,
            axes=axes,
            offset=(-xx * x - yx * y, -xy * x - yy * y),
            tiles=Rect(seen.x + anchor[0], seen.y + anchor[1], seen.width, seen.height),
            pixels_per_tile=math.hypot(xx * width, xy * height) / 2,
            size=(width, height),
        )

    def offset_of(self, corner: Tile, snap: Point = (0, 0)) -> Point:
        """Where a tile's lower-left corner is in clip space, once moved by ``snap`` tiles."""
        x, y = corner[0] - self.anchor[0] + snap[0], corner[1] - self.anchor[1] + snap[1]
        xx, xy, yx, yy = self.axes
        return self.offset[0] + xx * x + yx * y, self.offset[1] + xy * x + yy * y


class FrameViews(list[View]):
    """The views of one frame. They last until the next is drawn, over any number of updates."""

    def __init__(self) -> None:
        super().__init__()
        self.is_complete = True
        self._sources: list[object] = []  # of each view

    def note(self, view: View, source: object) -> None:
        """Add a view. After an update has marked the frame complete, it begins a new one.

        It replaces one from an equal ``source``: a camera that moves in a paused game is one view.
        """
        noted = () if self.is_complete else zip(self, self._sources, strict=True)
        kept = [(seen, its) for seen, its in noted if its != source and seen.tiles != view.tiles]
        self[:], self._sources[:] = zip(*[*kept, (view, source)][-_MAX_VIEWS:], strict=True)
        self.is_complete = False

    def clear(self) -> None:
        """Forget every view."""
        self[:], self._sources[:] = (), ()

    def close_ups(self) -> tuple[Rect, ...]:
        """The tiles of each view that is near enough for ripples to show."""
        near = (view.tiles.overlap(WORLD) for view in self if view.pixels_per_tile >= _RIPPLE_ZOOM)
        return tuple(filter(None, near))
