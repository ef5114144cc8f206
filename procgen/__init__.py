"""Endless, seeded 2-D worlds with rippling water, made from one YAML file."""

from procgen.config import Config, load_config
from procgen.config.biomes import Biome
from procgen.config.copies import copy_config
from procgen.config.presets import preset_names
from procgen.display import open_window
from procgen.errors import ConfigError, ProcgenError, SaveError
from procgen.export.image import map_image
from procgen.noise import ClassicNoise, Noise
from procgen.terrain import Area, RiverSegment, WorldObject
from procgen.water import RippleBuffer, Water
from procgen.world import World

__all__ = [
    "Area",
    "Biome",
    "ClassicNoise",
    "Config",
    "ConfigError",
    "Noise",
    "ProcgenError",
    "RippleBuffer",
    "RiverSegment",
    "SaveError",
    "Water",
    "World",
    "WorldObject",
    "copy_config",
    "load_config",
    "map_image",
    "open_window",
    "preset_names",
]
