"""The events that a `WorldLayer` sends, and which chunks they are due for."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from weakref import ref

import arcade
from arcade.camera import Projector
from pyglet.event import EventDispatcher

from procgen.arcade.view import View
from procgen.errors import ConfigError
from procgen.units import WORLD, Point, Rect, Tile

Event = tuple[str, *tuple[object, ...]]
"""An event's name, and then its arguments."""

_LOAD_MARGIN = 4  # tiles around a view, so that what a game adds is there before it is seen
_KEEP_MARGIN = 24  # tiles; wider, so that pacing over a border does not load and unload
_MAX_REACH = 128  # tiles from a view's middle; a map of a continent loads only its center
_KEEP_SECONDS = 10.0  # for which a view that is no longer drawn keeps its chunks
_MAX_VIEWS = 16


class LayerEvents(EventDispatcher):
    """Set handlers with ``push_handlers`` or ``@layer.event``, or override these in a subclass.

    As in pyglet, each method here documents one event.
    """

    def on_chunk_load(self, cx: int, cy: int) -> None:
        """A chunk has come near a camera. Spawn the game's own things in it now."""

    def on_chunk_unload(self, cx: int, cy: int) -> None:
        """A chunk that was loaded is far from every camera, or its level or layer is being left."""

    def on_splash(
        self, position: Point, strength: float, sprite: arcade.BasicSprite | None, wet: bool
    ) -> None:
        """A thrown sprite has come down, a wader has taken a step, or `splash` has hit water.

        Args:
            position: Where.
            strength: About 1 for a stone.
            sprite: The thrown or wading sprite; None for `splash`.
            wet: False for a thud on land, or on a floor.
        """

    def on_reload(self) -> None:
        """The world has new rules, from live reload or from `World.reload`."""

    def on_config_error(self, error: ConfigError) -> None:
        """A watched file was saved with a mistake. The world keeps its old config."""

    def on_origin_shift(self, dx: float, dy: float) -> None:
        """Cameras and added sprites have moved by (dx, dy). Add that to every other position."""


for _name in list(vars(LayerEvents)):
    if _name.startswith("on_"):
        LayerEvents.register_event_type(_name)


@dataclass
class _RecentView:
    """The last that one camera saw through one viewport."""

    camera: Callable[[], Projector | None]  # a weak reference
    viewport: Hashable
    tiles: Rect | None
    age: float | None = None  # seconds; None until the first update


class ChunkTracker:
    """Keeps the set of loaded chunks. Drawing and collisions do not depend on it.

    A view keeps its chunks for a while after it was last drawn, or else a minimap that is drawn now
    and then would load and unload them each time.
    """

    def __init__(self, chunk_size: int) -> None:
        self.loaded: set[Tile] = set()
        self._size = chunk_size
        self._views: list[_RecentView] = []
        self._planned_for: list[Rect | None] = []
        self._due: deque[Tile] = deque()  # to be unloaded if loaded, and else to be loaded

    def note(self, view: View, camera: Projector, viewport: Hashable) -> None:
        """Take note of a view that is being drawn."""

        def is_replaced(old: _RecentView) -> bool:
            is_orphan = old.camera() is None and old.age is not None  # a new camera for each frame
            return old.viewport == viewport and (old.camera() is camera or is_orphan)

        tiles = view.tiles.overlap(Rect.around(*view.anchor, _MAX_REACH))
        others = [old for old in self._views if not is_replaced(old)]
        self._views = [*others, _RecentView(ref(camera), viewport, tiles)][-_MAX_VIEWS:]

    def update(self, delta_time: float) -> None:
        """Work out the events that are due. Views grow older only while some view is drawn."""
        if any(view.age is None for view in self._views):
            for view in self._views:
                view.age = 0 if view.age is None else view.age + delta_time
            self._views = [view for view in self._views if (view.age or 0) <= _KEEP_SECONDS]
            self._plan()

    def unload_all(self) -> None:
        """Forget the views, so that every loaded chunk is due to be unloaded."""
        self._views = []
        self._plan()

    def next_event(self) -> Event | None:
        """A chunk counts as loaded, or not, from when its event is taken."""
        if not self._due:
            return None
        self.loaded ^= {chunk := self._due.popleft()}
        return "on_chunk_load" if chunk in self.loaded else "on_chunk_unload", *chunk

    def _plan(self) -> None:
        if self._planned_for != (seen := [view.tiles for view in self._views]):
            self._planned_for = seen
            self._due = deque(sorted(self.loaded - self._near(_KEEP_MARGIN)))
            self._due += sorted(self._near(_LOAD_MARGIN) - self.loaded)

    def _near(self, margin: int) -> set[Tile]:
        chunks: set[Tile] = set()
        for view in self._views:
            if near := view.tiles and view.tiles.grown(margin).overlap(WORLD):
                chunks.update(near.in_units_of(self._size).points())
        return chunks
