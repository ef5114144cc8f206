"""From saving the default preset with a new sea level to the frame that shows it."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Result
from benchmarks.stage import Stage, window
from procgen import World, copy_config
from procgen.arcade import WorldLayer

SEA_LEVEL = "below: 44%\n"


def run() -> Iterator[Result]:
    window()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mine.yaml"
        copy_config("default", path)
        text, world = path.read_text("utf-8"), World(path, 42)
        layer = WorldLayer(world, live_reload=True)
        stage, waits = Stage(layer, layer.spawn_point()), []
        for percent in range(37, 44):
            stage.settle(30)
            before, start = world.config, time.perf_counter()
            path.write_text(text.replace(SEA_LEVEL, f"below: {percent}%\n"), "utf-8")
            while world.config is before:
                stage.frame()
            waits.append(time.perf_counter() - start)
    yield Result(
        "Live reload, from the save to the frame",
        statistics.median(waits),
        " s",
        at_most=(0.5, 0.5),
    )
