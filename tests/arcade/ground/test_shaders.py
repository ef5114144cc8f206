"""Software OpenGL accepts what macOS and WebGL refuse, so the shaders' text is checked itself."""

import itertools
import re
from importlib import resources

import pytest
from pyglet.graphics.shader import Shader

from procgen import load_config
from procgen.arcade.ground.baker import bake_constants
from procgen.arcade.ground.gpu import source
from procgen.arcade.ground.kinds import Kind
from procgen.arcade.ground.painter import QUALITIES, paint_constants
from procgen.arcade.ground.tile_art import TileArt

FOLDER = resources.files("procgen.arcade.ground") / "shaders"
FILES = sorted(file.name for file in FOLDER.iterdir())
REFUSED = (
    r"gl_FragColor|texture2D|varying|attribute|double|dvec\d|layout|noperspective|textureGather"
    r"|bitfield\w+|unpack\w+|fma|half|sample|filter|input|output|active|common|partition|patch"
    r"|cast|fixed|long|short|superp|union|external|interface|resource|noise[1-4]"
)


@pytest.mark.parametrize("name", FILES)
def test_a_file_uses_nothing_outside_glsl_330_and_es_300(name):
    text = (FOLDER / name).read_text("utf-8")
    code = re.sub("//.*", "", text)
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 100
    assert not re.findall(rf"\b(?:{REFUSED})\b|#extension|\d[fF]\b(?!\w)", code)
    assert not re.findall(r"uniform [^;]*=", code)


@pytest.mark.parametrize("name", ["slot", "bake", "quad", "land", "water"])
def test_a_shader_starts_with_its_version_and_precision(name):
    assert source(name, {}).startswith("#version 330\nprecision highp float;\n")


def compile_as_es(vertex, fragment, constants):
    """GLSL ES converts no int to float unasked, and reserves more words. Mesa compiles it too."""
    for name, stage in (vertex, "vertex"), (fragment, "fragment"):
        Shader(source(name, constants).replace("#version 330", "#version 300 es"), stage).delete()


def test_every_variant_that_draws_compiles_as_glsl_es(window):
    for quality, crisp, kind, rippled in itertools.product(QUALITIES, (0, 1), Kind, (0, 1)):
        constants = paint_constants(quality, crisp, kind, rippled)
        compile_as_es("quad", "water" if kind else "land", constants)


def test_every_variant_that_bakes_compiles_as_glsl_es(window):
    config = load_config({"biomes": [{"name": "land"}]})
    constants = bake_constants(config.look, TileArt(config), True)
    for flags in itertools.product((0, 1), repeat=5):
        names = "MIXED", "SMOOTH", "HAS_ART", "HAS_TRANSITIONS", "HAS_GLOW"
        switches = zip(names, flags, strict=True)
        compile_as_es("slot", "bake", constants | dict(switches))
