"""Cut river courses into tiles."""

import numpy as np

from procgen import kernels
from procgen.config.model import Config, Rivers
from procgen.kernels.channel_math import DETAIL_BITS, EDGE, SHORTEST, Pieces
from procgen.terrain.rivers.courses import BANK_WIDTH, PIECES, Courses
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

# A claim's details are whether the stretch is a mouth, then the current's x and y.
_CURRENT_BITS = 12
_FULL_CURRENT = 1000
_EDGE_DRAG = np.float32(0.6)  # the share of the current that is lost at the bank


def carve(
    config: Config, settings: Rivers, courses: Courses, rect: Rect, step: int, biomes: BiomeIds
) -> tuple[Bools, Floats]:
    """Lay the river's biome, and its banks, over ``biomes``.

    A channel is every tile within a radius of the course. That radius is at least one tile, so
    the tiles of a channel always join side to side.

    Returns:
        Which tiles are in a channel, and the current in them and on their banks.
    """
    pieces = _pieces(courses, rect)
    tiles, claims = kernels.load("channel").claims(pieces, rect.width, rect.height, step)
    distance, is_mouth, current = _unpack(claims)
    in_channel = distance <= EDGE
    ids = {biome.name: index for index, biome in enumerate(config.biomes)}
    is_dry = np.array([not biome.water for biome in config.biomes]).take(biomes.take(tiles))
    if settings.bank is not None:
        biomes.put(tiles[is_dry], ids[settings.bank])
    # A river runs on through puddles, but gives way to the water that it ends in.
    biomes.put(tiles[in_channel & (is_dry | ~is_mouth)], ids[settings.biome])

    channel = np.zeros(biomes.shape, np.bool_)
    channel.put(tiles, in_channel)
    across = np.minimum(distance, EDGE).astype(np.float32) / EDGE
    speed = np.float32(settings.current / _FULL_CURRENT) * (1 - _EDGE_DRAG * across * across)
    flow = np.zeros((*biomes.shape, 2), np.float32)
    for axis, part in enumerate(current):
        flow.put(2 * tiles + axis, part.astype(np.float32) * speed)
    return channel, flow


def _pieces(courses: Courses, rect: Rect) -> Pieces:
    origin = np.repeat(courses.start - (rect.x, rect.y), PIECES, axis=0)
    tail, head = courses.points[:, :-1].reshape(-1, 2), courses.points[:, 1:].reshape(-1, 2)
    radius = courses.radius[:, :-1].ravel()
    run_x, run_y = run = (head - tail).T
    current = run / np.sqrt(np.maximum(run_x * run_x + run_y * run_y, SHORTEST)) * _FULL_CURRENT
    east, north = current.astype(np.int64) + _FULL_CURRENT
    is_mouth = np.repeat(courses.is_mouth, PIECES).astype(np.int64)
    details = (is_mouth << _CURRENT_BITS | east) << _CURRENT_BITS | north
    return Pieces(origin, tail, head, radius, radius + np.float32(BANK_WIDTH), details)


def _unpack(claims: Ints) -> tuple[Ints, Bools, list[Ints]]:
    mask = (1 << _CURRENT_BITS) - 1
    current = [(claims >> shift & mask) - _FULL_CURRENT for shift in (_CURRENT_BITS, 0)]
    return claims >> DETAIL_BITS, claims >> 2 * _CURRENT_BITS & 1 == 1, current
