"""Reads from the world the three things that the ground's picture depends on."""

from __future__ import annotations

from itertools import product

import numpy as np

from procgen.units import WORLD, WORLD_LIMIT, BiomeIds, Floats, Rect, spans
from procgen.world import World


def sampled(world: World, samples: Rect, step: int) -> tuple[BiomeIds, Floats, Floats]:
    """Biomes, elevation and flow. Past the end of the world, its last samples go on."""
    last = WORLD_LIMIT // step
    if step == 1 and WORLD.overlap(samples) == samples:
        return _from_chunks(world, samples)
    x = np.arange(samples.x, samples.right).clip(-last, last)
    y = np.arange(samples.y, samples.top).clip(-last, last)
    inside = Rect.covering(x[0], y[0], x[-1], y[-1])
    area = world.area(inside.x * step, inside.y * step, inside.width, inside.height, step)
    index = ... if inside == samples else np.ix_(y - inside.y, x - inside.x)
    return area.biomes[index], area.fields["elevation"][index], area.flow[index]


def _from_chunks(world: World, tiles: Rect) -> tuple[BiomeIds, Floats, Floats]:
    """As `World.area` would give them, without the cost of every other field and the objects."""
    shape = tiles.height, tiles.width
    biomes, elevation = np.empty(shape, np.uint8), np.empty(shape, np.float32)
    flow = np.empty((*shape, 2), np.float32)
    size = world.chunk_size
    columns, rows = spans(tiles.x, tiles.width, size), spans(tiles.y, tiles.height, size)
    chunks = world.chunks_under(tiles)
    for (cy, to_y, from_y), (cx, to_x, from_x) in product(rows, columns):
        chunk, target, source = chunks[cx, cy], (to_y, to_x), (from_y, from_x)
        biomes[target], flow[target] = chunk.biomes[source], chunk.flow[source]
        elevation[target] = chunk.fields["elevation"][source]
    return biomes, elevation, flow
