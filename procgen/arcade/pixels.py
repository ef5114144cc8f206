"""Between the game's pixels and the world's tiles, and the floating origin that shifts them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakSet, ref

from arcade import BasicSprite
from arcade.camera import CameraData, Projector

from procgen.checks import finite
from procgen.units import Point, Rect, Tile

Position = Sequence[float]
"""Any pair, or the ``Vec3`` that ``unproject`` returns."""

_MAX_DRIFT = 2**15  # pixels; this far out, float32 still tells 1/256 of one


class Box(NamedTuple):
    """An upright rectangle, in pixels."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def of(cls, sprite: BasicSprite) -> Box:
        """The bounds of a sprite's hit box, or just its center if it has none."""
        xs, ys = zip(*(sprite.hit_box.get_adjusted_points() or [sprite.position]), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def center(self) -> Point:
        """The middle."""
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def is_finite(self) -> bool:
        """Whether no side is infinite or NaN."""
        return math.isfinite(sum(self))

    def moved(self, dx: float, dy: float) -> Box:
        """The same box somewhere else."""
        return Box(self.left + dx, self.bottom + dy, self.right + dx, self.top + dy)

    def grown(self, margin: float) -> Box:
        """This box with ``margin`` more on every side."""
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)


@dataclass
class PixelGrid:
    """How tiles lie on the game's pixels. One is shared by all the parts of a layer.

    >>> grid = PixelGrid(tile_size=32, origin=(1000, 0))
    >>> grid.tile_at((-1, 40)), grid.center_of((999, 1))
    ((999, 1), (-16.0, 48.0))

    Attributes:
        tile_size: Pixels to a tile's side.
        origin: The tile whose lower-left corner is at pixel (0, 0).
    """

    tile_size: float
    origin: Tile = (0, 0)

    def to_tiles(self, position: Position) -> Point:
        """A position in pixels as one in tiles."""
        x, y = position[0] / self.tile_size, position[1] / self.tile_size
        return x + self.origin[0], y + self.origin[1]

    def to_pixels(self, point: Position) -> Point:
        """A position in tiles as one in pixels."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        return x * self.tile_size, y * self.tile_size

    def tile_at(self, position: Position) -> Tile:
        """The tile under a position in pixels."""
        x, y = position[0] // self.tile_size, position[1] // self.tile_size
        return int(x) + self.origin[0], int(y) + self.origin[1]

    def center_of(self, tile: Tile) -> Point:
        """The middle of a tile, in pixels."""
        return self.to_pixels((tile[0] + 0.5, tile[1] + 0.5))

    def tiles_under(self, box: Box) -> Rect:
        """The tiles that a box overlaps. Only touching one does not count."""
        size = self.tile_size
        x, y = int(box.left // size), int(box.bottom // size)
        width, height = -int(-box.right // size) - x, -int(-box.top // size) - y
        return Rect(x + self.origin[0], y + self.origin[1], max(width, 1), max(height, 1))


def checked(name: str, position: Position) -> Point:
    """Check that the argument called ``name`` is a position, and return its x and y."""
    try:
        x, y = position[0], position[1]
    except (TypeError, IndexError, KeyError):
        raise TypeError(f"{name} must be a pair (x, y), got {position!r}") from None
    if type(x) is type(y) is float and math.isfinite(x + y):  # the quick, usual case
        return x, y
    return finite(f"{name}'s x", x), finite(f"{name}'s y", y)


def place(sprite: BasicSprite, position: Point) -> None:
    """Move a sprite, and its body if a pymunk engine has it, which would only put it back."""
    sprite.position = position
    for engine in getattr(sprite, "physics_engines", ()):
        engine.set_position(sprite, position)


class FloatingOrigin:
    """Shifts the grid, and every camera that has drawn the layer, by whole chunks.

    This keeps the cameras near pixel (0, 0), where float32 is still exact.
    """

    def __init__(self, grid: PixelGrid, chunk_size: int) -> None:
        self._grid = grid
        self._chunk_size = chunk_size
        self._cameras: WeakSet[Projector] = WeakSet()
        self._leader: ref[Projector] | None = None
        self._last_first: ref[Projector] | None = None

    def note_camera(self, camera: Projector, *, leads: bool) -> None:
        """Remember a camera that draws the layer.

        The origin follows each frame's first, once it has been first twice running: a map that is
        drawn now and then must not pull the origin to and fro.
        """
        if _placement(camera):
            self._cameras.add(camera)
            leads_again = leads and self._last_first == ref(camera)
            if leads_again or self._leader is None or self._leader() is None:
                self._leader = ref(camera)
            if leads:
                self._last_first = ref(camera)

    def update(self) -> Point | None:
        """Shift if the leading camera has gone far, and return what was added to positions."""
        leader = _placement(self._leader() if self._leader else None)
        if leader is None or max(map(abs, leader.position[:2])) < _MAX_DRIFT:
            return None
        grid, size = self._grid, self._chunk_size
        tiles_x, tiles_y = (round(v / grid.tile_size / size) * size for v in leader.position[:2])
        if not (tiles_x or tiles_y):
            return None
        grid.origin = grid.origin[0] + tiles_x, grid.origin[1] + tiles_y
        dx, dy = -tiles_x * grid.tile_size, -tiles_y * grid.tile_size
        shared = {id(data): data for data in map(_placement, self._cameras) if data}
        for data in shared.values():
            x, y, z = data.position
            data.position = x + dx, y + dy, z
        return dx, dy


def _placement(camera: Projector | None) -> CameraData | None:
    """Where a camera is kept. The default camera has no such thing: it cannot move."""
    data = getattr(camera, "view_data", None) or getattr(camera, "view", None)
    return data if isinstance(data, CameraData) else None
