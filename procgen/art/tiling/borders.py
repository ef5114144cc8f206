"""Read a set of terrains as borders: for each two that the artist let meet, a tile of any shape.

A corner set is drawn in one of two ways. If its borders run through the middle of its tiles, the
tiles are *shifted*, to lie between the centers of four of the world's. If they hug the sides, the
tiles lie on the world's own, as a blob's do, and the inner terrain's tiles hold the border. Either
way the border is drawn where it is walked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from procgen.art.tiling.masks import BITS, CORNERS, FULL, NE, NW, QUARTERS, SE, SW, E, N, S, W
from procgen.art.tiling.painting import (
    SAME_COLOR,
    Palette,
    Pixels,
    distance,
    eighth_numbers,
    halved,
    joined,
    loaded,
    middle_repeated,
    palette_of,
    pixels_of,
    quarter_numbers,
    repainted,
)
from procgen.tilesets import TerrainSet, Tile, WangId

Variants = tuple[Tile, ...]

_SIDES = N | E | S | W
_STRAIGHT = NW | NE, NE | SE, SE | SW, SW | NW
_HUGGING = 0.66  # of a straight border's tile: more of one terrain, and its tiles are not shifted
_PLACES = {"corner": slice(1, 8, 2), "edge": slice(0, 8, 2), "mixed": slice(8)}


@dataclass(frozen=True, eq=False)
class Border:
    """The tiles in which one terrain lies on another.

    Attributes:
        inner: The terrain's number in its set.
        outer: The other's, or 0 if the set does not say.
        drawn: The tiles by the mask of the inner terrain: of corners if shifted, or else a blob's.
        around: The colors of the outer ground. None of them, if it is clear.
    """

    inner: int
    outer: int
    shifted: bool
    drawn: Mapping[int, Variants]
    around: Palette

    def changed(self, paint: Callable[[Pixels], Pixels]) -> Border:
        """With every tile repainted."""
        drawn = {m: tuple(repainted(paint, t) for t in tiles) for m, tiles in self.drawn.items()}
        return Border(self.inner, self.outer, self.shifted, drawn, self.around)

    def tiles(self, mask: int) -> Variants:
        """The artist's tiles of a shape, or else one made of the parts of others."""
        if mask in self.drawn:
            return self.drawn[mask]
        if not self.shifted:
            parts = [self._nearest(mask, bits[0], sum(bits)) for bits in QUARTERS]
            made = joined(parts, quarter_numbers)
            if not mask and not self._has_a_middle(made):
                return (self.shrunk(),)  # wide corners would leave nothing of it
            return (made,)
        neighbors = (NE, SW), (NW, SE), (SE, NW), (SW, NE)
        pairs = [(own[0], n) for own, two in zip(QUARTERS, neighbors, strict=True) for n in two]
        return (joined([self._nearest(mask, own, own | n) for own, n in pairs], eighth_numbers),)

    def shrunk(self) -> Tile:
        """A lone tile that is the four outer corners at half their size."""
        return repainted(halved, *(self._nearest(0, bits[0], sum(bits)) for bits in QUARTERS))

    def whole_tiles(self, mask: int) -> Variants:
        """As `tiles`, but a strip one tile wide that the artist did not draw is lone tiles."""
        return self.tiles(mask if self.shifted or mask in self.drawn else _by_corners(mask))

    def _has_a_middle(self, tile: Tile) -> bool:
        """Whether the terrain shows in the middle of a tile."""
        own, plain = (
            middle_repeated(pixels_of(one.picture)).mean(axis=(0, 1))
            for one in (tile, self.drawn.get(FULL, [tile])[0])
        )
        channels = slice(0 if len(self.around) else 3, None)
        return bool(np.abs(own - plain)[channels].max() < 3 * SAME_COLOR)

    def _worth(self, tile: Tile) -> tuple[float, int]:
        return tile.weight, 0 if len(self.around) else int(pixels_of(tile.picture)[..., 3].sum())

    def _nearest(self, mask: int, corner: int, place: int) -> Tile:
        nearest = _nearest_shape(tuple(self.drawn), mask, corner if self.shifted else 0, place)
        return max(self.drawn[nearest], key=self._worth)


