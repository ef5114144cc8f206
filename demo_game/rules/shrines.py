"""Finds shrines that can be reached and lit, a little at a time so that no frame waits."""

import math
from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from demo_game.units import Point, Tile, ahead, bearing, middle_of, tile_of
from procgen import Area, World

UNLIT, LIT = "shrine", "shrine_lit"  # the objects' names in a config

REACH = 2.6  # tiles from a shrine at which a lantern lights it: the edge of its islet
SHORTEST_LANE = 4.0  # tiles from a shrine to where its lantern starts
LANES = 7.0, 8.5, 10.0, 11.0, 12.0  # the same where there is room, for the first shrine and so on
BACK_ROOM = 1.25  # tiles of water behind a lantern, to throw a stone into
LANE_HALF_WIDTH = 0.6  # tiles
SACRED = 9  # tiles around an unlit shrine that cannot be dug or filled, so it keeps its water
SURROUNDINGS = 20  # tiles that are looked at on each side of a shrine

SQUARE = 128  # tiles on a side of what one step searches
SQUARE_REACH = math.ceil(SQUARE / math.sqrt(2))  # tiles from its middle to its corners
FARTHEST = 12  # squares
ENOUGH = 8  # sites from one square, where shrines are as common as weeds


class Shrine(NamedTuple):
    """An unlit shrine, and a point from which still, open water leads straight to it."""

    tile: Tile
    mooring: Point

    @property
    def place(self) -> Point:
        """The middle of its tile."""
        return middle_of(self.tile)


Search = Iterator[Shrine | None]
"""Yields None after each short step, and at last a shrine, if it finds one."""


def landmarks(world: World) -> dict[str, int]:
    """What to ``locate`` to find a shrine, and the side of a square there that must hold it."""
    config = world.config
    names = {
        structure.name: max(map(len, rows := structure.layout.splitlines())) + len(rows)
        for structure in config.structures
        if any(stamp.object == UNLIT for stamp in structure.legend.values())
    }
    if any(rule.name == UNLIT and rule.natural for rule in config.objects):
        names[UNLIT] = 0
    return names


def search(world: World, start: Point, lit: Collection[Tile]) -> Search:
    """Find the nearest good shrine, in rings of squares outward."""
    spreads = landmarks(world)
    seen: set[Tile] = set()
    waiting: dict[Tile, int] = {}  # each site, and its spread
    for ring in range(FARTHEST + 1):
        for middle, name in product(_ring_of_squares(start, ring), spreads):
            for site in _sites(world, name, middle, seen):
                if site:
                    seen.add(site)
                    waiting[site] = spreads[name]
                yield None
        for site in sorted(waiting, key=lambda site: math.dist(start, site)):
            if math.dist(start, site) > (ring + 0.5) * SQUARE:
                break  # the next ring may hold a nearer one
            for shrine in look_around(world, site, waiting.pop(site) // 2, start, lit):
                yield shrine
                if shrine:
                    return


def look_around(
    world: World, middle: Tile, reach: int, player: Point, lit: Collection[Tile]
) -> Search:
    """Find the good shrine that is nearest to the player, within ``reach`` tiles of ``middle``."""
    yield from world.preload(*_square_around(middle, reach))
    things = world.area(*_square_around(middle, reach)).objects
    tiles = [(x, y) for name, x, y in things if name == UNLIT and (x, y) not in lit]
    tiles.sort(key=lambda tile: math.dist(tile, player))
    lane = LANES[min(len(lit), len(LANES) - 1)]
    for tile in tiles:
        yield from world.preload(*_square_around(tile, SURROUNDINGS))
        if shrine := survey(world, tile, player, lane):
            yield shrine
            return


def survey(world: World, tile: Tile, seen_from: Point, lane: float) -> Shrine | None:
    """The shrine on a tile, unless it is walled in or no lantern could drift to it."""
    area = world.area(*_square_around(tile, SURROUNDINGS))
    calm = area.water & ~area.flow.any(axis=2)
    place, toward_player = middle_of(tile), bearing(middle_of(tile), seen_from)
    angles = [toward_player + turn * math.tau / 24 for turn in sorted(range(-12, 12), key=abs)]
    lanes = {angle: min(_lane_length(area, calm, place, angle), lane) for angle in angles}
    best = max(lanes, key=lanes.__getitem__)
    if lanes[best] < SHORTEST_LANE:
        return None
    mooring = ahead(place, best, lanes[best])
    return Shrine(tile, mooring) if _has_a_way_in(area, tile_of(mooring)) else None


def _sites(world: World, name: str, middle: Point, seen: set[Tile]) -> Iterator[Tile | None]:
    """The unseen landmarks of a name in one square, a step at a time."""
    if name != UNLIT:  # a structure, whose sites can take long to work out
        yield from world.preload(*_square_around(tile_of(middle), SQUARE_REACH + 1), structure=name)
    for _ in range(ENOUGH):
        yield (site := world.locate(name, middle, SQUARE_REACH, exclude=seen))
        if site is None:
            return


def _lane_length(area: Area, calm: NDArray[np.bool_], place: Point, angle: float) -> float:
    """How far out a lantern can start in one direction."""
    for distance in np.arange(REACH - 0.2, LANES[-1] + BACK_ROOM, 0.25).tolist():
        middle = ahead(place, angle, distance)
        for side in (-LANE_HALF_WIDTH, 0, LANE_HALF_WIDTH):
            x, y = tile_of(ahead(middle, angle + math.pi / 2, side))
            if not calm[y - area.y, x - area.x]:
                return float(distance - BACK_ROOM)
    return LANES[-1]


def _has_a_way_in(area: Area, tile: Tile) -> bool:
    """Flood outward, on foot and by boat, to the edge of the area."""
    passable = area.water | ~area.solid
    reached = np.zeros_like(passable)
    reached[tile[1] - area.y, tile[0] - area.x] = True
    while not (reached[[0, -1]].any() or reached[:, [0, -1]].any()):
        beside = [np.roll(reached, shift, axis) for shift in (1, -1) for axis in (0, 1)]
        fresh = np.any(beside, axis=0) & passable & ~reached
        if not fresh.any():
            return False
        reached |= fresh
    return True


def _square_around(tile: Tile, reach: int) -> tuple[int, int, int, int]:
    return tile[0] - reach, tile[1] - reach, 2 * reach + 1, 2 * reach + 1


def _ring_of_squares(middle: Point, ring: int) -> list[Point]:
    steps = range(-ring, ring + 1)
    offsets = [(x, y) for x in steps for y in steps if max(abs(x), abs(y)) == ring]
    return [(middle[0] + x * SQUARE, middle[1] + y * SQUARE) for x, y in offsets]
