"""A pytest plugin that `scripts/test.py --arcade-4` loads, to fit the tests to pyglet 3."""

from importlib import import_module

import pyglet
from pyglet.config import OpenGLUserConfig

# arcade 4.0.0.dev8 asks for 8 bits a color with an `OpenGLUserConfig`, but pyglet 3.0.dev11 looks
# for that in the attribute `opengl` of what it is given. So it takes its default, which in a
# headless window has 16 bits a pixel: too few for the tests that compare colors.
OpenGLUserConfig.opengl = property(lambda config: config)


def pytest_collection():
    """Tests read OpenGL's state through `pyglet.gl`, which has moved."""
    import procgen.arcade  # noqa: F401 - first, so that the package gets no such help

    pyglet.gl = import_module("pyglet.graphics.api.gl")
