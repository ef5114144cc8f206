"""The parts of a Tiled map, as its JSON form has them."""

import base64
import itertools
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from procgen.units import Rect

PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}

Json = dict[str, Any]


class Layers:
    """A map's layers, numbered as they are added.

    Attributes:
        rect: The world's tiles that it shows.
        side: A tile's, in pixels.
        inset: How far north and east of its cell each of the world's tiles lies, in pixels.
    """

    def __init__(self, rect: Rect, side: int, shifted: bool) -> None:
        self.rect, self.side, self.shifted, self.inset = rect, side, shifted, side // 2 * shifted
        self.layers: list[Json] = []
        self.object_ids = itertools.count(1)

    def add_grid(self, name: str, gids: NDArray[Any]) -> None:
        """A layer of tiles, indexed as an `Area` is."""
        rows = gids[::-1].astype("<u4")  # Tiled's row 0 is the top
        self.layers.append({
            **layer(len(self.layers) + 1, name, "tilelayer"), "encoding": "base64",
            "width": self.rect.width, "height": self.rect.height, "compression": "zlib",
            "data": base64.b64encode(zlib.compress(rows.tobytes())).decode(),
        })  # fmt: skip

    def add_objects(self, name: str, order: str, objects: Sequence[Json]) -> None:
        """A layer of objects."""
        numbered = [tiled_object(next(self.object_ids), **one) for one in objects]
        group = layer(len(self.layers) + 1, name, "objectgroup")
        self.layers.append({**group, "draworder": order, "objects": numbered})

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the world is, from the map's top left."""
        rect, side = self.rect, self.side
        return (x - rect.x) * side + self.inset, (rect.top - y) * side - self.inset


def layer(number: int, name: str, kind: str) -> Json:
    """What every kind of layer has."""
    return {"id": number, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": True}


def tiled_object(number: int, **keys: Any) -> Json:
    """An object, with what Tiled expects of any."""
    return {"id": number, "name": "", "type": "", "rotation": 0, "visible": True, **keys}


def properties(values: Mapping[str, Any]) -> list[Json]:
    """Tiled has no lists, mappings or 64-bit integers: these go as JSON text, and as floats."""
    found = []
    for name, value in values.items():
        if type(value) is int and abs(value) >= 2**31:
            value = float(value) if abs(value) <= 2**53 else str(value)
        elif type(value) not in PROPERTY_TYPES:
            value = json.dumps(value, default=dict, ensure_ascii=False)
        found.append({"name": name, "type": PROPERTY_TYPES[type(value)], "value": value})
    return found
