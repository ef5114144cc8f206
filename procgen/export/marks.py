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
from procgen.config.model import ObjectRule
from procgen.export.enlarge import Zoom, enlarge_shore
from procgen.export.shading import Pixels
from procgen.kernels.hashing import hash2
from procgen.terrain import Area, Feature, Objects
from procgen.units import Doubles, Floats, Ints, Rect

ART_FROM = 6  # pixels a tile; below this a tree is too small to make out
SOLID_DOT_OPACITY = 0.5  # at one pixel a tile
OPEN_DOT_OPACITY = 0.22  # what a walker ignores is fainter
DOT_DARKNESS = 0.8  # of the art's mean color, so that a green tree shows on green ground
VARIANT_KEY = 0x6D61726B
FINENESS = 4  # lines are drawn this many times larger, and shrunk, to smooth their edges
THINNEST = 1.0  # pixels: the width of a line two tiles wide, however far out the view is
DARKNESS = 0.85  # of the biome's color, or so thin a line is lost on land as light as itself


class Mark(NamedTuple):
    """An RGBA picture, and the pixel of it, from the top left, that is on its tile's center."""

    image: Image.Image
    foot: tuple[int, int]


class Marks:
    """Every kind of object in a config, ready to draw at one scale.

    Attributes:
        reach: How many tiles from its own an object's art may cover.
    """

    def __init__(self, rules: tuple[ObjectRule, ...], pixels_per_tile: int) -> None:
        self._rules = rules
        self._scale = pixels_per_tile
        self._color_of = cache(lambda kind: _mean_color(art.object_image(rules[kind]).image))
        self._variants = [
            [scaled_art(rule, pixels_per_tile, n) for n in range(art.variant_count(rule))]
            for rule in rules
            if pixels_per_tile >= ART_FROM
        ]
        sides = [max(mark.image.size) for marks in self._variants for mark in marks]
        self.reach = max(sides) // pixels_per_tile + 1 if sides else 0

    def drawn_on(self, ground: Pixels, area: Area, piece: Rect | None = None) -> Pixels:
        """The picture of an area's ground, or of a piece of it, with the objects seen there."""
        piece, objects = piece or area.rect, area.objects
        near = objects.select(piece.grown(self.reach).contains(objects.x, objects.y))
        draw = self._with_art if self._variants else self._with_dots
        return draw(ground, piece, near) if len(near) else ground

    def _corners(self, piece: Rect, objects: Objects) -> tuple[Ints, Ints]:
        """The row and column of the top left pixel of each object's tile."""
        rows, columns = piece.top - 1 - objects.y, objects.x - piece.x
        return rows * self._scale, columns * self._scale

    def _with_dots(self, ground: Pixels, piece: Rect, objects: Objects) -> Pixels:
        kinds, picture = objects.kinds, ground.copy()
        palette = np.zeros((len(self._rules), 3))
        for kind in np.unique(kinds):  # only these, since painting the art takes time
            palette[kind] = DOT_DARKNESS * self._color_of(kind)
        solid = np.array([rule.solid for rule in self._rules])[kinds, None]
        opacity = np.where(solid, SOLID_DOT_OPACITY, OPEN_DOT_OPACITY) * min(self._scale, 2)
        rows, columns = self._corners(piece, objects)
        side = max(self._scale - 1, 1)
        for down, across in np.ndindex(side, side):
            dots = rows + down, columns + across
            picture[dots] = ground[dots] * (1 - opacity) + palette[kinds] * opacity
        return picture

    def _with_art(self, ground: Pixels, piece: Rect, objects: Objects) -> Pixels:
        picture = Image.fromarray(ground)
        rows, columns = (corner + self._scale // 2 for corner in self._corners(piece, objects))
        rolls = hash2(VARIANT_KEY, objects.x, objects.y)
        from_the_north = np.stack([objects.kinds, rolls, rows, columns], axis=1)[::-1]
        for kind, roll, row, column in from_the_north.tolist():
            image, (foot_x, foot_y) = self._variants[kind][roll % len(self._variants[kind])]
            picture.paste(image, (column - foot_x, row - foot_y), image)
        return np.asarray(picture)


def scaled_art(rule: ObjectRule, pixels_per_tile: int, variant: int) -> Mark:
    """A rule's picture at this scale, with its shadow."""
    drawn = art.object_image(rule, variant).shadowed()
    zoom = pixels_per_tile / drawn.pixels_per_tile
    size = max(round(drawn.image.width * zoom), 1), max(round(drawn.image.height * zoom), 1)
    foot = round(drawn.foot[0] * zoom), round(drawn.foot[1] * zoom)
    return Mark(drawn.image.resize(size, Image.Resampling.LANCZOS), foot)


def _mean_color(image: Image.Image) -> Doubles:
    return np.array(image.resize((1, 1), Image.Resampling.BOX), np.float64)[0, 0, :3]


def with_lines(
    picture: Pixels, area: Area, lines: Sequence[tuple[str, Feature]], zoom: Zoom | None = None
) -> Pixels:
    """The picture of `World.outline`'s area, with its lines drawn over the land."""
    zoom = zoom or Zoom.whole(area.biomes, len(picture) // area.height)
    colors = {biome.name: biome.color for biome in area.config.biomes}
    for name in dict.fromkeys(name for name, _ in lines):
        features = [feature for biome, feature in lines if biome == name and feature.path]
        cover = _cover(features, area, zoom) * (enlarge_shore(area, zoom)[::-1] <= 0)
        on, picture = cover > 0, picture.copy()
        picture[on] = picture[on] + cover[on, None] * (
            DARKNESS * np.array(colors[name]) - picture[on]
        )
    return picture


def _cover(features: Sequence[Feature], area: Area, zoom: Zoom) -> Floats:
    """How much of each pixel is under a line, with north at the top."""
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
        width = max(tiles * tile, THINNEST * fineness * (tiles / 2) ** 0.5)
        draw.line(np.floor(points).ravel().tolist(), 255, round(width), joint="curve")
    rows, columns = zoom.part
    box = columns.start * sample, rows.start * sample, columns.stop * sample, rows.stop * sample
    return np.asarray(mask.reduce(fineness, box), np.float32)[::-1] / np.float32(255)
