"""The floating origin: keeps the cameras near pixel (0, 0), where float32 is still exact."""

from __future__ import annotations

from weakref import WeakSet, ref

from arcade.camera import CameraData, Projector

from procgen.arcade.pixels import PixelGrid
from procgen.units import Point

_MAX_DRIFT = 2**15  # pixels; this far out, float32 still tells 1/256 of one


class FloatingOrigin:
    """Shifts the grid, and every camera that has drawn the layer, by whole chunks."""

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
