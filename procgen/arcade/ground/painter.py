"""Puts pages on the screen: land as it was baked, and water with everything that moves."""

from __future__ import annotations

import math
from itertools import product
from typing import Literal

from arcade import ArcadeContext

from procgen.arcade.gpu import QuadShader, bind, make_texture, premultiplied_blending
from procgen.arcade.ground import waves
from procgen.arcade.ground.cliff_data import CLIFF_FLAGS, COUNT_UNIT
from procgen.arcade.ground.grid import GUTTER
from procgen.arcade.ground.page_atlas import QUAD, QUAD_COLUMNS, WRAP, PageAtlas, set_filtered
from procgen.arcade.ground.page_boxes import RUNNING, ShaderKind
from procgen.arcade.ground.pages import ViewQuads
from procgen.arcade.ground.ripples import RippleMap
from procgen.arcade.ground.tile_data import FASTEST_FLOW
from procgen.arcade.view import View
from procgen.config.keys import Color
from procgen.locks import cached_property
from procgen.units import Point

Quality = Literal["high", "medium", "low"]
QUALITIES: tuple[Quality, ...] = ("low", "medium", "high")

_WAVE_PERIOD = 64  # tiles after which the calm water's pattern repeats
_LOOP = 240.0  # seconds after which its motion does
_STILL, _LIVELY = 6.0, 14.0  # pixels a tile between which that motion fades in
_FINE_WAVES = 36.0  # pixels a tile up to which its texels are too small to need filtering
_SHORE_FADE = 2 / 3  # pixels from the shore over which water starts to move
_EDGE_FADE = 1.4  # pixels across an edge of foam
_FINEST_EDGE = 0.03  # tiles: any finer would show the steps of the bytes that distances come from
_STEEPEST_BANK = 4.1  # a page's alpha rises by less than this in a tile, except at a wall
OVERLAP = 3e-4  # of a box: closes the cracks between boxes of different sizes
_SAME_SCALE = 1e-6  # a difference that adds up to no part of a pixel across a screen

_Variant = tuple[ShaderKind, bool]  # of a shader: what it draws, and whether with ripples


def paint_constants(
    quality: Quality, crisp: bool, kind: ShaderKind, rippled: bool
) -> dict[str, float]:
    """What ``land.glsl`` and ``water.glsl`` are compiled with."""
    return {
        **{name.upper(): rank for rank, name in enumerate(QUALITIES)},
        "QUALITY": QUALITIES.index(quality),
        "AT_BANK": kind > ShaderKind.OPEN,
        "HAS_CURRENT": kind in (ShaderKind.RIVER, ShaderKind.ANY),
        "IN_RIVER": kind == ShaderKind.RIVER,
        "BENDS": rippled and quality == "high" and kind != ShaderKind.RIVER,
        "RIPPLED": rippled,
        "CRISP": crisp,
        "OVERLAP": OVERLAP,
        "WRAP": float(WRAP),
        "GUTTER": float(GUTTER),
        "FASTEST_FLOW": FASTEST_FLOW,
        "RUNNING": RUNNING,
        "WAVE_PERIOD": float(_WAVE_PERIOD),
        "WAVE_CELLS": float(waves.CELLS),
        "WAVE_TEXELS": float(waves.SIDE),
        "LOOP": _LOOP,
    }


def overlay_constants(crisp: bool) -> dict[str, float]:
    """What ``overlay.glsl`` and ``falls.glsl`` are compiled with."""
    return {
        "CRISP": crisp,
        "WRAP": float(WRAP),
        "OVERLAP": 0.0,  # or what is blended would be doubled there
        "LOOP": _LOOP,
        "COUNT_UNIT": float(COUNT_UNIT),
        **CLIFF_FLAGS,
    }


