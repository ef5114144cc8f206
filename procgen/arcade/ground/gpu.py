"""Makes shader programs and textures, and frees them on demand."""

from __future__ import annotations

import re
import struct
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from arcade import ArcadeContext
from arcade.gl import Geometry, Program, Texture2D

UNIT_SQUARE = struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1)  # as a triangle strip

_TYPES = ("float", "int", "sampler2D", "usampler2D")
_HEADER = "#version 330\n" + "".join(f"precision highp {name};\n" for name in _TYPES)
_INCLUDE = re.compile(r'^#include "(\w+)\.glsl"$', re.MULTILINE)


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

    def close(self, *geometries: Geometry) -> None:
        """Free the program, and the vertex arrays that arcade made to draw these with it."""
        for geometry in geometries:
            geometry.instance(self.program).delete()
            geometry.flush()
        self.program.delete()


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
