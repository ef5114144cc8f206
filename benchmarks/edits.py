"""A million edits, scattered so that hardly any two share a chunk: their memory, and their save."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measure import Result, seconds
from procgen import World

COUNT = 1_000_000
SPREAD = 10**6  # tiles from the origin
CONFIG = {"biomes": [{"name": "grass"}, {"name": "road", "natural": False}]}

# A fresh process opens the save. Its peak is its own on Linux, where getrusage's is inherited.
OPEN = """
import re, sys, time
from pathlib import Path
from procgen import World
start = time.perf_counter()
world = World.open(sys.argv[1])
took = time.perf_counter() - start
print(took, re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def run() -> Iterator[Result]:
    world = World(CONFIG)
    tiles = np.random.default_rng(1).integers(-SPREAD, SPREAD, (COUNT, 2))

    def edit(some: np.ndarray) -> None:
        for x, y in zip(*some.T.tolist(), strict=True):
            world.set_biome(x, y, "road")

    yield Result("A million scattered edits: making one", seconds(lambda: edit(tiles)), " µs")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "world.save"
        world.save(path)
        done = subprocess.run([sys.executable, "-c", OPEN, path], capture_output=True, check=True)
        took, kibibytes = map(float, done.stdout.split())
        yield Result("Opening their save", took, " s", at_most=(1.375, 1.375))
        peak = kibibytes * 1024 / 1e6
        yield Result(
            "Peak memory of the process that opens it", peak, " MB", at_most=(123.5, 123.5)
        )
        edit(tiles[:100] + 1)
        yield Result("Saving 100 more", 1000 * seconds(lambda: world.save(path)), " ms")
