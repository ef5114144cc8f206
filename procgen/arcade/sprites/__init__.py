"""The game's own sprites in the world: wading, afloat or thrown."""

from procgen.arcade.sprites.registry import SpriteRegistry, check_sprite
from procgen.arcade.sprites.roles import Throw

__all__ = ["SpriteRegistry", "Throw", "check_sprite"]
