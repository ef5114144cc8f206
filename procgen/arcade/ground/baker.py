"""Paints a page: everything about the ground that does not move."""

from __future__ import annotations

from arcade import ArcadeContext
from arcade.gl import Texture2D

from procgen.arcade.gpu import QuadShader, bind, make_texture
from procgen.arcade.ground.grid import DATA_SAMPLES, GUTTER, Square
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.palette import FLAGS, PATTERNS, Palette
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.ground.tile_data import DISTANCE_UNIT, MARGIN, SHORE_UNIT, TileShaderData
from procgen.config.look import Look
from procgen.lru import LruCache

_PERIOD = 2048  # samples after which the patterns repeat, so that float32 is exact anywhere
_SIDE = DATA_SAMPLES + 2 * MARGIN
_SAMPLERS = "u_ground", "u_tint", "u_foam"
_INPUTS = 6  # squares of tile data on the GPU; writing over one that is still in use waits for it


def bake_constants(look: Look, art: TileArt, mixed: bool, glows: bool = False) -> dict[str, float]:
    """What ``bake.glsl`` is compiled with. Most pages are not ``mixed``, and cost half as much."""
    return {
        "MIXED": mixed,
        "SMOOTH": look.style == "smooth",
        "HAS_ART": len(art) > 0,
        "HAS_TRANSITIONS": mixed and bool(art.transitions),
        "HAS_GLOW": glows,
        "SHORE_UNIT": float(SHORE_UNIT),
        "DISTANCE_UNIT": float(DISTANCE_UNIT),
        **FLAGS,
        **{name.upper(): index for index, name in enumerate(PATTERNS)},
    }


class Baker:
    """Runs ``bake.glsl`` over one slot of the atlas at a time. Call `restyle` first."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        # By the data's id, which stays its own since the data is kept too.
        self._inputs = LruCache[int, tuple[TileShaderData | None, dict[str, Texture2D]]](_INPUTS)
        for unused in range(_INPUTS):
            textures = {
                n: make_texture(ctx, _SIDE, _SIDE, words=n == "u_ground") for n in _SAMPLERS
            }
            self._inputs[unused] = None, textures
        self._palette = make_texture(ctx, 256, 4)
        self._pictures: dict[int, Texture2D] = {}  # by texels a tile; there are nine sizes at most
        self._variants: list[dict[str, float]] = []
        self._shaders: list[QuadShader] = []

    def restyle(self, look: Look, palette: Palette, art: TileArt) -> None:
        """Take on a new config. Only a change of style, glow or kinds of art compiles anything."""
        variants = [bake_constants(look, art, mixed, palette.glows) for mixed in (False, True)]
        if variants != self._variants:
            self._shaders = [QuadShader(self._ctx, "slot", "bake", {}, one) for one in variants]
            self._variants, self._warm = variants, False
        self._look, self._art = look, art
        self._pictures.clear()
        self._palette.write(palette.table(art.ranges), viewport=(len(palette.biomes), 4))

    def bake(
        self, place: Square, data: TileShaderData, is_uniform: bool, atlas: PageAtlas, slot: int
    ) -> None:
        """Paint the page at ``place`` into a slot. See `TileShaderData.is_uniform`."""
        texel = place.samples / atlas.page_texels
        art_side = max(round(atlas.page_texels / (1 << place.lod)), 1)
        textures = {**self._textures_of(data), "u_palette": self._palette}
        # Left unset, it would share unit 0 with a sampler of another type, which is an error.
        textures["u_art"] = self._pictures_at(art_side) if self._art else self._palette
        uniforms = {
            "u_origin": tuple(index * place.samples % _PERIOD for index in place[1:]),
            "u_corner": tuple(first + MARGIN for first in place.corner_in_data),
            "u_samples": place.samples,
            "u_texel": texel,
            "u_gutter": GUTTER * texel,
            "u_overview": int(place.is_overview),
            "u_art_side": art_side,
            "u_art_columns": self._art.columns,
            "u_detail": self._look.detail,
            "u_relief": self._look.relief,
            **bind(textures),
        }
        # Drivers finish compiling at the first draw, so the first page is painted by both.
        chosen = [self._shaders[not is_uniform]] if self._warm else self._shaders
        self._warm = True
        atlas.target.viewport = atlas.viewport(slot)
        with atlas.target.activate(), self._ctx.enabled_only():
            for shader in chosen:
                shader.draw(b"", **uniforms)

    def _textures_of(self, data: TileShaderData) -> dict[str, Texture2D]:
        """Tile data on the GPU, in place of the longest unused if it is not there yet."""
        if held := self._inputs.get(id(data)):
            return held[1]
        _, textures = self._inputs.pop_oldest()
        textures["u_ground"].write(data.ground.tobytes())
        textures["u_tint"].write(data.tint.tobytes())
        textures["u_foam"].write(data.foam.tobytes())
        self._inputs[id(data)] = data, textures
        return textures

    def _pictures_at(self, side: int) -> Texture2D:
        if side not in self._pictures:
            width = side * self._art.columns
            self._pictures[side] = make_texture(self._ctx, width, width, self._art.laid_out(side))
        return self._pictures[side]
