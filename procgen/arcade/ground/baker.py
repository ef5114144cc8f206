"""Paints a page: everything about the ground that does not move."""

from __future__ import annotations

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D

from procgen.arcade.ground import palette as flags
from procgen.arcade.ground.atlas import Atlas
from procgen.arcade.ground.gpu import UNIT_SQUARE, Shader, make_texture
from procgen.arcade.ground.grid import GUTTER, OVERVIEW_SAMPLES, Square
from procgen.arcade.ground.palette import PATTERNS, Palette
from procgen.arcade.ground.sheets import MARGIN, Sheet
from procgen.arcade.ground.tile_art import TileArt
from procgen.config.look import Look

_PERIOD = 2048  # samples after which the patterns repeat, so that float32 is exact anywhere
_DATA_SIDE = OVERVIEW_SAMPLES + 2 * MARGIN


def bake_constants(look: Look, art: TileArt) -> dict[str, float]:
    """What ``bake.glsl`` is compiled with. Colors and numbers are not, so they change quickly."""
    return {
        "SMOOTH": look.style == "smooth",
        "HAS_ART": len(art) > 0,
        "HAS_TRANSITIONS": bool(art.transitions),
        "MARGIN": MARGIN,
        **{
            name: getattr(flags, name)
            for name in ("WATER", "WALL", "RAISED", "WHOLE", "TRANSITION")
        },
        **{name.upper(): index for index, name in enumerate(PATTERNS)},
    }


class Baker:
    """Runs ``bake.glsl`` over one slot of the atlas at a time."""

    def __init__(self, ctx: ArcadeContext, look: Look, palette: Palette, art: TileArt) -> None:
        self._ctx = ctx
        self._ground = make_texture(ctx, _DATA_SIDE, _DATA_SIDE, exact=True)
        self._borders = make_texture(ctx, _DATA_SIDE, _DATA_SIDE, exact=True)
        self._tint = make_texture(ctx, _DATA_SIDE, _DATA_SIDE)
        self._palette = make_texture(ctx, 256, 3, exact=True)
        self._pictures: dict[int, Texture2D] = {}  # by texels a tile; there are nine sizes at most
        self._corners = ctx.buffer(data=UNIT_SQUARE)
        self._square = ctx.geometry(
            [BufferDescription(self._corners, "2f", ["in_corner"])], mode=ctx.TRIANGLE_STRIP
        )
        self._constants = bake_constants(look, art)
        self._shader = Shader(ctx, "slot", "bake", self._constants)
        self.restyle(look, palette, art)

    def restyle(self, look: Look, palette: Palette, art: TileArt) -> None:
        """Take on a new config."""
        if (constants := bake_constants(look, art)) != self._constants:
            self._shader.close(self._square)
            self._shader, self._constants = Shader(self._ctx, "slot", "bake", constants), constants
        self._art = art
        self._drop_pictures()
        self._palette.write(palette.table(art.ranges), viewport=(len(palette.biomes), 3))
        self._shader.set(u_detail=look.detail, u_relief=look.relief, u_art_columns=art.columns)

    def bake(self, place: Square, data: Sheet, atlas: Atlas, slot: int) -> None:
        """Paint the page at ``place`` into a slot."""
        size = len(data.ground), len(data.ground)
        self._ground.write(data.ground.tobytes(), viewport=size)
        self._borders.write(data.borders.tobytes(), viewport=size)
        self._tint.write(data.tint.tobytes(), viewport=size)
        texel = place.samples / atlas.page_texels
        art_side = max(round(atlas.page_texels / (1 << place.level)), 1)
        self._shader.bind(
            u_art=self._pictures_at(art_side),
            u_ground=self._ground,
            u_borders=self._borders,
            u_tint=self._tint,
            u_palette=self._palette,
        )
        self._shader.set(
            u_origin=(place.column * place.samples % _PERIOD, place.row * place.samples % _PERIOD),
            u_samples=place.samples,
            u_texel=texel,
            u_gutter=GUTTER * texel,
            u_overview=int(place.is_overview),
            u_art_side=art_side,
        )
        with atlas.target.activate(), self._ctx.enabled_only():
            atlas.target.viewport = atlas.viewport(slot)
            self._square.render(self._shader.program)

    def close(self) -> None:
        """Free every GL object."""
        self._shader.close(self._square)
        self._drop_pictures()
        for thing in (self._ground, self._borders, self._tint, self._palette, self._corners):
            thing.delete()

    def _pictures_at(self, side: int) -> Texture2D:
        if not self._art:
            return self._tint  # any texture will do for a sampler that is never read
        if side not in self._pictures:
            width = side * self._art.columns
            self._pictures[side] = make_texture(self._ctx, width, width, self._art.laid_out(side))
        return self._pictures[side]

    def _drop_pictures(self) -> None:
        while self._pictures:
            self._pictures.popitem()[1].delete()
