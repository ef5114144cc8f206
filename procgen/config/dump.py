"""Turns a Config back into plain data, or into a file to edit."""

import errno
import os
from collections.abc import Mapping
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

from procgen.checks import path_fault
from procgen.config.drawing import Drawing
from procgen.config.formula import Formula
from procgen.config.keys import Color, Share
from procgen.config.loader import ConfigSource, load, load_config
from procgen.config.model import Config
from procgen.config.report import Report
from procgen.config.shapes import record_of
from procgen.config.source import Source, readable
from procgen.errors import ConfigError


def to_mapping(config: Config) -> dict[str, Any]:
    """The config as JSON data that stands alone, defaults and all, and loads as an equal one."""
    return dict(to_plain(config))


def to_plain(value: Any) -> Any:
    """Any value from a config, as it would be written in a mapping."""
    match value:
        case Color():
            return f"#{bytes(value).hex()}"
        case Share(percent):
            return f"{percent!r}".removesuffix(".0") + "%"
        case Formula() | Drawing():
            return value.text
        case Mapping():
            return {name: to_plain(item) for name, item in value.items()}
        case tuple() | list():
            return [to_plain(item) for item in value]
    if is_dataclass(value):
        section: type = type(value)
        keys = {name: getattr(value, name) for name in record_of(section).keys}
        if not keys.get("levels"):  # a level itself may not have the key
            keys.pop("levels", None)
        return {name: to_plain(item) for name, item in keys.items() if item is not None}
    return value


def copy_config(config: ConfigSource, path: str | os.PathLike[str]) -> None:
    """Write a new YAML file that loads as the same config. No file is ever overwritten.

    A config's own file is copied, comments and all, if its text means the same in the new place.
    Any other, such as that of an opened save, is written out key by key.

    Args:
        config: A Config, or a preset's name, a path or a mapping for `load_config`.
        path: The file to make.

    Raises:
        FileExistsError: Something is already at ``path``.
    """
    from procgen.config.emit import file_text  # here, to keep `import procgen` quick

    rules, path = load_config(config), Path(path).absolute()
    _check_path(path)
    write_new(path, _own_text(rules, path) or file_text(to_mapping(rules)))


def write_new(path: Path, text: str) -> None:
    """Make a file with all of a text, or else none. One that is there raises FileExistsError."""
    _check_path(path)
    file = path.open("xb")
    try:
        with file:
            file.write(text.encode())
    except BaseException:
        path.unlink()
        raise


def _check_path(path: Path) -> None:
    if fault := path_fault(path):
        raise OSError(errno.EINVAL, fault, str(path))


def _own_text(rules: Config, path: Path) -> str | None:
    """The text of the config's file, unless it has changed or its relative paths would break."""
    if not rules.files:
        return None
    try:
        text = readable(rules.files[0]).read_bytes().decode("utf-8-sig")
        return text if load(Source(path, text), Report()) == rules else None
    except (OSError, UnicodeError, ConfigError):
        return None
