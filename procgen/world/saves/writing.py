"""Write a world into a save, so that the file holds the old state or the new at every moment.

A file that holds an earlier state of the world is updated in one transaction. Otherwise a whole
new file is written beside the path, and then takes its name.
"""

import glob
import json
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np

from procgen.config import to_mapping
from procgen.errors import SaveError
from procgen.units import Tile
from procgen.world.edits import Edit, Edits
from procgen.world.hooks import external_names
from procgen.world.saves import schema
from procgen.world.saves.database import UnusableError, open_save, reporting, transaction
from procgen.world.saves.images import relative_images
from procgen.world.saves.ledger import Ledger
from procgen.world.saves.schema import EditRow, Header, checksum
from procgen.world.source import Source
from procgen.world.tiles import Tiles

_ADVICE = ". Choose another path, or pass overwrite=True to replace it"
_DRAFT_SUFFIX = ".saving"
_DRAFT_MARK_BYTES = 8
_PUT_EDIT = "INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?)"
_PUT_HEADER = "INSERT INTO world VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


def write_save(
    path: Path, tiles: Tiles, data: dict[str, Any], ledger: Ledger, overwrite: bool
) -> None:
    """Save a world. The caller keeps it from being edited meanwhile."""
    try:
        text = _data_text(data)
    except (TypeError, ValueError, RuntimeError, AttributeError) as error:
        raise SaveError(f"cannot save {path}: world.data must be JSON data: {error}") from error
    with reporting("save", path, _ADVICE):
        path = Path(os.path.realpath(path))  # a link stays a link
        header = _header(tiles.source, text, path.parent)
        ledger.saved(header.stamp)  # first: an interrupt just after the commit must lose no track
        if not path.exists() or (path.is_file() and path.stat().st_size == 0):
            _write_whole(path, header, tiles.edits, replace=overwrite or path.exists())
        else:
            try:
                _update(path, header, tiles.edits, ledger)
            except UnusableError:
                if not overwrite:
                    raise
                _write_whole(path, header, tiles.edits, replace=True)


def _header(source: Source, data: str, folder: Path) -> Header:
    config, finish = to_mapping(source.config), source.hooks.finish
    hooks = {
        "fields": external_names(source.config),
        "finish": None if finish is None else getattr(finish, "__name__", type(finish).__name__),
    }
    return Header(
        generator=schema.GENERATOR_VERSION,
        stamp=secrets.token_hex(16),
        seed=_seed_text(source.seed),
        config=json.dumps(config),
        images=json.dumps(relative_images(config, folder)),
        hooks=json.dumps(hooks),
        data=data,
    )


def _seed_text(seed: int | str) -> str:
    """The seed as JSON. Python's own conversion refuses an integer of over 4,300 digits."""
    return json.dumps(seed) if isinstance(seed, str) else str(Decimal(seed))


def _data_text(data: dict[str, Any]) -> str:
    """The game's data at one moment, though another thread may be changing it."""
    if not isinstance(data, dict):
        raise TypeError(f"it is a {type(data).__name__}, and not a dict")
    with suppress(RecursionError):  # json tells a loop from mere depth
        _refuse_lossy(data)
    # All of this call is C, NumPy's part too, so no other thread runs until it is done.
    return json.dumps(data, allow_nan=False, default=methodcaller("tolist"))


def _refuse_lossy(value: object) -> None:
    """JSON would quietly turn the key 1 into "1", and the game would not find it again."""
    if isinstance(value, dict):
        for key, item in dict(value).items():  # a copy, which no other thread changes
            if not isinstance(key, str):
                text = ",".join(map(str, key)) if isinstance(key, tuple) else str(key)
                raise TypeError(f"keys must be text, got {key!r}. Use one such as {text!r}")
            _refuse_lossy(item)
    elif isinstance(value, list | tuple):
        for item in value:
            _refuse_lossy(item)
    elif isinstance(value, np.generic | np.ndarray):
        if value.dtype.kind not in "biuf":
            _refuse_lossy(value.tolist())
    elif not isinstance(value, str | int | float | None):
        raise TypeError(f"it holds a {type(value).__name__}, {value!r:.40}")


def _rows(edits: Iterable[tuple[Tile, Edit]]) -> list[EditRow]:
    return [(*tile, *schema.to_columns(edit)) for tile, edit in edits]


def _update(path: Path, header: Header, edits: Edits, ledger: Ledger) -> None:
    with open_save(path, "IMMEDIATE") as (database, old_header, total):
        changed = ledger.since(old_header.stamp)
        if changed is None:
            raise UnusableError("holds another world, or changes that were saved from elsewhere")
        rows = _rows((tile, edits.get(*tile)) for tile in sorted(changed))
        for row in rows:
            total -= checksum(database.execute("SELECT * FROM edits WHERE x=? AND y=?", row[:2]))
        total += checksum(rows) + header.checksum() - old_header.checksum()
        database.executemany(_PUT_EDIT, rows)
        database.execute("DELETE FROM world")
        database.execute(_PUT_HEADER, (*header, total))


def _write_whole(path: Path, header: Header, edits: Edits, replace: bool) -> None:
    if not path.parent.is_dir():
        raise OSError(f"there is no folder {path.parent}")
    _sweep_drafts(path)
    draft = path.with_name(f"{path.name}.{secrets.token_hex(_DRAFT_MARK_BYTES)}{_DRAFT_SUFFIX}")
    try:
        draft.touch(0o600 if path.exists() else 0o666, exist_ok=False)  # the old may be private
        with transaction(draft, "IMMEDIATE") as database:
            _fill(database, header, edits)
        with suppress(OSError):  # no file to replace, or a file system without modes
            shutil.copymode(path, draft)
        _publish(draft, path, replace)
    finally:
        _sweep(draft.parent, glob.escape(draft.name) + "*")


def _fill(database: sqlite3.Connection, header: Header, edits: Edits) -> None:
    database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
    for table in schema.TABLES:
        database.execute(table)
    total, unwritten = header.checksum(), iter(edits)
    while rows := _rows(islice(unwritten, schema.BATCH_ROWS)):
        database.executemany(_PUT_EDIT, rows)
        total += checksum(rows)
    database.execute(_PUT_HEADER, (*header, total))


def _publish(draft: Path, path: Path, replace: bool) -> None:
    """Give a finished draft its name, in one step."""
    if replace or not path.exists():
        # SQLite would take the journal of the file that was here for the new file's, and apply it.
        for suffix in ("-journal", "-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
    if replace:
        draft.replace(path)
    else:
        _claim(draft, path)
    with suppress(OSError):  # Windows cannot open a folder, and does not need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _claim(draft: Path, path: Path) -> None:
    """Take a name that nothing else has, even if another program is after it too."""
    try:
        path.hardlink_to(draft)
    except OSError:  # taken, or a file system without links
        if path.exists():
            raise UnusableError("was made by something else during the save") from None
        draft.replace(path)


def _sweep_drafts(path: Path) -> None:
    """Delete the drafts that killed processes left for this path."""
    mark = "[0-9a-f]" * (2 * _DRAFT_MARK_BYTES)
    _sweep(path.parent, f"{glob.escape(path.name)}.{mark}{_DRAFT_SUFFIX}*")


def _sweep(folder: Path, pattern: str) -> None:
    for leftover in list(folder.glob(pattern)):
        with suppress(OSError):
            leftover.unlink()
