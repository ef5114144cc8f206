"""Draws the tiled art that cannot be baked: what is animated, and water while it ripples."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import Texture2D

from procgen.arcade.gpu import QuadShader, bind, premultiplied_blending
from procgen.arcade.ground.art_textures import ART_CONSTANTS, ArtTextures, half_tile
from procgen.arcade.ground.page_atlas import QUAD, QUAD_COLUMNS, WRAP, PageAtlas
from procgen.arcade.ground.page_boxes import TileKind
from procgen.arcade.ground.pages import ViewQuads
from procgen.arcade.ground.painter import OVERLAP, placed
from procgen.arcade.ground.pictures import MOVING, WET
from procgen.arcade.ground.ripples import RippleMap
from procgen.arcade.ground.stacks import UNBAKED
from procgen.arcade.view import View


def live_constants(kind: TileKind, rippled: bool) -> dict[str, float]:
    """What ``live_tiles.glsl`` is compiled with."""
    in_place = kind == TileKind.IN_PLACE
    return {
        "RIPPLED": rippled,
        "IN_PLACE": in_place,
        "WET": WET,
        "LIVE": MOVING | UNBAKED,
        "OVERLAP": OVERLAP * in_place,
        "WRAP": float(WRAP),
        **ART_CONSTANTS,
    }


class Scene(NamedTuple):
    """What is drawn of one view, and the seconds that have passed."""

    view: View
    cover: ViewQuads
    atlas: PageAtlas
    art: ArtTextures | None
    time: float


class TilePainter:
    """Runs ``live_tiles.glsl``. A world with no such tiles compiles nothing."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._shaders: dict[tuple[TileKind, bool], QuadShader] = {}

    def draw_ground(self, scene: Scene, ripples: RippleMap | None) -> None:
        """Draw the cover's quads of each `TileKind`."""
        self._warm_up(scene)
        for kind in TileKind:
            for quads, on_them in (scene.cover.calm, None), (scene.cover.rippled, ripples):
                if quads[kind]:
                    self._draw(scene, kind, quads[kind], scene.atlas.stacks, on_them)

    def draw_floors(self, scene: Scene, quads: bytes) -> None:
        """Blend the cover's ``moving_floors`` or its ``moving_decks`` over what has been drawn."""
        if quads:
            self._draw(scene, TileKind.OVER, quads, scene.atlas.floor_stacks, None)

    def _draw(
        self,
        scene: Scene,
        kind: TileKind,
        quads: bytes,
        stacks: Texture2D,
        ripples: RippleMap | None,
    ) -> None:
        view, cover, atlas, art, time = scene
        assert art
        side = atlas.texels_per_tile(cover.lod)
        _, _, uniforms = placed(view, cover, atlas)
        textures = {**art.at_time(side, time), "u_stacks": stacks}
        textures["u_ripples"] = ripples.texture if ripples else textures["u_art"]
        uniforms |= {"u_art_shift": half_tile(side), **bind(textures)}
        uniforms |= ripples.uniforms(view.anchor) if ripples else {}
        is_over = kind == TileKind.OVER
        with premultiplied_blending(self._ctx) if is_over else self._ctx.enabled_only():
            self._shaders[kind, bool(ripples)].draw(quads, **uniforms)

    def _warm_up(self, scene: Scene) -> None:
        """Compile every shader, so that the first water or the first splash does not stall."""
        if self._shaders or not scene.art or not scene.art.may_move:
            return
        for kind, rippled in product(TileKind, (False, True)):
            constants = live_constants(kind, rippled)
            shader = QuadShader(self._ctx, "quad", "live_tiles", QUAD_COLUMNS, constants)
            self._shaders[kind, rippled] = shader
            flat = RippleMap(scene.atlas.foam, scene.view.tiles, 1) if rippled else None
            self._draw(scene, kind, bytes(QUAD.size), scene.atlas.stacks, flat)
