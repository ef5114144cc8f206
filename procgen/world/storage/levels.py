"""What the levels of one world share: a config, a seed, a count of revisions, and a save."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from procgen.config.keys import FrozenMap
from procgen.config.model import SURFACE, Config
from procgen.errors import ConfigError
from procgen.locks import new_lock
from procgen.terrain.hooks import Hooks
from procgen.terrain.pipeline import Terrain
from procgen.units import Tile
from procgen.world.storage.changes import ChangeLog
from procgen.world.storage.edits import Edit, Edits
from procgen.world.storage.exchange import EditData, exported, imported
from procgen.world.storage.tiles import Tiles
from procgen.world.storage.workers import received_terrain

_SHARED = "config", "own_seed", "hooks", "chunk_size", "cache_bytes", "data", "revision", "_token"


class Levels:
    """Every level's tiles and edits. A level costs nothing until it is first asked for.

    Attributes:
        config: The top level's, which holds the others'.
        own_seed: The seed that wins over the config's, if any.
        stamps: For each save of this world, the revision that it holds. Writing the later edits
            brings such a file up to date, wherever it now lies.
        tiles: Those of each level that has been asked for.
        writing: Edits, reloads and saves take turns at this lock.
    """

    def __init__(
        self,
        config: Config,
        seed: int | str | None,
        hooks: Hooks,
        chunk_size: int = 64,
        cache_bytes: int | None = None,
    ) -> None:
        self.config, self.own_seed, self.hooks = config, seed, hooks
        self.chunk_size, self.cache_bytes = chunk_size, cache_bytes
        self.data: dict[str, Any] = {}
        self.revision = self.reloads = 0
        self.stamps: dict[str, int] = {}
        self.edits: dict[str, Edits] = {}
        self.tiles: dict[str, Tiles] = {}
        self.logs: dict[str, ChangeLog] = {}
        self.writing = new_lock()
        self._token, self._was_sent = os.urandom(16), False  # the token names these very rules
        self._recordings: dict[object, dict[str, dict[Tile, Edit]]] = {}

    @property
    def seed(self) -> int | str:
        """The seed in force."""
        return self.config.seed if self.own_seed is None else self.own_seed

    def snapshot(self) -> dict[str, Any]:
        """What `restored` needs. Later edits do not reach it."""
        with self.writing:
            edits = {name: each.copy() for name, each in self.edits.items()}
            shared = {name: getattr(self, name) for name in _SHARED}
            return {**shared, "edits": edits, "stamps": self.stamps.copy()}

    @classmethod
    def restored(cls, state: Mapping[str, Any]) -> Levels:
        """The levels of a `snapshot`, with nothing cached."""
        levels = cls(state["config"], state["own_seed"], state["hooks"])
        vars(levels).update(state, _was_sent=True)
        return levels

    def load(self, name: str) -> Tiles:
        """A level's tiles, which are set up at the first call, with those of the levels above."""
        with self.writing:
            if name not in self.tiles:
                self._set_up(self.config, self.edits, name, self.tiles)
            return self.tiles[name]

    def commit(self, name: str, changes: Mapping[Tile, Edit]) -> None:
        """Make some edits of a loaded level, as one revision. The caller holds `writing`."""
        if not changes:
            return
        tiles, revision = self.tiles[name], self.revision + 1
        for recording in self._recordings.values():
            before = recording.setdefault(name, {})
            before |= {tile: tiles.edits.get(*tile) for tile in changes if tile not in before}
        self.logs[name].changed(revision, tiles.put(changes, revision))
        self.revision = revision  # last: whoever sees it can see all that it changed

    def export(self, since: int) -> EditData:
        """The edits of every level that were made after a revision."""
        with self.writing:
            if not 0 <= since <= self.revision:
                rule = f"a revision of this world, from 0 to {self.revision:,}"
                raise ValueError(f"since must be {rule}, got {since:,}")
            later = {name: edits.since(since) for name, edits in self.edits.items()}
        return exported({name: columns.items() for name, columns in later.items()})

    def apply(self, data: EditData) -> None:
        """Make all of some exported edits, or none. Those that change nothing leave no trace."""
        with self.writing:
            levels = imported(data, self.config.by_level())
            now = {name: self.load(name).edits for name in levels}
            for name, edits in levels.items():
                self.commit(name, {t: e for t, e in edits.items() if e != now[name].get(*t)})

    @contextmanager
    def recording(self) -> Iterator[EditData]:
        """Yield data that, after the block, puts each tile edited in it back as it was."""
        undo, key = exported({}), object()
        with self.writing:
            self._recordings[key] = {}
        try:
            yield undo
        finally:
            with self.writing:
                before = self._recordings.pop(key)
            undo.update(exported({name: edits.items() for name, edits in before.items()}))

    def reload(self, config: Config, in_use: Mapping[str, object]) -> None:
        """Take new rules for every level, or for the one that ``config`` came from."""
        with self.writing:
            config = self._whole(config)
            lost = [name for name in in_use if name not in config.by_level()]
            reason = self.hooks.incompatibility(config) or incompatibility(self.edits, config)
            if reason or lost:
                reason = reason or f"the level {lost[0]!r} is in use. Keep it under `levels`"
                path = config.files[0] if config.files else None
                raise ConfigError(f"{path.name}: {reason}" if path else reason, path)
            edits = {n: each.copy() for n, each in self.edits.items() if n in config.by_level()}
            tiles: dict[str, Tiles] = {}
            self._token, self._was_sent = os.urandom(16), False
            for name in self.tiles.keys() & config.by_level():
                self._set_up(config, edits, name, tiles)
            self.config, self.edits, self.tiles = config, edits, tiles
            for log in self.logs.values():
                log.changed(self.revision + 1, None)
            self.reloads += 1
            self.revision += 1

    def _whole(self, config: Config) -> Config:
        """The top config that a reload means."""
        if self.config.level != SURFACE:  # a world made from one level's rules alone
            return config.levels.get(self.config.level, config)
        if config.level in self.config.levels:
            levels = FrozenMap({**self.config.levels, config.level: config})
            return replace(self.config, levels=levels)
        return config

    def _set_up(
        self, config: Config, edits: dict[str, Edits], last: str, tiles: dict[str, Tiles]
    ) -> None:
        seed, above = config.seed if self.own_seed is None else self.own_seed, None
        for name, rules in config.by_level().items():
            if name not in tiles:
                memo = self.tiles[name].terrain.memo if name in self.tiles else None
                make = partial(Terrain, rules, seed, self.hooks.for_level(rules), memo, above)
                terrain = received_terrain((self._token, name), make) if self._was_sent else make()
                self.logs.setdefault(name, ChangeLog(self.revision))
                own = edits.setdefault(name, Edits())
                tiles[name] = Tiles(
                    terrain, config.by_level(), own, self.chunk_size, self.cache_bytes
                )
            if name == last:
                return
            above = tiles[name].terrain


def incompatibility(edits: Mapping[str, Edits], config: Config) -> str | None:
    """Why each level's edits cannot lie on ``config``, or None if they can."""
    configs = config.by_level()
    for name, each in edits.items():
        if name not in configs:
            if each.distinct():
                return f"the level {name!r} has edits, and the config lacks it. Keep it in `levels`"
        elif reason := each.incompatibility(configs[name]):
            return reason if name == SURFACE else f"level {name!r}: {reason}"
    return None
