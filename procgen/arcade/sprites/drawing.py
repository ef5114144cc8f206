"""Arcade's draw options, and the drawing of sprites that cannot be sorted among the objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from arcade import ArcadeContext, SpriteList
from arcade.gl import enums
from arcade.gl.types import BlendFunction, OpenGlFilter, PyGLenum

from procgen.arcade.gpu import QuadShader, bind, blending
from procgen.arcade.scenery.image_atlas import AtlasFullError, EdgeStyle, ImageAtlas
from procgen.arcade.scenery.quads import COLUMNS
from procgen.arcade.scenery.sprite_quads import Blending, Sampling, SpritePose, visible_sprites
from procgen.arcade.view import View

_OVER = enums.SRC_ALPHA, enums.ONE_MINUS_SRC_ALPHA, enums.ONE, enums.ONE_MINUS_SRC_ALPHA
_BY_DESTINATION: dict[int, Blending] = {enums.ONE_MINUS_SRC_ALPHA: "over", enums.ONE: "add"}


class DrawOptions(NamedTuple):
    """What `SpriteList.draw`'s arguments ask of the game's sprites.

    Attributes:
        sampling: None if they leave it to the ground's style.
        blending: How to blend them among the objects: "none" if that cannot be done.
        blend_function: How to blend them in a `SpritePass`.
    """

    sampling: Sampling | None = None
    blending: Blending = "over"
    blend_function: BlendFunction = _OVER

    @classmethod
    def of(
        cls,
        filter: PyGLenum | OpenGlFilter | None,
        pixelated: bool | None,
        blend_function: BlendFunction | None,
    ) -> DrawOptions:
        """Read them as arcade does: the filter first, then ``pixelated``, then its default."""
        filters = filter or (enums.NEAREST if pixelated else SpriteList.DEFAULT_TEXTURE_FILTER)
        magnifying = filters[-1] if isinstance(filters, Sequence) else filters
        sampling: Sampling | None = "nearest" if magnifying == enums.NEAREST else "linear"
        if sampling == "linear" and not filter and pixelated is None:
            sampling = None
        if blend_function is None:
            return cls(sampling)
        if not isinstance(blend_function, Sequence) or len(blend_function) not in (2, 4):
            raise ValueError(f"blend_function must be 2 or 4 GL factors, got {blend_function!r}")
        source, destination = blend_function[:2]
        is_plain = source in (enums.SRC_ALPHA, enums.ONE) and destination in _BY_DESTINATION
        return cls(sampling, _BY_DESTINATION[destination] if is_plain else "none", blend_function)

    def applied(self, poses: list[SpritePose]) -> list[SpritePose]:
        """The poses, to be drawn among the objects."""
        if self.sampling is None and self.blending == "over":
            return poses
        return [pose._replace(sampling=self.sampling, blending=self.blending) for pose in poses]


class SpritePass:
    """Draws sprites by themselves: beneath a bridge, or with an unusual blend function."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._atlas = ImageAtlas(ctx)
        self._shader = QuadShader(ctx, "quads.vert", "sprites.frag", COLUMNS, {})
        self._draws = 0

    def draw(
        self, view: View, poses: Sequence[SpritePose], options: DrawOptions, is_crisp: bool
    ) -> None:
        """Draw their shadows and rings, and then the sprites, north first."""
        edges: EdgeStyle = "crisp" if is_crisp else "hard"
        poses = [pose._replace(sampling=options.sampling) for pose in poses]
        self._draws += 1
        while True:
            try:
                visible = visible_sprites(poses, view.anchor, view, self._atlas, edges)
                break
            except AtlasFullError:
                self._atlas.make_room(self._draws)
        if visible is None:
            return
        for quads, function in (visible.decals, _OVER), (visible.quads, options.blend_function):
            if len(quads):
                with blending(self._ctx, function):
                    self._shader.draw(
                        quads.tobytes(),
                        axes=view.axes,
                        offset=view.offset,
                        pixels_per_tile=view.pixels_per_tile,
                        **bind({"atlas": self._atlas.texture}),
                    )
