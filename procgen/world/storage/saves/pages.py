"""The table of edits. Each row is a page of them, in order, since a row for each is slow to read.

A save rewrites only the pages that its changes fall in, and splits those that grow too long.
"""

import json
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from sqlite3 import Connection
from typing import Any

import numpy as np

from procgen.units import WORLD
from procgen.world.storage.edits import BUCKET_SIDE, Columns, Edit, Edits
from procgen.world.storage.exchange import from_data, to_data
from procgen.world.storage.saves.database import damaged

PAGE_TILES = 256  # at most, so that a byte can pick each one's edit
ENTRY = np.dtype([("x", "<i8"), ("y", "<i8"), ("revision", "<i8"), ("edit", "u1")])

Page = tuple[str, int, int, int, bytes, str]  # its level, first band, x and y, entries, and edits

_OF_LEVEL = "FROM edits WHERE level = ?"
_FORWARD, _BACKWARD = "ORDER BY band, x, y", "ORDER BY band DESC, x DESC, y DESC"
_PAGE_AT = f"SELECT * {_OF_LEVEL} AND (band, x, y) <= (?, ?, ?) {_BACKWARD} LIMIT 1"
_PAGE_AFTER = f"SELECT * {_OF_LEVEL} AND (band, x, y) > (?, ?, ?) {_FORWARD} LIMIT 1"


def read_edits(database: Connection) -> tuple[dict[str, Edits], int]:
    """Each level's edits, and their part of the checksum."""
    levels, total, edit_of = {}, 0, cache(_edit)
    sizes = database.execute("SELECT level, sum(length(tiles)) FROM edits GROUP BY level")
    for level, size in sizes.fetchall():
        count, start = (size or 0) // ENTRY.itemsize, 0
        whole = Columns(*(np.empty(count, kind) for kind in (np.complex128, object, np.int64)))
        for page in database.execute(f"SELECT * {_OF_LEVEL} {_FORWARD}", [level]):
            part = _unpacked(page, edit_of)
            if (end := start + len(part.keys)) > count:
                raise damaged("a page of its edits is out of place")
            for column, values in zip(whole, part, strict=True):
                column[start:end] = values
            total, start = total + _checksum(page), end
        if start < count or not (whole.keys[:-1] < whole.keys[1:]).all():
            raise damaged("a page of its edits is out of place")
        levels[level] = Edits(whole)
    return levels, total


def write_edits(database: Connection, level: str, changed: Columns) -> int:
    """Put some edits, which are in order, into their pages. Returns what the checksum gains."""
    gain = 0
    while len(changed.keys):
        [((x, y), _)] = changed.select(slice(1)).items()
        place = level, y // BUCKET_SIDE, x, y
        old = database.execute(_PAGE_AT, place).fetchone()
        old = old or database.execute(_PAGE_AFTER, place).fetchone()
        after = old and database.execute(_PAGE_AFTER, old[:4]).fetchone()
        end = changed.keys.searchsorted(_unpacked(after, str).keys[0]) if after else None
        if end == 0:
            raise damaged("a page of its edits is out of place")
        part, changed = (
            changed.select(slice(end)),
            changed.select(slice(end or len(changed.keys), None)),
        )
        part = part._replace(edits=np.fromiter(map(_text, part.edits), object))
        if old:
            part, gain = Columns.joined([_unpacked(old, str), part]), gain - _checksum(old)
            database.execute(f"DELETE {_OF_LEVEL} AND (band, x, y) = (?, ?, ?)", old[:4])
        count = len(part.keys)
        pages = -(-count // PAGE_TILES)  # of even lengths, so that growth leaves no tiny ones
        for n in range(pages):
            page = _packed(level, part.select(slice(n * count // pages, (n + 1) * count // pages)))
            database.execute("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)", page)
            gain += _checksum(page)
    return gain


def _packed(level: str, part: Columns) -> Page:
    """The page of some edits that are given as text."""
    numbers = {text: number for number, text in enumerate(dict.fromkeys(part.edits))}
    entries = np.empty(len(part.keys), ENTRY)
    entries["x"], entries["y"] = part.tiles()
    entries["revision"], entries["edit"] = part.revisions, [*map(numbers.get, part.edits)]
    x, y, _, _ = entries.item(0)
    return level, y // BUCKET_SIDE, x, y, entries.tobytes(), "\n".join(numbers)


def _unpacked(page: Page, edit_of: Callable[[str], Any]) -> Columns:
    try:
        entries = np.frombuffer(page[4], ENTRY)
        edits = np.fromiter(map(edit_of, page[5].split("\n")), object)[entries["edit"]]
    except (TypeError, ValueError, IndexError, AttributeError, RecursionError) as error:
        raise damaged("a page of its edits is unreadable") from error
    if not (len(entries) and WORLD.contains(entries["x"], entries["y"]).all()):
        raise damaged("it has an edit on no tile")
    return Columns.of(entries["x"], entries["y"], edits, entries["revision"])


def _checksum(page: Page) -> int:
    """A page's part of the checksum: a sum, so that replacing one needs no look at the others."""
    level, band, x, y, tiles, edits = page
    return zlib.crc32(f"{level}|{band}|{x}|{y}|".encode() + tiles + f"|{edits}".encode())


@lru_cache(maxsize=256)
def _text(edit: Edit) -> str:
    return json.dumps(to_data(edit), separators=(",", ":"))


def _edit(text: str) -> Edit:
    return from_data(json.loads(text))
