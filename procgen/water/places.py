"""Checks on places. One NaN in one cell would spread over the whole surface."""

from collections.abc import Iterable

from procgen.checks import whole
from procgen.units import Point, Rect, tile_at


def point(x: float, y: float) -> Point:
    """Check that a place is inside the world, and return it as floats."""
    tile_at(x, y)
    return float(x), float(y)


def rectangle(x: int, y: int, width: int, height: int) -> Rect:
    """Check that these are whole numbers, and cover at least one tile."""
    if whole("width", width) < 1 or whole("height", height) < 1:
        raise ValueError(f"width and height must be at least 1, got {width} and {height}")
    return Rect(whole("x", x), whole("y", y), int(width), int(height))


def view(tiles: Iterable[int]) -> Rect:
    """Check one of `Water.views`."""
    try:
        x, y, width, height = tiles
    except (TypeError, ValueError):
        raise TypeError(f"each of views must be (x, y, width, height), got {tiles!r}") from None
    return rectangle(x, y, width, height)
