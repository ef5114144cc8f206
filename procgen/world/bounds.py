"""Check the tiles and rectangles that a game asks for against the world's limits."""

from collections.abc import Iterable

from procgen.units import WORLD_LIMIT, Point, Rect, Tile, tile_at, whole

WORLD = Rect.around(0, 0, WORLD_LIMIT)
MAX_AREA_SAMPLES = 4096 * 4096


def in_range(name: str, value: int, low: int, high: int) -> int:
    """Check that the argument called ``name`` is an integer from ``low`` to ``high``."""
    number = whole(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, got {number:,}")
    return number


def pair(name: str, point: Iterable[float]) -> Point:
    """Unpack the argument called ``name``, which must hold an x and a y."""
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), got {point!r}") from None
    return x, y


def checked_tile(name: str, point: Point) -> Tile:
    """The tile under the argument called ``name``, which must be a point inside the world."""
    return tile_at(*pair(name, point))


def checked_rect(x: int, y: int, width: int, height: int, step: int = 1) -> Rect:
    """Check a rectangle of samples ``step`` tiles apart: whole, not empty, inside the world."""
    rect = Rect(whole("x", x), whole("y", y), whole("width", width), whole("height", height))
    if rect.width < 1 or rect.height < 1:
        raise ValueError(f"width and height must be at least 1, got {width}×{height}")
    last: Tile = rect.x + (rect.width - 1) * step, rect.y + (rect.height - 1) * step
    if not (WORLD.contains(rect.x, rect.y) and WORLD.contains(*last)):
        raise ValueError(f"the world ends ±2^40 tiles from the origin, got {rect[:2]} to {last}")
    if rect.width * rect.height > MAX_AREA_SAMPLES:
        raise ValueError(
            f"one call covers at most {MAX_AREA_SAMPLES:,} samples (4096×4096), got "
            f"{width}×{height}. Ask for it in pieces"
        )
    return rect
