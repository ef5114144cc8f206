"""Cut river courses into tiles."""

import numpy as np

from procgen import kernels
from procgen.config.land import Rivers
from procgen.kernels.channel_math import DETAIL_BITS, EDGE, SHORTEST, Pieces
from procgen.terrain.area import Area
from procgen.terrain.stages import RIVERBED
from procgen.terrain.stages.rivers.courses import BANK_WIDTH, PIECES, Courses
from procgen.units import Bools, Ints, Rect

# A claim's details are whether the stretch is a mouth, then the current's x and y.
_CURRENT_BITS = 12
_FULL_CURRENT = 1000
_SHELF = np.float32(1.7)  # tiles between a deep river's bank and its deep middle
_EDGE_DRAG = np.float32(0.6)  # the share of the current that is lost at the bank


def carve(area: Area, settings: Rivers, courses: Courses) -> None:
    """Lay the river's biome and its banks, mark its bed, and set the current in it and on them.

    The bed is every tile within a radius of the course. That radius is at least one tile, so its
    tiles always join side to side.
    """
    config, biomes, pieces = area.config, area.biomes, _pieces(courses, area.rect)
    tiles, claims = kernels.load("channel").claims(pieces, area.width, area.height, area.step)
    distance, is_mouth, current = _unpack(claims)
    in_bed = distance <= EDGE
    ids = {biome.name: index for index, biome in enumerate(config.biomes)}
    is_dry = np.array([not biome.water for biome in config.biomes]).take(biomes.take(tiles))
    if settings.bank is not None:
        biomes.put(tiles[is_dry], ids[settings.bank])
    # A river runs on through puddles, but gives way to the water that it ends in. Great ones may
    # cross a bay that their coarse drainage missed, so with those all water is left as it is.
    is_laid = in_bed & (is_dry if settings.great else is_dry | ~is_mouth)
    biomes.put(tiles[is_laid], ids[settings.biome])
    if settings.deep is not None and courses.is_deep.any():
        middles = Pieces._make(part[courses.is_deep.repeat(PIECES)] for part in pieces)
        middles = middles._replace(reach=middles.radius - _SHELF)
        deep, _ = kernels.load("channel").claims(middles, area.width, area.height, area.step)
        biomes.put(deep[biomes.take(deep) == ids[settings.biome]], ids[settings.deep])

    area.channels[RIVERBED].put(tiles, in_bed)
    across = np.minimum(distance, EDGE).astype(np.float32) / EDGE
    speed = np.float32(settings.current / _FULL_CURRENT) * (1 - _EDGE_DRAG * across * across)
    for axis, part in enumerate(current):
        area.flow.put(2 * tiles + axis, part.astype(np.float32) * speed)


def covers(courses: Courses, tile: Rect) -> bool:
    """Whether one tile is in the bed of any of these stretches."""
    _, claims = kernels.load("channel").claims(_pieces(courses, tile), 1, 1, 1)
    return bool((_unpack(claims)[0] <= EDGE).any())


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
