"""Draws the ground and the water.

Whatever stands still is worked out once, so that a pixel of land costs one texture fetch a frame::

    world ── sheets ──> tile data ── baker ──> pages in an atlas ── painter ──> screen
    water ── ripples ──> slopes ────────────────────────────────────────┘

`grid` says which pages a view needs, `pages` keeps them, and `streaming` makes them in good time.
"""

from procgen.arcade.ground.ground import Ground
from procgen.arcade.ground.painter import Quality

__all__ = ["Ground", "Quality"]
