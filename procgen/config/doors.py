"""Where a built-in building's door is: the one fact that its painter and a generator share.

>>> door_tile(10, 20, footprint=(5, 3))
(12, 20)
"""

from procgen.units import Tile


def door_tile(x: int, y: int, footprint: tuple[int, int]) -> Tile:
    """The tile that holds the door of a building at (x, y). One walks up to it from the south."""
    return x + footprint[0] // 2, y
