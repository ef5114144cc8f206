"""Paints the map in pieces: a coarse draft of the whole view at once, then sharp squares."""

import math
import time
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

from procgen.editor.preview import Preview
from procgen.editor.viewport import Viewport
from procgen.export.enlarge import Zoom
from procgen.export.picture import paint_map
from procgen.export.shading import REACH, Pixels, paint_area, paint_field
from procgen.terrain.area import Area
from procgen.units import Rect, square

SIDE = 128  # pixels
DRAFT_GRID = 16  # a draft's edges lie on multiples of this, so a short pan needs no new one
RIM = 1  # pixels more on each side, so that pieces blend into each other when enlarged

QUICK_PIXELS = 300_000  # how large a draft can be painted in every frame of a drag
MAX_PIECES = 800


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
    fields = preview.grid(rect, piece.step)
    if field is not None:
        values = Zoom.whole(fields[field], piece.zoom).smooth(fields[field])
        return _trimmed(paint_field(values, *preview.field_cache.range_of(field)), piece)
    blank = Area.blank(preview.config, rect, piece.step, {})
    area = replace(blank, biomes=preview.biomes(fields), fields=fields)
    relief = preview.relief(piece.step, roughly=roughly)
    return _trimmed(paint_area(area, relief, piece.zoom, _wanted_part(rect, piece)), piece)


def paint_full(preview: Preview, piece: Piece) -> Generator[None, None, Pixels]:
    """The ground as every stage leaves it, with its objects, in short steps."""
    marks, textures = preview.marks(piece.zoom), preview.textures(piece.step, piece.zoom)
    rect = piece.samples(max(REACH, marks.reach, textures.reach if textures else 0))
    yield from preview.world.plan(rect.stretched(piece.step), piece.step)
    area, lines = preview.world.outline(rect, piece.step)
    zoom = Zoom(piece.zoom, _wanted_part(rect, piece))
    relief, shown = preview.relief(piece.step), marks if piece.step == 1 else None
    picture = paint_map(area, lines, piece.samples(RIM), zoom, relief, textures, shown)
    return _trimmed(picture, piece)


def _wanted_part(samples: Rect, piece: Piece) -> tuple[slice, slice]:
    """Of a piece's samples with a margin, those that hold its own pixels and its rim."""
    spare = (samples.width - piece.samples(RIM).width) // 2
    return slice(spare, samples.height - spare), slice(spare, samples.width - spare)


def _trimmed(picture: Pixels, piece: Piece) -> Pixels:
    _, _, width, height = piece.pixels.grown(RIM)
    spare = (len(picture) - height) // 2
    return picture[spare : spare + height, spare : spare + width].copy()


class _Painted(NamedTuple):
    pixels: Pixels
    is_full: bool


class PaintedMap:
    """The painted pieces of one preview.

    Attributes:
        version: Rises whenever a piece changes.
    """

    def __init__(self) -> None:
        self.version = 0
        self._subject: tuple[Preview, str | None] | None = None
        self._painted: dict[Piece, _Painted] = {}
        self._wanted: list[Piece] = []
        self._halved: Piece | None = None
        self._draft: tuple[Piece, Pixels] | None = None
        self._work: Iterator[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether the picture is still getting finer."""
        return self._work is not None

    def show(self, preview: Preview, field: str | None, view: Viewport) -> None:
        """Cover a view at once, however coarsely, with a field or else the biomes."""
        if self._subject != (preview, field):
            self._subject, self._wanted, self._draft = (preview, field), [], None
            self._painted.clear()
        wanted, halved, quartered = squares_in(view), draft_of(view, 1), draft_of(view, 2)
        is_sharp = view.shown_level == view.level and all(one in self._painted for one in wanted)
        if not is_sharp and not (self._draft and self._draft[0] == halved):
            is_at_hand = preview.field_cache.has_grid(halved.samples(), halved.step)
            self._paint_draft(preview, field, halved if is_at_hand else quartered)
        if (wanted, halved) != (self._wanted, self._halved):
            self._wanted, self._halved = wanted, halved
            self._work = self._refine(preview, field, halved, wanted)

    def refine(self, budget: float) -> None:
        """Go on painting for about ``budget`` seconds."""
        deadline = time.perf_counter() + budget
        for _ in self._work or ():
            if time.perf_counter() >= deadline:
                return
        self._work = None

    def layers(self, view: Viewport) -> Iterator[tuple[Piece, Pixels]]:
        """What to draw, each piece over those before it."""
        if view.shown_level == view.level and all(one in self._painted for one in self._wanted):
            pieces = self._wanted
        else:  # the squares of the levels next to this one stand in, over the draft
            yield from filter(None, [self._draft])
            near = (piece for piece in self._painted if abs(piece.level - view.level) <= 1)
            pieces = sorted(near, key=lambda piece: -abs(piece.level - view.level + 0.25))
        yield from ((piece, self._painted[piece].pixels) for piece in pieces)

    def _refine(
        self, preview: Preview, field: str | None, halved: Piece, wanted: list[Piece]
    ) -> Iterator[None]:
        if halved.pixels.width * halved.pixels.height <= QUICK_PIXELS:
            self._paint_draft(preview, field, halved)  # its fields serve the next drag, too
            yield
        for piece in wanted:
            if piece not in self._painted:
                self._keep(piece, paint_plain(preview, piece, field, roughly=False))
                yield
        if field is None and preview.has_later_stages(wanted[0].step):
            for piece in wanted:
                if not (piece in self._painted and self._painted[piece].is_full):
                    self._keep(piece, (yield from paint_full(preview, piece)), is_full=True)
                    yield

    def _paint_draft(self, preview: Preview, field: str | None, piece: Piece) -> None:
        if not (self._draft and self._draft[0] == piece):
            self._draft = piece, paint_plain(preview, piece, field, roughly=True)
            self.version += 1

    def _keep(self, piece: Piece, pixels: Pixels, *, is_full: bool = False) -> None:
        self._painted[piece] = _Painted(pixels, is_full)
        self.version += 1
        if len(self._painted) > MAX_PIECES + 2 * len(self._wanted):
            wanted = set(self._wanted)
            del self._painted[next(old for old in self._painted if old not in wanted)]
