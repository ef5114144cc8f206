"""The textures that hold the pages, and the quads that draw them from there."""

from __future__ import annotations

import math
import struct
from enum import IntEnum
from functools import lru_cache

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.ground.gpu import make_texture
from procgen.arcade.ground.grid import CLOSE_LEVEL, GUTTER, Square
from procgen.arcade.ground.sheets import MARGIN, Bytes, Sheet
from procgen.units import Bools

Box = tuple[float, float, float, float]  # left, bottom, right, top, as fractions of a page

WHOLE_PAGE: Box = (0, 0, 1, 1)
WRAP = 1024  # a quad knows its page's place modulo this, which keeps it small and exact
QUAD = struct.Struct("14f")  # the attributes of quad.glsl

_SURFACE_SLOT = (1 << CLOSE_LEVEL) + 2 * MARGIN  # texels, one to a tile
_PATCHES = 4  # along a page's side: each is of one kind


class Kind(IntEnum):
    """Which shader a box needs. Software OpenGL pays for every branch, so there are several."""

    STILL = 0  # land, or water too far away to be seen moving
    OPEN = 1  # water with no foam and no current
    BANK = 2  # anything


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
        self.target.delete()
        for texture in (self.pages, self.foam, self.current):
            texture.delete()


def split(place: Square, data: Sheet) -> list[tuple[Box, ...]]:
    """A page's boxes of each `Kind`."""
    water, busy = data.current[..., 2], data.current[..., 3]
    if place.level > CLOSE_LEVEL or not water.any():
        return [(WHOLE_PAGE,), (), ()]
    wet = _patches(water[1:-1, 1:-1], 1)  # the shore can reach into a land tile
    kinds = wet * np.where(_patches(busy, MARGIN), Kind.BANK, Kind.OPEN)
    return [_runs(kinds.astype(np.uint8).tobytes(), kind) for kind in Kind]


def _patches(tiles: Bytes, reach: int) -> Bools:
    """Which patches have a marked tile within ``reach``, which is also the array's margin."""
    size = len(tiles) - 2 * reach
    step = max(size // _PATCHES, 1)
    starts = np.arange(0, size, step)[:, None]
    within = (np.arange(len(tiles)) >= starts) & (np.arange(len(tiles)) < starts + step + 2 * reach)
    marked: Bools = within @ (tiles > 0) @ within.T
    return marked


@lru_cache(maxsize=1024)
def _runs(kinds: bytes, kind: Kind) -> tuple[Box, ...]:
    """A few boxes that cover the patches of one kind: runs along rows, stacked if alike."""
    side = math.isqrt(len(kinds))
    boxes: dict[tuple[int, int, int], int] = {}  # (left, right, top): bottom
    for y, row in enumerate(np.frombuffer(kinds, np.uint8).reshape(side, side) == kind):
        for left, right in np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2):
            boxes[left, right, y + 1] = boxes.pop((left, right, y), y)
    return tuple(
        (left / side, bottom / side, right / side, top / side)
        for (left, right, top), bottom in boxes.items()
    )
