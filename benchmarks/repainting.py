"""A frame in which a hundred tiles in view are edited, against a frame with no edit."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Result, by_turns
from benchmarks.stage import SIZE, Stage, window
from procgen import World
from procgen.arcade import WorldLayer
from procgen.units import Rect, Tile

EDITS = 100
TILE_SIZE = 32
CONFIG = {"extends": "default", "floors": [{"name": "soil", "ground": "soil"}, {"name": "planks"}]}

Edit = Callable[[World, int, int, int], object]
KINDS: dict[str, Edit] = {
    "objects": lambda world, x, y, turn: world.place_object(("stump", "rock")[turn], x, y),
    "floors": lambda world, x, y, turn: world.set_floor(x, y, ("soil", "planks")[turn]),
    "biomes": lambda world, x, y, turn: world.set_biome(x, y, ("dirt", "beach")[turn]),
}


def cost(edit: Edit, offsets: list[Tile]) -> float:
    """The edits and their frame, over a plain frame. Each time, every tile really changes."""
    world = World(CONFIG, 42)
    layer, (x, y) = WorldLayer(world, TILE_SIZE), world.spawn_point()
    stage, turns = Stage(layer, layer.center_of((x, y))).settle(60), itertools.cycle((0, 1))

    def edited_frame() -> None:
        turn = next(turns)
        for dx, dy in offsets:
            edit(world, x + dx, y + dy, turn)
        stage.frame()

    ratio = by_turns(stage.frame, edited_frame, rounds=5, turn=0.05)[1]
    layer.close()
    return ratio


def run() -> Iterator[Result]:
    window()
    width, height = SIZE[0] // TILE_SIZE, SIZE[1] // TILE_SIZE
    view = list(Rect(-width // 2, -height // 2, width, height).points())
    scattered = [view[index] for index in np.random.default_rng(0).permutation(len(view))[:EDITS]]
    row = partial(Result, at_most=(2, 2))
    for name, edit in KINDS.items():
        block = list(Rect(-5, -5, 10, 10).points())
        yield row(f"A frame with 100 {name} edited in a block, over a plain one", cost(edit, block))
        yield row("The same, all over the view", cost(edit, scattered))
    far = [(dx + 9000, dy) for dx, dy in scattered]
    yield row("100 biomes edited 9,000 tiles away", cost(KINDS["biomes"], far))
