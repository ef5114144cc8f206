"""From starting Python to the first frame, against an empty arcade window."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import procgen
from benchmarks.measure import Result, by_turns

EMPTY = """
import os
import arcade
window = arcade.Window(1280, 720, antialiasing=False)
window.clear()
{}
window.ctx.finish()
os._exit(0)
"""
WORLD = """
from procgen import World
from procgen.arcade import WorldLayer
land = WorldLayer(World("default", seed=42))
with arcade.Camera2D(position=land.spawn_point()).activate():
    land.draw()
"""


def run() -> Iterator[Result]:
    compileall.compile_dir(procgen.__path__[0], quiet=1)  # as pip does, and did for arcade
    programs = ([sys.executable, "-c", EMPTY.format(extra)] for extra in ("", WORLD))
    empty, ours = by_turns(*(partial(subprocess.run, p, check=True) for p in programs), rounds=7)
    yield Result("Start of an empty arcade window", empty, " s")
    yield Result("Our first frame over that", ours, at_most=(3, 2))
