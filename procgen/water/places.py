"""Checks on places. One NaN in one cell would spread over the whole surface."""

from collections.abc import Iterable

from procgen.checks import shown
from procgen.units import Point, Rect, rectangle, tile_at

VIEW_LIMIT = 2**62  # tiles; a view may reach far past the end of the world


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
    rect = rectangle(x, y, width, height)
    if max(-rect.x, -rect.y, rect.right, rect.top) > VIEW_LIMIT:
        raise ValueError(f"each of views must lie within ±2^62 tiles, got {shown(tuple(rect))}")
    return rect
