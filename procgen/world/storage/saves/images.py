"""Find a config's images again after they and the save have moved, as when a game is copied."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from procgen.config.source import is_file

_ART_KEYS = (
    "sprite",
    "texture",
    "tilesets",
    "images",
)  # any absolute path under these is a file of art


def relative_images(config: Mapping[str, Any], folder: Path) -> dict[str, str]:
    """The way from ``folder`` to each image file that a config's plain data names."""
    ways = {}
    for holder, key in image_slots(config):
        if Path(image := holder[key]).is_absolute():  # not built-in art, and not a `:handle:`
            with suppress(ValueError):  # no way leads to another drive
                ways[image] = Path(os.path.relpath(os.path.realpath(image), folder)).as_posix()
    return ways


def follow_images(config: Mapping[str, Any], ways: Mapping[str, Any], folder: Path) -> None:
    """Point a config's plain data at the files that these ways lead to from ``folder``, if any."""
    for holder, key in image_slots(config):
        if isinstance(way := ways.get(holder[key]), str):
            image = Path(os.path.normpath(folder / way))
            if is_file(image):
                holder[key] = str(image)


def image_slots(data: Any, is_image: bool = False) -> Iterator[tuple[Any, str | int]]:
    """Where each image is named in a config's plain data: the dict or list, and the key in it."""
    if isinstance(data, dict):
        items = [(key, is_image or key in _ART_KEYS) for key in data]
    else:
        items = [(index, is_image) for index in range(len(data))] if isinstance(data, list) else []
    for key, names_image in items:
        if not isinstance(data[key], str):
            if is_image or key not in ("properties", "state", "when"):  # the game's own data
                yield from image_slots(data[key], names_image)
        elif names_image:
            yield data, key
