"""The save format. docs/saves.md describes it; every later release must open what this writes."""

import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from procgen.world.storage.edits import Edit

APPLICATION_ID = int.from_bytes(b"PGEN")
FORMAT_VERSION = 1  # of the tables, kept in SQLite's user_version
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
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE edits (
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        biome TEXT NOT NULL,
        placed TEXT NOT NULL,
        removed TEXT NOT NULL,
        cleared INTEGER NOT NULL,
        PRIMARY KEY (x, y)
    ) WITHOUT ROWID""",
)

BATCH_ROWS = 512  # edits read or written at a time

EditRow = tuple[int, int, str, str, str, int]


class Header(NamedTuple):
    """The one row of the ``world`` table, less its checksum. The last five values are JSON.

    Attributes:
        stamp: Random, and new at every save, so a World can tell a file that it wrote or read.
        images: The way from the save's folder to each image file that the config names.
    """

    generator: int
    stamp: str
    seed: str
    config: str
    images: str
    hooks: str
    data: str

    def checksum(self) -> int:
        """This row's part of the save's checksum."""
        return zlib.crc32("|".join(map(str, self)).encode())


@lru_cache(maxsize=4096)
def to_columns(edit: Edit) -> tuple[str, str, str, int]:
    """An edit as the last four columns of its row."""
    return edit.biome or "", edit.placed or "", edit.removed or "", int(edit.cleared)


@lru_cache(maxsize=4096)
def from_columns(biome: str, placed: str, removed: str, cleared: int) -> Edit:
    """The edit that the last four columns of a row stand for."""
    return Edit(biome or None, placed or None, removed or None, bool(cleared))


def checksum(rows: Iterable[EditRow]) -> int:
    """The sum of the rows' CRCs: a sum, so that replacing a row needs no look at the others.

    >>> checksum([(3, -4, "canal", "", "", 0)]) == zlib.crc32(b"3|-4|canal|||0")
    True
    """
    return sum(zlib.crc32(f"{a}|{b}|{c}|{d}|{e}|{f}".encode()) for a, b, c, d, e, f in rows)
