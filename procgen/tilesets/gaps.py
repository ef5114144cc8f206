"""Finding the margin and spacing that a sheet really has, to tell its user that it is miscut."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.tilesets.images import Stamp, resolve_path, shared_image, stamp_of
from procgen.tilesets.model import tiles_along

WIDEST_GAP = 8  # pixels that are looked for
_MIXED = -1


class _Lines(NamedTuple):
    """An image's columns, or its rows: each one's only color, and whether it repeats the last."""

    colors: NDArray[np.int64]
    repeats: NDArray[np.bool_]


def find_gaps(
    image: str, tile_size: Callable[[int, int], tuple[int, int] | None]
) -> tuple[int, int] | None:
    """The margin and spacing at which a sheet's tiles are set apart, if they clearly are.

    Args:
        tile_size: The size that its tiles would have with a margin and a spacing, if any.
    """
    file = resolve_path(image)
    sides = _scanned(file, stamp_of(file))
    plain = tile_size(0, 0)
    is_whole = plain and not any(len(s.colors) % n for s, n in zip(sides, plain, strict=True))
    for margin, spacing in product(range(WIDEST_GAP, -1, -1), repeat=2):
        if not ((margin or spacing) and (size := tile_size(margin, spacing))):
            continue
        cuts = [_Cut(side, n, margin, spacing) for side, n in zip(sides, size, strict=True)]
        if not all(cut.count for cut in cuts):
            continue
        fits = all(cut.fits for cut in cuts)
        colors = np.unique(np.concatenate([cut.lines.colors[cut.gaps] for cut in cuts]))
        if len(colors) == 1 and colors[0] != _MIXED and (sides[0].colors != colors[0]).any():
            fits_better = fits and not (is_whole and size == plain)
            repeats = max(cut.count for cut in cuts) > 2  # one line may be a part of the art
            if fits_better or (repeats and all(cut.touches(colors[0]) for cut in cuts)):
                return margin, spacing
        elif fits and spacing == 2 * margin and all(cut.is_extruded for cut in cuts):
            return margin, spacing
    return None


@lru_cache(maxsize=64)
def _scanned(file: Path, _: Stamp) -> tuple[_Lines, _Lines]:
    pixels = np.array(shared_image(file))
    packed = pixels.view(np.uint32)[..., 0] * (pixels[..., 3] > 0)
    return _lines(packed.T), _lines(packed)


def _lines(packed: NDArray[np.uint32]) -> _Lines:
    is_plain = (packed == packed[:, :1]).all(axis=1)
    repeats = np.append(False, (packed[1:] == packed[:-1]).all(axis=1))
    return _Lines(np.where(is_plain, packed[:, 0].astype(np.int64), _MIXED), repeats)


class _Cut:
    """One way to cut the columns, or the rows."""

    def __init__(self, lines: _Lines, tile: int, margin: int, spacing: int) -> None:
        self.lines, self.margin = lines, margin
        self.count = tiles_along(len(lines.colors), tile, margin, spacing)
        self.firsts = margin + (tile + spacing) * np.arange(self.count)
        self.lasts = self.firsts + tile - 1
        end = margin + self.count * (tile + spacing) - spacing
        places = np.arange(min(end, len(lines.colors)))
        self.gaps = places[(places < margin) | ((places - margin) % (tile + spacing) >= tile)]
        self.fits = len(lines.colors) - end in (0, margin, spacing)

    def touches(self, blank: int) -> bool:
        """Whether the tiles that are drawn reach the gaps on both sides, and there are two."""
        is_drawn = self.lines.colors != blank
        used = [is_drawn[a : b + 1].any() for a, b in zip(self.firsts, self.lasts, strict=True)]
        reach = (is_drawn[self.firsts] & is_drawn[self.lasts])[used]
        return len(reach) >= min(self.count, 2) and bool(reach.all())

    @property
    def is_extruded(self) -> bool:
        """Whether each tile's outermost pixels are repeated, while most others are not."""
        steps = np.arange(self.margin)[:, None]
        copies = np.concatenate([self.firsts - steps, self.lasts + 1 + steps], axis=None)
        repeats = self.lines.repeats
        return bool(repeats[copies[copies < len(repeats)]].all() and repeats.mean() < 0.45)
