"""Cut river courses into tiles."""

import math

import numpy as np

from procgen.config.features import Rivers
from procgen.config.model import Config
from procgen.terrain.rivers.courses import BANK_WIDTH, PIECES, Courses
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect

# A claim is one integer, so that the least wins in whatever order they are made:
# the distance from midstream, then whether the stretch is a mouth, then the current's x and y.
_RADIUS = 1024  # the distance at the channel's edge
_CURRENT_BITS = 12
_FULL_CURRENT = 1000
_UNCLAIMED = np.iinfo(np.int64).max
_EDGE_DRAG = np.float32(0.6)  # the share of the current that is lost at the bank
_STRETCHES_AT_ONCE = 128  # bounds the memory of a large area


def carve(
    config: Config, settings: Rivers, courses: Courses, rect: Rect, step: int, biomes: BiomeIds
) -> tuple[Bools, Floats]:
    """Lay the river's biome, and its banks, over ``biomes``.

    A channel is every tile within a radius of the course. That radius is at least one tile, so
    the tiles of a channel always join side to side.

    Returns:
        Which tiles are in a channel, and the current in them and on their banks.
    """
    claims = np.full(biomes.size, _UNCLAIMED)
    for first in range(0, len(courses.start), _STRETCHES_AT_ONCE):
        batch = courses.select(slice(first, first + _STRETCHES_AT_ONCE))
        np.minimum.at(claims, *_claim(batch, rect, step))

    tiles = np.flatnonzero(claims != _UNCLAIMED)
    distance, is_mouth, current = _unpack(claims[tiles])
    in_channel = distance <= _RADIUS
    ids = {biome.name: index for index, biome in enumerate(config.biomes)}
    is_dry = ~np.array([biome.water for biome in config.biomes])[biomes.flat[tiles]]
    if settings.bank is not None:
        biomes.flat[tiles[is_dry]] = ids[settings.bank]
    # A river runs on through puddles, but gives way to the water that it ends in.
    biomes.flat[tiles[in_channel & (is_dry | ~is_mouth)]] = ids[settings.biome]

    channel = np.zeros(biomes.shape, np.bool_)
    channel.flat[tiles] = in_channel
    across = np.minimum(distance, _RADIUS).astype(np.float32) / _RADIUS
    speed = np.float32(settings.current / _FULL_CURRENT) * (1 - _EDGE_DRAG * across * across)
    flow = np.zeros((*biomes.shape, 2), np.float32)
    flow.reshape(-1, 2)[tiles] = current * speed[:, None]
    return channel, flow


def _claim(courses: Courses, rect: Rect, step: int) -> tuple[Ints, Ints]:
    """The samples near each straight piece, as flat indices, and the piece's claim to each."""
    origin = np.repeat(courses.start - (rect.x, rect.y), PIECES, axis=0)
    tail, head = courses.points[:, :-1].reshape(-1, 2), courses.points[:, 1:].reshape(-1, 2)
    radius = courses.radius[:, :-1].ravel()
    reach = radius + np.float32(BANK_WIDTH)

    # Every piece gets a window of samples, all of one size, so that they are measured together.
    low = origin + np.floor(np.minimum(tail, head) - reach[:, None]).astype(np.int64)
    side = math.ceil((np.abs(head - tail).max(axis=1) + 2 * reach).max() / step) + 2
    samples = (low // step)[:, :, None] + np.arange(side)
    offsets = (samples * step - origin[:, :, None]).astype(np.float32) - tail[:, :, None]
    x, y = offsets[:, 0, None, :], offsets[:, 1, :, None]

    run_x, run_y = (head - tail).T[:, :, None, None]
    length_squared = np.maximum(run_x * run_x + run_y * run_y, np.float32(1e-6))
    along = np.clip(x * (run_x / length_squared) + y * (run_y / length_squared), 0, 1)
    off_x, off_y = x - along * run_x, y - along * run_y
    squared = off_x * off_x + off_y * off_y

    inside = (samples >= 0) & (samples < np.array([[rect.width], [rect.height]]))
    near = (squared <= (reach * reach)[:, None, None]) & inside[:, 0, None] & inside[:, 1, :, None]
    hits = np.flatnonzero(near)
    piece = hits // (side * side)
    distance = (np.sqrt(squared.ravel()[hits]) / radius[piece] * _RADIUS).astype(np.int64)

    current = np.stack([run_x, run_y]) / np.sqrt(length_squared) * _FULL_CURRENT
    east, north = current.reshape(2, -1).astype(np.int64) + _FULL_CURRENT
    is_mouth = np.repeat(courses.is_mouth, PIECES).astype(np.int64)
    details = (is_mouth << _CURRENT_BITS | east) << _CURRENT_BITS | north
    index = samples[:, 1, :, None] * rect.width + samples[:, 0, None, :]
    return index.ravel()[hits], distance << 2 * _CURRENT_BITS + 1 | details[piece]


def _unpack(claims: Ints) -> tuple[Ints, Bools, Floats]:
    current = (claims[:, None] >> (_CURRENT_BITS, 0) & (1 << _CURRENT_BITS) - 1) - _FULL_CURRENT
    rest = claims >> 2 * _CURRENT_BITS
    return rest >> 1, rest & 1 == 1, current.astype(np.float32)
