"""Paints the map in pieces: one coarse draft of the whole view, and sharp squares over it."""

import math
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from procgen.editor.preview import Preview
from procgen.editor.viewport import Viewport
from procgen.export.enlarge import enlarge
from procgen.export.lines import with_lines
from procgen.export.marks import Marks
from procgen.export.ramp import paint_field
from procgen.export.shading import REACH, Pixels, paint_area
from procgen.terrain.area import Area
from procgen.units import Rect, square

SIDE = 128  # pixels
DRAFT_GRID = 16  # a draft's edges lie on multiples of this, so a short pan needs no new one
RIM = 1  # pixels more on each side, so that pieces blend into each other when enlarged

_marks = lru_cache(maxsize=2)(Marks)


class Piece(NamedTuple):
    """A rectangle of the map, in ``pixels`` that are 2^level tiles wide."""

    level: int
    pixels: Rect

    @property
    def step(self) -> int:
        """Tiles from one sample to the next."""
        return 1 << max(self.level, 0)

    @property
    def zoom(self) -> int:
        """Pixels to a sample."""
        return 1 << max(-self.level, 0)

    @property
    def ground(self) -> tuple[float, float, float, float]:
        """Its left, bottom, width and height in tiles, with each sample centered on its tile."""
        x, y, width, height = (count * 2.0**self.level for count in self.pixels)
        back = (self.step - 1) / 2
        return x - back, y - back, width, height

    def samples(self, margin: int = REACH) -> Rect:
        """Its first tile and its size in samples, with some more all around."""
        x, y, width, height = self.pixels.in_units_of(self.zoom).grown(margin)
        return Rect(x * self.step, y * self.step, width, height)


def squares_in(view: Viewport) -> list[Piece]:
    """The squares that cover a view once it has stopped zooming, from the center out."""
    span = _pixels_in(view, view.level, view.level).in_units_of(SIDE)
    center = span.x + (span.width - 1) / 2, span.y + (span.height - 1) / 2
    places = sorted(span.points(), key=lambda place: math.dist(place, center))
    return [Piece(view.level, square(column, row, SIDE)) for column, row in places]


def draft_of(view: Viewport, coarseness: int) -> Piece:
    """One piece, some levels coarser, that covers a view as it is now and as it will be."""
    widest = max(view.level, math.ceil(view.shown_level))
    level = widest + coarseness
    return Piece(level, _pixels_in(view, widest, level).in_units_of(DRAFT_GRID).scaled(DRAFT_GRID))


def _pixels_in(view: Viewport, view_level: int, level: int) -> Rect:
    """The pixels of a level that a view would show at ``view_level``, with one more all around."""
    size, shrink = 2.0**level, 2.0 ** (view_level - level)
    x, y, across, up = view.x / size, view.y / size, view.width * shrink, view.height * shrink
    return Rect.covering(x - across / 2, y - up / 2, x + across / 2, y + up / 2).grown(1)


def paint_plain(preview: Preview, piece: Piece, field: str | None, *, roughly: bool) -> Pixels:
    """A field, or else the biomes as the thresholds alone give them. It is quick."""
    rect = piece.samples()
    fields = preview.landscape.grid(rect, piece.step)
    if field is not None:
        values = enlarge(fields[field], piece.zoom)
        return _trimmed(paint_field(values, *preview.landscape.range_of(field)), piece)
    blank = Area.blank(preview.config, rect, piece.step, {})
    area = replace(blank, biomes=preview.biomes(fields), fields=fields)
    relief = preview.relief(piece.step, roughly=roughly)
    return _trimmed(paint_area(area, relief, piece.zoom, _wanted_part(rect, piece)), piece)


def paint_full(preview: Preview, piece: Piece) -> Generator[None, None, Pixels]:
    """The ground as every stage leaves it, with its objects, in short steps."""
    relief, marks = preview.relief(piece.step), _marks(preview.config.objects, piece.zoom)
    rect = piece.samples(max(REACH, marks.reach))
    yield from preview.world.plan(rect.stretched(piece.step), piece.step)
    area, lines = preview.world.outline(rect, piece.step)
    if piece.step > 1:
        return _trimmed(with_lines(paint_area(area, relief), area, lines), piece)
    ground_picture = paint_area(area, relief, piece.zoom, _wanted_part(rect, piece))
    return _trimmed(marks.drawn_on(ground_picture, area, piece.samples(RIM)), piece)


def _wanted_part(samples: Rect, piece: Piece) -> tuple[slice, slice]:
    """Of a piece's samples with a margin, those that hold its own pixels and its rim."""
    spare = (samples.width - piece.samples(RIM).width) // 2
    return slice(spare, samples.height - spare), slice(spare, samples.width - spare)


def _trimmed(picture: Pixels, piece: Piece) -> Pixels:
    _, _, width, height = piece.pixels.grown(RIM)
    spare = (len(picture) - height) // 2
    return picture[spare : spare + height, spare : spare + width].copy()
