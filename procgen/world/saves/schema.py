"""The save format. docs/saves.md describes it; every later release must open what this writes."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"PGEN")
FORMAT_VERSION = 1  # of the tables, kept in SQLite's user_version
GENERATOR_VERSION = 1  # of the rules that turn a config and a seed into tiles

TABLES = (
    """CREATE TABLE world (
        generator INTEGER NOT NULL,
        stamp TEXT NOT NULL,
        seed TEXT NOT NULL,
        config TEXT NOT NULL,
        hooks TEXT NOT NULL,
        data TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE edits (
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        biome TEXT,
        placed TEXT,
        removed TEXT,
        cleared INTEGER NOT NULL,
        PRIMARY KEY (x, y)
    ) WITHOUT ROWID""",
)

EditRow = tuple[int, int, str | None, str | None, str | None, int]


class Header(NamedTuple):
    """The one row of the ``world`` table, less its checksum. The last four values are JSON.

    Attributes:
        stamp: Random, and new at every save, so a World can tell a file that it wrote or read.
    """

    generator: int
    stamp: str
    seed: str
    config: str
    hooks: str
    data: str


def checksum(rows: Iterable[tuple[object, ...]]) -> int:
    """The sum of the rows' CRCs: a sum, so that replacing a row needs no look at the others.

    >>> checksum([(3, -4, "canal", None, None, 0)]) == zlib.crc32(b"3|-4|canal|||0")
    True
    """
    return sum(
        zlib.crc32("|".join(["" if value is None else str(value) for value in row]).encode())
        for row in rows
    )
