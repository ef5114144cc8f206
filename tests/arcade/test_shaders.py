"""Software OpenGL accepts what macOS and WebGL refuse, so the shaders' text is checked itself."""

import itertools
import re
from importlib import resources

import pytest
from pyglet.graphics.shader import Shader

from procgen import load_config
from procgen.arcade.gpu import source
from procgen.arcade.ground.baker import bake_constants, floor_constants, tile_constants
from procgen.arcade.ground.page_boxes import ShaderKind, TileKind
from procgen.arcade.ground.painter import QUALITIES, overlay_constants, paint_constants
from procgen.arcade.ground.palette import FLOOR_PATTERNS, Palette
from procgen.arcade.ground.tile_art import TileArt
from procgen.arcade.ground.tile_painter import live_constants
from procgen.arcade.light import light_map

FOLDER = resources.files("procgen.arcade") / "shaders"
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
    assert not re.findall(r"uniform [^;]*=|precision", code)
    for low, high in re.findall(r"smoothstep\((-?[\d.]+), (-?[\d.]+),", code):
        assert float(low) < float(high)  # or the result is undefined


def with_art(art):
    return dict.fromkeys(["HAS_ART", "HAS_CUT_ART", "HAS_STACKS", "HAS_TILED_BIOMES"], art)


def programs():
    """The vertex shader, fragment shader and constants of every program that can be made."""
    yield "quads.vert", "quads.frag", {}
    yield "spray.vert", "spray.frag", {}
    for name, vertex in light_map.VERTEX_SHADERS.items():
        for variant in light_map.KINDS.values() if name == "light" else (0, 1):
            yield f"{vertex}.vert", f"{name}.frag", {**light_map.CONSTANTS, "VARIANT": variant}
    for quality, crisp, kind, rippled in itertools.product(QUALITIES, (0, 1), ShaderKind, (0, 1)):
        yield "quad", "water" if kind else "land", paint_constants(quality, crisp, kind, rippled)
    config = load_config({"biomes": [{"name": "land"}]})
    constants = bake_constants(config.look, Palette(config, TileArt(config)), True)
    constants |= {"HAS_ART": 1, "HAS_TILED_BIOMES": 1}
    names = "MIXED", "SMOOTH", "HAS_CUT_ART", "HAS_STACKS", "HAS_GLOW"
    for flags in itertools.product((0, 1), repeat=len(names)):
        yield "slot", "bake", constants | dict(zip(names, flags, strict=True))
    for smooth, art in itertools.product((0, 1), repeat=2):
        terraced = {"TERRACED": 1, "HAS_CLIFFS": 1, "SMOOTH": smooth} | with_art(art)
        yield "slot", "bake", constants | terraced
    floors = [{"name": name, "ground": name} for name in FLOOR_PATTERNS]
    config = load_config({"biomes": [{"name": "land"}], "floors": floors})
    for smooth, art, decks in itertools.product((0, 1), repeat=3):
        constants = floor_constants(config.look, Palette(config, TileArt(config)), decks)
        yield "slot", "floors", constants | {"SMOOTH": smooth, "TERRACED": art} | with_art(art)
    constants = tile_constants(config.look, Palette(config, TileArt(config)), True)
    yield "slot", "bake_tiles", constants | with_art(1)
    for kind, rippled in itertools.product(TileKind, (0, 1)):
        yield "quad", "live_tiles", live_constants(kind, rippled)
    for crisp in (0, 1):
        yield "quad", "overlay", overlay_constants(crisp)
        yield "quad", "falls", overlay_constants(crisp)


def test_desktop_glsl_is_given_no_precision_and_es_is_given_all():
    """Section 4.5.3 of GLSL 3.30 allows a default precision for int and float alone."""
    for *names, constants in programs():
        for text in (source(name, constants) for name in names):
            version, es, desktop = re.split("#ifdef GL_ES\n|#endif\n", text, maxsplit=2)
            assert version == "#version 330\n"
            assert "precision" not in desktop
            for kind in "float", "int", *re.findall(r"uniform (\w*sampler\w+)", desktop):
                assert f"precision highp {kind};" in es


def test_every_variant_compiles_as_glsl_es(window):
    """GLSL ES converts no int to float unasked, and reserves more words. Mesa compiles it too."""
    for vertex, fragment, constants in programs():
        for name, stage in (vertex, "vertex"), (fragment, "fragment"):
            text = source(name, constants).replace("#version 330", "#version 300 es")
            Shader(text, stage).delete()
