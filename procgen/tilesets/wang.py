"""Tiled's Wang sets, with the flips that a tileset allows and the weight of each tile."""

from __future__ import annotations

from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING

from procgen.tilesets.model import (
    FLIP_DIAGONAL,
    FLIP_HORIZONTAL,
    FLIP_VERTICAL,
    SetKind,
    TerrainSet,
    Tile,
    Tileset,
    WangId,
    flip_wang_id,
)

if TYPE_CHECKING:
    from pytiled_parser.tileset import Transformations
    from pytiled_parser.wang_set import WangSet

_KINDS: dict[str, SetKind] = {"corner": "corner", "edge": "edge", "mixed": "mixed"}
_USED = {"corner": (0, 1) * 4, "edge": (1, 0) * 4, "mixed": (1,) * 8}
_TURNS = (
    FLIP_DIAGONAL | FLIP_HORIZONTAL,
    FLIP_HORIZONTAL | FLIP_VERTICAL,
    FLIP_DIAGONAL | FLIP_VERTICAL,
)


def terrain_set(tileset: Tileset, wang_set: WangSet, allowed: Transformations | None) -> TerrainSet:
    """Leaves out the tiles that the image no longer has."""
    colors, kind = wang_set.wang_colors, _KINDS.get(wang_set.wang_type, "mixed")
    chances = [1.0, *(color.probability for color in colors)]
    drawn: list[tuple[WangId, int]] = []
    for id, marked in wang_set.wang_tiles.items():
        if len(marked.wang_id) != 8 or not all(0 <= n <= len(colors) for n in marked.wang_id):
            raise ValueError(f"tile {id} has terrains that the set '{wang_set.name}' lacks")
        wang_id = tuple(n * used for n, used in zip(marked.wang_id, _USED[kind], strict=True))
        if id in tileset and any(wang_id):
            drawn.append((wang_id, id))
    taken = {wang_id for wang_id, _ in drawn} if allowed and allowed.prefer_untransformed else ()
    tiles = [(wang_id, tileset.tile(id)) for wang_id, id in drawn]
    for flips in _flips(allowed):
        flipped = ((flip_wang_id(wang_id, flips), id) for wang_id, id in drawn)
        tiles += [(new, tileset.tile(id, flips)) for new, id in flipped if new not in taken]
    return TerrainSet(
        wang_set.name,
        kind,
        tuple(color.name or f"{wang_set.name} {n + 1}".strip() for n, color in enumerate(colors)),
        tuple(color.color[:3] for color in colors),
        _weighed(tiles, chances),
    )


def _flips(allowed: Transformations | None) -> list[int]:
    if allowed is None:
        return []
    if allowed.rotate:
        return [*range(1, 8)] if allowed.hflip or allowed.vflip else [*_TURNS]
    mask = FLIP_HORIZONTAL * allowed.hflip | FLIP_VERTICAL * allowed.vflip
    return [flips for flips in range(1, 8) if flips & mask == flips]


def _weighed(
    tiles: list[tuple[WangId, Tile]], chances: list[float]
) -> tuple[tuple[WangId, Tile], ...]:
    """A tile of probability 0 is kept only where no other would do."""
    covered = {wang_id for wang_id, tile in tiles if tile.weight > 0}
    weighed = []
    for wang_id, tile in tiles:
        if tile.weight > 0 or wang_id not in covered:
            chance = prod(chances[color] for color in wang_id)
            weight = (tile.weight or 1.0) * (chance if 1e-30 < chance < 1e30 else 1.0)
            weighed.append((wang_id, replace(tile, weight=weight)))
    return tuple(weighed)
