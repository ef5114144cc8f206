"""The world's solid tiles, offered to arcade's physics engines and to pymunk."""

from procgen.arcade.physics.pymunk_walls import PymunkWalls
from procgen.arcade.physics.walls import Walls, WallSets

__all__ = ["PymunkWalls", "WallSets", "Walls"]
