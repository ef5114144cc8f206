"""Everything that stands on the ground: the world's objects, and the game's sprites among them."""

from procgen.arcade.scenery.figures import Figure
from procgen.arcade.scenery.scenery import Scenery
from procgen.arcade.scenery.textures import art_texture

__all__ = ["Figure", "Scenery", "art_texture"]