class Painter:
    """Draws `ViewQuads` at one quality. If ``crisp``, texels larger than a pixel stay square."""

    def __init__(self, ctx: ArcadeContext, quality: Quality, crisp: bool, wet: bool) -> None:
        """``wet`` says whether there is built-in water, whose shaders are then compiled early."""
        if quality not in QUALITIES:
            raise ValueError(f"quality must be 'high', 'medium' or 'low', got {quality!r}")
        self.quality, self.crisp = quality, crisp
        self._ctx, self._warm = ctx, not wet
        self._used: set[str] = set()
        self._shaders: dict[_Variant, QuadShader] = {}
        calm = [ShaderKind.STILL] if quality == "low" else list(ShaderKind)
        for kind, rippled in [*product(calm, [False]), *product(list(ShaderKind)[1:], [True])]:
            constants = paint_constants(quality, crisp, kind, rippled)
            fragment = "land" if kind == ShaderKind.STILL else "water"
            self._shaders[kind, rippled] = QuadShader(
                ctx, "quad", fragment, QUAD_COLUMNS, constants
            )
        self._waves = make_texture(ctx, waves.SIDE, waves.SIDE, waves.wave_texels())
        self._waves.wrap_x = self._waves.wrap_y = ctx.REPEAT

    def draw(
        self, view: View, cover: ViewQuads, atlas: PageAtlas, ripples: RippleMap | None, time: float
    ) -> Point:
        """Fill the viewport, with the calm water's pattern as it is after ``time`` seconds.

        Returns:
            The tiles by which the ground was moved, to lay it on whole pixels.
        """
        motion = self._motion(view)
        snap, is_exact, placement = placed(view, cover, atlas)
        filters_waves = not is_exact or view.pixels_per_tile > _FINE_WAVES
        set_filtered(self._waves, filters_waves)
        set_filtered(atlas.pages, not is_exact)
        textures = {
            "u_pages": atlas.pages,
            "u_foam": atlas.foam,
            "u_current": atlas.current,
            "u_waves": self._waves,
            "u_ripples": ripples.texture if ripples else self._waves,  # no pixel reads it then
        }
        uniforms = {
            "u_time": time % _LOOP,
            "u_motion": motion,
            "u_unfiltered": float(not filters_waves),
            **placement,
            **(ripples.uniforms(view.anchor) if ripples else {}),
            **bind(textures),
        }
        with self._ctx.enabled_only():
            by_shader = _quads_by_shader(cover, lively=motion > 0)
            for (kind, rippled), shader in self._shaders.items():
                # Drivers finish compiling at the first draw. An empty quad gets that over with.
                if (quads := by_shader[kind, rippled]) or not self._warm:
                    shader.draw(quads or bytes(QUAD.size), **uniforms)
        self._warm = True
        return snap

    def draw_floors(self, view: View, cover: ViewQuads, atlas: PageAtlas, quads: bytes) -> None:
        """Blend the cover's ``floors`` or its ``decks`` over what has been drawn."""
        if quads := self._or_first("floors", quads):
            _, is_exact, placement = placed(view, cover, atlas)
            set_filtered(atlas.floors, not is_exact)
            with premultiplied_blending(self._ctx):
                self._overlay.draw(quads, **placement, **bind({"u_pages": atlas.floors}))

    def draw_falls(
        self, view: View, cover: ViewQuads, atlas: PageAtlas, color: Color, time: float
    ) -> None:
        """Blend the cover's waterfalls over what has been drawn."""
        if not (quads := self._or_first("falls", cover.falls)):
            return
        textures = {"u_pages": atlas.pages, "u_foam": atlas.foam, "u_cliffs": atlas.cliffs}
        uniforms = {"u_time": time % _LOOP, "u_water": tuple(part / 255 for part in color)}
        _, is_exact, placement = placed(view, cover, atlas)
        set_filtered(atlas.pages, not is_exact)
        with premultiplied_blending(self._ctx):
            self._falls.draw(quads, **placement, **uniforms, **bind(textures))

    def _or_first(self, shader: str, quads: bytes) -> bytes:
        """The quads, or the first time an empty one, so that compiling does not stall a flight."""
        is_first = shader not in self._used
        self._used.add(shader)
        return quads or bytes(QUAD.size * is_first)

    @cached_property
    def _falls(self) -> QuadShader:
        return QuadShader(self._ctx, "quad", "falls", QUAD_COLUMNS, overlay_constants(self.crisp))

    @cached_property
    def _overlay(self) -> QuadShader:
        return QuadShader(self._ctx, "quad", "overlay", QUAD_COLUMNS, overlay_constants(self.crisp))

    def _motion(self, view: View) -> float:
        """How strongly calm water moves, 0..1. Far off, its pattern would only shimmer."""
        nearness = (view.pixels_per_tile - _STILL) / (_LIVELY - _STILL)
        return 0.0 if self.quality == "low" else min(max(nearness, 0.0), 1.0)


