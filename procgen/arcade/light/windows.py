"""Lights the windows of built-in houses, by putting more quads among the objects."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from procgen.arcade.scenery.batch import Batch, Detail, Looks
from procgen.arcade.scenery.quads import ACROSS, CORNER, DOWN, TINT, UV
from procgen.art.lights import lit_windows, object_light
from procgen.kernels.hashing import hash2
from procgen.lru import LruCache
from procgen.units import Doubles, Floats, Ints

_FIRST_LIT, _LAST_LIT = 0.25, 0.5  # the darkness at which a house lights its lamps
_KINDLING = 0.06  # how much darker it gets while they brighten
_HASH_KEY = 0x3A9E5
_KEPT_PICTURES = 1024


class _Glazing(NamedTuple):
    """One picture's lit windows. Boxes and points are in fractions of the whole picture."""

    image: Image.Image
    box: Doubles
    middles: Doubles


class _Houses(NamedTuple):
    """What is lit on the houses of a batch. Boxes and points are in fractions of their quads."""

    rows: Ints
    thresholds: Doubles
    boxes: Doubles
    uv: Doubles
    owners: Ints  # for each window, the index of its house
    middles: Doubles


class Windows:
    """Finds the lit windows of each frame."""

    def __init__(self) -> None:
        self._art: object = None
        self._glazings = LruCache[int, _Glazing | bool](_KEPT_PICTURES)
        self._last: tuple[Batch, Looks, _Houses | None] | None = None

    def light(
        self, quads: Floats, batch: Batch, detail: Detail, looks: Looks, darkness: float
    ) -> tuple[list[tuple[Ints, Floats]], Doubles]:
        """Quads to insert; and each window's x and y, from the batch's corner, and brightness."""
        if not self._last or self._last[0] is not batch or self._last[1] is not looks:
            self._last = batch, looks, self._houses_in(batch, detail, looks)
        if (houses := self._last[2]) is None:
            return [], np.zeros((0, 3))
        panes = quads[houses.rows]
        corner, sides = panes[:, CORNER].copy(), panes[:, [ACROSS.start, DOWN.start + 1]]
        brightness = ((darkness - houses.thresholds) / _KINDLING).clip(0, 1) * panes[:, TINT][:, 3]
        panes[:, CORNER] += houses.boxes[:, :2] * sides
        panes[:, [ACROSS.start, DOWN.start + 1]] *= houses.boxes[:, 2:] - houses.boxes[:, :2]
        panes[:, UV], panes[:, TINT] = houses.uv, brightness[:, None]
        middles = corner[houses.owners] + houses.middles * sides[houses.owners]
        return [(houses.rows + 1, panes)], np.column_stack([middles, brightness[houses.owners]])

    def _houses_in(self, batch: Batch, detail: Detail, looks: Looks) -> _Houses | None:
        if looks.art is not self._art:
            self._art = looks.art
            self._glazings.clear()
        rows, x, y, pictures = batch.objects
        houses: list[int] = []
        boxes, uv, owners, middles = [], [], [], []
        for number in np.unique(pictures).tolist():
            glazing = self._glazings.fetch(number, partial(_glazing, looks, number))
            if not isinstance(glazing, _Glazing):
                continue
            zoom = detail.zoom / looks.art.art(number).pixels_per_tile
            slot = looks.atlas.slot(("windows", number), glazing.image, (zoom, zoom), "soft")
            start, end = glazing.box
            box = start + np.reshape(slot.box, (2, 2)) * (end - start)
            start, end = np.reshape(looks.slot(number, detail).box, (2, 2))
            for index in np.flatnonzero(pictures == number).tolist():
                owners += [len(houses)] * len(glazing.middles)
                middles.append((glazing.middles - start) / (end - start))
                boxes.append(((box - start) / (end - start)).ravel())
                uv.append(slot.uv)
                houses.append(index)
        if not houses:
            return None
        rolls = hash2(_HASH_KEY, x[houses], y[houses]) / 2**32
        thresholds = _FIRST_LIT + (_LAST_LIT - _FIRST_LIT) * rolls
        windows = np.array(owners), np.concatenate(middles)
        return _Houses(rows[houses], thresholds, np.array(boxes), np.array(uv), *windows)


def _glazing(looks: Looks, number: int) -> _Glazing | bool:
    """False for a picture with no windows, or whose object gives no light."""
    art = looks.art.art(number)
    if not art.windows or not object_light(looks.art.rule(number)):
        return False
    image, box = lit_windows(art)
    middles = np.reshape(art.windows, (-1, 2, 2)).mean(axis=1)
    return _Glazing(image, np.reshape(box, (2, 2)) / art.image.size, middles / art.image.size)
