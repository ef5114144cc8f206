"""The game's own sprites in the world: wading, afloat or thrown."""

from procgen.arcade.sprites.registry import SpriteRegistry, check_sprite
from procgen.arcade.sprites.roles import Settings, Throw

__all__ = ["Settings", "SpriteRegistry", "Throw", "check_sprite"]
