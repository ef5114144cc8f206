"""The pictures that Tiled layouts show, and which of them are drawn among or over the sprites."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from procgen.art.picture import Art
from procgen.config.layout import TURNS, is_replaced, turns_of
from procgen.config.layout_cells import CHANNEL
from procgen.config.model import Config
from procgen.config.structures import Structure
from procgen.config.tiled.contents import Level, Placement, TiledLayout
from procgen.terrain.area import Area
from procgen.tilesets import Picture, Tile, Tileset, read_tilesets
from procgen.tilesets.model import flip, flips_of
from procgen.units import Ints, Rect

_GRID = np.arange(4).reshape(2, 2)
_LAYER_DEPTH = 1024  # tiles; more than a view is tall while it is close enough to tell
_OVER_ALL = 4096  # tiles, likewise


def turn_flips(turn: int) -> int:
    """The flips that put a picture in one of a layout's positions."""
    return flips_of(turn >= TURNS // 2, False, 90 * (turn % 4))


def flipped(tile: Tile, flips: int) -> Tile:
    """A tile from a file, flipped once more."""
    frames = tuple((replace(one, flips=_then(one.flips, flips)), ms) for one, ms in tile.frames)
    return replace(tile, frames=frames, flips=_then(tile.flips, flips))


@cache
def _then(first: int, second: int) -> int:
    return next(n for n in range(8) if (flip(_GRID, n) == flip(flip(_GRID, first), second)).all())


def matches(ordered: Ints, wanted: np.ndarray) -> tuple[Ints, Ints]:
    """Every pair of equal values, as an index into ``wanted`` and one into ``ordered``.

    >>> np.array(matches(np.array([3, 5, 5]), np.array([5, 4, 3]))).tolist()
    [[0, 0, 2], [1, 2, 0]]
    """
    first, end = ordered.searchsorted(wanted), ordered.searchsorted(wanted, "right")
    owners = np.repeat(np.arange(len(wanted)), end - first)
    return owners, np.arange(len(owners)) + (end - (end - first).cumsum())[owners]


class MapArt:
    """The pictures of one structure that is drawn in Tiled.

    Attributes:
        side: Pixels to a tile.
    """

    def __init__(self, rule: Structure, layout: TiledLayout) -> None:
        self.rule, self.contents, self.side = rule, layout.contents, layout.contents.tile_size
        self._layout, self._tilesets = layout, dict[int, list[Tileset]]()

    def shown(self) -> Iterator[tuple[int, Placement]]:
        """The placements by index, but for tile objects that the legend makes into objects."""
        for index, one in enumerate(self.contents.placements):
            if not is_replaced(self.rule, self.contents, one.marker):
                yield index, one

    def likeness(self, placement: Placement) -> Hashable:
        """What is equal for placements, of any maps, that have the same pixels."""
        frames = self.contents.sources[placement.source].frames
        return self.side, placement.look, *((self._layout.images[f.image], f[1:]) for f in frames)

    def tile(self, placement: Placement) -> Tile:
        """A placement's source with its flips. It names its tileset, if that still has it."""
        frames, file, id = self.contents.sources[placement.source]
        pictures = ((Picture(self._layout.images[n], box, key), ms) for n, box, key, ms in frames)
        tile = Tile(tuple(pictures))
        if file is not None and id is not None:
            with suppress(ValueError):  # the save has the frames, so only exports are the poorer
                if file not in self._tilesets:
                    self._tilesets[file] = []
                    self._tilesets[file] += read_tilesets(self._layout.tilesets[file]).values()
                own = (tileset.tile(id) for tileset in self._tilesets[file] if id in tileset)
                tile = next((replace(t, weight=1) for t in own if t.frames == tile.frames), tile)
        return flipped(tile, placement.flips)

    def image(self, placement: Placement, picture: Picture) -> tuple[Image.Image, int, int]:
        """A frame as it is placed, with its left and top in whole pixels from those of its cell."""
        size = (max(round(length * self.side), 1) for length in (placement.width, placement.height))
        image = picture.pixels()
        image = image.resize((next(size), next(size)), Image.Resampling.NEAREST)
        if min(placement.tint) < 255:
            tinted = np.asarray(image) * np.divide(placement.tint, 255)
            image = Image.fromarray(tinted.round().astype(np.uint8))
        if placement.angle:
            image = image.rotate(-placement.angle, expand=True)
        left = (0.5 + placement.x) * self.side - image.width / 2
        top = (0.5 - placement.y) * self.side - image.height / 2
        return image, math.floor(left + 0.51), math.floor(top + 0.51)


def map_arts(config: Config) -> list[MapArt]:
    """One for each structure that is drawn in Tiled."""
    return [MapArt(r, r.layout) for r in config.structures if isinstance(r.layout, TiledLayout)]


class Raised(NamedTuple):
    """A placement that is not part of the ground, in one of its layout's positions."""

    map: MapArt
    placement: Placement
    turn: int

    def frames(self) -> list[tuple[Art, int]]:
        """Each picture, with its foot on its cell's center, and its time in milliseconds.

        Raises:
            ValueError: An image cannot be read.
        """
        return [(self._art(picture), ms) for picture, ms in self.map.tile(self.placement).frames]

    def _art(self, picture: Picture) -> Art:
        (image, left, top), side = self.map.image(self.placement, picture), self.map.side
        middle = complex(left + (image.width - side) / 2, -top - (image.height - side) / 2)
        middle = (-middle.conjugate() if self.turn >= TURNS // 2 else middle) * (-1j) ** self.turn
        image = Image.fromarray(flip(np.asarray(image), turn_flips(self.turn)).copy())
        foot = image.width / 2 - middle.real, image.height / 2 + middle.imag
        if self.placement.level != Level.STANDING:
            depth: float = -_OVER_ALL - _LAYER_DEPTH * self.placement.layer
        elif self.turn % 4 == 0:  # not by its pixels, whose rounding would undo Tiled's order
            depth = self.placement.base
        else:  # as an object does, half a tile up its base
            depth = (foot[1] - image.height + min(image.height, side) / 2) / side
            depth -= self.placement.forward
        return Art(image, foot, side, depth=depth)


class RaisedPictures:
    """Numbers all that is `Raised` in a config's layouts.

    Attributes:
        all: By number.
        reach: How many tiles from its cell any can be seen.
    """

    def __init__(self, config: Config) -> None:
        self.all, rows = list[Raised](), [np.zeros((2, 0), np.int64)]
        for art in map_arts(config):
            raised = [(index, one) for index, one in art.shown() if one.level != Level.GROUND]
            (cells, indexes), first = art.contents.drawn, config.layout_cells.firsts[art.rule.name]
            for turn in turns_of(art.rule):
                numbers = np.full(len(art.contents.placements), -1)
                numbers[[index for index, _ in raised]] = len(self.all) + np.arange(len(raised))
                self.all += (Raised(art, one, turn) for _, one in raised)
                pairs = np.stack([(first + cells) * TURNS + turn, numbers[indexes]])
                rows.append(pairs[:, pairs[1] >= 0])
        table = np.concatenate(rows, axis=1)
        self._cells, self._numbers = table[:, table[0].argsort(kind="stable")]
        placements = {one.placement for one in self.all}
        reaches = (math.hypot(p.x, p.y) + math.hypot(p.width, p.height) / 2 for p in placements)
        self.reach = max(reaches, default=0)

    def on(self, area: Area, rect: Rect) -> Ints:
        """The number, the x and the y of each one on the part of an area that is in a rectangle."""
        if not (self.all and (part := rect.overlap(area.rect))):
            return np.zeros((3, 0), np.int64)
        rows, columns = np.nonzero(cells := area.channels[CHANNEL][part.slices_in(area.rect)])
        owners, places = matches(self._cells, cells[rows, columns])
        return np.stack([self._numbers[places], part.x + columns[owners], part.y + rows[owners]])
