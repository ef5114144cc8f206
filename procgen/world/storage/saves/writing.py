"""Write a world into a save, so that the file holds the old state or the new at every moment.

A file that holds an earlier state of the world is updated in one transaction, which also brings an
older format up to date. Otherwise a whole new file is written beside the path, and then takes its
name.
"""

import glob
import json
import os
import secrets
import shutil
import sqlite3
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from procgen.checks import json_text
from procgen.config import to_mapping
from procgen.errors import SaveError
from procgen.terrain.hooks import external_names
from procgen.world.storage.levels import Levels
from procgen.world.storage.saves import schema
from procgen.world.storage.saves.database import (
    UnusableError,
    open_save,
    reporting,
    transaction,
)
from procgen.world.storage.saves.images import relative_images
from procgen.world.storage.saves.pages import write_edits
from procgen.world.storage.saves.schema import Header

_ADVICE = ". Choose another path, or pass overwrite=True to replace it"
_DRAFT_SUFFIX = ".saving"
_DRAFT_MARK_BYTES = 8
_PUT_HEADER = "INSERT INTO world VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


def write_save(path: Path, levels: Levels, overwrite: bool) -> None:
    """Save a world. The caller keeps it from being edited meanwhile."""
    try:
        text = _data_text(levels.data)
    except (TypeError, ValueError, RuntimeError, AttributeError) as error:
        raise SaveError(f"cannot save {path}: world.data must be JSON data: {error}") from error
    with reporting("save", path, _ADVICE):
        path = Path(os.path.realpath(path))  # a link stays a link
        header = _header(levels, text, path.parent)
        # First: an interrupt just after the commit must lose no track.
        levels.stamps[header.stamp] = levels.revision
        if not path.exists() or (path.is_file() and path.stat().st_size == 0):
            _write_whole(path, header, levels, replace=overwrite or path.exists())
        else:
            try:
                _update(path, header, levels)
            except UnusableError:
                if not overwrite:
                    raise
                _write_whole(path, header, levels, replace=True)


def _header(levels: Levels, data: str, folder: Path) -> Header:
    config, finish = to_mapping(levels.config), levels.hooks.finish
    hooks = {
        "fields": external_names(levels.config),
        "finish": None if finish is None else getattr(finish, "__name__", type(finish).__name__),
    }
    if stages := levels.hooks.used_by(levels.config).stages:
        hooks["stages"] = [stage.name for stage in stages]
    return Header(
        generator=schema.GENERATOR_VERSION,
        stamp=secrets.token_hex(16),
        seed=_seed_text(levels.seed),
        config=json.dumps(config),
        images=json.dumps(relative_images(config, folder)),
        hooks=json.dumps(hooks),
        data=data,
        revision=levels.revision,
    )


def _seed_text(seed: int | str) -> str:
    """The seed as JSON. Python's own conversion refuses an integer of over 4,300 digits."""
    return json.dumps(seed) if isinstance(seed, str) else str(Decimal(seed))


def _data_text(data: dict[str, Any]) -> str:
    """The game's data as text."""
    if not isinstance(data, dict):
        raise TypeError(f"it is a {type(data).__name__}, and not a dict")
    return json_text(data)


def _write_levels(database: sqlite3.Connection, levels: Levels, since: int) -> int:
    return sum(write_edits(database, n, edits.since(since)) for n, edits in levels.edits.items())


def _update(path: Path, header: Header, levels: Levels) -> None:
    with open_save(path, "IMMEDIATE") as (database, old_header, total):
        if old_header.stamp not in levels.stamps:
            raise UnusableError("holds another world, or changes that were saved from elsewhere")
        if old_header.revision is None:  # format 1
            database.execute("DROP TABLE world")
            database.execute("DROP TABLE edits")
            _fill(database, header, levels)
            return
        total += _write_levels(database, levels, levels.stamps[old_header.stamp])
        database.execute("DELETE FROM world")
        database.execute(_PUT_HEADER, (*header, total + header.checksum() - old_header.checksum()))


def _write_whole(path: Path, header: Header, levels: Levels, replace: bool) -> None:
    if not path.parent.is_dir():
        raise OSError(f"there is no folder {path.parent}")
    _sweep_drafts(path)
    draft = path.with_name(f"{path.name}.{secrets.token_hex(_DRAFT_MARK_BYTES)}{_DRAFT_SUFFIX}")
    try:
        draft.touch(0o600 if path.exists() else 0o666, exist_ok=False)  # the old may be private
        with transaction(draft, "IMMEDIATE") as database:
            _fill(database, header, levels)
        with suppress(OSError):  # no file to replace, or a file system without modes
            shutil.copymode(path, draft)
        _publish(draft, path, replace)
    finally:
        _sweep(draft.parent, glob.escape(draft.name) + "*")


def _fill(database: sqlite3.Connection, header: Header, levels: Levels) -> None:
    database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
    for table in schema.TABLES:
        database.execute(table)
    total = _write_levels(database, levels, 0)
    database.execute(_PUT_HEADER, (*header, total + header.checksum()))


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
