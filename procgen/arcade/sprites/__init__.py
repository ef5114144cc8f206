"""The game's own sprites in the world: wading, afloat or thrown."""

from procgen.arcade.sprites.actors import Throw
from procgen.arcade.sprites.cast import Cast, check_sprite

__all__ = ["Cast", "Throw", "check_sprite"]
