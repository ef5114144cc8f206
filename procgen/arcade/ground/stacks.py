"""Turns the tiler's layers into what the shaders read: a short *stack* of tiles for each place.

Some layers are shifted by half a tile, so a place is a quarter of a tile. Its stack holds only the
tiles that show there, from the top down. Most have one, however many layers there are.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.arcade.ground.pictures import MOVING, OPAQUE, SHOWN, WET, Bytes
from procgen.arcade.ground.tile_art import TileArt
from procgen.art.tiling import Layer
from procgen.config.model import Config
from procgen.terrain.masks import grown
from procgen.terrain.plans import Steps
from procgen.units import WORLD, Bools, Rect
from procgen.world import World

MOST_TILES = 7  # in a stack; with its flags they make one texel
UNBAKED = 1 << 5  # it changes, and what is beneath shows through: a near page leaves it out
DECK = 1 << 6  # on or beside a floor over water
DEPTH_UNIT = 1 << 8  # above the flags is the number of tiles

GROUND_KINDS = "ground", "cliffs"
FLOOR_KINDS = "floors", "structures"

Stacks = NDArray[np.uint16]
"""``[1 + depth, y, x]``: the flags, then twice each tile's number, plus 1 if it is shifted."""


class TiledSquare(NamedTuple):
    """The stacks of the ground, and of what lies on it. Either is None if it has no tiles."""

    ground: Stacks | None = None
    floors: Stacks | None = None


def read_layers(world: World, art: TileArt, tiles: Rect) -> Steps[tuple[list[Layer], Bools]]:
    """The layers of a rectangle, with a row and a column more, and its floors over water.

    Past the end of the world, its last tiles go on.
    """
    assert art.tiler
    x, y = (
        np.arange(first, first + size + 1).clip(WORLD.x, WORLD.right - 1)
        for first, size in ((tiles.x, tiles.width), (tiles.y, tiles.height))
    )
    wanted = Rect.covering(x[0], y[0], x[-1], y[-1]).grown(art.margin)
    area = world.area(*wanted.overlap(WORLD) or wanted)
    if _counts(area.config) != _counts(art.config):  # a reload, which the next frame follows
        return [], np.zeros((tiles.height, tiles.width), np.bool_)
    yield
    index = (y[:, None] - area.y) * area.width + (x - area.x)
    whole = yield from art.tiler.steps(art.under_cliffs(area))
    layers = [one._replace(tiles=one.tiles.take(index)) for one in whole]
    return layers, (area.water & area.floored).take(index[:-1, :-1])


def _counts(config: Config) -> tuple[int, ...]:
    return len(config.biomes), len(config.floors), len(config.layout_cells)


def make_stacks(layers: Sequence[Layer], kinds: Sequence[str], traits: Bytes) -> Stacks | None:
    """Those of some kinds of the layers of `read_layers`. ``traits`` are those of `Pictures`."""
    layers = [layer for layer in layers if layer.kind in kinds and layer.tiles.any()]
    if not layers:
        return None
    # One quarter more on each side takes what the outer tiles would lay beyond the edge.
    height, width = layers[0].tiles.shape
    stride = 2 * width + 1
    stacks = np.zeros((1 + min(len(layers), MOST_TILES), 2 * height + 1, stride), np.uint16)
    flat, size, quarters = stacks.ravel(), stacks[0].size, [0, 1, stride, stride + 1]
    for layer in reversed(layers):
        rows, columns = layer.tiles.nonzero()
        numbers, first = layer.tiles[rows, columns], 0 if layer.shifted else stride + 1
        places = ((rows * 2 * stride + columns * 2 + first)[:, None] + quarters).ravel()
        own, flags = traits.take(numbers, axis=0).ravel(), flat.take(places)
        shows = (own & SHOWN != 0) & (flags & OPAQUE == 0) & (flags < MOST_TILES * DEPTH_UNIT)
        places, flags = places[shows], (flags[shows] | own[shows]) + np.uint16(DEPTH_UNIT)
        flat[places] = flags
        entries = (2 * numbers + np.uint16(layer.shifted)).repeat(4)[shows]
        flat[places + (flags // DEPTH_UNIT).astype(np.intp) * size] = entries
    flags = stacks[0]
    flags |= ((flags & (MOVING | WET) != 0) & (flags & OPAQUE == 0)) * np.uint16(UNBAKED)
    return stacks[: 1 + flags.max() // DEPTH_UNIT, 1:-2, 1:-2].copy()


def as_texels(stacks: Stacks) -> NDArray[np.uint16]:
    """``[y, x, 8]``, which is four words for each place."""
    texels = np.zeros((*stacks.shape[1:], 1 + MOST_TILES), np.uint16)
    for index, plane in enumerate(stacks):
        texels[..., index] = plane
    return texels


def part_of(stacks: Stacks | None, tiles: tuple[slice, slice]) -> Stacks | None:
    """The stacks of some rows and columns of tiles; None if they have no tiles."""
    if stacks is None:
        return None
    part = stacks[:, *(slice(2 * one.start, 2 * one.stop) for one in tiles)]
    return part if part[0].any() else None


def tiles_that_differ(before: Stacks | None, after: Stacks | None) -> Bools | bool:
    """Where two squares' stacks are not the same."""
    planes = [[] if one is None else list(one) for one in (before, after)]
    differs = [old != new for old, new in zip_longest(*planes, fillvalue=0)]
    if not differs:
        return False
    quarters = np.logical_or.reduce(differs)
    rows = quarters[::2] | quarters[1::2]
    return np.asarray(rows[:, ::2] | rows[:, 1::2])


def tile_square(world: World, art: TileArt, tiles: Rect) -> Steps[TiledSquare]:
    """Both kinds of stack, for a rectangle of the world."""
    layers, decks = yield from read_layers(world, art, tiles)
    yield
    ground = make_stacks(layers, GROUND_KINDS, art.pictures.traits)
    yield
    floors = make_stacks(layers, FLOOR_KINDS, art.pictures.traits)
    if floors is not None and decks.any():
        floors[0] |= grown(decks.repeat(2, 0).repeat(2, 1)) * np.uint16(DECK)
    return TiledSquare(ground, floors)
