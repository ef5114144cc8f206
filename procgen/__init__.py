"""Endless, seeded 2-D worlds with rippling water, made from one YAML file."""

TYPE_CHECKING = False  # as in typing, which is slow to import

if TYPE_CHECKING:  # PyInstaller follows these too
    from procgen.config import Config, load_config
    from procgen.config.dump import copy_config
    from procgen.config.model import Biome, Floor
    from procgen.config.presets import preset_names
    from procgen.display import open_window
    from procgen.errors import ConfigError, ProcgenError, SaveError
    from procgen.export.image import export_tiled, map_image
    from procgen.noise import ClassicNoise, Noise
    from procgen.terrain import Area, Feature, RiverSegment, Stage, WorldObject
    from procgen.terrain.paths import cheapest_path
    from procgen.water import RippleBuffer, Water
    from procgen.world import World
else:
    # Each name is imported at its first use, so that the command is running before NumPy loads.
    _HOMES = {
        "config": ("Config", "load_config"),
        "config.model": ("Biome", "Floor"),
        "config.dump": ("copy_config",),
        "config.presets": ("preset_names",),
        "display": ("open_window",),
        "errors": ("ConfigError", "ProcgenError", "SaveError"),
        "export.image": ("export_tiled", "map_image"),
        "noise": ("ClassicNoise", "Noise"),
        "terrain": ("Area", "Feature", "RiverSegment", "Stage", "WorldObject"),
        "terrain.paths": ("cheapest_path",),
        "water": ("RippleBuffer", "Water"),
        "world": ("World",),
    }

    def __getattr__(name):
        from importlib import import_module

        if name in (*_HOMES, "export", "kernels", "units"):
            return import_module(f"procgen.{name}")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"procgen.{home}"), name))
        raise AttributeError(f"module 'procgen' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Area",
    "Biome",
    "ClassicNoise",
    "Config",
    "ConfigError",
    "Feature",
    "Floor",
    "Noise",
    "ProcgenError",
    "RippleBuffer",
    "RiverSegment",
    "SaveError",
    "Stage",
    "Water",
    "World",
    "WorldObject",
    "cheapest_path",
    "copy_config",
    "export_tiled",
    "load_config",
    "map_image",
    "open_window",
    "preset_names",
]
