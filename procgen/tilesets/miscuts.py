"""Signs that a Tiled tileset's tile size, margin or spacing is not that of its image."""

from __future__ import annotations

import numpy as np

from procgen.tilesets.gaps import find_gaps
from procgen.tilesets.model import WANG_PLACES, TerrainSet, Tileset

_SIDE = 8  # pixels to which a tile is shrunk
_SPOTS = 0, _SIDE // 2, _SIDE - 1  # the pixel for each row or column of `WANG_PLACES`
_SAMPLED = 256  # tiles of a set
# Of the variance of the marked spots' colors, the share that their terrains do not account for. In
# real tilesets it is about 0.01, and over 0.65 once they are miscut.
_MOST_UNEXPLAINED = 0.5
_LEAST_VARIANCE = 40**2  # below which all the terrains look alike, and so prove nothing


def note_miscuts(tileset: Tileset, image: str) -> None:
    """Add to a sheet's faults what is sure, and to its warnings what is likely."""
    size, (width, height) = tileset.tile_size, tileset.image_size
    judged = [one for one in tileset.sets if one.kind != "edge" and one.tiles]
    is_jumbled = bool(judged) and not any(map(_looks_as_marked, judged))
    gaps = None if tileset.margin or tileset.spacing else find_gaps(image, lambda *_: size)
    # Tiled cannot be told that a blank rim is a part of the art, so that alone proves nothing.
    if gaps and (gaps[1] or width % size[0] or height % size[1] or is_jumbled):
        fix = f"In Tiled, give it a margin of {gaps[0]} and a spacing of {gaps[1]}"
        tileset.faults += (f"its image has gaps around its tiles, and would be miscut. {fix}",)
    elif is_jumbled:
        tiles = f"its tiles of {size[0]}×{size[1]} pixels"
        fix = "In Tiled, check its tile size, margin and spacing"
        tileset.warnings += (f"{tiles} do not look like the terrains marked on them. {fix}",)


def _looks_as_marked(terrains: TerrainSet) -> bool:
    """Whether the corners and sides that are marked with one terrain have one color."""
    from PIL import Image

    drawn = [(wang_id, tile) for wang_id, tile in terrains.tiles if not tile.flips]
    places = slice(1, None, 2) if terrains.kind == "corner" else slice(None)
    rows, columns = np.take(_SPOTS, WANG_PLACES[places]).T
    marks, spots = list[int](), list[list[int]]()
    for wang_id, tile in drawn[:: len(drawn) // _SAMPLED + 1]:
        small = tile.picture.pixels().convert("RGBa").resize((_SIDE, _SIDE), Image.Resampling.BOX)
        marks += wang_id[places]
        spots += np.asarray(small)[rows, columns].tolist()
    colors = np.array(spots, np.float64)
    groups = (colors[np.equal(marks, mark)] for mark in set(marks))
    within = sum(group.var(axis=0).sum() * len(group) for group in groups) / len(colors)
    total = colors.var(axis=0).sum()
    return bool(total < _LEAST_VARIANCE or within <= _MOST_UNEXPLAINED * total)
