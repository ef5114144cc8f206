"""The game counts in tiles and seconds, as a `World` does. Only sprites count in pixels."""

import math

Point = tuple[float, float]
Tile = tuple[int, int]

TILE_SIZE = 40  # pixels to a tile at zoom 1
ART_SIZE = 96  # pixels to a tile in procgen's art, and in ours
ART_SCALE = TILE_SIZE / ART_SIZE


def tile_of(point: Point) -> Tile:
    """The tile under a point."""
    return math.floor(point[0]), math.floor(point[1])


def middle_of(tile: Tile) -> Point:
    """The point in the middle of a tile."""
    return tile[0] + 0.5, tile[1] + 0.5


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another, in radians counterclockwise from east."""
    return math.atan2(end[1] - start[1], end[0] - start[0])


def ahead(start: Point, angle: float, distance: float) -> Point:
    """The point that lies some distance away in a direction."""
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def within(start: Point, end: Point, reach: float) -> Point:
    """``end``, or as far toward it as ``reach`` goes."""
    return end if math.dist(start, end) <= reach else ahead(start, bearing(start, end), reach)


def eased(value: float, goal: float, lag: float, delta_time: float) -> float:
    """A step toward a goal that covers 63% of the way in ``lag`` seconds, at any frame rate."""
    return goal + (value - goal) * math.exp(-delta_time / lag)
