"""The textures that hold the pages, and the quads that draw them from there."""

from __future__ import annotations

import math
import struct
from functools import lru_cache

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.gpu import make_texture
from procgen.arcade.ground.grid import GUTTER, SHEET_LEVEL, Square
from procgen.arcade.ground.sheets import MARGIN, Sheet

Box = tuple[float, float, float, float]  # left, bottom, right, top, as fractions of a page

WHOLE_PAGE: Box = (0, 0, 1, 1)
WRAP = 1024  # a quad knows its page's place modulo this, which keeps it small and exact
QUAD = struct.Struct("14f")  # the attributes of quad.glsl

_SURFACE_SLOT = (1 << SHEET_LEVEL) + 2 * MARGIN  # texels, one to a tile
_PATCHES = 4  # along a page's side: each is drawn as land or as water


class Atlas:
    """A square of slots, each with room for one page.

    Attributes:
        pages: The baked pictures. Alpha holds the distance from the shore.
        foam: Each wet page's `Sheet.foam`.
        current: Each wet page's `Sheet.current`.
    """

    def __init__(self, ctx: ArcadeContext, page_texels: int, slots: int) -> None:
        """Make room for ``slots`` pages, or for as many as the largest texture holds."""
        self.page_texels = page_texels
        self._slot = page_texels + 2 * GUTTER
        most = ctx.info.MAX_TEXTURE_SIZE // self._slot
        self._columns = min(math.ceil(math.sqrt(slots)), most)
        self.capacity = self._columns**2
        self.is_largest = self._columns == most
        self.pages = make_texture(ctx, *(self._columns * self._slot,) * 2)
        self.foam = make_texture(ctx, *(self._columns * _SURFACE_SLOT,) * 2)
        self.current = make_texture(ctx, *(self._columns * _SURFACE_SLOT,) * 2)
        self.target = ctx.framebuffer(color_attachments=[self.pages])

    def viewport(self, slot: int) -> tuple[int, int, int, int]:
        """A slot's texels in ``pages``, gutter included."""
        row, column = divmod(slot, self._columns)
        return column * self._slot, row * self._slot, self._slot, self._slot

    def write_surface(self, slot: int, data: Sheet) -> None:
        """Store what the water's shader reads for the page in a slot."""
        row, column = divmod(slot, self._columns)
        viewport = column * _SURFACE_SLOT, row * _SURFACE_SLOT, len(data.foam), len(data.foam)
        self.foam.write(data.foam.tobytes(), viewport=viewport)
        self.current.write(data.current.tobytes(), viewport=viewport)

    def quad(self, place: Square, box: Box, slot: int, level: int, source: Box) -> bytes:
        """Cover ``box`` of a place with the ``source`` part of a slot's page, of that level."""
        row, column = divmod(slot, self._columns)
        pairs = list(zip((column, row) * 2, source, strict=True))
        page = [(n + (GUTTER + f * self.page_texels) / self._slot) for n, f in pairs]
        surface = [(n + (MARGIN + f * (1 << level)) / _SURFACE_SLOT) for n, f in pairs]
        coordinates = [value / self._columns for value in page + surface]
        return QUAD.pack(place.column % WRAP, place.row % WRAP, *box, *coordinates)

    def close(self) -> None:
        """Free the textures."""
        for thing in (self.target, self.pages, self.foam, self.current):
            thing.delete()


def land_and_water(place: Square, data: Sheet) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """Split a page into boxes that are surely dry, and boxes that need the water's shader."""
    water = data.current[1:-1, 1:-1, 2]
    if place.is_overview or not water.any():
        return (WHOLE_PAGE,), ()
    near = water[:-2] | water[1:-1] | water[2:]
    near = near[:, :-2] | near[:, 1:-1] | near[:, 2:]  # the shore can reach into a land tile
    patches = min(_PATCHES, len(near))
    wet = near.reshape(patches, len(near) // patches, patches, -1).any(axis=(1, 3))
    return _runs(wet.tobytes(), False), _runs(wet.tobytes(), True)


@lru_cache(maxsize=1024)
def _runs(mask: bytes, value: bool) -> tuple[Box, ...]:
    """A few boxes that cover the patches with this value: runs along rows, stacked if alike."""
    side = math.isqrt(len(mask))
    boxes: dict[tuple[int, int, int], int] = {}  # (left, right, top): bottom
    for y, row in enumerate(np.frombuffer(mask, np.bool_).reshape(side, side) == value):
        for left, right in np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2):
            boxes[left, right, y + 1] = boxes.pop((left, right, y), y)
    return tuple(
        (left / side, bottom / side, right / side, top / side)
        for (left, right, top), bottom in boxes.items()
    )
