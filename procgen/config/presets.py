"""The configs that come with the package.

>>> "default" in preset_names()
True
"""

from pathlib import Path

from procgen.config.source import PACKAGE, readable
from procgen.config.suggest import quote, suggest
from procgen.errors import ConfigError

_SHIPPED = PACKAGE / "presets"


def preset_folder() -> Path:
    """Where the presets are: inside an installed package, or ``configs/`` in a checkout."""
    return _SHIPPED if readable(_SHIPPED).is_dir() else PACKAGE.parent / "configs"


def preset_names() -> list[str]:
    """The names of the presets, "default" first."""
    folder = readable(preset_folder())
    files = folder.iterdir() if folder.is_dir() else ()  # a game may be shipped without them
    names = (file.name.removesuffix(".yaml") for file in files if file.name.endswith(".yaml"))
    return sorted(names, key=lambda name: (name != "default", name))


def find_preset(name: str) -> Path | None:
    """The file of the preset with this name, in any letter case, if there is one."""
    name = name.lower()
    return preset_folder() / f"{name}.yaml" if name in preset_names() else None


def preset_path(name: str) -> Path:
    """The file of a preset. Raises ConfigError if there is none of that name."""
    path = find_preset(name)
    if path is None:
        raise ConfigError(f"there is no preset {quote(name)}. {suggest(name, preset_names())}")
    return path


def is_installed_preset(path: Path) -> bool:
    """Whether a file is part of an installed package, and so not the user's to change."""
    return path.resolve().is_relative_to(_SHIPPED.resolve())
