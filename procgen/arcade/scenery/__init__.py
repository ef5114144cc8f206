"""Everything that stands on the ground: the world's objects, and the game's sprites among them."""

from procgen.arcade.scenery.object_art import art_texture
from procgen.arcade.scenery.scenery import Scenery
from procgen.arcade.scenery.sprite_quads import SpritePose

__all__ = ["Scenery", "SpritePose", "art_texture"]
