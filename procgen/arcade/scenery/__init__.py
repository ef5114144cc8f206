"""Everything that stands on the ground: the world's objects, and the game's sprites among them."""

from procgen.arcade.scenery.figures import Figure
from procgen.arcade.scenery.pictures import art_texture
from procgen.arcade.scenery.scenery import Scenery

__all__ = ["Figure", "Scenery", "art_texture"]
