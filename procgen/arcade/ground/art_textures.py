"""The user's art on the GPU."""

from __future__ import annotations

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D

from procgen.arcade.gpu import make_texture
from procgen.arcade.ground.pictures import MOVING, OPAQUE, WET, Pictures
from procgen.arcade.ground.stacks import DEPTH_UNIT
from procgen.arcade.ground.water_tones import WaterTones
from procgen.lru import LruCache
from procgen.units import Floats

TILE_COLUMNS = 256  # of the table of tiles
ART_CONSTANTS = {"TILE_COLUMNS": TILE_COLUMNS, "DEPTH_UNIT": DEPTH_UNIT, "OPAQUE": OPAQUE}

_MOST_SHEETS = 6  # of different sizes


def half_tile(side: int) -> float:
    """The part of a tile by which a layer is shifted: whole texels, if it has ``side`` of them."""
    return side // 2 / side


class ArtTextures:
    """What ``pictures.glsl`` reads: sheets for each size of tile, made when first asked for."""

    def __init__(self, ctx: ArcadeContext, pictures: Pictures, waters: Floats) -> None:
        """``waters`` is for `WaterTones`."""
        self._ctx, self._pictures = ctx, pictures
        self.may_move = bool((pictures.traits & (MOVING | WET)).any())
        self._tones = WaterTones(pictures.batches, waters)
        self._tone_table = _texture_of(ctx, self._tones.table)
        self._sheets = LruCache[int, _SheetTextures](_MOST_SHEETS)
        is_soft = any(batch.enlarging for batch in pictures.batches)
        self._largest = 1 << 16 if is_soft else max(pictures.sides, default=1)

    def still(self, side: int) -> dict[str, Texture2D]:
        """The samplers for tiles of ``side`` texels, each in its first frame."""
        sheet = self._sheet(side)
        return {"u_art": sheet.colors, "u_art_water": sheet.water, "u_art_tiles": sheet.first}

    def at_time(self, side: int, seconds: float) -> dict[str, Texture2D]:
        """The same for the frames that are shown at a time, and with the tones of the water."""
        sheet, shown = self._sheet(side), self._pictures.shown_at(int(seconds * 1000 + 1e-6))
        if not np.array_equal(shown, sheet.shown):
            sheet.shown = shown
            sheet.now.write(sheet.table().tobytes())
        return {**self.still(side), "u_art_tiles": sheet.now, "u_tones": self._tone_table}

    def _sheet(self, side: int) -> _SheetTextures:
        side = min(side, self._largest)
        return self._sheets.fetch(
            side, lambda: _SheetTextures(self._ctx, self._pictures, side, self._tones)
        )


class _SheetTextures:
    """A `Sheet`, with tables of each tile's box on it: at first, and now."""

    def __init__(
        self, ctx: ArcadeContext, pictures: Pictures, side: int, tones: WaterTones
    ) -> None:
        sheet = pictures.sheet(side, tones.rows)
        while max(sheet.colors.shape) > ctx.info.MAX_TEXTURE_SIZE:
            sheet = pictures.sheet(side := side // 2, tones.rows)
        self._boxes, self.shown = sheet.boxes, pictures.shown_at(0)
        height, width, _ = sheet.colors.shape
        self.colors = make_texture(ctx, width, height, sheet.colors.tobytes())
        self.water = _texture_of(ctx, sheet.water)
        self.first, self.now = (_texture_of(ctx, self.table()) for _ in range(2))

    def table(self) -> Floats:
        """The box of the picture that each tile shows, by the tile's number."""
        table = np.ones((len(self.shown) // TILE_COLUMNS + 1, TILE_COLUMNS, 4), np.float32)
        table.reshape(-1, 4)[1 : len(self.shown) + 1] = self._boxes[self.shown]
        return table


def _texture_of(ctx: ArcadeContext, texels: np.ndarray) -> Texture2D:
    """Bytes or floats, which are not filtered."""
    size, dtype = (texels.shape[1], len(texels)), f"f{texels.itemsize}"
    return ctx.texture(size, dtype=dtype, data=texels.tobytes(), filter=(ctx.NEAREST,) * 2)
