"""Where on its tile each object stands, and so which one is drawn at a point."""

from collections.abc import Container, Sequence

import numpy as np

from procgen.arcade.scenery.object_art import ObjectArt, is_file
from procgen.arcade.scenery.object_cache import ObjectCache, Square, empty_square
from procgen.art.picking import HASH_KEY
from procgen.kernels.hashing import hash2
from procgen.terrain.area import WorldObject
from procgen.units import WORLD, Bools, Floats, Ints, Point, Rect, Tile

_SOLID_WANDER = 0.14  # tiles from the center, so that it is clear which tile is blocked
_LOOSE_WANDER = 0.24  # any more, and it could cross the shore where that cuts a corner
_SIZE_SPREAD = 0.12  # either way
_SEEN = 128  # the alpha from which a pixel counts as part of the thing
_GLOWING = 200  # the same for built-in art, whose glow does not count


def gather(squares: Sequence[Square], tiles: Rect) -> tuple[Ints, Ints, Ints, Bools]:
    """The `Square.columns` of the objects on a rectangle."""
    columns = (square.columns() for square in squares or [empty_square()])
    pictures, x, y, floored = (np.concatenate(column) for column in zip(*columns, strict=True))
    inside = np.flatnonzero(tiles.contains(x, y))
    return pictures[inside], x[inside], y[inside], floored[inside]


def looseness(art: ObjectArt, number: int) -> tuple[float, float]:
    """1 if the objects that have a picture vary in size and tint, and how far they may wander."""
    rule = art.rule(number)
    wild = float(art.art(number).wild and not art.on_grid and not rule.connects)
    return wild, wild * (_SOLID_WANDER if rule.solid else _LOOSE_WANDER)


def place(
    x: Ints, y: Ints, tiles: Rect, wild: Floats, wander: Floats, floored: Bools
) -> tuple[Floats, Floats, Floats]:
    """Each object's foot from the corner of ``tiles``, its scale, and two dice for its tint.

    One on a floor keeps to the middle, or it could hang over the side of a bridge.
    """
    # Five random numbers of five bits each, from 0 to 1: x, y, size, dimness and coolness.
    rolls = hash2(HASH_KEY, x, y)[:, None] >> np.arange(0, 25, 5, dtype=np.uint32) & 31
    random: Floats = np.divide(rolls, 31, dtype=np.float32)
    feet = np.stack([x - tiles.x, y - tiles.y], 1).astype(np.float32) + np.float32(0.5)
    feet += (2 * random[:, :2] - 1) * (wander * ~floored)[:, None]
    return feet, 1 + (2 * random[:, 2:3] - 1) * _SIZE_SPREAD * wild[:, None], random[:, 3:]


def object_under(
    cache: ObjectCache, point: Point, open_roofs: Container[Tile] = ()
) -> WorldObject | None:
    """The topmost object whose picture, at rest, covers a point that is given in tiles."""
    art = cache.art
    tiles = Rect.covering(*point, *point).grown(art.reach)
    if not tiles.overlap(WORLD):
        return None
    cache.require(tiles, new_too=True)
    pictures, x, y, floored = gather(cache.under(tiles), tiles)
    numbers = pictures.tolist()
    loose = {number: looseness(art, number) for number in set(numbers)}
    wild, wander = np.array([loose[number] for number in numbers], np.float32).reshape(-1, 2).T
    feet, scales, _ = place(x, y, tiles, wild, wander, floored)
    offsets = (np.array([point[0] - tiles.x, point[1] - tiles.y]) - feet) / scales
    hits = []
    for index, (number, (east, north)) in enumerate(zip(numbers, offsets.tolist(), strict=True)):
        if art.raised(number) or (art.is_roof(number) and (x[index], y[index]) in open_roofs):
            continue
        picture = art.art(number)
        column = picture.foot[0] + east * picture.pixels_per_tile
        row = picture.foot[1] - north * picture.pixels_per_tile
        if 0 <= column < picture.image.width and 0 <= row < picture.image.height:
            _, _, _, alpha = picture.image.getpixel((int(column), int(row)))  # type: ignore[misc]
            if alpha >= (_SEEN if is_file(art.rule(number)) else _GLOWING):
                hits.append((not picture.flat, -feet[index, 1] - np.float32(picture.depth), index))
    if not hits:
        return None
    *_, top = max(hits)
    return WorldObject(art.rule(numbers[top]).name, int(x[top]), int(y[top]))
