"""Autotile sheets, as terrain sets: 47-tile blobs, and RPG Maker's blocks of quarter tiles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Literal, NamedTuple

from procgen.tilesets import blob
from procgen.tilesets.images import shared_image
from procgen.tilesets.model import Box, Picture, Rgb, SetKind, TerrainSet, Tile, Tileset, WangId

Autotile = Literal["blob", "rpg_maker_a1", "rpg_maker_a2", "rpg_maker_xp"]

_FRAME_TIMES = {"rpg_maker_a1": 500, "rpg_maker_a2": 0, "rpg_maker_xp": 400}  # milliseconds
_WHOLE_SHEET = 16, 12  # tiles, of an A1 or an A2
_MARKER_COLOR = (255, 0, 0)  # what Tiled gives a first terrain


class _Block(NamedTuple):
    """The column and row of each frame's first tile, and how many tiles wide and high it is."""

    frames: list[tuple[int, int]]
    size: tuple[int, int]


def one_terrain(name: str, kind: SetKind, tiles: Iterable[tuple[WangId, Tile]]) -> TerrainSet:
    """A set of one terrain against nothing."""
    return TerrainSet(name, kind, (name,), (_MARKER_COLOR,), tuple(tiles))


def autotile_grid(
    image: str, autotile: Autotile, margin: int, spacing: int, color_key: Rgb | None
) -> tuple[int, int]:
    """The size of a sheet's tiles, taking them to be square."""
    if autotile == "blob":
        return blob.tile_size(image, margin, spacing, color_key)
    sheet = shared_image(image)
    width, height = (side - 2 * margin + spacing for side in sheet.size)
    columns, rows = (3, 4) if autotile == "rpg_maker_xp" else (2, 3)
    if autotile != "rpg_maker_xp" and 3 * width == 4 * height and width >= 16 * _WHOLE_SHEET[0]:
        columns, rows = _WHOLE_SHEET
    side = height // rows - spacing
    if side < 2 or height % rows or width % (columns * height // rows):
        blocks = f"a row of blocks of {columns}×{rows} square tiles"
        real = f"'{image}' is {sheet.width}×{sheet.height} pixels"
        raise ValueError(f"the image {real}, which is not {blocks}. Give its `tile_size`")
    return side, side


def autotile_sets(
    tileset: Tileset, autotile: Autotile, times: tuple[int, ...]
) -> tuple[TerrainSet, ...]:
    """A set for each autotile on a sheet."""
    if autotile == "blob":
        masks = blob.masks_of(tileset).items()
        tiles = ((blob.wang_id(mask), tileset.tile(id)) for id, mask in masks)
        return (one_terrain(tileset.name, "mixed", tiles),)
    if tileset.tile_size[0] % 2 or tileset.tile_size[1] % 2:
        size = "×".join(map(str, tileset.tile_size))
        raise ValueError(f"tiles of {size} pixels, as in '{tileset.image}', have no even quarters")
    blocks = _blocks(tileset, autotile)
    return tuple(
        one_terrain(
            f"{tileset.name} {number}" if len(blocks) > 1 else tileset.name,
            "mixed",
            _pieced(tileset, block, times or (_FRAME_TIMES[autotile],)),
        )
        for number, block in enumerate(blocks)
    )


def _blocks(tileset: Tileset, autotile: Autotile) -> list[_Block]:
    columns, rows = tileset.columns, tileset.count // tileset.columns
    if autotile == "rpg_maker_a1" and (columns, rows) == _WHOLE_SHEET:
        return list(_a1_blocks())
    size = width, height = (3, 4) if autotile == "rpg_maker_xp" else (2, 3)
    if columns % width or rows % height:
        real = f"'{tileset.image}' is {columns}×{rows} tiles"
        raise ValueError(f"the sheet {real}, which is not whole blocks of {width}×{height}")
    lines = [[(x, y) for x in range(0, columns, width)] for y in range(0, rows, height)]
    if autotile == "rpg_maker_a2":
        return [_Block([place], size) for line in lines for place in line]
    goes_back = autotile == "rpg_maker_a1" and len(lines[0]) == 3
    return [_Block([*line, line[1]] if goes_back else line, size) for line in lines]


def _a1_blocks() -> Iterator[_Block]:
    """In the order of RPG Maker's palette: sea, deep sea, two stills, and waters with falls."""

    def water(x: int, y: int) -> _Block:
        return _Block([(x + 2 * frame, y) for frame in (0, 1, 2, 1)], (2, 3))

    yield from (water(0, 0), water(0, 3), _Block([(6, 0)], (2, 3)), _Block([(6, 3)], (2, 3)))
    for x, y in ((8, 0), (8, 3), (0, 6), (0, 9), (8, 6), (8, 9)):
        yield water(x, y)
        yield _Block([(x + 6, y + frame) for frame in range(3)], (2, 1))


def _pieced(
    tileset: Tileset, block: _Block, times: tuple[int, ...]
) -> Iterator[tuple[WangId, Tile]]:
    """Each of the 47 tiles, from the four quarters of the block that suit its neighbors."""
    assert tileset.image
    for mask in blob.MASKS:
        wang_id, frames = blob.wang_id(mask), []
        for origin, time in zip(block.frames, cycle(times if block.frames[1:] else (0,))):
            parts = tuple(
                tuple(_box(tileset, origin, _quarter(block.size, wang_id, x, y)) for x in (0, 1))
                for y in (0, 1)
            )
            frames.append((Picture(tileset.image, None, tileset.color_key, 0, parts), time))
        yield wang_id, Tile(tuple(frames))


def _quarter(size: tuple[int, int], wang_id: WangId, x: int, y: int) -> tuple[int, int]:
    """Which half tile of a block goes at the left or right, top or bottom of a tile.

    A block's first row has a tile of inner corners at its right. Under it is a square patch.
    """
    width, height = size
    beside, along = wang_id[(6, 2)[x]], wang_id[(0, 4)[y]]
    middle = (2, 1) if width == 2 else (2, 3)
    column = middle[x] if beside else (0, 2 * width - 1)[x]
    if height == 1:  # a waterfall, which has only sides
        return column, y
    if beside and along and not wang_id[((7, 1), (5, 3))[y][x]]:
        return 2 * (width - 1) + x, y
    return column, 2 + (middle[y] if along else (0, 2 * width - 1)[y])


def _box(tileset: Tileset, origin: tuple[int, int], half: tuple[int, int]) -> Box:
    (column, x), (row, y) = divmod(half[0], 2), divmod(half[1], 2)
    left, top, width, height = tileset.box((origin[1] + row) * tileset.columns + origin[0] + column)
    return left + x * width // 2, top + y * height // 2, width // 2, height // 2
