"""Write a PNG band by band, compressing on every core.

Pillow wants the whole picture in memory and compresses it on one core. A deflate stream may be
made of parts that were compressed apart, as long as each ends on a byte boundary.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from procgen.export.shading import Pixels
from procgen.export.workers import in_parallel

BAND_BYTES = 1 << 20  # compressed as one job
SIGNATURE = b"\x89PNG\r\n\x1a\n"
EIGHT_BIT_RGB = bytes([8, 2, 0, 0, 0])
ZLIB_HEADER = b"\x78\x9c"
LAST_DEFLATE_BLOCK = b"\x03\x00"
SUB_FILTER = 1  # each byte is stored less the one a pixel to its left


def write_png(file: BinaryIO, width: int, height: int, strips: Iterable[Pixels]) -> None:
    """Write RGB strips, each as wide as the picture, from the top down."""
    file.write(SIGNATURE)
    _write_chunk(file, b"IHDR", struct.pack(">II", width, height) + EIGHT_BIT_RGB)
    _write_chunk(file, b"IDAT", ZLIB_HEADER)
    checksum = zlib.adler32(b"")
    for plain, compressed in in_parallel(_compress, _bands(strips)):
        checksum = zlib.adler32(plain, checksum)
        _write_chunk(file, b"IDAT", compressed)
    _write_chunk(file, b"IDAT", LAST_DEFLATE_BLOCK + struct.pack(">I", checksum))
    _write_chunk(file, b"IEND", b"")


def _bands(strips: Iterable[Pixels]) -> Iterator[Pixels]:
    for strip in strips:
        rows = max(BAND_BYTES // strip[0].size, 1)
        for top in range(0, len(strip), rows):
            yield strip[top : top + rows]


def _compress(band: Pixels) -> tuple[bytes, bytes]:
    rows = band.reshape(len(band), -1)
    filtered = np.insert(rows, 0, SUB_FILTER, axis=1)
    filtered[:, 4:] -= rows[:, :-3]
    plain = filtered.tobytes()
    deflate = zlib.compressobj(level=5, wbits=-zlib.MAX_WBITS)
    return plain, deflate.compress(plain) + deflate.flush(zlib.Z_SYNC_FLUSH)


def _write_chunk(file: BinaryIO, kind: bytes, body: bytes) -> None:
    file.write(struct.pack(">I", len(body)) + kind + body)
    file.write(struct.pack(">I", zlib.crc32(body, zlib.crc32(kind))))
