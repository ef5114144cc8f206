"""What the shaders need to know about each tile of a square."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.arcade.ground.grid import Square
from procgen.arcade.ground.palette import ID, WATER

MARGIN = 2  # samples around a page that its picture depends on
LEVEL_UNIT = 8192  # in a signed half word
DISTANCE_UNIT = 128  # in a byte
FASTEST_FLOW = 4.0  # tiles a second that a byte can hold
STILL = 128  # the byte for no flow

Bytes = NDArray[np.uint8]


class Sheet(NamedTuple):
    """Four channels for each sample of a square, and of ``MARGIN`` more on every side.

    Attributes:
        ground: Four words: the height as a float; the shore's level and the water tiles blurred
            widely, as signed halves; the nearest land's biome and border distance, and the same
            for water, as bytes; and the tile's tag. One fetch is much cheaper than two.
        tint: The water's color, and how fully it hides the bed.
        foam: The foam's color, and the strength of the caustics.
        current: The flow's x and y about ``STILL``, and 1 on water tiles. The last is spare.
    """

    ground: NDArray[np.uint32]
    tint: Bytes
    foam: Bytes
    current: Bytes

    @property
    def levels(self) -> NDArray[np.int16]:
        """The shore's level at each tile, in ``LEVEL_UNIT``."""
        return self.ground.view(np.int16)[..., 2]

    @property
    def is_uniform(self) -> bool:
        """Whether it is all one biome, with no wall."""
        tags = self.ground[..., 3]
        return bool((tags == tags[0, 0]).all() and tags[0, 0] <= ID | WATER)

    def part(self, page: Square) -> Sheet:
        """The samples that one of the pages on this sheet depends on."""
        size, (x, y) = page.samples, page.corner_in_sheet
        inside = slice(y, y + size + 2 * MARGIN), slice(x, x + size + 2 * MARGIN)
        return Sheet._make(np.ascontiguousarray(layer[inside]) for layer in self)
