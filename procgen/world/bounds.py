"""Check the tiles and rectangles that a game asks for against the world's limits."""

from procgen.checks import pair, shown
from procgen.units import WORLD, Point, Rect, Tile, rectangle, tile_at

MAX_AREA_SAMPLES = 4096 * 4096


def checked_tile(name: str, point: Point) -> Tile:
    """The tile under the argument called ``name``, which must be a point inside the world."""
    return tile_at(*pair(name, point))


def checked_rect(x: int, y: int, width: int, height: int, step: int = 1) -> Rect:
    """Check a rectangle of samples ``step`` tiles apart: whole, not empty, inside the world."""
    rect = rectangle(x, y, width, height)
    last: Tile = rect.x + (rect.width - 1) * step, rect.y + (rect.height - 1) * step
    if not (WORLD.contains(rect.x, rect.y) and WORLD.contains(*last)):
        ends = f"{shown(rect[:2])} to {shown(last)}"
        raise ValueError(f"the world ends ±2^40 tiles from the origin, got {ends}")
    if rect.width * rect.height > MAX_AREA_SAMPLES:
        raise ValueError(
            f"one call covers at most {MAX_AREA_SAMPLES:,} samples (4096×4096), got "
            f"{width}×{height}. Ask for it in pieces"
        )
    return rect