@lru_cache(maxsize=4096)
def _nearest_shape(shapes: tuple[int, ...], mask: int, corner: int, place: int) -> int:
    """The shape that is right at a place, its corner or else its sides first, and most alike."""

    def faults(other: int) -> list[int]:
        wrong = mask ^ other
        counts = wrong & (corner or place & _SIDES), wrong & place, wrong & _SIDES, wrong, other
        return [bits.bit_count() for bits in counts]

    return min(shapes, key=faults)


class SetArt:
    """What a set of terrains holds.

    Attributes:
        plain: For each terrain, its tiles that show nothing else.
        palettes: The colors of those.
        meetings: The corner tiles that show three terrains or four, by Wang id.
        shifted: Whether its tiles lie between the world's.
        borders: Each pair's. Those of a shifted set are here both ways round.
    """

    def __init__(self, terrains: TerrainSet) -> None:
        self._kind = terrains.kind
        groups: dict[frozenset[int], dict[WangId, Variants]] = defaultdict(dict)
        for wang_id, tile in terrains.tiles:
            group = groups[frozenset(wang_id[_PLACES[self._kind]])]
            group[wang_id] = (*group.get(wang_id, ()), loaded(tile))
        self.plain = {min(k): sum(g.values(), ()) for k, g in groups.items() if len(k) == 1}
        self.palettes: dict[int, Palette] = defaultdict(lambda: palette_of([]))
        self.palettes |= {color: palette_of(_stills(tiles)) for color, tiles in self.plain.items()}
        self._clear = {c for c, t in self.plain.items() if not any(map(_is_shown, _stills(t)))}
        self.meetings = {w: t for k, g in groups.items() if len(k) > 2 for w, t in g.items()}
        self._pairs = {(max(k), min(k)): group for k, group in groups.items() if len(k) == 2}
        if not self._pairs and 0 in self.plain:
            self._pairs = {(color, 0): {} for color in self.plain if color}
        shares = {pair: self._share(*pair) for pair in self._pairs}
        known = [max(share, 1 - share) for share in shares.values() if share is not None]
        hugs = bool(known) and float(np.mean(known)) > _HUGGING and not self.meetings
        self.shifted = self._kind == "corner" and not hugs
        ordered = [self._ordered(*pair, shares[pair]) for pair in self._pairs]
        if any(not inner or self.is_clear(inner) for inner, _ in ordered):  # drawn inside out
            self.shifted = self._kind != "edge"
        if self.shifted:
            ordered += [pair[::-1] for pair in ordered]
        self.borders = [
            self.border(inner, outer, self.shifted)
            for inner, outer in ordered
            if inner and not self.is_clear(inner)
        ]
        for border in self.borders:
            if self._kind == "edge" or border.inner not in self.plain:
                self.plain[border.inner] = border.tiles(CORNERS if self.shifted else FULL)
                self.palettes[border.inner] = palette_of(_stills(self.plain[border.inner]))

    def is_clear(self, color: int) -> bool:
        """Whether a terrain is a name for no ground at all, as "air" is."""
        return color in self._clear

    def partners(self, color: int) -> list[int]:
        """The terrains that the artist let one meet."""
        return [sum(pair) - color for pair in self._pairs if color in pair]

    def border(self, inner: int, outer: int, shifted: bool) -> Border:
        """The tiles of a pair, read as shifted tiles or as a blob's."""
        drawn: dict[int, Variants] = {}
        for mask, tiles in sorted(
            self._masks(inner, outer).items(), key=lambda pair: -_odd_sides(pair[0])
        ):
            if shifted:
                drawn[mask & CORNERS] = tiles  # of a mixed set, the plainest
            else:
                drawn[_by_corners(mask) if self._kind == "corner" else mask] = tiles
        if inner in self.plain and self._kind == "edge":
            drawn[_SIDES] = self.plain[inner]
        elif inner in self.plain:
            drawn[CORNERS if shifted else FULL] = self.plain[inner]
        if outer in self.plain and (shifted or (self._kind != "corner" and not outer)):
            drawn[0] = self.plain[outer]  # a lone tile of a blob has no terrain at all
        if not shifted and not any(mask & CORNERS for mask in drawn):
            crossing = drawn[max(drawn, key=int.bit_count)][0]
            drawn[FULL] = (repainted(middle_repeated, crossing),)
        around = self.palettes[outer] if outer else _outer_colors(drawn, shifted)
        return Border(inner, 0 if self.is_clear(outer) else outer, shifted, drawn, around)

    def _masks(self, inner: int, outer: int) -> dict[int, Variants]:
        places, group = _PLACES[self._kind], self._pairs[max(inner, outer), min(inner, outer)]
        return {
            sum(b for b, color in zip(BITS[places], w[places], strict=True) if color == inner): t
            for w, t in group.items()
        }

    def _share(self, one: int, other: int) -> float | None:
        """How much of a straight border's tile is the first terrain. None if they look alike."""
        masks = self._masks(one, other)
        straight = (N | S, E | W) if self._kind == "edge" else _STRAIGHT
        pictures = _stills(masks[mask][0] for mask in straight if mask in masks)
        ours, theirs = self.palettes[one], self.palettes[other]
        if not other:
            theirs = _outer_colors(masks, True)
        if not pictures or not (len(ours) or len(theirs)) or are_alike(ours, theirs):
            return None
        if self._kind == "edge":
            pictures = [middle_repeated(picture) for picture in pictures]
        flat = np.concatenate([picture.reshape(-1, 4) for picture in pictures])
        if not len(ours) or not len(theirs):
            return abs(float(np.mean(flat[:, 3] > 127)) - (not len(ours)))
        # What is neither ground, as a bank or an outline, counts half for each.
        near, far = distance(flat, ours[:1]), distance(flat, theirs[:1])
        return float(np.mean((far + 1) / (near + far + 2)))

    def _ordered(self, one: int, other: int, share: float | None) -> tuple[int, int]:
        """The inner terrain, and the outer."""
        if self._kind == "mixed":  # the inner one holds no corner without both of its sides
            masks = self._masks(one, other)
            is_inner = not any(m & c and ~m & (a | b) for m in masks for c, a, b in QUARTERS)
        elif not other or self.is_clear(other) or self.is_clear(one):
            is_inner = not self.is_clear(one)
        else:
            is_inner = share is None or share >= 0.5
        return (one, other) if is_inner else (other, one)


