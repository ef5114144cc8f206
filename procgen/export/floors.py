"""Floors on a map: their patterns, their edges, and the rails and shadow of a bridge."""

from functools import lru_cache

import numpy as np

from procgen.config.look import FloorLook
from procgen.export.enlarge import Zoom
from procgen.export.shading import Pixels
from procgen.kernels.hashing import hash2
from procgen.terrain.area import Area, FloorIds
from procgen.units import Bools, Floats
from procgen.world.shoreline import BORDER_APRON, border_distances

PATTERN_FROM = 6  # pixels a tile
RAILS_FROM = 3
RAIL_WIDTH = 0.14  # tiles
SHADOW_LENGTH = 0.3  # tiles to the south, and half as far to the east
RAIL_SHADE, SHADOW_SHADE, JOINT_SHADE = 0.58, 0.68, 0.76  # of the color beneath
CASING_SHADE = 0.74  # of the land beside a road, which may be as light as the road is
RUN = 4  # tiles each way that are looked at, to tell which way a floor runs
GRAIN_KEY = 0x666C6F6F

# Rows and columns of pieces to a tile, and how much one piece's shade differs from the next.
_PATTERNS = {
    "planks": (3, 0, 0.12), "boards": (3, 1, 0.1), "paving": (2, 2, 0.12), "masonry": (3, 2, 0.14),
    "soil": (3, 0, 0.04),
}  # fmt: skip
_GRAINS = {"soil": 0.1, "dirt": 0.07, "gravel": 0.22}  # how much one pixel differs from the next


def shown_floors(area: Area) -> FloorIds:
    """`Area.floors`, less those on solid land, where a floor does nothing."""
    is_open = np.array([biome.water or not biome.solid for biome in area.config.biomes])
    return np.asarray(area.floors * is_open.take(area.biomes))


def floor_tile(floor: FloorLook, side: int) -> Pixels:
    """One tile of a floor, ``side`` pixels wide, for a way that runs north and south."""
    shades = _pattern(floor.ground, side)[..., None]
    return (shades * floor.shown_color).round().clip(0, 255).astype(np.uint8)


def with_floors(picture: Pixels, area: Area, zoom: Zoom, *, shaded: bool = True) -> Pixels:
    """The picture of an area's ground, with its floors laid over it."""
    if not area.config.floors or not (floors := shown_floors(area)).any():
        return picture
    canvas, side = picture[::-1].copy(), zoom.factor
    decks, open_water = area.water & (floors > 0), area.water & (floors == 0)
    if shaded and side >= RAILS_FROM:
        _shade(canvas, _shadow(decks, zoom) & zoom.squares(open_water), SHADOW_SHADE)
    if shaded and side == 1:
        beside = _near(floors > 0, 0, 1) + _near(floors > 0, 1, 1) > 0
        _shade(canvas, zoom.squares(beside & ~area.water), CASING_SHADE)
    numbers = np.unique(floors[floors > 0]).tolist()
    numbers.sort(key=lambda number: area.config.floors[number - 1].edges == "square")
    for index, number in enumerate(numbers):
        floor, own = area.config.floors[number - 1], floors == number
        covered = zoom.squares(own)
        if floor.edges == "natural" and side > 1 and area.config.look.style != "tiles":
            later = np.isin(floors, numbers[index + 1 :])
            covered = _rounded(own, later, zoom) | zoom.squares(own & decks)
        rows, columns = (places % side for places in covered.nonzero())
        if floor.ground == "planks":  # they lie across the way
            lengths = [_near(own, axis, RUN) - _near(open_water, axis, RUN) for axis in (0, 1)]
            turned = zoom.squares(lengths[1] > lengths[0])[covered]
            rows, columns = np.where(turned, columns, rows), np.where(turned, rows, columns)
        canvas[covered] = floor_tile(floor, side)[rows, columns] if shaded else floor.shown_color
    if shaded and side >= RAILS_FROM:
        has_rails = np.array([False, *(floor.rails for floor in area.config.floors)])
        _shade(canvas, _rails(decks & has_rails.take(floors), open_water, zoom), RAIL_SHADE)
    return canvas[::-1]


@lru_cache(maxsize=64)
def _pattern(ground: str, side: int) -> Floats:
    """The shade of each pixel of a tile, about 1."""
    shades = np.ones((side, side), np.float32)
    if side < PATTERN_FROM:
        return shades
    y, x = np.indices(shades.shape)
    shades += _GRAINS.get(ground, 0) * (hash2(GRAIN_KEY, x, y) / 2**32 - 0.5)
    if ground in _PATTERNS:
        rows, columns, variety = _PATTERNS[ground]
        row = y * rows // side
        along = (x + row * side // (2 * max(columns, 1))) % side  # each row's joints are staggered
        shades += variety * (hash2(GRAIN_KEY, along * columns // side, row) / 2**32 - 0.5)
        is_joint = (y * rows % side < rows) | (along * columns % side < columns)
        shades[is_joint] *= JOINT_SHADE if side >= 2 * PATTERN_FROM else JOINT_SHADE**0.5
    return shades


def _rounded(own: Bools, later: Bools, zoom: Zoom) -> Bools:
    """The pixels inside a floor's smoothed outline, which runs on beneath those drawn later."""
    inside = own | later & (_near(own, 0, 1) + _near(own, 1, 1) > 0)
    distances = border_distances(np.pad(inside, BORDER_APRON, mode="edge"))
    return zoom.smooth(np.where(inside, distances, -distances)) > 0


def _near(mask: Bools, axis: int, reach: int) -> Floats:
    """How many set tiles lie within reach of each, along one axis."""
    edged = np.pad(np.moveaxis(mask, axis, 0), ((reach, reach), (0, 0))).astype(np.float32)
    counts = np.sum([edged[start:][: mask.shape[axis]] for start in range(2 * reach + 1)], axis=0)
    return np.asarray(np.moveaxis(counts, 0, axis))


def _fringe(mask: Bools, zoom: Zoom, dx: int, dy: int, pixels: int) -> Bools:
    """The pixels of each tile that are near its side toward (dx, dy), if that neighbor is set."""
    height, width = mask.shape
    beside = zoom.squares(np.pad(mask, 1)[1 + dy :, 1 + dx :][:height, :width])
    rows, columns = np.ogrid[: beside.shape[0], : beside.shape[1]]
    from_left, from_bottom = columns % zoom.factor, rows % zoom.factor
    for way, inset in (dx, from_left), (dy, from_bottom):
        if way:
            beside = beside & ((inset if way < 0 else zoom.factor - 1 - inset) < pixels)
    return np.asarray(beside)


def _rails(decks: Bools, open_water: Bools, zoom: Zoom) -> Bools:
    pixels, sides = max(round(RAIL_WIDTH * zoom.factor), 1), ((-1, 0), (1, 0), (0, -1), (0, 1))
    fringes = [_fringe(open_water, zoom, dx, dy, pixels) for dx, dy in sides]
    return np.asarray(np.any(fringes, axis=0) & zoom.squares(decks))


def _shadow(decks: Bools, zoom: Zoom) -> Bools:
    pixels = max(round(SHADOW_LENGTH * zoom.factor), 1)
    return _fringe(decks, zoom, 0, 1, pixels) | _fringe(decks, zoom, -1, 0, -(-pixels // 2))


def _shade(canvas: Pixels, where: Bools, shade: float) -> None:
    canvas[where] = canvas[where] * shade
