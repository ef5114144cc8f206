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
from pathlib import Path
from typing import Any

from procgen.checks import json_text
from procgen.config import to_mapping
from procgen.errors import SaveError
from procgen.terrain import Terrain
from procgen.terrain.hooks import external_names
from procgen.units import Tile
from procgen.world.storage.changes import UnsavedEdits
from procgen.world.storage.edits import Edit, Edits
from procgen.world.storage.saves import schema
from procgen.world.storage.saves.database import UnusableError, open_save, reporting, transaction
from procgen.world.storage.saves.images import relative_images
from procgen.world.storage.saves.schema import EditRow, Header, checksum
from procgen.world.storage.tiles import Tiles

_ADVICE = ". Choose another path, or pass overwrite=True to replace it"
_DRAFT_SUFFIX = ".saving"
_DRAFT_MARK_BYTES = 8
_PUT_EDIT = "INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?)"
_PUT_HEADER = "INSERT INTO world VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


def write_save(
    path: Path, tiles: Tiles, data: dict[str, Any], unsaved: UnsavedEdits, overwrite: bool
) -> None:
    """Save a world. The caller keeps it from being edited meanwhile."""
    try:
        text = _data_text(data)
    except (TypeError, ValueError, RuntimeError, AttributeError) as error:
        raise SaveError(f"cannot save {path}: world.data must be JSON data: {error}") from error
    with reporting("save", path, _ADVICE):
        path = Path(os.path.realpath(path))  # a link stays a link
        header = _header(tiles.terrain, text, path.parent)
        unsaved.saved(header.stamp)  # first: an interrupt just after the commit must lose no track
        if not path.exists() or (path.is_file() and path.stat().st_size == 0):
            _write_whole(path, header, tiles.edits, replace=overwrite or path.exists())
        else:
            try:
                _update(path, header, tiles.edits, unsaved)
            except UnusableError:
                if not overwrite:
                    raise
                _write_whole(path, header, tiles.edits, replace=True)


def _header(terrain: Terrain, data: str, folder: Path) -> Header:
    config, finish = to_mapping(terrain.config), terrain.hooks.finish
    hooks = {
        "fields": external_names(terrain.config),
        "finish": None if finish is None else getattr(finish, "__name__", type(finish).__name__),
    }
    if stages := terrain.hooks.stages:
        hooks["stages"] = [stage.name for stage in stages]
    return Header(
        generator=schema.GENERATOR_VERSION,
        stamp=secrets.token_hex(16),
        seed=_seed_text(terrain.seed),
        config=json.dumps(config),
        images=json.dumps(relative_images(config, folder)),
        hooks=json.dumps(hooks),
        data=data,
    )


def _seed_text(seed: int | str) -> str:
    """The seed as JSON. Python's own conversion refuses an integer of over 4,300 digits."""
    return json.dumps(seed) if isinstance(seed, str) else str(Decimal(seed))


def _data_text(data: dict[str, Any]) -> str:
    """The game's data as text."""
    if not isinstance(data, dict):
        raise TypeError(f"it is a {type(data).__name__}, and not a dict")
    return json_text(data)


def _rows(edits: Iterable[tuple[Tile, Edit]]) -> list[EditRow]:
    return [(*tile, *schema.to_columns(edit)) for tile, edit in edits]


def _update(path: Path, header: Header, edits: Edits, unsaved: UnsavedEdits) -> None:
    with open_save(path, "IMMEDIATE") as (database, old_header, total):
        changed = unsaved.since(old_header.stamp)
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
