"""From starting Python to the first frame, and the frames of a machine's first game."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

import procgen
from benchmarks.measure import Result, by_turns, seconds
from procgen import kernels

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
FIRST_GAME = "from benchmarks.start import first_game; first_game()"
SETTLED_FRAMES = 300
PATIENCE = 300  # seconds


def python(code: str, **variables: str) -> bytes:
    """What a program prints."""
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables)


def cold(code: str) -> bytes:
    """The same with an empty kernel cache. With numba, the back end is left to choose itself."""
    backend = "" if kernels.backend_name() == "numba" else "numpy"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        return python(code, PROCGEN_BACKEND=backend, NUMBA_CACHE_DIR=cache)


def first_game() -> None:
    """Play at up to 60 frames a second, and print the times of the frames in each phase."""
    from benchmarks.stage import FRAME, Stage, window
    from procgen.arcade import WorldLayer

    def frame() -> None:
        due = time.perf_counter() + FRAME
        stage.frame()
        time.sleep(max(due - time.perf_counter(), 0))  # waking needs the GIL, so it is timed too

    window()
    layer = WorldLayer(procgen.World("default", 42), quality="low")
    stage, start = Stage(layer, layer.spawn_point()).settle(60), time.perf_counter()
    final = os.environ["PROCGEN_BACKEND"] or "numba"
    compiling, loading = [], []
    while kernels.backend_name() != final:
        took = seconds(frame)
        (loading if "numba" in sys.modules else compiling).append(took)
        if time.perf_counter() - start > PATIENCE:
            sys.exit("The game never switched to numba.")
    loading += [seconds(frame) for _ in range(SETTLED_FRAMES // 10)]
    print(json.dumps([compiling, loading, [seconds(frame) for _ in range(SETTLED_FRAMES)]]))


def compile_bytecode() -> None:
    """As pip does, and did for arcade."""
    compileall.compile_dir(procgen.__path__[0], quiet=1)


def starts() -> Iterator[Result]:
    compile_bytecode()
    game = EMPTY.format(WORLD)
    empty, ours = by_turns(partial(python, EMPTY.format("")), partial(python, game), rounds=7)
    yield Result("Start of an empty arcade window", empty, " s")
    yield Result("Our first frame over that", ours, at_most=(3, 2))
    on_numpy = partial(python, game, PROCGEN_BACKEND="numpy")
    _, first = by_turns(on_numpy, partial(cold, game), rounds=7)
    yield Result("With nothing compiled yet, over NumPy's start", first, at_most=(1.5, None))


def switch() -> Iterator[Result]:
    compiling, loading, settled = json.loads(cold(FIRST_GAME))
    usual = np.median(settled)
    yield Result("A first game plays on NumPy for", sum(compiling + loading), " s")
    yield Result("Its worst frame over the usual: compiling", max(compiling or settled) / usual)
    yield Result("Loading and switching", max(loading) / usual, at_most=(2, None))
    yield Result("Afterward", max(settled) / usual)


def run() -> Iterator[Result]:
    yield from starts()
    yield from switch()
