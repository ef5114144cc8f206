"""What is drawn over a map's ground.

Objects are dots where a tile is small, and their art where it is large. On an overview, paths are
lines, since samples several tiles apart would break them up.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from procgen import art
from procgen.config.model import Config
from procgen.export.enlarge import Zoom, blurred, enlarge_shore
from procgen.export.floors import CASING_SHADE
from procgen.export.shading import Pixels
from procgen.terrain import Area, Feature, Objects
from procgen.terrain.objects import covered_tiles
from procgen.units import Bools, Doubles, Floats, Ints, Rect

ART_FROM = 6  # pixels a tile; below this a tree is too small to make out
SOLID_DOT_OPACITY = 0.5  # at one pixel a tile
OPEN_DOT_OPACITY = 0.22  # what a walker ignores is fainter
DOT_DARKNESS = 0.8  # of the art's mean color, so that a green tree shows on green ground
ROOF_DEPTH = -0.05  # tiles, so that a roof is drawn just after the wall of its south row
FINENESS = 4  # lines are drawn this many times larger, and shrunk, to smooth their edges
THINNEST = 0.7  # pixels: the least width of a line, however far out the view is
ONE_PIXEL_LINE = 2.4  # tiles: the width that is drawn as one pixel at step 4
CASING_WIDTH = 1  # pixels of darker land on each side of a road
# Of the biome's color. A thin line is lost on land as light as itself, so it leans the other way.
SHADES, GROUND_LIGHTNESS = (1.08, 0.85), (110, 160)


class Mark(NamedTuple):
    """An RGBA picture, and the pixel of it, from the top left, that is on its tile's center.

    ``flat`` and ``depth`` are as in `art.Art`.
    """

    image: Image.Image
    foot: tuple[int, int]
    flat: bool
    depth: float


class Marks:
    """Every kind of object in a config, ready to draw at one scale.

    Attributes:
        reach: How many tiles from its own an object's art may cover.
    """

    def __init__(self, config: Config, pixels_per_tile: int) -> None:
        self._rules = rules = config.objects
        self._scale = pixels_per_tile
        self._pictures = pictures = art.ObjectPictures(config)
        self._color_of = cache(lambda kind: _mean_color(pictures.art(pictures.plain(kind)).image))
        self._mark = cache(lambda number: scaled_frames(pictures, number, pixels_per_tile)[0][0])
        self.reach = 0
        if pixels_per_tile >= ART_FROM and rules:
            self.reach = max(map(self._reach_of, range(len(pictures.rules))))

    def drawn_on(self, ground: Pixels, area: Area, piece: Rect | None = None) -> Pixels:
        """The picture of an area's ground, or of a piece of it, with the objects seen there."""
        piece, objects = piece or area.rect, area.all_objects()
        if not len(objects):
            return ground
        if self._scale >= ART_FROM:
            return self._with_art(ground, piece, objects)
        return self._with_dots(ground, piece, objects, area.config)

    def _reach_of(self, row: int) -> int:
        rule, numbers = self._pictures.rules[row], self._pictures.numbers_of(row)
        sides = (max(self._mark(number).image.size) for number in numbers)
        # A connecting object's picture depends on its neighbors, which must be seen too.
        return max(sides) // self._scale + max(rule.footprint) + bool(rule.connects)

    def _corners(self, piece: Rect, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """The row and column of the top left pixel of each tile."""
        return (piece.top - 1 - y) * self._scale, (x - piece.x) * self._scale

    def _with_dots(self, ground: Pixels, piece: Rect, objects: Objects, config: Config) -> Pixels:
        owners, x, y = covered_tiles(config, objects)
        inside, picture = piece.contains(x, y), ground.copy()
        kinds, palette = objects.kinds[owners[inside]], np.zeros((len(self._rules), 3))
        for kind in np.unique(kinds):  # only these, since painting the art takes time
            palette[kind] = DOT_DARKNESS * self._color_of(kind)
        solid = np.array([rule.solid for rule in self._rules])[kinds, None]
        opacity = np.where(solid, SOLID_DOT_OPACITY, OPEN_DOT_OPACITY) * min(self._scale, 2)
        # A barn or a fence is one shape, with no gaps between its tiles.
        is_whole = np.array([bool(r.connects) or r.footprint != (1, 1) for r in self._rules])[kinds]
        opacity[is_whole] = 1
        rows, columns = self._corners(piece, x[inside], y[inside])
        for down, across in np.ndindex(self._scale, self._scale):
            shown = is_whole | (max(down, across) < max(self._scale - 1, 1))
            dots, cover = (rows[shown] + down, columns[shown] + across), opacity[shown]
            picture[dots] = ground[dots] * (1 - cover) + palette[kinds[shown]] * cover
        return picture

    def _with_art(self, ground: Pixels, piece: Rect, objects: Objects) -> Pixels:
        carriers, roofs = self._pictures.roofs(objects)
        x, y = np.append(objects.x, objects.x[carriers]), np.append(objects.y, objects.y[carriers])
        near = piece.grown(self.reach).contains(x, y)
        near[: len(objects)] &= ~under_roofs(self._pictures, objects)
        numbers = np.append(self._pictures.pick(objects), roofs)[near].tolist()
        marks = {number: self._mark(number) for number in set(numbers)}
        corners = np.transpose(self._corners(piece, x[near], y[near]))
        placed = list(zip(map(marks.__getitem__, numbers), corners.tolist(), strict=True))[::-1]
        placed.sort(key=lambda one: (not one[0].flat, one[1][0] - one[0].depth * self._scale))
        picture, middle = Image.fromarray(ground), self._scale // 2
        for (image, (left, top), _, _), (row, column) in placed:
            picture.paste(image, (column + middle - left, row + middle - top), image)
        return np.asarray(picture)


def under_roofs(pictures: art.ObjectPictures, objects: Objects) -> Bools:
    """Which of some objects stand under a roof that one of them carries."""
    hidden = np.zeros(len(objects), np.bool_)
    for carrier, number in zip(*pictures.roofs(objects), strict=True):
        room = Rect(objects.x[carrier], objects.y[carrier], *pictures.piece(number).rule.footprint)
        hidden |= room.contains(objects.x, objects.y)
    return hidden


def scaled_frames(
    pictures: art.ObjectPictures, number: int, pixels_per_tile: int
) -> list[tuple[Mark, int]]:
    """One picture of an object at this scale, with its shadow: each frame, and its time."""
    frames = []
    for frame, time in pictures.frames(number):
        drawn = frame.shadowed()
        zoom = pixels_per_tile / drawn.pixels_per_tile
        size = max(round(drawn.image.width * zoom), 1), max(round(drawn.image.height * zoom), 1)
        foot = round(drawn.foot[0] * zoom), round(drawn.foot[1] * zoom)
        sharp = Image.Resampling.NEAREST if zoom >= 1 else Image.Resampling.BOX
        how = sharp if pictures.is_crisp(number) else Image.Resampling.LANCZOS
        order = (False, ROOF_DEPTH) if pictures.is_roof(number) else (drawn.flat, drawn.depth)
        frames.append((Mark(drawn.image.resize(size, how), foot, *order), time))
    return frames


def _mean_color(image: Image.Image) -> Doubles:
    return np.array(image.resize((1, 1), Image.Resampling.BOX), np.float64)[0, 0, :3]


def with_lines(
    picture: Pixels, area: Area, lines: Sequence[tuple[str, Feature]], zoom: Zoom
) -> Pixels:
    """The picture of `World.outline`'s area, with its lines drawn over the land."""
    colors = {biome.name: biome.color for biome in area.config.biomes}
    floors = {floor.name: floor.shown_color for floor in area.config.floors}
    for name in dict.fromkeys(name for name, _ in lines):
        features = [feature for biome, feature in lines if biome == name and feature.path]
        land, picture = enlarge_shore(area, zoom)[::-1] <= 0, picture.copy()
        cover = _cover(features, area, zoom) * land
        on = cover > 0
        if name in floors:
            casing = _cover(features, area, zoom, CASING_WIDTH) * land
            picture[:] = picture * (1 - (1 - CASING_SHADE) * casing[..., None])
            color = np.array(floors[name], np.float64)
        else:
            # Toward its mouth it takes the color of the water that it runs into.
            mouth = zoom.smooth(blurred(area.water.astype(np.float32), 2))[::-1]
            shade = np.interp(picture[on] @ (0.3, 0.6, 0.1), GROUND_LIGHTNESS, SHADES)
            shade += (1 - shade) * np.minimum(4 * mouth[on], 1)
            color = np.minimum(shade[:, None] * colors[name], 255)
        picture[on] = picture[on] + cover[on, None] * (color - picture[on])
    return picture


def _cover(features: Sequence[Feature], area: Area, zoom: Zoom, casing: int = 0) -> Floats:
    """How much of each pixel is under a line or within ``casing`` pixels of it, north first."""
    fineness = max(FINENESS // zoom.factor, 2)
    sample = zoom.factor * fineness  # its side in the fine picture
    mask = Image.new("L", (area.width * sample, area.height * sample))
    draw, tile = ImageDraw.Draw(mask), sample / area.step
    for feature in features:
        path, data = np.array(feature.path), feature.data
        # A sample stands for its own tile, so that tile's center is the center of its pixels.
        centered = path - 0.5 if path.dtype.kind == "f" else path
        points = (centered - (area.x, area.y)) * tile + sample / 2
        tiles = data.get("width", 1) if isinstance(data, dict) else 1
        # Far out, widths are exaggerated, but less so for wide lines: a river still tapers.
        pixels = (tiles / ONE_PIXEL_LINE / max(area.step / 4, 1) ** 0.45) ** 0.8
        width = round(max(tiles * tile, fineness * max(pixels, THINNEST))) + 2 * casing * fineness
        points = np.floor(points)
        draw.line(points.ravel().tolist(), 255, width, joint="curve")
        if width > fineness:  # a round end leaves no notch where the next stretch begins
            draw.ellipse([*(points[-1] - (width - 1) // 2), *(points[-1] + (width - 1) // 2)], 255)
    rows, columns = zoom.part
    box = columns.start * sample, rows.start * sample, columns.stop * sample, rows.stop * sample
    return np.asarray(mask.reduce(fineness, box), np.float32)[::-1] / np.float32(255)
