"""Tells which chunks have come near a camera, and which have been left behind."""

from collections.abc import Iterator, Sequence

from procgen.arcade.events import Event
from procgen.arcade.view import View
from procgen.units import WORLD, Rect, Tile

_LOAD_MARGIN = 4  # tiles around a view, so that what a game adds is there before it is seen
_KEEP_MARGIN = 24  # tiles; wider, so that pacing over a border does not load and unload
_MAX_REACH = 128  # tiles from a view's middle; a map of a continent loads only its center


class ChunkTracker:
    """Keeps the set of loaded chunks. Drawing and collisions do not depend on it."""

    def __init__(self, chunk_size: int) -> None:
        self.loaded: set[Tile] = set()
        self._size = chunk_size
        self._seen: list[Rect] | None = []

    def update(self, views: Sequence[View]) -> Iterator[Event]:
        """Follow the views. A chunk counts as loaded, or not, from when its event is taken."""
        if self._seen == (seen := [view.tiles for view in views]):
            return
        self._seen = None  # a handler may raise, or close the layer, before all are taken
        for key in sorted(self.loaded - self._near(views, _KEEP_MARGIN)):
            self.loaded.remove(key)
            yield "on_chunk_unload", *key
        for key in sorted(self._near(views, _LOAD_MARGIN) - self.loaded):
            self.loaded.add(key)
            yield "on_chunk_load", *key
        self._seen = seen

    def _near(self, views: Sequence[View], margin: int) -> set[Tile]:
        chunks: set[Tile] = set()
        for view in views:
            seen = view.tiles.overlap(Rect.around(*view.anchor, _MAX_REACH))
            if near := seen and seen.grown(margin).overlap(WORLD):
                chunks.update(near.in_units_of(self._size).points())
        return chunks
