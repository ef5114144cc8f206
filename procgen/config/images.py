"""Finds and checks the image files that a config names."""

import re
from pathlib import Path

from procgen.config.nodes import Scalar
from procgen.config.report import Mistake, Report
from procgen.config.scalars import read_text
from procgen.config.source import is_file, path_beside
from procgen.config.sprites import BUILT_IN_SPRITES
from procgen.config.suggest import nearest, quote, suggest

_HANDLE = re.compile(r":[\w-]+:")  # arcade's ":resources:", or a game's own


def read_image(node: Scalar, report: Report) -> str:
    """The absolute path of an image, which is written relative to its config file."""
    read_text(node.text)
    if _HANDLE.match(node.text):
        return node.text
    if not report.check_images and node.source is None:
        return node.text  # from a save, which may have been made on another system
    path = path_beside(node.source, node.text)
    report.files.append(path)
    if report.check_images:
        _check(path, node.text)
    return str(path)


def read_sprite(node: Scalar, report: Report) -> str:
    """The name of built-in art, or else the path of an image."""
    word = re.sub("[ -]", "_", read_text(node.text).lower())
    if word in BUILT_IN_SPRITES:
        return word
    if re.search(r"[./\\:]", word):
        return read_image(node, report)
    fix = suggest(word, BUILT_IN_SPRITES)
    raise Mistake(f"is {quote(node.text)}, which is neither built-in art nor an image file. {fix}")


def _check(path: Path, written: str) -> None:
    from PIL import Image, UnidentifiedImageError  # slow to import, and seldom needed

    if not is_file(path):
        near = nearest(path.name, _names_beside(path))
        fix = f"Did you mean {quote(near)}?" if near else f"It was looked for in {path.parent}."
        raise Mistake(f"is {quote(written)}, but there is no such file. {fix}")
    try:
        with Image.open(path) as image:
            image.verify()
    except Exception as error:  # Pillow's decoders raise many kinds
        reason = "" if isinstance(error, UnidentifiedImageError) else f" ({error})"
        message = f"is {quote(written)}, which cannot be read as an image{reason}. Save it as PNG."
        raise Mistake(message) from None


def _names_beside(path: Path) -> list[str]:
    try:
        return [neighbor.name for neighbor in path.parent.iterdir()]
    except OSError:
        return []
