"""A map as a picture, made in pieces that join without a seam."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image

from procgen.checks import whole
from procgen.config.model import SURFACE
from procgen.export import shading
from procgen.export.enlarge import Zoom
from procgen.export.files import exporting
from procgen.export.floors import shown_floors, with_floors
from procgen.export.labels import Labels
from procgen.export.legend import PAPER, Legend
from procgen.export.marks import Marks, with_lines
from procgen.export.png import write_png
from procgen.export.shading import Pixels, paint_field
from procgen.export.textures import Textures, tiler_of
from procgen.export.workers import (
    PIECE_SIDE,
    Progress,
    by_piece,
    checked_samples,
    padded,
    unwatched,
)
from procgen.terrain import Area, Feature
from procgen.terrain.names import known_name
from procgen.units import Ints, Rect
from procgen.world import World
from procgen.world.diagnosis.survey import Relief, field_range, measure_relief

MAX_SIDE = 16384  # pixels
MAX_PIXELS_PER_TILE = 64


class Picture:
    """One map of a world. The arguments are those of `procgen.map_image`.

    Attributes:
        size: Its width and height in pixels, legend included.
    """

    def __init__(
        self,
        world: World,
        rect: Rect,
        *,
        step: int = 1,
        pixels_per_tile: int = 1,
        field: str | None = None,
        shaded: bool = True,
        objects: bool = True,
        legend: bool = False,
        labels: bool = False,
    ) -> None:
        self._scale = scale = check_scale(pixels_per_tile)
        kind = "a picture" if scale == 1 else f"a picture at {scale} pixels a tile"
        rect, step = checked_samples(rect, step, MAX_SIDE // scale, kind)
        self._world, self._rect, self._step = world, rect, step
        field = None if field is None else known_name(field, world.config.fields, "field")
        self._field = field
        self._labels = Labels(world, rect, step, scale) if labels else None
        self._range = (0.0, 1.0) if field is None else field_range(world.terrain, field)
        self._relief = measure_relief(world, step) if shaded and not field else None
        # An overview's sample is many tiles, and one tree on it would be far too large.
        marked = objects and not field and step == 1
        self._marks = Marks(world.config, scale) if marked else None
        tiler = tiler_of(world.config, world.seed) if shaded and not field else None
        self._textures = Textures(world.config, tiler, step, scale) if tiler else None
        self._legend = self._lay_out_legend() if legend else None
        self.size = rect.width * scale, rect.height * scale
        if self._legend:
            self.size = self._legend.width, self.size[1] + self._legend.height

    def image(self) -> Image.Image:
        """The whole picture, in memory."""
        image, top = Image.new("RGB", self.size), 0
        for strip in self.strips():
            image.paste(Image.fromarray(strip), (0, top))
            top += len(strip)
        return image

    def save(self, path: Path, progress: Progress = unwatched) -> None:
        """Write a PNG, holding only a few strips at a time."""
        with exporting(self._world, path) as (file,):
            write_png(file, *self.size, self.strips(progress))

    def strips(self, progress: Progress = unwatched) -> Iterator[Pixels]:
        """The picture from the top down."""
        pieces = list(self._rect.pieces(PIECE_SIDE // self._scale, self._step))
        counts = np.zeros(len(self._world.biomes) + len(self._world.floors), np.int64)
        painted, top = by_piece(self._paint, pieces, progress), 0
        for _, row in groupby(painted, key=lambda pair: pair[0].y):
            pictures, tallies = zip(*(result for _, result in row), strict=True)
            counts += sum(tallies)
            strip = np.concatenate(pictures, axis=1)
            yield self._centered(self._labels.drawn_on(strip, top) if self._labels else strip)
            top += len(strip)
        if self._legend and self._field:
            yield self._legend.of_field(*self._range)
        elif self._legend:
            yield self._legend.of_ground((counts / counts.sum()).tolist())

    def _paint(self, piece: Rect) -> tuple[Pixels, Ints | int]:
        """A piece's picture; and for a legend, the samples of each biome and then of each floor."""
        world, step = self._world, self._step
        textures, marks = self._textures, self._marks
        reach = max(shading.REACH, marks.reach if marks else 0, textures.reach if textures else 0)
        outer = padded(piece, reach, step)
        zoom = Zoom(self._scale, piece.slices_in(outer, step))
        if self._field:
            values = world.field_on(outer, step, self._field)
            return paint_field(zoom.smooth(values), *self._range), 0
        has_lines = self._relief and step > 1
        area, lines = world.outline(outer, step) if has_lines else (world.area(*outer, step), [])
        pixels = paint_map(area, lines, piece, zoom, self._relief, textures, marks)
        if not self._legend:
            return pixels, 0
        biomes = world.area(*piece, step).biomes if lines else area.biomes[zoom.part]
        floors, kinds = shown_floors(area)[zoom.part].astype(np.intp), len(world.biomes)
        shown = np.where(floors, kinds + floors - 1, biomes)
        return pixels, np.bincount(shown.ravel(), minlength=kinds + len(world.floors))

    def _lay_out_legend(self) -> Legend:
        (x, y, width, height), step = self._rect, self._step
        last = f"{x + (width - 1) * step},{y + (height - 1) * step}"
        level = "" if self._world.level_name == SURFACE else f"{self._world.level_name}, "
        place = f"{level}seed {self._world.seed}, from {x},{y} to {last}" + f", step {step}" * (
            step > 1
        )
        if self._field:
            return Legend(width * self._scale, f"{self._field}: {place}")
        config = self._textures.config if self._textures else self._world.config
        colors = {biome.name: tuple(biome.color) for biome in config.biomes}
        colors |= {floor.name: floor.shown_color for floor in config.floors}
        return Legend(width * self._scale, place, colors)

    def _centered(self, strip: Pixels) -> Pixels:
        """A strip as wide as the picture, which the legend may have widened."""
        spare = self.size[0] - strip.shape[1]
        if not spare:
            return strip
        wide = np.full((len(strip), self.size[0], 3), PAPER, np.uint8)
        wide[:, spare // 2 : spare // 2 + strip.shape[1]] = strip
        return wide


def paint_map(
    area: Area,
    lines: Sequence[tuple[str, Feature]],
    piece: Rect,
    zoom: Zoom,
    relief: Relief | None,
    textures: Textures | None,
    marks: Marks | None,
) -> Pixels:
    """A piece of an area, from the ground up to what is over the objects."""
    plain, layers = (textures.recolored(area), textures.layers(area)) if textures else (area, [])

    def with_art(pixels: Pixels, *kinds: str) -> Pixels:
        return textures.drawn_on(pixels, layers, zoom, *kinds) if textures else pixels

    pixels = with_lines(shading.paint_area(plain, relief, *zoom), plain, lines, zoom)
    pixels = with_art(pixels, "ground", "cliffs")
    pixels = with_floors(pixels, plain, zoom, shaded=relief is not None)
    pixels = with_art(pixels, "floors", "structures")
    return with_art(marks.drawn_on(pixels, area, piece) if marks else pixels, "above")


def check_scale(pixels_per_tile: int) -> int:
    """Check the size of a tile, and return it as a Python integer."""
    scale = whole("pixels_per_tile", pixels_per_tile)
    if not 1 <= scale <= MAX_PIXELS_PER_TILE:
        raise ValueError(f"a tile is 1 to {MAX_PIXELS_PER_TILE} pixels wide, got {scale}")
    return scale
