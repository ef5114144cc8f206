"""Paints a page: everything about the ground that does not move."""

from __future__ import annotations

import math

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D

from procgen.arcade.gpu import QuadShader, bind, make_texture
from procgen.arcade.ground.cliff_data import CLIFF_FLAGS, COUNT_UNIT, Words, is_level
from procgen.arcade.ground.floor_data import FLOOR_FLAGS, LEVEL_UNIT
from procgen.arcade.ground.grid import DATA_SAMPLES, GUTTER, MARGIN, Square
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.palette import FLAGS, FLOOR_PATTERNS, ID, PATTERNS, ROWS, Palette
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.ground.tile_data import DISTANCE_UNIT, SHORE_UNIT, Bytes, TileShaderData
from procgen.arcade.ground.tile_data_cache import SquareData
from procgen.config.look import Look
from procgen.lru import LruCache
from procgen.units import Rect

_PERIOD = 2048  # samples after which the patterns repeat, so that float32 is exact anywhere
_SIDE = DATA_SAMPLES + 2 * MARGIN
_SAMPLERS = "u_ground", "u_tint", "u_foam"
_INPUTS = 6  # squares of tile data on the GPU; writing over one that is still in use waits for it


def bake_constants(
    look: Look, palette: Palette, art: TileArt, mixed: bool, cliffs: bool = False
) -> dict[str, float]:
    """What ``bake.glsl`` is compiled with. Most pages are not ``mixed``, and cost half as much."""
    return {
        "MIXED": mixed,
        "SMOOTH": look.style == "smooth",
        "HAS_ART": len(art) > 0,
        "HAS_TRANSITIONS": mixed and bool(art.transitions),
        "HAS_GLOW": palette.glows,
        "TERRACED": palette.terraces > 0,
        "HAS_CLIFFS": cliffs,
        "COUNT_UNIT": float(COUNT_UNIT),
        **CLIFF_FLAGS,
        "SHORE_UNIT": float(SHORE_UNIT),
        "DISTANCE_UNIT": float(DISTANCE_UNIT),
        **FLAGS,
        **{name: index for index, name in enumerate(ROWS)},
        **{name.upper(): index for index, name in enumerate(PATTERNS)},
    }


def floor_constants(look: Look, palette: Palette, art: TileArt, decks: bool) -> dict[str, float]:
    """What ``floors.glsl`` is compiled with. Only a page that has water needs ``decks``."""
    kinds = {FLOOR_PATTERNS.index(floor.ground) for floor in palette.floors}
    return {
        **bake_constants(look, palette, art, True),
        "HAS_DECKS": decks,
        "FLOOR_KINDS": sum(1 << kind for kind in kinds),
        "LEVEL_UNIT": float(LEVEL_UNIT),
        **FLOOR_FLAGS,
        **{f"FLOOR_{name.upper()}": index for index, name in enumerate(FLOOR_PATTERNS)},
    }


def shader_for(part: TileShaderData) -> str:
    """The name of the cheapest shader that can paint a page's ground."""
    if part.cliffs is not None and not is_level(part.cliffs):
        return "cliffs"
    return "uniform" if part.is_uniform else "mixed"


