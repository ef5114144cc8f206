"""The second stage: choose each tile's biome from its fields."""

from collections.abc import Mapping, Sequence

import numpy as np

from procgen.config.model import Biome
from procgen.terrain.thresholds import Limit, Thresholds
from procgen.units import BiomeIds, Bools, Floats

DESPECKLE_REACH = 2  # tiles


def choose_biomes(
    biomes: Sequence[Biome], thresholds: Thresholds, fields: Mapping[str, Floats]
) -> BiomeIds:
    """Give each tile the first natural biome whose conditions all hold. Reach: none."""
    chosen = np.zeros(np.shape(next(iter(fields.values()))), np.uint8)
    if chosen.size:
        for index, limits in reversed(_contenders(biomes, thresholds, fields)):
            # Earlier rules paint over later ones. Arithmetic does it faster than a masked write.
            change = chosen ^ np.uint8(index)
            for limit in limits:
                change *= limit.holds(fields[limit.field]).view(np.uint8)
            chosen ^= change
    return chosen


def _contenders(
    biomes: Sequence[Biome], thresholds: Thresholds, fields: Mapping[str, Floats]
) -> list[tuple[int, list[Limit]]]:
    """The biomes that may win somewhere in these fields, each with the limits still in doubt.

    A chunk spans little of each field, so its least and greatest values settle most limits.
    """
    spans: dict[str, tuple[np.float32, np.float32]] = {}
    contenders = []
    for index, biome in enumerate(biomes):
        if not biome.natural:
            continue
        in_doubt = []
        for limit in thresholds.limits(biome):
            if limit.field not in spans:
                spans[limit.field] = fields[limit.field].min(), fields[limit.field].max()
            least, greatest = spans[limit.field]
            if least < limit.value <= greatest:
                in_doubt.append(limit)
            elif (least >= limit.value) != limit.is_above:
                break
        else:
            contenders.append((index, in_doubt))
            if not in_doubt:
                break
    return contenders


def known_water(
    biomes: Sequence[Biome], thresholds: Thresholds, fields: Mapping[str, Floats]
) -> tuple[Bools, Bools]:
    """Which tiles some of the fields show to be water, and which they leave in doubt."""
    shape = np.shape(next(iter(fields.values())))
    may_be = {is_water: np.zeros(shape, np.bool_) for is_water in (False, True)}
    untaken = np.ones(shape, np.bool_)
    for biome in (biome for biome in biomes if biome.natural):
        limits, may_match = thresholds.limits(biome), untaken.copy()
        for limit in limits:
            if limit.field in fields:
                may_match &= limit.holds(fields[limit.field])
        may_be[biome.water] |= may_match
        if all(limit.field in fields for limit in limits):
            untaken &= ~may_match
    return may_be[True] & ~may_be[False], may_be[True] & may_be[False]


def despeckle(biomes: BiomeIds, is_water: Bools, locked: Bools) -> None:
    """Merge each lone tile, one that shares no side with its own biome, into a neighbor.

    It joins a neighbor that is not lone itself. Such tiles never change, so no merge makes a new
    speck. Land prefers land and water prefers water, which keeps the coast where it was.
    The outer ``DESPECKLE_REACH`` tiles are read, and are not put right.

    Args:
        biomes: Changed in place.
        is_water: For each biome, whether it is water.
        locked: Tiles that must keep their biome.
    """
    lone = np.ones(biomes.shape, np.bool_)
    across, up = biomes[:, 1:] != biomes[:, :-1], biomes[1:] != biomes[:-1]
    lone[:, 1:] &= across
    lone[:, :-1] &= across
    lone[1:] &= up
    lone[:-1] &= up

    specks = np.flatnonzero((lone & ~locked)[1:-1, 1:-1])
    if not specks.size:
        return
    rows, columns = (index + 1 for index in np.divmod(specks, biomes.shape[1] - 2))
    around = rows[:, None] + (-1, 0, 0, 1), columns[:, None] + (0, -1, 1, 0)
    own, neighbors = biomes[rows, columns], biomes[around]
    votes = (neighbors[:, :, None] == neighbors[:, None, :]).sum(axis=2)
    alike = is_water[neighbors] == is_water[own][:, None]
    score = np.where(lone[around], 0, votes + 4 * alike)
    best = np.arange(len(own)), score.argmax(axis=1)
    biomes[rows, columns] = np.where(score[best] > 0, neighbors[best], own)
