"""Where water falls from one tier to another, worked out from a small square of tiles.

Water *falls* on a waterfall's tiles, and on any rim that an edit has cut a canal through. Falling
water carries no ripples, so the tiers are apart, but for what `waterfalls` hands down.
"""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np

from procgen.units import WORLD, Bools, Floats, Point, Rect
from procgen.world import World

LONGEST_FALL = 4  # tiles from the water above a fall to the water below it
FALL_SPEED = 6.0  # tiles a second
_APRON = LONGEST_FALL + 2
_SIDES = (0, -1), (-1, 0), (1, 0), (0, 1)
_AROUND = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]


class Lip(NamedTuple):
    """A tile of water just above a fall: its middle, and that of the nearest one below."""

    above: Point
    below: Point


class Plunge(NamedTuple):
    """One tile's width of a waterfall's foot: its middle, and the way into the pool."""

    x: float
    y: float
    east: int
    north: int


class Terraces(NamedTuple):
    """The tiles of a square with more than one tier in or near it.

    Attributes:
        heights: Each tile's, in order: a waterfall's foot is above the rest of its tier.
        rims: The tiles that ripples keep off: falling water, and any other with a lower neighbor.
        flow: The current of falling water, and 0 elsewhere.
        lips: Those of the square, less its margin.
        plunges: Likewise.
    """

    heights: np.ndarray
    rims: Bools
    flow: Floats
    lips: list[Lip]
    plunges: list[Plunge]


def terraces_on(world: World, tiles: Rect, core: Rect) -> Terraces | None:
    """Those of some tiles, which are ``core`` and its margin. None if they are all level."""
    cliffs, window = world.config.cliffs, tiles.grown(_APRON)
    if not cliffs or not (inside := window.overlap(WORLD)):
        return None
    area = world.area(*inside)
    up = inside.y - window.y, window.top - inside.top
    across = inside.x - window.x, window.right - inside.right
    tiers = np.pad(area.tiers.astype(np.int16), (up, across), "edge")
    is_waterfall = np.array([biome.name == cliffs.waterfall for biome in world.biomes])
    waterfall = np.pad(is_waterfall[area.biomes], (up, across))
    if not (np.ptp(tiers) or waterfall.any()):
        return None

    water = np.pad(area.water, (up, across))
    rims = np.any([_neighbors(tiers, step) < tiers for step in _AROUND], axis=0)
    # On the way down come a tier, its rim, the foot of that, and the next tier.
    ranks = 3 * tiers + np.where(rims, -1, waterfall)
    rims |= waterfall
    falling, calm = water & rims, water & ~rims
    leads_to = {
        step: falling & _neighbors(water, step) & (_neighbors(ranks, step) < ranks)
        for step in _AROUND
    }
    heading = sum(np.multiply.outer(leads, step) for step, leads in leads_to.items())
    flow = heading * FALL_SPEED / np.maximum(np.linalg.norm(heading, axis=2, keepdims=True), 1)

    pools, tops, plunges = np.zeros_like(calm), np.zeros_like(calm), []
    for dx, dy in _SIDES:
        feet = leads_to[dx, dy] & _neighbors(calm, (dx, dy))
        pools |= _neighbors(feet, (-dx, -dy))
        tops |= calm & _neighbors(falling, (dx, dy)) & (_neighbors(ranks, (dx, dy)) < ranks)
        middles = _middles(feet & waterfall, window, core)
        plunges += [Plunge(x + dx / 2, y + dy / 2, dx, dy) for x, y in middles]
    where = tiles.slices_in(window)
    lips = _lips(tops, pools, ranks, window, core)
    heights = np.maximum(ranks, 3 * tiers)  # a rim may lead only to rock, and must be no trap
    return Terraces(
        heights[where].copy(), rims[where].copy(), flow[where].astype(np.float32), lips, plunges
    )


def _lips(tops: Bools, pools: Bools, ranks: np.ndarray, window: Rect, core: Rect) -> list[Lip]:
    """Pair each tile above a fall with the nearest lower one that is below a fall."""
    lips, belows = [], np.argwhere(pools)[:, ::-1] + window[:2] + 0.5
    for x, y in _middles(tops, window, core):
        lower = belows[ranks[pools] < ranks[int(y - window.y), int(x - window.x)]]
        distances = np.hypot(*(lower - (x, y)).T)
        if distances.min(initial=np.inf) <= LONGEST_FALL:
            lips.append(Lip((x, y), tuple(lower[distances.argmin()].tolist())))
    return lips


def _middles(marked: Bools, window: Rect, core: Rect) -> list[Point]:
    found = np.argwhere(marked[core.slices_in(window)]).tolist()
    return [(core.x + column + 0.5, core.y + row + 0.5) for row, column in found]


def _neighbors(values: np.ndarray, step: tuple[int, int]) -> np.ndarray:
    """The value one step from each tile. It is wrong around the edge, which is never used."""
    return np.roll(values, (-step[1], -step[0]), (0, 1))
