"""The game's own sprites in the world: wading, afloat or thrown."""

from procgen.arcade.sprites.cast import Cast, check_sprite
from procgen.arcade.sprites.throw import Throw

__all__ = ["Cast", "Throw", "check_sprite"]
