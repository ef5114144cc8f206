"""The textures that hold the pages, and the quads that draw them from there."""

from __future__ import annotations

import math
import struct

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D

from procgen.arcade.gpu import make_texture
from procgen.arcade.ground.cliff_data import Words
from procgen.arcade.ground.grid import CLOSE_LOD, GUTTER, MARGIN, Square
from procgen.arcade.ground.page_boxes import Foam, PageBox
from procgen.arcade.ground.stacks import Stacks, as_texels
from procgen.arcade.ground.tile_data import TileShaderData
from procgen.locks import cached_property

WRAP = 1024  # a quad knows its page's place modulo this, which keeps it small and exact
QUAD_COLUMNS = {"in_page": 2, "in_box": 4, "in_picture": 4, "in_surface": 4, "in_foam": 4}
QUAD = struct.Struct(f"{sum(QUAD_COLUMNS.values())}f")

_SURFACE_SLOT = (1 << CLOSE_LOD) + 2 * MARGIN  # texels, one to a tile


def set_filtered(texture: Texture2D, filtered: bool) -> None:
    """Choose whether reading a texture blends the four nearest texels, or takes one."""
    mode = texture.ctx.LINEAR if filtered else texture.ctx.NEAREST
    if texture.filter != (mode, mode):
        texture.filter = mode, mode


class PageAtlas:
    """A square of slots, each with room for one page.

    Attributes:
        pages: The baked pictures. Alpha holds the distance from the shore.
        foam: Each wet page's `TileShaderData.foam`.
        current: Each wet page's `TileShaderData.current`.
    """

    def __init__(self, ctx: ArcadeContext, page_texels: int, slots: int) -> None:
        """Make room for ``slots`` pages, or for as many as the largest texture holds."""
        self._ctx, self.page_texels = ctx, page_texels
        self._slot = page_texels + 2 * GUTTER
        most = ctx.info.MAX_TEXTURE_SIZE // self._slot
        self._columns = min(math.ceil(math.sqrt(slots)), most)
        self.capacity = self._columns**2
        self.is_largest = self._columns == most
        self.pages = make_texture(ctx, *(self._columns * self._slot,) * 2)
        self.foam = make_texture(ctx, *(self._columns * _SURFACE_SLOT,) * 2)
        self.current = make_texture(ctx, *(self._columns * _SURFACE_SLOT,) * 2)
        self.target = ctx.framebuffer(color_attachments=[self.pages])

    @cached_property
    def floors(self) -> Texture2D:
        """Each page's floors, multiplied by their alpha, in the same slot as the page."""
        return make_texture(self._ctx, *self.pages.size)

    @cached_property
    def floor_target(self) -> Framebuffer:
        """Draws into ``floors``."""
        return self._ctx.framebuffer(color_attachments=[self.floors])

    @cached_property
    def cliffs(self) -> Texture2D:
        """The `TileShaderData.cliffs` of each page that has a waterfall."""
        return make_texture(self._ctx, *self.foam.size, words=True)

    @cached_property
    def stacks(self) -> Texture2D:
        """The stacks of the ground, for each page on which they may move."""
        return make_texture(self._ctx, *(2 * self.foam.width,) * 2, words=True)

    @cached_property
    def floor_stacks(self) -> Texture2D:
        """The same for floors."""
        return make_texture(self._ctx, *(2 * self.foam.width,) * 2, words=True)

    def texels_per_tile(self, lod: int) -> int:
        """On a page of a LOD; at least 1."""
        return max(round(self.page_texels / (1 << lod)), 1)

    def viewport(self, slot: int) -> tuple[int, int, int, int]:
        """A slot's texels in ``pages``, gutter included."""
        row, column = divmod(slot, self._columns)
        return column * self._slot, row * self._slot, self._slot, self._slot

    def write_surface(self, slot: int, data: TileShaderData) -> None:
        """Store what the water's shader reads for the page in a slot."""
        self._write(self.foam, slot, data.foam)
        self._write(self.current, slot, data.current)

    def write_cliffs(self, slot: int, cliffs: Words) -> None:
        """Store what the waterfalls' shader reads."""
        self._write(self.cliffs, slot, cliffs)

    def write_stacks(self, texture: Texture2D, slot: int, stacks: Stacks) -> None:
        """Store a page's part of some stacks, in ``stacks`` or ``floor_stacks``."""
        self._write(texture, slot, as_texels(stacks))

    def _write(self, texture: Texture2D, slot: int, samples: np.ndarray) -> None:
        (row, column), side = divmod(slot, self._columns), texture.width // self._columns
        viewport = column * side, row * side, len(samples), len(samples)
        texture.write(samples.tobytes(), viewport=viewport)

    def quad(
        self, place: Square, box: PageBox, slot: int, lod: int, source: PageBox, foam: Foam
    ) -> bytes:
        """Cover ``box`` of a place with the ``source`` part of a slot's page, of that LOD."""
        row, column = divmod(slot, self._columns)
        pairs = list(zip((column, row) * 2, source, strict=True))
        page = [(n + (GUTTER + f * self.page_texels) / self._slot) for n, f in pairs]
        surface = [(n + (MARGIN + f * (1 << lod)) / _SURFACE_SLOT) for n, f in pairs]
        coordinates = [value / self._columns for value in page + surface]
        return QUAD.pack(place.column % WRAP, place.row % WRAP, *box, *coordinates, *foam)
