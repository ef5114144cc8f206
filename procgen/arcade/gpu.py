"""Makes shader programs and textures, in the right window's context.

No GL object is deleted by hand. Arcade frees one when the last reference to it goes: at once with
``gc_mode="auto"``, where `delete` would free it twice, and otherwise at the next ``ctx.gc()``. So
whatever holds GL objects must be part of no reference cycle.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any

from arcade import ArcadeContext, Window
from arcade.gl import Program, Texture2D

try:
    from pyglet import gl as _contexts
except ImportError:  # pyglet 3, which arcade 4 brings
    from pyglet.graphics.api import core as _contexts  # type: ignore[import-not-found,no-redef]

UNIT_SQUARE = struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1)  # as a triangle strip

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


class Shader:
    """A program that remembers its uniforms."""

    def __init__(
        self, ctx: ArcadeContext, vertex: str, fragment: str, constants: Mapping[str, float]
    ) -> None:
        self.program: Program = ctx.program(
            vertex_shader=source(vertex, constants), fragment_shader=source(fragment, constants)
        )
        self._values: dict[str, Any] = {}

    def set(self, **uniforms: Any) -> None:
        """Set those that have changed. One that this variant does not use is passed over."""
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self._values[name] = value
                self.program.set_uniform_safe(name, value)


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
