"""The world: generated tiles, cached, with the player's edits on top; searches; saves."""

from procgen.world.world import World

__all__ = ["World"]
