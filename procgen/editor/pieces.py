"""The map is a pyramid of square pieces, each painted on its own."""

import math
from collections.abc import Generator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from procgen.editor.preview import Preview
from procgen.editor.viewport import Viewport
from procgen.export import rivers
from procgen.export.enlarge import enlarge
from procgen.export.marks import Marks
from procgen.export.ramp import paint_field
from procgen.export.shading import REACH, Pixels, paint_area
from procgen.terrain.area import Area, Objects
from procgen.units import Rect

SIDE = 128  # pixels
RIM = 1  # pixels more on each side, so that pieces blend into each other when enlarged

_marks = lru_cache(maxsize=2)(Marks)


class Piece(NamedTuple):
    """One square of the map, whose pixels are 2^level tiles wide."""

    level: int
    column: int
    row: int

    @property
    def step(self) -> int:
        """Tiles from one sample to the next."""
        return 1 << max(self.level, 0)

    @property
    def zoom(self) -> int:
        """Pixels to a sample."""
        return 1 << max(-self.level, 0)

    @property
    def side(self) -> int:
        """In tiles."""
        return SIDE * self.step // self.zoom

    @property
    def corner(self) -> tuple[float, float]:
        """Where it is drawn from, so that each sample's pixel is centered on its own tile."""
        back = (self.step - 1) / 2
        return self.column * self.side - back, self.row * self.side - back

    def samples(self, margin: int = REACH) -> Rect:
        """Its first tile and its size in samples, with some more all around."""
        count, back = SIDE // self.zoom + 2 * margin, margin * self.step
        return Rect(self.column * self.side - back, self.row * self.side - back, count, count)


def pieces_in(view: Viewport, level: int) -> list[Piece]:
    """The pieces that cover a view once it has stopped zooming, from the center out."""
    origin = Piece(level, 0, 0)
    x, y = (
        (at - start) / origin.side
        for at, start in zip((view.x, view.y), origin.corner, strict=True)
    )
    pixel = 2.0 ** max(view.level, min(view.shown_level, view.level + 1)) / origin.side
    across, up = view.width / 2 * pixel, view.height / 2 * pixel
    places = Rect.covering(x - across, y - up, x + across, y + up).points()
    nearest_first = sorted(places, key=lambda at: math.dist(at, (x - 0.5, y - 0.5)))
    return [Piece(level, column, row) for column, row in nearest_first]


def paint_plain(preview: Preview, piece: Piece, field: str | None, *, roughly: bool) -> Pixels:
    """A field, or else the biomes as the thresholds alone give them. It is quick."""
    rect = piece.samples()
    fields = preview.landscape.grid(rect, piece.step)
    if field is not None:
        values = enlarge(fields[field], piece.zoom)
        return _trimmed(paint_field(values, *preview.landscape.range_of(field)))
    biomes = preview.biomes(fields)
    still = np.zeros((*biomes.shape, 2), np.float32)
    area = Area(preview.config, rect.x, rect.y, piece.step, biomes, fields, still, Objects.of(()))
    relief = preview.relief(piece.step, roughly=roughly)
    return _trimmed(paint_area(area, relief, piece.zoom, _wanted_part(rect, piece)))


def has_features(preview: Preview, level: int) -> bool:
    """Whether `paint_full` would show more than `paint_plain` at a level."""
    config = preview.config
    if level <= 0:
        return bool(config.rivers or config.objects or config.structures or config.despeckle)
    return rivers.has_river_lines(preview.world.terrain, 1 << level)


def paint_full(preview: Preview, piece: Piece) -> Generator[None, None, Pixels]:
    """The biomes with their rivers, structures and objects, in short steps."""
    terrain, relief = preview.world.terrain, preview.relief(piece.step)
    if piece.step > 1:
        rect = piece.samples()
        ground = Rect(rect.x, rect.y, rect.width * piece.step, rect.height * piece.step)
        yield from terrain.prepare(ground)
        land = rivers.without_rivers(terrain, terrain.generate(rect, piece.step))
        return _trimmed(rivers.with_river_lines(paint_area(land, relief), terrain, land))
    marks = _marks(preview.config.objects, piece.zoom)
    rect = piece.samples(max(REACH, marks.reach))
    yield from terrain.prepare(rect)
    area = terrain.generate(rect)
    ground_picture = paint_area(area, relief, piece.zoom, _wanted_part(rect, piece))
    return _trimmed(marks.drawn_on(ground_picture, area, piece.samples(RIM)))


def _wanted_part(samples: Rect, piece: Piece) -> tuple[slice, slice]:
    """Of a piece's samples with a margin, those that hold its own pixels and its rim."""
    spare = (samples.width - piece.samples(RIM).width) // 2
    return slice(spare, samples.height - spare), slice(spare, samples.width - spare)


def _trimmed(picture: Pixels) -> Pixels:
    spare = (len(picture) - SIDE) // 2 - RIM
    return picture[spare : spare + SIDE + 2 * RIM, spare : spare + SIDE + 2 * RIM].copy()
