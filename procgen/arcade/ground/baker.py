"""Paints a page: everything about the ground that does not move."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D

from procgen.arcade.gpu import QuadShader, bind, make_texture
from procgen.arcade.ground.art_textures import ART_CONSTANTS, ArtTextures, half_tile
from procgen.arcade.ground.cliff_data import CLIFF_FLAGS, COUNT_UNIT, is_level
from procgen.arcade.ground.floor_data import FLOOR_FLAGS, LEVEL_UNIT
from procgen.arcade.ground.grid import DATA_SAMPLES, GUTTER, MARGIN, Square
from procgen.arcade.ground.page_atlas import PageAtlas
from procgen.arcade.ground.page_boxes import live_flags
from procgen.arcade.ground.palette import (
    FLAGS,
    FLOOR_PATTERNS,
    ID,
    PATTERNS,
    RAISED,
    ROWS,
    TILED,
    Palette,
)
from procgen.arcade.ground.pictures import DRY, OPAQUE
from procgen.arcade.ground.stacks import UNBAKED, Stacks, as_texels
from procgen.arcade.ground.tile_data import DISTANCE_UNIT, SHORE_UNIT, TileShaderData
from procgen.arcade.ground.tile_data_cache import SquareData
from procgen.config.look import Look
from procgen.lru import LruCache
from procgen.units import Rect

_PERIOD = 2048  # samples after which the patterns repeat, so that float32 is exact anywhere
_SIDE = DATA_SAMPLES + 2 * MARGIN
_NO_STACKS: Stacks = np.zeros((1, 2 * _SIDE, 2 * _SIDE), np.uint16)
_INPUTS = 6  # squares of tile data on the GPU; writing over one that is still in use waits for it


def bake_constants(
    look: Look, palette: Palette, mixed: bool, cliffs: bool = False
) -> dict[str, float]:
    """What ``bake.glsl`` is compiled with. Most pages are not ``mixed``, and cost half as much."""
    art = palette.art
    return {
        "MIXED": mixed,
        "SMOOTH": look.style == "smooth",
        "HAS_ART": len(art.pictures) > 0,
        "HAS_CUT_ART": any(count for _, count in art.ranges + art.floor_ranges),
        "HAS_TILED_BIOMES": mixed and bool(art.tiled_biomes),
        "HAS_STACKS": mixed and art.tiler is not None,
        "SHADES_ART": True,
        "ART_RELIEF": float(not art.is_autotiled),
        "HAS_GLOW": palette.glows,
        "TERRACED": palette.terraces > 0,
        "HAS_CLIFFS": cliffs,
        "COUNT_UNIT": float(COUNT_UNIT),
        **CLIFF_FLAGS,
        "SHORE_UNIT": float(SHORE_UNIT),
        "DISTANCE_UNIT": float(DISTANCE_UNIT),
        **FLAGS,
        **ART_CONSTANTS,
        **{name: index for index, name in enumerate(ROWS)},
        **{name.upper(): index for index, name in enumerate(PATTERNS)},
    }


def floor_constants(look: Look, palette: Palette, decks: bool) -> dict[str, float]:
    """What ``floors.glsl`` is compiled with. Only a page that has water needs ``decks``."""
    kinds = {FLOOR_PATTERNS.index(floor.ground) for floor in palette.floors}
    return {
        **bake_constants(look, palette, True),
        "SHADES_ART": False,
        "HAS_DECKS": decks,
        "FLOOR_KINDS": sum(1 << kind for kind in kinds),
        "LEVEL_UNIT": float(LEVEL_UNIT),
        **FLOOR_FLAGS,
        **{f"FLOOR_{name.upper()}": index for index, name in enumerate(FLOOR_PATTERNS)},
    }


def tile_constants(look: Look, palette: Palette, floors: bool) -> dict[str, float]:
    """What ``bake_tiles.glsl`` is compiled with."""
    return bake_constants(look, palette, True) | {"SHADES_ART": False, "OF_FLOORS": floors}


class Job(NamedTuple):
    """Some samples of a page to paint, which are counted from its corner."""

    place: Square
    data: SquareData
    atlas: PageAtlas
    slot: int
    samples: Rect


class Baker:
    """Runs a baking shader over a slot of the atlas. Call `restyle` first."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._inputs = _Uploads(
            _INPUTS, ctx, _SIDE, {"u_ground": True, "u_tint": False, "u_foam": False}
        )
        self._floors = _Uploads(1, ctx, _SIDE, {"u_floors": False})
        self._cliffs = _Uploads(1, ctx, _SIDE, {"u_cliffs": True})
        self._stacks = _Uploads(_INPUTS, ctx, 2 * _SIDE, {"u_stacks": True})
        self._palette_texture = make_texture(ctx, ID + 1, len(ROWS))
        self._variants: dict[str, tuple[str, dict[str, float]]] = {}
        self._shaders: dict[str, QuadShader] = {}

    def restyle(self, look: Look, palette: Palette, art: ArtTextures | None) -> None:
        """Take on a new config. Only another style, or other kinds of thing, compile anything."""
        variants = {
            "uniform": ("bake", bake_constants(look, palette, mixed=False)),
            "mixed": ("bake", bake_constants(look, palette, mixed=True)),
            "cliffs": ("bake", bake_constants(look, palette, mixed=True, cliffs=True)),
            "tiles": ("bake_tiles", tile_constants(look, palette, floors=False)),
            "floors": ("floors", floor_constants(look, palette, decks=False)),
            "decks": ("floors", floor_constants(look, palette, decks=True)),
            "floor tiles": ("bake_tiles", tile_constants(look, palette, floors=True)),
        }
        if variants != self._variants:
            self._variants, self._shaders = variants, {}
        self._expected = _expected_shaders(look, palette)
        self._look, self._palette, self._art = look, palette, art
        self._palette_texture.write(palette.table())

    def shader_for(self, place: Square, part: TileShaderData, tiled: Stacks | None) -> str:
        """The name of the cheapest shader that can paint a page's ground."""
        if part.cliffs is not None and not is_level(part.cliffs):
            return "cliffs"
        is_shaded = _is_shaded(self._look, self._palette)
        if tiled is not None:
            is_bare = (tiled[0] & (OPAQUE | DRY * is_shaded) == OPAQUE).all()
            return "tiles" if is_bare and not (part.tags & RAISED).any() else "mixed"
        if place.is_overview and not is_shaded and (part.tags & TILED).all():
            return "tiles"
        return "uniform" if part.is_uniform else "mixed"

    def bake(self, job: Job, shader: str) -> None:
        """Paint ground, with the shader that `shader_for` named."""
        # Drivers finish compiling at the first draw, so the first page is painted by every shader.
        cold = [name for name in self._expected if name not in self._shaders and name != shader]
        self._paint(job, [*cold, shader], job.atlas.target, job.data.tiled.ground)

    def bake_floors(self, job: Job, shader: str) -> None:
        """Paint floors, with the shader ``floors``, ``decks`` or ``floor tiles``."""
        self._paint(job, [shader], job.atlas.floor_target, job.data.tiled.floors)

    def _paint(
        self, job: Job, shaders: list[str], target: Framebuffer, tiled: Stacks | None
    ) -> None:
        place, data, floors, atlas = job.place, job.data.ground, job.data.floors, job.atlas
        texel, side = place.samples / atlas.page_texels, atlas.texels_per_tile(place.lod)
        textures = {
            **self._inputs.of(data, lambda: (data.ground, data.tint, data.foam)),
            **self._floors.of(floors, lambda: [floors]),
            **self._cliffs.of(data.cliffs, lambda: [data.cliffs]),
            "u_palette": self._palette_texture,
        }
        if self._art:
            # A shader would read another square's stacks, so a square with none is given zeros.
            stacks = _NO_STACKS if tiled is None else tiled
            textures |= self._art.still(side) | self._stacks.of(stacks, lambda: [as_texels(stacks)])
        uniforms = {
            "u_origin": tuple(index * place.samples % _PERIOD for index in place[1:]),
            "u_corner": tuple(first + MARGIN for first in place.corner_in_data),
            "u_samples": place.samples,
            "u_texel": texel,
            "u_gutter": GUTTER * texel,
            "u_overview": int(place.is_overview),
            "u_art_shift": half_tile(side),
            "u_leaves_out": live_flags(place) & UNBAKED,
            "u_has_cliffs": int(data.cliffs is not None),
            "u_cliff_biomes": (self._palette.cliff or 0, max(self._palette.ramp, 0)),
            "u_detail": self._look.detail,
            "u_relief": self._look.relief,
            **bind(textures),
        }
        target.viewport = texels = atlas.viewport(job.slot)
        target.scissor = _texels_under(job.samples, texel, Rect(*texels))
        with target.activate(), self._ctx.enabled_only():
            for name in shaders:
                if name not in self._shaders:
                    fragment, constants = self._variants[name]
                    self._shaders[name] = QuadShader(self._ctx, "slot", fragment, {}, constants)
                self._shaders[name].draw(b"", **uniforms)