class Baker:
    """Runs ``bake.glsl`` and ``floors.glsl`` over a slot of the atlas. Call `restyle` first."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        # By the data's id, which stays its own since the data is kept too.
        self._inputs = LruCache[int, tuple[TileShaderData | None, dict[str, Texture2D]]](_INPUTS)
        for unused in range(_INPUTS):
            textures = {
                n: make_texture(ctx, _SIDE, _SIDE, words=n == "u_ground") for n in _SAMPLERS
            }
            self._inputs[unused] = None, textures
        self._floors: Bytes | None = None  # the data that is in the next
        self._floor_texture = make_texture(ctx, _SIDE, _SIDE, bytes(4 * _SIDE**2))
        self._palette = make_texture(ctx, ID + 1, len(ROWS))
        self._pictures: dict[int, Texture2D] = {}  # by texels a tile; there are nine sizes at most
        self._cliffs: Words | None = None  # likewise
        self._cliff_texture = make_texture(ctx, _SIDE, _SIDE, bytes(16 * _SIDE**2), words=True)
        self._variants: dict[str, tuple[str, dict[str, float]]] = {}
        self._shaders: dict[str, QuadShader] = {}

    def restyle(self, look: Look, palette: Palette, art: TileArt) -> None:
        """Take on a new config. Only another style, or other kinds of thing, compile anything."""
        variants = {
            "uniform": ("bake", bake_constants(look, palette, art, mixed=False)),
            "mixed": ("bake", bake_constants(look, palette, art, mixed=True)),
        }
        if palette.cliff is not None:
            variants["cliffs"] = "bake", bake_constants(look, palette, art, mixed=True, cliffs=True)
        if palette.floors:
            variants["floors"] = "floors", floor_constants(look, palette, art, decks=False)
            variants["decks"] = "floors", floor_constants(look, palette, art, decks=True)
        if variants != self._variants:
            self._shaders = {
                name: QuadShader(self._ctx, "slot", fragment, {}, constants)
                for name, (fragment, constants) in variants.items()
            }
            self._variants, self._warm = variants, False
        self._look, self._art = look, art
        self._cliff_biomes = palette.cliff or 0, max(palette.ramp, 0)
        self._pictures.clear()
        self._palette.write(palette.table(art))

    def bake(
        self,
        place: Square,
        data: TileShaderData,
        shader: str,
        atlas: PageAtlas,
        slot: int,
        samples: Rect,
    ) -> None:
        """Paint the page at ``place`` into a slot, with the shader that `shader_for` named.

        Only ``samples`` are painted, which are counted from the page's corner.
        """
        # Drivers finish compiling at the first draw, so the first page is painted by every shader.
        others = [] if self._warm else [one for key, one in self._shaders.items() if key != shader]
        chosen, self._warm = [*others, self._shaders[shader]], True
        self._paint(chosen, place, data, atlas, atlas.target, slot, samples)

    def bake_floors(
        self,
        place: Square,
        data: SquareData,
        has_decks: bool,
        atlas: PageAtlas,
        slot: int,
        samples: Rect,
    ) -> None:
        """The same for its floors."""
        if data.floors is not None and data.floors is not self._floors:
            self._floors = data.floors
            self._floor_texture.write(data.floors.tobytes())
        shader = self._shaders["decks" if has_decks else "floors"]
        self._paint([shader], place, data.ground, atlas, atlas.floor_target, slot, samples)

    def _paint(
        self,
        shaders: list[QuadShader],
        place: Square,
        data: TileShaderData,
        atlas: PageAtlas,
        target: Framebuffer,
        slot: int,
        samples: Rect,
    ) -> None:
        texel = place.samples / atlas.page_texels
        art_side = max(round(atlas.page_texels / (1 << place.lod)), 1)
        textures = {**self._textures_of(data), "u_palette": self._palette}
        if data.cliffs is not None and data.cliffs is not self._cliffs:
            self._cliffs = data.cliffs
            self._cliff_texture.write(data.cliffs.tobytes())
        textures |= {"u_floors": self._floor_texture, "u_cliffs": self._cliff_texture}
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
            "u_has_cliffs": int(data.cliffs is not None),
            "u_cliff_biomes": self._cliff_biomes,
            "u_detail": self._look.detail,
            "u_relief": self._look.relief,
            **bind(textures),
        }
        target.viewport = texels = atlas.viewport(slot)
        target.scissor = _texels_under(samples, texel, Rect(*texels))
        with target.activate(), self._ctx.enabled_only():
            for shader in shaders:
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


def _texels_under(samples: Rect, texel: float, slot: Rect) -> Rect:
    """The part of a slot that shows some samples, with a texel more for derivatives."""
    x, y = (math.floor(value / texel) + GUTTER - 1 for value in samples[:2])
    width, height = (math.ceil(value / texel) + 3 for value in samples[2:])
    return Rect(slot.x + x, slot.y + y, width, height).overlap(slot) or Rect(0, 0, 0, 0)
