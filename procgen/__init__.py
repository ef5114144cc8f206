"""Endless, seeded 2-D worlds with rippling water, made from one YAML file."""

from procgen.display import open_window
from procgen.errors import ConfigError, ProcgenError, SaveError
from procgen.noise import ClassicNoise, Noise

__all__ = [
    "ClassicNoise",
    "ConfigError",
    "Noise",
    "ProcgenError",
    "SaveError",
    "open_window",
]
