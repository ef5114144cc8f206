"""Makes shader programs and textures, in the right window's context.

No GL object is deleted by hand. Arcade frees one when the last reference to it goes: at once with
``gc_mode="auto"``, where `delete` would free it twice, and otherwise at the next ``ctx.gc()``. So
whatever holds GL objects must be part of no reference cycle.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib import resources
from typing import Any

from arcade import ArcadeContext, Window
from arcade.gl import BufferDescription, Context, Texture2D
from arcade.gl.types import BlendFunction

try:
    from pyglet import gl as _contexts
except ImportError:  # pyglet 3, which arcade 4 brings
    from pyglet.graphics.api import core as _contexts  # type: ignore[import-not-found,no-redef]

_UNIT_SQUARE = struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1)  # as a triangle strip

_TYPES = ("float", "int", "sampler2D", "usampler2D")
_PRECISIONS = "".join(f"precision highp {name};\n" for name in _TYPES)
# GLSL ES needs these. Desktop GLSL 3.30 forbids a sampler's, and AMD's drivers refuse it.
_HEADER = f"#version 330\n#ifdef GL_ES\n{_PRECISIONS}#endif\n"
_INCLUDE = re.compile(r'^#include "(\w+)\.glsl"$', re.MULTILINE)


@contextmanager
def context_of(window: Window) -> Iterator[None]:
    """Make a window's GL context the current one for a while. With one window, it always is."""
    previous = _contexts.current_context
    if previous is window.context:
        yield
        return
    window.switch_to()
    try:
        yield
    finally:
        if previous:
            previous.set_current()


@cache
def _text(name: str) -> str:
    text = resources.files(__package__).joinpath("shaders", f"{name}.glsl").read_text("utf-8")
    return _INCLUDE.sub(lambda match: _text(match[1]), text)


def source(name: str, constants: Mapping[str, float]) -> str:
    """The whole text of a shader: its file, those that it includes, and constants from Python."""
    values = {key: int(v) if isinstance(v, bool) else v for key, v in constants.items()}
    return _HEADER + "".join(f"#define {key} {v!r}\n" for key, v in values.items()) + _text(name)


class QuadShader:
    """A program that draws one quad for each row of floats. It sends only what has changed.

    Args:
        ctx: Where it draws.
        vertex: The name of its vertex shader, whose ``in_vertex`` is a corner of the unit square.
        fragment: The name of its fragment shader.
        columns: How many floats of a row each other attribute takes. With none, it draws one quad.
        constants: What both shaders are compiled with.
    """

    def __init__(
        self,
        ctx: ArcadeContext,
        vertex: str,
        fragment: str,
        columns: Mapping[str, int],
        constants: Mapping[str, float],
    ) -> None:
        self._program = ctx.program(
            vertex_shader=source(vertex, constants), fragment_shader=source(fragment, constants)
        )
        self._row_bytes = 4 * sum(columns.values())
        layout = [BufferDescription(ctx.buffer(data=_UNIT_SQUARE), "2f", ["in_vertex"])]
        if columns:
            self._buffer = ctx.buffer(reserve=self._row_bytes, usage="stream")
            formats = " ".join(f"{count}f" for count in columns.values())
            layout.append(BufferDescription(self._buffer, formats, list(columns), instanced=True))
        self._geometry = ctx.geometry(layout, mode=ctx.TRIANGLE_STRIP)
        self._rows = b""
        self._uniforms: dict[str, Any] = {}

    def draw(self, rows: bytes, **uniforms: Any) -> None:
        """Draw the rows from first to last. A uniform that the program lacks is passed over."""
        for name, value in uniforms.items():
            if self._uniforms.get(name) != value:
                self._uniforms[name] = value
                self._program.set_uniform_safe(name, value)
        if rows != self._rows:
            self._buffer.orphan(len(rows))  # the last draw may still be reading the old rows
            self._buffer.write(rows)
            self._rows = rows
        count = len(rows) // self._row_bytes if self._row_bytes else 1
        self._geometry.render(self._program, vertices=4, instances=count)


@contextmanager
def blending(ctx: Context, function: BlendFunction) -> Iterator[None]:
    """Blend by a function, and then put the game's settings back."""
    blend_func = ctx.blend_func
    try:
        with ctx.enabled_only(ctx.BLEND):
            ctx.blend_func = function
            yield
    finally:
        ctx.blend_func = blend_func


def premultiplied_blending(ctx: Context) -> AbstractContextManager[None]:
    """Blend colors that are multiplied by their alpha."""
    return blending(ctx, (ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA))


def bind(textures: Mapping[str, Texture2D]) -> dict[str, int]:
    """Put textures on the first units, and return the uniforms that point their samplers there."""
    for unit, texture in enumerate(textures.values()):
        texture.use(unit)
    return {name: unit for unit, name in enumerate(textures)}


def make_texture(
    ctx: ArcadeContext, width: int, height: int, data: bytes | None = None, *, words: bool = False
) -> Texture2D:
    """RGBA: bytes that are filtered, or if ``words``, 32-bit integers that are not."""
    mode = ctx.NEAREST if words else ctx.LINEAR
    return ctx.texture(
        (width, height),
        dtype="u4" if words else "f1",
        data=data,
        filter=(mode, mode),
        wrap_x=ctx.CLAMP_TO_EDGE,
        wrap_y=ctx.CLAMP_TO_EDGE,
    )
