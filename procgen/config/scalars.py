"""Reads one value's text as the type that its key expects, as people really write it.

>>> read_number("5e-1"), read_number("0,5"), read_number("0123"), read_percent("35 %")
(0.5, 0.5, 123.0, 35.0)
>>> read_color("001122"), read_color("Forest Green")
(Color(red=0, green=17, blue=34), Color(red=34, green=139, blue=34))
"""

import math
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from procgen.config.keys import Color
from procgen.config.limits import MAX_SEED_LENGTH
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.nodes import Scalar
from procgen.config.report import BadValue, Report
from procgen.config.source import is_file, names_beside, path_beside
from procgen.config.suggest import nearest, quote, suggest
from procgen.noise.seeds import parse_seed
from procgen.tilesets import read_tilesets

_DIGITS = "[0-9]++(?:_[0-9]++)*+"
_NUMBER = re.compile(rf"[+-]?(?:{_DIGITS}(?:[.,][0-9]*+)?|[.,][0-9]++)(?:e[+-]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[+-]?\.(?:nan|inf)")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "n", "off", "0"), False)
_HEX = re.compile(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})")
_TRIPLE = re.compile(r"(?:rgb)?\(?([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})\)?")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
_CORE_FLOAT = re.compile(r"[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]+)?")
_CORE_INT = re.compile(r"[-+]?[0-9]{1,4000}|(0o[0-7]{1,3000}|0x[0-9a-fA-F]{1,3000})")
_CORE_WORDS = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None), ("", None))
    for spelling in (word, word.upper(), word.title())
}

IMAGE_SUFFIXES = (".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp")
_HANDLE = re.compile(r":[\w-]+:")  # arcade's ":resources:", or a game's own


def tidy(text: str) -> str:
    """A number or keyword without what word processors and other keyboards add to it."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).strip(_CURLY_QUOTES)
        text = text.replace("−", "-").replace("–", "-")
    return text.strip().lower()


def is_number(text: str) -> bool:
    """Whether the text is meant as a number or a percentage, good or bad."""
    text = tidy(text).removesuffix("%").rstrip()
    return bool(_NUMBER.fullmatch(text) or _NOT_FINITE.fullmatch(text))


def read_number(text: str) -> float:
    """A finite number, with a decimal point or comma."""
    tidied = tidy(text)
    if _THOUSANDS.fullmatch(tidied):
        large, small = tidied.replace(",", ""), tidied.replace(",", ".")
        raise BadValue(f"is {quote(text)}, which could mean two things. Write {large} or {small}.")
    number = float(tidied.replace(",", ".")) if _NUMBER.fullmatch(tidied) else math.nan
    if not math.isfinite(number):
        raise BadValue(f"must be a finite number, got {quote(text)}. Write one such as 0.5.")
    return number


def read_percent(text: str) -> float:
    """The number of a percentage, from 0 to 100."""
    tidied = tidy(text)
    if not (is_number(tidied) and tidied.endswith("%")):
        raise BadValue(f"must be a share such as 35%, got {quote(text)}.")
    percent = read_number(tidied[:-1])
    if not 0 <= percent <= 100:
        raise BadValue(f"must be from 0% to 100%, got {quote(text)}.")
    return percent


def is_flag(text: str) -> bool:
    """Whether the text is a way to say true or false."""
    return tidy(text) in _FLAGS


def read_flag(text: str) -> bool:
    """True or false, also as yes or no, on or off, 1 or 0."""
    if not is_flag(text):
        raise BadValue(f"must be true or false, got {quote(text)}.")
    return _FLAGS[tidy(text)]


def read_color(text: str) -> Color:
    """A color as hex digits, with or without ``#``, as ``rgb(r, g, b)``, or by its CSS name."""
    word = re.sub(r"[\s_-]", "", tidy(text))
    if found := _HEX.fullmatch(word):
        digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
        return Color(*bytes.fromhex(digits))
    if (found := _TRIPLE.fullmatch(word)) and max(map(int, found.groups())) <= 255:
        return Color(*map(int, found.groups()))

    from PIL import ImageColor  # slow to import, and most configs never come here

    if word in ImageColor.colormap:
        return Color(*ImageColor.getrgb(word)[:3])
    near = nearest(word, ImageColor.colormap)
    fix = f"Did you mean {near!r}?" if near else 'Write "#rrggbb", [r, g, b] or a CSS name.'
    raise BadValue(f"must be a color, got {quote(text)}. {fix}")


