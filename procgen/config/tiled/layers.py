"""A map's layers in a flat list, each with what its groups pass down, and its bounds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytiled_parser as tiled

from procgen.config.tiled.contents import MAX_SIDE
from procgen.config.tiled.conventions import Traits
from procgen.units import Ints, Rect


class Layer(NamedTuple):
    """A layer that is not a group.

    Attributes:
        offset: In pixels, as a complex number with y up.
        tint: Multiplies red, green, blue and alpha; each 0..1.
    """

    own: Any
    traits: Traits = Traits()
    is_visible: bool = True
    offset: complex = 0
    tint: tuple[float, ...] = (1, 1, 1, 1)

    def tiles(self) -> Ints:
        """The x, the y and the gid of each of its tiles. The map's top row has a y of -1."""
        parts = [np.zeros((3, 0), np.int64)]
        if isinstance(self.own, tiled.TileLayer):
            chunks = [(*chunk.coordinates, chunk.data) for chunk in self.own.chunks or ()]
            for left, top, data in chunks or [(0, 0, self.own.data or [[]])]:
                rows, columns = np.nonzero(gids := np.array(data, np.int64))
                parts.append(np.stack([left + columns, -1 - top - rows, gids[rows, columns]]))
        return np.concatenate(parts, axis=1).astype(np.int64)


def flattened(layers: Iterable[Any], parent: Layer = Layer(None)) -> Iterator[Layer]:  # noqa: B008
    """From the bottom up."""
    for own in layers:
        red, green, blue, alpha = np.divide(own.tint_color or (255,) * 4, 255)
        layer = Layer(
            own,
            Traits.of(own.name, own.class_, own.properties).over(parent.traits),
            parent.is_visible and own.visible,
            parent.offset + complex(own.offset.x, -own.offset.y),
            tuple(np.multiply(parent.tint, (red, green, blue, alpha * own.opacity)).clip(0, 1)),
        )
        is_group = isinstance(own, tiled.LayerGroup)
        yield from flattened(own.layers or (), layer) if is_group else [layer]


def bounds(tiled_map: tiled.TiledMap, layers: Iterable[Layer]) -> Rect:
    """The map's tiles; for an infinite map, the least that hold its tiles and its objects.

    Raises:
        ValueError: There are too many.
    """
    (width, height), (across, down) = map(int, tiled_map.map_size), tiled_map.tile_size
    rect, spots = Rect(0, -height, width, height), list[Rect]()
    for layer in layers if tiled_map.infinite else ():
        x, y, _ = layer.tiles()
        spots += [Rect.covering(x.min(), y.min(), x.max(), y.max())] if len(x) else []
        for one in getattr(layer.own, "tiled_objects", ()):
            at = complex(one.coordinates.x, -one.coordinates.y) + layer.offset
            row = at.imag / down if hasattr(one, "gid") else math.ceil(at.imag / down) - 1
            spots.append(Rect.covering(at.real / across, row, at.real / across, row))
    rect = spots[0].union(*spots) if spots else rect
    if not 1 <= min(rect[2:]) <= max(rect[2:]) <= MAX_SIDE:
        raise ValueError(
            f"it is {rect.width}×{rect.height} tiles, and a side may be 1 to {MAX_SIDE}"
        )
    return rect


def plain(properties: Mapping[str, Any] | None) -> dict[str, Any]:
    """Custom properties as JSON values. A color is a list of red, green, blue and alpha."""

    def value_of(value: Any) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        return value.as_posix() if isinstance(value, Path) else value

    return {name: value_of(value) for name, value in (properties or {}).items()}
