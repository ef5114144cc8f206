"""The events that a `WorldLayer` sends. As in pyglet, each method here documents one."""

import arcade
from pyglet.event import EventDispatcher

from procgen.errors import ConfigError
from procgen.units import Point

Event = tuple[str, *tuple[object, ...]]
"""An event's name, and then its arguments."""


class LayerEvents(EventDispatcher):
    """Set handlers with ``push_handlers`` or ``@layer.event``, or override these in a subclass."""

    def on_chunk_load(self, cx: int, cy: int) -> None:
        """A chunk has come near a camera: the time to put the game's own things in it."""

    def on_chunk_unload(self, cx: int, cy: int) -> None:
        """A chunk that was loaded is now far from every camera, or the layer is closing."""

    def on_splash(
        self, position: Point, strength: float, sprite: arcade.BasicSprite | None, wet: bool
    ) -> None:
        """A thrown sprite has come down, a wader has taken a step, or `splash` has hit water.

        Args:
            position: Where.
            strength: About 1 for a stone.
            sprite: The thrown or wading sprite; None for `splash`.
            wet: False for a thud on land.
        """

    def on_reload(self) -> None:
        """The world has new rules, from live reload or from `World.reload`."""

    def on_config_error(self, error: ConfigError) -> None:
        """A watched file was saved with a mistake. The old world goes on."""

    def on_origin_shift(self, dx: float, dy: float) -> None:
        """Cameras and added sprites have moved by (dx, dy). Add that to every other position."""


for _name in list(vars(LayerEvents)):
    if _name.startswith("on_"):
        LayerEvents.register_event_type(_name)
