"""Which tile is which on a 47-tile blob sheet, judged from its pixels.

A mask is the sum of a tile's neighbors of its own kind: 1 north, 2 northeast, 4 east, and so on
clockwise. A corner counts only between two sides, which leaves 47.

>>> len(MASKS), wang_id(7)
(47, (1, 1, 1, 0, 0, 0, 0, 0))
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from procgen.tilesets.images import shared_image
from procgen.tilesets.model import WANG_PLACES, Rgb, Tileset, WangId

FULL = 255
MASKS = tuple(m for m in range(256) if not m & 0xAA & ~(m << 1 & (m >> 1 | m << 7)))

_MOST_TILES = 144  # on a sheet, with its blanks
_SAMPLE_SIDE = 32  # pixels to which larger tiles are shrunk to be compared
_MOST_UNEXPLAINED = 0.6  # of the variance between quarters, under a layout that fits
_GAP = -1

# fmt: off
KNOWN_LAYOUTS = {
    "cr31, 7×7": (
        0, 4, 92, 124, 116, 80, 0,          16, 20, 87, 223, 241, 21, 64,
        29, 117, 85, 71, 221, 125, 112,     31, 253, 113, 28, 127, 247, 209,
        23, 199, 213, 95, 255, 245, 81,     5, 84, 93, 119, 215, 193, 17,
        0, 1, 7, 197, 69, 68, 65,
    ),
    "cr31, 8×6": (
        20, 68, 92, 112, 28, 124, 116, 80,      21, 84, 87, 221, 127, 255, 241, 17,
        29, 117, 85, 95, 247, 215, 209, 1,      23, 213, 81, 31, 253, 125, 113, 16,
        5, 69, 93, 119, 223, 255, 245, 65,      0, 4, 71, 193, 7, 199, 197, 64,
    ),
    "Godot, 12×4": (
        16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
        17, 21, 85, 81, 29, 127, 253, 113, 31, 119, _GAP, 245,
        1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
        0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
    ),
    "GameMaker": (
        255, 127, 253, 125, 247, 119, 245, 117,     223, 95, 221, 93, 215, 87, 213, 85,
        31, 29, 23, 21, 124, 116, 92, 84,           241, 209, 113, 81, 199, 71, 197, 69,
        17, 68, 28, 20, 112, 80, 193, 65,           7, 5, 16, 4, 1, 64, 0,
    ),
    "by mask": MASKS,
}
# fmt: on

Samples = NDArray[np.float32]
"""[tile, row, column, channel]"""


def wang_id(mask: int) -> WangId:
    """A mask as the Wang id of a set of one terrain."""
    return tuple(mask >> place & 1 for place in range(8))


def tile_size(image: str, margin: int, spacing: int, color_key: Rgb | None) -> tuple[int, int]:
    """The largest square tiles that fill a sheet and make a blob."""
    sheet = shared_image(image)
    width, height = (side - 2 * margin + spacing for side in sheet.size)
    for step in range(min(width, height), spacing + 1, -1):
        columns, count = width // step, (width // step) * (height // step)
        if not (width % step or height % step) and len(MASKS) <= count <= _MOST_TILES:
            size = (step - spacing,) * 2
            with suppress(ValueError):
                masks_of(Tileset("", size, image, columns, count, margin, spacing, color_key))
                return size
    raise ValueError(
        f"the image '{image}', of {sheet.width}×{sheet.height} pixels, does not divide into the "
        "47 square tiles of a blob. Check its `tile_size`, `margin` and `spacing`, or mark its "
        "terrain in Tiled"
    )


def masks_of(tileset: Tileset) -> dict[int, int]:
    """The mask of each tile that is one of the blob's, by id."""
    if len(MASKS) <= tileset.count <= _MOST_TILES:
        samples = _samples(tileset)
        fits = [(_unexplained(samples, masks), masks) for masks in _candidates(samples)]
        # Of two that fit alike, a known layout is taken: they come first.
        unexplained, masks = min(fits, key=lambda fit: round(fit[0], 2))
        if unexplained <= _MOST_UNEXPLAINED:
            return _without_empty_ground(samples, masks)
    grid = f"{tileset.columns}×{tileset.count // tileset.columns} tiles"
    raise ValueError(
        f"the {grid} of '{tileset.image}' do not look like the 47 of a blob. Check its "
        "`tile_size`, `margin` and `spacing`, or mark its terrain in Tiled"
    )


