"""Open a save's database, refusing any file that is not a whole save of a known format."""

import errno
import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from procgen.checks import path_fault
from procgen.errors import SaveError
from procgen.locks import new_lock
from procgen.world.storage.saves.schema import (
    APPLICATION_ID,
    FORMAT_VERSION,
    GENERATOR_VERSION,
    Header,
)

BUSY_SECONDS = 10  # how long to wait for another program that is using the file
# Less than the system allows, to leave room for the names of a draft and its journal.
LONGEST_NAME = 223  # bytes
LONGEST_PATH = 480  # bytes; SQLite's own limit is 512

_SQLITE_MAGIC = b"SQLite format 3\0"
_SQLITE_HEADER = struct.Struct(">16s44xI4xI")  # the magic, user_version and application_id
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only, or cannot be reached",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or has failed",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
}

# On POSIX, closing a file drops all of the process's locks on it, and `_check_kind` closes one.
# This also keeps a fork from falling within a transaction, which SQLite does not survive.
_one_at_a_time = new_lock()


class UnusableError(Exception):
    """The file is not a save that this release can use. The text completes "the file ..."."""


def damaged(cause: object) -> UnusableError:
    """The error for a save that is not as it was written."""
    return UnusableError(f"is damaged ({cause})")


@contextmanager
def reporting(verb: str, path: Path, advice: str = "") -> Iterator[None]:
    """Turn every fault into a SaveError. ``advice`` is added if the file's content is at fault."""
    if fault := path_fault(path):
        raise SaveError(f"cannot {verb} {str(path)!r}: {fault}")
    try:
        with _one_at_a_time:
            yield
    except UnusableError as error:
        raise SaveError(f"cannot {verb} {path}: the file {error}{advice}") from error.__cause__
    except OSError as error:
        cause = _too_long(path) if error.errno == errno.ENAMETOOLONG else None
        raise SaveError(f"cannot {verb} {path}: {cause or error.strerror or error}") from error
    except sqlite3.Error as error:
        cause = _too_long(path) if (code := _code(error)) == sqlite3.SQLITE_CANTOPEN else None
        raise SaveError(f"cannot {verb} {path}: {cause or _CAUSES.get(code, error)}") from error


def _too_long(path: Path) -> str | None:
    whole = Path(os.path.realpath(path))
    for what, part, limit in ("name", whole.name, LONGEST_NAME), ("path", whole, LONGEST_PATH):
        if (length := len(os.fsencode(part))) > limit:
            return f"the {what} is too long: {length:,} bytes, and a save's may have {limit}"
    return None


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code. Text that does not decode is Python's error, and has none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


@contextmanager
def transaction(path: Path, mode: Literal["DEFERRED", "IMMEDIATE"]) -> Iterator[sqlite3.Connection]:
    """Work on an existing database, all or nothing. IMMEDIATE keeps other writers out."""
    # Even a reader opens it for writing where it may, to undo a save that was cut short.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"
    with closing(
        sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    ) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")
        database.execute(f"BEGIN {mode}")
        yield database
        database.execute("COMMIT")


@contextmanager
def open_save(
    path: Path, mode: Literal["DEFERRED", "IMMEDIATE"]
) -> Iterator[tuple[sqlite3.Connection, Header, int]]:
    """A transaction on a save, with its header and its checksum."""
    _check_kind(path)
    try:
        with transaction(path, mode) as database:
            yield database, *_header(database, path)
    except UnicodeDecodeError as error:  # SQLite quotes the damaged text in its message
        raise damaged("its tables are unreadable") from error
    except sqlite3.DatabaseError as error:
        if _code(error) in _DAMAGE_CODES:
            raise damaged(error) from error
        raise


def _check_kind(path: Path) -> None:
    """Look before SQLite does, since it may write to a database just by opening it."""
    if path.exists() and not path.is_file():
        raise OSError("it is a folder" if path.is_dir() else "it is not an ordinary file")
    with path.open("rb") as file:
        start = file.read(_SQLITE_HEADER.size)
    if len(start) < _SQLITE_HEADER.size and _SQLITE_MAGIC.startswith(start[: len(_SQLITE_MAGIC)]):
        raise damaged("it is cut short") if start else UnusableError("is empty")
    magic, version, application = _SQLITE_HEADER.unpack(start.ljust(_SQLITE_HEADER.size))
    if magic != _SQLITE_MAGIC or application != APPLICATION_ID:
        raise UnusableError("is not a procgen save")
    _check_version("format", version, FORMAT_VERSION)


def _check_version(what: str, found: object, newest: int) -> None:
    if not isinstance(found, int) or found < 1:
        raise damaged(f"its {what} version is {found!r}")
    if found > newest:
        raise UnusableError(
            f"needs a newer arcade-procgen (its {what} version is {found}, and this release "
            f"knows up to {newest})"
        )


def _header(database: sqlite3.Connection, path: Path) -> tuple[Header, int]:
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    if not {("world",), ("edits",)} <= set(tables):  # a view by such a name could run for ever
        raise damaged("a table is missing")
    [(pages,)] = database.execute("PRAGMA page_count")
    [(page_bytes,)] = database.execute("PRAGMA page_size")
    if path.stat().st_size < pages * page_bytes:
        raise damaged("it is cut short")
    [(version,)] = database.execute("PRAGMA user_version")  # now that any journal is rolled back
    columns = Header._fields[:-1] if version == 1 else Header._fields
    rows = database.execute(f"SELECT {', '.join(columns)}, checksum FROM world").fetchall()
    if len(rows) != 1 or not all(isinstance(n, int) for n in rows[0][len(Header._fields) - 1 :]):
        raise damaged("its header is unreadable")
    *values, total = rows[0]
    header = Header(*values)
    _check_version("generator", header.generator, GENERATOR_VERSION)
    return header, total
