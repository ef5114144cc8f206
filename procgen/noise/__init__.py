"""Seeded noise: random fields that have the same value wherever and however they are read."""

from procgen.noise.classic import ClassicNoise
from procgen.noise.noise import Noise

__all__ = ["ClassicNoise", "Noise"]