def _samples(tileset: Tileset) -> Samples:
    size = [min(side + side % 2, _SAMPLE_SIDE) for side in tileset.tile_size]
    pictures = (tileset.picture(id).pixels().convert("RGBa") for id in range(tileset.count))
    return np.array([np.asarray(picture.resize(size)) for picture in pictures], np.float32)


def _candidates(samples: Samples) -> Iterator[dict[int, int]]:
    for layout in KNOWN_LAYOUTS.values():
        for skipped in range(min(len(samples) - len(layout), 1) + 1):  # tile 0 is often blank
            yield {id: mask for id, mask in enumerate(layout, skipped) if mask != _GAP}
    yield from _read_from_borders(samples)


def _read_from_borders(samples: Samples) -> Iterator[dict[int, int]]:
    """Layouts that have all 47, if a side is joined where it looks like that of the full tile."""
    drawn = np.flatnonzero(samples[..., 3].any(axis=(1, 2)))
    if len(drawn) < len(MASKS):
        return
    _, height, width, _ = samples.shape
    inside = np.median(samples[drawn, height // 2, width // 2], axis=0)
    for depth in (1, max(min(height, width) // 8, 2)):
        rows, columns = (
            (slice(depth), slice(side // 2 - depth, side // 2 + depth), slice(-depth, None))
            for side in (height, width)
        )
        spots = [samples[drawn, rows[y], columns[x]].mean(axis=(1, 2)) for y, x in WANG_PLACES]
        for full in np.abs(np.array(spots) - inside).sum(axis=(0, 2)).argsort().tolist():
            masks = np.sum([_is_like(spot, full) << n for n, spot in enumerate(spots)], axis=0)
            masks &= 0x55 | masks << 1 & (masks >> 1 | masks << 7)
            if len(np.unique(masks)) == len(MASKS):
                yield dict(zip(drawn.tolist(), masks.tolist(), strict=True))
                break


def _is_like(colors: NDArray[np.float32], full: int) -> NDArray[np.int64]:
    """1 for those on the near side of the widest gap in their distances from one of them."""
    distances = np.linalg.norm(colors - colors[full], axis=1)
    ranked = np.sort(distances)[12:-12]  # at least 13 tiles have any one neighbor, and 13 lack it
    return np.asarray(distances <= ranked[np.diff(ranked).argmax()], np.int64)


def _unexplained(samples: Samples, masks: dict[int, int]) -> float:
    """How much quarters differ that should be alike, as a share of how much all of them differ."""
    ids, bits = list(masks), np.array([wang_id(mask) for mask in masks.values()])
    _, height, width, _ = samples.shape
    within = total = 0.0
    for corner in (1, 3, 5, 7):
        y, x = (place // 2 for place in WANG_PLACES[corner])
        quarters = samples[ids, y * height // 2 :, x * width // 2 :][:, : height // 2, : width // 2]
        kinds = bits[:, corner - 1] + 2 * bits[:, corner] + 4 * bits[:, (corner + 1) % 8]
        groups = (quarters[kinds == kind] for kind in np.unique(kinds))
        within += sum(float(group.var(axis=0).sum()) * len(group) for group in groups)
        total += float(quarters.var(axis=0).sum()) * len(quarters)
    return within / total if total else 1.0


def _without_empty_ground(samples: Samples, masks: dict[int, int]) -> dict[int, int]:
    """A tile with no neighbors may show only the ground around the blob. Leave those out."""
    middles = samples[:, samples.shape[1] // 2, samples.shape[2] // 2]
    inside = np.median(middles[list(masks)], axis=0)
    open_northwest = [id for id, mask in masks.items() if not mask & (1 | 64)]
    outside = np.median(samples[open_northwest, 0, 0], axis=0)
    is_ground = np.abs(middles - outside).sum(axis=1) < np.abs(middles - inside).sum(axis=1)
    return {id: mask for id, mask in masks.items() if mask or not is_ground[id]}
