"""Read a world out of a save. The file holds only numbers, names and JSON: nothing is run."""

import json
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from procgen.config import load_config
from procgen.config.model import Config
from procgen.errors import ConfigError, SaveError
from procgen.noise.seeds import parse_seed
from procgen.terrain.hooks import Hooks
from procgen.units import Tile
from procgen.world.storage.edits import Edit, Edits
from procgen.world.storage.saves.database import UnusableError, damaged, open_save, reporting
from procgen.world.storage.saves.images import follow_images
from procgen.world.storage.saves.schema import BATCH_ROWS, Header, checksum, from_columns


class Saved(NamedTuple):
    """What a save holds."""

    stamp: str
    seed: int | str
    config: Config
    edits: Edits
    data: dict[str, Any]


def read_save(path: Path, config: Config | None, hooks: Hooks) -> Saved:
    """Read a save whole, under its own config or another, and check that the hooks fit it."""
    with reporting("open", path):
        with open_save(path, "DEFERRED") as (database, header, total):
            edits = Edits(_checked_edits(database, total - header.checksum()))
        seed = _parsed("seed", header.seed, int | str, parse_int=parse_seed)  # of any length
        data = _parsed("data", header.data, dict)
        rules = config or _own_config(header, path.resolve().parent)
        _require_hooks(header, rules, hooks)
    if reason := edits.incompatibility(rules):
        raise SaveError(f"cannot open {path}: {reason}")
    return Saved(header.stamp, seed, rules, edits, data)


def _checked_edits(database: Connection, total: int) -> Iterator[tuple[Tile, Edit]]:
    """Every edit; then an error, if their checksums do not add up to ``total``."""
    cursor = database.execute("SELECT x, y, biome, placed, removed, cleared FROM edits")
    while rows := cursor.fetchmany(BATCH_ROWS):
        total -= checksum(rows)
        for x, y, biome, placed, removed, cleared in rows:
            if not (isinstance(x, int) and isinstance(y, int)):
                raise damaged(f"it has an edit at ({x!r}, {y!r})")
            yield (x, y), from_columns(biome, placed, removed, cleared)
    if total:
        raise damaged("its checksum is wrong")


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
