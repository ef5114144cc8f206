"""Night and darkness, and the lights in them.

All light is summed in a small light map, which then multiplies the finished frame::

    world ──> surroundings: lights, walls, water ──> shadow map ──> light map ──> × frame
    sprites' lights ──────────────────────────────────┘

Two things are finer than that map, and are drawn into the frame before it: reflections, beneath
the bridges, and lit windows, among the objects. By day none of this runs, or is even made.
"""

from procgen.arcade.light.renderer import LightRenderer, LitView
from procgen.arcade.light.settings import LayerLight, LightSettings

__all__ = ["LayerLight", "LightRenderer", "LightSettings", "LitView"]