def _quads_by_shader(cover: ViewQuads, lively: bool) -> dict[_Variant, bytes]:
    """Give each quad to the cheapest shader that can draw it."""
    still = cover.calm[ShaderKind.STILL] if lively else b"".join(cover.calm[: len(ShaderKind)])
    return {
        **{(kind, False): cover.calm[kind] if lively else b"" for kind in ShaderKind},
        **{(kind, True): cover.rippled[kind] for kind in ShaderKind},
        (ShaderKind.STILL, False): still + cover.rippled[ShaderKind.STILL],
    }


def placed(view: View, cover: ViewQuads, atlas: PageAtlas) -> tuple[Point, bool, dict[str, object]]:
    """The move onto whole pixels, whether texels are then pixels, and the uniforms for that."""
    snap = _to_whole_pixels(view, atlas.page_texels / (1 << cover.lod))
    is_exact = snap is not None and not cover.has_fallbacks
    if cover.fits_art:
        snap = _to_whole_pixels(view, round(view.pixels_per_tile))
    snap = snap or (0, 0)
    uniforms = _page_uniforms(view, cover.lod, atlas)
    uniforms["u_offset"] = view.offset_of(view.anchor, snap)
    return snap, is_exact, uniforms


def _to_whole_pixels(view: View, texels_per_tile: float) -> Point | None:
    """If a texel is just a pixel, the move in tiles that makes them coincide: half a pixel at most.

    The ground then needs no filtering, which blurs it, and is a third of the land's cost.
    """
    scales = [abs(axis) * side / 2 for axis, side in zip(view.axes, view.size * 2, strict=True)]
    if math.dist(scales, (texels_per_tile, 0, 0, texels_per_tile)) > _SAME_SCALE * texels_per_tile:
        return None
    x, y = (
        (math.floor((offset + 1) * side / 2 + 0.5) * 2 / side - 1 - offset) / axis
        for offset, side, axis in zip(view.offset, view.size, view.axes[::3], strict=True)
    )
    return x, y


def _page_uniforms(view: View, lod: int, atlas: PageAtlas) -> dict[str, object]:
    """Where the pages of a LOD lie in a view, in numbers that float32 holds exactly."""
    span, (x, y) = 1 << lod, view.anchor
    pixel, texel = 1 / view.pixels_per_tile, span / atlas.page_texels  # in tiles
    return {
        "u_axes": view.axes,
        "u_span": float(span),
        "u_home_page": (x // span % WRAP, y // span % WRAP),
        "u_home_corner": (-(x % span), -(y % span)),
        "u_anchor": (x % _WAVE_PERIOD, y % _WAVE_PERIOD),
        "u_atlas_texels": atlas.pages.width,
        "u_pixel": pixel,
        "u_texel": texel,
        "u_shore_fade": 1 / (_SHORE_FADE * max(pixel, texel)),
        "u_edge_fade": 1 / max(_EDGE_FADE * pixel, _FINEST_EDGE),
        "u_steepest_bank": _STEEPEST_BANK * max(pixel, texel),
    }
