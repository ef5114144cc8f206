"""Reason about rules as boxes in the space of field values, which needs no sampling.

Fields are taken to vary freely, so what is proved here is certain, but not all that is true is
proved: two fields tied by a formula may rule out more.

>>> cold, warm = {"heat": (0.0, 0.4)}, {"heat": (0.4, 1.0)}
>>> covering({"heat": (0.3, 0.5), "rain": (0.0, 0.2)}, {"tundra": cold, "plains": warm})
['tundra', 'plains']
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from procgen.config.fields import Conditional, NoiseField
from procgen.terrain import Terrain

Box = Mapping[str, tuple[float, float]]
"""For each field that is limited, the values allowed: from the first up to, not at, the second."""

ANY = -math.inf, math.inf
NOISE = 0.0, float(np.nextafter(np.float32(1), np.float32(2)))  # 0..1, with 1 included
MAX_PIECES = 2000  # a proof that needs more is given up


def box_of(terrain: Terrain, rule: Conditional) -> Box:
    """The values that a rule's conditions allow."""
    box: Box = {}
    for name, bounds in rule.conditions:
        low, high = (
            default if bound is None else float(np.float32(terrain.thresholds.value(name, bound)))
            for bound, default in zip((bounds.above, bounds.below), ANY, strict=True)
        )
        box = common(box, {name: (low, high)})
    return box


def possible_values(terrain: Terrain) -> Box:
    """The values that the fields are known to keep within."""
    return {n: NOISE for n, field in terrain.config.fields.items() if isinstance(field, NoiseField)}


def common(first: Box, second: Box) -> Box:
    """What both boxes allow."""
    box = dict(first)
    for name, (low, high) in second.items():
        own_low, own_high = box.get(name, ANY)
        box[name] = max(low, own_low), min(high, own_high)
    return box


def empty_field(box: Box) -> str | None:
    """A field that has no value in the box, if the box is empty."""
    return next((name for name, (low, high) in box.items() if low >= high), None)


def covering(box: Box, others: Mapping[str, Box]) -> list[str] | None:
    """The names of some other boxes that together hold all of ``box``, none of them spare."""
    if empty_field(box):
        return []
    others = {name: _narrower(other, box) for name, other in others.items()}
    box = {field: box[field] for other in others.values() for field in other if field in box}
    needed = [name for name, other in others.items() if not empty_field(common(box, other))]
    for name in needed:
        if _covers([others[name]], box):
            return [name]
    if not _covers([others[name] for name in needed], box):
        return None
    for name in needed[::-1]:
        if _covers([others[kept] for kept in needed if kept != name], box):
            needed.remove(name)
    return needed


def _narrower(other: Box, box: Box) -> Box:
    """Only the limits of ``other`` that cut into ``box``. The rest would only slow the proof."""
    return {
        name: (low, high)
        for name, (low, high) in other.items()
        if low > box.get(name, ANY)[0] or high < box.get(name, ANY)[1]
    }


def _covers(others: list[Box], box: Box) -> bool:
    left = [] if empty_field(box) else [box]
    for other in others:
        left = [piece for whole in left for piece in _outside(whole, other)]
        if len(left) > MAX_PIECES:
            return False
    return not left


def _outside(box: Box, other: Box) -> Iterator[Box]:
    """Boxes that make up the part of ``box`` outside ``other``."""
    if empty_field(common(box, other)):
        yield box
        return
    for name, (low, high) in other.items():
        for beyond in ((-math.inf, low), (high, math.inf)):
            if not empty_field(piece := common(box, {name: beyond})):
                yield piece
        box = common(box, {name: (low, high)})