class _Uploads:
    """Textures for the data of the last few squares. ``samplers`` says which hold words."""

    def __init__(
        self, count: int, ctx: ArcadeContext, side: int, samplers: dict[str, bool]
    ) -> None:
        self._ctx, self._side, self._samplers = ctx, side, samplers
        # By the data's id, which stays its own since the data is kept too.
        self._held = LruCache[int, tuple[object, dict[str, Texture2D]]](count)
        self._last: dict[str, Texture2D] = {}

    def of(self, data: object, arrays: Callable[[], Iterable[Any]]) -> dict[str, Texture2D]:
        """Its textures, in place of the longest unused if it has none. For None, any will do."""
        if data is None and self._last:
            return self._last
        if not (held := self._held.get(id(data))):
            is_full = len(self._held) == self._held.capacity
            held = self._held[id(data)] = (
                data,
                self._held.pop_oldest()[1] if is_full else self._new(),
            )
            for texture, array in zip(held[1].values(), arrays(), strict=True):
                if array is not None:
                    texture.write(array.tobytes())
        self._last = held[1]
        return self._last

    def _new(self) -> dict[str, Texture2D]:
        size = self._side, self._side
        return {
            n: make_texture(self._ctx, *size, words=words) for n, words in self._samplers.items()
        }


def _is_shaded(look: Look, palette: Palette) -> bool:
    """Whether hills are shaded over the user's art."""
    return look.relief > 0 and not palette.art.is_autotiled


def _expected_shaders(look: Look, palette: Palette) -> list[str]:
    """Those that a world will probably need. The built-in look's take seconds to compile."""
    art = palette.art
    has_patterns = len(art.tiled_biomes) < len(palette.biomes)
    has_floors = len(art.tiled_floors) < len(palette.floors)
    needs = {
        "uniform": has_patterns,
        "mixed": has_patterns or _is_shaded(look, palette),
        "cliffs": palette.cliff is not None,
        "tiles": art.tiler,
        "floors": has_floors,
        "decks": has_floors,
        "floor tiles": art.tiler or palette.floors,
    }
    return [name for name, is_needed in needs.items() if is_needed]


def _texels_under(samples: Rect, texel: float, slot: Rect) -> Rect:
    """The part of a slot that shows some samples, with a texel more for derivatives."""
    x, y = (math.floor(value / texel) + GUTTER - 1 for value in samples[:2])
    width, height = (math.ceil(value / texel) + 3 for value in samples[2:])
    return Rect(slot.x + x, slot.y + y, width, height).overlap(slot) or Rect(0, 0, 0, 0)
