"""The GL side of light: the shadow map, the light map, reflections, and darkening the frame."""

from __future__ import annotations

import math

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Framebuffer

from procgen.arcade.gpu import QuadShader, bind, blending, make_texture, premultiplied_blending
from procgen.arcade.ground.ripples import RippleMap
from procgen.arcade.light.surroundings import Surroundings
from procgen.arcade.view import View
from procgen.art.palette import RGB
from procgen.units import Doubles, Floats, Point, Rect

# The kinds of ellipse that `light.frag.glsl` adds to the light map.
POOL, SHADOWED_POOL, SPOT, SHEEN, GLOW = range(5)
KINDS = {"POOL": POOL, "SHADOWED_POOL": SHADOWED_POOL, "SPOT": SPOT, "SHEEN": SHEEN, "GLOW": GLOW}
COLUMNS = {"in_middle": 2, "in_radii": 2, "in_color": 4}
CONSTANTS: dict[str, float] = {**KINDS, "RAYS": 128, "SHADOW_ROWS": 256, "WAVE_PERIOD": 64.0}
VERTEX_SHADERS = {  # by fragment shader
    "light": "ellipse", "reflection": "ellipse", "shadows": "shadows",
    "ambient": "screen", "multiply": "screen",
}  # fmt: skip
LOOP = 240.0  # seconds after which the reflections' motion repeats

_SHADOW_ROWS = int(CONSTANTS["SHADOW_ROWS"])  # lights whose shadows are traced at once
_GRAIN = 64  # texels to which the light map's size is rounded up
_MOST_TEXELS = 2048  # along its side


def ellipses(middles: Doubles, radii: Doubles, colors: Doubles, extra: Doubles | float) -> Floats:
    """Rows for `LightMap`. What ``extra`` means is up to the shader."""
    rows = np.empty((len(middles), sum(COLUMNS.values())), np.float32)
    rows[:, :2], rows[:, 2:4], rows[:, 4:7], rows[:, 7] = middles, radii, colors, extra
    return rows


