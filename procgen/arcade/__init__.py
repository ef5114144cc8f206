"""A world in an arcade game. This package counts in pixels; start with `WorldLayer`."""

from procgen.arcade.layer import WorldLayer
from procgen.arcade.physics import PymunkWalls, Walls
from procgen.arcade.scenery import art_texture
from procgen.arcade.sprites import Throw

__all__ = ["PymunkWalls", "Throw", "Walls", "WorldLayer", "art_texture"]
