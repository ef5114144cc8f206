"""What the shaders need to know about floors: their edges, open sides, and which way planks lie.

A *path* is a floor with natural edges on land, whose outline is smoothed as a shore is. Any other
floor is *laid*, and keeps to its tiles. Over water every floor is laid, and is called a *deck*.
"""

from __future__ import annotations

import numpy as np

from procgen.arcade.ground.grid import MARGIN, Square, beside, middle
from procgen.arcade.ground.palette import WALL, WATER, Palette
from procgen.arcade.ground.tile_data import Bytes
from procgen.units import BiomeIds, Bools
from procgen.world.shoreline import BORDER_APRON, border_distances

LEVEL_UNIT = 127  # of a byte, for a tile

# The low four bits of a tile's flags are sides. Those of a landing are cut short, and those of any
# other floor face open water.
_WEST, _SOUTH, _EAST, _NORTH = _SIDES = (-1, 0), (0, -1), (1, 0), (0, 1)
LANDING = 1 << 4  # a tile of the bank, which the end of a deck rests on
ALONG_Y = 1 << 5  # the way runs north and south
DECK = 1 << 6
WORN = 1 << 7  # laid, but with soft edges
FLOOR_FLAGS = {"LANDING": LANDING, "ALONG_Y": ALONG_Y, "DECK": DECK, "WORN": WORN}

_RUN = 6  # tiles along a floor that are looked at, to tell which way it runs
_BANK, _TOWARD_DECK, _LONG = 5, 6, 24  # what counts for a way, beside its length


def make_floor_data(
    place: Square, floors: Bytes, biomes: BiomeIds, palette: Palette, smooth: bool
) -> Bytes | None:
    """Four bytes for each sample of `TileShaderData`, or None if the square shows no floor.

    They are the laid floor, the path, the distance from the paths' edge, and the flags. Floors are
    counted as in `Area.floors`. The arrays reach `apron` past the square.
    """
    size = place.samples + 2 * MARGIN
    if palette.art.tiled_floors and not place.is_overview:
        floors = floors * ~palette.is_tiled.take(floors)
    if not middle(floors, size + 2).any():
        return None
    tags = palette.tags.take(biomes)
    water, walls = tags & WATER != 0, tags & WALL != 0
    floors = floors * ~walls
    data = np.zeros((size, size, 4), np.uint8)
    if place.is_overview:
        data[..., 0] = middle(floors, size)
        return data
    paths = floors * (palette.is_path.take(floors) & ~water & smooth)
    laid = floors - paths
    if paths.any():
        data[..., 1], data[..., 2] = middle(paths, size), _levels(paths > 0, laid > 0, size)
    if laid.any():
        data[..., 0], data[..., 3] = _laid(laid, water, walls, size)
        worn = palette.is_natural.take(data[..., 0]) & (data[..., 3] & (DECK | LANDING) == 0)
        data[..., 3] |= worn * np.uint8(WORN)
    return data


def _levels(paths: Bools, laid: Bools, size: int) -> Bytes:
    """Each tile's distance from the edge of the paths, which run on beneath a floor they meet."""
    outer = size + 2 * BORDER_APRON
    meets = np.logical_or.reduce([beside(paths, outer, side) for side in _SIDES])
    inside = middle(paths, outer) | middle(laid, outer) & meets
    distances = np.minimum(border_distances(inside), 1)
    levels = np.where(middle(inside, size), distances, -distances)
    return np.asarray((levels + 1) * LEVEL_UNIT + 0.5, np.uint8)


def _laid(laid: Bytes, water: Bools, walls: Bools, size: int) -> tuple[Bytes, Bytes]:
    """The laid floors with their landings, and their flags."""
    along_y = _run(laid, water, size + 2, _NORTH) > _run(laid, water, size + 2, _EAST)
    own, decks, open_water = middle(laid, size).copy(), laid * water, water & (laid == 0)
    flags = middle(along_y, size) * np.uint8(ALONG_Y) | (middle(decks, size) > 0) * np.uint8(DECK)
    if not water.any():
        return own, flags
    bridge = np.logical_or.reduce([beside(decks, size, side) == own for side in (*_SIDES, (0, 0))])
    for bit, side in enumerate(_SIDES):
        flags |= (beside(open_water, size, side) & bridge & (own > 0)) * np.uint8(1 << bit)

    # The smooth shore can cut into the bank's tile, so a deck's end reaches over half of it.
    bare = (own == 0) & ~middle(water | walls, size)
    for bit, side in enumerate(_SIDES):
        deck, runs_y = beside(decks, size, side), side[0] == 0
        lands = bare & (deck > 0) & (beside(along_y, size, side) == runs_y)
        cut = np.uint8(LANDING | ALONG_Y * runs_y | 1 << (bit + 2) % 4)
        flags[lands] = np.where(own[lands] > 0, LANDING | ALONG_Y * runs_y, cut)
        own[lands] = deck[lands]
    return own, flags


def _run(laid: Bytes, water: Bools, size: int, way: tuple[int, int]) -> Bytes:
    """How well each floor runs along an axis: best if it is long, or else if it joins two banks."""
    own, dry = middle(laid, size), ~middle(water, size)
    length, banks, to_deck = (np.zeros((size, size), np.uint8) for _ in range(3))
    for sign in (-1, 1):
        going = own > 0
        for tiles in range(sign, sign * (_RUN + 1), sign):
            offset = way[0] * tiles, way[1] * tiles
            same, wet = beside(laid, size, offset) == own, beside(water, size, offset)
            banks += going & ~same & ~wet
            if not (going := going & same).any():
                break
            length += going
            to_deck |= going & wet & dry
    score = length + banks * np.uint8(_BANK) + to_deck * np.uint8(_TOWARD_DECK)
    return np.where(length >= _RUN, np.uint8(_LONG), score)