def read_text(text: str) -> str:
    """A name or other one-line text, in NFC."""
    if not text.strip():
        raise BadValue("is empty. Give it some text.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in set(text)):
        raise BadValue(f"must be one line of printable text, got {quote(text)}.")
    return unicodedata.normalize("NFC", text)


def read_seed(text: str) -> int | str:
    """A whole number if the text spells one, and otherwise the text."""
    if len(text) > MAX_SEED_LENGTH:
        raise BadValue(f"is over the limit of {MAX_SEED_LENGTH} characters. Shorten it.")
    return parse_seed(read_text(text) if text.strip() else text)


def read_symbol(text: str) -> str:
    """One printable character, which may be a space."""
    symbol = unicodedata.normalize("NFC", text)
    if len(symbol) != 1 or not symbol.isprintable():
        raise BadValue(f'must be one character, such as "~", got {quote(text)}.')
    return symbol


def read_core(text: str) -> Any:
    """Unquoted text by the core schema of YAML 1.2: null, a bool, an int, a float, or text."""
    if text in _CORE_WORDS:
        return _CORE_WORDS[text]
    if found := _CORE_INT.fullmatch(text):
        return int(text, 0 if found[1] else 10)
    if _CORE_FLOAT.fullmatch(text) or _NOT_FINITE.fullmatch(text.lower()):
        return read_number(text)
    return text


def is_path(text: str) -> bool:
    """Whether text that may be a name or a file is a file."""
    return bool(re.search(r"[./\\:]", text))


def read_image(node: Scalar, report: Report) -> str:
    """The absolute path of an image, which is written relative to its config file."""
    return _read_file(node, report, _check_image)


def read_tiled(node: Scalar, report: Report) -> str:
    """The same for a Tiled tileset or map. The report is told of the files that it refers to."""

    def check(path: Path, written: str) -> None:
        try:
            read_tilesets(path, report.files.append)
        except ValueError as error:
            is_image = path.suffix.lower() in IMAGE_SUFFIXES
            fix = " For a bare sheet, write {image: ..., tile_size: 16}." if is_image else ""
            raise BadValue(f"is {quote(written)}, but procgen {error}.{fix}") from None

    return _read_file(node, report, check)


def _read_file(node: Scalar, report: Report, check: Callable[[Path, str], None]) -> str:
    read_text(node.text)
    if _HANDLE.match(node.text):
        return node.text
    if not report.check_images and node.source is None:
        return node.text  # from a save, which may have been made on another system
    path = path_beside(node.source, node.text)
    report.files.append(path)
    if report.check_images:
        if not is_file(path):
            near = nearest(path.name, names_beside(path))
            fix = f"Did you mean {quote(near)}?" if near else f"It was looked for in {path.parent}."
            raise BadValue(f"is {quote(node.text)}, but there is no such file. {fix}")
        check(path, node.text)
    return str(path)


def read_sprite(node: Scalar, report: Report) -> str:
    """The name of built-in art, or else the path of an image."""
    word = re.sub("[ -]", "_", read_text(node.text).lower())
    if word in BUILT_IN_SPRITES:
        return word
    if is_path(word):
        return read_image(node, report)
    fix = suggest(word, BUILT_IN_SPRITES)
    raise BadValue(f"is {quote(node.text)}, which is neither built-in art nor an image file. {fix}")


def _check_image(path: Path, written: str) -> None:
    from PIL import Image, UnidentifiedImageError  # slow to import, and seldom needed

    try:
        with Image.open(path) as image:
            image.verify()
    except Exception as error:  # Pillow's decoders raise many kinds
        reason = "" if isinstance(error, UnidentifiedImageError) else f" ({error})"
        message = f"is {quote(written)}, which cannot be read as an image{reason}. Save it as PNG."
        raise BadValue(message) from None
