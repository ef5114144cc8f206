"""What is worth drawing at each zoom. Zooms and sizes are in pixels of the screen."""

import math

from procgen.arcade.view import View

FARTHEST_ZOOM = 2.5  # pixels a tile; beyond it there are no objects, and no chunks are asked for
FULL_ZOOM = 24.0  # from here in, every object is drawn
_ALL_OBJECTS = (FARTHEST_ZOOM, 3.5)  # the zooms between which they fade in
_ONE_OBJECT = (4.5, 7.0)  # the sizes between which one fades in
_SHADOWS = (6.0, 12.0)  # zooms
_MANY_TILES = 200_000  # in one view; past this a very large screen counts as zoomed farther out
_TOO_MANY_TILES = 500_000  # in one view; here the objects are gone, whatever the zoom


def zoom_of(view: View) -> float:
    """The zoom that decides what is drawn: the view's own, unless it covers too many tiles."""
    zoom = view.pixels_per_tile
    if (tiles := view.tiles.width * view.tiles.height) > _MANY_TILES:
        zoom = min(zoom, FARTHEST_ZOOM * math.sqrt(_TOO_MANY_TILES / tiles))
    return round(zoom, 3)  # or a turning camera's rounding errors would look like zooming


def object_opacity(size: float, zoom: float) -> float:
    """The opacity of an object that is ``size`` tiles across. Small ones fade first."""
    size = max(size, _ONE_OBJECT[1] / FULL_ZOOM)
    return _ramp(size * zoom, *_ONE_OBJECT) * _ramp(zoom, *_ALL_OBJECTS)


def shadow_opacity(zoom: float) -> float:
    """The opacity of the objects' shadows."""
    return _ramp(zoom, *_SHADOWS)


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)
