"""The ways between levels, and what lies below.

One list of entrances stamps both ends: `entrances` chooses them on the upper level, and `landings`
repeats them on the lower one. There, `dungeons` keep off them, and `tunnels` join them all.
"""

from collections.abc import Iterator, Mapping

from procgen.terrain.feature import Feature
from procgen.terrain.plans import Steps
from procgen.terrain.stages import BuiltInStage
from procgen.units import Bools, Ints, Rect

SIDE = 128  # tiles of the squares in which tunnels and dungeons are planned
SEARCH_RADIUS = 2048  # tiles
NO_DENSITY = "is never placed: its density is 0."


def features_before(stage: BuiltInStage, rect: Rect, *kinds: str) -> Steps[list[Feature]]:
    """As `Region.features`, in short steps."""
    terrain, found = stage.terrain, []
    for earlier in terrain.stages[: terrain.place_of(stage)]:
        if any(rule.kind in kinds for rule in earlier.feature_rules or ()):
            found += yield from earlier.find_features(terrain, rect)
    return [feature for feature in found if feature.kind in kinds]


def shared_out(shares: Mapping[str, float], words: Ints) -> Iterator[tuple[str, Bools]]:
    """For each name, whatever their order, which of some 32-bit random words are in its share."""
    low = 0
    for name in sorted(shares):
        high = low + round(shares[name] * 2**32)
        yield name, (words >= low) & (words < high)
        low = high
