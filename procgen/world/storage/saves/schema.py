"""The save format. docs/saves.md describes it; every later release must open what this writes."""

import zlib
from typing import NamedTuple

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
        band INTEGER NOT NULL,
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        tiles BLOB NOT NULL,
        edits TEXT NOT NULL,
        PRIMARY KEY (level, band, x, y)
    )""",
)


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
