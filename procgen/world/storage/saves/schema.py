"""The save format. docs/saves.md describes it; every later release must open what this writes."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from procgen.units import Ints
from procgen.world.storage.edits import Edit
from procgen.world.storage.exchange import to_data

APPLICATION_ID = int.from_bytes(b"PGEN")
FORMAT_VERSION = 2  # of the tables, kept in SQLite's user_version
GENERATOR_VERSION = 1  # of the rules that turn a config and a seed into tiles

TABLES = (
    """CREATE TABLE world (
        generator INTEGER NOT NULL,
        stamp TEXT NOT NULL,
        seed TEXT NOT NULL,
        config TEXT NOT NULL,
        images TEXT NOT NULL,
        hooks TEXT NOT NULL,
        data TEXT NOT NULL,
        revision INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE edits (
        level TEXT NOT NULL,
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        edit TEXT NOT NULL,
        PRIMARY KEY (level, x, y)
    ) WITHOUT ROWID""",
)

BATCH_ROWS = 4096  # edits read or written at a time

_WEIGHTS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


class Header(NamedTuple):
    """The one row of the ``world`` table, less its checksum. ``seed`` to ``data`` are JSON.

    Attributes:
        stamp: Random, and new at every save, so a World can tell a file that it wrote or read.
        images: The way from the save's folder to each image file that the config names.
        revision: The world's, when it was saved. None in format 1.
    """

    generator: int
    stamp: str
    seed: str
    config: str
    images: str
    hooks: str
    data: str
    revision: int | None = None

    def checksum(self) -> int:
        """This row's part of the save's checksum."""
        return zlib.crc32("|".join(str(value) for value in self if value is not None).encode())


@lru_cache(maxsize=256)
def edit_text(edit: Edit) -> str:
    """An edit as its column holds it."""
    return json.dumps(to_data(edit), separators=(",", ":"))


def checksum(level: str, numbers: Ints, texts: Sequence[str]) -> int:
    """Some rows' part of the checksum: a sum, so that replacing a row needs no look at the others.

    Args:
        level: The level of them all.
        numbers: Three rows: each edit's x, its y, and its revision.
        texts: Each edit.
    """
    crcs = {text: zlib.crc32(f"{level}|{text}".encode()) for text in set(texts)}
    factors = np.fromiter(map(crcs.__getitem__, texts), np.uint64, len(texts)) * 2 + 1
    return int(((_WEIGHTS @ numbers.astype(np.uint64) + 1) * factors >> 32).sum())
