"""The pixels of a drawn map. A config holds them as text, so a save needs no file beside it.

>>> drawing = Drawing.of(np.full((2, 3, 4), 65535, np.uint16))
>>> drawing.text[:11], Drawing(drawing.text).pixels().shape
('pixels:3x2:', (2, 3, 4))
"""

from __future__ import annotations

import base64
import re
import warnings
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from procgen.config.nodes import Scalar
from procgen.config.report import BadValue, Report
from procgen.config.scalars import read_image
from procgen.config.suggest import quote
from procgen.tilesets import Picture, resolve_path
from procgen.tilesets.images import Pixels, decode

MAX_SIDE = 1024  # pixels
MAX_PACKED = 900_000  # characters, of all a config's maps; so that it can be written as one file

_PACKED = re.compile(r"pixels:([1-9][0-9]{0,3})x([1-9][0-9]{0,3}):")


@dataclass(frozen=True, repr=False)
class Drawing:
    """A picture, packed as ``pixels:WIDTHxHEIGHT:`` and Base64 of zlib.

    Inside are four planes of little-endian 16-bit numbers. Each number is its difference from the
    one to its left; and before that, red is taken from green and blue, so that gray packs small.
    """

    text: str

    def __repr__(self) -> str:
        return f"Drawing({self.text[:32]!r}...)"

    @classmethod
    def of(cls, pixels: Pixels) -> Drawing:
        """Pack some pixels."""
        planes = pixels.transpose(2, 0, 1).copy()
        planes[1:3] -= planes[0]
        packed = zlib.compress(np.diff(planes, prepend=np.uint16(0)).astype("<u2").tobytes())
        return cls(
            f"pixels:{planes.shape[2]}x{planes.shape[1]}:{base64.b64encode(packed).decode()}"
        )

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        width, height = self.text[:20].split(":")[1].split("x")
        return int(width), int(height)

    def pixels(self) -> Pixels:
        """Unpack it."""
        (width, height), packed = self.size, base64.b64decode(self.text.rpartition(":")[2])
        data = zlib.decompressobj().decompress(packed, 8 * width * height + 2)
        planes = np.frombuffer(data, "<u2").reshape(4, height, width).cumsum(2, np.uint16)
        planes[1:3] += planes[0]
        return planes.transpose(1, 2, 0)


def read_drawing(node: Scalar, report: Report) -> Drawing:
    """The picture in the file that a config names, or that it holds packed."""
    is_packed = _PACKED.match(node.text)
    drawing = _unpacked(node.text) if is_packed else _from_file(node, report)
    return _counted(drawing, "packed" if is_packed else quote(node.text), report)


def cut_drawing(picture: Picture, report: Report) -> Drawing:
    """A part of a sheet, at all the depth that the file has."""
    name = f"a part of {quote(Path(picture.image).name)}"
    _check_size(name, *picture.size)
    sheet = decode(resolve_path(picture.image))
    size = sheet.shape[1], sheet.shape[0]
    pixels = picture.assemble(size, lambda x, y, w, h: sheet[y : y + h, x : x + w])
    return _counted(Drawing.of(pixels), name, report)


def _counted(drawing: Drawing, name: str, report: Report) -> Drawing:
    report.drawings.append(len(drawing.text))
    if sum(report.drawings) > MAX_PACKED:
        limit = f"the limit of {MAX_PACKED // 1000} kB, packed, for all of a config's maps"
        raise BadValue(f"is {name}, which is past {limit}. Shrink it, or paint it with less grain.")
    return drawing


def _unpacked(text: str) -> Drawing:
    drawing = Drawing(text)
    _check_size("packed", *drawing.size)
    try:
        drawing.pixels()
    except (ValueError, zlib.error):
        raise BadValue("holds packed pixels that are damaged. Name the image file.") from None
    return drawing


def _check_size(name: str, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        limit = f"over the limit of {MAX_SIDE} to a side. Shrink it, and raise `scale`"
        raise BadValue(f"is {name}, which is {width}×{height} pixels, {limit}.")


def _from_file(node: Scalar, report: Report) -> Drawing:
    from PIL import Image  # slow to import, and seldom needed

    needed, name = Report(), quote(node.text)  # the pixels decide tiles, so it has to be there
    needed.files = report.files
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            if not (path := Path(read_image(node, needed))).is_absolute():
                raise BadValue(f"is {name}, but a map cannot use arcade's handles. Give its path.")
            with Image.open(path) as image:
                _check_size(name, *image.size)
        return Drawing.of(decode(path))
    except BadValue:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise BadValue(f"is {name}, which cannot be read ({error}). Save it as PNG.") from None