class LightMap:
    """Draws rows of `ellipses`, which are placed from the corner of their `Surroundings`."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._shaders: dict[tuple[str, int], QuadShader] = {}
        self._sum, self._screen = self._target(_GRAIN, _GRAIN), self._target(_GRAIN, _GRAIN)
        self._shadows = self._target(int(CONSTANTS["RAYS"]), _SHADOW_ROWS)
        self._shadows.color_attachments[0].filter = ctx.NEAREST, ctx.NEAREST
        self._shadows.color_attachments[0].wrap_x = ctx.REPEAT
        self._traced: tuple[Surroundings, bytes] | None = None
        self._tiles, self._texels_per_tile = Rect(0, 0, 1, 1), 1

    def paint(
        self, tiles: Rect, texels_per_tile: int, near: Surroundings, rows: dict[int, Floats]
    ) -> None:
        """Sum the light on some tiles, from the rows of each kind."""
        fineness = max(min(texels_per_tile, _MOST_TEXELS // max(tiles[2:])), 1)
        width, height = tiles.width * fineness, tiles.height * fineness
        self._sum = self._with_room(self._sum, width, height)
        self._tiles, self._texels_per_tile = tiles, fineness
        x, y = 2 / tiles.width, 2 / tiles.height
        uniforms = {
            "u_axes": (x, 0, 0, y),
            "u_offset": ((near.rect.x - tiles.x) * x - 1, (near.rect.y - tiles.y) * y - 1),
            "u_tiles_size": near.rect[2:],
        }
        ctx = self._ctx
        with self._sum.activate(), blending(ctx, (ctx.ONE, ctx.ONE_MINUS_SRC_COLOR)):  # "screen"
            self._sum.clear(viewport=self._sum.viewport)
            if near.glow:
                half = np.array([near.rect[2:]]) / 2
                whole = ellipses(half, half, np.ones(3), 0).tobytes()
                self._shader("light", GLOW).draw(whole, **uniforms, **bind({"u_tiles": near.glow}))
            units = bind({"u_tiles": near.tiles, "u_shadows": self._shadows.color_attachments[0]})
            for kind, all_rows in rows.items():
                step = _SHADOW_ROWS if kind == SHADOWED_POOL else len(all_rows)
                for first in range(0, len(all_rows), step):
                    part = all_rows[first : first + step]
                    if kind == SHADOWED_POOL:
                        part[:, -1] = np.arange(len(part))
                        self._trace(part, near, units["u_tiles"])
                    self._shader("light", kind).draw(part.tobytes(), **uniforms, **units)

    def multiply(self, view: View, snap: Point, ambient: RGB, gain: float, step: int) -> None:
        """Light the frame: by the ambient color, and by ``gain`` times what was last painted.

        The light is worked out once for each square of ``step`` pixels.
        """
        ctx, color = self._ctx, tuple(part / 255 for part in ambient)
        # Twice the product, so that a light can be brighter than day. Alpha is left as it is.
        doubled = blending(ctx, (ctx.DST_COLOR, ctx.SRC_COLOR, ctx.ZERO, ctx.ONE))
        if not gain:
            with doubled:
                self._shader("ambient", 0).draw(b"", u_ambient=color)
            return
        size = width, height = [-(-side // step) for side in view.size]
        self._screen = self._with_room(self._screen, width, height)
        self._screen.color_attachments[0].filter = ctx.NEAREST, ctx.NEAREST
        scale = np.divide(self._texels_per_tile, self._sum.size)
        to_sum = np.linalg.inv(np.reshape(view.axes, (2, 2))) * scale
        corner = np.array(view.offset_of(self._tiles[:2], snap))
        with self._screen.activate(), ctx.enabled_only():
            self._shader("ambient", 1).draw(
                b"",
                u_ambient=color,
                u_gain=gain,
                u_axes=tuple(to_sum.ravel().tolist()),
                u_offset=tuple((-corner @ to_sum).tolist()),
                **bind({"u_lights": self._sum.color_attachments[0]}),
            )
        x, y = (np.divide(size, self._screen.size) / 2).tolist()
        with doubled:
            lights = bind({"u_lights": self._screen.color_attachments[0]})
            self._shader("multiply", 0).draw(b"", u_axes=(x, 0, 0, y), u_offset=(x, y), **lights)

    def reflect(
        self,
        view: View,
        snap: Point,
        near: Surroundings,
        rows: Floats,
        ripples: RippleMap | None,
        grain: float,
        time: float,
    ) -> None:
        """Draw streaks on the frame's water, in squares of ``grain`` tiles unless that is 0."""
        rect, period = near.rect, CONSTANTS["WAVE_PERIOD"]
        uniforms = {
            **(ripples.uniforms(rect[:2]) if ripples else {}),
            "u_axes": view.axes,
            "u_offset": view.offset_of(rect[:2], snap),
            "u_tiles_size": rect[2:],
            "u_origin": (rect.x % int(period), rect.y % int(period)),
            "u_time": time % LOOP / LOOP * math.tau,
            "u_grain": grain,
            "u_pixel": 1 / view.pixels_per_tile,
            **bind(
                {"u_tiles": near.tiles, "u_ripples": ripples.texture if ripples else near.tiles}
            ),
        }
        with premultiplied_blending(self._ctx):
            self._shader("reflection", bool(ripples)).draw(rows.tobytes(), **uniforms)

    def _trace(self, rows: Floats, near: Surroundings, unit: int) -> None:
        """Find how far each light gets in every direction, unless none has moved."""
        if self._traced != (traced := (near, rows[:, :4].tobytes())):
            self._traced, size = traced, near.rect[2:]
            with self._shadows.activate(), self._ctx.enabled_only():
                self._shader("shadows", 0).draw(rows.tobytes(), u_tiles_size=size, u_tiles=unit)

    def _shader(self, name: str, variant: int) -> QuadShader:
        if (name, variant) not in self._shaders:
            vertex = VERTEX_SHADERS[name]
            columns = {} if vertex == "screen" else COLUMNS
            constants = {**CONSTANTS, "VARIANT": variant}
            shader = QuadShader(self._ctx, f"{vertex}.vert", f"{name}.frag", columns, constants)
            self._shaders[name, variant] = shader
        return self._shaders[name, variant]

    def _with_room(self, target: Framebuffer, width: int, height: int) -> Framebuffer:
        """The same target or a larger one, with a viewport of this size."""
        if width > target.width or height > target.height:
            across, up = max(width, target.width), max(height, target.height)
            target = self._target(across + -across % _GRAIN, up + -up % _GRAIN)
        target.viewport = 0, 0, width, height
        return target

    def _target(self, width: int, height: int) -> Framebuffer:
        return self._ctx.framebuffer(color_attachments=[make_texture(self._ctx, width, height)])
