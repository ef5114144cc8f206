"""Each failure is a real one, met by a new process."""

import os
import subprocess
import sys

import pytest

from procgen.display import NO_DISPLAY, NO_OPENGL

OPEN = "import procgen; print(procgen.open_window(320, 200).size)"
HIDE_OPENGL = """
import pyglet.lib
load = pyglet.lib.load_library
pyglet.lib.load_library = lambda *names, **more: load(*(f"no-{name}" for name in names), **more)
"""


def run(program, **variables):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    command = [sys.executable, "-c", program]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True)


def test_a_window_opens_where_it_can():
    assert run(OPEN, ARCADE_HEADLESS="True").stdout == "(320, 200)\n"


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "nonsense"}], ids=["unset", "unusable"])
def test_no_display_is_one_sentence(variables):
    result = run(OPEN, **variables)
    assert (result.returncode, result.stderr) == (1, NO_DISPLAY + "\n")


def test_an_old_driver_is_one_sentence():
    result = run(OPEN, ARCADE_HEADLESS="True", MESA_GL_VERSION_OVERRIDE="2.1")
    assert (result.returncode, result.stderr) == (1, NO_OPENGL + "\n")


def test_a_missing_library_is_one_sentence_though_arcade_does_not_import():
    result = run(HIDE_OPENGL + OPEN, ARCADE_HEADLESS="True")
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot open a window: a system library is missing")
    assert result.stderr.count("\n") == 1


def test_the_callers_own_mistake_is_not_blamed_on_the_machine():
    result = run("import procgen; procgen.open_window(colour=1)", ARCADE_HEADLESS="True")
    assert "TypeError" in result.stderr
