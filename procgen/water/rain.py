"""Rain: small drops at random, wherever someone is looking."""

import random
from collections.abc import Sequence

from procgen.units import Rect
from procgen.water.clock import STEP_TIME
from procgen.water.sources import RippleSources

RATE_TILES = 100  # a rate counts the drops a second on this many tiles
MAX_RAIN_WIDTH = 128  # tiles; in a wider view a ring is too small to see
MAX_RAIN_HEIGHT = 80  # tiles
MOST_DROPS = 24  # each step, in each view
STRENGTHS = (0.08, 0.24)  # standard drops
RADIUS = 0.6  # tiles


class Rain:
    """Drops whose places and times depend on the seed, the rate and the views alone.

    Attributes:
        rate: Drops a second on each ``RATE_TILES`` tiles.
    """

    def __init__(self, seed: int) -> None:
        self.rate = 0.0
        self._random = random.Random(seed)

    def step(self, views: Sequence[Rect], sources: RippleSources) -> None:
        """Let one step's drops fall."""
        showers = [middle_of(view) for view in views]
        for index, shower in enumerate(showers):
            expected = self.rate * STEP_TIME * shower.width * shower.height / RATE_TILES
            for _ in range(int(min(expected + self._random.random(), MOST_DROPS))):
                x = shower.x + self._random.random() * shower.width
                y = shower.y + self._random.random() * shower.height
                strength = self._random.uniform(*STRENGTHS)
                if not any(other.contains(x, y) for other in showers[:index]):
                    sources.queue_drop((x, y), -strength, RADIUS)


def middle_of(view: Rect) -> Rect:
    """As much of a view as is worth disturbing."""
    width, height = min(view.width, MAX_RAIN_WIDTH), min(view.height, MAX_RAIN_HEIGHT)
    return Rect(
        view.x + (view.width - width) // 2, view.y + (view.height - height) // 2, width, height
    )
