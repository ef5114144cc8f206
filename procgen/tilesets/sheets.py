"""Sheets that come with no Tiled file: plain grids, sets of sixteen corners, and autotiles."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from procgen.lru import LruCache
from procgen.tilesets.autotiles import Autotile, autotile_grid, autotile_sets, one_terrain
from procgen.tilesets.images import resolve_path, shared_image, stamp_of
from procgen.tilesets.model import WANG_PLACES, Rgb, Terrain, Tileset, tiles_along

_kept: LruCache[Hashable, Tileset] = LruCache(1024)


def cut_sheet(
    image: str,
    tile_size: tuple[int, int] | None,
    margin: int = 0,
    spacing: int = 0,
    color_key: Rgb | None = None,
    autotile: Autotile | None = None,
    times: tuple[int, ...] = (),
) -> Tileset:
    """An image as a tileset. As an autotile it has terrains, whose frames last for ``times``."""

    def make() -> Tileset:
        size = tile_size or (
            autotile and autotile_grid(image, autotile, margin, spacing, color_key)
        )
        if not size:
            raise ValueError(f"the sheet '{image}' needs a `tile_size`, or `autotile`. Add one")
        tileset = _grid(image, size, margin, spacing, color_key)
        if autotile:
            tileset.sets = autotile_sets(tileset, autotile, times)
        return tileset

    return _once(image, make, tile_size, margin, spacing, color_key, autotile, times)


def corner_set(
    image: str, order: Sequence[int], margin: int, spacing: int, color_key: Rgb | None
) -> Terrain:
    """4×4 pictures, each holding the corners in its number: 1 NW, 2 NE, 4 SW and 8 SE."""

    def make() -> Tileset:
        if missing := sorted(set(range(16)) - set(order)):
            raise ValueError(f"order must hold each of 0 to 15 once, but lacks {missing}")
        if not (size := corner_size(image, margin, spacing)):
            gaps = f" with margin {margin} and spacing {spacing}" if margin or spacing else ""
            real = "×".join(map(str, shared_image(image).size))
            raise ValueError(f"{image} must divide into 4×4 pictures{gaps}, but is {real} pixels")
        tileset = _grid(image, size, margin, spacing, color_key)
        tileset.columns, tileset.count = 4, 16
        wang_ids = [(0, n >> 1 & 1, 0, n >> 3 & 1, 0, n >> 2 & 1, 0, n & 1) for n in order]
        tiles = [(wang_id, tileset.tile(id)) for id, wang_id in enumerate(wang_ids) if any(wang_id)]
        tileset.sets = (one_terrain(tileset.name, "corner", tiles),)
        return tileset

    return _once(image, make, tuple(order), margin, spacing, color_key).terrains[0]


def corner_size(image: str, margin: int, spacing: int) -> tuple[int, int] | None:
    """The size of each of 4×4 pictures that fill an image with these gaps, if they can."""
    width, height = (side - 2 * margin - 3 * spacing for side in shared_image(image).size)
    fits = not (width % 4 or height % 4) and min(width, height) > 0
    return (width // 4, height // 4) if fits else None


def nine_slice(tileset: Tileset, first: int) -> Terrain:
    """The 3×3 tiles from this one, as the corners, edges and middle of a terrain."""

    def make() -> Tileset:
        tiles = []
        for row, ids in enumerate(tileset.block(first, (3, 3))):
            for column, id in enumerate(ids):
                beside = (0 < row + y < 4 and 0 < column + x < 4 for y, x in WANG_PLACES)
                tiles.append((tuple(map(int, beside)), tileset.tile(id)))
        name = f"{tileset.name} {first}"
        return Tileset(name, tileset.tile_size, sets=(one_terrain(name, "mixed", tiles),))

    return _kept.fetch((tileset, first), make).terrains[0]


def _once(image: str, make: Callable[[], Tileset], *how: Hashable) -> Tileset:
    """So that all who name a sheet get the same sets, until its file changes."""
    file = resolve_path(image)
    return _kept.fetch((image, file, stamp_of(file), how), make)


def _grid(
    image: str, size: tuple[int, int], margin: int, spacing: int, color_key: Rgb | None
) -> Tileset:
    sheet = shared_image(image)
    columns = tiles_along(sheet.width, size[0], margin, spacing)
    count = columns * tiles_along(sheet.height, size[1], margin, spacing)
    if not count:
        real = f"'{image}' is {sheet.width}×{sheet.height} pixels"
        raise ValueError(f"the image {real}, which is less than one tile of {size[0]}×{size[1]}")
    return Tileset(Path(image).stem, size, image, columns, count, margin, spacing, color_key)
