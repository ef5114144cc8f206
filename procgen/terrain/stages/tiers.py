"""Cut the land into terraces, on blocks of 2×2 tiles.

The height that is cut is ``elevation``, smoothed so that the edges are clean. Toward a river it
blends into the level of the water, and a lake and its shore have the lake's level. Water only ever
runs to a lower level, so it never climbs a tier, and a river that cuts a ridge has a valley.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.config.land import TIER
from procgen.config.model import Config
from procgen.terrain.area import Area
from procgen.terrain.masks import grown
from procgen.terrain.plans import Steps, stitched
from procgen.terrain.stages import RESERVED, BuiltInStage
from procgen.terrain.stages.lakes import Lake, LakeStage
from procgen.terrain.stages.rivers import RiverStage
from procgen.terrain.stages.rivers.courses import Courses
from procgen.terrain.stages.rivers.midstream import BLOCK, FINE, Midstream, midstream, water_levels
from procgen.units import BiomeIds, Bools, Floats, Ints, Rect, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_SIDE = 128  # blocks that are planned together
_LATTICE = 4  # blocks between the samples of elevation
_CLEARANCE = 2  # blocks from one beside a cliff that structures keep off
_SHORE = 2  # blocks around a lake that are on its tier
_MARGIN = 2 * _LATTICE  # blocks: room for both of those

_BANK = np.float32(3.5)  # tiles beside a river that are on its tier
_VALLEY, _VALLEY_A_RADIUS = np.float32(9), np.float32(3)  # tiles over which the ground recovers
_WIDEST_VALLEY = 52  # tiles from a river's bed
_FAR_UNIT = 4096
_UNCLAIMED = _FAR_UNIT << 32
_GROUPING = 8  # blocks to which a valley's side is rounded up, so that many are worked out together


class TierStage(BuiltInStage):
    name, region, channels = "tiers", _SIDE * BLOCK, FrozenMap({RESERVED: np.bool_})
    reach = _MARGIN * BLOCK + _WIDEST_VALLEY
    max_step = 4  # coarser ones keep the tiers that `elevation` alone gives

    @classmethod
    def is_used(cls, config: Config) -> bool:
        return config.cliffs is not None

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[list[np.ndarray]]:
        """For each block under a rectangle: its tier, and whether it is near a cliff."""
        return stitched(terrain.plans, self._plan, _SIDE, rect.in_units_of(BLOCK))

    def tiers_on(self, rect: Rect) -> Steps[BiomeIds]:
        """The tier of each tile of a rectangle."""
        tiers, _ = yield from self.prepare_tiles(self.terrain, rect)
        return _at_samples(tiers, rect, 1)

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        tiers, near = yield from self.prepare_tiles(terrain, area.rect.stretched(area.step))
        area.channels[RESERVED][:] = _at_samples(near, area.rect, area.step)
        tier = _at_samples(tiers, area.rect, area.step).astype(np.float32)
        return replace(area, fields={**area.fields, TIER: tier})

    def _plan(self, x: int, y: int) -> Steps[tuple[BiomeIds, Bools]]:
        terrain, blocks = self.terrain, square(x, y, _SIDE).grown(_MARGIN)
        tiles, lattice = blocks.scaled(BLOCK), blocks.in_units_of(_LATTICE).grown(1)
        step = BLOCK * _LATTICE
        samples = Rect(*lattice.scaled(step).grown(-step // 2)[:2], lattice.width, lattice.height)
        fields = yield from terrain.fields.steps_on_grid(samples, step, ["elevation"])
        heights = _smoothed(fields["elevation"])
        tiers_of, by_water = terrain.fields.tiers_of, np.zeros(heights.shape, np.bool_)
        tiers = None
        if rivers := terrain.stage(RiverStage):
            courses = yield from rivers.prepare_tiles(terrain, tiles.grown(_WIDEST_VALLEY))
            lakes = terrain.stage(LakeStage)
            held = (yield from lakes.prepare_tiles(terrain, tiles)) if lakes else []
            still = np.array([lake.hollow.level for lake in held], np.float32)
            every = np.concatenate([heights.ravel(), courses.levels.ravel(), still])
            if np.ptp(tiers_of(np.array([every.min(), every.max()]))):
                sea = _smoothed(terrain.thresholds.surely_water(fields["elevation"])) > 0
                heights, beds = yield from _with_valleys(heights, sea, courses, tiles)
                tiers = tiers_of(heights).astype(np.uint8)
                yield
                _level_midstream(tiers, beds, midstream(courses.touching(tiles), tiers_of), blocks)
                by_water = grown(beds, _SHORE)
                for lake, tier in zip(held, tiers_of(still).tolist(), strict=True):
                    by_water |= _level_shore(tiers, beds, lake, tier, tiles)
        tiers = tiers_of(heights).astype(np.uint8) if tiers is None else tiers
        tiers = np.where(by_water, tiers, _without_spurs(tiers))
        edges = np.zeros(tiers.shape, np.bool_)
        for tier in range(tiers.min(), tiers.max()):
            edges |= grown(tiers > tier) & grown(tiers <= tier)
        inner = slice(_MARGIN, -_MARGIN), slice(_MARGIN, -_MARGIN)
        return tiers[inner].copy(), grown(edges, _CLEARANCE)[inner].copy()


def _without_spurs(tiers: BiomeIds) -> BiomeIds:
    """Level every ridge that is one block wide, which would be all rock and no terrace.

    >>> _without_spurs(np.array([[1, 1, 1, 1], [0, 1, 0, 0], [0, 1, 0, 0]])).tolist()
    [[1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]]
    """
    edged = np.pad(tiers, 1, mode="edge")
    across = np.maximum(edged[1:-1, :-2], edged[1:-1, 2:])
    return np.minimum(np.minimum(tiers, across), np.maximum(edged[:-2, 1:-1], edged[2:, 1:-1]))


def _at_samples(blocks: np.ndarray, samples: Rect, step: int) -> np.ndarray:
    rows = (samples.y % BLOCK + step * np.arange(samples.height)) // BLOCK
    columns = (samples.x % BLOCK + step * np.arange(samples.width)) // BLOCK
    return blocks.take(rows, axis=0).take(columns, axis=1)


def _smoothed(samples: Floats | Bools) -> Floats:
    """A value for each block of the inner samples, by a quadratic B-spline."""
    offset = (np.arange(_LATTICE, dtype=np.float32)[:, None] + 0.5) / _LATTICE - 0.5
    before, after = (0.5 - offset) * (0.5 - offset) / 2, (0.5 + offset) * (0.5 + offset) / 2
    values = samples.astype(np.float32)
    for _axis in "xy":
        rows = values.T[:, None]
        # As steps from the middle sample, so that level ground keeps its very height.
        blended = rows[1:-1] + before * (rows[:-2] - rows[1:-1]) + after * (rows[2:] - rows[1:-1])
        values = blended.reshape(-1, rows.shape[2])
    return values


def _with_valleys(
    heights: Floats, sea: Bools, courses: Courses, tiles: Rect
) -> Steps[tuple[Floats, Bools]]:
    """The heights, each blended toward the level of the nearest river; and the rivers' beds.

    ``far`` is in tiles on a bank and in a bed, where it is negative. Beyond, it runs to 1 at the
    edge of the valley. The sea is never raised but under a river.
    """
    courses = courses.select(np.lexsort(courses.start.T))  # one order, for ties, in any window
    falls = water_levels(courses)
    valleys = _VALLEY + _VALLEY_A_RADIUS * courses.radius[:, -1]
    reaches = (valleys + _BANK).astype(np.int64)[:, None] + 1
    low, high = (
        (corner - tiles[:2]) // BLOCK for corner in (courses.low - reaches, courses.high + reaches)
    )
    sides = -((low - high - 1).min(axis=1) // _GROUPING) * _GROUPING
    low, high = low.clip(0), np.minimum(high + 1, len(heights))
    seen = (low < high).all(axis=1)
    claims = np.full(heights.shape, _UNCLAIMED, np.int64)
    for side in np.unique(sides[seen]).tolist():
        rows = np.flatnonzero(seen & (sides == side))
        corners = tiles[:2] + BLOCK * low[rows]
        every = _claims(courses.select(rows), valleys[rows], corners, side)
        every += rows[:, None, None] * falls.shape[1]
        for own, (x, y), (right, top) in zip(
            every, low[rows].tolist(), high[rows].tolist(), strict=True
        ):
            part = claims[y:top, x:right]
            np.minimum(part, own[: top - y, : right - x], out=part)
        yield
    far = (claims >> 32).astype(np.float32) / _FAR_UNIT
    water = np.append(falls, np.float32(0)).take(claims & 0xFFFFFFFF)
    ease = np.maximum(far, 0)
    blended = np.where(far < 1, water + (heights - water) * (ease * ease * (3 - 2 * ease)), heights)
    beds = far < 1 - _BANK
    return np.where(sea & ~beds, np.minimum(blended, heights), blended), beds


def _claims(courses: Courses, valleys: Floats, corners: Ints, side: int) -> Ints:
    """For blocks by each stretch: ``far`` above 32 bits, and its nearest point below."""
    count, points = courses.radius.shape
    offsets = np.floor(courses.points * FINE) + (courses.start - corners)[:, None] * FINE
    middles = BLOCK * np.arange(side, dtype=np.int32) * FINE + FINE // 2
    x, y = (middles - offsets.T.astype(np.int32)[..., None]) ** 2 * 16  # the low bits are free
    x += np.arange(points, dtype=np.int32)[:, None, None]
    least = y[0, :, :, None] + x[0, :, None]
    for up, across in zip(y[1:], x[1:], strict=True):
        np.minimum(least, up[:, :, None] + across[:, None], out=least)
    nearest = least & 15
    radius = courses.radius.take(nearest + points * np.arange(count)[:, None, None])
    past = np.sqrt((least >> 4).astype(np.float32)) / FINE - radius - _BANK
    far = np.minimum(past, past / valleys[:, None, None])
    return np.asarray((far * _FAR_UNIT).astype(np.int64) << 32 | nearest)


def _level_midstream(tiers: BiomeIds, beds: Bools, along: Midstream, blocks: Rect) -> None:
    """Give each course its own tier, even where it runs through the bed of a wider river."""
    inside = blocks.contains(along.x, along.y)
    index = ((along.y - blocks.y) * blocks.width + along.x - blocks.x)[inside]
    beds.put(index, True)
    tiers.put(index, along.tiers[inside])


def _level_shore(tiers: BiomeIds, beds: Bools, lake: Lake, tier: int, tiles: Rect) -> Bools:
    """Level a lake's blocks, and those around that no river runs through. Returns them all."""
    water = np.zeros((tiles.height, tiles.width), np.bool_)
    own, other = lake.part(tiles)
    water[other] = lake.water[own]
    blocks = water[::2, ::2] | water[1::2, ::2] | water[::2, 1::2] | water[1::2, 1::2]
    shore = grown(blocks, _SHORE)
    tiers[blocks | (shore & ~beds)] = tier
    return shore
