"""What a shrine needs to be lit: a lane of still water, along which a lantern can drift to it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from demo_game.steps import Steps, read_around
from demo_game.units import Point, Tile, ahead, bearing, middle_of, tile_of
from procgen import Area, World

UNLIT, LIT = "shrine", "shrine_lit"  # the objects' names in a config

REACH = 2.6  # tiles from a shrine at which a lantern lights it: the edge of its islet
SHORTEST_LANE = 4.0  # tiles from a shrine to where its lantern starts
LANES = 7.0, 8.5, 10.0, 11.0, 12.0  # the same where there is room, for the first shrine and so on
BACK_ROOM = 1.25  # tiles of water behind a lantern, to throw a stone into
LANE_HALF_WIDTH = 0.6  # tiles
DIRECTIONS = 24  # in which a lane is tried
SURROUNDINGS = math.ceil(LANES[-1] + BACK_ROOM + LANE_HALF_WIDTH)  # tiles; holds any lane
SACRED = 9  # tiles around an unlit shrine that cannot be dug or filled, so it keeps its water


class Shrine(NamedTuple):
    """An unlit shrine, and the point at the far end of its lane where a lantern starts."""

    tile: Tile
    mooring: Point

    @property
    def place(self) -> Point:
        """The middle of its tile."""
        return middle_of(self.tile)


def survey(world: World, tile: Tile, player: Point, already_lit: int) -> Steps[Shrine | None]:
    """The shrine on a tile, with its longest lane; None if no lantern could drift to it."""
    area = yield from read_around(world, tile, SURROUNDINGS)
    calm = area.water & ~area.flow.any(axis=2)
    place, wanted = middle_of(tile), LANES[min(already_lit, len(LANES) - 1)]
    lanes = {}
    # Among equals the first wins, so begin on the player's side.
    for turn in sorted(range(-DIRECTIONS // 2, DIRECTIONS // 2), key=abs):
        angle = bearing(place, player) + turn * math.tau / DIRECTIONS
        lanes[angle] = min(_lane_length(area, calm, place, angle), wanted)
        yield
    best = max(lanes, key=lanes.__getitem__)
    return Shrine(tile, ahead(place, best, lanes[best])) if lanes[best] >= SHORTEST_LANE else None


def _lane_length(area: Area, calm: NDArray[np.bool_], place: Point, angle: float) -> float:
    """How far out a lantern can start in one direction."""
    for distance in np.arange(REACH - 0.2, LANES[-1] + BACK_ROOM, 0.25).tolist():
        middle = ahead(place, angle, distance)
        for side in (-LANE_HALF_WIDTH, 0, LANE_HALF_WIDTH):
            x, y = tile_of(ahead(middle, angle + math.pi / 2, side))
            if not calm[y - area.y, x - area.x]:
                return float(distance - BACK_ROOM)
    return LANES[-1]
