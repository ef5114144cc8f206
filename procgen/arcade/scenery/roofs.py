"""Buildings that can be entered: each shows its outside, or else the objects that stand in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from procgen.arcade.scenery.quads import TINT
from procgen.arcade.scenery.sprite_quads import SpritePose
from procgen.units import Bools, Floats, Ints, Tile

_THRESHOLD = 0.1  # tiles inside its edge at which a walker's feet start to fade a roof
_FADE = 0.5  # tiles farther in, at which it has gone
_INSIDE_LEAD = 4  # the inside appears this much faster, so that the ground never shows through


class Roofs(NamedTuple):
    """The roofs of a batch.

    Attributes:
        tiles: For each, the x and y of its own tile in the world, its width and its depth.
        rows: The batch's quads that are of a roof or of what it covers, shadows included.
        owners: Which roof each of those goes with.
        is_outside: Whether each of those is of the roof itself.
    """

    tiles: Ints
    rows: Ints
    owners: Ints
    is_outside: Bools

    @classmethod
    def among(cls, x: Ints, y: Ints, sizes: Ints) -> Roofs:
        """From each quad's object's tile, and the size of that object if it is a roof, or zeros."""
        own = np.flatnonzero(sizes[:, 0])
        tiles, owners = np.unique(
            np.column_stack([x[own], y[own], sizes[own]]), axis=0, return_inverse=True
        )
        under = np.full(len(x), -1)
        for index, (left, bottom, width, depth) in enumerate(tiles.tolist()):
            under[(x >= left) & (x < left + width) & (y >= bottom) & (y < bottom + depth)] = index
        under[own] = owners.ravel()
        rows = np.flatnonzero(under >= 0)
        return cls(tiles, rows, under[rows], sizes[rows, 0] > 0)

    def fade(self, quads: Floats, poses: Sequence[SpritePose]) -> set[Tile]:
        """Fade each by how far a walker has come in. Returns the tiles of those mostly gone."""
        feet = [p.stance[:2] for p in poses if p.walks and p.stance and p.sprite.visible]
        offsets = np.reshape(feet, (-1, 1, 2)) - self.tiles[:, :2]
        inward = np.minimum(offsets, self.tiles[:, 2:] - offsets).min(axis=2)
        gone = ((np.fmax.reduce(inward, axis=0, initial=0) - _THRESHOLD) / _FADE).clip(0, 1)
        each = gone[self.owners]
        opacity = np.where(self.is_outside, 1 - each, np.minimum(_INSIDE_LEAD * each, 1))
        quads[self.rows, TINT] *= opacity[:, None]
        return {(x, y) for x, y in self.tiles[gone > 0.5, :2].tolist()}
