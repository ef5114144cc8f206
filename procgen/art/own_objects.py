"""Objects in the user's own tiles: which suit some neighbors, and how one stands on its ground."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from procgen.art.picture import EAST, NORTH, SOUTH, WEST, Art
from procgen.art.sprites import cut_piece, stand_image
from procgen.art.tiling.borders import Border, SetArt, Variants
from procgen.art.tiling.masks import NE, NW, SE, SW, E, N, S, W, blob_shape
from procgen.art.tiling.painting import Pixels, palette_of, repainted
from procgen.config.art import SheetArt
from procgen.config.art_checks import art_uses, only_warns
from procgen.config.model import Config, ObjectRule
from procgen.config.resolve import art_of
from procgen.tilesets import Facing, Picture, Terrain, Tile

_WIDEST = 4  # tiles past its footprint; a wider picture was not made for the ground's pixels
_SIDES = {N: NORTH, E: EAST, S: SOUTH, W: WEST}
# For each corner of a tile, in reading order: the neighbors that come before the tile and so draw
# that corner if they are there; and which of the corner's own four the tile and each neighbor is.
_CORNERS = (
    (W, {0: SE, W: SW, N: NE, NW: NW}),
    (0, {0: SW, E: SE, N: NW, NE: NE}),
    (SW | S | W, {0: NE, W: NW, S: SE, SW: SW}),
    (S | SE, {0: NW, E: NE, S: SW, SE: SE}),
)


class GroundArt(NamedTuple):
    """What the objects have to match.

    Attributes:
        side: Pixels to a tile in most of the user's art for the ground; None if there is none.
        is_from_sheets: Whether any is. Then all of the user's pictures keep square pixels.
    """

    side: int | None = None
    is_from_sheets: bool = False

    @classmethod
    def of(cls, config: Config) -> GroundArt:
        """Art that cannot be read does not count."""
        uses, sides = [u for u in art_uses(config) if not isinstance(u.rule, ObjectRule)], []
        for use in uses if config.objects else ():
            with suppress(ValueError):
                sides.append(_first_picture(art_of(config, use.value)).size[0])
        return cls(max(sides, key=sides.count, default=None), not all(map(only_warns, uses)))


def _first_picture(art: Variants | Terrain | Facing | None) -> Picture:
    match art:
        case Terrain():
            return art.set.tiles[0][1].picture
        case Facing():
            return _first_picture(next(iter(art.ways.values()), None))
        case (Tile() as first, *_):
            return first.picture
    raise ValueError("it has no picture")


def joins_of(mask: int) -> int:
    """The sides in a mask of eight neighbors, as built-in art counts them."""
    return sum(side for bit, side in _SIDES.items() if mask & bit)


class OwnArt:
    """The tiles of one rule, in one state.

    Attributes:
        tiles: Gives the variants for a mask of the neighbors that it joins.
        has_pieces: Whether those matter.

    Raises:
        ValueError: They cannot be read.
    """

    def __init__(self, config: Config, rule: ObjectRule, ground: GroundArt) -> None:
        self._rule, self._ground, art = rule, ground, art_of(config, rule.sprite)
        self._terrain = art if isinstance(art, Terrain) else None
        self._border = self._terrain and _border_of(self._terrain)
        self.has_pieces = bool(self._terrain) or rule.pieces > 1
        _first_picture(art)
        self.tiles: Callable[[int], Variants] = lambda _: art if isinstance(art, tuple) else ()
        if border := self._border:
            kind = art.set.kind if isinstance(art, Terrain) else None
            shaped = cache(border.whole_tiles if kind == "corner" else border.tiles)
            is_line = kind == "edge"
            self.tiles = lambda mask: shaped(mask & sum(_SIDES) if is_line else blob_shape(mask))
            if border.shifted:
                self.tiles = cache(lambda mask: (_around_corners(shaped, mask),))

    def pixels_per_tile(self, tile: Tile) -> float | None:
        """The scale at which a tile keeps square pixels; None if it is not pixel art."""
        rule, picture = self._rule, tile.picture
        width = cut_piece(picture.pixels(), 1 if self._border else rule.pieces, 0).width
        if self._border:
            return width / (1 + self._border.shifted)
        if not (tile.tileset or picture.box or picture.parts or self._ground.is_from_sheets):
            return None
        if rule.size != 1:
            return width / rule.size
        listed = rule.sprite if isinstance(rule.sprite, tuple) else (rule.sprite,)
        parts = [one for one in listed if isinstance(one, SheetArt)]
        across = max([rule.footprint[0], *(one.size[0] for one in parts if one.size)])
        side = self._ground.side or 0  # a bare path is never wider than its footprint
        return side if width <= side * (across + _WIDEST * bool(parts)) else width / across

    def frames(self, tile: Tile, joins: int) -> list[tuple[Art, int]]:
        """A tile's pictures as they stand, each with its time in milliseconds."""
        rule, scale = self._rule, self.pixels_per_tile(tile)
        pieces = 1 if self._border else rule.pieces
        images = [(cut_piece(one.pixels(), pieces, joins), time) for one, time in tile.frames]
        if scale is None:
            return [(stand_image(image, rule), time) for image, time in images]
        (width, depth), frames = rule.footprint, []
        right, down = tile.tileset.offset if tile.tileset else (0, 0)
        for image, time in images:
            left, bottom = (width * scale - image.width) // 2, (depth * scale - image.height) // 2
            if not (self._border or rule.flat):
                bottom = max(bottom, 0) if depth == 1 else 0
            foot = scale / 2 - left - right, image.height + bottom - scale / 2 - down
            frames.append((Art(image, foot, scale, flat=rule.flat), time))
        return frames


def _border_of(terrain: Terrain) -> Border:
    """Its tiles against nothing, if the artist drew those; or else the most that there are."""
    art = SetArt(terrain.set)
    borders = [border for border in art.borders if border.inner == terrain.color]
    borders = borders or [art.border(terrain.color, n, True) for n in art.partners(terrain.color)]
    if not borders:  # it has only plain tiles
        plain = tuple(tile for wang_id, tile in terrain.set.tiles if terrain.color in wang_id)
        return Border(terrain.color, 0, False, dict.fromkeys(range(256), plain), palette_of([]))
    return min(borders, key=lambda border: (len(border.around) > 0, -len(border.drawn)))


def _around_corners(shaped: Callable[[int], Variants], mask: int) -> Tile:
    """For tiles that lie between the world's: those on the corners that one object draws."""
    own = {
        place: shaped(sum(corner for bit, corner in corners.items() if not bit or mask & bit))[0]
        for place, (before, corners) in zip(product((0, 1), (0, 1)), _CORNERS, strict=True)
        if not mask & before
    }

    def paint(*pictures: Pixels) -> Pixels:
        whole = np.zeros((2, 2, *pictures[0].shape), np.uint8)
        whole[tuple(zip(*own, strict=True))] = pictures
        return np.vstack([np.hstack(list(row)) for row in whole])

    return replace(repainted(paint, *own.values()), weight=1)
