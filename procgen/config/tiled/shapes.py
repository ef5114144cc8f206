"""The tiles that Tiled's shapes cover. A point is a complex number, in tiles, with y up."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import tiled_object

from procgen.config.tiled.contents import Placement
from procgen.tilesets import FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL
from procgen.units import Ints, Rect, Tile

Points = NDArray[np.complex128]

SQUARE: Points = np.array([-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j], np.complex128)
CIRCLE: Points = np.asarray(np.exp(2j * np.pi * np.arange(32) / 32).round(9) / 2, np.complex128)
_HAIR = 1e-6  # tiles; what lies on a line of the grid belongs to the tile southeast of it


def stretched(points: Points, width: float, height: float) -> Points:
    """Scaled along each axis."""
    return np.asarray(points.real * width + 1j * points.imag * height)


def clockwise(angle: float) -> complex:
    """The factor that turns a point by some degrees."""
    return complex(np.exp(-1j * np.radians(angle)).round(9))


def shape_of(one: Any) -> tuple[str, Points]:
    """An object's kind of shape, and its points in pixels."""
    shape = type(one).__name__.lower()
    if isinstance(one, tiled_object.Polygon | tiled_object.Polyline):
        points = np.array([complex(x, -y) for x, y in one.points])
    elif not any(one.size):  # as older maps write a point
        shape, points = "text" if shape == "text" else "point", np.zeros(1, complex)
    else:
        points = stretched((CIRCLE if shape == "ellipse" else SQUARE) + 0.5 - 0.5j, *one.size)
    points = points * clockwise(one.rotation) + complex(*one.coordinates).conjugate()
    if not np.isfinite(points).all():
        raise ValueError(f"the object {one.id} is at no place")
    return shape, points


def middle(points: Points) -> complex:
    """The center of the box around some points."""
    x, y = points.real, points.imag
    return complex(x.min() + x.max(), y.min() + y.max()) / 2


def outline_of(placement: Placement, points: Points = SQUARE) -> Points:
    """Where some points of a picture go. They are given within `SQUARE`."""
    flips, x, y = placement.flips, points.real, points.imag
    x, y = (-y, -x) if flips & FLIP_DIAGONAL else (x, y)
    points = (-x if flips & FLIP_HORIZONTAL else x) + 1j * (-y if flips & FLIP_VERTICAL else y)
    turned = stretched(points, placement.width, placement.height) * clockwise(placement.angle)
    return np.asarray(turned + complex(placement.x, placement.y))


def tile_of(point: complex, within: Rect) -> Tile:
    """The tile of a rectangle that is nearest to a point."""
    x = np.clip(np.floor(point.real + _HAIR), within.x, within.right - 1)
    return int(x), int(np.clip(np.floor(point.imag - _HAIR), within.y, within.top - 1))


def touched(points: Points, within: Rect) -> Rect:
    """The part of a rectangle that the box around some points lies on."""
    left, top = tile_of(complex(points.real.min(), points.imag.max()), within)
    right, bottom = tile_of(
        complex(points.real.max() - 2 * _HAIR, points.imag.min() + 2 * _HAIR), within
    )
    return Rect(left, min(bottom, top), max(right - left, 0) + 1, max(top - bottom, 0) + 1)


def along(points: Points, within: Rect) -> tuple[Tile, ...]:
    """The tiles of a line through some points, each beside the last.

    >>> along(np.array([0.5 + 0.5j, 2.5 + 1.5j]), Rect(0, 0, 9, 9))
    ((0, 0), (1, 0), (1, 1), (2, 1))
    """
    corners = [tile_of(point, within) for point in points]
    path = corners[:1]
    for (x, y), (end_x, end_y) in pairwise(corners):
        across, up, east, north = abs(end_x - x), abs(end_y - y), 0, 0
        for _ in range(across + up):
            if (2 * east + 1) * up <= (2 * north + 1) * across and east < across:
                east += 1
            else:
                north += 1
            path.append((x + east * (1 if end_x > x else -1), y + north * (1 if end_y > y else -1)))
    return tuple(path)


def filled(outline: Points, within: Rect) -> Ints:
    """The x and the y of the tiles whose centers are in a polygon.

    One that is too thin or small to hold any, as a fence's may be, has those along its middle.

    >>> filled(stretched(SQUARE, 2, 0.1) + (1 + 0.9j), Rect(0, 0, 9, 9)).tolist()
    [[0, 1], [0, 0]]
    """
    low = complex(outline.real.min(), outline.imag.min())
    high = complex(outline.real.max(), outline.imag.max())
    left, right = _span(low.real, high.real, within.x, within.right)
    bottom, top = _span(low.imag, high.imag, within.y, within.top)
    y, x = np.mgrid[bottom:top, left:right].reshape(2, -1)
    if min((high - low).real, (high - low).imag) <= 1 or not len(x):
        return np.stack([x, y])
    inside, across, up = np.zeros(len(x), np.bool_), x + 0.5 + _HAIR, y + 0.5 + _HAIR
    for start, end in pairwise([*outline, outline[0]]):
        if start.imag != end.imag:
            crossing = start.real + (up - start.imag) * (end - start).real / (end - start).imag
            inside ^= ((start.imag > up) != (end.imag > up)) & (across < crossing)
    area = abs((outline.conj() * np.roll(outline, -1)).imag.sum()) / 2
    if area < abs(high - low) / 2:  # a slanting wall, through whose gaps a walker would slip
        return np.array(along(np.append(outline, outline[0]), within)).T
    return np.stack([x[inside], y[inside]])


def _span(low: float, high: float, first: int, end: int) -> tuple[int, int]:
    start, stop = np.ceil(low - 0.5 - _HAIR), np.ceil(high - 0.5 - _HAIR)
    if start == stop:
        start = np.floor((low + high) / 2)
        stop = start + 1
    return int(np.clip(start, first, end)), int(np.clip(stop, first, end))
