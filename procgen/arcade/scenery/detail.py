"""What is worth drawing at each zoom. Zooms and sizes are in pixels of the screen."""

from __future__ import annotations

from typing import NamedTuple

from procgen.arcade.view import View

# Each pair is the range over which something fades in.
_ALL_OBJECTS = (2.5, 3.5)  # pixels a tile
_SHADOWS = (6.0, 12.0)  # pixels a tile
_ONE_OBJECT = (4.5, 7.0)  # pixels across
_TILES_IN_VIEW = (500_000, 250_000)  # so that not even a huge screen asks for very many chunks
_FULL_ZOOM = 24.0  # pixels a tile; from here in, even the smallest object is drawn


class Detail(NamedTuple):
    """How much of the objects a view shows.

    Attributes:
        zoom: Pixels a tile.
        opacity: That of the largest objects. At 0 there is no need to know where any are.
        shadows: Whether they cast any.
    """

    zoom: float
    opacity: float
    shadows: bool

    @classmethod
    def of(cls, view: View, shadows: bool = True) -> Detail:
        """Rounded, so that a camera that only moves or turns keeps the same detail."""
        zoom, tiles = view.pixels_per_tile, view.tiles.width * view.tiles.height
        opacity = _ramp(zoom, *_ALL_OBJECTS) * _ramp(tiles, *_TILES_IN_VIEW)
        return cls(round(zoom, 3), round(opacity, 2), shadows)

    @property
    def is_full(self) -> bool:
        """Whether objects of every size are shown alike."""
        return self.zoom >= _FULL_ZOOM

    @property
    def shadow_opacity(self) -> float:
        """Multiplies an object's opacity to give its shadow's."""
        return _ramp(self.zoom, *_SHADOWS) * self.shadows

    def opacity_of(self, size: float) -> float:
        """The opacity of an object that is ``size`` tiles across. Small ones fade first."""
        size = max(size, _ONE_OBJECT[1] / _FULL_ZOOM)
        return self.opacity * _ramp(size * self.zoom, *_ONE_OBJECT)


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)
