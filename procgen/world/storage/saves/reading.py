"""Read a world out of a save. The file holds only numbers, names and JSON: nothing is run."""

import json
import zlib
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import numpy as np

from procgen.config import load_config
from procgen.config.model import SURFACE, Config
from procgen.errors import ConfigError, SaveError
from procgen.noise.seeds import parse_seed
from procgen.terrain.hooks import Hooks
from procgen.units import WORLD
from procgen.world.storage.edits import Columns, Edit, Edits
from procgen.world.storage.levels import Levels, incompatibility
from procgen.world.storage.saves.database import UnusableError, damaged, open_save, reporting
from procgen.world.storage.saves.images import follow_images
from procgen.world.storage.saves.pages import read_edits
from procgen.world.storage.saves.schema import Header

BATCH_ROWS = 512  # of format 1, read at a time


def read_save(path: Path, config: Config | None, hooks: Hooks) -> Levels:
    """Read a save whole, under its own config or another, and check that the hooks fit it."""
    with reporting("open", path):
        with open_save(path, "DEFERRED") as (database, header, total):
            read = _read_format_1 if header.revision is None else read_edits
            edits, found = read(database)
        if found + header.checksum() != total:
            raise damaged("its checksum is wrong")
        seed = _parsed("seed", header.seed, int | str, parse_int=parse_seed)  # of any length
        data = _parsed("data", header.data, dict)
        rules = config or _own_config(header, path.resolve().parent)
        _require_hooks(header, rules, hooks)
    if reason := incompatibility(edits, rules):
        raise SaveError(f"cannot open {path}: {reason}")
    levels = Levels(rules, seed, hooks)
    levels.edits = {name: each for name, each in edits.items() if name in rules.by_level()}
    levels.data, levels.revision = data, 1 if header.revision is None else header.revision
    levels.stamps[header.stamp] = levels.revision
    return levels


def _read_format_1(database: Connection) -> tuple[dict[str, Edits], int]:
    """As `read_edits`, from a table with a row for each tile."""
    parts, total = [], 0

    @cache
    def edit_of(biome: str, placed: str, removed: str, cleared: int) -> Edit:
        return Edit(biome or None, placed or None, removed or None, bool(cleared))

    cursor = database.execute("SELECT x, y, biome, placed, removed, cleared FROM edits")
    while rows := cursor.fetchmany(BATCH_ROWS):
        columns = list(zip(*rows, strict=True))
        total += sum(map(zlib.crc32, map(str.encode, map("{}|{}|{}|{}|{}|{}".format, *columns))))
        x, y = np.array(columns[:2])
        if x.dtype.kind != "i" or not WORLD.contains(x, y).all():
            raise damaged("it has an edit on no tile")
        parts.append(Columns.of(x, y, map(edit_of, *columns[2:]), np.ones_like(x)))
    return {SURFACE: Edits(Columns.joined(parts))}, total


def _parsed(what: str, text: str, kind: Any, **options: Any) -> Any:
    try:
        value = json.loads(text, **options)
    except (TypeError, ValueError, RecursionError) as error:
        raise damaged(f"its {what} is not JSON") from error
    if not isinstance(value, kind):
        raise damaged(f"its {what} is {value!r:.40}")
    return value


def _own_config(header: Header, folder: Path) -> Config:
    config = _parsed("config", header.config, dict)
    follow_images(config, _parsed("list of images", header.images, dict), folder)
    try:
        return load_config(config, check_images=False)
    except ConfigError as error:
        raise UnusableError(
            f"holds a config that does not load; pass another as config=...\n{error}"
        ) from error


def _require_hooks(header: Header, config: Config, hooks: Hooks) -> None:
    wanted = []
    if missing := hooks.missing(config):
        wanted.append("fields={" + ", ".join(f"{name!r}: ..." for name in missing) + "}")
    saved = _parsed("list of hooks", header.hooks, dict)
    if saved.get("finish") and hooks.finish is None:
        wanted.append(f"finish={saved['finish']}")
    if {*map(str, saved.get("stages", ()))} - {stage.name for stage in hooks.stages}:
        wanted.append(f"stages=[...] with those named {', '.join(map(repr, saved['stages']))}")
    if wanted:
        raise UnusableError(f"needs the game's own functions. Pass {' and '.join(wanted)}")
