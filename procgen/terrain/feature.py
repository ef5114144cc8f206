"""What a stage plans: a river, a ruin, or a thing of the game's own.

>>> well = Feature("well", "village_well", 3, 4, rect=(2, 3, 3, 3), data={"depth": 9})
>>> well.touches(Rect(4, 5, 10, 10)), well.touches(Rect(5, 5, 10, 10)), well.data
(True, False, {'depth': 9})
"""

import json
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from procgen.checks import json_text, shown, whole
from procgen.locks import cached_property
from procgen.units import Ints, Rect, Tile, rectangle

KINDS = (
    "river", "lake", "waterfall", "ramp", "patch", "structure", "marker", "village", "road",
    "bridge", "entrance", "tunnel", "dungeon",
)  # fmt: skip
_POINT_BYTES = 140  # a pair of Python numbers, and its row of an array


class _Json:
    """An attribute that is kept as JSON text, so that no reader can change it for the others."""

    def __repr__(self) -> str:
        return "None"  # the default, as signatures show it

    def __set__(self, feature: "Feature", value: Any) -> None:
        try:
            vars(feature)["_json"] = json_text(None if value is self else value)
        except (TypeError, ValueError) as error:
            raise TypeError(f"a feature's data must be JSON values: {error}") from None

    def __get__(self, feature: "Feature | None", _: object = None) -> Any:
        return None if feature is None else json.loads(vars(feature)["_json"])


@dataclass(frozen=True)
class Feature:
    """A river, village or other planned thing. It covers its anchor, its ``rect`` and its ``path``.

    Attributes:
        kind: "river", "lake", "waterfall", "ramp", "patch", "structure", "marker", "village",
            "road", "bridge", "entrance", "tunnel", "dungeon", or any text from a game's own stage.
        name: The name of its rule. A river has its biome's.
        x: The column of its anchor. If the feature can be walked on, the anchor is a walkable tile.
        y: The row of its anchor.
        rect: The tiles that it covers, as (x, y, width, height), or None.
        path: Tiles, each next to the last. A river has the points of its course instead.
        title: Its proper name, such as "Stonedale", or None.
        data: JSON values, or None. Each read gives a new copy.
    """

    kind: str
    name: str
    x: int
    y: int
    _: KW_ONLY
    rect: tuple[int, int, int, int] | None = None
    path: Sequence[tuple[Any, Any]] = field(default=(), repr=False, hash=False)
    title: str | None = None
    data: Any = field(default=_Json(), hash=False)

    def __post_init__(self) -> None:
        for word in self.kind, self.name, "" if self.title is None else self.title:
            if not isinstance(word, str):
                raise TypeError(f"a feature's kind, name and title are text, got {shown(word)}")
        if self.rect is not None and len(self.rect) != 4:
            raise TypeError(f"rect must be (x, y, width, height), got {shown(self.rect)}")
        rect = None if self.rect is None else rectangle(*self.rect)
        vars(self).update(x=whole("x", self.x), y=whole("y", self.y), rect=rect, path=self._path())

    @property
    def tile(self) -> Tile:
        """Its anchor, as (x, y)."""
        return self.x, self.y

    @cached_property
    def bounds(self) -> Rect:
        """The smallest rectangle around all of it."""
        parts = [Rect(*self.rect)] if self.rect else []
        if self.path:
            parts.append(Rect.covering(*self._tiles.min(axis=0), *self._tiles.max(axis=0)))
        return Rect(self.x, self.y, 1, 1).union(*parts)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        return _POINT_BYTES * (len(self.path) + 5) + len(vars(self)["_json"])

    def touches(self, rect: Rect) -> bool:
        """Whether it lies on any tile of a rectangle."""
        if rect.contains(self.x, self.y) or (self.rect and rect.overlap(Rect(*self.rect))):
            return True
        return bool(self.path and rect.contains(*self._tiles.T).any())

    def as_json(self) -> dict[str, Any]:
        """Its attributes as JSON values."""
        names = "kind", "name", "x", "y", "rect", "path", "title", "data"
        return {name: getattr(self, name) for name in names}

    @cached_property
    def _tiles(self) -> Ints:
        return np.floor(self.path).astype(np.int64)

    def _path(self) -> tuple[tuple[Any, ...], ...]:
        points = np.asarray(self.path if isinstance(self.path, np.ndarray) else list(self.path))
        is_sound = points.dtype.kind in "iuf" and np.isfinite(points).all()
        if points.size and not (is_sound and points.shape[1:] == (2,)):
            raise TypeError(f"path must be a list of (x, y) tiles, got {shown(self.path)}")
        return tuple(map(tuple, points.tolist()))
