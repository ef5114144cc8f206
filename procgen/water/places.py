"""Checks on places. One NaN in one cell would spread over the whole surface."""

from collections.abc import Iterable

from procgen.units import Point, Rect, rectangle, tile_at


def point(x: float, y: float) -> Point:
    """Check that a place is inside the world, and return it as floats."""
    tile_at(x, y)
    return float(x), float(y)


def view(tiles: Iterable[int]) -> Rect:
    """Check one of `Water.views`."""
    try:
        x, y, width, height = tiles
    except (TypeError, ValueError):
        raise TypeError(f"each of views must be (x, y, width, height), got {tiles!r}") from None
    return rectangle(x, y, width, height)