def are_alike(one: Palette, other: Palette) -> bool:
    """Whether two grounds have the same main color."""
    return bool(len(one) and len(other) and distance(one[0], other[:1]) <= SAME_COLOR * 0.75)


def _odd_sides(mask: int) -> int:
    """How many sides differ from both of their corners."""
    held = [bool(mask & bit) for bit in BITS]
    return sum(held[n - 1] == held[n + 1] != held[n] for n in range(0, 8, 2))


def _by_corners(mask: int) -> int:
    """The blob's shape that has a mask's corners, and only the sides beside them."""
    return sum({bit for bits in QUARTERS if mask & bits[0] for bit in bits})


def _is_shown(pixels: Pixels) -> bool:
    return bool(pixels[..., 3].any())


def _stills(tiles: Iterable[Tile]) -> list[Pixels]:
    return [pixels_of(picture) for tile in tiles for picture, _ in tile.frames]


def _outer_colors(drawn: Mapping[int, Variants], shifted: bool) -> Palette:
    """The colors in the very corners that the terrain keeps clear of, if they are opaque."""
    found = []
    for mask, tiles in drawn.items():
        pixels = pixels_of(tiles[0].picture)
        size = max(len(pixels) // (8 if shifted else 16), 1)
        ends = slice(size), slice(-size, None)
        for index, bits in enumerate(QUARTERS):
            if not mask & (bits[0] if shifted else sum(bits)):
                found.append(pixels[ends[index // 2], ends[index % 2]])
    is_opaque = bool(found) and np.mean([np.mean(one[..., 3] == 255) for one in found]) > 0.5
    return palette_of(found if is_opaque else [])
