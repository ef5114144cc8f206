"""Opening image files of every mode and bit depth, with no need for arcade or a display."""

from __future__ import annotations

import importlib.util
import re
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from procgen.lru import LruCache

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_SIDE = 8192  # pixels
WHITE = 65535

Pixels = NDArray[np.uint16]
"""[row, column, channel], with north first: red, green, blue and alpha, up to ``WHITE``."""

Stamp = tuple[int, int, int, int] | None

_DEEP = re.compile(r"(RGB[AX]?|LA);16([BLN])")  # Pillow's names for how a file lays out its bytes
_SHALLOW_WHITES = {"1": 1, "L;2": 3, "L;4": 15}
_KEPT_BYTES = 2**28

_images: LruCache[tuple[Path, Stamp], Image] = LruCache(
    _KEPT_BYTES, lambda image: 4 * image.width * image.height, fewest=2
)


class UnknownHandleError(ValueError):
    """A path begins with a ``:handle:`` that arcade has not been given, or not yet."""


def open_image(path: str | Path) -> Image:
    """Read an image file as RGBA. The path may begin with a handle, such as ``:resources:``.

    Raises:
        ValueError: The file is missing, is not an image, is damaged, or is too large.
    """
    return shared_image(path).copy()


def shared_image(path: str | Path) -> Image:
    """The same, kept until the file changes. It must not be drawn on."""
    from PIL import UnidentifiedImageError

    file = resolve_path(path)
    try:
        return _images.fetch((file, stamp_of(file)), lambda: _rgba(file))
    except FileNotFoundError:
        raise ValueError(f"cannot read the image '{path}': there is no such file") from None
    except UnidentifiedImageError:
        raise ValueError(f"cannot read the image '{path}': it is not an image file") from None
    except Exception as error:  # Pillow's decoders raise many kinds of error on a damaged file
        raise ValueError(f"cannot read the image '{path}': {error}") from error


def stamp_of(path: Path) -> Stamp:
    """What differs once a file has been saved again. None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _rgba(file: Path) -> Image:
    from PIL import Image

    if file.exists() and not file.is_file():  # to open a pipe would wait for ever
        raise ValueError("it is not a file")
    with (
        warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
        Image.open(file) as image,
    ):
        if max(image.size) > MAX_IMAGE_SIDE:
            size = f"{image.width}×{image.height}"
            raise ValueError(f"it is {size} pixels, and the limit is {MAX_IMAGE_SIDE} a side")
    pixels = _decode(file)
    return Image.fromarray(pixels if pixels.itemsize == 1 else (pixels >> 8).astype(np.uint8))


def decode(path: Path) -> Pixels:
    """A file's pixels, the right way up, at all the depth that it has."""
    pixels = _decode(path)
    return pixels.astype(np.uint16) * np.uint16(WHITE // np.iinfo(pixels.dtype).max)


def _decode(path: Path) -> NDArray[Any]:
    """RGBA of 8 bits, or of 16 if the file has more than 8."""
    image, rawmode = _opened(path)
    key, deep = image.info.get("transparency"), _DEEP.fullmatch(rawmode)
    if image.mode[0] in "IF":  # gray, in more than 8 bits
        gray = np.asarray(image, np.float64) * (WHITE if image.mode == "F" else 1)
        if not ((gray >= 0) & (gray <= WHITE)).all():
            raise ValueError("it has values past black or white")
        color = np.rint(gray).astype(np.uint16)[..., None].repeat(3, 2)
    elif deep and deep[1] == "LA":
        return np.asarray(_opened(path, "RGBA")[0]).view(">u2")[..., [0, 0, 0, 1]].astype(np.uint16)
    elif deep:  # Pillow keeps only the high bytes, so it is told that the others are those
        low, _ = _opened(path, f"{deep[1]};16{'L' if deep[2] == 'B' else 'B'}")
        color = np.asarray(image).astype(np.uint16) << 8 | np.asarray(low)
        if image.mode == "RGBA":
            return np.asarray(color, np.uint16)
    else:
        if isinstance(key, int) and key <= (white := _SHALLOW_WHITES.get(rawmode, 0)) > 0:
            image.info["transparency"] = key * 255 // white  # Pillow scales only the pixels
        return np.asarray(image.convert("RGBA"))
    is_clear = np.zeros(color.shape[:2], np.bool_) if key is None else (color == key).all(axis=2)
    return np.dstack([color[..., :3], np.where(is_clear, 0, WHITE)]).astype(np.uint16)


def _opened(path: Path, rawmode: str | None = None) -> tuple[Image, str]:
    """An image the right way up, read as if it had this raw mode; and the one that it has."""
    from PIL import Image, ImageOps

    with Image.open(path) as image:
        own = ""
        for index, tile in enumerate(image.tile):
            first, *rest = tile.args if isinstance(tile.args, tuple) else (tile.args,)
            own = str(first)
            if rawmode:
                image.tile[index] = tile._replace(args=(rawmode, *rest) if rest else rawmode)
        return ImageOps.exif_transpose(image), own


def resolve_path(path: str | Path) -> Path:
    """The file that a path means, following arcade's ``:handle:`` prefixes.

    Raises:
        ValueError: The handle is unknown.
    """
    text = str(path)
    handle, colon, rest = text[1:].partition(":")
    if not (text.startswith(":") and colon):
        return Path(path)
    handles = _resource_handles()
    if not handles.get(handle):
        known = ", ".join(f":{name}:" for name in handles)
        raise UnknownHandleError(f"cannot read '{path}': ':{handle}:' is not one of {known}")
    # As in arcade, a folder that was added later overrides an earlier one.
    candidates = [folder / rest.lstrip("/\\") for folder in reversed(handles[handle])]
    return next((file for file in candidates if file.exists()), candidates[0])


def _resource_handles() -> Mapping[str, Sequence[Path]]:
    """Arcade's handles, with the game's own among them if it has imported arcade."""
    if resources := sys.modules.get("arcade.resources"):
        return dict(resources.handles)
    spec = importlib.util.find_spec("arcade")
    if spec is None or spec.origin is None:
        return {}
    root = Path(spec.origin).parent / "resources"
    system, assets = root / "system", root / "assets"
    return {"resources": [system, assets], "assets": [assets], "system": [system]}
